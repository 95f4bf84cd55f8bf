//! The ROMs. The built-in set is assembled from `kernal/` by the build script.

const KERNAL: &[u8; 8192] = include_bytes!(concat!(env!("OUT_DIR"), "/kernal.bin"));
const BASIC: &[u8; 8192] = include_bytes!(concat!(env!("OUT_DIR"), "/basic.bin"));
const CHARGEN: &[u8; 4096] = include_bytes!(concat!(env!("OUT_DIR"), "/chargen.bin"));
/// Every block, gap and label, by address.
pub(super) const MAP: &str = include_str!(concat!(env!("OUT_DIR"), "/symbols.txt"));
/// For each address of the BASIC ROM, and then of the KERNAL: what a program may do with it.
pub(super) const ENTRIES: &[[u8; 8192]] =
    include_bytes!(concat!(env!("OUT_DIR"), "/entries.bin")).as_chunks().0;

/// A ROM that holds code.
#[derive(Clone, Copy)]
pub(super) enum Rom {
    Basic,
    Kernal,
}

impl Rom {
    pub const ALL: [Rom; 2] = [Rom::Basic, Rom::Kernal];
    pub const SIZE: u16 = 0x2000;

    pub fn at(address: u16) -> Option<Rom> {
        Rom::ALL.into_iter().find(|rom| rom.start() == address - address % Rom::SIZE)
    }

    pub fn start(self) -> u16 {
        match self {
            Rom::Basic => 0xA000,
            Rom::Kernal => 0xE000,
        }
    }

    pub fn built_in(self) -> &'static [u8] {
        match self {
            Rom::Basic => BASIC,
            Rom::Kernal => KERNAL,
        }
    }
}

/// The three ROMs of a C64.
#[derive(Clone)]
pub struct Roms {
    /// 8192 bytes at `$E000`.
    pub kernal: Box<[u8]>,
    /// 8192 bytes at `$A000`.
    pub basic: Box<[u8]>,
    /// 4096 bytes: both character sets.
    pub chargen: Box<[u8]>,
}

impl Roms {
    /// The project's own BASIC, KERNAL and font.
    pub fn built_in() -> Roms {
        Roms { kernal: KERNAL[..].into(), basic: BASIC[..].into(), chargen: CHARGEN[..].into() }
    }
}
