//! The fetches of sprites without DMA. Such a sprite gets the idle byte between two from the CPU's
//! half of the bus, and shows that row if it then starts to the right of the screen
//! (`VICII/sb_sprite_fetch`). That is rare, so the fetches are made up for when they could matter.

use super::bits::each_bit;
use super::graphics_fetch::IDLE_ADDRESS;
use super::memory::VideoMemory;
use super::registers::SPRITE_ENABLE;
use super::sprite_fetch::{EMPTY_BUS, SLOTS};
use super::state::Vic;
use crate::base::time::Cycle;

#[derive(Clone, Copy, Default)]
pub(super) struct IdleFetches {
    /// The first cycle that has not been made up for.
    pub next: Cycle,
    /// For each of the sprites' cycles, the last register access in it, and its value.
    accessed: [Cycle; SLOTS as usize],
    values: [u8; SLOTS as usize],
}

impl Vic {
    fn idle_sprites(&self) -> u8 {
        self.registers[SPRITE_ENABLE] & !self.sprites.dma
    }

    /// Makes the idle fetches before cycle `end` of this line. It must come before any change to
    /// which sprites are idle, or to the idle byte.
    #[inline(always)]
    pub(super) fn make_up_idle_fetches(&mut self, end: u32, memory: &VideoMemory) {
        let first =
            std::mem::replace(&mut self.idle_fetches.next, self.line_start + Cycle::from(end));
        if self.idle_sprites() != 0 {
            self.fetch_idle_rows(first, end, memory);
        }
    }

    #[inline(never)]
    fn fetch_idle_rows(&mut self, first: Cycle, end: u32, memory: &VideoMemory) {
        let (line, fetches) = (self.standard.cycles_per_line(), &self.idle_fetches);
        let since_round = self.since_sprite_round(end);
        if fetches.next - first + Cycle::from(SLOTS) <= Cycle::from(since_round) {
            return;
        }
        for sprite in each_bit(self.idle_sprites()) {
            for slot in [2 * sprite, 2 * sprite + 1] {
                let ago =
                    since_round + if since_round > slot as u32 { 0 } else { line } - slot as u32;
                let Some(cycle) =
                    fetches.next.checked_sub(ago.into()).filter(|&cycle| cycle >= first)
                else {
                    continue;
                };
                let row = &mut self.beam.sprites.rows[sprite];
                row[slot % 2 * 2] =
                    if fetches.accessed[slot] == cycle { fetches.values[slot] } else { EMPTY_BUS };
                if slot % 2 == 1 {
                    row[1] = memory.fetch(IDLE_ADDRESS);
                }
            }
        }
    }

    /// Notes a register access in cycle `now`, which is `cycle` of its line.
    #[inline(always)]
    pub(super) fn note_access(&mut self, now: Cycle, cycle: u32, value: u8) {
        if let Some(slot) = self.sprite_slot(cycle) {
            (self.idle_fetches.accessed[slot], self.idle_fetches.values[slot]) = (now, value);
            if now < self.idle_fetches.next && self.idle_sprites() >> (slot / 2) & 1 != 0 {
                self.beam.sprites.rows[slot / 2][slot % 2 * 2] = value;
            }
        }
    }

    /// A sprite that is not enabled is taken to have fetched no register.
    pub(super) fn enable_sprites(&mut self, newly: u8, memory: &VideoMemory) {
        for sprite in each_bit(newly & !self.sprites.dma & !self.sprites.displayed) {
            self.beam.sprites.rows[sprite] = [EMPTY_BUS, memory.fetch(IDLE_ADDRESS), EMPTY_BUS];
        }
    }
}
