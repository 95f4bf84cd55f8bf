//! One use of a command: its arguments, read from left to right, and its answer.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Shell;
use crate::debug::{Expression, Look, Register, Space};
use crate::host::monitor::controls::Target;
use crate::media::text::{excerpt, printable};
use crate::serial::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    Binary = 2,
    Octal = 8,
    Decimal = 10,
    Hexadecimal = 16,
}

impl Radix {
    pub fn named(word: &str) -> Option<Radix> {
        use Radix::*;
        let names = [("b", Binary), ("o", Octal), ("d", Decimal), ("h", Hexadecimal)];
        names.into_iter().find(|named| named.0.eq_ignore_ascii_case(word)).map(|named| named.1)
    }
}

/// Addresses, which go on at 0 after $FFFF.
#[derive(Clone, Copy)]
pub struct Span {
    pub space: Space,
    pub start: u16,
    pub length: usize,
}

impl Span {
    pub fn addresses(self) -> impl Iterator<Item = u16> {
        (0..self.length).map(move |offset| self.start.wrapping_add(offset as u16))
    }

    pub fn after(self) -> u16 {
        self.start.wrapping_add(self.length as u16)
    }

    pub fn last(self) -> u16 {
        self.after().wrapping_sub(1)
    }
}

pub struct Call<'a, 't, 'l> {
    pub shell: &'a mut Shell,
    pub target: &'a mut Target<'t>,
    /// What has not been read yet.
    pub rest: &'l str,
    pub answer: &'a mut String,
    /// How many files have led to this line.
    pub depth: usize,
}

/// Words.
impl<'l> Call<'_, '_, 'l> {
    fn skip_separators(&mut self) {
        self.rest = self.rest.trim_start_matches(is_separator);
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().is_empty()
    }

    /// Comes before a command does anything.
    pub fn end(&self) -> Result<()> {
        ensure!(self.is_at_end(), "`{}` is more than the command takes", excerpt(self.peek()));
        Ok(())
    }

    /// The next word. Brackets hold one together.
    pub fn peek(&self) -> &'l str {
        let (text, mut depth) = (self.rest.trim_start_matches(is_separator), 0);
        let ends = |c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth <= 0 && is_separator(c)
        };
        &text[..text.find(ends).unwrap_or(text.len())]
    }

    pub fn word(&mut self) -> &'l str {
        self.skip_separators();
        let word = self.peek();
        self.rest = &self.rest[word.len()..];
        word
    }

    /// Takes the next word if it is this one.
    pub fn takes(&mut self, word: &str) -> bool {
        self.peek().eq_ignore_ascii_case(word) && !self.word().is_empty()
    }

    pub fn all(&mut self) -> &'l str {
        std::mem::take(&mut self.rest).trim()
    }

    /// A text in quotes, or a word.
    pub fn text(&mut self, what: &str) -> Result<&'l str> {
        self.skip_separators();
        let Some(quoted) = self.rest.strip_prefix('"') else {
            return Some(self.word())
                .filter(|word| !word.is_empty())
                .with_context(|| missing(what));
        };
        let text;
        (text, self.rest) = quoted.split_once('"').context("a closing quote is missing")?;
        Ok(text)
    }

    pub fn path(&mut self) -> Result<PathBuf> {
        self.text("a file's name").map(Into::into)
    }

    /// The whole of a command's arguments: the new state of a switch, or `None` to show it.
    pub fn switch(&mut self, is_on: bool) -> Result<Option<bool>> {
        let states = [("on", true), ("off", false), ("toggle", !is_on)];
        let state = states.into_iter().find(|state| self.takes(state.0));
        ensure!(self.is_at_end(), "it is on, off or toggle");
        Ok(state.map(|state| state.1))
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        (!self.is_at_end()).then(|| read(self)).transpose()
    }
}

