//! `life64 run` headless: options, scripts, exit statuses and messages.

use std::fs;

use tempfile::TempDir;

use crate::common::{Headless, Run, life64};

/// `lda #value; sta address`
fn store(value: u8, address: u16) -> Vec<u8> {
    [&[0xA9, value, 0x8D][..], &address.to_le_bytes()].concat()
}

/// `clc; bcc *`
const FOR_EVER: &[u8] = b"\x18\x90\xfe";

fn exported() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert!(life64(folder.path()).args(["export", "."]).status().unwrap().success());
    folder
}

#[track_caller]
fn assert_one_line(run: &Run) {
    assert_eq!((run.stderr.lines().count(), &*run.stdout), (1, ""), "{}", run.stderr);
}

#[test]
fn a_program_file_leaves_memory_as_a_load_from_disk_does() {
    // The links are wrong, and BASIC mends them.
    let prg = b"\x01\x08\x01\x01\x0a\x00\x99\x31\0\x01\x01\x14\x00\x80\0\0\0";
    let folder = exported();
    fs::write(folder.path().join("demo.prg"), prg).unwrap();
    assert!(
        life64(folder.path())
            .args(["disk", "put", "life.d81", "demo.prg", "demo"])
            .status()
            .unwrap()
            .success()
    );
    let disk = fs::read(folder.path().join("life.d81")).unwrap();
    let memory = |run: Headless, keys| {
        let script = format!("{keys}\nwait-idle\ndump 0 ffff all");
        run.args(["--no-autostart"]).script(script).succeeds().bytes("all")
    };
    let loaded = memory(Headless::open("life.d81", disk), "type load\"demo\",8,1{return}");
    let injected = memory(Headless::open("demo.prg", prg), "");
    let variables = [0x2B..0x33, 0x90..0x91, 0x93..0x94, 0xAE..0xB0, 0xB7..0xBD, 0xC3..0xC5];
    for range in variables.into_iter().chain([0x801..0x810, 0x9FFC..0xA000]) {
        assert_eq!(injected[range.clone()], loaded[range.clone()], "at {range:x?}");
    }
}

#[test]
fn machine_code_away_from_basic_is_loaded_and_its_start_suggested() {
    let prg = [&b"\x00\xc0"[..], &store(0, 0xD7FF)].concat();
    let run = Headless::open("code.prg", prg)
        .args(["--debugcart"])
        .script("type sys 49152{return}\nwait-for never")
        .succeeds();
    assert!(run.stderr.contains("SYS 49152"), "{}", run.stderr);
}

#[test]
fn load_names_the_program_in_either_case() {
    Headless::new().args(["--load", "Lif64Inp"]).script("wait-for gen 0 pop 0").succeeds();
    assert_one_line(
        &Headless::new().args(["--load", "pong"]).fails_with("no program named \"pong\""),
    );
}

#[test]
fn the_script_starts_even_if_the_program_starts_itself() {
    // Loads over BASIC's main vector, and never returns to READY.
    let mut prg = [&b"\xa7\x02"[..], &store(1, 0x0400), FOR_EVER].concat();
    prg.resize(2 + 0x300 - 0x2A7, 0);
    prg.extend([0xA7, 0x02, 0xA7, 0x02]);
    let folder = exported();
    fs::write(folder.path().join("auto.prg"), prg).unwrap();
    assert!(
        life64(folder.path())
            .args(["disk", "put", "life.d81", "auto.prg", "auto"])
            .status()
            .unwrap()
            .success()
    );
    let run = Headless::new()
        .args([folder.path().join("life.d81")])
        .args(["--load", "auto"])
        .script("screen")
        .succeeds();
    assert_eq!(run.screens()[0][0], "A");
}

#[test]
fn the_debug_cartridge_gives_the_exit_status() {
    let code = [store(42, 0xD7FF), FOR_EVER.into()].concat();
    assert_eq!(Headless::machine_code(&code).args(["--debugcart"]).run().status, Some(42));
    Headless::machine_code(&code).args(["--cycles", "3000000"]).succeeds();
    Headless::machine_code(FOR_EVER)
        .args(["--debugcart", "--cycles", "3000000"])
        .fails_with("no write to $D7FF");
}

