//! Breakpoints, watchpoints and tracepoints, and which of them an instruction meets.

use std::collections::BTreeMap;
use std::ops::{BitOr, RangeInclusive};

use super::tracer::Scene;
use super::{Executed, Expression, Space, basic};
use crate::chips::cpu::Purpose;

/// A set, with the bits of VICE's binary protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operations(pub u8);

impl Operations {
    pub const LOAD: Operations = Operations(1);
    pub const STORE: Operations = Operations(2);
    pub const EXEC: Operations = Operations(4);
    /// The start of a BASIC line. The checkpoint's addresses are line numbers.
    pub const BASIC: Operations = Operations(8);

    pub fn contains(self, other: Operations) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether it is met once the instruction has run, and not before.
    pub fn is_access(self) -> bool {
        self == Operations::LOAD || self == Operations::STORE
    }
}

impl BitOr for Operations {
    type Output = Operations;

    fn bitor(self, other: Operations) -> Operations {
        Operations(self.0 | other.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    pub space: Space,
    pub start: u16,
    pub end: u16,
    pub operations: Operations,
    /// A tracepoint only reports.
    pub stops: bool,
    pub enabled: bool,
    /// It goes with its first hit.
    pub temporary: bool,
    pub hits: u32,
    /// How many more times it is passed.
    pub ignores: u32,
    pub condition: Option<Expression>,
}

/// Something that a CPU has done, or is about to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub operation: Operations,
    pub address: u16,
}

impl Deed {
    /// Its loads and stores. With `dummies`, also the reads whose byte is thrown away.
    pub fn accesses(done: &Executed, dummies: bool) -> impl Iterator<Item = Deed> + Clone {
        done.touches.iter().filter_map(move |touch| {
            let is_code = touch.address.wrapping_sub(done.registers.pc) < 3;
            let operation = match touch.purpose {
                Purpose::Fetch if is_code || !dummies => return None,
                Purpose::Fetch | Purpose::Load => Operations::LOAD,
                Purpose::Store { .. } => Operations::STORE,
            };
            Some(Deed { operation, address: touch.address })
        })
    }

    /// What comes next, now that `done` has run.
    pub fn ahead(
        space: Space,
        done: &Executed,
        scene: &Scene,
    ) -> impl Iterator<Item = Deed> + Clone + use<> {
        let look = scene.look();
        let is_jammed = space == Space::Computer && look.machine.is_jammed();
        let pc = look.registers(space).map(|registers| registers.pc).filter(|_| !is_jammed);
        let starts_statement = space == Space::Computer && basic::leads_to_statement(done);
        let line = starts_statement.then(|| look.basic().line_that_starts()).flatten();
        let deed = |operation| move |address| Deed { operation, address };
        pc.map(deed(Operations::EXEC)).into_iter().chain(line.map(deed(Operations::BASIC)))
    }

    /// Both.
    pub fn around<'a>(
        space: Space,
        done: &'a Executed,
        scene: &Scene,
        dummies: bool,
    ) -> impl Iterator<Item = Deed> + Clone + use<'a> {
        Deed::accesses(done, dummies).chain(Deed::ahead(space, done, scene))
    }
}

impl Checkpoint {
    pub fn new(space: Space, addresses: RangeInclusive<u16>, operations: Operations) -> Checkpoint {
        let (start, end) = addresses.into_inner();
        let (stops, enabled, temporary) = (true, true, false);
        let (hits, ignores, condition) = (0, 0, None);
        Checkpoint {
            space,
            start,
            end,
            operations,
            stops,
            enabled,
            temporary,
            hits,
            ignores,
            condition,
        }
    }

    /// The last of the deeds of its CPU that it is about, if its condition holds.
    pub fn meets(&self, deeds: impl Iterator<Item = Deed>, scene: &mut Scene) -> Option<Deed> {
        let is_about = |deed: &Deed| {
            self.operations.contains(deed.operation)
                && (self.start..=self.end).contains(&deed.address)
        };
        let deed = deeds.filter(is_about).last().filter(|_| self.enabled)?;
        self.condition.as_ref().is_none_or(|condition| scene.holds(condition)).then_some(deed)
    }
}

/// Checkpoints by their numbers, each with what has met it.
pub type Met = Vec<(u32, Deed)>;

/// By number.
#[derive(Default)]
pub struct Checkpoints {
    all: BTreeMap<u32, Checkpoint>,
    last_number: u32,
    /// For each space that has any, the operations that are watched at each address.
    maps: [Vec<u8>; 3],
    are_maps_stale: bool,
}

impl Checkpoints {
    pub fn add(&mut self, checkpoint: Checkpoint) -> u32 {
        self.last_number += 1;
        self.all.insert(self.last_number, checkpoint);
        self.are_maps_stale = true;
        self.last_number
    }

    pub fn remove(&mut self, number: u32) -> Option<Checkpoint> {
        self.are_maps_stale = true;
        self.all.remove(&number)
    }

    pub fn get(&self, number: u32) -> Option<&Checkpoint> {
        self.all.get(&number)
    }

    pub fn get_mut(&mut self, number: u32) -> Option<&mut Checkpoint> {
        self.are_maps_stale = true;
        self.all.get_mut(&number)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Checkpoint)> {
        self.all.iter().map(|(&number, checkpoint)| (number, checkpoint))
    }

    /// Must come between a change and a run.
    pub fn prepare(&mut self) {
        if !std::mem::take(&mut self.are_maps_stale) {
            return;
        }
        self.maps = Default::default();
        for checkpoint in self.all.values().filter(|checkpoint| checkpoint.enabled) {
            let map = &mut self.maps[checkpoint.space.index()];
            map.resize(0x10000, 0);
            let cells = map.get_mut(checkpoint.start.into()..=checkpoint.end.into());
            cells.into_iter().flatten().for_each(|cell| *cell |= checkpoint.operations.0);
        }
    }

    pub fn has_any_in(&self, space: Space) -> bool {
        !self.maps[space.index()].is_empty()
    }

    /// Those that the deeds meet, whatever their ignore counts.
    #[inline]
    pub fn met(
        &self,
        space: Space,
        deeds: impl Iterator<Item = Deed> + Clone,
        scene: &mut Scene,
    ) -> Met {
        let map = &self.maps[space.index()];
        let is_watched = |deed: Deed| {
            map.get(usize::from(deed.address)).is_some_and(|cell| cell & deed.operation.0 != 0)
        };
        if !deeds.clone().any(is_watched) {
            return Vec::new();
        }
        let here = self.iter().filter(|(_, checkpoint)| checkpoint.space == space);
        here.filter_map(|(number, it)| Some((number, it.meets(deeds.clone(), scene)?))).collect()
    }

    /// Counts a pass. If that is a hit, returns the checkpoint as it is then.
    pub fn count(&mut self, number: u32) -> Option<Checkpoint> {
        let checkpoint = self.all.get_mut(&number)?;
        if let Some(fewer) = checkpoint.ignores.checked_sub(1) {
            checkpoint.ignores = fewer;
            return None;
        }
        checkpoint.hits = checkpoint.hits.saturating_add(1);
        if checkpoint.temporary { self.remove(number) } else { Some(checkpoint.clone()) }
    }
}
