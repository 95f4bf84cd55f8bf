//! The video counters, and the line buffer that a bad line fills.

use super::memory::VideoMemory;
use super::registers::{BMM, ECM};
use super::standard::COLUMNS;
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub(super) const G_ACCESSES: Range<u32> = 15..55;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct GraphicsFetch {
    pub vc: u16,
    pub vc_base: u16,
    pub rc: u16,
    /// The cycle of this line from which the chip is in display state; none in idle state.
    pub displaying_from: Option<u32>,
    /// The cycle of this line from which a bad line has the bus to itself.
    pub bus_owned_from: u32,
    #[serde(with = "serde_bytes")]
    pub codes: [u8; COLUMNS],
    #[serde(with = "serde_bytes")]
    pub colours: [u8; COLUMNS],
    /// XSCROLL as last passed to the beam, which takes it only with graphics.
    pub x_scroll: u8,
}

impl Default for GraphicsFetch {
    fn default() -> Self {
        Self {
            vc: 0,
            vc_base: 0,
            rc: 0,
            displaying_from: None,
            bus_owned_from: 0,
            codes: [0; COLUMNS],
            colours: [0; COLUMNS],
            x_scroll: 0,
        }
    }
}

impl GraphicsFetch {
    pub fn is_consistent(&self, line_length: u32) -> bool {
        self.vc.max(self.vc_base) <= 0x3FF
            && self.rc <= 7
            && self.displaying_from.unwrap_or(0) < line_length
            && self.colours.iter().all(|&colour| colour < 16)
    }

    pub fn start_frame(&mut self) {
        (self.vc, self.vc_base) = (0, 0);
    }

    #[inline(always)]
    pub fn bitmap_address(&self, characters: u16, column: usize) -> u16 {
        characters & 0x2000 | ((self.vc + column as u16) & 0x3FF) << 3 | self.rc
    }

    #[inline(always)]
    pub fn glyph_address(&self, characters: u16, code: u8) -> u16 {
        characters | u16::from(code) << 3 | self.rc
    }

    /// Makes the g-accesses of the display state from column `first` on.
    #[inline(always)]
    pub fn gather(
        &self,
        mode: u8,
        characters: u16,
        first: usize,
        bits: &mut [u8],
        memory: &VideoMemory,
    ) {
        let codes = &self.codes[first..][..bits.len()];
        let start = self.bitmap_address(characters, first);
        if mode & BMM == 0 && memory.is_plain_from(characters) {
            let (glyphs, row) = (memory.run::<0x800>(characters), usize::from(self.rc & 7));
            let cells = bits.iter_mut().zip(codes);
            let glyph = |code: u8| glyphs[8 * usize::from(code) + row];
            match mode & ECM {
                0 => cells.for_each(|(bits, &code)| *bits = glyph(code)),
                _ => cells.for_each(|(bits, &code)| *bits = glyph(code & 0x3F)),
            }
        } else if mode & (BMM | ECM) == BMM
            && memory.is_plain_from(start)
            && usize::from(start & 0xFF8) + 8 * bits.len() <= 0x1000
        {
            let cells = memory.slice(start & !7, 8 * bits.len()).as_chunks::<8>().0;
            for (bits, cell) in bits.iter_mut().zip(cells) {
                *bits = cell[usize::from(start & 7)];
            }
        } else {
            self.gather_singly(mode, characters, first, bits, memory);
        }
    }

    #[inline(never)]
    fn gather_singly(
        &self,
        mode: u8,
        characters: u16,
        first: usize,
        bits: &mut [u8],
        memory: &VideoMemory,
    ) {
        for (column, bits) in (first..).zip(bits) {
            let address = match mode & BMM {
                0 => self.glyph_address(characters, self.codes[column]),
                _ => self.bitmap_address(characters, column),
            };
            *bits = memory.fetch(address & address_lines(mode));
        }
    }

    /// Whether a bitmap's address is among the cells of this row of characters or the next.
    pub fn is_near(&self, address: u16) -> bool {
        let is_after = |count: u16| (address >> 3).wrapping_sub(count) & 0x3FF < 2 * COLUMNS as u16;
        is_after(self.vc) || is_after(self.vc_base)
    }

    /// The first cycle whose g-access is one of the display state.
    pub fn first_display_access(&self) -> u32 {
        self.displaying_from
            .map_or(G_ACCESSES.end, |cycle| (cycle + 1).clamp(G_ACCESSES.start, G_ACCESSES.end))
    }

    /// How many columns the counters have moved on by the end of `cycle`'s g-access.
    pub fn columns_after(&self, cycle: u32) -> usize {
        (cycle + 1).min(G_ACCESSES.end).saturating_sub(self.first_display_access()) as usize
    }
}

/// The address lines of a g-access that work: extended colour mode holds two of them low.
pub(super) fn address_lines(mode: u8) -> u16 {
    if mode & ECM != 0 { !0x0600 } else { 0xFFFF }
}
