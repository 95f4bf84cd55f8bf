//! What only menus ask of a live run.

use anyhow::Result;

use super::{Host, LiveRun};
use crate::base::time::Cycle;
use crate::peripherals::PortDevice;
use crate::session::{Command, Turbo};
use crate::ui::settings::Settings;
use crate::ui::shortcuts::MachineAction;

impl<H: Host> LiveRun<H> {
    /// Whether the action switches something, and that is on.
    pub fn is_on(&self, action: MachineAction) -> Option<bool> {
        let turbo = self.session().turbo().setting;
        Some(match action {
            MachineAction::Turbo => turbo != Turbo::Off,
            MachineAction::MaxTurbo => turbo == Turbo::Max,
            MachineAction::Warp => self.warp,
            MachineAction::Pause => self.paused || self.session().stopped().is_some(),
            MachineAction::Mute => self.settings.mute,
            MachineAction::Gif => self.host.is_filming(),
            MachineAction::TapeKey => self.machine().datasette().is_some_and(|d| d.is_key_down()),
            _ => return None,
        })
    }

    /// Returns whether it was paused.
    pub fn set_paused(&mut self, paused: bool) -> bool {
        std::mem::replace(&mut self.paused, paused)
    }

    /// Hardware stays as it is until the C64 is next switched on.
    pub fn change_settings(&mut self, settings: Settings) {
        if let Some(turbo) = settings.turbo.filter(|_| settings.turbo != self.settings.turbo) {
            self.turbo_when_on = if turbo == Turbo::Off { self.turbo_when_on } else { turbo };
            self.choose_turbo(turbo);
        }
        self.host.operate(|session| session.palette = settings.palette);
        self.settings = settings;
    }

    pub fn plug_into_port(&mut self, port: usize, device: PortDevice) {
        let mut devices = self.machine().ports().devices;
        (devices[port], self.settings.ports[port]) = (device, device);
        self.perform(Command::SetPortDevices(devices));
    }

    /// Has the host change the hardware, and goes on with that.
    pub fn switch_on(&mut self, change: impl FnOnce(&mut H) -> Result<()>) -> Result<()> {
        change(&mut self.host)?;
        self.go_on();
        self.start_afresh();
        Ok(())
    }

    pub fn rewind_to(&mut self, cycle: Cycle) {
        self.host.operate(|session| session.step_back_to(cycle));
        self.go_on();
    }
}
