//! The disks in the drives: changing them, handing their writes to the host, and telling the user
//! what no program on the C64 will.

use std::sync::Arc;

use super::{Event, Session};
use crate::media::disk::Disk;
use crate::media::petscii::{self, Charset};
use crate::serial::{Drive, DriveKind, Notice, Unit};

/// What the user knows of a disk. Both texts are safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskLabel {
    pub title: String,
    /// Why it cannot be written, if it cannot.
    pub protection: Option<String>,
}

impl Session {
    pub fn disk(&self, unit: Unit) -> Option<&Disk> {
        self.machine.drive(unit).and_then(Drive::disk)
    }

    pub fn disk_title(&self, unit: Unit) -> Option<&str> {
        self.controls.labels[unit.index()].as_ref().map(|label| &*label.title)
    }

    pub(super) fn insert(&mut self, unit: Unit, disk: Disk, label: Arc<DiskLabel>) {
        self.end_writes_of(unit);
        self.put_in(unit, disk, label);
    }

    pub(super) fn eject(&mut self, unit: Unit) {
        self.end_writes_of(unit);
        let now = self.machine.last_cycle();
        self.machine.drive_mut(unit).into_iter().for_each(|drive| drive.eject(now));
        (self.controls.labels[unit.index()], self.history) = (None, None);
    }

    /// A file that is open for writing is not closed first.
    pub(super) fn put_in(&mut self, unit: Unit, disk: Disk, label: Arc<DiskLabel>) {
        let now = self.machine.last_cycle();
        if let Some(drive) = self.machine.drive_mut(unit) {
            drive.insert(now, disk, label.protection.is_some());
            self.controls.labels[unit.index()] = Some(label);
            self.disk_changes += 1;
        }
        self.serve_drives();
    }

    pub(super) fn refuse_write(&mut self, unit: Unit, kept: Disk) {
        let now = self.machine.last_cycle();
        if let Some(drive) = self.machine.drive_mut(unit) {
            drive.fail_write(now, kept);
            self.disk_changes += 1;
        }
    }

    pub(super) fn end_writes(&mut self) {
        Unit::ALL.into_iter().for_each(|unit| self.end_writes_of(unit));
        self.hand_on_media(true);
    }

    pub(super) fn end_writes_of(&mut self, unit: Unit) {
        let ended = self.machine.drive_mut(unit).map(Drive::end_writes).unwrap_or_default();
        ended.iter().for_each(|write| self.notify(write.to_string()));
        self.serve_drives();
    }

    pub(super) fn serve_drives(&mut self) {
        for unit in Unit::ALL {
            if self.machine.drive(unit).is_some_and(Drive::needs_host) {
                self.serve_drive(unit);
            }
        }
    }

    fn serve_drive(&mut self, unit: Unit) {
        let Some(drive) = self.machine.drive_mut(unit) else { return };
        let (is_confirmed, kind) = (drive.has_cpu(), drive.kind());
        if let Some(disk) = drive.take_finished_write() {
            self.events.push_back(Event::DiskWritten {
                unit,
                disk: disk.clone().into(),
                is_confirmed,
            });
            self.disk_changes += 1;
        }
        for notice in drive.take_notices() {
            self.notify(explain(&notice, kind, self.controls.labels[unit.index()].as_deref()));
        }
    }
}

fn explain(notice: &Notice, kind: DriveKind, label: Option<&DiskLabel>) -> String {
    let title = label.map_or("the disk", |label| &label.title);
    match notice {
        Notice::DriveCode if kind == DriveKind::Dos => {
            "this program wants a fast loader: it sent its own code to the drive, which has no CPU \
             with --drive dos. If it stops here, leave that option out"
                .into()
        }
        Notice::DriveCode => format!(
            "this program wants a fast loader, but life64 has no 1571 with a CPU for {title}. If it \
             stops here, try --drive 1541, which reads the first side"
        ),
        Notice::Damaged(None, fault) => format!("the directory of {title} is damaged: {fault}"),
        Notice::Damaged(Some(name), fault) => {
            let name = petscii::escape(name, Charset::Upper);
            format!("\"{name}\" on {title} is damaged: {fault}")
        }
        Notice::MapMended(block) => {
            format!("the block map of {title} called {block} free although it is in use; mended")
        }
        Notice::WriteRefused => match label.and_then(|label| label.protection.as_ref()) {
            Some(why) => format!("{title} is write-protected: {why}"),
            None => format!("{title} is write-protected"),
        },
        Notice::Trespass(model, address) => format!(
            "this program uses Commodore's {} ROM at ${address:04X}. Put that ROM in the --roms folder",
            model.name()
        ),
        Notice::WrongSize(model) => {
            format!(
                "{title} does not go into a {}, so the drive is empty; leave --drive out",
                model.name()
            )
        }
        Notice::Misfit(track) => format!(
            "track {track} of {title} was written in a form that a .d81 cannot hold; it lasts only \
             while the disk stays in, and in a snapshot"
        ),
        Notice::FilesGivenUp => format!(
            "the files that were open on {title} were closed for the sake of a fast loader. If the \
             program misses them, start it with --drive 1541 or --drive 1581"
        ),
        Notice::IncidentalDiskOut => format!(
            "this program has sent drive code, so drive 8 is a 1541 until the next reset, and \
             {title} does not go into it. Give it the program's own disk, or use --drive 1581"
        ),
    }
}
