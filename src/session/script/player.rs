//! Plays autostart and scripts. It never runs the machine: it says when it wants to look again,
//! so that the same steps serve a headless run and a window.

use std::sync::Arc;

use crate::base::time::{Cycle, NEVER};
use crate::debug::Symbols;
use crate::machine::Machine;
use crate::media::prg::Prg;
use crate::serial::Drive;
use crate::session::input::handover::{self, Delivery};
use crate::session::input::keys::{Chord, Inputs};
use crate::session::input::pasted_pattern;
use crate::session::input::shared_queue::SharedQueue;
use crate::session::input::typist::Typist;
use crate::session::kernal::{self, IdleWatch, Kernal};
use crate::session::launch::program;
use crate::session::script::probe::Probe;
use crate::session::script::prober::Prober;
use crate::session::script::{Command, Line, Output};
use crate::session::{Gesture, plugs};

/// ROMs or a cartridge image that never show `READY.` do not hold a script up for longer.
const BOOT_PATIENCE: Cycle = 10_000_000;
/// A program that leaves the drive alone for this long after LOAD, without `READY.`, has started itself.
const SELF_START_DELAY: Cycle = 2_000_000;
/// Between two presses, so that the same key counts twice.
const PRESS_GAP: Cycle = 40_000;
const IDLE_POLL: Cycle = 10_000;

#[derive(Clone, Debug)]
pub enum Step {
    AwaitBoot,
    Inject(Prg),
    /// Awaits the boot, injects the program and types RUN.
    RunAfterBoot(Prg),
    /// A text for BIG LIFE to start afresh with.
    Pattern(String),
    Deliver(Delivery),
    /// Waits for a LOAD to end, and types RUN unless the program has started itself.
    RunWhenLoaded,
    /// Puts codes into the keyboard buffer, from this place in them on.
    Feed(Arc<[u8]>, usize),
    Do(Command),
}

pub enum Poll {
    /// Nothing to do before this cycle.
    SleepUntil(Cycle),
    Output(Output),
    Gesture(Gesture),
    Printed(String),
    Failed(String),
    /// What was to be pasted or typed is a Life pattern.
    Pattern(String),
    /// A script pastes this.
    Paste(String),
    Notice(String),
    Finished,
}

/// A step, with its line if it is a script's.
type Placed = Arc<(Option<Line>, Step)>;

#[derive(Clone)]
pub struct Player {
    /// The step under way, or one that comes before all the others.
    current: Option<Placed>,
    steps: SharedQueue<Placed>,
    /// The script line of the step under way, or of the one just over.
    line: Option<Line>,
    /// When the current step began, if it has.
    began: Option<Cycle>,
    idle: IdleWatch,
    typist: Typist,
    pressed: Inputs,
    next_press: Cycle,
    /// When a press ends that the script has gone on from.
    release: Option<Cycle>,
    pub prober: Prober,
}

impl Player {
    pub fn new() -> Player {
        Player {
            current: None,
            steps: SharedQueue::default(),
            line: None,
            began: None,
            idle: IdleWatch::default(),
            typist: Typist::new(),
            pressed: Inputs::default(),
            next_press: 0,
            release: None,
            prober: Prober::default(),
        }
    }

    pub fn push(&mut self, line: Option<Line>, step: Step) {
        self.steps.extend([Arc::new((line, step))]);
    }

    /// Ahead of all other steps. Call it only between two of them.
    pub fn run_after_boot(&mut self, program: Prg) {
        self.current = Some(Arc::new((None, Step::RunAfterBoot(program))));
    }

    /// As part of the line that has just been played. Call it only between two steps.
    pub fn go_on_with(&mut self, step: Option<Step>) {
        self.current = step.map(|step| Arc::new((self.line.clone(), step)));
    }

    /// The step under way, if it belongs to autostart or a paste. Feeding leaves the keyboard free.
    pub fn unscripted_step(&self) -> Option<&Step> {
        let (line, step) = &**self.current.as_ref().or(self.steps.front())?;
        (line.is_none() && !matches!(step, Step::Feed(..))).then_some(step)
    }

    /// Call it only during such a step.
    pub fn drop_unscripted_steps(&mut self) {
        self.current = None;
        self.steps.retain(|placed| placed.0.is_some());
        self.typist.clear();
        self.began = None;
    }

    pub fn line(&self) -> Option<&Line> {
        self.line.as_ref()
    }

