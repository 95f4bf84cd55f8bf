//! What a run in real time gets from this computer: the clock, signals, and the files of its keys.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

use super::{HostedSession, read_subject};
use crate::base::time::Cycle;
use crate::host::atomic::free_name;
use crate::host::snapshot_folder::{self, SnapshotFolder};
use crate::host::{shown, signals};
use crate::session::{FileKind, Halt, Session};
use crate::ui::live_run::{Host, Opened};
use crate::ui::pacer::Pacer;

impl Host for HostedSession {
    fn session(&self) -> &Session {
        &self.session
    }

    fn operate<T>(&mut self, operation: impl FnOnce(&mut Session) -> T) -> T {
        HostedSession::operate(self, operation)
    }

    fn play_until(&mut self, end: Cycle, audible: bool) -> Result<Halt> {
        self.recordings.is_audible = audible;
        self.run_until(end)
    }

    fn now(&self) -> Instant {
        Instant::now()
    }

    fn is_asked_to_quit(&self) -> bool {
        signals::caught().is_some()
    }

    fn attend(&mut self) -> Vec<String> {
        self.write_back_if_due();
        self.write_paper_if_due();
        self.follow_folders();
        self.take_notices()
    }

    fn serve_monitor(&mut self, warp: &mut bool, pacer: &mut Pacer) -> Result<Option<Halt>> {
        HostedSession::serve_monitor(self, warp, pacer, Instant::now())
    }

    fn open(&mut self, path: &Path) -> Result<Opened> {
        let found = read_subject(path)?;
        let opened = if found.content.is_life() { Opened::Life } else { Opened::Other };
        self.start(found, Some(path)).map(|()| opened)
    }

    fn next_disk(&mut self) -> Result<()> {
        HostedSession::next_disk(self)
    }

    fn save_snapshot(&mut self) -> Result<()> {
        let (snapshot, picture) = (self.session.snapshot(), self.session.next_frame_as_png()?);
        let bytes = snapshot.to_bytes()?;
        self.snapshot_folder().add(&bytes, &picture)?;
        self.outputs.write(&snapshot_folder::quick_snapshot()?, FileKind::Snapshot, &bytes)?;
        self.notify(format!("snapshot saved for {}", self.snapshot_folder().title()));
        Ok(())
    }

    fn load_snapshot(&mut self) -> Result<()> {
        self.open(&self.snapshot_folder().newest_or_any()?).map(drop)
    }

    fn save_screenshot(&mut self, drawn: bool) -> Result<()> {
        let path = numbered("png");
        self.save_picture(&path, drawn)?;
        self.notify(format!("picture saved as {}", shown(&path)));
        Ok(())
    }

    fn toggle_gif(&mut self) -> Result<()> {
        if !self.is_recording_gif() {
            return self.start_gif(&numbered("gif"));
        }
        self.stop_gif_and_tell();
        Ok(())
    }

    fn is_filming(&self) -> bool {
        self.is_recording_gif()
    }
}

impl HostedSession {
    pub fn snapshot_folder(&self) -> SnapshotFolder {
        self.snapshots.clone().unwrap_or_else(|| SnapshotFolder::of("BASIC", None))
    }
}

/// `life64-1.png`, or the next number that the current folder does not have yet.
pub(super) fn numbered(extension: &str) -> PathBuf {
    free_name(|number| format!("life64-{number}.{extension}").into())
}
