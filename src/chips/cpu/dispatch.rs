//! A quicker way to an opcode's code than a jump table.
//!
//! A host foresees where a few hundred indirect jumps go, but thousands of two-way branches. Most
//! loops of a C64 program are longer than the first, so the common opcodes are found by halving.

/// Three in four instructions of some sixty demos and games. The first eight are the most common.
#[rustfmt::skip]
const COMMON: [u8; 24] = [
    0xD0, 0xA5, 0x85, 0xAD, 0x8D, 0xF0, 0xA9, 0xBD,
    0x10, 0x30, 0x90, 0xB0, 0x20, 0x60, 0x4C, 0x18, 0x88, 0xC8, 0xB1, 0xB9, 0x9D, 0xC9, 0xCD, 0x29,
];

/// Each opcode's place among them.
static RANKS: [u8; 256] = {
    let mut ranks = [COMMON.len() as u8; 256];
    let mut rank = 0;
    while rank < COMMON.len() {
        ranks[COMMON[rank] as usize] = rank as u8;
        rank += 1;
    }
    ranks
};

/// Calls `run` with the opcode. If that is inlined, each common opcode has code of its own.
#[inline(always)]
pub fn dispatch<T>(opcode: u8, run: impl FnOnce(u8) -> T) -> T {
    let rank = usize::from(RANKS[usize::from(opcode)]);
    macro_rules! among {
        ($first:expr;) => {
            run(const { COMMON[$first] })
        };
        ($first:expr; $half:literal $($smaller:literal)*) => {
            if rank < $first + $half {
                among!($first; $($smaller)*)
            } else {
                among!($first + $half; $($smaller)*)
            }
        };
    }
    if rank < 8 {
        among!(0; 4 2 1)
    } else if rank < 24 {
        among!(8; 8 4 2 1)
    } else {
        run(opcode)
    }
}
