//! The menus, the editor and the window.

use super::*;

const LOOK: &str = "\nwait 20f\nscreen\n";

/// The field on the screen after each group of keys.
fn fields_after(pattern: &Plane, keys: &[&str]) -> Vec<Plane> {
    let script = (0..)
        .zip(keys)
        .map(|(index, keys)| format!("type {keys}\nwait 20f\ndump 0400 07bf {index}\n"));
    let run = with_pattern(pattern, &script.collect::<String>());
    (0..keys.len()).map(|index| Plane::from_codes(&run.bytes(&index.to_string()))).collect()
}

#[test]
fn each_menu_shows_its_keys() {
    let run = on_disk(
        LIFE_DISK,
        &["screen\n".into(), ["f", "r", "e", "b"].map(|key| format!("type {key}{LOOK}")).concat()]
            .concat(),
    );
    let hints = [
        "FILE RUN EDIT MENU ?",
        "FETCH SAVE BACK ?",
        "STEP GO WATCH BACK ?",
        "TOGGLE CLEAR BACK ?",
        "FILE RUN EDIT MENU ?",
    ];
    assert_eq!(
        Vec::from_iter(run.screens().iter().map(|screen| screen[24])),
        hints.map(|hint| format!("GEN 0 POP 0 {hint:>28}"))
    );
    assert!(run.screens()[0].concat().contains("PAN DIAGONALLY"));
    assert_eq!(Plane::from_screen(&run.screens()[1]), Plane::default());
}

#[test]
fn the_help_page_has_what_the_title_page_leaves_out() {
    let run = on_disk(LIFE_DISK, &format!("screen\ntype ?{LOOK}type 3?{LOOK}"));
    let [title, help, panned] = [0, 1, 2].map(|index| run.screens()[index].concat());
    for words in ["GENERATION N", "STAMP", "SELECT", "UNDO", "RULE B3/S23", "FOLLOWS", "MOUSE"] {
        assert!(help.contains(words) && !title.contains(words), "{words}");
    }
    assert!(help.contains("THE WINDOW IS AT 0,0") && panned.contains("THE WINDOW IS AT 4,4"));
}

#[test]
fn the_key_that_closes_the_help_toggles_nothing() {
    let fields = fields_after(&Plane::from_library("tub"), &["e", "? ", "??", "h{return}"]);
    assert_eq!(fields, vec![fields[0].clone(); 4]);
}

#[test]
fn five_keys_toggle_a_cell_and_c_clears() {
    let fields = fields_after(
        &Plane::default(),
        &["et{rght}0{rght}5{up} {up}{left}{return}", "t1t", "c", "t"],
    );
    let glider = Plane::from_library("glider").moved(20, 10);
    assert_eq!(fields[0], glider);
    assert_eq!(fields[1], Plane::from_rle("$obo$3o!").moved(20, 10));
    assert_eq!(fields[2..], [Plane::default(), Plane::from_rle("o!").moved(20, 11)]);
}

#[test]
fn the_window_follows_the_cursor() {
    let fields = fields_after(&Plane::default(), &["et{20 rght}t", "zt"]);
    assert_eq!(fields[0], Plane::from_rle("o19bo!").moved(16, 12));
    assert_eq!(fields[1], Plane::from_rle("o!").moved(20, 24));
}

#[test]
fn the_window_pans_in_eight_directions_centres_and_zooms() {
    let soup = Plane::random(100, 60, 40, 3);
    let view = |right: i64, down: i64| soup.moved(-30 - right, -18 - down).within(40, 24);
    let wide_view = |right: i64, down: i64| soup.moved(-10 - right, -6 - down).within(80, 48);
    let keys = [
        "b", "{rght}", "{down}", "{2 left}", "{2 up}", "3", "9", "7", "11", "{home}", "z", "3", "z",
    ];
    let places =
        [(0, 0), (4, 0), (4, 4), (-4, 4), (-4, -4), (0, 0), (4, -4), (0, -8), (-8, 0), (0, 0)];
    let mut expected = places.map(|(right, down)| view(right, down)).to_vec();
    expected.extend([wide_view(0, 0), wide_view(8, 8), view(8, 8)]);
    let fields = fields_after(&soup, &keys);
    for (index, expected) in expected.iter().enumerate() {
        assert!(fields[index] == *expected, "after {:?}", &keys[..=index]);
    }
}

