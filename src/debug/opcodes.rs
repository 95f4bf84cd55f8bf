//! The name and the addressing mode of each opcode. The undocumented ones are named as in VICE.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Implied,
    Accumulator,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
    Relative,
}

use Mode::{
    Absolute as ABS, AbsoluteX as ABX, AbsoluteY as ABY, Accumulator as ACC, Immediate as IMM,
    Implied as IMP, Indirect as IND, IndirectX as IZX, IndirectY as IZY, Relative as REL,
    ZeroPage as ZP, ZeroPageX as ZPX, ZeroPageY as ZPY,
};

impl Mode {
    /// Of the whole instruction.
    pub fn length(self) -> usize {
        match self {
            IMP | ACC => 1,
            IMM | ZP | ZPX | ZPY | IZX | IZY | REL => 2,
            ABS | ABX | ABY | IND => 3,
        }
    }

    /// What is written before and after the operand.
    pub fn punctuation(self) -> (&'static str, &'static str) {
        match self {
            IMP | ACC | ZP | ABS | REL => ("", ""),
            IMM => ("#", ""),
            ZPX | ABX => ("", ",X"),
            ZPY | ABY => ("", ",Y"),
            IND => ("(", ")"),
            IZX => ("(", ",X)"),
            IZY => ("(", "),Y"),
        }
    }
}

