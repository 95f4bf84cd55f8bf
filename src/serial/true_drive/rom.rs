//! A drive's ROM, and the watch for drive code that counts on Commodore's being there.
//!
//! The watch knows no address: the build's table of entries (docs/assembler.md) says what may be
//! done with each byte of a built-in ROM.

use serde::{Deserialize, Serialize};

use super::DriveModel;

const ENTRY: u8 = 1 << 0;
const MATCHES: u8 = 1 << 2;
const HANDED_OUT: u8 = 1 << 4;
const RETURN: u8 = 1 << 5;
/// Single reads are innocent: they serve as delays, or run just past a table.
const COPIED_BYTES: u16 = 16;

macro_rules! built {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

impl DriveModel {
    /// The project's own DOS, assembled from `kernal/dos` by the build script.
    pub fn built_in_rom(self) -> &'static [u8] {
        match self {
            DriveModel::C1541 => built!("dos1541.bin"),
            DriveModel::C1581 => built!("dos1581.bin"),
        }
    }

    /// How the file of its ROM is called, or starts.
    pub fn rom_name(self) -> String {
        format!("dos{}", self.name())
    }

    /// Every block, gap and label of the built-in one, by address.
    pub(super) fn rom_map(self) -> &'static str {
        match self {
            DriveModel::C1541 => include_str!(concat!(env!("OUT_DIR"), "/dos1541-symbols.txt")),
            DriveModel::C1581 => include_str!(concat!(env!("OUT_DIR"), "/dos1581-symbols.txt")),
        }
    }

    fn entries(self) -> &'static [u8] {
        match self {
            DriveModel::C1541 => built!("dos1541-entries.bin"),
            DriveModel::C1581 => built!("dos1581-entries.bin"),
        }
    }
}

/// The ROMs that the user has given, to stand in for the built-in ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DriveRoms {
    #[serde(with = "serde_bytes")]
    c1541: Option<Vec<u8>>,
    #[serde(with = "serde_bytes")]
    c1581: Option<Vec<u8>>,
}

impl DriveRoms {
    pub fn set(&mut self, model: DriveModel, rom: Vec<u8>) {
        match model {
            DriveModel::C1541 => self.c1541 = Some(rom),
            DriveModel::C1581 => self.c1581 = Some(rom),
        }
    }

    pub fn of(&self, model: DriveModel) -> &[u8] {
        let given = match model {
            DriveModel::C1541 => &self.c1541,
            DriveModel::C1581 => &self.c1581,
        };
        given.as_deref().unwrap_or(model.built_in_rom())
    }

    pub fn is_consistent(&self) -> bool {
        DriveModel::ALL.iter().all(|&model| self.of(model).len() == model.built_in_rom().len())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RomWatch {
    /// None for a ROM that is not built in, and after a finding: one trespass leads to more.
    #[serde(skip)]
    entries: &'static [u8],
    spent: bool,
    found: Option<u16>,
    /// The first and the last of the neighbouring bytes that have been read one after the other.
    run: [u16; 2],
}

impl RomWatch {
    pub fn restore(&mut self, model: DriveModel, rom: &[u8]) {
        let watches = !self.spent && rom == model.built_in_rom();
        self.entries = if watches { model.entries() } else { &[] };
    }

    pub fn take(&mut self) -> Option<u16> {
        self.found.take()
    }

    fn allows(&self, address: u16, uses: u8) -> bool {
        let index = usize::from(address).checked_rem(self.entries.len());
        index.is_none_or(|index| self.entries[index] & uses != 0)
    }

    fn report(&mut self, address: u16) {
        (self.found, self.spent, self.entries) = (Some(address), true, &[]);
    }

    /// Code in the RAM has jumped into the ROM.
    #[cold]
    pub fn note_jump(&mut self, address: u16) {
        if !self.allows(address, ENTRY | HANDED_OUT | RETURN) {
            self.report(address);
        }
    }

    /// Code in the RAM has read the ROM.
    #[cold]
    pub fn note_read(&mut self, address: u16) {
        let [first, last] = self.run;
        if address == last || self.allows(address, MATCHES) {
            return;
        }
        let first = if address.abs_diff(last) == 1 { first } else { address };
        self.run = [first, address];
        if address.abs_diff(first) + 1 >= COPIED_BYTES {
            self.report(address.min(first));
        }
    }
}
