//! One sprite's shifter, which puts out a row as single, wide or multicolour pixels.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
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

    /// The two planes of all that is left, from the start of a pixel.
    #[inline(always)]
    pub fn planes(&self, wide: bool, multicolour: bool) -> (u64, u64) {
        let (high, low) = (self.bits & 0xAAAA_AAAA, self.bits & 0x5555_5555);
        let (high, low) =
            if multicolour { (high | high >> 1, low | low << 1) } else { (self.bits, 0) };
        if wide {
            (double(high), if multicolour { double(low) } else { 0 })
        } else {
            (u64::from(high) << 32, u64::from(low) << 32)
        }
    }

    /// Runs for some dots, or until it is empty, and returns their planes. Whole pixels go at once.
    #[inline(never)]
    pub fn shift_for(&mut self, dots: usize, wide: bool, multicolour: bool) -> (u64, u64) {
        let (dots, width) = (dots.min(64) as u32, 1 << u8::from(wide) << u8::from(multicolour));
        let (mut high, mut low, mut done) = (0, 0, 0);
        while done < dots && self.running {
            let whole = (dots - done) & !(width - 1);
            if whole == 0 || self.repeat_dot || multicolour && self.repeat_pair {
                self.shift(wide, multicolour);
                done += 1;
                high |= u64::from(self.pixel >> 1) << (64 - done);
                low |= u64::from(self.pixel & 1) << (64 - done);
            } else {
                let (all_high, all_low) = self.planes(wide, multicolour);
                let (new_high, new_low) = (all_high >> (64 - whole), all_low >> (64 - whole));
                self.pixel = ((new_high & 1) << 1 | new_low & 1) as u8;
                self.bits = self.bits.unbounded_shl(whole >> u8::from(wide));
                done += whole;
                (high, low) = (high | new_high << (64 - done), low | new_low << (64 - done));
            }
            if self.bits == 0 && self.pixel == 0 {
                self.stop();
            }
        }
        (high, low)
    }
}

/// Each bit twice.
fn double(bits: u32) -> u64 {
    let mut spread = u64::from(bits);
    for (shift, mask) in [
        (16, 0x0000_FFFF_0000_FFFF),
        (8, 0x00FF_00FF_00FF_00FF),
        (4, 0x0F0F_0F0F_0F0F_0F0F),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ] {
        spread = (spread | spread << shift) & mask;
    }
    spread | spread << 1
}
