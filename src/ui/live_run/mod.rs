//! Runs a session in real time for a person: pacing, pause, warp and rewind. The window and the
//! terminal both drive one.

mod actions;
mod host;
#[cfg(feature = "window")]
mod menu_work;
#[cfg(any(feature = "window", target_arch = "wasm32"))]
mod switches;

use anyhow::Result;
use web_time::Instant;

use super::notices::Notices;
use super::pacer::{Pacer, SpeedMeter, TurboBudget};
use super::settings::Settings;
use super::shortcuts::{self, Action, MachineAction};
use super::slow_basic::SlowBasic;
use super::status::{Mode, Status};
use crate::base::time::Cycle;
use crate::machine::Machine;
use crate::serial::{Drive, Unit};
use crate::session::input::keys::Inputs;
use crate::session::state::rewind::FRAMES_BETWEEN_STATES;
use crate::session::{Command, Halt, Session, Turbo};
pub use host::{Host, Opened};

/// A frame is cut into this many slices while keys wait or turbo has to be rationed.
const SLICES: Cycle = 8;
/// The part of a frame's time that turbo leaves to the host.
const HOST_SHARE: f64 = 0.15;

/// What a person holds down.
pub trait InputSource {
    fn inputs(&mut self, machine: &Machine) -> Inputs;
    /// Whether changes wait for the machine to see them.
    fn is_busy(&self) -> bool;
    /// Whether a key is down that warp would turn into a long press.
    fn is_tapping(&self, now: Cycle) -> bool;
}

pub struct LiveRun<H> {
    pub host: H,
    pub settings: Settings,
    cycles_left: Cycle,
    pacer: Pacer,
    budget: TurboBudget,
    meter: SpeedMeter,
    /// Shown since a state was kept, or gone back to.
    frames_since_state: u32,
    /// What the turbo key switches on.
    turbo_when_on: Turbo,
    /// By a turbo key, for this run only.
    has_chosen_turbo: bool,
    /// Until the user knows of turbo.
    slow_basic: Option<SlowBasic>,
    paused: bool,
    steps_due: u32,
    warp: bool,
    warping: bool,
    rewinding: bool,
    pictures: bool,
    pub notices: Notices,
    /// Every notice, for a front end that also prints them.
    unprinted: Vec<String>,
    last_notice: String,
}

impl<H: Host> LiveRun<H> {
    /// With `pictures`, the front end shows pixels.
    pub fn new(host: H, settings: Settings, pictures: bool) -> LiveRun<H> {
        let (now, session) = (host.now(), host.session());
        LiveRun {
            cycles_left: settings.cycles.unwrap_or(Cycle::MAX),
            pacer: Pacer::new(session.machine().model(), now),
            budget: TurboBudget::new(),
            meter: SpeedMeter::new(now),
            frames_since_state: 0,
            turbo_when_on: match session.turbo().setting {
                Turbo::Off => Turbo::Max,
                setting => setting,
            },
            has_chosen_turbo: false,
            slow_basic: Some(SlowBasic::default()),
            paused: false,
            steps_due: 0,
            warp: false,
            warping: false,
            rewinding: false,
            pictures,
            notices: Notices::default(),
            unprinted: Vec::new(),
            last_notice: String::new(),
            host,
            settings,
        }
    }

    pub fn session(&self) -> &Session {
        self.host.session()
    }

    pub fn machine(&self) -> &Machine {
        self.session().machine()
    }

    fn perform(&mut self, command: Command) {
        self.host.operate(|session| session.perform(command));
    }

    /// Something else has been started. A snapshot may be of the other model.
    fn start_afresh(&mut self) {
        self.pacer = Pacer::new(self.machine().model(), self.host.now());
        self.paused = false;
    }

    /// When [`LiveRun::tick`] next has work.
    pub fn next_tick(&self) -> Instant {
        self.pacer.next_frame()
    }

