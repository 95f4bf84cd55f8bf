//! The disk that stands for a host folder as VICE serves one: its files have the host's names, which
//! may be long, and no types.

use super::{Disk, NAME_LENGTH, has_wildcard};

/// A shifted `FS`.
pub const VERBATIM_ID: [u8; 2] = [0xC6, 0xD3];

impl Disk {
    pub fn is_verbatim(&self) -> bool {
        self.id() == VERBATIM_ID
    }
}

/// A name that the directory has room for, and that two long names are unlikely to share.
pub fn short_name(name: &[u8]) -> Vec<u8> {
    if name.len() <= NAME_LENGTH || has_wildcard(name) {
        return name.into();
    }
    let mark = format!("-{:05X}", crc32fast::hash(name) & 0xF_FFFF);
    [&name[..NAME_LENGTH - mark.len()], mark.as_bytes()].concat()
}
