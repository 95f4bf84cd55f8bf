//! Cells and sprites into pixels with AVX2, in less than half the time of the portable way.

use super::cells::{Cells, MULTICOLOUR_CELL};
use super::colours::{BACKGROUND_COLOURS, Colours, SPRITE_COLOURS, SPRITE_SHARED_COLOURS};
use super::screen::Line;
use super::sprites::Strip;
use crate::chips::vic::registers::{BMM, ECM};
use crate::chips::vic::standard::COLUMNS;
use pulp::cast;
use pulp::x86::V3;
use std::arch::x86_64::__m256i;

const CELLS: usize = 4;
/// The bit of its byte that each dot shows, and in a pair of dots the two bits.
const SINGLES: [[u8; 8]; CELLS] = [[128, 64, 32, 16, 8, 4, 2, 1]; CELLS];
const HIGHS: [[u8; 8]; CELLS] = [[128, 128, 32, 32, 8, 8, 2, 2]; CELLS];
const LOWS: [[u8; 8]; CELLS] = [[64, 64, 16, 16, 4, 4, 1, 1]; CELLS];

/// Returns false if the processor lacks AVX2, or the cells do not fill a vector.
#[inline(always)]
pub(super) fn paint_cells<const MODE: u8, const MULTICOLOUR: bool>(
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
    let (singles, highs, lows) = (cast(SINGLES), cast(HIGHS), cast(LOWS));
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

/// Draws the strips, the first on top. Returns false if the processor lacks AVX2.
#[inline(always)]
pub(super) fn draw_strips(strips: &[Strip], colours: &Colours, line: &mut Line) -> bool {
    let Some(simd) = V3::try_new() else { return false };
    simd.vectorize(
        #[inline(always)]
        move || {
            let lanes = Lanes(simd);
            let one = lanes.all(colours[SPRITE_SHARED_COLOURS]);
            let three = lanes.all(colours[SPRITE_SHARED_COLOURS + 1]);
            for &Strip { sprite, start, high, low, hidden } in strips.iter().rev() {
                let palette = [one, lanes.all(colours[SPRITE_COLOURS + (sprite & 7)]), three];
                let halves = line.pixels[start..start + 64].as_chunks_mut().0;
                let (high, low) = (high & !hidden, low & !hidden);
                lanes.overlay(&mut halves[0], (high >> 32) as u32, (low >> 32) as u32, palette);
                if (high | low) as u32 != 0 {
                    lanes.overlay(&mut halves[1], high as u32, low as u32, palette);
                }
            }
        },
    );
    true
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

    /// A mask for each bit, from the top one.
    #[inline(always)]
    fn masks(self, bits: u32) -> __m256i {
        let (bits, order) =
            (self.0.avx._mm256_set1_epi32(bits as i32), [[3_u8; 8], [2; 8], [1; 8], [0; 8]]);
        self.has(self.0.avx2._mm256_shuffle_epi8(bits, cast(order)), cast(SINGLES))
    }

    #[inline(always)]
    fn overlay(self, pixels: &mut [u8; 32], high: u32, low: u32, [one, two, three]: [__m256i; 3]) {
        let (high, low) = (self.masks(high), self.masks(low));
        *pixels = cast(self.choose(
            high,
            self.choose(low, cast(*pixels), one),
            self.choose(low, two, three),
        ));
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

/// The portable code is what a web page and other processors run.
#[cfg(test)]
mod tests {
    use super::super::painting;
    use super::*;
    use fastrand::Rng;
    use std::array::from_fn;

    fn cells_agree<const MODE: u8, const MULTICOLOUR: bool>(random: &mut Rng) {
        let colours = from_fn(|_| random.u8(..16));
        let cells = Cells {
            bits: from_fn(|_| random.u8(..)),
            codes: from_fn(|_| random.u8(..)),
            colours: from_fn(|_| random.u8(..16)),
            ..Cells::default()
        };
        for count in 1..=COLUMNS {
            let first = random.usize(..=COLUMNS - count);
            let (mut quick, mut portable) = (vec![[0; 8]; count], vec![[0; 8]; count]);
            cells.paint((MODE, MULTICOLOUR), first, &colours, &mut quick);
            cells.paint_anywhere::<MODE, MULTICOLOUR>(first, &colours, &mut portable);
            assert_eq!(quick, portable, "mode {MODE:02X}, multicolour {MULTICOLOUR}");
        }
    }

    #[test]
    fn cells_are_painted_as_the_portable_code_paints_them() {
        let random = &mut Rng::with_seed(64);
        for _ in 0..20 {
            cells_agree::<0, false>(random);
            cells_agree::<0, true>(random);
            cells_agree::<BMM, false>(random);
            cells_agree::<BMM, true>(random);
            cells_agree::<ECM, false>(random);
        }
    }

    #[test]
    fn sprites_are_drawn_as_the_portable_code_draws_them() {
        let mut random = Rng::with_seed(64);
        for _ in 0..200 {
            let colours = from_fn(|_| random.u8(..16));
            let strips: [Strip; 8] = from_fn(|sprite| {
                let (start, hidden) = (random.usize(..520), random.u64(..) & random.u64(..));
                let [high, low] =
                    [(); 2].map(|()| random.u64(..).unbounded_shl(random.u32(16..80)));
                Strip { sprite, start, high, low, hidden }
            });
            let (mut quick, mut portable) = (Line::default(), Line::default());
            painting::draw_strips(&strips, &colours, &mut portable);
            if draw_strips(&strips, &colours, &mut quick) {
                assert_eq!(quick.pixels, portable.pixels);
            }
        }
    }
}
