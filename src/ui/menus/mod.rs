//! The menus as data: what they hold at a moment, and where the user is in them.

mod bar;
mod cursor;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::settings::Settings;
use super::shortcuts::Action;
use crate::peripherals::PortDevice;
use crate::serial::Unit;
pub use bar::bar;
pub use cursor::{Cursor, MenuKey};

/// What an item asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// What a shortcut does.
    Do(Action),
    Change(Box<Settings>),
    Resize(Option<u32>),
    Plug(usize, PortDevice),
    Show(Panel),
    Ask(Question),
    Open(PathBuf),
    OpenLifeDisk,
    /// By its place in [`Surroundings::disks`].
    InsertListed(usize),
    TakeOutCartridge,
    RecordSound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Directory(Unit),
    Snapshots,
    Rewind,
    Hardware,
    Joysticks,
    Shortcuts,
}

/// What a file dialog is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Start,
    StartFolder,
    Insert,
    InsertIntoNine,
    BlankDisk,
    BlankTape,
    Cartridge,
    Roms,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedDisk {
    pub title: String,
    pub is_inserted: bool,
}

/// What the menus need to know besides the live run.
#[derive(Default)]
pub struct Surroundings {
    pub disks: Vec<ListedDisk>,
    pub recent_files: Vec<PathBuf>,
    pub records_sound: bool,
    /// Those of the front end's own switches that are on and are no settings.
    pub switched_on: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub label: String,
    /// The shortcut, or something else to show faintly on the right.
    pub note: String,
    pub mark: Mark,
    pub effect: Effect,
    /// It has a rule above it.
    pub starts_group: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    None,
    /// A switch, and whether it is on.
    Tick(bool),
    /// One of several, and whether it is the one.
    Dot(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// It cannot be chosen at present.
    None,
    Choice(Choice),
    Menu(Vec<Item>),
}

impl Item {
    pub fn is_enabled(&self) -> bool {
        self.effect != Effect::None
    }

    /// Those of its menu, if it has one.
    pub fn items(&self) -> &[Item] {
        if let Effect::Menu(items) = &self.effect { items } else { &[] }
    }
}
