//! The two buses that the CPU runs on. Both are exact; they differ in what they may take for granted.

use super::board::Board;
use super::waiting;
use crate::base::time::{Cycle, NEVER};
use crate::chips::cpu::{Bus, Cpu, Jump, LONGEST_INSTRUCTION, Poll, Watched, most_cycles};

/// For instructions that are sure to end before the next event: an access is counted and no more.
struct Sprint<'a> {
    board: &'a mut Board,
    /// Accesses left until an instruction might no longer end in time.
    left: i32,
    /// Where the instruction's next byte lies.
    code: usize,
}

/// `Sprint::left` once the schedule has changed. Counting alone never comes near it.
const DISTURBED: i32 = -1000;

pub(super) enum Ending {
    /// The next instruction may meet an event or the end of the run, or is in no plain memory.
    AtEvent,
    /// The last one, which polled like this, has done something that needs attention.
    After(Poll),
}

/// Runs instructions that end before the next event, and start before cycle `end`.
#[inline(never)]
pub(super) fn sprint(registers: &mut Cpu, board: &mut Board, end: Cycle) -> Ending {
    let (room, spare) = (board.clock.accesses_before(board.next_event), LONGEST_INSTRUCTION - 1);
    // A short instruction may use the spare accesses.
    let (left, spare) = match board.next_event <= end {
        true => (room - spare, spare),
        false => ((room - spare).min(board.clock.accesses_before(end)), 0),
    };
    (board.counted, board.last_turn) = (left, (0, i32::MIN));
    // A copy whose address is never taken can live in the host's registers.
    let (mut cpu, mut poll) = (*registers, Poll::Skipped);
    let mut bus = Sprint { board, left, code: 0 };
    while let Some(code) = bus.board.memory.find_code(cpu.pc()) {
        if bus.left <= 0 {
            std::hint::cold_path();
            if most_cycles(bus.board.memory.code(code)) > bus.left + spare {
                break;
            }
        }
        bus.code = code;
        poll = cpu.step(&mut bus);
        let needs_attention = match poll {
            Poll::LastCycle | Poll::BeforeLastCycle | Poll::Skipped => false,
            Poll::OldMask { .. } | Poll::RestoredMask => {
                bus.board.irq_is_low() || bus.board.owes_collisions
            }
            Poll::Jammed => true,
        };
        if needs_attention {
            bus.board.set_clock(bus.left);
            bus.left = bus.board.left_after(true);
            break;
        }
    }
    bus.board.set_clock(bus.left);
    *registers = cpu;
    if bus.left <= DISTURBED { Ending::After(poll) } else { Ending::AtEvent }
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
        self.read_raster(address)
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
            None => self.board.read_in_sprint(self.left, address),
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
    fn note_branch(&mut self, end: u16, target: u16) {
        let length = end.wrapping_sub(target);
        if waiting::LENGTHS.contains(&length)
            && self.board.memory.load(target).is_some_and(waiting::may_begin_with)
        {
            self.left = self.board.skip_waiting(self.left, target, length);
        }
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

    #[inline(always)]
    fn catch_up(&mut self, cpu_data: u8) {
        if self.lockstep {
            self.board.make_all_due();
        }
        self.board.run_due(self.board.clock.now, cpu_data);
    }

    #[inline(never)]
    fn read_slowly(&mut self, address: u16) -> u8 {
        if self.is_due() {
            self.wait_for_bus(address);
        }
        let value =
            self.board.memory.load(address).unwrap_or_else(|| self.board.read_io(address).0);
        self.count_access();
        value
    }

    /// The CPU stops at its first read after BA falls, and repeats it when BA has risen.
    #[inline(always)]
    fn wait_for_bus(&mut self, address: u16) {
        let cpu_data = self.board.memory.load(address).unwrap_or(0xFF);
        if let Some(end) = self.board.foreseen_stall().filter(|_| !self.lockstep) {
            self.stalled = true;
            self.board.clock.wait_until(end);
        }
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
        let Some(value) = self.board.memory.load(address).filter(|_| !self.is_due()) else {
            return self.read_slowly(address);
        };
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
