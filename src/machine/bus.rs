//! The two buses that the CPU runs on. Both are exact; they differ in what they may take for granted.

use super::board::Board;
use crate::base::time::{Cycle, NEVER};
use crate::chips::cpu::{Bus, Cpu, Jump, Poll, Watched};

/// No instruction makes more accesses than this.
pub(super) const LONGEST_INSTRUCTION: i32 = 8;

/// For instructions that are sure to end before the next event: an access is counted and no more.
struct Sprint<'a> {
    board: &'a mut Board,
    /// Accesses left until no further instruction may start.
    left: i32,
    /// What `left` was when the clock was last set.
    counted: i32,
}

/// Runs instructions for `accesses` or a few more, or until something needs attention. Returns how
/// the last one polled.
pub(super) fn sprint(registers: &mut Cpu, board: &mut Board, accesses: i32) -> Poll {
    // A copy whose address is never taken can live in the host's registers.
    let mut cpu = *registers;
    let mut bus = Sprint { board, left: accesses, counted: accesses };
    let poll = loop {
        let poll = cpu.step(&mut bus);
        let needs_attention = match poll {
            Poll::LastCycle | Poll::BeforeLastCycle | Poll::Skipped => false,
            Poll::OldMask { .. } | Poll::RestoredMask => bus.board.irq_is_low(),
            Poll::Jammed => true,
        };
        if needs_attention || bus.left <= 0 {
            break poll;
        }
    };
    bus.board.clock.count((bus.counted - bus.left) as u32);
    *registers = cpu;
    poll
}

#[cold]
#[inline(never)]
fn read_io(board: &mut Board, uncounted: i32, address: u16) -> (u8, bool) {
    board.clock.count(uncounted as u32);
    board.read_io(address)
}

#[cold]
#[inline(never)]
fn write_guarded(board: &mut Board, uncounted: i32, address: u16, value: u8) -> bool {
    board.clock.count(uncounted as u32);
    board.write_guarded(address, value)
}

impl Sprint<'_> {
    /// The clock has just been set. If the schedule has changed, this instruction is the last.
    #[inline(always)]
    fn resume(&mut self, disturbed: bool) {
        if disturbed {
            self.left = 0;
        }
        self.counted = self.left;
    }

    #[inline(always)]
    fn write_if(&mut self, guarded: bool, address: u16, value: u8) {
        if guarded {
            let disturbed = write_guarded(self.board, self.counted - self.left, address, value);
            self.resume(disturbed);
        } else {
            self.board.memory.store(address, value);
        }
        self.left -= 1;
    }
}

impl Bus for Sprint<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let value = match self.board.memory.load(address) {
            Some(value) => value,
            None => {
                let (value, disturbed) = read_io(self.board, self.counted - self.left, address);
                self.resume(disturbed);
                value
            }
        };
        self.left -= 1;
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.write_if(self.board.guards(address), address, value);
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16) -> u8 {
        self.left -= 1;
        self.board.memory.ram()[usize::from(address)]
    }

    #[inline(always)]
    fn write_low(&mut self, address: u16, value: u8) {
        self.write_if(address < self.board.unguarded_from, address, value);
    }

    #[inline(always)]
    fn note_jump(&mut self, jump: Jump, from: u16, to: u16) {
        self.board.note_jump(jump, from, to);
    }
}

impl Board {
    #[inline(always)]
    fn note_jump(&mut self, jump: Jump, from: u16, to: u16) {
        if self.rom_watch.suspects(jump, from, to) {
            self.examine_jump(jump, from, to);
        }
    }

    #[cold]
    #[inline(never)]
    fn examine_jump(&mut self, jump: Jump, from: u16, to: u16) {
        self.rom_watch.examine(jump, from, to, &self.memory);
        self.guarded_blocks |= self.rom_watch.copy_blocks;
    }

    #[inline(always)]
    pub fn guards(&self, address: u16) -> bool {
        self.guarded_blocks >> (address >> 10) & 1 != 0 || address < 2
    }
}

/// For instructions near an event: every access checks the schedule, and reads wait for BA.
pub(super) struct Careful<'a> {
    board: &'a mut Board,
    /// Catch every chip up in every cycle, whatever the schedule says.
    lockstep: bool,
    /// The cycles of the last access and of the one before it.
    pub recent: [Cycle; 2],
    stalled: bool,
}

impl<'a> Careful<'a> {
    pub fn new(board: &'a mut Board, lockstep: bool) -> Self {
        Self { recent: [board.clock.now; 2], board, lockstep, stalled: false }
    }

    #[cold]
    fn catch_up(&mut self, cpu_data: u8) {
        if self.lockstep {
            self.board.make_all_due();
        }
        self.board.run_due(self.board.clock.now, cpu_data);
    }

    /// The CPU stops at its first read after BA falls, and repeats it when BA has risen.
    #[cold]
    fn wait_for_bus(&mut self, address: u16) {
        let cpu_data = self.board.memory.load(address).unwrap_or(0xFF);
        loop {
            self.catch_up(cpu_data);
            let stall = self.board.stall();
            if stall == 0 {
                return;
            }
            self.stalled = true;
            let clock = &mut self.board.clock;
            // In turbo a write may end a bad line in the very cycle in which a read then meets BA.
            // That read sits out the whole line, so there lockstep too goes by the forecast.
            let ticks = self.lockstep && clock.last_used() < clock.now;
            clock.wait_until(clock.now + if ticks { 1 } else { stall });
        }
    }

    #[inline]
    fn is_due(&self) -> bool {
        self.board.clock.now >= self.board.next_event || self.lockstep
    }

    #[inline]
    fn count_access(&mut self) {
        self.recent = [self.board.clock.now, self.recent[0]];
        self.board.clock.count(1);
    }
}

impl Bus for Careful<'_> {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.stalled = false;
        if self.is_due() {
            self.wait_for_bus(address);
        }
        let value =
            self.board.memory.load(address).unwrap_or_else(|| self.board.read_io(address).0);
        self.count_access();
        value
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        if self.is_due() {
            self.catch_up(value);
        }
        if self.board.guards(address) {
            self.board.write_guarded(address, value);
        } else {
            self.board.memory.store(address, value);
        }
        self.count_access();
    }

    #[inline(always)]
    fn note_jump(&mut self, jump: Jump, from: u16, to: u16) {
        self.board.note_jump(jump, from, to);
    }

    fn was_stalled(&self) -> bool {
        self.stalled
    }

    fn take_nmi(&mut self) -> bool {
        let taken = self.board.nmi_seen_in(self.recent[0]);
        if taken {
            self.board.nmi_edge = NEVER;
            self.board.note_nmi();
        }
        taken
    }
}

impl Watched for Careful<'_> {
    fn peek(&self, address: u16) -> u8 {
        self.board.memory.load(address).unwrap_or_else(|| self.board.peek_io(address))
    }

    fn peek_ram(&self, address: u16) -> u8 {
        self.board.memory.ram()[usize::from(address)]
    }
}
