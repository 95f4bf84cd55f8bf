//! A debugger's questions about the past, and going back to an instruction. Nothing is recorded while
//! the machine runs: the answers come from replaying a copy.

use std::collections::VecDeque;

use super::history::{Entry, KeptState};
use crate::base::time::{Cycle, Moment};
use crate::debug::search::{CallWatch, DriveStop, Found, Present, Search};
use crate::debug::tracer::{Nobody, Scene, Watcher};
use crate::debug::{Back, Calls, Executed, Frame, Space};
use crate::session::{Halt, Session, Turbo};

/// A replay is watched for this long before it counts, so that a drive has records by then.
const LEAD_IN: Cycle = 200;
/// The past is searched in stretches that grow to this many accesses.
const LONGEST_STRETCH: Cycle = 8_000_000;
/// A search is given up after this many instructions, which is some minutes of a C64.
const MOST_SEARCHED: u64 = 60_000_000;
/// Calls are followed for this many accesses. Older ones are found on the stack.
const CALLS_FOLLOWED: Cycle = 100_000;
/// Going back keeps a state this long before its replay has to start, for the next steps back.
const SPARE: Cycle = 4_000;

/// A session at an earlier moment, and the log from there on.
pub(in crate::session) struct Past {
    pub session: Session,
    log: VecDeque<Entry>,
}

impl Past {
    pub fn run_to(&mut self, end: impl Into<Moment>, watcher: &mut dyn Watcher) {
        self.session.follow_log(&mut self.log, end.into(), watcher);
    }

    fn finish(&mut self, watcher: &mut dyn Watcher) {
        Scene::new(&mut self.session.machine, &self.session.symbols).finish(watcher);
    }

    /// As `run_to`, and on to the end of a DMA that is under way then.
    fn run_past(&mut self, end: Moment, watcher: &mut dyn Watcher) {
        self.run_to(end, watcher);
        while !self.session.machine.is_at_instruction()
            && !self.log.is_empty()
            && !watcher.has_stopped()
        {
            self.run_to(self.session.machine.cycle() + 64, watcher);
        }
    }
}

impl Session {
    /// At the last state that was kept by `cycle`, or else at the oldest.
    pub(in crate::session) fn past(&self, cycle: Cycle) -> Option<Past> {
        let (state, log) = self.history.as_ref()?.state_and_log(cycle)?;
        let mut session = Session::new(state.machine.unpack()?, Turbo::Off);
        (session.controls, session.disk_changes) = (state.controls.clone(), state.disk_changes);
        session.symbols = self.symbols.clone();
        Some(Past { session, log })
    }

    /// Does what the log says up to `end`, or until the watcher stops, and leaves the rest in it.
    /// Nothing is written, printed or played a second time.
    pub(in crate::session) fn follow_log(
        &mut self,
        log: &mut VecDeque<Entry>,
        end: Moment,
        watcher: &mut dyn Watcher,
    ) {
        while let Some(entry) = log.front() {
            match *entry {
                Entry::Did(ref command) => self.perform(command.clone()),
                Entry::RanTo(moment) => {
                    let is_there = |halt| matches!(halt, Ok(Some(Halt::Reached | Halt::Stopped)));
                    while !is_there(self.run_watched(moment.min(end), watcher)) {
                        self.events.clear();
                    }
                    if self.machine.moment() < moment || watcher.has_stopped() {
                        break;
                    }
                }
            }
            log.pop_front();
        }
        self.events.clear();
    }

    /// The cycle from which a replay has to draw, to have the whole picture at `cycle`.
    fn start_of_picture(&self, cycle: Cycle) -> Cycle {
        cycle.saturating_sub(self.machine.model().cycles_per_frame() + LEAD_IN)
    }

    /// In which the CPU makes so many accesses, at its present speed.
    fn cycles_for(&self, accesses: Cycle) -> Cycle {
        accesses.div_ceil(self.turbo().factor(&self.machine).into())
    }

    /// Colour numbers: this frame as far as the beam has come, and the last one beyond.
    pub fn picture_so_far(&self) -> Vec<u8> {
        let start = self.start_of_picture(self.machine.cycle());
        let has_drawn = self.drawing_since.is_some_and(|since| since <= start);
        let Some(mut past) = (!has_drawn).then(|| self.past(start)).flatten() else {
            return self.machine.picture_so_far();
        };
        past.run_to(start, &mut Nobody);
        past.session.wanted.picture = true;
        past.run_to(self.machine.moment(), &mut Nobody);
        past.session.machine.picture_so_far()
    }

    /// Innermost first.
    pub fn backtrace(&self, space: Space) -> Vec<Frame> {
        let start = self.machine.cycle().saturating_sub(self.cycles_for(CALLS_FOLLOWED));
        let mut watch =
            CallWatch { space, calls: Calls::default(), present: Present::of(&self.look()) };
        if let Some(mut past) = self.past(start) {
            past.run_to(start, &mut Nobody);
            past.run_to(self.machine.moment(), &mut watch);
            past.finish(&mut watch);
        }
        watch.calls.backtrace(space, &self.look())
    }

