//! Lines that wait their turn: those of files and of checkpoints, and the rest of a line.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::host::monitor::controls::Target;
use crate::host::{read_file, shown};
use crate::media::{limits, text};

/// A file may play itself.
const DEEPEST: usize = 16;

#[derive(Default)]
pub struct Playback {
    /// Each with the number of files that have led to it.
    lines: VecDeque<(String, usize)>,
    /// The machine has come to the stop that the lines wait for.
    pub is_released: bool,
    /// The machine runs after the last line, as after a file of `-moncommands`.
    pub ends_by_resuming: bool,
}

pub enum Next {
    Line(String, usize),
    Resume,
}

impl Playback {
    pub fn has_work(&self) -> bool {
        self.is_released && (!self.lines.is_empty() || self.ends_by_resuming)
    }

    pub fn next(&mut self) -> Option<Next> {
        match self.lines.pop_front() {
            Some((line, depth)) => Some(Next::Line(line, depth)),
            None => std::mem::take(&mut self.ends_by_resuming).then_some(Next::Resume),
        }
    }

    /// A last line that resumes the machine leaves the next stop to the user.
    pub fn note_resumption(&mut self) {
        self.ends_by_resuming &= !self.is_released || !self.lines.is_empty();
        self.is_released = false;
    }

    pub fn put_first(&mut self, lines: Vec<String>, depth: usize) {
        lines.into_iter().rev().for_each(|line| self.lines.push_front((line, depth)));
    }

    pub fn put_file_first(&mut self, target: &mut Target, file: &Path, depth: usize) -> Result<()> {
        let text = text::decode(&read_file(file, limits::SCRIPT)?);
        text::check_encoding(&text).with_context(|| shown(file))?;
        target.host.outputs.protect(file);
        let is_command = |line: &&str| !line.trim_start().starts_with([';', '#']);
        let commands = text.lines().filter(is_command).take(limits::LINES + 1);
        let mut lines: Vec<String> = commands.map(Into::into).collect();
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        if depth > DEEPEST || self.lines.len() + lines.len() > limits::LINES {
            self.lines.clear();
            bail!(
                "files of commands have at most {} lines, and nest {DEEPEST} deep",
                limits::LINES
            );
        }
        self.put_first(lines, depth);
        Ok(())
    }

    /// Gives up the rest of the file that a line of this depth is in.
    pub fn end_file(&mut self, depth: usize) {
        while self.lines.pop_front_if(|line| line.1 >= depth).is_some() {}
    }
}
