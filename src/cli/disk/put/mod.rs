//! `life64 disk put`.

mod many;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueEnum};

use super::{names, open, report};
use crate::host::{reading, shown};
use crate::life::big_life::Field;
use crate::media::container::{self, C64File, Error, Found, Item, Kind};
use crate::media::disk::{BLOCK_DATA, Disk, DiskError, FileType, NAME_LENGTH};
use crate::media::document;
use crate::media::limits;
use crate::media::pattern::{self, Pattern};
use crate::media::petscii::{self, Charset};

#[derive(Args)]
#[command(override_usage = "life64 disk put [OPTIONS] <IMAGE> <FILE> [NAME]
       life64 disk put [OPTIONS] <IMAGE> <FILE>...")]
pub struct Put {
    image: PathBuf,
    /// One file and perhaps its name on the disk, or many files. Names that collide among many get
    /// the endings -2, -3 and so on
    #[arg(required = true, value_name = "FILE")]
    words: Vec<PathBuf>,
    /// The name on the disk [default: the file's, without its extension]. A Life pattern
    /// becomes RLE, and its name gets .LIF
    #[arg(long)]
    name: Option<String>,
    /// The type on the disk; `seq` and `usr` take the bytes as they are [default: by extension]
    #[arg(long = "type", value_name = "TYPE")]
    file_type: Option<Type>,
    /// Replace a file of the same name
    #[arg(long, visible_alias = "force")]
    replace: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Type {
    Prg,
    Seq,
    Usr,
}

/// A file as it goes onto the disk.
struct NewFile {
    file: C64File,
    change: Change,
}

/// What became of the host's file, where that is worth a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    None,
    Tokenised,
    WrittenAsRle,
    /// Out of an archive, a tape or a .p00.
    TakenOut,
    /// Its bytes are as they were, although it is of this kind.
    Kept(Kind),
    /// The same for text, where nothing said which type it should get.
    TextKept,
}

impl Change {
    /// `stored` names the file on the disk.
    fn describe(self, stored: &str) -> Option<String> {
        let converted =
            |what| format!("{what} {stored}; --type seq keeps a file's bytes as they are");
        let kept = |what: &dyn Display, advice| {
            format!("it is {what}, and went unchanged into {stored}; {advice}")
        };
        Some(match self {
            Change::None => return None,
            Change::Tokenised => converted("it is a BASIC listing, and was tokenised into"),
            Change::WrittenAsRle => converted("it is a Life pattern, and became RLE in"),
            Change::TakenOut => converted("it was taken out of its wrapping into"),
            Change::Kept(kind @ Kind::TextWithListing) => {
                kept(&kind, "name it .bas to tokenise the listing")
            }
            Change::Kept(kind @ Kind::TextWithPattern) => {
                kept(&kind, "name it .cells to convert the pattern")
            }
            Change::Kept(kind @ Kind::Disk) => kept(&kind, "`life64 disk get` takes its files out"),
            Change::Kept(kind) => kept(&kind, "--type chooses another type"),
            Change::TextKept => kept(&"text", "--type seq makes it a SEQ file"),
        })
    }
}

impl Put {
    pub fn run(self) -> Result<()> {
        match (&self.words[..], self.name.as_deref()) {
            ([file], name) => self.put_one(file, name),
            (_, Some(_)) => bail!("--name is for a single file"),
            ([file, name], _) if !many::are_two_patterns(file, name) => {
                self.put_one(file, Some(&name.to_string_lossy()))
            }
            (files, _) => self.put_many(files),
        }
    }

    fn put_one(&self, path: &Path, name: Option<&str>) -> Result<()> {
        let Found { content: NewFile { file, change }, title, notes, .. } =
            self.prepare(path, name)?;
        notes.iter().for_each(|note| report(note));
        open(&self.image, false)?
            .edit(|disk| self.add(disk, &file).with_context(|| shown(&self.image)))?;
        let (name, label) = (petscii::escape(&file.name, Charset::Upper), file.file_type.label());
        if let Some(line) = change.describe(&format!("the {label} file \"{name}\"")) {
            report(&format!("{title}: {line}"));
        }
        Ok(())
    }

    /// Reads a file, converts it and names it.
    fn prepare(&self, path: &Path, name: Option<&str>) -> Result<Found<NewFile>> {
        let mut found = self.read(path)?;
        let NewFile { file, change } = &mut found.content;
        if let Some(name) = name {
            file.name = names::encode(name)?;
            if file.name.iter().any(|code| b"*?,:".contains(code)) {
                bail!("the C64 could not open a file with * ? , or : in its name");
            }
        }
        if *change == Change::WrittenAsRle {
            Field::of(&Pattern::parse(&file.bytes)?).with_context(|| found.title.clone())?;
            file.name = pattern_name(&file.name, name.is_some())?;
        }
        Ok(found)
    }

