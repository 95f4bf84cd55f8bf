//! What every chip needs: time, and an interrupt line.

pub mod interrupt;
pub mod mfm;
pub mod time;
pub mod vectors;
