//! What both monitors do to the machine and to the run.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::debug::{Bank, Checkpoint, Debugger, Goal, Registers, Space};
use crate::host::{HostedSession, read_subject, shown};
use crate::serial::Unit;
use crate::session::launch::Subject;
use crate::session::{Command, Session};

/// More would be a client's mistake, and each slows the machine down.
const MOST_CHECKPOINTS: usize = 10_000;

/// What follows a jam, in the order of VICE's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JamAction {
    /// Stop, and tell a binary client why.
    Ask,
    #[default]
    Continue,
    Stop,
    Reset,
    PowerCycle,
    Quit,
}

impl JamAction {
    pub fn numbered(number: usize) -> Option<JamAction> {
        use JamAction::*;
        [Ask, Continue, Stop, Reset, PowerCycle, Quit].get(number).copied()
    }

    pub fn stops(self) -> bool {
        matches!(self, JamAction::Ask | JamAction::Stop)
    }
}

#[derive(Clone, Copy)]
pub enum Reset {
    Computer,
    PowerCycle,
    Drive(Unit),
}

impl Reset {
    pub fn numbered(number: u8) -> Option<Reset> {
        match number {
            0 => Some(Reset::Computer),
            1 => Some(Reset::PowerCycle),
            _ => Unit::ALL.into_iter().find(|unit| unit.device() == number).map(Reset::Drive),
        }
    }
}

/// The text monitor's line that runs when a checkpoint is hit.
pub struct Attached {
    pub line: String,
    /// The checkpoint stops only for the sake of the line.
    pub only_traces: bool,
}

#[derive(Default)]
pub struct Controls {
    pub warp: bool,
    /// Of a real C64's speed. 0 is no limit.
    pub percent: u32,
    pub jam_action: JamAction,
    /// The lines that are pulled low, in the control ports and the user port.
    pub joyports: [u8; 2],
    pub user_port: u8,
    /// Where each monitor listens, if it does.
    pub binary_address: Option<SocketAddr>,
    pub text_address: Option<SocketAddr>,
    /// Resources that have been set and mean nothing here.
    pub idle_resources: BTreeMap<&'static str, i32>,
    pub attached: BTreeMap<u32, Attached>,
    /// The machine was last resumed with a goal.
    pub is_stepping: bool,
    /// It has yet to be run for that, and no script needs the front end to do it.
    pub wants_quick_step: bool,
    /// Until then no frame runs, although the machine is not stopped.
    pub held_until: Option<Instant>,
    pub has_quit: bool,
}

impl Controls {
    pub fn listens(&self) -> bool {
        self.binary_address.is_some() || self.text_address.is_some()
    }

    /// As the user sees it.
    pub fn stops(&self, number: u32, checkpoint: &Checkpoint) -> bool {
        checkpoint.stops && !self.attached.get(&number).is_some_and(|it| it.only_traces)
    }
}

pub struct Target<'a> {
    pub host: &'a mut HostedSession,
    pub controls: &'a mut Controls,
}

