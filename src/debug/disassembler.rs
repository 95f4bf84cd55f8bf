//! An instruction as text, in VICE's notation.

use std::fmt;

use super::opcodes::{Mode, OPCODES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u16,
    /// Those past its length are ignored.
    pub bytes: [u8; 3],
}

impl Instruction {
    pub fn decode(address: u16, bytes: [u8; 3]) -> Instruction {
        Instruction { address, bytes }
    }

    /// The one at `address` of a memory.
    pub fn read(address: u16, peek: impl Fn(u16) -> u8) -> Instruction {
        Instruction::decode(address, [0, 1, 2].map(|offset| peek(address.wrapping_add(offset))))
    }

    pub fn mnemonic(&self) -> &'static str {
        OPCODES[usize::from(self.bytes[0])].0
    }

    fn mode(&self) -> Mode {
        OPCODES[usize::from(self.bytes[0])].1
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.mode().length()]
    }

    /// The address of the one that follows it in memory.
    pub fn next(&self) -> u16 {
        self.address.wrapping_add(self.mode().length() as u16)
    }

    /// The address that its operand names, before any index or indirection.
    pub fn target(&self) -> Option<u16> {
        match (self.mode(), self.bytes()) {
            (Mode::Immediate, _) => None,
            (Mode::Relative, &[_, way]) => {
                Some(self.next().wrapping_add_signed((way as i8).into()))
            }
            (_, &[_, low]) => Some(low.into()),
            (_, &[_, low, high]) => Some(u16::from_le_bytes([low, high])),
            _ => None,
        }
    }

    /// `LDA ($FB),Y`, or with what `label` calls that address.
    pub fn text<L: fmt::Display>(&self, label: impl FnOnce(u16) -> Option<L>) -> String {
        let (mnemonic, mode) = (self.mnemonic(), self.mode());
        let operand = match (mode, self.target().map(|target| (target, label(target)))) {
            (Mode::Implied, _) => return mnemonic.into(),
            (Mode::Accumulator, _) => "A".into(),
            (_, None) => format!("${:02X}", self.bytes[1]),
            (_, Some((_, Some(label)))) => label.to_string(),
            (_, Some((target, None))) if mode.length() == 2 && mode != Mode::Relative => {
                format!("${target:02X}")
            }
            (_, Some((target, None))) => format!("${target:04X}"),
        };
        let (before, after) = mode.punctuation();
        format!("{mnemonic} {before}{operand}{after}")
    }

    /// The same behind its bytes: `B1 FB       LDA ($FB),Y`.
    pub fn listing<L: fmt::Display>(&self, label: impl FnOnce(u16) -> Option<L>) -> String {
        let bytes: String = self.bytes().iter().map(|byte| format!("{byte:02X} ")).collect();
        format!("{bytes:12}{}", self.text(label))
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text(|_| None::<&str>))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chips::cpu::{Bus, Cpu, Poll};

    #[test]
    fn each_mode_is_spelled_as_in_vice() {
        for (bytes, text) in [
            ([0x60, 0, 0], "RTS"),
            ([0x0A, 0, 0], "ASL A"),
            ([0xA2, 0x0A, 0], "LDX #$0A"),
            ([0xB6, 0x10, 0], "LDX $10,Y"),
            ([0xAD, 0x10, 0], "LDA $0010"),
            ([0x9D, 0x20, 0xD0], "STA $D020,X"),
            ([0x6C, 0xFC, 0xFF], "JMP ($FFFC)"),
            ([0xA1, 0x10, 0], "LDA ($10,X)"),
            ([0xB1, 0xFB, 0], "LDA ($FB),Y"),
            ([0xD0, 0xFC, 0], "BNE $FFFE"),
        ] {
            assert_eq!(Instruction::decode(0, bytes).to_string(), text);
        }
    }

    #[test]
    fn a_label_stands_for_an_address_and_never_for_a_constant() {
        let listing = |bytes| Instruction::decode(0, bytes).listing(|_| Some(".pointer"));
        assert_eq!(listing([0xB1, 0xFB, 0]), "B1 FB       LDA (.pointer),Y");
        assert_eq!(listing([0xA9, 0xFB, 0]), "A9 FB       LDA #$FB");
    }

    /// The instruction at $0202, twos everywhere else, and the last address that was used.
    struct Probe([u8; 3], u16);

    impl Bus for Probe {
        fn read(&mut self, address: u16) -> u8 {
            self.1 = address;
            self.0.get(usize::from(address.wrapping_sub(0x0202))).copied().unwrap_or(2)
        }

        fn write(&mut self, address: u16, _: u8) {
            self.1 = address;
        }
    }

    #[test]
    fn the_cpu_agrees_with_every_length_and_direct_address() {
        for opcode in 0..=255 {
            let instruction = Instruction::decode(0x0202, [opcode, 0, 0x40]);
            let (mut cpu, mut bus) = (Cpu::default(), Probe(instruction.bytes, 0));
            cpu.reset(&mut bus);
            let has_jammed = cpu.step(&mut bus) == Poll::Jammed;
            assert_eq!(has_jammed, instruction.mnemonic() == "JAM", "{instruction}");
            if !["JAM", "BRK", "JSR", "JMP", "RTS", "RTI"].contains(&instruction.mnemonic()) {
                assert_eq!(cpu.pc(), instruction.next(), "{instruction}");
                if matches!(instruction.mode(), Mode::ZeroPage | Mode::Absolute) {
                    assert_eq!(Some(bus.1), instruction.target(), "{instruction}");
                }
            }
        }
    }
}
