//! BASIC listings as text, to and from the program files that the C64 loads.
//!
//! A listing is numbered lines, in any order and either case, with `{…}` names for control codes.
//! Directives describe programs that could not have been typed in, so that every file has a
//! listing that gives its bytes back. `docs/listings.md` has the whole format.

mod detect;
mod layout;
mod letter_case;
mod list;
mod role;
mod shape;
mod source;
mod spelling;
mod tokenise;
mod tokens;
mod wrapping;

#[cfg(test)]
mod layout_tests;
#[cfg(test)]
mod tests;

pub use detect::share_of_listing;
pub use list::{is_program, is_saved_elsewhere, length_of_lines, line_text, list};
pub use tokenise::{read, tokenise};

use super::petscii;
use super::prg::BASIC_START;

const MAX_LINE_NUMBER: u16 = 63999;
/// BASIC finds the end of a line with an 8-bit index that also counts the link and the number.
const MAX_LINE_BYTES: usize = 250;
/// The memory from $0801 up to the BASIC ROM.
pub const MAX_PROGRAM_BYTES: usize = 38911;
/// A null link.
const END_OF_PROGRAM: [u8; 2] = [0, 0];

/// Why a text is not a listing, or a file not a program.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// `line` counts the lines of the text file, from 1.
    #[error("line {line}{}: {cause}", .number.map_or(String::new(), |n| format!(" (BASIC line {n})")))]
    Line { line: usize, number: Option<u16>, cause: Cause },
    #[error(transparent)]
    TooManyLines(#[from] super::markup::TooManyLines),
    #[error(transparent)]
    Encoding(#[from] super::text::UnknownEncoding),
    #[error("the listing has no numbered lines")]
    Empty,
    #[error("the file is too short to be a program: it has no load address")]
    NoLoadAddress,
    #[error("the file is too long to be a program: the C64 has 64 KiB of memory")]
    LongerThanMemory,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("it has no line number; if it continues the line before, join the two")]
    NoLineNumber,
    #[error(
        "it looks like the wrapped end of the line before; join the two, or put a blank after its \
         number if it is a line of its own"
    )]
    Wrapped,
    #[error("line numbers go up to {MAX_LINE_NUMBER}")]
    LineNumberTooHigh,
    #[error("line {0} has the same line number and other text")]
    Duplicate(usize),
    #[error("it is longer than the {MAX_LINE_BYTES} bytes that BASIC allows a line")]
    LineTooLong,
    #[error("code 0 would end the line; use CHR$(0)")]
    ZeroByte,
    #[error("the program no longer fits the C64's memory")]
    OutOfMemory,
    #[error(
        "the program no longer fits the {MAX_PROGRAM_BYTES} bytes that BASIC has; shorten it, or add \
         a line .verbatim to load it all the same"
    )]
    PastBasicMemory,
    #[error(
        "expected .address $XXXX, .link $XXXX, .bytes XX XX …, .capitals plain, .capitals shifted \
         or .verbatim"
    )]
    BadDirective,
    #[error(transparent)]
    Text(#[from] petscii::Error),
}
