//! A drive's CPU as a debugger sees it.
//!
//! The computer may need the drive to run past a breakpoint in the middle of one of its own
//! instructions. So a watched drive never stops: it keeps records, and is *shown* as it was before
//! the oldest that has not been taken. Only its chips are shown as they are, a few cycles later.

use super::{Processor, ROM_START, Surroundings};
use crate::base::time::Cycle;
use crate::chips::cpu::{Executed, Registers, Watched};

impl Watched for Surroundings {
    fn peek(&self, address: u16) -> u8 {
        let decoded = self.board.model().decode(address);
        let chip = || self.board.peek(self.now, decoded, self.lines, self.jumpers);
        // The bus holds the high byte of the address, which a load has just fetched.
        self.load(address).or(self.load(decoded)).or_else(chip).unwrap_or((address >> 8) as u8)
    }

    fn peek_ram(&self, address: u16) -> u8 {
        self.cell_of(address).map_or(0, |cell| self.ram[cell])
    }
}

impl Surroundings {
    fn cell_of(&self, address: u16) -> Option<usize> {
        let cell = usize::from(self.board.model().decode(address));
        (address < ROM_START && cell < self.ram.len()).then_some(cell)
    }
}

impl Processor {
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    pub fn set_watched(&mut self, on: bool) {
        self.is_watched = on;
    }

    pub fn records(&self) -> usize {
        self.records.len()
    }

    pub fn take_record(&mut self) -> Option<Executed> {
        self.records.pop_front()
    }

    pub fn registers(&self) -> Registers {
        self.records.front().map_or(self.cpu.registers(), |record| record.registers)
    }

    pub fn cycle(&self) -> Cycle {
        self.records.front().map_or(self.around.now, |record| record.start.cycle)
    }

    pub fn peek(&self, address: u16) -> u8 {
        let cell = self.around.cell_of(address);
        let is_here = |&(other, _): &(u16, u8)| self.around.cell_of(other) == cell;
        let store = cell.and_then(|_| self.stores_ahead().find(is_here));
        store.map_or_else(|| self.around.peek(address), |(_, old)| old)
    }

    /// What the drive has stored to its RAM since the moment that is shown, with the old bytes.
    pub fn stores_ahead(&self) -> impl DoubleEndedIterator<Item = (u16, u8)> {
        let stores = self.records.iter().flat_map(Executed::stores);
        stores.filter(|&(address, _)| self.around.cell_of(address).is_some())
    }

    pub fn rom_map(&self) -> Option<&'static str> {
        let model = self.around.board.model();
        (self.around.rom == model.built_in_rom()).then(|| model.rom_map())
    }

    pub fn set_registers(&mut self, registers: Registers) {
        self.cpu.set_registers(registers);
        self.polled = None;
        self.records.clear();
        self.around.disturb();
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        let (now, decoded) = (self.present(), self.around.board.model().decode(address));
        match self.around.cell_of(address) {
            Some(cell) => self.around.ram[cell] = value,
            None if address < ROM_START => self.around.board.write(now, decoded, value),
            None => {}
        }
        for record in &mut self.records {
            record.replace_old(address, value);
        }
        self.around.disturb();
    }

    /// Has the side effects of a read.
    pub fn touch(&mut self, address: u16) {
        let (now, around) = (self.present(), &mut self.around);
        if address < ROM_START {
            let address = around.board.model().decode(address);
            around.board.read(now, address, around.lines, around.jumpers);
            around.disturb();
        }
    }
}
