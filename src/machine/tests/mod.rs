//! What plugs in, as the CPU's bus finds it.

mod cartridges;
mod datasette;
mod extra_ram;

use super::careful::Careful;
use super::{Machine, Model, Roms};
use crate::chips::cpu::Bus;

fn machine() -> Machine {
    Machine::new(Model::Pal, Roms::built_in(), None, 0)
}

impl Machine {
    /// Each access takes its cycle, and then any DMA its own.
    fn store(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            Careful::new(&mut self.board, false).write(address + offset, byte);
            if self.board.expansion.has_bus() {
                self.board.run_dma(u64::MAX, None);
            }
        }
    }

    fn fetch(&mut self, address: u16) -> u8 {
        Careful::new(&mut self.board, false).read(address)
    }

    /// With the CPU standing still.
    fn pass(&mut self, cycles: u64) {
        self.board.clock.wait_until(self.cycle() + cycles);
        self.board.settle();
    }
}
