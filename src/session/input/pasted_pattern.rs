//! A Life pattern that is pasted or typed into a Life program, whose keys it would work as commands.

use anyhow::{Context, Result, ensure};

use super::handover::Delivery;
use crate::life::big_life::{self, Field};
use crate::life::disk;
use crate::machine::Machine;
use crate::media::pattern::Pattern;
use crate::media::petscii::{self, Charset};
use crate::session::Session;
use crate::session::big_life::running;
use crate::session::input::keys::Chord;
use crate::session::kernal::Kernal;
use crate::session::script::player::Step;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

fn life_is_loaded(machine: &Machine) -> bool {
    disk::editor_is_loaded(machine.ram())
}

/// Whether a text that is to be typed is meant as a pattern, be it faulty or only part of one.
pub fn is_in_text(text: &str, machine: &Machine) -> bool {
    life_is_loaded(machine) && text.split(LINE_ENDS).any(is_line_of_pattern)
}

/// Nobody pastes several lines, or RLE's signs, to work a Life program by its keys. Once it is
/// halted, they may be BASIC.
pub fn is_in_clipboard(text: &str, machine: &Machine) -> bool {
    let is_running = || life_is_loaded(machine) && Kernal::of(machine).cursor_row().is_none();
    is_in_text(text, machine)
        || text.trim().contains(['\n', '\r', '$', '!', '#', '=']) && is_running()
}

/// The text of these keys, if it is meant as a pattern.
pub fn in_keys(chords: &[Chord], machine: &Machine) -> Option<String> {
    let codes = || Vec::from_iter(chords.iter().map(|chord| chord.code()));
    let text = life_is_loaded(machine).then(|| petscii::plain_text(&codes(), Charset::Lower))?;
    is_in_text(&text, machine).then_some(text)
}

/// None of these is a line of BASIC or a sensible run of a Life program's keys.
fn is_line_of_pattern(line: &str) -> bool {
    let signs = signs_of(line);
    let is_comment = signs.starts_with(['#', '!']) && signs.len() > 1;
    let is_picture = signs.contains('.')
        && signs.contains(['o', '*'])
        && signs.chars().all(|sign| ".o*".contains(sign));
    is_comment || is_picture || is_line_of_rle(line)
}

fn is_line_of_rle(line: &str) -> bool {
    let signs = signs_of(line);
    let slips = signs.chars().filter(|&sign| !"0123456789bo$!".contains(sign)).count();
    let is_runs = match signs.contains(['$', '!']) {
        true => slips * 5 <= signs.len(),
        false => slips == 0 && signs.contains(|sign: char| sign.is_ascii_digit()),
    };
    signs.starts_with("x=") && signs.contains(",y=") || is_runs && signs.contains('o')
}

fn signs_of(line: &str) -> String {
    line.to_ascii_lowercase().replace(char::is_whitespace, "")
}

/// The pattern, and what the user should know of how it was read.
fn field_in(text: &str, machine: &Machine) -> Result<(Field, Vec<String>)> {
    let read = || {
        ensure!(big_life::is_loaded(machine.ram()), "only BIG LIFE takes a pasted pattern");
        // A file may lack its end mark, but a selection that does has stopped too soon.
        let lines = text.split(LINE_ENDS).filter(|line| !line.trim_start().starts_with('#'));
        let mut rle = lines.skip_while(|line| !is_line_of_rle(line)).peekable();
        let is_whole = rle.peek().is_none() || rle.any(|line| line.contains('!'));
        ensure!(is_whole, "the pattern is cut short: RLE ends with !");
        let mut notes = Vec::new();
        let pattern = Pattern::read(text.as_bytes(), true, &mut notes)?;
        ensure!(!pattern.cells().is_empty(), "the pattern has no live cell");
        Ok((Field::of(&pattern)?, notes))
    };
    read().context("nothing was pasted")
}

impl Session {
    /// A running BIG LIFE is handed the pattern. One that is halted, or of the first release,
    /// starts afresh.
    pub(in crate::session) fn step_for_pattern(&mut self, text: &str) -> Option<Step> {
        match running(&self.machine) {
            Some(_) => self.read_field(text).map(|field| Step::Deliver(Delivery::of(field))),
            None => Some(Step::Pattern(text.into())),
        }
    }

    /// Starts BIG LIFE afresh with the pattern, which works whatever it is busy with. The steps
    /// that follow go on.
    pub(in crate::session) fn restart_with_pattern(&mut self, text: &str) {
        let Some(field) = self.read_field(text) else { return };
        self.notify("the pasted pattern has replaced the field; rewind brings the old one back");
        self.end_writes();
        self.machine.reset();
        self.controls.player.run_after_boot(field.in_program());
    }

    /// Tells the user of each guess, or of the fault.
    fn read_field(&mut self, text: &str) -> Option<Field> {
        let read = field_in(text, &self.machine);
        let (field, notes) = read.map_err(|error| self.notify(format!("{error:#}"))).ok()?;
        notes.iter().for_each(|note| self.notify(format!("the pasted pattern: {note}")));
        Some(field)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faulty_and_partial_patterns_are_told_from_keys_and_basic() {
        for line in ["#N Glider", "x=3, y=", "bo$2bq$3o!", "24bo", "O!", ".O.", "!Name: Glider"] {
            assert!(is_line_of_pattern(line), "{line}");
        }
        for line in ["e6t8tb", "bfsfoo!", "bob", "**", "130 goto 110", "x=3:y=4", "10 o$=\"\"", ""]
        {
            assert!(!is_line_of_pattern(line), "{line}");
        }
    }
}
