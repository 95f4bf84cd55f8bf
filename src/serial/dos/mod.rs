//! The DOS: channels, commands and the error channel, as a 1541, 1571 or 1581 has them.

mod channel;
mod commands;
mod direct;
mod identity;
mod jobs;
mod journal;
mod memory;
mod memory_commands;
mod names;
mod notice;
mod open;
mod open_writes;
mod partitions;
mod relative;
mod stand_in;
mod status;
mod transfer;
mod variables;

use serde::{Deserialize, Serialize};

use super::Unit;
use crate::media::disk::{Area, Block, Disk, Entry, Format};
use channel::{COMMAND_CHANNEL, Channel, Stream};
use journal::Journal;
pub use journal::{Exchange, Past};
use memory::Memory;
pub use notice::Notice;
pub use open_writes::{EndedWrite, Fate};
use status::{Result, Status};

/// The upper half of a secondary address that opens or closes its channel.
const OPEN: u8 = 0xF0;
const CLOSE: u8 = 0xE0;
/// The longest command or file name, without its line end.
const LONGEST_LINE: usize = 41;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dos {
    /// The disk that the drive is built for: that of the last one inserted.
    format: Format,
    disk: Option<Disk>,
    write_protected: bool,
    channels: [Option<Channel>; COMMAND_CHANNEL],
    /// The last secondary address.
    secondary: u8,
    /// The command or file name that is being received.
    line: Vec<u8>,
    /// What channel 15 sends: the status, or memory after `M-R`.
    reply: Stream,
    /// An error that nobody has read yet; the drive's light would flash.
    has_error: bool,
    memory: Memory,
    /// The program that `LOAD"*"` loads again.
    last_program: Option<Entry>,
    /// Every notice since the disk was inserted, so that none is given twice.
    notices: Vec<Notice>,
    notices_taken: usize,
    #[serde(default)]
    unit: Unit,
    #[serde(default)]
    journal: Journal,
    /// A command has asked for code to be run.
    #[serde(default)]
    wants_cpu: bool,
    /// The program came from elsewhere, and has not asked which drive this is. The disk then says
    /// nothing about the drive that its code is for.
    #[serde(default)]
    is_incidental: bool,
    /// Of the files that have been made on a verbatim disk under short names. Only the host asks.
    #[serde(skip)]
    long_names: Vec<Vec<u8>>,
}

/// Runs a command in a drive of its own. Returns the reply, and the disk if that has changed.
pub fn command_apart(
    disk: &Disk,
    write_protected: bool,
    command: &[u8],
) -> (Vec<u8>, Option<Disk>) {
    let (mut dos, mut reply) = (Dos::of(Unit::Eight), Vec::new());
    dos.insert(disk.clone(), write_protected);
    dos.report(status::OK.into());
    dos.select(COMMAND_CHANNEL as u8);
    command.iter().for_each(|&byte| dos.receive(byte, false));
    dos.dismiss();
    while let Some((byte, is_last)) = dos.next_byte() {
        reply.push(byte);
        if is_last {
            break;
        }
        dos.byte_taken();
    }
    (reply, dos.take_finished_write().cloned())
}

/// The side that faces the host.
impl Dos {
    pub fn of(unit: Unit) -> Dos {
        Dos::new(Format::D81, unit)
    }

    fn new(format: Format, unit: Unit) -> Dos {
        Dos {
            format,
            disk: None,
            write_protected: false,
            channels: Default::default(),
            secondary: 0,
            line: Vec::new(),
            reply: Stream::new(Status::from(status::VERSION).message(format)),
            has_error: false,
            memory: Memory::new(format, unit),
            last_program: None,
            notices: Vec::new(),
            notices_taken: 0,
            unit,
            journal: Journal::default(),
            wants_cpu: false,
            is_incidental: false,
            long_names: Vec::new(),
        }
    }

    pub fn reset(&mut self) {
        self.memory = Memory::new(self.format, self.unit);
        (self.journal, self.wants_cpu) = (Journal::default(), false);
        self.line.clear();
        self.last_program = None;
        self.start_over(None);
        self.announce_version();
    }

