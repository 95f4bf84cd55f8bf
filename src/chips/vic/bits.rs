//! Sets: of sprites and of pixels, eight bits at a time, and of cycles or dots, as ranges.

use std::ops::Range;

#[inline(always)]
pub(super) fn overlap<T: Ord + Copy>(one: &Range<T>, other: &Range<T>) -> Range<T> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// The numbers of the bits that are set, lowest first.
pub(super) fn each_bit(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize & 7);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The sprites whose byte has this value. All eight are compared at once.
#[inline(always)]
pub(super) fn equal_to(bytes: [u8; 8], value: u8) -> u8 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    let differences = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([value; 8]);
    let top_bits = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
    ((top_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The sprites from `first` up to `end`. Both must be below 64.
#[inline(always)]
pub(super) fn between(first: u32, end: u32) -> u8 {
    (!(u64::MAX << end) & u64::MAX << first) as u8
}

/// A byte of 0 or 1 for each bit. Bit 7, the leftmost pixel, gives the lowest.
#[inline(always)]
pub(super) const fn spread(bits: u8) -> u64 {
    const SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 0;
        while bits < 256 {
            table[bits] =
                (bits as u64).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101;
            bits += 1;
        }
        table
    };
    SPREAD[bits as usize]
}
