//! A BASIC program as it runs, from the interpreter's documented variables. They are the same in
//! every ROM set.

use super::Executed;
use crate::machine::Machine;
use crate::media::basic_text;
use crate::media::petscii::{self, Charset};
use crate::media::text::excerpt;

const VARTAB: u16 = 0x2D;
const ARYTAB: u16 = 0x2F;
const STREND: u16 = 0x31;
const CURLIN: u16 = 0x39;
const OLDTXT: u16 = 0x3D;
/// `JMP (IGONE)`, through which the interpreter starts each statement but one after THEN.
const START_STATEMENT: [u8; 3] = [0x6C, 0x08, 0x03];
const DIRECT_MODE: u16 = 0xFF00;
/// The zero that ends a line, then the link and the number of the next.
const LINE_HEADER: u16 = 5;
const VARIABLE_SIZE: usize = 7;
/// Of an array, in the list of all variables.
const ELEMENTS_SHOWN: u32 = 12;

pub fn leads_to_statement(done: &Executed) -> bool {
    done.opcode().is_some() && done.bytes == START_STATEMENT
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Real,
    Integer,
    Text,
}

/// A simple variable, or an array.
struct Variable {
    name: String,
    kind: Kind,
    /// The size of each dimension, in the order of its subscripts.
    sizes: Vec<u16>,
    data: u16,
}

#[derive(Clone, Copy)]
pub struct Basic<'a>(&'a [u8; 0x10000]);

impl<'a> Basic<'a> {
    pub fn of(machine: &'a Machine) -> Basic<'a> {
        Basic(machine.ram())
    }

    fn bytes<const N: usize>(self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self.0[(usize::from(address) + offset) & 0xFFFF])
    }

