//! Sprite DMA: when each sprite starts and ends, and the fetching of its rows.

use super::beam::Change;
use super::bits::{each_bit, equal_to, spread};
use super::forecast::Forecast;
use super::memory::VideoMemory;
use super::registers::{SPRITE_ENABLE, SPRITE_EXPAND_Y};
use super::state::Vic;
use std::ops::Range;

/// Each sprite has two cycles of a line.
pub(super) const SLOTS: u32 = 16;
const STEP_MC_BASE: u32 = 15;
const TOGGLE_EXPANSION: u32 = 55;
/// What a fetch gets while the CPU has the bus.
pub(super) const EMPTY_BUS: u8 = 0xFF;
const POINTERS: u16 = 0x03F8;

/// For each of those cycles, the sprites whose first lies before it, and in the high byte their second.
const CYCLES_BEFORE: [u16; SLOTS as usize + 1] = {
    let mut sprites = [0; SLOTS as usize + 1];
    let mut slot = 0;
    while slot < SLOTS as usize {
        sprites[slot + 1] = sprites[slot] | 1 << (slot / 2 + slot % 2 * 8);
        slot += 1;
    }
    sprites
};

impl Vic {
    pub(super) fn sprites_in_use(&self) -> bool {
        self.registers[SPRITE_ENABLE] | self.sprites.dma | self.sprites.displayed != 0
    }

    /// The first of the two cycles in which sprites are checked against the raster line.
    pub(super) fn dma_check_cycle(&self) -> u32 {
        self.standard.first_sprite_cycle() - 3
    }

    /// The enabled sprites that begin on a line.
    #[inline(always)]
    pub(super) fn sprites_starting(&self, line: u16) -> u8 {
        equal_to(self.sprite_ys, line as u8) & self.registers[SPRITE_ENABLE]
    }

    /// How many lines after this one an enabled sprite has the low eight bits of.
    pub(super) fn lines_to_next_sprite(&self, line: u16) -> u32 {
        let (ys, enabled) = (self.sprite_ys, self.registers[SPRITE_ENABLE]);
        let lines = each_bit(enabled).map(|sprite| ys[sprite].wrapping_sub(line as u8));
        lines.fold(u8::MAX, u8::min).into()
    }

    #[inline(always)]
    pub(super) fn fetch_sprites(&mut self, span: Range<u32>, memory: &VideoMemory) {
        // The fetches of the later sprites fall into the next line.
        let first = self.standard.first_sprite_cycle();
        let carried = self.standard.cycles_per_line() - first;
        if self.sprites.dma != 0 {
            if span.start + carried < SLOTS {
                self.fetch_rows(span.start + carried..span.end + carried, memory);
            }
            if span.contains(&STEP_MC_BASE) {
                self.finish_rows(memory);
            }
        }
        if span.end > self.dma_check_cycle() && span.start <= first {
            self.check_sprites(&span, memory);
        }
        if span.end > first && self.sprites.dma != 0 {
            self.fetch_rows(span.start.saturating_sub(first)..span.end - first, memory);
        }
    }

    #[inline(always)]
    fn check_sprites(&mut self, span: &Range<u32>, memory: &VideoMemory) {
        let at_line = self.sprites_starting(self.raster);
        if at_line | self.sprites.dma | self.sprites.displayed == 0 {
            return;
        }
        if at_line & !self.sprites.dma != 0 || self.sprites.late {
            self.start_sprites(at_line, span, memory);
        } else if span.contains(&TOGGLE_EXPANSION) {
            self.toggle_expansion();
        }
        if span.contains(&self.standard.first_sprite_cycle()) {
            self.check_display(at_line);
        }
    }

    #[inline(never)]
    fn start_sprites(&mut self, at_line: u8, span: &Range<u32>, memory: &VideoMemory) {
        let check = self.dma_check_cycle();
        for cycle in [check, check + 1].into_iter().filter(|cycle| span.contains(cycle)) {
            self.make_up_idle_fetches(cycle, memory);
            let starting = at_line & !self.sprites.dma;
            each_bit(starting).for_each(|sprite| self.sprites.mc_base[sprite] = 0);
            self.sprites.dma |= starting;
            self.sprites.repeating &= !starting;
            self.sprites.late = starting & 1 != 0 && cycle > check;
            if cycle == TOGGLE_EXPANSION {
                self.toggle_expansion();
            }
        }
    }

    fn toggle_expansion(&mut self) {
        self.sprites.repeating ^= self.sprites.dma & self.registers[SPRITE_EXPAND_Y];
    }

    #[inline(always)]
    fn finish_rows(&mut self, memory: &VideoMemory) {
        let sprites = &mut self.sprites;
        let stepping = sprites.dma & !sprites.repeating;
        let [old, new] = [sprites.mc_base, sprites.mc].map(u64::from_be_bytes);
        sprites.mc_base = (old ^ (old ^ new) & (spread(stepping) * 0xFF)).to_be_bytes();
        let ending = stepping & equal_to(sprites.mc, 63);
        if ending != 0 {
            self.make_up_idle_fetches(STEP_MC_BASE, memory);
            self.sprites.dma &= !ending;
        }
    }

    #[inline(never)]
    fn check_display(&mut self, at_line: u8) {
        let cycle = self.standard.first_sprite_cycle();
        let displayed = (self.sprites.displayed | at_line) & self.sprites.dma;
        self.sprites.mc = self.sprites.mc_base;
        // The beam must have taken the rows that are about to be replaced. By the end of this cycle,
        // which no later write can reach, it is past the last cell too.
        self.paint_to(self.dot_at(cycle + 1));
        if displayed == self.sprites.displayed {
            return;
        }
        each_bit(displayed & !self.sprites.displayed)
            .for_each(|sprite| self.beam.sprites.preload(sprite));
        self.sprites.displayed = displayed;
        self.beam.wake(self.dot_at(cycle + 1));
        // `VICII/sb_sprite_fetch` measures this delay.
        self.beam.schedule(self.dot_at(cycle) + 12, Change::SpritesDisplayed(displayed));
    }

