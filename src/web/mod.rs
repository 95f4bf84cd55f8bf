//! The core of the web page, whose other half is the TypeScript in `web/`.
//!
//! The page has the screen, the speaker and the browser's database. What a key means, how time is
//! paced and what a file holds are decided here, by the code that the window uses.

mod controls;
mod hands;
mod host;
mod media;
mod opening;
mod player;
mod pointer;

use wasm_bindgen::prelude::*;

/// A file for the page to keep, or to offer as a download.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct PageFile {
    /// Stands for the file as it was first opened.
    pub key: String,
    /// Safe to show.
    pub name: String,
    /// All of it.
    pub bytes: Vec<u8>,
    /// Of the Life disk: the list of life64's own files.
    pub programs: String,
}

/// With its causes, as the program prints it.
fn for_page(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}
