//! The files that were started last, one to a line of `recent.txt` in the data folder.

use std::path::{Path, PathBuf};

use super::reading::split_off_member;
use super::{atomic, data_folder, read_file};
use crate::media::{limits, text};

const MOST: usize = 10;

fn list_file() -> Option<PathBuf> {
    Some(data_folder()?.join("recent.txt"))
}

/// The newest first.
pub fn read() -> Vec<PathBuf> {
    let bytes = list_file().and_then(|file| read_file(&file, limits::CONFIG).ok());
    let list = text::decode(&bytes.unwrap_or_default());
    list.lines().filter(|line| !line.is_empty()).take(MOST).map(PathBuf::from).collect()
}

/// Returns the list with `file` at its head. Not being able to keep it is not worth a message.
pub fn add(file: &Path) -> Vec<PathBuf> {
    let mut files = read();
    let real = split_off_member(file).0;
    let fits_a_line = |path: &PathBuf| path.to_str().is_some_and(|t| !t.contains(char::is_control));
    // A pipe would not be there again.
    let path = std::path::absolute(file).ok().filter(|_| real.is_file() || real.is_dir());
    if let Some((path, list)) = path.filter(fits_a_line).zip(list_file())
        && files.first() != Some(&path)
    {
        files.retain(|other| *other != path);
        files.insert(0, path);
        files.truncate(MOST);
        let lines: String = files.iter().flat_map(|f| [f.to_str().unwrap_or(""), "\n"]).collect();
        let _ = std::fs::create_dir_all(list.with_file_name("")).and_then(|()| {
            atomic::Draft::of(&list)?.durable(false).holding(lines.as_bytes())?.replace()
        });
    }
    files
}
