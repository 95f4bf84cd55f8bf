//! From the keys that a person holds to the C64's matrix and joystick lines.

mod held_keys;
mod joysticks;
mod matrix_queue;

use super::symbols;
use crate::session::input::keys::{Chord, Inputs, Key};
pub use held_keys::{HeldKeys, MODIFIERS};
pub use joysticks::Joysticks;

/// What a host key holds down on the C64.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub inputs: Inputs,
    /// A symbol needs SHIFT down or up, whatever the host's Shift does.
    pub shift: Option<bool>,
}

impl Binding {
    /// By the name that a script has for a key.
    pub fn named(name: &str) -> Option<Binding> {
        Some(Binding { inputs: Inputs::named(name)?, shift: None })
    }

    pub fn of_joysticks(joysticks: [u8; 2]) -> Binding {
        Binding { inputs: Inputs { joysticks, ..Inputs::default() }, shift: None }
    }

    pub fn of_symbol(symbol: char) -> Option<Binding> {
        // A letter follows the Shift key and not its case, so that Caps Lock does no harm.
        let Chord { key, modifier } = symbols::chord(symbol.to_ascii_lowercase())?;
        let shift = modifier == Some(Key::SHIFT);
        let other = modifier.filter(|_| !shift).map_or(0, Key::bit);
        Some(Binding {
            inputs: Inputs::keys(key.bit() | other),
            shift: (!symbol.is_ascii_alphabetic()).then_some(shift),
        })
    }
}
