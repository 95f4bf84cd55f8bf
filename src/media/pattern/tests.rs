use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const GLIDER: [(u16, u16); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

fn fault(file: &str) -> String {
    Pattern::parse(file.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_glider_reads_the_same_however_it_was_published() {
    let files: [&[u8]; 24] = [
        b"#N Glider\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
        b"#C Caf\xe9\r\n#O me\r\nx=3,y=3,rule=b3/s23\r\nbo$2b\r\no$3o!\r\n\x1a",
        b"x = 3, y = 3, rule = 23/3\rbo$2bo$3o! Found in 1970: 5o$ and\rx = 1, y = 1, rule = B36/S23\r",
        b"\xef\xbb\xbfX = 0, Y = 0, RULE = S23/B3\nBO$2BO$3O",
        b"#CXRLE Pos=-1,-1 Gen=7\n#R -1 -1\n#r 23/3\nx = 3, y = 3\n2$6bo$7bo$\n#C here\n5b3\no!",
        b"A title\n\n  x = 3, y = 3, rule = Life\n  .A$2.A$3A!",
        b"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        b"x = 3, y = 3, rule = Conway's Life, skip = 4\nb o $ 2b o $ 3o !",
        b"[code]x = 3, y = 3\nbo$2bo$3o![/code]",
        b"```\nx = 3, y = 3, rule = B3S23\nbo$2bo$3o!\n```",
        b"bo$2bo$3o!",
        b"#C no header\nbo$\n2bo$\nooo\n!\nand some text",
        b"!Name: Glider\n!\n.O\n..O\nOOO\n",
        b"!It costs $5 = 3!\r\n!Rule: 23/3\r\n\r\n.O.  \r\n..O\r\nOOO\r\n\r\n",
        b"\t.*.\n\t..*\n\t***\n",
        b". O .\n. . O\nO O O\n",
        b"! blanks\n O\n  O\nOOO",
        b"\xff\xfe.\0O\0\n\0.\0.\0O\0\n\0O\0O\0O\0",
        b"#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n***\n",
        b"#Life 1.05\r\n#R 23/3\r\n#P 10 7\r\n***\r\n#P 11 4\r\n.\r\n*\r\n\r\n.*\r\n",
        b"#D no first line\n#P 0 2\n***\n#P 1 0\n*\n.*",
        b"#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        b"#life 1.06\r\n#D far\r\n 9000000001\t0\r\n9000000002 1\r\n9000000000 2\r\n9000000001 2\r\n9000000002 2",
        b"#Life 1.06\n1,0\n2,1\n0,2\n1,2\n2,2\n2,2\n\n",
    ];
    for file in files {
        let shown = String::from_utf8_lossy(file);
        assert!(share_of_pattern(file).is_some(), "{shown}");
        assert_eq!(
            Pattern::parse(file).map(|pattern| pattern.cells),
            Ok(GLIDER.to_vec()),
            "{shown}"
        );
    }
}

/// The cells, and the notes run together.
#[track_caller]
fn reading(file: &str) -> (Vec<(u16, u16)>, String) {
    let mut notes = Vec::new();
    assert!(share_of_pattern(file.as_bytes()).is_some(), "{file}");
    let pattern = Pattern::read(file.as_bytes(), true, &mut notes);
    (pattern.unwrap_or_else(|error| panic!("{error}\n{file}")).cells, notes.join("\n"))
}

#[test]
fn text_around_a_pattern_of_any_format_is_skipped_with_a_note() {
    for pattern in [
        "x = 3, y = 3\nbo$2bo$3o!",
        "bo$2bo$3o!",
        ".O.\n..O\nOOO",
        "#Life 1.05\n#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    ] {
        for (before, after) in [
            ("Glider\n", "\nFound in 1970."),
            ("The glider\n******\n\n", "\n\nIt moves, too!\n"),
            ("Look: [code]", "[/code] Nice?"),
            ("From a wiki:\n<pre>\n", "\n</pre>\n"),
        ] {
            let text = [before, pattern, after].concat();
            let (cells, notes) = reading(&text);
            assert_eq!(cells, GLIDER, "{text}");
            assert!(
                notes.starts_with("line 1, `") && notes.contains("around the pattern"),
                "{notes}"
            );
        }
    }
    assert_eq!(reading("> x = 3, y = 3\n> bo$2bo$\n> 3o!"), (GLIDER.into(), String::new()));
    assert!(fault("Glider\n.O.\n..0\nOOO").contains("line 3: \"0\" is not a cell"));
}

#[test]
fn a_pattern_that_is_cut_short_anywhere_is_refused_or_gets_a_note() {
    let whole = "x = 36, y = 4, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$\n11bo3bo4b2o12b2o!";
    for end in "x = 36, y = 4".len()..whole.len() {
        let mut notes = Vec::new();
        match Pattern::read(&whole.as_bytes()[..end], true, &mut notes) {
            Ok(_) => assert!(end > whole.rfind('$').unwrap() && notes[0].contains("cut short")),
            Err(error) => assert!(matches!(error, Error::CutShort(_)), "{end}: {error}"),
        }
    }
    assert!(reading("x = 3, y = 9\nbo$2bo$3o!").1.contains("3 rows where its header says 9"));
    assert!(reading("!\n.O..\n..O.\nOOO.\n.O").1.contains("cut short"));
    assert!(reading("x = 0, y = 0\n!").1.contains("no live cell"));
}

#[test]
fn of_several_patterns_the_first_is_taken_with_a_note() {
    let (cells, notes) = reading("x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!");
    assert!(cells == GLIDER && notes.contains("several patterns"));
}

#[test]
fn life_history_gives_its_live_cells() {
    for rule in ["LifeHistory", "B3/S23History", "LifeSuper"] {
        let (cells, notes) = reading(&format!("x = 4, y = 3, rule = {rule}\nBA2D$2BC$AEC!"));
        assert!(cells == GLIDER && notes.contains("marks and history"), "{notes}");
    }
    assert!(fault("x = 2, y = 1, rule = LifeHistory\nAF!").contains("boundary"));
}

#[test]
fn an_empty_line_of_plaintext_is_a_dead_row() {
    assert_eq!(Pattern::parse(b"!\nO\n\nO.\n").unwrap().cells, [(0, 0), (2, 0)]);
}

#[test]
fn other_files_are_not_taken_for_patterns() {
    for file in [
        "",
        "10 print \"o!\"\n",
        "10 20\n",
        "***\n",
        "Look! no\n",
        "# Title\n...\n",
        "\x01\x08\nx = 1, y = 1\no!",
    ] {
        assert!(share_of_pattern(file.as_bytes()).is_none(), "{file}");
    }
}

#[test]
fn a_refusal_says_which_limit_was_met() {
    for (file, expected) in [
        ("x = 1, y = 1, rule = B3/S23H\no!", "another rule, \"B3/S23H\""),
        ("x = 1, y = 1, rule = B2-a/S12\no!", "another rule"),
        ("x = 1, y = 1, rule = 345/2/4\no!", "another rule"),
        ("x = 1, y = 1, rule = B3/S23/C4\no!", "another rule"),
        ("x = 1, y = 1, rule = B39/S23\no!", "another rule"),
        ("x = 1, y = 1, rule = 110\no!", "another rule"),
        ("!Rule: WireWorld\nOO", "another rule"),
        ("x = 1, y = 1, rule = B03/S23\no!", "B03/S23, has B0"),
        ("#Life 1.05\n#R 8/0\n*", "B0/S8, has B0"),
        ("x = 1, y = 1, rule = B3/S23:T20,10\no!", "bounded grid, \"T20,10\""),
        ("o65535bo!", "too large: it spans 65537 by 1"),
        ("#Life 1.06\n0 -4000000000000000000\n0 4000000000000000000", "too large: it spans 1 by 8"),
        ("999999999o!", "too large: it has more than"),
        ("o99999999999999999999999bo!", "too large: line 1"),
        ("[M2] (golly 4.2)\n#R B3/S23\n", "macrocell"),
        ("x = 1, y = 1\n\nbo?o!", "line 3: \"?\" is not part of RLE"),
        ("!\n.O\n.\x1b", "line 3: \"\\u{1b}\" is not a cell"),
        ("#Life 1.06\n1 2 3", "line 2: \"1 2 3\" is not a cell's place"),
        ("#C only a comment", "no Life pattern"),
    ] {
        assert!(fault(file).contains(expected), "{}", fault(file));
    }
}

#[test]
fn a_rule_is_kept_however_it_is_spelt() {
    for (file, expected) in [
        ("x = 1, y = 1, rule = B36/S23\no!", "B36/S23"),
        ("x = 1, y = 1, rule = b63s32\no!", "B36/S23"),
        ("x = 1, y = 1, rule = S23/B36\no!", "B36/S23"),
        ("x = 1, y = 1, rule = B36/23\no!", "B36/S23"),
        ("x = 1, y = 1, rule = 3/23\no!", "B23/S3"),
        ("x = 1, y = 1, rule = /2\no!", "B2/S"),
        ("x = 1, y = 1, rule = B/S012345678\no!", "B/S012345678"),
        ("x = 1, y = 1, rule = B36/S23History\nC!", "B36/S23"),
        ("x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"),
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#Life 1.05\n#R 125/36\n*", "B36/S125"),
        ("#Life 1.06\n#R 125/36\n0 0", "B36/S125"),
        ("#Life 1.05\n#R B234\n#P\n**", "B234/S"),
        ("!Rule: HighLife\nOO", "B36/S23"),
    ] {
        let pattern = Pattern::parse(file.as_bytes()).unwrap();
        assert!(pattern.to_rle().contains(&format!(", rule = {expected}\n")), "{file}");
        for written in [pattern.to_rle(), pattern.to_plaintext().unwrap()] {
            assert_eq!(Pattern::parse(written.as_bytes()).as_ref(), Ok(&pattern), "{written}");
        }
    }
}

#[test]
fn the_headers_rule_outweighs_a_comments_with_a_note() {
    let header = "x = 1, y = 1, rule = B2/S";
    for file in [format!("#r 23/3\n{header}\no!"), format!("{header}\n#r 23/3\no!")] {
        assert!(reading(&file).1.contains("B2/S was taken, and not B3/S23"));
        assert_eq!(Pattern::parse(file.as_bytes()).unwrap().rule.to_string(), "B2/S");
    }
}

#[test]
fn four_thousand_cells_fit_however_they_lie() {
    assert_eq!(Pattern::parse("o16$".repeat(4000).as_bytes()).unwrap().cells.len(), 4000);
}

#[test]
fn comments_come_through_as_plain_text() {
    let pattern = Pattern::parse(b"!Name: Two\n!Author: Jos\xe9\n!\x1b[2J\nO.O").unwrap();
    assert_eq!(
        pattern.to_rle(),
        "#N Two\n#O José\n#C \\u{1b}[2J\nx = 3, y = 1, rule = B3/S23\nobo!\n"
    );
    assert_eq!(pattern.to_plaintext().unwrap(), "!Name: Two\n!Author: José\n!\\u{1b}[2J\nO.O\n");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_reads_back(cells in prop::collection::vec((0..90, 0..20), 1..300)) {
        let list: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
        let pattern = Pattern::parse(list.as_bytes()).unwrap();
        prop_assert!(pattern.to_rle().lines().all(|line| line.len() <= 70));
        prop_assert_eq!(&Pattern::parse(pattern.to_rle().as_bytes()).unwrap(), &pattern);
        prop_assert_eq!(&Pattern::parse(pattern.to_plaintext().unwrap().as_bytes()).unwrap(), &pattern);
    }

    #[test]
    fn nonsense_is_refused_or_read_without_a_panic(text in "(x ?= ?1,y=|#Life 1.0[56]\n|#[PRr] |rule|[=,:/!$.*boé \n-]|[0-9]{1,20}){0,12}") {
        if let Ok(pattern) = Pattern::parse(text.as_bytes()) {
            prop_assert_eq!(Pattern::parse(pattern.to_rle().as_bytes()).unwrap().cells, pattern.cells);
        }
    }
}
