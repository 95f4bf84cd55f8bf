//! VICE's options, as test runners pass them.

use crate::common::Headless;

#[test]
fn the_drive_is_empty_and_the_limit_is_a_failure() {
    let options =
        ["-warp", "-limitcycles", "2000000", "-exitscreenshot", "shot", "-VICIIfilter", "0"];
    let run = Headless::new().args(options).fails_with("the cycle limit was reached");
    assert!(run.stderr.contains("`-VICIIfilter 0` has no effect"), "{}", run.stderr);
    assert_eq!(run.picture("shot.png").width, 384);
    let script = "type load\"$\",8{return}\nwait-idle\nexpect file not found";
    Headless::new().args(["-warp"]).script(script).succeeds();
}

#[test]
fn a_jam_does_what_jamaction_says() {
    let jam = |action| {
        Headless::machine_code(&[2]).args([
            "-warp",
            "-limitcycles",
            "3000000",
            "-jamaction",
            action,
        ])
    };
    jam("5").succeeds();
    jam("2").fails_with("stopped at $080d");
    jam("1").fails_with("the cycle limit");
}

#[test]
fn a_folder_keeps_the_names_of_its_files_however_long() {
    let listing = "10 open 2,8,2,\"a-long-name.spec.txt,s,r\":input#2,a$:close 2\n\
                   20 open 2,8,2,\"a-long-name.spec.specOut,p,w\":print#2,a$;a$;:close 2\n\
                   30 poke 55295,0\n";
    let run =
        Headless::new().file("specs/test.bas", listing).file("specs/a-long-name.spec.txt", "AB\r");
    let run =
        run.args(["-warp", "-debugcart", "-fs8", ".", "-autostart", "test.bas", "-chdir", "specs"]);
    assert_eq!(run.succeeds().bytes("specs/a-long-name.spec.specOut"), b"ABAB");
}

#[test]
fn autoload_stays_at_ready() {
    let run =
        Headless::new().file("disk/a.prg", super::PROGRAM).args(["-warp", "-autoload", "disk"]);
    run.script("wait-for loading\nwait-idle\ntype list{return}\nwait-for sys2061").succeeds();
}

#[cfg(unix)]
#[test]
fn under_vices_name_it_needs_no_display() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut command = crate::common::life64(folder.path());
    std::os::unix::process::CommandExt::arg0(&mut command, "x64sc");
    std::fs::write(folder.path().join("script"), "wait-idle\nscreen").unwrap();
    let output = command.args(["--script", "script"]).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("headless")
    );
    assert!(String::from_utf8_lossy(&output.stdout).trim_end().ends_with("READY."));
}
