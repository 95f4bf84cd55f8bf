//! The bus that the CPU runs on when it meets an event, and takes nothing for granted.

use super::board::Board;
use crate::base::time::{Cycle, NEVER};
use crate::chips::cpu::{Bus, Jump, Watched};

impl Board {
    #[inline(always)]
    fn catch_up(&mut self, cpu_data: u8, lockstep: bool) {
        if lockstep {
            self.make_all_due();
        }
        self.run_due(self.clock.now, cpu_data);
    }

    /// The CPU stops at its first read after BA falls, and repeats it when BA has risen. Returns
    /// whether it had to.
    #[inline(always)]
    fn wait_for_bus(&mut self, cpu_data: u8, lockstep: bool) -> bool {
        let asked = self.clock.now;
        if let Some(end) = self.foreseen_stall().filter(|_| !lockstep) {
            self.clock.wait_until(end);
        }
        loop {
            self.catch_up(cpu_data, lockstep);
            let (stall, clock) = (self.stall(), &mut self.clock);
            if stall == 0 {
                return clock.now > asked;
            }
            // In turbo a write may end a bad line in the very cycle in which a read then meets BA.
            // That read sits out the whole line, so there lockstep too goes by the forecast.
            let ticks = lockstep && clock.last_used() < clock.now;
            clock.wait_until(clock.now + if ticks { 1 } else { stall });
        }
    }

    /// Spends the time of reads that a sprint has made from the event on. Returns the cycles of the
    /// last access and of the one before it.
    #[inline(always)]
    pub(super) fn make_up_reads(&mut self, mut reads: Cycle) -> [Cycle; 2] {
        let mut last = self.clock.now - 1;
        loop {
            self.wait_for_bus(0xFF, false);
            let undisturbed = self.next_event.saturating_sub(self.clock.now).clamp(1, reads);
            let before_last = if undisturbed > 1 { self.clock.now + undisturbed - 2 } else { last };
            self.clock.now += undisturbed;
            (last, reads) = (self.clock.now - 1, reads - undisturbed);
            if reads == 0 {
                return [last, before_last];
            }
        }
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

    #[inline(never)]
    fn read_slowly(&mut self, address: u16) -> u8 {
        if self.is_due() {
            let cpu_data = self.board.memory.load(address).unwrap_or(0xFF);
            self.stalled = self.board.wait_for_bus(cpu_data, self.lockstep);
        }
        let value =
            self.board.memory.load(address).unwrap_or_else(|| self.board.read_io(address).0);
        self.count_access();
        value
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
        let Some(value) = self.board.memory.load(address).filter(|_| !self.is_due()) else {
            return self.read_slowly(address);
        };
        self.count_access();
        value
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        if self.is_due() {
            self.board.catch_up(value, self.lockstep);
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
