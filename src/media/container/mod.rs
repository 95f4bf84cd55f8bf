//! Opening whatever the user names.
//!
//! [`unpack`] gets one file out of any archives around it, [`kind_of`] decides what that file is,
//! and [`Item`] reads it as what the caller needs. Every guess on the way leaves a note.
//!
//! ```text
//! let found = container::unpack("game.zip", Cursor::new(bytes), None, &Item::content)?;
//! ```

mod archive;
mod bundle;
mod content;
mod error;
mod kind;
mod names;
mod pc64;
mod tape;

pub use archive::{disks_beside, unpack};
pub use bundle::C64File;
pub use content::{Content, Found, Item, Protection};
pub use error::Error;
pub use kind::{Kind, SNAPSHOT_MAGIC, kind_of};
#[cfg(target_arch = "wasm32")]
pub use names::stem_of;
pub use names::{extension_of, host_name, name_on_disk};
