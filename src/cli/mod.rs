//! The `life64` program's commands.

mod disk;
mod export;
mod headless;
mod manual;
mod options;
mod run;
mod setting_options;
mod start;
mod vice;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::frontend::report;
use options::RunOptions;

/// A Commodore 64 with a BASIC and KERNAL of its own. Alone, it starts its disk of Life programs.
#[derive(Parser)]
#[command(name = "life64", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "VICE's options, such as -binarymonitor, are taken too: see docs/debugger.md."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Run a disk or a program (the default)
    Run(Box<RunOptions>),
    /// List, copy, read and check the files on a disk image
    #[command(subcommand)]
    Disk(disk::DiskCommand),
    /// Write the built-in ROMs and the Life disk into a folder
    Export {
        /// Gets kernal.bin, basic.bin, chargen.bin and life.d81
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, for `man -l -`
    Man,
}

/// Runs the `life64` program with the process's arguments.
pub fn command_line() -> ExitCode {
    let (words, vice) = vice::translate(std::env::args_os())
        .unwrap_or_else(|cause| Arguments::command().error(ErrorKind::InvalidValue, cause).exit());
    let arguments = Arguments::parse_from(words);
    let status = match arguments.command.unwrap_or(Command::Run(Box::new(arguments.run))) {
        Command::Disk(command) => command.run().map(|()| 0),
        Command::Run(mut options) => {
            vice.map_or(Ok(()), |vice| vice.apply(&mut options)).and_then(|()| run::run(&options))
        }
        Command::Export { folder } => export::export(&folder).map(|()| 0),
        Command::Completions { shell } => manual::completions(shell).map(|()| 0),
        Command::Man => manual::man_page().map(|()| 0),
    };
    match status.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(status) => status.into(),
        Err(Ok(usage)) => usage.exit(),
        Err(Err(error)) => {
            report(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
