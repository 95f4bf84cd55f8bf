//! A stretch of a line, in layers: the graphics, the sprites with their collisions, and the border.

use super::Beam;
use super::collisions::Coverage;
use super::colours::{BORDER_COLOUR, Colours, SPRITE_COLOURS, SPRITE_SHARED_COLOURS};
use super::graphics::Output;
use super::screen::{LINE_DOTS, Line, Row, fill};
use super::sprites::Strip;
use crate::chips::vic::bits::overlap;
use std::ops::Range;
use wide::u8x16;

impl Beam {
    /// Paints a whole line without sprites straight into the picture, if it is of the usual kinds.
    #[inline(always)]
    pub(super) fn paint_plain_line(&mut self) -> bool {
        let has_cells = self.graphics.has_all_cells_in(&(0..LINE_DOTS));
        if !has_cells && !self.graphics.is_blank(&(0..LINE_DOTS)) {
            return false;
        }
        let Some(row) = self.screen.take_row() else { return false };
        if has_cells {
            self.graphics.paint_all_cells(&self.open, &self.colours, row);
        } else if !self.open.is_empty() {
            self.graphics.paint_background(self.open.clone(), &self.colours, row);
        }
        paint_border(row, 0..LINE_DOTS, &self.open, &self.colours);
        true
    }

    #[inline(never)]
    pub(super) fn paint(&mut self, dots: Range<usize>) {
        let shown = if self.sprites.in_use() {
            self.sprites.shift_out(dots.clone(), &mut self.strips)
        } else {
            0
        };
        let (open, is_drawing) = (overlap(&dots, &self.open), self.screen.is_drawing_line());
        let is_visible = is_drawing && !open.is_empty();
        let mut meets_graphics = false;
        if !self.graphics.is_blank(&dots) {
            // A collision that the register has already is not looked for.
            let behind = if is_visible { self.sprites.behind } else { 0 };
            meets_graphics = shown & (behind | !self.collisions.with_graphics) != 0;
            self.paint_graphics(&dots, is_visible, meets_graphics);
        } else if is_visible {
            self.graphics.paint_background(open, &self.colours, self.line.row());
        }
        if shown != 0 {
            self.paint_sprites(shown, is_visible, meets_graphics);
        }
        if is_visible {
            paint_border(self.line.row(), dots, &self.open, &self.colours);
        } else if is_drawing {
            fill(self.line.row(), dots, self.colours[BORDER_COLOUR]);
        }
    }

    #[inline(never)]
    fn paint_graphics(&mut self, dots: &Range<usize>, is_visible: bool, foreground: bool) {
        if !self.graphics.has_all_cells_in(dots) {
            let output = Output { colours: is_visible.then_some(&self.colours), foreground };
            return self.graphics.paint(dots.clone(), output, &mut self.line);
        }
        if foreground {
            self.graphics.mark_all_cells(&mut self.line);
        }
        if is_visible {
            self.graphics.paint_all_cells(
                &overlap(dots, &self.open),
                &self.colours,
                self.line.row(),
            );
        } else {
            self.graphics.pass_all_cells();
        }
    }

    #[inline(never)]
    fn paint_sprites(&mut self, shown: u8, is_visible: bool, meets_graphics: bool) {
        // Painting backwards settles who is in front, unless a sprite can lose to the graphics.
        let has_priorities = meets_graphics && shown & self.sprites.behind != 0;
        if self.strips.len() > 1 && (has_priorities || self.collisions.may_learn_of(shown)) {
            self.collide_sprites();
        }
        if meets_graphics {
            self.collide_with_graphics();
        }
        if is_visible {
            self.draw_strips();
        }
    }

    /// The sprite with the lowest number has each dot, even where it then loses to the graphics.
    #[inline(always)]
    fn collide_sprites(&mut self) {
        let (mut coverage, mut present) = (Coverage::default(), 0);
        for index in 0..self.strips.len() {
            let (earlier, [strip, ..]) = self.strips.split_at_mut(index) else { break };
            strip.hidden = coverage.add(strip.start, strip.opaque());
            present |= 1 << strip.sprite;
            if strip.hidden != 0 && self.collisions.may_learn_of(present) {
                let others = earlier.iter().filter(|other| other.meets(strip));
                let sprites =
                    others.fold(1 << strip.sprite, |sprites, other| sprites | 1 << other.sprite);
                self.collisions
                    .note_sprites(sprites, self.line_start + strip.first_of(strip.hidden));
            }
        }
    }

    #[inline(always)]
    fn collide_with_graphics(&mut self) {
        for strip in &mut self.strips {
            let met = self.line.foreground_from(strip.start) & strip.opaque();
            if met != 0 {
                self.collisions
                    .note_graphics(1 << strip.sprite, self.line_start + strip.first_of(met));
                strip.hidden |= if self.sprites.behind >> strip.sprite & 1 != 0 { met } else { 0 };
            }
        }
    }

    #[inline(always)]
    fn draw_strips(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if super::avx2::draw_strips(&self.strips, &self.colours, &mut self.line) {
            return;
        }
        draw_strips(&self.strips, &self.colours, &mut self.line);
    }
}

/// The first is on top.
#[inline(always)]
pub(super) fn draw_strips(strips: &[Strip], colours: &Colours, line: &mut Line) {
    let colour = |register: usize| u8x16::splat(colours[register]);
    let shared = [colour(SPRITE_SHARED_COLOURS), colour(SPRITE_SHARED_COLOURS + 1)];
    for &Strip { sprite, start, high, low, hidden } in strips.iter().rev() {
        let colours = [shared[0], colour(SPRITE_COLOURS + (sprite & 7)), shared[1]];
        line.overlay(start, high & !hidden, low & !hidden, colours);
    }
}

#[inline(always)]
fn paint_border(row: &mut Row, dots: Range<usize>, open: &Range<usize>, colours: &Colours) {
    fill(row, dots.start..dots.end.min(open.start), colours[BORDER_COLOUR]);
    fill(row, dots.start.max(open.end)..dots.end, colours[BORDER_COLOUR]);
}
