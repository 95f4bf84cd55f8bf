//! The text monitor: a line in, its answer out. Tools match the answers by pattern, so those that
//! VICE gives too have its spacing.

mod call;
mod checkpoints;
mod code;
mod commands;
mod disks;
mod files;
mod labels;
mod memory;
mod playback;
mod profiling;
mod running;
mod settings;
mod source;
mod stops;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::controls::Target;
use super::{Options, TerminalUse};
use crate::base::time::Cycle;
use crate::debug::{Bank, Goal, Profile, Space};
use crate::media::text::{self, excerpt, printable};
use call::{Call, Radix};
use playback::{Next, Playback};

const LONGEST_LINE: usize = 64 << 10;
const LONGEST_ANSWER: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a line has at most {LONGEST_LINE} characters")]
pub struct TooLong;

pub type Line = Result<String, TooLong>;

/// The end of the input is an error.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Err(TooLong));
    }
    Ok(Ok(text::decode(&bytes).trim_end_matches('\n').into()))
}

pub struct Shell {
    space: Space,
    bank: Bank,
    radix: Radix,
    reads_have_effects: bool,
    /// For each space: where a command without an address goes on, and the stopwatch's zero.
    dots: [u16; 3],
    stopwatches: [Cycle; 3],
    /// Where the next line is assembled to, if lines are instructions.
    assembling: Option<(Space, u16)>,
    /// The next stop is shown as a place in BASIC.
    steps_basic: bool,
    /// What an empty line repeats.
    last_line: String,
    log_name: PathBuf,
    log: Option<File>,
    recording: Option<(PathBuf, File)>,
    source_folders: Vec<PathBuf>,
    /// The last source file that was shown since the machine was resumed, with its name.
    last_source: RefCell<Option<(String, Option<Arc<str>>)>>,
    /// What had been counted by `profile off`.
    last_profile: Option<Box<Profile>>,
    pub playback: Playback,
}

impl Shell {
    pub fn new(target: &mut Target, options: &Options) -> Result<Shell> {
        let mut shell = Shell {
            space: Space::Computer,
            bank: Bank::Cpu,
            radix: Radix::Hexadecimal,
            reads_have_effects: false,
            dots: [0; 3],
            stopwatches: [0; 3],
            assembling: None,
            steps_basic: false,
            last_line: String::new(),
            log_name: options.log_name.clone().unwrap_or("monitor.log".into()),
            log: None,
            recording: None,
            source_folders: Vec::new(),
            last_source: RefCell::default(),
            last_profile: None,
            playback: Playback::default(),
        };
        options.label_files.iter().for_each(|file| shell.look_for_sources_beside(file));
        for file in options.commands.iter().rev() {
            shell.playback.put_file_first(target, file, 1)?;
        }
        shell.playback.ends_by_resuming =
            !options.commands.is_empty() && options.terminal != TerminalUse::Always;
        if options.logs {
            shell.open_log(target)?;
        }
        Ok(shell)
    }

    pub fn prompt(&self) -> String {
        match self.assembling {
            Some((_, address)) => format!(".{address:04x}  "),
            None => format!("({}:${:04x}) ", letter(self.space), self.dots[self.space.index()]),
        }
    }

    /// A log that has become unwritable must not end a session of debugging.
    pub fn log(&mut self, text: &str) {
        let _ = self.log.as_mut().map(|file| file.write_all(text.as_bytes()));
    }

    pub fn leave_assembly(&mut self) {
        self.assembling = None;
    }

    /// Answers a line that has been typed or sent.
    pub fn take(&mut self, mut target: Target, line: Line) -> String {
        let line = match line {
            Err(error) => return format!("ERROR -- {error}\n"),
            Ok(line) if self.assembling.is_some() => line,
            Ok(line) if line.trim().is_empty() => self.last_line.clone(),
            Ok(line) => {
                self.last_line.clone_from(&line);
                line
            }
        };
        let was_recording = self.recording.is_some();
        let mut answer = self.run(&mut target, &line, 0);
        if let Some((_, file)) = self.recording.as_mut().filter(|_| was_recording)
            && let Err(error) = writeln!(file, "{line}")
        {
            answer += &format!("ERROR -- the recording has ended: {error}\n");
            self.recording = None;
        }
        // An empty line also stops the machine, and must not set it going again.
        let runs_on = target.session().stopped().is_none() && !target.controls.is_stepping;
        if runs_on || self.assembling.is_some() {
            self.last_line.clear();
        }
        answer
    }

    /// Answers the next line of a file or of a checkpoint.
    pub fn play(&mut self, mut target: Target) -> String {
        match self.playback.next() {
            Some(Next::Line(line, depth)) => return self.run(&mut target, &line, depth),
            Some(Next::Resume) => {
                self.leave_assembly();
                target.go(Goal::Run);
            }
            None => {}
        }
        String::new()
    }

    /// What follows a command that resumes waits for the next stop. `depth` counts the files that
    /// have led to the line.
    pub fn run(&mut self, target: &mut Target, line: &str, depth: usize) -> String {
        let (mut answer, mut rest) = (String::new(), Some(line));
        while let Some(text) = rest {
            if target.session().stopped().is_none() {
                self.playback.put_first(vec![text.into()], depth);
                break;
            }
            if answer.len() > LONGEST_ANSWER {
                return answer + "ERROR -- the answer is too long for the rest of the line\n";
            }
            let mut call = Call { shell: self, target, rest: text, answer: &mut answer, depth };
            match commands::run_first(&mut call) {
                Ok(after) => rest = after.filter(|after| !is_comment(after)),
                Err(error) => {
                    let cause = printable(&format!("{error:#}"));
                    return format!("{answer}ERROR -- {cause}\n  {}\n", excerpt(text.trim()));
                }
            }
        }
        answer
    }
}

/// VICE takes whatever follows a semicolon for a command, but people write remarks there.
fn is_comment(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    word.is_empty() || text.starts_with(char::is_whitespace) && !commands::is_known(word)
}

fn letter(space: Space) -> char {
    ['C', '8', '9'][space.index()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_too_long_costs_only_itself() {
        let stream = format!("\u{feff}r\r\n{}\nm 0", "x".repeat(3 * LONGEST_LINE));
        let mut input = stream.as_bytes();
        let lines: Vec<_> =
            std::iter::from_fn(|| read_line(&mut input).ok()).map(Result::ok).collect();
        assert_eq!(lines, [Some("r".into()), None, Some("m 0".into())]);
    }
}
