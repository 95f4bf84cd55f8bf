//! The C64: a CPU and the board around it, as plain data.
//!
//! No chip is ticked every cycle. Each forecasts when it can next affect the CPU, the CPU sprints
//! up to the earliest such event, and takes the instruction that meets it carefully if it must.

mod board;
mod careful;
mod clock;
mod expansion_port;
mod inspect;
mod keyboard;
#[cfg(test)]
mod lockstep_tests;
mod memory;
mod model;
mod plugs;
mod rom_watch;
mod roms;
mod sprint;
mod stepping;
#[cfg(test)]
mod tests;
mod waiting;
mod wiring;
mod write_only;

pub use crate::chips::{cia::CiaRevision, sid::SidRevision, vic::VicRevision};
pub use clock::MAX_TURBO;
pub use inspect::{Bank, Beam, Space};
pub use keyboard::{JoystickPort, KeyboardReads};
pub use model::{Chips, Model};
pub use rom_watch::Trespass;
pub use roms::Roms;

use crate::base::time::{Cycle, NEVER};
use crate::chips::cpu::{Cpu, Poll};
use crate::chips::sid::Sid;
use crate::chips::vic::PICTURE_WIDTH;
use crate::media::printout::Code;
use crate::serial::{Drive, Printer, Unit};
use board::Board;
use careful::Careful;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sprint::{Ending, sprint};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Reached,
    /// A program wrote this to $D7FF while the debug cartridge was on.
    DebugExit(u8),
    /// The CPU met a jam at this address. Time goes on without it until a reset.
    Jammed(u16),
    /// The drive has something for the host.
    Drive,
}

/// A frame, as a colour number from 0 to 15 for each pixel.
pub struct Picture<'a> {
    pub width: usize,
    pub height: usize,
    pub pixels: &'a [u8],
}

/// The text that the VIC-II is pointed at.
pub struct TextScreen {
    pub codes: [u8; 1000],
    pub colours: [u8; 1000],
    pub lower_case: bool,
    pub background: u8,
    pub border: u8,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Machine {
    model: Model,
    cpu: Cpu,
    jammed: bool,
    /// The CPU had seen an interrupt when DMA took the bus.
    #[serde(default)]
    interrupt_waits: bool,
    board: Box<Board>,
    /// Tick every chip in every cycle. It changes nothing but the speed, and tests hold it to that.
    #[serde(skip)]
    lockstep: bool,
}

impl Serialize for Machine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Machine::serialize(self, serializer)
    }
}

/// No machine is to be had from bytes without being restored and checked.
impl<'de> Deserialize<'de> for Machine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Machine, D::Error> {
        let mut machine = Machine::deserialize(deserializer)?;
        match machine.board.restore(machine.model) {
            Ok(()) => Ok(machine),
            Err(part) => Err(de::Error::custom(format!("{part} is in no possible state"))),
        }
    }
}

impl Machine {
    /// Switches a machine on. `seed` chooses the noise in its RAM.
    pub fn new(
        model: Model,
        roms: Roms,
        drives: impl IntoIterator<Item = Drive>,
        seed: u64,
    ) -> Self {
        let board = Box::new(Board::new(model, &roms, drives.into_iter().collect(), seed));
        let mut machine = Self {
            model,
            cpu: Cpu::default(),
            jammed: false,
            interrupt_waits: false,
            board,
            lockstep: false,
        };
        machine.reset();
        machine
    }

    pub fn reset(&mut self) {
        self.board.reset();
        self.board.guard_memory();
        (self.jammed, self.interrupt_waits) = (false, false);
        self.cpu.reset(&mut Careful::new(&mut self.board, false));
        self.board.settle();
    }

    pub fn model(&self) -> Model {
        self.model
    }

    pub fn cycle(&self) -> Cycle {
        self.board.clock.now
    }

    /// The cycle that the chips and the drives have been brought up to.
    pub fn last_cycle(&self) -> Cycle {
        self.board.clock.last_used()
    }

    /// Runs whole instructions until cycle `end`, which it may pass by a few, or until it has
    /// something to report.
    pub fn run_until(&mut self, end: Cycle) -> Stop {
        if self.jammed {
            self.board.clock.wait_until(end);
        }
        while self.board.clock.now < end && self.board.stop.is_none() {
            match self.board.expansion.has_bus() {
                true => self.run_dma(end),
                false => self.run_instructions(end),
            }
        }
        self.end_run()
    }

