//! What only menus ask of a live run.

use anyhow::Result;

use super::{Host, LiveRun};
use crate::base::time::Cycle;
use crate::session::Turbo;
use crate::ui::settings::Settings;

impl<H: Host> LiveRun<H> {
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
