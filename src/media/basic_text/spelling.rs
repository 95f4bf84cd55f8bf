//! Respells what a listing has in another form than the tokeniser's: accents in remarks, raw control
//! codes, and the names of keys in square brackets.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::layout::SourceLine;
use super::shape::{Place, places};
use crate::media::petscii::{self, Charset, Piece};

/// The codes whose names in brackets nobody prints as help: reverse on and off.
const REVERSE: [u8; 2] = [0x12, 0x92];
const CLEAR_AND_HOME: [u8; 2] = [0x93, 0x13];
/// Longer than any name of a key.
const LONGEST_NAME: usize = 24;

pub fn respell(lines: &mut [SourceLine], notes: &mut Vec<String>) {
    let has_braces = lines.iter().any(|line| line.text.contains('{'));
    let has_brackets = !has_braces && lines.iter().any(|line| names_keys_in_brackets(&line.text));
    let mut apply = |change: &dyn Fn(&str) -> String, what: &str| {
        let mut changed = Vec::new();
        for line in lines.iter_mut() {
            let text = change(&line.text);
            if text != line.text {
                changed.push(line.place);
                line.text = text;
            }
        }
        match changed[..] {
            [] => {}
            [only] => notes.push(format!("in line {only}, {what}")),
            [first, ..] => {
                notes.push(format!("in line {first} and {} more, {what}", changed.len() - 1))
            }
        }
    };
    apply(
        &|line| with_braces(line, has_brackets),
        "names in square brackets were read as keys; a line .verbatim keeps them as text",
    );
    apply(&with_codes_spelled, "control characters in a string were read as the C64's codes");
    apply(&with_plain_remark, "what the C64 lacks in a REM was spelled with what it has");
}

/// The text between each pair of brackets in a line's strings, with the offset of the first.
fn brackets(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = places(line).filter(|&(_, c, place)| c == '[' && place == Place::String);
    starts.filter_map(|(at, ..)| {
        let length = line.bytes().skip(at).take(LONGEST_NAME).position(|byte| byte == b']')?;
        Some((at, &line[at + 1..at + length]))
            .filter(|(_, name)| !name.contains(['[', '"', '{', '}']))
    })
}

/// The code and the count of a key that is named by a word.
fn named_key(name: &str) -> Option<(u8, usize)> {
    if name.chars().filter(char::is_ascii_alphabetic).count() < 2 && !name.starts_with('F') {
        return None;
    }
    match petscii::pieces(&format!("{{{name}}}")).next()? {
        Ok(Piece::Named { code, count }) if name.len() > 1 => Some((code, count)),
        _ => None,
    }
}

/// Whether a line has what only a magazine's listing does. `PRESS [RETURN]` is not that.
fn names_keys_in_brackets(line: &str) -> bool {
    brackets(line).any(|(at, name)| {
        let is_alone = line[at + name.len() + 2..].starts_with(' ') || !line[..at].ends_with('"');
        named_key(name).is_some_and(|(code, count)| {
            count > 1 || REVERSE.contains(&code) || CLEAR_AND_HOME.contains(&code) && !is_alone
        })
    })
}

/// COMPUTE!'s `[<3 A>]` for the Commodore key always counts, and with `has_names` so does `[CLR]`.
fn with_braces(line: &str, has_names: bool) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (at, name) in brackets(line) {
        let spelled = match name.strip_prefix('<').and_then(|name| name.strip_suffix('>')) {
            Some(key) => match key.split_once(' ') {
                Some((count, key)) => format!("{count} cbm {key}"),
                None => format!("cbm {key}"),
            },
            None if has_names => name.to_owned(),
            None => continue,
        };
        if named_key(&spelled).is_some() {
            text.extend([&line[done..at], "{", &spelled, "}"]);
            done = at + name.len() + 2;
        }
    }
    text + &line[done..]
}

fn with_codes_spelled(line: &str) -> String {
    let mut text = String::new();
    for (_, c, place) in places(line) {
        match u8::try_from(c) {
            Ok(code) if c.is_control() && c != '\t' && place == Place::String => {
                text += &format!("{{${code:02x}}}");
            }
            _ => text.push(c),
        }
    }
    text
}

/// A remark does nothing, so nothing in one is worth refusing a program for.
fn with_plain_remark(line: &str) -> String {
    let Some((start, ..)) = places(line).find(|&(.., place)| place == Place::Remark) else {
        return line.into();
    };
    let (code, remark) = line.split_at(start);
    let is_known = |c: char| petscii::from_char(c, Charset::Upper).is_some();
    let has_true_braces =
        petscii::pieces(remark).all(|piece| piece.is_ok_and(|piece| piece != Piece::Char('}')));
    let mut text = code.to_owned();
    for c in remark.chars() {
        match c {
            '{' | '}' if has_true_braces => text.push(c),
            '{' => text.push('('),
            '}' => text.push(')'),
            _ if is_known(c) => text.push(c),
            _ if c.is_control() => {}
            _ => text.extend(in_ascii(c).chars().filter(|&c| is_known(c))),
        }
    }
    text.trim_end().into()
}

fn in_ascii(c: char) -> &'static str {
    static SPELLINGS: LazyLock<BTreeMap<char, &str>> = LazyLock::new(|| {
        let lines =
            include_str!(concat!(env!("OUT_DIR"), "/spellings.txt")).lines().map(str::chars);
        lines.filter_map(|mut line| Some((line.next()?, line.as_str()))).collect()
    });
    SPELLINGS.get(&c).unwrap_or(&"?")
}
