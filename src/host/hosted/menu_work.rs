//! What only menus ask of a session on this computer.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::live::numbered;
use super::{HostedSession, NoDrive};
use crate::host::snapshot_folder::SnapshotFolder;
use crate::host::{HostDisk, create_image, new_machine, shown};
use crate::life;
use crate::media::container::extension_of;
use crate::media::disk::{Disk, Entry, Format};
use crate::serial::Unit;
use crate::session::{Command, Medium, Start};
use crate::ui::live_run::Opened;
use crate::ui::menus::ListedDisk;
use crate::ui::settings::Settings;

impl HostedSession {
    /// The disk in drive 8 and those that are ready for it. They go by name, so that none changes
    /// its place when it is chosen.
    pub fn listed_disks(&self) -> Vec<ListedDisk> {
        let listed = |(place, disk): (Option<usize>, &HostDisk)| ListedDisk {
            title: disk.label().title,
            is_inserted: place.is_none(),
        };
        self.disks_by_name().into_iter().map(listed).collect()
    }

    /// Each with its place on the shelf.
    fn disks_by_name(&self) -> Vec<(Option<usize>, &HostDisk)> {
        let shelved = self.shelf.iter().enumerate().map(|(place, disk)| (Some(place), disk));
        let mut disks: Vec<_> =
            self.disk(Unit::Eight).map(|disk| (None, disk)).into_iter().chain(shelved).collect();
        disks.sort_by_cached_key(|&(_, disk)| {
            (sorting_name(&disk.label().title), disk.disk().bytes())
        });
        disks
    }

    /// Inserts that one of [`HostedSession::listed_disks`], as enough changes to the next would.
    pub fn choose_disk(&mut self, index: usize) -> Result<()> {
        let Some(&(Some(place), _)) = self.disks_by_name().get(index) else { return Ok(()) };
        let passed: Vec<_> = self.shelf.drain(..place).collect();
        let result = self.next_disk();
        self.shelf.extend(passed);
        result
    }

    /// Resets, and starts a file of the disk in a drive.
    pub fn start_file(&mut self, unit: Unit, entry: &Entry) -> Result<Opened> {
        let disk = self.session.disk(unit).context("there is no disk in the drive")?;
        let start = Start::file(disk, entry, unit);
        self.boot_from(unit, start)
    }

    pub fn start_life_disk(&mut self) -> Result<Opened> {
        ensure!(self.session.machine().drive(Unit::Eight).is_some(), NoDrive);
        match self.disks_by_name().iter().position(|(_, disk)| life::disk::is_copy(disk.disk())) {
            Some(index) => self.choose_disk(index)?,
            None => {
                self.insert(Unit::Eight, HostDisk::bundled(life::disk::DISK, true, self.read_only)?)
            }
        }
        self.boot_from(Unit::Eight, Start::FirstOnDisk)
    }

    fn boot_from(&mut self, unit: Unit, start: Start) -> Result<Opened> {
        let disk = self.session.disk(unit).context("there is no disk in the drive")?;
        let opened = if life::disk::is_copy(disk) { Opened::Life } else { Opened::Other };
        let title = self.session.disk_title(unit).unwrap_or_default();
        self.snapshots = Some(SnapshotFolder::of(title, Some(disk)));
        self.unplug_game();
        self.perform(Command::Boot(start));
        Ok(opened)
    }

    /// Makes a formatted disk, a .d64 unless its name says otherwise, and inserts it.
    pub fn insert_blank_disk(&mut self, path: &Path) -> Result<()> {
        let (path, format) = match Format::from_extension(&extension_of(&path.to_string_lossy())) {
            Some(format) => (path.to_owned(), format),
            None => (path.with_added_extension("d64"), Format::D64),
        };
        ensure!(!path.exists(), "{} exists, and is left as it is; choose a new name", shown(&path));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
        let name = stem.bytes().filter(|c| c.is_ascii_alphanumeric() || b" -.".contains(c));
        create_image(
            &path,
            &Disk::formatted(format, &name.take(16).collect::<Vec<_>>(), *b"01"),
            false,
        )?;
        self.open_disk(Unit::Eight, &path)
    }

    /// It resets the machine.
    pub fn take_out_cartridge(&mut self) {
        self.perform(Command::PlugIn(None));
        self.media[Medium::Cartridge as usize] = None;
    }

    /// Switches the C64 off, and on again with this hardware. What was started last starts again.
    pub fn switch_on(&mut self, settings: &Settings, drives: usize) -> Result<()> {
        let machine = new_machine(settings, drives, None)?;
        Unit::ALL.into_iter().for_each(|unit| self.finish_writes(unit));
        self.perform(Command::HandOnMedia);
        let (snapshot, start) = self.session.move_plugs_to(machine)?;
        let disks = std::mem::take(&mut self.disks);
        self.resume(snapshot);
        for (unit, disk) in Unit::ALL.into_iter().zip(disks) {
            match disk {
                Some(disk) if unit.index() < drives => self.insert(unit, disk),
                other => self.shelf.extend(other),
            }
        }
        let has_something = match start {
            Start::FirstOnDisk => self.disk(Unit::Eight).is_some(),
            _ => true,
        };
        self.perform(if has_something { Command::Boot(start) } else { Command::Reset });
        Ok(())
    }

    pub fn is_recording_wav(&self) -> bool {
        self.recordings.has_wav()
    }

    pub fn toggle_wav(&mut self) -> Result<()> {
        if self.is_recording_wav() {
            return self.recordings.finish_wav();
        }
        let path = numbered("wav");
        self.start_wav(&path)?;
        self.notify(format!("the sound goes into {}", shown(&path)));
        Ok(())
    }
}

/// With its numbers all of one length, so that `disk 2` comes before `disk 10`.
fn sorting_name(title: &str) -> Vec<u8> {
    let title = title.to_lowercase();
    let runs = title.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let zeros =
        |run: &[u8]| if run[0].is_ascii_digit() { 8usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| [&b"00000000"[..zeros(run)], run].concat()).collect()
}
