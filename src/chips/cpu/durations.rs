//! How long an instruction can take, with every page crossed and every branch taken.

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
