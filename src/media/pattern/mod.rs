//! Life patterns: RLE, plaintext, Life 1.05 and Life 1.06 in; RLE and plaintext out. Every
//! [`Pattern`] follows a rule of birth and survival and lies within BIG LIFE's plane.

mod format;
mod grid;
mod rle;
mod rule;

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::markup::{self, Row};
use super::text::{self, printable};
use format::{Evidence, Format};

pub use format::share_of_pattern;
pub use rule::Rule;

/// The extensions that make a file a pattern when its content does not say.
pub const EXTENSIONS: [&str; 4] = ["rle", "cells", "lif", "life"];

/// What the names of patterns on a C64 disk end with.
pub const DISK_SUFFIX: &[u8] = b".LIF";

/// Cells along each side of BIG LIFE's plane.
pub const PLANE: u64 = 1 << 16;
/// More than BIG LIFE holds however they lie, so reading can stop here.
const MOST_CELLS: usize = 60_000;
const LARGEST_DRAWING: usize = 4_000_000;

/// Why a file is not a pattern that BIG LIFE can take. Lines count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "the pattern is for another rule, \"{0}\"; BIG LIFE plays those of two states that count eight neighbours, such as B36/S23"
    )]
    OtherRule(String),
    #[error("the pattern's rule, {0}, has B0, which would fill BIG LIFE's whole plane at once")]
    BirthFromNothing(Rule),
    #[error("the pattern is for a bounded grid, \"{0}\"; BIG LIFE's plane is open")]
    BoundedGrid(String),
    #[error(
        "the pattern is too large: it spans {0} by {1} cells, and BIG LIFE's plane has 65536 by 65536"
    )]
    LargerThanPlane(u64, u64),
    #[error(
        "the pattern is too large: it has more than {MOST_CELLS} live cells, which BIG LIFE's memory does not hold"
    )]
    TooManyCells,
    #[error("the pattern is too large: line {0} has a run far longer than BIG LIFE's plane")]
    RunTooLong(usize),
    #[error("the pattern is too large to draw: it spans {0} by {1} cells")]
    TooLargeToDraw(usize, usize),
    #[error("this is a pattern in {0} format; save it as RLE first")]
    OtherFormat(&'static str),
    #[error("the pattern is cut short: {0}; get a whole copy, which ends with !")]
    CutShort(String),
    #[error("line {0} has LifeHistory's boundary cells, F, which BIG LIFE lacks; remove them")]
    Boundary(usize),
    #[error(transparent)]
    TooManyLines(#[from] markup::TooManyLines),
    #[error(transparent)]
    Encoding(#[from] text::UnknownEncoding),
    #[error("there is no Life pattern in the file")]
    NoPattern,
    #[error("line {line}: \"{found}\" is not {expected}")]
    Unexpected { line: usize, found: String, expected: &'static str },
}

impl Error {
    fn unexpected(line: usize, found: impl ToString, expected: &'static str) -> Error {
        Error::Unexpected { line, found: text::excerpt(&found.to_string()), expected }
    }
}

fn decode(file: &[u8]) -> String {
    text::tidy(&text::decode(file))
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    /// Each with its RLE letter: `N` for the name, `O` for the author, `C` for anything else.
    comments: Vec<(char, String)>,
    rule: Rule,
    cells: Vec<(u16, u16)>,
    width: usize,
    height: usize,
}

impl Pattern {
    /// Reads what is known to be a pattern, in any of the formats.
    pub fn parse(file: &[u8]) -> Result<Pattern, Error> {
        Pattern::read(file, true, &mut Vec::new())
    }

    /// The same with a note for each guess. `is_named` tells whether the file's name is a pattern's.
    pub fn read(file: &[u8], is_named: bool, notes: &mut Vec<String>) -> Result<Pattern, Error> {
        let text = decode(file);
        text::check_encoding(&text)?;
        let all = markup::rows(&text, format::is_start)?;
        let found = format::locate(&all).ok_or(Error::NoPattern)?;
        let rows = &all[found.rows.clone()];
        let mut draft = Draft::default();
        all[..found.rows.start].iter().try_for_each(|row| draft.add_text(row))?;
        match found.format {
            Format::Rle => rle::read(rows, &mut draft)?,
            Format::Plaintext => grid::read_plaintext(rows, &mut draft)?,
            Format::Life105 => grid::read_life_105(rows, &mut draft)?,
            Format::Life106 => grid::read_life_106(rows, &mut draft)?,
            Format::Other(name) => return Err(Error::OtherFormat(name)),
        }
        let after = &all[found.rows.end..];
        draft.text.extend(after.iter().filter(|row| !row.is_blank()).cloned());
        if found.evidence < Evidence::Declared && !is_named {
            notes.push("it has no header, and was taken for a Life pattern by its looks".into());
        }
        notes.extend(markup::skipped(&Vec::from_iter(&draft.text), "pattern"));
        notes.append(&mut draft.notes);
        if after.iter().any(|row| rle::is_header(&row.text)) {
            notes.push(rle::SEVERAL.into());
        }
        if draft.cells.is_empty() {
            notes.push("the pattern has no live cell".into());
        }
        draft.finish()
    }

    /// From rows and columns.
    pub fn of_cells(cells: Vec<(u16, u16)>, rule: Rule, comment: &str) -> Result<Pattern, Error> {
        let cells = cells.into_iter().map(|(y, x)| (y.into(), x.into())).collect();
        let comments = vec![('C', comment.into())];
        Draft { comments, rule: Some(rule), cells, ..Draft::default() }.finish()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Row, then column, from the top left of the box round them, in reading order.
    pub fn cells(&self) -> &[(u16, u16)] {
        &self.cells
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn to_rle(&self) -> String {
        rle::write(self)
    }

    /// A picture in the plaintext format, with its comments above it.
    pub fn to_plaintext(&self) -> Result<String, Error> {
        if self.width * self.height > LARGEST_DRAWING {
            return Err(Error::TooLargeToDraw(self.width, self.height));
        }
        Ok(grid::write_plaintext(self))
    }
}

/// What a reader has found so far.
#[derive(Default)]
struct Draft {
    comments: Vec<(char, String)>,
    rule: Option<Rule>,
    cells: BTreeSet<(i64, i64)>,
    /// The rows around the pattern that are no part of its format.
    text: Vec<Row>,
    notes: Vec<String>,
}

impl Draft {
    fn add_cell(&mut self, x: i64, y: i64) -> Result<(), Error> {
        self.cells.insert((y, x));
        if self.cells.len() > MOST_CELLS { Err(Error::TooManyCells) } else { Ok(()) }
    }

    /// A rule from a comment, which does not overrule an earlier one or the header's.
    fn add_rule(&mut self, text: &str) -> Result<(), Error> {
        let named = rule::read(text)?.0;
        self.take_rule(self.rule.unwrap_or(named), Some(named));
        Ok(())
    }

    fn take_rule(&mut self, rule: Rule, other: Option<Rule>) {
        self.rule = Some(rule);
        if let Some(other) = other.filter(|&other| other != rule) {
            self.notes.push(format!("it names two rules; {rule} was taken, and not {other}"));
        }
    }

    /// Text above a pattern is kept as its comment.
    fn add_text(&mut self, row: &Row) -> Result<(), Error> {
        if let Some(comment) = row.text.trim().strip_prefix('#') {
            return self.add_hash_line(comment);
        }
        if !row.is_blank() {
            self.text.push(row.clone());
        }
        self.add_comment('C', &row.text)
    }

    /// A comment may be the only place that names the rule, as in `!Rule: B36/S23`.
    fn add_comment(&mut self, letter: char, text: &str) -> Result<(), Error> {
        let text = printable(text.replace('\t', " ").trim());
        let text = text.as_str();
        let (label, value) = text.split_once([':', '=']).unwrap_or_default();
        let (letter, text) = match label.trim().to_ascii_lowercase().as_str() {
            "name" => ('N', value.trim()),
            "author" => ('O', value.trim()),
            "rule" if !value.trim().contains(' ') => return self.add_rule(value),
            _ => (letter, text),
        };
        if !text.is_empty() {
            self.comments.push((letter, text.to_owned()));
        }
        Ok(())
    }

    /// Takes a line that starts with `#`, given without it. `#R` is a rule or, in RLE, a position.
    fn add_hash_line(&mut self, line: &str) -> Result<(), Error> {
        let mut characters = line.chars();
        let letter = characters.next().unwrap_or(' ').to_ascii_uppercase();
        let rest = characters.as_str();
        match letter {
            _ if line.starts_with("CXRLE") || line.to_ascii_lowercase().starts_with("life 1.") => {
                Ok(())
            }
            _ if rest.starts_with(char::is_alphabetic) => self.add_comment('C', line),
            'R' if grid::coordinates(rest).is_none() => self.add_rule(rest),
            'P' | 'R' => Ok(()),
            'N' | 'O' => self.add_comment(letter, rest),
            'C' | 'D' => self.add_comment('C', rest),
            _ => self.add_comment('C', line),
        }
    }

    fn finish(self) -> Result<Pattern, Error> {
        let extent = |axis: fn(&(i64, i64)) -> i64| {
            let places = self.cells.iter().map(axis);
            let ends = places.clone().min().zip(places.max());
            ends.map_or((0, 0), |(first, last)| (first, last.abs_diff(first).saturating_add(1)))
        };
        let ((top, height), (left, width)) = (extent(|cell| cell.0), extent(|cell| cell.1));
        if width > PLANE || height > PLANE {
            return Err(Error::LargerThanPlane(width, height));
        }
        Ok(Pattern {
            cells: self.cells.iter().map(|&(y, x)| ((y - top) as u16, (x - left) as u16)).collect(),
            comments: self.comments,
            rule: self.rule.unwrap_or(Rule::CONWAY),
            width: width as usize,
            height: height as usize,
        })
    }
}
