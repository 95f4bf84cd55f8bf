//! A disk together with the place where its changes are kept.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::atomic::{self, free_name};
use super::folder::HostFolder;
use super::image_file::ImageFile;
use super::{read_disk, read_file, shown};
use crate::media::container::Found;
use crate::media::disk::Disk;
use crate::media::{container, limits};
use crate::session::DiskLabel;

/// Why a disk cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Protection {
    #[error("--read-only was given")]
    Asked,
    #[error("the file is read-only")]
    ReadOnlyFile,
    #[error("no file can be made in its folder: {0}")]
    Folder(std::io::ErrorKind),
    #[error(transparent)]
    Medium(container::Protection),
    #[error("another life64 has it open")]
    InUse,
    #[error("there is no place for your files: {0}")]
    NoDataFolder(String),
}

/// What becomes of a write.
#[derive(Debug)]
pub(super) enum WriteTarget {
    File(ImageFile),
    /// It is watched for changes, even if it takes no writes.
    Folder(HostFolder, Option<Protection>),
    /// It lasts for this run.
    Memory,
    /// The same, of which the user has yet to be warned.
    Snapshot,
    Protected(Protection),
}

impl WriteTarget {
    pub fn unless(self, read_only: bool) -> WriteTarget {
        if read_only { WriteTarget::Protected(Protection::Asked) } else { self }
    }
}

/// The host's side of the disk in the drive.
#[derive(Debug)]
pub struct HostDisk {
    title: String,
    /// With every write that has been accepted.
    disk: Box<Disk>,
    /// What the file holds, while accepted writes have yet to reach it.
    in_file: Option<Box<Disk>>,
    target: WriteTarget,
    messages: Vec<String>,
}

impl HostDisk {
    pub(super) fn new(title: String, disk: Disk, target: WriteTarget) -> HostDisk {
        HostDisk { title, disk: Box::new(disk), in_file: None, target, messages: Vec::new() }
    }

    /// Locks the file that the disk was read from, if there is one and it can take writes.
    pub(super) fn attach(
        found: Found<Disk>,
        path: Option<&Path>,
        read_only: bool,
    ) -> Result<HostDisk> {
        let Found { content: disk, title, notes, protection } = found;
        let (disk, target) = match (protection, path.filter(|_| !read_only)) {
            (Some(why), _) => (disk, WriteTarget::Protected(Protection::Medium(why))),
            (None, None) => (disk, WriteTarget::Memory.unless(read_only)),
            (None, Some(path)) => match ImageFile::claim(path).with_context(|| shown(path))? {
                // Another life64 may have saved between the first reading and the lock.
                Ok((image, bytes)) if bytes != disk.bytes() => {
                    (read_disk(path)?.content, WriteTarget::File(image))
                }
                Ok((image, _)) => (disk, WriteTarget::File(image)),
                Err(why) => (disk, WriteTarget::Protected(why)),
            },
        };
        Ok(HostDisk { messages: notes, ..HostDisk::new(title, disk, target) })
    }

    pub(super) fn of_folder(path: &Path, read_only: bool, verbatim: bool) -> Result<HostDisk> {
        let (folder, Found { content, title, notes, .. }) = HostFolder::read(path, verbatim)?;
        let target = WriteTarget::Folder(folder, read_only.then_some(Protection::Asked));
        Ok(HostDisk { messages: notes, ..HostDisk::new(title, content, target) })
    }

    pub(super) fn target(&self) -> &WriteTarget {
        &self.target
    }

    pub(super) fn folder(&self) -> Option<&HostFolder> {
        if let WriteTarget::Folder(folder, _) = &self.target { Some(folder) } else { None }
    }

    pub(super) fn learn_long_names(&mut self, names: &[Vec<u8>]) {
        if let WriteTarget::Folder(folder, _) = &mut self.target {
            folder.long_names = names.into();
        }
    }

    /// Whether this is the disk of that file, and holds its lock.
    pub(super) fn is_file(&self, path: &Path) -> bool {
        let WriteTarget::File(image) = &self.target else {
            return false;
        };
        dunce::canonicalize(path).is_ok_and(|path| path == image.path())
    }

    /// Whether both are the same folder, or the same disk that cannot be written, like a member of
    /// an archive.
    pub(super) fn is_copy_of(&self, other: &HostDisk) -> bool {
        let is_fixed = |disk: &HostDisk| matches!(disk.target, WriteTarget::Protected(_));
        let [own, others] = [self, other].map(|disk| disk.folder().map(HostFolder::path));
        own.is_some() && own == others
            || is_fixed(self)
                && is_fixed(other)
                && (&self.title, &self.disk) == (&other.title, &other.disk)
    }

    /// Takes in what another program may have made of the file.
    pub(super) fn read_again(&mut self, path: &Path) -> Result<()> {
        *self.disk = read_disk(path)?.content;
        Ok(())
    }

    pub fn disk(&self) -> &Disk {
        &self.disk
    }

    pub fn label(&self) -> DiskLabel {
        let protection = match &self.target {
            WriteTarget::Protected(why) | WriteTarget::Folder(_, Some(why)) => {
                Some(why.to_string())
            }
            _ => None,
        };
        DiskLabel { title: self.title.clone(), protection }
    }

