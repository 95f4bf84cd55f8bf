//! A drive's 6502 with its memory, on the drive's own clock.
//!
//! It runs behind the computer, up to a horizon: the first cycle in which it is not yet known what
//! the serial bus carries. An instruction that would touch the bus's chip from then on is taken back
//! and tried again later. A loop that changes nothing is not run, but counted.

mod idling;
mod watched;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::board::{Board, DriveModel, Reading};
use super::rom::RomWatch;
use crate::base::HAS_DEBUGGER;
use crate::base::time::Cycle;
use crate::chips::cpu::{Bus, Cpu, Executed, Jump, Poll};
use crate::serial::Lines;
use idling::{Changes, Mark};

const ROM_START: u16 = 0x8000;
const LONGEST_INSTRUCTION: Cycle = 8;

/// Everything but the CPU.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Surroundings {
    /// The cycle of the next access.
    now: Cycle,
    #[serde(with = "serde_bytes")]
    ram: Vec<u8>,
    #[serde(with = "serde_bytes")]
    rom: Vec<u8>,
    /// The last byte on the data bus, which an address with nothing behind it reads as
    /// (`drive/openbus`).
    data: u8,
    pub board: Board,
    pub watch: RomWatch,
    /// What the computer and the other devices pull low.
    lines: Lines,
    /// The device number less 8.
    jumpers: u8,
    /// When an instruction last came from the RAM, and when the port last changed.
    pub last_ram_code: Option<Cycle>,
    pub last_output: Option<Cycle>,
    horizon: Cycle,
    #[serde(skip)]
    next_event: Cycle,
    /// Where the instruction under way began.
    #[serde(skip)]
    instruction: u16,
    #[serde(skip)]
    is_blocked: bool,
    #[serde(skip)]
    since_mark: Changes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Processor {
    cpu: Cpu,
    /// The cycle in which the last instruction looked at the interrupt line, if it may be
    /// interrupted. What the line carried then is asked later, when ATN is known.
    polled: Option<Cycle>,
    pub around: Surroundings,
    #[serde(skip)]
    mark: Mark,
    #[serde(skip)]
    is_watched: bool,
    /// The instructions that a debugger has yet to take.
    #[serde(skip)]
    records: VecDeque<Executed>,
}

impl Processor {
    pub fn new(model: DriveModel, rom: &[u8], jumpers: u8) -> Processor {
        let around = Surroundings {
            now: 0,
            ram: vec![0; model.ram_size()],
            rom: rom.to_vec(),
            data: 0,
            board: Board::new(model),
            watch: RomWatch::default(),
            lines: Lines::default(),
            jumpers,
            last_ram_code: None,
            last_output: None,
            horizon: 0,
            next_event: 0,
            instruction: ROM_START,
            is_blocked: false,
            since_mark: Changes::default(),
        };
        let (cpu, mark, records) = Default::default();
        Processor { cpu, polled: None, around, mark, is_watched: false, records }
    }

    pub fn reset(&mut self) {
        let around = &mut self.around;
        around.now += LONGEST_INSTRUCTION;
        around.board.reset(around.now);
        (around.last_ram_code, around.last_output, around.instruction) = (None, None, ROM_START);
        around.watch = RomWatch::default();
        self.cpu.reset(around);
        (self.polled, around.horizon) = (None, around.now);
        self.restore();
    }

    /// Rebuilds what a snapshot leaves out.
    pub fn restore(&mut self) {
        let around = &mut self.around;
        around.board.restore();
        around.watch.restore(around.board.model(), &around.rom);
        around.disturb();
    }

    /// The chips must have been caught up with [`Processor::settle`].
    pub fn is_consistent(&self) -> bool {
        let Surroundings { now, horizon, ram, rom, board, jumpers, .. } = &self.around;
        let model = board.model();
        let margin = 2 * LONGEST_INSTRUCTION;
        (ram.len(), rom.len()) == (model.ram_size(), model.built_in_rom().len())
            && *jumpers < 4
            && *horizon < 1 << 56
            && now.abs_diff(*horizon) <= margin
            && board.is_consistent(now.saturating_sub(margin)..=now + margin)
            && [self.around.last_ram_code, self.around.last_output]
                .iter()
                .all(|at| *at <= Some(*now))
    }

    pub fn horizon(&self) -> Cycle {
        self.around.horizon
    }

    /// How far the chips can be caught up without passing an access that is yet to come.
    pub fn present(&self) -> Cycle {
        self.around.now.min(self.around.horizon).saturating_sub(1)
    }

    pub fn lines(&self) -> Lines {
        self.around.lines
    }

    #[inline]
    pub fn pulls(&self) -> Lines {
        self.around.board.pulls(self.around.lines.atn)
    }

    pub fn ram(&self) -> &[u8] {
        &self.around.ram
    }

    /// Runs on with the lines as they are.
    pub fn pass(&mut self, microseconds: Cycle) {
        let cycles = microseconds * self.around.board.model().cycles_per_microsecond();
        self.run_to(self.around.horizon + cycles);
    }

    /// The others pull these lines from the horizon on.
    pub fn set_lines(&mut self, lines: Lines) {
        let around = &mut self.around;
        let before = std::mem::replace(&mut around.lines, lines);
        if lines.atn != before.atn {
            around.board.note_atn(around.horizon, lines.atn);
            around.next_event = 0;
        }
        around.since_mark.anything |= lines != before;
    }

    /// Catches the chips up, so that they can be looked at.
    pub fn settle(&mut self) {
        let present = self.present();
        if self.around.board.run_to(present) {
            self.cpu.set_overflow();
            self.around.since_mark.overflow = true;
        }
    }

