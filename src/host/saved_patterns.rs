//! Tells where a pattern that a Life program has saved is on this computer.

use super::host_disk::WriteTarget;
use super::{HostDisk, shown};
use crate::media::container::host_name;
use crate::media::disk::{Disk, Entry};
use crate::media::pattern::DISK_SUFFIX;
use crate::media::petscii::{self, Charset};

/// The directory's entries for the whole patterns on a disk.
pub(super) fn patterns_on(disk: &Disk) -> Vec<Entry> {
    let mut entries = disk.directory().entries;
    entries.retain(|entry| entry.is_closed() && entry.name().ends_with(DISK_SUFFIX));
    entries
}

impl HostDisk {
    /// A line for each pattern that is not one of those from `before`.
    pub(super) fn whereabouts_of_patterns(&self, before: &[Entry]) -> Vec<String> {
        let is_new = |entry: &&Entry| {
            let place = (entry.name(), entry.first_block());
            before.iter().all(|old| (old.name(), old.first_block()) != place)
        };
        let now = patterns_on(self.disk());
        now.iter().filter(is_new).filter_map(|entry| self.whereabouts(entry.name())).collect()
    }

    fn whereabouts(&self, codes: &[u8]) -> Option<String> {
        let name = petscii::escape(codes, Charset::Upper);
        let stem = host_name(codes.strip_suffix(DISK_SUFFIX)?);
        Some(match self.target() {
            WriteTarget::File(image) => {
                let [image, name, file] =
                    [shown(image.path()), name, stem + ".rle"].map(|word| for_shell(&word));
                format!("saved. To get it as a file: life64 disk read {image} {name} > {file}")
            }
            WriteTarget::Folder(folder, _) => {
                format!("saved as RLE in {}", shown(&folder.file_of(codes)?))
            }
            WriteTarget::Memory | WriteTarget::Snapshot => format!(
                "{name} is saved for this run only; to keep patterns, start life64 with the \
                 life.d81 that `life64 export DIR` writes"
            ),
            WriteTarget::Protected(_) => return None,
        })
    }
}

/// As one word of a command, whatever it holds.
fn for_shell(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "/.-_+".contains(c)) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