#[test]
fn only_the_programs_verdict_passes_a_run_with_the_debug_cartridge() {
    let late = "10 get a$:if a$=\"\" then 10\n20 for i=1 to 500:next:poke 55295,1";
    let run = |script| Headless::open("late.bas", late).args(["--debugcart"]).script(script);
    let failed = run("type x").run();
    assert_eq!((failed.status, &*failed.stderr), (Some(1), ""));
    run("wait 1s").args(["--cycles", "5000000"]).fails_with("no write to $D7FF");
}

#[test]
fn a_failed_script_names_its_line_and_shows_the_screen_on_standard_error() {
    let run =
        Headless::bare().script("# a comment\n\nexpect ready.\nexpect pong").fails_with("line 4");
    assert!(run.stderr.contains("38911") && run.stdout.is_empty());
    Headless::bare()
        .args(["--cycles", "3000000"])
        .script("screen\nwait-for pong")
        .fails_with("line 2");
    assert_one_line(&Headless::bare().script("screen\nwiat 1s").fails_with("line 2"));
    Headless::bare().script("dump 0 1 no/such/folder").fails_with("line 1");
}

#[test]
fn a_script_can_come_from_standard_input() {
    let folder = TempDir::new().unwrap();
    let mut command = assert_cmd::Command::from_std(life64(folder.path()));
    let output = command
        .args(["--headless", "--no-drive", "--script", "-"])
        .write_stdin("screen")
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap().lines().filter(|row| *row == "READY.").count(),
        1
    );
}

#[test]
fn press_holds_joystick_lines_for_the_time_given() {
    let listing =
        "10 wait 56320,16,16:t=ti:j=peek(56320) and 31\n20 wait 56320,16:print j;int((ti-t)/10+.5)";
    let run = Headless::open("joy.bas", listing)
        .script("wait 1s\npress joy2-fire+joy2-up 2s\nwait-idle\nscreen")
        .succeeds();
    assert!(run.shows(" 14  12"), "{}", run.stdout);
}

#[test]
fn two_presses_of_a_key_count_twice() {
    assert!(
        Headless::bare()
            .script("press a\npress a\ntype a\npress a\nscreen")
            .succeeds()
            .shows("AAAA")
    );
}

#[test]
fn the_last_picture_is_written_however_the_run_ends() {
    let red = store(2, 0xD020);
    // Two frames pass between the colour and the exit.
    let exit = [&red, &b"\xa0\x40\xca\xd0\xfd\x88\xd0\xfa"[..], &store(0, 0xD7FF)].concat();
    let endless = [&red, FOR_EVER].concat();
    for (run, status) in [
        (Headless::machine_code(&exit).args(["--debugcart"]), 0),
        (Headless::machine_code(&endless).args(["--cycles", "4000000"]), 0),
        (Headless::machine_code(&endless).script("wait 2f"), 0),
        (Headless::machine_code(&endless).script("wait 2f\nexpect pong"), 1),
    ] {
        let run = run.args(["--screenshot", "end.png", "--palette", "pepto"]).run();
        let picture = run.picture("end.png");
        assert_eq!((run.status, picture.width, picture.height), (Some(status), 384, 272));
        assert_eq!(
            [picture.at(31, 35), picture.at(32, 34), picture.at(32, 35)],
            [0x68372B, 0x68372B, 0x352879]
        );
    }
}

#[test]
fn a_screenshot_shows_what_was_waited_for_and_takes_no_time() {
    let script = |shot| format!("wait-for ●\n{shot}\ndump 0 ffff all");
    let run = |shot| {
        Headless::open("dot.bas", "10 poke 55296,1:poke 1024,81:goto 10")
            .script(script(shot))
            .succeeds()
    };
    let with_shot = run("screenshot dot.png");
    assert_eq!(with_shot.picture("dot.png").at(36, 39), 0xFFFFFF);
    assert!(with_shot.bytes("all") == run("").bytes("all"));
}

#[test]
fn ntsc_is_detected_and_has_a_lower_picture() {
    let run = Headless::bare()
        .args(["--model", "ntsc"])
        .script("dump 2a6 2a6 pal\nscreenshot s.png")
        .succeeds();
    assert_eq!((run.bytes("pal"), run.picture("s.png").height), (vec![0], 247));
}

