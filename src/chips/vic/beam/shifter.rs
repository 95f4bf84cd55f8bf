//! One sprite's shifter, which puts out a row as single, wide or multicolour pixels.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Shifter {
    /// The dot at which the X counter meets the sprite.
    pub start: Option<u32>,
    /// The row, in the top 24 bits.
    pub bits: u32,
    pub pixel: u8,
    pub running: bool,
    /// The next dot repeats the last: for width, and for the second half of a pair of bits.
    pub repeat_dot: bool,
    pub repeat_pair: bool,
}

impl Shifter {
    pub fn load(&mut self, [first, second, third]: [u8; 3]) {
        self.bits = u32::from_be_bytes([first, second, third, 0]);
    }

    /// It is left the same whichever way it has run, so that no state depends on where a run is cut.
    pub fn stop(&mut self) {
        (self.running, self.pixel, self.repeat_dot, self.repeat_pair) = (false, 0, false, false);
    }

    fn shift(&mut self, wide: bool, multicolour: bool) {
        if !self.repeat_dot {
            if !multicolour {
                self.pixel = (self.bits >> 31 << 1) as u8;
            } else {
                if !self.repeat_pair {
                    self.pixel = (self.bits >> 30) as u8;
                }
                self.repeat_pair = !self.repeat_pair;
            }
            self.bits <<= 1;
        }
        self.repeat_dot = wide && !self.repeat_dot;
    }

    /// Runs for some dots, or until it is empty, and returns their planes.
    #[inline(always)]
    pub fn shift_for(&mut self, dots: usize, wide: bool, multicolour: bool) -> (u64, u64) {
        // The dots that still show the last pixel.
        let ends_pair = multicolour && self.repeat_pair;
        let lead = u32::from(self.repeat_dot) + (u32::from(ends_pair) << u8::from(wide));
        let Some(fresh @ 1..) = (dots.min(64) as u32).checked_sub(lead) else {
            return self.shift_singly(dots, wide, multicolour);
        };
        let bits = self.bits << u8::from(ends_pair);
        let (high, low) = planes(bits, wide, multicolour);
        let (high, low) = (high >> (64 - fresh), low >> (64 - fresh));
        let held = |bit: u8| u64::from(self.pixel >> bit & 1) * !(u64::MAX >> lead);
        let shown = (held(1) | high << (64 - lead - fresh), held(0) | low << (64 - lead - fresh));
        let shifts = (fresh + u32::from(wide)) >> u8::from(wide);
        (self.bits, self.pixel) = (bits.unbounded_shl(shifts), ((high & 1) << 1 | low & 1) as u8);
        self.repeat_dot = wide && fresh % 2 == 1;
        self.repeat_pair = if multicolour { shifts % 2 == 1 } else { self.repeat_pair };
        self.stop_if_empty();
        shown
    }

    /// The same a dot at a time.
    #[inline(never)]
    fn shift_singly(&mut self, dots: usize, wide: bool, multicolour: bool) -> (u64, u64) {
        let (mut high, mut low) = (0, 0);
        for place in (0..64).rev().take(dots) {
            self.shift(wide, multicolour);
            high |= u64::from(self.pixel >> 1 & 1) << place;
            low |= u64::from(self.pixel & 1) << place;
        }
        self.stop_if_empty();
        (high, low)
    }

    #[inline(always)]
    fn stop_if_empty(&mut self) {
        if self.bits == 0 && self.pixel == 0 {
            self.stop();
        }
    }
}

/// The two planes of a row, from the start of a pixel.
#[inline(always)]
pub(super) fn planes(bits: u32, wide: bool, multicolour: bool) -> (u64, u64) {
    let bits = if wide { double(bits) } else { u64::from(bits) << 32 };
    let (high_bits, width) =
        if wide { (0xCCCC_CCCC_CCCC_CCCC, 2) } else { (0xAAAA_AAAA_AAAA_AAAA, 1) };
    let (high, low) = (bits & high_bits, bits & !high_bits);
    if multicolour { (high | high >> width, low | low << width) } else { (bits, 0) }
}

/// Each of the top 24 bits twice.
#[inline(always)]
fn double(bits: u32) -> u64 {
    const DOUBLED: [u16; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits >> 1] << 2 | (3 * (bits as u16 & 1));
            bits += 1;
        }
        table
    };
    let doubled =
        |byte: u32| u64::from(DOUBLED[usize::from((bits >> (8 * byte)) as u8)]) << (16 * byte);
    doubled(3) | doubled(2) | doubled(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_dots_at_once_are_the_same_as_one_at_a_time() {
        let mut random = fastrand::Rng::with_seed(64);
        for _ in 0..20_000 {
            let mut quick = Shifter {
                bits: random.u32(..) << random.u32(8..32),
                pixel: random.u8(..4),
                running: true,
                repeat_dot: random.bool(),
                repeat_pair: random.bool(),
                start: None,
            };
            let (mut slow, dots) = (quick, random.usize(1..80));
            let (wide, multicolour) = (random.bool(), random.bool());
            assert_eq!(
                quick.shift_for(dots, wide, multicolour),
                slow.shift_singly(dots, wide, multicolour)
            );
            assert_eq!(quick, slow);
        }
    }
}
