//! The serial bus and the devices on it.
//!
//! The machine sees three lines and the time, nothing else. The devices are lazy: they cannot
//! interrupt the CPU, so they only have to catch up when the computer touches the lines.

mod bus;
mod dos;
mod drive;
mod lines;
mod printer;
mod protocol;
#[cfg(test)]
pub mod tests;
mod true_drive;

pub use bus::SerialBus;
pub use dos::{Notice, command_apart};
pub use drive::{Drive, DriveKind, Setup, Unit};
pub use lines::Lines;
pub use printer::Printer;
pub use true_drive::{DriveModel, DriveRoms, Processor as DriveCpu};
