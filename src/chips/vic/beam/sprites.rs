//! When each of the eight sprite shifters runs.
//!
//! A shifter starts when the X counter meets its sprite, and runs until it is empty. Around its
//! own fetch it stands still, repeating its last pixel; then it stops and takes the new row.

use super::shifter::{Shifter, planes};
use crate::chips::vic::bits::{between, each_bit};
use crate::chips::vic::standard::Standard;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use wide::i16x8;

/// Dots after the start of the output of a sprite's pointer cycle (`VICII/split-tests/spritescan`).
const FREEZE: usize = 11;
const STOP: usize = 18;
const THAW: usize = 23;
/// From one sprite's fetch to the next one's.
const FETCH_DOTS: i32 = 16;

/// Beyond the end of any line.
const NO_START: u32 = 0x3FFF;

/// A stretch of one sprite's two-bit pixels as two planes, with dot `start` in their top bits.
#[derive(Clone)]
pub(super) struct Strip {
    pub sprite: usize,
    pub start: usize,
    pub high: u64,
    pub low: u64,
    /// The dots that lose to another sprite or to the graphics.
    pub hidden: u64,
}

impl Strip {
    pub fn opaque(&self) -> u64 {
        self.high | self.low
    }

    /// The dot of the line that the first of some of its dots is.
    pub fn first_of(&self, dots: u64) -> u64 {
        self.start as u64 + u64::from(dots.leading_zeros())
    }

