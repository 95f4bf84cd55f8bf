//! What BIG LIFE says has become of a pattern.

use super::generations::PERIODIC;
use super::*;

/// A pattern, its rule, a generation by which it is to be known, and the verdict.
type Case = (Plane, &'static str, usize, String);

const READ_HELP: &str = "type ?\nwait-for THE WINDOW IS AT\nwait 2f\nscreen\n";

fn assert_verdicts(cases: &[Case]) {
    let script = cases.iter().map(|(pattern, rule, generation, _)| {
        format!("{}{STARTED}{}{READ_HELP}", paste(pattern, rule), run_to(*generation))
    });
    let run = with_pattern(&Plane::default(), &String::from_iter(script));
    let said = Vec::from_iter(run.screens().iter().map(|screen| screen[22].trim()));
    assert_eq!(said, Vec::from_iter(cases.iter().map(|case| &case.3)));
}

fn assert_library_verdicts(cases: &[(&str, usize, &str)]) {
    assert_verdicts(&Vec::from_iter(cases.iter().map(|&(name, generation, verdict)| {
        (Plane::from_library(name), "B3/S23", generation, verdict.into())
    })));
}

fn repeats(period: usize, right: i64, down: i64, since: usize) -> String {
    let since = if since == 0 { String::new() } else { format!(" SINCE {since}") };
    match (period, right, down) {
        (1, 0, 0) => format!("STILL{since}"),
        (_, 0, 0) => format!("PERIOD {period}{since}"),
        _ => format!("MOVES ({right},{down}) EVERY {period}{since}"),
    }
}

#[test]
fn the_periods_and_speeds_of_the_library_are_reported() {
    let large = [("sir_robin", 6, -1, -2), ("cordership", 96, -8, -8)];
    let cases = PERIODIC.iter().chain(&large).map(|&(name, period, right, down)| {
        (Plane::from_library(name), "B3/S23", period, repeats(period, right, down, 0))
    });
    assert_verdicts(&Vec::from_iter(cases));
}

#[test]
fn what_settles_is_reported_with_its_generation() {
    assert_library_verdicts(&[
        ("pulsar_seed", 45, "PERIOD 3 SINCE 32"),
        ("thunderbird", 255, "PERIOD 2 SINCE 243"),
        ("blasting_cap", 185, "PERIOD 2 SINCE 173"),
        ("r-pentomino", 1150, "SETTLED AT GEN 1103 BUT SHIPS ESCAPE"),
    ]);
}

#[test]
#[ignore = "takes about half a minute"]
fn acorn_and_rabbits_are_reported_as_settled() {
    assert_library_verdicts(&[
        ("acorn", 6500, "SETTLED AT GEN 5206 BUT SHIPS ESCAPE"),
        ("rabbits", 19000, "SETTLED AT GEN 17331 BUT SHIPS ESCAPE"),
    ]);
}

/// By comparing each generation with all those before it.
fn first_repeat(pattern: &Plane, rule: &str, limit: usize) -> Option<(usize, String)> {
    let mut past = vec![pattern.clone()];
    for generation in 1..limit {
        let plane = past[generation - 1].under(rule, 1);
        let Some(&(y, x)) = plane.0.first() else {
            return Some((generation, format!("DIED AT GEN {generation}")));
        };
        for (since, earlier) in past.iter().enumerate() {
            let &(earlier_y, earlier_x) = earlier.0.first()?;
            let (right, down) = (x - earlier_x, y - earlier_y);
            if earlier.0.len() == plane.0.len() && earlier.moved(right, down) == plane {
                let period = generation - since;
                return Some((generation + 2 * period + 4, repeats(period, right, down, since)));
            }
        }
        past.push(plane);
    }
    None
}

#[test]
fn small_soups_and_slow_collisions_get_the_verdict_that_a_search_finds() {
    let glider = Plane::from_library("glider");
    let collisions = [
        glider.clone().with(Plane::from_library("block").moved(70, 70)),
        glider.clone().with(glider.mapped(|x, y| (92 - x, y + 1))),
        Plane::from_library("glider_eater"),
        Plane::from_library("fuse"),
    ];
    let soups = (0..40).map(|seed| (Plane::random(5, 4, 45, seed), 60));
    let patterns = collisions.map(|pattern| (pattern, 500)).into_iter().chain(soups);
    let rules = ["B3/S23"; 30].into_iter().chain(["B36/S125"; 14]);
    let cases = Vec::from_iter(patterns.zip(rules).filter_map(|((pattern, limit), rule)| {
        first_repeat(&pattern, rule, limit).map(|(by, verdict)| (pattern, rule, by, verdict))
    }));
    assert!(cases.len() > 30 && cases[0].0.0.len() == 9 && cases[1].0.0.len() == 10);
    assert_verdicts(&cases);
}

#[test]
fn ships_of_every_kind_and_direction_escape_from_an_oscillator() {
    let glider = Plane::from_library("glider").moved(20, 20);
    let ship = Plane::from_library("middle_ship").moved(30, 0);
    let pair = glider.with(ship);
    let half = pair.mapped(|x, y| (-y, x)).with(pair);
    let fleet = half.mapped(|x, y| (-x, -y)).with(half);
    let pattern = fleet.with(Plane::from_library("pentadecath"));
    assert_verdicts(&[(pattern, "B3/S23", 800, "SETTLED AT GEN 0 BUT SHIPS ESCAPE".into())]);
}

#[test]
fn a_gun_gets_no_verdict_and_an_edit_ends_one() {
    let script = [
        fetch("gosper gun") + &run_to(400) + READ_HELP,
        fetch("toad") + &step(0, 2) + "wait 2f\nexpect PERIOD 2\nwait-for STEP GO WATCH\n",
        keys("e{9 up}t") + READ_HELP,
        "type rw\nwait-for PERIOD 2 SINCE 3\n".into(),
    ];
    let run = on_disk(LIFE_DISK, &script.concat());
    assert_eq!(Vec::from_iter(run.screens().iter().map(|screen| screen[22])), ["", ""]);
}
