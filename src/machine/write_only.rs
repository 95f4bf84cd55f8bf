//! What has been written to the chips and cannot be read back, for a debugger.

use super::Machine;
use crate::chips::cia::CiaLatches;

pub struct WriteOnlyRegisters {
    pub raster_compare: u16,
    pub sid: [u8; 25],
    pub cias: [CiaLatches; 2],
}

impl Machine {
    pub fn write_only_registers(&self) -> WriteOnlyRegisters {
        let board = &self.board;
        WriteOnlyRegisters {
            raster_compare: board.vic.raster_compare(),
            sid: board.sid.written(),
            cias: [board.cia1.latches(), board.cia2.latches()],
        }
    }
}
