//! Testing 6502 code from a script and from the library: labels, calls, breakpoints, the profile.

use std::fs;
use std::process::Command;

use life64::{C64, ErrorKind};
use tempfile::TempDir;

use crate::common::Headless;

/// `fill(4)` runs over the end of `table`.
const PROGRAM: &str = "#include <conio.h>
unsigned char table[4];
unsigned char score;
unsigned char __fastcall__ triple(unsigned char n) {
    return n + n + n;
}
void __fastcall__ fill(unsigned char n) {
    unsigned char i;
    for (i = 0; i <= n; ++i)
        table[i] = 42;
}
int main(void) {
    fill(3);
    if (cgetc() == ' ')
        fill(4);
    else
        cputs(\"never\");
    return 0;
}
";

/// With `game.prg`, `game.dbg` and `game.lbl`.
fn compiled() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.c"), PROGRAM).unwrap();
    let arguments = "-g -t c64 -Wl --dbgfile,game.dbg -Ln game.lbl -o game.prg game.c".split(' ');
    assert!(
        Command::new("cl65").args(arguments).current_dir(&folder).status().expect("cc65").success()
    );
    folder
}

fn game(folder: &TempDir, labels: &str, script: &str) -> Headless {
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    Headless::open("game.prg", read("game.prg"))
        .file(labels, read(labels))
        .args(["--labels", labels])
        .script(script)
}

#[test]
fn a_script_stops_in_the_first_instruction_calls_routines_and_lets_the_program_go_on() {
    let script = "run-to main\nassert pc == _main\nexpect-memory table 0 0 0 0\nregisters
call triple a=7\nassert a == +21\npoke score 63\ncall fill a = 1\nexpect-memory table 2a, 2a, 0, 0, 63
run-to store table table+3 if @(table+2) != 0\nexpect-memory table+2 2a 0
press space\nrun-to fill\nassert a == 4\nset a=3\nwait-idle\nassert @score == 63\ndump table table+1 table.bin";
    for labels in ["game.lbl", "game.dbg"] {
        let run = game(&compiled(), labels, script).succeeds();
        let lines: Vec<_> = run.stdout.lines().collect();
        assert!(lines[0].contains("(_main") && lines[1].starts_with("_triple: "), "{}", run.stdout);
        assert_eq!(run.bytes("table.bin"), [42, 42]);
    }
}

#[test]
fn a_call_takes_the_cycles_of_the_data_sheet_whatever_interrupts_it() {
    // JSR, 200 times LDY, 256 DEYs and BNEs, DEX and BNE, and RTS.
    let cycles = 6 + 200 * (2 + 256 * 5 - 1 + 5) - 1 + 6;
    let script = |most| {
        format!("poke c000 a0 00 88 d0 fd ca d0 f8 60\ncall c000 x=+200\nexpect-cycles {most}\n")
    };
    for turbo in ["off", "5"] {
        let then = "type ?6*7{return}\nwait-for 42";
        let run =
            Headless::bare().args(["--turbo", turbo]).script(script(cycles) + then).succeeds();
        assert_eq!(run.stdout, format!("$c000: {cycles} cycles\n"));
    }
    Headless::bare()
        .script(script(cycles - 1))
        .fails_with(&format!("the call took {cycles} cycles"));
}

#[test]
fn a_failure_names_its_line_the_label_and_the_source() {
    let folder = compiled();
    for (script, causes) in [
        (
            "forbid store score if a != 0\ntype {space}\nwait-idle",
            &["line 1", "stored to", "(_score", "game.c:10", "STA"][..],
        ),
        (
            "wait 1f\nwait 9f\nexpect-memory table 2a 2a 2b 2a",
            &["line 3", "_table+2", "holds 2a 2a, not 2b 2a"],
        ),
        ("wait 9f\nassert @table < 2a", &["sides are $2a and $2a"]),
        ("call a474", &["cycle limit"]),
        ("poke c000 00\ncall c000", &["has not returned"]),
        ("run-to mian", &["line 1", "`mian` is no label"]),
    ] {
        let run =
            game(&folder, "game.dbg", script).args(["--cycles", "5000000"]).fails_with(causes[0]);
        assert!(causes.iter().all(|cause| run.stderr.contains(cause)), "{}", run.stderr);
    }
    Headless::bare()
        .file("a.lbl", "al 810\n")
        .args(["--labels", "a.lbl"])
        .fails_with("a.lbl: line 1");
    game(&folder, "game.lbl", "").args(["--coverage", "a.info"]).fails_with("needs source lines");
}

