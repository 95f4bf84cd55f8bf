//! What can be told of an instruction before it runs: how long it can take, with every page crossed
//! and every branch taken, and whether it only reads.

pub const LONGEST_INSTRUCTION: i32 = 8;

/// By the low five bits of the opcode, which choose the addressing mode.
const LOADS_AND_STORES: [u8; 32] = [
    2, 6, 2, 6, 3, 3, 3, 3, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6, 2, 6, 4, 4, 4, 4, 2, 5, 2, 5, 5, 5, 5, 5,
];
/// The other opcodes include those that read, change and write.
const OTHERS: [u8; 32] = [
    2, 6, 2, 8, 3, 3, 5, 5, 2, 2, 2, 2, 4, 4, 6, 6, 4, 6, 2, 8, 4, 4, 6, 6, 2, 5, 2, 7, 5, 5, 7, 7,
];

static MOST_CYCLES: [u8; 256] = {
    let mut cycles = [0; 256];
    let mut opcode = 0;
    while opcode < 256 {
        cycles[opcode] = match opcode {
            0x00 => 7,
            0x20 | 0x40 | 0x60 => 6,
            0x6C => 5,
            0x28 | 0x68 => 4,
            0x08 | 0x48 | 0x4C => 3,
            0x80..0xC0 => LOADS_AND_STORES[opcode % 32],
            _ => OTHERS[opcode % 32],
        };
        opcode += 1;
    }
    cycles
};

#[inline(always)]
pub fn most_cycles(opcode: u8) -> i32 {
    MOST_CYCLES[usize::from(opcode)].into()
}

/// Where an instruction reads that writes nothing and leaves the I flag alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// In the zero page, the stack, and the page of the byte that follows it.
    Nearby,
    /// There, and in the page that its operand names or the next.
    Absolute,
    /// Anywhere, or it is no such instruction.
    Other,
}

static READS: [Reads; 256] = {
    let mut reads = [Reads::Other; 256];
    let mut opcode = 0;
    while opcode < 256 {
        let loads = matches!(opcode, 0xA0..0xC0) || opcode % 4 < 2 && !matches!(opcode, 0x80..0xA0);
        reads[opcode] = match (opcode, opcode % 32) {
            (0x08 | 0x28 | 0x48 | 0x58 | 0x78 | 0x6C, _) => Reads::Other,
            (0x4C | 0xA0 | 0xA2 | 0xC0 | 0xE0, _) | (_, 0x08..=0x0A | 0x10 | 0x18) => Reads::Nearby,
            (_, 0x04..=0x07 | 0x14..=0x17) if loads => Reads::Nearby,
            (_, 0x0C..=0x0F | 0x19 | 0x1C..=0x1F) if loads => Reads::Absolute,
            _ => Reads::Other,
        };
        opcode += 1;
    }
    reads
};

#[inline(always)]
pub fn reads_of(opcode: u8) -> Reads {
    READS[usize::from(opcode)]
}
