//! The C64's keys: their names, their places in the matrix and the PETSCII codes they give.

use std::ops::BitOr;

use crate::media::petscii::{self, Charset, Piece};

/// A key of the matrix, numbered as the KERNAL does: 8 × port A line + port B line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    pub const SHIFT: Key = Key(15);
    #[cfg(any(feature = "window", target_arch = "wasm32", test))]
    pub const RIGHT_SHIFT: Key = Key(52);
    pub const CONTROL: Key = Key(58);
    pub const COMMODORE: Key = Key(61);
    pub const RUN_STOP: Key = Key(63);

    /// The key with this name or legend, in either case.
    pub fn named(name: &str) -> Option<Key> {
        let name = name.to_lowercase();
        let number =
            MATRIX.iter().position(|key| key.names.split(' ').any(|known| known == name))?;
        Some(Key(number as u8))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The port A line that selects this key.
    pub fn line(self) -> usize {
        usize::from(self.0 / 8)
    }

    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// In the order of a key's codes.
const MODIFIERS: [Option<Key>; 4] =
    [None, Some(Key::SHIFT), Some(Key::COMMODORE), Some(Key::CONTROL)];

/// A key and the modifier, if any, that is held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub modifier: Option<Key>,
}

impl Chord {
    /// The simplest chord that gives this PETSCII code. Five control codes have none.
    pub fn for_code(code: u8) -> Option<Chord> {
        let code = match petscii::canonical(code) {
            // π has a third code, which only BASIC's text uses.
            0xFF => 0xDE,
            code => code,
        };
        MODIFIERS.into_iter().enumerate().find_map(|(column, modifier)| {
            let number = MATRIX.iter().position(|key| key.codes[column] == code)?;
            Some(Chord { key: Key(number as u8), modifier })
        })
    }

    /// The PETSCII code that it gives.
    pub fn code(self) -> u8 {
        let column = MODIFIERS.iter().position(|&modifier| modifier == self.modifier);
        MATRIX[usize::from(self.key.0)].codes[column.unwrap_or(0)]
    }

    /// The chords that type a text with key names in braces. As in petcat's listings, capitals are
    /// shifted letters, unless the text has no small letter.
    pub fn for_text(text: &str) -> Result<Vec<Chord>, String> {
        Chord::for_text_in(
            text,
            if Chord::has_small_letters(text) { Charset::Lower } else { Charset::Upper },
        )
    }

    /// Key names in braces do not count.
    pub fn has_small_letters(text: &str) -> bool {
        petscii::pieces(text).any(|piece| matches!(piece, Ok(Piece::Char('a'..='z'))))
    }

    pub fn for_text_in(text: &str, charset: Charset) -> Result<Vec<Chord>, String> {
        let codes = petscii::encode(text, charset).map_err(|error| error.to_string())?;
        let chord = |code| {
            Chord::for_code(code).ok_or_else(|| format!("no key gives the code ${code:02X}"))
        };
        codes.into_iter().map(chord).collect()
    }

    pub fn modifier_bit(self) -> u64 {
        self.modifier.map_or(0, Key::bit)
    }

    pub fn bits(self) -> u64 {
        self.key.bit() | self.modifier_bit()
    }
}

/// Everything that a user can hold down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// Bit n is key number n.
    pub keys: u64,
    pub restore: bool,
    /// Ports 1 and 2; the bits are up, down, left, right and fire.
    pub joysticks: [u8; 2],
    /// Of the pointer: the left one, and the right one.
    pub buttons: u8,
}

impl Inputs {
    pub fn keys(keys: u64) -> Inputs {
        Inputs { keys, ..Inputs::default() }
    }

    /// One key, RESTORE, a button or a joystick line, by its name in a script.
    pub fn named(name: &str) -> Option<Inputs> {
        let name = name.to_lowercase();
        let mut inputs = Inputs::default();
        if name == "restore" {
            inputs.restore = true;
        } else if let Some(button) = BUTTONS.iter().position(|&known| known == name) {
            inputs.buttons = 1 << button;
        } else if let Some((port, line)) = name.strip_prefix("joy").and_then(|n| n.split_once('-'))
        {
            let port = ["1", "2"].iter().position(|&known| known == port)?;
            let line = JOYSTICK_LINES.iter().position(|&known| known == line)?;
            inputs.joysticks[port] = 1 << line;
        } else if let Some((_, base)) = SHIFTED_NAMES.iter().find(|(known, _)| *known == name) {
            inputs.keys = Key::named(base)?.bit() | Key::SHIFT.bit();
        } else {
            inputs.keys = Key::named(&name)?.bit();
        }
        Some(inputs)
    }
}

impl BitOr for Inputs {
    type Output = Inputs;

    fn bitor(self, other: Inputs) -> Inputs {
        Inputs {
            keys: self.keys | other.keys,
            restore: self.restore || other.restore,
            joysticks: [0, 1].map(|port| self.joysticks[port] | other.joysticks[port]),
            buttons: self.buttons | other.buttons,
        }
    }
}

const BUTTONS: [&str; 2] = ["left-button", "right-button"];
const JOYSTICK_LINES: [&str; 5] = ["up", "down", "left", "right", "fire"];

/// Legends that a C64 reaches with SHIFT and other keyboards give a key of their own.
const SHIFTED_NAMES: [(&str, &str); 8] = [
    ("up", "down"),
    ("left", "right"),
    ("f2", "f1"),
    ("f4", "f3"),
    ("f6", "f5"),
    ("f8", "f7"),
    ("clr", "home"),
    ("inst", "del"),
];

