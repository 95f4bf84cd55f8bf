//! Which subroutines and interrupts are under way. A 6502 program may do anything with its stack, so
//! a call is over when control moves on with its return address gone, however that came about.

use super::{Bank, Executed, Look, Space};

const BRK: u8 = 0x00;
const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const RTS: u8 = 0x60;
const JMP_INDIRECT: u8 = 0x6C;
const TXS: u8 = 0x9A;
const JSR_CYCLES: u64 = 6;
const INTERRUPT_CYCLES: u64 = 7;
const STACK: u16 = 0x0100;
/// More than the stack can hold.
const MOST_FRAMES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    Call,
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub kind: FrameKind,
    /// The JSR, or the instruction that the interrupt will return to.
    pub from: u16,
    pub to: u16,
    /// Where its lowest byte lies in the stack's page.
    pub sp: u8,
}

impl Frame {
    /// The stack pointer once it has returned.
    pub fn floor(&self) -> u8 {
        self.sp.wrapping_add(if self.kind == FrameKind::Call { 1 } else { 2 })
    }

    /// Whether the stack still holds its return address.
    fn is_intact(&self, stack: impl Fn(u8) -> u8) -> bool {
        let pushed = [self.floor().wrapping_sub(1), self.floor()].map(stack);
        let expected =
            if self.kind == FrameKind::Call { self.from.wrapping_add(2) } else { self.from };
        u16::from_le_bytes(pushed) == expected
    }
}

pub fn is_return(done: &Executed) -> bool {
    matches!(done.opcode(), Some(RTS | RTI))
}

/// Cycles are the CPU's own: those in which the VIC-II or DMA holds it up do not count.
pub enum Change {
    /// In the innermost frame. A JSR counts for the routine that it calls.
    Spent(Option<Frame>, u64),
    /// With the cycles of the routines that it has called, but not those of interrupts.
    Left { frame: Frame, cycles: u64, is_recursive: bool, is_outermost: bool },
}

/// Those that have begun since it started to follow.
#[derive(Clone, Default)]
pub struct Calls {
    /// With the clock at the start of each.
    frames: Vec<(Frame, u64)>,
    /// Counts the CPU's accesses, and goes back at the end of an interrupt.
    clock: u64,
}

impl Calls {
    /// Within a call that has just pushed its return address, and left the stack pointer at `sp`.
    pub fn within(from: u16, to: u16, sp: u8) -> Calls {
        let frame = Frame { kind: FrameKind::Call, from, to, sp: sp.wrapping_add(1) };
        Calls { frames: vec![(frame, 0)], clock: JSR_CYCLES }
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The outermost first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = Frame> {
        self.frames.iter().map(|&(frame, _)| frame)
    }

    /// `pc` is where the CPU is after `done`.
    pub fn follow(&mut self, done: &Executed, pc: u16, mut tell: impl FnMut(Change)) {
        let (before, after, opcode, tell) = (done.registers, done.after, done.opcode(), &mut tell);
        let frame = |kind, from, to, sp: u8| Frame { kind, from, to, sp: sp.wrapping_add(1) };
        if opcode == Some(BRK) {
            self.enter(frame(FrameKind::Interrupt, before.pc.wrapping_add(2), after.pc, after.sp));
        } else if opcode == Some(JSR) {
            self.leave_below(before.sp, tell);
            // One routine that has pulled its return address may call another before it puts that back.
            if self.floor_of(1) == Some(before.sp) {
                self.leave(tell);
            }
            self.enter(frame(FrameKind::Call, before.pc, after.pc, after.sp));
        }
        self.spend(done.cycles.into(), tell);
        if matches!(opcode, Some(RTS | RTI | JMP_INDIRECT | TXS)) {
            self.leave_below(after.sp, tell);
            if self.floor_of(0) == Some(after.sp) {
                self.leave(tell);
            }
        }
        if done.is_interrupted {
            self.enter(frame(FrameKind::Interrupt, after.pc, pc, after.sp.wrapping_sub(3)));
            self.spend(INTERRUPT_CYCLES, tell);
        }
    }

    pub fn leave_all(&mut self, mut tell: impl FnMut(Change)) {
        (0..self.depth()).for_each(|_| self.leave(&mut tell));
    }

    /// Of the frame that has `inner` frames within it.
    fn floor_of(&self, inner: usize) -> Option<u8> {
        self.frames().rev().nth(inner).map(|frame| frame.floor())
    }

    fn spend(&mut self, cycles: u64, tell: &mut impl FnMut(Change)) {
        self.clock += cycles;
        tell(Change::Spent(self.frames().next_back(), cycles));
    }

    fn enter(&mut self, frame: Frame) {
        if self.frames.len() == MOST_FRAMES {
            self.frames.remove(0);
        }
        self.frames.push((frame, self.clock));
    }

    fn leave_below(&mut self, sp: u8, tell: &mut impl FnMut(Change)) {
        while self.floor_of(0).is_some_and(|floor| floor < sp) {
            self.leave(tell);
        }
    }

    fn leave(&mut self, tell: &mut impl FnMut(Change)) {
        let Some((frame, start)) = self.frames.pop() else { return };
        let is_recursive = self.frames().any(|outer| outer.to == frame.to);
        tell(Change::Left {
            frame,
            cycles: self.clock - start,
            is_recursive,
            is_outermost: self.frames.is_empty(),
        });
        if frame.kind == FrameKind::Interrupt {
            self.clock = start;
        }
    }

    /// What the stack holds, innermost first. Below the frames that have been followed, two bytes
    /// count as a call if they point at the end of a JSR.
    pub fn backtrace(&self, space: Space, look: &Look) -> Vec<Frame> {
        let stack = |at: u8| look.peek(space, Bank::Cpu, STACK + u16::from(at));
        let followed = |at| self.frames().rfind(|frame| frame.sp == at && frame.is_intact(stack));
        let guessed = |at: u8| {
            let from = u16::from_le_bytes([stack(at), stack(at.checked_add(1)?)]).wrapping_sub(2);
            let [opcode, low, high] = look.instruction(space, from).bytes;
            let frame =
                Frame { kind: FrameKind::Call, from, to: u16::from_le_bytes([low, high]), sp: at };
            (opcode == JSR && followed(at + 1).is_none()).then_some(frame)
        };
        let (mut frames, mut place) =
            (Vec::new(), look.registers(space).and_then(|it| it.sp.checked_add(1)));
        while let Some(at) = place {
            let frame = followed(at).or_else(|| guessed(at));
            place = frame.map_or(at, |frame| frame.floor().max(at)).checked_add(1);
            frames.extend(frame);
        }
        frames
    }
}
