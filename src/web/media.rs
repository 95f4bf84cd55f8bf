//! The disks, tape and cartridge of a page's machine, each with what has been saved to it.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::PageFile;
use super::host::PageHost;
use super::opening::{Identity, LIFE_KEY, Opening, PageDisk};
use crate::life::{self, upgrade::ShippedFiles};
use crate::media::container::stem_of;
use crate::media::disk::Disk;
use crate::media::text::printable;
use crate::serial::Unit;
use crate::session::launch::Subject;
use crate::session::state::snapshot::Snapshot;
use crate::session::{Command, DiskLabel, Medium, Start};
use crate::ui::live_run::Opened;

/// A file as it was last saved, here or in another tab.
pub struct Version {
    pub bytes: Vec<u8>,
    pub programs: String,
}

impl PageHost {
    /// Resets and starts it, or resumes it.
    pub fn start(&mut self, opening: Opening) -> Result<Opened> {
        let opened = if opening.found.content.is_life() { Opened::Life } else { Opened::Other };
        let Some(start) = self.take_in(opening, false)? else { return Ok(opened) };
        if !matches!(start, Start::Cartridge) && self.media[Medium::Cartridge as usize].is_some() {
            self.perform(Command::PlugIn(None));
            self.media[Medium::Cartridge as usize] = None;
        }
        self.perform(Command::Boot(start));
        Ok(opened)
    }

    /// Changes the disk or the tape while the C64 runs on.
    pub fn insert(&mut self, opening: Opening) -> Result<()> {
        match opening.found.content {
            Subject::Disk(_) | Subject::Tape(_) => self.take_in(opening, true).map(drop),
            _ => bail!("{} is no disk or tape; start it with Open", opening.identity.title),
        }
    }

    /// Says what is left to start. With `keeps_disks`, the disks that were there stay at hand.
    fn take_in(&mut self, opening: Opening, keeps_disks: bool) -> Result<Option<Start>> {
        let Opening { found, identity, further } = opening;
        self.end_writes();
        let start = match found.content {
            Subject::Disk(disk) => {
                let old = self.put_in(PageDisk::new(identity.clone(), disk, found.protection))?;
                self.shelf.extend(old.filter(|old| old.identity.key != LIFE_KEY));
                Some(Start::FirstOnDisk)
            }
            Subject::Program(program) | Subject::Pattern(program) => {
                Some(Start::Program(program.into()))
            }
            Subject::Snapshot(snapshot) => {
                self.resume(*snapshot);
                None
            }
            medium => Some(self.plug_in(&identity, medium)?),
        };
        self.shelf.retain(|disk| keeps_disks && disk.identity.key != identity.key);
        self.shelf.extend(further);
        self.notices.extend(found.notes);
        self.title = identity.title;
        Ok(start)
    }

    fn plug_in(&mut self, identity: &Identity, original: Subject) -> Result<Start> {
        let (medium, command, start) = match self.saved_as(identity)?.unwrap_or(original) {
            Subject::Tape(tape) => {
                (Medium::Tape, Command::InsertTape(tape.into()), Start::FirstOnTape)
            }
            Subject::Cartridge(image) => {
                (Medium::Cartridge, Command::PlugIn(Some(image.into())), Start::Cartridge)
            }
            _ => bail!("{} is no tape or cartridge", identity.title),
        };
        self.perform(command);
        self.media[medium as usize] = Some(identity.clone());
        Ok(start)
    }

    pub fn turn_to_next_disk(&mut self) -> Result<()> {
        self.end_writes();
        let next = self.shelf.front().cloned();
        let next =
            next.context("there is no other disk; open several at once, or a zip of them")?;
        self.title.clone_from(&next.identity.title);
        self.shelf.rotate_left(1);
        let old = self.put_in(next)?;
        self.shelf.pop_back();
        self.shelf.extend(old);
        Ok(())
    }

    /// Returns the disk that drive 8 had.
    fn put_in(&mut self, original: PageDisk) -> Result<Option<PageDisk>> {
        let identity = &original.identity;
        let mut disk = match self.saved_as(identity)? {
            Some(Subject::Disk(saved)) => saved,
            _ => original.disk.clone(),
        };
        if let Some(version) = self.versions.get(&identity.key).filter(|_| identity.key == LIFE_KEY)
            && let Err(error) =
                ShippedFiles::of(&life::disk::shipped(), &version.programs).upgrade(&mut disk)
        {
            self.notices.push(format!("the programs on life.d81 could not be renewed: {error}"));
        }
        self.perform(Command::Insert(Unit::Eight, disk.into(), label(&original)));
        Ok(self.disks[0].replace(original))
    }

    fn saved_as(&mut self, Identity { key, title }: &Identity) -> Result<Option<Subject>> {
        let Some(version) = self.versions.get(key) else { return Ok(None) };
        let found = Subject::from_bytes(title, &version.bytes)
            .context("what this browser has kept cannot be read; remove it under More")?;
        if key != LIFE_KEY && !self.holds(key) {
            self.notices.push(format!("{title} has what was saved to it in this browser"));
        }
        Ok(Some(found.content))
    }

