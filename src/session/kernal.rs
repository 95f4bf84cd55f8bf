//! What the KERNAL's documented variables tell about the keyboard, the editor and BASIC.
//! They are the same in every ROM set, so nothing here knows an address in a ROM.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::time::Cycle;
use crate::machine::Machine;

const PORT: usize = 0x01;
const TXTTAB: usize = 0x2B;
const VARTAB: usize = 0x2D;
const STREND: usize = 0x31;
const TXTPTR: usize = 0x7A;
const LSTX: usize = 0xC5;
const NDX: usize = 0xC6;
const BLNSW: usize = 0xCC;
const BLNCT: usize = 0xCD;
const TBLX: usize = 0xD6;
const INPUT_BUFFER: Range<usize> = 0x1FF..0x259;
const KEYD: u16 = 0x277;
const XMAX: usize = 0x289;
const RPTFLG: usize = 0x28A;
const DELAY: usize = 0x28C;

/// The key number that stands for no key.
pub const NO_KEY: u8 = 64;

#[derive(Clone, Copy)]
pub struct Kernal<'a>(&'a [u8; 65536]);

impl<'a> Kernal<'a> {
    pub fn of(machine: &'a Machine) -> Kernal<'a> {
        Kernal(machine.ram())
    }

    /// The key that the last scan found.
    pub fn last_key(self) -> u8 {
        self.0[LSTX]
    }

    pub fn buffer_is_empty(self) -> bool {
        self.0[NDX] == 0
    }

    /// Whether the next key would be dropped. Values that no KERNAL leaves mean that a program
    /// has taken this memory for itself.
    pub fn buffer_is_full(self) -> bool {
        let room = self.0[XMAX].min(10);
        room > 0 && (room..=16).contains(&self.0[NDX])
    }

    /// Whether the held key could repeat within the next few scans. The delay counts down from 16.
    pub fn repeat_is_near(self) -> bool {
        self.0[RPTFLG] & 0x80 != 0 || self.0[DELAY] < 10
    }

    /// The row on which the editor prints next.
    pub fn row(self) -> usize {
        self.0[TBLX].into()
    }

    /// The row of the cursor, while it is on.
    pub fn cursor_row(self) -> Option<usize> {
        Some(self.row()).filter(|&row| row < 25 && self.0[BLNSW] == 0)
    }

    /// The variables and arrays, while BASIC is banked in and reads a program or a typed line.
    pub fn variables_of_running_basic(self) -> Option<&'a [u8]> {
        let [start, reading, variables, end] = [TXTTAB, TXTPTR, VARTAB, STREND]
            .map(|pointer| usize::from(u16::from_le_bytes([self.0[pointer], self.0[pointer + 1]])));
        // A jump to the first line leaves the pointer just before it.
        let is_reading =
            (start..=variables).contains(&(reading + 1)) || INPUT_BUFFER.contains(&reading);
        let is_running = self.0[PORT] & 3 == 3 && is_reading && self.0[BLNSW] != 0;
        self.0[..0xA000].get(variables..end).filter(|_| is_running)
    }

    /// The cursor is switched on and no key is left to take. [`IdleWatch`] makes sure.
    pub fn editor_wants_key(self) -> bool {
        self.0[BLNSW] == 0 && self.buffer_is_empty()
    }
}

/// Fills the empty keyboard buffer, and returns how many of the codes it has taken.
pub fn feed_keys(machine: &mut Machine, codes: &[u8]) -> usize {
    let count = codes.len().min(machine.ram()[XMAX].clamp(1, 10).into());
    machine.write_ram(KEYD, &codes[..count]);
    machine.write_ram(NDX as u16, &[count as u8]);
    count
}

/// Tells when the screen editor waits for a key. Two zero bytes prove little while memory is being
/// cleared or a program owns the zero page, so the cursor must be flashing and the keys scanned too.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct IdleWatch {
    /// When the editor was first seen to want a key, and the cursor's countdown then.
    since: Option<(Cycle, u8)>,
    idle: bool,
}

impl IdleWatch {
    pub fn is_idle(&mut self, machine: &Machine) -> bool {
        if !Kernal::of(machine).editor_wants_key() {
            *self = IdleWatch::default();
            return false;
        }
        let countdown = machine.ram()[BLNCT];
        let (since, first_countdown) = *self.since.get_or_insert((machine.cycle(), countdown));
        let scanned = machine.keyboard_reads().any.iter().all(|&read| read > since);
        self.idle |= scanned && countdown != first_countdown;
        self.idle
    }
}
