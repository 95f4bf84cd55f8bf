//! A drive with a CPU, a ROM and a turning disk: a 1541 or a 1581.
//!
//! It trails the computer on a clock of its own, and catches up when the computer touches the bus.
//! It can also be run out of sight, while the computer's time stands still.
//!
//! **Left out:** the time that the motor takes to reach its speed, and any wobble of it; the
//! 1581's fast serial mode, which a C64 is not wired for.

mod board;
mod c1541;
mod c1581;
mod clock;
mod messenger;
mod processor;
mod rom;
mod saving;
mod slot;

use serde::{Deserialize, Serialize};

use super::Lines;
use crate::base::time::Cycle;
use crate::media::disk::Disk;
pub use board::DriveModel;
use clock::Clock;
pub use processor::Processor;
pub use rom::DriveRoms;
pub use saving::Written;

/// The drive is looked at whenever the computer's clock reaches a multiple of this, and at no other
/// time, so that nothing depends on how a run is cut into pieces.
const LOOK_CYCLES: Cycle = 8192;

// In microseconds.
/// Enough for Commodore's ROMs to test themselves, and for the 1581's to look for a boot file.
const START_UP: Cycle = 3_000_000;
/// A loader may spend this long in the ROM, waiting for a job.
const DRIVE_CODE_LINGERS: Cycle = 2_000_000;
/// Longer than any pause within a byte, or between two that follow each other at once.
const BYTE_LINGERS: Cycle = 5_000;
/// Bridges the pauses of a program that reads a file with `GET#`.
const WORK_LINGERS: Cycle = 50_000;
/// A program that watches for a new disk through the DOS asks more often than this.
const WATCH_LINGERS: Cycle = 500_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrueDrive {
    processor: Processor,
    clock: Clock,
    next_look: Cycle,
    /// A transfer may be under way. The computer's lines set it, and a look clears it.
    is_busy: bool,
    /// The last write, if it has been found to leave a file unfinished.
    unfinished_write: Option<Cycle>,
}

/// The side that faces the bus. Times are the computer's.
impl TrueDrive {
    /// A drive that has been on for a while, but not on the bus. `jumpers` is its device number less 8.
    pub fn switched_on(
        model: DriveModel,
        rom: &[u8],
        jumpers: u8,
        disk: Option<(&Disk, bool)>,
    ) -> TrueDrive {
        let mut processor = Processor::new(model, rom, jumpers);
        if let Some((disk, write_protected)) = disk {
            processor.around.board.fill(0, disk);
            processor.around.board.set_write_protected(write_protected);
        }
        processor.reset();
        processor.pass(START_UP);
        processor.around.last_output = None;
        let clock = Clock::default();
        TrueDrive { processor, clock, next_look: 0, is_busy: false, unfinished_write: None }
    }

    /// From now on the drive keeps pace with a computer that has this clock.
    pub fn plug_in(&mut self, now: Cycle, clock_hz: u32, others: Lines) {
        self.clock = Clock::meeting(now, clock_hz, self.processor.horizon(), self.model());
        self.next_look = (now + 1).next_multiple_of(LOOK_CYCLES);
        self.is_busy = others.atn;
        self.processor.set_lines(others);
        self.processor.settle();
    }

    /// Rebuilds what a snapshot leaves out.
    pub fn restore(&mut self, clock_hz: u32) {
        self.clock.restore(clock_hz, self.model());
        self.processor.restore();
    }

    pub fn is_consistent(&self, now: Cycle) -> bool {
        self.processor.is_consistent()
            && self.clock.agrees(now, self.processor.horizon())
            && self.next_look.abs_diff(now) <= LOOK_CYCLES
    }

    pub fn model(&self) -> DriveModel {
        self.processor.around.board.model()
    }

    /// What the computer and the other devices pull low.
    pub fn others(&self) -> Lines {
        self.processor.lines()
    }

    // These stay out of line, so that the bus is as quick as can be while no true drive is on it.
    #[inline(never)]
    pub fn pulls(&self) -> Lines {
        self.processor.pulls()
    }

    /// Does all that the computer could see in cycle `now`.
    #[inline(never)]
    pub fn run_to(&mut self, now: Cycle) {
        self.processor.run_to(self.clock.first_unseen_by(now));
    }

