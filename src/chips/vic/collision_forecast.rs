//! When a collision will interrupt.
//!
//! A copy of the chip, without a picture, runs through the rest of the line and gives the beam an
//! outlook. Where that cannot be done, the forecast is the next dot at which a sprite may show.

use super::counters::G_ACCESSES;
use super::memory::{Video, VideoMemory};
use super::registers::*;
use super::state::Vic;
use crate::base::time::Cycle;

const COLLISIONS: u8 = IRQ_GRAPHICS_COLLISION | IRQ_SPRITE_COLLISION;

impl Vic {
    /// Whether a collision could interrupt.
    #[inline]
    pub fn awaits_collision(&self) -> bool {
        let enabled = self.registers[IRQ_ENABLE] & COLLISIONS;
        enabled != 0
            && !self.irq.is_low()
            && (self.sprites.dma != 0 || self.beam.sprites.in_use())
            && self.beam.may_raise() & enabled != 0
    }

    /// Whether one could set a flag in what is left of this line.
    #[inline]
    pub(super) fn may_raise_collision(&self) -> bool {
        (self.sprites_in_use() || self.beam.sprites.in_use()) && self.beam.may_raise() != 0
    }

    /// Brings the flags and the collisions up to cycle `now` without running the chip, if the beam's
    /// outlook reaches that far and nothing else happens before.
    #[inline(always)]
    pub fn collide_ahead(&mut self, now: Cycle) -> bool {
        let is_known = self.beam.foresees(8 * (now + 1)) && now < self.first_sprite_check();
        if is_known {
            self.beam.collide_to(8 * (now + 1));
            self.follow_collisions();
        }
        is_known
    }

    /// The first cycle after `now`, which it has caught up with, in which a collision may interrupt.
    /// That holds for as long as the memory does that `may_fetch` names.
    #[inline(never)]
    pub fn next_collision(&mut self, now: Cycle, event: Cycle, memory: &VideoMemory) -> Cycle {
        let dot = 8 * (now + 1);
        if !self.beam.foresees(dot) {
            self.look_ahead(now, event, memory);
        }
        let first = match self.beam.foresees(dot) {
            true => self.beam.next_raising(self.registers[IRQ_ENABLE]),
            false => {
                self.flush();
                self.beam
                    .next_sprite_dot(dot, self.sprites_about())
                    .min(self.irq.low_since().saturating_mul(8))
            }
        };
        first / 8
    }

    /// Brings the flags and the collisions up to cycle `now` for a program to look at. One that has
    /// them interrupt will look again, so it gets an outlook.
    #[inline(always)]
    pub(super) fn collide_for_access(&mut self, now: Cycle, memory: &impl Video) {
        if !self.collide_ahead(now) {
            self.collide_anew(now, &memory.view());
        }
    }

    #[inline(never)]
    fn collide_anew(&mut self, now: Cycle, memory: &VideoMemory) {
        if self.registers[IRQ_ENABLE] & COLLISIONS != 0 && self.next_cycle() <= now {
            let event = self.forecast().event;
            self.look_ahead(now, event, memory);
        }
        if !self.collide_ahead(now) {
            self.run_to(now, memory);
            self.flush();
        }
    }

    /// Whether the rest of the line will be painted as the beam now stands.
    fn is_steady(&self) -> bool {
        self.is_checked
            && self.registers[CONTROL_2] & X_SCROLL == self.graphics.x_scroll
            && self.beam.has_only_clearings()
    }

    fn sprites_about(&self) -> u8 {
        self.registers[SPRITE_ENABLE] | self.sprites.dma | self.sprites.displayed
    }

    fn first_sprite_check(&self) -> Cycle {
        self.line_start + Cycle::from(self.dma_check_cycle())
    }

    /// Nobody watches the memory of the sprites and the matrix, so no `event` may fetch from it first.
    #[inline(never)]
    fn look_ahead(&mut self, now: Cycle, event: Cycle, memory: &VideoMemory) {
        let end = self.dot_at(self.standard.first_sprite_cycle() + 1);
        let is_in_time = (now + 1..=event).contains(&self.first_sprite_check());
        if !is_in_time || !self.is_steady() || self.beam.is_clear_of_sprites(end) {
            return;
        }
        let mut scout = Vic { beam: self.beam.scout(), irq: self.irq.clone(), ..*self };
        // Or it would stop to paint.
        scout.registers[IRQ_ENABLE] = 0;
        scout.run_to(self.line_start + Cycle::from(G_ACCESSES.end - 1), memory);
        self.beam.take_outlook(&mut scout.beam, end, self.sprites_about());
    }
}
