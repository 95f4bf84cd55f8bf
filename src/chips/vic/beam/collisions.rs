//! The two collision registers, and the dots that sprites have taken.

use super::Change;
use super::screen::LINE_DOTS;
use crate::chips::vic::registers::{IRQ_GRAPHICS_COLLISION, IRQ_SPRITE_COLLISION};
use serde::{Deserialize, Serialize};

/// A register interrupts only when its first bit is set.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Collisions {
    pub with_sprites: u8,
    pub with_graphics: u8,
    /// Interrupt flags that the sequencer has yet to take.
    pub raised: u8,
    /// The dot of each of `FLAGS`.
    #[serde(skip)]
    raised_at: [u64; 2],
}

const FLAGS: [u8; 2] = [IRQ_SPRITE_COLLISION, IRQ_GRAPHICS_COLLISION];

impl Collisions {
    /// Registers that have nothing to learn.
    pub(super) fn full() -> Self {
        Self { with_sprites: 0xFF, with_graphics: 0xFF, ..Self::default() }
    }

    pub(super) fn of_sprites_only() -> Self {
        Self { with_sprites: 0xFF, ..Self::default() }
    }

    /// The interrupt flags of the registers that are empty.
    pub fn flags_of_empty(&self) -> u8 {
        (u8::from(self.with_sprites == 0) * FLAGS[0])
            | (u8::from(self.with_graphics == 0) * FLAGS[1])
    }

    /// Whether a collision among these sprites could change anything.
    #[inline(always)]
    pub fn may_learn_of(&self, sprites: u8) -> bool {
        sprites & !self.with_sprites != 0 || self.raised & IRQ_SPRITE_COLLISION != 0
    }

    #[inline(always)]
    pub fn note_sprites(&mut self, sprites: u8, dot: u64) {
        self.raise(0, self.with_sprites == 0, dot);
        self.with_sprites |= sprites;
    }

    #[inline(always)]
    pub fn note_graphics(&mut self, sprite: u8, dot: u64) {
        self.raise(1, self.with_graphics == 0, dot);
        self.with_graphics |= sprite;
    }

    /// Collisions are found sprite by sprite, so an earlier one may follow.
    #[inline(always)]
    fn raise(&mut self, kind: usize, is_first: bool, dot: u64) {
        if self.raised & FLAGS[kind] != 0 {
            self.raised_at[kind] = self.raised_at[kind].min(dot);
        } else if is_first {
            (self.raised, self.raised_at[kind]) = (self.raised | FLAGS[kind], dot);
        }
    }

    pub(super) fn clear(&mut self, change: Change) {
        match change {
            Change::ClearSpriteCollisions => self.with_sprites = 0,
            Change::ClearGraphicsCollisions => self.with_graphics = 0,
            _ => {}
        }
    }

    /// Each flag that has been raised, with its dot.
    pub fn take_raised(&mut self) -> impl Iterator<Item = (u8, u64)> + use<> {
        let raised = std::mem::take(&mut self.raised);
        FLAGS.into_iter().zip(self.raised_at).filter(move |(flag, _)| raised & flag != 0)
    }
}

/// A bit for each dot of a line, the leftmost in the top bit of the first word.
#[derive(Default)]
pub(super) struct Coverage([u64; LINE_DOTS / 64 + 1]);

impl Coverage {
    /// Takes `dots`, which have `start` in their top bit, and returns those that were taken before.
    #[inline(always)]
    pub fn add(&mut self, start: usize, dots: u64) -> u64 {
        let (words, shift) = (&mut self.0[start / 64..][..2], start % 64);
        let taken = words[0] << shift | words[1] >> 1 >> (63 - shift);
        words[0] |= dots >> shift;
        words[1] |= dots << 1 << (63 - shift);
        taken & dots
    }
}
