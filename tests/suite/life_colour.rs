//! COLOUR LIFE, the real program on the emulated machine.

use crate::big_life::plane::Plane;
use crate::common::{Headless, Run, life64};
use crate::desk::Desk;
use crate::life_field::{COLUMNS, Field, ROWS, assert_status, note_time, seconds_between, watch};

/// Red, orange, yellow, green, blue, purple.
const RAINBOW: [u8; 6] = [2, 8, 7, 5, 6, 4];

fn colour_life(args: &[&str], script: &str) -> Run {
    let start = "wait-for About this disk\ntype 2\nwait-for GEN 0 POP 0\n";
    Headless::new().args(args).script(format!("{start}{script}")).succeeds()
}

/// From a Life disk that has this pattern too, which the run leaves as `life.d81`.
fn with_file(name: &str, pattern: &str, script: &str) -> Run {
    let desk = Desk::with_new("life.d81");
    desk.write("life.d81", include_bytes!("../../disks/life.d81"));
    desk.put("life.d81", name, pattern);
    let disk = Headless::open("life.d81", desk.read("life.d81"));
    disk.args(["--load", "colour life"]).script(script).succeeds()
}

/// Starts the generations without waiting for the key's release, which would let some pass unseen.
fn start_and_watch(last: usize) -> String {
    format!("press space 1f\n{}", watch(last))
}

#[test]
fn a_random_field_is_half_full_and_follows_the_rules() {
    let run = colour_life(&[], &format!("type r\nwait 10f\nscreen\n{}", start_and_watch(120)));
    let screens = run.screens();
    let field = Field::on(&screens[0]);
    assert!((420..540).contains(&field.0.len()));
    assert_status(&screens[0], 0, field.0.len());
    field.assert_followed_by(&screens[1..]);
}

#[test]
fn a_generation_stays_for_a_frame_after_its_status_line_appears() {
    let look_twice =
        |generation| format!("wait-for GEN {generation} POP\nscreen\nwait 1f\nscreen\n");
    let looks: String = (1..=30).map(look_twice).collect();
    let run = colour_life(&[], &format!("type r\nwait 10f\npress space 1f\n{looks}"));
    for pair in run.screens().chunks(2) {
        assert_eq!(pair[0], pair[1]);
    }
}

#[test]
fn the_colours_run_on_in_reading_order_from_one_generation_to_the_next() {
    let look = |index| format!("screen\ndump d800 dbbf colours{index}\n");
    let generations =
        (1..=5).map(|generation| format!("wait-for GEN {generation} POP\n{}", look(generation)));
    let script =
        format!("type r\nwait 10f\n{}press space 1f\n{}", look(0), generations.collect::<String>());
    let run = colour_life(&[], &script);
    let mut rainbow = RAINBOW.iter().cycle();
    for (generation, screen) in run.screens().iter().enumerate() {
        let colours = run.bytes(&format!("colours{generation}"));
        for (y, x) in Field::on(screen).0 {
            assert_eq!(
                Some(&(colours[y * COLUMNS + x] & 15)),
                rainbow.next(),
                "generation {generation}"
            );
        }
    }
}

#[test]
fn the_editor_toggles_blobs_in_the_next_colour_and_stops_at_the_edges() {
    let script = "type {up}{left}*{rght}{return}{rght}**{45 rght}{30 down}*\nwait 5f\nscreen\n\
                  dump d800 dbbf colours\ntype c\nwait 10f\nscreen";
    let run = colour_life(&[], script);
    let screens = run.screens();
    assert_eq!(Field::on(&screens[0]), Field::of([(0, 0), (0, 1), (23, 39)]));
    assert_status(&screens[0], 0, 3);
    assert_eq!([0, 1, 959].map(|cell| run.bytes("colours")[cell] & 15), [2, 8, 5]);
    assert_eq!(Field::on(&screens[1]), Field::of([]));
}

