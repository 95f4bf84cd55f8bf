//! The machine at other moments: snapshots and rewind.

pub(super) mod history;
mod packed;
mod past;
pub mod rewind;
pub mod snapshot;
#[cfg(feature = "window")]
mod timeline;
