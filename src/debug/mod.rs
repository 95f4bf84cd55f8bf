//! What a debugger knows without a host: instructions as text, and back.

pub mod assembler;
pub mod disassembler;
mod opcodes;
