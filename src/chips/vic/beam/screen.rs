//! Where pixels go: the line being painted and the picture that the lines make.

use super::colours::are_colours;
use crate::chips::vic::bits::{overlap, spread};
use crate::chips::vic::standard::{FIRST_VISIBLE_DOT, PICTURE_WIDTH, Standard};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use wide::u8x16;

/// The longest line, with room for a sprite to be handled whole at its end.
pub(super) const LINE_DOTS: usize = 65 * 8 + 72;

const VISIBLE_DOTS: Range<usize> = FIRST_VISIBLE_DOT..FIRST_VISIBLE_DOT + PICTURE_WIDTH;

/// The visible dots of a line.
pub(super) type Row = [u8; PICTURE_WIDTH];

/// Paints those of `dots` that are visible. Most runs are too short to be worth a call of `memset`.
#[inline(always)]
pub(super) fn fill(row: &mut Row, dots: Range<usize>, colour: u8) {
    let Range { start, end } = overlap(&dots, &VISIBLE_DOTS);
    if start >= end {
        return;
    }
    let pixels = &mut row[start - FIRST_VISIBLE_DOT..end - FIRST_VISIBLE_DOT];
    match pixels.len() {
        32..=64 => fill_ends::<32>(pixels, colour),
        16..32 => fill_ends::<16>(pixels, colour),
        8..16 => fill_ends::<8>(pixels, colour),
        _ => pixels.fill(colour),
    }
}

#[inline(always)]
fn fill_ends<const N: usize>(pixels: &mut [u8], colour: u8) {
    let last = pixels.len() - N;
    pixels[..N].fill(colour);
    pixels[last..].fill(colour);
}

/// The colours of the four pixel values, in words that are ready to multiply.
pub(super) type Palette = [u64; 4];

/// Eight pixels at once, leftmost in the lowest byte.
#[inline(always)]
pub(super) fn eight(colour: u64) -> u64 {
    colour * spread(0xFF)
}

/// Eight pixels of two bits each, given as the `spread` of their high bits and of their low ones.
#[inline(always)]
pub(super) fn colour_in([high, low]: [u64; 2], [zero, one, two, three]: Palette) -> u64 {
    eight(zero)
        ^ (low * (zero ^ one))
        ^ (high * (zero ^ two))
        ^ ((high & low) * (zero ^ one ^ two ^ three))
}

/// A mask of the bytes that have a bit.
#[inline(always)]
pub(super) fn has(bytes: u8x16, bit: u8) -> u8x16 {
    (bytes & u8x16::splat(bit)).simd_eq(u8x16::splat(bit))
}

#[inline(always)]
pub(super) fn choose(mask: u8x16, clear: u8x16, set: u8x16) -> u8x16 {
    clear ^ (clear ^ set) & mask
}

/// A mask for each bit, from the top one.
#[inline(always)]
fn masks(bits: u32) -> [u8x16; 2] {
    const BITS: u8x16 =
        u8x16::from_array([128, 64, 32, 16, 8, 4, 2, 1, 128, 64, 32, 16, 8, 4, 2, 1]);
    let bytes = u8x16::from_array(u128::from(bits.swap_bytes()).to_le_bytes());
    let twice = bytes.interleave_low(bytes);
    let four_times = twice.interleave_low(twice);
    let (first, second) =
        (four_times.interleave_low(four_times), four_times.interleave_high(four_times));
    [(first & BITS).simd_eq(BITS), (second & BITS).simd_eq(BITS)]
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Line {
    #[serde(with = "serde_bytes")]
    pub pixels: [u8; LINE_DOTS],
    /// One bit a dot, leftmost first: the graphics that sprites collide with and can hide behind.
    #[serde(with = "serde_bytes")]
    foreground: [u8; LINE_DOTS / 8 + 1],
}

impl Default for Line {
    fn default() -> Self {
        Self { pixels: [0; LINE_DOTS], foreground: [0; LINE_DOTS / 8 + 1] }
    }
}

impl Line {
    #[inline(always)]
    pub fn row(&mut self) -> &mut Row {
        &mut self.pixels[VISIBLE_DOTS].as_chunks_mut().0[0]
    }

    /// Leaves only the visible pixels before `dot`: the rest depends on how the line was cut.
    pub fn tidy(&mut self, dot: usize) {
        self.pixels[..VISIBLE_DOTS.start].fill(0);
        self.pixels[dot.min(VISIBLE_DOTS.end)..].fill(0);
    }

    pub fn clear_foreground(&mut self) {
        self.foreground.fill(0);
    }

    /// Nothing must have been marked from `dot` on.
    #[inline(always)]
    pub fn foreground_marker(&mut self, dot: usize) -> Marker<'_> {
        let bytes = &mut self.foreground[dot / 8..];
        Marker { carried: u64::from(bytes[0]) << 56, bytes, shift: dot as u32 % 8 }
    }

    /// The same for all the cells of a line, eight to a word.
    #[inline(always)]
    pub fn mark_all_cells(&mut self, dot: usize, patterns: [u64; 5]) {
        let (bytes, shift) = (&mut self.foreground[dot / 8..][..41], dot % 8);
        let mut carried = 0;
        for (marks, pattern) in bytes.as_chunks_mut().0.iter_mut().zip(patterns) {
            *marks = (carried | pattern >> shift).to_be_bytes();
            carried = pattern << 1 << (63 - shift);
        }
        bytes[40] = (carried >> 56) as u8;
    }

    /// The foreground of at least 57 dots, with `dot` in the top bit.
    pub fn foreground_from(&self, dot: usize) -> u64 {
        self.foreground[dot / 8..]
            .first_chunk()
            .map_or(0, |bytes| u64::from_be_bytes(*bytes) << (dot % 8))
    }

    #[inline(always)]
    pub fn cells_from(&mut self, dot: usize) -> &mut [[u8; 8]] {
        self.pixels[dot..].as_chunks_mut().0
    }

    /// Draws two-bit pixels, given as two planes with `dot` in their top bits; 0 is transparent.
    #[inline(always)]
    pub fn overlay(&mut self, dot: usize, high: u64, low: u64, [one, two, three]: [u8x16; 3]) {
        let pixels: &mut [[u8; 16]] = self.pixels[dot..][..64].as_chunks_mut().0;
        for (half, pixels) in pixels.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let (high, low) =
                ((high << (32 * half) >> 32) as u32, (low << (32 * half) >> 32) as u32);
            if half == 1 && high | low == 0 {
                break;
            }
            let ([high, low], is_plain) = ([masks(high), masks(low)], low == 0);
            for (place, pixels) in pixels.iter_mut().enumerate() {
                let (under, high, low) = (u8x16::from_array(*pixels), high[place], low[place]);
                *pixels = match is_plain {
                    true => choose(high, under, two),
                    false => choose(high, choose(low, under, one), choose(low, two, three)),
                }
                .to_array();
            }
        }
    }
}

