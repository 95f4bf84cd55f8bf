//! Copying and pasting at awkward moments, and with the program of the first release.

use super::*;

const GLIDER: &str = "x = 3, y = 3{return}bo$2bo$3o!\n";

#[test]
fn a_copy_in_mid_generation_is_whole_and_a_halted_program_gives_its_screen() {
    let start = Plane::from_library("r-pentomino");
    let script =
        format!("type rg\n{}press runstop\nwait-idle\ncopy", "wait 97ms\ncopy\n".repeat(12));
    let run = with_pattern(&start, &script);
    let (copies, screen) = run.stdout.rsplit_once("!\n").unwrap();
    assert!(screen.contains("BREAK IN 10"), "{screen}");
    let (mut plane, mut reached) = (start, 0);
    for copy in copies.split("!\n") {
        let generation: usize =
            copy.lines().next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        (plane, reached) = (plane.after(generation - reached), generation);
        assert_eq!(Plane::from_rle(copy), plane.at_origin(), "{generation}");
    }
    assert!(reached > 12);
}

#[test]
fn a_files_rule_is_played_and_copied() {
    let seeds = "x = 2, y = 1, rule = /2\n2o!";
    let run = Headless::open("seeds.rle", seeds).script([STARTED, &step(0, 1), "copy"].concat());
    assert!(run.succeeds().stdout.ends_with("x = 2, y = 3, rule = B2/S\n2o2$2o!\n"));
}

#[test]
fn a_paste_into_the_list_is_refused_and_never_arrives_later() {
    let script =
        format!("type ff\nwait-for TAKES IT\npaste {GLIDER}type _\nwait 3s\nexpect POP 4 ");
    let run = with_pattern(&Plane::from_library("block"), &script);
    assert!(run.stderr.contains("nothing was pasted: BIG LIFE is busy"), "{}", run.stderr);
}

#[test]
fn typing_replaces_the_field_where_pasting_stamps_and_a_halted_program_starts_afresh() {
    let script = format!(
        "type e{{9 rght}}\npaste {GLIDER}type {{return}}\nwait-for POP 9 \ntype {GLIDER}\
         wait-for POP 5 \npress runstop\nwait-idle\npaste OO.{{return}}O..\nwait-for GEN 0 POP 3 "
    );
    with_pattern(&Plane::from_library("block"), &script);
}

#[test]
fn the_first_releases_program_still_takes_a_paste() {
    let snapshot = include_bytes!("../../snapshots/1/life-loading.snap");
    let script = format!(
        "wait-idle\ntype load\"big life\",8{{return}}\nwait-idle\ntype run{{return}}\n{STARTED}\
         point 99 99\ncopy\npaste {GLIDER}wait-for POP 5\ncopy"
    );
    let run = Headless::open("old.snap", snapshot).script(script).succeeds();
    assert!(run.stdout.contains("GEN 0 POP 0") && run.stdout.ends_with("bo$2bo$3o!\n"));
}

#[test]
fn a_paste_into_basic_is_typed_before_the_next_line() {
    let script = "paste print 6*7{return}\ntype print 9*9{return}\nwait-idle\ncopy";
    let printed = Headless::bare().script(script).succeeds().stdout;
    assert!(printed.ends_with(" 42\n\nREADY.\nPRINT 9*9\n 81\n\nREADY.\n"), "{printed}");
}
