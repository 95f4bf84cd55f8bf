//! What the beam can tell of collisions without painting.

use super::collisions::Collisions;
use super::outlook::Outlook;
use super::screen::Line;
use super::{Beam, Change};
use crate::chips::vic::registers::{IRQ_GRAPHICS_COLLISION, IRQ_SPRITE_COLLISION};

impl Beam {
    /// The interrupt flags that a collision could raise: a register must be empty for that.
    pub fn may_raise(&self) -> u8 {
        let emptying = self.changes.iter().map(|(_, change)| match change {
            Change::ClearSpriteCollisions => IRQ_SPRITE_COLLISION,
            Change::ClearGraphicsCollisions => IRQ_GRAPHICS_COLLISION,
            _ => 0,
        });
        emptying.fold(self.collisions.flags_of_empty(), |flags, flag| flags | flag)
    }

    pub fn has_only_clearings(&self) -> bool {
        self.changes.iter().all(|(_, change)| change.clears_collisions())
    }

    /// Whether no sprite shows from the beam's place up to dot `end`, if nothing changes.
    #[inline(always)]
    pub fn is_clear_of_sprites(&self, end: u64) -> bool {
        let [start, end] = [self.dot, end].map(|dot| dot.saturating_sub(self.line_start) as usize);
        self.sprites.busy_in(&(start..end)) == 0
    }

    /// The first dot from `dot` on at which one of `sprites`, or of those shown, may put anything out.
    pub fn next_sprite_dot(&self, dot: u64, sprites: u8) -> u64 {
        let start =
            dot + self.sprites.dots_to_next((dot - self.line_start) as usize, sprites) as u64;
        let moves = self.changes.iter().filter(|(_, change)| matches!(change, Change::SpriteX(..)));
        moves.fold(start, |first, &(dot, _)| first.min(dot))
    }

    /// Brings the collision registers up to dot `end`, and paints only if it must.
    #[inline(never)]
    pub fn collide_to(&mut self, end: u64) {
        if !self.changes.is_empty() {
            self.make_changes(end);
        }
        if !self.collide_unpainted(end) {
            self.advance(end);
        }
    }

    #[inline(always)]
    pub(super) fn collide_unpainted(&mut self, end: u64) -> bool {
        if self.foresees(end) {
            self.foresee_to(end);
            return true;
        }
        self.is_clear_of_sprites(end)
    }

    #[inline(always)]
    pub fn foresees(&self, end: u64) -> bool {
        end <= self.outlook.end
    }

    /// Something has changed that it was made from.
    #[inline(always)]
    pub fn drop_outlook(&mut self) {
        self.outlook.end = 0;
    }

    fn foresee_to(&mut self, end: u64) {
        self.outlook.note(self.dot.max(self.foreseen)..end, &mut self.collisions);
        self.foreseen = self.foreseen.max(end);
    }

    /// Paints up to `end` those dots whose collisions are known.
    #[cold]
    #[inline(never)]
    pub(super) fn paint_foreseen(&mut self, end: u64) {
        if self.foresees(end) {
            self.foresee_to(end);
        }
        let end = end.min(self.foreseen);
        if end > self.dot {
            let known = std::mem::replace(&mut self.collisions, Collisions::full());
            self.paint((self.dot - self.line_start) as usize..(end - self.line_start) as usize);
            (self.collisions, self.dot) = (known, end);
        }
    }

    /// The first dot at which the outlook raises one of `flags`, or beyond which it is not sure.
    pub fn next_raising(&self, flags: u8) -> u64 {
        let (mut collisions, mut dot) = (self.collisions, self.dot.max(self.foreseen));
        for &(cleared, change) in &self.changes {
            self.outlook.note(dot..cleared, &mut collisions);
            collisions.clear(change);
            dot = dot.max(cleared);
        }
        self.outlook.note(dot..self.outlook.end, &mut collisions);
        let raisings = collisions.take_raised().filter(|(flag, _)| flag & flags != 0);
        raisings.fold(self.outlook.clear_until, |first, (_, dot)| first.min(dot))
    }

    /// A copy without a picture, which paints the rest of the line in one stretch.
    #[inline(always)]
    pub fn scout(&mut self) -> Beam {
        Beam {
            changes: Vec::new(),
            open: self.open.clone(),
            line: Line::default(),
            graphics: self.graphics.clone(),
            sprites: self.sprites.clone(),
            // So that it marks the foreground, and looks for no more.
            collisions: Collisions::of_sprites_only(),
            screen: self.screen.switched_off(),
            strips: std::mem::take(&mut self.strips),
            outlook: Outlook::default(),
            foreseen: 0,
            ..*self
        }
    }

    /// Takes what a scout finds before dot `end`. Beyond it, it looks out for `sprites`.
    pub fn take_outlook(&mut self, scout: &mut Beam, end: u64, sprites: u8) {
        scout.run_to(end);
        self.outlook.set_hits(&scout.strips, &scout.line, self.line_start);
        (self.outlook.end, self.outlook.clear_until) = (end, scout.next_sprite_dot(end, sprites));
        self.strips = std::mem::take(&mut scout.strips);
    }
}
