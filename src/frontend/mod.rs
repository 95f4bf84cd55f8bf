//! Runs a session for a person, in a window or in a terminal.

pub mod terminal;
#[cfg(feature = "window")]
pub mod window;

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};

pub type LiveRun = crate::ui::live_run::LiveRun<crate::host::HostedSession>;

/// Prints on standard error, which may be closed.
pub fn report(message: &str) {
    let _ = writeln!(std::io::stderr(), "life64: {message}");
}

/// Prints on standard output. A reader such as `head` may have seen enough, which is no failure.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
