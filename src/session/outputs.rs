//! Makes the events that carry the screen, pictures, sound and memory.

use anyhow::Result;

use super::script::Output;
use super::{Event, FileKind, Session, picture};

impl Session {
    pub(super) fn output(&self, output: Output) -> Result<Event> {
        let file = |path, kind, bytes| Event::File(path, kind, bytes);
        Ok(match output {
            Output::Screen => Event::Printed(self.screen_text()),
            Output::Copy => Event::Printed(self.copy().text()),
            Output::Screenshot(path) => file(path, FileKind::Png, self.next_frame_as_png()?),
            Output::Dump { start, end, file: path } => {
                let bytes: Vec<u8> = (start..=end).map(|at| self.machine.peek(at)).collect();
                file(path, FileKind::Dump(bytes.len()), bytes)
            }
            Output::SaveState(path) => file(path, FileKind::Snapshot, self.snapshot().to_bytes()?),
            Output::StartGif(path) => Event::StartGif(path),
            Output::StopGif => Event::StopGif,
            Output::ChangeDisk(path) => Event::ChangeDisk(path),
        })
    }

    /// The screen as memory has it now, whether or not the machine has been drawing.
    pub fn next_frame_as_png(&self) -> Result<Vec<u8>> {
        picture::png(&picture::with_next_frame(&self.machine).picture(), self.palette)
    }

    /// The last frame that was drawn.
    pub fn last_frame_as_png(&self) -> Result<Vec<u8>> {
        picture::png(&self.machine.picture(), self.palette)
    }

    /// Asks for an [`Event::Frame`] at the end of each whole frame from now on, or for no more.
    pub fn want_frames(&mut self, on: bool) {
        self.next_frame = on.then(|| picture::next_whole_frame_end(&self.machine));
    }

    pub(super) fn pass_frame(&mut self) {
        if self.next_frame.is_some_and(|end| self.machine.cycle() >= end) {
            self.next_frame = Some(self.machine.next_frame_end());
            self.events.push_back(Event::Frame);
        }
    }

    pub(super) fn pass_samples(&mut self) {
        let sid = self.machine.sid_mut();
        let block = sid.take_samples().filter(|block| !block.new_samples().is_empty());
        self.events.extend(block.filter(|_| self.wanted.samples).map(Event::Samples));
        sid.set_sampling(self.wanted.samples);
    }
}

impl Output {
    /// The file that it writes.
    pub fn file(&self) -> Option<(&std::path::Path, FileKind)> {
        match self {
            Output::Screen | Output::Copy | Output::StopGif | Output::ChangeDisk(_) => None,
            Output::Screenshot(path) => Some((path, FileKind::Png)),
            Output::Dump { start, end, file } => {
                Some((file, FileKind::Dump(usize::from(end - start) + 1)))
            }
            Output::SaveState(path) => Some((path, FileKind::Snapshot)),
            Output::StartGif(path) => Some((path, FileKind::Gif)),
        }
    }
}
