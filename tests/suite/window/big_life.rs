//! BIG LIFE with the real mouse and clipboard.

use std::fs;

use super::desktop::Desktop;
use crate::big_life::plane::Plane;
use crate::waiting::{output_of, until};

const BORDER: u32 = 0x4A4A4A;

/// The script fetches the stamps, and leaves a file when each floats. Clicks are the test's.
const SCRIPT: &str = "wait-for FILE RUN EDIT\ntype ep\nwait-for TAKES IT\ntype gosper{return}
wait-for FLIP\ndump 0 0 gun\nwait-for POP 36\ntype p\nwait-for TAKES IT\ntype eater{return}
wait-for FLIP\ndump 0 0 eater\nwait-for POP 43\nwait-for TOGGLE\ntype b\nwait-for FILE RUN\ndump 0 0 built";

#[test]
fn a_gun_and_its_eater_are_built_with_the_mouse_and_golly_runs_the_copy() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("script"), SCRIPT).unwrap();
    desktop.start(&["--load", "big life", "--script", "script"]);
    let reach = |file: &str| until(file, || desktop.path(file).exists(), |&exists| exists);
    reach("gun");
    let find_top = || (0..40).find(|&y| desktop.row(y)[4] == BORDER);
    let top = until("the border", find_top, Option::is_some).unwrap();
    let at = |x: usize, y: usize| format!("mousemove {} {}", 72 + 16 * x, top + 78 + 16 * y);
    // The pointer has gone on before the next frame, and the click must stay where it was.
    desktop.xdotool(&format!("{} click 1 {}", at(19, 5), at(2, 20)));
    reach("eater");
    desktop.xdotool(&format!("{} click 1 {}", at(31, 18), at(2, 20)));
    reach("built");

    let copy = desktop.screen();
    let eater = Plane::from_library("eater").moved(28, 15);
    assert_eq!(Plane::from_rle(&copy), Plane::from_library("gosper_gun").with(eater));
    fs::write(desktop.path("copy.rle"), copy).unwrap();
    let mut golly = desktop.tool("bgolly");
    let populations =
        output_of(golly.args(["-m", "300", "-i", "150"]).arg(desktop.path("copy.rle")));
    assert!(populations.ends_with("150: 48\n300: 48\n"), "{populations}");

    desktop.set_clipboard("x = 3, y = 1\n3o!\n");
    desktop.keys("alt+v");
    let blinker = Plane::from_rle("3o!");
    until("the paste", || Plane::from_rle(&desktop.screen()), |copy| *copy == blinker);
    desktop.quit();
}
