//! What to look for in the past, which is replayed before these watchers.

use std::collections::VecDeque;

use super::calls::Calls;
use super::checkpoint::{Checkpoints, Deed, Met};
use super::tracer::{Scene, Watcher};
use super::{Debugger, Executed, Look, Operations, Space, basic};
use crate::base::time::{Cycle, Moment};

/// Where to go back to. That is always the start of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Back {
    Steps(Space, u32),
    /// The last checkpoint that would have stopped the machine, whatever its ignore count.
    Checkpoint,
    /// The last instruction that stored to this address.
    Write(Space, u16),
    /// So many statements of BASIC.
    Statements(u32),
}

impl Back {
    /// How many instructions have to be found.
    pub fn count(self) -> usize {
        match self {
            Back::Steps(_, count) | Back::Statements(count) => count.max(1) as usize,
            Back::Checkpoint | Back::Write(..) => 1,
        }
    }
}

/// Where the past ends for each CPU. A drive may have run a little further than it is shown.
#[derive(Clone, Copy)]
pub struct Present(Moment, [Cycle; 3]);

impl Present {
    pub fn of(look: &Look) -> Present {
        Present(look.machine.moment(), Space::ALL.map(|space| look.cycle(space)))
    }

    fn follows(self, space: Space, done: &Executed, scene: &Scene) -> bool {
        let Present(moment, cycles) = self;
        space == Space::Computer
            || scene.look().machine.moment() < moment
            || done.start.cycle < cycles[space.index()]
    }
}

/// An instruction of the past.
#[derive(Clone)]
pub struct Found {
    pub space: Space,
    pub done: Executed,
    /// The computer's time when it was seen to be over.
    seen: Moment,
    pub met: Met,
}

impl Found {
    /// For a drive's, the computer's time by which it is over.
    pub fn moment(&self) -> Moment {
        if self.space == Space::Computer { self.done.start } else { self.seen }
    }
}

/// Keeps the last few instructions of a kind.
pub struct Search<'a> {
    back: Back,
    checkpoints: &'a Checkpoints,
    dummies: bool,
    present: Present,
    /// How many more instructions it looks at.
    pub budget: u64,
    /// For each CPU: the instruction that it was last seen in front of, and what that met.
    ahead: [Option<(u16, Met)>; 3],
    starts_statement: bool,
    wanted: usize,
    /// Oldest first.
    pub found: VecDeque<Found>,
}

impl<'a> Search<'a> {
    pub fn new(
        back: Back,
        wanted: usize,
        budget: u64,
        debugger: &'a Debugger,
        present: Present,
    ) -> Search<'a> {
        Search {
            back,
            checkpoints: &debugger.checkpoints,
            dummies: debugger.watches_dummy_accesses,
            present,
            budget,
            ahead: Default::default(),
            starts_statement: false,
            wanted,
            found: VecDeque::new(),
        }
    }

    /// The checkpoints that were met before the instruction or by it.
    fn met(&mut self, space: Space, done: &Executed, scene: &mut Scene) -> Met {
        let (checkpoints, pc) = (self.checkpoints, done.registers.pc);
        let mut met = match self.ahead[space.index()].take() {
            Some((seen, met)) if seen == pc => met,
            // After a reset or a new PC. Only a condition could tell that this comes late.
            _ => {
                let deed = Deed { operation: Operations::EXEC, address: pc };
                let mut met = checkpoints.met(space, [deed].into_iter(), scene);
                met.retain(|&(number, _)| {
                    checkpoints.get(number).is_some_and(|it| it.condition.is_none())
                });
                met
            }
        };
        met.extend(checkpoints.met(space, Deed::accesses(done, self.dummies), scene));
        met.retain(|&(number, _)| checkpoints.get(number).is_some_and(|it| it.stops));
        let next = scene.look().registers(space).unwrap_or_default().pc;
        self.ahead[space.index()] =
            Some((next, checkpoints.met(space, Deed::ahead(space, done, scene), scene)));
        met
    }
}

impl Watcher for Search<'_> {
    fn watches(&self, space: Space) -> bool {
        match self.back {
            Back::Steps(watched, _) | Back::Write(watched, _) => space == watched,
            Back::Checkpoint => self.checkpoints.has_any_in(space),
            Back::Statements(_) => space == Space::Computer,
        }
    }

    fn note(&mut self, space: Space, done: &Executed, scene: &mut Scene) {
        let mut met = Vec::new();
        let is_wanted = match self.back {
            Back::Steps(..) => true,
            Back::Write(_, address) => done.stores().any(|(stored, _)| stored == address),
            Back::Checkpoint => {
                met = self.met(space, done, scene);
                !met.is_empty()
            }
            Back::Statements(_) => {
                let starts =
                    basic::leads_to_statement(done) && scene.look().basic().line().is_some();
                std::mem::replace(&mut self.starts_statement, starts)
            }
        };
        self.budget = self.budget.saturating_sub(1);
        if is_wanted && self.present.follows(space, done, scene) && done.opcode().is_some() {
            let seen = scene.look().machine.moment();
            self.found.push_back(Found { space, done: done.clone(), seen, met });
            if self.found.len() > self.wanted {
                self.found.pop_front();
            }
        }
    }

    fn has_stopped(&self) -> bool {
        self.budget == 0
    }
}

/// Stops a drive at one of its cycles.
pub struct DriveStop {
    pub space: Space,
    pub cycle: Cycle,
    pub is_there: bool,
}

impl Watcher for DriveStop {
    fn watches(&self, space: Space) -> bool {
        space == self.space
    }

    fn begin(&mut self, scene: &mut Scene) {
        self.is_there = scene.look().cycle(self.space) == self.cycle;
    }

    fn note(&mut self, _: Space, _: &Executed, scene: &mut Scene) {
        self.begin(scene);
    }

    fn has_stopped(&self) -> bool {
        self.is_there
    }
}

/// Follows the calls of a CPU.
pub struct CallWatch {
    pub space: Space,
    pub calls: Calls,
    pub present: Present,
}

impl Watcher for CallWatch {
    fn watches(&self, space: Space) -> bool {
        space == self.space
    }

    fn note(&mut self, space: Space, done: &Executed, scene: &mut Scene) {
        if self.present.follows(space, done, scene) {
            self.calls.follow(done, scene.look().registers(space).unwrap_or_default().pc, |_| ());
        }
    }
}
