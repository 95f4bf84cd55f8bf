//! The fetches that the video counters address: the matrix on bad lines (c-accesses) and the
//! character or bitmap data on every line (g-accesses).

use super::beam::Change;
use super::bits::overlap;
use super::counters::{G_ACCESSES, address_lines};
use super::memory::VideoMemory;
use super::registers::{BMM, CONTROL_1, CONTROL_2, ECM, X_SCROLL};
use super::standard::COLUMNS;
use super::state::Vic;
use crate::base::time::Cycle;
use std::ops::Range;

/// The cycles in which a bad line holds BA low. The CPU lets go of the bus after three.
pub(super) const BAD_LINE_BA: Range<u32> = 11..54;
const LOAD_VC: u32 = 13;
const C_ACCESSES: Range<u32> = 14..54;
const STEP_RC: u32 = 57;
/// The cycles in which the chip works on the columns of the screen.
pub(super) const COLUMN_CYCLES: Range<u32> = LOAD_VC..G_ACCESSES.end;

pub(super) const IDLE_ADDRESS: u16 = 0x3FFF;

impl Vic {
    /// From a cycle of this line on.
    #[inline(always)]
    pub(super) fn set_bad_line(&mut self, cycle: u32, bad_line: bool) {
        let fetch = &mut self.graphics;
        if cycle == 0 {
            fetch.displaying_from = fetch.displaying_from.and(Some(0));
        }
        if bad_line {
            fetch.displaying_from.get_or_insert(cycle);
            if cycle == 0 || !self.bad_line {
                fetch.bus_owned_from = cycle.max(BAD_LINE_BA.start) + 3;
            }
        }
        self.bad_line = bad_line;
    }

    #[inline(always)]
    pub(super) fn fetch_graphics(&mut self, span: &Range<u32>, memory: &VideoMemory) {
        let (fetch, bad_line) = (&mut self.graphics, self.bad_line);
        if span.contains(&LOAD_VC) {
            fetch.vc = fetch.vc_base;
            if bad_line {
                fetch.rc = 0;
            }
        }
        if bad_line && !overlap(span, &C_ACCESSES).is_empty() {
            self.fetch_matrix(overlap(span, &C_ACCESSES), memory);
        }
        let accesses = overlap(span, &G_ACCESSES);
        if !accesses.is_empty() {
            self.fetch_cells(accesses, self.blanked_from(span), memory);
        }
    }

    #[inline(always)]
    pub(super) fn step_row(&mut self, span: &Range<u32>) {
        let (fetch, bad_line) = (&mut self.graphics, self.bad_line);
        if span.contains(&STEP_RC) {
            if fetch.rc == 7 {
                fetch.vc_base = (fetch.vc + fetch.columns_after(STEP_RC) as u16) & 0x3FF;
                if !bad_line {
                    fetch.displaying_from = None;
                }
            }
            if fetch.displaying_from.is_some() {
                fetch.rc = (fetch.rc + 1) & 7;
            }
        }
    }

    #[inline(never)]
    fn fetch_matrix(&mut self, cycles: Range<u32>, memory: &VideoMemory) {
        let matrix = self.matrix_address();
        let fetch = &mut self.graphics;
        let first = fetch.columns_after(cycles.start);
        let columns = first..COLUMNS.min(first + cycles.len());
        let (start, late) = (usize::from(fetch.vc) + first, memory.late());
        if start + columns.len() <= 0x400 && memory.is_plain_from(matrix | start as u16) {
            let count = columns.len();
            fetch.codes[columns.clone()].copy_from_slice(late.slice(matrix | start as u16, count));
            fetch.colours[columns.clone()].copy_from_slice(&memory.colours[start..][..count]);
        } else {
            for column in columns.clone() {
                let count = (fetch.vc + column as u16) & 0x3FF;
                fetch.codes[column] = late.fetch(matrix | count);
                fetch.colours[column] = memory.colours[usize::from(count)];
            }
        }
        for column in columns.take(fetch.bus_owned_from.saturating_sub(cycles.start) as usize) {
            (fetch.codes[column], fetch.colours[column]) = (0xFF, memory.cpu_data & 0x0F);
        }
    }

    /// Hands the beam what the g-accesses of `cycles` bring.
    #[inline(always)]
    fn fetch_cells(&mut self, cycles: Range<u32>, blanked_from: u32, memory: &VideoMemory) {
        let x_scroll = self.registers[CONTROL_2] & X_SCROLL;
        if cycles.start < blanked_from && x_scroll != self.graphics.x_scroll {
            self.graphics.x_scroll = x_scroll;
            self.beam.schedule(self.dot_at(cycles.start + 1), Change::XScroll(x_scroll));
        }
        let shown = cycles.start..cycles.end.min(blanked_from);
        if !self.beam.is_awake() || shown.is_empty() {
            return;
        }
        let is_displaying = self.graphics.first_display_access() == G_ACCESSES.start;
        if shown == G_ACCESSES && is_displaying && !self.follows_mode_write(G_ACCESSES.start) {
            self.fetch_all_cells(memory);
        } else {
            self.fetch_some_cells(shown, memory);
        }
    }

    #[inline(never)]
    fn fetch_all_cells(&mut self, memory: &VideoMemory) {
        let (mode, characters) = (self.registers[CONTROL_1], self.characters_address());
        let cells = self.beam.graphics.cells_for(0..COLUMNS);
        (cells.codes, cells.colours) = (self.graphics.codes, self.graphics.colours);
        self.graphics.gather(mode, characters, 0, &mut cells.bits, memory);
    }

