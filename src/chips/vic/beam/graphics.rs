//! The graphics shifter, which takes a cell every eight dots and puts out its pixels.

use super::cells::{Cell, Cells, has_pairs, palette, planes, split_pairs};
use super::colours::{Colours, are_colours};
use super::screen::{Line, Row, colour_in, fill};
use crate::chips::vic::bits::spread;
use crate::chips::vic::standard::{COLUMNS, FIRST_VISIBLE_DOT};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The cycle in whose output the shifter takes the first cell, two after its fetch.
const FIRST_CELL_CYCLE: usize = 17;

/// The dots in which all the cells lie, however they are scrolled, and one more.
const CELL_DOTS: Range<usize> = 8 * FIRST_CELL_CYCLE..8 * (FIRST_CELL_CYCLE + COLUMNS + 1);

/// What is wanted of a stretch: pixels in these colours, and the foreground for sprites.
#[derive(Clone, Copy)]
pub(super) struct Output<'a> {
    pub colours: Option<&'a Colours>,
    pub foreground: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Graphics {
    cells: Cells,
    /// The cell being shown, with the bits that are left.
    shifter: Cell,
    /// The pixel last put out, as a value from 0 to 3; 2 and 3 are foreground.
    pixel: u8,
    /// The next dot is the second of a double-width pixel.
    second_half: bool,
    pub(super) x_scroll: u8,
    pub(super) mode: u8,
    pub(super) multicolour_lookup: bool,
    multicolour_shift: bool,
}

impl Graphics {
    pub(super) fn is_consistent(&self) -> bool {
        let Range { start, end } = self.cells.fetched;
        start <= end
            && end <= COLUMNS
            && self.x_scroll < 8
            && self.shifter.colour < 16
            && are_colours(&self.cells.colours)
    }

    /// The place for the fetches of the next `columns`.
    pub fn cells_for(&mut self, columns: Range<usize>) -> &mut Cells {
        let fetched = &mut self.cells.fetched;
        if fetched.start == fetched.end {
            fetched.start = columns.start;
        } else if fetched.end < columns.start {
            // The vertical border has closed and opened again within the line.
            let (last, gap) = (fetched.end - 1, fetched.end..columns.start);
            let (code, colour) = (self.cells.codes[last], self.cells.colours[last]);
            self.cells.bits[gap.clone()].fill(0);
            self.cells.codes[gap.clone()].fill(code);
            self.cells.colours[gap].fill(colour);
        }
        self.cells.fetched.end = columns.end;
        &mut self.cells
    }

    pub(super) fn start_line(&mut self) {
        self.cells.fetched = 0..0;
    }

    pub(super) fn set_multicolour_shift(&mut self, on: bool) {
        self.second_half |= on && !self.multicolour_shift;
        self.multicolour_shift = on;
    }

    /// With nothing fetched the shifter takes zeros and keeps the last matrix entry.
    #[inline(always)]
    fn load(&mut self, column: usize) {
        self.shifter = if self.cells.fetched.contains(&column) {
            self.cells.at(column)
        } else {
            Cell { bits: 0, ..self.shifter }
        };
        self.second_half = false;
    }

    /// The dots at which fetched cells are loaded.
    #[inline(always)]
    fn cell_dots(&self) -> Range<usize> {
        let Range { start, end } = self.cells.fetched;
        8 * (FIRST_CELL_CYCLE + start)..8 * (FIRST_CELL_CYCLE + end)
    }

    /// Whether the shifter is empty throughout these dots.
    #[inline(always)]
    pub(super) fn is_blank(&self, dots: &Range<usize>) -> bool {
        let cells = self.cell_dots();
        self.shifter.bits | self.pixel == 0
            && (dots.end <= cells.start || dots.start >= cells.end || cells.is_empty())
    }

    /// The usual case: these dots take in a whole row of cells, and nothing else.
    #[inline(always)]
    pub(super) fn has_all_cells_in(&self, dots: &Range<usize>) -> bool {
        self.cells.fetched == (0..COLUMNS)
            && dots.start <= CELL_DOTS.start
            && dots.end >= CELL_DOTS.end
            && self.shifter.bits | self.pixel == 0
            && self.multicolour_lookup == self.multicolour_shift
    }

    #[inline(always)]
    fn first_cell_dot(&self) -> usize {
        CELL_DOTS.start + usize::from(self.x_scroll & 7)
    }

    #[inline(always)]
    pub(super) fn mark_all_cells(&self, line: &mut Line) {
        let eight =
            |word: usize| self.cells.foreground((self.mode, self.multicolour_shift), 8 * word);
        line.mark_all_cells(
            self.first_cell_dot(),
            [eight(0), eight(1), eight(2), eight(3), eight(4)],
        );
    }

