//! Tests through the binary and the public API.

mod big_life;
mod chips;
mod common;
mod desk;
mod disks;
mod font;
mod kernal;
mod layers;
mod library;
mod life_basic;
mod life_colour;
mod life_field;
mod life_menu;
mod life_patterns;
mod misread;
mod monitor;
mod outputs;
mod plugged;
mod probing;
mod rom_warning;
mod running;
mod settings;
mod snapshots;
mod sound;
mod tape_kernal;
#[cfg(unix)]
mod terminal;
mod tools;
mod true_drive;
mod typing;
#[cfg_attr(not(unix), allow(dead_code, reason = "most of it serves the terminal and the window"))]
mod waiting;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use life64::tools::toolchain;
