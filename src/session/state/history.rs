//! The recent past of a session: a state every few frames, and a log of all that happened between
//! them. Going back is the nearest kept state and a replay.

use std::collections::VecDeque;

use super::packed::PackedMachine;
use crate::base::time::{Cycle, Moment};
use crate::machine::Machine;
use crate::session::{Command, Controls};

/// Two minutes of a PAL machine.
const MAX_STATES: usize = 1504;
/// Holds a minute even if all the RAM changes all the time.
const MAX_BYTES: usize = 60 << 20;

/// How often a session keeps a state without being told to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::session) enum Keeping {
    Never,
    /// Only the last two are kept.
    Rarely,
    ForDebugger,
}

impl Keeping {
    /// The CPU's accesses between two states. A run that `may_stop` is slow anyway.
    pub fn spacing(self, may_stop: bool) -> Option<Cycle> {
        match self {
            Keeping::Never => None,
            Keeping::Rarely => Some(30_000_000),
            Keeping::ForDebugger if may_stop => Some(100_000),
            Keeping::ForDebugger => Some(1_000_000),
        }
    }
}

#[derive(Clone)]
pub(in crate::session) enum Entry {
    /// The session ran to this moment, which the commands after it have for their time.
    RanTo(Moment),
    Did(Command),
}

pub(in crate::session) struct KeptState {
    pub cycle: Cycle,
    pub machine: PackedMachine,
    pub controls: Controls,
    pub disk_changes: u64,
    /// What happened from here to the next state, or to the present.
    pub log: Vec<Entry>,
}

#[derive(Default)]
pub(in crate::session) struct History {
    states: VecDeque<KeptState>,
    /// What the states take, but for the part of the oldest that it shared with those now gone.
    bytes: usize,
}

impl History {
    pub fn keep(&mut self, machine: &Machine, controls: &Controls, disk_changes: u64) {
        let earlier = self.states.back().map(|state| &state.machine);
        let Some(packed) = PackedMachine::of(machine, earlier) else {
            return;
        };
        self.bytes += packed.new_bytes();
        self.states.push_back(KeptState {
            cycle: machine.cycle(),
            machine: packed,
            controls: controls.clone(),
            disk_changes,
            log: Vec::new(),
        });
        self.forget_all_but(MAX_STATES);
    }

    pub fn forget_all_but(&mut self, states: usize) {
        while self.states.len() > states || self.bytes + self.shared_bytes() > MAX_BYTES {
            self.bytes -= self.states.pop_front().map_or(0, |state| state.machine.new_bytes());
        }
    }

    fn shared_bytes(&self) -> usize {
        self.states
            .front()
            .map_or(0, |oldest| oldest.machine.whole_bytes() - oldest.machine.new_bytes())
    }

    pub fn log_command(&mut self, command: Command) {
        if let Some(state) = self.states.back_mut() {
            state.log.push(Entry::Did(command));
        }
    }

    /// A run gives the same result however it is cut, so runs in a row are logged as one.
    pub fn log_run(&mut self, reached: Moment) {
        if let Some(KeptState { log, .. }) = self.states.back_mut() {
            log.pop_if(|entry| matches!(entry, Entry::RanTo(_)));
            log.push(Entry::RanTo(reached));
        }
    }

    pub fn oldest_cycle(&self) -> Option<Cycle> {
        self.states.front().map(|state| state.cycle)
    }

    pub fn newest_cycle(&self) -> Option<Cycle> {
        self.states.back().map(|state| state.cycle)
    }

    /// Of the newest state that is no later than `cycle`, or else of the oldest.
    fn place_by(&self, cycle: Cycle) -> usize {
        self.states.iter().rposition(|state| state.cycle <= cycle).unwrap_or(0)
    }

    pub fn state_by(&self, cycle: Cycle) -> Option<&KeptState> {
        self.states.get(self.place_by(cycle))
    }

    /// The same with the whole log since.
    pub fn state_and_log(&self, cycle: Cycle) -> Option<(&KeptState, VecDeque<Entry>)> {
        let later = self.states.iter().skip(self.place_by(cycle));
        Some((self.state_by(cycle)?, later.flat_map(|state| state.log.iter().cloned()).collect()))
    }

    /// The same, and makes it the newest state, with an empty log. The present must then go back to it.
    pub fn cut_after(&mut self, cycle: Cycle) -> Option<(&KeptState, VecDeque<Entry>)> {
        let (place, (_, log)) = (self.place_by(cycle), self.state_and_log(cycle)?);
        self.bytes -=
            self.states.drain(place + 1..).map(|state| state.machine.new_bytes()).sum::<usize>();
        self.states[place].log.clear();
        Some((&self.states[place], log))
    }

    /// Takes out the newest state that is no later than `cycle`, with the whole log since, and
    /// forgets the later ones. The present must then go back to it.
    pub fn take_state_by(&mut self, cycle: Cycle) -> Option<KeptState> {
        let place = self.states.iter().rposition(|state| state.cycle <= cycle)?;
        let taken = self.states.drain(place..);
        let taken = taken.inspect(|state| self.bytes -= state.machine.new_bytes());
        taken.reduce(|mut state, later| {
            state.log.extend(later.log);
            state
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Model, Roms};
    use crate::session::state::rewind::FRAMES_BETWEEN_STATES;
    use crate::session::{Session, Turbo};

    #[test]
    fn a_minute_fits_even_if_all_the_ram_keeps_changing() {
        let Session { mut machine, controls, .. } =
            Session::new(Machine::new(Model::Ntsc, Roms::built_in(), None, 0), Turbo::Off);
        let mut history = History::default();
        for round in 0..1000 {
            machine.write_ram(0, &[round as u8; 0x10000]);
            history.keep(&machine, &controls, 0);
        }
        assert!(history.bytes <= MAX_BYTES);
        let frames = history.states.len() as u32 * FRAMES_BETWEEN_STATES;
        assert!(frames >= 60 * 60, "{frames}");
    }

    #[test]
    fn the_largest_reu_counts_once_against_the_limit() {
        let reu = crate::expansion::ExtraRam::Reu("16m".parse().unwrap());
        let machine = Machine::new(Model::Pal, Roms::built_in(), None, 0).with_extra_ram(Some(reu));
        let (Session { machine, controls, .. }, mut history) =
            (Session::new(machine, Turbo::Off), History::default());
        (0..20).for_each(|_| history.keep(&machine, &controls, 0));
        assert!((16 << 20..18 << 20).contains(&history.bytes), "{}", history.bytes);
        history.bytes -= history.states.pop_front().unwrap().machine.new_bytes();
        assert!((16 << 20..18 << 20).contains(&(history.bytes + history.shared_bytes())));
    }
}