    /// Oldest first, and fewer if the history has no more.
    pub fn recent_instructions(&self, space: Space, count: usize) -> Vec<Executed> {
        let (found, _) = self.search(Back::Steps(space, count.try_into().unwrap_or(u32::MAX)));
        found.into_iter().map(|found| found.done).collect()
    }

    /// As many as were asked for or could be found, oldest first, and the cycle that the search has
    /// gone back to.
    fn search(&self, back: Back) -> (VecDeque<Found>, Cycle) {
        let oldest = self.history.as_ref().and_then(|history| history.oldest_cycle());
        let (mut found, mut end, mut budget) =
            (VecDeque::new(), self.machine.moment(), MOST_SEARCHED);
        let mut stretch = match back {
            Back::Steps(..) => LEAD_IN + 4 * back.count() as Cycle,
            _ => CALLS_FOLLOWED,
        };
        while found.len() < back.count() {
            let start = end.cycle.saturating_sub(self.cycles_for(stretch));
            let Some(mut past) = self.past(start.saturating_sub(LEAD_IN)) else { break };
            let mut search = Search::new(
                back,
                back.count() - found.len(),
                budget,
                &self.debugger,
                Present::of(&self.look()),
            );
            let is_last = Some(start) <= oldest;
            if !is_last {
                past.run_to(start.saturating_sub(LEAD_IN), &mut Nobody);
                past.run_past(start.into(), &mut search);
                search.found.clear();
            }
            past.run_past(end, &mut search);
            if end == self.machine.moment() {
                past.finish(&mut search);
            }
            if search.has_stopped() {
                break;
            }
            search.found.append(&mut found);
            (found, budget, end) =
                (search.found, search.budget, start.max(oldest.unwrap_or(0)).into());
            if is_last {
                break;
            }
            stretch = (stretch * 8).min(LONGEST_STRETCH);
        }
        (found, end.cycle)
    }

    /// Stops before the instruction that is found. What came after it is forgotten. After an error
    /// nothing has changed.
    pub fn go_back(&mut self, back: Back) -> Result<(), String> {
        self.debugger.prepare();
        if back == Back::Checkpoint
            && !self.debugger.checkpoints().any(|(_, it)| it.enabled && it.stops)
        {
            return Err("there is no checkpoint to go back to".into());
        }
        let (found, searched_from) = self.search(back);
        let Some(target) = found.front().filter(|_| found.len() == back.count()) else {
            let seconds = (self.machine.cycle() - searched_from) as f64
                / f64::from(self.machine.model().clock_hz());
            return Err(match back {
                Back::Steps(..) => format!("only {} instructions can be undone", found.len()),
                Back::Statements(_) => format!("only {} statements can be undone", found.len()),
                Back::Checkpoint => format!("no checkpoint was met in the last {seconds:.1} s"),
                Back::Write(_, address) => {
                    format!("nothing stored to ${address:04x} in the last {seconds:.1} s")
                }
            });
        };
        let from = self.machine.registers(Space::Computer).unwrap_or_default().pc;
        self.keeping_media(self.has_saved_since(target), |session| session.travel_to(target));
        self.with_debugger(|debugger, look| {
            debugger.went_back(target.space, &target.met, from, look)
        });
        Ok(())
    }

    fn has_saved_since(&self, target: &Found) -> bool {
        let cycle = target.moment().cycle.saturating_sub(1);
        let state = self.history.as_ref().and_then(|history| history.state_by(cycle));
        state.is_some_and(|state| state.disk_changes != self.disk_changes)
            && self.past(cycle).is_some_and(|mut past| {
                past.run_to(target.moment(), &mut Nobody);
                past.session.disk_changes != self.disk_changes
            })
    }

    fn travel_to(&mut self, target: &Found) {
        let (end, start) = (target.moment(), self.start_of_picture(target.moment().cycle));
        let Some((state, mut log)) =
            self.history.as_mut().and_then(|history| history.cut_after(start))
        else {
            return;
        };
        let (kept, spare) = (state.cycle, start.saturating_sub(SPARE));
        let KeptState { machine, controls, disk_changes, .. } = state;
        let Some(machine) = machine.unpack() else { return };
        (self.machine, self.controls, self.disk_changes) =
            (machine, controls.clone(), *disk_changes);
        self.replaying(|session| {
            session.wanted.picture = false;
            if spare > kept + SPARE {
                session.follow_log(&mut log, spare.into(), &mut Nobody);
                session.keep_state();
            }
            session.follow_log(&mut log, start.into(), &mut Nobody);
            session.wanted.picture = true;
            if target.space == Space::Computer {
                return session.follow_log(&mut log, end, &mut Nobody);
            }
            session.follow_log(&mut log, end.cycle.saturating_sub(4 * LEAD_IN).into(), &mut Nobody);
            let mut stop =
                DriveStop { space: target.space, cycle: target.done.start.cycle, is_there: false };
            session.follow_log(&mut log, end, &mut stop);
        });
    }
}
