//! Cells into pixels with AVX2, four to a vector. It takes less than half the time of the portable way.

use super::cells::{Cells, MULTICOLOUR_CELL};
use super::colours::{BACKGROUND_COLOURS, Colours};
use crate::chips::vic::registers::{BMM, ECM};
use crate::chips::vic::standard::COLUMNS;
use pulp::cast;
use pulp::x86::V3;
use std::arch::x86_64::__m256i;

const CELLS: usize = 4;

/// Returns false if the processor lacks AVX2, or the cells do not fill a vector.
#[inline(always)]
pub(super) fn paint<const MODE: u8, const MULTICOLOUR: bool>(
    cells: &Cells,
    first: usize,
    colours: &Colours,
    pixels: &mut [[u8; 8]],
) -> bool {
    let Some(simd) = V3::try_new().filter(|_| pixels.len() >= CELLS) else { return false };
    simd.vectorize(
        #[inline(always)]
        move || paint_with::<MODE, MULTICOLOUR>(simd, cells, first, *colours, pixels),
    );
    true
}

#[inline(always)]
fn paint_with<const MODE: u8, const MULTICOLOUR: bool>(
    simd: V3,
    cells: &Cells,
    first: usize,
    colours: Colours,
    pixels: &mut [[u8; 8]],
) {
    let count = pixels.len();
    if count == COLUMNS {
        for (group, pixels) in pixels.as_chunks_mut::<CELLS>().0.iter_mut().enumerate() {
            *pixels = cast(four_cells::<MODE, MULTICOLOUR>(simd, cells, CELLS * group, &colours));
        }
        return;
    }
    let mut start = 0;
    while start < count {
        // The last vector overlaps the one before it.
        start = start.min(count - CELLS);
        pixels[start..start + CELLS].as_chunks_mut::<CELLS>().0[0] =
            cast(four_cells::<MODE, MULTICOLOUR>(simd, cells, first + start, &colours));
        start += CELLS;
    }
}

#[inline(always)]
fn four_cells<const MODE: u8, const MULTICOLOUR: bool>(
    simd: V3,
    cells: &Cells,
    first: usize,
    colours: &Colours,
) -> __m256i {
    let lanes = Lanes(simd);
    let bits = lanes.spread(&cells.bits, first);
    let (codes, colour) = (lanes.spread(&cells.codes, first), lanes.spread(&cells.colours, first));
    let zero = lanes.all(colours[BACKGROUND_COLOURS]);
    let one = lanes.all(colours[BACKGROUND_COLOURS + 1]);
    let two = lanes.all(colours[BACKGROUND_COLOURS + 2]);
    let three = lanes.all(colours[BACKGROUND_COLOURS + 3]);
    let (upper, nibble) = (simd.avx2._mm256_srli_epi16::<4>(codes), lanes.all(0x0F));
    // The bit of its cell that each dot shows, and in a pair of dots its two bits.
    let singles: __m256i = cast([[128_u8, 64, 32, 16, 8, 4, 2, 1]; CELLS]);
    let highs: __m256i = cast([[128_u8, 128, 32, 32, 8, 8, 2, 2]; CELLS]);
    let lows: __m256i = cast([[64_u8, 64, 16, 16, 4, 4, 1, 1]; CELLS]);
    match (MODE, MULTICOLOUR) {
        (BMM, false) => lanes.and(lanes.choose(lanes.has(bits, singles), codes, upper), nibble),
        (BMM, true) => {
            let (high, low) = (lanes.has(bits, highs), lanes.has(bits, lows));
            let pair = [lanes.choose(low, zero, upper), lanes.choose(low, codes, colour)];
            lanes.and(lanes.choose(high, pair[0], pair[1]), nibble)
        }
        (ECM, _) => {
            let low = simd.avx2._mm256_slli_epi16::<1>(codes);
            let background =
                lanes.choose(codes, lanes.choose(low, zero, one), lanes.choose(low, two, three));
            lanes.choose(lanes.has(bits, singles), background, colour)
        }
        (_, false) => lanes.choose(lanes.has(bits, singles), zero, colour),
        (_, true) => {
            let in_pairs = lanes.has(colour, lanes.all(MULTICOLOUR_CELL));
            let high = lanes.has(bits, lanes.choose(in_pairs, singles, highs));
            let low = lanes.has(bits, lanes.choose(in_pairs, singles, lows));
            let own = lanes.and(colour, lanes.all(7));
            lanes.choose(high, lanes.choose(low, zero, one), lanes.choose(low, two, own))
        }
    }
}

/// A byte for each of 32 dots.
#[derive(Clone, Copy)]
struct Lanes(V3);

impl Lanes {
    #[inline(always)]
    fn all(self, byte: u8) -> __m256i {
        self.0.avx._mm256_set1_epi8(byte as i8)
    }

    /// Gives each dot the byte of its cell.
    #[inline(always)]
    fn spread(self, bytes: &[u8; COLUMNS], first: usize) -> __m256i {
        let four = i32::from_le_bytes(bytes[first..first + CELLS].as_chunks().0[0]);
        let order = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        self.0.avx2._mm256_shuffle_epi8(self.0.avx._mm256_set1_epi32(four), order)
    }

    #[inline(always)]
    fn and(self, one: __m256i, other: __m256i) -> __m256i {
        self.0.avx2._mm256_and_si256(one, other)
    }

    #[inline(always)]
    fn has(self, bytes: __m256i, bits: __m256i) -> __m256i {
        self.0.avx2._mm256_cmpeq_epi8(self.and(bytes, bits), bits)
    }

    /// By the top bit of each byte of `mask`.
    #[inline(always)]
    fn choose(self, mask: __m256i, clear: __m256i, set: __m256i) -> __m256i {
        self.0.avx2._mm256_blendv_epi8(clear, set, mask)
    }
}
