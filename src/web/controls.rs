//! The page's keys and buttons.

use wasm_bindgen::prelude::*;

use super::hands;
use super::player::Machine;
use crate::session::kernal::Kernal;
use crate::ui::keys::Binding;
use crate::ui::settings::{Kind, PORT_1, Settings};
use crate::ui::shortcuts::{self, Action, DesktopAction, MachineAction};

/// What the page's buttons do, by their names.
const BUTTONS: [(&str, Action); 8] = [
    ("pause", Action::Machine(MachineAction::Pause)),
    ("mute", Action::Machine(MachineAction::Mute)),
    ("turbo", Action::Machine(MachineAction::Turbo)),
    ("restart", Action::Machine(MachineAction::Restart)),
    ("reset", Action::Machine(MachineAction::Reset)),
    ("next-disk", Action::Machine(MachineAction::NextDisk)),
    ("joystick-keys", Action::Desktop(DesktopAction::JoystickKeys)),
    ("swap-joysticks", Action::Desktop(DesktopAction::SwapJoysticks)),
];

fn action_of(button: &str) -> Result<Action, JsError> {
    let known = BUTTONS.iter().find(|(name, _)| *name == button).map(|&(_, action)| action);
    known.ok_or_else(|| JsError::new(&format!("there is no button {button}")))
}

fn switch_of(action: DesktopAction, settings: &mut Settings) -> Option<&mut bool> {
    match action {
        DesktopAction::JoystickKeys => Some(&mut settings.joystick_keys),
        DesktopAction::SwapJoysticks => Some(&mut settings.swap_joysticks),
        _ => None,
    }
}

#[wasm_bindgen]
impl Machine {
    /// Takes a key event's `code` and `key`, and says whether the key was of use.
    #[wasm_bindgen(js_name = pressKey)]
    pub fn press_key(&mut self, place: &str, symbol: &str, alt: bool, repeats: bool) -> bool {
        if let Some(action) = hands::trigger(place, symbol, alt).and_then(shortcuts::action_for) {
            return repeats || self.carry_out(action);
        }
        // The KERNAL repeats keys itself.
        if alt || repeats {
            return !alt && self.hands.binding(place, symbol, &self.run.settings).is_some();
        }
        let typing = Kernal::of(self.run.machine()).editor_wants_key();
        symbol == "Escape" && self.run.cancel_typing()
            || self.hands.press(place, symbol, &self.run.settings, typing)
    }

    /// Rewind ends with any key that comes up.
    #[wasm_bindgen(js_name = releaseKey)]
    pub fn release_key(&mut self, place: String) {
        self.hands.held.release(place);
        self.run.stop_rewinding();
    }

    /// The focus has gone elsewhere.
    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        self.hands.held.release_all();
        self.run.stop_rewinding();
    }

    /// A key on the screen, by the name that scripts have for it.
    #[wasm_bindgen(js_name = touchKey)]
    pub fn touch_key(&mut self, name: String, is_down: bool) {
        match Binding::named(&name).filter(|_| is_down) {
            Some(_) if name == "runstop" && self.run.cancel_typing() => {}
            Some(binding) => self.hands.held.press(name, binding, false),
            None => self.hands.held.release(name),
        }
    }

    /// The lines that gamepads and the stick on the screen close.
    #[wasm_bindgen(js_name = holdJoysticks)]
    pub fn hold_joysticks(&mut self, port_1: u8, port_2: u8) {
        let (joysticks, lines) = (&mut self.hands.joysticks, [port_1, port_2]);
        joysticks.push([0, 1].map(|port| lines[port] & !joysticks.gamepads[port]));
        joysticks.gamepads = lines;
    }

    /// Text, a listing or a pattern.
    pub fn paste(&mut self, text: &str) {
        self.run.paste(text);
    }

    /// The screen's text, or BIG LIFE's pattern.
    pub fn copy(&self) -> String {
        self.run.session().copy().text()
    }

    /// Goes back in time until it is called with `false`.
    pub fn rewind(&mut self, is_held: bool) {
        match is_held {
            true => self.run.act(MachineAction::Rewind),
            false => self.run.stop_rewinding(),
        }
    }

    /// Does what the button of this name stands for.
    pub fn act(&mut self, button: &str) -> Result<(), JsError> {
        action_of(button).map(|action| _ = self.carry_out(action))
    }

    /// Whether that is a switch, and on.
    #[wasm_bindgen(js_name = isOn)]
    pub fn is_on(&mut self, button: &str) -> Result<bool, JsError> {
        let is_on = match action_of(button)? {
            Action::Machine(action) => self.run.is_on(action),
            Action::Desktop(action) => switch_of(action, &mut self.run.settings).copied(),
            _ => None,
        };
        Ok(is_on == Some(true))
    }

    /// The device in port 1, by the word of `--port1`.
    #[wasm_bindgen(getter = port1)]
    pub fn port_1(&self) -> String {
        let Kind::Value { get, .. } = PORT_1.kind else { return String::new() };
        let ports = self.run.machine().ports().devices;
        get(&Settings { ports, ..Settings::default() }).unwrap_or_default()
    }

    /// Changes it.
    #[wasm_bindgen(js_name = plugIntoPort1)]
    pub fn plug_into_port_1(&mut self, word: &str) -> Result<(), JsError> {
        if let Kind::Value { set, .. } = PORT_1.kind {
            set(&mut self.run.settings, word).map_err(|rule| JsError::new(&rule))?;
        }
        self.run.plug_into_port(0, self.run.settings.ports[0]);
        Ok(())
    }
}

impl Machine {
    /// Says whether a page can do that.
    fn carry_out(&mut self, action: Action) -> bool {
        match action {
            Action::Machine(action) => self.run.act(action),
            Action::Desktop(DesktopAction::ShiftLock) => self.hands.held.toggle_shift_lock(),
            Action::Desktop(action) => match switch_of(action, &mut self.run.settings) {
                Some(switch) => *switch ^= true,
                None => return false,
            },
            _ => return false,
        }
        true
    }
}
