//! RAM, ROM and colour RAM, and the page tables through which the CPU and the VIC-II see them.

mod array;
mod pla;
mod port;

use crate::base::time::Cycle;
use crate::chips::vic::{Video, VideoMemory};
use crate::expansion::{Mapping, Mode, Window};
use crate::machine::roms::{Rom, Roms};
use array::{Array, RAM_SIZE};
use pla::PageTables;
use port::Port;
use serde::{Deserialize, Serialize};

/// Where an access goes that is more than a look into the array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Array,
    Io,
    /// The expansion port.
    Port,
    PortAndRam,
    Nowhere,
}

impl Place {
    fn of(offset: pla::Offset) -> Place {
        match offset {
            pla::IO => Place::Io,
            pla::PORT => Place::Port,
            pla::PORT_AND_RAM => Place::PortAndRam,
            pla::OPEN => Place::Nowhere,
            _ => Place::Array,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Memory {
    /// RAM's first two bytes hold what the port reads as, so that reading the zero page needs no
    /// test.
    chips: Array,
    /// The two bytes of RAM under the port, which only the VIC-II and DMA can reach.
    pub under_port: [u8; 2],
    #[serde(with = "serde_bytes")]
    pub colours: [u8; 0x400],
    port: Port,
    #[serde(skip)]
    tables: PageTables,
    /// Of the cartridge, if there is one.
    #[serde(skip)]
    mapping: Option<Mapping>,
    /// Which 16 KB the VIC-II sees.
    #[serde(skip)]
    pub video_bank: u8,
}

impl Memory {
    pub fn new(roms: &Roms, seed: u64) -> Self {
        let mut memory = Self {
            chips: Array::at_power_on(roms, seed),
            under_port: [0; 2],
            colours: [0; 0x400],
            port: Port::AT_RESET,
            tables: PageTables::default(),
            mapping: None,
            video_bank: 0,
        };
        memory.reset();
        memory
    }

    /// Rebuilds what a snapshot leaves out.
    pub fn restore(&mut self, video_bank: u8) {
        self.video_bank = video_bank;
        self.show_port();
        self.switch_banks();
    }

    pub fn reset(&mut self) {
        self.port = Port::AT_RESET;
        self.show_port();
        self.switch_banks();
    }

    /// Fills the RAM as it is at power-on. A reset has to follow.
    pub fn wake_up(&mut self) {
        array::wake_up(&mut self.chips.bytes[..RAM_SIZE], 0);
        self.colours.fill(0);
    }

    #[inline(always)]
    pub fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.chips.bytes.as_chunks().0[0]
    }

    /// Stores to RAM anywhere but under the port.
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8) {
        self.chips.bytes[usize::from(address)] = value;
    }

    /// What the CPU reads at an address, unless a chip answers there.
    #[inline(always)]
    pub fn load(&self, address: u16) -> Option<u8> {
        let place = u32::from(address) + self.tables.read[usize::from(address >> 12)];
        self.chips.bytes.get(place as usize).copied()
    }

    /// Where the three bytes from an address on lie side by side, for [`Memory::code`].
    #[inline(always)]
    pub fn find_code(&self, address: u16) -> Option<usize> {
        let place = (u32::from(address) + self.tables.read[usize::from(address >> 12)]) as usize;
        if place >= self.chips.bytes.len() - 2 || address.wrapping_add(2) & 0xFFE == 0 {
            std::hint::cold_path();
            return None;
        }
        Some(place)
    }

    #[inline(always)]
    pub fn code(&self, place: usize) -> u8 {
        self.chips.bytes[place]
    }

    pub fn rom(&self, rom: Rom) -> &[u8] {
        &self.chips.bytes[Memory::start_of(rom)..][..Rom::SIZE.into()]
    }

    /// What one of the three ROMs holds at an address, whether or not it is banked in.
    pub fn rom_byte(&self, address: u16) -> Option<u8> {
        let place = match (Rom::at(address), address) {
            (Some(rom), _) => Memory::start_of(rom) + usize::from(address - rom.start()),
            (None, 0xD000..0xE000) => array::CHARACTERS + usize::from(address - 0xD000),
            _ => return None,
        };
        Some(self.chips.bytes[place])
    }

    /// The same for the banks that a cartridge has chosen.
    pub fn cartridge_byte(&self, address: u16) -> Option<u8> {
        let mapping = self.mapping?;
        let window = match (address, mapping.mode) {
            (0x8000..0xA000, _) => mapping.low,
            (0xA000..0xC000, Mode::Both) | (0xE000.., Mode::Ultimax) => mapping.high,
            _ => return None,
        };
        let Window::At(place) = window else { return None };
        self.cartridge().get(place + usize::from(address % 0x2000)).copied()
    }

    fn start_of(rom: Rom) -> usize {
        match rom {
            Rom::Basic => array::BASIC,
            Rom::Kernal => array::KERNAL,
        }
    }

    /// Whether the CPU reads this ROM, and not a cartridge or the RAM beneath.
    pub fn shows(&self, rom: Rom) -> bool {
        let offset = pla::showing(Memory::start_of(rom), rom.start().into());
        self.tables.read[usize::from(rom.start() >> 12)] == offset
    }

    pub fn shows_ram_beneath(&self, rom: Rom) -> bool {
        self.tables.read[usize::from(rom.start() >> 12)] == pla::RAM
    }

    pub fn cartridge(&self) -> &[u8] {
        self.chips.cartridge()
    }

    pub fn cartridge_mut(&mut self) -> &mut [u8] {
        self.chips.cartridge_mut()
    }

    pub fn set_cartridge(&mut self, chips: &[u8]) {
        self.chips.set_cartridge(chips);
    }

    pub fn mapping(&self) -> Option<Mapping> {
        self.mapping
    }

    pub fn set_mapping(&mut self, mapping: Option<Mapping>) {
        self.mapping = mapping;
        self.switch_banks();
    }

    pub fn set_tape_key(&mut self, is_down: bool) {
        self.port.is_tape_key_down = is_down;
        self.show_port();
    }

    pub fn diverted_blocks(&self) -> u64 {
        self.tables.diverted_blocks
    }

    pub fn read_goes_to(&self, address: u16) -> Place {
        Place::of(self.tables.read[usize::from(address >> 12)])
    }

    pub fn write_goes_to(&self, address: u16) -> Place {
        Place::of(self.tables.write[usize::from(address >> 12)])
    }

    /// The CPU does not drive the data bus for its own port, so the RAM beneath takes `on_bus`.
    /// Returns whether that has switched banks.
    pub fn write_port(&mut self, now: Cycle, address: u16, value: u8, on_bus: u8) -> bool {
        let before = self.bank_lines();
        self.under_port[usize::from(address & 1)] = on_bus;
        self.port.write(now, address, value);
        self.show_port();
        let switches = self.bank_lines() != before;
        if switches {
            self.switch_banks();
        }
        switches
    }

    pub fn next_event(&self) -> Cycle {
        self.port.next_event()
    }

    /// Only lines that select no bank change by themselves.
    pub fn run_to(&mut self, now: Cycle) {
        if self.port.next_event() <= now {
            self.port.run_to(now);
            self.show_port();
        }
    }

    fn show_port(&mut self) {
        self.chips.bytes[..2].copy_from_slice(&self.port.registers());
    }

    fn bank_lines(&self) -> u8 {
        self.ram()[1] & pla::LINES
    }

    fn switch_banks(&mut self) {
        self.tables = match &self.mapping {
            Some(mapping) => pla::pla(self.bank_lines(), mapping),
            None => pla::TABLES[usize::from(self.bank_lines())],
        };
    }

    /// What is added to an address of the VIC-II's at which it sees a cartridge, and else 0.
    pub fn cartridge_offset(&self, address: usize) -> usize {
        let sees_cartridge = self.mapping.is_some_and(|mapping| mapping.mode == Mode::Ultimax);
        if sees_cartridge { self.video(0).late_offsets[address >> 12] as usize } else { 0 }
    }

    /// The VIC-II's view while the CPU's data bus holds `cpu_data`.
    #[inline]
    pub fn video(&self, cpu_data: u8) -> VideoMemory<'_> {
        let number = usize::from(self.video_bank & 3);
        let bank = &self.chips.bytes[number << 14..];
        VideoMemory {
            bank,
            offsets: &self.tables.video[0][number],
            late_offsets: &self.tables.video[1][number],
            under_port: self.under_port,
            has_port: number == 0,
            colours: &self.colours,
            cpu_data,
        }
    }
}

impl Video for Memory {
    #[inline(always)]
    fn view(&self) -> VideoMemory<'_> {
        self.video(0xFF)
    }
}