/// Marks the foreground of 64 dots after another.
pub(super) struct Marker<'a> {
    bytes: &'a mut [u8],
    shift: u32,
    carried: u64,
}

impl Marker<'_> {
    #[inline(always)]
    pub fn mark(&mut self, pattern: u64) {
        if let Some((marks, later @ [_, ..])) =
            std::mem::take(&mut self.bytes).split_first_chunk_mut()
        {
            *marks = (self.carried | pattern >> self.shift).to_be_bytes();
            self.carried = pattern << 1 << (63 - self.shift);
            later[0] = (self.carried >> 56) as u8;
            self.bytes = later;
        }
    }
}

/// Like a tube, the picture keeps each row until the beam comes by again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Screen {
    #[serde(skip)]
    pub(super) standard: Standard,
    pub wanted: bool,
    /// The row of the picture that this line becomes.
    row: Option<usize>,
    #[serde(with = "serde_bytes")]
    pixels: Vec<u8>,
}

impl Screen {
    pub(super) fn new(standard: Standard) -> Self {
        let pixels = vec![0; PICTURE_WIDTH * standard.picture_height() as usize];
        Self { standard, wanted: true, row: None, pixels }
    }

    pub(super) fn is_consistent(&self) -> bool {
        let height = self.standard.picture_height() as usize;
        self.row.unwrap_or(0) < height
            && self.pixels.len() == PICTURE_WIDTH * height
            && are_colours(&self.pixels)
    }

    pub(super) fn switched_off(&self) -> Self {
        Self { standard: self.standard, wanted: false, row: None, pixels: Vec::new() }
    }

    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The pixels, with the first `dots` of the line being painted in their row.
    pub(super) fn with_part_of(&self, painted: &Line, dots: usize) -> Vec<u8> {
        let mut pixels = self.pixels.clone();
        let width = dots.saturating_sub(FIRST_VISIBLE_DOT).min(PICTURE_WIDTH);
        if let Some(row) = self.row {
            pixels[row * PICTURE_WIDTH..][..width]
                .copy_from_slice(&painted.pixels[FIRST_VISIBLE_DOT..][..width]);
        }
        pixels
    }

    pub(super) fn is_drawing_line(&self) -> bool {
        self.row.is_some()
    }

    /// The row of this line, for painting all of it at once. The line then needs no taking.
    #[inline(always)]
    pub(super) fn take_row(&mut self) -> Option<&mut Row> {
        self.pixels.as_chunks_mut().0.get_mut(self.row.take()?)
    }

    /// Takes the line that has been painted, and moves on to raster line `next`.
    #[inline]
    pub(super) fn next_line(&mut self, painted: &Line, next: u32) {
        if let Some(row) = self.row.take() {
            self.pixels.as_chunks_mut::<PICTURE_WIDTH>().0[row]
                .copy_from_slice(&painted.pixels[VISIBLE_DOTS]);
        }
        if self.wanted {
            let first = self.standard.first_visible_line();
            let row = next.checked_sub(first).unwrap_or(next + self.standard.lines() - first);
            self.row = (row < self.standard.picture_height()).then_some(row as usize);
        }
    }
}
