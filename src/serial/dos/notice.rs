//! What the user should be told, since no program on the C64 will.

use serde::{Deserialize, Serialize};

use crate::media::disk::{Block, DiskError};
use crate::serial::DriveModel;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    /// A program tried to run code in the drive, and no true drive could take over.
    DriveCode,
    /// The file of this name, or with `None` the directory, breaks off.
    Damaged(Option<Vec<u8>>, DiskError),
    /// The block map called this block free although it is in use.
    MapMended(Block),
    /// A program tried to write to a protected disk.
    WriteRefused,
    /// Drive code has counted on Commodore's ROM at this address.
    Trespass(DriveModel, u16),
    /// The disk does not go into this drive.
    WrongSize(DriveModel),
    /// This track has been written in a form that the image cannot hold.
    Misfit(u8),
    /// A true drive has taken over without the files that were open.
    FilesGivenUp,
    /// A 1541 has taken over, and the disk, which the program did not come with, does not go into it.
    IncidentalDiskOut,
}
