//! What a debugger knows without a host: instructions as text and back, checkpoints, stepping,
//! labels and source lines, BASIC's variables, and the profile.

pub mod assembler;
mod basic;
mod calls;
mod checkpoint;
pub mod chips;
mod debugger;
pub mod disassembler;
mod expression;
mod goal;
mod look;
mod opcodes;
mod profile;
mod register;
pub mod search;
mod symbols;
pub mod tracer;

pub use crate::chips::cpu::{Executed, Registers};
pub use crate::machine::{Bank, Beam, Space};
pub use calls::{Calls, Change, Frame, FrameKind};
pub use checkpoint::{Checkpoint, Deed, Operations};
pub use debugger::{Cause, Debugger, Hit, Report, Stopped};
pub use disassembler::Instruction;
pub use expression::Expression;
pub use goal::Goal;
pub use look::Look;
pub use profile::Profile;
pub use register::Register;
pub use search::Back;
pub use symbols::{SourceLine, Symbols};
