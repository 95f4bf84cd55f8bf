//! The keys that stand for a joystick. They go by place, and are named as on a US keyboard.
#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "a terminal has no joysticks"))]

use std::fmt;
use std::str::FromStr;

use super::settings::Settings;

/// The web's names for places, without their `Key`, `Digit` and `Arrow`.
const PLACES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Up Down Left Right Space Enter Tab Backspace ShiftLeft ShiftRight ControlLeft ControlRight \
    Insert Delete Home End PageUp PageDown Backquote Minus Equal BracketLeft BracketRight Backslash \
    IntlBackslash Semicolon Quote Comma Period Slash Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 \
    Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide \
    NumpadDecimal NumpadEnter";
/// Stands for a switch that has no key.
const NO_KEY: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub &'static str);

impl Place {
    pub fn named(name: &str) -> Option<Place> {
        PLACES.split(' ').find(|known| known.eq_ignore_ascii_case(name)).map(Place)
    }

    /// By the web's name for it, which is also winit's.
    pub fn of_code(code: &str) -> Option<Place> {
        Place::named(short_name(code))
    }
}

pub fn short_name(code: &str) -> &str {
    ["Key", "Digit", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind)).unwrap_or(code)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoystickKeys {
    /// And the keypad.
    Arrows,
    Wasd,
    /// For up, down, left, right and fire.
    Chosen([Option<Place>; 5]),
}

#[rustfmt::skip]
const ARROWS: [(&str, u8); 16] = [
    ("Up", 1), ("Down", 2), ("Left", 4), ("Right", 8), ("ShiftRight", 16), ("ControlRight", 16),
    ("Numpad7", 1 | 4), ("Numpad8", 1), ("Numpad9", 1 | 8),
    ("Numpad4", 4), ("Numpad5", 16), ("Numpad6", 8),
    ("Numpad1", 2 | 4), ("Numpad2", 2), ("Numpad3", 2 | 8),
    ("Numpad0", 16),
];
const WASD: [(&str, u8); 5] = [("W", 1), ("S", 2), ("A", 4), ("D", 8), ("ShiftLeft", 16)];

impl JoystickKeys {
    pub const NONE: JoystickKeys = JoystickKeys::Chosen([None; 5]);

    /// Those of a port, whether or not somebody has chosen them.
    pub fn of(settings: &Settings, port: usize) -> JoystickKeys {
        settings.joysticks[port].unwrap_or([JoystickKeys::Wasd, JoystickKeys::Arrows][port])
    }

    /// The first key of each switch.
    pub fn places(self) -> [Option<Place>; 5] {
        match self {
            JoystickKeys::Arrows => std::array::from_fn(|switch| Some(Place(ARROWS[switch].0))),
            JoystickKeys::Wasd => WASD.map(|(name, _)| Some(Place(name))),
            JoystickKeys::Chosen(places) => places,
        }
    }

    /// The switch gets this key, which any other switch loses.
    pub fn with(self, switch: usize, place: Place) -> JoystickKeys {
        let mut places = self.places().map(|old| old.filter(|&old| old != place));
        places[switch] = Some(place);
        JoystickKeys::Chosen(places)
    }

    fn lines(self, place: Place) -> u8 {
        let with_keypad = ARROWS.iter().filter(|_| self == JoystickKeys::Arrows).copied();
        let first = self.places().into_iter().zip(0..);
        let first = first.filter_map(|(own, switch)| Some((own?.0, 1 << switch)));
        first
            .chain(with_keypad)
            .filter(|&(name, _)| name == place.0)
            .fold(0, |all, (_, line)| all | line)
    }
}

/// The lines that a key closes in each port. Letters that nobody has given to joystick 1 are only
/// lent to it: not while the C64's editor wants them, nor if joystick 2 has been given them.
pub fn lines(settings: &Settings, place: Place, is_editing: bool) -> [u8; 2] {
    let [one, two] = [0, 1].map(|port| JoystickKeys::of(settings, port).lines(place));
    match settings.joysticks[0] {
        _ if !settings.joystick_keys => [0; 2],
        None if is_editing || two != 0 => [0, two],
        _ => [one, two],
    }
}

impl fmt::Display for JoystickKeys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            JoystickKeys::Arrows => f.write_str("arrows"),
            JoystickKeys::Wasd => f.write_str("wasd"),
            JoystickKeys::NONE => f.write_str("none"),
            JoystickKeys::Chosen(places) => {
                f.write_str(&places.map(|place| place.map_or(NO_KEY, |place| place.0)).join(","))
            }
        }
    }
}

impl FromStr for JoystickKeys {
    type Err = String;

    fn from_str(text: &str) -> Result<JoystickKeys, String> {
        let sets = [JoystickKeys::Arrows, JoystickKeys::Wasd, JoystickKeys::NONE];
        if let Some(set) = sets.into_iter().find(|set| set.to_string().eq_ignore_ascii_case(text)) {
            return Ok(set);
        }
        let names: Vec<_> = text.split([',', ' ']).filter(|name| !name.is_empty()).collect();
        let names: [&str; 5] = names.try_into().map_err(|_| {
            "a joystick's keys are arrows, wasd, none, or five for up, down, left, right and fire, \
             such as I,K,J,L,Space"
        })?;
        match names.into_iter().find(|&name| name != NO_KEY && Place::named(name).is_none()) {
            Some(name) => Err(format!(
                "no key is called {name:?}; some are A, 7, Up, Space, ShiftLeft and Numpad0"
            )),
            None => Ok(JoystickKeys::Chosen(names.map(Place::named))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_with(joysticks: [Option<&str>; 2], key: &str, is_editing: bool) -> [u8; 2] {
        let joysticks = joysticks.map(|keys| keys.map(|keys| keys.parse().unwrap()));
        let settings = Settings { joystick_keys: true, joysticks, ..Settings::default() };
        lines(&settings, Place::named(key).unwrap(), is_editing)
    }

    #[test]
    fn letters_are_taken_from_the_editor_only_if_they_were_given() {
        assert_eq!(lines_with([None, None], "d", true), [0, 0]);
        assert_eq!(lines_with([None, None], "d", false), [8, 0]);
        assert_eq!(lines_with([Some("wasd"), None], "d", true), [8, 0]);
        assert_eq!(lines_with([Some("none"), None], "d", false), [0, 0]);
        assert_eq!(lines_with([None, Some("wasd")], "d", false), [0, 8]);
        assert_eq!(lines_with([None, None], "numpad9", true), [0, 9]);
        assert_eq!(lines_with([None, Some("i, k, j, l, space")], "Space", true), [0, 16]);
        assert_eq!(lines(&Settings::default(), Place("Up"), false), [0, 0]);
    }

    #[test]
    fn a_key_moves_to_the_switch_that_gets_it_and_is_read_back() {
        let keys = JoystickKeys::Wasd.with(4, Place("W"));
        assert_eq!(keys.to_string(), "-,S,A,D,W");
        assert_eq!("-,S,A,D,W".parse(), Ok(keys));
        assert!("a,b,c,d".parse::<JoystickKeys>().unwrap_err().contains("five"));
        assert!("a,b,c,d,Spacebar".parse::<JoystickKeys>().unwrap_err().contains("Spacebar"));
    }
}
