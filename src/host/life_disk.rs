//! The bundled disk, and the user's copy of it in the data directory.
//!
//! The copy is an ordinary image. Beside it lies the list of the files that life64 has put on it.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

use super::atomic;
use super::host_disk::{HostDisk, Protection, WriteTarget};
use super::image_file::ImageFile;
use super::{data_folder, read_file, shown};
use crate::life::upgrade::ShippedFiles;
use crate::media::disk::Disk;
use crate::media::limits;

const IMAGE_NAME: &str = "life.d81";
const LIST_NAME: &str = "bundled-files.txt";

impl HostDisk {
    /// The disk in `image`. With `keep_saves` it is the user's copy, else a fresh one for this run.
    pub fn bundled(image: &[u8], keep_saves: bool, read_only: bool) -> Result<HostDisk> {
        let shipped = Disk::parse(image.to_vec(), None)?;
        let fresh = |target| HostDisk::new(IMAGE_NAME.into(), shipped.clone(), target);
        if !keep_saves {
            return Ok(fresh(WriteTarget::Memory.unless(read_only)));
        }
        let copy = data_folder()
            .context("no home folder")
            .and_then(|f| users_copy(&shipped, &f, read_only));
        // Life runs even where nothing can be saved.
        Ok(copy.unwrap_or_else(|error| {
            let why = Protection::NoDataFolder(format!("{error:#}"));
            let mut host = fresh(WriteTarget::Protected(why.clone()));
            host.tell(format!("{IMAGE_NAME} is write-protected: {why}"));
            host
        }))
    }
}

pub(super) fn users_copy(shipped: &Disk, folder: &Path, read_only: bool) -> Result<HostDisk> {
    let path = folder.join(IMAGE_NAME);
    let list_path = folder.join(LIST_NAME);
    let listed = std::fs::read_to_string(&list_path).unwrap_or_default();
    let ours = ShippedFiles::of(shipped, &listed);
    let list = ours.list();

    let claim = if read_only {
        Err(Protection::Asked)
    } else {
        // The list goes first: a program on the disk that it lacked would pass for the user's.
        std::fs::create_dir_all(folder).with_context(|| shown(folder))?;
        if list != listed {
            atomic::overwrite(&list_path, list.as_bytes()).with_context(|| shown(&list_path))?;
        }
        if !path.exists() {
            match atomic::create(&path, shipped.bytes()) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => created.with_context(|| shown(&path))?,
            }
        }
        ImageFile::claim(&path).with_context(|| shown(&path))?
    };
    let (target, bytes) = match claim {
        Ok((image, bytes)) => (WriteTarget::File(image), bytes),
        Err(why) if path.exists() => (WriteTarget::Protected(why), read_file(&path, limits::FILE)?),
        Err(why) => (WriteTarget::Protected(why), shipped.bytes().to_vec()),
    };
    let whole = Disk::parse(bytes, None).ok().filter(|disk| disk.first_missing().is_none());
    let mut disk = whole.with_context(|| format!("{} is damaged; move it away", shown(&path)))?;

    let mut upgraded = disk.clone();
    let outcome = ours.upgrade(&mut upgraded);
    let is_protected = matches!(target, WriteTarget::Protected(_));
    if is_protected && outcome.is_ok() {
        disk = upgraded.clone();
    }
    let mut host = HostDisk::new(IMAGE_NAME.into(), disk, target);
    let kept = host.edit(|disk| {
        outcome?;
        *disk = upgraded;
        Ok(())
    });
    if let (Err(error), false) = (kept, is_protected) {
        host.tell(format!("the programs on {} could not be renewed: {error:#}", shown(&path)));
    }
    Ok(host)
}
