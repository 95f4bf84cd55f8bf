//! Keeping what the drives write.

use std::time::Instant;

use anyhow::{Result, bail};

use super::HostedSession;
use crate::host::HostDisk;
use crate::host::saved_patterns::patterns_on;
use crate::life;
use crate::media::disk::Disk;
use crate::serial::{Drive, Unit};
use crate::session::kernal::Kernal;
use crate::session::{Command, Event};

impl HostedSession {
    /// Nothing on the C64 waits for the fate of the files that this closes. They are treated as
    /// writes that were put off, which go into a copy if the image fails.
    pub(super) fn finish_writes(&mut self, unit: Unit) {
        self.session.perform(Command::EndWrites(unit));
        while let Some(event) = self.session.next_event() {
            match event {
                Event::DiskWritten { unit, disk, .. } => self.keep_later(unit, *disk),
                Event::Notice(notice) => self.notices.push(notice),
                _ => {}
            }
        }
        self.write_back().unwrap_or_else(|error| self.notify(format!("{error:#}")));
    }

    /// Takes a write that the drive has finished, and says where a Life program's pattern has gone.
    pub(super) fn keep(&mut self, unit: Unit, written: Disk, is_confirmed: bool) {
        let is_from_life = life::disk::editor_is_loaded(self.session.machine().ram());
        let before = self.disk(unit).filter(|_| is_from_life).map(|disk| patterns_on(disk.disk()));
        self.keep_now_or_later(unit, written, is_confirmed);
        if let Some((disk, before)) = self.disk(unit).zip(before) {
            self.notices.extend(disk.whereabouts_of_patterns(&before));
        }
    }

    /// A write that the C64 has taken for done is treated as if it had been put off.
    fn keep_now_or_later(&mut self, unit: Unit, written: Disk, is_confirmed: bool) {
        let Some(disk) = self.disk(unit) else { return };
        if disk.must_write(&written) && !self.budget.allows(Instant::now()) {
            return self.keep_later(unit, written);
        }
        if is_confirmed {
            self.keep_later(unit, written.clone());
        }
        if let Err(error) = self.keep_now(unit, written) {
            self.notify(format!("{error:#}"));
        }
    }

    fn keep_later(&mut self, unit: Unit, written: Disk) {
        if let Some(disk) = &mut self.disks[unit.index()] {
            disk.keep_later(written);
        }
    }

    /// Writes that were put off reach the file as soon as the budget allows, or a person could
    /// take them for done.
    pub(super) fn write_back_if_due(&mut self) {
        if self.disks.iter().flatten().any(HostDisk::is_ahead_of_file)
            && (Kernal::of(self.session.machine()).editor_wants_key()
                || self.budget.allows(Instant::now()))
            && let Err(error) = self.write_back()
        {
            self.notify(format!("{error:#}"));
        }
    }

    /// Brings the images up to date with every write that the drives have finished.
    pub fn write_back(&mut self) -> Result<()> {
        let outcomes = Unit::ALL.map(|unit| {
            let ahead = self.disk(unit).filter(|disk| disk.is_ahead_of_file());
            ahead.map(|disk| disk.disk().clone()).map_or(Ok(()), |disk| self.keep_now(unit, disk))
        });
        match outcomes {
            [Err(first), Err(second)] => bail!("{first:#}; {second:#}"),
            [first, second] => first.and(second),
        }
    }

    fn keep_now(&mut self, unit: Unit, written: Disk) -> Result<()> {
        let Some(disk) = &mut self.disks[unit.index()] else { return Ok(()) };
        disk.learn_long_names(self.session.machine().drive(unit).map_or(&[], Drive::long_names));
        let (must_write, was_ahead) = (disk.must_write(&written), disk.is_ahead_of_file());
        let kept = disk.keep(written);
        self.notices.extend(disk.take_messages());
        match kept {
            Ok(()) if must_write => self.budget.spend(Instant::now()),
            Ok(()) => {}
            Err(error) => {
                // The next write must learn its fate at once.
                self.budget = Default::default();
                self.has_failed_writes |= was_ahead;
                let has_cpu = self.session.machine().drive(unit).is_some_and(Drive::has_cpu);
                self.session.perform(Command::RefuseWrite(unit, disk.disk().clone().into()));
                match has_cpu {
                    true => bail!("{error:#}; the drive has the disk as it was"),
                    false => bail!("{error:#}; the C64 got a write error"),
                }
            }
        }
        Ok(())
    }
}
