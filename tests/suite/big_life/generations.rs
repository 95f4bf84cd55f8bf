//! The cells, compared with an independent Life.

use super::plane::Random;
use super::*;

/// Each with the generations after which it is itself again, and how far right and down it has gone.
pub const PERIODIC: [(&str, usize, i64, i64); 26] = [
    ("block", 1, 0, 0),
    ("beehive", 1, 0, 0),
    ("tub", 1, 0, 0),
    ("boat", 1, 0, 0),
    ("loaf", 1, 0, 0),
    ("pond", 1, 0, 0),
    ("eater", 1, 0, 0),
    ("blinker", 2, 0, 0),
    ("toad", 2, 0, 0),
    ("beacon", 2, 0, 0),
    ("clock", 2, 0, 0),
    ("clock_ii", 4, 0, 0),
    ("figure_eight", 8, 0, 0),
    ("tumbler", 14, 0, 0),
    ("pulsar", 3, 0, 0),
    ("cross", 3, 0, 0),
    ("octagon", 5, 0, 0),
    ("galaxy", 8, 0, 0),
    ("pentadecath", 15, 0, 0),
    ("unix", 6, 0, 0),
    ("glider", 4, 1, 1),
    ("light_ship", 4, 2, 0),
    ("middle_ship", 4, 2, 0),
    ("heavy_ship", 4, 2, 0),
    ("overweight", 4, 2, 0),
    ("schick_ship", 12, 6, 0),
];

/// A pattern, a generation, its population and the highest on the way, as bgolly gives them.
type Milestone = (&'static str, usize, usize, Option<usize>);

const CHANGING: [Milestone; 13] = [
    ("pulsar_seed", 32, 48, None),
    ("sir_robin", 6, 282, None),
    ("cordership", 96, 100, None),
    ("spacefiller", 8, 287, None),
    ("gun_52", 4, 946, None),
    ("breeder", 2, 4072, None),
    ("blasting_cap", 173, 55, Some(201)),
    ("thunderbird", 243, 46, Some(183)),
    ("r-pentomino", 1103, 116, Some(319)),
    ("gosper_gun", 300, 86, None),
    ("fuse", 300, 26, None),
    ("puffer", 300, 483, None),
    ("glider_eater", 300, 7, None),
];
const LONG_LIVED: [Milestone; 2] =
    [("acorn", 5206, 633, Some(1057)), ("rabbits", 17331, 1744, Some(2117))];

fn fetch_from_library(name: &str) -> String {
    fetch(&name.replace('_', " "))
}

/// Fetches the pattern, steps it and saves it: every cell has to be right, on the screen or not.
fn assert_evolves(pattern: &Plane, generations: usize) {
    let image = disk_with(&[("IN.LIF", pattern.to_rle())]);
    let run = on_disk(
        &image,
        &[fetch("in"), step(0, generations), save("out"), "screen".into()].concat(),
    );
    let expected = pattern.after(generations);
    assert_starts(run.screens()[0][24], &expected.status(generations));
    assert!(saved(&run, "OUT") == expected.at_origin(), "the cells differ");
}

/// Steps each pattern to its peak and then to its last generation, where every cell has to be right.
fn assert_reach_their_populations(patterns: &[Milestone]) {
    let mut script = STARTED.to_owned();
    let mut finals = Vec::new();
    for (index, &(name, last, population, peak)) in patterns.iter().enumerate() {
        let mut plane = Plane::from_library(name);
        let mut highest = (plane.0.len(), 0);
        for generation in 1..=last {
            plane = plane.after(1);
            highest = highest.max((plane.0.len(), generation));
        }
        assert_eq!(plane.0.len(), population, "{name}");
        assert!(peak.is_none_or(|peak| peak == highest.0), "{name}");
        script += &(fetch_from_library(name) + &step(0, highest.1));
        script += &format!("expect POP {}\n{}", highest.0, step(highest.1, last));
        script += &format!("expect POP {population}\n{}", save(&index.to_string()));
        finals.push(plane.at_origin());
    }
    // Typing takes up to a quarter of a second a step.
    let steps: usize = patterns.iter().map(|pattern| pattern.1).sum();
    let cycles = (500_000_000 + 250_000 * steps).to_string();
    let run = from_disk(LIFE_DISK).args(["--cycles", &cycles]).script(script).succeeds();
    for (index, expected) in finals.iter().enumerate() {
        assert!(saved(&run, &index.to_string()) == *expected, "{}", patterns[index].0);
    }
}

#[test]
fn these_tests_name_the_whole_library() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/disks/patterns")).unwrap();
    assert_eq!(folder.count(), PERIODIC.len() + CHANGING.len() + LONG_LIVED.len());
}

