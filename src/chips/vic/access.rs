//! What reading and writing the registers does.

use super::beam::Change;
use super::bits::each_bit;
use super::memory::VideoMemory;
use super::registers::*;
use super::state::Vic;
use crate::base::time::Cycle;

const LIGHT_GREY: u8 = 15;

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

    /// Whether a write to this register can change the forecast or what the chip fetches from.
    pub fn write_has_effect(register: u8) -> bool {
        match register.into() {
            ..SPRITE_X_HIGH => register % 2 == 1,
            SPRITE_X_HIGH | CONTROL_2 | SPRITE_PRIORITY.. => false,
            _ => true,
        }
    }

    pub fn read(&mut self, now: Cycle, register: u8, memory: &VideoMemory) -> u8 {
        self.run_to(now, memory);
        if matches!(register.into(), IRQ_FLAGS | SPRITE_COLLISIONS | GRAPHICS_COLLISIONS) {
            self.flush();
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
        self.note_register_access(value);
        value
    }

    pub fn write(&mut self, now: Cycle, register: u8, value: u8, memory: &VideoMemory) {
        self.run_to(now, memory);
        self.note_register_access(value);
        self.steady_until = 0;
        let register = usize::from(register);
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
            SPRITE_X_HIGH => each_bit(old ^ value).for_each(|sprite| self.move_sprite(dot, sprite)),
            CONTROL_1 => {
                self.mode_before_write = (now, old);
                self.change_mode(dot, old & (ECM | BMM), value & (ECM | BMM));
            }
            CONTROL_2 if (old ^ value) & MCM != 0 => self.change_multicolour(dot, value & MCM != 0),
            SPRITE_ENABLE => self.enable_sprites(value & !old, memory),
            SPRITE_EXPAND_Y => self.release_expansion(!value),
            IRQ_FLAGS | IRQ_ENABLE => {
                self.registers[register] = old;
                self.flush();
                self.registers[register] = value;
                if register == IRQ_FLAGS {
                    self.irq_flags &= !value;
                }
                self.update_irq(now + 1);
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
