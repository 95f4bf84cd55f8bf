//! Going back in time. Disks, tapes and cartridges do not go back: what was saved stays saved.

use super::history::{History, Keeping, KeptState};
use crate::base::time::Cycle;
use crate::debug::tracer::Nobody;
use crate::media::petscii::{self, Charset};
use crate::serial::{Drive, Unit};
use crate::session::plugs::Saved;
use crate::session::{Command, Session, Wanted, picture};

/// Often enough to show every generation of Life.
pub const FRAMES_BETWEEN_STATES: u32 = 4;

impl Session {
    /// Makes this a moment to go back to. Until the first, a session logs nothing.
    pub fn keep_state(&mut self) {
        let history = self.history.get_or_insert_with(History::default);
        history.keep(&self.machine, &self.controls, self.disk_changes);
    }

    /// Keeps a state if it is time to, and returns when it next is. The CPU runs `turbo` times as fast.
    pub(in crate::session) fn keep_state_if_due(&mut self, turbo: u32) -> Option<Cycle> {
        let spacing = self.keeping.spacing(self.may_stop)? / Cycle::from(turbo);
        let spacing = spacing.max(self.machine.model().cycles_per_frame());
        let newest = self.history.as_ref().and_then(History::newest_cycle);
        if let Some(due) =
            newest.map(|cycle| cycle + spacing).filter(|&due| due > self.machine.cycle())
        {
            return Some(due);
        }
        self.log_run();
        self.keep_state();
        if let (Keeping::Rarely, Some(history)) = (self.keeping, &mut self.history) {
            history.forget_all_but(2);
        }
        Some(self.machine.cycle() + spacing)
    }

    /// Goes back to the newest kept state that a whole frame has followed, and replays that frame
    /// to have its picture. Says whether there was one.
    pub fn step_back(&mut self) -> bool {
        self.step_back_to(Cycle::MAX)
    }

    /// The same, with a state that is no later than `cycle`.
    pub fn step_back_to(&mut self, cycle: Cycle) -> bool {
        let frame = self.machine.model().cycles_per_frame();
        let latest = cycle.min(self.machine.cycle().saturating_sub(2 * frame));
        let Some(state) = self.history.as_mut().and_then(|history| history.take_state_by(latest))
        else {
            return false;
        };
        let disk_has_changed = state.disk_changes != self.disk_changes;
        self.keeping_media(disk_has_changed, |session| {
            session.replay(state, picture::next_whole_frame_end)
        });
        true
    }

    /// Lets `travel` go back, and then puts in the media of the present that it has left.
    pub(super) fn keeping_media(
        &mut self,
        disk_has_changed: bool,
        travel: impl FnOnce(&mut Session),
    ) {
        self.hand_on_media(true);
        // Such a write cannot be taken back with the rest, since part of it may be on the host.
        if disk_has_changed {
            self.end_writes();
        }
        let disks = Unit::ALL.map(|unit| {
            let disk = self.disk(unit).filter(|_| disk_has_changed).cloned();
            disk.zip(self.controls.labels[unit.index()].clone())
        });
        let saved = disk_has_changed.then(|| Saved::of(&self.machine));
        let turbo = self.controls.turbo.setting;

        travel(self);
        self.forget_replayed_saves();
        if turbo != self.controls.turbo.setting {
            self.perform(Command::SetTurbo(turbo));
        }
        for (unit, later) in Unit::ALL.into_iter().zip(disks) {
            let earlier = self.disk(unit).zip(self.controls.labels[unit.index()].as_ref());
            if let Some((disk, label)) =
                later.filter(|(disk, label)| earlier != Some((disk, label)))
            {
                self.perform(Command::KeepLaterDisk(unit, disk.into(), label));
            }
        }
        if let Some(later) = saved.filter(|later| *later != Saved::of(&self.machine)) {
            self.perform(Command::KeepLaterMedia(later.into()));
        }
    }

    /// Goes back to `state`, and follows its log up to the cycle that `end` names.
    pub(in crate::session) fn replay(
        &mut self,
        state: KeptState,
        end: impl FnOnce(&crate::machine::Machine) -> Cycle,
    ) {
        let Some(machine) = state.machine.unpack() else {
            return;
        };
        let end = end(&machine);
        (self.machine, self.controls) = (machine, state.controls);
        let disk_changes = self.disk_changes;
        self.replaying(|session| {
            session.follow_log(&mut state.log.into(), end.into(), &mut Nobody)
        });
        self.disk_changes = disk_changes;
    }

    /// Runs `replay` on a machine that has been put back, drawing, and unseen by the host.
    pub(super) fn replaying(&mut self, replay: impl FnOnce(&mut Session)) {
        let wanted = std::mem::replace(&mut self.wanted, Wanted { picture: true, samples: false });
        let (events, frames) = (std::mem::take(&mut self.events), self.next_frame.take());
        let keeping = std::mem::replace(&mut self.keeping, Keeping::Never);
        (self.drawing_since, self.may_stop) = (None, false);
        self.executing.forget();
        replay(self);
        (self.wanted, self.events, self.keeping) = (wanted, events, keeping);
        self.want_frames(frames.is_some());
    }

    /// Runs with no host to answer, and returns the events.
    #[cfg(test)]
    pub fn run_unattended(
        &mut self,
        end: Cycle,
    ) -> anyhow::Result<(crate::session::Halt, Vec<crate::session::Event>)> {
        let mut events = Vec::new();
        loop {
            let halt = self.run_until(end)?;
            events.extend(self.events.drain(..));
            if let Some(halt) = halt {
                return Ok((halt, events));
            }
        }
    }

    /// The files that the drive is writing in the past are not open on the later disk.
    pub(in crate::session) fn tell_of_writes_cut_off(&mut self, unit: Unit) {
        for name in self.machine.drive(unit).map(Drive::files_being_written).unwrap_or_default() {
            let name = petscii::escape(&name, Charset::Upper);
            self.notify(format!(
                "\"{name}\" was being written at this moment, but the disk is not rewound: it \
                 keeps what was saved since, and the C64 gets an error if it writes on"
            ));
        }
    }
}
