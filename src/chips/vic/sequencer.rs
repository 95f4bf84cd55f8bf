//! The course of a raster line: which cycle does what.

use super::graphics_fetch::COLUMN_CYCLES;
use super::memory::VideoMemory;
use super::registers::{CONTROL_1, CONTROL_2, CSEL, DEN, IRQ_RASTER, RSEL, Y_SCROLL};
use super::state::Vic;
use crate::base::time::Cycle;
use std::ops::{Range, RangeInclusive};

pub(super) const BAD_LINES: RangeInclusive<u16> = 0x30..=0xF7;

/// The cycles in which the border unit compares, each with the dot of its output at which the
/// border then moves: the edges of the wide screen and of the narrow one (`VICII/border`).
const LEFT_EDGE: [(u32, u32); 2] = [(17, 7), (16, 8)];
const RIGHT_EDGE: [(u32, u32); 2] = [(55, 7), (56, 8)];

impl Vic {
    /// Catches up to the moment of the CPU's access in cycle `now`.
    #[inline]
    pub fn run_to(&mut self, now: Cycle, memory: &VideoMemory) {
        if now < self.next_cycle() {
            return;
        }
        if now < self.steady_until && !self.beam.is_awake() && !self.sprites_in_use() {
            self.cycles_run = (now + 1 - self.line_start) as u32;
        } else {
            self.run_spans(now, memory);
        }
    }

    /// The same with all its fetches, so that memory may change.
    pub fn finish_fetches(&mut self, now: Cycle, memory: &VideoMemory) {
        self.run_to(now, memory);
        self.make_up_idle_fetches(self.cycles_run, memory);
        self.beam.drop_outlook();
    }

    /// The byte that the chip leaves on the bus in cycle `now`. Every read of colour RAM asks, so
    /// it catches up only if it must.
    #[inline]
    pub fn fetch_in(&mut self, now: Cycle, memory: &VideoMemory) -> u8 {
        if (self.next_cycle()..self.steady_until).contains(&now) {
            return memory.fetch(self.g_address((now - self.line_start) as u32, memory));
        }
        self.run_to(now, memory);
        self.last_fetch(memory)
    }

    #[inline(never)]
    fn run_spans(&mut self, now: Cycle, memory: &VideoMemory) {
        let line_length = self.standard.cycles_per_line();
        // Counted from the start of this line.
        let (mut from, mut end) = (self.cycles_run, now + 1 - self.line_start);
        while Cycle::from(from) < end {
            if from == line_length {
                self.start_line();
                (from, end) = (0, end - Cycle::from(line_length));
            }
            let mut to = end.min(line_length.into()) as u32;
            if from == 0 {
                self.check_line(0);
                to = if self.line == 0 { 1 } else { to };
            } else if self.line == 0 || !self.is_checked {
                self.check_line_within(from);
            }
            self.run_span(from..to, memory);
            (self.cycles_run, from) = (to, to);
        }
        if self.awaits_collision() {
            self.flush();
        }
        let steady = !self.bad_line && self.cycles_run > LEFT_EDGE[0].0;
        self.steady_until = if steady { self.line_start + Cycle::from(RIGHT_EDGE[0].0) } else { 0 };
    }

    #[inline(always)]
    fn start_line(&mut self) {
        self.line_start += Cycle::from(self.cycles_run);
        self.cycles_run = 0;
        self.line += 1;
        if u32::from(self.line) == self.standard.lines() {
            self.line = 0;
            self.bad_lines_enabled = false;
            self.graphics.start_frame();
        } else {
            // A write in the very last cycle of line $30 still counts.
            self.check_display_enable();
            self.raster = self.line;
        }
        self.beam.start_line(self.dot_at(0), self.line.into());
        self.follow_collisions();
    }

    fn check_display_enable(&mut self) {
        self.bad_lines_enabled |=
            self.raster == *BAD_LINES.start() && self.registers[CONTROL_1] & DEN != 0;
    }

