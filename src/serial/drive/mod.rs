//! A disk drive: the DOS in Rust behind the real serial protocol, or else a true drive.

mod handover;
mod setup;

use serde::{Deserialize, Serialize};

use super::dos::{Dos, EndedWrite, Notice};
use super::lines::Lines;
use super::protocol::{Access, SerialPort};
use super::true_drive::{Processor, TrueDrive};
use crate::base::time::{Cycle, NEVER};
use crate::media::disk::Disk;
pub use setup::{DriveKind, Setup, Unit};

/// How long after a byte the drive still counts as working. It bridges the pauses of a program that
/// reads a file with `GET#`, and is too short for a key to repeat in.
const WORK_LINGERS: Cycle = 50_000;
/// How long the light is on, and then off, while it flashes.
const ERROR_FLASH: Cycle = 200_000;

/// The DOS in Rust is a 1581's, which answers as a 1541 or a 1571 while it holds one of their disks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drive {
    port: SerialPort,
    /// It also holds the image and the notices of a true drive.
    dos: Dos,
    #[serde(default)]
    setup: Setup,
    /// While there is one, it answers in place of `port`.
    #[serde(default)]
    hardware: Option<Box<TrueDrive>>,
    /// The computer's.
    #[serde(skip)]
    clock_hz: u32,
}

impl Default for Drive {
    fn default() -> Drive {
        Drive::with(Setup::default())
    }
}

/// The side that faces the bus.
impl Drive {
    /// An empty drive. A true one is switched on by the bus's reset.
    pub fn with(setup: Setup) -> Drive {
        let dos = Dos::of(setup.unit);
        Drive { port: SerialPort::default(), dos, setup, hardware: None, clock_hz: 1_000_000 }
    }

    pub(super) fn restore(&mut self, clock_hz: u32) {
        self.clock_hz = clock_hz;
        self.hardware.iter_mut().for_each(|hardware| hardware.restore(clock_hz));
    }

    #[inline(always)]
    pub fn pulls(&self) -> Lines {
        match &self.hardware {
            Some(hardware) => hardware.pulls(),
            None => self.port.pulls(),
        }
    }

    /// When the drive takes its next step of its own accord.
    #[inline]
    pub(super) fn deadline(&self) -> Cycle {
        match &self.hardware {
            Some(hardware) => hardware.next_look(),
            None => self.port.deadline().unwrap_or(NEVER),
        }
    }

    pub(super) fn time_out(&mut self, now: Cycle) {
        let Some(hardware) = &mut self.hardware else {
            return self.port.time_out(now, &mut self.dos);
        };
        hardware.look(now);
        self.dos.accept(|disk| hardware.take_finished_writes(disk));
        if let Some(address) = hardware.take_trespass() {
            self.dos.notify(Notice::Trespass(hardware.model(), address));
        }
    }

    /// Answers what the computer and the other devices pull low.
    #[inline(always)]
    pub(super) fn follow(&mut self, now: Cycle, others: Lines) {
        if let Some(hardware) = &mut self.hardware {
            return hardware.follow(now, others);
        }
        self.port.follow(now, others, &mut self.dos);
        if self.dos.wants_cpu()
            && let Some(byte) = self.port.attention_byte_of(now)
        {
            self.hand_over(now, byte);
        }
    }

    /// The DOS in Rust sends as fast as the computer reads the lines.
    #[inline]
    pub(super) fn notice(&mut self, now: Cycle, access: Access) {
        match (&mut self.hardware, access) {
            (Some(hardware), Access::Read) => hardware.run_to(now),
            (Some(_), Access::IdleWrite) => {}
            (None, _) => self.port.notice(now, access),
        }
    }

    /// Brings a true drive up to date, so that it can be looked at.
    pub(super) fn catch_up(&mut self, now: Cycle) {
        self.hardware.iter_mut().for_each(|hardware| hardware.settle(now));
    }

    /// Whether the computer has to keep its usual speed.
    pub(super) fn is_busy(&self) -> bool {
        self.hardware.as_ref().map_or(self.port.is_addressed(), |hardware| hardware.is_busy())
    }

    pub(super) fn is_in_drive_code(&self) -> bool {
        self.hardware.as_ref().is_some_and(|hardware| hardware.is_in_drive_code())
    }

    /// From ATN until the UNLISTEN or UNTALK is over.
    pub fn is_addressed(&self) -> bool {
        self.hardware.as_ref().map_or(self.port.is_addressed(), |hardware| hardware.is_addressed())
    }

    /// Whether the computer is taken up with the DOS.
    pub fn is_working(&self, now: Cycle) -> bool {
        match &self.hardware {
            Some(hardware) => hardware.is_working(),
            None => self.port.last_byte().is_some_and(|time| now < time + WORK_LINGERS),
        }
    }

