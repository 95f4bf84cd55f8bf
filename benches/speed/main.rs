//! The benchmark behind docs/performance.md: the release binary on fixed workloads from power-on,
//! beside any other binaries that are named.

mod ceiling;
mod going_back;
mod measure;
mod responsiveness;
mod throughput;
mod workloads;

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use measure::Bench;

#[derive(Parser)]
struct Options {
    /// Run the workloads on these ROMs, not the built-in ones
    #[arg(long, value_name = "DIR", value_parser = absolute)]
    roms: Option<PathBuf>,
    /// Another life64, such as the last release, to compare this one with
    #[arg(long, value_name = "PATH", value_parser = absolute)]
    beside: Option<PathBuf>,
    /// A VICE binary to run beside life64; may be given more than once
    #[arg(long, value_name = "PATH", value_parser = absolute)]
    peer: Vec<PathBuf>,
    /// Further workloads: .prg files that need no drive
    #[arg(long, value_name = "FILE", num_args = 1..)]
    programs: Vec<PathBuf>,
    /// Machine cycles for each workload
    #[arg(long, default_value_t = 100_000_000)]
    cycles: u64,
    /// Each figure is the best of this many runs
    #[arg(long, default_value_t = 3)]
    runs: u32,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The programs run in another folder.
fn absolute(path: &str) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

fn main() -> Result<()> {
    let options = Options::parse();
    let bench = Bench::new(options.runs)?;
    throughput::report(&bench, &options)?;
    println!(
        "The CPU alone on flat memory: {:.0} MHz\n",
        ceiling::megahertz(&bench, options.roms.as_deref(), options.cycles)?
    );
    going_back::report()?;
    responsiveness::report(&bench, options.beside.as_deref(), options.cycles)
}