    /// The same, and brings the chips and the disk up to date too.
    pub fn settle(&mut self, now: Cycle) {
        self.run_to(now);
        self.processor.settle();
    }

    #[inline(never)]
    pub fn follow(&mut self, now: Cycle, others: Lines) {
        if others != self.others() {
            self.processor.run_to(self.clock.first_to_see(now));
            self.processor.set_lines(others);
            self.is_busy = true;
        }
    }

    pub fn next_look(&self) -> Cycle {
        self.next_look
    }

    #[inline(never)]
    pub fn look(&mut self, now: Cycle) {
        self.settle(now);
        self.next_look = now + LOOK_CYCLES;
        // A listener holds DATA between two bytes, and may want the next at any moment.
        let Lines { atn, data, .. } = self.others();
        self.is_busy &= atn
            || data
            || self.pulls() != Lines::default()
            || self.has_sent_within(BYTE_LINGERS)
            || self.runs_drive_code();
    }

    /// Whether the computer has to keep its usual speed.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Lets the drive's time pass while the computer's stands still.
    fn out_of_sight<T>(&mut self, run: impl FnOnce(&mut Processor) -> T) -> T {
        let (start, others) = (self.processor.horizon(), self.others());
        let outcome = run(&mut self.processor);
        self.processor.set_lines(others);
        self.processor.settle();
        self.clock.put_forward(self.processor.horizon() - start);
        outcome
    }
}

/// The side that faces the user.
impl TrueDrive {
    fn is_within(&self, microseconds: Cycle, then: Option<Cycle>) -> bool {
        let span = microseconds * self.model().cycles_per_microsecond();
        then.is_some_and(|then| self.processor.horizon().saturating_sub(then) < span)
    }

    fn has_sent_within(&self, microseconds: Cycle) -> bool {
        self.is_within(microseconds, self.processor.around.last_output)
    }

    pub fn runs_drive_code(&self) -> bool {
        self.is_within(DRIVE_CODE_LINGERS, self.processor.around.last_ram_code)
    }

    /// The same at this very moment.
    pub fn is_in_drive_code(&self) -> bool {
        self.is_within(BYTE_LINGERS, self.processor.around.last_ram_code)
    }

    /// Whether the computer and the DOS are in a conversation.
    pub fn is_addressed(&self) -> bool {
        !self.runs_drive_code() && (self.others().atn || self.pulls() != Lines::default())
    }

    /// Whether the computer is waiting for the DOS. A loader of its own may leave it free to play.
    pub fn is_working(&self) -> bool {
        let holds_back = self.is_addressed() && self.processor.around.board.motor_runs();
        holds_back || !self.runs_drive_code() && self.has_sent_within(WORK_LINGERS)
    }

    pub fn cpu(&self) -> &Processor {
        &self.processor
    }

    pub fn cpu_mut(&mut self) -> &mut Processor {
        &mut self.processor
    }

    pub fn light(&self) -> bool {
        self.processor.around.board.light()
    }

    pub fn track(&self) -> u8 {
        self.processor.around.board.track()
    }

    /// Where drive code has counted on Commodore's ROM, once.
    pub fn take_trespass(&mut self) -> Option<u16> {
        self.processor.around.watch.take()
    }

    pub fn set_write_protected(&mut self, on: bool) {
        self.processor.around.board.set_write_protected(on);
        self.processor.around.disturb();
    }

    /// Takes as long as it would by hand if a program could be watching, and otherwise no time.
    pub fn change_disk(&mut self, disk: &Disk, write_protected: bool) {
        let now = self.processor.present();
        self.processor.around.board.change_disk(now, disk);
        self.set_write_protected(write_protected);
        if !self.runs_drive_code() && !self.has_sent_within(WATCH_LINGERS) {
            self.out_of_sight(|processor| {
                processor.run_to(processor.around.board.end_of_change());
                processor.pass(WORK_LINGERS);
            });
        }
    }

    /// Until the new disk is in, and the DOS has had time to notice.
    pub fn is_changing_disk(&self) -> bool {
        let end = self.processor.around.board.end_of_change();
        self.is_within(WORK_LINGERS, Some(end))
    }
}
