//! What the fetches of text and bitmaps bring, and how each of the eight modes shows it.

use super::colours::{BACKGROUND_COLOURS, Colours};
use super::screen::{Line, Palette, choose, colour_in, eight, has};
use crate::chips::vic::bits::spread;
use crate::chips::vic::registers::{BMM, ECM};
use crate::chips::vic::standard::COLUMNS;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use wide::u8x16;

/// The cells that fit in a vector.
const LANES: usize = 16;
/// In multicolour text mode this bit of a cell's colour asks for pairs of bits.
pub(super) const MULTICOLOUR_CELL: u8 = 0x08;

/// What one g-access brings, with the matrix entry that goes with it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Cell {
    pub(super) bits: u8,
    pub(super) code: u8,
    pub(super) colour: u8,
}

/// A line's cells, an array for each of their parts.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cells {
    #[serde(with = "serde_bytes")]
    pub bits: [u8; COLUMNS],
    #[serde(with = "serde_bytes")]
    pub codes: [u8; COLUMNS],
    #[serde(with = "serde_bytes")]
    pub colours: [u8; COLUMNS],
    /// The columns that have been fetched; the vertical border lets none through.
    pub(super) fetched: Range<usize>,
}

impl Default for Cells {
    fn default() -> Self {
        Self { bits: [0; COLUMNS], codes: [0; COLUMNS], colours: [0; COLUMNS], fetched: 0..0 }
    }
}

impl Cells {
    #[inline(always)]
    pub(super) fn at(&self, column: usize) -> Cell {
        Cell { bits: self.bits[column], code: self.codes[column], colour: self.colours[column] }
    }

    /// Paints the cells from column `first` on. Each mode gets a loop of its own.
    #[inline(always)]
    pub(super) fn paint(
        &self,
        mode: (u8, bool),
        first: usize,
        colours: &Colours,
        pixels: &mut [[u8; 8]],
    ) {
        match mode {
            (0, false) => self.paint_in::<0, false>(first, colours, pixels),
            (0, true) => self.paint_in::<0, true>(first, colours, pixels),
            (BMM, false) => self.paint_in::<BMM, false>(first, colours, pixels),
            (BMM, true) => self.paint_in::<BMM, true>(first, colours, pixels),
            (ECM, false) => self.paint_in::<ECM, false>(first, colours, pixels),
            _ => pixels.fill([0; 8]),
        }
    }

    #[inline(always)]
    fn paint_in<const MODE: u8, const MULTICOLOUR: bool>(
        &self,
        first: usize,
        colours: &Colours,
        pixels: &mut [[u8; 8]],
    ) {
        #[cfg(target_arch = "x86_64")]
        if super::avx2::paint_cells::<MODE, MULTICOLOUR>(self, first, colours, pixels) {
            return;
        }
        self.paint_anywhere::<MODE, MULTICOLOUR>(first, colours, pixels);
    }

    #[inline(never)]
    pub(super) fn paint_anywhere<const MODE: u8, const MULTICOLOUR: bool>(
        &self,
        first: usize,
        colours: &Colours,
        pixels: &mut [[u8; 8]],
    ) {
        let (colours, count) = (*colours, pixels.len().min(COLUMNS.saturating_sub(first)));
        if count < LANES {
            for (pixels, column) in pixels.iter_mut().zip(first..COLUMNS) {
                *pixels = cell_pixels(MODE, MULTICOLOUR, self.at(column), &colours).to_le_bytes();
            }
            return;
        }
        // The last vector overlaps the one before it.
        for start in (0..count).step_by(LANES).map(|start| start.min(count - LANES)) {
            let load = |cells: &[u8; COLUMNS]| {
                u8x16::from_array(cells[first + start..][..LANES].as_chunks().0[0])
            };
            let cells = [load(&self.bits), load(&self.codes), load(&self.colours)];
            let pixels = &mut pixels[start..][..LANES].as_flattened_mut().as_chunks_mut().0[0];
            *pixels =
                pulp::cast::<_, [u8; 8 * LANES]>(sixteen_cells(MODE, MULTICOLOUR, cells, &colours));
        }
    }

    /// The foreground of the eight cells from `first` on.
    #[inline(always)]
    pub(super) fn foreground(&self, (mode, multicolour): (u8, bool), first: usize) -> u64 {
        let load = |cells: &[u8; COLUMNS]| u64::from_be_bytes(cells[first..][..8].as_chunks().0[0]);
        let bits = load(&self.bits);
        if !multicolour {
            return bits;
        }
        let in_bitmap = if mode & BMM != 0 { eight(MULTICOLOUR_CELL.into()) } else { 0 };
        let has_pairs = (load(&self.colours) | in_bitmap) >> MULTICOLOUR_CELL.ilog2() & eight(1);
        // The high bit of a pair decides for both its dots.
        bits ^ (bits ^ bits >> 1) & (has_pairs * 0x55)
    }

