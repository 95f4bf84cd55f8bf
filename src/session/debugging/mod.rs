//! A session under a debugger. Stopping, checkpoints and labels change nothing in the machine, so they
//! are no commands, and going back leaves them as they are.

#[cfg(test)]
mod backward_tests;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::state::history::Keeping;
use super::{Command, Session};
use crate::debug::{Bank, Cause, Debugger, Goal, Look, Registers, Space, Stopped, Symbols};

/// How many instructions a report shows.
const LAST_INSTRUCTIONS: usize = 12;

impl Session {
    /// From now on it keeps states of its own accord, to go back to.
    pub fn attach_debugger(&mut self) {
        self.keeping = Keeping::ForDebugger;
    }

    /// Keeps just enough to tell what has led to a jam.
    pub fn keep_rare_states(&mut self) {
        self.keeping = self.keeping.max(Keeping::Rarely);
    }

    pub fn stop(&mut self) {
        self.attach_debugger();
        self.with_debugger(|debugger, look| debugger.stop(Cause::Asked, Space::Computer, look));
    }

    /// Takes no time itself: the next runs go on to the goal.
    pub fn go(&mut self, goal: Goal) {
        self.with_debugger(|debugger, look| debugger.go(goal, look));
    }

    pub fn stopped(&self) -> Option<Stopped> {
        self.debugger.stopped()
    }

    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub fn debugger_mut(&mut self) -> &mut Debugger {
        self.revision += 1;
        &mut self.debugger
    }

    pub(super) fn with_debugger(&mut self, work: impl FnOnce(&mut Debugger, &Look)) {
        self.revision += 1;
        work(&mut self.debugger, &Look { machine: &self.machine, symbols: &self.symbols });
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub fn symbols_mut(&mut self) -> &mut Symbols {
        self.revision += 1;
        Arc::make_mut(&mut self.symbols)
    }

    /// Changes whenever what a debugger shows may have.
    #[cfg(feature = "window")]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn look(&self) -> Look<'_> {
        Look { machine: &self.machine, symbols: &self.symbols }
    }

    /// A drive goes on from the instruction that is shown, so what it has stored since is undone.
    pub fn set_registers(&mut self, space: Space, registers: Registers) {
        if let Space::Drive(unit) = space {
            let ahead: Option<Vec<_>> =
                self.machine.drive_cpu(unit).map(|cpu| cpu.stores_ahead().rev().collect());
            for (address, old) in ahead.unwrap_or_default() {
                self.perform(Command::Poke(space, Bank::Cpu, address, [old].into()));
            }
        }
        self.perform(Command::SetRegisters(space, registers));
    }

    /// Starts afresh, or ends it.
    pub fn set_profiling(&mut self, on: bool) {
        self.debugger.profile = on.then(Box::default);
    }

    /// A table by routine.
    pub fn profile(&self) -> Option<String> {
        Some(self.debugger.profile.as_ref()?.table(&self.look()))
    }

    /// In lcov's format.
    pub fn coverage(&self) -> Option<String> {
        Some(self.debugger.profile.as_ref()?.coverage(&self.look()))
    }

    /// The end of a message: what the computer has just run, if that is known.
    pub fn last_instructions(&self) -> String {
        match &self.recent_instructions(Space::Computer, LAST_INSTRUCTIONS)[..] {
            [] => String::new(),
            last => {
                format!("The last instructions:\n{}", self.look().listing(Space::Computer, last))
            }
        }
    }
}
