//! What a debugger's panel asks of a live run, and which code it shows.

use anyhow::{Result, anyhow};

use super::live_run::{Host, LiveRun};
use super::shortcuts::Stride;
use crate::debug::{Back, Checkpoint, Goal, Instruction, Operations, Space};

impl<H: Host> LiveRun<H> {
    /// A machine that runs is stopped first.
    pub fn stride(&mut self, stride: Stride, space: Space) -> Result<()> {
        let goal = match stride {
            Stride::Into => Goal::Step(space, 1),
            Stride::Over => Goal::Next(space, 1),
            Stride::Out => Goal::Return(space),
            Stride::Back => return self.go_back(Back::Steps(space, 1)),
            Stride::BackToBreakpoint => return self.go_back(Back::Checkpoint),
        };
        self.stop();
        self.host.operate(|session| session.go(goal));
        Ok(())
    }

    pub fn go_back(&mut self, back: Back) -> Result<()> {
        self.stop();
        self.host.operate(|session| session.go_back(back)).map_err(|cause| anyhow!(cause))
    }

    /// The stop takes the place of a pause, which would hold up the next step.
    pub fn stop(&mut self) {
        self.set_paused(false);
        self.host.operate(|session| session.stop());
    }

    /// Sets a checkpoint on one address, or removes the one that is there.
    pub fn toggle_checkpoint(&mut self, space: Space, address: u16, operations: Operations) {
        self.host.operate(|session| {
            let debugger = session.debugger_mut();
            let is_it = |it: &Checkpoint| {
                (it.space, it.start, it.end, it.operations) == (space, address, address, operations)
            };
            let old = debugger.checkpoints().find(|(_, it)| is_it(it)).map(|(number, _)| number);
            if old.and_then(|number| debugger.remove(number)).is_none() {
                debugger.add(Checkpoint::new(space, address..=address, operations));
            }
        });
    }
}

/// The instructions from `start` on.
pub fn code(start: u16, peek: impl Fn(u16) -> u8) -> impl Iterator<Item = Instruction> {
    let first = Instruction::read(start, &peek);
    std::iter::successors(Some(first), move |last| Some(Instruction::read(last.next(), &peek)))
}

/// The address about `count` instructions before `address`. Code cannot be read backwards, so it is
/// read from further back, by which time it has usually found its step.
pub fn address_before(address: u16, count: usize, peek: impl Fn(u16) -> u8) -> u16 {
    let leads_there = |distance: u16| {
        let start = address.wrapping_sub(distance);
        let is_before =
            |instruction: &Instruction| instruction.address.wrapping_sub(start) < distance;
        let way: Vec<_> = code(start, &peek).take_while(is_before).collect();
        (way.last()?.next() == address).then(|| way[way.len().saturating_sub(count.max(1))].address)
    };
    (1..=3 * count as u16 + 12).rev().find_map(leads_there).unwrap_or(address.wrapping_sub(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_found_backwards_although_its_operands_look_like_instructions() {
        // LDA #$AD, STA $A920 and INX, over and over, also across the end of memory.
        let peek = |address: u16| {
            [0xA9, 0xAD, 0x8D, 0x20, 0xA9, 0xE8][(address as i16).rem_euclid(6) as usize]
        };
        assert_eq!([1, 2, 3].map(|count| address_before(606, count, peek)), [605, 602, 600]);
        assert_eq!(address_before(2, 2, peek), 0xFFFF);
    }
}