    /// Whether the state is one that a drive can be in at `now`. A snapshot may claim any.
    pub fn is_consistent(&self, now: Cycle) -> bool {
        self.port.is_consistent(now)
            && self.dos.is_consistent()
            && self.setup.roms.is_consistent()
            && self.hardware.as_ref().is_none_or(|hardware| hardware.is_consistent(now))
    }

    /// Whether a finished write or a notice waits to be taken.
    pub fn needs_host(&self) -> bool {
        self.dos.needs_host()
    }
}

/// The side that faces the host.
impl Drive {
    pub fn unit(&self) -> Unit {
        self.setup.unit
    }

    pub fn kind(&self) -> DriveKind {
        self.setup.kind
    }

    /// Of the true drive, if one is at work.
    pub fn model(&self) -> Option<super::DriveModel> {
        self.hardware.as_ref().map(|hardware| hardware.model())
    }

    /// Whether a true drive is at work. The computer hears of its writes before the host does.
    pub fn has_cpu(&self) -> bool {
        self.hardware.is_some()
    }

    pub fn cpu(&self) -> Option<&Processor> {
        self.hardware.as_deref().map(TrueDrive::cpu)
    }

    pub fn cpu_mut(&mut self) -> Option<&mut Processor> {
        self.hardware.as_deref_mut().map(TrueDrive::cpu_mut)
    }

    /// A byte of its memory. Without a CPU it is what `M-R` would give.
    pub fn peek(&self, address: u16) -> u8 {
        self.cpu().map_or_else(|| self.dos.peek(address), |cpu| cpu.peek(address))
    }

    /// The names of the files that the DOS in Rust has open for writing, relative files included.
    pub fn files_being_written(&self) -> Vec<Vec<u8>> {
        self.dos.files_being_written()
    }

    /// Closes the files that are being written with what they have been sent, as a finished write.
    /// If the computer goes on using one, it gets `61, FILE NOT OPEN`.
    pub fn end_writes(&mut self) -> Vec<EndedWrite> {
        let mut ended = self.dos.end_writes();
        if let Some(hardware) = &mut self.hardware {
            self.dos.accept(|disk| {
                let written;
                (written, ended) = hardware.end_writes(disk);
                written
            });
        }
        ended
    }

    /// Changes the disk. Files that were open are forgotten, and one that was being written gives
    /// the computer the same error as after [`Drive::end_writes`].
    pub fn insert(&mut self, now: Cycle, disk: Disk, write_protected: bool) {
        self.dos.insert(disk, write_protected);
        self.suit_new_disk(now);
    }

    /// Says whether the disk is there by chance. If so, drive code is taken to be for a 1541.
    pub fn set_disk_incidental(&mut self, is_incidental: bool) {
        self.dos.set_incidental(is_incidental);
    }

    /// Takes the disk out, and resets the drive.
    pub fn eject(&mut self, now: Cycle) {
        self.dos = Dos::of(self.unit());
        self.reset(now);
    }

    pub fn long_names(&self) -> &[Vec<u8>] {
        self.dos.long_names()
    }

    pub fn is_changing_disk(&self) -> bool {
        self.hardware.as_ref().is_some_and(|hardware| hardware.is_changing_disk())
    }

    /// Moves the disk's tab, and changes nothing else.
    pub fn set_write_protected(&mut self, on: bool) {
        self.dos.set_write_protected(on);
        self.hardware.iter_mut().for_each(|hardware| hardware.set_write_protected(on));
    }

    /// With the writes that are finished.
    pub fn disk(&self) -> Option<&Disk> {
        self.dos.disk().ok()
    }

    /// The activity light: on while a file is open, flashing while an error waits to be read.
    pub fn light(&self, now: Cycle) -> bool {
        match &self.hardware {
            Some(hardware) => hardware.light(),
            None if self.dos.has_error() => (now / ERROR_FLASH).is_multiple_of(2),
            None => self.dos.has_open_file() || self.is_working(now),
        }
    }

    /// The track that the head is on, or would be.
    pub fn track(&self) -> u8 {
        self.hardware.as_ref().map_or_else(|| self.dos.track(), |hardware| hardware.track())
    }

    /// The disk, if a write to it has been finished since the last call.
    pub fn take_finished_write(&mut self) -> Option<&Disk> {
        self.dos.take_finished_write()
    }

    /// The host could not keep a write: the disk goes back to `kept`. The DOS in Rust reports an
    /// error, and a true drive finds its disk changed.
    pub fn fail_write(&mut self, now: Cycle, kept: Disk) {
        self.dos.fail_write(kept);
        self.suit_new_disk(now);
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.dos.take_notices()
    }
}
