//! What all who debug a session share: the checkpoints, and whether and why it has stopped.

use std::collections::VecDeque;

use super::checkpoint::{Checkpoints, Deed};
use super::disassembler::Instruction;
use super::goal::Journey;
use super::profile::Profile;
use super::tracer::{Scene, Watcher};
use super::{Beam, Checkpoint, Executed, Goal, Look, Operations, Registers, Space};
use crate::base::time::{Cycle, Moment};

/// Older ones are dropped, if nobody takes them.
const MOST_REPORTS: usize = 1 << 18;

#[derive(Clone, Debug)]
pub struct Hit {
    pub number: u32,
    /// As it is after the hit.
    pub checkpoint: Checkpoint,
    pub operation: Operations,
    pub address: u16,
    /// The one that has loaded or stored, or else the next.
    pub instruction: Instruction,
    pub registers: Registers,
    pub beam: Beam,
    pub cycle: Cycle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Asked,
    Checkpoint,
    Stepped,
    Jam,
    WentBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped {
    pub cause: Cause,
    /// The CPU that it is about.
    pub space: Space,
}

#[derive(Clone, Debug)]
pub enum Report {
    Hit(Hit),
    Jammed,
    Stopped(Stopped),
    /// At this address of the computer.
    Resumed(u16),
}

#[derive(Default)]
pub struct Debugger {
    pub(super) checkpoints: Checkpoints,
    pub stops_at_jam: bool,
    /// Whether a read counts whose byte is thrown away.
    pub watches_dummy_accesses: bool,
    pub profile: Option<Box<Profile>>,
    journey: Option<Journey>,
    stopped: Option<Stopped>,
    /// The last instruction of the computer that has had its chance to meet a breakpoint.
    passed: Option<(Moment, u16)>,
    last_hits: Vec<Hit>,
    reports: VecDeque<Report>,
}

/// The checkpoints.
impl Debugger {
    /// Returns its number.
    pub fn add(&mut self, checkpoint: Checkpoint) -> u32 {
        self.checkpoints.add(checkpoint)
    }

    /// As in VICE, whose files of commands count on it, numbers start again once all have gone.
    pub fn renumber_if_empty(&mut self) {
        if self.checkpoints().next().is_none() {
            self.checkpoints = Checkpoints::default();
        }
    }

    pub fn remove(&mut self, number: u32) -> Option<Checkpoint> {
        self.checkpoints.remove(number)
    }

    pub fn checkpoint(&self, number: u32) -> Option<&Checkpoint> {
        self.checkpoints.get(number)
    }

    /// Says whether there is one of that number.
    pub fn change(&mut self, number: u32, change: impl FnOnce(&mut Checkpoint)) -> bool {
        self.checkpoints.get_mut(number).map(change).is_some()
    }

    pub fn checkpoints(&self) -> impl Iterator<Item = (u32, &Checkpoint)> {
        self.checkpoints.iter()
    }

    /// Those of the present stop.
    pub fn last_hits(&self) -> &[Hit] {
        &self.last_hits
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports).into()
    }

    fn report(&mut self, report: Report) {
        if self.reports.len() == MOST_REPORTS {
            self.reports.pop_front();
        }
        self.reports.push_back(report);
    }
}

/// Stopping and going on.
impl Debugger {
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// Whether a step or the like is under way.
    pub fn has_goal(&self) -> bool {
        self.journey.is_some()
    }

    /// Whether a run has to go an instruction at a time for the sake of more than a profile.
    pub fn may_stop(&self) -> bool {
        self.has_goal() || Space::ALL.into_iter().any(|space| self.checkpoints.has_any_in(space))
    }

    pub fn stop(&mut self, cause: Cause, space: Space, look: &Look) {
        if self.stopped.is_none() {
            let stopped = Stopped { cause, space };
            (self.stopped, self.journey) = (Some(stopped), None);
            self.pass(look);
            self.report(Report::Stopped(stopped));
        }
    }

    pub fn go(&mut self, goal: Goal, look: &Look) {
        if self.stopped.take().is_some() {
            self.last_hits.clear();
            self.report(Report::Resumed(position(look).1));
        }
        self.journey = Journey::new(goal, look);
        match goal.space() {
            Some(Space::Computer) if look.machine.is_jammed() => {
                self.stop(Cause::Jam, Space::Computer, look)
            }
            Some(space) if look.registers(space).is_none() => {
                self.stop(Cause::Stepped, space, look)
            }
            Some(_) => self.pass(look),
            None => {}
        }
    }

