//! The opcode table.

use super::addressing::{Access, store_unstable};
use super::{BREAK, Bus, Cpu, DECIMAL, Jump, OVERFLOW, Poll};

impl Cpu {
    /// Runs one instruction.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) -> Poll {
        let opcode = self.fetch(bus);
        self.execute(opcode, bus)
    }

    /// The same when it is known what the first cycle will fetch.
    #[inline(always)]
    pub fn step_as(&mut self, opcode: u8, bus: &mut impl Bus) -> Poll {
        self.fetch(bus);
        self.execute(opcode, bus)
    }

    #[inline(always)]
    fn execute(&mut self, opcode: u8, bus: &mut impl Bus) -> Poll {
        macro_rules! read {
            ($operation:ident, $mode:ident) => {{
                let value = self.$mode(bus, Access::Read).read(bus);
                self.$operation(value);
            }};
        }
        macro_rules! store {
            ($value:expr, $mode:ident) => {
                self.$mode(bus, Access::Write).write(bus, $value)
            };
        }
        // The old value is written back while the new one is worked out. The undocumented forms
        // pass the new one on to an accumulator instruction.
        macro_rules! modify {
            ($operation:ident, $mode:ident $(, then $second:ident)?) => {{
                let place = self.$mode(bus, Access::Write);
                let old = place.read(bus);
                place.write(bus, old);
                let new = self.$operation(old);
                place.write(bus, new);
                $(self.$second(new);)?
            }};
        }
        macro_rules! implied {
            ($effect:expr) => {{
                self.idle(bus);
                $effect;
            }};
        }
        macro_rules! unstable {
            ($value:expr, $base:ident, $index:ident) => {{
                let base = self.$base(bus);
                store_unstable(bus, base, self.$index, $value);
            }};
        }

        match opcode {
            0x00 => return self.brk(bus),
            0x01 => read!(ora, ind_x),
            0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => {
                return self.jam();
            }
            0x03 => modify!(asl, ind_x, then ora),
            0x04 | 0x44 | 0x64 => read!(nop, zp),
            0x05 => read!(ora, zp),
            0x06 => modify!(asl, zp),
            0x07 => modify!(asl, zp, then ora),
            0x08 => implied!(self.push_status(bus, BREAK)),
            0x09 => read!(ora, imm),
            0x0A => implied!(self.a = self.asl(self.a)),
            0x0B | 0x2B => read!(anc, imm),
            0x0C => read!(nop, abs),
            0x0D => read!(ora, abs),
            0x0E => modify!(asl, abs),
            0x0F => modify!(asl, abs, then ora),
            0x10 => return self.branch(bus, !self.negative()),
            0x11 => read!(ora, ind_y),
            0x13 => modify!(asl, ind_y, then ora),
            0x14 | 0x34 | 0x54 | 0x74 | 0xD4 | 0xF4 => read!(nop, zp_x),
            0x15 => read!(ora, zp_x),
            0x16 => modify!(asl, zp_x),
            0x17 => modify!(asl, zp_x, then ora),
            0x18 => implied!(self.carry = false),
            0x19 => read!(ora, abs_y),
            0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xEA | 0xFA => self.idle(bus),
            0x1B => modify!(asl, abs_y, then ora),
            0x1C | 0x3C | 0x5C | 0x7C | 0xDC | 0xFC => read!(nop, abs_x),
            0x1D => read!(ora, abs_x),
            0x1E => modify!(asl, abs_x),
            0x1F => modify!(asl, abs_x, then ora),
            0x20 => self.jsr(bus),
            0x21 => read!(and, ind_x),
            0x23 => modify!(rol, ind_x, then and),
            0x24 => read!(bit, zp),
            0x25 => read!(and, zp),
            0x26 => modify!(rol, zp),
            0x27 => modify!(rol, zp, then and),
            0x28 => return self.plp(bus),
            0x29 => read!(and, imm),
            0x2A => implied!(self.a = self.rol(self.a)),
            0x2C => read!(bit, abs),
            0x2D => read!(and, abs),
            0x2E => modify!(rol, abs),
            0x2F => modify!(rol, abs, then and),
            0x30 => return self.branch(bus, self.negative()),
            0x31 => read!(and, ind_y),
            0x33 => modify!(rol, ind_y, then and),
            0x35 => read!(and, zp_x),
            0x36 => modify!(rol, zp_x),
            0x37 => modify!(rol, zp_x, then and),
            0x38 => implied!(self.carry = true),
            0x39 => read!(and, abs_y),
            0x3B => modify!(rol, abs_y, then and),
            0x3D => read!(and, abs_x),
            0x3E => modify!(rol, abs_x),
            0x3F => modify!(rol, abs_x, then and),
            0x40 => return self.rti(bus),
            0x41 => read!(eor, ind_x),
            0x43 => modify!(lsr, ind_x, then eor),
            0x45 => read!(eor, zp),
            0x46 => modify!(lsr, zp),
            0x47 => modify!(lsr, zp, then eor),
            0x48 => implied!(self.push(bus, self.a)),
            0x49 => read!(eor, imm),
            0x4A => implied!(self.a = self.lsr(self.a)),
            0x4B => read!(alr, imm),
            0x4C => self.jmp(bus, Jump::Absolute),
            0x4D => read!(eor, abs),
            0x4E => modify!(lsr, abs),
            0x4F => modify!(lsr, abs, then eor),
            0x50 => return self.branch_on_overflow(bus, false),
            0x51 => read!(eor, ind_y),
            0x53 => modify!(lsr, ind_y, then eor),
            0x55 => read!(eor, zp_x),
            0x56 => modify!(lsr, zp_x),
            0x57 => modify!(lsr, zp_x, then eor),
            0x58 => return self.set_irq_mask(bus, false),
            0x59 => read!(eor, abs_y),
            0x5B => modify!(lsr, abs_y, then eor),
            0x5D => read!(eor, abs_x),
            0x5E => modify!(lsr, abs_x),
            0x5F => modify!(lsr, abs_x, then eor),
            0x60 => self.rts(bus),
            0x61 => read!(adc, ind_x),
            0x63 => modify!(ror, ind_x, then adc),
            0x65 => read!(adc, zp),
            0x66 => modify!(ror, zp),
            0x67 => modify!(ror, zp, then adc),
            0x68 => {
                let value = self.first_pull(bus);
                self.lda(value);
            }
            0x69 => read!(adc, imm),
            0x6A => implied!(self.a = self.ror(self.a)),
            0x6B => read!(arr, imm),
            0x6C => self.jmp(bus, Jump::Indirect),
            0x6D => read!(adc, abs),
            0x6E => modify!(ror, abs),
            0x6F => modify!(ror, abs, then adc),
            0x70 => return self.branch_on_overflow(bus, true),
            0x71 => read!(adc, ind_y),
            0x73 => modify!(ror, ind_y, then adc),
            0x75 => read!(adc, zp_x),
            0x76 => modify!(ror, zp_x),
            0x77 => modify!(ror, zp_x, then adc),
            0x78 => return self.set_irq_mask(bus, true),
            0x79 => read!(adc, abs_y),
            0x7B => modify!(ror, abs_y, then adc),
            0x7D => read!(adc, abs_x),
            0x7E => modify!(ror, abs_x),
            0x7F => modify!(ror, abs_x, then adc),
            0x80 | 0x82 | 0x89 | 0xC2 | 0xE2 => read!(nop, imm),
            0x81 => store!(self.a, ind_x),
            0x83 => store!(self.a & self.x, ind_x),
            0x84 => store!(self.y, zp),
            0x85 => store!(self.a, zp),
            0x86 => store!(self.x, zp),
            0x87 => store!(self.a & self.x, zp),
            0x88 => implied!(self.y = self.dec(self.y)),
            0x8A => implied!(self.lda(self.x)),
            0x8B => {
                let value = self.fetch(bus);
                self.ane(value, bus.was_stalled());
            }
            0x8C => store!(self.y, abs),
            0x8D => store!(self.a, abs),
            0x8E => store!(self.x, abs),
            0x8F => store!(self.a & self.x, abs),
            0x90 => return self.branch(bus, !self.carry),
            0x91 => store!(self.a, ind_y),
            0x93 => unstable!(self.a & self.x, fetch_pointer, y),
            0x94 => store!(self.y, zp_x),
            0x95 => store!(self.a, zp_x),
            0x96 => store!(self.x, zp_y),
            0x97 => store!(self.a & self.x, zp_y),
            0x98 => implied!(self.lda(self.y)),
            0x99 => store!(self.a, abs_y),
            0x9A => implied!(self.s = self.x),
            0x9B => {
                self.s = self.a & self.x;
                unstable!(self.s, fetch_word, y);
            }
            0x9C => unstable!(self.y, fetch_word, x),
            0x9D => store!(self.a, abs_x),
            0x9E => unstable!(self.x, fetch_word, y),
            0x9F => unstable!(self.a & self.x, fetch_word, y),
            0xA0 => read!(ldy, imm),
            0xA1 => read!(lda, ind_x),
            0xA2 => read!(ldx, imm),
            0xA3 => read!(lax, ind_x),
            0xA4 => read!(ldy, zp),
            0xA5 => read!(lda, zp),
            0xA6 => read!(ldx, zp),
            0xA7 => read!(lax, zp),
            0xA8 => implied!(self.ldy(self.a)),
            0xA9 => read!(lda, imm),
            0xAA => implied!(self.ldx(self.a)),
            0xAB => read!(lxa, imm),
            0xAC => read!(ldy, abs),
            0xAD => read!(lda, abs),
            0xAE => read!(ldx, abs),
            0xAF => read!(lax, abs),
            0xB0 => return self.branch(bus, self.carry),
            0xB1 => read!(lda, ind_y),
            0xB3 => read!(lax, ind_y),
            0xB4 => read!(ldy, zp_x),
            0xB5 => read!(lda, zp_x),
            0xB6 => read!(ldx, zp_y),
            0xB7 => read!(lax, zp_y),
            0xB8 => implied!(self.set_mode(OVERFLOW, false)),
            0xB9 => read!(lda, abs_y),
            0xBA => implied!(self.ldx(self.s)),
            0xBB => read!(las, abs_y),
            0xBC => read!(ldy, abs_x),
            0xBD => read!(lda, abs_x),
            0xBE => read!(ldx, abs_y),
            0xBF => read!(lax, abs_y),
            0xC0 => read!(cpy, imm),
            0xC1 => read!(cmp, ind_x),
            0xC3 => modify!(dec, ind_x, then cmp),
            0xC4 => read!(cpy, zp),
            0xC5 => read!(cmp, zp),
            0xC6 => modify!(dec, zp),
            0xC7 => modify!(dec, zp, then cmp),
            0xC8 => implied!(self.y = self.inc(self.y)),
            0xC9 => read!(cmp, imm),
            0xCA => implied!(self.x = self.dec(self.x)),
            0xCB => read!(sbx, imm),
            0xCC => read!(cpy, abs),
            0xCD => read!(cmp, abs),
            0xCE => modify!(dec, abs),
            0xCF => modify!(dec, abs, then cmp),
            0xD0 => return self.branch(bus, !self.zero()),
            0xD1 => read!(cmp, ind_y),
            0xD3 => modify!(dec, ind_y, then cmp),
            0xD5 => read!(cmp, zp_x),
            0xD6 => modify!(dec, zp_x),
            0xD7 => modify!(dec, zp_x, then cmp),
            0xD8 => implied!(self.set_mode(DECIMAL, false)),
            0xD9 => read!(cmp, abs_y),
            0xDB => modify!(dec, abs_y, then cmp),
            0xDD => read!(cmp, abs_x),
            0xDE => modify!(dec, abs_x),
            0xDF => modify!(dec, abs_x, then cmp),
            0xE0 => read!(cpx, imm),
            0xE1 => read!(sbc, ind_x),
            0xE3 => modify!(inc, ind_x, then sbc),
            0xE4 => read!(cpx, zp),
            0xE5 => read!(sbc, zp),
            0xE6 => modify!(inc, zp),
            0xE7 => modify!(inc, zp, then sbc),
            0xE8 => implied!(self.x = self.inc(self.x)),
            0xE9 | 0xEB => read!(sbc, imm),
            0xEC => read!(cpx, abs),
            0xED => read!(sbc, abs),
            0xEE => modify!(inc, abs),
            0xEF => modify!(inc, abs, then sbc),
            0xF0 => return self.branch(bus, self.zero()),
            0xF1 => read!(sbc, ind_y),
            0xF3 => modify!(inc, ind_y, then sbc),
            0xF5 => read!(sbc, zp_x),
            0xF6 => modify!(inc, zp_x),
            0xF7 => modify!(inc, zp_x, then sbc),
            0xF8 => implied!(self.set_mode(DECIMAL, true)),
            0xF9 => read!(sbc, abs_y),
            0xFB => modify!(inc, abs_y, then sbc),
            0xFD => read!(sbc, abs_x),
            0xFE => modify!(inc, abs_x),
            0xFF => modify!(inc, abs_x, then sbc),
        }
        Poll::LastCycle
    }
}
