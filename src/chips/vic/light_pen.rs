//! The light pen latch, which takes the beam's position at most once a frame.
//!
//! `VICII/lp-trigger` and `VICII/split-tests/lightpen` measure the dots that it takes.

use super::memory::VideoMemory;
use super::registers::IRQ_LIGHT_PEN;
use super::state::Vic;
use crate::base::time::Cycle;

impl Vic {
    pub fn light_pen_is_low(&self) -> bool {
        self.light_pen.low
    }

    pub fn set_light_pen(&mut self, now: Cycle, low: bool, memory: &VideoMemory) {
        self.run_to(now, memory);
        self.light_pen.falling |= low && !self.light_pen.low;
        self.light_pen.low = low;
        self.check_line_again();
    }

    pub(super) fn latch_light_pen(&mut self, cycle: u32) {
        self.light_pen.falling = false;
        let was_used = std::mem::replace(&mut self.light_pen.used, true);
        if was_used || (u32::from(self.raster) == self.standard.lines() - 1 && cycle > 0) {
            return;
        }
        let next_cycle = (cycle + 1) % self.standard.cycles_per_line();
        let dot = 8 * next_cycle + self.revision.traits().light_pen_dot;
        self.light_pen.position = [(self.standard.x_at(dot) / 2) as u8, self.raster as u8];
        self.raise(IRQ_LIGHT_PEN, self.line_start + Cycle::from(cycle));
    }

    /// A new frame frees the latch, and a pin that is still low fills it at once.
    pub(super) fn rearm_light_pen(&mut self) {
        self.light_pen.used = self.light_pen.low;
        if self.light_pen.low {
            self.light_pen.position = [(self.standard.x_at(26) / 2) as u8, 0];
            self.raise(IRQ_LIGHT_PEN, self.line_start + 1);
        }
    }
}
