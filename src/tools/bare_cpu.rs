//! The CPU alone on flat memory: the benchmark measures what the other chips cost against it.

use crate::chips::cpu::{Bus, Cpu, dispatch};

struct Flat<'a> {
    memory: &'a mut [u8; 0x10000],
    cycles: u64,
}

impl Bus for Flat<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.memory[usize::from(address)] = value;
    }
}

/// Runs from the reset vector for at least `cycles`.
#[inline(never)]
pub fn run(memory: &mut [u8; 0x10000], cycles: u64) {
    let mut started = Cpu::default();
    started.reset(&mut Flat { memory, cycles: 0 });
    let (mut cpu, mut bus) = (started, Flat { memory, cycles: 0 });
    while bus.cycles < cycles {
        dispatch(
            bus.memory[usize::from(cpu.pc())],
            #[inline(always)]
            |opcode| cpu.step_as(opcode, &mut bus),
        );
    }
}
