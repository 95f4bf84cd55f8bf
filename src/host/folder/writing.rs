//! Bringing a folder up to date with its disk. No file that was there before is ever lost.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{HostFolder, Mirrored, stamps_in};
use crate::host::atomic::{self, free_name};
use crate::host::{read_file, shown};
use crate::media::container::{C64File, host_name, name_on_disk};
use crate::media::disk::{Disk, Entry, FileType, short_name};
use crate::media::limits;

/// In the folder, for its files that the C64 has scratched or replaced.
const ATTIC: &str = ".life64-scratched";

fn files_of(disk: &Disk) -> Vec<C64File> {
    let file = |entry: &Entry| {
        let (file_type, bytes) = (entry.file_type(), disk.read_file(entry).ok()?);
        let record_length = if file_type == FileType::Rel { entry.record_length() } else { 0 };
        let is_file = entry.is_closed() && (entry.is_sequential() || file_type == FileType::Rel);
        is_file.then(|| C64File { name: entry.name().into(), file_type, record_length, bytes })
    };
    disk.directory().entries.iter().filter_map(file).collect()
}

impl HostFolder {
    /// Returns what the user should be told.
    pub fn write_back(&mut self, before: &Disk, written: &Disk) -> Result<Vec<String>> {
        let stamps = stamps_in(&self.path)?;
        for file in &mut self.files {
            let [then, now] =
                [&self.stamps, &stamps].map(|all| all.iter().find(|s| s.name == file.host_name));
            file.is_ours &= then == now;
        }
        let (old, new, mut messages) = (files_of(before), files_of(written), Vec::new());
        for file in new.iter().filter(|file| !old.contains(file)) {
            messages.extend(self.put(file, written.is_verbatim())?);
        }
        for file in old.iter().filter(|old| new.iter().all(|new| new.name != old.name)) {
            if let Some(gone) = self.take_mirrored(&file.name) {
                messages.extend(self.set_aside(&gone)?);
                remove(&self.path.join(gone.host_name))?;
            }
        }
        // What another program has changed meanwhile must still be noticed.
        if stamps == self.stamps {
            self.stamps = stamps_in(&self.path)?;
        }
        Ok(messages)
    }

    /// The host's file for one on the disk.
    pub fn file_of(&self, name: &[u8]) -> Option<PathBuf> {
        let file = self.files.iter().find(|file| file.name == name)?;
        Some(self.path.join(&file.host_name))
    }

    fn take_mirrored(&mut self, name: &[u8]) -> Option<Mirrored> {
        let place = self.files.iter().position(|file| file.name == name)?;
        Some(self.files.remove(place))
    }

    fn put(&mut self, file: &C64File, verbatim: bool) -> Result<Option<String>> {
        let old = self.take_mirrored(&file.name);
        let message = old.as_ref().map(|old| self.set_aside(old)).transpose()?.flatten();
        let old_name = old.map(|old| old.host_name);
        let is_free = |name: &String| {
            old_name.as_deref() == Some(name.as_ref())
                || self.path.join(name).symlink_metadata().is_err()
        };
        // A name that would not read back as it is goes into the header of a .p00 or its like.
        let (stem, label) = (host_name(&file.name), file.file_type.label().to_lowercase());
        let long_name = self.long_names.iter().find(|name| short_name(name) == file.name);
        let plain = match verbatim {
            true => Some(host_name(long_name.unwrap_or(&file.name))),
            false => Some(format!("{stem}.{label}")).filter(|name| name_on_disk(name) == file.name),
        };
        let plain = plain.filter(|name| file.file_type != FileType::Rel && is_free(name));
        let bytes = if plain.is_some() { file.bytes.clone() } else { file.to_pc64() };
        let wrapped =
            || (0..100).map(|number| format!("{stem}.{}{number:02}", &label[..1])).find(is_free);
        let host_name =
            OsString::from(plain.or_else(wrapped).context("no name is free for a file")?);
        let path = self.path.join(&host_name);
        let is_replaced = old_name.as_ref() == Some(&host_name);
        let written = if is_replaced {
            atomic::overwrite(&path, &bytes)
        } else {
            atomic::create(&path, &bytes)
        };
        written.with_context(|| format!("{} cannot be written", shown(&path)))?;
        self.files.push(Mirrored { name: file.name.clone(), host_name, is_ours: true });
        old_name.filter(|_| !is_replaced).map(|name| remove(&self.path.join(name))).transpose()?;
        Ok(message)
    }

    /// Keeps a copy of a file that is about to go, unless this run has made it.
    fn set_aside(&self, file: &Mirrored) -> Result<Option<String>> {
        let (path, attic) = (self.path.join(&file.host_name), self.path.join(ATTIC));
        let Some(metadata) =
            path.symlink_metadata().ok().filter(|old| old.is_file() && !file.is_ours)
        else {
            return Ok(None);
        };
        ensure!(!metadata.permissions().readonly(), "{} is read-only", shown(&path));
        let copy = || -> Result<PathBuf> {
            fs::create_dir_all(&attic)?;
            ensure!(attic.symlink_metadata()?.is_dir(), "{ATTIC} is a link");
            let name = file.host_name.to_string_lossy();
            let copy = free_name(|number| attic.join(format!("{number}-{name}")));
            atomic::create(&copy, &read_file(&path, limits::FILE)?)?;
            Ok(copy)
        };
        let copy = copy().with_context(|| format!("no copy of {} can be kept", shown(&path)))?;
        Ok(Some(format!("the old {} is kept as {}", shown(file.host_name.as_ref()), shown(&copy))))
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("{} cannot be removed", shown(path))),
    }
}
