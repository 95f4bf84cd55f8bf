//! BIG LIFE as a user meets it: keys in, and screens and files out.

mod clipboard;
mod editing;
mod files;
mod generations;
mod host;
mod keys;
mod mouse;
mod pasting;
pub mod plane;
mod rules;
mod undoing;
mod verdicts;
mod watching;

use std::path::Path;
use std::process::Output;

use crate::common::{Headless, Run, life64};
use plane::Plane;

const LIFE_DISK: &[u8] = include_bytes!("../../../disks/life.d81");
const QUICKLY: [&str; 2] = ["--turbo", "auto"];
const STARTED: &str = "wait-for FILE RUN EDIT\n";

/// Opens the pattern from the host, and runs the script once BIG LIFE has started.
fn with_pattern(pattern: &Plane, script: &str) -> Run {
    Headless::open("pattern.rle", pattern.to_rle())
        .args(QUICKLY)
        .script([STARTED, script].concat())
        .succeeds()
}

/// Script lines that type the keys, and leave time for what they do.
fn keys(keys: &str) -> String {
    format!("type {keys}\nwait 20f\n")
}

/// The whole plane after each piece of script.
fn planes_after<S: AsRef<str>>(pattern: &Plane, pieces: &[S]) -> Vec<Plane> {
    let script: String = pieces.iter().map(|piece| format!("{}\ncopy\n", piece.as_ref())).collect();
    copies(&with_pattern(pattern, &script))
}

/// What each `copy` printed.
fn copies(run: &Run) -> Vec<Plane> {
    run.stdout.split_terminator("!\n").map(Plane::from_rle).collect()
}

/// A script line that pastes the pattern, which is for this rule.
fn paste(pattern: &Plane, rule: &str) -> String {
    format!("paste {}\n", pattern.to_rle_for(rule).replace('\n', "{return}"))
}

/// Script lines that go to a generation, from any menu.
fn run_to(generation: usize) -> String {
    format!("type brn{generation}{{return}}\nwait-for GEN {generation} POP\n")
}

/// Starts BIG LIFE from a disk image, which the run leaves as `disk.d81`.
fn from_disk(image: &[u8]) -> Headless {
    Headless::open("disk.d81", image).args(["--load", "BIG LIFE"]).args(QUICKLY)
}

fn on_disk(image: &[u8], script: &str) -> Run {
    from_disk(image).script([STARTED, script].concat()).succeeds()
}

fn disk_command(folder: &Path, arguments: &[&str]) -> Output {
    life64(folder).arg("disk").args(arguments).output().unwrap()
}

#[track_caller]
fn disk_output(folder: &Path, arguments: &[&str]) -> String {
    let output = disk_command(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The Life disk with these SEQ files added as they are.
fn disk_with<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("disk.d81");
    std::fs::write(&image, LIFE_DISK).unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join("file"), bytes).unwrap();
        disk_output(folder.path(), &["put", "disk.d81", "file", name, "--type", "seq"]);
    }
    std::fs::read(image).unwrap()
}

/// A file that the run saved, byte for byte.
fn saved_text(run: &Run, name: &str) -> String {
    disk_output(&run.path(""), &["get", "disk.d81", &format!("{name}.LIF"), "-"])
}

fn saved(run: &Run, name: &str) -> Plane {
    Plane::from_rle(&saved_text(run, name))
}

/// Script lines, each from any menu. `choose` leaves the result to be awaited.
fn choose(name: &str) -> String {
    format!("type bff\nwait-for TAKES IT\ntype {}{{return}}\n", name.to_lowercase())
}

fn fetch(name: &str) -> String {
    choose(name) + STARTED
}

fn save(name: &str) -> String {
    format!("type bfs{}{{return}}\nwait-for SAVED\n", name.to_lowercase())
}

/// Steps from generation `from` to `to`.
fn step(from: usize, to: usize) -> String {
    format!("type r{}\nwait-for GEN {to} POP\n", "s".repeat(to - from))
}

#[track_caller]
fn assert_starts(row: &str, expected: &str) {
    assert!(row.starts_with(expected), "{row:?} does not start with {expected:?}");
}