    /// What a snapshot holds is saved as before if it is the same, and otherwise as a file of its
    /// own, so that going back in time undoes no saving.
    fn resume(&mut self, snapshot: Snapshot) {
        let own = |title: &str| Identity {
            key: format!("snapshot {}", js_sys::Math::random()),
            title: format!("{} from a snapshot", stem_of(&printable(title))),
        };
        for medium in Medium::ALL {
            let [old, new] = [self.session.machine(), &snapshot.machine].map(|m| medium.file_of(m));
            let kept = self.media[medium as usize].take().filter(|_| old == new);
            let title = if medium == Medium::Tape { "tape" } else { "cartridge" };
            self.media[medium as usize] = new.map(|_| kept.unwrap_or_else(|| own(title)));
        }
        let labels = Unit::ALL.map(|unit| {
            let new = snapshot.machine.drive(unit).and_then(|drive| drive.disk());
            let is_same = self.session.disk(unit).map(Disk::bytes) == new.map(Disk::bytes);
            let kept = self.disks[unit.index()].take().filter(|_| is_same);
            let identity = own(snapshot.disk_title(unit).unwrap_or("disk"));
            let disk = kept.or_else(|| Some(PageDisk::new(identity, new?.clone(), None)));
            let empty = DiskLabel { title: String::new(), protection: None };
            let label = disk.as_ref().map_or(empty.into(), label);
            self.disks[unit.index()] = disk;
            label
        });
        self.perform(Command::Resume(snapshot.into(), labels));
    }

    fn end_writes(&mut self) {
        Unit::ALL.into_iter().for_each(|unit| self.perform(Command::EndWrites(unit)));
        self.perform(Command::HandOnMedia);
    }

    pub fn keep_disk(&mut self, unit: Unit, written: &Disk) {
        if let Some(disk) = &self.disks[unit.index()] {
            self.keep(disk_file(&disk.identity, written));
        }
    }

    pub fn keep_medium(&mut self, medium: Medium, bytes: Vec<u8>) {
        if let Some(identity) = &self.media[medium as usize] {
            self.keep(file(identity, if medium == Medium::Tape { "tap" } else { "crt" }, bytes));
        }
    }

    fn keep(&mut self, mut file: PageFile) {
        if file.key == LIFE_KEY {
            let listed = self.versions.get(LIFE_KEY).map_or("", |version| &version.programs);
            file.programs = ShippedFiles::of(&life::disk::shipped(), listed).list();
        }
        let version = Version { bytes: file.bytes.clone(), programs: file.programs.clone() };
        self.versions.insert(file.key.clone(), version);
        self.saved.retain(|earlier| earlier.key != file.key);
        self.saved.push(file);
    }

    pub fn disk_in_drive(&self) -> Option<PageFile> {
        Some(disk_file(&self.disks[0].as_ref()?.identity, self.session.disk(Unit::Eight)?))
    }

    pub fn holds(&self, key: &str) -> bool {
        let disks = self.disks.iter().flatten().chain(&self.shelf).map(|disk| &disk.identity);
        disks.chain(self.media.iter().flatten()).any(|identity| identity.key == key)
    }

    fn is_in_drive(&self, key: &str) -> bool {
        self.disks[0].as_ref().is_some_and(|disk| disk.identity.key == key)
    }

    /// Whether a newer version can take its place unnoticed.
    pub fn can_exchange(&self, key: &str) -> bool {
        let (machine, now) = (self.session.machine(), self.session.machine().cycle());
        let rests = machine.drive(Unit::Eight).is_some_and(|drive| {
            !drive.light(now) && !drive.is_working(now) && drive.files_being_written().is_empty()
        });
        self.shelf.iter().any(|disk| disk.identity.key == key) || self.is_in_drive(key) && rests
    }

    pub fn remember(&mut self, key: String, version: Version) -> Result<()> {
        let inserted = self.disks[0].clone().filter(|_| self.is_in_drive(&key));
        self.versions.insert(key, version);
        inserted.map_or(Ok(()), |disk| self.put_in(disk).map(drop))
    }
}

fn label(disk: &PageDisk) -> Arc<DiskLabel> {
    DiskLabel { title: disk.identity.title.clone(), protection: disk.protection.clone() }.into()
}

fn disk_file(identity: &Identity, disk: &Disk) -> PageFile {
    let extension = if disk.is_g64() { "g64" } else { disk.format().extension() };
    file(identity, extension, disk.bytes().into())
}

fn file(Identity { key, title }: &Identity, extension: &str, bytes: Vec<u8>) -> PageFile {
    let name = format!("{}.{extension}", stem_of(title));
    PageFile { key: key.clone(), name, bytes, programs: String::new() }
}
