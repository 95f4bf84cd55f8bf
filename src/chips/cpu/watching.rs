//! What a debugger sees of the CPU: its registers, and each access of an instruction.

use super::{Bus, Cpu, Jump, Poll};
use crate::base::time::Moment;

/// The registers of the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers {
    /// The address of the next instruction.
    pub pc: u16,
    /// The accumulator.
    pub a: u8,
    /// The first index register.
    pub x: u8,
    /// The second index register.
    pub y: u8,
    /// The stack pointer.
    pub sp: u8,
    /// `NV-BDIZC`. Bit 5 always reads as set, and B as clear.
    pub flags: u8,
}

impl Cpu {
    pub fn registers(&self) -> Registers {
        let Cpu { pc, a, x, y, s: sp, .. } = *self;
        Registers { pc, a, x, y, sp, flags: self.status() }
    }

    pub fn set_registers(&mut self, Registers { pc, a, x, y, sp, flags }: Registers) {
        (self.pc, self.a, self.x, self.y, self.s) = (pc, a, x, y, sp);
        self.set_status(flags);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A read of the instruction itself, or one whose byte is thrown away.
    Fetch,
    Load,
    Store {
        /// What the RAM at that address held.
        old: u8,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub address: u16,
    pub purpose: Purpose,
}

/// An instruction that has run, with the interrupt sequence and the DMA that followed it.
#[derive(Clone, Debug, Default)]
pub struct Executed {
    /// On the clock of its own CPU.
    pub start: Moment,
    /// Before the instruction, and after it but before any interrupt.
    pub registers: Registers,
    pub after: Registers,
    pub bytes: [u8; 3],
    pub touches: Vec<Touch>,
    /// How many of them are the instruction's own. None, if only the end of a DMA was seen.
    pub cycles: u8,
    pub is_interrupted: bool,
}

/// A bus that can be watched.
pub trait Watched: Bus {
    /// What a read would give, without its side effects.
    fn peek(&self, address: u16) -> u8;
    fn peek_ram(&self, address: u16) -> u8;
}

impl Executed {
    /// Runs an instruction, and becomes its record.
    #[inline(never)]
    pub fn run(&mut self, start: Moment, cpu: &mut Cpu, bus: &mut dyn Watched) -> Poll {
        (self.start, self.registers, self.is_interrupted) = (start, cpu.registers(), false);
        self.bytes = [0, 1, 2].map(|offset| bus.peek(cpu.pc.wrapping_add(offset)));
        self.touches.clear();
        let poll = cpu.step(&mut Watching { bus, touches: &mut self.touches });
        (self.after, self.cycles) = (cpu.registers(), self.touches.len() as u8);
        // An immediate operand is read as any other, but is part of the instruction.
        self.touches.iter_mut().take(2).for_each(|touch| touch.purpose = Purpose::Fetch);
        poll
    }

    pub fn interrupt(&mut self, cpu: &mut Cpu, bus: &mut dyn Watched) {
        (self.after, self.is_interrupted) = (cpu.registers(), true);
        cpu.interrupt(&mut Watching { bus, touches: &mut self.touches });
    }

    pub fn forget(&mut self) {
        self.touches.clear();
        (self.cycles, self.is_interrupted) = (0, false);
    }

    pub fn opcode(&self) -> Option<u8> {
        (self.cycles > 0).then_some(self.bytes[0])
    }

    /// As if the RAM at `address` had held `value` all along.
    pub fn replace_old(&mut self, address: u16, value: u8) {
        for touch in self.touches.iter_mut().filter(|touch| touch.address == address) {
            if let Purpose::Store { old } = &mut touch.purpose {
                *old = value;
            }
        }
    }

    /// Each address that it stored to, with what the RAM there held.
    pub fn stores(&self) -> impl DoubleEndedIterator<Item = (u16, u8)> {
        self.touches.iter().filter_map(|touch| match touch.purpose {
            Purpose::Store { old } => Some((touch.address, old)),
            _ => None,
        })
    }
}

/// Notes each access, and passes it on.
struct Watching<'a> {
    bus: &'a mut dyn Watched,
    touches: &'a mut Vec<Touch>,
}

impl Bus for Watching<'_> {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.touches.push(Touch { address, purpose: Purpose::Fetch });
        self.bus.read(address)
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        let old = self.bus.peek_ram(address);
        self.touches.push(Touch { address, purpose: Purpose::Store { old } });
        self.bus.write(address, value);
    }

    fn was_stalled(&self) -> bool {
        self.bus.was_stalled()
    }

    fn take_nmi(&mut self) -> bool {
        self.bus.take_nmi()
    }

    fn note_jump(&mut self, jump: Jump, from: u16, to: u16) {
        self.bus.note_jump(jump, from, to);
    }

    fn note_loads(&mut self, reads: usize) {
        self.touches.iter_mut().rev().take(reads).for_each(|touch| touch.purpose = Purpose::Load);
    }
}
