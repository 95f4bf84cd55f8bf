//! The half of the chip that makes pixels and collisions.
//!
//! It paints a line in stretches between the changes in its queue. While nobody wants the picture
//! and no sprite is shown it sleeps, and only keeps its copies of the registers up to date.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cells;
mod collisions;
mod colours;
mod foresight;
mod graphics;
mod outlook;
mod painting;
mod screen;
mod shifter;
mod sprites;

use super::standard::Standard;
use collisions::Collisions;
use colours::{Colours, are_colours};
use graphics::Graphics;
use outlook::Outlook;
use screen::{LINE_DOTS, Line, Screen};
use serde::{Deserialize, Serialize};
use sprites::{Sprites, Strip};
use std::ops::Range;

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

impl Change {
    fn clears_collisions(self) -> bool {
        matches!(self, Change::ClearSpriteCollisions | Change::ClearGraphicsCollisions)
    }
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
    #[serde(skip)]
    outlook: Outlook,
    /// The collisions before this dot have come from an outlook.
    #[serde(skip)]
    foreseen: u64,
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
            outlook: Outlook::default(),
            foreseen: 0,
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
            if !change.clears_collisions() || !self.collide_unpainted(dot) {
                self.advance(dot);
            }
            self.apply(change);
            made += 1;
        }
        self.changes.clear();
    }

    #[inline]
    fn advance(&mut self, end: u64) {
        if self.foreseen > self.dot {
            self.paint_foreseen(end);
        }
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
            Change::ClearSpriteCollisions | Change::ClearGraphicsCollisions => {
                self.collisions.clear(change)
            }
        }
    }
}
