//! A fast loader with nothing chosen, across a change of disk.

use std::fs;

use life64::C64;

use super::{disk_with, fast_loader, noise, sending};
use crate::common::{Headless, Run, zipped};
use crate::desk::Desk;

const LENGTH: u32 = 6000;
const ENDING: &str = "wait-for BOTH LOADED\ndump 2000 376f first\ndump 6000 776f second\n";

/// With `side1.d64` and `side2.d64`.
fn sides() -> Desk {
    let desk = Desk::with_new("side1.d64");
    desk.put("side1.d64", "loader.prg", fast_loader());
    desk.put("side1.d64", "data.seq", noise(1, LENGTH));
    desk.ok(&["new", "side2.d64", "other,zz"]);
    desk.put("side2.d64", "more.seq", noise(2, LENGTH));
    desk
}

fn with_both(desk: &Desk) -> Headless {
    let sides = ["side1.d64", "side2.d64"];
    sides.into_iter().fold(Headless::new(), |run, side| run.file(side, desk.read(side)))
}

fn turning(command: &str) -> String {
    format!("wait-for TURN THE DISK\nwait 1s\n{command}\n{ENDING}")
}

#[track_caller]
fn assert_loaded(run: &Run) {
    assert!(run.bytes("first") == noise(1, LENGTH) && run.bytes("second") == noise(2, LENGTH));
}

#[test]
fn a_fast_loader_works_on_every_model_in_turbo_and_on_a_drive_that_was_asked_for() {
    let desk = sides();
    for args in [&[][..], &["--model", "ntsc"], &["--turbo", "8"], &["--drive", "1541"]] {
        let run = with_both(&desk).args(["side1.d64"]).args(args);
        let run = run.script(turning("insert side2.d64")).succeeds();
        assert_loaded(&run);
        assert_eq!(run.stderr, "", "{args:?}");
    }
}

#[test]
fn the_next_disk_is_the_next_file_or_the_next_member_of_a_zip() {
    let desk = sides();
    let run = with_both(&desk).args(["side1.d64", "side2.d64"]);
    assert_loaded(&run.script(turning("next-disk")).succeeds());
    let members = [("side2.d64", desk.read("side2.d64")), ("side1.d64", desk.read("side1.d64"))];
    let zip = zipped(&members.each_ref().map(|(name, bytes)| (*name, &bytes[..])));
    assert_loaded(&Headless::open("demo.zip", zip).script(turning("next-disk")).succeeds());
}

#[test]
fn the_library_turns_the_disk_and_no_image_is_touched() {
    let desk = sides();
    let [first, second] = ["side1.d64", "side2.d64"].map(|side| desk.folder().join(side));
    let stamps = || [&first, &second].map(|side| fs::metadata(side).unwrap().modified().unwrap());
    let before = stamps();
    let mut c64 = C64::boot().unwrap();
    c64.open(&first).unwrap();
    c64.wait_for("TURN THE DISK").unwrap();
    c64.insert_disk(&second).unwrap();
    c64.wait_for("BOTH LOADED").unwrap();
    assert!((0x6000..).map(|address| c64.peek(address)).take(LENGTH as usize).eq(noise(2, LENGTH)));
    drop(c64);
    assert_eq!(stamps(), before);
}

#[test]
fn a_snapshot_from_the_middle_of_a_fast_load_goes_on_to_the_same_cycle() {
    let desk = sides();
    let rest = format!("{}save-state end.snap", turning("insert side2.d64"));
    let script = format!("wait 2500ms\ndump 2000 376f part\nsave-state middle.snap\n{rest}");
    let whole = with_both(&desk).args(["side1.d64"]).script(script).succeeds();
    let (part, all) = (whole.bytes("part"), noise(1, LENGTH));
    assert!(part[..254] == all[..254] && part != all);
    let resumed = with_both(&desk).file("middle.snap", whole.bytes("middle.snap"));
    let resumed = resumed.args(["middle.snap"]).script(rest).succeeds();
    assert_loaded(&resumed);
    assert!(resumed.bytes("end.snap") == whole.bytes("end.snap"));
}

#[test]
fn a_loader_in_drive_9_leaves_drive_8_alone() {
    let desk = sides();
    let script =
        "type load\"loader\",9{return}run{return}\nwait-for TURN THE DISK\ndump 2000 376f first";
    // Like a real one, drive 8 keeps off the lines while ATN is high.
    let run = with_both(&desk).args(["side2.d64", "--no-autostart", "--drive9", "side1.d64"]);
    assert!(run.script(script).succeeds().bytes("first") == noise(1, LENGTH));
}

