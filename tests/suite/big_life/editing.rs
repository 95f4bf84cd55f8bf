//! Stamps and selections. A lone cell marks where the cursor starts.

use super::*;

fn marker() -> Plane {
    Plane::from_rle("o!")
}

/// With the cell that BIG LIFE holds it by at (0, 0).
fn held(pattern: &Plane) -> Plane {
    let (width, height) = pattern.size();
    pattern.at_origin().moved(-(width / 2), -(height / 2))
}

fn turned(pattern: &Plane) -> Plane {
    pattern.mapped(|x, y| (y, -x))
}

fn at_origins<const N: usize>(planes: [Plane; N]) -> [Plane; N] {
    planes.map(|plane| plane.at_origin())
}

#[test]
fn a_library_pattern_is_stamped_at_the_cursor_in_all_eight_ways() {
    let acorn = held(&Plane::from_library("acorn"));
    let mut pieces =
        vec!["type e{9 rght}{2 down}p\nwait-for TAKES IT\n".to_owned() + &keys("acorn{return}b")];
    let (mut stamp, mut expected) = (acorn, vec![marker()]);
    for key in "tttftttt".chars() {
        stamp = if key == 't' { turned(&stamp) } else { stamp.mapped(|x, y| (-x, y)) };
        pieces.extend([keys(&format!("v{key}{{return}}")), keys("u")]);
        expected.extend([marker().with(stamp.moved(9, 2)).at_origin(), marker()]);
    }
    assert_eq!(planes_after(&marker(), &pieces), expected);
}

#[test]
fn a_pasted_stamp_floats_can_be_stepped_and_joins_what_is_there() {
    let (soup, glider) = (Plane::random(21, 11, 50, 1), Plane::from_library("glider"));
    let script = [keys("e"), paste(&glider, "B3/S23"), "wait-for TURN FLIP PUT\n".into()].concat();
    let looks = [script + &keys("{3 left}") + "screen\n", keys("ssp") + "screen\n"];
    let run = with_pattern(&soup, &looks.concat());
    let shown = |stamp: &Plane| held(&soup).with(stamp.moved(-3, 0)).moved(20, 12);
    let [floating, put] = &run.screens()[..] else { panic!("two screens") };
    assert_eq!(Plane::from_screen(floating), shown(&held(&glider)));
    assert_starts(floating[24], &soup.status(0));
    assert_eq!(Plane::from_screen(put), shown(&held(&glider).after(2)));
    assert_starts(put[24], &shown(&held(&glider).after(2)).status(0));
}

#[test]
fn large_and_far_flung_stamps_turn_too() {
    let tall = Plane::random(3, 400, 60, 2).with(Plane::random(30, 9, 50, 3).moved(9000, 77));
    for stamp in [tall, Plane::random(70, 30, 30, 4)] {
        let script = [keys("e"), paste(&stamp, "B3/S23"), "wait-for TURN FLIP PUT\n".into()];
        let piece = script.concat() + "type tp\nwait-for TOGGLE CLEAR\n";
        let expected = marker().with(turned(&held(&stamp))).at_origin();
        assert!(planes_after(&marker(), &[piece]) == [expected]);
    }
}

#[test]
fn a_stamp_that_overhangs_the_plane_is_not_put() {
    let wide = marker().with(marker().moved(65535, 0));
    let script = [keys("e"), paste(&wide, "B3/S23"), "wait-for TURN FLIP PUT\n".into()].concat();
    let overhang = |keys: &str| format!("type {keys}p\nwait-for EDGE OF THE PLANE\n");
    let pieces = [script + &overhang(""), overhang("{2 rght}"), keys("{left}p")];
    let planes = planes_after(&marker(), &pieces);
    assert_eq!(planes[..2], [marker(), marker()]);
    assert_eq!(planes[2].size(), (65536, 1));
}

#[test]
fn an_area_is_erased_copied_and_moved() {
    let soup = held(&Plane::random(31, 15, 50, 5));
    let area = soup.moved(9, 4).within(11, 5).moved(-9, -4);
    let select = "{home}{rght}s{10 left}{4 up}";
    let pieces = [
        keys(&format!("e{select}e")),
        keys(&format!("u{select}c{{7 down}}p")),
        keys(&format!("u{select}m{{25 rght}}p")),
        keys("u"),
        keys(&format!("{select}m3tb")),
    ];
    let rest = soup.clone().without(&area);
    let (copied, moved) =
        (soup.clone().with(area.moved(0, 7)), rest.clone().with(area.moved(25, 0)));
    assert_eq!(planes_after(&soup, &pieces), at_origins([rest, copied, moved, soup.clone(), soup]));
}

#[test]
fn a_selection_is_shown_and_leaves_no_trace() {
    let script = [keys("es{3 rght}{up}"), "screen\n".into(), keys("b"), "screen".into()];
    let run = with_pattern(&marker(), &script.concat());
    assert_eq!([run.screens()[0][11].trim(), run.screens()[0][12].trim()], ["....", "●..."]);
    assert_eq!(Plane::from_screen(&run.screens()[1]), marker().moved(20, 12));
    with_pattern(&Plane::default(), "type es3m\nwait-for NOTHING TO PUT");
}

#[test]
fn an_area_is_filled_at_random_and_the_rest_is_left() {
    let corners = Plane::from_rle("o19$41bo!").moved(-1, 0).with(Plane::from_rle("22$bo!"));
    let fill = keys("{home}{19 left}{10 up}s{39 rght}{19 down}f");
    let planes = planes_after(&corners, &[keys("e") + &fill, keys("u") + &fill]);
    assert_ne!(planes[0], planes[1]);
    for plane in planes {
        let area = plane.moved(-2, -1).within(40, 20);
        assert!((340..460).contains(&area.0.len()) && area.size() == (40, 20), "{plane:?}");
        let outside = corners.at_origin().without(&Plane::from_rle("19$41bo!"));
        assert_eq!(plane.without(&area.moved(2, 1)), outside);
    }
}
