//! What reading and writing the registers does.

use super::beam::Change;
use super::bits::each_bit;
use super::forecast::Forecast;
use super::memory::Video;
use super::registers::*;
use super::state::Vic;
use crate::base::time::Cycle;

const LIGHT_GREY: u8 = 15;

pub struct RasterReading {
    pub value: u8,
    /// What $D011 and $D012 give in so many cycles more, in which a read has no effect.
    pub both: [u8; 2],
    pub lasts: u32,
}

impl Vic {
    /// A register as of the last catch-up, without the side effects of a read.
    pub fn peek(&self, register: u8) -> u8 {
        let register = usize::from(register);
        match register {
            CONTROL_1 => self.registers[CONTROL_1] & 0x7F | (self.raster >> 8 << 7) as u8,
            RASTER => self.raster as u8,
            LIGHT_PEN_X | LIGHT_PEN_Y => self.light_pen.position[register - LIGHT_PEN_X],
            CONTROL_2 => self.registers[register] | 0xC0,
            MEMORY_POINTERS => self.registers[register] | 0x01,
            IRQ_FLAGS => self.irq_flags | 0x70 | u8::from(self.irq.is_low()) << 7,
            SPRITE_COLLISIONS => self.beam.collisions.with_sprites,
            GRAPHICS_COLLISIONS => self.beam.collisions.with_graphics,
            IRQ_ENABLE | FIRST_COLOUR..=LAST_COLOUR => self.registers[register] | 0xF0,
            COUNT.. => 0xFF,
            _ => self.registers[register],
        }
    }

    /// Whether a read of this register can change when the chip next interrupts.
    pub fn read_has_effect(register: u8) -> bool {
        matches!(register.into(), SPRITE_COLLISIONS | GRAPHICS_COLLISIONS)
    }

    /// Whether a write to this register can change the forecast.
    #[inline]
    pub fn write_moves_events(&self, register: u8) -> bool {
        match register.into() {
            FIRST_COLOUR.. => false,
            CONTROL_1 | RASTER | SPRITE_ENABLE | SPRITE_EXPAND_Y | IRQ_FLAGS | IRQ_ENABLE => true,
            ..=SPRITE_X_HIGH if register % 2 == 1 => true,
            _ => self.awaits_collision(),
        }
    }

    /// Whether a write to this register can change `watched_blocks`.
    pub fn write_moves_fetches(register: u8) -> bool {
        matches!(register.into(), CONTROL_1 | SPRITE_ENABLE | MEMORY_POINTERS)
    }

    /// The line and the cycle of it that `now` is, unless the frame has changed or is changing.
    #[inline(always)]
    fn position(&self, now: Cycle) -> Option<(u32, u32)> {
        let (lines, cycle) = self.standard.in_lines((now - self.line_start).try_into().ok()?);
        let line = u32::from(self.line) + lines;
        (1..self.standard.lines()).contains(&line).then_some((line, cycle))
    }

    /// The cycle of its line that `now` is.
    #[inline(always)]
    fn cycle_of(&self, now: Cycle) -> u32 {
        match u16::try_from(now - self.line_start) {
            Ok(elapsed) => self.standard.in_lines(elapsed).1,
            Err(_) => {
                ((now - self.line_start) % Cycle::from(self.standard.cycles_per_line())) as u32
            }
        }
    }

    /// The value that a register has for the whole of a line.
    #[inline(always)]
    fn raster_bits(&self, register: u8, line: u32) -> Option<u8> {
        match register.into() {
            CONTROL_1 => Some(self.registers[CONTROL_1] & 0x7F | (line >> 8 << 7) as u8),
            RASTER => Some(line as u8),
            _ => None,
        }
    }

    /// A read of the raster line, if it needs no catching up.
    #[inline(always)]
    pub fn read_raster(&mut self, now: Cycle, register: u8) -> Option<RasterReading> {
        let register =
            usize::from(register).checked_sub(CONTROL_1).filter(|&register| register < 2)?;
        let (line, cycle) = self.position(now)?;
        let both = [self.registers[CONTROL_1] & 0x7F | (line >> 8 << 7) as u8, line as u8];
        self.note_access(now, cycle, both[register]);
        let end = match self.registers[SPRITE_ENABLE] {
            0 => self.standard.cycles_per_line(),
            _ if self.sprite_slot(cycle + 1).is_some() => 0,
            _ => self.standard.first_sprite_cycle(),
        };
        Some(RasterReading { value: both[register], both, lasts: end.saturating_sub(cycle + 1) })
    }

