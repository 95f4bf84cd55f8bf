//! Assembles the ROMs and makes a table, which the library includes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

mod spellings;
pub mod toolchain;

fn build(sources: &Path, out: &Path) -> Result<(), toolchain::Error> {
    toolchain::build_roms(sources)?.write(out)?;
    toolchain::DRIVES
        .into_iter()
        .try_for_each(|drive| toolchain::build_dos_rom(sources, drive)?.write(out))
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=kernal");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("spellings.txt"), spellings::table()).expect("OUT_DIR can be written");
    match build(Path::new("kernal"), &out) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
