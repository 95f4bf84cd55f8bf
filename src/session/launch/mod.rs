//! What a session is given to run: disks, tapes, cartridges, programs and snapshots.

mod autostart;
pub mod program;

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::script::player::{self, Step};
use super::state::snapshot::Snapshot;
use super::{DiskLabel, Session};
use crate::expansion::cartridge::CartridgeImage;
use crate::life::{self, big_life::Field};
use crate::media::container::{self, Content, Found, Item};
use crate::media::disk::Disk;
use crate::media::prg::Prg;
use crate::media::tap::Tap;
use crate::media::text::printable;
use crate::peripherals::Datasette;
use crate::serial::Unit;

/// Where a program can leave the mark of a cartridge, so as to survive a reset.
const CARTRIDGE_MARK: u16 = 0x8004;
const LOAD_FROM_TAPE: &[u8] = b"LOAD\r";

/// What a file gives a session to run.
pub enum Subject {
    Disk(Disk),
    Program(Prg),
    /// BIG LIFE, with the file's pattern.
    Pattern(Prg),
    Cartridge(Box<CartridgeImage>),
    Tape(Tap),
    Snapshot(Box<Snapshot>),
}

impl Subject {
    /// Reads the bytes of a file called `name`, packed or not.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Found<Subject>> {
        let found = container::unpack(name, Cursor::new(bytes), None, &Item::content);
        found.map_err(Into::into).and_then(Subject::of).with_context(|| printable(name))
    }

    pub fn of(found: Found) -> Result<Found<Subject>> {
        let Found { content, title, notes, protection } = found;
        let content = match content {
            Content::Disk(disk) => Subject::Disk(disk),
            Content::Program(program) => Subject::Program(program),
            Content::Pattern(pattern) => Subject::Pattern(Field::of(&pattern)?.in_program()),
            Content::Cartridge(crt) => Subject::Cartridge(CartridgeImage::of(&crt)?.into()),
            Content::Tape(tape) => Subject::Tape(tape),
            Content::Snapshot(file) => Subject::Snapshot(Snapshot::from_bytes(&file)?.into()),
        };
        Ok(Found { content, title, notes, protection })
    }

    /// Whether it is one of the Life programs, which ask for turbo while they compute.
    pub fn is_life(&self) -> bool {
        match self {
            Subject::Disk(disk) => life::disk::is_copy(disk),
            Subject::Pattern(_) => true,
            _ => false,
        }
    }
}

/// What autostart starts.
#[derive(Clone)]
pub enum Start {
    FirstOnDisk,
    /// What this LOAD command, in PETSCII, loads.
    Load(Arc<[u8]>),
    Program(Arc<Prg>),
    FirstOnTape,
    /// It starts itself, and may never show `READY.`
    Cartridge,
}

impl Start {
    /// What has to be typed to load it, if anything has.
    pub fn load_command(&self, disk: Option<&Disk>) -> Option<Arc<[u8]>> {
        match self {
            Start::FirstOnDisk => autostart::load_command(disk?, None).ok()?.map(Into::into),
            Start::Load(command) => Some(command.clone()),
            Start::FirstOnTape => Some(LOAD_FROM_TAPE.into()),
            Start::Program(_) | Start::Cartridge => None,
        }
    }

    /// The program of `disk` that has this name.
    pub fn named(disk: &Disk, name: &str) -> Result<Start> {
        let command = autostart::load_command(disk, Some(name))?;
        Ok(command.map_or(Start::FirstOnDisk, |command| Start::Load(command.into())))
    }

    /// That file of `disk`, which is in drive `unit`.
    #[cfg(feature = "window")]
    pub fn file(disk: &Disk, entry: &crate::media::disk::Entry, unit: Unit) -> Start {
        let pattern = autostart::typeable(entry.name());
        Start::Load(autostart::command(disk, entry, &pattern, unit).into())
    }
}

impl Session {
    pub(super) fn autostart(&mut self, start: Start, run: bool) {
        if !self.has_steps() {
            self.push(None, Step::AwaitBoot);
        }
        let is_from_disk = matches!(start, Start::FirstOnDisk | Start::Load(_));
        if let Some(drive) = self.machine.drive_mut(Unit::Eight) {
            drive
                .set_disk_incidental(!is_from_disk && drive.disk().is_none_or(life::disk::is_copy));
        }
        match &start {
            Start::Program(program) => {
                let mut program = Prg::clone(program);
                if run && let Some(advice) = program::prepare_to_run(&mut program) {
                    self.notify(advice);
                }
                self.push(None, Step::Inject(program));
                if run {
                    self.push(None, player::type_run());
                }
            }
            Start::Cartridge => self.abandon_steps(),
            _ if !run => {}
            Start::FirstOnTape => {
                self.machine.work_datasette(Datasette::rewind);
                self.load_and_run(LOAD_FROM_TAPE);
            }
            Start::Load(command) => self.load_and_run(command),
            Start::FirstOnDisk => {
                match self.disk(Unit::Eight).map(|disk| autostart::load_command(disk, None)) {
                    Some(Ok(Some(command))) => self.load_and_run(&command),
                    Some(_) => self.notify("the disk holds no program to start"),
                    None => self.notify("there is no disk to load from"),
                }
            }
        }
        // The disk may have been changed by the time of a restart.
        self.controls.last_start = match start {
            Start::Program(_) | Start::FirstOnTape | Start::Cartridge => start,
            Start::Load(_) | Start::FirstOnDisk => Start::FirstOnDisk,
        };
    }

    fn load_and_run(&mut self, command: &[u8]) {
        self.push(None, player::type_codes(command));
        self.push(None, Step::RunWhenLoaded);
    }

    pub(super) fn restart(&mut self) {
        self.boot(self.controls.last_start.clone());
    }

    pub(super) fn boot(&mut self, start: Start) {
        self.machine.write_ram(CARTRIDGE_MARK, &[0]);
        self.reset();
        self.autostart(start, true);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            machine: self.machine.clone(),
            turbo: self.controls.turbo.clone(),
            disk_title: self.disk_title(Unit::Eight).map(str::to_owned),
            second_disk_title: self.disk_title(Unit::Nine).map(str::to_owned),
        }
    }

    /// Whether a disk can be written is up to the label, whatever held when the snapshot was made.
    pub(super) fn resume(&mut self, snapshot: &Snapshot, labels: [Arc<DiskLabel>; 2]) {
        self.end_writes();
        self.machine = snapshot.machine.clone();
        self.machine.set_debug_cart(self.controls.debug_cart);
        self.machine.set_printer(self.controls.has_printer);
        self.controls.next_tending = 0;
        for (unit, label) in Unit::ALL.into_iter().zip(labels) {
            if let Some(drive) = self.machine.drive_mut(unit) {
                drive.set_write_protected(label.protection.is_some());
            }
            self.controls.labels[unit.index()] = self.disk(unit).is_some().then_some(label);
        }
        self.controls.turbo = snapshot.turbo.clone();
        self.controls.last_start = Start::FirstOnDisk;
        self.controls.restore_key = Default::default();
        (self.history, self.drawing_since) = (None, None);
        self.abandon_steps();
        self.want_frames(self.next_frame.is_some());
    }
}
