//! Renewing a user's copy of the Life disk. A list has every file that life64 has put on it, by name
//! and checksum. An upgrade replaces the files on that list and leaves all others alone.

use std::collections::BTreeSet;

use crate::media::disk::{Disk, DiskError, Entry};
use crate::media::pattern;
use crate::media::petscii::{self, Charset};

pub struct ShippedFiles<'a> {
    shipped: &'a Disk,
    /// Those of this release and of the earlier ones.
    ours: BTreeSet<String>,
}

impl<'a> ShippedFiles<'a> {
    /// `listed` is the list as it was kept.
    pub fn of(shipped: &'a Disk, listed: &str) -> ShippedFiles<'a> {
        let mut ours: BTreeSet<String> = listed.lines().map(String::from).collect();
        ours.extend(shipped.directory().entries.iter().filter_map(|e| fingerprint(shipped, e)));
        ShippedFiles { shipped, ours }
    }

    pub fn list(&self) -> String {
        self.ours.iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// Gives `disk` the shipped programs, in their order and ahead of the user's files. Where the user
    /// has saved under a shipped name, that file stays. A pattern of the library that finds no room is
    /// left out, so that a disk full of the user's own still gets the programs.
    pub fn upgrade(&self, disk: &mut Disk) -> Result<(), DiskError> {
        let ShippedFiles { shipped, ours } = self;
        let programs = shipped.directory().entries;
        let current: BTreeSet<_> =
            programs.iter().filter_map(|e| fingerprint(shipped, e)).collect();
        let mut outdated = disk.directory().entries;
        outdated.retain(|entry| {
            fingerprint(disk, entry)
                .is_some_and(|line| ours.contains(&line) && !current.contains(&line))
        });
        disk.scratch(&outdated)?;
        for program in &programs {
            let is_pattern = program.name().ends_with(pattern::DISK_SUFFIX);
            match disk.add_file(program.name(), program.file_type(), &shipped.read_file(program)?) {
                Ok(_) | Err(DiskError::FileExists) => {}
                Err(DiskError::DiskFull | DiskError::DirectoryFull) if is_pattern => {}
                Err(error) => return Err(error),
            }
        }
        disk.sort_directory(|entry| {
            let place = programs.iter().position(|program| program.name() == entry.name());
            place.unwrap_or(programs.len())
        })
    }
}

/// A line of the list: checksum, length and name.
fn fingerprint(disk: &Disk, entry: &Entry) -> Option<String> {
    let bytes = disk.read_file(entry).ok()?;
    let name = petscii::escape(entry.name(), Charset::Upper);
    Some(format!("{:08x} {} {name}", crc32fast::hash(&bytes), bytes.len()))
}