#[test]
fn a_script_stops_at_a_line_of_basic() {
    let script = "run-to line 10\nrun-to line 30\nexpect 1  2\nforbid line 40\nwait-idle";
    let listing = "10 for i=1 to 2:print i;:next\n30 print\n40 end";
    Headless::open("a.bas", listing).script(script).fails_with("BASIC has reached line 40");
}

#[test]
fn the_profile_and_the_coverage_tell_what_has_run_and_replace_earlier_ones() {
    let folder = compiled();
    let outputs = ["--profile", "profile.txt", "--coverage", "lcov.info"];
    let game = || game(&folder, "game.dbg", "type {space}\nwait-idle").args(outputs);
    let run = game().succeeds();
    let [profile, coverage] =
        ["profile.txt", "lcov.info"].map(|name| String::from_utf8(run.bytes(name)).unwrap());
    let fill = profile.lines().find(|row| row.contains("(_fill, game.c:")).expect(&profile);
    assert_eq!(fill.split_whitespace().nth(4), Some("2"));
    assert!(
        coverage.starts_with("TN:\nSF:game.c\n") && coverage.matches("SF:").count() == 1,
        "{coverage}"
    );
    let rows = ["DA:5,0", "DA:10,9", "DA:13,1", "DA:15,1", "DA:17,0"];
    assert!(rows.iter().all(|row| coverage.lines().any(|line| line == *row)), "{coverage}");
    game().file("profile.txt", profile).file("lcov.info", coverage).succeeds();
}

#[test]
fn a_jam_shows_what_led_to_it_and_fails_a_run_that_was_waiting() {
    // LDX #5, JMP to the JAM behind it.
    let jamming = || Headless::machine_code(&[0xA2, 5, 0x4C, 0x12, 0x08, 0x02]);
    let runs = [
        jamming().args(["--cycles", "4000000"]).succeeds(),
        jamming().script("wait 1s").fails_with("the CPU has jammed"),
        jamming().args(["--debugcart"]).fails_with("jammed with no write to $D7FF"),
    ];
    for run in runs {
        let told = ["jammed at $0812", "080D  A2 05       LDX #$05", "JMP $0812", "JAM"];
        assert!(told.iter().all(|text| run.stderr.contains(text)), "{}", run.stderr);
    }
}

#[test]
fn the_library_breaks_calls_and_counts() -> Result<(), life64::Error> {
    let (folder, mut c64) = (compiled(), C64::boot()?);
    c64.load_labels(folder.path().join("game.dbg"))?;
    c64.load_labels(folder.path().join("game.lbl"))?;
    let [main, score] = [c64.address_of("main")?, c64.address_of("score")?];
    c64.break_at(main);
    c64.open(folder.path().join("game.prg"))?;
    assert_eq!((c64.wait_for_break()?, c64.registers().pc), (main, main));

    let before = c64.registers();
    c64.start_profile();
    let call = c64.call(c64.address_of("triple")?, [9, 0, 0])?;
    assert_eq!((call.registers.a, c64.registers()), (27, before));
    assert!(
        c64.coverage().unwrap().contains("DA:5,1\n") && c64.profile().unwrap().contains("pusha")
    );

    c64.break_on_store(score..=score);
    c64.type_text(" ")?;
    assert_eq!((c64.wait_for_break()?, c64.bytes_at("table+3", 2)?), (score, vec![42, 42]));
    c64.clear_breakpoints();
    c64.wait_idle()?;

    c64.poke(0xD020, &[2]);
    assert_eq!(c64.picture().rgba[..3], [0x81, 0x33, 0x38]);
    c64.break_on_load(0xDC0D..=0xDC0D);
    assert_eq!(c64.wait_for("never").unwrap_err().kind(), ErrorKind::Stopped);
    c64.poke(0xC000, &[0x02]);
    assert!(c64.call(0xC000, [0; 3]).unwrap_err().to_string().contains("jammed at $c000"));
    let mut registers = c64.registers();
    registers.pc = c64.address_of("ready")?;
    c64.set_registers(registers);
    c64.clear_breakpoints();
    c64.wait_idle()
}