    /// Paints them, and the background on either side as far as it is `open`.
    #[inline(always)]
    pub(super) fn paint_all_cells(
        &mut self,
        open: &Range<usize>,
        colours: &Colours,
        row: &mut Row,
    ) {
        let start = self.first_cell_dot();
        if open.start < start {
            self.paint_background(open.start..start, colours, row);
        }
        let pixels = row[start - FIRST_VISIBLE_DOT..][..8 * COLUMNS].as_chunks_mut().0;
        self.cells.paint((self.mode, self.multicolour_shift), 0, colours, pixels);
        self.pass_all_cells();
        if start + 8 * COLUMNS < open.end {
            self.paint_background(start + 8 * COLUMNS..open.end, colours, row);
        }
    }

    #[inline(always)]
    pub(super) fn pass_all_cells(&mut self) {
        self.shifter = Cell { bits: 0, ..self.cells.at(COLUMNS - 1) };
    }

    /// An empty shifter is left the same whichever way it has run.
    pub(super) fn tidy(&mut self) {
        self.second_half &= self.shifter.bits | self.pixel != 0;
    }

    #[inline(never)]
    pub(super) fn paint(&mut self, dots: Range<usize>, output: Output, line: &mut Line) {
        let cells = self.cell_dots();
        let mut dot = dots.start;
        while dot < dots.end {
            let whole_cells = dots.end.min(cells.end + 7).saturating_sub(dot) / 8;
            let until_load = (usize::from(self.x_scroll).wrapping_sub(dot + 1) & 7) + 1;
            if self.shifter.bits | self.pixel == 0 && !cells.contains(&dot) {
                let end = if dot < cells.start { dots.end.min(cells.start) } else { dots.end };
                if let Some(colours) = output.colours {
                    self.paint_background(dot..end, colours, line.row());
                }
                dot = end;
            } else if until_load == 8
                && dot >= cells.start
                && whole_cells > 0
                && self.multicolour_lookup == self.multicolour_shift
            {
                self.paint_cells(dot, whole_cells, output, line);
                dot += 8 * whole_cells;
            } else {
                if until_load == 8 {
                    self.load((dot / 8).wrapping_sub(FIRST_CELL_CYCLE));
                }
                let count = until_load.min(dots.end - dot);
                self.shift_out(dot, count, output, line);
                dot += count;
            }
        }
    }

    #[inline(never)]
    pub(super) fn paint_background(&self, dots: Range<usize>, colours: &Colours, row: &mut Row) {
        fill(
            row,
            dots,
            palette(self.mode, self.multicolour_lookup, self.shifter, colours)[0] as u8,
        );
    }

    #[inline(never)]
    fn paint_cells(&mut self, dot: usize, count: usize, output: Output, line: &mut Line) {
        let (cells, first) = (&self.cells, dot / 8 - FIRST_CELL_CYCLE);
        let mode = (self.mode, self.multicolour_shift);
        if output.foreground {
            cells.mark_foreground(mode, first..first + count, dot, line);
        }
        if let Some(colours) = output.colours {
            cells.paint(mode, first, colours, &mut line.cells_from(dot)[..count]);
        }
        self.load(first + count - 1);
        let (high, low) = planes(self.mode, self.multicolour_shift, self.shifter);
        (self.pixel, self.shifter.bits) = ((high & 1) << 1 | low & 1, 0);
    }

    /// Paints up to eight dots from the shifter, wherever in its cell it has got to.
    #[inline(never)]
    fn shift_out(&mut self, dot: usize, count: usize, output: Output, line: &mut Line) {
        let bits = self.shifter.bits;
        let (high, low) = match (has_pairs(self.mode, self.shifter), self.multicolour_shift) {
            (true, true) if self.second_half => {
                let (high, low) = split_pairs(bits << 1);
                (self.pixel >> 1 << 7 | high >> 1, self.pixel << 7 | low >> 1)
            }
            (true, true) => split_pairs(bits),
            (true, false) => (bits, 0),
            (false, _) => (bits, bits),
        };
        self.pixel = (high >> (8 - count) & 1) << 1 | low >> (8 - count) & 1;
        self.shifter.bits = bits.unbounded_shl(count as u32);
        self.second_half ^= count % 2 == 1;
        if output.foreground {
            line.foreground_marker(dot).mark(u64::from(high & 0xFF << (8 - count)) << 56);
        }
        // What spills over to the right is painted again in its turn.
        if let Some(colours) = output.colours {
            let palette = palette(self.mode, self.multicolour_lookup, self.shifter, colours);
            line.cells_from(dot)[0] = colour_in([high, low].map(spread), palette).to_le_bytes();
        }
    }
}
