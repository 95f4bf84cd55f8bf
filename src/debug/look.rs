//! A look at a machine, with names for what is there. It has no side effect.

use super::basic::Basic;
use super::disassembler::Instruction;
use super::symbols::{Symbols, rom_labels};
use super::{Bank, Beam, Executed, Registers, Space};
use crate::base::time::Cycle;
use crate::machine::Machine;

/// An address further than this from the label before it is not named after that.
const LONGEST_OFFSET: u16 = 0x200;
const DRIVE_ROM: u16 = 0x8000;

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub machine: &'a Machine,
    pub symbols: &'a Symbols,
}

impl<'a> Look<'a> {
    /// `None` for a drive that is not there, or has no CPU at present.
    pub fn registers(&self, space: Space) -> Option<Registers> {
        self.machine.registers(space)
    }

    pub fn peek(&self, space: Space, bank: Bank, address: u16) -> u8 {
        self.machine.peek_bank(space, bank, address)
    }

    pub fn instruction(&self, space: Space, address: u16) -> Instruction {
        Instruction::read(address, |address| self.peek(space, Bank::Cpu, address))
    }

    /// On that CPU's own clock.
    pub fn cycle(&self, space: Space) -> Cycle {
        match space {
            Space::Computer => self.machine.cycle(),
            Space::Drive(unit) => self.machine.drive_cpu(unit).map_or(0, |cpu| cpu.cycle()),
        }
    }

    /// At the CPU's next access.
    pub fn beam(&self) -> Beam {
        self.beam_at(self.machine.cycle())
    }

    pub fn beam_at(&self, cycle: Cycle) -> Beam {
        self.machine.beam_at(cycle)
    }

    pub fn basic(&self) -> Basic<'a> {
        Basic::of(self.machine)
    }

    /// The user's label, or else that of the built-in ROMs.
    pub fn address_of(&self, space: Space, name: &str) -> Option<u16> {
        let name = name.strip_prefix('.').unwrap_or(name);
        self.symbols.address_of(space, name).or_else(|| {
            let mut labels = rom_labels(self.machine.rom_map(space)?);
            labels.find(|&(_, other)| other == name).map(|(address, _)| address)
        })
    }

    /// Those of the ROMs name only their own code: a program has other uses for their variables.
    pub fn label_at(&self, space: Space, address: u16) -> Option<&'a str> {
        self.symbols.label_at(space, address).or_else(|| {
            let mut labels = rom_labels(self.rom_map_at(space, address)?);
            labels.find(|&(at, _)| at == address).map(|(_, name)| name)
        })
    }

    fn rom_map_at(&self, space: Space, address: u16) -> Option<&'static str> {
        let is_in_rom = match space {
            Space::Computer => self.machine.shows_rom_at(address),
            Space::Drive(_) => address >= DRIVE_ROM,
        };
        self.machine.rom_map(space).filter(|_| is_in_rom)
    }

    /// `outer+3`, after the nearest label.
    pub fn name(&self, space: Space, address: u16) -> Option<String> {
        let in_rom = self.rom_map_at(space, address).and_then(|map| {
            let routines = rom_labels(map).filter(|(_, name)| !name.contains('.'));
            routines.take_while(|&(at, _)| at <= address).last()
        });
        let labels = in_rom.into_iter().chain(self.symbols.label_before(space, address));
        let (at, name) = labels.max_by_key(|&(at, _)| at)?;
        match address - at {
            0 => Some(name.into()),
            offset => (offset <= LONGEST_OFFSET).then(|| format!("{name}+{offset}")),
        }
    }

    /// `$c016 (outer+3, main.s:12)`, or as much of it as is known.
    pub fn place(&self, space: Space, address: u16) -> String {
        match self.whereabouts(space, address) {
            known if known.is_empty() => format!("${address:04x}"),
            known => format!("${address:04x} ({known})"),
        }
    }

    fn whereabouts(&self, space: Space, address: u16) -> String {
        let is_programs = space == Space::Computer && !self.machine.shows_rom_at(address);
        let source = self.symbols.source_at(address).filter(|_| is_programs);
        let known = self.name(space, address).into_iter().chain(source.map(|at| at.to_string()));
        known.collect::<Vec<_>>().join(", ")
    }

    /// A row for each, with the registers before it.
    pub fn listing(&self, space: Space, instructions: &[Executed]) -> String {
        let row = |done: &Executed| {
            let Registers { pc, .. } = done.registers;
            let text = Instruction::decode(pc, done.bytes).listing(|at| self.label_at(space, at));
            let row =
                format!("{pc:04X}  {text:30} {}  {}", done.registers, self.whereabouts(space, pc));
            let interrupt = if done.is_interrupted { "\n      (interrupt)" } else { "" };
            format!("{}{interrupt}", row.trim_end())
        };
        instructions.iter().map(row).collect::<Vec<_>>().join("\n")
    }
}
