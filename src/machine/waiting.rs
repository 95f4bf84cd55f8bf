//! Loops that only wait: for a byte of memory, which an interrupt will change, for a raster line, or
//! for X or Y to reach 0. Their turns are counted and not run.

use super::board::Board;
use crate::base::time::Cycle;
use crate::chips::cpu::Cpu;
use crate::chips::vic::RasterReading;

/// The lengths of such a loop: DEX or DEY, or a load or comparison and perhaps another with a
/// constant; then a branch.
pub(super) const LENGTHS: std::ops::RangeInclusive<u16> = 3..=7;
const DEX: u8 = 0xCA;
const DEY: u8 = 0x88;
const BNE: u8 = 0xD0;
const BRANCH_CYCLES: u32 = 3;

/// For each instruction that gives the same result however often it runs on the same byte, its
/// length, which is one less than its cycles unless it takes a constant.
static LOOKS: [u8; 256] = {
    let mut lengths = [0; 256];
    let mut opcode = 0;
    while opcode < 256 {
        lengths[opcode] = match opcode {
            // LDY, LDX, LDA, CPY, CMP, CPX and BIT.
            0xA0 | 0xA2 | 0xA9 | 0xA4..=0xA6 | 0xC4 | 0xC5 | 0xE4 | 0x24 => 2,
            0xAC..=0xAE | 0xCC | 0xCD | 0xEC | 0x2C => 3,
            _ => 0,
        };
        opcode += 1;
    }
    lengths
};

#[inline(always)]
pub(super) fn may_begin_with(opcode: u8) -> bool {
    LOOKS[usize::from(opcode)] != 0
}

/// If these opcodes count a register down, makes the turns that fit in `left` and returns their cycles.
#[inline(always)]
pub(super) fn skip_counting(cpu: &mut Cpu, opcodes: [u8; 2], left: i32) -> i32 {
    const CYCLES: u32 = 2 + BRANCH_CYCLES;
    match opcodes {
        [DEX | DEY, BNE] => {
            (CYCLES * cpu.count_down(opcodes[0] == DEX, left as u32 / CYCLES)) as i32
        }
        _ => 0,
    }
}

/// The raster line as a sprint last read it, for loops that look at more than one thing.
#[derive(Clone, Copy, Default)]
pub(super) struct KnownRaster {
    registers: [u8; 2],
    /// The fewest accesses that may be left at a read.
    least_left: i32,
}

impl KnownRaster {
    pub const NONE: Self = Self { registers: [0; 2], least_left: i32::MAX };

    pub fn new(reading: &RasterReading, left: i32) -> Self {
        Self { registers: reading.both, least_left: left - reading.lasts as i32 }
    }

    #[inline(always)]
    pub fn read(&self, left: i32, address: u16) -> Option<u8> {
        let register = self.registers.get(usize::from(address.wrapping_sub(0xD011)))?;
        (left >= self.least_left).then_some(*register)
    }
}

/// One turn of a loop.
struct Turn {
    cycles: u32,
    /// The address of the byte, and the cycles that follow the one that reads it.
    address: u16,
    after_read: u32,
}

impl Board {
    fn turn_at(&self, start: u16, length: u16) -> Option<Turn> {
        let code = self.memory.find_code(start)?;
        let [opcode, low, high] = [0, 1, 2].map(|byte| self.memory.code(code + byte));
        let first = u16::from(LOOKS[usize::from(opcode)]);
        let (address, cycles) = match first {
            3 => (u16::from_le_bytes([low, high]), 4),
            _ if opcode & 0x04 != 0 => (low.into(), 3),
            _ => (start + 1, 2),
        };
        // AND, CPY, CMP and CPX with a constant. AND would change what a comparison sees next.
        let second = match (length - first, self.memory.load(start + first)?) {
            (2, _) => 0,
            (4, 0xC0 | 0xC9 | 0xE0) => 2,
            (4, 0x29) if matches!(opcode, 0xA5 | 0xA9 | 0xAD) => 2,
            _ => return None,
        };
        let after_read = second + BRANCH_CYCLES;
        Some(Turn { cycles: cycles + after_read, address, after_read })
    }

    /// A sprint has branched back to `start`, within its page, with `left` accesses. Returns those
    /// that are left after the turns that are sure to end in the same way.
    #[cold]
    #[inline(never)]
    pub(super) fn skip_waiting(&mut self, left: i32, start: u16, length: u16) -> i32 {
        let Some(turn) = self.turn_at(start, length) else { return left };
        // Only a turn that has run from its start shows how the next will end.
        let has_turned = self.last_turn == (start, left + turn.cycles as i32);
        let most = if has_turned { left as u32 / turn.cycles } else { 0 };
        let turns = match self.memory.load(turn.address) {
            Some(_) => most,
            None if most == 0 || self.clock.is_turbo() => 0,
            None => {
                self.set_clock(left);
                let read = self.clock.last_used() - Cycle::from(turn.after_read);
                self.repeat_raster_read(turn.address, read, turn.cycles, most)
            }
        };
        let left = left - (turns * turn.cycles) as i32;
        self.last_turn = (start, left);
        left
    }
}
