//! How large each input may be. docs/disks.md has the table.

use std::fmt;

/// A size in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(pub usize);

/// Any file but a .zip, and all that is unpacked from one archive.
pub const FILE: Limit = Limit(16 << 20);
/// Packed and unpacked: room for the largest REU, tape and cartridge together.
pub const SNAPSHOT: Limit = Limit(48 << 20);
/// What is read of a .zip, however large it is: its table of contents and the members tried.
pub const READ_FROM_ZIP: Limit = Limit(64 << 20);
/// A disk or a tape. The largest, a .d81 of 83 tracks with error bytes, has 853,240.
pub const IMAGE: Limit = Limit(1 << 20);
/// Enough for a full memory with every byte spelled in braces, in UTF-16.
pub const LISTING: Limit = Limit(4 << 20);
/// A file of labels or source lines.
pub const DEBUG_INFO: Limit = Limit(32 << 20);
/// The parser needs far more memory than the text.
pub const CONFIG: Limit = Limit(256 << 10);
/// Release 0.1 promised this much.
pub const SCRIPT: Limit = Limit(16 << 20);
/// Of a listing or a pattern. A pattern that fits has fewer, even with a line for each cell.
pub const LINES: usize = 250_000;

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            bytes if bytes.is_multiple_of(1 << 20) => write!(f, "{} MiB", bytes >> 20),
            bytes if bytes.is_multiple_of(1 << 10) => write!(f, "{} KiB", bytes >> 10),
            bytes => write!(f, "{bytes} bytes"),
        }
    }
}
