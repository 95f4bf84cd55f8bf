//! The monitors: VICE's text commands on the terminal, from a file and over a socket, and its binary
//! protocol. All share the session's checkpoints and its stops, and each hears of the others'.
//!
//! Threads only read. Everything else happens in [`Monitor::serve`], between two runs of the session.

mod binary;
mod clients;
mod console;
mod controls;
mod keys;
mod reports;
mod resources;
mod socket;
mod text;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{HostedSession, signals};
use crate::base::time::Cycle;
use crate::debug::{Checkpoint, Operations, Space};
use crate::session::kernal::IdleWatch;
use crate::session::{Halt, Session};
use crate::ui::pacer::Pacer;
use console::Console;
pub use controls::JamAction;
use controls::{Controls, Target};
pub use keys::keys_of;
use socket::Client;
use text::Shell;

/// The most instructions that a client can ask to see.
const LONGEST_HISTORY: usize = 100_000;
/// A reader waits while this many of its messages do.
const WAITING_MESSAGES: usize = 16;
/// The longest that a turn goes on answering, and waits for a client in the middle of a dialogue.
const TURN: Duration = Duration::from_millis(10);
/// A machine that has been resumed runs for a frame before the next command stops it, so that a
/// client can send a step and its questions at once. A pause delays that command by no more than this.
const LONGEST_GRACE: Duration = Duration::from_millis(250);
/// Tools count on VICE's slow start to connect and set their breakpoints. So a file waits this long
/// before it starts, if it was named on the command line, and half as long if a client has named it.
const HEAD_START: Duration = Duration::from_secs(1);
/// A step is run at once for this long, since the next frame may be 20 ms away.
const QUICK_STEP: Cycle = 500;

/// Where the machine first stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstStop {
    Reset,
    Ready,
    Address(u16),
}

/// What the monitor may do with standard input and output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TerminalUse {
    /// A front end has them.
    Never,
    /// They serve a stop that no socket can.
    #[default]
    AtNeed,
    Always,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub terminal: TerminalUse,
    /// Without a window, only a monitor can end a stop.
    pub is_headless: bool,
    pub starts_file: bool,
    pub binary_address: Option<String>,
    pub text_address: Option<String>,
    pub commands: Vec<PathBuf>,
    pub first_stop: Option<FirstStop>,
    pub jam_action: JamAction,
    pub log_name: Option<PathBuf>,
    pub logs: bool,
    pub warp: bool,
    /// In percent, or if negative in frames a second.
    pub speed: Option<i32>,
    /// Source files are looked for beside these.
    pub label_files: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Party {
    Binary,
    Text,
    Console,
}

enum Message {
    Connected(Party, Client),
    Request(binary::Request),
    Line(Party, text::Line),
    HungUp(Party),
}

pub struct Monitor {
    controls: Controls,
    shell: Shell,
    sender: SyncSender<Message>,
    messages: Receiver<Message>,
    binary: Option<Client>,
    text: Option<Client>,
    console: Option<Console>,
    terminal: TerminalUse,
    is_headless: bool,
    /// Who gave the last command, while it is there.
    speaker: Option<Party>,
    last_message: Instant,
    last_listened: Instant,
    /// The text client is to get a prompt once the machine stands and no file is being played.
    owes_prompt: bool,
    /// Until both of these, commands wait.
    grace: Option<(Cycle, Instant)>,
    /// While the first stop is to be at `READY.`
    boot_watch: Option<IdleWatch>,
    has_begun: bool,
}

impl Monitor {
    /// Opens the sockets and reads the files of commands. Nothing runs before the first turn.
    pub fn start(host: &mut HostedSession, options: &Options) -> Result<Monitor> {
        let (sender, messages) = mpsc::sync_channel(WAITING_MESSAGES);
        let mut listen = |party, address: &Option<String>| -> Result<_> {
            let Some(address) = address else { return Ok(None) };
            let address = socket::listen(party, address, sender.clone())?;
            if !address.ip().is_loopback() {
                host.notify(format!("whoever reaches {address} can read and write your files"));
            }
            Ok(Some(address))
        };
        let mut controls = Controls {
            binary_address: listen(Party::Binary, &options.binary_address)?,
            text_address: listen(Party::Text, &options.text_address)?,
            warp: options.warp,
            percent: 100,
            ..Controls::default()
        };
        let has_terminal = options.terminal == TerminalUse::Always;
        let has_commands = !options.commands.is_empty();
        let first_stop =
            options.first_stop.or((has_terminal || has_commands).then_some(FirstStop::Reset));
        if controls.listens() || first_stop.is_some() || options.jam_action.stops() {
            host.operate(Session::attach_debugger);
        }
        let needs_head_start = controls.listens() && options.starts_file && first_stop.is_none();
        controls.held_until = needs_head_start.then(|| Instant::now() + HEAD_START);
        let mut target = Target { host, controls: &mut controls };
        let mut shell = Shell::new(&mut target, options)?;
        target.set_jam_action(options.jam_action);
        options.speed.map(|speed| resources::set_speed(&mut target, speed)).transpose()?;
        match first_stop {
            Some(FirstStop::Reset) => {
                host.operate(Session::stop);
                shell.playback.is_released = true;
            }
            Some(FirstStop::Address(at)) => {
                target.add_checkpoint(Checkpoint::new(
                    Space::Computer,
                    at..=at,
                    Operations::EXEC,
                ))?;
            }
            Some(FirstStop::Ready) | None => {}
        }
        Ok(Monitor {
            console: has_terminal.then(|| Console::open(sender.clone())),
            controls,
            shell,
            sender,
            messages,
            binary: None,
            text: None,
            terminal: options.terminal,
            is_headless: options.is_headless,
            speaker: None,
            last_message: Instant::now(),
            last_listened: Instant::now(),
            owes_prompt: false,
            grace: None,
            boot_watch: (first_stop == Some(FirstStop::Ready)).then(IdleWatch::default),
            has_begun: false,
        })
    }

