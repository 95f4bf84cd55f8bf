//! What the shortcuts do.

use std::path::Path;

use anyhow::Result;

use super::{Host, LiveRun, Opened};
use crate::debug::Goal;
use crate::session::{Command, Gesture, Turbo};
use crate::ui::shortcuts::MachineAction;

impl<H: Host> LiveRun<H> {
    pub fn act(&mut self, action: MachineAction) {
        let result = self.try_to(action);
        self.report(result);
    }

    fn try_to(&mut self, action: MachineAction) -> Result<()> {
        let turbo = self.session().turbo().setting;
        match action {
            MachineAction::Turbo if turbo == Turbo::Off => self.choose_turbo(self.turbo_when_on),
            MachineAction::Turbo => self.choose_turbo(Turbo::Off),
            MachineAction::MaxTurbo if turbo == Turbo::Max => self.choose_turbo(Turbo::Auto),
            MachineAction::MaxTurbo => self.choose_turbo(Turbo::Max),
            MachineAction::Warp => self.warp ^= true,
            MachineAction::Pause if self.session().stopped().is_some() => self.go_on(),
            MachineAction::Pause => self.paused ^= true,
            MachineAction::FrameStep => {
                self.go_on();
                self.paused = true;
                self.steps_due += 1;
            }
            MachineAction::Rewind => self.rewinding = true,
            MachineAction::Mute => self.settings.mute ^= true,
            MachineAction::Reset => {
                self.go_on();
                self.perform(Command::Reset);
            }
            MachineAction::Restart => {
                self.go_on();
                self.perform(Command::Restart);
            }
            MachineAction::NextDisk => self.host.next_disk()?,
            MachineAction::TapeKey => match self.machine().datasette() {
                Some(datasette) if datasette.is_key_down() => self.make(Gesture::StopTape),
                _ => self.make(Gesture::PlayTape),
            },
            MachineAction::RewindTape => self.make(Gesture::RewindTape),
            MachineAction::Freeze => self.make(Gesture::Freeze),
            MachineAction::SaveState => self.host.save_snapshot()?,
            MachineAction::LoadState => {
                self.host.load_snapshot()?;
                self.start_afresh();
            }
            MachineAction::Screenshot => self.host.save_screenshot(self.pictures)?,
            MachineAction::Gif => self.host.toggle_gif()?,
        }
        Ok(())
    }

    /// Ends a pause, and a debugger's stop.
    pub fn go_on(&mut self) {
        self.paused = false;
        self.host.operate(|session| session.go(Goal::Run));
    }

    /// Whoever has found a turbo key needs no hint, and no default.
    pub(super) fn choose_turbo(&mut self, turbo: Turbo) {
        self.has_chosen_turbo = true;
        self.slow_basic = None;
        self.perform(Command::SetTurbo(turbo));
    }

    pub fn make(&mut self, gesture: Gesture) {
        self.perform(Command::Make(gesture));
    }

    pub fn stop_rewinding(&mut self) {
        self.rewinding = false;
    }

    /// Starts a file of any kind.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a window opens files"))]
    pub fn open(&mut self, file: &Path) -> Result<()> {
        self.start(|host| host.open(file))
    }

    /// Has the host start something, and goes on with that.
    pub fn start(&mut self, start: impl FnOnce(&mut H) -> Result<Opened>) -> Result<()> {
        let is_turbo_left_to_us = self.settings.turbo.is_none() && !self.has_chosen_turbo;
        if start(&mut self.host)? == Opened::Life && is_turbo_left_to_us {
            self.turbo_when_on = Turbo::Auto;
            self.perform(Command::SetTurbo(Turbo::Auto));
        }
        self.go_on();
        self.start_afresh();
        Ok(())
    }

    pub fn paste(&mut self, text: &str) {
        self.perform(Command::Paste(text.into()));
    }

    /// Stops autostart or a paste, and says whether there was one.
    pub fn cancel_typing(&mut self) -> bool {
        let typing = self.session().is_typing();
        self.perform(Command::CancelTyping);
        typing
    }
}
