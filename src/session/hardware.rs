//! Moving to another C64.

use super::state::snapshot::Snapshot;
use super::turbo::TurboControl;
use super::{Session, Start};
use crate::expansion::cartridge::CartridgeImage;
use crate::machine::Machine;

impl Session {
    /// Gives a machine that has just been switched on what is plugged into this one, but for the
    /// disks. Returns it to be resumed, and what was started last.
    pub fn move_plugs_to(&self, mut machine: Machine) -> anyhow::Result<(Snapshot, Start)> {
        if let Some((cartridge, chips)) = self.machine.cartridge() {
            machine.plug_in(Some(&CartridgeImage::of(&cartridge.to_crt(chips))?));
        }
        machine.insert_tape(self.machine.datasette().map(|datasette| datasette.tape().clone()));
        machine.set_port_devices(self.machine.ports().devices);
        let turbo = TurboControl::new(self.controls.turbo.setting);
        let snapshot = Snapshot { machine, turbo, disk_title: None, second_disk_title: None };
        Ok((snapshot, self.controls.last_start.clone()))
    }
}
