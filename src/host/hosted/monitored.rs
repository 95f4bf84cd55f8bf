//! What a monitor asks of a session on this computer.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use super::{HostedSession, Taken, read_subject};
use crate::host::monitor::{Monitor, Options};
use crate::media::disk::Disk;
use crate::media::petscii::{self, Charset};
use crate::serial::Unit;
use crate::session::launch::Subject;
use crate::session::{Command, Halt, Medium, Start};
use crate::ui::pacer::Pacer;

impl HostedSession {
    pub fn start_monitor(&mut self, options: &Options) -> Result<()> {
        self.monitor = Some(Box::new(Monitor::start(self, options)?.into()));
        Ok(())
    }

    pub fn monitor(&mut self) -> Option<&Monitor> {
        self.monitor.as_mut()?.get_mut().ok().map(|monitor| &*monitor)
    }

    /// [`Monitor::serve`], if there is one.
    pub fn serve_monitor(
        &mut self,
        warp: &mut bool,
        pacer: &mut Pacer,
        idle_until: Instant,
    ) -> Result<Option<Halt>> {
        let Some(mut monitor) = self.monitor.take() else { return Ok(None) };
        let ending =
            monitor.get_mut().map_or(Ok(None), |it| it.serve(self, warp, pacer, idle_until));
        self.monitor = Some(monitor);
        ending
    }

    /// Resets, and loads a file. `index` counts a disk's files from 1; 0 is its first program.
    pub fn start_by_index(&mut self, path: &Path, index: usize, run: bool) -> Result<()> {
        let found = read_subject(path)?;
        let named = match (&found.content, index.checked_sub(1)) {
            (Subject::Disk(disk), Some(index)) => {
                let entry = disk.directory().entries.get(index).copied();
                let entry = entry.context("the disk has fewer files than that")?;
                Some(Start::named(disk, &petscii::escape(entry.name(), Charset::Upper))?)
            }
            _ => None,
        };
        match self.take_in(found, Some(path))? {
            Taken::Snapshot(snapshot) => self.resume(*snapshot),
            Taken::Start(start) => {
                let start = named.unwrap_or(start);
                self.boot(start.clone());
                if !run {
                    self.perform(Command::AbandonSteps);
                    self.load_only(start);
                }
            }
        }
        Ok(())
    }

    /// Loads once the machine shows `READY.`, from a disk or a tape too, and does not type RUN.
    pub fn load_only(&mut self, start: Start) {
        let command = start.load_command(self.session.disk(Unit::Eight));
        self.perform(Command::Autostart { start, run: false });
        command.into_iter().for_each(|command| self.perform(Command::Feed(command)));
    }

    /// Changes a disk without its drive, which sees it taken out and put back.
    pub fn edit_disk(
        &mut self,
        unit: Unit,
        change: impl FnOnce(&mut Disk) -> Result<()>,
    ) -> Result<()> {
        self.finish_writes(unit);
        let disk = self.disks[unit.index()].as_mut().context("there is no disk in the drive")?;
        disk.edit(change)?;
        self.notices.extend(disk.take_messages());
        let command = Command::Insert(unit, disk.disk().clone().into(), disk.label().into());
        self.perform(command);
        Ok(())
    }

    /// Lets go of its file too.
    pub fn take_disk_out(&mut self, unit: Unit) {
        self.finish_writes(unit);
        self.disks[unit.index()] = None;
        self.perform(Command::Eject(unit));
    }

    /// A cartridge resets the machine.
    pub fn take_out(&mut self, medium: Medium) {
        match medium {
            _ if self.media[medium as usize].is_none() => {}
            Medium::Cartridge => self.perform(Command::PlugIn(None)),
            Medium::Tape => self.perform(Command::EjectTape),
        }
        self.media[medium as usize] = None;
    }
}