    pub fn meets(&self, other: &Strip) -> bool {
        self.opaque_from(other.start) & other.opaque() != 0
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Sprites {
    #[serde(skip)]
    standard: Standard,
    /// The rows last fetched.
    pub rows: [[u8; 3]; 8],
    shifters: [Shifter; 8],
    #[serde(skip)]
    running: u8,
    /// The shifters' starts again, laid out to be compared at once.
    #[serde(skip)]
    starts: [i16; 8],
    pub(super) displayed: u8,
    pub(super) behind: u8,
    pub(super) wide: u8,
    multicolour: u8,
}

impl Sprites {
    pub(super) fn new(standard: Standard) -> Self {
        let shifters = [Shifter { start: standard.dot_of(0), ..Shifter::default() }; 8];
        let mut sprites = Self {
            standard,
            rows: [[0; 3]; 8],
            shifters,
            running: 0,
            displayed: 0,
            behind: 0,
            wide: 0,
            multicolour: 0,
            starts: [0; 8],
        };
        sprites.restore(standard);
        sprites
    }

    pub(super) fn restore(&mut self, standard: Standard) {
        self.standard = standard;
        self.running = (0..8).map(|sprite| u8::from(self.shifters[sprite].running) << sprite).sum();
        (0..8).for_each(|sprite| self.note_start(sprite));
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
        self.note_start(sprite & 7);
    }

    pub(super) fn set_multicolour(&mut self, sprites: u8, at_once: bool) {
        for sprite in each_bit(self.multicolour ^ sprites) {
            let shifter = &mut self.shifters[sprite];
            shifter.repeat_pair = !at_once || shifter.repeat_dot;
        }
        self.multicolour = sprites;
    }

    /// Runs the shifters over `dots` and puts their output into `strips`, lowest sprite first.
    /// Returns the sprites that have any.
    #[inline(always)]
    pub(super) fn shift_out(&mut self, dots: Range<usize>, strips: &mut Vec<Strip>) -> u8 {
        let busy = self.busy_in(&dots);
        let resting = self.displayed & !busy;
        if resting != 0 {
            each_bit(resting & self.loading_in(&dots)).for_each(|sprite| self.reload(sprite));
        }
        if busy == 0 { 0 } else { self.run(busy, dots, strips) }
    }

    /// The sprites that take a new row in these dots.
    #[inline(always)]
    fn loading_in(&self, dots: &Range<usize>) -> u8 {
        let fetch = self.first_fetch(dots);
        let passed = |offset: usize, dot: usize| {
            (dot as i32 - fetch - offset as i32 + FETCH_DOTS - 1).max(0) as u32 / FETCH_DOTS as u32
        };
        between(passed(THAW, dots.start + 1), passed(STOP, dots.end))
    }

    /// The sprites that may put anything out in these dots, which are the next.
    #[inline(always)]
    pub(super) fn busy_in(&self, dots: &Range<usize>) -> u8 {
        self.running | self.displayed & self.starting_in(dots)
    }

    /// How many dots after `dot` of a line one of `sprites`, or of those shown, can next put anything out.
    pub(super) fn dots_to_next(&self, dot: usize, sprites: u8) -> usize {
        let line = i16x8::splat(8 * self.standard.cycles_per_line() as i16);
        let waits = i16x8::from_array(self.starts) - i16x8::splat(dot as i16);
        let waits = waits + (waits.simd_lt(i16x8::ZERO) & line);
        let bits = i16x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        let are_off = (i16x8::splat((sprites | self.displayed).into()) & bits).simd_eq(i16x8::ZERO);
        if self.running != 0 {
            0
        } else {
            waits.max(are_off & line).min(line).reduce_min() as usize
        }
    }

    /// The dot of sprite 0's fetch in the round that a stretch can meet. The later sprites' fetches
    /// fall into the next line, and a stretch always ends with a round's first cycle.
    #[inline(always)]
    fn first_fetch(&self, dots: &Range<usize>) -> i32 {
        let fetch = 8 * self.standard.first_sprite_cycle() as i32;
        fetch
            - if (dots.start as i32) < fetch + 8 {
                8 * self.standard.cycles_per_line() as i32
            } else {
                0
            }
    }

    #[inline(never)]
    fn run(&mut self, sprites: u8, dots: Range<usize>, strips: &mut Vec<Strip>) -> u8 {
        let (first_fetch, mut shown) = (self.first_fetch(&dots), 0);
        strips.clear();
        for sprite in each_bit(sprites) {
            let (shifter, fetch) =
                (&mut self.shifters[sprite], first_fetch + FETCH_DOTS * sprite as i32);
            let (start, wide) =
                (shifter.start.unwrap_or(NO_START) as usize, self.wide >> sprite & 1 != 0);
            let thaw = fetch + THAW as i32;
            if shifter.running
                || (start as i32) < thaw
                || start + (24 << u8::from(wide)) >= dots.end
            {
                let before = strips.len();
                self.run_in_parts(sprite, fetch, &dots, strips);
                shown |= u8::from(strips.len() > before) << sprite;
                continue;
            }
            // The usual case: a whole row, after its fetch.
            if thaw > dots.start as i32 {
                shifter.load(self.rows[sprite]);
            }
            if shifter.bits != 0 {
                let (high, low) = planes(shifter.bits, wide, self.multicolour >> sprite & 1 != 0);
                strips.push(Strip { sprite, start, high, low, hidden: 0 });
                shown |= 1 << sprite;
            }
            shifter.stop();
            shifter.bits = 0;
        }
        shown
    }

    #[inline(always)]
    fn starting_in(&self, dots: &Range<usize>) -> u8 {
        let before = |dot: usize| i16x8::from_array(self.starts).simd_lt(i16x8::splat(dot as i16));
        (before(dots.end) & !before(dots.start)).to_bitmask() as u8
    }

    #[inline(always)]
    fn start_of(&self, sprite: usize) -> usize {
        self.shifters[sprite].start.unwrap_or(NO_START).min(NO_START) as usize
    }

    fn note_start(&mut self, sprite: usize) {
        self.starts[sprite] = self.start_of(sprite) as i16;
    }

    #[inline(always)]
    fn reload(&mut self, sprite: usize) {
        self.shifters[sprite].stop();
        self.shifters[sprite].load(self.rows[sprite]);
    }

    /// Runs a shifter before, during and after its fetch.
    #[inline(never)]
    fn run_in_parts(
        &mut self,
        sprite: usize,
        fetch: i32,
        dots: &Range<usize>,
        strips: &mut Vec<Strip>,
    ) {
        let dot_of =
            |offset: usize| ((fetch + offset as i32).max(dots.start as i32) as usize).min(dots.end);
        let (stop, thaw) = (dot_of(STOP), dot_of(THAW));
        if stop > dots.start && (self.shifters[sprite].running || self.start_of(sprite) < stop) {
            self.run_freely(sprite, dots.start..dot_of(FREEZE), strips);
            self.hold(sprite, dot_of(FREEZE)..stop, strips);
        }
        if stop < thaw {
            self.reload(sprite);
            self.running &= !(1 << sprite);
        }
        self.run_freely(sprite, thaw..dots.end, strips);
    }

    fn hold(&self, sprite: usize, dots: Range<usize>, strips: &mut Vec<Strip>) {
        let Shifter { running, pixel, .. } = self.shifters[sprite];
        if running && !dots.is_empty() {
            let plane = |bit: u8| {
                if pixel & bit != 0 { !(u64::MAX >> dots.len()) } else { 0 }
            };
            strips.push(Strip {
                sprite,
                start: dots.start,
                high: plane(2),
                low: plane(1),
                hidden: 0,
            });
        }
    }

    #[inline(always)]
    fn run_freely(&mut self, sprite: usize, dots: Range<usize>, strips: &mut Vec<Strip>) {
        if dots.is_empty() {
            return;
        }
        let has = |sprites: u8| sprites >> sprite & 1 != 0;
        let (wide, multicolour, displayed) =
            (has(self.wide), has(self.multicolour), has(self.displayed));
        let shifter = &mut self.shifters[sprite];
        let mut start = dots.start;
        if !shifter.running {
            start = shifter.start.unwrap_or(NO_START) as usize;
            if !displayed || !dots.contains(&start) || shifter.bits == 0 {
                return;
            }
            (shifter.running, shifter.repeat_dot, shifter.repeat_pair) = (true, false, false);
        }
        let (high, low) = shifter.shift_for(dots.end - start, wide, multicolour);
        self.running = self.running & !(1 << sprite) | u8::from(shifter.running) << sprite;
        if high | low != 0 {
            strips.push(Strip { sprite, start, high, low, hidden: 0 });
        }
    }
}
