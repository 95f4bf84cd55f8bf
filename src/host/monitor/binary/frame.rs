//! The frames of VICE's binary protocol, and the fields of their bodies.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

const START: u8 = 0x02;
pub const VERSION: u8 = 2;
/// The request id of what nobody has asked for.
pub const EVENT: u32 = u32::MAX;
/// Twice what a write of all memory needs.
const LONGEST_BODY: u32 = 128 << 10;
/// A longer body is not waited for: the header is taken for noise.
const LONGEST_SKIPPED: u32 = 256 << 20;

pub struct Request {
    pub version: u8,
    pub id: u32,
    pub command: u8,
    /// `None` if it is too long.
    pub body: Option<Vec<u8>>,
}

/// Hands on the next request. One that is too long is handed on before its body has come.
pub fn read_request(
    input: &mut impl BufRead,
    hand_on: impl FnOnce(Request) -> io::Result<()>,
) -> io::Result<()> {
    let mut header = [0; 10];
    input.skip_until(START)?;
    input.read_exact(&mut header)?;
    let [version, l0, l1, l2, l3, id @ .., command] = header;
    let length = u32::from_le_bytes([l0, l1, l2, l3]);
    let request = |body| Request { version, id: u32::from_le_bytes(id), command, body };
    if length <= LONGEST_BODY {
        let mut body = vec![0; length as usize];
        input.read_exact(&mut body)?;
        return hand_on(request(Some(body)));
    }
    hand_on(request(None))?;
    let skipped = if length <= LONGEST_SKIPPED { length } else { 0 };
    io::copy(&mut input.take(skipped.into()), &mut io::sink()).map(drop)
}

/// An error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Missing = 0x01,
    Memspace = 0x02,
    Length = 0x80,
    Parameter = 0x81,
    Version = 0x82,
    Command = 0x83,
    Failed = 0x8F,
}

pub fn response(id: u32, answer: Result<(u8, &[u8]), Refusal>) -> Vec<u8> {
    let (kind, error, body) = match answer {
        Ok((kind, body)) => (kind, 0, body),
        Err(refusal) => (0, refusal as u8, &[][..]),
    };
    let length = (body.len() as u32).to_le_bytes();
    [&[START, VERSION], &length[..], &[kind, error], &id.to_le_bytes(), body].concat()
}

/// What is left of a request's body. Bytes after the last field are for later versions.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Refusal> {
        self.0.split_off(..count).ok_or(Refusal::Length)
    }

    pub fn byte(&mut self) -> Result<u8, Refusal> {
        Ok(self.bytes(1)?[0])
    }

    pub fn flag(&mut self) -> Result<bool, Refusal> {
        Ok(self.byte()? != 0)
    }

    pub fn word(&mut self) -> Result<u16, Refusal> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    pub fn long(&mut self) -> Result<u32, Refusal> {
        Ok(u32::from(self.word()?) | u32::from(self.word()?) << 16)
    }

    /// Bytes behind their number.
    pub fn counted(&mut self) -> Result<&'a [u8], Refusal> {
        let count = self.byte()?;
        self.bytes(count.into())
    }

    /// The same as text. A client in C may send its whole buffer.
    pub fn text(&mut self) -> Result<String, Refusal> {
        let text = self.counted()?.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(crate::media::text::decode(text))
    }

    pub fn path(&mut self) -> Result<PathBuf, Refusal> {
        self.text().map(Into::into)
    }
}

/// At most 255 bytes, behind their number.
pub fn counted(bytes: &[u8]) -> Vec<u8> {
    let count = u8::try_from(bytes.len()).unwrap_or(u8::MAX);
    [&[count], &bytes[..count.into()]].concat()
}

/// Counted items behind their number.
pub fn array(items: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let items: Vec<_> = items.into_iter().map(|item| counted(&item)).collect();
    [&(items.len() as u16).to_le_bytes()[..], &items.concat()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ping(length: u32) -> Vec<u8> {
        [&[START, VERSION], &length.to_le_bytes()[..], &[7, 0, 0, 0, 0x81]].concat()
    }

    fn body_lengths(mut stream: &[u8]) -> Vec<Option<usize>> {
        let mut lengths = Vec::new();
        let mut note = |request: Request| {
            lengths.push(request.body.map(|body| body.len()));
            Ok(())
        };
        while read_request(&mut stream, &mut note).is_ok() {}
        lengths
    }

    #[test]
    fn a_body_that_is_too_long_is_passed_over_with_whatever_it_holds() {
        let inner = ping(0).repeat(20_000);
        let stream = [b"junk".to_vec(), ping(inner.len() as u32), inner, ping(1), vec![9]].concat();
        assert_eq!(body_lengths(&stream), [None, Some(1)]);
    }

    #[test]
    fn an_absurd_length_does_not_swallow_the_next_request() {
        assert_eq!(body_lengths(&[ping(u32::MAX), ping(0), ping(5)].concat()), [None, Some(0)]);
    }
}
