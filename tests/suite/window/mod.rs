//! The real window under Xvfb, with real key events.

mod big_life;
mod desktop;
mod hand;
mod layouts;
mod menus;
mod neighbour;
mod saving;
mod turbo;
mod wayland;

use std::fs;

use crate::common::Picture;
use crate::life_field::Field;
use crate::waiting::{KEY_CODES, output_of, until};
use desktop::Desktop;
use hand::MENU_BAR;
use neighbour::Neighbour;

const LIGHT_BLUE: u32 = 0x706DEB;
const BLUE: u32 = 0x2E2C9B;

fn at_ready() -> Desktop {
    let desktop = Desktop::with(&["--no-drive"]);
    desktop.wait_for("READY.");
    desktop
}

fn generation(screen: &str) -> Option<usize> {
    screen.lines().nth(24)?.strip_prefix("GEN ")?.split(' ').next()?.parse().ok()
}

fn field(screen: &str) -> Field {
    Field::on(&screen.lines().collect::<Vec<_>>())
}

/// Waits for generation 20 or later. The field may be half drawn, so it looks until it is whole.
#[track_caller]
fn assert_evolves_from(desktop: &Desktop, first: &Field) {
    until(
        "generation 20 by Conway's rules",
        || desktop.screen(),
        |screen| {
            let expected = |count| (0..count).fold(first.clone(), |field, _| field.next());
            generation(screen).is_some_and(|count| count >= 20 && field(screen) == expected(count))
        },
    );
}

#[test]
fn both_lifes_run_from_the_menu_halt_with_run_stop_and_start_over() {
    let headless = crate::common::Headless::new().args(["--seed", "7", "--load", "lif64rnd"]);
    let first = Field::on(&headless.script("wait-for GEN 0 POP\nscreen").succeeds().screens()[0]);
    let mut desktop = Desktop::with(&["--seed", "7"]);
    desktop.wait_for("About this disk");
    desktop.wait_for_title("life.d81");
    desktop.keys("Return");
    desktop.wait_for("Random Life");
    desktop.keys("r");
    assert_evolves_from(&desktop, &first);
    desktop.keys("Escape");
    desktop.wait_for("BREAK IN");
    desktop.type_text("run\n");
    until(
        "a new field",
        || desktop.screen(),
        |screen| !screen.contains("BREAK") && generation(screen).is_some(),
    );

    desktop.keys("alt+b");
    desktop.wait_for("About this disk");
    desktop.keys("Return");
    desktop.wait_for("Random Life");
    desktop.keys("i");
    desktop.wait_for("GEN 0 POP 0");
    desktop.keys(
        "Right asterisk Down Right asterisk Down asterisk Left asterisk Left asterisk Return",
    );
    assert_evolves_from(&desktop, &Field::of([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]));
    desktop.keys("Escape");
    desktop.wait_for("BREAK IN");
    desktop.type_text("run\n");
    desktop.wait_for("GEN 0 POP 0");
    desktop.quit();
}

#[test]
fn function_and_editing_keys_give_their_codes() {
    let desktop = at_ready();
    desktop.type_text(KEY_CODES);
    desktop.wait_for("\nGO");
    desktop.keys("F1 F2 F3 F4 F5 F6 F7 F8");
    desktop.wait_for("\n 133 137 134 138 135 139 136 140\n");
    desktop.keys("Insert Delete BackSpace Home shift+Home alt+h Up Left");
    desktop.wait_for("\n 148 20 20 19 147 19 145 157\n");
}

#[test]
fn a_tap_types_one_character_in_turbo_and_in_warp() {
    let desktop = at_ready();
    desktop.keys("F9");
    desktop.wait_for_title("turbo max");
    desktop.type_text("a  b");
    desktop.keys("F10");
    desktop.wait_for_title("warp");
    desktop.type_text("  cc  (d)");
    desktop.wait_for("\nA  B  CC  (D)\n");
}

#[test]
fn no_key_sticks_after_an_out_of_order_release_or_loss_of_focus() {
    let desktop = at_ready();
    desktop.type_text("1 print \"held\"peek(197);peek(653):goto 1\nrun\n");
    let wait_for_held = |keys: &str| {
        until(keys, || desktop.screen(), |screen| screen.lines().rev().nth(1) == Some(keys))
    };
    desktop.xdotool("keydown 50 keydown 11");
    wait_for_held("HELD 46  0");
    desktop.xdotool("keyup 50 keyup 11");
    wait_for_held("HELD 64  0");
    desktop.xdotool("keydown Tab keydown x");
    wait_for_held("HELD 23  2");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {} keyup x keyup Tab", root.trim()));
    desktop.focus();
    wait_for_held("HELD 64  0");
    desktop.xdotool("keydown Escape key Prior keyup Escape");
    until("the warm start", || desktop.screen(), |screen| screen.trim() == "READY.");
}

