//! The formats that give each cell a character or a line: plaintext, Life 1.05 and Life 1.06.

use super::{Draft, Error, Pattern, Rule};
use crate::media::markup::Row;

pub const LIVE: [char; 5] = ['O', 'o', '*', 'X', 'x'];

pub fn is_row(line: &str) -> bool {
    line.chars().all(|c| c == '.' || c.is_whitespace() || LIVE.contains(&c))
}

/// Two whole numbers and nothing else.
pub fn coordinates(line: &str) -> Option<(i64, i64)> {
    let mut words = line
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty());
    // Half the range leaves room to add a place within a block.
    let mut number =
        || words.next()?.parse().ok().filter(|value: &i64| value.unsigned_abs() < 1 << 62);
    let pair = number().zip(number());
    pair.filter(|_| words.next().is_none())
}

/// `!` comments, then rows of `.` and `O`. A short or empty row is dead to its end. Where dots are
/// the dead cells, blanks only indent a row or space it out; otherwise they are the dead cells.
pub fn read_plaintext(rows: &[Row], draft: &mut Draft) -> Result<(), Error> {
    let has_dots = rows.iter().any(|row| row.text.contains('.') && is_row(&row.text));
    let mut y = 0;
    let mut widths = Vec::new();
    for Row { place: number, text: line, .. } in rows {
        if let Some(comment) = line.trim_start().strip_prefix('!') {
            draft.add_comment('C', comment)?;
        } else if let Some(comment) = line.trim_start().strip_prefix('#') {
            draft.add_hash_line(comment)?;
        } else {
            let row = if has_dots { line.split_whitespace().collect() } else { line.to_owned() };
            read_row(&row, *number, (0, y), draft)?;
            widths.extend((!row.is_empty()).then_some(row.len()));
            y += 1;
        }
    }
    // Where rows leave out their last dead cells, few end with one.
    let is_padded =
        rows.iter().filter(|row| is_row(&row.text) && row.text.trim_end().ends_with('.')).count()
            > 1;
    if let [first, others @ .., last] = &widths[..]
        && is_padded
        && last < first
        && others.iter().all(|width| width == first)
    {
        draft
            .notes
            .push("its last row is shorter than all the others, so it may be cut short".into());
    }
    Ok(())
}

/// Blocks of `.` and `*`, each under a line `#P x y`. An empty row is a single `.`.
pub fn read_life_105(rows: &[Row], draft: &mut Draft) -> Result<(), Error> {
    let (mut x, mut y) = (0, 0);
    for (number, line) in significant_lines(rows) {
        if let Some(place) = line.strip_prefix("#P").or(line.strip_prefix("#p")) {
            let place = if place.is_empty() { "0 0" } else { place };
            (x, y) = coordinates(place)
                .ok_or_else(|| Error::unexpected(number, line, "a block's place: #P x y"))?;
        } else if let Some(comment) = line.strip_prefix('#') {
            draft.add_hash_line(comment)?;
        } else {
            read_row(line, number, (x, y), draft)?;
            y += 1;
        }
    }
    Ok(())
}

/// A line `x y` for each live cell.
pub fn read_life_106(rows: &[Row], draft: &mut Draft) -> Result<(), Error> {
    for (number, line) in significant_lines(rows) {
        if let Some(comment) = line.strip_prefix('#') {
            draft.add_hash_line(comment)?;
        } else {
            let (x, y) = coordinates(line)
                .ok_or_else(|| Error::unexpected(number, line, "a cell's place: x y"))?;
            draft.add_cell(x, y)?;
        }
    }
    Ok(())
}

fn significant_lines(rows: &[Row]) -> impl Iterator<Item = (usize, &str)> {
    rows.iter().filter(|row| !row.is_blank()).map(|row| (row.place, row.text.trim()))
}

fn read_row(row: &str, line: usize, (left, y): (i64, i64), draft: &mut Draft) -> Result<(), Error> {
    for (x, character) in (left..).zip(row.chars()) {
        if LIVE.contains(&character) {
            draft.add_cell(x, y)?;
        } else if character != '.' && !character.is_whitespace() {
            return Err(Error::unexpected(
                line,
                character,
                "a cell: . for a dead one, O or * for a live one",
            ));
        }
    }
    Ok(())
}

pub fn write_plaintext(pattern: &Pattern) -> String {
    let mut rows = vec![vec!['.'; pattern.width]; pattern.height];
    for &(y, x) in &pattern.cells {
        rows[usize::from(y)][usize::from(x)] = 'O';
    }
    let comments = pattern.comments.iter().map(|(letter, text)| match letter {
        'N' => format!("!Name: {text}"),
        'O' => format!("!Author: {text}"),
        _ => format!("!{text}"),
    });
    let rule = (pattern.rule != Rule::CONWAY).then(|| format!("!Rule: {}", pattern.rule));
    comments
        .chain(rule)
        .chain(rows.into_iter().map(String::from_iter))
        .map(|line| line + "\n")
        .collect()
}