    /// Changes the disk without a drive. If that fails, nothing is changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Disk) -> Result<()>) -> Result<()> {
        let mut disk = self.disk().clone();
        change(&mut disk)?;
        self.keep(disk)
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    pub(super) fn tell(&mut self, message: String) {
        self.messages.push(message);
    }

    /// Whether keeping `written` means writing a file.
    pub(super) fn must_write(&self, written: &Disk) -> bool {
        let in_file = self.in_file.as_ref().unwrap_or(&self.disk);
        matches!(self.target, WriteTarget::File(_) | WriteTarget::Folder(_, None))
            && written.bytes() != in_file.bytes()
    }

    pub(super) fn is_ahead_of_file(&self) -> bool {
        self.in_file.is_some()
    }

    /// Accepts a write, and leaves the file to the next [`HostDisk::keep`].
    pub(super) fn keep_later(&mut self, written: Disk) {
        let before = self.accept(written);
        self.in_file.get_or_insert(before);
    }

    /// After a failure the disk is what the file holds.
    pub(super) fn keep(&mut self, written: Disk) -> Result<()> {
        let must_write = self.must_write(&written);
        let accepted = self.in_file.take().map(|old| std::mem::replace(&mut self.disk, old));
        match &mut self.target {
            WriteTarget::Protected(why) | WriteTarget::Folder(_, Some(why)) => {
                bail!("{} is write-protected: {why}", self.title)
            }
            WriteTarget::File(image) if must_write => {
                let has_outgrown = written.is_g64() && !self.disk.is_g64();
                let outcome = match has_outgrown {
                    true => move_to_g64(image, &written),
                    false => write_back(image, &mut self.disk, &written),
                };
                outcome.map_err(|error| with_rescue(error, accepted, image.path()))?;
                if has_outgrown {
                    let name = shown(image.path().file_name().unwrap_or_default().as_ref());
                    let old = std::mem::replace(&mut self.title, name);
                    self.messages.push(format!(
                        "a track was written in a form that {old} cannot hold. It stays as it was, \
                         and the disk goes on as {}",
                        shown(image.path())
                    ));
                }
            }
            WriteTarget::Folder(folder, None) if must_write => {
                let mut whole = written.clone();
                whole.select(None);
                let image = folder.path().with_added_extension("d81");
                let outcome = folder.write_back(&self.disk, &whole);
                self.messages
                    .extend(outcome.map_err(|error| with_rescue(error, accepted, &image))?);
            }
            WriteTarget::Snapshot => {
                self.target = WriteTarget::Memory;
                let title = &self.title;
                self.tell(format!(
                    "{title} came from a snapshot, so what is saved to it lasts only in a new snapshot"
                ));
            }
            WriteTarget::File(_) | WriteTarget::Folder(..) | WriteTarget::Memory => {}
        }
        self.accept(written);
        Ok(())
    }

    /// Returns the disk as it was.
    fn accept(&mut self, mut written: Disk) -> Box<Disk> {
        written.select(None);
        std::mem::replace(&mut self.disk, Box::new(written))
    }
}

/// Tools that know nothing of our lock, such as a cross-assembler's, get their way.
fn write_back(image: &mut ImageFile, in_file: &mut Disk, written: &Disk) -> Result<()> {
    let path = shown(image.path());
    if let Ok(now) = read_file(image.path(), limits::FILE)
        && now != in_file.bytes()
    {
        match Disk::parse(now, None) {
            Ok(disk) if disk.format() == in_file.format() => *in_file = disk,
            _ => bail!("another program has replaced {path}; open it again"),
        }
        bail!("another program has changed {path}, so it was read again; save once more");
    }
    image.replace(written.bytes()).map_err(|error| anyhow!("{path} cannot be written: {error}"))
}

/// Goes on with a new file beside the image.
fn move_to_g64(image: &mut ImageFile, written: &Disk) -> Result<()> {
    let stem = image.path().file_stem().unwrap_or_default().to_string_lossy();
    let path = free_name(|number| match number {
        1 => image.path().with_file_name(format!("{stem}.g64")),
        _ => image.path().with_file_name(format!("{stem}-{number}.g64")),
    });
    let claimed = atomic::create(&path, written.bytes()).and_then(|()| ImageFile::claim(&path));
    (*image, _) = claimed.with_context(|| format!("{} cannot be written", shown(&path)))??;
    Ok(())
}

fn with_rescue(error: anyhow::Error, accepted: Option<Box<Disk>>, image: &Path) -> anyhow::Error {
    match accepted {
        Some(accepted) => anyhow!("{error:#}; {}", rescue(&accepted, image)),
        None => error,
    }
}

/// The C64 was told that these writes went well, so they go into a copy. Says where that is.
fn rescue(accepted: &Disk, image: &Path) -> String {
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    let extension =
        if accepted.is_g64() { "g64".as_ref() } else { image.extension().unwrap_or_default() };
    let extension = extension.to_string_lossy();
    let copy_in = |folder: PathBuf| {
        let copy = free_name(|number| folder.join(format!("{stem}-unsaved-{number}.{extension}")));
        atomic::create(&copy, accepted.bytes()).ok().map(|()| copy)
    };
    match [image.with_file_name(""), std::env::temp_dir()].into_iter().find_map(copy_in) {
        Some(copy) => format!("the disk with the writes of the last seconds is {}", shown(&copy)),
        None => "the writes of the last seconds are lost".into(),
    }
}
