//! What a front end with buttons shows and sets.

use super::{Host, LiveRun};
use crate::peripherals::PortDevice;
use crate::session::{Command, Turbo};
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

    pub fn plug_into_port(&mut self, port: usize, device: PortDevice) {
        let mut devices = self.machine().ports().devices;
        (devices[port], self.settings.ports[port]) = (device, device);
        self.perform(Command::SetPortDevices(devices));
    }
}
