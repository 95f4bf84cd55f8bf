//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use std::fmt::Write;

use super::rule::{self, States};
use super::{Draft, Error, Pattern};
use crate::media::markup::Row;

pub const SEVERAL: &str =
    "it holds several patterns, and the first was taken; give another a file of its own";
const LINE_WIDTH: usize = 70;
/// Far beyond the plane, yet the runs of the largest file add up to less than `i64::MAX`.
const LONGEST_RUN: i64 = 1 << 36;

pub fn is_header(line: &str) -> bool {
    let value = line
        .trim_start()
        .strip_prefix(['x', 'X'])
        .and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some_and(|value| {
        let rest =
            value.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || c == ',');
        rest.strip_prefix(['y', 'Y']).is_some_and(|rest| rest.trim_start().starts_with('='))
    })
}

/// What a pattern's first line says.
#[derive(Clone, Copy, Default)]
struct Header {
    /// 0 if it does not say.
    height: i64,
    states: States,
}

/// The header's size is not trusted, since published files get it wrong. It only shows whether a
/// pattern has lost rows.
pub fn read(rows: &[Row], draft: &mut Draft) -> Result<(), Error> {
    let mut before_header = rows.iter().any(|row| is_header(&row.text));
    let mut pen = Pen::default();
    for (index, row) in rows.iter().enumerate() {
        let mut runs = row.text.trim();
        if let Some(comment) = runs.strip_prefix('#') {
            draft.add_hash_line(comment)?;
            continue;
        } else if before_header && is_header(runs) {
            before_header = false;
            // The end of the file may have taken half of the rule.
            if !runs.contains(['$', '!']) && rows[index + 1..].iter().all(Row::is_blank) {
                break;
            }
            (pen.header, runs) = read_header(runs, draft)?;
        } else if let (true, Some(comment)) = (before_header, runs.strip_prefix('!')) {
            draft.add_comment('C', comment.trim_start_matches('!'))?;
            continue;
        } else if before_header {
            draft.add_text(row)?;
            continue;
        }
        for character in runs.chars() {
            if character == '!' {
                if rows[index + 1..].iter().any(|row| is_header(&row.text)) {
                    draft.notes.push(SEVERAL.into());
                }
                return pen.lift(true, draft);
            }
            pen.take(character, row.place, draft)?;
        }
    }
    pen.lift(false, draft)
}

/// Takes the rule. Also returns what follows the header, for a file whose lines have been run together.
fn read_header<'a>(line: &'a str, draft: &mut Draft) -> Result<(Header, &'a str), Error> {
    let after_last_equals =
        line.split('!').next().and_then(|before| before.rfind('=')).unwrap_or_default();
    let value = line[after_last_equals + 1..].trim_start();
    let runs = match value.split_once(char::is_whitespace) {
        Some((_, runs)) if runs.contains(['$', '!']) => runs,
        _ => "",
    };
    let header = &line[..line.len() - runs.len()];
    let height = header.split('=').nth(2).map(str::trim_start).unwrap_or_default();
    let digits = height.bytes().take_while(u8::is_ascii_digit).count();
    let mut found = Header { height: height[..digits].parse().unwrap_or(0), ..Header::default() };
    if let Some(start) = header.to_ascii_lowercase().find("rule") {
        let value = header[start + "rule".len()..].trim_start().trim_start_matches('=');
        // Another field may follow; a comma can also be part of a bounded grid's size.
        let end =
            value.find('=').and_then(|equals| value[..equals].rfind(',')).unwrap_or(value.len());
        let (rule, states) = rule::read(value[..end].trim_end().trim_end_matches([',', ';']))?;
        draft.take_rule(rule, draft.rule);
        found.states = states;
    }
    Ok((found, runs))
}

#[derive(Default)]
struct Pen {
    header: Header,
    has_started: bool,
    has_marks: bool,
    x: i64,
    y: i64,
    count: i64,
}

impl Pen {
    fn take(&mut self, character: char, line: usize, draft: &mut Draft) -> Result<(), Error> {
        let run = self.count.max(1);
        match character {
            _ if character.is_whitespace() => return Ok(()),
            '0'..='9' => {
                self.count = self.count * 10 + i64::from(character as u8 - b'0');
                return if self.count > LONGEST_RUN {
                    Err(Error::RunTooLong(line))
                } else {
                    Ok(())
                };
            }
            '$' => (self.x, self.y) = (0, self.y + run),
            'F' if self.header.states == States::Marked => return Err(Error::Boundary(line)),
            'B'..='X' if self.header.states == States::Marked => {
                self.has_marks = true;
                let is_alive = (character as u8 - b'A').is_multiple_of(2);
                return self.take(if is_alive { 'o' } else { 'b' }, line, draft);
            }
            'b' | 'B' | '.' => self.x += run,
            // Some files mark chosen live cells with x, y or z.
            'o' | 'O' | 'A' | '*' | 'x' | 'y' | 'z' => {
                (self.x..self.x + run).try_for_each(|x| draft.add_cell(x, self.y))?;
                self.x += run;
            }
            _ => {
                return Err(Error::unexpected(
                    line,
                    character,
                    "part of RLE: a count, b, o, $ or !",
                ));
            }
        }
        (self.count, self.has_started) = (0, true);
        Ok(())
    }

    /// Ends the pattern, at its `!` or at the end of the file.
    fn lift(&self, is_closed: bool, draft: &mut Draft) -> Result<(), Error> {
        let (rows, height) = (self.y + i64::from(self.x > 0), self.header.height);
        let lacks_rows = rows < height;
        let note = match is_closed {
            false if !self.has_started => return Err(Error::CutShort("it has no cells".into())),
            false if lacks_rows => {
                return Err(Error::CutShort(format!("it stops after {rows} of its {height} rows")));
            }
            false if self.count > 0 => return Err(Error::CutShort("it stops within a run".into())),
            false => Some("it lacks the closing !, so it may be cut short".into()),
            true if self.has_started && self.y + 1 < height => Some(format!(
                "it has {} rows where its header says {height}, so a part may be missing",
                self.y + 1
            )),
            true => None,
        };
        draft.notes.extend(note);
        if self.has_marks {
            draft.notes.push("its marks and history were left out, and its live cells kept".into());
        }
        Ok(())
    }
}

pub fn write(pattern: &Pattern) -> String {
    let mut text = String::new();
    for (letter, comment) in &pattern.comments {
        let _ = writeln!(text, "#{letter} {comment}");
    }
    let _ =
        writeln!(text, "x = {}, y = {}, rule = {}", pattern.width, pattern.height, pattern.rule);
    let mut line_start = text.len();
    let mut put = |count: usize, tag: char| {
        let item = match count {
            0 => return,
            1 => tag.to_string(),
            _ => format!("{count}{tag}"),
        };
        if text.len() - line_start + item.len() > LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        }
        text += &item;
    };
    let (mut x, mut y) = (0, 0);
    for run in pattern.cells.chunk_by(|one, next| one.0 == next.0 && next.1 - one.1 == 1) {
        let (row, column) = (usize::from(run[0].0), usize::from(run[0].1));
        if row != y {
            put(row - y, '$');
            (x, y) = (0, row);
        }
        put(column - x, 'b');
        put(run.len(), 'o');
        x = column + run.len();
    }
    put(1, '!');
    text + "\n"
}
