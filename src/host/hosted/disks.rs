//! Opening files, and changing disks.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::HostedSession;
use crate::host::folder::HostFolder;
use crate::host::host_disk::WriteTarget;
use crate::host::reading::read_as;
use crate::host::snapshot_folder::SnapshotFolder;
use crate::host::{HostDisk, disks_beside, read_content, read_disk, shown};
use crate::media::container::{Found, Item, Kind, Protection, extension_of};
use crate::media::disk::Disk;
use crate::media::text::printable;
use crate::serial::{Drive, Unit};
use crate::session::launch::Subject;
use crate::session::state::snapshot::Snapshot;
use crate::session::{Command, DiskLabel, Start};

const FOLDER_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
#[error("this machine was started without a drive")]
pub struct NoDrive;

pub enum Taken {
    Start(Start),
    Snapshot(Box<Snapshot>),
}

fn read_disk_or_folder(path: &Path) -> Result<Found<Disk>> {
    if path.is_dir() { Ok(HostFolder::read(path, false)?.1) } else { read_disk(path) }
}

/// Reads whatever can be run.
pub fn read_subject(path: &Path) -> Result<Found<Subject>> {
    if path.is_dir() {
        return Ok(
            Found { notes: Vec::new(), ..HostFolder::read(path, false)?.1 }.map(Subject::Disk)
        );
    }
    Subject::of(read_content(path)?).with_context(|| shown(path))
}

impl HostedSession {
    /// Resets and starts what was found, or resumes it. Without a path, a disk lives in memory.
    pub fn start(&mut self, found: Found<Subject>, path: Option<&Path>) -> Result<()> {
        match self.take_in(found, path)? {
            Taken::Start(start) => self.boot(start),
            Taken::Snapshot(snapshot) => self.resume(*snapshot),
        }
        Ok(())
    }

    pub(super) fn boot(&mut self, start: Start) {
        if !matches!(start, Start::Cartridge) {
            self.unplug_game();
        }
        self.perform(Command::Boot(start));
    }

    /// Puts what was found where it belongs, and says what is left to do.
    pub fn take_in(&mut self, found: Found<Subject>, path: Option<&Path>) -> Result<Taken> {
        let (subject, mut found) = found.split();
        path.inspect(|path| self.outputs.protect(path));
        self.notices.append(&mut found.notes);
        let snapshots = match &subject {
            Subject::Disk(disk) => SnapshotFolder::of(&found.title, Some(disk)),
            _ => (path.and_then(SnapshotFolder::around))
                .unwrap_or_else(|| SnapshotFolder::of(&found.title, None)),
        };
        let taken = match subject {
            Subject::Disk(disk) => {
                self.insert_found(Unit::Eight, found.map(|()| disk), path)?;
                Taken::Start(Start::FirstOnDisk)
            }
            Subject::Tape(tape) => {
                self.insert_tape(tape, found, path);
                Taken::Start(Start::FirstOnTape)
            }
            Subject::Cartridge(image) => {
                self.plug_in(*image, found, path);
                Taken::Start(Start::Cartridge)
            }
            Subject::Program(program) | Subject::Pattern(program) => {
                Taken::Start(Start::Program(program.into()))
            }
            Subject::Snapshot(snapshot) => Taken::Snapshot(snapshot),
        };
        self.snapshots = Some(snapshots);
        Ok(taken)
    }

    /// A tape goes into the datasette, and anything else into drive 8.
    pub fn insert_file(&mut self, path: &Path) -> Result<()> {
        let kind = read_as(path, &|item: Item| Ok(item.kind_alone())).map(|found| found.content);
        match kind
            .map_or(extension_of(&path.to_string_lossy()) == "tap", |kind| kind == Kind::Pulses)
        {
            true => self.open_tape(path),
            false => self.open_disk(Unit::Eight, path),
        }
    }

    /// Reads a folder again that another program has changed, once its drive is at rest.
    pub(super) fn follow_folders(&mut self) {
        if self.folders_seen.elapsed() < FOLDER_INTERVAL {
            return;
        }
        self.folders_seen = Instant::now();
        for unit in Unit::ALL {
            let (machine, now) = (self.session.machine(), self.session.machine().cycle());
            let rests = machine
                .drive(unit)
                .is_some_and(|drive| !drive.light(now) && !drive.is_working(now));
            let folder = self.disk(unit).and_then(HostDisk::folder);
            let stale = folder.filter(|folder| rests && folder.is_stale());
            if let Some(path) = stale.map(|folder| folder.path().to_owned())
                && let Err(error) = self.open_disk(unit, &path)
            {
                self.notify(format!("{error:#}"));
            }
        }
    }

    pub fn disk(&self, unit: Unit) -> Option<&HostDisk> {
        self.disks[unit.index()].as_ref()
    }

    /// Changes the disk for one on the host.
    pub fn open_disk(&mut self, unit: Unit, path: &Path) -> Result<()> {
        self.insert_found(unit, read_disk_or_folder(path)?, Some(path))
    }

    /// The other disks of its archive are kept ready for [`HostedSession::next_disk`].
    pub fn insert_found(
        &mut self,
        unit: Unit,
        found: Found<Disk>,
        path: Option<&Path>,
    ) -> Result<()> {
        ensure!(self.session.machine().drive(unit).is_some(), NoDrive);
        let archive = path.filter(|_| found.protection == Some(Protection::Packed));
        let disk = match path.filter(|_| found.protection.is_none()) {
            Some(path) if self.holds(path) => self.take_held(unit, path)?,
            Some(path) if path.is_dir() => {
                self.finish_writes(unit);
                self.attach(found, Some(path))?
            }
            _ => self.attach(found, path)?,
        };
        self.insert(unit, disk);
        if let Some(path) = archive.filter(|_| unit == Unit::Eight) {
            self.shelve_first(&disks_beside(path));
        }
        Ok(())
    }

