//! The commands of `life64-dev`, and what the tests and the benchmark borrow. None of it is promised.

#![allow(missing_docs, reason = "it is no part of the library's interface")]

mod assemble;
pub mod bare_cpu;
mod compare_roms;
mod hardware_tests;
mod make_disk;
mod rom_overlap;
pub mod time_travel;
mod timings;
#[path = "../../build/toolchain/mod.rs"]
pub mod toolchain;

use std::process::ExitCode;

use clap::Parser;

/// Tools for working on life64. `scripts/dev` builds and starts them.
#[derive(Parser)]
#[command(name = "life64-dev", version)]
enum Command {
    /// Assemble the ROMs, or a plain program
    #[command(subcommand)]
    Assemble(assemble::Target),
    /// Make disks/life.d81 from the sources that disks/manifest.txt names
    MakeDisk,
    /// Show where the built-in ROMs repeat another set, without showing that set's bytes
    RomOverlap(rom_overlap::Options),
    /// Give the built-in ROMs and another set the same generated keys and calls, and compare
    CompareRoms(compare_roms::Options),
    /// Run the VICE test programs, and print the score
    HardwareTests(hardware_tests::Options),
    /// Time the Life programs and a LOAD, in the C64's own time
    Timings(timings::Options),
}

/// Runs the `life64-dev` program with the process's arguments.
pub fn command_line() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Assemble(target) => assemble::run(target),
        Command::MakeDisk => make_disk::run(),
        Command::RomOverlap(options) => rom_overlap::run(&options),
        Command::CompareRoms(options) => compare_roms::run(&options),
        Command::HardwareTests(options) => hardware_tests::run(options),
        Command::Timings(options) => timings::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("life64-dev: {error:#}");
            ExitCode::FAILURE
        }
    }
}
