//! Runs a session with no window, as fast as the host goes unless a monitor sets the pace.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::options::RunOptions;
use crate::base::time::Cycle;
use crate::frontend::{print, report};
use crate::host::monitor::Monitor;
use crate::host::{HostedSession, signals};
use crate::machine::Model;
use crate::session::{Halt, Session};
use crate::ui::live_run::Host;
use crate::ui::pacer::Pacer;

const DEFAULT_SECONDS: Cycle = 10 * 60;
/// The host's side gets a turn this often.
const SLICE: Cycle = 200_000;
/// Shorter runs show no progress bar.
const QUIET_TIME: Duration = Duration::from_secs(1);

pub fn run(host: &mut HostedSession, options: &RunOptions) -> Result<Halt> {
    let (model, start) = (host.session().machine().model(), host.session().machine().cycle());
    let second = Cycle::from(model.clock_hz());
    let mut attended = host.monitor().map(|_| Attended::new(model));
    let usual_length = if attended.is_some() { Cycle::MAX } else { DEFAULT_SECONDS * second };
    let length = options.cycles.unwrap_or(usual_length);
    let limit = start.saturating_add(length);
    // The picture at the end is the last whole frame. Only a debug exit comes unforeseen.
    let draw_from = match (&options.screenshot, options.debugcart) {
        (None, _) => Cycle::MAX,
        (Some(_), true) => 0,
        (Some(_), false) => limit.saturating_sub(3 * model.cycles_per_frame()),
    };
    let mut progress = Progress::new(length.div_ceil(second), attended.is_none());
    host.operate(Session::keep_rare_states);
    while signals::caught().is_none() {
        let slice = match attended.as_mut().map(|attended| attended.take_turn(host)).transpose()? {
            Some(ControlFlow::Break(ending)) => return Ok(ending),
            Some(ControlFlow::Continue(cycles)) => cycles,
            None => SLICE,
        };
        let now = host.session().machine().cycle();
        host.operate(|session| session.wanted.picture = now >= draw_from);
        let halt = host.run_until((now + slice).min(if now < draw_from {
            draw_from.min(limit)
        } else {
            limit
        }))?;
        let (printed, notices) = (host.take_printed(), host.take_notices());
        if !printed.is_empty() || !notices.is_empty() {
            progress.bar.suspend(|| {
                notices.iter().for_each(|notice| report(notice));
                print(printed.as_bytes())
            })?;
        }
        match halt {
            Halt::Reached if host.session().machine().cycle() < limit => {}
            Halt::StepsDone if options.script.is_none() || options.debugcart => {}
            Halt::Stopped if attended.is_some() => {}
            Halt::Jammed(_) if host.monitor().is_some_and(Monitor::takes_jams) => {}
            Halt::Jammed(_) => {
                let session = host.session();
                progress.bar.suspend(|| report(&session.last_instructions()));
                if options.debugcart || options.script.is_some() && session.has_steps() {
                    return Ok(halt);
                }
            }
            ending => return Ok(ending),
        }
        progress.show((host.session().machine().cycle() - start) / second);
    }
    Ok(Halt::Quit)
}

/// The pace of a run that has a monitor.
struct Attended {
    warp: bool,
    pacer: Pacer,
}

impl Attended {
    fn new(model: Model) -> Attended {
        Attended { warp: false, pacer: Pacer::new(model, Instant::now()) }
    }

    fn is_paced(&self, session: &Session) -> bool {
        self.pacer.percent() == 0 || !self.warp && !session.wants_warp()
    }

    /// Serves the monitor until the machine is due to run, and says for how long.
    fn take_turn(&mut self, host: &mut HostedSession) -> Result<ControlFlow<Halt, Cycle>> {
        let idle_until = match host.session().stopped() {
            Some(_) => Instant::now() + self.pacer.period(),
            None if self.is_paced(host.session()) => self.pacer.next_frame(),
            None => Instant::now(),
        };
        let ending = host.serve_monitor(&mut self.warp, &mut self.pacer, idle_until)?;
        host.attend().iter().for_each(|notice| report(notice));
        let frame = host.session().machine().model().cycles_per_frame();
        Ok(match ending {
            Some(ending) => ControlFlow::Break(ending),
            None if host.session().stopped().is_none() && self.is_paced(host.session()) => {
                thread::sleep(self.pacer.next_frame().saturating_duration_since(Instant::now()));
                ControlFlow::Continue(Cycle::from(self.pacer.take_due(Instant::now())) * frame)
            }
            None => {
                self.pacer.restart(Instant::now());
                let is_watching = host.monitor().is_some_and(Monitor::is_watching);
                ControlFlow::Continue(if is_watching { frame } else { SLICE })
            }
        })
    }
}

/// A bar on standard error, if that is a terminal.
struct Progress {
    bar: ProgressBar,
    show_at: Option<Instant>,
}

impl Progress {
    fn new(seconds: u64, is_wanted: bool) -> Progress {
        let bar = ProgressBar::with_draw_target(Some(seconds), ProgressDrawTarget::hidden());
        let show_at =
            (is_wanted && std::io::stderr().is_terminal()).then(|| Instant::now() + QUIET_TIME);
        Progress { bar: bar.with_finish(ProgressFinish::AndClear), show_at }
    }

    fn show(&mut self, seconds: u64) {
        if self.show_at.take_if(|at| Instant::now() >= *at).is_some() {
            let style =
                ProgressStyle::with_template("{wide_bar} {pos} of at most {len} emulated seconds");
            self.bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(seconds);
    }
}
