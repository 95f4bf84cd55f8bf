//! What assemblers and linkers write for debuggers: labels, breakpoints and source lines. The kind
//! of a file is told from its text.

mod kick;
mod labels;
mod ld65;
#[cfg(test)]
mod tests;

use super::limits::DEBUG_INFO;
use super::text::{self, excerpt};

#[derive(Debug, Default, PartialEq)]
pub struct DebugInfo {
    pub labels: Vec<Label>,
    pub breaks: Vec<Break>,
    pub files: Vec<String>,
    pub spans: Vec<Span>,
}

#[derive(Debug, PartialEq)]
pub struct Label {
    pub name: String,
    pub address: u16,
    /// The device number, if the file says that it is a drive's.
    pub drive: Option<u8>,
    /// It is known to be a number, and no place.
    pub is_constant: bool,
}

/// With neither flag, on execution.
#[derive(Debug, PartialEq)]
pub struct Break {
    pub start: u16,
    pub end: u16,
    pub on_load: bool,
    pub on_store: bool,
}

/// The bytes that a line has made, `end` included.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub start: u16,
    pub end: u16,
    /// Its place in [`DebugInfo::files`].
    pub file: usize,
    pub line: u32,
    pub language: Language,
    pub is_data: bool,
}

/// In the order in which a reader wants them, where several lines have made the same byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Assembly,
    Macro,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("it is longer than {DEBUG_INFO}")]
    TooLong,
    #[error(transparent)]
    Encoding(#[from] text::UnknownEncoding),
    #[error("line {number}, `{text}`, is not {expected}")]
    Line { number: usize, text: String, expected: &'static str },
    #[error("the debug file is cut short")]
    CutShort,
}

pub fn read(file: &[u8]) -> Result<DebugInfo, Error> {
    if file.len() > DEBUG_INFO.0 {
        return Err(Error::TooLong);
    }
    let text = text::decode(file);
    text::check_encoding(&text)?;
    let start = text.trim_start();
    let version = start.strip_prefix("version").map(str::trim_start);
    match () {
        _ if start.starts_with('<') => kick::read(&text),
        _ if version.is_some_and(|rest| rest.starts_with("major=")) => ld65::read(&text),
        _ => labels::read(&text),
    }
}

/// Hands on each line that is not blank, without the blanks around it. `read` says whether it is
/// what was `expected`.
fn each_line<'a>(
    text: &'a str,
    expected: &'static str,
    mut read: impl FnMut(&'a str) -> Option<()>,
) -> Result<(), Error> {
    let lines = text
        .lines()
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || text::is_invisible(c)));
    match lines.zip(1..).find(|&(line, _)| !line.is_empty() && read(line).is_none()) {
        Some((line, number)) => Err(Error::Line { number, text: excerpt(line), expected }),
        None => Ok(()),
    }
}

/// In `radix`, unless it has a mark of its own.
fn number(text: &str, radix: u32) -> Option<u64> {
    let marks = [("$", 16), ("0x", 16), ("%", 2)];
    let marked =
        marks.into_iter().find_map(|(mark, radix)| Some((text.strip_prefix(mark)?, radix)));
    let (digits, radix) = marked.unwrap_or((text, radix));
    u64::from_str_radix(digits, radix).ok()
}

impl DebugInfo {
    /// One whose value is no address is left out.
    fn add_label(&mut self, name: String, value: u64) -> Option<&mut Label> {
        let address = value.try_into().ok()?;
        Some(self.labels.push_mut(Label { name, address, drive: None, is_constant: false }))
    }
}