    /// Runs the frames that are due. Returns how the run ended, if it has.
    pub fn tick(&mut self, hands: &mut impl InputSource) -> Result<Option<Halt>> {
        if let Some(ending) = self.host.serve_monitor(&mut self.warp, &mut self.pacer)? {
            return Ok(Some(ending));
        }
        let now = self.host.now();
        let due = self.pacer.take_due(now);
        let mut ending = None;
        // A debugger takes a pause over.
        self.paused &= self.session().stopped().is_none() && !self.session().debugger().has_goal();
        if self.rewinding {
            if self.is_state_due(due) {
                self.host.operate(Session::step_back);
            }
        } else if self.session().stopped().is_some() {
            (self.meter, self.warping) = (SpeedMeter::new(now), false);
        } else if self.paused {
            self.meter = SpeedMeter::new(now);
            let steps = std::mem::take(&mut self.steps_due);
            ending = self.run_frames(hands, steps, now + self.pacer.period())?;
        } else if due > 0 {
            self.warping = self.wants_warp(hands);
            ending = match self.warping {
                true => self.run_warp(hands, now)?,
                false => self.run_frames(hands, due, self.pacer.next_frame())?,
            };
            if self.is_state_due(due) {
                self.host.operate(Session::keep_state);
            }
            self.meter.update(self.host.now());
            self.hint_at_turbo();
        }
        for notice in self.host.attend() {
            // What holds of one moment of the past holds of those around it too.
            if !self.rewinding || notice != self.last_notice {
                self.notify(notice);
            }
        }
        Ok(ending.or(self.host.is_asked_to_quit().then_some(Halt::Quit)))
    }

    fn is_state_due(&mut self, frames: u32) -> bool {
        self.frames_since_state += frames;
        let due = self.frames_since_state >= FRAMES_BETWEEN_STATES;
        self.frames_since_state %= FRAMES_BETWEEN_STATES;
        due
    }

    fn wants_warp(&self, hands: &impl InputSource) -> bool {
        (self.warp || self.session().wants_warp()) && !hands.is_tapping(self.machine().cycle())
    }

