//! What every chip needs: time, and an interrupt line.

pub mod interrupt;
pub mod mfm;
pub mod time;
pub mod vectors;

/// A web page has no debugger, and is smaller without its records and the ROMs' labels.
pub const HAS_DEBUGGER: bool = cfg!(not(target_arch = "wasm32"));
