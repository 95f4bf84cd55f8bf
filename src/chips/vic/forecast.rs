//! What the chip does to the bus, and when it will next matter to the CPU. A forecast holds until a
//! register is written, and may be early but never late.

use super::counters::G_ACCESSES;
use super::graphics_fetch::{BAD_LINE_BA, IDLE_ADDRESS};
use super::memory::VideoMemory;
use super::registers::*;
use super::sequencer::BAD_LINES;
use super::state::Vic;
use crate::base::time::{Cycle, NEVER};
use std::ops::Range;

const REFRESH_CYCLES: Range<u32> = 10..15;

/// For each set of sprites, the cycles for which they hold BA low: each takes two, and gives three
/// cycles' notice.
const SPRITE_SLOTS: [u32; 256] = {
    let mut slots = [0; 256];
    let mut sprites = 1_usize;
    while sprites < 256 {
        slots[sprites] = slots[sprites & (sprites - 1)] | 0b11111 << (2 * sprites.trailing_zeros());
        sprites += 1;
    }
    slots
};

/// The next cycle in which BA may be low or the interrupt pin fall.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    pub event: Cycle,
    /// For how many cycles from then BA is sure to be low.
    pub stall: Cycle,
}

impl Forecast {
    pub fn at(event: Cycle) -> Forecast {
        Forecast { event, stall: 0 }
    }

    #[inline(always)]
    fn or_sooner(self, other: Forecast) -> Forecast {
        if other.event < self.event { other } else { self }
    }
}

impl Vic {
    /// How many cycles a cycle of the line comes after the last check for sprite DMA.
    #[inline(always)]
    fn since_dma_check(&self, cycle: u32) -> u32 {
        let check = self.dma_check_cycle();
        cycle + if cycle < check { self.standard.cycles_per_line() } else { 0 } - check
    }

    /// For how many cycles, from the one just run, BA is sure to stay low.
    #[inline]
    pub fn stall(&self) -> Cycle {
        let cycle = self.cycles_run - 1;
        // Sprites may end during a bad line, and then do not prolong it.
        if self.bad_line && BAD_LINE_BA.contains(&cycle) {
            return (BAD_LINE_BA.end - cycle).into();
        }
        let slots = SPRITE_SLOTS[usize::from(self.sprites.dma)];
        slots.unbounded_shr(self.since_dma_check(cycle)).trailing_ones().into()
    }

    pub fn fetches_sprite_zero(&self) -> bool {
        self.sprites.dma & 1 != 0
    }

    /// Collisions are left to `next_collision`.
    #[inline]
    pub fn forecast(&mut self) -> Forecast {
        let now = self.next_cycle();
        if self.cycles_run == 0 || self.stall() > 0 {
            return Forecast::at(now.saturating_sub(1));
        }
        if self.line_forecast.event < now {
            self.line_forecast = self.forecast_lines();
        }
        if self.registers[SPRITE_ENABLE] | self.sprites.dma == 0 {
            return self.line_forecast;
        }
        if self.sprite_forecast.event < now {
            self.sprite_forecast = self.next_sprite_fetch();
        }
        self.line_forecast.or_sooner(self.sprite_forecast)
    }

    /// The events that come with a raster line.
    #[inline(never)]
    fn forecast_lines(&self) -> Forecast {
        let mut next = self.next_bad_line();
        let listening = if self.irq.is_low() { 0 } else { self.registers[IRQ_ENABLE] };
        if listening & IRQ_RASTER != 0 {
            next = next.or_sooner(Forecast::at(self.next_raster_match()));
        }
        if listening & IRQ_LIGHT_PEN != 0 {
            let latched =
                if self.light_pen.falling { self.next_cycle() } else { self.next_time_at(0, 1) };
            next = next.or_sooner(Forecast::at(latched));
        }
        next
    }

    /// Something has happened that the chip's checks of the line, and their forecast, depend on.
    pub(super) fn check_line_again(&mut self) {
        (self.is_checked, self.steady_until, self.line_forecast) = (false, 0, Forecast::at(0));
        self.beam.drop_outlook();
    }

    /// The next machine cycle, not yet run, that is this cycle of this line.
    fn next_time_at(&self, line: u32, cycle: u32) -> Cycle {
        let this_line = u32::from(self.line);
        let passed = (line, cycle) < (this_line, self.cycles_run);
        let lines_ahead = line + if passed { self.standard.lines() } else { 0 } - this_line;
        self.line_start + Cycle::from(lines_ahead * self.standard.cycles_per_line() + cycle)
    }