#[test]
fn a_key_stops_on_a_whole_generation_that_help_leaves_alone_and_space_goes_on_from() {
    let script = "type r\nwait 10f\nscreen\npress space 1f\nwait-for GEN 9 POP\ntype x\nwait 10f\n\
                  type h\nwait-for PICK A PATTERN\ntype x\nwait 1s\nscreen\n\
                  press space 1f\nwait-for GEN 30 POP\nscreen";
    let run = colour_life(&[], script);
    let screens = run.screens();
    let at = |generation| (0..generation).fold(Field::on(&screens[0]), |field, _| field.next());
    let stopped: usize = screens[1][24].split(' ').nth(1).unwrap().parse().unwrap();
    assert!((9..13).contains(&stopped));
    assert_eq!(Field::on(&screens[1]), at(stopped));
    assert_eq!(Field::on(&screens[2]), at(30));
}

#[test]
fn a_pattern_goes_to_the_cursor_or_as_near_as_it_fits() {
    // The acorn is first in the list, and 7 cells by 3.
    let acorn = |y: usize, x: usize| {
        [(0, 1), (1, 3), (2, 0), (2, 1), (2, 4), (2, 5), (2, 6)]
            .map(|(down, across)| (y + down, x + across))
    };
    let pick = |population| {
        format!("type p\nwait-for ACORN\ntype {{return}}\nwait-for POP {population}\n")
    };
    let script = format!(
        "type {{3 down}}{{5 rght}}\n{}type {{30 down}}{{40 rght}}\n{}screen\n{}",
        pick(7),
        pick(14),
        start_and_watch(10)
    );
    let run = colour_life(&[], &script);
    let field = Field::of([acorn(3, 5), acorn(21, 33)].concat());
    assert_eq!(Field::on(&run.screens()[0]), field);
    field.assert_followed_by(&run.screens()[1..]);
}

/// The generations for which a pattern that is just picked and started must be what it is on an open
/// plane. Whatever travels or spreads meets the edge in the end; the rest never does.
fn unharmed_generations(name: &str) -> usize {
    let spreads = ["acorn", "blasting_cap", "r-pentomino", "rabbits", "thunderbird", "gosper_gun"];
    let travels = name.ends_with("ship") || ["glider", "overweight", "puffer"].contains(&name);
    match name {
        "schick_ship" => 12,
        _ if travels || spreads.contains(&name) => 24,
        _ => 90,
    }
}

#[test]
fn every_library_pattern_works_when_it_is_just_picked_and_started() {
    let library =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/disks/patterns")).unwrap();
    let stem = |file: std::fs::DirEntry| file.path().file_stem().unwrap().to_str().unwrap().into();
    let mut names: Vec<String> = library.map(|file| stem(file.unwrap())).collect();
    names.retain(|name| Plane::from_library(name).size().1 <= ROWS as i64);
    assert!(names.len() > 30);
    let try_out = |name: &String| {
        format!(
            "type p\nwait-for TAKES IT\ntype {}{{return}}\nwait 2s\nscreen\npress space 1f\n\
             wait-for GEN {} POP\nscreen\ntype x\nwait 10f\ntype c\nwait-for GEN 0 POP 0\n",
            name.replace('_', " "),
            unharmed_generations(name)
        )
    };
    let run = colour_life(&[], &names.iter().map(try_out).collect::<String>());
    let screens = run.screens();
    assert_eq!(screens.len(), 2 * names.len());
    for (name, pair) in names.iter().zip(screens.chunks(2)) {
        let (top, left) = (Field::on(&pair[0]).0.into_iter())
            .fold((ROWS, COLUMNS), |(top, left), (y, x)| (top.min(y), left.min(x)));
        let picked = Plane::from_library(name).moved(left as i64, top as i64);
        assert_eq!(Plane::from_screen(&pair[0]), picked, "{name}");
        let grown = picked.after(unharmed_generations(name));
        assert_eq!(Plane::from_screen(&pair[1]), grown, "{name}");
    }
}