    pub fn held(&self) -> Inputs {
        self.pressed | Inputs::keys(self.typist.held())
    }

    /// Whether typing has waited long for the machine to take a key.
    pub fn is_stuck(&self, machine: &Machine) -> bool {
        self.typist.is_stuck(machine.cycle())
    }

    pub fn poll(&mut self, machine: &mut Machine, symbols: &Symbols, turbo: u32) -> Poll {
        if self.release.is_some_and(|cycle| cycle <= machine.cycle()) {
            self.let_go(machine.cycle());
        }
        while let Some(placed) = self.current.take().or_else(|| self.steps.pop_front()) {
            let (line, step) = &*placed;
            if self.began.is_none() {
                self.line.clone_from(line);
                if let Step::Do(Command::Type(chords)) = step
                    && let Some(text) = pasted_pattern::in_keys(chords, machine)
                {
                    return Poll::Pattern(text);
                }
                self.begin(step, machine);
            }
            if let Some(wake) = self.wake_time(step, machine, turbo)
                && !self.gives_way(step, wake, machine.cycle())
            {
                self.prober.give_back_registers(machine);
                self.current = Some(placed);
                return Poll::SleepUntil(wake.min(self.release.unwrap_or(NEVER)));
            }
            self.began = None;
            if let Some(poll) = self.end(step, machine, symbols) {
                return poll;
            }
        }
        self.prober.give_back_registers(machine);
        self.release.map_or(Poll::Finished, Poll::SleepUntil)
    }

    /// What a key sets off begins before the key is up again. So from the last key of a step on, the
    /// `forbid` and `run-to` that follow are in force. Says whether the latter has ended the step.
    fn gives_way(&mut self, step: &Step, wake: Cycle, now: Cycle) -> bool {
        let is_key_read = match step {
            Step::Do(Command::Type(_)) if self.typist.is_at_last_key() => self.typist.is_key_read(),
            Step::Do(Command::Press(..)) if self.began <= Some(now) => true,
            _ => return false,
        };
        while let Some(placed) = self.steps.front().cloned()
            && let (line, Step::Do(Command::Probe(probe))) = &*placed
        {
            match &**probe {
                Probe::Forbid(checkpoint) => self.prober.forbid(line.clone(), checkpoint),
                Probe::RunTo(checkpoint) => {
                    self.prober.look_out_for(checkpoint);
                    break;
                }
                _ => break,
            }
            self.steps.pop_front();
        }
        if !is_key_read {
            self.prober.overlook_arrival();
        } else if self.prober.has_arrived() {
            self.typist.keys_were_released(now);
            self.release = matches!(step, Step::Do(Command::Press(..))).then_some(wake);
        }
        self.prober.has_arrived()
    }

    fn let_go(&mut self, now: Cycle) {
        (self.pressed, self.release) = (Inputs::default(), None);
        self.next_press = now + PRESS_GAP;
        self.typist.keys_were_released(now);
    }

    fn begin(&mut self, step: &Step, machine: &mut Machine) {
        self.began = Some(machine.cycle());
        self.idle = IdleWatch::default();
        if self.release.is_some() && matches!(step, Step::Do(Command::Type(_) | Command::Press(..)))
        {
            self.let_go(machine.cycle());
        }
        match step {
            Step::Do(Command::Probe(probe)) => self.prober.begin(probe, machine),
            Step::Do(Command::Type(chords)) => {
                self.typist.push(chords.iter().copied(), machine.cycle())
            }
            Step::Do(Command::Press(..)) => self.began = self.began.max(Some(self.next_press)),
            _ => {}
        }
    }