    pub fn run_to(&mut self, horizon: Cycle) {
        if horizon <= self.around.horizon {
            return;
        }
        if HAS_DEBUGGER && self.is_watched {
            return self.run::<true>(horizon);
        }
        self.records.clear();
        self.run::<false>(horizon);
    }

    #[inline(never)]
    fn run<const WATCHED: bool>(&mut self, horizon: Cycle) {
        let (mut cpu, around) = (self.cpu, &mut self.around);
        around.horizon = horizon;
        while around.now < horizon {
            if around.now >= around.next_event && around.run_due() {
                around.since_mark.overflow |= !cpu.has_overflow();
                cpu.set_overflow();
            }
            if self.polled.take().is_some_and(|cycle| around.board.irq_was_low_in(cycle)) {
                (around.instruction, around.since_mark.anything) = (ROM_START, true);
                match self.records.back_mut() {
                    Some(record) if WATCHED => record.interrupt(&mut cpu, around),
                    _ => cpu.interrupt(around),
                }
                continue;
            }
            let (before, start) = (cpu, around.now);
            around.instruction = cpu.pc();
            let poll = match WATCHED {
                true => self.records.push_back_mut(Executed::default()).run(
                    start.into(),
                    &mut cpu,
                    around,
                ),
                false => cpu.step(around),
            };
            if std::mem::take(&mut around.is_blocked) {
                (cpu, around.now) = (before, start);
                self.records.pop_back();
                break;
            }
            if before.pc() < ROM_START {
                around.last_ram_code = Some(start);
            }
            let (ago, is_masked) = match poll {
                Poll::LastCycle | Poll::RestoredMask => (2, cpu.irq_masked()),
                Poll::BeforeLastCycle => (3, cpu.irq_masked()),
                Poll::OldMask { masked, .. } => (2, masked),
                Poll::Skipped | Poll::Jammed => (0, true),
            };
            self.polled = (!is_masked).then(|| around.now.saturating_sub(ago));
            if WATCHED {
                around.since_mark.anything = true;
            } else if cpu.pc() <= before.pc() {
                let skipped = around.skip_idle_loop(cpu, &mut self.mark);
                self.polled = self.polled.map(|cycle| cycle + skipped);
            }
        }
        self.cpu = cpu;
    }
}

impl Surroundings {
    /// Something has been done to the board from outside.
    pub fn disturb(&mut self) {
        (self.next_event, self.since_mark.anything) = (0, true);
        self.board.forget_forecast();
    }

    /// Says whether the V flag is to be set.
    #[inline(never)]
    fn run_due(&mut self) -> bool {
        self.since_mark.anything |= self.board.next_interrupt() <= self.now;
        let overflows = self.board.run_due(self.now);
        self.next_event = self.board.next_event();
        overflows
    }

    /// An instruction that reads, changes and writes must be able to end before it may begin.
    fn is_past_horizon(&self, address: u16, is_read: bool) -> bool {
        let modifies = || {
            let opcode = self.load(self.instruction).unwrap_or(0);
            opcode & 0xC0 != 0x80 && (opcode & 7 == 6 || opcode & 3 == 3)
        };
        self.now + 2 >= self.horizon
            && self.board.faces_bus(address)
            && (self.now >= self.horizon || is_read && modifies())
    }

    #[inline(always)]
    fn load(&self, address: u16) -> Option<u8> {
        match address {
            ROM_START.. => self.rom.get(usize::from(address) & (self.rom.len() - 1)).copied(),
            _ => self.ram.get(usize::from(address)).copied(),
        }
    }

    #[inline(never)]
    fn read_chips(&mut self, address: u16) -> u8 {
        let address = self.board.model().decode(address);
        if let Some(value) = self.load(address) {
            return value;
        }
        self.is_blocked |= self.is_past_horizon(address, true);
        if self.is_blocked {
            return self.data;
        }
        match self.board.read(self.now, address, self.lines, self.jumpers) {
            Some(Reading { value, is_steady: true }) => value,
            Some(Reading { value, .. }) => {
                (self.next_event, self.since_mark.anything) =
                    (self.next_event.min(self.board.next_event()), true);
                value
            }
            None => self.data,
        }
    }

    #[inline(never)]
    fn write_chips(&mut self, address: u16, value: u8) {
        let address = self.board.model().decode(address);
        if let Some(cell) = self.ram.get_mut(usize::from(address)) {
            (*cell, self.since_mark.anything) = (value, true);
            return;
        }
        self.is_blocked |= self.is_past_horizon(address, false);
        if !self.is_blocked && !self.board.already_has(address, value) {
            let port = self.board.serial_port();
            self.board.write(self.now, address, value);
            if self.board.serial_port() != port {
                self.last_output = Some(self.now);
            }
            (self.next_event, self.since_mark.anything) =
                (self.next_event.min(self.board.next_event()), true);
        }
    }
}

impl Bus for Surroundings {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if address >= ROM_START && self.instruction < ROM_START {
            self.watch.note_read(address);
        }
        self.data = self.load(address).unwrap_or_else(|| self.read_chips(address));
        self.now += 1;
        self.data
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        match self.ram.get_mut(usize::from(address)) {
            Some(cell) => {
                self.since_mark.note_store(address, std::mem::replace(cell, value) != value)
            }
            None if address < ROM_START => self.write_chips(address, value),
            None => {}
        }
        self.data = value;
        self.now += 1;
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16) -> u8 {
        self.data = self.ram.get(usize::from(address)).copied().unwrap_or(0);
        self.now += 1;
        self.data
    }

    #[inline(always)]
    fn note_overflow_use(&mut self) {
        self.since_mark.has_used_overflow = true;
    }

    #[inline(always)]
    fn note_jump(&mut self, _: Jump, from: u16, to: u16) {
        if from < ROM_START && to >= ROM_START {
            self.watch.note_jump(to);
        }
    }
}
