//! Pattern text that comes through the keyboard: a script's `type` and the library's `type_text`.

use super::*;

const GLIDER: &str = "#N Glider{return}x = 3, y = 3, rule = B3/S23{return}bo$2bo$3o!{return}";

#[test]
fn a_pattern_arrives_as_one_whatever_big_life_is_doing() {
    let doings = [
        "",
        "type e\n",
        "type rg\n",
        "type ff\nwait-for TAKES IT\n",
        "type fsna\n",
        "press runstop\nwait-idle\n",
    ];
    let paste = |doing| format!("{doing}type {GLIDER}\nwait-for GEN 0 POP 5\nscreen\ntype ec\n");
    let run = with_pattern(&Plane::from_library("pulsar"), &doings.map(paste).concat());
    assert_eq!(run.screens().len(), doings.len());
    for screen in run.screens() {
        assert_eq!(Plane::from_screen(&screen), Plane::from_library("glider").moved(19, 11));
    }
    let told = run.stderr.lines().map(|line| line.contains("has replaced the field"));
    assert_eq!(Vec::from_iter(told), doings.map(|_| true), "{}", run.stderr);
}

#[test]
fn a_faulty_pattern_gets_a_message_and_works_no_key() {
    let faults = [
        ("x = 36, y = 9, rule = B3/S23{return}24bo$22bobo$12b2o6b2o12b2o$11bo3", "cut short"),
        ("x = 3, y = 3, rule = B3/S23", "cut short"),
        ("#C Wow!{return}bo$2bo$3o", "cut short"),
        ("x = 1, y = 1, rule = WireWorld{return}o!", "another rule"),
        ("#C Escape{return}bo$2bq$3o!", "\"q\""),
    ];
    let typed = faults.map(|(text, _)| format!("type {text}\n")).concat();
    let script = format!("type e\nwait 1s\nscreen\n{typed}wait 1s\nscreen");
    let run = with_pattern(&Plane::from_library("pulsar"), &script);
    assert_eq!(run.screens()[0], run.screens()[1]);
    assert_eq!(run.stderr.lines().count(), faults.len(), "{}", run.stderr);
    for (message, (_, cause)) in run.stderr.lines().zip(faults) {
        assert!(message.contains("nothing was pasted") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_small_lifes_refuse_a_pattern_and_any_other_program_gets_its_keys() {
    for program in ["colour life", "lif64inp"] {
        let script = format!("wait-for POP 0\ntype *\ntype {GLIDER}\nwait 1s\nexpect GEN 0 POP 1");
        let run = Headless::new().args(["--load", program]).script(script).succeeds();
        assert!(run.stderr.contains("only BIG LIFE"), "{}", run.stderr);
    }
    Headless::bare().script("type bo$2bo$3o!\nwait 2f\nexpect BO$2BO$3O!").succeeds();
}

#[test]
fn the_library_takes_a_pattern_with_any_comment() -> Result<(), life64::Error> {
    let mut c64 = life64::C64::builder().boot()?;
    c64.type_text("load \"big life\",8\nrun\n")?;
    c64.wait_for("FILE RUN EDIT")?;
    c64.type_text("#C Caf\u{e9} ~ {a\nx = 3, y = 3\nbo$2bo$3o!\n")?;
    c64.wait_for("GEN 0 POP 5")?;
    c64.type_text("..OO\n..OO\n")?;
    c64.wait_for("GEN 0 POP 4")
}
