//! Where pixels go: the line being painted and the picture that the lines make.

use super::colours::are_colours;
use crate::chips::vic::standard::{FIRST_VISIBLE_DOT, PICTURE_WIDTH, Standard};
use serde::{Deserialize, Serialize};

/// The longest line, with room for a sprite to be handled whole at its end.
const LINE_DOTS: usize = 65 * 8 + 72;

/// For each pattern of eight pixels, leftmost in bit 7, a byte of ones for each that is set.
const BYTE_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        if (bit / 8) & (0x80 >> (bit % 8)) != 0 {
            masks[bit / 8] |= 0xFF << (bit % 8 * 8);
        }
        bit += 1;
    }
    masks
};

/// Eight pixels at once, leftmost in the lowest byte.
#[inline(always)]
pub(super) fn eight(colour: u8) -> u64 {
    u64::from(colour) * 0x0101_0101_0101_0101
}

/// Takes `set` where `pattern` has a bit, and `clear` elsewhere.
#[inline(always)]
pub(super) fn select(pattern: u8, clear: u64, set: u64) -> u64 {
    clear ^ (clear ^ set) & BYTE_MASKS[usize::from(pattern)]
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
    pub fn clear_foreground(&mut self) {
        self.foreground.fill(0);
    }

    /// Marks the foreground of cells that follow each other from `dot` on.
    #[inline(always)]
    pub fn add_foreground(&mut self, dot: usize, cells: usize, pattern_of: impl Fn(usize) -> u8) {
        let mut window = 0_u16;
        for (place, marks) in self.foreground[dot / 8..][..cells].iter_mut().enumerate() {
            window = window << 8 | u16::from(pattern_of(place));
            *marks |= (window >> (dot % 8)) as u8;
        }
        self.foreground[dot / 8 + cells] |= (window << 8 >> (dot % 8)) as u8;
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
    pub fn overlay(&mut self, dot: usize, mut high: u64, mut low: u64, colours: [u8; 3]) {
        let [one, two, three] = colours.map(eight);
        for pixels in self.cells_from(dot) {
            if high | low == 0 {
                break;
            }
            let (high_bits, low_bits) = ((high >> 56) as u8, (low >> 56) as u8);
            let under = u64::from_le_bytes(*pixels);
            *pixels = select(high_bits, select(low_bits, under, one), select(low_bits, two, three))
                .to_le_bytes();
            (high, low) = (high << 8, low << 8);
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

    /// Takes the line that has been painted, and moves on to raster line `next`.
    #[inline]
    pub(super) fn next_line(&mut self, painted: &Line, next: u32) {
        if let Some(row) = self.row.take() {
            self.pixels[row * PICTURE_WIDTH..][..PICTURE_WIDTH]
                .copy_from_slice(&painted.pixels[FIRST_VISIBLE_DOT..][..PICTURE_WIDTH]);
        }
        if self.wanted {
            let first = self.standard.first_visible_line();
            let row = next.checked_sub(first).unwrap_or(next + self.standard.lines() - first);
            self.row = (row < self.standard.picture_height()).then_some(row as usize);
        }
    }
}
