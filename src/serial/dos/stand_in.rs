//! What the DOS in Rust does for a true drive: it hands over its past, and keeps the image.

use std::ops::Range;

use super::journal::Past;
use super::{Dos, Notice, jobs};
use crate::media::disk::{Disk, Format};
use crate::serial::true_drive::Written;

impl Dos {
    /// Whether it has been sent drive code.
    #[inline]
    pub fn wants_cpu(&self) -> bool {
        self.wants_cpu
    }

    pub fn refuse_drive_code(&mut self) {
        self.wants_cpu = false;
        self.notify(Notice::DriveCode);
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn set_incidental(&mut self, is_incidental: bool) {
        self.is_incidental = is_incidental;
    }

    /// The kind of disk whose drive the program's code is for. Nearly all such code is for a 1541.
    pub fn format_for_code(&self) -> Format {
        if self.is_incidental { Format::D64 } else { self.format }
    }

    pub fn is_write_protected(&self) -> bool {
        self.write_protected
    }

    pub fn job_queue(&self) -> Range<usize> {
        jobs::queue(self.format)
    }

    pub fn take_past(&mut self) -> Past {
        if self.journal.has_gaps() {
            self.give_up_files();
        }
        let mut past = self.journal.take_past();
        if self.memory.buffer_numbers().iter().any(|&number| self.memory.is_set_aside(number)) {
            past.recall_name_without_drive();
        }
        past
    }

    /// The true drive cannot be brought to have the same files open.
    pub fn give_up_files(&mut self) {
        if self.has_open_file() {
            self.end_writes();
            self.notify(Notice::FilesGivenUp);
        }
    }

    /// The true drive has made the writes since this disk a second time.
    pub fn go_back_to(&mut self, mut disk: Disk) {
        disk.mark_kept();
        self.disk = Some(disk);
    }

    /// Takes what a true drive has made of the disk, if anything.
    #[inline]
    pub fn accept(&mut self, write: impl FnOnce(&Disk) -> Option<Written>) {
        if let Some(Written { disk, misfit }) = self.disk.as_ref().and_then(write) {
            self.format = disk.format();
            self.disk = Some(disk);
            self.reset();
            misfit.into_iter().for_each(|track| self.notify(Notice::Misfit(track)));
        }
    }
}
