//! The 6510's processor core: an NMOS 6502 with all 256 opcodes.
//!
//! Every cycle of a 6502 is one bus access, wanted or not, so an instruction is written as the
//! accesses that it makes and time is the [`Bus`]'s business. So is the decision to interrupt:
//! [`Cpu::step`] only reports how the instruction polled. The port at $00/$01 is part of the board.
//!
//! **Modelled:** every bus cycle of every opcode, decimal mode, when each instruction polls for
//! interrupts, an NMI taking over BRK or IRQ, and what RDY does to the unstable opcodes.
//!
//! **Left out:** the way that ANE and LXA vary from chip to chip.
//!
//! **Sources:** Tom Harte's single-step vectors; the test programs in `general/Lorenz-2.15` and
//! `interrupts`; `CPU/ane`, `CPU/lax` and `CPU/shxy`, whose notes explain the unstable opcodes.

mod addressing;
mod alu;
mod control;
mod dispatch;
mod durations;
mod opcodes;
#[cfg(test)]
mod tests;
mod watching;

pub use dispatch::dispatch;
pub use durations::{LONGEST_INSTRUCTION, Reads, most_cycles, reads_of};
use serde::{Deserialize, Serialize};
pub use watching::{Executed, Purpose, Registers, Touch, Watched};

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const IRQ_MASK: u8 = 0x04;
const DECIMAL: u8 = 0x08;
const BREAK: u8 = 0x10;
const ALWAYS_SET: u8 = 0x20;
const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;

/// What the CPU is wired to. Each call that takes an address is one cycle.
pub trait Bus {
    fn read(&mut self, address: u16) -> u8;
    fn write(&mut self, address: u16, value: u8);

    /// A read of the instruction's next byte, which a bus may have found along with the opcode.
    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A read of the byte after the instruction, which is not used.
    #[inline(always)]
    fn idle(&mut self, address: u16) {
        self.read(address);
    }

    /// A read of the zero page or the stack, where a bus may know that there is only RAM.
    fn read_low(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A write to the zero page or the stack.
    fn write_low(&mut self, address: u16, value: u8) {
        self.write(address, value);
    }

    /// Whether RDY held up the last read.
    fn was_stalled(&self) -> bool {
        false
    }

    /// Takes an NMI that has come in time to choose the vector of an interrupt sequence.
    fn take_nmi(&mut self) -> bool {
        false
    }

    /// A JSR or JMP whose operand is at `from` has jumped. It takes no cycle.
    fn note_jump(&mut self, _jump: Jump, _from: u16, _to: u16) {}

    /// A branch that ends at `end` has been taken, within its page. It takes no cycle.
    #[inline(always)]
    fn note_branch(&mut self, _cpu: &mut Cpu, _end: u16) {}

    /// The instruction depends on the V flag. It takes no cycle.
    #[inline(always)]
    fn note_overflow_use(&mut self) {}

    /// The last so many reads were of data that the instruction uses. It takes no cycle.
    #[inline(always)]
    fn note_loads(&mut self, _reads: usize) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Call,
    Absolute,
    Indirect,
}

/// How an instruction looked for interrupts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Poll {
    /// In its last cycle, with the I flag as it now stands.
    LastCycle,
    /// A taken branch within its page polls in its second cycle and not in its third
    /// (`interrupts/branchquirk`).
    BeforeLastCycle,
    /// CLI, SEI and PLP poll before they change the I flag.
    OldMask { masked: bool, sei: bool },
    /// RTI restores the I flag in time for its own poll.
    RestoredMask,
    /// The first instruction of a handler always runs.
    Skipped,
    /// The opcode stops the CPU until reset; the program counter stays on it.
    Jammed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cpu {
    pc: u16,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    /// The last result: Z is set if the low byte is 0, N if bit 7 of either byte is.
    result: u16,
    carry: bool,
    /// V, D and I, in their places in the status register.
    modes: u8,
}

impl Cpu {
    pub fn pc(&self) -> u16 {
        self.pc
    }

    pub fn irq_masked(&self) -> bool {
        self.modes & IRQ_MASK != 0
    }

    /// Runs up to `most` turns of a loop that counts X or Y down to 0, but not the last, and
    /// returns how many.
    #[inline(always)]
    pub fn count_down(&mut self, is_x: bool, most: u32) -> u32 {
        let counter = if is_x { &mut self.x } else { &mut self.y };
        let turns = most.min(counter.wrapping_sub(1).into());
        if turns > 0 {
            *counter = counter.wrapping_sub(turns as u8);
            self.result = (*counter).into();
        }
        turns
    }

    pub fn has_overflow(&self) -> bool {
        self.modes & OVERFLOW != 0
    }

    pub fn with_overflow(self) -> Cpu {
        Cpu { modes: self.modes | OVERFLOW, ..self }
    }

    /// The SO pin, which a drive's 6502 has and a 6510 lacks, sets the V flag.
    pub fn set_overflow(&mut self) {
        self.modes |= OVERFLOW;
    }

    #[inline(always)]
    fn zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    fn negative(&self) -> bool {
        self.result & 0x8080 != 0
    }

    #[inline(always)]
    fn set_nz(&mut self, value: u8) -> u8 {
        self.result = value.into();
        value
    }

    #[inline(always)]
    fn set_nz_apart(&mut self, negative: bool, zero: bool) {
        self.result = u16::from(negative) << 15 | u16::from(!zero);
    }

    #[inline(always)]
    fn set_mode(&mut self, flag: u8, on: bool) {
        self.modes = self.modes & !flag | if on { flag } else { 0 };
    }

    #[inline(always)]
    fn status(&self) -> u8 {
        let negative = if self.negative() { NEGATIVE } else { 0 };
        let zero = if self.zero() { ZERO } else { 0 };
        negative | zero | u8::from(self.carry) | self.modes | ALWAYS_SET
    }

    #[inline(always)]
    fn set_status(&mut self, status: u8) {
        self.set_nz_apart(status & NEGATIVE != 0, status & ZERO != 0);
        self.carry = status & CARRY != 0;
        self.modes = status & (OVERFLOW | DECIMAL | IRQ_MASK);
    }
}