#[test]
fn turbo_speeds_up_the_cpu_and_auto_lasts_until_the_editor_waits() {
    let jiffies = |turbo: &str, before: &str| {
        let script = format!(
            "type {before}t=ti:for i=1 to 5000:next:poke 2,(ti-t)/2{{return}}\nwait-idle\ndump 2 2 t"
        );
        Headless::bare().args(["--turbo", turbo]).script(script).succeeds().bytes("t")[0]
    };
    let normal = jiffies("off", "poke 53371,0:");
    assert!(normal > 100);
    assert!((normal / 5..=normal / 4).contains(&jiffies("4", "")));
    assert!(jiffies("max", "") <= 1 && jiffies("auto", "poke 53371,0:") <= 1);
    assert!(jiffies("auto", "poke 53371,0:poke 53370,0:") > 100);
    assert!(jiffies("auto", "poke 53371,0{return}\nwait 5f\ntype ") > 100);
}

#[test]
fn a_jam_is_reported_once_with_its_address() {
    let run = Headless::machine_code(&[0xEA, 0x02]).args(["--cycles", "5000000"]).succeeds();
    assert_eq!(run.stderr.matches("jammed at $080E").count(), 1, "{}", run.stderr);
}

#[test]
fn exported_roms_run_and_a_wrong_set_is_named() {
    let folder = exported();
    let run = || Headless::bare().args(["--roms".as_ref(), folder.path()]).script("expect ready.");
    run().succeeds();
    fs::write(folder.path().join("chargen.bin"), [0; 100]).unwrap();
    assert_one_line(&run().fails_with("has 100 bytes"));
    fs::remove_file(folder.path().join("basic.bin")).unwrap();
    assert_one_line(&run().fails_with("\"basic\""));
}

#[test]
fn export_keeps_a_disk_that_has_changed() {
    let folder = exported();
    fs::write(folder.path().join("life.d81"), "mine").unwrap();
    assert!(life64(folder.path()).args(["export", "."]).output().unwrap().status.success());
    assert_eq!(fs::read(folder.path().join("life-1.d81")).unwrap(), b"mine");
}

#[test]
fn a_bad_file_gets_one_line_that_names_it() {
    assert_one_line(&Headless::new().args(["missing.d81"]).fails_with("missing.d81"));
    assert_one_line(&Headless::open("short.d81", [0; 1000]).fails_with("short.d81"));
    assert_one_line(&Headless::open("empty.prg", []).fails_with("empty.prg"));
    assert_one_line(&Headless::bare().args(["--script", "missing"]).fails_with("missing"));
}

#[test]
fn wrong_usage_has_status_2() {
    for args in [
        ["--turbo", "0"],
        ["--palette", "vivid"],
        ["--terminal", "--mute"],
        ["--load=x", "--no-drive"],
    ] {
        assert_eq!(Headless::new().args(args).run().status, Some(2), "{args:?}");
    }
    assert_eq!(Headless::open("a.bas", "10 end").args(["--load", "x"]).run().status, Some(2));
}

#[test]
#[cfg(not(all(feature = "window", any(windows, target_os = "macos"))))]
fn with_no_display_one_line_points_to_the_terminal() {
    let folder = TempDir::new().unwrap();
    let output = life64(folder.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains("--terminal"), "{message}");
}

#[test]
fn a_gif_holds_each_change_for_its_time() {
    let listing = "10 for c=0 to 3:poke 53280,c:t=ti+30\n20 if ti<t goto 20\n30 next\n40 goto 40";
    let run = Headless::open("colours.bas", listing)
        .script("wait 10f\nstart-gif a.gif\nwait 2s\nstop-gif\nwait 1s")
        .succeeds();
    let file = run.bytes("a.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let (mut corner, mut time_of_corner) = (0, [0; 4]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        if (frame.left, frame.top) == (0, 0) {
            corner = usize::from(frame.buffer[0]);
        }
        time_of_corner[corner] += frame.delay;
    }
    assert!((196..=200).contains(&time_of_corner.iter().sum::<u16>()), "{time_of_corner:?}");
    assert!(time_of_corner[1..3].iter().all(|time| (48..=54).contains(time)), "{time_of_corner:?}");
    assert!(
        Headless::bare()
            .args(["--gif", "b.gif", "--cycles", "10"])
            .succeeds()
            .bytes("b.gif")
            .starts_with(b"GIF89a")
    );
}

#[test]
fn completions_and_the_manual_page_name_the_options() {
    let folder = TempDir::new().unwrap();
    for (args, wanted) in
        [(&["completions", "bash"][..], "--no-autostart"), (&["man"], r"life64 disk put")]
    {
        let output = life64(folder.path()).args(args).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(wanted));
    }
}