#[test]
fn a_typed_name_that_matches_nothing_is_refused_and_another_can_follow() {
    let list = "type p\nwait-for TAKES IT\n";
    let script = format!(
        "{list}type g-g{{return}}{{return}}\nwait 1s\nexpect NO PATTERN IS CALLED G-G\n\
         type blocks{{return}}\nwait 1s\nexpect NO PATTERN IS CALLED BLOCKS\n\
         type glider.lif{{return}}\nwait-for POP 5 \ntype c\n\
         {list}type gx{{del}}puls{{return}}\nwait-for POP 48 \ntype c\n\
         {list}type zz{{down}}{{return}}\nwait-for POP 7 "
    );
    colour_life(&[], &script);
}

#[test]
fn the_gun_outlasts_the_wrecks_of_its_gliders() {
    let script = "type p\nwait-for TAKES IT\ntype gosper{return}\nwait-for POP 36\nscreen\n\
                  press space 1f\nwait-for GEN 600 POP\nscreen";
    let run = colour_life(&[], script);
    let screens = run.screens();
    assert!(Field::on(&screens[0]).0.is_subset(&Field::on(&screens[1]).0));
}

#[test]
fn a_pattern_that_does_not_fit_is_refused_or_cut_and_says_so() {
    let save = |name, text| {
        format!(
            "type open 2,8,2,\"{name}.lif,s,w\":print#2,\"{text}\":close 2{{return}}\nwait-idle\n"
        )
    };
    let script = format!(
        "press runstop\nwait-idle\n{}{}type run{{return}}\nwait-for H=HELP\nwait 1s\n\
         type pwide{{return}}\nwait-for LARGER THAN 40 BY 24\nexpect POP 0\ntype x\n\
         type pbare{{return}}\nwait-for ONLY PART OF IT FITS\nexpect POP 40",
        save("wide", "x=41,y=1\"chr$(13)\"41o!"),
        save("bare", "300o!")
    );
    colour_life(&[], &script);
}

#[test]
fn a_pattern_of_another_rule_is_refused() {
    let script = "wait-for POP 0\ntype phigh{return}\nwait-for RULE IS NOT B3/S23\nexpect POP 0";
    with_file("high.rle", "x = 3, y = 1, rule = B36/S23\n3o!", script);
}

#[test]
fn n_steps_one_generation_and_even_a_full_field_is_counted_and_coloured() {
    // Each dead row has three live neighbours, so all but the ends of the rows come alive.
    let stripes = Field::of((1..ROWS).step_by(3).flat_map(|y| (0..COLUMNS).map(move |x| (y, x))));
    let full = format!("x = 40, y = 24\n{}!", "40o$".repeat(ROWS));
    let steps = (1..=3).map(|generation| {
        format!(
            "type n\nwait-for GEN {generation} POP\nwait 9f\nscreen\ndump d800 dbbf {generation}\n"
        )
    });
    let script = format!("wait-for POP 0\n{}{}", stripes.keys(), steps.collect::<String>());
    let run = with_file("full.rle", &full, &(script + "type cpfull{return}\nwait-for POP 960"));
    stripes.assert_followed_by(&run.screens());
    // The cursor is on the last cell of the last stripe, which has died.
    let colours = stripes.next().0.into_iter().map(|(y, x)| run.bytes("1")[y * COLUMNS + x] & 15);
    assert!(colours.eq(RAINBOW.into_iter().cycle().skip(320).take(stripes.next().0.len())));
}

#[test]
fn a_pattern_is_turned_flipped_and_moved_before_it_is_placed() {
    let ship = Plane::from_library("light_ship");
    let turn = |plane: &Plane| plane.mapped(|x, y| (-y, x)).at_origin();
    let flip = |plane: &Plane| plane.mapped(|x, y| (-x, y)).at_origin();
    let cases = [
        ("", ship.clone()),
        ("t", turn(&ship)),
        ("tt", turn(&turn(&ship))),
        ("f", flip(&ship)),
        ("ft", turn(&flip(&ship))),
        ("tfttt", turn(&turn(&turn(&flip(&turn(&ship)))))),
    ];
    let script = cases.each_ref().map(|(keys, _)| {
        format!(
            "type c{{home}}*{{3 down}}tlight{{return}}\nwait-for TURN FLIP\ntype {keys}{{2 rght}}\n\
             expect POP 1 \ntype {{return}}\nwait-for POP 10\nscreen\n"
        )
    });
    let run = colour_life(&[], &script.concat());
    assert_eq!(run.screens().len(), cases.len());
    for (screen, (keys, expected)) in run.screens().iter().zip(cases) {
        let expected = expected.moved(2, 3).with(Plane::from_rle("o!"));
        assert_eq!(Plane::from_screen(screen), expected, "{keys}");
    }
}