    #[cold]
    fn run_dma(&mut self, end: Cycle) {
        self.board.run_dma(end, None);
        if !self.board.expansion.has_bus() && std::mem::take(&mut self.interrupt_waits) {
            self.cpu.interrupt(&mut Careful::new(&mut self.board, self.lockstep));
        }
    }

    /// Sprints as far as it can, or else runs an instruction carefully. An interrupt sequence may
    /// follow.
    fn run_instructions(&mut self, end: Cycle) {
        let board = &mut *self.board;
        if board.owes_collisions && !self.cpu.irq_masked() && !self.lockstep {
            board.forecast_collisions();
        }
        let interrupt_near =
            board.nmi_edge != NEVER || !self.cpu.irq_masked() && board.irq_is_low();
        if !interrupt_near && !self.lockstep {
            match sprint(&mut self.cpu, board, end) {
                Ending::AtEvent if board.clock.now < end => {}
                Ending::AtEvent => return,
                Ending::After(poll) => {
                    let recent = [1, 2].map(|ago| board.clock.now.saturating_sub(ago));
                    return self.poll(poll, recent);
                }
                Ending::Overrun(poll, reads) => {
                    let recent = board.make_up_reads(reads);
                    return self.poll(poll, recent);
                }
            }
        }
        self.step_carefully();
    }

    #[inline(never)]
    fn step_carefully(&mut self) {
        let mut bus = Careful::new(&mut self.board, self.lockstep);
        let (poll, recent) = (self.cpu.step(&mut bus), bus.recent);
        self.poll(poll, recent);
    }

    #[inline(always)]
    fn poll(&mut self, poll: Poll, recent: [Cycle; 2]) {
        if self.takes_interrupt(poll, recent) {
            self.cpu.interrupt(&mut Careful::new(&mut self.board, self.lockstep));
        }
    }

    /// Whether an interrupt sequence follows the instruction that made its last accesses then.
    #[inline(always)]
    fn takes_interrupt(&mut self, poll: Poll, [last, before_last]: [Cycle; 2]) -> bool {
        let board = &mut *self.board;
        let (nmi_poll, irq_poll, masked) = match poll {
            Poll::LastCycle | Poll::RestoredMask => (last, last, self.cpu.irq_masked()),
            Poll::BeforeLastCycle => (before_last, before_last, self.cpu.irq_masked()),
            // A stalled SEI has set the flag by the time that its last cycle repeats.
            Poll::OldMask { masked, sei } => {
                (last, if sei { before_last + 1 } else { last }, masked)
            }
            Poll::Skipped => return false,
            Poll::Jammed => {
                self.jammed = true;
                board.stop = Some(Stop::Jammed(self.cpu.pc()));
                return false;
            }
        };
        if board.owes_collisions && !masked {
            board.catch_up_collisions();
        }
        let is_seen = board.nmi_seen_in(nmi_poll) || !masked && board.irq_seen_in(irq_poll);
        self.interrupt_waits = is_seen && board.expansion.has_bus();
        is_seen && !self.interrupt_waits
    }

    /// The cycle by which the picture now being drawn is whole.
    pub fn next_frame_end(&self) -> Cycle {
        self.board.vic.next_picture()
    }

