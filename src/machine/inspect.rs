//! A debugger's way into the machine: its CPUs' registers, and their memory bank by bank.

use super::Machine;
use super::board::Board;
use super::memory::Place;
use super::roms::Rom;
use crate::base::HAS_DEBUGGER;
use crate::base::time::{Cycle, Moment};
use crate::chips::cpu::Registers;
use crate::serial::{DriveCpu, Unit};

const VIC_REGISTERS: usize = 0x2F;
const IO_AREA: std::ops::Range<u16> = 0xD000..0xE000;

/// A CPU with its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Computer,
    Drive(Unit),
}

impl Space {
    pub const ALL: [Space; 3] =
        [Space::Computer, Space::Drive(Unit::Eight), Space::Drive(Unit::Nine)];

    pub fn index(self) -> usize {
        match self {
            Space::Computer => 0,
            Space::Drive(unit) => 1 + unit.index(),
        }
    }
}

/// A view of the computer's memory. All but the first show RAM where they have nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    /// As the CPU sees it at present.
    Cpu,
    Ram,
    /// BASIC, the font and the KERNAL.
    Rom,
    /// The chips.
    Io,
    /// The ROMs that a cartridge has switched in, whatever the CPU's port says.
    Cart,
}

impl Bank {
    pub const ALL: [Bank; 5] = [Bank::Cpu, Bank::Ram, Bank::Rom, Bank::Io, Bank::Cart];

    pub fn name(self) -> &'static str {
        ["cpu", "ram", "rom", "io", "cart"][self as usize]
    }

    pub fn named(name: &str) -> Option<Bank> {
        let name = if name.eq_ignore_ascii_case("default") { "cpu" } else { name };
        Bank::ALL.into_iter().find(|bank| bank.name().eq_ignore_ascii_case(name))
    }
}

/// A place in the raster. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub line: u16,
    pub cycle: u16,
}

/// Looks, none of which has a side effect.
impl Machine {
    pub fn moment(&self) -> Moment {
        self.board.clock.moment()
    }

    /// Nothing ever stops or resets the raster.
    pub fn beam_at(&self, cycle: Cycle) -> Beam {
        let length = Cycle::from(self.model.standard().cycles_per_line());
        let within_frame = cycle % self.model.cycles_per_frame();
        Beam { line: (within_frame / length) as u16, cycle: (within_frame % length) as u16 }
    }

    #[cfg(feature = "window")]
    pub fn beam_in_picture(&self) -> [i32; 2] {
        let Beam { line, cycle } = self.beam_at(self.cycle());
        self.model.standard().place_in_picture(line, cycle)
    }

    /// Not while DMA has the bus.
    pub fn is_at_instruction(&self) -> bool {
        !self.board.expansion.has_bus()
    }

    pub fn is_jammed(&self) -> bool {
        self.jammed
    }

    pub fn drive_cpu(&self, unit: Unit) -> Option<&DriveCpu> {
        self.drive(unit)?.cpu()
    }

    /// `None` where there is no CPU at present.
    pub fn registers(&self, space: Space) -> Option<Registers> {
        match space {
            Space::Computer => Some(self.cpu.registers()),
            Space::Drive(unit) => self.drive_cpu(unit).map(DriveCpu::registers),
        }
    }

    pub fn peek_bank(&self, space: Space, bank: Bank, address: u16) -> u8 {
        let memory = &self.board.memory;
        let ram = || memory.ram()[usize::from(address)];
        match (space, bank) {
            (Space::Drive(unit), _) => self.drive(unit).map_or(0, |drive| drive.peek(address)),
            (_, Bank::Cpu) => self.peek(address),
            (_, Bank::Io) if IO_AREA.contains(&address) => self.board.peek_io(address),
            (_, Bank::Ram | Bank::Io) => ram(),
            (_, Bank::Rom) => memory.rom_byte(address).unwrap_or_else(ram),
            (_, Bank::Cart) => memory.cartridge_byte(address).unwrap_or_else(ram),
        }
    }