    #[inline(never)]
    pub(super) fn mark_foreground(
        &self,
        mode: (u8, bool),
        columns: Range<usize>,
        dot: usize,
        line: &mut Line,
    ) {
        let mut marker = line.foreground_marker(dot);
        for first in (columns.start..columns.end.min(COLUMNS)).step_by(8) {
            let start = first.min(COLUMNS - 8);
            let foreground = self.foreground(mode, start) << (8 * (first - start));
            marker.mark(foreground & u64::MAX << (8 * (first + 8).saturating_sub(columns.end)));
        }
    }
}

/// Whether a cell is one that the multicolour modes show in pairs of bits.
#[inline(always)]
pub(super) fn has_pairs(mode: u8, cell: Cell) -> bool {
    mode & BMM != 0 || cell.colour & MULTICOLOUR_CELL != 0
}

/// The high and the low bits of a cell's eight pixel values.
#[inline(always)]
pub(super) fn planes(mode: u8, multicolour: bool, cell: Cell) -> (u8, u8) {
    if multicolour && has_pairs(mode, cell) {
        split_pairs(cell.bits)
    } else {
        (cell.bits, cell.bits)
    }
}

/// The colours of the four pixel values. The three invalid modes are all black.
#[inline(always)]
pub(super) fn palette(mode: u8, multicolour: bool, cell: Cell, colours: &Colours) -> Palette {
    let background = |number: u8| u64::from(colours[BACKGROUND_COLOURS + usize::from(number)]);
    let (code, colour) = (u64::from(cell.code), u64::from(cell.colour));
    let two = |clear, set| [clear, clear, set, set];
    match (mode, multicolour && has_pairs(mode, cell)) {
        (0, false) => two(background(0), colour),
        (0, true) => [background(0), background(1), background(2), colour & 7],
        (BMM, false) => two(code & 0x0F, code >> 4),
        (BMM, true) => [background(0), code >> 4, code & 0x0F, colour],
        (ECM, _) if !multicolour => two(background(cell.code >> 6), colour),
        _ => [0; 4],
    }
}

#[inline(always)]
fn cell_pixels(mode: u8, multicolour: bool, cell: Cell, colours: &Colours) -> u64 {
    let palette = palette(mode, multicolour, cell, colours);
    if !multicolour {
        return eight(palette[0]) ^ (spread(cell.bits) * (palette[0] ^ palette[3]));
    }
    let (high, low) = planes(mode, multicolour, cell);
    colour_in([spread(high), spread(low)], palette)
}

/// The same as `cell_pixels` for the five valid modes. Each vector first holds one dot of every
/// cell, and they are then interleaved.
#[inline(always)]
fn sixteen_cells(
    mode: u8,
    multicolour: bool,
    [bits, codes, colour]: [u8x16; 3],
    colours: &Colours,
) -> [[u8x16; 2]; 4] {
    let background = |number: usize| u8x16::splat(colours[BACKGROUND_COLOURS + number]);
    let (upper, lower) = (codes >> 4_u32, codes & u8x16::splat(0x0F));
    let [zero, one, two, three] = match (mode, multicolour) {
        (0, false) => [background(0), colour, colour, colour],
        (0, true) => [background(0), background(1), background(2), colour & u8x16::splat(7)],
        (ECM, _) => {
            let among =
                |first: usize| choose(has(codes, 0x40), background(first), background(first + 1));
            [choose(has(codes, 0x80), among(0), among(2)), colour, colour, colour]
        }
        (_, false) => [lower, upper, upper, upper],
        (_, true) => [background(0), upper, lower, colour],
    };
    let in_pairs = has(colour, MULTICOLOUR_CELL);
    let pair = |high: u8| {
        let (high, low) = (has(bits, high), has(bits, high >> 1));
        let [left, right] = [choose(high, zero, three), choose(low, zero, three)];
        let double = choose(high, choose(low, zero, one), choose(low, two, three));
        match (mode, multicolour) {
            (_, false) => [left, right],
            (0, true) => [choose(in_pairs, left, double), choose(in_pairs, right, double)],
            (_, true) => [double; 2],
        }
    };
    interleave(interleave(interleave([pair(0x80), pair(0x20), pair(0x08), pair(0x02)])))
}

/// It has no loop, which a web page's build would leave one.
#[inline(always)]
fn interleave([[a, b], [c, d], [e, f], [g, h]]: [[u8x16; 2]; 4]) -> [[u8x16; 2]; 4] {
    let mix = |left: u8x16, right: u8x16| [left.interleave_low(right), left.interleave_high(right)];
    [mix(a, e), mix(b, f), mix(c, g), mix(d, h)]
}

/// The high and the low bits of four double-width pixels, each as a pattern of eight dots.
#[inline(always)]
pub(super) const fn split_pairs(bits: u8) -> (u8, u8) {
    let (high, low) = (bits & 0xAA, bits & 0x55);
    (high | high >> 1, low | low << 1)
}
