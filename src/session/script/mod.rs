//! The script language: one command a line. docs/scripts.md describes it.

pub mod player;
pub mod probe;
pub mod prober;

use std::path::PathBuf;

use crate::base::time::Cycle;
use crate::debug::Look;
use crate::machine::Model;
use crate::media::text::{as_typed, excerpt, is_invisible, tidy};
use crate::session::Gesture;
use crate::session::input::keys::{Chord, Inputs};
use crate::session::screen::Needle;
use probe::{Probe, address};

const DEFAULT_PRESS: Duration = Duration::Frames(5);
/// Keys in a whole script, so that repeat counts cannot exhaust memory.
const MAX_KEYS: usize = 16 << 20;
const COMMANDS: &str = "type, paste, press, wait, wait-for, wait-idle, expect, insert, next-disk, tape, freeze, point, move, screen, copy, screenshot, dump, save-state, start-gif, stop-gif, run-to, forbid, poke, set, call, expect-memory, expect-cycles, assert and registers";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Type(Vec<Chord>),
    /// As from the clipboard.
    Paste(String),
    Press(Inputs, Duration),
    Wait(Duration),
    WaitFor(Needle),
    WaitIdle,
    /// Until a true drive has its new disk. It follows each change, and has no name.
    WaitForDisk,
    Expect(Needle),
    Make(Gesture),
    /// Until a mouse has gone all the way. It follows each move, and has no name.
    WaitForMouse,
    Output(Output),
    Probe(Box<Probe>),
}

/// A command that takes no emulated time and hands something to the host.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Screen,
    /// Prints what would go onto the clipboard.
    Copy,
    Screenshot(PathBuf),
    Dump {
        start: u16,
        end: u16,
        file: PathBuf,
    },
    SaveState(PathBuf),
    StartGif(PathBuf),
    StopGif,
    /// With no file, to the next disk.
    ChangeDisk(Option<PathBuf>),
}

/// A span of emulated time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duration {
    Seconds(f64),
    Frames(u64),
}

impl Duration {
    pub fn cycles(self, model: Model) -> Cycle {
        match self {
            Duration::Seconds(seconds) => (seconds * f64::from(model.clock_hz())).round() as Cycle,
            Duration::Frames(frames) => frames.saturating_mul(model.cycles_per_frame()),
        }
    }

    fn parse(text: &str) -> Result<Duration, String> {
        let digits = text.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
        let (number, unit) = text.split_at(digits);
        let duration = match unit.trim_start().to_ascii_lowercase().as_str() {
            "s" => number.parse().ok().map(Duration::Seconds),
            "ms" => number.parse().ok().map(|ms: f64| Duration::Seconds(ms / 1000.0)),
            "f" => number.parse().ok().map(Duration::Frames),
            _ => None,
        };
        duration
            .ok_or_else(|| format!("{} is not a duration such as 2s, 500ms or 10f", quote(text)))
    }
}

/// Where a command stands, for messages.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    number: usize,
    quoted: String,
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "script line {}, {}", self.number, self.quoted)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct SyntaxError {
    line: Line,
    cause: String,
}

/// Reads a whole script, so that a slip in its last line is found before the first runs. `look`
/// knows the labels.
pub fn parse(text: &str, look: &Look) -> Result<Vec<(Line, Command)>, SyntaxError> {
    let text = text.replace("\r\n", "\n");
    let mut commands = Vec::new();
    let mut keys = 0;
    for (source, number) in text.split(['\n', '\r']).zip(1..) {
        // Files that were joined have a byte order mark in the middle, and web pages hide blanks.
        let source = source.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
        if source.is_empty() || source.starts_with('#') {
            continue;
        }
        let line = Line { number, quoted: quote(source) };
        let command = parse_line(source, look).and_then(|command| {
            if let Command::Type(chords) = &command {
                keys += chords.len();
            }
            match keys {
                ..=MAX_KEYS => Ok(command),
                _ => Err("the script types more than 16 million keys".into()),
            }
        });
        match command {
            Ok(command) => commands.push((line, command)),
            Err(cause) => return Err(SyntaxError { line, cause }),
        }
    }
    Ok(commands)
}

