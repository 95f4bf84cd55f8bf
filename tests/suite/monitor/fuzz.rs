//! Sends both monitors requests that are nearly right. The seed is fixed and the run is short, unless
//! `LIFE64_FUZZ_SECONDS` says for how long each test is to go on.
//!
//! No name of a file has a slash or two dots, so all that is written stays in the server's folder.

use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{Server, request};

/// To one machine. A longer run starts another after that many.
const REQUESTS: u32 = 400;
const SETUPS: [&[&str]; 4] = [
    &["-jamaction", "0"],
    &["-drive8truedrive", "-jamaction", "3", "-ntsc"],
    &["-fs8", ".", "-reu", "-jamaction", "2", "program.prg"],
    &["-drive8truedrive", "-drive8type", "1581", "-fs9", ".", "-ntscold", "--turbo", "3"],
];

fn fuzz(session: impl Fn(&mut Server, &mut Rng) -> std::io::Result<()>) {
    let seconds = std::env::var("LIFE64_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let seeds = (0..).take_while(|&seed| seed < 2 || Instant::now() < end);
    for seed in seeds {
        let mut server = Server::start(SETUPS[seed % SETUPS.len()]);
        let outcome = session(&mut server, &mut Rng::with_seed(seed as u64));
        let errors = server.errors();
        let last = &errors[errors.floor_char_boundary(errors.len().saturating_sub(1000))..];
        assert!(
            outcome.is_ok() && !errors.contains("panicked"),
            "seed {seed}: {outcome:?}\n{last}"
        );
        assert!(!errors.contains(|c: char| c.is_control() && c != '\n'), "seed {seed}: {last}");
        println!("{} requests", (seed + 1) * REQUESTS as usize);
    }
}

fn pick<'a>(dice: &mut Rng, words: &'a str) -> &'a str {
    dice.choice(words.split('|').collect::<Vec<_>>()).unwrap()
}

fn harmless(bytes: &mut [u8]) {
    for at in 0..bytes.len() {
        if b"/\\".contains(&bytes[at]) || at > 0 && bytes[at - 1..=at] == *b".." {
            bytes[at] = b'_';
        }
    }
}

const TEXTS: &str =
    "program.prg|state|Speed|speed|MonitorServer|Sound|a == 1|@io:d012 > 8:x|-1|0|(|run\r|";

fn body(dice: &mut Rng, shape: &str) -> Vec<u8> {
    let mut field = |kind| match kind {
        _ if dice.u8(..20) == 0 => (0..dice.u8(..4)).map(|_| dice.u8(..)).collect(),
        's' => vec![dice.u8(..4) / 2],
        'n' => vec![dice.u8(..6), 0],
        'b' => vec![dice.u8(..)],
        'a' => vec![
            dice.u8(..),
            dice.choice([0, 1, 8, 0xD0, 0xD4, 0xDC, 0xDD, 0xDF, 0xE5, 0xFF]).unwrap(),
        ],
        'r' => vec![3, dice.u8(..7), dice.u8(..), dice.u8(..)],
        't' => Some(pick(dice, TEXTS))
            .map(|text| [&[text.len() as u8], text.as_bytes()].concat())
            .unwrap(),
        '*' => (0..dice.u16(..600)).map(|_| dice.u8(..)).collect(),
        _ => vec![0],
    };
    shape.chars().flat_map(&mut field).collect()
}

#[test]
fn every_frame_is_answered() {
    const SHAPES: [(u8, &str); 30] = [
        (0x01, "saasn"),
        (0x02, "saasn*"),
        (0x11, "n00"),
        (0x12, "aassbss"),
        (0x13, "n00"),
        (0x14, ""),
        (0x15, "n00s"),
        (0x22, "n00t"),
        (0x31, "s"),
        (0x32, "snrrrrr"),
        (0x41, "sst"),
        (0x42, "t"),
        (0x51, "t"),
        (0x52, "stt"),
        (0x71, "sn"),
        (0x72, "t"),
        (0x73, ""),
        (0x81, "*"),
        (0x82, ""),
        (0x83, "s"),
        (0x84, "ss"),
        (0x85, ""),
        (0x86, "sb000"),
        (0x91, "s"),
        (0xA2, "na"),
        (0xB2, "a"),
        (0xAA, ""),
        (0xCC, "n"),
        (0xDD, "snt"),
        (0x00, "*"),
    ];
    fuzz(|server, dice| {
        let mut client = server.binary();
        for id in 0..REQUESTS {
            let (command, shape) = dice.choice(SHAPES).unwrap();
            let mut body = body(dice, shape);
            harmless(&mut body);
            let mut frame = request(id, command, &body);
            if dice.u8(..40) == 0 {
                frame[1] = dice.u8(..4);
            }
            if dice.u8(..100) == 0 {
                client.0.write_all(&frame[..dice.usize(..frame.len())])?;
                client = server.binary();
                continue;
            }
            client.0.write_all(&[&b"noise"[..dice.usize(..5)], &frame].concat())?;
            while client.try_frame()?.id != id {}
        }
        Ok(())
    });
}

const WORDS: &str = "0|1|2|8|9|32|ff|100|801|c000|d012|dc0d|df01|e5cf|ffff|10000|-1|+10|%101|&17|$|a|xx|pc|8:500|c:|8:|\
    9:0|.one|.two|a.c:3|on|off|toggle|load|store|exec|if|if a == 1|if @cpu:(pc - 1) != rl|x = 5|pc = 80d|ram|io|\
    D|B|flat|disass|\"program.prg\"|\"one\"|\"Speed\"|\"z;r\"|\"|;|:|(|)|*|=|,|lda #1|sta (2),y|bne *|n:one,aa|v|€|\u{1b}|\
    ffffffffffffffffff";

#[test]
fn every_line_is_answered() {
    const MARK: &str = "\t1234567\n";
    fuzz(|server, dice| {
        let mut client = server.text();
        client.ask("help");
        let help = client.answer().replace(['(', ')'], "");
        let listed =
            help.lines().filter(|row| row.starts_with(' ')).flat_map(str::split_whitespace);
        let names: Vec<_> = listed.filter(|name| !["quit", "q"].contains(name)).collect();
        let mut answers = BufReader::new(client.0.try_clone()?);
        for _ in 0..REQUESTS {
            let name = *dice.choice(&names).unwrap();
            let words = (0..dice.u8(..5)).map(|_| format!(" {}", pick(dice, WORDS)));
            let mut line = (name.to_owned() + &words.collect::<String>()).into_bytes();
            if dice.u8(..10) == 0 {
                let at = dice.usize(..=line.len());
                line.insert(at, dice.u8(..));
            }
            line.retain(|byte| !b"qQ".contains(byte));
            harmless(&mut line);
            // The lines after it end assembly mode and stop the machine.
            client.0.write_all(&[&line[..], b"\n;\n\np +1234567\n"].concat())?;
            let mut row = String::new();
            while !row.ends_with(MARK) {
                row.clear();
                if answers.read_line(&mut row)? == 0 {
                    return Err(std::io::Error::other(String::from_utf8_lossy(&line)));
                }
                assert!(!row.contains(|c: char| c.is_control() && !"\t\n".contains(c)), "{row:?}");
            }
        }
        Ok(())
    });
}
