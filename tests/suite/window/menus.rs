//! The menus and the panels, by the pointer and by the keys.

use std::fs;

use super::desktop::Desktop;
use super::hand::{BAR, LIT, MENU_BAR, SHEET};
use super::{BLUE, LIGHT_BLUE, at_ready};
use crate::common::zipped;
use crate::waiting::{KEY_CODES, output_of, until};

const RED: u32 = 0x813338;
const GREEN: u32 = 0x56AC4D;
const KEY_CAP: u32 = 0x4A3A31;
const CONFIG: &str = ".config/life64/config.toml";
/// In the picture's border, and clear of every menu.
const BORDER: (usize, usize) = (730, 300);

/// In the debugger.
const ADDRESS: (usize, usize) = (450, 387);
const WATCH: (usize, usize) = (655, 387);

/// Its border is red, and after a key green if the other side is in.
const GAME: &str = "10 poke 53280,2:wait 198,1:open 15,8,15:open 2,8,2,\"level\":input#15,e
20 close 2:close 15:if e=0 then poke 53280,5
30 goto 30";

fn write_game(desktop: &Desktop) {
    let run = |args: &[&str]| output_of(desktop.life64().arg("disk").args(args));
    let side = |name: &str, files: &[(&str, &str)]| {
        run(&["new", name]);
        for (file, listing) in files {
            fs::write(desktop.path(file), listing).unwrap();
            run(&["put", name, file]);
        }
        fs::read(desktop.path(name)).unwrap()
    };
    let one = side("side1.d64", &[("notes.bas", "10 poke 53281,0"), ("game.bas", GAME)]);
    let two = side("side2.d64", &[("level.bas", "10 rem")]);
    fs::write(desktop.path("game.zip"), zipped(&[("side1.d64", &one), ("side2.d64", &two)]))
        .unwrap();
}

/// Waits for a border that has most of this primary (0 is blue), and scanlines.
#[track_caller]
fn wait_for_crt_border(desktop: &Desktop, primary: usize) {
    let level = |y: usize, primary: usize| -> u32 {
        desktop.row(y)[BORDER.0..][..3].iter().map(|pixel| pixel >> (8 * primary) & 0xFF).sum()
    };
    let look = || [0, 1].map(|y| [0, 1, 2].map(|primary| level(BORDER.1 + y, primary)));
    until("the border on a CRT", look, |[upper, lower]| {
        upper.iter().max() == Some(&upper[primary]) && upper[primary].abs_diff(lower[primary]) > 60
    });
}

#[test]
fn the_pointer_alone_plays_a_game_of_two_sides_and_the_settings_are_kept() {
    let mut desktop = Desktop::new();
    write_game(&desktop);
    desktop.answer_dialogs_with("game.zip");
    fs::create_dir_all(desktop.path(".config/life64")).unwrap();
    let config = "# My own\ncrt = false   # too dark?\n";
    fs::write(desktop.path(CONFIG), config).unwrap();
    desktop.start(&["--no-autostart", "--mute"]);

    desktop.choose("File", 0);
    desktop.wait_for_title("side1.d64");
    desktop.wait_for_pixel(600, 400, 0);
    // The disk's name in the status bar, and then the directory's third line.
    desktop.click((50, 582));
    desktop.find(SHEET);
    let (left, top) = desktop.find(BLUE);
    desktop.click((left + 150, top + 10 + 2 * 16 + 8));
    desktop.wait_for_pixel(BORDER.0, BORDER.1, RED);

    desktop.choose("Media", -1);
    desktop.wait_for_title("side2.d64");
    desktop.choose("Help", 0);
    desktop.wait_for_pixel(260, 545, KEY_CAP);
    desktop.click((260, 545));
    desktop.choose("Help", 0);
    desktop.wait_for_pixel(BORDER.0, BORDER.1, GREEN);

    desktop.choose("View", 2);
    wait_for_crt_border(&desktop, 1);
    desktop.choose("File", 4);
    desktop.wait_for_notice("snapshot saved for side1.d64");
    let resume = |desktop: &Desktop| {
        wait_for_crt_border(desktop, 0);
        desktop.choose("File", 6);
        let (x, y) = desktop.find(GREEN);
        desktop.click((x + 50, y + 50));
        wait_for_crt_border(desktop, 1);
    };
    desktop.choose("Machine", 7);
    resume(&desktop);
    desktop.choose("File", -1);
    desktop.wait_for_exit();

    assert_eq!(fs::read_to_string(desktop.path(CONFIG)).unwrap(), config.replace("false", "true"));
    let recent = fs::read_to_string(desktop.path(".local/share/life64/recent.txt")).unwrap();
    assert!(recent.ends_with("game.zip\n"), "{recent}");
    desktop.start(&["game.zip"]);
    resume(&desktop);
}