#[test]
fn the_zoomed_out_view_follows_the_generations() {
    let soup = Plane::random(84, 50, 40, 4);
    let fields = fields_after(&soup, &["zr", "s", "s"]);
    assert!(
        fields == [0, 1, 2].map(|generation| soup.after(generation).moved(-2, -1).within(80, 48))
    );
}

#[test]
fn the_window_and_the_cursor_stop_at_the_corners_of_the_plane() {
    let pulsar = Plane::from_library("pulsar");
    let cell = Plane::from_rle("o!");
    for (far_corner, direction, expected) in [
        (65535, "7", pulsar.clone().with(cell.clone())),
        (-65523, "3", pulsar.moved(27, 11).with(cell.moved(39, 23))),
    ] {
        let pattern = pulsar.clone().with(cell.moved(far_corner, far_corner));
        assert_eq!(fields_after(&pattern, &[&format!("e{}t", direction.repeat(40))]), [expected]);
    }
}

#[test]
fn centring_finds_a_cell_when_the_middle_of_the_pattern_is_empty() {
    let pattern = Plane::from_library("pulsar").with(Plane::from_library("block").moved(9000, 300));
    assert_eq!(fields_after(&pattern, &["b"])[0].at_origin(), Plane::from_library("pulsar"));
}

#[test]
fn panning_does_not_stop_go_but_another_key_does() {
    let pulsar = Plane::from_library("pulsar");
    let script = format!("screen\ntype rg{{rght}}{LOOK}type x{LOOK}{LOOK}");
    let run = with_pattern(&pulsar, &script);
    let [start, going, stopped, later] = &run.screens()[..] else { panic!("four screens") };
    assert!(going[24].ends_with("ANY KEY STOPS"));
    assert_eq!(stopped, later);
    let generation: usize = stopped[24].split(' ').nth(1).unwrap().parse().unwrap();
    assert_eq!(
        Plane::from_screen(stopped),
        Plane::from_screen(start).after(generation % 3).moved(-4, 0)
    );
}

#[test]
fn watching_keeps_its_pace_under_turbo() {
    let script = "type rw\nwait 4s\nscreen\ntype --\nscreen\nwait 4s\nscreen";
    let run = with_pattern(&Plane::from_library("blinker"), script);
    let generations: Vec<i32> = run
        .screens()
        .iter()
        .map(|screen| screen[24].split(' ').nth(1).unwrap().parse().unwrap())
        .collect();
    assert!((58..=62).contains(&generations[0]), "{generations:?}");
    assert!((23..=25).contains(&(generations[2] - generations[1])), "{generations:?}");
}

#[test]
fn run_stop_halts_it_and_run_carries_on_with_the_pattern() {
    let script = "type rg\nwait 10f\npress runstop\nwait-for BREAK IN 10\nwait-idle\ntype print 6*7{return}\nwait-for  42\ntype run{return}\n";
    let run = with_pattern(&Plane::from_library("pond"), &[script, STARTED, "screen"].concat());
    assert_eq!(Plane::from_screen(&run.screens()[0]).at_origin(), Plane::from_library("pond"));
}

#[test]
fn run_starts_afresh_if_basic_has_written_over_the_pattern() {
    let script = "press runstop\nwait-idle\ntype poke 256*peek(2104)+2,1:run{return}\nwait-for GEN 0 POP 0\n";
    with_pattern(&Plane::from_library("pond"), script);
}

#[test]
fn the_disks_menu_starts_it_and_it_leaves_to_the_menu() {
    let script =
        ["wait-for ABOUT THIS DISK\ntype 3\n", STARTED, "type m\nwait-for ABOUT THIS DISK"]
            .concat();
    Headless::new().script(script).succeeds();
}
