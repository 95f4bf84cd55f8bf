//! Rules other than Conway's.

use std::process::Command;

use super::plane::Random;
use super::*;

fn golly(pattern: &Plane, rule: &str, generations: usize) -> Plane {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.rle"), pattern.to_rle_for(rule)).unwrap();
    let output = Command::new("bgolly")
        .args(["-m", &generations.to_string(), "-o", "out.rle", "in.rle"])
        .current_dir(folder.path())
        .output()
        .expect("bgolly is installed: scripts/packages test");
    assert!(output.status.success(), "{output:?}");
    Plane::from_rle(&std::fs::read_to_string(folder.path().join("out.rle")).unwrap()).at_origin()
}

/// The patterns after so many generations, each under its rule.
fn evolved(cases: &[(Plane, String)], generations: usize) -> Vec<Plane> {
    let script = |(pattern, rule): &(Plane, String)| {
        format!("{}wait-for GEN 0 POP\n{}", paste(pattern, rule), run_to(generations))
    };
    planes_after(&Plane::default(), &Vec::from_iter(cases.iter().map(script)))
}

#[test]
fn two_hundred_soups_under_five_rules_end_as_they_do_in_golly() {
    let rules = ["B3/S23", "B36/S23", "B3678/S34678", "B368/S245", "B36/S125"];
    let soup = |seed: usize| {
        let size = 7 + seed as i64 / 5 % 5;
        (Plane::random(size, size, 50, seed as u64), rules[seed % 5].to_owned())
    };
    let soups = Vec::from_iter((0..200).map(soup));
    let ours = evolved(&soups, 100);
    assert_eq!(ours.len(), 200);
    assert!(ours.iter().filter(|plane| !plane.0.is_empty()).count() > 80);
    for ((soup, rule), ours) in soups.iter().zip(ours) {
        assert!(ours == golly(soup, rule, 100), "{}", soup.to_rle_for(rule));
    }
}

#[test]
fn any_rule_without_b0_is_followed() {
    let mut random = Random(7);
    let mut counts = |first| String::from_iter((first..='8').filter(|_| random.below(2) == 0));
    let extremes = ["B/S", "B12345678/S012345678", "B1/S", "B2/S", "B8/S0"].map(String::from);
    let rules = (0..35).map(|_| format!("B{}/S{}", counts('1'), counts('0'))).chain(extremes);
    let soup = |seed: u64| Plane::random(40, 9, [6, 40, 85][seed as usize % 3], seed);
    let cases = Vec::from_iter((0..).map(soup).zip(rules));
    for ((soup, rule), ours) in cases.iter().zip(evolved(&cases, 3)) {
        assert!(ours == soup.under(rule, 3).at_origin(), "{}", soup.to_rle_for(rule));
    }
}

#[test]
fn a_rule_is_typed_saved_fetched_and_undone() {
    let soup = Plane::random(9, 9, 50, 2);
    let script = [
        fetch("soup"),
        "type /b0/s2{return}\nwait-for WITHOUT B0\ntype /life!{return}\nwait-for RULE B3/S23\n"
            .into(),
        "type /125/63{return}\nwait-for RULE B36/S125\n".into(),
        save("mine") + &fetch("soup") + &run_to(9) + "copy\n",
        fetch("mine") + &run_to(9) + "copy\nwait-for RULE B36/S125\n",
        keys("uu") + &run_to(10) + "copy\n",
    ];
    let run = on_disk(&disk_with(&[("SOUP.LIF", soup.to_rle())]), &script.concat());
    assert!(saved_text(&run, "MINE").contains(", rule = B36/S125\n"));
    let expected = [soup.after(9), soup.under("B36/S125", 9), soup.after(10)];
    assert_eq!(copies(&run), expected.map(|plane| plane.at_origin()));
}

#[test]
fn a_file_on_the_disk_may_spell_its_rule_in_any_usual_way() {
    let good = ["B36/S23", "b63/s32", "S23/B36", "23/36", "B36S23", "B36 / S23"];
    let bad = ["B39/S23", "B2-a/S12", "345/2/4", "B2/S34H", "WireWorld", "23"];
    let files = Vec::from_iter((0..).zip(good.iter().chain(&bad)).map(|(index, rule)| {
        (format!("R{index:02}.LIF"), format!("x = 1, y = 1, rule = {rule}\no!"))
    }));
    let outcome = |index| match index < good.len() {
        true => format!("{STARTED}type ?\nwait-for RULE B36/S23\ntype u\n"),
        false => "wait-for A RULE MUST BE LIKE\n".to_owned(),
    };
    let script = (0..files.len()).map(|index| choose(&format!("r{index:02}")) + &outcome(index));
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text)));
    on_disk(&disk_with(&files), &String::from_iter(script));
}

#[test]
fn a_rule_that_spreads_at_the_speed_of_light_stops_at_the_edges() {
    for (right, down) in [(65535, 0), (0, 65535)] {
        let ends = Plane::from_rle("o!").with(Plane::from_rle("o!").moved(right, down));
        let script = paste(&ends, "B1/S") + "wait-for POP 2\ntype rs\nwait-for EDGE OF THE PLANE";
        assert_eq!(planes_after(&Plane::default(), &[script]), [ends]);
    }
}