    fn run_frames(
        &mut self,
        hands: &mut impl InputSource,
        count: u32,
        next_due: Instant,
    ) -> Result<Option<Halt>> {
        let deadline = next_due - self.pacer.period().mul_f64(HOST_SHARE);
        for frames_left in (0..count).rev() {
            let last = frames_left == 0;
            let deadline = if last { deadline } else { self.host.now() };
            if let Some(ending) = self.run_frame(hands, last, deadline)? {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    /// Runs unpaced for one frame's time, and draws the last frame only.
    fn run_warp(&mut self, hands: &mut impl InputSource, start: Instant) -> Result<Option<Halt>> {
        let end = start + self.pacer.period();
        loop {
            let last = self.host.now() >= end
                || !self.wants_warp(hands)
                || self.session().stopped().is_some();
            let ending = self.run_frame(hands, last, end)?;
            if last || ending.is_some() {
                self.pacer.restart(self.host.now());
                return Ok(ending);
            }
        }
    }

    /// Runs to the end of a frame. Turbo may use the time until `deadline`.
    fn run_frame(
        &mut self,
        hands: &mut impl InputSource,
        draw: bool,
        deadline: Instant,
    ) -> Result<Option<Halt>> {
        let model = self.machine().model();
        let frame_end = self.machine().next_frame_end();
        let limit = self.machine().cycle().saturating_add(self.cycles_left);
        let picture = draw && self.pictures || frame_end + model.cycles_per_frame() >= limit;
        self.host.operate(|session| session.wanted.picture = picture);
        let audible =
            !(self.settings.mute || self.paused || self.warping) && self.pacer.percent() == 100;
        let end = frame_end.min(limit);
        while self.machine().cycle() < end && self.session().stopped().is_none() {
            let (start, began) = (self.machine().cycle(), self.host.now());
            self.take_inputs(hands);
            let max = self.budget.factor(end - start, deadline.saturating_duration_since(began));
            let rationed = self.session().turbo().next_look().is_some();
            if rationed {
                self.perform(Command::SetTurboMax(max));
            }
            let factor = self.turbo_factor();
            let slice = if rationed && factor > 1 || hands.is_busy() {
                model.cycles_per_frame().div_ceil(SLICES)
            } else {
                end
            };
            if let ending @ Halt::DebugExit(_) =
                self.host.play_until(end.min(start + slice), audible)?
            {
                return Ok(Some(ending));
            }
            let cycles = self.machine().cycle() - start;
            if rationed && began < deadline && factor == max && self.turbo_factor() == max {
                self.budget.record(cycles, factor, self.host.now() - began);
            }
            self.meter.count(cycles as f64 / f64::from(model.clock_hz()), factor);
        }
        self.cycles_left = limit.saturating_sub(self.machine().cycle());
        Ok((self.cycles_left == 0).then_some(Halt::Reached))
    }

    /// The user's keys wait their turn while autostart or a paste is typing.
    fn take_inputs(&mut self, hands: &mut impl InputSource) {
        let is_typing = self.session().is_typing();
        let inputs = if is_typing { Inputs::default() } else { hands.inputs(self.machine()) };
        if let Some(watch) = self.slow_basic.as_mut().filter(|_| inputs != Inputs::default()) {
            watch.start_over();
        }
        self.perform(Command::Hold(inputs));
    }

    fn turbo_factor(&self) -> u32 {
        self.session().turbo().factor(self.machine())
    }

    fn hint_at_turbo(&mut self) {
        let Some(watch) = &mut self.slow_basic else { return };
        let (machine, turbo) = (self.host.session().machine(), self.host.session().turbo());
        let is_slow = match turbo.setting {
            Turbo::Off => true,
            Turbo::Auto => !machine.turbo_requested(),
            Turbo::Max | Turbo::Times(_) => false,
        };
        if self.warping || !is_slow {
            watch.start_over();
        } else if watch.has_computed_for_long(machine) {
            // With `auto`, the plain turbo key would do nothing for a program that does not ask.
            let key = match (turbo.setting, self.turbo_when_on) {
                (Turbo::Off, Turbo::Max) => MachineAction::Turbo,
                _ => MachineAction::MaxTurbo,
            };
            let hint = shortcuts::trigger_for(Action::Machine(key)).map(|key| {
                format!("BASIC is computing at a real C64's speed; {key} turns turbo on")
            });
            hint.into_iter().for_each(|hint| self.notify(hint));
            self.slow_basic = None;
        }
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.last_notice = notice.into();
        self.notices.push(&self.last_notice);
        self.unprinted.push(self.last_notice.clone());
    }

    /// Shows an error as a notice: nothing that a shortcut does is worth ending the run for.
    pub fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.notify(format!("{error:#}"));
        }
    }

    /// Confirms a change of setting in the status bar alone.
    pub fn hint(&mut self, text: impl Into<String>) {
        self.notices.hint(text.into());
    }

    /// The notices since the last call, for a front end that also prints them.
    pub fn take_unprinted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unprinted)
    }

    pub fn status(&self) -> Status {
        let (session, machine) = (self.session(), self.machine());
        let modes = [
            (self.rewinding, Mode::Rewind),
            (self.paused || session.stopped().is_some(), Mode::Paused),
            (self.warping, Mode::Warp),
        ];
        // The bar has room for one drive: the second shows while its light is on.
        let lit = machine.drives().find(|drive| drive.light(machine.cycle()));
        let unit = lit.map_or(Unit::Eight, Drive::unit);
        Status {
            unit,
            disk: session.disk_title(unit).map(str::to_owned),
            drive: machine.drive(unit).map(|drive| (drive.light(machine.cycle()), drive.track())),
            tape: machine.datasette().map(|datasette| {
                (datasette.is_key_down(), datasette.counter(machine.model().clock_hz()))
            }),
            mode: modes.into_iter().find(|(on, _)| *on).map_or(Mode::Running, |(_, mode)| mode),
            percent: (self.meter.speed * 100.0).round() as u32,
            turbo: session.turbo().setting,
            turbo_factor: self.meter.turbo.round() as u32,
            muted: self.settings.mute,
            filming: self.host.is_filming(),
        }
    }
}
