//! Choosing the keys that stand for joysticks.

use egui::Ui;

use super::{Work, labelled, scrolling};
use crate::frontend::window::gui::style;
use crate::ui::joystick_keys::{JoystickKeys, Place};
use crate::ui::settings::Settings;

const SWITCHES: [&str; 5] = ["↑", "↓", "←", "→", "Fire:"];

#[derive(Default)]
pub struct Joysticks {
    /// The port and the switch that get the next key.
    awaited: Option<(usize, usize)>,
}

impl Joysticks {
    /// Says whether it was waiting for a key. One without a place leaves all as it was.
    pub fn take_key(&mut self, place: Option<Place>, settings: &mut Settings) -> bool {
        let Some((port, switch)) = self.awaited.take() else { return false };
        if let Some(place) = place {
            settings.joysticks[port] = Some(JoystickKeys::of(settings, port).with(switch, place));
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Work) {
        let settings = &mut work.run.settings;
        scrolling(ui, 0.0, |ui| {
            labelled(ui, "Use keys", |ui| {
                let first =
                    style::one_of(ui, &mut settings.joystick_keys, &[("Off", false), ("On", true)]);
                first.inspect(style::focus_if_none);
            });
            for (port, remark) in [(1, "Most games use this port."), (0, "")] {
                ui.separator();
                self.show_port(ui, port, settings);
                let remark = match settings.joysticks[port] {
                    None if port == 0 => {
                        "Until you choose, these keys still type while the cursor flashes."
                    }
                    _ => remark,
                };
                if !remark.is_empty() {
                    labelled(ui, "", |ui| style::remark(ui, remark));
                }
            }
            ui.separator();
            style::remark(
                ui,
                "Click a direction to give it another key. Keys have the names of a US keyboard. \
                 Gamepads need no setting: the first is in port 2.",
            );
        });
    }

    fn show_port(&mut self, ui: &mut Ui, port: usize, settings: &mut Settings) {
        let keys = JoystickKeys::of(settings, port);
        let sets = [
            ("Arrows and keypad", JoystickKeys::Arrows),
            ("W A S D", JoystickKeys::Wasd),
            ("No keys", JoystickKeys::NONE),
        ];
        labelled(ui, &format!("Joystick {}", port + 1), |ui| {
            for (label, set) in sets {
                if style::toggle(ui, label, keys == set).clicked() {
                    (settings.joysticks[port], self.awaited) = (Some(set), None);
                }
            }
        });
        labelled(ui, "", |ui| {
            for (switch, place) in keys.places().into_iter().enumerate() {
                let is_awaited = self.awaited == Some((port, switch));
                let key =
                    if is_awaited { "Press a key" } else { place.map_or("none", |place| place.0) };
                if style::toggle(ui, &format!("{}  {key}", SWITCHES[switch]), is_awaited).clicked()
                {
                    self.awaited = (!is_awaited).then_some((port, switch));
                }
            }
        });
    }
}