#[test]
fn keys_work_menus_and_panels_and_none_of_them_reaches_the_c64() {
    let desktop = at_ready();
    desktop.type_text(KEY_CODES);
    desktop.wait_for("\nGO");
    // Machine, Warp; and the hardware's panel.
    desktop.keys("1 Alt_L Right Right w Return");
    desktop.wait_for_title("warp");
    desktop.keys("F10 2 Menu Down x Escape 3 Alt_L Right Right h Return Right space a Escape");
    // Input, the joysticks' keys; On, and then Q for joystick 2's first switch.
    desktop.keys("Alt_L Right Right Right c Return Tab space Tab Tab Tab Tab space q Escape q");
    desktop.keys("4 5 6 7 8");
    let screen = desktop.wait_for(" 56\n");
    assert!(screen.contains("\nGO\n 49 50 51 52 53 54 55 56\n"), "{screen}");
    let saved =
        "model = \"ntsc\"\njoystick-keys = true\njoystick2-keys = \"Q,Down,Left,Right,ShiftRight\"";
    let lines =
        |text: &str| text.lines().map(String::from).collect::<std::collections::BTreeSet<_>>();
    until(
        "the settings",
        || fs::read_to_string(desktop.path(CONFIG)).unwrap(),
        |file| lines(file) == lines(saved),
    );
}

#[test]
fn letters_type_at_the_prompt_although_keys_are_joysticks() {
    let mut desktop = Desktop::with(&["--no-drive", "--no-config"]);
    desktop.wait_for("READY.");
    desktop.type_text("rem ");
    desktop.wait_for("REM");
    desktop.keys("alt+j");
    desktop.type_text("wasd\"");
    desktop.wait_for("\nREM WASD\"\n");
    desktop.quit();
    assert!(!desktop.path(CONFIG).exists());
}

#[test]
fn the_slider_shows_the_past_and_gives_up_the_present_only_when_told_to() {
    let desktop = at_ready();
    desktop.type_text("poke 53280,2:t=ti:for i=0 to 1:i=(ti-t)/30:next:print \"then\"+\"ce\"\n");
    desktop.wait_for("THENCE");
    let drag_to_the_start = || {
        desktop.choose("Machine", 2);
        desktop.wait_for_pixel(400, 502, BAR);
        desktop.xdotool("mousemove 400 519 mousedown 1 mousemove 2 519");
        until("the past", || desktop.row(MENU_BAR + 4)[400], |&pixel| pixel != RED);
        desktop.xdotool("mouseup 1");
    };
    drag_to_the_start();
    desktop.keys("Escape");
    desktop.wait_for_pixel(BORDER.0, BORDER.1, RED);
    drag_to_the_start();
    desktop.wait_for_pixel(745, 550, LIT);
    desktop.click((745, 550));
    desktop.wait_for_pixel(BORDER.0, BORDER.1, LIGHT_BLUE);
    assert!(!desktop.wait_for("READY.").contains("THENCE"));
}

#[test]
fn the_debugger_stops_at_a_write_goes_back_to_the_one_before_and_keeps_its_keys() {
    let mut desktop = Desktop::new();
    let listing =
        "10 print \"go\":wait 198,1:poke 1104,1:poke 1104,2:poke 1104,3:get a$:print a$\"!\"";
    fs::write(desktop.path("pokes.bas"), format!("5 print chr$(147);\n{listing}")).unwrap();
    desktop.start(&["pokes.bas"]);
    desktop.wait_for("GO");
    desktop.keys("alt+0");
    desktop.wait_for_pixel(760, 400, SHEET);
    desktop.click(ADDRESS);
    desktop.type_text("450");
    desktop.click(WATCH);
    desktop.keys("x");
    let wait_for_cell = |cell: &str| {
        until(cell, || desktop.screen(), |screen| screen.lines().nth(2) == Some(cell));
    };
    wait_for_cell("A");
    desktop.wait_for_title("paused");
    desktop.keys("y alt+p");
    wait_for_cell("B");
    desktop.keys("alt+5 alt+5 alt+4 alt+4 alt+4");
    wait_for_cell("A");
    desktop.keys("alt+5");
    wait_for_cell("B");
    desktop.click(WATCH);
    desktop.keys("alt+p");
    assert_eq!(desktop.wait_for("READY.").lines().nth(1), Some("X!"));
    assert!(!desktop.screen().ends_with("Y\n"));
}
