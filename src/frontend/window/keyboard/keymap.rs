//! Which C64 key a host key stands for. The help asks here too.

use winit::keyboard::{Key as HostKey, KeyCode, NamedKey, PhysicalKey};

use super::host_layout::is_foreign;
use crate::ui::joystick_keys::{Place, short_name};
use crate::ui::keys::Binding;
use crate::ui::settings::Settings;

/// `place` is where the key is and `symbol` what the host's layout makes of it. `colour` says that
/// CTRL or C= is down.
pub fn binding(
    settings: &Settings,
    place: PhysicalKey,
    symbol: Option<&HostKey>,
    colour: bool,
) -> Option<Binding> {
    // The colours are on the top row, also where its digits need Shift.
    let by_place = name_at(place, &POSITIONS);
    if let Some(name) =
        by_place.filter(|_| settings.positional_keys || colour && digit_at(place).is_some())
    {
        return Binding::named(name);
    }
    match symbol? {
        HostKey::Named(NamedKey::Shift) if place == ShiftRight => Binding::named("rshift"),
        HostKey::Named(key) => {
            let &(.., name, shift) = NAMED_KEYS.iter().find(|(known, ..)| known == key)?;
            Some(Binding { shift, ..Binding::named(name)? })
        }
        // On a layout without Latin letters, they stand where a C64 has them.
        HostKey::Character(text) => text.chars().next().and_then(|symbol| {
            Binding::of_symbol(symbol)
                .or_else(|| Binding::named(by_place.filter(|_| is_foreign(symbol))?))
        }),
        HostKey::Dead(_) | HostKey::Unidentified(_) => None,
    }
}

/// The letter that a US keyboard has there.
pub fn letter_at(place: PhysicalKey) -> Option<char> {
    name_at(place, &POSITIONS)?.parse().ok().filter(char::is_ascii_lowercase)
}

pub fn digit_at(place: PhysicalKey) -> Option<char> {
    name_at(place, &POSITIONS)?.parse().ok().filter(char::is_ascii_digit)
}

