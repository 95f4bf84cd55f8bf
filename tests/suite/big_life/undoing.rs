//! Undo, and what is forgotten when the memory is short.

use super::*;

#[test]
fn undo_goes_back_through_edits_runs_a_clear_and_a_fetch() {
    let (acorn, cell) = (Plane::from_library("acorn"), Plane::from_rle("o!"));
    let edited = acorn.clone().with(cell.moved(3, 10));
    let changes = [keys("e{9 down}t"), run_to(5) + &step(5, 8), keys("ec"), fetch("tub")];
    let undo = |status: String| format!("{}expect {status}", keys("u"));
    let pieces = [
        changes.concat(),
        undo("GEN 0 POP 0".into()),
        undo(edited.after(8).status(8)),
        keys("r0"),
        keys("uuu"),
        undo("NOTHING TO UNDO".into()),
    ];
    let later = edited.after(8).at_origin();
    let expected =
        [Plane::from_library("tub"), Plane::default(), later, edited, acorn.clone(), acorn];
    assert_eq!(planes_after(&Plane::from_library("acorn"), &pieces), expected);
}

#[test]
fn the_last_fourteen_changes_are_kept() {
    let script = keys(&format!("e{}{}", "t6".repeat(20), "u".repeat(15)));
    let planes = planes_after(&Plane::default(), &[script + "expect NOTHING TO UNDO"]);
    assert_eq!(planes, [Plane::from_rle("6o!")]);
}

#[test]
fn a_large_field_keeps_as_many_changes_as_fit() {
    // 36 pages, of which the heap holds four.
    let field = Plane((0..1801).map(|row| (row, 0)).collect());
    let pieces = [keys("e6t6t6t6t6t6t") + "wait 2s\n", keys("uuuu") + "wait-for NOTHING TO UNDO\n"];
    let row = |cells: &str| field.clone().with(Plane::from_rle(cells).moved(1, 900));
    assert!(planes_after(&field, &pieces) == [row("6o!"), row("3o!")]);
}

#[test]
fn the_largest_field_comes_back_after_a_clear_and_after_another_as_large() {
    let field = |x| Plane((0..4044).map(|row| (2 * row, row * x % 500)).collect());
    let await_pop = |cells| format!("wait-for POP {cells}\n");
    let other = field(3).without(&Plane::from_rle("2$3bo!"));
    let pieces = [
        "type ec\n".to_owned() + &await_pop(0) + "type ub\n" + &await_pop(4044),
        paste(&other, "B3/S23") + &await_pop(4043),
        "type u\n".to_owned() + &await_pop(4044),
    ];
    assert!(planes_after(&field(1), &pieces) == [field(1), other, field(1)]);
}

#[test]
fn generation_0_is_given_up_only_for_want_of_room() {
    let blocks = |count| (0..count).map(|row| Plane::from_library("block").moved(0, 3 * row));
    let script = |outcome| run_to(3) + "type 0\nwait-for " + outcome;
    with_pattern(&blocks(1200).fold(Plane::default(), Plane::with), &script("GEN 0 POP"));
    with_pattern(&blocks(1500).fold(Plane::default(), Plane::with), &script("GEN 0 DID NOT FIT"));
}

#[test]
fn undo_outlasts_a_halt() {
    let halt = "press runstop\nwait-idle\ntype a$=\"x\"+\"y\":dim a(99):run{return}\n";
    let pond = Plane::from_library("pond");
    assert_eq!(planes_after(&pond, &[keys("ooec") + halt + STARTED + &keys("u")]), [pond]);
}
