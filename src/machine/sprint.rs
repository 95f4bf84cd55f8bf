//! The bus that the CPU runs on between events, where it may take much for granted.

use super::board::Board;
use super::waiting::{self, KnownRaster};
use crate::base::time::Cycle;
use crate::chips::cpu::{
    Bus, Cpu, Jump, LONGEST_INSTRUCTION, Poll, Reads, dispatch, most_cycles, reads_of,
};

/// For instructions that are sure to end before the next event: an access is counted and no more.
struct Sprint<'a> {
    board: &'a mut Board,
    /// Accesses left until an instruction might no longer end in time.
    left: i32,
    /// Where the instruction's next byte lies.
    code: usize,
    /// What was left after the last branch that was taken within its page.
    branched_at: i32,
}

/// `Sprint::left` once the schedule has changed. Counting alone never comes near it.
const DISTURBED: i32 = -1000;

/// An instruction that starts with any accesses left is sure to end in time, for so many more follow.
const SPARE: i32 = LONGEST_INSTRUCTION - 1;

pub(super) enum Ending {
    /// The next instruction may meet an event or the end of the run, or is in no plain memory.
    AtEvent,
    /// The last one, which polled like this, has done something that needs attention.
    After(Poll),
    /// The last one has made so many reads from the event on, whose time has yet to be spent.
    Overrun(Poll, Cycle),
}

/// Runs instructions that start before cycle `end`, up to the next event.
#[inline(never)]
pub(super) fn sprint(registers: &mut Cpu, board: &mut Board, end: Cycle) -> Ending {
    let mut left = board.clock.accesses_before(board.next_event) - SPARE;
    let meets_event = board.next_event < end;
    if !meets_event {
        left = left.min(board.clock.accesses_before(end));
    }
    (board.counted, board.last_turn, board.known_raster) = (left, (0, i32::MIN), KnownRaster::NONE);
    board.is_masked = registers.irq_masked();
    let may_overrun = board.may_overrun();
    // A copy whose address is never taken can live in the host's registers.
    let (mut cpu, mut poll) = (*registers, Poll::LastCycle);
    let mut bus = Sprint { board, left, code: 0, branched_at: i32::MAX };
    while let Some(code) = bus.board.memory.find_code(cpu.pc()) {
        if bus.left <= 0 {
            std::hint::cold_path();
            let room = bus.left + SPARE;
            if !meets_event
                || most_cycles(bus.board.memory.code(code)) > room
                    && !(may_overrun && room >= 0 && bus.board.only_reads_memory(code))
            {
                break;
            }
        }
        bus.code = code;
        dispatch(
            bus.board.memory.code(code),
            #[inline(always)]
            |opcode| {
                let polled = cpu.step_as(opcode, &mut bus);
                let needs_attention = match polled {
                    Poll::LastCycle | Poll::BeforeLastCycle => false,
                    Poll::OldMask { .. } | Poll::RestoredMask => {
                        bus.board.is_masked = false;
                        bus.board.may_interrupt()
                    }
                    Poll::Skipped | Poll::Jammed => true,
                };
                if needs_attention {
                    std::hint::cold_path();
                    bus.board.set_clock(bus.left);
                    (bus.left, poll) = (bus.board.left_after(true), polled);
                }
            },
        );
    }
    *registers = cpu;
    let Sprint { left, branched_at, .. } = bus;
    if left <= DISTURBED || left >= -SPARE {
        board.set_clock(left);
        return if left <= DISTURBED { Ending::After(poll) } else { Ending::AtEvent };
    }
    board.set_clock(-SPARE);
    let poll = if left == branched_at { Poll::BeforeLastCycle } else { Poll::LastCycle };
    Ending::Overrun(poll, (-SPARE - left) as Cycle)
}

/// The accesses that a sprint cannot make by itself. Each takes what is `left`, and gives it back
/// unless the schedule has changed.
impl Board {
    #[inline(always)]
    pub(super) fn set_clock(&mut self, left: i32) {
        self.clock.count((self.counted - left) as u32);
        self.counted = left;
    }

    #[inline(always)]
    fn only_reads_memory(&self, code: usize) -> bool {
        let is_plain = |page: u8| self.memory.load(u16::from(page) << 8).is_some();
        let page = self.memory.code(code + 2);
        match reads_of(self.memory.code(code)) {
            Reads::Nearby => true,
            Reads::Absolute => is_plain(page) && is_plain(page.wrapping_add(1)),
            Reads::Other => false,
        }
    }

    #[inline(always)]
    fn left_after(&mut self, is_disturbed: bool) -> i32 {
        if is_disturbed {
            self.counted = DISTURBED;
        }
        self.counted
    }

    #[cold]
    #[inline(never)]
    fn read_in_sprint(&mut self, left: i32, address: u16) -> (u8, i32) {
        self.set_clock(left);
        self.read_raster(left, address)
            .map_or_else(|| self.read_any_in_sprint(address), |line| (line, left))
    }

    #[inline(never)]
    fn read_any_in_sprint(&mut self, address: u16) -> (u8, i32) {
        let (value, is_disturbed) = self.read_io(address);
        (value, self.left_after(is_disturbed))
    }

    #[cold]
    #[inline(never)]
    fn write_in_sprint(&mut self, left: i32, address: u16, value: u8) -> i32 {
        self.set_clock(left);
        self.known_raster = KnownRaster::NONE;
        let is_disturbed = self.write_guarded(address, value);
        self.left_after(is_disturbed)
    }
}

impl Sprint<'_> {
    #[inline(always)]
    fn write_if(&mut self, guarded: bool, address: u16, value: u8) {
        if guarded {
            self.left = self.board.write_in_sprint(self.left, address, value);
        } else {
            self.board.memory.store(address, value);
        }
        self.left -= 1;
    }
}

impl Bus for Sprint<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let (value, left) = match self.board.memory.load(address) {
            Some(value) => (value, self.left),
            None => match self.board.known_raster.read(self.left, address) {
                Some(value) => (value, self.left),
                None => self.board.read_in_sprint(self.left, address),
            },
        };
        self.left = left - 1;
        value
    }

    #[inline(always)]
    fn read_code(&mut self, _: u16) -> u8 {
        (self.left, self.code) = (self.left - 1, self.code + 1);
        self.board.memory.code(self.code - 1)
    }

    #[inline(always)]
    fn idle(&mut self, _: u16) {
        self.left -= 1;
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
        // A jump to itself goes on, three cycles at a time, until something happens.
        if jump == Jump::Absolute && to == from.wrapping_sub(1) && self.left > 0 {
            self.left %= 3;
        }
    }

    #[inline(always)]
    fn note_branch(&mut self, cpu: &mut Cpu, end: u16) {
        self.branched_at = self.left;
        let length = end.wrapping_sub(cpu.pc());
        if !waiting::LENGTHS.contains(&length) || self.left <= 0 {
            return;
        }
        let Some(first) = self.board.memory.load(cpu.pc()) else { return };
        if length == 3 {
            self.left -= waiting::skip_counting(
                cpu,
                [first, self.board.memory.code(self.code - 2)],
                self.left,
            );
        } else if waiting::may_begin_with(first) {
            self.left = self.board.skip_waiting(self.left, cpu.pc(), length);
        }
    }
}