#[test]
fn keys_can_be_positional_or_joysticks_in_either_port() {
    let desktop = at_ready();
    desktop.type_text("0 for i=1 to 200:next\n");
    desktop.type_text("1 print peek(56320) and 31;peek(56321) and 31:goto 1\nrun\n");
    desktop.wait_for(" 31  31");
    desktop.keys("alt+j");
    desktop.xdotool("keydown Up keydown 62 keydown d");
    desktop.wait_for(" 14  23");
    desktop.xdotool("keyup 62");
    desktop.keys("alt+x");
    desktop.wait_for(" 23  30");
    desktop.xdotool("keyup Up keyup d");
    desktop.keys("alt+j alt+r");
    desktop.wait_for("38911");
    desktop.keys("alt+k minus bracketright shift+2 alt+k alt+u s alt+u s");
    desktop.wait_for("\n+*\"♥S\n");
}

#[test]
fn the_picture_is_sharp_and_survives_150_quick_resizes() {
    let mut desktop = at_ready();
    desktop.wait_for_pixel(64, MENU_BAR + 70, BLUE);
    assert_eq!(desktop.row(MENU_BAR + 70)[62..66], [LIGHT_BLUE, LIGHT_BLUE, BLUE, BLUE]);
    let sizes = (0..150).map(|n| {
        format!(
            "windowsize {} {} {} sleep 0.004",
            desktop.window,
            200 + n * 37 % 600,
            150 + n * 53 % 500
        )
    });
    desktop.xdotool(&sizes.collect::<Vec<_>>().join(" "));
    desktop.xdotool(&format!("windowsize {} 768 631", desktop.window));
    desktop.wait_for_pixel(400, MENU_BAR + 5, 0);
    desktop.keys("alt+a");
    desktop.wait_for_pixel(400, MENU_BAR + 5, LIGHT_BLUE);
    desktop.keys("F12");
    until("the help", || desktop.row(MENU_BAR + 5)[5], |&pixel| pixel != LIGHT_BLUE);
    desktop.keys("Escape");
    desktop.wait_for_pixel(5, MENU_BAR + 5, LIGHT_BLUE);
    desktop.quit();
}

#[test]
fn a_long_paste_arrives_whole_but_for_the_line_that_is_too_long() {
    let desktop = at_ready();
    let lines: String =
        (1..=200).map(|n| format!("{n} T=T+{n}:Rem {}\r\n", "x".repeat(n % 60))).collect();
    let longest = format!("300 t=t+1:rem {}\n", "y".repeat(66));
    desktop
        .set_clipboard(&format!("{lines}{longest}301 rem {}\n400 print t\nrun\n", "z".repeat(80)));
    desktop.keys("alt+v");
    desktop.wait_for_notice("line 202 of the paste");
    desktop.wait_for(" 20101");
}

#[test]
fn pause_frame_step_rewind_and_snapshots_move_through_time() {
    let desktop = at_ready();
    desktop.type_text("1 print chr$(147)ti:wait 162,1:wait 162,1,1:goto 1\nrun\n");
    let time = || desktop.screen().lines().next().and_then(|row| row.trim().parse::<u32>().ok());
    let step_to_time = || {
        until(
            "the time",
            || {
                desktop.keys("alt+f");
                time()
            },
            Option::is_some,
        )
        .unwrap()
    };
    let first = until("the time", time, Option::is_some);
    until("two seconds more", time, |now| *now > first.map(|first| first + 120));
    desktop.keys("alt+p");
    desktop.wait_for_title("paused");
    let paused = step_to_time();
    let stepped = until("a step", step_to_time, |&now| now != paused);
    assert!((paused..paused + 12).contains(&stepped), "{paused}, {stepped}");

    desktop.keys("alt+s");
    desktop.wait_for_notice("snapshot saved");
    desktop.xdotool("keydown alt keydown z keyup alt");
    until("the past", time, |now| now.is_none_or(|now| now < paused - 60));
    desktop.xdotool("keyup z");
    desktop.keys("alt+l alt+p");
    assert!((stepped..stepped + 600).contains(&step_to_time()));
}

