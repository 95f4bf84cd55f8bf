//! What a person holds down in a page. Keys come by the web's names for their place and symbol.

use crate::base::time::Cycle;
use crate::machine::Machine;
use crate::session::input::keys::Inputs;
use crate::ui::joystick_keys::{self, Place};
use crate::ui::keys::{Binding, HeldKeys, Joysticks};
use crate::ui::live_run::InputSource;
use crate::ui::settings::Settings;
use crate::ui::shortcuts::Trigger;

/// Keys whose symbols are not the names that scripts have for them.
const RENAMED: [(&str, &str); 4] =
    [("Escape", "runstop"), ("PageUp", "restore"), ("Backspace", "del"), ("Insert", "inst")];
/// Tab, which is C= in the window, moves the focus in a page.
const COMMODORE_PLACE: &str = "Backquote";

pub struct Hands {
    pub held: HeldKeys<String>,
    pub joysticks: Joysticks,
    pub buttons: u8,
}

impl Hands {
    pub fn new() -> Hands {
        Hands { held: HeldKeys::new(), joysticks: Joysticks::default(), buttons: 0 }
    }

    /// Says whether the key is the C64's. `typing` says that its editor wants a key.
    pub fn press(&mut self, place: &str, symbol: &str, settings: &Settings, typing: bool) -> bool {
        let Some(binding) = self.binding(place, symbol, settings) else { return false };
        self.joysticks.push(binding.inputs.joysticks);
        self.held.press(place.into(), binding, typing);
        true
    }

    pub fn binding(&self, place: &str, symbol: &str, settings: &Settings) -> Option<Binding> {
        let lines = Place::of_code(place).map(|place| joystick_keys::lines(settings, place, false));
        if let Some(joysticks) = lines.filter(|&lines| lines != [0; 2]) {
            return Some(Binding::of_joysticks(joysticks));
        }
        let by_place = |kind| place.strip_prefix(kind).and_then(Binding::named);
        match (place, symbol.parse::<char>()) {
            (COMMODORE_PLACE, _) => Binding::named("commodore"),
            // The colours are on the top row, also where its digits need Shift.
            _ if self.held.holds_colour_key() && place.starts_with("Digit") => by_place("Digit"),
            // On a layout without Latin letters, they stand where a C64 has them.
            (_, Ok(symbol)) => Binding::of_symbol(symbol).or_else(|| by_place("Key")),
            _ => Binding::named(match RENAMED.iter().find(|(known, _)| *known == symbol) {
                Some((_, name)) => name,
                None => symbol.trim_start_matches("Arrow"),
            }),
        }
    }
}

/// The shortcut that a key would be.
pub fn trigger(place: &str, symbol: &str, is_alt_down: bool) -> Option<Trigger> {
    if !is_alt_down {
        return symbol.strip_prefix('F')?.parse().ok().map(Trigger::Function);
    }
    // A Mac's Option makes another symbol of a letter.
    let letter = symbol.parse().ok().filter(char::is_ascii_alphanumeric);
    let letter = letter.or_else(|| Place::of_code(place)?.0.parse().ok())?;
    Some(Trigger::Alt(letter.to_ascii_lowercase()))
}

impl InputSource for Hands {
    fn inputs(&mut self, machine: &Machine) -> Inputs {
        let now = machine.cycle();
        Inputs {
            joysticks: self.joysticks.lines(self.held.combined().joysticks, now),
            buttons: self.buttons,
            ..self.held.matrix.advance(now, machine.keyboard_reads().last())
        }
    }

    fn is_busy(&self) -> bool {
        self.held.matrix.is_busy()
    }

    fn is_tapping(&self, now: Cycle) -> bool {
        self.held.types() && !self.held.matrix.has_settled(now)
    }
}
