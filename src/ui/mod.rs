//! What every front end for a person shares: settings, pacing, shortcuts, menus and the status.

#[cfg(feature = "window")]
pub mod debugging;
pub mod joystick_keys;
#[cfg(any(feature = "window", target_arch = "wasm32"))]
pub mod keys;
pub mod live_run;
#[cfg(feature = "window")]
pub mod menus;
pub mod notices;
pub mod pacer;
pub mod settings;
pub mod shortcuts;
mod slow_basic;
pub mod status;
pub mod symbols;