fn name_at(place: PhysicalKey, table: &[(KeyCode, &'static str)]) -> Option<&'static str> {
    table.iter().find(|(known, _)| place == *known).map(|&(_, name)| name)
}

/// What is printed on the first key of a US keyboard that gives just this C64 key.
pub fn label_for(name: &str, positional: bool) -> Option<String> {
    let settings = Settings { positional_keys: positional, ..Settings::default() };
    let wanted = Binding::named(name)?.inputs;
    let gives = |binding: Option<Binding>| {
        binding.is_some_and(|binding| binding.inputs == wanted && binding.shift != Some(true))
    };
    let by_name = NAMED_KEYS.iter().find(|&&(key, place, ..)| {
        gives(binding(&settings, place.into(), Some(&key.into()), false))
    });
    by_name.map(|&(_, place, ..)| label(place)).or_else(|| match positional {
        true => POSITIONS
            .iter()
            .find(|(_, name)| gives(Binding::named(name)))
            .map(|&(place, _)| label(place)),
        false => ('!'..='~').find(|&symbol| gives(Binding::of_symbol(symbol))).map(String::from),
    })
}

/// Its name in the settings, if it can be a joystick's key.
pub fn place_of(key: PhysicalKey) -> Option<Place> {
    let PhysicalKey::Code(code) = key else { return None };
    Place::of_code(&format!("{code:?}"))
}

/// Short enough for a key in the help.
fn label(place: KeyCode) -> String {
    #[rustfmt::skip]
    const LABELS: [(KeyCode, &str); 18] = [
        (Backquote, "`"), (Minus, "-"), (Equal, "="), (BracketLeft, "["), (BracketRight, "]"), (Semicolon, ";"),
        (Quote, "'"), (Backslash, "\\"), (Comma, ","), (Period, "."), (Slash, "/"), (Escape, "Esc"),
        (Backspace, "Bksp"), (PageUp, "PgUp"), (PageDown, "PgDn"), (ControlLeft, "Ctrl"), (ShiftLeft, "Shift"),
        (ShiftRight, "RShift"),
    ];
    name_at(place.into(), &LABELS)
        .map_or_else(|| short_name(&format!("{place:?}")).into(), String::from)
}

use KeyCode::*;

/// Keys that mean the same on every layout: each with its usual place, its C64 key, and whether
/// that needs SHIFT down or up.
const NAMED_KEYS: [(NamedKey, KeyCode, &str, Option<bool>); 23] = [
    (NamedKey::Shift, ShiftLeft, "shift", None),
    (NamedKey::Control, ControlLeft, "ctrl", None),
    (NamedKey::Tab, Tab, "commodore", None),
    (NamedKey::Escape, Escape, "runstop", None),
    (NamedKey::PageUp, PageUp, "restore", None),
    (NamedKey::Enter, Enter, "return", None),
    (NamedKey::Home, Home, "home", None),
    (NamedKey::Backspace, Backspace, "del", None),
    (NamedKey::Delete, Delete, "del", None),
    (NamedKey::Insert, Insert, "del", Some(true)),
    // Shift is often still down from the symbol before, and a shifted space is no blank to VAL.
    (NamedKey::Space, Space, "space", Some(false)),
    (NamedKey::ArrowDown, ArrowDown, "down", Some(false)),
    (NamedKey::ArrowUp, ArrowUp, "down", Some(true)),
    (NamedKey::ArrowRight, ArrowRight, "right", Some(false)),
    (NamedKey::ArrowLeft, ArrowLeft, "right", Some(true)),
    (NamedKey::F1, F1, "f1", None),
    (NamedKey::F2, F2, "f1", Some(true)),
    (NamedKey::F3, F3, "f3", None),
    (NamedKey::F4, F4, "f3", Some(true)),
    (NamedKey::F5, F5, "f5", None),
    (NamedKey::F6, F6, "f5", Some(true)),
    (NamedKey::F7, F7, "f7", None),
    (NamedKey::F8, F8, "f7", Some(true)),
];

/// The C64's rows laid over the host's. Its rows are longer, and three keys move aside.
#[rustfmt::skip]
const POSITIONS: [(KeyCode, &str); 53] = [
    (Backquote, "←"), (Digit1, "1"), (Digit2, "2"), (Digit3, "3"), (Digit4, "4"), (Digit5, "5"), (Digit6, "6"),
    (Digit7, "7"), (Digit8, "8"), (Digit9, "9"), (Digit0, "0"), (Minus, "+"), (Equal, "-"), (End, "£"),
    (Tab, "ctrl"), (KeyQ, "q"), (KeyW, "w"), (KeyE, "e"), (KeyR, "r"), (KeyT, "t"), (KeyY, "y"), (KeyU, "u"),
    (KeyI, "i"), (KeyO, "o"), (KeyP, "p"), (BracketLeft, "@"), (BracketRight, "*"), (PageDown, "↑"),
    (KeyA, "a"), (KeyS, "s"), (KeyD, "d"), (KeyF, "f"), (KeyG, "g"), (KeyH, "h"), (KeyJ, "j"), (KeyK, "k"),
    (KeyL, "l"), (Semicolon, ":"), (Quote, ";"), (Backslash, "="),
    (ControlLeft, "commodore"), (KeyZ, "z"), (KeyX, "x"), (KeyC, "c"), (KeyV, "v"), (KeyB, "b"), (KeyN, "n"),
    (KeyM, "m"), (Comma, ","), (Period, "."), (Slash, "/"), (IntlBackslash, "£"), (Space, "space"),
];

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(settings: &Settings, place: KeyCode, symbol: &str) -> Option<Binding> {
        binding(settings, place.into(), Some(&HostKey::Character(symbol.into())), false)
    }

    fn forced(name: &str, shift: bool) -> Option<Binding> {
        Some(Binding { shift: Some(shift), ..Binding::named(name)? })
    }

    #[test]
    fn a_symbol_gives_its_c64_key_wherever_the_layout_has_it() {
        let symbolic = &Settings::default();
        assert_eq!(typed(symbolic, Quote, "\""), forced("2", true));
        assert_eq!(typed(symbolic, Digit3, "\""), forced("2", true));
        assert_eq!(typed(symbolic, Digit8, "*"), forced("*", false));
        assert_eq!(typed(symbolic, KeyY, "Z"), Binding::named("z"));
        assert_eq!(typed(symbolic, Semicolon, "ö"), None);
        assert_eq!(typed(symbolic, KeyA, "ф"), Binding::named("a"));
    }

    #[test]
    fn the_top_row_gives_colours_on_a_french_keyboard() {
        let binding = binding(
            &Settings::default(),
            Digit1.into(),
            Some(&HostKey::Character("&".into())),
            true,
        );
        assert_eq!(binding, Binding::named("1"));
    }

    #[test]
    fn every_place_in_the_tables_has_a_binding() {
        let settings = Settings { positional_keys: true, ..Settings::default() };
        for (place, _) in &POSITIONS {
            assert!(place_of((*place).into()).is_some(), "{place:?}");
            assert!(typed(&settings, *place, "ö").is_some(), "{place:?}");
        }
    }
}