fn parse_line(line: &str, look: &Look) -> Result<Command, String> {
    let (name, as_written) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = tidy(name).to_ascii_lowercase();
    // A path is left as it is written, since every character of it counts.
    let (file, rest) = (as_written.trim(), &tidy(as_written));
    Ok(match (name.as_str(), rest.trim()) {
        ("type", _) if rest.is_empty() => return Err("the text to type is missing".into()),
        ("type", _) => Command::Type(Chord::for_text(rest)?),
        ("paste", "") => return Err("the text to paste is missing".into()),
        ("paste", _) => Command::Paste(rest.replace("{return}", "\n").replace("{RETURN}", "\n")),
        ("press", arguments) => parse_press(arguments)?,
        ("wait", duration) => Command::Wait(Duration::parse(duration)?),
        ("wait-for", _) => Command::WaitFor(Needle::new(rest.trim_start())?),
        ("expect", _) => Command::Expect(Needle::new(rest.trim_start())?),
        ("wait-idle", "") => Command::WaitIdle,
        ("screen", "") => Command::Output(Output::Screen),
        ("copy", "") => Command::Output(Output::Copy),
        ("stop-gif", "") => Command::Output(Output::StopGif),
        ("next-disk", "") => Command::Output(Output::ChangeDisk(None)),
        ("insert", _) => Command::Output(Output::ChangeDisk(Some(path(file)?))),
        ("freeze", "") => Command::Make(Gesture::Freeze),
        ("tape", key) => Command::Make(parse_tape_key(key)?),
        ("point", place) => Command::Make(Gesture::Point(parse_pair(place)?)),
        ("move", way) => Command::Make(Gesture::MovePointer(parse_pair(way)?)),
        ("wait-idle" | "screen" | "copy" | "stop-gif" | "next-disk" | "freeze", _) => {
            return Err(format!("{name} takes nothing after it"));
        }
        ("screenshot", _) => Command::Output(Output::Screenshot(path(file)?)),
        ("save-state", _) => Command::Output(Output::SaveState(path(file)?)),
        ("start-gif", _) => Command::Output(Output::StartGif(path(file)?)),
        ("dump", _) => Command::Output(parse_dump(file, look)?),
        (name, text) => match probe::parse(name, text, look) {
            Some(probe) => Command::Probe(probe?.into()),
            None => return Err(format!("no such command; there are {COMMANDS}")),
        },
    })
}

fn parse_tape_key(key: &str) -> Result<Gesture, String> {
    match key.to_ascii_lowercase().as_str() {
        "play" => Ok(Gesture::PlayTape),
        "stop" => Ok(Gesture::StopTape),
        "rewind" => Ok(Gesture::RewindTape),
        _ => Err(format!("{} is not play, stop or rewind", quote(key))),
    }
}

fn parse_pair(arguments: &str) -> Result<[i32; 2], String> {
    let (x, y) = first_word(arguments);
    match (x.trim_end_matches(',').parse::<i16>(), y.parse::<i16>()) {
        (Ok(x), Ok(y)) => Ok([x.into(), y.into()]),
        _ => Err(format!("{} is not two whole numbers of pixels, such as 40 -8", quote(arguments))),
    }
}

fn parse_press(arguments: &str) -> Result<Command, String> {
    let (names, duration) = first_word(arguments);
    let duration = match duration {
        "" => DEFAULT_PRESS,
        _ => Duration::parse(duration)?,
    };
    Ok(Command::Press(parse_inputs(names)?, duration))
}

/// Names joined by `+`, which is itself a key: `shift++` is SHIFT and plus.
pub fn parse_inputs(mut names: &str) -> Result<Inputs, String> {
    let mut inputs = Inputs::default();
    loop {
        let joint = names.match_indices('+').map(|(at, _)| at).find(|&at| at > 0);
        let name = &names[..joint.unwrap_or(names.len())];
        inputs = inputs
            | Inputs::named(name).ok_or_else(|| match name {
                "" => "a key's name is missing".into(),
                _ => format!("{} is not a key such as a, space, runstop or joy2-fire", quote(name)),
            })?;
        match joint {
            Some(at) => names = &names[at + 1..],
            None => return Ok(inputs),
        }
    }
}

fn parse_dump(arguments: &str, look: &Look) -> Result<Output, String> {
    let (start, rest) = first_word(arguments);
    let (end, file) = first_word(rest);
    let (start, end) = (address(start, look)?, address(end, look)?);
    if end < start {
        return Err("the end address lies before the start".into());
    }
    Ok(Output::Dump { start, end, file: path(file)? })
}

