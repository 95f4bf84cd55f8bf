//! `life64 disk put` with several files. One that is refused does not hold up the others.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Change, NewFile, Put, open, report};
use crate::host::{reading, shown};
use crate::media::container::{self, C64File, Found, Kind};
use crate::media::disk::{Disk, NAME_LENGTH};
use crate::media::pattern::DISK_SUFFIX;
use crate::media::petscii::{self, Charset};

/// `MOST_NAMES` in `disks/common/pattern_picker.s`.
const LISTED_PATTERNS: usize = 255;

/// Whether the second of two words is a file too, and not the first one's name on the disk. A name
/// may end in .lif, so such a file counts only beside another.
pub fn are_two_patterns(first: &Path, second: &Path) -> bool {
    let extension = |path: &Path| container::extension_of(&path.to_string_lossy());
    let is_pattern = |path| reading::kind_of_file(path) == Some(Kind::Pattern);
    let may_be_name = second.components().count() == 1
        && match extension(second).as_str() {
            "" => true,
            "lif" => extension(first) != "lif",
            _ => false,
        };
    !may_be_name && first != second && is_pattern(first) && is_pattern(second)
}

impl Put {
    pub(super) fn put_many(&self, paths: &[PathBuf]) -> Result<()> {
        let (mut lines, mut placed) = (Vec::new(), Vec::new());
        let mut host = open(&self.image, false)?;
        host.edit(|disk| {
            for path in paths {
                match self.prepare(path, None).and_then(|new| self.place(disk, new, &placed)) {
                    Ok((name, said)) => {
                        placed.push(name);
                        lines.extend(said);
                    }
                    Err(error) => lines.push(format!("{error:#}")),
                }
            }
            Ok(())
        })?;
        lines.iter().for_each(|line| report(line));
        let entries = host.disk().directory().entries;
        let patterns = entries.iter().filter(|entry| entry.name().ends_with(DISK_SUFFIX)).count();
        if patterns > LISTED_PATTERNS {
            report(&format!(
                "the disk holds {patterns} patterns, and the Life programs list the first {LISTED_PATTERNS}"
            ));
        }
        let (image, all) = (shown(&self.image), paths.len());
        ensure!(placed.len() == all, "{image}: only {} of the {all} files are on it", placed.len());
        Ok(())
    }

    /// Returns the file's name on the disk, and the lines for the user. `--replace` spares what
    /// this command has `placed`.
    fn place(
        &self,
        disk: &mut Disk,
        new: Found<NewFile>,
        placed: &[Vec<u8>],
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let Found { content: NewFile { mut file, change }, title, mut notes, .. } = new;
        let (wanted, entries) = (file.name.clone(), disk.directory().entries);
        let mut is_there = false;
        for number in 1.. {
            file.name = numbered(&wanted, number);
            let Some(old) = entries.iter().find(|entry| entry.is_named(&file.name)) else { break };
            is_there = old.file_type() == file.file_type
                && disk.read_file(old).is_ok_and(|bytes| bytes == file.bytes);
            if is_there || self.replace && !placed.contains(&file.name) {
                break;
            }
        }
        if !is_there {
            self.add(disk, &file).with_context(|| title.clone())?;
        }
        let name = quoted(&file);
        let line = match change {
            _ if is_there => format!("it is on the disk already, as {name}"),
            Change::None | Change::WrittenAsRle => format!("it is now {name}"),
            _ => change.describe(&name).unwrap_or_default(),
        };
        notes.push(format!("{title}: {line}"));
        Ok((file.name, notes))
    }
}

fn quoted(file: &C64File) -> String {
    format!("\"{}\"", petscii::escape(&file.name, Charset::Upper))
}

/// The name itself, and from 2 on with an ending such as `-2`, which goes before any .LIF.
fn numbered(name: &[u8], number: usize) -> Vec<u8> {
    if number == 1 {
        return name.into();
    }
    let stem = name.strip_suffix(DISK_SUFFIX).unwrap_or(name);
    let ending = [format!("-{number}").as_bytes(), &name[stem.len()..]].concat();
    let kept = &stem[..stem.len().min(NAME_LENGTH - ending.len())];
    [kept.strip_suffix(b"-").unwrap_or(kept).trim_ascii_end(), &ending].concat()
}
