//! Runs a machine under the eyes of watchers. They are passed in: the machine knows of none.

use super::{Executed, Expression, Look, Space, Symbols};
use crate::base::time::Moment;
use crate::machine::{Machine, Stop};
use crate::serial::Unit;

/// Is shown each instruction of the CPUs that it watches.
pub trait Watcher {
    fn watches(&self, space: Space) -> bool;
    /// Comes before each run.
    fn begin(&mut self, _scene: &mut Scene) {}
    /// `done` has just run, and that CPU is about to run the next.
    fn note(&mut self, space: Space, done: &Executed, scene: &mut Scene);
    /// Whether the run must end here.
    fn has_stopped(&self) -> bool {
        false
    }
}

/// For a run that only has to end at the right moment.
pub struct Nobody;

impl Watcher for Nobody {
    fn watches(&self, _: Space) -> bool {
        false
    }

    fn note(&mut self, _: Space, _: &Executed, _: &mut Scene) {}
}

/// A machine in the middle of a run, whose chips lag behind.
pub struct Scene<'a> {
    machine: &'a mut Machine,
    symbols: &'a Symbols,
}

impl<'a> Scene<'a> {
    pub fn new(machine: &'a mut Machine, symbols: &'a Symbols) -> Scene<'a> {
        Scene { machine, symbols }
    }

    /// Good for all but the chips' registers.
    pub fn look(&self) -> Look<'_> {
        Look { machine: self.machine, symbols: self.symbols }
    }

    pub fn holds(&mut self, condition: &Expression) -> bool {
        if condition.reads_memory() {
            self.machine.settle();
        }
        condition.value(&self.look()) != 0
    }

    /// Runs whole instructions until `end`, or until the machine has something to report or a watcher
    /// has stopped. `record` must be kept for the next run, in case this one ends within a DMA.
    pub fn run(
        &mut self,
        end: Moment,
        record: &mut Executed,
        watchers: &mut [&mut dyn Watcher],
    ) -> Stop {
        watchers.iter_mut().for_each(|watcher| watcher.begin(self));
        if watchers.iter().any(|watcher| watcher.has_stopped()) {
            return Stop::Reached;
        }
        let is_watched = |space| watchers.iter().any(|watcher| watcher.watches(space));
        let units: Vec<_> =
            Unit::ALL.into_iter().filter(|&unit| is_watched(Space::Drive(unit))).collect();
        if units.is_empty() && !is_watched(Space::Computer) && self.machine.cycle() < end.cycle {
            record.forget();
            return self.machine.run_until(end.cycle);
        }
        while !self.follow_drives(&units, watchers)
            && self.machine.moment() < end
            && !self.machine.has_news()
        {
            if self.machine.advance(end.cycle, record) {
                let has_stopped = self.tell(Space::Computer, record, watchers);
                record.forget();
                if has_stopped {
                    break;
                }
            }
        }
        let stop = self.machine.end_run();
        units.into_iter().for_each(|unit| self.machine.watch_drive(unit, false));
        stop
    }

    /// Shows a watcher all that the drives have run, at the end of a replay.
    pub fn finish(&mut self, watcher: &mut dyn Watcher) {
        for unit in Unit::ALL {
            while let Some(done) = self.machine.take_drive_record(unit, true) {
                self.tell(Space::Drive(unit), &done, &mut [watcher]);
            }
        }
    }

    /// Says whether a watcher has stopped.
    fn tell(&mut self, space: Space, done: &Executed, watchers: &mut [&mut dyn Watcher]) -> bool {
        let mut has_stopped = false;
        for watcher in watchers.iter_mut().filter(|watcher| watcher.watches(space)) {
            watcher.note(space, done, self);
            has_stopped |= watcher.has_stopped();
        }
        has_stopped
    }

    /// The same. A drive may have got its CPU during the last instruction.
    #[inline]
    fn follow_drives(&mut self, units: &[Unit], watchers: &mut [&mut dyn Watcher]) -> bool {
        if units.is_empty() {
            return false;
        }
        units.iter().for_each(|&unit| self.machine.watch_drive(unit, true));
        self.machine.catch_drives_up();
        units.iter().any(|&unit| {
            while let Some(done) = self.machine.take_drive_record(unit, false) {
                if self.tell(Space::Drive(unit), &done, watchers) {
                    return true;
                }
            }
            false
        })
    }
}
