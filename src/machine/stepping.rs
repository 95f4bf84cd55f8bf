//! Runs the machine an instruction at a time, and keeps a record of each. It is as exact as any
//! other run, and several times slower.

use super::careful::Careful;
use super::{Machine, Stop};
use crate::base::HAS_DEBUGGER;
use crate::base::time::Cycle;
use crate::chips::cpu::Executed;
use crate::serial::Unit;

/// While the CPU is jammed, time passes in steps of this length.
const JAMMED_STEP: Cycle = 8;

impl Machine {
    /// Runs an instruction, or DMA up to cycle `end`. Says whether `record` is whole, and the CPU
    /// about to fetch the next opcode. A run of these ends with [`Machine::end_run`].
    pub fn advance(&mut self, end: Cycle, record: &mut Executed) -> bool {
        let board = &mut *self.board;
        if self.jammed {
            board.clock.wait_until(end.min(board.clock.now + JAMMED_STEP));
            return false;
        }
        if !HAS_DEBUGGER {
            if board.expansion.has_bus() {
                self.run_dma(end)
            } else {
                self.step_carefully()
            }
            return false;
        }
        let is_interrupted = if board.expansion.has_bus() {
            board.run_dma(end, Some(&mut record.touches));
            !board.expansion.has_bus() && std::mem::take(&mut self.interrupt_waits)
        } else {
            let start = board.clock.moment();
            let mut bus = Careful::new(board, self.lockstep);
            let (poll, recent) = (record.run(start, &mut self.cpu, &mut bus), bus.recent);
            self.takes_interrupt(poll, recent)
        };
        if is_interrupted {
            record.interrupt(&mut self.cpu, &mut Careful::new(&mut self.board, self.lockstep));
        }
        !self.board.expansion.has_bus()
    }

    /// Whether the run has something to report, and must end.
    pub fn has_news(&self) -> bool {
        self.board.stop.is_some()
    }

    /// Brings the chips up to date, so that they can be looked at.
    pub fn settle(&mut self) {
        self.board.settle();
    }

    pub fn end_run(&mut self) -> Stop {
        self.settle();
        self.board.stop.take().unwrap_or(Stop::Reached)
    }

    /// Has the CPU of a drive keep records, or no longer.
    pub fn watch_drive(&mut self, unit: Unit, on: bool) {
        if self.drive_cpu(unit).is_some_and(|cpu| cpu.is_watched() != on) {
            let cpu = self.drive_mut(unit).and_then(|drive| drive.cpu_mut());
            cpu.into_iter().for_each(|cpu| cpu.set_watched(on));
        }
    }

    pub fn catch_drives_up(&mut self) {
        self.board.serial.catch_up(self.last_cycle());
        self.board.stop_for_drives();
    }

    /// Lets a watched drive be seen one instruction further on, if it has run that far. Its `newest`
    /// record is not whole: an interrupt may yet follow.
    pub fn take_drive_record(&mut self, unit: Unit, newest: bool) -> Option<Executed> {
        self.drive_cpu(unit).filter(|cpu| cpu.records() > usize::from(!newest))?;
        self.drive_mut(unit)?.cpu_mut()?.take_record()
    }
}