    fn read(&self, path: &Path) -> Result<Found<NewFile>> {
        let extension = container::extension_of(&path.to_string_lossy());
        if self.unchanged_type(&extension).is_none() || reading::names_member(path) {
            return reading::read_as(path, &|item| self.convert(item));
        }
        // An archive stays packed.
        let bytes = reading::read_file(path, limits::FILE)?;
        Ok(self.convert(Item::new(&path.to_string_lossy(), bytes))?)
    }

    /// The type of a file whose bytes are to be left alone, whatever they look like.
    fn unchanged_type(&self, extension: &str) -> Option<FileType> {
        match (self.file_type, extension) {
            (Some(Type::Seq), _) | (None, "seq") => Some(FileType::Seq),
            (Some(Type::Usr), _) | (None, "usr") => Some(FileType::Usr),
            _ => None,
        }
    }

    fn convert(&self, item: Item) -> Result<Found<NewFile>, Error> {
        let extension = container::extension_of(&item.name);
        let wants_prg = matches!(self.file_type, Some(Type::Prg));
        let as_it_is = if item.is_packed { Change::TakenOut } else { Change::None };
        let text_type = if wants_prg { FileType::Prg } else { FileType::Seq };
        let (found, change) = match (self.unchanged_type(&extension), item.kind) {
            (Some(file_type), _) => (item.unchanged(file_type), as_it_is),
            (_, Kind::Listing) => (item.file()?, Change::Tokenised),
            (_, Kind::Pattern) if !wants_prg => (item.file()?, Change::WrittenAsRle),
            (_, Kind::Tape | Kind::Pc64) => (item.file()?, Change::TakenOut),
            (_, Kind::Disk) if item.is_packed => return Err(Error::WholeDisk),
            (_, kind @ (Kind::TextWithListing | Kind::TextWithPattern)) => {
                (item.unchanged(text_type), Change::Kept(kind))
            }
            _ if extension == "txt" || wants_prg => (item.unchanged(text_type), as_it_is),
            (_, Kind::Program) => (item.unchanged(FileType::Prg), as_it_is),
            (_, Kind::Unknown) => {
                let found = item.unchanged(FileType::Prg);
                let is_text = document::is_from_host(&found.content.bytes);
                (found, if is_text { Change::TextKept } else { as_it_is })
            }
            (_, kind) => (item.unchanged(FileType::Prg), Change::Kept(kind)),
        };
        Ok(found.map(|mut file| {
            if wants_prg {
                file.file_type = FileType::Prg;
            }
            NewFile { file, change }
        }))
    }

    fn add(&self, disk: &mut Disk, file: &C64File) -> Result<()> {
        let old = disk.find_by(|entry| entry.is_named(&file.name))?.filter(|_| self.replace);
        let added = match old {
            Some(old) if old.is_locked() => bail!("{} is locked", names::quoted(&old)),
            Some(old) if file.file_type == FileType::Rel => {
                disk.scratch(&[old]).and_then(|()| file.add_to(disk))
            }
            Some(old) => disk.replace_file(&old, file.file_type, &file.bytes),
            None => file.add_to(disk),
        };
        added.map_err(|error| explain(error, file, disk))
    }
}

/// The Life programs list only files named NAME.LIF. A name taken from the host is cut to fit.
fn pattern_name(name: &[u8], was_given: bool) -> Result<Vec<u8>> {
    let stem = name.strip_suffix(pattern::DISK_SUFFIX).unwrap_or(name);
    let room = NAME_LENGTH - pattern::DISK_SUFFIX.len();
    if stem.is_empty() || was_given && stem.len() > room {
        bail!("a pattern's name has 1 to {room} characters, and then .LIF");
    }
    Ok([stem[..stem.len().min(room)].trim_ascii_end(), pattern::DISK_SUFFIX].concat())
}

fn explain(error: DiskError, file: &C64File, disk: &Disk) -> anyhow::Error {
    let name = petscii::escape(&file.name, Charset::Upper);
    match error {
        DiskError::FileExists => anyhow!("\"{name}\" is on the disk; --replace replaces it"),
        DiskError::DiskFull => anyhow!(
            "the disk is full: \"{name}\" needs {} blocks and {} are free",
            file.bytes.len().div_ceil(BLOCK_DATA).max(1),
            disk.blocks_free()
        ),
        DiskError::BadMap(_) => anyhow!("{error}; `life64 disk check --repair` mends it"),
        _ => error.into(),
    }
}