#[rustfmt::skip]
pub static OPCODES: [(&str, Mode); 256] = [
    ("BRK", IMP),  ("ORA", IZX),  ("JAM", IMP),  ("SLO", IZX),  // $00
    ("NOOP", ZP),  ("ORA", ZP),   ("ASL", ZP),   ("SLO", ZP),   // $04
    ("PHP", IMP),  ("ORA", IMM),  ("ASL", ACC),  ("ANC", IMM),  // $08
    ("NOOP", ABS), ("ORA", ABS),  ("ASL", ABS),  ("SLO", ABS),  // $0C
    ("BPL", REL),  ("ORA", IZY),  ("JAM", IMP),  ("SLO", IZY),  // $10
    ("NOOP", ZPX), ("ORA", ZPX),  ("ASL", ZPX),  ("SLO", ZPX),  // $14
    ("CLC", IMP),  ("ORA", ABY),  ("NOOP", IMP), ("SLO", ABY),  // $18
    ("NOOP", ABX), ("ORA", ABX),  ("ASL", ABX),  ("SLO", ABX),  // $1C
    ("JSR", ABS),  ("AND", IZX),  ("JAM", IMP),  ("RLA", IZX),  // $20
    ("BIT", ZP),   ("AND", ZP),   ("ROL", ZP),   ("RLA", ZP),   // $24
    ("PLP", IMP),  ("AND", IMM),  ("ROL", ACC),  ("ANC", IMM),  // $28
    ("BIT", ABS),  ("AND", ABS),  ("ROL", ABS),  ("RLA", ABS),  // $2C
    ("BMI", REL),  ("AND", IZY),  ("JAM", IMP),  ("RLA", IZY),  // $30
    ("NOOP", ZPX), ("AND", ZPX),  ("ROL", ZPX),  ("RLA", ZPX),  // $34
    ("SEC", IMP),  ("AND", ABY),  ("NOOP", IMP), ("RLA", ABY),  // $38
    ("NOOP", ABX), ("AND", ABX),  ("ROL", ABX),  ("RLA", ABX),  // $3C
    ("RTI", IMP),  ("EOR", IZX),  ("JAM", IMP),  ("SRE", IZX),  // $40
    ("NOOP", ZP),  ("EOR", ZP),   ("LSR", ZP),   ("SRE", ZP),   // $44
    ("PHA", IMP),  ("EOR", IMM),  ("LSR", ACC),  ("ASR", IMM),  // $48
    ("JMP", ABS),  ("EOR", ABS),  ("LSR", ABS),  ("SRE", ABS),  // $4C
    ("BVC", REL),  ("EOR", IZY),  ("JAM", IMP),  ("SRE", IZY),  // $50
    ("NOOP", ZPX), ("EOR", ZPX),  ("LSR", ZPX),  ("SRE", ZPX),  // $54
    ("CLI", IMP),  ("EOR", ABY),  ("NOOP", IMP), ("SRE", ABY),  // $58
    ("NOOP", ABX), ("EOR", ABX),  ("LSR", ABX),  ("SRE", ABX),  // $5C
    ("RTS", IMP),  ("ADC", IZX),  ("JAM", IMP),  ("RRA", IZX),  // $60
    ("NOOP", ZP),  ("ADC", ZP),   ("ROR", ZP),   ("RRA", ZP),   // $64
    ("PLA", IMP),  ("ADC", IMM),  ("ROR", ACC),  ("ARR", IMM),  // $68
    ("JMP", IND),  ("ADC", ABS),  ("ROR", ABS),  ("RRA", ABS),  // $6C
    ("BVS", REL),  ("ADC", IZY),  ("JAM", IMP),  ("RRA", IZY),  // $70
    ("NOOP", ZPX), ("ADC", ZPX),  ("ROR", ZPX),  ("RRA", ZPX),  // $74
    ("SEI", IMP),  ("ADC", ABY),  ("NOOP", IMP), ("RRA", ABY),  // $78
    ("NOOP", ABX), ("ADC", ABX),  ("ROR", ABX),  ("RRA", ABX),  // $7C
    ("NOOP", IMM), ("STA", IZX),  ("NOOP", IMM), ("SAX", IZX),  // $80
    ("STY", ZP),   ("STA", ZP),   ("STX", ZP),   ("SAX", ZP),   // $84
    ("DEY", IMP),  ("NOOP", IMM), ("TXA", IMP),  ("ANE", IMM),  // $88
    ("STY", ABS),  ("STA", ABS),  ("STX", ABS),  ("SAX", ABS),  // $8C
    ("BCC", REL),  ("STA", IZY),  ("JAM", IMP),  ("SHA", IZY),  // $90
    ("STY", ZPX),  ("STA", ZPX),  ("STX", ZPY),  ("SAX", ZPY),  // $94
    ("TYA", IMP),  ("STA", ABY),  ("TXS", IMP),  ("SHS", ABY),  // $98
    ("SHY", ABX),  ("STA", ABX),  ("SHX", ABY),  ("SHA", ABY),  // $9C
    ("LDY", IMM),  ("LDA", IZX),  ("LDX", IMM),  ("LAX", IZX),  // $A0
    ("LDY", ZP),   ("LDA", ZP),   ("LDX", ZP),   ("LAX", ZP),   // $A4
    ("TAY", IMP),  ("LDA", IMM),  ("TAX", IMP),  ("LXA", IMM),  // $A8
    ("LDY", ABS),  ("LDA", ABS),  ("LDX", ABS),  ("LAX", ABS),  // $AC
    ("BCS", REL),  ("LDA", IZY),  ("JAM", IMP),  ("LAX", IZY),  // $B0
    ("LDY", ZPX),  ("LDA", ZPX),  ("LDX", ZPY),  ("LAX", ZPY),  // $B4
    ("CLV", IMP),  ("LDA", ABY),  ("TSX", IMP),  ("LAS", ABY),  // $B8
    ("LDY", ABX),  ("LDA", ABX),  ("LDX", ABY),  ("LAX", ABY),  // $BC
    ("CPY", IMM),  ("CMP", IZX),  ("NOOP", IMM), ("DCP", IZX),  // $C0
    ("CPY", ZP),   ("CMP", ZP),   ("DEC", ZP),   ("DCP", ZP),   // $C4
    ("INY", IMP),  ("CMP", IMM),  ("DEX", IMP),  ("SBX", IMM),  // $C8
    ("CPY", ABS),  ("CMP", ABS),  ("DEC", ABS),  ("DCP", ABS),  // $CC
    ("BNE", REL),  ("CMP", IZY),  ("JAM", IMP),  ("DCP", IZY),  // $D0
    ("NOOP", ZPX), ("CMP", ZPX),  ("DEC", ZPX),  ("DCP", ZPX),  // $D4
    ("CLD", IMP),  ("CMP", ABY),  ("NOOP", IMP), ("DCP", ABY),  // $D8
    ("NOOP", ABX), ("CMP", ABX),  ("DEC", ABX),  ("DCP", ABX),  // $DC
    ("CPX", IMM),  ("SBC", IZX),  ("NOOP", IMM), ("ISB", IZX),  // $E0
    ("CPX", ZP),   ("SBC", ZP),   ("INC", ZP),   ("ISB", ZP),   // $E4
    ("INX", IMP),  ("SBC", IMM),  ("NOP", IMP),  ("USBC", IMM), // $E8
    ("CPX", ABS),  ("SBC", ABS),  ("INC", ABS),  ("ISB", ABS),  // $EC
    ("BEQ", REL),  ("SBC", IZY),  ("JAM", IMP),  ("ISB", IZY),  // $F0
    ("NOOP", ZPX), ("SBC", ZPX),  ("INC", ZPX),  ("ISB", ZPX),  // $F4
    ("SED", IMP),  ("SBC", ABY),  ("NOOP", IMP), ("ISB", ABY),  // $F8
    ("NOOP", ABX), ("SBC", ABX),  ("INC", ABX),  ("ISB", ABX),  // $FC
];
