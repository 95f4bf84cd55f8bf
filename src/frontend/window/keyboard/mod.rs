//! The host's keyboard: sorts its events into shortcuts and keys of the C64.

mod host_layout;
pub mod keymap;
#[cfg(test)]
mod tests;

use winit::keyboard::{Key as HostKey, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::base::time::Cycle;
use crate::machine::Machine;
use crate::session::input::keys::Inputs;
use crate::session::kernal::IdleWatch;
use crate::ui::joystick_keys;
use crate::ui::keys::{Binding, HeldKeys, Joysticks};
use crate::ui::live_run::InputSource;
use crate::ui::settings::Settings;
use crate::ui::shortcuts::{self, Action, HOME_LETTER, RESTORE_LETTER, Trigger};
use host_layout::HostLayout;
pub use host_layout::{Press, is_dead};

/// The editor does not look idle again until a few frames after each key.
const EDITOR_PAUSE: Cycle = 150_000;

/// Whose habits the events follow. A value and not a `cfg`, so that all can be tested anywhere.
#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Windows,
    MacOs,
    Other,
}

impl System {
    pub const THIS: System = if cfg!(windows) {
        System::Windows
    } else if cfg!(target_os = "macos") {
        System::MacOs
    } else {
        System::Other
    };
}

pub struct Keyboard {
    pub modifiers: ModifiersState,
    pub held: HeldKeys<PhysicalKey>,
    pub joysticks: Joysticks,
    pub pointer_buttons: u8,
    system: System,
    layout: HostLayout,
    /// Alt is down, and no other key has been meanwhile.
    alt_is_alone: bool,
    editor: IdleWatch,
    /// When the editor was last seen waiting for a key, if that was lately.
    last_editing: Option<Cycle>,
}

impl Keyboard {
    pub fn new(system: System) -> Keyboard {
        Keyboard {
            modifiers: ModifiersState::empty(),
            held: HeldKeys::new(),
            joysticks: Joysticks::default(),
            pointer_buttons: 0,
            system,
            layout: HostLayout::default(),
            alt_is_alone: false,
            editor: IdleWatch::default(),
            last_editing: None,
        }
    }

    /// What the key asks of the emulator, if it is a shortcut.
    pub fn shortcut(&mut self, press: &Press) -> Option<Action> {
        if !press.repeat {
            self.alt_is_alone =
                press.symbol == HostKey::Named(NamedKey::Alt) && self.held.is_empty();
        }
        self.trigger(press).and_then(shortcuts::action_for)
    }

    /// Passes a key that is no shortcut to the C64. `typing` says that its editor wants a key.
    pub fn press(&mut self, press: &Press, settings: &Settings, typing: bool) {
        // The KERNAL repeats keys itself.
        if press.repeat {
            return;
        }
        // Windows sends a press of the left Ctrl before AltGr.
        if press.symbol == HostKey::Named(NamedKey::AltGraph) {
            self.held.release(KeyCode::ControlLeft.into());
        }
        let is_editing = self.last_editing.is_some();
        let lines = |place| joystick_keys::lines(settings, place, is_editing);
        let joysticks = keymap::place_of(press.place).map(lines).unwrap_or_default();
        let binding = match self.trigger(press) {
            Some(Trigger::Alt(HOME_LETTER)) => Binding::named("home"),
            Some(Trigger::Alt(RESTORE_LETTER)) => Binding::named("restore"),
            // The desktop's own shortcuts, such as Alt+Tab.
            _ if self.shortcut_key_is_down() || self.modifiers.super_key() => None,
            _ if joysticks != [0; 2] => Some(Binding::of_joysticks(joysticks)),
            _ => {
                let symbol = self.layout.symbol(press, self.modifiers.shift_key());
                keymap::binding(
                    settings,
                    press.place,
                    symbol.as_ref(),
                    self.held.holds_colour_key(),
                )
            }
        };
        if let Some(binding) = binding {
            self.joysticks.push(binding.inputs.joysticks);
            self.held.press(press.place, binding, typing);
        }
    }

    /// Alt is part of something else, such as a click or a change of window.
    pub fn alt_has_been_used(&mut self) {
        self.alt_is_alone = false;
    }

    /// Returns the shortcut that is complete with this.
    pub fn release(&mut self, place: PhysicalKey) -> Option<Action> {
        // Of two Shifts that are down together, Windows reports only the last to come up.
        let shifts = [KeyCode::ShiftLeft, KeyCode::ShiftRight].map(PhysicalKey::Code);
        if self.system == System::Windows && shifts.contains(&place) {
            shifts.into_iter().for_each(|shift| self.held.release(shift));
        }
        self.held.release(place);
        shortcuts::action_for(Trigger::AltAlone).filter(|_| std::mem::take(&mut self.alt_is_alone))
    }

    pub fn shortcut_key_is_down(&self) -> bool {
        match self.system {
            System::MacOs => self.modifiers.super_key(),
            _ => self.modifiers.alt_key(),
        }
    }

    fn trigger(&mut self, press: &Press) -> Option<Trigger> {
        match press.symbol {
            HostKey::Named(NamedKey::F9) => Some(Trigger::Function(9)),
            HostKey::Named(NamedKey::F10) => Some(Trigger::Function(10)),
            HostKey::Named(NamedKey::F11) => Some(Trigger::Function(11)),
            HostKey::Named(NamedKey::F12) => Some(Trigger::Function(12)),
            HostKey::Named(NamedKey::ContextMenu) => Some(Trigger::AltAlone),
            _ => {
                let letter = self.layout.letter(press);
                let key = keymap::digit_at(press.place).or(letter);
                key.filter(|_| self.shortcut_key_is_down()).map(Trigger::Alt)
            }
        }
    }

    /// The inputs at `now`, given when the machine last read the keyboard.
    fn advance(&mut self, now: Cycle, last_read: Cycle) -> Inputs {
        let joysticks = self.joysticks.lines(self.held.combined().joysticks, now);
        Inputs {
            joysticks,
            buttons: self.pointer_buttons,
            ..self.held.matrix.advance(now, last_read)
        }
    }
}

impl InputSource for Keyboard {
    fn inputs(&mut self, machine: &Machine) -> Inputs {
        let now = machine.cycle();
        let lately = self.last_editing.filter(|&then| (then..then + EDITOR_PAUSE).contains(&now));
        self.last_editing = self.editor.is_idle(machine).then_some(now).or(lately);
        self.advance(machine.cycle(), machine.keyboard_reads().last())
    }

    fn is_busy(&self) -> bool {
        self.held.matrix.is_busy()
    }

    fn is_tapping(&self, now: Cycle) -> bool {
        self.held.types() && !self.held.matrix.has_settled(now)
    }
}
