//! Fetching and saving.

use super::*;

const DRAW_BLINKER: &str = "type et{rght}t{rght}t\n";

fn directory(run: &Run) -> String {
    disk_output(&run.path(""), &["ls", "disk.d81"])
}

#[test]
fn a_pattern_saved_at_any_generation_comes_back_as_generation_0() {
    let script = [
        fetch("acorn"),
        step(0, 30),
        save("mine.lif"),
        fetch("block"),
        fetch("mine"),
        "screen".into(),
    ];
    let run = on_disk(LIFE_DISK, &script.concat());
    let expected = Plane::from_library("acorn").after(30).at_origin();
    assert_eq!(Plane::from_screen(&run.screens()[0]).at_origin(), expected);
    assert_starts(run.screens()[0][24], &expected.status(0));
    let (width, height) = expected.size();
    let header = format!(
        "#C Saved by BIG LIFE at generation 30\nx = {width}, y = {height}, rule = B3/S23\n"
    );
    assert_starts(&saved_text(&run, "MINE"), &header);
    assert!(saved_text(&run, "MINE").lines().all(|line| line.len() <= 70));
}

#[test]
fn an_empty_plane_can_be_saved_and_fetched() {
    let run = on_disk(
        LIFE_DISK,
        &[save("none"), fetch("block"), fetch("none"), "expect GEN 0 POP 0".into()].concat(),
    );
    assert!(saved_text(&run, "NONE").ends_with("\nx = 0, y = 0, rule = B3/S23\n!\n"));
}

#[test]
fn saving_asks_before_it_replaces() {
    let answer =
        |name, key| format!("type bfs{name}{{return}}\nwait-for REPLACE {name}.LIF?\ntype {key}\n");
    let run = on_disk(
        LIFE_DISK,
        &[DRAW_BLINKER, &answer("tub", 'n'), &answer("boat", 'y'), "wait-for SAVED"].concat(),
    );
    assert_eq!(saved(&run, "TUB"), Plane::from_library("tub"));
    assert_eq!(saved(&run, "BOAT"), Plane::from_library("blinker"));
    assert!(!directory(&run).contains(".NEW"));
    disk_output(&run.path(""), &["check", "disk.d81"]);
}

#[test]
fn a_name_leaves_out_what_the_drive_would_take_for_a_command() {
    let run = on_disk(LIFE_DISK, &[DRAW_BLINKER, &save("@0:a*,bx{del}?=cdefghijklmnop")].concat());
    assert_eq!(saved(&run, "0ABCDEFGHIJK"), Plane::from_library("blinker"));
}

#[test]
fn drive_errors_are_shown_and_the_pattern_is_kept() {
    let script = |error| {
        format!("{STARTED}{DRAW_BLINKER}type bfsx{{return}}\nwait-for {error}\nexpect POP 3\n")
    };
    from_disk(LIFE_DISK).args(["--read-only"]).script(script("WRITE PROTECT ON")).succeeds();
    let no_drive = script("THE DRIVE DOES NOT ANSWER")
        + "type {home}\nwait 1s\ntype f\nwait-for DOES NOT ANSWER";
    Headless::open("empty.rle", "x = 0, y = 0\n!").args(["--no-drive"]).script(no_drive).succeeds();
}

#[test]
fn a_full_disk_loses_no_file_and_keeps_no_half_of_one() {
    let soup = Plane::random(60, 40, 40, 1).to_rle();
    let listing = directory(&on_disk(&disk_with(&[("SOUP.LIF", &soup)]), ""));
    let free: usize = listing.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap();
    let image = disk_with(&[("SOUP.LIF", soup), ("FILLER", "x".repeat(254 * (free - 2)))]);
    let script = "type fsnew{return}\nwait-for 72,\ntype stub{return}\nwait-for REPLACE\ntype y\nwait-for 72,\n";
    let run = on_disk(&image, &(fetch("soup") + script));
    assert_eq!(saved(&run, "TUB"), Plane::from_library("tub"));
    let listing = directory(&run);
    assert!(!listing.contains("NEW") && listing.ends_with("\n2 BLOCKS FREE.\n"), "{listing}");
}

#[test]
fn files_that_other_tools_put_on_the_disk_are_read_too() {
    let files: [(&str, &[u8]); 5] = [
        ("1.LIF", b"\xef\xbb\xbf#C Caf\xe9 5o!\r\nx=3,y=3,rule=23/3\r\nbo$2b\r\no$3o! and more"),
        ("2.LIF", b"X = 3, Y = 3, RULE = B3/S23\rBO$2BO$3O!\r"),
        ("3.LIF", b"\xc2\xcf$2\xc2\xcf$3\xcf"),
        ("4.LIF", b"x = 0, y = 0\n\n300$400b.A$402bA$400b3A!"),
        ("5.LIF", b"x = 3, y = 3, rule = b3/s23\nbob$2bo$3o!"),
    ];
    let script = files.map(|(name, _)| fetch("block") + &fetch(name) + "screen\n");
    let run = on_disk(&disk_with(&files), &script.concat());
    let fields: Vec<_> =
        run.screens().iter().map(|screen| Plane::from_screen(screen).at_origin()).collect();
    assert_eq!(fields, vec![Plane::from_library("glider"); 5]);
}

#[test]
fn a_file_that_cannot_be_used_says_why_and_the_old_pattern_stays() {
    let crowd = "o2$".repeat(4100);
    let cases = [
        ("1.LIF", "x = 1, y = 1, rule = B03/S23\no!", "WITHOUT B0"),
        ("2.LIF", "x = 1, y = 1, rule = B3/S23:T9,9\no!", "BOUNDED GRID"),
        ("3.LIF", "x = 70002, y = 1\no70000bo!", "LARGER THAN THE PLANE"),
        ("4.LIF", &crowd, "TOO MANY CELLS"),
        ("5.LIF", "Dear diary", "NOT AN RLE PATTERN"),
    ];
    let script = cases
        .map(|(name, _, why)| format!("{}wait-for {why}\ntype b\n{STARTED}screen\n", choose(name)));
    let image = disk_with(&cases.map(|(name, text, _)| (name, text)));
    let run = on_disk(&image, &(fetch("tub") + "screen\n" + &script.concat()));
    assert_eq!(run.screens(), vec![run.screens()[0].clone(); 6]);
}

#[test]
fn the_list_scrolls_to_its_last_name_and_can_be_left() {
    let names: Vec<_> = (0..40).map(|number| format!("EXTRA {number}.LIF")).collect();
    let files: Vec<_> =
        (1..).zip(&names).map(|(cells, name)| (name.as_str(), format!("{cells}o!"))).collect();
    let script = "type ff\nwait-for MORE >\ntype {9 rght}{up}{return}\nwait-for POP 39\ntype ff\nwait-for TAKES IT\ntype _\nwait-for FETCH SAVE\nscreen";
    let run = on_disk(&disk_with(&files), script);
    assert_eq!(Plane::from_screen(&run.screens()[0]).0.len(), 39);
}
