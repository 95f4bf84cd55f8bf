//! What a drive's CPU finds between its RAM and its ROM, on either model.

use serde::{Deserialize, Serialize};

use super::Written;
use super::c1541::{self, C1541};
use super::c1581::{self, C1581};
use crate::base::time::Cycle;
use crate::media::disk::surface::GcrSurface;
use crate::media::disk::surface::mfm::MfmSurface;
use crate::media::disk::{Disk, Format};
use crate::serial::Lines;

/// A drive that has a CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DriveModel {
    C1541,
    C1581,
}

impl DriveModel {
    pub const ALL: [DriveModel; 2] = [DriveModel::C1541, DriveModel::C1581];

    /// The one that a disk of that size goes into.
    pub fn taking(format: Format) -> DriveModel {
        if format == Format::D81 { DriveModel::C1581 } else { DriveModel::C1541 }
    }

    pub fn name(self) -> &'static str {
        match self {
            DriveModel::C1541 => "1541",
            DriveModel::C1581 => "1581",
        }
    }

    pub(super) fn cycles_per_microsecond(self) -> Cycle {
        match self {
            DriveModel::C1541 => 1,
            DriveModel::C1581 => 2,
        }
    }

    pub(super) fn ram_size(self) -> usize {
        match self {
            DriveModel::C1541 => c1541::RAM_SIZE,
            DriveModel::C1581 => c1581::RAM_SIZE,
        }
    }

    /// The address that one below the ROM is a mirror of.
    pub(super) fn decode(self, address: u16) -> u16 {
        if self == DriveModel::C1541 { address & c1541::DECODED } else { address }
    }
}

pub struct Reading {
    pub value: u8,
    /// Reading again would give the same, until the CPU writes or the lines change.
    pub is_steady: bool,
}

/// The port that both models have on the serial bus, through inverters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SerialPins(pub u8);

impl SerialPins {
    const DATA_OUT: u8 = 0x02;
    const CLK_OUT: u8 = 0x08;
    const ACKNOWLEDGE: u8 = 0x10;

    /// The pins of the outputs read high.
    pub fn reading(low: Lines) -> u8 {
        let inputs = u8::from(low.data) | u8::from(low.clk) << 2 | u8::from(low.atn) << 7;
        inputs | Self::DATA_OUT | Self::CLK_OUT | Self::ACKNOWLEDGE
    }

    pub fn data(self) -> bool {
        self.0 & Self::DATA_OUT != 0
    }

    pub fn clk(self) -> bool {
        self.0 & Self::CLK_OUT != 0
    }