    /// Each row as it was last drawn: one whole frame at [`Self::next_frame_end`].
    pub fn picture(&self) -> Picture<'_> {
        let pixels = self.board.vic.picture();
        Picture { width: PICTURE_WIDTH, height: pixels.len() / PICTURE_WIDTH, pixels }
    }

    /// Without drawing no picture is made, but all that a program can observe stays the same.
    pub fn set_drawing(&mut self, on: bool) {
        self.board.vic.set_drawing(on);
        self.board.guard_memory();
    }

    /// A byte as the CPU would read it, without side effects.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.load(address).unwrap_or_else(|| self.board.peek_io(address))
    }

    /// The RAM, whatever covers it. The first two bytes are the CPU's port.
    pub fn ram(&self) -> &[u8; 0x10000] {
        self.board.memory.ram()
    }

    /// Stores to the RAM, whatever covers it, leaving out the port and anything past $FFFF.
    pub fn write_ram(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes).filter(|(address, _)| *address > 1)
        {
            self.board.memory.store(address, byte);
            self.board.rom_watch.note_write(address);
        }
    }

    /// Writes to a chip of the I/O area, whatever covers it. No time passes.
    pub fn write_chip(&mut self, address: u16, value: u8) {
        self.board.write_io(self.last_cycle(), address, value);
    }

    pub fn text_screen(&self) -> TextScreen {
        let Board { vic, memory, .. } = &*self.board;
        let (video, start) = (memory.video(0), usize::from(vic.matrix_address()));
        let matrix = &video.bank[start + memory.cartridge_offset(start)..];
        TextScreen {
            codes: std::array::from_fn(|cell| matrix[cell]),
            colours: std::array::from_fn(|cell| memory.colours[cell]),
            lower_case: vic.characters_address() & 0x0800 != 0,
            background: vic.peek(0x21) & 0x0F,
            border: vic.peek(0x20) & 0x0F,
        }
    }

    /// Bit n holds down key number n, as the KERNAL counts them.
    pub fn set_keys(&mut self, held: u64) {
        self.board.keyboard.held = held;
        self.board.follow_light_pen(self.cycle() - 1);
    }

    pub fn keyboard_reads(&self) -> &KeyboardReads {
        &self.board.keyboard.reads
    }

    /// RESTORE sends one short pulse down the NMI line, which is lost if CIA 2 holds the line low.
    pub fn pulse_restore(&mut self) {
        if !self.board.cia2.irq().is_low() && !self.board.expansion.nmi_is_low() {
            self.board.nmi_edge = self.board.nmi_edge.min(self.cycle());
        }
    }

    /// From bit 0: up, down, left, right, fire.
    pub fn set_joystick(&mut self, port: JoystickPort, held: u8) {
        self.board.keyboard.joysticks[port as usize] =
            held & 0x1F | self.board.ports.lines(port as usize);
        self.board.follow_light_pen(self.cycle() - 1);
    }

    /// Gives the CPU `factor` accesses a cycle, except during serial transfers.
    pub fn set_turbo(&mut self, factor: u32) {
        self.board.turbo.always = factor;
        self.change_speed();
    }

    /// The factor that holds from a write to $D07B until one to $D07A.
    pub fn set_turbo_on_request(&mut self, factor: u32) {
        self.board.turbo.on_request = factor;
        self.change_speed();
    }

    /// A cycle in which the CPU has made an access stays used, or the chips would be ahead of it.
    fn change_speed(&mut self) {
        let used = self.board.clock.last_used();
        self.board.choose_speed();
        if self.board.clock.last_used() < used {
            self.board.clock.wait_until(used + 1);
        }
    }

    pub fn turbo_requested(&self) -> bool {
        self.board.turbo.requested
    }

    pub fn cancel_turbo_request(&mut self) {
        self.board.turbo.requested = false;
        self.change_speed();
    }

    /// The first thing since the reset that a program has done which needs Commodore's ROMs, once.
    pub fn take_trespass(&mut self) -> Option<Trespass> {
        self.board.rom_watch.take()
    }

    pub fn set_debug_cart(&mut self, on: bool) {
        self.board.debug_cart = on;
    }

    pub fn drives(&self) -> impl Iterator<Item = &Drive> {
        self.board.serial.drives()
    }

    pub fn drive(&self, unit: Unit) -> Option<&Drive> {
        self.drives().nth(unit.index())
    }

    pub fn drive_mut(&mut self, unit: Unit) -> Option<&mut Drive> {
        self.board.serial.drives_mut().nth(unit.index())
    }

    pub fn printer(&self) -> Option<&Printer> {
        self.board.serial.printer()
    }

    pub fn set_printer(&mut self, is_there: bool) {
        self.board.serial.set_printer(is_there);
    }

    pub fn take_printed(&mut self) -> Vec<Code> {
        self.board.serial.take_printed()
    }

    /// Whether a program has written to the SID within the last `cycles`.
    pub fn has_played_within(&self, cycles: Cycle) -> bool {
        self.board.last_sound.is_some_and(|then| self.cycle() < then + cycles)
    }

    pub fn sid_mut(&mut self) -> &mut Sid {
        &mut self.board.sid
    }
}