#[test]
fn t_takes_up_the_pattern_just_placed_and_cancelling_leaves_what_was_under_it() {
    let script = "type *pblinker{return}\nwait-for POP 4\ntype tt{home}{rght}{return}\nwait 1s\nscreen\n\
                  type t_\nwait-for POP 1 \ntype tgosper{return}\nwait-for TURN FLIP\n\
                  type t{return}\nwait-for ONLY PART OF IT FITS";
    let run = colour_life(&[], script);
    assert_eq!(Field::on(&run.screens()[0]), Field::of([(0, 0), (0, 1), (1, 1), (2, 1)]));
}

#[test]
fn a_saved_field_is_rle_that_comes_back_whole() {
    let save = |name| format!("type s{name}{{return}}\nwait-for SAVED\n");
    let script = format!(
        "wait-for POP 0\n{}type rnn\nwait-for GEN 2 POP\nscreen\n{}type cpsoup{{return}}\nwait 3s\n\
         screen\ntype c{{2 down}}{{rght}}*{{12 down}}{{11 rght}}*{{left}}*\n{}",
        save("none"),
        save("soup"),
        save("three")
    );
    let run = with_file("any.rle", "o!", &script);
    let saved = |name| {
        let mut get = life64(&run.path(""));
        String::from_utf8(get.args(["disk", "get", "life.d81", name, "-"]).output().unwrap().stdout)
            .unwrap()
    };
    let soup = Plane::from_screen(&run.screens()[0]).at_origin();
    assert_eq!(Plane::from_rle(&saved("soup.lif")), soup);
    assert!(saved("soup.lif").starts_with("#C Saved by COLOUR LIFE at generation 2\n"));
    assert!(saved("soup.lif").lines().all(|line| line.len() <= 70));
    assert_eq!(Plane::from_screen(&run.screens()[1]).at_origin(), soup);
    assert!(saved("none.lif").ends_with("\nx = 0, y = 0, rule = B3/S23\n!\n"));
    assert!(saved("three.lif").ends_with("\nx = 12, y = 13, rule = B3/S23\no12$10b2o!\n"));
}

#[test]
fn a_save_that_fails_or_is_given_up_leaves_the_field_as_it_was() {
    let script = "type r\nwait 10f\nscreen\ntype sx{return}\nwait-for WRITE PROTECT ON\ntype xsab_\nwait 1s\nscreen";
    let run = colour_life(&["--read-only"], script);
    assert_eq!(run.screens()[0], run.screens()[1]);
}

#[test]
fn the_pace_is_25_generations_a_second_with_or_without_turbo_and_keys_change_it() {
    let rate = |args: &[&str], keys: &str| {
        let script = format!(
            "type r{keys}\nwait 10f\npress space 1f\nwait-for GEN 1 POP\n{}wait-for GEN 26 POP\n{}",
            note_time("before"),
            note_time("after")
        );
        25.0 / seconds_between(&colour_life(args, &script), "before", "after")
    };
    let turbo = ["--turbo", "auto"];
    for (rate, expected) in [
        (rate(&[], ""), 25.0),
        (rate(&turbo, ""), 25.0),
        (rate(&turbo, "+"), 50.0),
        (rate(&[], "-"), 16.7),
    ] {
        assert!((rate / expected - 1.0).abs() < 0.05, "{rate} is not {expected}");
    }
}

#[test]
fn run_stop_halts_run_starts_over_and_m_leaves_to_the_menu() {
    colour_life(
        &[],
        "type r{space}\nwait-for GEN 9 POP\npress runstop\nwait-idle\nexpect BREAK IN\n\
         type run{return}\nwait-for GEN 0 POP 0\ntype m\nwait-for About this disk",
    );
}