    /// Keeps a disk ready for [`HostedSession::next_disk`], after all the others.
    pub fn shelve(&mut self, path: &Path) -> Result<()> {
        if !self.holds(path) {
            let mut disk = self.attach(read_disk_or_folder(path)?, Some(path))?;
            self.notices.extend(disk.take_messages());
            self.shelf.retain(|other| !other.is_copy_of(&disk));
            if !self.disk(Unit::Eight).is_some_and(|inserted| inserted.is_copy_of(&disk)) {
                self.shelf.push_back(disk);
            }
        }
        Ok(())
    }

    /// The same for members of an archive, which come next.
    fn shelve_first(&mut self, members: &[std::path::PathBuf]) {
        for member in members.iter().rev() {
            match self.shelve(member) {
                Ok(()) => self.shelf.rotate_right(self.shelf.len().min(1)),
                Err(error) => self.notify(format!("passed over {error:#}")),
            }
        }
    }

    pub fn next_disk(&mut self) -> Result<()> {
        let none = "there is no other disk; name several on the command line";
        ensure!(!self.shelf.is_empty(), none);
        ensure!(self.session.machine().drive(Unit::Eight).is_some(), NoDrive);
        self.shelf.pop_front().into_iter().for_each(|disk| self.insert(Unit::Eight, disk));
        Ok(())
    }

    fn attach(&mut self, found: Found<Disk>, path: Option<&Path>) -> Result<HostDisk> {
        path.inspect(|path| self.outputs.protect(path));
        match path.filter(|path| path.is_dir()) {
            Some(folder) => HostDisk::of_folder(folder, self.read_only, self.folders_are_verbatim),
            None => HostDisk::attach(found, path, self.read_only),
        }
    }

    fn holds(&self, path: &Path) -> bool {
        self.disks.iter().flatten().chain(&self.shelf).any(|disk| disk.is_file(path))
    }

    /// A file that this session has locked cannot be opened a second time, so it is read again.
    fn take_held(&mut self, unit: Unit, path: &Path) -> Result<HostDisk> {
        let holder =
            Unit::ALL.into_iter().find(|&at| self.disk(at).is_some_and(|d| d.is_file(path)));
        if let Some(other) = holder.filter(|&holder| holder != unit) {
            anyhow::bail!("{} is in drive {} already", shown(path), other.device());
        }
        self.finish_writes(unit);
        if !self.holds(path) {
            return self.attach(read_disk(path)?, Some(path));
        }
        let mut held = self.disks.iter_mut().flatten().chain(&mut self.shelf);
        held.try_for_each(|disk| if disk.is_file(path) { disk.read_again(path) } else { Ok(()) })?;
        self.eject(unit);
        let place = self.shelf.iter().position(|disk| disk.is_file(path));
        place.and_then(|place| self.shelf.remove(place)).with_context(|| shown(path))
    }

    /// Puts a disk into the drive. The one that was there goes to the back of the shelf.
    pub fn insert(&mut self, unit: Unit, mut disk: HostDisk) {
        self.eject(unit);
        self.shelf.retain(|other| !other.is_copy_of(&disk));
        self.notices.extend(disk.take_messages());
        if unit == Unit::Eight && self.snapshots.is_none() {
            self.snapshots = Some(SnapshotFolder::of(&disk.label().title, Some(disk.disk())));
        }
        let command = Command::Insert(unit, disk.disk().clone().into(), disk.label().into());
        self.disks[unit.index()] = Some(disk);
        self.perform(command);
    }

    fn eject(&mut self, unit: Unit) {
        self.finish_writes(unit);
        self.shelf.extend(self.disks[unit.index()].take());
    }

    pub(super) fn eject_all(&mut self) {
        Unit::ALL.into_iter().for_each(|unit| self.eject(unit));
        self.perform(Command::HandOnMedia);
    }

    /// Goes on from a snapshot. Each of its disks is kept on the host only if one of the session's
    /// images is still exactly that disk, with its open files as they were or closed where they stood.
    pub fn resume(&mut self, snapshot: Snapshot) {
        self.eject_all();
        if snapshot.machine.model() != self.session.machine().model() {
            self.stop_gif_and_tell();
        }
        self.match_media(&snapshot.machine);
        let labels = Unit::ALL.map(|unit| {
            let title = printable(snapshot.disk_title(unit).unwrap_or_default());
            let disk = snapshot.machine.drive(unit).and_then(|drive| self.host_of(drive, &title));
            let label =
                disk.as_ref().map_or(DiskLabel { title, protection: None }, HostDisk::label);
            self.disks[unit.index()] = disk;
            Arc::new(label)
        });
        self.perform(Command::Resume(Arc::new(snapshot), labels));
    }

    fn host_of(&mut self, drive: &Drive, title: &str) -> Option<HostDisk> {
        let mut closed = drive.clone();
        closed.end_writes();
        let versions = [drive.disk()?, closed.disk()?];
        let is_same = |host: &HostDisk| versions.iter().any(|d| d.bytes() == host.disk().bytes());
        Some(match self.shelf.iter().rposition(is_same) {
            Some(place) => self.shelf.remove(place)?,
            None => {
                let target = WriteTarget::Snapshot.unless(self.read_only);
                HostDisk::new(title.into(), versions[0].clone(), target)
            }
        })
    }
}
