//! What a session hands to its host.

use std::path::PathBuf;

use super::Medium;
use crate::chips::sid::SampleBlock;
use crate::media::disk::Disk;
use crate::media::printout::Code;
use crate::serial::Unit;

/// A run stops at each of these, so that the host can answer before time goes on.
pub enum Event {
    /// One line for the user.
    Notice(String),
    /// What a script's `screen` prints.
    Printed(String),
    /// A script asks for a file. If it cannot be written, the script's line has failed.
    File(PathBuf, FileKind, Vec<u8>),
    StartGif(PathBuf),
    StopGif,
    /// The machine's picture is whole. Only while frames are wanted.
    Frame,
    /// Only while samples are wanted.
    Samples(SampleBlock),
    /// A drive has finished a write. A host that cannot keep it answers with `RefuseWrite`.
    DiskWritten {
        unit: Unit,
        disk: Box<Disk>,
        /// The C64 has already been told that it went well.
        is_confirmed: bool,
    },
    /// The C64 has saved to a cartridge or a tape, and this is its file now.
    Saved(Medium, Vec<u8>),
    /// What the printer has been sent.
    Paper(Vec<Code>),
    /// A script asks for this disk or tape, or else for the next disk.
    ChangeDisk(Option<PathBuf>),
}

/// What a file that life64 writes holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    Png,
    Gif,
    Wav,
    Snapshot,
    /// From the printer, or a profile.
    Text,
    /// This many bytes of memory.
    Dump(usize),
    /// A file from a disk.
    Extract,
}
