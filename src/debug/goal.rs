//! How far a machine is to run, and how far it has come.

use super::calls::{self, Calls, Change, FrameKind};
use super::{Executed, Look, Space, basic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Run,
    /// So many instructions. An interrupt is entered.
    Step(Space, u32),
    /// The same, where a call or an interrupt is part of the instruction that it follows.
    Next(Space, u32),
    /// Until the routine under way has returned.
    Return(Space),
    /// So many statements of BASIC.
    Statement(u32),
    /// To the start of another line of source code, with `over` not in a routine that this one calls.
    SourceLine {
        over: bool,
    },
}

impl Goal {
    pub fn space(self) -> Option<Space> {
        match self {
            Goal::Run => None,
            Goal::Step(space, _) | Goal::Next(space, _) | Goal::Return(space) => Some(space),
            Goal::Statement(_) | Goal::SourceLine { .. } => Some(Space::Computer),
        }
    }
}

pub struct Journey {
    /// Its count is of what is left.
    pub goal: Goal,
    calls: Calls,
    /// Where it began.
    sp: u8,
    pc: u16,
}

impl Journey {
    pub fn new(goal: Goal, look: &Look) -> Option<Journey> {
        let registers = look.registers(goal.space()?).unwrap_or_default();
        Some(Journey { goal, calls: Calls::default(), sp: registers.sp, pc: registers.pc })
    }

    /// Says whether the goal has been reached.
    pub fn follow(&mut self, space: Space, done: &Executed, look: &Look) -> bool {
        let pc = look.registers(space).unwrap_or_default().pc;
        // Whether a return would be that of the routine itself, and not of one that it has called.
        let mut is_own = self.calls.depth() == 0;
        self.calls.follow(done, pc, |change| {
            is_own |= matches!(change, Change::Left { frame, is_outermost: true, .. } if frame.floor() < done.after.sp)
        });
        let is_outside = self.calls.depth() == 0;
        let count = |left: &mut u32| {
            *left = left.saturating_sub(1);
            *left == 0
        };
        match &mut self.goal {
            Goal::Run => false,
            Goal::Step(_, left) => count(left),
            Goal::Next(_, left) => is_outside && count(left),
            // An RTS to an address that the routine has pushed itself is only a jump.
            Goal::Return(_) if calls::is_return(done) && is_own => {
                let is_gone = done.after.sp.wrapping_sub(self.sp).wrapping_sub(1) < 0x80;
                if is_gone {
                    self.goal = Goal::Next(space, 1);
                }
                is_gone && is_outside
            }
            Goal::Return(_) => false,
            Goal::Statement(left) => {
                basic::leads_to_statement(done) && look.basic().line().is_some() && count(left)
            }
            Goal::SourceLine { over } => {
                let is_interrupted = self.calls.frames().any(|frame| frame.kind != FrameKind::Call);
                let is_new =
                    pc == self.pc || look.symbols.source_at(pc) != look.symbols.source_at(self.pc);
                (is_outside || !*over && !is_interrupted)
                    && look.symbols.starts_line(pc)
                    && !look.machine.shows_rom_at(pc)
                    && is_new
            }
        }
    }
}