struct Legend {
    names: &'static str,
    /// Alone, with SHIFT, with C= and with CTRL.
    codes: [u8; 4],
}

/// Stands where a chord gives no code, or none that a simpler chord does not give.
const NONE: u8 = 0xFF;

const fn key(names: &'static str, codes: [u8; 4]) -> Legend {
    Legend { names, codes }
}

const fn pair(names: &'static str, plain: u8, shifted: u8) -> Legend {
    key(names, [plain, shifted, NONE, NONE])
}

const fn letter(name: &'static str, commodore: u8) -> Legend {
    let code = name.as_bytes()[0].to_ascii_uppercase();
    key(name, [code, code | 0x80, commodore, code & 0x1F])
}

const fn digit(name: &'static str, commodore: u8, control: u8) -> Legend {
    let code = name.as_bytes()[0];
    key(name, [code, code - 0x10, commodore, control])
}

const fn modifier(names: &'static str) -> Legend {
    key(names, [NONE; 4])
}

#[rustfmt::skip]
const MATRIX: [Legend; 64] = [
    pair("del delete", 0x14, 0x94), pair("return enter", 0x0D, 0x8D), pair("right rght", 0x1D, 0x9D),
    pair("f7", 0x88, 0x8C), pair("f1", 0x85, 0x89), pair("f3", 0x86, 0x8A), pair("f5", 0x87, 0x8B),
    pair("down", 0x11, 0x91),

    digit("3", 0x96, 0x1C), letter("w", 0xB3), letter("a", 0xB0), digit("4", 0x97, 0x9F),
    letter("z", 0xAD), letter("s", 0xAE), letter("e", 0xB1), modifier("shift lshift"),

    digit("5", 0x98, 0x9C), letter("r", 0xB2), letter("d", 0xAC), digit("6", 0x99, 0x1E),
    letter("c", 0xBC), letter("f", 0xBB), letter("t", 0xA3), letter("x", 0xBD),

    digit("7", 0x9A, 0x1F), letter("y", 0xB7), letter("g", 0xA5), digit("8", 0x9B, 0x9E),
    letter("b", 0xBF), letter("h", 0xB4), letter("u", 0xB8), letter("v", 0xBE),

    digit("9", NONE, 0x12), letter("i", 0xA2), letter("j", 0xB5), key("0", [b'0', NONE, NONE, 0x92]),
    letter("m", 0xA7), letter("k", 0xA1), letter("o", 0xB9), letter("n", 0xAA),

    key("+ plus", [b'+', 0xDB, 0xA6, NONE]), letter("p", 0xAF), letter("l", 0xB6),
    key("- minus", [b'-', 0xDD, 0xDC, NONE]), pair(". period", b'.', b'>'),
    key(": colon", [b':', b'[', NONE, 0x1B]), key("@ at", [b'@', 0xBA, 0xA4, 0x00]),
    pair(", comma", b',', b'<'),

    key("£ pound", [0x5C, 0xA9, 0xA8, NONE]), key("* asterisk star", [b'*', 0xC0, 0xDF, NONE]),
    pair("; semicolon", b';', b']'), pair("home", 0x13, 0x93), modifier("rshift"),
    pair("= equals", b'=', NONE), pair("↑ ^ uparrow", 0x5E, 0xDE), pair("/ slash", b'/', b'?'),

    digit("1", 0x81, 0x90), pair("← _ leftarrow", 0x5F, NONE), modifier("ctrl control"),
    digit("2", 0x95, 0x05), pair("space", b' ', 0xA0), modifier("commodore cbm c="),
    letter("q", 0xAB), pair("runstop run/stop stop", 0x03, 0x83),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_codes_but_five_have_a_chord() {
        let missing: Vec<u8> = (0..=255).filter(|&code| Chord::for_code(code).is_none()).collect();
        assert_eq!(missing, [0x80, 0x82, 0x84, 0x8E, 0x8F]);
    }

    #[test]
    fn a_code_takes_its_simplest_chord() {
        let chord = |code| Chord::for_code(code).map(|c| (c.key.number(), c.modifier));
        assert_eq!(chord(b'\r'), Some((1, None)));
        assert_eq!(chord(b'"'), Some((59, Some(Key::SHIFT))));
        assert_eq!(chord(0xB0), Some((10, Some(Key::COMMODORE))));
        assert_eq!(chord(0x12), Some((17, Some(Key::CONTROL))));
    }

    #[test]
    fn capitals_are_shifted_only_beside_small_letters() {
        assert_eq!(Chord::for_text("RUN{return}"), Chord::for_text("run{return}"));
        assert_eq!(Chord::for_text("aZ"), Chord::for_text("{$41}{$da}"));
    }

    #[test]
    fn the_named_constants_are_where_the_matrix_has_them() {
        let names = ["shift", "rshift", "ctrl", "C=", "RunStop"].map(Key::named);
        let keys = [Key::SHIFT, Key::RIGHT_SHIFT, Key::CONTROL, Key::COMMODORE, Key::RUN_STOP];
        assert_eq!(names, keys.map(Some));
    }

    #[test]
    fn joystick_lines_and_shifted_legends_have_names() {
        assert_eq!(Inputs::named("joy2-fire").unwrap().joysticks, [0, 16]);
        assert_eq!(Inputs::named("up").unwrap().keys, 1 << 7 | 1 << 15);
        assert_eq!(Inputs::named("joy3-up"), None);
    }
}
