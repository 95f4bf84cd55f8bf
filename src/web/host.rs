//! A session in a page: its events become sound, messages, and files for the page to take.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use anyhow::{Result, bail};
use web_time::Instant;

use super::PageFile;
use super::media::Version;
use super::opening::{Identity, PageDisk};
use crate::base::time::Cycle;
use crate::machine::Roms;
use crate::media::container::stem_of;
use crate::media::printout::Printout;
use crate::session::{Command, Event, Halt, Session};
use crate::sound::resampler::Resampler;
use crate::ui::live_run::{Host, Opened};

pub struct PageHost {
    pub session: Session,
    /// Of what was opened last.
    pub title: String,
    /// The disk in each drive, and those that are in none.
    pub disks: [Option<PageDisk>; 2],
    pub shelf: VecDeque<PageDisk>,
    /// The cartridge and the tape.
    pub media: [Option<Identity>; 2],
    /// By their keys.
    pub versions: HashMap<String, Version>,
    pub printout: Printout,
    /// While the page has a speaker.
    pub resampler: Option<Resampler>,
    // What the page has yet to take.
    pub samples: Vec<f32>,
    pub saved: Vec<PageFile>,
    pub downloads: Vec<PageFile>,
    pub notices: Vec<String>,
}

impl PageHost {
    pub fn new(session: Session) -> PageHost {
        PageHost {
            session,
            title: String::new(),
            disks: [None, None],
            shelf: VecDeque::new(),
            media: [None, None],
            versions: HashMap::new(),
            printout: Printout::default(),
            resampler: None,
            samples: Vec::new(),
            saved: Vec::new(),
            downloads: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub fn perform(&mut self, command: Command) {
        self.operate(|session| session.perform(command));
    }

    fn serve(&mut self) {
        while let Some(event) = self.session.next_event() {
            match event {
                Event::Notice(notice) => self.notices.push(notice),
                Event::Samples(block) => {
                    let converted = self.resampler.as_mut().map(|to| to.convert(&block));
                    self.samples.extend(converted.unwrap_or_default());
                }
                Event::DiskWritten { unit, disk, .. } => self.keep_disk(unit, &disk),
                Event::Saved(medium, bytes) => self.keep_medium(medium, bytes),
                Event::Paper(codes) => {
                    if self.printout.line_count() == 0 {
                        self.notices.push("the C64 is printing; download it under More".into());
                    }
                    codes.into_iter().for_each(|code| self.printout.print(code));
                }
                // Only scripts and recordings ask for the others.
                _ => {}
            }
        }
    }

    /// It is named after what runs.
    fn offer(&mut self, extension: &str, bytes: Vec<u8>) {
        let name = format!("{}.{extension}", stem_of(&self.title));
        self.downloads.push(PageFile { name, bytes, ..PageFile::default() });
    }

    /// As text, unless it has graphics.
    pub fn offer_printout(&mut self) -> Result<()> {
        match self.printout.has_dots() {
            true => self.offer("printout.png", self.printout.to_png(&Roms::built_in().chargen)?),
            false => self.offer("printout.txt", self.printout.to_text().into()),
        }
        Ok(())
    }
}

impl Host for PageHost {
    fn session(&self) -> &Session {
        &self.session
    }

    fn operate<T>(&mut self, operation: impl FnOnce(&mut Session) -> T) -> T {
        let result = operation(&mut self.session);
        self.serve();
        result
    }

    fn play_until(&mut self, end: Cycle, audible: bool) -> Result<Halt> {
        self.session.wanted.samples = audible && self.resampler.is_some();
        loop {
            if let Some(halt) = self.operate(|session| session.run_until(end))? {
                return Ok(halt);
            }
        }
    }

    fn attend(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn now(&self) -> Instant {
        Instant::now()
    }

    fn is_asked_to_quit(&self) -> bool {
        false
    }

    fn open(&mut self, _: &Path) -> Result<Opened> {
        bail!("a page cannot open a file by its path")
    }

    fn next_disk(&mut self) -> Result<()> {
        self.turn_to_next_disk()
    }

    fn save_snapshot(&mut self) -> Result<()> {
        self.session.snapshot().to_bytes().map(|bytes| self.offer("snap", bytes))
    }

    fn load_snapshot(&mut self) -> Result<()> {
        bail!("to resume a snapshot, open its file")
    }

    fn save_screenshot(&mut self, _: bool) -> Result<()> {
        self.session.last_frame_as_png().map(|bytes| self.offer("png", bytes))
    }

    fn toggle_gif(&mut self) -> Result<()> {
        bail!("the page records no GIF; the program life64 does")
    }

    fn is_filming(&self) -> bool {
        false
    }
}