#[test]
fn a_file_that_was_open_stays_open_when_the_true_drive_takes_over() {
    let listing = "1 open3,8,3,\"log,s,w\":print#3,\"early\"\n";
    let rest = "13 print#15,\"m-r\"chr$(16)chr$(3):get#15,m$:print#3,\"late\":close3\n\
                14 open3,8,3,\"log\":input#3,a$,b$:print asc(m$);a$;\" \";b$\n";
    // LDA #77, STA $0310, RTS
    let code = sending(&[0xA9, 77, 0x8D, 0x10, 0x03, 0x60]);
    for image in ["a.d64", "a.d81"] {
        let run = disk_with(image, &[listing, &code, rest].concat()).script("wait-idle\nscreen");
        let run = run.succeeds();
        assert!(run.shows(" 77 EARLY LATE"), "{image}: {}", run.stdout);
    }
}

#[test]
fn drive_code_that_needs_commodores_rom_gets_one_message_with_the_address() {
    // LDX #31, LDA $C400,X, STA $0400,X, DEX, BPL, and a jump into the middle of nothing.
    let copying = [0xA2, 31, 0xBD, 0x00, 0xC4, 0x9D, 0, 4, 0xCA, 0x10, 0xF7, 0x4C, 0x21, 0xC3];
    for (code, address) in [(&copying[..], "$C4"), (&copying[11..], "$C321")] {
        let run = disk_with("a.d64", &sending(code)).script("wait 5s").succeeds();
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        assert!(run.stderr.contains(&format!("Commodore's 1541 ROM at {address}")));
        assert!(run.stderr.contains("--roms"));
    }
}

#[test]
fn a_drives_rom_is_taken_from_a_folder_that_holds_nothing_else() {
    let folder = tempfile::TempDir::new().unwrap();
    assert!(crate::common::life64(folder.path()).args(["export", "."]).status().unwrap().success());
    let mut rom = fs::read(folder.path().join("dos1541.bin")).unwrap();
    let free = rom.windows(4).position(|bytes| bytes == [2; 4]).unwrap() + 2;
    rom[free] = 99;
    let [low, high] = (0xC000 + free as u16).to_le_bytes();
    let listing = format!("1 open15,8,15,\"m-r\"+chr$({low})+chr$({high}):get#15,a$:print asc(a$)");
    let run = disk_with("a.d64", &listing).file("roms/dos1541-mine.bin", rom);
    let run = run.args(["--roms", "roms", "--drive", "1541"]).script("wait-idle\nscreen");
    assert!(run.succeeds().shows(" 99"));
}

#[test]
fn a_drive_that_cannot_do_what_is_wanted_says_what_would() {
    let code = sending(&[0x60]);
    for (image, args, remedy) in [
        ("a.d64", &["--drive", "dos"][..], "leave that option out"),
        ("a.d71", &[], "try --drive 1541"),
        ("a.d81", &["--drive", "1541", "--no-autostart"], "does not go into a 1541"),
    ] {
        let run = disk_with(image, &code).args(args).script("wait-idle").succeeds();
        assert!(run.stderr.contains(remedy), "{}", run.stderr);
    }
}

#[test]
fn random_life_runs_and_halts_on_a_true_1581() {
    let script = "type load\"lif64rnd\",8{return}run{return}\nwait-for GEN 2 POP\n\
                  press runstop\nwait-idle\nexpect BREAK IN";
    Headless::new().args(["--drive", "1581", "--no-autostart"]).script(script).succeeds();
}

#[test]
fn code_from_a_program_without_a_disk_gets_a_1541_unless_it_has_asked_which_drive_it_has() {
    let ending =
        "50 print#15,\"ui\":for i=0 to 2000:next:input#15,e,e$:print right$(e$,4):print\"done\"";
    let asking = "5 open15,8,15:print#15,\"m-r\"chr$(0)chr$(192):close15\n";
    for (start, model) in [("", "1541"), (asking, "1581")] {
        let run = Headless::open("alone.bas", [start, &sending(&[0x60]), ending].concat());
        let run = run.script("wait-for DONE\nscreen").succeeds();
        assert!(run.shows(model), "{}", run.stdout);
        assert_eq!(run.stderr.contains("drive 8 is a 1541"), model == "1541", "{}", run.stderr);
    }
}
