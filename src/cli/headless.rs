//! Runs a session with no window, as fast as the host goes.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::options::RunOptions;
use crate::base::time::Cycle;
use crate::frontend::{print, report};
use crate::host::{HostedSession, signals};
use crate::session::{Halt, Session};

const DEFAULT_SECONDS: Cycle = 10 * 60;
/// The host's side gets a turn this often.
const SLICE: Cycle = 200_000;
/// Shorter runs show no progress bar.
const QUIET_TIME: Duration = Duration::from_secs(1);

pub fn run(host: &mut HostedSession, options: &RunOptions) -> Result<Halt> {
    let (model, start) = (host.session().machine().model(), host.session().machine().cycle());
    let second = Cycle::from(model.clock_hz());
    let length = options.cycles.unwrap_or(DEFAULT_SECONDS * second);
    let limit = start.saturating_add(length);
    // The picture at the end is the last whole frame. Only a debug exit comes unforeseen.
    let draw_from = match (&options.screenshot, options.debugcart) {
        (None, _) => Cycle::MAX,
        (Some(_), true) => 0,
        (Some(_), false) => limit.saturating_sub(3 * model.cycles_per_frame()),
    };
    let mut progress = Progress::new(length.div_ceil(second));
    host.operate(Session::keep_rare_states);
    while signals::caught().is_none() {
        let now = host.session().machine().cycle();
        host.operate(|session| session.wanted.picture = now >= draw_from);
        let halt = host.run_until((now + SLICE).min(if now < draw_from {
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

/// A bar on standard error, if that is a terminal.
struct Progress {
    bar: ProgressBar,
    show_at: Option<Instant>,
}

impl Progress {
    fn new(seconds: u64) -> Progress {
        let bar = ProgressBar::with_draw_target(Some(seconds), ProgressDrawTarget::hidden());
        let show_at = std::io::stderr().is_terminal().then(|| Instant::now() + QUIET_TIME);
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