    pub fn insert(&mut self, disk: Disk, write_protected: bool) {
        self.channels = self.channels_without_disk();
        if disk.format() != self.format {
            *self = Dos { channels: self.channels.clone(), ..Dos::new(disk.format(), self.unit) };
        }
        (self.write_protected, self.is_incidental) = (write_protected, false);
        self.notices.clear();
        self.notices_taken = 0;
        self.change_disk(disk);
    }

    pub fn set_write_protected(&mut self, on: bool) {
        self.write_protected = on;
    }

    pub fn fail_write(&mut self, kept: Disk) {
        let header = kept.area().header();
        self.change_disk(kept);
        self.report(Status::at(status::WRITE_FAILED, header));
    }

    fn change_disk(&mut self, mut disk: Disk) {
        disk.mark_kept();
        self.disk = Some(disk);
        self.channels = self.channels_without_disk();
        self.last_program = None;
        self.journal.note_new_disk();
    }

    pub fn is_consistent(&self) -> bool {
        let mut channels = self.channels.iter().flatten();
        self.memory.is_consistent(self.format)
            && self.reply.is_consistent()
            && self.journal.is_consistent()
            && self
                .disk
                .as_ref()
                .is_none_or(|disk| disk.format() == self.format && disk.is_consistent())
            && channels.all(|channel| channel.is_consistent(self.disk.as_ref(), &self.memory))
    }

    pub fn long_names(&self) -> &[Vec<u8>] {
        &self.long_names
    }

    pub fn has_error(&self) -> bool {
        self.has_error
    }

    pub fn has_open_file(&self) -> bool {
        self.open_channels().next().is_some()
    }

    pub fn track(&self) -> u8 {
        let channel = self.channels.get(self.channel_number()).and_then(Option::as_ref);
        channel.and_then(Channel::track).unwrap_or(self.format.directory_track())
    }

    pub fn needs_host(&self) -> bool {
        self.disk.as_ref().is_some_and(Disk::has_changed) || self.notices_taken < self.notices.len()
    }

    pub fn take_finished_write(&mut self) -> Option<&Disk> {
        let disk = self.disk.as_mut().filter(|disk| disk.has_changed())?;
        disk.mark_kept();
        Some(disk)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        let taken = std::mem::replace(&mut self.notices_taken, self.notices.len());
        self.notices.iter().skip(taken).cloned().collect()
    }
}

/// The side that faces the serial bus.
impl Dos {
    pub fn device(&self) -> u8 {
        self.memory.device()
    }

    /// Takes a secondary address: a channel, and whether to open or close it.
    pub fn select(&mut self, secondary: u8) {
        self.secondary = secondary;
        self.journal.note_secondary(self.device(), secondary);
        let result = match secondary & OPEN {
            OPEN => Ok(()),
            CLOSE => self.close_by_request(self.channel_number()),
            _ => self.check_not_ended(self.channel_number()),
        };
        self.report_failure(result);
    }

    fn channel_number(&self) -> usize {
        channel::channel_number(self.secondary)
    }

    /// Whether bytes go into `line` and not into a file.
    fn takes_line(&self) -> bool {
        self.secondary & OPEN == OPEN || self.channel_number() == COMMAND_CHANNEL
    }

    /// Whether the selected channel takes bytes. If not, the drive lets go of the bus.
    pub fn is_listening(&self) -> bool {
        self.takes_line()
            || !matches!(
                self.channels[self.channel_number()],
                None | Some(Channel::Reading(_) | Channel::Ended)
            )
    }

    pub fn receive(&mut self, byte: u8, is_last: bool) {
        self.journal.note_sent(byte, is_last);
        if !self.takes_line() {
            let result = self.write_byte(self.channel_number(), byte);
            self.report_failure(result);
        } else if self.line.len() <= LONGEST_LINE + b"\r\n".len() {
            self.line.push(byte);
        }
        if is_last {
            self.end_of_input();
        }
    }

    /// UNLISTEN or UNTALK.
    pub fn dismiss(&mut self) {
        self.end_of_input();
        if !self.wants_cpu {
            self.journal.note_end(self.has_open_file());
        }
    }