impl Target<'_> {
    pub fn session(&self) -> &Session {
        self.host.session()
    }

    pub fn debugger<T>(&mut self, change: impl FnOnce(&mut Debugger) -> T) -> T {
        self.host.operate(|session| change(session.debugger_mut()))
    }

    pub fn go(&mut self, goal: Goal) {
        self.controls.is_stepping = !matches!(goal, Goal::Run);
        self.controls.held_until.take_if(|_| self.controls.is_stepping);
        self.controls.wants_quick_step = self.controls.is_stepping && !self.session().has_steps();
        self.host.operate(|session| session.go(goal));
    }

    pub fn registers(&self, space: Space) -> Result<Registers> {
        match (self.session().look().registers(space), space) {
            (Some(registers), _) => Ok(registers),
            (None, Space::Drive(unit)) if self.session().machine().drive(unit).is_some() => bail!(
                "drive {} has no CPU until a program sends it code; start with --drive 1541 or \
                 -drive8truedrive",
                unit.device()
            ),
            (None, _) => bail!("there is no such drive"),
        }
    }

    pub fn set_registers(&mut self, space: Space, registers: Registers) {
        self.host.operate(|session| session.set_registers(space, registers));
    }

    pub fn read(
        &mut self,
        space: Space,
        bank: Bank,
        addresses: RangeInclusive<u16>,
        has_effects: bool,
    ) -> Vec<u8> {
        let look = self.session().look();
        let bytes = addresses.clone().map(|address| look.peek(space, bank, address)).collect();
        if has_effects {
            self.host.perform(Command::Read(space, bank, addresses));
        }
        bytes
    }

    pub fn write(&mut self, space: Space, bank: Bank, address: u16, bytes: &[u8]) {
        self.host.perform(Command::Poke(space, bank, address, bytes.into()));
    }

    pub fn add_checkpoint(&mut self, checkpoint: Checkpoint) -> Result<u32> {
        let has_room = self.session().debugger().checkpoints().count() < MOST_CHECKPOINTS;
        ensure!(has_room, "there are {MOST_CHECKPOINTS} checkpoints already");
        let number = self.debugger(|debugger| {
            debugger.renumber_if_empty();
            debugger.add(checkpoint)
        });
        self.controls.attached.remove(&number);
        Ok(number)
    }

    pub fn change_checkpoint(
        &mut self,
        number: u32,
        change: impl FnOnce(&mut Checkpoint),
    ) -> Result<()> {
        let is_found = self.debugger(|debugger| debugger.change(number, change));
        is_found.then_some(()).with_context(|| format!("#{number} not a valid checkpoint"))
    }

    pub fn remove_checkpoint(&mut self, number: u32) -> Option<Checkpoint> {
        self.controls.attached.remove(&number);
        self.debugger(|debugger| debugger.remove(number))
    }

    pub fn set_jam_action(&mut self, action: JamAction) {
        self.controls.jam_action = action;
        self.debugger(|debugger| debugger.stops_at_jam = action.stops());
    }

    /// Ports count from 0, and a low bit is a closed switch.
    pub fn set_joyport(&mut self, port: usize, levels: u8) -> Result<()> {
        *self.controls.joyports.get_mut(port).context("the ports are 0 and 1")? = !levels;
        self.host.perform(Command::ForceJoysticks(self.controls.joyports));
        Ok(())
    }

    /// As in VICE without its user port simulation, the levels are only remembered.
    pub fn set_user_port(&mut self, levels: u8) {
        self.controls.user_port = !levels;
        if levels != 0xFF {
            self.host.notify("nothing is plugged into the user port, so its lines stay high");
        }
    }

    /// The computer runs again afterwards.
    pub fn reset(&mut self, reset: Reset) -> Result<()> {
        match reset {
            Reset::Computer => self.host.perform(Command::Reset),
            Reset::PowerCycle => self.host.perform(Command::PowerCycle),
            Reset::Drive(unit) => {
                self.session().machine().drive(unit).context("there is no such drive")?;
                self.host.perform(Command::ResetDrive(unit));
                return Ok(());
            }
        }
        self.go(Goal::Run);
        Ok(())
    }

    /// `index` counts a disk's files from 1; 0 is its first program.
    pub fn autostart(&mut self, path: &Path, index: usize, run: bool) -> Result<()> {
        self.host.start_by_index(path, index, run)?;
        self.controls.held_until =
            self.controls.listens().then(|| Instant::now() + super::HEAD_START / 2);
        self.go(Goal::Run);
        Ok(())
    }

    pub fn undump(&mut self, path: &Path) -> Result<()> {
        let found = read_subject(path)?;
        let is_snapshot = matches!(found.content, Subject::Snapshot(_));
        ensure!(is_snapshot, "{} is no snapshot of life64's", shown(path));
        self.host.start(found, Some(path))
    }
}