fn path(text: &str) -> Result<PathBuf, String> {
    let is_quote = |c| as_typed(c) == '"';
    let unquoted = text.strip_prefix(is_quote).and_then(|text| text.strip_suffix(is_quote));
    match unquoted.unwrap_or(text) {
        "" => Err("the file's name is missing".into()),
        name => Ok(name.into()),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Text from the script, shortened and safe to print.
fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parse(text: &str) -> Result<Vec<(Line, Command)>, SyntaxError> {
        let machine =
            crate::machine::Machine::new(Model::Pal, crate::machine::Roms::built_in(), None, 0);
        super::parse(text, &Look { machine: &machine, symbols: &Default::default() })
    }

    fn commands(text: &str) -> Vec<Command> {
        parse(text).unwrap().into_iter().map(|(_, command)| command).collect()
    }

    #[test]
    fn a_script_saved_on_windows_reads_like_a_clean_one() {
        let saved = "\u{feff}# start\r\n\r\n  TYPE run{return}\r\n\twait 2 s \r\nscreen";
        assert_eq!(commands(saved), commands("type run{return}\nwait 2000ms\nscreen\n"));
    }

    #[test]
    fn typed_text_keeps_its_blanks() {
        assert_eq!(commands("type  a "), commands("type {space}a{space}"));
    }

    #[test]
    fn plus_is_a_key_as_well_as_the_joint() {
        assert_eq!(commands("press shift++ 5f"), commands("press plus+shift"));
        assert_eq!(commands("press +"), commands("press plus"));
    }

    #[test]
    fn durations_are_in_the_time_of_the_model() {
        let cycles = |text, model| Duration::parse(text).unwrap().cycles(model);
        assert_eq!(cycles("2f", Model::Pal), 2 * 19656);
        assert_eq!(cycles("0.5s", Model::Pal), 985_248 / 2);
        assert_eq!(cycles("1000ms", Model::Ntsc), u64::from(Model::Ntsc.clock_hz()));
    }

    #[test]
    fn a_slip_is_reported_with_its_line_and_cause() {
        for (line, cause) in [
            ("jump", "no such command"),
            ("wait 2", "not a duration"),
            ("wait -1s", "not a duration"),
            ("press", "name is missing"),
            ("press a+", "name is missing"),
            ("press alt", "not a key"),
            ("type {dwon}", "dwon"),
            ("type {$8e}", "no key gives"),
            ("dump 0800 0400 x", "before the start"),
            ("dump 0 10000 x", "hexadecimal"),
            ("dump 0 1", "name is missing"),
            ("screen now", "nothing after"),
            ("expect", "missing"),
            ("tape eject", "not play, stop or rewind"),
            ("run-to", "address is missing"),
            ("run-to .nowhere", "no label"),
            ("run-to c000 when x", "no label"),
            ("forbid store 2 1", "before the start"),
            ("run-to line ff", "no line number"),
            ("poke c000", "bytes are missing"),
            ("poke c000 100", "hexadecimal byte"),
            ("poke x 1", "labels and hexadecimal"),
            ("set q=1", "does not set"),
            ("call c000 sp=0", "itself"),
            ("expect-cycles ff", "decimal"),
            ("assert", "missing"),
            ("move 1", "two whole numbers"),
            ("point 1 99999", "two whole numbers"),
        ] {
            let message = parse(&format!("\nscreen\n{line}")).unwrap_err().to_string();
            assert!(message.contains("line 3") && message.contains(cause), "{message}");
        }
    }

    /// `PROPTEST_CASES` makes it run for longer.
    #[test]
    fn any_text_is_a_script_or_gets_one_printable_line() {
        let command = "(type|press|wait|wait-for|expect|dump|screen|screenshot|save-state|run-to|poke|call|assert|#|)[ \t\u{a0}]";
        let piece =
            r"[{}$+. \x1b\r-]|[0-9a-f]{1,4}|[0-9]{20}|m?s|down|shift|joy[0-3]-|fire|£|π|(?s:.)";
        let script =
            prop::string::string_regex(&format!("({command}({piece}){{0,8}}\n){{1,2}}")).unwrap();
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(64),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        proptest!(config, |(text in script)| match parse(&text) {
            Ok(commands) => prop_assert!(commands.len() <= text.split(['\n', '\r']).count()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        });
    }
}
