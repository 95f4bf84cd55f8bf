//! A session on this computer: it is given files by their paths, and its events become files,
//! sound and lines of text.

mod disks;
mod live;
mod media;
#[cfg(feature = "window")]
mod menu_work;
mod monitored;
mod paper;
mod recordings;
mod writes;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::HostDisk;
use super::host_medium::HostMedium;
use super::monitor::Monitor;
use super::output::Outputs;
use super::snapshot_folder::SnapshotFolder;
use super::write_budget::WriteBudget;
use crate::base::time::Cycle;
use crate::debug::{Checkpoint, Space};
use crate::media::limits;
use crate::session::{Command, Event, FileKind, Halt, Session};
pub use disks::{NoDrive, Taken, read_subject};
use paper::Paper;
use recordings::Recordings;

/// The host has a turn this often, to pass sound on and to write a disk back.
const SLICE: Cycle = 1_000_000;

pub struct HostedSession {
    session: Session,
    pub outputs: Outputs,
    /// Whether disks are write-protected.
    read_only: bool,
    /// Whether a folder's files keep their names on the C64, as in VICE.
    pub folders_are_verbatim: bool,
    /// The lock is never taken. It keeps the library's `C64` as shareable as it is without one.
    monitor: Option<Box<Mutex<Monitor>>>,
    /// The disk in each drive.
    disks: [Option<HostDisk>; 2],
    /// The disks that are in no drive.
    shelf: VecDeque<HostDisk>,
    /// When a folder in a drive was last looked at.
    folders_seen: Instant,
    /// The cartridge and the tape.
    media: [Option<HostMedium>; 2],
    /// The cartridge stays in when another file is started.
    cartridge_stays: bool,
    /// That of what was started last.
    snapshots: Option<SnapshotFolder>,
    paper: Paper,
    budget: WriteBudget,
    /// Whether a write that the C64 took for done has failed to reach its image.
    has_failed_writes: bool,
    recordings: Recordings,
    notices: Vec<String>,
    printed: String,
}

impl HostedSession {
    pub fn new(session: Session, read_only: bool) -> HostedSession {
        HostedSession {
            session,
            outputs: Outputs::default(),
            read_only,
            folders_are_verbatim: false,
            monitor: None,
            disks: [None, None],
            shelf: VecDeque::new(),
            folders_seen: Instant::now(),
            media: [None, None],
            cartridge_stays: false,
            snapshots: None,
            paper: Paper::default(),
            budget: WriteBudget::default(),
            has_failed_writes: false,
            recordings: Recordings::default(),
            notices: Vec::new(),
            printed: String::new(),
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn perform(&mut self, command: Command) {
        self.operate(|session| session.perform(command));
    }

    /// Does something to the session that takes no time, and answers its events.
    pub fn operate<T>(&mut self, operation: impl FnOnce(&mut Session) -> T) -> T {
        let result = operation(&mut self.session);
        while let Err(error) = self.serve() {
            self.notify(format!("{error:#}"));
        }
        result
    }

    /// An error is a failed step or a failed recording.
    pub fn run_until(&mut self, end: Cycle) -> Result<Halt> {
        loop {
            self.session.wanted.samples = self.recordings.wants_samples();
            let slice_end = end.min(self.session.machine().cycle().saturating_add(SLICE));
            let halt = self.session.run_until(slice_end);
            self.serve()?;
            self.write_back_if_due();
            self.write_paper_if_due();
            match halt? {
                Some(Halt::Reached) if slice_end < end => {}
                Some(halt) => return Ok(halt),
                None => {}
            }
        }
    }

    fn serve(&mut self) -> Result<()> {
        while let Some(event) = self.session.next_event() {
            match event {
                Event::Notice(notice) => self.notify(notice),
                Event::Printed(text) => self.printed += &text,
                Event::File(path, kind, bytes) => {
                    self.for_script(|host| host.outputs.write(&path, kind, &bytes))?;
                    self.outputs.adopt(&path);
                }
                Event::StartGif(path) => self.for_script(|host| host.start_gif(&path))?,
                Event::StopGif => self.for_script(|host| host.stop_gif().map(drop))?,
                Event::Frame => self.add_frame()?,
                Event::Samples(block) => self.recordings.add_samples(&block)?,
                Event::DiskWritten { unit, disk, is_confirmed } => {
                    self.keep(unit, *disk, is_confirmed)
                }
                Event::Saved(medium, file) => self.keep_medium(medium, file),
                Event::Paper(codes) => self.print(codes),
                Event::ChangeDisk(None) => self.for_script(HostedSession::next_disk)?,
                Event::ChangeDisk(Some(path)) => self.for_script(|host| host.insert_file(&path))?,
            }
        }
        Ok(())
    }

    /// A failure names the script's line.
    fn for_script(&mut self, job: impl FnOnce(&mut HostedSession) -> Result<()>) -> Result<()> {
        job(self).map_err(|error| self.session.failure(&format!("{error:#}")))
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notices.push(notice.into());
    }

    /// One-line messages for the user.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.extend(self.recordings.take_messages());
        std::mem::take(&mut self.notices)
    }

    /// What `screen` commands have printed.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }

    /// Writes a PNG of the last frame if that was `drawn`, or else of the next.
    pub fn save_picture(&self, path: &Path, drawn: bool) -> Result<()> {
        let session = &self.session;
        let png = if drawn { session.last_frame_as_png() } else { session.next_frame_as_png() };
        self.outputs.write(path, FileKind::Png, &png?)
    }

    /// Returns the checkpoints that the file asks for.
    pub fn load_labels(&mut self, space: Space, path: &Path) -> Result<Vec<Checkpoint>> {
        let file = super::read_file(path, limits::DEBUG_INFO)?;
        self.outputs.protect(path);
        let loaded = self.session.symbols_mut().load(space, &file);
        loaded.map_err(|cause| anyhow!("{}: {cause}", super::shown(path)))
    }

    pub fn save_state(&self, path: &Path) -> Result<()> {
        self.outputs.write(path, FileKind::Snapshot, &self.session.snapshot().to_bytes()?)
    }

    /// Closes the C64's files, writes the disk back and completes the recordings. Returns what
    /// failed.
    pub fn finish(&mut self) -> Vec<anyhow::Error> {
        self.eject_all();
        let writes = match std::mem::take(&mut self.has_failed_writes) {
            true => Err(anyhow!("not all that the C64 saved has reached its image")),
            false => Ok(()),
        };
        let results =
            [writes, self.write_paper(), self.stop_gif().map(drop), self.recordings.finish_wav()];
        results.into_iter().filter_map(Result::err).collect()
    }
}

impl Drop for HostedSession {
    /// However it ends, what the C64 has written is kept. After a panic that cannot be trusted.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.eject_all();
        }
    }
}