    /// Repeats such a read, which was made in cycle `last`, up to `most` times while its line lasts.
    /// Returns how often.
    #[inline]
    pub fn repeat_raster_read(&mut self, register: u8, last: Cycle, period: u32, most: u32) -> u32 {
        let Some((line, cycle)) =
            Some(last).filter(|&last| last >= self.line_start).and_then(|last| self.position(last))
        else {
            return 0;
        };
        let Some(value) = self.raster_bits(register, line) else { return 0 };
        let count = most.min((self.standard.cycles_per_line() - 1 - cycle) / period);
        if self.registers[SPRITE_ENABLE] != 0 {
            for later in (1..=count).map(|read| read * period) {
                self.note_access(last + Cycle::from(later), cycle + later, value);
            }
        }
        count
    }

    pub fn read(&mut self, now: Cycle, register: u8, memory: &impl Video) -> u8 {
        match register.into() {
            IRQ_FLAGS | SPRITE_COLLISIONS | GRAPHICS_COLLISIONS => {
                self.collide_for_access(now, memory)
            }
            CONTROL_1..=LIGHT_PEN_Y => self.run_to(now, &memory.view()),
            _ => {}
        }
        let value = self.peek(register);
        // The clearing lasts for twelve dots more, whose collisions are lost
        // (`VICII/spritevssprite`).
        match register.into() {
            SPRITE_COLLISIONS => self.beam.schedule(8 * now + 20, Change::ClearSpriteCollisions),
            GRAPHICS_COLLISIONS => {
                self.beam.schedule(8 * now + 20, Change::ClearGraphicsCollisions)
            }
            _ => {}
        }
        self.note_access(now, self.cycle_of(now), value);
        value
    }

    pub fn write(&mut self, now: Cycle, register: u8, value: u8, memory: &impl Video) {
        let register = usize::from(register);
        let cycle = self.catch_up_for_write(now, register, value, memory);
        self.note_access(now, cycle, value);
        if register == SPRITE_ENABLE {
            self.make_up_idle_fetches(self.cycles_run, &memory.view());
        }
        self.steady_until = 0;
        if register != IRQ_FLAGS {
            self.beam.drop_outlook();
        }
        let Some(slot) = self.registers.get_mut(register) else {
            return;
        };
        let old = std::mem::replace(slot, value);
        // Each register joins the pixel pipeline at its own stage: the figures are dots after the
        // start of this cycle's output. In `VICII`, `colorsplit` measures the colours',
        // `spritesplit` the sprites' position and priority, and `spritebug` their width.
        let (dot, traits) = (8 * now, self.revision.traits());
        match register {
            ..SPRITE_X_HIGH if register % 2 == 0 => self.move_sprite(dot, register / 2),
            ..SPRITE_X_HIGH => {
                (self.sprite_ys[register / 2], self.sprite_forecast) = (value, Forecast::at(0))
            }
            SPRITE_X_HIGH => each_bit(old ^ value).for_each(|sprite| self.move_sprite(dot, sprite)),
            CONTROL_1 => {
                self.mode_before_write = (now, old);
                self.check_line_again();
                self.change_mode(dot, old & (ECM | BMM), value & (ECM | BMM));
            }
            RASTER if self.next_cycle() <= now => {
                (self.raster_matched, self.line_forecast) = (false, Forecast::at(0));
            }
            RASTER => self.check_line_again(),
            CONTROL_2 if (old ^ value) & MCM != 0 => self.change_multicolour(dot, value & MCM != 0),
            SPRITE_ENABLE => {
                self.enable_sprites(value & !old, &memory.view());
                self.sprite_forecast = Forecast::at(0);
            }
            SPRITE_EXPAND_Y => self.release_expansion(!value),
            IRQ_FLAGS | IRQ_ENABLE => {
                self.registers[register] = old;
                if self.may_raise_collision() {
                    self.flush();
                }
                self.registers[register] = value;
                if register == IRQ_FLAGS {
                    self.irq_flags &= !value;
                }
                self.update_irq(now + 1);
                self.line_forecast = Forecast::at(0);
            }
            SPRITE_PRIORITY => self.beam.schedule(dot + 14, Change::SpritesBehind(value)),
            SPRITE_EXPAND_X => self.beam.schedule(dot + 14, Change::SpritesWide(value)),
            SPRITE_MULTICOLOUR => {
                let change = match traits.sprite_pairs_at_once {
                    true => Change::SpritesMulticolourAtOnce(value),
                    false => Change::SpritesMulticolour(value),
                };
                self.beam.schedule(dot + traits.delays.sprite_multicolour, change);
            }
            FIRST_COLOUR.. => {
                let register = (register - FIRST_COLOUR) as u8;
                if traits.grey_dot {
                    self.beam.schedule(dot + 8, Change::Colour(register, LIGHT_GREY));
                }
                self.beam.schedule(dot + 9, Change::Colour(register, value & 0x0F));
            }
            _ => {}
        }
    }

