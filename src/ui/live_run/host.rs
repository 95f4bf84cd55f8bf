//! What a live run needs of the computer that it runs on.

use std::path::Path;

use anyhow::Result;
use web_time::Instant;

use crate::base::time::Cycle;
use crate::session::{Halt, Session};
use crate::ui::pacer::Pacer;

/// What was started.
#[derive(PartialEq, Eq)]
pub enum Opened {
    Life,
    Other,
}

/// Owns a session, and answers its events.
pub trait Host {
    fn session(&self) -> &Session;
    /// Does something to the session that takes no time.
    fn operate<T>(&mut self, operation: impl FnOnce(&mut Session) -> T) -> T;
    /// Runs the session, with its sound on the speaker if `audible`.
    fn play_until(&mut self, end: Cycle, audible: bool) -> Result<Halt>;
    /// Called in every tick, in a pause too. Returns what the user should be told.
    fn attend(&mut self) -> Vec<String>;
    /// Gives a debugger's monitors their turn, in which they may change the pace or end the run.
    fn serve_monitor(&mut self, _warp: &mut bool, _pacer: &mut Pacer) -> Result<Option<Halt>> {
        Ok(None)
    }

    fn now(&self) -> Instant;
    fn is_asked_to_quit(&self) -> bool;

    fn open(&mut self, file: &Path) -> Result<Opened>;
    fn next_disk(&mut self) -> Result<()>;
    fn save_snapshot(&mut self) -> Result<()>;
    fn load_snapshot(&mut self) -> Result<()>;
    /// Of the last frame if that was `drawn`, or else of the next.
    fn save_screenshot(&mut self, drawn: bool) -> Result<()>;
    fn toggle_gif(&mut self) -> Result<()>;
    fn is_filming(&self) -> bool;
}
