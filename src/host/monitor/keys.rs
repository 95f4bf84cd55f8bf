//! Text for the keyboard buffer, as VICE's `keybuf` takes it.

use anyhow::{Context, Result};

use crate::media::petscii::{self, Charset};

/// Small letters are the unshifted ones. `\n` is RETURN, and `\x93` a PETSCII code.
pub fn keys_of(text: &str) -> Result<Vec<u8>> {
    let (mut keys, mut rest) = (Vec::new(), text.chars());
    while let Some(c) = rest.next() {
        let key = match if c == '\\' { (true, rest.next().unwrap_or(c)) } else { (false, c) } {
            (true, 'n' | 'r') | (_, '\n' | '\r') => petscii::RETURN,
            (true, 'x') => {
                let digits: String = rest.by_ref().take(2).collect();
                u8::from_str_radix(&digits, 16).ok().context("\\x takes two hexadecimal digits")?
            }
            (_, c) => (petscii::from_char(c, Charset::Lower))
                .or(u8::try_from(c).ok().filter(u8::is_ascii))
                .with_context(|| format!("a C64 has no key for {c:?}"))?,
        };
        keys.push(key);
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_and_escapes_become_petscii() {
        assert_eq!(keys_of(r#"\x93aA\"\\ 1\n"#).unwrap(), b"\x93\x41\xc1\"\x5c 1\r");
        assert!(keys_of(r"\xg1").is_err() && keys_of("€").is_err());
    }
}
