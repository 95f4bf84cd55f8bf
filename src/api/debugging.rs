//! What a test of 6502 code needs: labels, breakpoints, registers, calls and a profile.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{C64, Error, ErrorKind, Result};
use crate::debug::{Bank, Checkpoint, Goal, Operations, Register, Registers, Space};
use crate::session::script::probe::{self, Probe};
use crate::session::script::prober::Call;
use crate::session::{Command, Halt, script};

const SPACE: Space = Space::Computer;

/// A breakpoint ends the call that is under way. One that gives input ([`C64::open`],
/// [`C64::type_text`], [`C64::press`]) returns, and the rest of that follows when time next passes.
/// One that waits for something else fails with [`ErrorKind::Stopped`].
impl C64 {
    /// Reads the labels of an assembler or linker, and source lines from the debug file of ld65 or
    /// Kick Assembler.
    pub fn load_labels(&mut self, file: impl AsRef<Path>) -> Result<()> {
        self.host.load_labels(Space::Computer, file.as_ref()).map(drop).map_err(Error::input)
    }

    /// The value of `score`, `table+3` or `CHROUT`. Numbers are hexadecimal.
    pub fn address_of(&self, label: &str) -> Result<u16> {
        probe::address(label, &self.host.session().look()).map_err(Error::argument)
    }

    /// So many bytes from a label on, as [`C64::peek`] gives them.
    pub fn bytes_at(&self, label: &str, count: u16) -> Result<Vec<u8>> {
        let start = self.address_of(label)?;
        Ok((0..count).map(|offset| self.peek(start.wrapping_add(offset))).collect())
    }

    /// Stores as the CPU would, so also to the chips. No time passes.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.host.perform(Command::Poke(SPACE, Bank::Cpu, address, bytes.into()));
    }

    /// As they are between two instructions.
    pub fn registers(&self) -> Registers {
        self.host.session().look().registers(SPACE).unwrap_or_default()
    }

    /// A new `pc` also ends a jam.
    pub fn set_registers(&mut self, registers: Registers) {
        self.host.operate(|session| session.set_registers(SPACE, registers));
    }

    /// Stops before the instruction at this address.
    pub fn break_at(&mut self, address: u16) {
        self.add_breakpoint(address..=address, Operations::EXEC);
    }

    /// Stops after an instruction that has loaded from one of these addresses.
    pub fn break_on_load(&mut self, addresses: RangeInclusive<u16>) {
        self.add_breakpoint(addresses, Operations::LOAD);
    }

    /// Stops after an instruction that has stored to one of these addresses.
    pub fn break_on_store(&mut self, addresses: RangeInclusive<u16>) {
        self.add_breakpoint(addresses, Operations::STORE);
    }

    /// Takes all of them away.
    pub fn clear_breakpoints(&mut self) {
        self.host.operate(|session| {
            let numbers: Vec<_> =
                session.debugger().checkpoints().map(|(number, _)| number).collect();
            numbers.into_iter().for_each(|number| drop(session.debugger_mut().remove(number)));
        });
    }

    /// Runs to a breakpoint, unless the last call has returned at one. Gives the address that was met.
    pub fn wait_for_break(&mut self) -> Result<u16> {
        let end = self.cycles().saturating_add(self.cycles_in(self.timeout));
        while !std::mem::take(&mut self.is_break_untold) {
            match self.run_until(end, true)? {
                Halt::Stopped => self.is_break_untold = true,
                Halt::Reached => return Err(self.timed_out()),
                _ => {}
            }
        }
        Ok(self.host.session().debugger().last_hits().first().map_or(0, |hit| hit.address))
    }

    /// Calls a routine with these values in A, X and Y, and runs until it returns. The program that was
    /// running then has its registers back. Keys that were still to be typed are dropped.
    pub fn call(&mut self, address: u16, [a, x, y]: [u8; 3]) -> Result<Call> {
        let settings =
            vec![(Register::A, a.into()), (Register::X, x.into()), (Register::Y, y.into())];
        self.host.perform(Command::AbandonSteps);
        self.await_step(script::Command::Probe(Probe::Call(address, settings).into()))?;
        Ok(self.host.session().last_call().expect("the step has ended well"))
    }

    /// Starts to count cycles and instructions, from zero. The machine then runs several times slower.
    pub fn start_profile(&mut self) {
        self.host.operate(|session| session.set_profiling(true));
    }

    /// The cycles since [`C64::start_profile`], as a table by routine.
    pub fn profile(&self) -> Option<String> {
        self.host.session().profile()
    }

    /// How often each source line has run since [`C64::start_profile`], in lcov's format.
    pub fn coverage(&self) -> Option<String> {
        self.host.session().coverage()
    }

    fn add_breakpoint(&mut self, addresses: RangeInclusive<u16>, operations: Operations) {
        let checkpoint = Checkpoint::new(SPACE, addresses, operations);
        self.host.operate(|session| session.debugger_mut().add(checkpoint));
    }

    /// Nobody else takes the debugger's reports.
    pub(super) fn go_on(&mut self) {
        self.is_break_untold = false;
        self.host.operate(|session| {
            session.go(Goal::Run);
            session.debugger_mut().take_reports();
        });
    }

    /// For a call that a breakpoint or a jam has kept from its end.
    pub(super) fn stopped(&mut self, what: &str) -> Error {
        let session = self.host.session();
        let place = session.look().place(SPACE, self.registers().pc);
        let cause = anyhow::anyhow!("{what} at {place}. {}", session.last_instructions());
        self.host.perform(Command::AbandonSteps);
        Error::new(ErrorKind::Stopped, cause)
    }
}