    fn word(self, address: u16) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }

    /// The one that runs, or ran last. `None` after a line has been typed.
    pub fn line(self) -> Option<u16> {
        Some(self.word(CURLIN)).filter(|&line| line < DIRECT_MODE)
    }

    /// The same, if the statement that is about to start is its first.
    pub fn line_that_starts(self) -> Option<u16> {
        self.line().filter(|_| self.bytes(self.word(OLDTXT)) == [0])
    }

    /// The statement under way, and the rest of its line.
    pub fn statement(self) -> Option<String> {
        self.line()?;
        let before = self.word(OLDTXT);
        let start = before.checked_add(if self.bytes(before) == [0] { LINE_HEADER } else { 1 })?;
        let text = self.0[start.into()..].iter().take(256).take_while(|&&byte| byte != 0);
        Some(basic_text::line_text(&text.copied().collect::<Vec<_>>(), Charset::Lower))
    }

    /// Names and values, in the order in which the program has made them.
    pub fn variables(self) -> Vec<(String, String)> {
        let show = |variable: Variable| match variable.sizes.as_slice() {
            [] => (variable.name.clone(), self.element(&variable, 0)),
            sizes => {
                let count =
                    sizes.iter().fold(1_u32, |count, &size| count.saturating_mul(size.into()));
                let first =
                    (0..count.min(ELEMENTS_SHOWN)).map(|index| self.element(&variable, index));
                let values = first.chain((count > ELEMENTS_SHOWN).then(|| "...".into()));
                let limits: Vec<_> =
                    sizes.iter().map(|size| size.wrapping_sub(1).to_string()).collect();
                (
                    format!("{}({})", variable.name, limits.join(",")),
                    values.collect::<Vec<_>>().join(", "),
                )
            }
        };
        self.simple_variables().chain(self.arrays()).map(show).collect()
    }

    /// The value of `count`, `a$` or `b%(2,3)`. As in BASIC, two letters of a name count.
    pub fn variable(self, text: &str) -> Result<String, String> {
        let text = text.replace(' ', "").to_ascii_lowercase();
        let (name, subscripts) =
            text.strip_suffix(')').and_then(|it| it.split_once('(')).unwrap_or((&text, ""));
        let letters = name.trim_end_matches(['$', '%']);
        let name: String = letters.chars().take(2).chain(name[letters.len()..].chars()).collect();
        let subscripts: Vec<_> = subscripts.split_terminator(',').map(str::parse::<u16>).collect();
        let mut variables = self.simple_variables().chain(self.arrays());
        let variable = (variables
            .find(|it| it.name == name && it.sizes.is_empty() == subscripts.is_empty()))
        .ok_or_else(|| format!("the program has no variable `{}`", excerpt(&text)))?;
        // The first subscript changes fastest.
        let index =
            subscripts.iter().zip(&variable.sizes).try_rfold(0_u32, |index, (subscript, &size)| {
                let subscript = *subscript.as_ref().ok().filter(|&&subscript| subscript < size)?;
                Some(index.wrapping_mul(size.into()).wrapping_add(subscript.into()))
            });
        match index.filter(|_| subscripts.len() == variable.sizes.len()) {
            Some(index) => Ok(self.element(&variable, index)),
            None => Err(format!("the array has no element `{}`", excerpt(&text))),
        }
    }

    /// The top bits of its two letters tell the kind. `None` for a function, or for rubbish.
    fn named(self, address: u16, sizes: Vec<u16>, data: u16) -> Option<Variable> {
        let letters: [u8; 2] = self.bytes(address);
        let (kind, suffix) = match letters.map(|letter| letter >= 0x80) {
            [false, false] => (Kind::Real, ""),
            [false, true] => (Kind::Text, "$"),
            [true, true] => (Kind::Integer, "%"),
            [true, false] => return None,
        };
        let letters = letters.map(|letter| char::from(letter & 0x7F).to_ascii_lowercase());
        let name: String = letters.into_iter().filter(char::is_ascii_alphanumeric).collect();
        letters[0].is_ascii_alphabetic().then(|| Variable {
            name: name + suffix,
            kind,
            sizes,
            data,
        })
    }

    fn simple_variables(self) -> impl Iterator<Item = Variable> {
        let places = (self.word(VARTAB)..self.word(ARYTAB)).step_by(VARIABLE_SIZE);
        places.filter_map(move |at| self.named(at, Vec::new(), at.wrapping_add(2)))
    }

    /// Each has its name, its length, the number of its dimensions and their sizes, the last first.
    fn arrays(self) -> impl Iterator<Item = Variable> {
        let next = move |&at: &u16| {
            at.checked_add(self.word(at.wrapping_add(2))).filter(|&next| next > at)
        };
        let places = std::iter::successors(Some(self.word(ARYTAB)), next);
        places.take_while(move |&at| at < self.word(STREND)).filter_map(move |at| {
            let [dimensions] = self.bytes(at.wrapping_add(4)).map(u16::from);
            let size_at = |dimension: u16| at.wrapping_add(5 + 2 * dimension);
            let sizes = (0..dimensions).rev().map(|n| u16::from_be_bytes(self.bytes(size_at(n))));
            self.named(at, sizes.collect(), size_at(dimensions))
        })
    }

    fn element(self, variable: &Variable, index: u32) -> String {
        let at = |size: u16| variable.data.wrapping_add((index as u16).wrapping_mul(size));
        match variable.kind {
            Kind::Real => real(self.bytes(at(5))),
            Kind::Integer => i16::from_be_bytes(self.bytes(at(2))).to_string(),
            Kind::Text => {
                let [length, low, high] = self.bytes(at(3));
                let text =
                    self.0[u16::from_le_bytes([low, high]).into()..].iter().take(length.into());
                format!(
                    "\"{}\"",
                    petscii::escape(&text.copied().collect::<Vec<_>>(), Charset::Lower)
                )
            }
        }
    }
}

/// To the nine digits that BASIC prints. The sign stands in for the mantissa's leading 1.
fn real([exponent, mantissa @ ..]: [u8; 5]) -> String {
    const SIGN: u32 = 1 << 31;
    let mantissa = u32::from_be_bytes(mantissa);
    let size = f64::from(mantissa | SIGN) * 2_f64.powi(i32::from(exponent) - 128 - 32);
    let value = if mantissa & SIGN == 0 { size } else { -size };
    let rounded: f64 = format!("{value:.8e}").parse().unwrap_or(value);
    match rounded.abs() {
        _ if exponent == 0 => "0".into(),
        1e-4..1e9 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
