//! `life64 disk`: working on disk images without a C64.

mod check;
mod get;
mod names;
mod put;
mod read;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Subcommand;

use crate::frontend::{print, report};
use crate::host::{self, HostDisk, shown};
use crate::media::container;
use crate::media::disk::{Disk, Format};
use crate::media::petscii::{self, Charset};

#[derive(Subcommand)]
pub enum DiskCommand {
    /// List the directory as the C64 does
    Ls {
        image: PathBuf,
        /// Show only the files that match; `*` and `?` are wildcards
        pattern: Option<String>,
        /// Show names in the character set with small letters
        #[arg(long)]
        lower: bool,
    },
    /// Copy a file's bytes out, unchanged
    Get {
        image: PathBuf,
        /// In either case; `*` and `?` are wildcards
        #[arg(allow_hyphen_values = true)]
        name: String,
        /// A file, `-` for standard output, or a folder, which gets every file that matches
        out: PathBuf,
    },
    /// Copy files in; a BASIC listing is tokenised, and a Life pattern becomes RLE
    Put(put::Put),
    /// Remove files
    Rm {
        image: PathBuf,
        /// In either case; `*` and `?` are wildcards
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
    /// Make an empty .d81, .d64 or .d71
    New {
        image: PathBuf,
        /// The disk's name, or NAME,ID [default: the image's name]
        name: Option<String>,
        /// Two characters [default: 01]
        id: Option<String>,
        /// Replace a file that is there
        #[arg(long)]
        force: bool,
    },
    /// Look for broken files and a wrong block map
    Check {
        image: PathBuf,
        /// Validate first, as the drive does: remove unclosed files and rebuild the map
        #[arg(long)]
        repair: bool,
    },
    /// Print a BASIC program as a listing, a text file as Unicode, or a Life pattern as RLE
    Read(read::Read),
}

impl DiskCommand {
    pub fn run(self) -> Result<()> {
        match self {
            DiskCommand::Ls { image, pattern, lower } => list(&image, pattern.as_deref(), lower),
            DiskCommand::Get { image, name, out } => get::get(&image, &name, &out),
            DiskCommand::Put(put) => put.run(),
            DiskCommand::Rm { image, names } => remove(&image, &names),
            DiskCommand::New { image, name, id, force } => {
                create(&image, name.as_deref(), id.as_deref(), force)
            }
            DiskCommand::Check { image, repair } => check::check(&image, repair),
            DiskCommand::Read(read) => read.run(),
        }
    }
}

/// Takes no lock, so it works beside a running life64.
fn open_to_read(image: &Path) -> Result<Disk> {
    Ok(open(image, true)?.disk().clone())
}

fn open(image: &Path, read_only: bool) -> Result<HostDisk> {
    let mut host = host::open_disk(image, read_only)?;
    host.take_messages().iter().for_each(|message| report(message));
    Ok(host)
}

fn list(image: &Path, pattern: Option<&str>, lower: bool) -> Result<()> {
    let disk = open_to_read(image)?;
    let mut directory = disk.directory();
    if let Some(pattern) = pattern {
        directory.entries = names::matching(&directory.entries, pattern)?;
    }
    let charset = if lower { Charset::Lower } else { Charset::Upper };
    let mut text = String::new();
    for (index, line) in disk.listing(&directory.entries).iter().enumerate() {
        // The header starts with the code for reversed characters.
        let codes = &line.text[usize::from(index == 0)..];
        text += format!("{} {}", line.number, petscii::escape(codes, charset)).trim_end();
        text.push('\n');
    }
    print(text.as_bytes())?;
    match directory.fault {
        Some(fault) => bail!("{}: the directory is damaged: {fault}", shown(image)),
        None => Ok(()),
    }
}

fn remove(image: &Path, names: &[String]) -> Result<()> {
    open(image, false)?.edit(|disk| {
        let mut entries = Vec::new();
        for name in names {
            entries.extend(names::find_all(disk, name).with_context(|| shown(image))?);
        }
        if let Some(locked) = entries.iter().find(|entry| entry.is_locked()) {
            bail!("{}: {} is locked; nothing was removed", shown(image), names::quoted(locked));
        }
        disk.scratch(&entries).with_context(|| shown(image))
    })
}

fn create(image: &Path, name: Option<&str>, id: Option<&str>, force: bool) -> Result<()> {
    let path = image.to_string_lossy();
    let Some(format) = Format::from_extension(&container::extension_of(&path)) else {
        bail!("{}: end the name in .d81, .d64 or .d71, to say which kind of disk", shown(image));
    };
    let (name, id) = match name.and_then(|name| name.rsplit_once(',')) {
        Some((name, attached)) if id.is_none() => (Some(name), Some(attached)),
        _ => (name, id),
    };
    let name = name.map_or_else(|| Ok(container::name_on_disk(&path)), names::encode)?;
    let Ok(id) = petscii::encode(id.unwrap_or("01"), Charset::Upper)?.try_into() else {
        bail!("a disk's ID has two characters");
    };
    host::create_image(image, &Disk::formatted(format, &name, id), force)
}