    /// When to look again, or `None` if the step is over.
    fn wake_time(&mut self, step: &Step, machine: &Machine, turbo: u32) -> Option<Cycle> {
        let (now, began) = (machine.cycle(), self.began?);
        let until = |end: Cycle| (now < end).then_some(end);
        let mut until_idle = || (!self.idle.is_idle(machine)).then_some(now + IDLE_POLL);
        match step {
            Step::AwaitBoot | Step::RunAfterBoot(_) => {
                until_idle().filter(|_| now < began + BOOT_PATIENCE)
            }
            Step::RunWhenLoaded => {
                let wake = until_idle()?;
                if machine.drives().any(|drive| drive.is_addressed() || drive.is_working(now))
                    || plugs::waits_for_tape(machine)
                {
                    self.began = Some(now);
                }
                until(began + SELF_START_DELAY).map(|_| wake)
            }
            Step::Deliver(delivery) => (delivery.waits(machine)
                && now < began + handover::PATIENCE)
                .then_some(now + IDLE_POLL),
            Step::Do(Command::WaitIdle) => until_idle(),
            Step::Do(Command::WaitForDisk) => {
                machine.drives().any(Drive::is_changing_disk).then_some(now + IDLE_POLL)
            }
            Step::Do(Command::WaitForMouse) => {
                machine.ports().is_moving(now).then_some(now + IDLE_POLL)
            }
            Step::Do(Command::Type(_)) => self.typist.poll(machine, turbo),
            Step::Do(Command::Press(..)) if now < began => Some(began),
            Step::Do(Command::Press(inputs, duration)) => {
                self.pressed = *inputs;
                until(began.saturating_add(duration.cycles(machine.model())))
            }
            Step::Do(Command::Wait(duration)) => {
                until(began.saturating_add(duration.cycles(machine.model())))
            }
            Step::Do(Command::WaitFor(needle)) => {
                (!needle.is_on(&machine.text_screen())).then(|| machine.next_frame_end())
            }
            Step::Do(Command::Probe(_)) => self.prober.is_waiting().then_some(NEVER),
            Step::Feed(..) => (!Kernal::of(machine).buffer_is_empty()).then_some(now + IDLE_POLL),
            Step::Inject(_)
            | Step::Pattern(_)
            | Step::Do(
                Command::Expect(_) | Command::Make(_) | Command::Output(_) | Command::Paste(_),
            ) => None,
        }
    }

    fn end(&mut self, step: &Step, machine: &mut Machine, symbols: &Symbols) -> Option<Poll> {
        let now = machine.cycle();
        match step {
            Step::AwaitBoot => self.typist.study_kernal(machine),
            Step::Inject(program) => program::load(program, machine),
            Step::RunAfterBoot(program) => {
                program::load(program, machine);
                self.current = Some(Arc::new((None, type_run())))
            }
            Step::Pattern(text) => return Some(Poll::Pattern(text.clone())),
            Step::Do(Command::Paste(text)) => return Some(Poll::Paste(text.clone())),
            Step::Deliver(delivery) => {
                let (rest, notice) = delivery.advance(machine);
                self.go_on_with(rest.map(Step::Deliver));
                return notice.map(Poll::Notice);
            }
            Step::RunWhenLoaded if self.idle.is_idle(machine) => {
                self.current = Some(Arc::new((None, type_run())))
            }
            Step::Do(Command::Type(_)) => self.next_press = now + PRESS_GAP,
            Step::Do(Command::Press(..)) if self.release.is_none() => self.let_go(now),
            Step::Feed(codes, taken) => {
                let taken = taken + kernal::feed_keys(machine, &codes[*taken..]);
                self.current = (taken < codes.len())
                    .then(|| Arc::new((None, Step::Feed(codes.clone(), taken))));
            }
            Step::Do(Command::Probe(probe)) => {
                return match self.prober.end(probe, &self.line, machine, symbols) {
                    Ok(text) => text.map(Poll::Printed),
                    Err(cause) => Some(Poll::Failed(cause)),
                };
            }
            Step::Do(Command::Expect(needle)) if !needle.is_on(&machine.text_screen()) => {
                return Some(Poll::Failed("the screen does not hold that text".into()));
            }
            Step::Do(Command::Make(gesture)) => {
                self.go_on_with(Some(Step::Do(Command::WaitForMouse)));
                return Some(Poll::Gesture(*gesture));
            }
            Step::Do(Command::Output(output)) => {
                if matches!(output, Output::SaveState(_)) {
                    self.prober.give_back_registers(machine);
                }
                if matches!(output, Output::ChangeDisk(_)) {
                    self.go_on_with(Some(Step::Do(Command::WaitForDisk)));
                }
                return Some(Poll::Output(output.clone()));
            }
            _ => {}
        }
        None
    }
}

/// Types PETSCII codes that all have keys.
pub fn type_codes(codes: &[u8]) -> Step {
    Step::Do(Command::Type(codes.iter().filter_map(|&code| Chord::for_code(code)).collect()))
}

pub fn type_run() -> Step {
    type_codes(b"RUN\r")
}
