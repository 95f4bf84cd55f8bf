//! The half of the chip that makes pixels and collisions.
//!
//! It paints a line in stretches between the changes in its queue. While nobody wants the picture
//! and no sprite is shown it sleeps, and only keeps its copies of the registers up to date.

mod colours;
mod graphics;
mod screen;
mod sprites;

use super::registers::{IRQ_GRAPHICS_COLLISION, IRQ_SPRITE_COLLISION};
use super::standard::Standard;
use colours::{BORDER_COLOUR, Colours, SPRITE_COLOURS, SPRITE_SHARED_COLOURS, are_colours};
use graphics::{Graphics, Output};
use screen::{Line, Screen};
use serde::{Deserialize, Serialize};
use sprites::{Sprites, Strip};
use std::collections::VecDeque;
use std::ops::Range;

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

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Collisions {
    pub with_sprites: u8,
    pub with_graphics: u8,
    /// Interrupt flags that the sequencer has yet to take.
    pub raised: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Beam {
    /// The first dot of this line, and the first not yet painted, counted from power-on.
    line_start: u64,
    dot: u64,
    /// In order of their dots.
    changes: VecDeque<(u64, Change)>,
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
            changes: VecDeque::new(),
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

    pub fn picture_so_far(&self) -> Vec<u8> {
        self.screen.with_part_of(&self.line, (self.dot - self.line_start) as usize)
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

    fn enqueue(&mut self, dot: u64, change: Change) {
        if self.changes.back().is_none_or(|&(last, _)| last <= dot) {
            return self.changes.push_back((dot, change));
        }
        let place = self.changes.partition_point(|&(other, _)| other <= dot);
        self.changes.insert(place, (dot, change));
    }

    /// Paints all dots before `end`, and makes the changes that are due by then.
    #[inline]
    pub fn run_to(&mut self, end: u64) {
        while let Some(&(dot, change)) = self.changes.front().filter(|&&(dot, _)| dot <= end) {
            self.changes.pop_front();
            self.advance(dot);
            self.apply(change);
        }
        self.advance(end);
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

    fn paint(&mut self, dots: Range<usize>) {
        let drawing = self.screen.is_drawing_line();
        let visible = drawing && !self.border;
        let sprites = self.sprites.in_use();
        let output = Output { colours: visible.then_some(&self.colours), foreground: sprites };
        self.graphics.paint(dots.clone(), output, &mut self.line);
        if sprites {
            self.strips.clear();
            self.sprites.shift_out(dots.clone(), &mut self.strips);
            self.collide();
            if visible {
                self.draw_strips();
            }
        }
        if drawing && self.border {
            self.line.pixels[dots].fill(self.colours[BORDER_COLOUR]);
        }
    }

    /// A register interrupts only when its first bit is set.
    fn collide(&mut self) {
        let (mut with_sprites, mut with_graphics) = (0, 0);
        for (index, strip) in self.strips.iter().enumerate() {
            if strip.opaque() & self.line.foreground_from(strip.start) != 0 {
                with_graphics |= 1 << strip.sprite;
            }
            for other in self.strips[..index]
                .iter()
                .filter(|other| other.opaque_from(strip.start) & strip.opaque() != 0)
            {
                with_sprites |= 1 << strip.sprite | 1 << other.sprite;
            }
        }
        let collisions = &mut self.collisions;
        for (register, found, flag) in [
            (&mut collisions.with_sprites, with_sprites, IRQ_SPRITE_COLLISION),
            (&mut collisions.with_graphics, with_graphics, IRQ_GRAPHICS_COLLISION),
        ] {
            if *register == 0 && found != 0 {
                collisions.raised |= flag;
            }
            *register |= found;
        }
    }

    /// The sprite with the lowest number has each dot, even where it then loses to the graphics.
    fn draw_strips(&mut self) {
        for (index, strip) in self.strips.iter().enumerate() {
            let mut hidden = self.strips[..index]
                .iter()
                .fold(0, |hidden, other| hidden | other.opaque_from(strip.start));
            if self.sprites.behind >> strip.sprite & 1 != 0 {
                hidden |= self.line.foreground_from(strip.start);
            }
            let colours =
                [SPRITE_SHARED_COLOURS, SPRITE_COLOURS + strip.sprite, SPRITE_SHARED_COLOURS + 1]
                    .map(|register| self.colours[register]);
            self.line.overlay(strip.start, strip.high & !hidden, strip.low & !hidden, colours);
        }
    }
}
