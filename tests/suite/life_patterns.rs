//! Patterns between the host and a disk: many at once, and finding one that was saved.

use crate::common::Headless;
use crate::desk::Desk;

const LIFE_DISK: &[u8] = include_bytes!("../../disks/life.d81");
const SAVE_TWO_BLOBS: &str =
    "wait-for GEN 0 POP 0\ntype *{rght}*sit's mine{return}\nwait-for SAVED\n";

fn row(cells: usize) -> String {
    format!("x = {cells}, y = 1, rule = B3/S23\n{cells}o!\n")
}

fn names_on(desk: &Desk) -> Vec<String> {
    let listing = desk.ok(&["ls", "a.d81"]);
    listing.lines().skip(1).filter_map(|line| Some(line.split('"').nth(1)?.into())).collect()
}

#[test]
fn many_patterns_go_on_at_once_and_names_that_collide_get_endings() {
    let desk = Desk::with_new("a.d81");
    let files = ["period-52-gun-a.rle", "period-52-gun-b.rle", "period-52-gun-c.rle", "b.rle"];
    (2..).zip(files).for_each(|(cells, name)| desk.write(name, row(cells)));
    desk.put("a.d81", "b.cells", "!\nO.O\n");
    let command = [&["put", "a.d81"][..], &files].concat();
    let said = desk.says(&command).1;
    let names = ["B.LIF", "PERIOD-52-GU.LIF", "PERIOD-52-2.LIF", "PERIOD-52-3.LIF", "B-2.LIF"];
    assert_eq!(names_on(&desk), names);
    for ((cells, file), name) in (2..).zip(files).zip(&names[1..]) {
        assert_eq!(desk.ok(&["read", "a.d81", name]), row(cells));
        assert!(said.contains(&format!("{file}: it is now \"{name}\"")), "{said}");
    }

    assert_eq!(desk.says(&command).1.matches("on the disk already").count(), files.len());
    assert_eq!(names_on(&desk), names);
    desk.write("b.lif", row(9));
    desk.ok(&["put", "a.d81", "--replace", "b.lif", "b.rle"]);
    assert_eq!(["B.LIF", "B-2.LIF"].map(|name| desk.ok(&["read", "a.d81", name])), [9, 5].map(row));
}

#[test]
fn a_file_that_is_refused_does_not_hold_up_the_others() {
    let desk = Desk::with_new("a.d81");
    desk.write("a.rle", row(2));
    desk.write("b.rle", "x = 1, y = 1, rule = B0/S\no!");
    desk.write("c.bas", "10 print\n");
    desk.fails(&["put", "a.d81", "a.rle", "b.rle", "gone.rle", "c.bas"], "only 2 of the 4 files");
    assert_eq!(names_on(&desk), ["A.LIF", "C"]);
}

#[test]
fn a_second_word_is_a_name_unless_it_is_plainly_another_pattern() {
    let desk = Desk::with_new("a.d81");
    for (cells, name) in (2..).zip(["a.rle", "b.rle", "mine", "yours.lif"]) {
        desk.write(name, row(cells));
    }
    for second in ["mine", "yours.lif", "b.rle"] {
        desk.ok(&["put", "a.d81", "a.rle", second]);
    }
    desk.ok(&["put", "a.d81", "a.rle", "--name", "b.rle"]);
    assert_eq!(names_on(&desk), ["MINE.LIF", "YOURS.LIF", "A.LIF", "B.LIF", "B.RLE.LIF"]);
    assert_eq!(desk.ok(&["read", "a.d81", "yours.lif"]), row(2));
    desk.fails(&["put", "a.d81", "a.rle", "b.rle", "--name", "c"], "a single file");
}

#[test]
#[cfg(unix)]
fn a_save_is_followed_by_a_command_that_gets_the_pattern() {
    let replace = "type {rght}*sit's mine{return}\nwait-for REPLACE\ntype y\nwait-for SAVED";
    let run = Headless::open("my $disk.d81", LIFE_DISK)
        .args(["--load", "colour life"])
        .script([SAVE_TWO_BLOBS, replace].concat())
        .succeeds();
    let commands = Vec::from_iter(run.stderr.lines().map(|line| line.split_once("file: life64")));
    let [Some(_), Some((_, arguments))] = commands[..] else { panic!("{}", run.stderr) };
    let program = crate::common::life64(&run.path("")).get_program().to_owned();
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("\"$0\"{arguments}")).arg(program).current_dir(run.path(""));
    assert!(shell.status().unwrap().success());
    assert!(run.bytes("it's mine.rle").ends_with(row(3).as_bytes()));
}

#[test]
fn a_save_to_a_folder_names_the_file_and_one_that_will_not_last_says_so() {
    let fresh = Headless::new().args(["--load", "colour life"]).script(SAVE_TWO_BLOBS).succeeds();
    assert!(fresh.stderr.contains("IT'S MINE.LIF is saved for this run only"), "{}", fresh.stderr);

    let desk = Desk::with_new("a.d81");
    desk.write("life.d81", LIFE_DISK);
    desk.ok(&["get", "life.d81", "colour life", "colour.prg"]);
    let folder = Headless::new().file("work/colour.prg", desk.read("colour.prg")).args(["work"]);
    let run = folder.script(SAVE_TWO_BLOBS).succeeds();
    let (_, file) = run.stderr.trim_end().split_once("saved as RLE in ").expect(&run.stderr);
    assert!(run.bytes(file).ends_with(row(2).as_bytes()));
}
