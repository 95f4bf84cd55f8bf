//! The script commands that look into the CPU and memory, as they are written.

use super::{first_word, quote};
use crate::debug::{Checkpoint, Expression, Look, Operations, Register, Space};

const SPACE: Space = Space::Computer;

#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    RunTo(Checkpoint),
    Forbid(Checkpoint),
    Poke(u16, Vec<u8>),
    Set(Vec<(Register, u16)>),
    Call(u16, Vec<(Register, u16)>),
    ExpectMemory(u16, Vec<u8>),
    ExpectCycles(u64),
    Assert(Expression),
    Registers,
}

/// `None` if there is no such command.
pub fn parse(name: &str, text: &str, look: &Look) -> Option<Result<Probe, String>> {
    let (first, rest) = first_word(text);
    let with_bytes =
        |make: fn(u16, Vec<u8>) -> Probe| Ok(make(address(first, look)?, bytes(rest, look)?));
    Some(match name {
        "run-to" => checkpoint(text, look).map(Probe::RunTo),
        "forbid" => checkpoint(text, look).map(Probe::Forbid),
        "poke" => with_bytes(Probe::Poke),
        "expect-memory" => with_bytes(Probe::ExpectMemory),
        "set" if text.is_empty() => {
            Err("a register and its value, such as a=ff, are missing".into())
        }
        "set" => registers(text, look).map(Probe::Set),
        "call" => call(first, rest, look),
        "expect-cycles" => (text.parse().map(Probe::ExpectCycles))
            .map_err(|_| format!("{} is not a decimal number of cycles", quote(text))),
        "assert" => Expression::parse(text, SPACE, look).map(Probe::Assert),
        "registers" if text.is_empty() => Ok(Probe::Registers),
        "registers" => Err("registers takes nothing after it".into()),
        _ => return None,
    })
}

/// Made of labels and numbers, among which `a` is ten and no register.
fn constant(text: &str, look: &Look) -> Result<i64, String> {
    if text.eq_ignore_ascii_case("a") {
        return Ok(10);
    }
    match Expression::parse(text, SPACE, look)? {
        expression if expression.is_constant() => Ok(expression.value(look)),
        _ => Err(format!("{} is not made of labels and hexadecimal numbers", quote(text))),
    }
}

pub fn address(text: &str, look: &Look) -> Result<u16, String> {
    if text.is_empty() {
        return Err("the address is missing".into());
    }
    let refusal = |_| format!("{} is not a hexadecimal address from 0000 to ffff", quote(text));
    constant(text, look)?.try_into().map_err(refusal)
}

fn byte(text: &str, look: &Look) -> Result<u8, String> {
    constant(text, look)?
        .try_into()
        .map_err(|_| format!("{} is not a hexadecimal byte from 00 to ff", quote(text)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn bytes(text: &str, look: &Look) -> Result<Vec<u8>, String> {
    match words(text).count() {
        0 => Err("the bytes are missing".into()),
        1..=0x10000 => words(text).map(|word| byte(word, look)).collect(),
        _ => Err("there are more bytes than the C64 has".into()),
    }
}

fn registers(text: &str, look: &Look) -> Result<Vec<(Register, u16)>, String> {
    let joined = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let setting =
        |word: &str| match word.split_once('=').map(|(name, value)| (Register::named(name), value))
        {
            Some((Some(Register::Pc), value)) => Ok((Register::Pc, address(value, look)?)),
            Some((Some(register), value)) => Ok((register, byte(value, look)?.into())),
            _ => Err(format!("{} does not set a, x, y, sp, fl or pc, as a=ff does", quote(word))),
        };
    words(&joined).map(setting).collect()
}

fn call(routine: &str, settings: &str, look: &Look) -> Result<Probe, String> {
    let (routine, settings) = (address(routine, look)?, registers(settings, look)?);
    match settings.iter().any(|setting| matches!(setting.0, Register::Pc | Register::Sp)) {
        true => Err("a call sets pc and sp itself".into()),
        false => Ok(Probe::Call(routine, settings)),
    }
}

/// `[load|store|line] START [END] [if CONDITION]`
fn checkpoint(text: &str, look: &Look) -> Result<Checkpoint, String> {
    let kinds =
        [("load", Operations::LOAD), ("store", Operations::STORE), ("line", Operations::BASIC)];
    let (word, rest) = first_word(text);
    let kind = kinds.into_iter().find(|kind| kind.0.eq_ignore_ascii_case(word) && !rest.is_empty());
    let (operations, text) = kind.map_or((Operations::EXEC, text), |kind| (kind.1, rest));
    let place = |word: &str| match operations {
        Operations::BASIC => {
            word.parse().map_err(|_| format!("{} is no line number of BASIC", quote(word)))
        }
        _ => address(word, look),
    };
    let (word, mut rest) = first_word(text);
    let (start, mut end) = (place(word)?, None);
    if let (word, after) = first_word(rest)
        && !word.is_empty()
        && !word.eq_ignore_ascii_case("if")
    {
        (end, rest) = (Some(place(word)?), after);
    }
    let condition = match first_word(rest) {
        ("", _) => None,
        (word, text) if word.eq_ignore_ascii_case("if") => {
            Some(Expression::parse(text, SPACE, look)?)
        }
        _ => return Err(format!("{} does not start with `if`", quote(rest))),
    };
    match end.unwrap_or(start) {
        end if end < start => Err("the end address lies before the start".into()),
        end => Ok(Checkpoint { condition, ..Checkpoint::new(SPACE, start..=end, operations) }),
    }
}