    /// A write that only the beam takes, or that comes before the cycles that look at it, leaves its
    /// line to be run in one piece. Returns the cycle of the line.
    #[inline(always)]
    fn catch_up_for_write(
        &mut self,
        now: Cycle,
        register: usize,
        value: u8,
        memory: &impl Video,
    ) -> u32 {
        let (line, elapsed) = (self.standard.cycles_per_line(), now - self.line_start);
        let cycle = self.cycle_of(now);
        if register == IRQ_FLAGS && self.collide_ahead(now) {
            return cycle;
        }
        // The line's own interrupts are then behind the chip, and it has no others to come.
        let is_past_checks =
            || elapsed < (line - 1).into() && self.cycles_run > 1 && self.is_checked;
        let first_use = match register {
            ..SPRITE_X_HIGH if register % 2 == 1 => self.dma_check_cycle(),
            ..=SPRITE_X_HIGH | SPRITE_PRIORITY.. => line,
            CONTROL_2 | MEMORY_POINTERS if self.registers[register] == value => line,
            IRQ_FLAGS if is_past_checks() && !self.may_raise_collision() => line,
            RASTER if is_past_checks() && value != self.raster as u8 => line,
            _ => 0,
        };
        let unrun = if cycle < first_use && !self.awaits_collision() { cycle + 1 } else { 0 };
        if let Some(until) =
            now.checked_sub(unrun.into()).filter(|&until| until >= self.next_cycle())
        {
            self.run_to(until, &memory.view());
        }
        cycle
    }

    fn change_mode(&mut self, dot: u64, old: u8, new: u8) {
        if old == new {
            return;
        }
        let delays = &self.revision.traits().delays;
        let fall = if old & !new == ECM | BMM { delays.both_fall } else { delays.mode_falls };
        self.beam.schedule(dot + delays.mode_rises, Change::Mode(old | new));
        self.beam.schedule(dot + fall, Change::Mode(new));
    }

    fn change_multicolour(&mut self, dot: u64, on: bool) {
        let lookup = if on { 12 } else { self.revision.traits().delays.multicolour_falls };
        self.beam.schedule(dot + lookup, Change::MulticolourLookup(on));
        self.beam.schedule(dot + 15, Change::MulticolourShift(on));
    }

    fn move_sprite(&mut self, dot: u64, sprite: usize) {
        let x = u16::from_le_bytes([
            self.registers[2 * sprite],
            self.registers[SPRITE_X_HIGH] >> sprite & 1,
        ]);
        self.beam.schedule(dot + 16, Change::SpriteX(sprite as u8, x));
    }

    /// Where the video matrix lies in the bank.
    pub fn matrix_address(&self) -> u16 {
        u16::from(self.registers[MEMORY_POINTERS] & 0xF0) << 6
    }

    /// Where the character set lies in the bank.
    pub fn characters_address(&self) -> u16 {
        u16::from(self.registers[MEMORY_POINTERS] & 0x0E) << 10
    }

    pub fn raster_compare(&self) -> u16 {
        u16::from_le_bytes([self.registers[RASTER], self.registers[CONTROL_1] >> 7])
    }
}
