//! A folder of the host as a disk: its files are copied onto one, and what the C64 changes there is
//! copied back.
//!
//! The C64 never names a path. It sees only the folder's own regular files, and the names of those
//! that it makes are chosen here.

mod writing;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::{read_file, shown};
use crate::media::container::{self, C64File, Found, Item, Kind, extension_of, name_on_disk};
use crate::media::disk::{
    BLOCK_DATA, Disk, FileType, Format, VERBATIM_ID, has_wildcard, short_name,
};
use crate::media::limits;
use crate::media::petscii::{self, Charset};

/// More than a disk has room for are looked at, in case some are left out.
const MOST_TRIED: usize = 1000;
/// Blocks of a verbatim disk. A build folder may be large, and a test must still write its result.
const KEPT_FREE: usize = 300;
/// What assemblers make of `_`.
const UNDERLINE: u8 = 0xA4;

/// What tells that a file has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    name: OsString,
    is_regular: bool,
    length: u64,
    changed: Option<SystemTime>,
}

#[derive(Debug)]
struct Mirrored {
    /// On the disk.
    name: Vec<u8>,
    host_name: OsString,
    /// It holds nothing but what this run has written.
    is_ours: bool,
}

#[derive(Debug)]
pub struct HostFolder {
    path: PathBuf,
    stamps: Vec<Stamp>,
    files: Vec<Mirrored>,
    /// What the C64 has called the files that a verbatim disk holds under short names.
    pub long_names: Vec<Vec<u8>>,
}

impl HostFolder {
    /// With `verbatim`, files have the same names on the C64 and on the host, as in VICE.
    pub fn read(path: &Path, verbatim: bool) -> Result<(HostFolder, Found<Disk>)> {
        let read = || Ok::<_, std::io::Error>((dunce::canonicalize(path)?, stamps_in(path)?));
        let (path, stamps) = read().with_context(|| format!("{} cannot be read", shown(path)))?;
        let title = shown(path.file_name().unwrap_or(path.as_os_str()).as_ref());
        let id = if verbatim { VERBATIM_ID } else { *b"HF" };
        let mut disk = Disk::formatted(Format::D81, &name_on_disk(&format!("{title}.")), id);
        let (mut files, mut left_out) = (Vec::new(), Vec::new());
        for (number, stamp) in stamps.iter().enumerate() {
            let file = match number < MOST_TRIED {
                true => c64_file(&path, stamp, verbatim).and_then(|file| add(&mut disk, file)),
                false => Err(anyhow::anyhow!("the disk is full")),
            };
            match file {
                Ok(name) => {
                    files.push(Mirrored { name, host_name: stamp.name.clone(), is_ours: false })
                }
                Err(cause) => left_out.push(format!("{}: {cause:#}", shown(stamp.name.as_ref()))),
            }
        }
        let notes = left_out.first().map(|first| match left_out.len() {
            1 => format!("{title}: left out {first}"),
            count => format!("{title}: left out {count} files, the first being {first}"),
        });
        disk.mark_kept();
        let found = Found { content: disk, title, notes: Vec::from_iter(notes), protection: None };
        Ok((HostFolder { path, stamps, files, long_names: Vec::new() }, found))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether another program has changed it.
    pub fn is_stale(&self) -> bool {
        stamps_in(&self.path).is_ok_and(|stamps| stamps != self.stamps)
    }
}

/// Programs first, so that `LOAD"*",8` finds one. Folders and hidden files are no concern of the C64's.
fn stamps_in(folder: &Path) -> std::io::Result<Vec<Stamp>> {
    let stamp = |entry: fs::DirEntry| {
        // This does not follow a link.
        let metadata = entry.metadata().ok().filter(|metadata| !metadata.is_dir())?;
        let name =
            Some(entry.file_name()).filter(|name| !name.as_encoded_bytes().starts_with(b"."))?;
        let (is_regular, length, changed) =
            (metadata.is_file(), metadata.len(), metadata.modified().ok());
        Some(Stamp { name, is_regular, length, changed })
    };
    let mut stamps: Vec<Stamp> = fs::read_dir(folder)?.flatten().filter_map(stamp).collect();
    stamps.sort_by_cached_key(|Stamp { name, .. }| {
        let text = name.to_string_lossy().to_lowercase();
        let rank = ["prg", "p00", "bas"].iter().position(|known| *known == extension_of(&text));
        (rank.unwrap_or(usize::MAX), text, name.clone())
    });
    Ok(stamps)
}

fn c64_file(folder: &Path, stamp: &Stamp, verbatim: bool) -> Result<C64File> {
    if !stamp.is_regular {
        bail!("it is a link, or no plain file");
    }
    if stamp.length > limits::IMAGE.0 as u64 {
        bail!("it is larger than a disk");
    }
    let name = stamp.name.to_string_lossy();
    let bytes = read_file(&folder.join(&stamp.name), limits::IMAGE)?;
    if verbatim {
        let code =
            |c| if c == '_' { Some(UNDERLINE) } else { petscii::from_char(c, Charset::Lower) };
        let codes: Option<Vec<u8>> = name.chars().map(code).collect();
        let codes =
            codes.filter(|codes| !has_wildcard(codes)).context("a C64 cannot spell its name")?;
        return Ok(C64File::new(short_name(&codes), FileType::Prg, bytes));
    }
    let whole_name = name_on_disk(&format!("{name}."));
    Ok(match extension_of(&name).as_str() {
        "prg" => C64File::new(name_on_disk(&name), FileType::Prg, bytes),
        "seq" => C64File::new(name_on_disk(&name), FileType::Seq, bytes),
        "usr" => C64File::new(name_on_disk(&name), FileType::Usr, bytes),
        "txt" => C64File::new(whole_name, FileType::Seq, bytes),
        "bas" => Item::new(&name, bytes).file()?.content,
        _ => match container::kind_of(&name, &bytes) {
            Kind::Pc64 => Item::new(&name, bytes).file()?.content,
            kind @ (Kind::Disk
            | Kind::Zip
            | Kind::Gzip
            | Kind::Snapshot
            | Kind::Cartridge
            | Kind::Pulses) => {
                bail!("it is {kind}")
            }
            _ => C64File::new(whole_name, FileType::Prg, bytes),
        },
    })
}

fn add(disk: &mut Disk, file: C64File) -> Result<Vec<u8>> {
    if disk.find_by(|entry| entry.is_named(&file.name))?.is_some() {
        bail!("another file has the same name on the C64");
    }
    if disk.is_verbatim() && file.bytes.len() / BLOCK_DATA + KEPT_FREE > disk.blocks_free().into() {
        bail!("the disk is full");
    }
    disk.all_or_nothing(|disk| file.add_to(disk))?;
    Ok(file.name)
}
