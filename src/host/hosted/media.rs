//! Opening cartridges and tapes, and keeping what is saved to them.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{HostedSession, read_subject};
use crate::expansion::cartridge::CartridgeImage;
use crate::host::host_medium::HostMedium;
use crate::host::reading::names_member;
use crate::host::shown;
use crate::host::snapshot_folder::SnapshotFolder;
use crate::machine::Machine;
use crate::media::container::{Found, extension_of};
use crate::media::tap::Tap;
use crate::session::launch::Subject;
use crate::session::{Command, Medium};

impl HostedSession {
    /// For a cartridge that stays in whatever is started. It resets the machine.
    pub fn open_cartridge(&mut self, path: &Path) -> Result<()> {
        let (subject, found) = read_subject(path)?.split();
        let Subject::Cartridge(image) = subject else {
            bail!("{} is no .crt cartridge", shown(path))
        };
        self.plug_in(*image, found, Some(path));
        self.cartridge_stays = true;
        Ok(())
    }

    /// A name that ends in .tap and is no file's yet gives a blank tape.
    pub fn open_tape(&mut self, path: &Path) -> Result<()> {
        let title = shown(path.file_name().unwrap_or_default().as_ref());
        if extension_of(&title) == "tap" && path.symlink_metadata().is_err() && !names_member(path)
        {
            let folder = std::path::absolute(path)?.with_file_name("");
            folder
                .is_dir()
                .then_some(())
                .with_context(|| format!("{}: its folder does not exist", shown(path)))?;
            let notes = vec![format!("there is no {title} yet, so the tape is blank")];
            let found = Found { content: (), title, notes, protection: None };
            self.insert_tape(Tap::default(), found, Some(path));
            return Ok(());
        }
        let (subject, found) = read_subject(path)?.split();
        let Subject::Tape(tape) = subject else { bail!("{} is no .tap tape", shown(path)) };
        self.insert_tape(tape, found, Some(path));
        Ok(())
    }

    pub fn plug_in(&mut self, image: CartridgeImage, found: Found<()>, path: Option<&Path>) {
        self.perform(Command::PlugIn(Some(image.into())));
        self.cartridge_stays = false;
        self.attach_medium(Medium::Cartridge, found, path);
    }

    /// A cartridge that was started like a program makes way for the next.
    pub(super) fn unplug_game(&mut self) {
        if !self.cartridge_stays && self.session.machine().cartridge().is_some() {
            self.perform(Command::PlugIn(None));
            self.media[Medium::Cartridge as usize] = None;
        }
    }

    pub fn insert_tape(&mut self, tape: Tap, found: Found<()>, path: Option<&Path>) {
        self.perform(Command::InsertTape(tape.into()));
        self.attach_medium(Medium::Tape, found, path);
    }

    fn attach_medium(&mut self, medium: Medium, found: Found<()>, path: Option<&Path>) {
        path.inspect(|path| self.outputs.protect(path));
        self.snapshots.get_or_insert_with(|| SnapshotFolder::of(&found.title, None));
        let attached = HostMedium::attach(&found, path, self.read_only);
        self.media[medium as usize] =
            medium.file_of(self.session.machine()).map(|file| attached.holding(file));
        self.notices.extend(found.notes);
    }

    /// A snapshot's cartridge or tape goes on into a file only if that holds the same.
    pub(super) fn match_media(&mut self, machine: &Machine) {
        for medium in Medium::ALL {
            let held = self.media[medium as usize].take();
            self.media[medium as usize] = medium.file_of(machine).map(|file| {
                let same = held.filter(|held| held.contents() == file);
                same.unwrap_or_else(|| HostMedium::of_snapshot(medium, file))
            });
        }
    }

    pub(super) fn keep_medium(&mut self, medium: Medium, written: Vec<u8>) {
        match self.media[medium as usize].as_mut().map(|held| held.keep(medium, written)) {
            Some(Ok(message)) => self.notices.extend(message),
            Some(Err(error)) => {
                self.has_failed_writes = true;
                self.notify(format!("{error:#}"));
            }
            None => {}
        }
    }
}