/// Numbers and addresses.
impl Call<'_, '_, '_> {
    pub fn look(&self) -> Look<'_> {
        self.target.session().look()
    }

    /// The radix is for a number on its own. In an expression, numbers are hexadecimal.
    pub fn evaluate(&self, space: Space, text: &str) -> Result<i64> {
        let (digits, radix) =
            text.strip_prefix('&').map_or((text, self.shell.radix), |it| (it, Radix::Octal));
        if let Ok(number) = u32::from_str_radix(digits, radix as u32)
            && !digits.starts_with('+')
        {
            return Ok(number.into());
        }
        let register = text.strip_prefix('.').filter(|name| Register::named(name).is_some());
        Ok(self.expression(space, register.unwrap_or(text))?.value(&self.look()))
    }

    pub fn expression(&self, space: Space, text: &str) -> Result<Expression> {
        Expression::parse(text, space, &self.look()).map_err(anyhow::Error::msg)
    }

    pub fn number<T: TryFrom<i64>>(&mut self, what: &str) -> Result<T> {
        self.number_in(self.shell.space, what)
    }

    fn number_in<T: TryFrom<i64>>(&mut self, space: Space, what: &str) -> Result<T> {
        let word = self.word();
        ensure!(!word.is_empty(), missing(what));
        let number = T::try_from(self.evaluate(space, word)?).ok();
        number.with_context(|| format!("`{}` is out of range for {what}", excerpt(word)))
    }

    /// As checkpoints, devices and lines are always shown.
    pub fn decimal<T: TryFrom<i64>>(&mut self, what: &str) -> Result<T> {
        let radix = std::mem::replace(&mut self.shell.radix, Radix::Decimal);
        let number = self.number(what);
        self.shell.radix = radix;
        number
    }

    /// Takes `c:`, `8:` or `9:`, if that comes next.
    pub fn space_prefix(&mut self) -> Result<Option<Space>> {
        self.skip_separators();
        let Some((prefix, rest)) = self.rest.split_once(':') else { return Ok(None) };
        let space = match prefix {
            "c" | "C" => Space::Computer,
            "8" => Space::Drive(Unit::Eight),
            "9" => Space::Drive(Unit::Nine),
            "10" | "11" => bail!("there is no drive {prefix}"),
            _ => return Ok(None),
        };
        self.rest = rest;
        Ok(Some(space))
    }

    pub fn space(&mut self) -> Result<Space> {
        Ok(self.space_prefix()?.unwrap_or(self.shell.space))
    }

    /// `FILE:LINE` stands for the start of each piece of that line's code.
    pub fn addresses(&mut self) -> Result<(Space, Vec<u16>)> {
        let space = self.space()?;
        let source = self.peek().rsplit_once(':').filter(|(file, _)| {
            file.contains('.')
                && !file.contains('@')
                && self.look().address_of(space, self.peek()).is_none()
        });
        let Some((file, Ok(line))) = source.map(|(file, line)| (file, line.parse())) else {
            return Ok((space, vec![self.number_in(space, "an address")?]));
        };
        let addresses = self.target.session().symbols().addresses_of_line(file, line);
        let word = self.word();
        ensure!(!addresses.is_empty(), "no code is known of {}", excerpt(word));
        Ok((Space::Computer, addresses))
    }

    pub fn address(&mut self) -> Result<(Space, u16)> {
        self.addresses().map(|(space, addresses)| (space, addresses[0]))
    }

    /// The last address of a range that has begun.
    pub fn end_of(&mut self, space: Space, start: u16) -> Result<Span> {
        let is_same = self.space_prefix()?.is_none_or(|other| other == space);
        ensure!(is_same, "a range lies in one address space");
        let end: u16 = self.number_in(space, "the last address")?;
        Ok(Span { space, start, length: usize::from(end.wrapping_sub(start)) + 1 })
    }

    pub fn span(&mut self) -> Result<Span> {
        let (space, start) = self.address()?;
        self.end_of(space, start)
    }

    /// The rest of the arguments. Without a start it goes on from the last such command.
    pub fn span_to_show(&mut self, usual_length: usize) -> Result<Span> {
        let dot = (self.shell.space, self.shell.dots[self.shell.space.index()]);
        let (space, start) = self.optional(Self::address)?.unwrap_or(dot);
        let span = self.optional(|call| call.end_of(space, start))?;
        self.end()?;
        Ok(span.unwrap_or(Span { space, start, length: usual_length }))
    }

    /// The rest of the arguments: numbers and texts in quotes, and `None` for `xx`.
    pub fn pattern(&mut self) -> Result<Vec<Option<u8>>> {
        let mut bytes = Vec::new();
        while !self.is_at_end() {
            if self.peek().starts_with('"') {
                bytes.extend(self.text("a text")?.bytes().map(Some));
            } else if self.takes("xx") {
                bytes.push(None);
            } else {
                bytes.push(Some(self.number("a byte")?));
            }
        }
        ensure!(!bytes.is_empty(), missing("a byte"));
        Ok(bytes)
    }

    pub fn data(&mut self) -> Result<Vec<u8>> {
        self.pattern()?.into_iter().collect::<Option<_>>().context("only `hunt` takes xx")
    }
}

/// Memory, in the chosen bank, and the answer.
impl Call<'_, '_, '_> {
    pub fn read(&mut self, Span { space, start, length }: Span) -> Result<Vec<u8>> {
        self.target.registers(space)?;
        let (bank, has_effects) = (self.shell.bank, self.shell.reads_have_effects);
        let mut bytes = Vec::new();
        while bytes.len() < length {
            let first = start.wrapping_add(bytes.len() as u16);
            let last =
                u16::try_from(usize::from(first) + length - bytes.len() - 1).unwrap_or(u16::MAX);
            bytes.extend(self.target.read(space, bank, first..=last, has_effects));
        }
        Ok(bytes)
    }

    pub fn write(&mut self, space: Space, address: u16, bytes: &[u8]) -> Result<()> {
        self.target.registers(space)?;
        self.target.write(space, self.shell.bank, address, bytes);
        Ok(())
    }

    pub fn set_dot(&mut self, space: Space, address: u16) {
        self.shell.dots[space.index()] = address;
    }

    /// Adds lines to the answer. Names from files stay text on a terminal.
    pub fn say(&mut self, text: impl AsRef<str>) {
        for line in text.as_ref().trim_end_matches('\n').split('\n') {
            *self.answer += &line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
            self.answer.push('\n');
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

fn missing(what: &str) -> String {
    format!("{what} is missing")
}
