//! The half of the chip that makes pixels and collisions.
//!
//! It paints a line in stretches between the changes in its queue. While nobody wants the picture
//! and no sprite is shown it sleeps, and only keeps its copies of the registers up to date.

mod cells;
#[cfg(target_arch = "x86_64")]
mod cells_avx2;
mod collisions;
mod colours;
mod graphics;
mod screen;
mod shifter;
mod sprites;

use super::bits::overlap;
use super::registers::{IRQ_GRAPHICS_COLLISION, IRQ_SPRITE_COLLISION};
use super::standard::Standard;
use collisions::{Collisions, Coverage};
use colours::{BORDER_COLOUR, Colours, SPRITE_COLOURS, SPRITE_SHARED_COLOURS, are_colours};
use graphics::{Graphics, Output};
use screen::{LINE_DOTS, Line, Row, Screen, fill};
use serde::{Deserialize, Serialize};
use sprites::{Sprites, Strip};
use std::ops::Range;
use wide::u8x16;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Change {
    Colour(u8, u8),
    XScroll(u8),
    /// ECM and BMM.
    Mode(u8),
    /// MCM where it turns pixel values into colours, and where it pairs bits.
    MulticolourLookup(bool),
    MulticolourShift(bool),
    SpriteX(u8, u16),
    SpritesDisplayed(u8),
    SpritesBehind(u8),
    SpritesWide(u8),
    SpritesMulticolour(u8),
    ClearSpriteCollisions,
    ClearGraphicsCollisions,
    SpritesMulticolourAtOnce(u8),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Beam {
    /// The first dot of this line, and the first not yet painted, counted from power-on.
    line_start: u64,
    dot: u64,
    /// In order of their dots.
    changes: Vec<(u64, Change)>,
    awake: bool,
    colours: Colours,
    border: bool,
    /// The dots of this line that the border leaves, as far as the sequencer has decided.
    #[serde(skip)]
    open: Range<usize>,
    line: Line,
    pub graphics: Graphics,
    pub sprites: Sprites,
    pub collisions: Collisions,
    pub screen: Screen,
    #[serde(skip)]
    strips: Vec<Strip>,
}

impl Beam {
    pub fn new(standard: Standard) -> Self {
        Self {
            line_start: 0,
            dot: 0,
            changes: Vec::new(),
            awake: false,
            colours: [0; 16],
            border: true,
            open: LINE_DOTS..LINE_DOTS,
            line: Line::default(),
            graphics: Graphics::default(),
            sprites: Sprites::new(standard),
            collisions: Collisions::default(),
            screen: Screen::new(standard),
            strips: Vec::new(),
        }
    }

    pub fn restore(&mut self, standard: Standard) {
        self.sprites.restore(standard);
        self.screen.standard = standard;
        self.carry_border_on();
    }

    /// Whether this could be a beam that has painted just `dots` of its line.
    pub fn is_consistent(&self, dots: Range<u64>) -> bool {
        let is_possible = |&(_, change): &(u64, Change)| match change {
            Change::Colour(_, colour) => colour < 16,
            Change::XScroll(dots) => dots < 8,
            _ => true,
        };
        self.line_start == dots.start
            && self.dot == dots.end
            && self.changes.iter().all(is_possible)
            && are_colours(&self.colours)
            && are_colours(&self.line.pixels)
            && self.graphics.is_consistent()
            && self.screen.is_consistent()
    }

    /// A copy that goes on to find the same collisions.
    pub fn without_picture(&self) -> Beam {
        Beam {
            changes: self.changes.clone(),
            open: self.open.clone(),
            line: self.line.clone(),
            graphics: self.graphics.clone(),
            sprites: self.sprites.clone(),
            screen: self.screen.switched_off(),
            strips: Vec::with_capacity(8),
            ..*self
        }
    }

    /// The interrupt flags that a collision could raise: a register must be empty for that.
    pub fn may_raise(&self) -> u8 {
        let emptying = self.changes.iter().map(|(_, change)| match change {
            Change::ClearSpriteCollisions => IRQ_SPRITE_COLLISION,
            Change::ClearGraphicsCollisions => IRQ_GRAPHICS_COLLISION,
            _ => 0,
        });
        emptying.fold(self.collisions.flags_of_empty(), |flags, flag| flags | flag)
    }

    pub fn picture_so_far(&self) -> Vec<u8> {
        self.screen.with_part_of(&self.line, (self.dot - self.line_start) as usize)
    }

    /// Clears away what depends on how the line was cut into stretches.
    pub fn tidy(&mut self) {
        self.line.clear_foreground();
        let drawn = if self.screen.is_drawing_line() { self.dot - self.line_start } else { 0 };
        self.line.tidy(drawn as usize);
        self.graphics.tidy();
    }

    pub fn is_awake(&self) -> bool {
        self.awake
    }

    pub fn may_wake(&self) -> bool {
        self.awake || self.screen.wanted
    }

    /// Starts painting at `dot`, to the right of all graphics, unless the beam is awake already.
    pub fn wake(&mut self, dot: u64) {
        if !self.awake {
            self.run_to(dot);
            self.awake = true;
        }
    }

    /// Paints the rest of a line, which ends at `dot`, and begins the next.
    #[inline(always)]
    pub fn start_line(&mut self, dot: u64, line: u32) {
        if !self.changes.is_empty() {
            self.make_changes(dot);
        }
        if self.awake {
            if self.dot > self.line_start || self.sprites.in_use() || !self.paint_plain_line() {
                self.advance(dot);
                self.line.clear_foreground();
            }
            self.graphics.start_line();
        }
        self.screen.next_line(&self.line, line);
        (self.line_start, self.dot) = (dot, dot);
        self.carry_border_on();
        self.awake = self.screen.is_drawing_line() || self.sprites.in_use();
    }

    #[inline(always)]
    fn carry_border_on(&mut self) {
        self.open = if self.border { LINE_DOTS } else { 0 }..LINE_DOTS;
    }

    /// A line opens once at most, and closes once after that. Neither ends a stretch.
    #[inline(always)]
    pub fn move_border(&mut self, dot: usize, on: bool) {
        if std::mem::replace(&mut self.border, on) != on {
            *(if on { &mut self.open.end } else { &mut self.open.start }) = dot;
        }
    }

    #[inline(always)]
    pub fn schedule(&mut self, dot: u64, change: Change) {
        // A sleeping beam paints nothing that the timing of this could show in.
        if !self.awake && matches!(change, Change::XScroll(_)) && self.changes.is_empty() {
            return self.apply(change);
        }
        self.enqueue(dot, change);
    }

    #[inline(always)]
    fn enqueue(&mut self, dot: u64, change: Change) {
        match self.changes.last() {
            Some(&(last, _)) if last > dot => self.insert(dot, change),
            _ => self.changes.push((dot, change)),
        }
    }

    #[inline(never)]
    fn insert(&mut self, dot: u64, change: Change) {
        let place = self.changes.partition_point(|&(other, _)| other <= dot);
        self.changes.insert(place, (dot, change));
    }

    /// Paints all dots before `end`, and makes the changes that are due by then.
    #[inline(always)]
    pub fn run_to(&mut self, end: u64) {
        if !self.changes.is_empty() {
            self.make_changes(end);
        }
        self.advance(end);
    }

    #[inline(never)]
    fn make_changes(&mut self, end: u64) {
        let mut made = 0;
        while let Some(&(dot, change)) = self.changes.get(made) {
            if dot > end {
                self.changes.drain(..made);
                return;
            }
            self.advance(dot);
            self.apply(change);
            made += 1;
        }
        self.changes.clear();
    }

    #[inline]
    fn advance(&mut self, end: u64) {
        if end > self.dot {
            if self.awake {
                self.paint((self.dot - self.line_start) as usize..(end - self.line_start) as usize);
            }
            self.dot = end;
        }
    }

    #[inline(always)]
    fn apply(&mut self, change: Change) {
        match change {
            Change::Colour(register, colour) => self.colours[usize::from(register & 0x0F)] = colour,
            Change::XScroll(dots) => self.graphics.x_scroll = dots,
            Change::Mode(mode) => self.graphics.mode = mode,
            Change::MulticolourLookup(on) => self.graphics.multicolour_lookup = on,
            Change::MulticolourShift(on) => self.graphics.set_multicolour_shift(on),
            Change::SpriteX(sprite, x) => self.sprites.set_x(sprite.into(), x),
            Change::SpritesDisplayed(sprites) => self.sprites.displayed = sprites,
            Change::SpritesBehind(sprites) => self.sprites.behind = sprites,
            Change::SpritesWide(sprites) => self.sprites.wide = sprites,
            Change::SpritesMulticolour(sprites) => self.sprites.set_multicolour(sprites, false),
            Change::SpritesMulticolourAtOnce(sprites) => {
                self.sprites.set_multicolour(sprites, true)
            }
            Change::ClearSpriteCollisions => self.collisions.with_sprites = 0,
            Change::ClearGraphicsCollisions => self.collisions.with_graphics = 0,
        }
    }

    /// Paints a whole line without sprites straight into the picture, if it is of the usual kinds.
    #[inline(always)]
    fn paint_plain_line(&mut self) -> bool {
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
    fn paint(&mut self, dots: Range<usize>) {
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
        if is_drawing {
            paint_border(self.line.row(), dots, &self.open, &self.colours);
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
            self.graphics.paint_all_cells(&overlap(dots, &self.open), &self.colours, self.line.row());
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
        let colour = |register: usize| u8x16::splat(self.colours[register]);
        let shared = [colour(SPRITE_SHARED_COLOURS), colour(SPRITE_SHARED_COLOURS + 1)];
        for &Strip { sprite, start, high, low, hidden } in self.strips.iter().rev() {
            let colours = [shared[0], colour(SPRITE_COLOURS + (sprite & 7)), shared[1]];
            self.line.overlay(start, high & !hidden, low & !hidden, colours);
        }
    }
}

#[inline(always)]
fn paint_border(row: &mut Row, dots: Range<usize>, open: &Range<usize>, colours: &Colours) {
    fill(row, dots.start..dots.end.min(open.start), colours[BORDER_COLOUR]);
    fill(row, dots.start.max(open.end)..dots.end, colours[BORDER_COLOUR]);
}
