//! What the chip remembers. The other files each add one of its jobs.

use super::beam::Beam;
use super::bits::equal_to;
use super::counters::GraphicsFetch;
use super::forecast::Forecast;
use super::idle_sprites::IdleFetches;
use super::registers;
use super::revision::VicRevision;
use super::standard::Standard;
use crate::base::interrupt::InterruptLine;
use crate::base::time::Cycle;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Vic {
    #[serde(skip)]
    pub(super) standard: Standard,
    #[serde(default)]
    pub(super) revision: VicRevision,
    #[serde(with = "serde_bytes")]
    pub(super) registers: [u8; registers::COUNT],
    /// The cycle of the last write to control register 1, and what that replaced.
    pub(super) mode_before_write: (Cycle, u8),
    /// The machine cycle that was cycle 0 of this line.
    pub(super) line_start: Cycle,
    /// How many cycles of this line have been run.
    pub(super) cycles_run: u32,
    /// Until this cycle the chip makes g-accesses and decides nothing, unless it is touched.
    #[serde(skip)]
    pub(super) steady_until: Cycle,
    /// Nothing has touched the chip since it last compared the line with its registers.
    #[serde(skip)]
    pub(super) is_checked: bool,
    /// The next bad line or interrupt, as last worked out.
    #[serde(skip)]
    pub(super) line_forecast: Forecast,
    /// The same for the sprites' next fetches.
    #[serde(skip)]
    pub(super) sprite_forecast: Forecast,
    pub(super) line: u16,
    /// The line as the raster register has it: it goes back to 0 a cycle late.
    pub(super) raster: u16,
    pub(super) raster_matched: bool,
    /// DEN was set at some time in line $30.
    pub(super) bad_lines_enabled: bool,
    pub(super) bad_line: bool,
    pub(super) vertical_border: bool,
    /// What the vertical border flip-flop takes at the next line start or left edge.
    pub(super) vertical_border_due: bool,
    pub(super) main_border: bool,
    pub(super) graphics: GraphicsFetch,
    pub(super) sprites: SpriteFetch,
    /// The Y registers again, side by side.
    #[serde(skip)]
    pub(super) sprite_ys: [u8; 8],
    #[serde(skip)]
    pub(super) idle_fetches: IdleFetches,
    pub(super) light_pen: LightPen,
    pub(super) irq_flags: u8,
    pub(super) irq: InterruptLine,
    pub(super) beam: Beam,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct LightPen {
    /// Half the X coordinate, and the line.
    pub position: [u8; 2],
    pub low: bool,
    pub used: bool,
    /// The pin fell in the last cycle.
    pub falling: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct SpriteFetch {
    pub dma: u8,
    pub displayed: u8,
    /// The inverse of the Y expansion flip-flops: these sprites show their row once more.
    pub repeating: u8,
    /// Sprite 0 began in the second of the two checks, so its first fetch comes before the CPU
    /// has let go of the bus.
    pub late: bool,
    pub mc: [u8; 8],
    pub mc_base: [u8; 8],
    pub pointers: [u8; 8],
}

impl SpriteFetch {
    pub fn is_consistent(&self) -> bool {
        self.mc.iter().chain(&self.mc_base).all(|&count| count < 64)
    }

    /// Whether a sprite may end before it fetches again.
    pub fn fetched_last_row(&self) -> bool {
        equal_to(self.mc, 63) & self.dma != 0
    }
}

impl Vic {
    pub fn new(standard: Standard) -> Self {
        Self {
            standard,
            revision: VicRevision::Old,
            registers: [0; registers::COUNT],
            mode_before_write: (0, 0),
            line_start: 0,
            cycles_run: 0,
            steady_until: 0,
            is_checked: false,
            line_forecast: Forecast::at(0),
            sprite_forecast: Forecast::at(0),
            line: 0,
            raster: 0,
            raster_matched: false,
            bad_lines_enabled: false,
            bad_line: false,
            vertical_border: true,
            vertical_border_due: true,
            main_border: true,
            graphics: GraphicsFetch::default(),
            sprites: SpriteFetch::default(),
            sprite_ys: [0; 8],
            idle_fetches: IdleFetches::default(),
            light_pen: LightPen::default(),
            irq_flags: 0,
            irq: InterruptLine::RELEASED,
            beam: Beam::new(standard),
        }
    }

    pub fn revision(&self) -> VicRevision {
        self.revision
    }

    pub fn set_revision(&mut self, revision: VicRevision) {
        self.revision = revision;
    }

    /// Rebuilds what a snapshot leaves out.
    pub fn restore(&mut self, standard: Standard) {
        self.standard = standard;
        self.beam.restore(standard);
        self.sprite_ys = std::array::from_fn(|sprite| self.registers[2 * sprite + 1]);
        self.idle_fetches.next = self.line_start.wrapping_add(self.cycles_run.into());
    }

    /// Whether this is a possible state, with `next` the first cycle not yet run.
    pub fn is_consistent(&self, next: Cycle) -> bool {
        let line_length = self.standard.cycles_per_line();
        (1..=line_length).contains(&self.cycles_run)
            && next.checked_sub(self.cycles_run.into()) == Some(self.line_start)
            && self.mode_before_write.0 < next
            && u32::from(self.line.max(self.raster)) < self.standard.lines()
            && self.graphics.is_consistent(line_length)
            && self.sprites.is_consistent()
            && self.beam.is_consistent(self.dot_at(0)..8 * next)
    }

    pub fn irq(&self) -> &InterruptLine {
        &self.irq
    }

    /// A colour number for each pixel.
    pub fn picture(&self) -> &[u8] {
        self.beam.screen.pixels()
    }

    /// The same with what there is of the line being painted.
    pub fn picture_so_far(&self) -> Vec<u8> {
        self.beam.picture_so_far()
    }

    /// Asks for pixels, or does without, from the next line on.
    pub fn set_drawing(&mut self, on: bool) {
        self.beam.screen.wanted = on;
    }

    /// Finds the collisions of every cycle that the sequencer has run.
    pub(super) fn flush(&mut self) {
        self.beam.collide_to(8 * self.next_cycle());
        self.follow_collisions();
    }

    /// Paints them all too, so that the chip can be looked at or saved.
    pub fn settle(&mut self) {
        self.paint_to(8 * self.next_cycle());
        self.beam.tidy();
    }

    /// The first cycle that has not been run.
    pub(super) fn next_cycle(&self) -> Cycle {
        self.line_start + Cycle::from(self.cycles_run)
    }

    /// The first dot that a cycle of this line puts out.
    pub(super) fn dot_at(&self, cycle: u32) -> u64 {
        8 * (self.line_start + Cycle::from(cycle))
    }

    #[inline]
    pub(super) fn paint_to(&mut self, dot: u64) {
        self.beam.run_to(dot);
        self.follow_collisions();
    }

    #[inline(always)]
    pub(super) fn follow_collisions(&mut self) {
        if self.beam.collisions.raised != 0 {
            self.take_collisions();
        }
    }

    #[cold]
    fn take_collisions(&mut self) {
        for (flag, dot) in self.beam.collisions.take_raised() {
            self.irq_flags |= flag;
            if self.registers[registers::IRQ_ENABLE] & flag != 0 {
                self.irq.pull(dot / 8);
            }
        }
    }

    pub(super) fn raise(&mut self, flags: u8, now: Cycle) {
        self.irq_flags |= flags;
        self.update_irq(now);
    }

    /// Sets the pin from the flags, with effect from cycle `first`.
    pub(super) fn update_irq(&mut self, first: Cycle) {
        if self.irq_flags & self.registers[registers::IRQ_ENABLE] != 0 {
            self.irq.pull(first);
        } else {
            self.irq.release(first);
        }
    }
}