    /// Whether the run should come back within a frame, however fast it goes.
    pub fn is_watching(&self) -> bool {
        self.boot_watch.is_some()
    }

    /// Whether something other than the usual report follows a jam.
    pub fn takes_jams(&self) -> bool {
        self.controls.jam_action != JamAction::Continue
    }

    /// Tells the clients what has happened and answers them, waiting for them until `idle_until`.
    /// They may change the pace. Returns how the run has ended, if it has.
    pub fn serve(
        &mut self,
        host: &mut HostedSession,
        warp: &mut bool,
        pacer: &mut Pacer,
        idle_until: Instant,
    ) -> Result<Option<Halt>> {
        if std::mem::replace(&mut self.has_begun, true) {
            self.controls.warp = *warp;
        }
        if self.boot_watch.take_if(|watch| watch.is_idle(host.session().machine())).is_some() {
            host.operate(Session::stop);
            self.shell.playback.is_released = true;
        }
        if signals::take_interrupt() {
            host.operate(Session::stop);
        }
        let ending = self.take_turn(host, idle_until);
        self.flush();
        *warp = self.controls.warp;
        self.controls.held_until.take_if(|until| Instant::now() >= *until);
        pacer.set_percent(match self.controls.percent {
            _ if self.controls.held_until.is_some() => 0,
            0 => 100,
            percent => percent,
        });
        ending
    }

    fn take_turn(&mut self, host: &mut HostedSession, idle_until: Instant) -> Result<Option<Halt>> {
        self.pass_reports(host);
        let end = idle_until.max(Instant::now() + TURN);
        loop {
            self.pass_reports(host);
            if self.controls.has_quit {
                return Ok(Some(Halt::Quit));
            }
            if std::mem::take(&mut self.controls.wants_quick_step) {
                match host.run_until(host.session().machine().cycle() + QUICK_STEP)? {
                    ending @ Halt::DebugExit(_) => return Ok(Some(ending)),
                    _ => continue,
                }
            }
            let is_stopped = host.session().stopped().is_some();
            let is_playing = is_stopped && self.shell.playback.has_work();
            if is_stopped && !is_playing {
                self.prompt(host);
            }
            // Checkpoints that are hit without end must not keep the clients out.
            let is_overdue = !is_stopped && self.last_listened.elapsed() > LONGEST_GRACE;
            if !is_overdue && (Instant::now() >= end || self.is_in_grace(host.session())) {
                return Ok(None);
            }
            if is_playing {
                let answer = self.shell.play(Target { host, controls: &mut self.controls });
                self.reply(&answer);
                continue;
            }
            self.flush();
            let until = match is_stopped {
                true => idle_until.max(end.min(self.last_message + TURN)),
                false => idle_until,
            };
            let message =
                self.messages.recv_timeout(until.saturating_duration_since(Instant::now()));
            self.last_listened = Instant::now();
            match message {
                Ok(message) => self.receive(host, message)?,
                Err(_) => return Ok(None),
            }
        }
    }

    fn is_in_grace(&mut self, session: &Session) -> bool {
        self.grace.take_if(|&mut (cycle, time)| {
            session.stopped().is_some()
                || session.machine().cycle() >= cycle
                || Instant::now() >= time
        });
        self.grace.is_some()
    }

    fn begin_grace(&mut self, session: &Session) {
        let machine = session.machine();
        let cycle = machine.cycle() + machine.model().cycles_per_frame();
        self.grace =
            self.controls.held_until.is_none().then(|| (cycle, Instant::now() + LONGEST_GRACE));
    }
}
