//! What the library's calls fail with.

use std::io;

use crate::host::NoDrive;

/// Why something failed, in words for a person. One that timed out shows the screen too.
#[derive(Debug, thiserror::Error)]
#[error("{cause:#}")]
pub struct Error {
    kind: ErrorKind,
    cause: anyhow::Error,
}

/// What a program may want to know of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read, or could not or must not be written.
    Io,
    /// The bytes are damaged, too many, or of no kind that the call takes.
    Format,
    /// The call cannot be met: there is no such key, say, or no drive for the disk.
    Argument,
    /// What was waited for did not happen within the timeout.
    Timeout,
    /// A breakpoint came first, or the CPU jammed where only it could have ended the wait.
    Stopped,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn new(kind: ErrorKind, cause: anyhow::Error) -> Error {
        Error { kind, cause }
    }

    pub(super) fn io(cause: anyhow::Error) -> Error {
        Error::new(ErrorKind::Io, cause)
    }

    pub(super) fn argument(cause: String) -> Error {
        Error::new(ErrorKind::Argument, anyhow::Error::msg(cause))
    }

    /// Of something that was to be opened.
    pub(super) fn input(cause: anyhow::Error) -> Error {
        let kind = match () {
            _ if cause.is::<NoDrive>() => ErrorKind::Argument,
            _ if cause.is::<io::Error>() => ErrorKind::Io,
            _ => ErrorKind::Format,
        };
        Error::new(kind, cause)
    }
}
