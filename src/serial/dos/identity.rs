//! The few bytes of a drive's ROM that programs read with `M-R` to tell which drive it is.

use super::status::{self, Status};
use crate::media::disk::Format;

pub const ROM_START: u16 = 0x8000;

/// Addresses that detection routines compare, with what a 1541, a 1571 and a 1581 answer.
const MARKS: [(u16, [u8; 3]); 7] = [
    (0x8000, [0x97, 0xF2, 0x4D]),
    (0xC000, [0x97, 0x38, 0xC0]),
    (0xFEA0, [0x0D, 0x0D, 0xFF]),
    (0xFEA4, [0xCA, 0xCA, 0xFF]),
    (0xFF33, [0xAA, 0xAD, 0x6C]),
    (0xFFFC, [0xA0, 0xA0, 0x24]),
    (0xFFFD, [0xEA, 0xEA, 0xAF]),
];

/// Everything else reads as an empty ROM does.
pub fn byte_at(format: Format, address: u16) -> u8 {
    let mark = MARKS.iter().find(|(at, _)| *at == address);
    let mark = mark.map(|(_, answers)| answers[format as usize]);
    mark.or_else(|| version_text_at(format, address)).unwrap_or(0xFF)
}

/// The power-on message, which ends in the model's number. Its last character has the top bit set.
fn version_text_at(format: Format, address: u16) -> Option<u8> {
    let end: u16 = if format == Format::D81 { 0xA6EA } else { 0xE5C7 };
    let from_end = end.checked_sub(address)?;
    let text = Status::from(status::VERSION).text(format);
    let byte = text.bytes().nth_back(from_end.into())?;
    Some(if from_end == 0 { byte | 0x80 } else { byte })
}
