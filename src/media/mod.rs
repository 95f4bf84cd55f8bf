//! Bytes in, bytes out: the formats of disks, tapes, cartridges, programs, text and patterns.

pub mod basic_text;
pub mod container;
pub mod crt;
pub mod debug_info;
pub mod disk;
pub mod document;
pub mod limits;
pub mod markup;
pub mod pattern;
pub mod petscii;
pub mod prg;
pub mod printout;
pub mod tap;
pub mod text;