    /// The cycle count at which the picture now being drawn is whole.
    pub fn next_picture(&self) -> Cycle {
        let line = (self.standard.first_visible_line() + self.standard.picture_height())
            % self.standard.lines();
        self.next_time_at(line, 0) + 1
    }

    fn next_raster_match(&self) -> Cycle {
        let compare = self.raster_compare();
        // A write can make a match, or end one so that the next write makes it anew.
        if (compare == self.raster) != self.raster_matched {
            return self.next_cycle();
        }
        match u32::from(compare) {
            0 => self.next_time_at(0, 1),
            line if line < self.standard.lines() => self.next_time_at(line, 0),
            _ => NEVER,
        }
    }

    #[inline(always)]
    fn next_bad_line(&self) -> Forecast {
        let display_enabled = self.registers[CONTROL_1] & DEN != 0;
        if !display_enabled && !self.bad_lines_enabled {
            return Forecast::at(NEVER);
        }
        let bad_line = |line: u16, cycle: u32| {
            let is_sure = self.bad_lines_enabled && line >= self.line;
            let stall = if is_sure { BAD_LINE_BA.end - cycle } else { 0 };
            Forecast { event: self.next_time_at(line.into(), cycle), stall: stall.into() }
        };
        if self.may_be_bad_line(self.line) && self.cycles_run < BAD_LINE_BA.end {
            return bad_line(self.line, self.cycles_run.max(BAD_LINE_BA.start));
        }
        let y_scroll = u16::from(self.registers[CONTROL_1] & Y_SCROLL);
        let next = self.line + 1 + (y_scroll.wrapping_sub(self.line + 1) & 7);
        let line = if BAD_LINES.contains(&next) { next } else { BAD_LINES.start() + y_scroll };
        bad_line(line, BAD_LINE_BA.start)
    }

    #[inline(always)]
    fn next_sprite_fetch(&self) -> Forecast {
        let (check, line_length) = (self.dma_check_cycle(), self.standard.cycles_per_line());
        let (now, dma) = (self.next_cycle(), self.sprites.dma);
        if self.cycles_run == check + 1 && self.sprites_starting(self.raster) & !dma != 0 {
            return Forecast::at(now);
        }
        let (next_check, line) = match self.cycles_run > check {
            true => (self.line_start + Cycle::from(line_length + check), self.next_line()),
            false => (self.line_start + Cycle::from(check), self.line),
        };
        if dma == 0 {
            // The chip compares eight bits of the line, which start again with the frame.
            let lines =
                self.lines_to_next_sprite(line).min(self.standard.lines() - u32::from(line));
            return Forecast::at(next_check + Cycle::from(lines * line_length));
        }
        let slots = SPRITE_SLOTS[usize::from(dma)];
        let (first, slots) =
            match slots.unbounded_shr(self.since_dma_check(self.cycles_run - 1) + 1) {
                later @ 1.. => (now, later),
                // A new sprite may take the bus first, and one that ends does not take it.
                _ if self.sprites_starting(line) != 0 => return Forecast::at(next_check),
                _ if self.sprites.fetched_last_row() => {
                    return Forecast::at(next_check + Cycle::from(slots.trailing_zeros()));
                }
                _ => (next_check, slots),
            };
        let wait = slots.trailing_zeros();
        Forecast { event: first + Cycle::from(wait), stall: (slots >> wait).trailing_ones().into() }
    }

    fn next_line(&self) -> u16 {
        if u32::from(self.line) + 1 == self.standard.lines() { 0 } else { self.line + 1 }
    }

    /// The byte that the chip fetched in the first half of the cycle just run. It lingers on the
    /// data bus, where the CPU finds it if it reads from nothing.
    pub fn last_fetch(&self, memory: &VideoMemory) -> u8 {
        let cycle = self.cycles_run.saturating_sub(1);
        memory.fetch(if G_ACCESSES.contains(&cycle) {
            self.g_address(cycle, memory)
        } else if REFRESH_CYCLES.contains(&cycle) {
            let refreshes =
                u32::from(self.line) * REFRESH_CYCLES.len() as u32 + cycle - REFRESH_CYCLES.start;
            IDLE_ADDRESS - u16::from(refreshes as u8)
        } else {
            self.sprite_address(cycle).unwrap_or(IDLE_ADDRESS)
        })
    }
}
