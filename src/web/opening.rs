//! Files that have been read and are yet to be started, so that the page can first look up what has
//! been saved to them.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow};
use wasm_bindgen::prelude::*;

use super::for_page;
use crate::life;
use crate::media::container::{self, Found, Item, Protection};
use crate::media::disk::Disk;
use crate::media::limits;
use crate::media::text::printable;
use crate::session::launch::Subject;

pub(super) const LIFE_KEY: &str = "life";

/// What a disk, a tape or a cartridge is saved as.
#[derive(Clone)]
pub(super) struct Identity {
    pub key: String,
    pub title: String,
}

impl Identity {
    /// The same file has the same key, whenever and wherever it is opened.
    pub fn of(title: &str, bytes: &[u8]) -> Identity {
        Identity { key: format!("{:08x} {title}", crc32fast::hash(bytes)), title: title.into() }
    }
}

/// As it was opened, without what has been saved to it.
#[derive(Clone)]
pub(super) struct PageDisk {
    pub identity: Identity,
    pub disk: Disk,
    pub protection: Option<String>,
}

impl PageDisk {
    /// The browser keeps a copy, so a disk from an archive takes writes too.
    pub fn new(identity: Identity, disk: Disk, protection: Option<Protection>) -> PageDisk {
        let protection = protection.filter(|&why| why == Protection::CutShort);
        PageDisk { identity, disk, protection: protection.map(|why| why.to_string()) }
    }
}

/// One file, and any further disks.
#[wasm_bindgen]
pub struct Opening {
    pub(super) found: Found<Subject>,
    pub(super) identity: Identity,
    pub(super) further: Vec<PageDisk>,
}

#[wasm_bindgen]
impl Opening {
    /// The Life disk.
    pub fn life() -> Result<Opening, JsError> {
        Opening::saved(LIFE_KEY, "life.d81", life::disk::DISK)
    }

    /// Whatever `life64 FILE` takes.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Opening, JsError> {
        let found = Subject::from_bytes(name, bytes).map_err(for_page)?;
        let identity = match &found.content {
            Subject::Disk(disk) => Identity::of(&found.title, disk.bytes()),
            _ => Identity::of(&found.title, bytes),
        };
        let is_disk = matches!(found.content, Subject::Disk(_));
        let mut opening = Opening { found, identity, further: Vec::new() };
        for member in container::disks_beside(Cursor::new(bytes), None).iter().filter(|_| is_disk) {
            if let Err(error) = opening.add_disk(name, bytes, Some(member)) {
                opening.found.notes.push(format!("passed over {error:#}"));
            }
        }
        Ok(opening)
    }

    /// A file that the browser has kept under this key.
    pub fn saved(key: &str, name: &str, bytes: &[u8]) -> Result<Opening, JsError> {
        let mut opening = Opening::read(name, bytes)?;
        opening.identity.key = key.into();
        Ok(opening)
    }

    /// Adds a disk, which is next after the others.
    #[wasm_bindgen(js_name = withDisk)]
    pub fn with_disk(mut self, name: &str, bytes: &[u8]) -> Result<Opening, JsError> {
        self.add_disk(name, bytes, None).map(|()| self).map_err(for_page)
    }

    /// Refuses a file that is too large to be read at all. Unlike the program, a page must hold a
    /// whole archive in memory.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(name: &str, size: f64) -> Result<(), JsError> {
        let limit = limits::READ_FROM_ZIP;
        match size > limit.0 as f64 {
            true => Err(for_page(anyhow!("{}: it is larger than {limit}", printable(name)))),
            false => Ok(()),
        }
    }

    /// Those that something may have been saved under.
    pub fn keys(&self) -> Vec<String> {
        let identities = self.further.iter().map(|disk| &disk.identity).chain([&self.identity]);
        identities.map(|identity| identity.key.clone()).collect()
    }
}

impl Opening {
    fn add_disk(&mut self, name: &str, bytes: &[u8], member: Option<&str>) -> Result<()> {
        let found = container::unpack(name, Cursor::new(bytes), member, &Item::disk);
        let Found { content: disk, title, notes, protection } =
            found.with_context(|| printable(member.unwrap_or(name)))?;
        self.found.notes.extend(notes);
        self.further.push(PageDisk::new(Identity::of(&title, disk.bytes()), disk, protection));
        Ok(())
    }
}
