//! The CPU's registers by name.

use std::fmt;

use super::Registers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    Pc,
    A,
    X,
    Y,
    Sp,
    Flags,
}

impl Register {
    pub fn named(name: &str) -> Option<Register> {
        use Register::*;
        let names = [("pc", Pc), ("a", A), ("x", X), ("y", Y), ("sp", Sp), ("fl", Flags)];
        names.into_iter().find(|named| named.0.eq_ignore_ascii_case(name)).map(|named| named.1)
    }

    pub fn of(self, Registers { pc, a, x, y, sp, flags }: Registers) -> u16 {
        [pc, a.into(), x.into(), y.into(), sp.into(), flags.into()][self as usize]
    }

    /// All but the PC take the low byte.
    pub fn set(self, registers: &mut Registers, value: u16) {
        match self {
            Register::Pc => registers.pc = value,
            Register::A => registers.a = value as u8,
            Register::X => registers.x = value as u8,
            Register::Y => registers.y = value as u8,
            Register::Sp => registers.sp = value as u8,
            Register::Flags => registers.flags = value as u8,
        }
    }
}

/// All but the PC, as in `A:00 X:01 Y:00 SP:ee N.-..I.C`.
impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Registers { a, x, y, sp, flags, .. } = *self;
        let letter = |(bit, letter)| if flags << bit & 0x80 != 0 { letter } else { '.' };
        let flags: String = "NV-BDIZC".chars().enumerate().map(letter).collect();
        write!(f, "A:{a:02X} X:{x:02X} Y:{y:02X} SP:{sp:02x} {flags}")
    }
}
