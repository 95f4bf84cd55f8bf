//! The collisions of the rest of a line, found ahead of time. While it holds, the registers are
//! brought up to date from it, and the line is still painted in one piece.

use super::collisions::Collisions;
use super::screen::Line;
use super::sprites::Strip;
use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Outlook {
    hits: Vec<Hit>,
    /// The first dot that it does not know, counted from power-on.
    pub end: u64,
    /// No sprite shows from there up to this dot.
    pub clear_until: u64,
}

/// Where one sprite meets the graphics, or two meet each other.
#[derive(Clone)]
struct Hit {
    sprites: u8,
    /// With dot `start` in the top bit.
    dots: u64,
    start: u64,
}

impl Outlook {
    /// Takes the sprites and the foreground of a line that starts at dot `line_start`.
    pub fn set_hits(&mut self, strips: &[Strip], line: &Line, line_start: u64) {
        self.hits.clear();
        for (index, strip) in strips.iter().enumerate() {
            let mut add = |other: u8, met: u64| {
                let (sprites, dots) = (other | 1 << strip.sprite, met & strip.opaque());
                if dots != 0 {
                    self.hits.push(Hit { sprites, dots, start: line_start + strip.start as u64 });
                }
            };
            add(0, line.foreground_from(strip.start));
            for other in &strips[..index] {
                add(1 << other.sprite, other.opaque_from(strip.start));
            }
        }
    }

    #[inline(always)]
    pub fn note(&self, dots: Range<u64>, collisions: &mut Collisions) {
        for hit in &self.hits {
            let from = |dot: u64| u64::MAX.unbounded_shr(dot.saturating_sub(hit.start) as u32);
            let met = hit.dots & from(dots.start) & !from(dots.end);
            let first = hit.start + u64::from(met.leading_zeros());
            match met {
                0 => {}
                _ if hit.sprites.is_power_of_two() => collisions.note_graphics(hit.sprites, first),
                _ => collisions.note_sprites(hit.sprites, first),
            }
        }
    }
}