    /// The computer has stopped sending: a command is run, a file opened or a record finished.
    fn end_of_input(&mut self) {
        let line = std::mem::take(&mut self.line);
        let number = self.channel_number();
        if line.is_empty() {
            let result = self.finish_record(number);
            return self.report_failure(result);
        }
        self.report(status::OK.into());
        let result = match number {
            _ if names::without_line_end(&line).len() > LONGEST_LINE => {
                Err(status::LINE_TOO_LONG.into())
            }
            COMMAND_CHANNEL => self.run_command(&line),
            _ => self.open(number, &line),
        };
        self.report_failure(result);
    }

    /// The byte that the selected channel would send, and whether it is the last.
    pub fn next_byte(&mut self) -> Option<(u8, bool)> {
        match self.channel_number() {
            COMMAND_CHANNEL => self.reply.next_byte(),
            number => self.channels[number].as_ref()?.next_byte(&self.memory),
        }
    }

    /// The computer has confirmed that byte.
    pub fn byte_taken(&mut self) {
        self.journal.note_taken();
        match self.channel_number() {
            COMMAND_CHANNEL if self.reply.advance() => self.report(status::OK.into()),
            COMMAND_CHANNEL => {}
            number => {
                let result = self.advance(number);
                self.report_failure(result);
            }
        }
    }
}

/// What all parts of the DOS share.
impl Dos {
    fn report(&mut self, status: Status) {
        self.reply = Stream::new(status.message(self.format));
        self.has_error = status.code >= status::NO_HEADER;
    }

    fn report_failure(&mut self, result: Result<()>) {
        if let Err(status) = result {
            self.report(status);
        }
    }

    fn announce_version(&mut self) {
        self.report(status::VERSION.into());
        self.has_error = false;
    }

    pub fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub fn disk(&self) -> Result<&Disk> {
        self.disk.as_ref().ok_or(status::NOT_READY.into())
    }

    /// The disk, unless a partition is in view that has no directory yet.
    fn formatted_disk(&self) -> Result<&Disk> {
        let disk = self.disk()?;
        let is_blank = disk.is_in_partition() && !disk.is_own_version();
        if is_blank { Err(status::NOT_READY.into()) } else { Ok(disk) }
    }

    /// For going on with a write that [`Dos::begin_write`] has allowed.
    fn disk_mut(&mut self) -> Result<&mut Disk> {
        self.disk.as_mut().ok_or(status::NOT_READY.into())
    }

    /// Comes before every write, and refuses to write `block` of a protected disk.
    fn check_protection(&mut self, block: Block) -> Result<()> {
        if self.write_protected {
            self.notify(Notice::WriteRefused);
            return Err(Status::at(status::WRITE_PROTECTED, block));
        }
        self.disk.iter().for_each(|disk| self.journal.note_write_to(disk));
        Ok(())
    }

    /// Checks that the disk may be written; a refusal names `block`.
    fn begin_write_at(&mut self, block: Block) -> Result<&mut Disk> {
        self.check_protection(block)?;
        if !self.disk()?.is_own_version() {
            return Err(Status::at(status::VERSION, block));
        }
        self.disk_mut()
    }

    /// The same for a write that starts in the directory.
    fn begin_write(&mut self) -> Result<&mut Disk> {
        self.begin_write_at(self.disk()?.first_directory_block())
    }

    /// The same for a write that takes new blocks, which a wrong map must not take from a file.
    fn begin_allocating(&mut self) -> Result<&mut Disk> {
        let disk = self.disk()?;
        let first = if self.format == Format::D81 {
            disk.first_directory_block()
        } else {
            disk.area().header()
        };
        if let Some(block) = self.begin_write_at(first)?.protect_files() {
            self.notify(Notice::MapMended(block));
        }
        self.disk_mut()
    }

    /// Forgets the open files, and reads the map of a partition or with `None` of the whole disk.
    fn start_over(&mut self, area: Option<Area>) {
        self.channels = Default::default();
        if let Some(disk) = &mut self.disk {
            disk.select(area);
        }
    }
}