    /// Runs cycles of one line, in which no register changes.
    #[inline(always)]
    fn run_span(&mut self, span: Range<u32>, memory: &VideoMemory) {
        if span.start <= COLUMN_CYCLES.start && span.end >= COLUMN_CYCLES.end {
            self.run_columns(&COLUMN_CYCLES, memory);
        } else if span.start < COLUMN_CYCLES.end && span.end > COLUMN_CYCLES.start {
            self.run_some_columns(&span, memory);
        }
        if span.end > COLUMN_CYCLES.end {
            self.check_right_edge(&span);
            self.step_row(&span);
        }
        if self.sprites_in_use() {
            self.fetch_sprites(span, memory);
        }
    }

    #[inline(never)]
    fn check_line_within(&mut self, cycle: u32) {
        self.check_line(cycle);
    }

    /// What the chip checks in every cycle can change only with the line, or when it is touched.
    #[inline(always)]
    fn check_line(&mut self, cycle: u32) {
        self.is_checked = true;
        if self.line == 0 && cycle == 1 {
            self.raster = 0;
            self.rearm_light_pen();
        }
        if self.light_pen.falling {
            self.latch_light_pen(cycle);
        }
        let matched = self.raster == self.raster_compare();
        if matched && !self.raster_matched {
            self.raise(IRQ_RASTER, self.line_start + Cycle::from(cycle));
        }
        self.raster_matched = matched;
        self.check_display_enable();
        self.check_vertical_border(cycle);
        self.set_bad_line(cycle, self.bad_lines_enabled && self.may_be_bad_line(self.raster));
    }

    /// The usual case, that of all columns, is compiled with its cycles known.
    #[inline(always)]
    fn run_columns(&mut self, span: &Range<u32>, memory: &VideoMemory) {
        self.fetch_graphics(span, memory);
        self.check_left_edge(span);
    }

    #[inline(never)]
    fn run_some_columns(&mut self, span: &Range<u32>, memory: &VideoMemory) {
        self.run_columns(span, memory);
    }

    pub(super) fn may_be_bad_line(&self, line: u16) -> bool {
        BAD_LINES.contains(&line) && line as u8 & Y_SCROLL == self.registers[CONTROL_1] & Y_SCROLL
    }

    #[inline(always)]
    fn check_vertical_border(&mut self, cycle: u32) {
        let control = self.registers[CONTROL_1];
        let (top, bottom) = if control & RSEL != 0 { (51, 251) } else { (55, 247) };
        if self.raster == top && control & DEN != 0 {
            (self.vertical_border, self.vertical_border_due) = (false, false);
        }
        self.vertical_border_due |= self.raster == bottom;
        if cycle == 0 {
            self.vertical_border = self.vertical_border_due;
        }
    }

    fn columns_selected(&self) -> usize {
        usize::from(self.registers[CONTROL_2] & CSEL != 0)
    }

    /// The cycle of this line from which the vertical border blanks the graphics, given a span
    /// that has yet to run.
    pub(super) fn blanked_from(&self, span: &Range<u32>) -> u32 {
        let (left_edge, _) = LEFT_EDGE[self.columns_selected()];
        match (self.vertical_border, self.vertical_border_due && span.contains(&left_edge)) {
            (true, _) => 0,
            (false, true) => left_edge,
            (false, false) => u32::MAX,
        }
    }

    #[inline(always)]
    fn check_left_edge(&mut self, span: &Range<u32>) {
        let edge = LEFT_EDGE[self.columns_selected()];
        if span.contains(&edge.0) {
            self.vertical_border = self.vertical_border_due;
            if !self.vertical_border {
                self.set_main_border(edge, false);
            }
        }
    }

    #[inline(always)]
    fn check_right_edge(&mut self, span: &Range<u32>) {
        let edge = RIGHT_EDGE[self.columns_selected()];
        if span.contains(&edge.0) {
            self.set_main_border(edge, true);
        }
    }

    #[inline(always)]
    fn set_main_border(&mut self, (cycle, dot): (u32, u32), on: bool) {
        self.main_border = on;
        self.beam.move_border((8 * cycle + dot) as usize, on);
    }
}