    pub fn acknowledges(self) -> bool {
        self.0 & Self::ACKNOWLEDGE != 0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Board {
    C1541(C1541),
    C1581(C1581),
}

/// The same expression on either board, or on its slot.
macro_rules! on_either {
    ($value:expr, $board:ident => $call:expr) => {
        match $value {
            Board::C1541($board) => $call,
            Board::C1581($board) => $call,
        }
    };
    ($value:expr, slot $slot:ident => $call:expr) => {
        match $value {
            Board::C1541(C1541 { slot: $slot, .. }) => $call,
            Board::C1581(C1581 { mechanism: c1581::Spindle { slot: $slot, .. }, .. }) => $call,
        }
    };
}

/// The side that faces the CPU.
impl Board {
    pub fn new(model: DriveModel) -> Board {
        match model {
            DriveModel::C1541 => Board::C1541(C1541::new()),
            DriveModel::C1581 => Board::C1581(C1581::new()),
        }
    }

    pub fn model(&self) -> DriveModel {
        match self {
            Board::C1541(_) => DriveModel::C1541,
            Board::C1581(_) => DriveModel::C1581,
        }
    }

    pub fn reset(&mut self, now: Cycle) {
        on_either!(self, board => board.reset(now))
    }

    pub fn restore(&mut self) {
        if let Board::C1581(board) = self {
            board.restore();
        }
    }

    pub fn is_consistent(&self, recent: std::ops::RangeInclusive<Cycle>) -> bool {
        on_either!(self, board => board.is_consistent(recent))
    }

    /// Whether the address selects the chip that is on the serial bus.
    pub fn faces_bus(&self, address: u16) -> bool {
        match self {
            Board::C1541(_) => C1541::faces_bus(address),
            Board::C1581(_) => C1581::faces_bus(address),
        }
    }

    /// `None` where nothing answers.
    pub fn read(&mut self, now: Cycle, address: u16, lines: Lines, jumpers: u8) -> Option<Reading> {
        on_either!(self, board => board.read(now, address, lines, jumpers))
    }

    /// The same as of the last catch-up, without side effects.
    pub fn peek(&self, now: Cycle, address: u16, lines: Lines, jumpers: u8) -> Option<u8> {
        match self {
            Board::C1541(board) => board.peek(now, address, lines, jumpers),
            Board::C1581(board) => board.peek(address, lines, jumpers),
        }
    }

    pub fn write(&mut self, now: Cycle, address: u16, value: u8) {
        on_either!(self, board => board.write(now, address, value))
    }

    #[inline]
    pub fn irq_was_low_in(&self, cycle: Cycle) -> bool {
        on_either!(self, board => board.irq_was_low_in(cycle))
    }

    /// Before this cycle the interrupt line does not fall.
    #[inline]
    pub fn next_interrupt(&self) -> Cycle {
        match self {
            Board::C1541(board) => board.next_interrupt(),
            Board::C1581(board) => board.next_event(),
        }
    }

    /// Nor is the V flag set before this one.
    #[inline]
    pub fn next_event(&self) -> Cycle {
        match self {
            Board::C1541(board) => board.next_interrupt().min(board.next_overflow()),
            Board::C1581(board) => board.next_event(),
        }
    }

    /// Something has been done to the board from outside.
    pub fn forget_forecast(&mut self) {
        if let Board::C1541(board) = self {
            board.forget_forecast();
        }
    }

    /// Whether a write would change nothing.
    #[inline]
    pub fn already_has(&self, address: u16, value: u8) -> bool {
        matches!(self, Board::C1541(board) if board.already_has(address, value))
    }

    /// Catches up as far as the CPU can tell, and says whether the V flag is to be set.
    #[inline]
    pub fn run_due(&mut self, now: Cycle) -> bool {
        match self {
            Board::C1541(board) => board.run_due(now),
            Board::C1581(_) => self.run_to(now),
        }
    }

    /// The same for all its parts.
    pub fn run_to(&mut self, now: Cycle) -> bool {
        match self {
            Board::C1541(board) => board.run_to(now),
            Board::C1581(board) => {
                board.run_to(now);
                false
            }
        }
    }

    pub fn serial_port(&self) -> SerialPins {
        on_either!(self, board => board.serial_port())
    }

    #[inline]
    pub fn pulls(&self, atn: bool) -> Lines {
        on_either!(self, board => board.pulls(atn))
    }

    pub fn note_atn(&mut self, now: Cycle, is_low: bool) {
        on_either!(self, board => board.note_atn(now, is_low))
    }
}

/// The side that faces the user.
impl Board {
    pub fn light(&self) -> bool {
        on_either!(self, board => board.light())
    }

    pub fn motor_runs(&self) -> bool {
        on_either!(self, board => board.motor_runs())
    }

    pub fn track(&self) -> u8 {
        on_either!(self, board => board.track())
    }

    /// The disk is there at once. One of the wrong size leaves the drive empty.
    pub fn fill(&mut self, now: Cycle, disk: &Disk) {
        self.forget_forecast();
        on_either!(self, board => board.turn_to(now));
        match self {
            Board::C1541(board) => board.slot.fill(GcrSurface::of(disk)),
            Board::C1581(board) => board.mechanism.slot.fill(MfmSurface::of(disk)),
        }
    }

    /// The same as a hand does it, so that the drive notices.
    pub fn change_disk(&mut self, now: Cycle, disk: &Disk) {
        let pace = self.model().cycles_per_microsecond();
        on_either!(self, board => board.turn_to(now));
        match self {
            Board::C1541(board) => board.slot.change(now, pace, GcrSurface::of(disk)),
            Board::C1581(C1581 { mechanism, .. }) => {
                mechanism.slot.change(now, pace, MfmSurface::of(disk));
                mechanism.was_changed = true;
            }
        }
    }

    pub fn end_of_change(&self) -> Cycle {
        on_either!(self, slot slot => slot.end_of_change())
    }

    pub fn set_write_protected(&mut self, on: bool) {
        on_either!(self, slot slot => slot.write_protected = on)
    }

    /// When the last write was, if any has yet to be taken.
    pub fn last_write(&self) -> Option<Cycle> {
        on_either!(self, slot slot => slot.last_write())
    }

    /// `disk` with what has been written since [`Board::forget_writes`].
    pub fn written_over(&self, disk: &Disk) -> Option<Written> {
        self.last_write()?;
        let tracks = on_either!(self, slot slot => slot.written().clone());
        let (disk, misfit) = match self {
            Board::C1541(board) => (board.slot.surface()?.written_over(disk, tracks), None),
            Board::C1581(board) => board.mechanism.slot.surface()?.written_over(disk, tracks),
        };
        Some(Written { disk, misfit })
    }

    pub fn forget_writes(&mut self) {
        on_either!(self, slot slot => slot.forget_writes())
    }
}
