//! The Life disk and its programs, as the host sees them.

pub mod big_life;
pub mod disk;
pub mod upgrade;
