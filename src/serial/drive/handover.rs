//! Changing between the DOS in Rust and a true drive. No state is translated: the true drive is
//! switched on out of sight, and told all that the DOS in Rust has been told.

use super::Drive;
use crate::base::time::Cycle;
use crate::media::disk::Disk;
use crate::serial::dos::{Notice, Past};
use crate::serial::protocol::SerialPort;
use crate::serial::true_drive::TrueDrive;
use crate::serial::{DriveModel, Lines};

impl Drive {
    fn switched_on(&self, model: DriveModel, disk: Option<&Disk>) -> Box<TrueDrive> {
        let disk = disk.map(|disk| (disk, self.dos.is_write_protected()));
        let (rom, jumpers) = (self.setup.roms.of(model), self.setup.unit.index() as u8);
        TrueDrive::switched_on(model, rom, jumpers, disk).into()
    }

    /// What the computer and the other devices pull low.
    fn others(&self) -> Lines {
        self.hardware.as_ref().map_or(self.port.others(), |hardware| hardware.others())
    }

    fn plug_in(&mut self, now: Cycle, mut hardware: Option<Box<TrueDrive>>) {
        let others = self.others();
        if let Some(hardware) = &mut hardware {
            hardware.plug_in(now, self.clock_hz, others);
        }
        (self.hardware, self.port) = (hardware, SerialPort::idle(others));
        self.dos.reset();
    }

    pub(in crate::serial) fn reset(&mut self, now: Cycle) {
        if let Some(hardware) = &mut self.hardware {
            hardware.settle(now);
            self.dos.accept(|disk| hardware.take_writes(disk));
        }
        let model = self.setup.model_at_reset(self.disk());
        self.plug_in(now, model.map(|model| self.switched_on(model, self.disk())));
    }

    /// Puts the DOS's new disk into the true drive, or changes to the drive that it needs.
    pub(super) fn suit_new_disk(&mut self, now: Cycle) {
        let Ok(disk) = self.dos.disk() else { return };
        let present = self.hardware.as_ref().map(|hardware| hardware.model());
        let suited = self.setup.model_for_code(disk.format());
        let wanted =
            self.setup.model_at_reset(Some(disk)).or(present.filter(|_| present == suited));
        let misfit = wanted.filter(|&model| model != DriveModel::taking(disk.format()));
        if wanted != present {
            self.plug_in(now, wanted.map(|model| self.switched_on(model, Some(disk))));
        } else if let Some(hardware) = &mut self.hardware {
            hardware.change_disk(disk, self.dos.is_write_protected());
        }
        misfit.into_iter().for_each(|model| self.dos.notify(Notice::WrongSize(model)));
    }

    /// The DOS has been sent drive code, and has just taken the byte under ATN that follows it.
    #[cold]
    pub(super) fn hand_over(&mut self, now: Cycle, attention: u8) {
        let Some(model) = self.setup.model_for_code(self.dos.format_for_code()) else {
            return self.dos.refuse_drive_code();
        };
        if model != DriveModel::taking(self.dos.format()) {
            self.dos.notify(Notice::IncidentalDiskOut);
        }
        let Past { exchanges, first_disk } = self.dos.take_past();
        let mut hardware = self.switched_on(model, first_disk.as_deref().or(self.disk()));
        if hardware.replay(&exchanges, attention, self.dos.job_queue()).is_some() {
            first_disk.into_iter().for_each(|disk| self.dos.go_back_to(*disk));
        } else {
            self.dos.give_up_files();
            hardware = self.switched_on(model, self.disk());
            hardware.replay(&exchanges[exchanges.len() - 1..], attention, self.dos.job_queue());
        }
        self.plug_in(now, Some(hardware));
    }
}