    /// Whether the CPU finds BASIC or the KERNAL at this address.
    pub fn shows_rom_at(&self, address: u16) -> bool {
        Rom::at(address).is_some_and(|rom| self.board.memory.shows(rom))
    }

    /// Every block and label of the ROMs, by address, if they are the built-in ones.
    pub fn rom_map(&self, space: Space) -> Option<&'static str> {
        match space {
            _ if !HAS_DEBUGGER => None,
            Space::Computer => {
                let is_built_in = |rom: Rom| self.board.memory.rom(rom) == rom.built_in();
                Rom::ALL.into_iter().all(is_built_in).then_some(super::roms::MAP)
            }
            Space::Drive(unit) => self.drive_cpu(unit)?.rom_map(),
        }
    }

    /// The picture as a tube shows it: this frame as far as the beam, and the last one beyond.
    pub fn picture_so_far(&self) -> Vec<u8> {
        self.board.vic.picture_so_far()
    }
}

/// Changes, in which no time passes.
impl Machine {
    pub fn set_registers(&mut self, space: Space, registers: Registers) {
        match space {
            Space::Computer => {
                self.jammed &= registers.pc == self.cpu.pc();
                self.cpu.set_registers(registers);
            }
            Space::Drive(unit) => self.work_drive_cpu(unit, |cpu| cpu.set_registers(registers)),
        }
    }

    /// After $FFFF it goes on at 0.
    pub fn poke(&mut self, space: Space, bank: Bank, start: u16, bytes: &[u8]) {
        for (offset, &value) in bytes.iter().enumerate() {
            self.poke_byte(space, bank, start.wrapping_add(offset as u16), value);
        }
    }

    fn poke_byte(&mut self, space: Space, bank: Bank, address: u16, value: u8) {
        match (space, bank) {
            (Space::Drive(unit), _) => self.work_drive_cpu(unit, |cpu| cpu.poke(address, value)),
            (_, Bank::Io) if IO_AREA.contains(&address) => {
                self.access(|board| board.write_io(board.clock.now, address, value))
            }
            _ if bank == Bank::Cpu || address < 2 => {
                self.access(|board| board.write_guarded(address, value))
            }
            _ => self.write_ram(address, &[value]),
        }
    }

    /// Has the side effects of a read.
    pub fn touch(&mut self, space: Space, bank: Bank, address: u16) {
        let reaches_chips = match bank {
            Bank::Cpu => self.board.memory.read_goes_to(address) != Place::Array,
            Bank::Io => IO_AREA.contains(&address),
            _ => false,
        };
        match space {
            Space::Drive(unit) => self.work_drive_cpu(unit, |cpu| cpu.touch(address)),
            Space::Computer if reaches_chips => self.access(|board| board.read_io(address).1),
            Space::Computer => {}
        }
    }

    /// Makes an access in the cycle of the CPU's last one, which is as far as the chips may run.
    fn access(&mut self, access: impl FnOnce(&mut Board) -> bool) {
        let clock = self.board.clock.clone();
        self.board.clock.set(clock.last_used());
        access(&mut self.board);
        self.board.clock = clock;
        self.change_speed();
        self.board.settle();
    }

    fn work_drive_cpu(&mut self, unit: Unit, work: impl FnOnce(&mut DriveCpu)) {
        if let Some(cpu) = self.drive_mut(unit).and_then(|drive| drive.cpu_mut()) {
            work(cpu);
        }
    }

    pub fn reset_drive(&mut self, unit: Unit) {
        self.board.serial.reset_drive(self.last_cycle(), unit);
    }

    /// Resets, with RAM and video chip as they are at power-on. The clock goes on.
    pub fn switch_off_and_on(&mut self) {
        self.poke(Space::Computer, Bank::Io, IO_AREA.start, &[0; VIC_REGISTERS]);
        self.board.memory.wake_up();
        self.reset();
    }
}