#[test]
fn still_lifes_oscillators_and_ships_have_their_period_and_displacement() {
    let script = PERIODIC.map(|(name, period, ..)| {
        let steps: String =
            (0..period).map(|generation| step(generation, generation + 1) + "screen\n").collect();
        fetch_from_library(name) + "screen\n" + &steps
    });
    let run = on_disk(LIFE_DISK, &script.concat());
    let mut screens = run.screens().into_iter().map(|screen| Plane::from_screen(&screen));
    for (name, period, right, down) in PERIODIC {
        let start = screens.next().unwrap();
        assert_eq!(start.at_origin(), Plane::from_library(name), "{name}");
        for generation in 1..=period {
            let shown = screens.next().unwrap();
            assert_eq!(shown, start.after(generation), "{name}");
            assert_eq!(shown == start.moved(right, down), generation == period, "{name}");
        }
    }
}

#[test]
fn methuselahs_the_gun_the_fuse_and_the_puffer_reach_their_populations() {
    assert_reach_their_populations(&CHANGING);
}

#[test]
#[ignore = "takes about a minute"]
fn acorn_and_rabbits_settle_when_they_should() {
    assert_reach_their_populations(&LONG_LIVED);
}

#[test]
fn random_fields_evolve_as_they_should() {
    for (seed, (width, height, percent)) in
        (1..).zip([(64, 64, 35), (300, 12, 50), (9, 280, 70), (90, 70, 12)])
    {
        assert_evolves(&Plane::random(width, height, percent, seed), 20);
    }
}

#[test]
fn a_pattern_evolves_the_same_at_every_alignment() {
    let soup = Plane::random(7, 7, 50, 9);
    let copies =
        (0..16).map(|copy| soup.moved(2041 * (copy % 4) + 100 * (copy / 4), 255 * (copy / 2)));
    let gaps = (0..26).map(|gap| {
        Plane::from_rle(&format!("o{0}bo$o{0}bo$o{0}bo!", gap + 1)).moved(gap * 3, -9 * gap - 40)
    });
    assert_evolves(&copies.chain(gaps).fold(Plane::default(), Plane::with), 12);
}

#[test]
fn a_thousand_blocks_scattered_over_the_plane_stay_as_they_are() {
    let mut random = Random(5);
    let blocks = (0..1000)
        .map(|row| Plane::from_library("block").moved(8 * random.below(8000) + row % 8, 65 * row));
    let field = blocks.fold(Plane::default(), Plane::with);
    assert_eq!(field.0.len(), 4000);
    assert_evolves(&field, 3);
}

#[test]
fn four_thousand_cells_fit_even_with_a_row_each() {
    let diagonal = Plane((0..4000).map(|cell| (cell, cell)).collect());
    let run = with_pattern(&diagonal, &(step(0, 1) + "screen"));
    assert_starts(run.screens()[0][24], "GEN 1 POP 3998 ");
}

#[test]
fn a_glider_stops_at_each_edge_of_the_plane_and_the_last_generation_is_kept() {
    // Blocks at the ends of both axes make the pattern as large as the plane.
    let block = Plane::from_library("block");
    let frame = block.moved(0, 0).with(block.moved(65534, 65534));
    let field = frame.with(Plane::from_library("glider").moved(65528, 30000));
    type Turn = fn(i64, i64) -> (i64, i64);
    let turns: [Turn; 4] =
        [|x, y| (x, y), |x, y| (y, x), |x, y| (65535 - x, y), |x, y| (y, 65535 - x)];
    for turn in turns {
        let field = field.mapped(turn);
        let is_off_plane =
            |generation| field.after(generation).within(65536, 65536) != field.after(generation);
        let last = (0..).find(|&generation| is_off_plane(generation + 1)).unwrap();
        let image = disk_with(&[("IN.LIF", field.to_rle())]);
        let script = fetch("in") + "type rg\nwait-for EDGE OF THE PLANE\nscreen\n" + &save("out");
        let run = on_disk(&image, &script);
        assert_starts(run.screens()[0][24], &field.after(last).status(last));
        assert_eq!(saved(&run, "OUT"), field.after(last));
        assert!(saved_text(&run, "OUT").contains("x = 65536, y = 65536,"));
    }
}

#[test]
fn when_memory_runs_out_it_says_so_and_keeps_the_last_generation() {
    // Lying down, these blinkers take a third of the room that they need standing up.
    let blinkers = (0..1500).map(|row| Plane::from_rle("3o!").moved(0, 4 * row));
    let field = blinkers.fold(Plane::default(), Plane::with);
    let run = with_pattern(
        &field,
        "screen\ntype rg\nwait-for OUT OF MEMORY\nscreen\ntype z\ntype z\nwait 1s\nscreen",
    );
    for screen in run.screens() {
        assert_starts(screen[24], "GEN 0 POP 4500 ");
        assert_eq!(screen[..24], run.screens()[0][..24]);
    }
}

#[test]
fn the_r_pentomino_settles_within_100_seconds_at_one_megahertz() {
    let script = [STARTED, "type rg\nwait-for GEN 1103 POP 116"].concat();
    let pattern = Plane::from_library("r-pentomino").to_rle();
    Headless::open("r.rle", pattern)
        .args(["--turbo", "off", "--cycles", "98524800"])
        .script(script)
        .succeeds();
}