#[test]
fn keys_save_a_picture_and_a_film() {
    let desktop = at_ready();
    desktop.wait_for_pixel(64, MENU_BAR + 70, BLUE);
    desktop.keys("alt+g alt+i alt+g");
    desktop.wait_for_notice("life64-1.gif");
    assert_eq!(
        Picture::from_png(&fs::read(desktop.path("life64-1.png")).unwrap()).at(0, 0),
        LIGHT_BLUE
    );
    assert!(
        gif::DecodeOptions::new()
            .read_info(&fs::read(desktop.path("life64-1.gif")).unwrap()[..])
            .unwrap()
            .read_next_frame()
            .unwrap()
            .is_some()
    );
}

#[test]
fn disks_are_stepped_through_and_files_opened_by_dialog() {
    let mut desktop = Desktop::new();
    for name in ["one.d81", "two.d81"] {
        assert!(desktop.life64().args(["disk", "new", name]).status().unwrap().success());
    }
    fs::write(desktop.path("hello.bas"), "10 print \"hello\"").unwrap();
    desktop.answer_dialogs_with("");
    desktop.start(&["--no-autostart", "one.d81", "two.d81"]);
    let choose = |name: &str, key| {
        desktop.answer_dialogs_with(name);
        desktop.keys(key);
    };
    desktop.keys("alt+n");
    desktop.wait_for_title("two.d81");
    choose("hello.bas", "alt+o");
    desktop.wait_for("\nHELLO\n");
    choose("missing.d64", "alt+o");
    desktop.wait_for_notice("missing.d64");
    choose("one.d81", "alt+d");
    desktop.wait_for_title("one.d81");
    desktop.type_text("save\"kept\",8\n");
    until(
        "the file on the host",
        || output_of(desktop.life64().args(["disk", "ls", "one.d81"])),
        |listing| listing.contains("KEPT"),
    );
}

#[test]
fn of_files_dropped_together_the_first_starts_and_a_disk_waits() {
    let desktop = Desktop::with(&["--no-autostart"]);
    assert!(desktop.life64().args(["disk", "new", "data.d64"]).status().unwrap().success());
    fs::write(desktop.path("hello.bas"), "10 print \"hello\"").unwrap();
    let files = ["hello.bas", "data.d64"].map(|name| desktop.path(name));
    let file_manager = Neighbour::on(&desktop);
    file_manager.drop_files(&files);
    desktop.wait_for("\nHELLO\n");
    desktop.keys("alt+n");
    desktop.wait_for_title("data.d64");
}

#[test]
fn keys_reset_and_ask_for_the_full_screen() {
    let desktop = at_ready();
    desktop.type_text("rem before\n");
    desktop.wait_for("BEFORE");
    desktop.keys("alt+r");
    until("the reset", || desktop.screen(), |screen| screen.ends_with("FREE\n\nREADY.\n"));
    let manager = Neighbour::on(&desktop);
    for full in [true, false] {
        desktop.keys("F11");
        assert_eq!(manager.full_screen_request(), full);
    }
}

#[test]
fn a_window_that_cannot_open_gets_one_line_with_the_cure() {
    let desktop = Desktop::new();
    fs::write(desktop.path("libxkbcommon-x11.so.0"), "").unwrap();
    fs::write(desktop.path("libxkbcommon-x11.so"), "").unwrap();
    let folder = desktop.path("");
    for (variable, value, cure) in [
        ("DISPLAY", "nonsense".as_ref(), "check DISPLAY"),
        ("WGPU_BACKEND", "dx12".as_ref(), "mesa-vulkan-drivers"),
        ("LD_LIBRARY_PATH", folder.as_os_str(), "libxkbcommon-x11-0"),
    ] {
        let output =
            desktop.life64().args(["--cycles", "1000"]).env(variable, value).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
        assert!(message.contains(cure) && message.contains("--terminal"), "{message}");
    }
}

#[test]
fn a_stored_scale_that_only_the_first_release_took_does_not_stop_the_start() {
    let mut desktop = Desktop::new();
    fs::create_dir_all(desktop.path(".config/life64")).unwrap();
    fs::write(desktop.path(".config/life64/config.toml"), "scale = 0\nturbo = 3").unwrap();
    desktop.start(&["--no-drive"]);
    desktop.wait_for_notice("from 1 to 8; the nearest is used");
    desktop.wait_for_title("turbo x3");
}
