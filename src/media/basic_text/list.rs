//! From a program file to a listing that gives the same bytes back.

use std::collections::VecDeque;

use super::tokenise::symbols;
use super::tokens::{Context, Symbol, keyword};
use super::{BASIC_START, END_OF_PROGRAM, Error, MAX_LINE_BYTES, MAX_LINE_NUMBER};
use crate::media::petscii::{self, Charset};
use crate::media::prg::{self, MEMORY_SIZE};

const PI: u8 = 0xff;

struct Line<'a> {
    number: u16,
    /// The stored link, if it does not point at the next line.
    false_link: Option<u16>,
    bytes: &'a [u8],
}

struct Program<'a> {
    address: u16,
    lines: Vec<Line<'a>>,
    tail: &'a [u8],
}

impl<'a> Program<'a> {
    /// Finds lines by their closing zeros, as BASIC does after a LOAD, so no link can mislead it.
    fn parse(file: &'a [u8]) -> Result<Self, Error> {
        let (address, mut tail) = prg::split(file).ok_or(Error::NoLoadAddress)?;
        if tail.len() > MEMORY_SIZE {
            return Err(Error::LongerThanMemory);
        }
        let mut lines = Vec::new();
        while let &[link_low, link_high @ 1..=255, low, high, ref rest @ ..] = tail
            && let Some(length) = rest.iter().position(|&byte| byte == 0)
        {
            tail = &rest[length + 1..];
            let link = u16::from_le_bytes([link_low, link_high]);
            let next = usize::from(address) + file.len() - 2 - tail.len();
            lines.push(Line {
                number: u16::from_le_bytes([low, high]),
                false_link: (usize::from(link) != next).then_some(link),
                bytes: &rest[..length],
            });
        }
        Ok(Program { address, lines, tail })
    }

    fn could_be_typed(&self) -> bool {
        let is_ordinary = |line: &Line| {
            line.number <= MAX_LINE_NUMBER && (1..=MAX_LINE_BYTES).contains(&line.bytes.len())
        };
        self.lines.iter().all(is_ordinary) && self.lines.is_sorted_by(|a, b| a.number < b.number)
    }
}

/// Whether a file is a BASIC program rather than machine code or a document.
pub fn is_program(file: &[u8]) -> bool {
    Program::parse(file).is_ok_and(|program| match program.lines.first() {
        // Tools that leave the links for BASIC to mend still use its usual address.
        Some(first) => first.false_link.is_none() || program.address == BASIC_START,
        None => program.address == BASIC_START && program.tail == END_OF_PROGRAM,
    })
}

/// How many bytes of a BASIC program are its lines and their end mark, if its links are all true.
pub fn length_of_lines(file: &[u8]) -> Option<usize> {
    let program = Program::parse(file).ok()?;
    let after = program.tail.strip_prefix(&END_OF_PROGRAM)?;
    let is_linked = program.lines.iter().all(|line| line.false_link.is_none());
    (is_linked && !program.lines.is_empty()).then(|| file.len() - 2 - after.len())
}

/// Whether a file is BASIC from a machine that keeps it at another address, such as the PET's $0401
/// or the VIC-20's $1001, and fits the C64's memory at its own.
pub fn is_saved_elsewhere(file: &[u8]) -> bool {
    let fits = |bytes: &[u8]| usize::from(BASIC_START) + bytes.len() <= MEMORY_SIZE;
    prg::split(file).is_some_and(|(address, bytes)| address != BASIC_START && fits(bytes))
        && length_of_lines(file).is_some()
}

/// The listing of any program file, in petcat's letter case.
pub fn list(file: &[u8]) -> Result<String, Error> {
    let program = Program::parse(file)?;
    // With no small letter in any statement, the capitals would be read back unshifted. And lines
    // that look wrapped, or strings that look like names of keys, must be taken as they stand.
    let text = |charset, verbatim| write(&program, charset, verbatim);
    let reads_back =
        |text: &String| super::tokenise(text.as_bytes()).is_ok_and(|bytes| bytes == file);
    let styles = [(Charset::Lower, false), (Charset::Upper, false), (Charset::Lower, true)];
    let mut texts = styles.into_iter().map(|(charset, verbatim)| text(charset, verbatim));
    Ok(texts.find(reads_back).unwrap_or_else(|| text(Charset::Upper, true)))
}

fn write(program: &Program, charset: Charset, verbatim: bool) -> String {
    let mut text = String::new();
    if program.address != BASIC_START {
        text += &format!(".address ${:04x}\n", program.address);
    }
    if verbatim || !program.could_be_typed() {
        text += ".verbatim\n";
    }
    for line in &program.lines {
        if let Some(link) = line.false_link {
            text += &format!(".link ${link:04x}\n");
        }
        text += &format!("{} {}\n", line.number, line_text(line.bytes, charset));
    }
    if program.tail.is_empty() {
        text += ".bytes\n";
    } else if program.tail != END_OF_PROGRAM || program.lines.is_empty() {
        for row in program.tail.chunks(24) {
            text += ".bytes";
            text.extend(row.iter().map(|byte| format!(" {byte:02x}")));
            text += "\n";
        }
    }
    text
}

/// Works from the right, so that each byte is checked against the text that will follow it, and is
/// written by number where the tokeniser would make something else of it.
pub fn line_text(bytes: &[u8], charset: Charset) -> String {
    let mut context = Context::default();
    let mut contexts = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        contexts.push(context);
        context.advance(byte);
    }
    let mut words = VecDeque::new();
    let mut following: Vec<Symbol> = Vec::new();
    for (index, (&byte, context)) in bytes.iter().zip(contexts).enumerate().rev() {
        let is_outermost = index == 0 || index == bytes.len() - 1;
        let mut word = match keyword(byte) {
            Some(word) if context.is_statement() => petscii::escape(word.as_bytes(), charset),
            _ if byte == b' ' && is_outermost => "{space}".into(),
            _ if byte == PI => "π".into(),
            _ => petscii::spell(byte, charset),
        };
        let own = symbols(&as_read(&word, charset)).unwrap_or_default();
        let mut ahead = [&own[..], &following].concat();
        if context.next_byte(&ahead) != (byte, own.len()) {
            word = format!("{{${byte:02x}}}");
            ahead = vec![Symbol::Raw(byte)];
        }
        ahead.truncate("RESTORE".len());
        following = ahead;
        words.push_front(word);
    }
    words.into_iter().collect()
}

/// In an all-capital listing the tokeniser takes capitals for the plain letters.
fn as_read(word: &str, charset: Charset) -> String {
    match charset {
        Charset::Upper => word.to_ascii_lowercase(),
        Charset::Lower => word.to_owned(),
    }
}
