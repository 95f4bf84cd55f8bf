//! This computer: its files, locks, signals and recordings, and a session that runs on it.

pub mod atomic;
pub mod config;
mod folder;
mod gif_recording;
mod host_disk;
mod host_medium;
mod hosted;
mod image_file;
mod life_disk;
mod lock;
pub mod monitor;
pub mod output;
pub mod reading;
#[cfg(feature = "window")]
pub mod recent_files;
pub mod rom_files;
mod saved_patterns;
pub mod signals;
pub mod snapshot_folder;
#[cfg(test)]
mod tests;
mod users_files;
mod wav_recording;
mod write_budget;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;

use crate::machine::Machine;
use crate::serial::{Setup, Unit};
use crate::ui::settings::Settings;
pub use host_disk::HostDisk;
pub use hosted::{HostedSession, NoDrive, Taken, read_subject};
pub use image_file::create_image;
pub use reading::{disks_beside, read_content, read_disk, read_file, read_standard_input, shown};

/// Opens what has a directory: a disk, or a tape of any length.
pub fn open_disk(path: &Path, read_only: bool) -> Result<HostDisk> {
    HostDisk::attach(read_disk(path)?, Some(path), read_only)
}

/// Switches on the hardware that `settings` describe. Without a seed, each is a little different.
pub fn new_machine(settings: &Settings, drives: usize, seed: Option<u64>) -> Result<Machine> {
    let roms = rom_files::choose(settings.roms.as_deref())?;
    let drive_roms = rom_files::choose_for_drives(settings.roms.as_deref())?;
    let drives = Setup::drives(&Unit::ALL[..drives], settings.drive, &drive_roms);
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let machine = Machine::new(settings.model, roms, drives, seed);
    Ok(machine.with_chips(settings.chips).with_extra_ram(settings.extra_ram))
}

/// Where the user's copy of the Life disk and the snapshots are kept, if there is a home.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("life64"))
}
