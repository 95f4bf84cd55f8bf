//! The program as its author sees it: lines of source code, and BASIC.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Shell;
use super::call::Call;
use super::running::{count, go_back};
use crate::debug::{Back, Goal, Look, SourceLine, Space};
use crate::host::read_file;
use crate::media::limits;
use crate::media::text::{self, printable};
use crate::session::Session;

/// Shown before and after a line.
const CONTEXT: u32 = 5;
const LONGEST_ROW: usize = 200;

impl Shell {
    pub(super) fn look_for_sources_beside(&mut self, file: &Path) {
        let folder = std::path::absolute(file).unwrap_or_default().with_file_name("");
        self.last_source.take();
        if !self.source_folders.contains(&folder) {
            self.source_folders.push(folder);
        }
    }

    /// Names are relative to where the compiler ran: here, beside its output, or a folder above that.
    fn read_source(&self, name: &str) -> Option<Arc<str>> {
        let folders = self.source_folders.iter().flat_map(|folder| folder.ancestors().take(2));
        let mut paths = [Path::new("")].into_iter().chain(folders).map(|folder| folder.join(name));
        let path = paths.find(|path| path.is_file())?;
        read_file(&path, limits::LISTING).ok().map(|bytes| text::decode(&bytes).into())
    }

    fn source_text(&self, name: &str) -> Option<Arc<str>> {
        let mut last = self.last_source.borrow_mut();
        last.take_if(|(known, _)| known != name);
        last.get_or_insert_with(|| (name.into(), self.read_source(name))).1.clone()
    }

    /// `main.c:12  score += 1;`, with its line end.
    pub(super) fn source_row(&self, look: Look, space: Space, address: u16) -> Option<String> {
        let source = source_at(look, space, address)?;
        let text = self.source_text(source.file).unwrap_or_default();
        let line = text.lines().nth((source.line as usize).saturating_sub(1)).unwrap_or_default();
        Some(format!("{}\n", format!("{source}  {}", shown(line.trim())).trim_end()))
    }

    /// The same for the caller, if the CPU is in code that has no lines.
    pub(super) fn caller_row(&self, session: &Session) -> Option<String> {
        let (look, space) = (session.look(), Space::Computer);
        let call = nearest_known(session)
            .filter(|&at| look.registers(space).is_some_and(|it| it.pc != at))?;
        Some(format!("in a call from {}", self.source_row(look, space, call)?))
    }
}

/// The CPU's address, or within a library without source lines that of the call which has led there.
fn nearest_known(session: &Session) -> Option<u16> {
    let (look, space) = (session.look(), Space::Computer);
    let is_known = |&address: &u16| source_at(look, space, address).is_some();
    let pc = look.registers(space).filter(|_| look.symbols.has_source())?.pc;
    Some(pc)
        .filter(is_known)
        .or_else(|| session.backtrace(space).iter().map(|it| it.from).find(is_known))
}

fn source_at(look: Look<'_>, space: Space, address: u16) -> Option<SourceLine<'_>> {
    let is_programs = space == Space::Computer && !look.machine.shows_rom_at(address);
    look.symbols.source_at(address).filter(|_| is_programs)
}

fn shown(line: &str) -> String {
    printable(&line.replace('\t', "    ").chars().take(LONGEST_ROW).collect::<String>())
}

pub fn show(call: &mut Call) -> Result<()> {
    let here = (Space::Computer, nearest_known(call.target.session()).unwrap_or_default());
    let (space, address) = call.optional(Call::address)?.unwrap_or(here);
    call.end()?;
    let source = source_at(call.look(), space, address);
    let source = source.context("no line is known for that address; `ll` reads a debug file")?;
    let text = call.shell.source_text(source.file);
    let text = text.with_context(|| format!("the file of {source} cannot be found"))?;
    let near =
        (1..).zip(text.lines()).filter(|(number, _)| source.line.abs_diff(*number) <= CONTEXT);
    let row = |(number, line): (u32, &str)| {
        let mark = if number == source.line { '>' } else { ' ' };
        format!("{mark}{number:5}  {}", shown(line)).trim_end().to_owned()
    };
    let rows: Vec<_> = [source.to_string()].into_iter().chain(near.map(row)).collect();
    call.say(rows.join("\n"));
    Ok(())
}

pub fn step(call: &mut Call, over: bool) -> Result<()> {
    call.end()?;
    ensure!(call.look().symbols.has_source(), "no lines are known; `ll` reads a debug file");
    call.target.go(Goal::SourceLine { over });
    Ok(())
}

/// With its line end.
pub fn basic_position(look: Look) -> String {
    match look.basic().line().zip(look.basic().statement()) {
        Some((line, statement)) => format!("{line} {}\n", printable(&statement)),
        None => "BASIC runs no program.\n".into(),
    }
}

pub fn show_basic(call: &mut Call) -> Result<()> {
    call.end()?;
    call.say(basic_position(call.look()));
    Ok(())
}

pub fn step_basic(call: &mut Call) -> Result<()> {
    let count = count(call)?;
    call.shell.steps_basic = true;
    call.target.go(Goal::Statement(count));
    Ok(())
}

pub fn back_basic(call: &mut Call) -> Result<()> {
    let count = count(call)?;
    go_back(call, Back::Statements(count))?;
    call.shell.steps_basic = true;
    Ok(())
}

pub fn show_variables(call: &mut Call) -> Result<()> {
    let (name, basic) = (call.all(), call.target.session().look().basic());
    let variables = match name {
        "" => basic.variables(),
        _ => vec![(name.into(), basic.variable(name).map_err(anyhow::Error::msg)?)],
    };
    if variables.is_empty() {
        call.say("No variables are set");
    }
    variables.into_iter().for_each(|(name, value)| call.say(format!("{name} = {value}")));
    Ok(())
}
