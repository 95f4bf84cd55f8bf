//! The mouse. Places are given in characters of the screen.

use super::*;

fn point(column: i64, row: i64) -> String {
    format!("point {} {}\nwait 4f\n", 32 + 8 * column + 4, 35 + 8 * row + 4)
}

fn click(column: i64, row: i64) -> String {
    point(column, row) + "press left-button\n"
}

const LEFT: u8 = 0x10;
const RIGHT: u8 = 0x01;

/// A script does one thing at a time, so the CIA itself holds the button's line low meanwhile.
fn holding(button: u8, moves: &str) -> String {
    format!(
        "poke dc01 00\npoke dc03 {button:02x}\nwait 4f\n{moves}\nwait 9f\npoke dc03 00\nwait 4f\n"
    )
}

fn screens_after(pattern: &Plane, options: &[&str], pieces: &[String]) -> Vec<Plane> {
    let script =
        String::from_iter(pieces.iter().map(|piece| format!("{piece}\nwait 5f\nscreen\n")));
    let run = Headless::open("pattern.rle", pattern.to_rle()).args(QUICKLY).args(options);
    let run = run.script(STARTED.to_owned() + &script).succeeds();
    run.screens().iter().map(|screen| Plane::from_screen(screen)).collect()
}

#[test]
fn a_click_toggles_a_cell_at_any_near_zoom_and_is_no_key() {
    let cell = Plane::from_rle("o!");
    let pieces =
        [click(3, 5) + &click(39, 23), click(3, 5), keys("z") + &click(36, 22) + &keys("z")];
    let planes = screens_after(&cell, &[], &pieces);
    let (middle, corner) = (cell.moved(20, 12), cell.moved(39, 23));
    assert_eq!(planes[0], middle.clone().with(corner.clone()).with(cell.moved(3, 5)));
    assert_eq!(planes[1], middle.with(corner));
    assert_eq!(planes[2], cell.moved(20, 12).with(cell.moved(23, 9)));
}

#[test]
fn a_1351_draws_and_erases_strokes_that_are_undone_whole_and_drags_the_view() {
    let tub = Plane::from_library("tub").moved(19, 11);
    let pieces = [
        "move -150 -60\nwait 4f\n".to_owned() + &holding(LEFT, "move 300 0"),
        holding(LEFT, "move -80 0"),
        keys("uu"),
        holding(RIGHT, "move -120 24"),
    ];
    let line = |cells| tub.clone().with(Plane::from_rle(cells).moved(1, 5));
    let expected = [line("38o!"), line("27o!"), tub.clone(), tub.moved(-15, 3)];
    assert_eq!(screens_after(&tub, &["--port1", "mouse"], &pieces), expected);
}

#[test]
fn an_area_is_dragged_out_and_put_down_with_a_click() {
    let block = Plane::from_library("block");
    let select = keys("es") + &point(17, 9) + &holding(LEFT, &point(22, 14));
    let planes = screens_after(&block, &[], &[select + &keys("m") + &click(5, 6)]);
    assert_eq!(planes, [block.moved(4, 5)]);
}

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let cell = Plane::from_rle("o!");
    let turn = |steps: i8| format!("poke 0848 {steps:02x}\nwait 10f\n");
    // Half as far from the pointer, and from there twice as far from its new place.
    let piece = point(4, 4) + &turn(-1) + &point(10, 6) + &turn(1);
    assert_eq!(screens_after(&cell, &[], &[piece]), [cell.moved(14, 10)]);
}

#[test]
fn the_words_of_the_status_row_are_buttons() {
    let script = [click(27, 24), click(22, 24), "wait-for GEN 1 POP\n".into(), click(25, 24)];
    let stop = "wait-for ANY KEY STOPS\n".to_owned() + &click(30, 24) + "wait-for STEP GO";
    with_pattern(&Plane::from_library("acorn"), &(script.concat() + &stop));
}

#[test]
fn a_gun_and_an_eater_are_stamped_so_that_they_have_period_30() {
    let stamp = |name| format!("type p\nwait-for TAKES IT\ntype {name}{{return}}\nwait-for FLIP\n");
    let script = [keys("e"), stamp("gosper gun"), click(19, 5), stamp("eater"), click(31, 18)];
    with_pattern(&Plane::default(), &(script.concat() + &run_to(250) + "wait-for PERIOD 30"));
}
