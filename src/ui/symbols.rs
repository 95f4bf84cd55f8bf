//! The C64 chord for a symbol on a host's key.

use crate::media::petscii::{self, Charset};
use crate::session::input::keys::Chord;

/// Host symbols that a C64 lacks stand for the shifted graphics of keys that the host shifts
/// to something else: π, and those of `+`, `-`, `£` and `*`.
const STAND_INS: [(char, u8); 5] =
    [('~', 0xDE), ('{', 0xDB), ('|', 0xDD), ('}', 0xA9), ('`', 0xC0)];

/// Capitals are shifted letters.
pub fn chord(symbol: char) -> Option<Chord> {
    let stand_in = STAND_INS.iter().find(|(known, _)| *known == symbol).map(|&(_, code)| code);
    let code = stand_in.or(petscii::from_char(symbol, Charset::Lower));
    Chord::for_code(code.or(petscii::from_char(symbol, Charset::Upper))?)
}
