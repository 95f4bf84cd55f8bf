//! A machine with all that operates it: autostart, a script, the user's hands, turbo and rewind.
//!
//! [`Command`]s go in and [`Event`]s come out. Files, clocks and devices are the host's business.

mod big_life;
mod command;
mod debugging;
mod disk;
mod event;
#[cfg(feature = "window")]
mod hardware;
pub mod input;
pub mod kernal;
pub mod launch;
mod outputs;
pub mod picture;
mod plugs;
pub mod screen;
pub mod script;
pub mod state;
#[cfg(test)]
mod tests;
mod trespass;
pub mod turbo;

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use crate::base::HAS_DEBUGGER;
use crate::base::time::{Cycle, Moment};
use crate::debug::tracer::{Scene, Watcher};
use crate::debug::{Debugger, Executed, Symbols};
use crate::machine::{JoystickPort, Machine, Stop};
pub use command::Command;
pub use disk::DiskLabel;
pub use event::{Event, FileKind};
use input::keys::Inputs;
use input::restore_key::RestoreKey;
use kernal::Kernal;
pub use launch::Start;
use picture::Palette;
pub use plugs::{Gesture, Medium};
use script::player::{Player, Poll, Step};
use script::prober::Call;
use state::history::{History, Keeping};
pub use turbo::Turbo;
use turbo::TurboControl;

/// A tune that plays during a LOAD writes to the SID more often than this.
const MUSIC_GAP: Cycle = 200_000;

/// Why a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Reached,
    /// The last step of autostart and script is over.
    StepsDone,
    DebugExit(u8),
    /// The CPU has just jammed at this address. The run can go on without it.
    Jammed(u16),
    /// A debugger holds the machine, and no time passes until it lets go.
    Stopped,
    /// The user has had enough. Only front ends say so.
    Quit,
}

/// What besides the machine decides how a run goes on. Rewind keeps all of it.
#[derive(Clone)]
struct Controls {
    turbo: TurboControl,
    debug_cart: bool,
    has_printer: bool,
    /// When the tape and the cartridge are next looked after.
    next_tending: Cycle,
    player: Player,
    /// When the player wants to look at the machine again, if it has steps left.
    wake: Option<Cycle>,
    /// What the user holds down.
    hands: Inputs,
    /// What a debugger does.
    forced: Inputs,
    restore_key: RestoreKey,
    last_start: Start,
    /// The last reset, unless a step waits or has waited for `READY.` since.
    unawaited_reset: Option<Cycle>,
    /// Of the disk in each drive.
    labels: [Option<Arc<DiskLabel>>; 2],
}

/// What the host wants of a run. No program can tell.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// The machine draws its picture.
    pub picture: bool,
    pub samples: bool,
}

pub struct Session {
    machine: Machine,
    controls: Controls,
    /// The colours of a script's screenshots.
    pub palette: Palette,
    pub wanted: Wanted,
    /// When the next [`Event::Frame`] is due, while they are wanted.
    next_frame: Option<Cycle>,
    events: VecDeque<Event>,
    history: Option<History>,
    /// Counts finished writes and changes of disk, which rewind must not undo.
    disk_changes: u64,
    keeping: Keeping,
    /// Since when the machine has been drawing.
    drawing_since: Option<Cycle>,
    debugger: Debugger,
    symbols: Arc<Symbols>,
    /// Whether the debugger may stop the run under way, which then draws.
    may_stop: bool,
    /// The instruction whose DMA a watched run has ended in.
    executing: Executed,
    revision: u64,
}

impl Session {
    /// Takes a machine that has just been switched on. Steps begin once it shows `READY.`
    pub fn new(machine: Machine, turbo: Turbo) -> Session {
        let controls = Controls {
            turbo: TurboControl::new(turbo),
            debug_cart: false,
            has_printer: false,
            next_tending: 0,
            player: Player::new(),
            wake: None,
            hands: Inputs::default(),
            forced: Inputs::default(),
            restore_key: RestoreKey::default(),
            last_start: Start::FirstOnDisk,
            unawaited_reset: None,
            labels: [None, None],
        };
        let mut session = Session {
            machine,
            controls,
            palette: Palette::default(),
            wanted: Wanted::default(),
            next_frame: None,
            events: VecDeque::new(),
            history: None,
            disk_changes: 0,
            keeping: Keeping::Never,
            drawing_since: None,
            debugger: Debugger::default(),
            symbols: Arc::default(),
            may_stop: false,
            executing: Executed::default(),
            revision: 0,
        };
        session.push(None, Step::AwaitBoot);
        session
    }

