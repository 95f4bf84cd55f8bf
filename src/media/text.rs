//! Text from the host: bytes into characters, and characters safe to show.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text of a file in UTF-8, UTF-16 with a byte order mark, or Windows-1252, with `\n` between
/// its lines.
///
/// A statistical detector does worse on BASIC: chardetng takes `PRINT“A”B$` for Japanese.
pub fn decode(file: &[u8]) -> String {
    let unmarked = if str::from_utf8(file).is_ok() { UTF_8 } else { WINDOWS_1252 };
    #[cfg(not(target_arch = "wasm32"))]
    let (text, ..) = unmarked.decode(file);
    // A browser has the same decoders, which spares the page the tables of all other encodings.
    #[cfg(target_arch = "wasm32")]
    let text =
        TextDecoder::new(Encoding::for_bom(file).map_or(unmarked, |(marked, _)| marked).name())
            .decode(file);
    // DOS ends a file with Ctrl-Z, and old transfers pad it with that or with zeros.
    text.trim_end_matches(['\x1a', '\0']).replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// Text has no zeros at its start, unless it is UTF-16 that lacks its mark.
pub fn check_encoding(text: &str) -> Result<(), UnknownEncoding> {
    if text.chars().take(4).any(|c| c == '\0') { Err(UnknownEncoding) } else { Ok(()) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is no text in UTF-8, UTF-16 with a byte order mark or Windows-1252; save it as UTF-8")]
pub struct UnknownEncoding;

pub fn has_byte_order_mark(file: &[u8]) -> bool {
    Encoding::for_bom(file).is_some()
}

/// Text for the C64, without what web pages and word processors slip in. Not for paths.
pub fn tidy(text: &str) -> String {
    text.replace(is_invisible, "").replace('…', "...").chars().map(as_typed).collect()
}

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}')
}

/// The character that was typed, for a typographer's quote, dash, blank or line end.
pub fn as_typed(c: char) -> char {
    match c {
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' | '´' => '\'',
        '‐'..='—' | '−' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2028}' | '\u{2029}' => '\n',
        _ => c,
    }
}

/// One line that a terminal only shows. What it would act on is written as an escape: `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || moves_text(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The start of a text, for a message that quotes it.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Unicode's controls of the direction of writing, and its separators of lines and paragraphs.
fn moves_text(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let text = "“A”B$ £5…\nJosé\n";
        let wide = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
        };
        for file in [
            text.into(),
            format!("\u{feff}{}\x1a", text.replace('\n', "\r\n")).into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            b"\x93A\x94B$ \xa35\x85\rJos\xe9\r".to_vec(),
        ] {
            assert_eq!(decode(&file), text);
        }
    }

    #[test]
    fn what_a_terminal_would_act_on_is_escaped_once() {
        let shown = printable("é\x1b[2J\u{9b}\u{202e}\u{2066}\n\\ ♥");
        assert_eq!(shown, r"é\u{1b}[2J\u{9b}\u{202e}\u{2066}\n\ ♥");
        assert_eq!(printable(&shown), shown);
    }
}