    #[inline(never)]
    fn fetch_some_cells(&mut self, shown: Range<u32>, memory: &VideoMemory) {
        // Only a span's first fetch can meet a change of mode or the start of a bad line.
        let is_plain = !self.follows_mode_write(shown.start)
            && self.graphics.displaying_from != Some(shown.start);
        let first_byte = (!is_plain).then(|| memory.fetch(self.g_address(shown.start, memory)));
        let (mode, characters) = (self.registers[CONTROL_1], self.characters_address());
        let first_displayed = self.graphics.first_display_access();
        let displaying = first_displayed.clamp(shown.start, shown.end);
        let [start, middle, end] = [
            shown.start - G_ACCESSES.start,
            displaying - G_ACCESSES.start,
            shown.end - G_ACCESSES.start,
        ];
        let (idle, display) = (start as usize..middle as usize, middle as usize..end as usize);
        let cells = self.beam.graphics.cells_for(idle.start..display.end);
        if !idle.is_empty() {
            cells.bits[idle.clone()].fill(memory.fetch(IDLE_ADDRESS & address_lines(mode)));
            cells.codes[idle.clone()].fill(0);
            cells.colours[idle.clone()].fill(0);
        }
        if !display.is_empty() {
            let (fetch, first) = (&self.graphics, (displaying - first_displayed) as usize);
            let columns = first..first + display.len();
            cells.codes[display.clone()].copy_from_slice(&fetch.codes[columns.clone()]);
            cells.colours[display.clone()].copy_from_slice(&fetch.colours[columns]);
            fetch.gather(mode, characters, first, &mut cells.bits[display], memory);
        }
        if let Some(byte) = first_byte {
            cells.bits[idle.start] = byte;
        }
    }

    /// Whether a cycle of this line is the one after a write to control register 1.
    #[inline(always)]
    fn follows_mode_write(&self, cycle: u32) -> bool {
        self.mode_before_write.0 + 1 == self.line_start + Cycle::from(cycle)
    }

    /// The address of the g-access in a cycle of this line.
    #[inline(always)]
    pub(super) fn g_address(&self, cycle: u32, memory: &VideoMemory) -> u16 {
        let mode = self.registers[CONTROL_1];
        if !self.follows_mode_write(cycle) {
            return self.g_address_in(mode, cycle);
        }
        self.g_address_between(self.mode_before_write.1, mode, cycle, memory)
    }

    /// The fetch in the cycle after a write to control register 1. The low byte of the address, the
    /// RAM's row, goes out first, and so can be that of the old mode while the high byte is not.
    #[inline(never)]
    fn g_address_between(&self, old_mode: u8, mode: u8, cycle: u32, memory: &VideoMemory) -> u16 {
        let traits = self.revision.traits();
        let late = mode & traits.fetch_lags_rise | old_mode & traits.fetch_lags_fall;
        let [old, new, seen] = [old_mode, mode, old_mode & late | mode & !late]
            .map(|mode| self.g_address_in(mode, cycle));
        let enters_rom = (old_mode ^ mode) & BMM != 0 && !memory.is_rom(old) && memory.is_rom(new);
        if enters_rom && traits.rom_takes_mode_at_once {
            old & 0x00FF | new & 0xFF00
        } else if self.standard.row_lags_mode {
            old & 0x00FF | seen & 0xFF00
        } else {
            seen
        }
    }

    #[inline(always)]
    fn g_address_in(&self, mode: u8, cycle: u32) -> u16 {
        let fetch = &self.graphics;
        let address = match cycle.checked_sub(fetch.first_display_access()) {
            None if fetch.displaying_from == Some(cycle) => self.revision.traits().waking_address,
            None => IDLE_ADDRESS,
            Some(column) if mode & BMM != 0 => {
                fetch.bitmap_address(self.characters_address(), column as usize)
            }
            Some(column) => {
                fetch.glyph_address(self.characters_address(), fetch.codes[column as usize])
            }
        };
        address & address_lines(mode)
    }

    /// Whether the cycles up to `now` that have yet to be run could fetch from a watched address.
    /// Its low bits are the row counter's, which only a bad line, an event of its own, sets back.
    pub fn may_fetch(&self, now: Cycle, address: u16) -> bool {
        let rows_ahead = u32::from(address.wrapping_sub(self.graphics.rc) & 7);
        let in_reach =
            self.line_start + Cycle::from(rows_ahead * self.standard.cycles_per_line()) <= now;
        let idle = [IDLE_ADDRESS, self.revision.traits().waking_address];
        idle.map(|idle| idle as u8).contains(&(address as u8))
            || in_reach && self.beam.may_wake() && self.is_shown(address)
    }

    /// Whether an address is in the character set, or in the part of the bitmap that is next.
    #[inline(always)]
    fn is_shown(&self, address: u16) -> bool {
        let differing = address ^ self.characters_address();
        match self.registers[CONTROL_1] & (ECM | BMM) {
            _ if self.follows_mode_write(self.cycles_run) => true,
            0 => differing & 0x3800 == 0,
            BMM => differing & 0x2000 == 0 && self.graphics.is_near(address),
            _ => true,
        }
    }

    /// One bit for each 1 KB of the bank in which a write could change a pixel or a collision
    /// unless the chip catches up first. The matrix and the sprites need no watching: they are
    /// fetched while the CPU is stopped.
    pub fn watched_blocks(&self) -> u16 {
        const IDLE_BYTES: u16 = 0xC000;
        if !self.beam.may_wake() && !self.sprites_in_use() {
            return 0;
        }
        let first = self.characters_address() >> 10;
        let bitmap = (self.registers[CONTROL_1] | self.mode_before_write.1) & BMM != 0;
        IDLE_BYTES | 0b11 << first | if bitmap { 0xFF << (first & 8) } else { 0 }
    }
}