    /// Runs the machine and the steps. `None` says that it has stopped short, for the host to take
    /// the events. An error is a step that has failed.
    pub fn run_until(&mut self, end: Cycle) -> Result<Option<Halt>> {
        let mut debugger = std::mem::take(&mut self.debugger);
        debugger.prepare();
        self.may_stop = debugger.may_stop();
        let halt = self.run_watched(end.into(), &mut debugger);
        self.debugger = debugger;
        if let Ok(Some(Halt::Jammed(_))) = halt {
            self.with_debugger(|debugger, look| debugger.note_jam(look));
        }
        halt
    }

    fn run_watched(&mut self, end: Moment, watcher: &mut dyn Watcher) -> Result<Option<Halt>> {
        self.pass_samples();
        let halt = self.run_steps_until(end, watcher);
        self.pass_paper();
        self.pass_samples();
        self.log_run();
        halt
    }

    fn log_run(&mut self) {
        if let Some(history) = &mut self.history {
            history.log_run(self.machine.moment());
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn run_steps_until(&mut self, end: Moment, watcher: &mut dyn Watcher) -> Result<Option<Halt>> {
        loop {
            let turbo = self.controls.turbo.apply(&mut self.machine);
            if self.take_steps(turbo)? {
                return Ok(Some(Halt::StepsDone));
            }
            let tending = self.tend_media();
            if !self.events.is_empty() {
                return Ok(None);
            }
            if watcher.has_stopped() {
                return Ok(Some(Halt::Stopped));
            }
            if self.machine.moment() >= end {
                return Ok(Some(Halt::Reached));
            }
            let keeping = self.keep_state_if_due(turbo);
            let pulse = self.controls.restore_key.poll(&mut self.machine);
            let Controls { wake, turbo, .. } = &self.controls;
            let stops = [*wake, turbo.next_look(), self.next_frame, pulse, tending, keeping];
            let until = stops.into_iter().flatten().map(Moment::from).fold(end, Moment::min);
            let stop = self.run_machine(until, watcher);
            self.pass_frame();
            self.serve_drives();
            if let Some(trespass) = self.machine.take_trespass() {
                self.notify(trespass::notice(trespass));
            }
            if let Some(deed) = self.controls.player.prober.take_trespass().filter(|_| HAS_DEBUGGER)
            {
                self.log_run();
                bail!("{deed}. {}", self.last_instructions());
            }
            match stop {
                Stop::Reached | Stop::Drive => {}
                Stop::DebugExit(status) => return Ok(Some(Halt::DebugExit(status))),
                Stop::Jammed(address) => {
                    self.notify(format!("the CPU jammed at ${address:04X} and needs a reset"));
                    return Ok(Some(Halt::Jammed(address)));
                }
            }
        }
    }

    fn run_machine(&mut self, end: Moment, watcher: &mut dyn Watcher) -> Stop {
        let draws = self.wanted.picture || self.next_frame.is_some() || self.may_stop;
        self.machine.set_drawing(draws);
        self.drawing_since = draws.then(|| self.drawing_since.unwrap_or(self.machine.cycle()));
        self.revision += 1;
        let prober = &mut self.controls.player.prober;
        let mut scene = Scene::new(&mut self.machine, &self.symbols);
        let watchers: &mut [&mut dyn Watcher] =
            if HAS_DEBUGGER { &mut [watcher, prober] } else { &mut [] };
        let stop = scene.run(end, &mut self.executing, watchers);
        if prober.has_arrived() {
            self.controls.wake = Some(0);
        }
        stop
    }

    /// Does what is due up to the next output, and says whether that was the last step.
    fn take_steps(&mut self, turbo: u32) -> Result<bool> {
        while self.controls.wake.is_some_and(|wake| wake <= self.machine.cycle()) {
            let poll = self.controls.player.poll(&mut self.machine, &self.symbols, turbo);
            self.apply_inputs();
            match poll {
                Poll::SleepUntil(cycle) => self.controls.wake = Some(cycle),
                Poll::Output(output) => {
                    let event = self.output(output);
                    let event = event.map_err(|error| self.failure(&format!("{error:#}")))?;
                    self.events.push_back(event);
                    break;
                }
                Poll::Printed(text) => {
                    self.events.push_back(Event::Printed(text));
                    break;
                }
                Poll::Failed(cause) => return Err(self.failure(&cause)),
                Poll::Gesture(gesture) => {
                    self.make(gesture).map_err(|cause| self.failure(cause))?
                }
                Poll::Pattern(text) => self.restart_with_pattern(&text),
                Poll::Paste(text) => {
                    let step = self.step_for_paste(&text);
                    self.controls.player.go_on_with(step);
                }
                Poll::Notice(notice) => self.notify(notice),
                Poll::Finished => return Ok(self.controls.wake.take().is_some()),
            }
        }
        Ok(false)
    }

    fn apply_inputs(&mut self) {
        let inputs = self.controls.hands | self.controls.forced | self.controls.player.held();
        self.machine.set_keys(inputs.keys);
        self.controls.restore_key.follow(inputs, self.machine.cycle());
        self.machine.set_pointer_buttons(inputs.buttons);
        let port_one = inputs.joysticks[0] | self.big_life_buttons(inputs);
        self.machine.set_joystick(JoystickPort::One, port_one);
        self.machine.set_joystick(JoystickPort::Two, inputs.joysticks[1]);
    }

    fn notify(&mut self, notice: impl Into<String>) {
        self.events.push_back(Event::Notice(notice.into()));
    }
}

/// Looks, none of which has a side effect.
impl Session {
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn turbo(&self) -> &TurboControl {
        &self.controls.turbo
    }

    pub fn has_steps(&self) -> bool {
        self.controls.wake.is_some()
    }

    pub fn last_call(&self) -> Option<Call> {
        self.controls.player.prober.last_call()
    }

    /// Whether autostart or a paste has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.controls.player.unscripted_step().is_some()
    }

    /// Whether the user is only waiting: for a drive, the printer, a tape, autostart or a paste.
    /// Nobody waits for a drive while music plays.
    pub fn wants_warp(&self) -> bool {
        let now = self.machine.cycle();
        let loading = self.machine.drives().any(|drive| drive.is_working(now))
            || self.machine.printer().is_some_and(|printer| printer.is_working(now));
        loading && !self.machine.has_played_within(MUSIC_GAP)
            || plugs::waits_for_tape(&self.machine)
            || match self.controls.player.unscripted_step() {
                // The program may have started itself, or may never take these keys.
                None | Some(Step::RunWhenLoaded) => false,
                Some(_) => !self.controls.player.is_stuck(&self.machine),
            }
    }

    pub fn screen_text(&self) -> String {
        screen::text(&self.machine.text_screen())
    }

    /// The error for a step that was still under way when time ran out.
    pub fn timeout(&self, cause: &str) -> anyhow::Error {
        let is_stuck = self.controls.player.is_stuck(&self.machine);
        self.failure(&match (is_stuck, Kernal::of(&self.machine).buffer_is_full()) {
            (true, true) => {
                format!("{cause}, with no program taking keys from the full keyboard buffer")
            }
            (true, false) => format!("{cause}, with no program reading the key"),
            (false, _) => cause.into(),
        })
    }

    /// Names the script's line, if one is under way, and shows the screen.
    pub fn failure(&self, cause: &str) -> anyhow::Error {
        let line = self.controls.player.line().filter(|_| self.has_steps());
        let place = line.map(|line| format!("{line}: ")).unwrap_or_default();
        anyhow!("{place}{cause}. The screen:\n{}", self.screen_text().trim_end())
    }
}
