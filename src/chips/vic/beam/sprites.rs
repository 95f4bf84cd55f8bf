//! The eight sprite shifters.
//!
//! A shifter starts when the X counter meets its sprite, and runs until it is empty. Around its
//! own fetch it stands still, repeating its last pixel; then it stops and takes the new row.

use crate::chips::vic::bits::each_bit;
use crate::chips::vic::standard::Standard;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Dots after the start of the output of a sprite's pointer cycle (`VICII/split-tests/spritescan`).
const FREEZE: usize = 11;
const STOP: usize = 18;
const THAW: usize = 23;

/// A stretch of one sprite's two-bit pixels as two planes, with dot `start` in their top bits.
#[derive(Clone)]
pub(super) struct Strip {
    pub sprite: usize,
    pub start: usize,
    pub high: u64,
    pub low: u64,
}

impl Strip {
    pub fn opaque(&self) -> u64 {
        self.high | self.low
    }

    /// The opaque dots, with `dot` in the top bit.
    pub fn opaque_from(&self, dot: usize) -> u64 {
        if dot >= self.start {
            self.opaque().unbounded_shl((dot - self.start) as u32)
        } else {
            self.opaque().unbounded_shr((self.start - dot) as u32)
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Shifter {
    /// The dot at which the X counter meets the sprite.
    start: Option<u32>,
    /// The row, in the top 24 bits.
    bits: u32,
    pixel: u8,
    running: bool,
    /// The next dot repeats the last: for width, and for the second half of a pair of bits.
    repeat_dot: bool,
    repeat_pair: bool,
}

impl Shifter {
    fn load(&mut self, [first, second, third]: [u8; 3]) {
        self.bits = u32::from_be_bytes([first, second, third, 0]);
    }

    /// It is left the same whichever way it has run, so that no state depends on where a run is cut.
    fn stop(&mut self) {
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

    /// Empties the shifter at once, and returns the two planes of its pixels.
    fn shift_all(&mut self, wide: bool, multicolour: bool) -> (u64, u64) {
        let bits = std::mem::take(&mut self.bits);
        let (high, low) = (bits & 0xAAAA_AAAA, bits & 0x5555_5555);
        let (high, low) = if multicolour { (high | high >> 1, low | low << 1) } else { (bits, 0) };
        self.stop();
        if wide {
            (double(high), double(low))
        } else {
            (u64::from(high) << 32, u64::from(low) << 32)
        }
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Sprites {
    #[serde(skip)]
    standard: Standard,
    /// The rows last fetched.
    pub rows: [[u8; 3]; 8],
    shifters: [Shifter; 8],
    #[serde(skip)]
    running: u8,
    pub(super) displayed: u8,
    pub(super) behind: u8,
    pub(super) wide: u8,
    multicolour: u8,
}

impl Sprites {
    pub(super) fn new(standard: Standard) -> Self {
        let shifters = [Shifter { start: standard.dot_of(0), ..Shifter::default() }; 8];
        Self {
            standard,
            rows: [[0; 3]; 8],
            shifters,
            running: 0,
            displayed: 0,
            behind: 0,
            wide: 0,
            multicolour: 0,
        }
    }

    pub(super) fn restore(&mut self, standard: Standard) {
        self.standard = standard;
        self.running = (0..8).map(|sprite| u8::from(self.shifters[sprite].running) << sprite).sum();
    }

    pub fn in_use(&self) -> bool {
        self.displayed | self.running != 0
    }

    /// Fills the shifter of a sprite that is about to be shown, as its last fetch left it.
    pub fn preload(&mut self, sprite: usize) {
        if !self.shifters[sprite].running {
            self.shifters[sprite].load(self.rows[sprite]);
        }
    }

    pub(super) fn set_x(&mut self, sprite: usize, x: u16) {
        self.shifters[sprite & 7].start = self.standard.dot_of(x);
    }

    pub(super) fn set_multicolour(&mut self, sprites: u8, at_once: bool) {
        for sprite in each_bit(self.multicolour ^ sprites) {
            let shifter = &mut self.shifters[sprite];
            shifter.repeat_pair = !at_once || shifter.repeat_dot;
        }
        self.multicolour = sprites;
    }

    /// Runs the shifters over `dots` and adds their output to `strips`, lowest sprite first.
    pub(super) fn shift_out(&mut self, dots: Range<usize>, strips: &mut Vec<Strip>) {
        let line_dots = 8 * self.standard.cycles_per_line() as usize;
        for sprite in each_bit(self.displayed | self.running) {
            let fetch = 8 * self.standard.sprite_cycle(sprite) as usize;
            let mut dot = dots.start;
            while dot < dots.end {
                // The later sprites' fetches fall into the next line, and one that lies across the
                // line's end is met at both ends.
                let lines_on =
                    usize::from(dot + line_dots >= fetch + THAW) + usize::from(dot >= fetch + THAW);
                let [freeze, stop, thaw] = [FREEZE, STOP, THAW].map(|offset| {
                    dots.end.min((fetch + offset + lines_on * line_dots).saturating_sub(line_dots))
                });
                if dot < freeze {
                    self.run_freely(sprite, dot..freeze, strips);
                }
                if dot.max(freeze) < stop {
                    self.hold(sprite, dot.max(freeze)..stop, strips);
                }
                if stop < thaw {
                    self.shifters[sprite].stop();
                    self.shifters[sprite].load(self.rows[sprite]);
                }
                dot = thaw;
            }
            self.running =
                self.running & !(1 << sprite) | u8::from(self.shifters[sprite].running) << sprite;
        }
    }

    fn hold(&self, sprite: usize, dots: Range<usize>, strips: &mut Vec<Strip>) {
        let Shifter { running, pixel, .. } = self.shifters[sprite];
        if running {
            let plane = |bit: u8| {
                if pixel & bit != 0 { !(u64::MAX >> dots.len()) } else { 0 }
            };
            strips.push(Strip { sprite, start: dots.start, high: plane(2), low: plane(1) });
        }
    }

    fn run_freely(&mut self, sprite: usize, dots: Range<usize>, strips: &mut Vec<Strip>) {
        let has = |sprites: u8| sprites >> sprite & 1 != 0;
        let (wide, multicolour, displayed) =
            (has(self.wide), has(self.multicolour), has(self.displayed));
        let shifter = &mut self.shifters[sprite];
        let mut start = dots.start;
        if !shifter.running {
            match shifter.start.map(|dot| dot as usize) {
                Some(dot) if displayed && dots.contains(&dot) && shifter.bits != 0 => start = dot,
                _ => return,
            }
            (shifter.running, shifter.repeat_dot, shifter.repeat_pair) = (true, false, false);
            if dots.end - start > if wide { 48 } else { 24 } {
                let (high, low) = shifter.shift_all(wide, multicolour);
                return strips.push(Strip { sprite, start, high, low });
            }
        }
        let mut strip = Strip { sprite, start, high: 0, low: 0 };
        for place in (0..64).rev().take(dots.end - start) {
            shifter.shift(wide, multicolour);
            if shifter.bits == 0 && shifter.pixel == 0 {
                shifter.stop();
                break;
            }
            strip.high |= u64::from(shifter.pixel >> 1) << place;
            strip.low |= u64::from(shifter.pixel & 1) << place;
        }
        strips.push(strip);
    }
}
