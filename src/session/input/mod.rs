//! Keys and joysticks, and typing through the key matrix.

pub mod handover;
pub mod keys;
pub mod paste;
pub mod pasted_pattern;
pub mod restore_key;
pub mod shared_queue;
pub mod typist;
