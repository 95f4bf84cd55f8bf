//! Disk images (.d64, .d71, .d81, .g64) and the file system on them.
//!
//! Like a drive, a [`Disk`] works on a copy of the block map and saves it when a file is finished.
//! Names are PETSCII, in which ASCII capitals are the ordinary letters.

mod chain;
mod check;
mod directory;
mod entry;
mod error;
mod geometry;
mod image;
mod listing;
mod map;
mod partition;
mod relative;
pub mod surface;
mod verbatim;
mod writer;

use serde::{Deserialize, Serialize};

pub use chain::{Chain, data_of};
pub use check::Problem;
pub use entry::{Entry, FileType, NAME_LENGTH, PADDING, has_wildcard};
use error::Result;
pub use error::{DiskError, ImageError};
pub use geometry::{BLOCK_DATA, BLOCK_SIZE, Block, Format};
use image::{BlockBytes, Image};
pub use relative::RelativeFile;
pub use verbatim::{VERBATIM_ID, short_name};
pub use writer::Writer;

/// The tracks that are in view: the whole disk, or a partition of a 1581's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub first_track: u8,
    pub last_track: u8,
    pub directory_track: u8,
}

impl Area {
    fn whole(format: Format, tracks: u8) -> Area {
        Area { first_track: 1, last_track: tracks, directory_track: format.directory_track() }
    }

    fn holds(self, track: u8) -> bool {
        (self.first_track..=self.last_track).contains(&track)
    }

    pub fn header(self) -> Block {
        Block::new(self.directory_track, 0)
    }

    /// The DOS starts here whatever the header's link says.
    fn first_directory_block(self, format: Format) -> Block {
        Block::new(self.directory_track, if format == Format::D81 { 3 } else { 1 })
    }
}

/// A disk with its files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disk {
    image: Image,
    area: Area,
    map: Vec<map::TrackMap>,
    map_changed: bool,
}

impl Disk {
    /// An empty disk.
    pub fn formatted(format: Format, name: &[u8], id: [u8; 2]) -> Disk {
        let mut disk = Disk::new(Image::unformatted(format));
        disk.erase(name, Some(id)).expect("a new image has no bad blocks");
        disk
    }

    /// Whether `bytes` has the exact size of an image, or else the header of one.
    pub fn recognises(bytes: &[u8]) -> bool {
        Image::recognises(bytes)
    }

    /// Reads an image file. One that is cut short is accepted if its directory is there. `named` is
    /// the format that the file's name claims; it only serves to explain a failure.
    pub fn parse(bytes: Vec<u8>, named: Option<Format>) -> std::result::Result<Disk, ImageError> {
        Image::parse(bytes, named).map(Disk::new)
    }

    fn new(image: Image) -> Disk {
        let area = Area::whole(image.format(), image.tracks());
        let mut disk = Disk { image, area, map: Vec::new(), map_changed: false };
        disk.load_map();
        disk
    }

    /// The disk that a drive has made of another by writing to its tracks.
    fn rewritten(mut image: Image) -> Disk {
        image.changed = true;
        Disk::new(image)
    }

    /// Whether the parts agree. They may not if they come from a snapshot.
    pub fn is_consistent(&self) -> bool {
        let whole = Area::whole(self.format(), self.image.tracks());
        let Area { first_track, last_track, directory_track } = self.area;
        let is_partition = self.format() == Format::D81
            && whole.holds(last_track)
            && (1..last_track).contains(&first_track)
            && directory_track == first_track;
        self.image.is_consistent()
            && (self.area == whole || is_partition)
            && self.map.len() <= usize::from(self.format().tracks())
    }

    /// The image file.
    pub fn bytes(&self) -> &[u8] {
        self.image.bytes()
    }

    /// Whether the image is of tracks, and may hold what only a true drive can read.
    pub fn is_g64(&self) -> bool {
        self.image.g64().is_some()
    }

    /// Whether it has been written to since [`Disk::mark_kept`]. The blocks of a file that is still
    /// open do not count, so that the host is not handed half a file for no reason.
    pub fn has_changed(&self) -> bool {
        self.image.changed
    }

    pub fn mark_kept(&mut self) {
        self.image.changed = false;
    }

    /// Makes a change that is worth keeping only with the one that will finish it.
    fn provisionally<T>(&mut self, change: impl FnOnce(&mut Disk) -> T) -> T {
        let changed = self.image.changed;
        let outcome = change(self);
        self.image.changed = changed;
        outcome
    }

    pub fn format(&self) -> Format {
        self.image.format()
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// The first block that an image which was cut short lacks.
    pub fn first_missing(&self) -> Option<Block> {
        self.image.first_missing()
    }

    /// Whether the block is in view.
    pub fn contains(&self, block: Block) -> bool {
        self.area.holds(block.track) && block.sector < self.format().sectors(block.track)
    }

    pub fn read(&self, block: Block) -> Result<&BlockBytes> {
        self.image.read(self.in_view(block)?)
    }

    pub fn write(&mut self, block: Block, bytes: &BlockBytes) -> Result<()> {
        self.image.write(self.in_view(block)?, bytes)
    }

    /// Changes some bytes of a block.
    fn patch(&mut self, block: Block, offset: usize, new: &[u8]) -> Result<()> {
        let mut bytes = *self.image.raw(block)?;
        bytes[offset..][..new.len()].copy_from_slice(new);
        self.write(block, &bytes)
    }

    pub fn in_view(&self, block: Block) -> Result<Block> {
        self.contains(block).then_some(block).ok_or(DiskError::IllegalBlock(block))
    }

    /// Makes a change of several steps, and takes it back if one of them fails.
    pub fn all_or_nothing<T>(&mut self, change: impl FnOnce(&mut Disk) -> Result<T>) -> Result<T> {
        let before = self.clone();
        change(self).inspect_err(|_| *self = before)
    }
}

#[cfg(test)]
mod tests;
