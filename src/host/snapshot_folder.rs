//! The snapshots of one program: `1.snap`, `2.snap` and so on, each with a PNG beside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::{atomic, data_folder, shown};
use crate::media::disk::Disk;

const LONGEST_TITLE: usize = 48;
/// A dash and a checksum.
const SUFFIX_LENGTH: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct SnapshotFolder {
    name: String,
}

pub struct StoredSnapshot {
    pub file: PathBuf,
    pub time: SystemTime,
    number: u64,
}

impl SnapshotFolder {
    /// A program is known by its file's name, so it keeps its snapshots when it is moved or saved to.
    /// Many disks are called `side1.d64`, which their headers tell apart.
    pub fn of(title: &str, disk: Option<&Disk>) -> SnapshotFolder {
        let header = disk.map(|disk| disk.label().to_vec()).unwrap_or_default();
        let sum = crc32fast::hash(&[title.as_bytes(), &header].concat());
        let safe = |c: char| if c.is_alphanumeric() || " .-+()".contains(c) { c } else { '_' };
        let title: String = title.chars().take(LONGEST_TITLE).map(safe).collect();
        SnapshotFolder { name: format!("{title}-{sum:08x}") }
    }

    /// The one that `file` is in.
    pub fn around(file: &Path) -> Option<SnapshotFolder> {
        let file = dunce::canonicalize(file).ok()?;
        let folder = file.parent()?;
        let name = folder.file_name()?.to_str()?.to_owned();
        (folder.parent()? == dunce::canonicalize(root().ok()?).ok()?)
            .then_some(SnapshotFolder { name })
    }

    pub fn title(&self) -> &str {
        let end = self.name.len().saturating_sub(SUFFIX_LENGTH);
        self.name.get(..end).filter(|title| !title.is_empty()).unwrap_or(&self.name)
    }

    /// The newest first.
    pub fn list(&self) -> Vec<StoredSnapshot> {
        root().map(|root| list(&root.join(&self.name))).unwrap_or_default()
    }

    pub fn add(&self, snapshot: &[u8], picture: &[u8]) -> Result<()> {
        let folder = root()?.join(&self.name);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", shown(&folder)))?;
        let last = self.list().first().map_or(0, |newest| newest.number);
        let file = atomic::free_name(|n| folder.join(format!("{}.snap", last.wrapping_add(n))));
        atomic::create(&file, snapshot)
            .and_then(|()| atomic::overwrite(&file.with_extension("png"), picture))
            .with_context(|| format!("cannot write {}", shown(&file)))
    }

    /// This program's newest snapshot. If it has none, the last that was saved of any.
    pub fn newest_or_any(&self) -> Result<PathBuf> {
        let of_any = || {
            let folders = fs::read_dir(root().ok()?).ok()?.flatten();
            folders.flat_map(|folder| list(&folder.path())).max_by_key(|stored| stored.time)
        };
        match self.list().into_iter().next().or_else(of_any) {
            Some(stored) => Ok(stored.file),
            None => Some(quick_snapshot()?)
                .filter(|file| file.exists())
                .context("there is no snapshot yet"),
        }
    }
}

#[cfg(feature = "window")]
impl StoredSnapshot {
    pub fn picture(&self) -> PathBuf {
        self.file.with_extension("png")
    }

    pub fn delete(&self) -> Result<()> {
        fs::remove_file(&self.file)
            .with_context(|| format!("cannot delete {}", shown(&self.file)))?;
        // It may have none.
        let _ = fs::remove_file(self.picture());
        Ok(())
    }
}

/// A copy of the last snapshot of any program, under a name that is always the same.
pub fn quick_snapshot() -> Result<PathBuf> {
    Ok(root()?.with_file_name("quick.snap"))
}

fn root() -> Result<PathBuf> {
    Ok(data_folder().context("there is no home folder for snapshots")?.join("snapshots"))
}

fn list(folder: &Path) -> Vec<StoredSnapshot> {
    let stored = |entry: fs::DirEntry| {
        let number = entry.file_name().to_str()?.strip_suffix(".snap")?.parse().ok()?;
        let time = entry.metadata().ok()?.modified().ok()?;
        Some(StoredSnapshot { file: entry.path(), time, number })
    };
    let mut all: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(stored).collect();
    all.sort_by_key(|stored| std::cmp::Reverse(stored.number));
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::disk::{FileType, Format};

    #[test]
    fn a_disk_keeps_its_folder_when_saved_to_and_shares_it_with_no_namesake() {
        let mut disk = Disk::formatted(Format::D64, b"CAVES", *b"01");
        let folder = SnapshotFolder::of("side1.d64", Some(&disk));
        disk.add_file(b"SCORES", FileType::Seq, b"100").unwrap();
        assert_eq!(SnapshotFolder::of("side1.d64", Some(&disk)), folder);
        let namesake = Disk::formatted(Format::D64, b"TOWERS", *b"01");
        assert_ne!(SnapshotFolder::of("side1.d64", Some(&namesake)), folder);
        assert_eq!(folder.title(), "side1.d64");
    }

    #[test]
    fn no_title_leads_out_of_the_folder_or_is_too_long_for_a_name() {
        for title in ["../../x", "..", "a/b\\c:d", "", &"𝔸".repeat(300)] {
            let SnapshotFolder { name } = SnapshotFolder::of(title, None);
            assert!(Path::new(&name).file_name().is_some_and(|own| *own == *name), "{name}");
            assert!(name.len() < 255 && !name.contains(['\\', ':']), "{name}");
        }
    }
}
