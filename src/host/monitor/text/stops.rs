//! The words for a hit and for a stop.

use super::{Shell, code};
use crate::base::time::Cycle;
use crate::debug::{Cause, Hit, Instruction, Look, Operations, Registers, Space, Stopped};
use crate::host::monitor::controls::Controls;
use crate::media::text::printable;
use crate::session::Session;

impl Shell {
    /// Going back may take it below zero.
    pub(super) fn stopwatch(&self, space: Space, cycle: Cycle) -> i64 {
        cycle.wrapping_sub(self.stopwatches[space.index()]) as i64
    }

    fn state_row(
        &self,
        look: Look,
        space: Space,
        instruction: Instruction,
        registers: Registers,
        cycle: Cycle,
    ) -> String {
        let row = printable(&code::row(look, space, instruction));
        format!("{row:35} - {registers} {:10}\n", self.stopwatch(space, cycle))
    }

    pub fn describe_hit(&self, session: &Session, controls: &Controls, hit: &Hit) -> String {
        let Hit { number, address, instruction, registers, beam, cycle, .. } = *hit;
        let (look, space) = (session.look(), hit.checkpoint.space);
        let kind = if controls.stops(number, &hit.checkpoint) { "Stop on" } else { "Trace" };
        let deed = match hit.operation {
            Operations::BASIC => return format!("#{number} ({kind} line {address})\n"),
            Operations::LOAD => "load",
            Operations::STORE => "store",
            _ => "exec",
        };
        let (line, column) = (beam.line, beam.cycle);
        format!(
            "#{number} ({kind} {deed:>5} {address:04x})  {line:3}/${line:03x}, {column:3}/${column:02x}\n{}{}",
            self.state_row(look, space, instruction, registers, cycle),
            self.source_row(look, space, instruction.address).unwrap_or_default()
        )
    }

    /// The next instruction, and its line of source code.
    pub fn describe_position(&self, session: &Session) -> String {
        let (look, space) = (session.look(), self.space);
        let Some(registers) = look.registers(space) else { return String::new() };
        let instruction = look.instruction(space, registers.pc);
        self.state_row(look, space, instruction, registers, look.cycle(space))
            + &self.source_row(look, space, registers.pc).unwrap_or_default()
    }

    /// Turns to the CPU that has stopped, and returns what its hits have not said.
    pub fn note_stop(&mut self, session: &Session, Stopped { cause, space }: Stopped) -> String {
        let (look, hits) = (session.look(), session.debugger().last_hits());
        for space in Space::ALL {
            self.dots[space.index()] = look.registers(space).unwrap_or_default().pc;
        }
        if cause != Cause::Asked {
            self.space = space;
        }
        let is_basic = std::mem::take(&mut self.steps_basic)
            || hits.iter().any(|hit| hit.operation == Operations::BASIC);
        let position = match cause {
            Cause::Asked => return String::new(),
            Cause::Jam => format!("The CPU has jammed.\n{}", self.describe_position(session)),
            _ if is_basic => return super::source::basic_position(look),
            _ if hits.is_empty() => self.describe_position(session),
            _ => String::new(),
        };
        let caller = (space == Space::Computer).then(|| self.caller_row(session)).flatten();
        position + &caller.unwrap_or_default()
    }

    pub fn note_resumption(&mut self) {
        self.playback.note_resumption();
        self.last_source.take();
    }
}
