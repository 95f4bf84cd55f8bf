//! Pattern files on the host: `life64 FILE`, `disk put` and `disk read`.

use super::*;

const GLIDERS: [(&str, &[u8]); 4] = [
    ("a.rle", b"#C Caf\xe9\r\nx = 3, y = 3, rule = 23/3\r\nbo$2bo$3o! The end"),
    ("b.cells", b"!Name: Glider\n.O\n..O\nOOO\n"),
    ("c.lif", b"#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n"),
    ("d.txt", b"#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"),
];

#[test]
fn a_pattern_file_opens_big_life_in_its_idle_menu() {
    for (name, file) in GLIDERS {
        let run =
            Headless::open(name, file).script([STARTED, "wait 1f\nscreen"].concat()).succeeds();
        assert_eq!(
            Plane::from_screen(&run.screens()[0]),
            Plane::from_library("glider").moved(19, 11)
        );
        assert_starts(run.screens()[0][24], "GEN 0 POP 5 ");
    }
}

#[test]
fn a_pattern_that_cannot_be_played_is_refused_with_the_reason() {
    for (file, reason) in [
        ("x = 1, y = 1, rule = B2/S34H\no!", "another rule"),
        ("x = 1, y = 1, rule = B3/S23:P9,9\no!", "bounded grid"),
        ("o99999bo!", "too large"),
    ] {
        Headless::open("pattern.rle", file).fails_with(reason);
    }
}

#[test]
fn the_host_and_big_life_agree_on_what_fits() {
    // Five bytes for each row and three for each further byte: 20,223 in all, and then one more.
    let field = |rows: i64, further: i64| {
        Plane((0..rows).map(|y| (y, 0)).chain((1..=further).map(|byte| (0, 8 * byte))).collect())
    };
    let (fits, too_large) = (field(4044, 1), field(4043, 3));
    with_pattern(&fits, "expect POP 4045");
    Headless::open("large.rle", too_large.to_rle()).fails_with("too large");
    let image = disk_with(&[("1.LIF", fits.to_rle()), ("2.LIF", too_large.to_rle())]);
    on_disk(&image, &(fetch("1") + &choose("2") + "wait-for TOO MANY CELLS\nexpect POP 4045"));
}

#[test]
fn disk_put_converts_to_rle_and_disk_read_gives_it_back_or_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let disk = |arguments: &[&str]| disk_output(folder.path(), arguments);
    disk(&["new", "new.d81"]);
    for (name, file) in GLIDERS {
        std::fs::write(folder.path().join(name), file).unwrap();
        disk(&["put", "new.d81", name]);
        let on_disk = format!("{}.lif", &name[..1]);
        assert!(
            disk(&["read", "new.d81", &on_disk])
                .ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
        );
        assert!(disk(&["read", "new.d81", &on_disk, "--draw"]).ends_with(".O.\n..O\nOOO\n"));
    }
    disk(&["put", "new.d81", "a.rle", "mine"]);
    disk(&["put", "new.d81", "a.rle", "yours.lif"]);
    let listing = disk(&["ls", "new.d81"]);
    assert!(
        listing.contains("\"MINE.LIF\"         SEQ") && listing.contains("\"YOURS.LIF\" "),
        "{listing}"
    );
    assert!(
        !disk_command(folder.path(), &["put", "new.d81", "a.rle", "thirteen long"])
            .status
            .success()
    );
}
