//! The half of the chip that makes pixels and collisions.
//!
//! It paints a line in stretches between the changes in its queue. While nobody wants the picture
//! and no sprite is shown it sleeps, and only keeps its copies of the registers up to date.

mod cells;
mod collisions;
mod colours;
mod graphics;
mod screen;
mod shifter;
mod sprites;

use super::registers::{IRQ_GRAPHICS_COLLISION, IRQ_SPRITE_COLLISION};
use super::standard::Standard;
use collisions::{Collisions, Coverage};
use colours::{BORDER_COLOUR, Colours, SPRITE_COLOURS, SPRITE_SHARED_COLOURS, are_colours};
use graphics::{Graphics, Output};
use screen::{Line, Screen};
use serde::{Deserialize, Serialize};
use sprites::{Sprites, Strip};
use std::ops::Range;
use wide::u8x16;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Change {
    Colour(u8, u8),
    Border(bool),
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

    /// That of past dots is of no more use, and was marked only where a stretch needed it.
    pub fn forget_foreground(&mut self) {
        self.line.clear_foreground();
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

    /// Begins a line; the last must have been painted to its end.
    pub fn start_line(&mut self, dot: u64, line: u32) {
        self.screen.next_line(&self.line, line);
        if self.awake {
            self.graphics.start_line();
            self.line.clear_foreground();
        }
        self.line_start = dot;
        self.awake = self.screen.is_drawing_line() || self.sprites.in_use();
    }

    #[inline(always)]
    pub fn schedule(&mut self, dot: u64, change: Change) {
        // A sleeping beam paints nothing that the timing of these could show in.
        if !self.awake
            && matches!(change, Change::Border(_) | Change::XScroll(_))
            && self.changes.is_empty()
        {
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
            Change::Border(on) => self.border = on,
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

    #[inline(never)]
    fn paint(&mut self, dots: Range<usize>) {
        let shown = if self.sprites.in_use() {
            self.sprites.shift_out(dots.clone(), &mut self.strips)
        } else {
            0
        };
        if shown != 0 {
            return self.paint_with_sprites(dots, shown);
        }
        self.paint_graphics(dots.clone(), false);
        self.paint_border(dots);
    }

    #[inline(never)]
    fn paint_with_sprites(&mut self, dots: Range<usize>, shown: u8) {
        let behind = if self.is_visible() { self.sprites.behind } else { 0 };
        // A collision that the register has already is not looked for.
        let meets_graphics = shown & (behind | !self.collisions.with_graphics) != 0
            && !self.graphics.is_blank(&dots);
        self.paint_graphics(dots.clone(), meets_graphics);
        if self.strips.len() > 1 {
            self.collide_sprites();
        }
        if meets_graphics {
            self.collide_with_graphics();
        }
        if self.is_visible() {
            self.draw_strips();
        }
        self.paint_border(dots);
    }

    #[inline(always)]
    fn is_visible(&self) -> bool {
        self.screen.is_drawing_line() && !self.border
    }

    #[inline(always)]
    fn paint_graphics(&mut self, dots: Range<usize>, foreground: bool) {
        if !self.graphics.is_blank(&dots) {
            let output = Output { colours: self.is_visible().then_some(&self.colours), foreground };
            self.graphics.paint(dots, output, &mut self.line);
        } else if self.is_visible() {
            self.graphics.paint_background(&self.colours, &mut self.line.pixels[dots]);
        }
    }

    #[inline(always)]
    fn paint_border(&mut self, dots: Range<usize>) {
        if self.screen.is_drawing_line() && self.border {
            self.line.pixels[dots].fill(self.colours[BORDER_COLOUR]);
        }
    }

    /// The sprite with the lowest number has each dot, even where it then loses to the graphics.
    #[inline(never)]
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

    #[inline(never)]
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

    #[inline(never)]
    fn draw_strips(&mut self) {
        let colour = |register: usize| u8x16::splat(self.colours[register]);
        let shared = [colour(SPRITE_SHARED_COLOURS), colour(SPRITE_SHARED_COLOURS + 1)];
        for &Strip { sprite, start, high, low, hidden } in &self.strips {
            let colours = [shared[0], colour(SPRITE_COLOURS + (sprite & 7)), shared[1]];
            self.line.overlay(start, high & !hidden, low & !hidden, colours);
        }
    }
}