    /// Makes the DMA of some of the sprites' cycles.
    #[inline(always)]
    fn fetch_rows(&mut self, slots: Range<u32>, memory: &VideoMemory) {
        let before = |slot: u32| CYCLES_BEFORE[slot.min(SLOTS) as usize];
        let [first_cycles, second_cycles] =
            (before(slots.end) & !before(slots.start)).to_le_bytes();
        if (first_cycles | second_cycles) & self.sprites.dma != 0 {
            self.fetch_rows_of(first_cycles, second_cycles, memory);
        }
    }

    #[inline(never)]
    fn fetch_rows_of(&mut self, first_cycles: u8, second_cycles: u8, memory: &VideoMemory) {
        let on_time = self.sprites.dma & !u8::from(self.sprites.late);
        let done = self.fetch_whole_rows(first_cycles & second_cycles & on_time, memory);
        let left = self.sprites.dma & !done;
        if left & (first_cycles | second_cycles) != 0 {
            self.fetch_parts(first_cycles & left, second_cycles & left, memory);
        }
    }

    /// The usual case, in which a row is three bytes side by side. Returns the sprites that had it.
    #[inline(always)]
    fn fetch_whole_rows(&mut self, mut sprites: u8, memory: &VideoMemory) -> u8 {
        if sprites == 0 || !memory.is_same_in_both_halves() {
            return 0;
        }
        let pointers: [u8; 8] = *memory.run(self.pointer_address(0));
        for sprite in each_bit(sprites) {
            let (pointer, mc) = (pointers[sprite], self.sprites.mc[sprite]);
            let address = u16::from(pointer) << 6 | u16::from(mc);
            if mc > 61 || !memory.is_plain_from(address) {
                sprites &= !(1 << sprite);
                continue;
            }
            self.beam.sprites.rows[sprite] = *memory.run(address);
            (self.sprites.pointers[sprite], self.sprites.mc[sprite]) = (pointer, (mc + 3) & 63);
        }
        sprites
    }

    /// Takes the sprites that make their first cycle of fetches, and those that make their second.
    #[inline(never)]
    fn fetch_parts(&mut self, first_cycles: u8, second_cycles: u8, memory: &VideoMemory) {
        for sprite in each_bit(first_cycles) {
            self.sprites.pointers[sprite] = memory.fetch(self.pointer_address(sprite));
            let byte = self.fetch_sprite_byte(sprite, &memory.late());
            let too_early = sprite == 0 && self.sprites.late;
            self.beam.sprites.rows[sprite][0] = if too_early { EMPTY_BUS } else { byte };
        }
        for sprite in each_bit(second_cycles) {
            self.beam.sprites.rows[sprite][1] = self.fetch_sprite_byte(sprite, memory);
            self.beam.sprites.rows[sprite][2] = self.fetch_sprite_byte(sprite, &memory.late());
        }
    }

    #[inline]
    fn fetch_sprite_byte(&mut self, sprite: usize, memory: &VideoMemory) -> u8 {
        let mc = self.sprites.mc[sprite];
        self.sprites.mc[sprite] = (mc + 1) & 63;
        memory.fetch(u16::from(self.sprites.pointers[sprite]) << 6 | u16::from(mc))
    }

    fn pointer_address(&self, sprite: usize) -> u16 {
        self.matrix_address() | POINTERS | sprite as u16
    }

    /// How many cycles a cycle of the line comes after the first of sprite 0.
    #[inline(always)]
    pub(super) fn since_sprite_round(&self, cycle: u32) -> u32 {
        let first = self.standard.first_sprite_cycle();
        cycle + if cycle < first { self.standard.cycles_per_line() } else { 0 } - first
    }

    /// Which of the sprites' cycles a cycle of the line is.
    #[inline(always)]
    pub(super) fn sprite_slot(&self, cycle: u32) -> Option<usize> {
        Some(self.since_sprite_round(cycle) as usize).filter(|&slot| slot < SLOTS as usize)
    }

    /// The address fetched in the first half of the cycle that has just run, if a sprite has it.
    pub(super) fn sprite_address(&self, cycle: u32) -> Option<u16> {
        let slot = self.sprite_slot(cycle)?;
        let sprite = slot / 2;
        match slot % 2 {
            0 => Some(self.pointer_address(sprite)),
            _ if self.sprites.dma >> sprite & 1 == 0 => None,
            _ => Some(
                u16::from(self.sprites.pointers[sprite]) << 6
                    | u16::from(self.sprites.mc[sprite].wrapping_sub(2) & 63),
            ),
        }
    }

    /// Clearing a sprite's expansion bit sets its flip-flop. In the cycle before MCBASE is loaded
    /// that mixes the bits of the two counters, which is known as crunching.
    pub(super) fn release_expansion(&mut self, unexpanded: u8) {
        let sprites = &mut self.sprites;
        if self.cycles_run == STEP_MC_BASE {
            for sprite in each_bit(sprites.repeating & unexpanded) {
                let (mc, base) = (sprites.mc[sprite], sprites.mc_base[sprite]);
                sprites.mc[sprite] = 0x2A & (mc & base) | 0x15 & (mc | base);
            }
        }
        sprites.repeating &= !unexpanded;
        self.sprite_forecast = Forecast::at(0);
    }
}
