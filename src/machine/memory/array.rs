//! RAM, ROMs and a cartridge's chips in one array, so that a page table can point at any of them.

use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteArray;

use crate::expansion::cartridge;
use crate::machine::Roms;

pub const RAM_SIZE: usize = 0x10000;
/// Where each ROM lies in the array, behind the RAM.
pub const BASIC: usize = RAM_SIZE;
pub const KERNAL: usize = BASIC + 0x2000;
pub const CHARACTERS: usize = KERNAL + 0x2000;
pub const CARTRIDGE: usize = CHARACTERS + 0x1000;
/// It is fixed, so that a read is checked against a constant. What is not used is never touched.
const LENGTH: usize = CARTRIDGE + cartridge::LARGEST;

#[derive(Deserialize)]
#[serde(from = "Chips")]
pub struct Array {
    pub bytes: Box<[u8; LENGTH]>,
    cartridge_end: usize,
}

impl Array {
    /// `seed` chooses the noise in the RAM.
    pub fn at_power_on(roms: &Roms, seed: u64) -> Array {
        let mut array = Array::of(&[], &roms.basic, &roms.kernal, &roms.chargen);
        wake_up(&mut array.bytes[..RAM_SIZE], seed);
        array
    }

    fn of(ram: &[u8], basic: &[u8], kernal: &[u8], characters: &[u8]) -> Array {
        let mut bytes: Box<[u8; LENGTH]> = vec![0; LENGTH].try_into().expect("it has that length");
        for (start, chip) in [(0, ram), (BASIC, basic), (KERNAL, kernal), (CHARACTERS, characters)]
        {
            bytes[start..][..chip.len()].copy_from_slice(chip);
        }
        Array { bytes, cartridge_end: CARTRIDGE }
    }

    pub fn cartridge(&self) -> &[u8] {
        &self.bytes[CARTRIDGE..self.cartridge_end]
    }

    pub fn cartridge_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[CARTRIDGE..self.cartridge_end]
    }

    /// What does not fit is left off, and the cartridge then finds its chips too short.
    pub fn set_cartridge(&mut self, chips: &[u8]) {
        let chips = &chips[..chips.len().min(cartridge::LARGEST)];
        self.cartridge_end = CARTRIDGE + chips.len();
        self.cartridge_mut().copy_from_slice(chips);
    }

    fn copy<const N: usize>(&self, start: usize) -> Box<ByteArray<N>> {
        let mut chip = Box::new(ByteArray::new([0; N]));
        chip.copy_from_slice(&self.bytes[start..][..N]);
        chip
    }
}

impl Clone for Array {
    fn clone(&self) -> Array {
        let array = Array::of(&self.bytes[..self.cartridge_end], &[], &[], &[]);
        Array { cartridge_end: self.cartridge_end, ..array }
    }
}

/// RAM as it wakes up: the stripes of a common DRAM, and noise in the first byte of each page.
pub fn wake_up(ram: &mut [u8], seed: u64) {
    for (address, byte) in ram.iter_mut().enumerate() {
        *byte = if ((address + 2) >> 2 ^ address >> 14) & 1 == 0 { 0x00 } else { 0xFF };
    }
    // SplitMix64, written out because a seed has to mean the same in every release.
    let mut state = seed;
    for page in ram.chunks_mut(0x100) {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        page[0] = (mixed ^ mixed >> 31) as u8;
    }
}

/// The array as a snapshot holds it, which says nothing of its layout.
#[derive(Serialize, Deserialize)]
struct Chips {
    ram: Box<ByteArray<RAM_SIZE>>,
    basic: Box<ByteArray<0x2000>>,
    kernal: Box<ByteArray<0x2000>>,
    characters: Box<ByteArray<0x1000>>,
    #[serde(default, with = "serde_bytes")]
    cartridge: Vec<u8>,
}

impl Serialize for Array {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chips = Chips {
            ram: self.copy(0),
            basic: self.copy(BASIC),
            kernal: self.copy(KERNAL),
            characters: self.copy(CHARACTERS),
            cartridge: self.cartridge().to_vec(),
        };
        chips.serialize(serializer)
    }
}

impl From<Chips> for Array {
    fn from(Chips { ram, basic, kernal, characters, cartridge }: Chips) -> Array {
        let mut array = Array::of(&ram[..], &basic[..], &kernal[..], &characters[..]);
        array.set_cartridge(&cartridge);
        array
    }
}