    /// The machine has been taken back to where these checkpoints were met.
    pub fn went_back(&mut self, space: Space, met: &[(u32, Deed)], from: u16, look: &Look) {
        if self.stopped.take().is_some() {
            self.report(Report::Resumed(from));
        }
        self.last_hits.clear();
        let next = look.instruction(space, look.registers(space).unwrap_or_default().pc);
        for &(number, deed) in met {
            if let Some(checkpoint) = self.checkpoint(number).cloned() {
                self.announce(number, checkpoint, deed, next, look);
            }
        }
        self.stop(Cause::WentBack, space, look);
    }

    /// A goal of the computer's cannot be reached any more.
    pub fn note_jam(&mut self, look: &Look) {
        self.report(Report::Jammed);
        if self.stops_at_jam
            || self.journey.as_ref().is_some_and(|it| it.goal.space() == Some(Space::Computer))
        {
            self.stop(Cause::Jam, Space::Computer, look);
        }
    }

    /// Must come between a change of the checkpoints and a run or a search.
    pub fn prepare(&mut self) {
        self.checkpoints.prepare();
    }

    fn pass(&mut self, look: &Look) {
        self.passed = Some(position(look));
    }

    fn check(&mut self, space: Space, done: &Executed, scene: &mut Scene) {
        let deeds = Deed::around(space, done, scene, self.watches_dummy_accesses);
        let (met, look) = (self.checkpoints.met(space, deeds, scene), scene.look());
        if space == Space::Computer {
            self.pass(&look);
        }
        for (number, deed) in met {
            let Some(checkpoint) = self.checkpoints.count(number) else { continue };
            let instruction = match deed.operation.is_access() {
                true => Instruction::decode(done.registers.pc, done.bytes),
                false => look.instruction(space, look.registers(space).unwrap_or_default().pc),
            };
            self.announce(number, checkpoint, deed, instruction, &look);
        }
        if !self.last_hits.is_empty() {
            self.stop(Cause::Checkpoint, space, &look);
        }
    }

    fn announce(
        &mut self,
        number: u32,
        checkpoint: Checkpoint,
        deed: Deed,
        instruction: Instruction,
        look: &Look,
    ) {
        let (Deed { operation, address }, space) = (deed, checkpoint.space);
        let (registers, beam, cycle) =
            (look.registers(space).unwrap_or_default(), look.beam(), look.cycle(space));
        let hit =
            Hit { number, checkpoint, operation, address, instruction, registers, beam, cycle };
        if hit.checkpoint.stops {
            self.last_hits.push(hit.clone());
        }
        self.report(Report::Hit(hit));
    }
}

fn position(look: &Look) -> (Moment, u16) {
    (look.machine.moment(), look.registers(Space::Computer).unwrap_or_default().pc)
}

impl Watcher for Debugger {
    fn watches(&self, space: Space) -> bool {
        self.checkpoints.has_any_in(space)
            || self.journey.as_ref().is_some_and(|journey| journey.goal.space() == Some(space))
            || self.profile.is_some() && space == Space::Computer
    }

    /// An instruction that no other has led to, such as the first after a reset, may have a breakpoint too.
    fn begin(&mut self, scene: &mut Scene) {
        let look = scene.look();
        let is_new = self.passed != Some(position(&look)) && look.machine.is_at_instruction();
        if is_new && self.stopped.is_none() && self.checkpoints.has_any_in(Space::Computer) {
            self.check(Space::Computer, &Executed::default(), scene);
        }
    }

    fn note(&mut self, space: Space, done: &Executed, scene: &mut Scene) {
        if let (Space::Computer, Some(profile)) = (space, &mut self.profile) {
            profile.count(done, &scene.look());
        }
        if self.checkpoints.has_any_in(space) {
            self.check(space, done, scene);
        }
        let look = scene.look();
        let journey = self.journey.as_mut().filter(|journey| journey.goal.space() == Some(space));
        let has_jammed = space == Space::Computer && look.machine.is_jammed();
        if !has_jammed && journey.is_some_and(|journey| journey.follow(space, done, &look)) {
            self.stop(Cause::Stepped, space, &look);
        }
    }

    fn has_stopped(&self) -> bool {
        self.stopped.is_some()
    }
}
