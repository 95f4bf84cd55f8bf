//! A Commodore 64 emulator, exact to the cycle, with a BASIC and KERNAL of its own.
//!
//! ```
//! use life64::C64;
//!
//! let mut c64 = C64::boot()?;
//! c64.type_text("10 for i=1 to 3:print i*i;:next\nrun\n")?;
//! c64.wait_idle()?;
//! assert!(c64.screen().contains(" 1  4  9"));
//!
//! c64.type_text("load \"lif64rnd\",8\nrun\n")?;
//! c64.wait_for("gen 1 pop")?;
//! println!("{}", c64.screen());
//! # Ok::<(), life64::Error>(())
//! ```
//!
//! A program that embeds the machine needs no files: [`C64::open_bytes`] takes what `life64 FILE`
//! takes, and [`C64::picture`], [`C64::take_samples`] and [`C64::disk_image`] give the results.
//!
//! With `default-features = false` the crate has no window and needs no system library.

#![warn(missing_docs)]
// The web page uses only some of what the layers below it offer.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod base;
mod chips;
mod debug;
mod expansion;
mod life;
mod machine;
mod media;
mod peripherals;
mod serial;
mod session;
mod sound;
mod ui;

#[cfg(not(target_arch = "wasm32"))]
mod api;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod frontend;
#[cfg(not(target_arch = "wasm32"))]
mod host;
#[cfg(all(feature = "tools", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod tools;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use api::{Builder, C64, Error, ErrorKind, Picture};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::command_line;
pub use debug::Registers;
pub use machine::{CiaRevision, Model, SidRevision, VicRevision};
pub use peripherals::PortDevice;
pub use serial::DriveKind;
pub use session::Turbo;
pub use session::picture::Palette;
pub use session::script::prober::Call;
