//! Files of the host: memory, snapshots, pictures, logs, files of commands, and folders.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::call::{Call, Span};
use super::{Shell, disks};
use crate::debug::{Bank, Space};
use crate::host::monitor::controls::Target;
use crate::host::output::cannot_write;
use crate::host::{read_file, shown};
use crate::machine::Picture;
use crate::media::limits::Limit;
use crate::media::prg::{self, MEMORY_SIZE};
use crate::serial::Unit;
use crate::session::{FileKind, picture};

/// Where BASIC's variables, its arrays and its free memory start, and where a LOAD has ended.
const ENDS_OF_PROGRAM: [u16; 4] = [0x2D, 0x2F, 0x31, 0xAE];

pub fn write(call: &mut Call, path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    call.target.host.outputs.write(path, kind, bytes)?;
    call.target.host.outputs.adopt(path);
    Ok(())
}

/// `None` is the host.
fn device(call: &mut Call) -> Result<Option<Unit>> {
    if call.takes("0") || call.takes("00") || call.is_at_end() {
        return Ok(None);
    }
    disks::unit(call).map(Some)
}

/// Reads the arguments and the file of `load` or `verify`, and says so.
fn read(call: &mut Call, has_address: bool, verb: &str) -> Result<(Span, Vec<u8>)> {
    let (name, device) = (call.text("a file's name")?, device(call)?);
    let place = call.optional(Call::address)?;
    call.end()?;
    let file = match device {
        None => read_file(name.as_ref(), Limit(MEMORY_SIZE + 2))?,
        Some(unit) => disks::read_file(call, unit, name)?,
    };
    let (own_place, bytes) = match prg::split(&file) {
        _ if !has_address => (None, &file[..]),
        Some((address, bytes)) => (Some((call.shell.space, address)), bytes),
        None => bail!("the file has no load address"),
    };
    let (space, start) = place.or(own_place).context("an address is missing")?;
    let length = bytes.len();
    ensure!(
        length <= MEMORY_SIZE - usize::from(start),
        "{length} bytes do not fit at ${start:04x}"
    );
    let span = Span { space, start, length };
    call.say(format!(
        "{verb} '{name}' from {start:04X} to {:04X} ({length:04X} bytes)",
        span.last()
    ));
    Ok((span, bytes.into()))
}

pub fn load(call: &mut Call, has_address: bool) -> Result<Span> {
    let (span, bytes) = read(call, has_address, "Loading")?;
    call.write(span.space, span.start, &bytes).map(|()| span)
}

pub fn load_basic(call: &mut Call) -> Result<()> {
    let end = load(call, true)?.after().to_le_bytes();
    for pointer in ENDS_OF_PROGRAM {
        call.target.write(Space::Computer, Bank::Ram, pointer, &end);
    }
    Ok(())
}

pub fn verify(call: &mut Call, has_address: bool) -> Result<()> {
    let (span, file) = read(call, has_address, "Verifying")?;
    let pairs = span.addresses().zip(call.read(span)?.into_iter().zip(file));
    let row = |(address, (memory, file))| format!("{address:04x}: {memory:02x} {file:02x}\n");
    let rows: Vec<_> = pairs.filter(|(_, (memory, file))| memory != file).map(row).collect();
    if !rows.is_empty() {
        call.say(format!("addr:mem file\n{}{} byte(s) different", rows.concat(), rows.len()));
    }
    Ok(())
}

pub fn save(call: &mut Call, has_address: bool) -> Result<()> {
    let (name, device, span) = (call.text("a file's name")?, device(call)?, call.span()?);
    call.end()?;
    let address = &span.start.to_le_bytes()[..if has_address { 2 } else { 0 }];
    let file = [address, &call.read(span)?].concat();
    let kind = if has_address { FileKind::Extract } else { FileKind::Dump(file.len()) };
    match device {
        None => write(call, name.as_ref(), kind, &file)?,
        Some(unit) => disks::add_file(call, unit, name, &file)?,
    }
    call.say(format!("Saving file '{name}' from ${:04x} to ${:04x}", span.start, span.last()));
    Ok(())
}

/// The whole of a command's arguments.
pub fn only_path(call: &mut Call) -> Result<PathBuf> {
    let path = if call.peek().starts_with('"') { call.path()? } else { call.all().into() };
    ensure!(path != Path::new(""), "a file's name is missing");
    call.end().map(|()| path)
}

pub fn dump(call: &mut Call) -> Result<()> {
    let path = only_path(call)?;
    call.target.host.save_state(&path)
}

pub fn undump(call: &mut Call) -> Result<()> {
    let path = only_path(call)?;
    call.target.undump(&path)?;
    let pc = call.target.registers(Space::Computer)?.pc;
    call.set_dot(Space::Computer, pc);
    Ok(())
}

pub fn autostart(call: &mut Call, run: bool) -> Result<()> {
    let (path, index) = (call.path()?, call.optional(|call| call.decimal("a file's number"))?);
    call.end()?;
    call.target.autostart(&path, index.unwrap_or(0), run)
}

pub fn screenshot(call: &mut Call) -> Result<()> {
    let (path, format) = (call.path()?, call.optional(|call| call.decimal::<u8>("a format"))?);
    call.end()?;
    let is_named = |kind: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind));
    let session = call.target.session();
    let pixels = &session.picture_so_far();
    let picture = Picture { pixels, ..session.machine().picture() };
    let (kind, file) = match format.unwrap_or(if is_named("png") { 2 } else { 0 }) {
        0 => ("bmp", picture::bmp(&picture, session.palette)),
        2 => ("png", picture::png(&picture, session.palette)?),
        _ => bail!("the formats are 0 for BMP and 2 for PNG"),
    };
    let path = if is_named(kind) { path.clone() } else { path.with_added_extension(kind) };
    write(call, &path, FileKind::Png, &file)
}

impl Shell {
    /// It goes on after what the file holds.
    pub(super) fn open_log(&mut self, target: &Target) -> Result<()> {
        target.host.outputs.check(&self.log_name, FileKind::Text)?;
        let file = fs::File::options().create(true).append(true).open(&self.log_name);
        self.log = Some(file.with_context(|| cannot_write(&self.log_name))?);
        Ok(())
    }
}

pub fn log(call: &mut Call) -> Result<()> {
    let is_on = call.shell.log.is_some();
    match call.switch(is_on)? {
        Some(true) => call.shell.open_log(call.target)?,
        Some(false) => call.shell.log = None,
        None if is_on => {
            call.say(format!("Logging to '{}' is enabled.", shown(&call.shell.log_name)))
        }
        None => call.say("Logging is disabled."),
    }
    Ok(())
}

pub fn name_log(call: &mut Call) -> Result<()> {
    call.shell.log_name = only_path(call)?;
    call.shell.log.take().map_or(Ok(()), |_| call.shell.open_log(call.target))
}

pub fn play(call: &mut Call) -> Result<()> {
    let path = only_path(call)?;
    call.shell.playback.put_file_first(call.target, &path, call.depth + 1)?;
    call.shell.playback.is_released = true;
    Ok(())
}

pub fn record(call: &mut Call) -> Result<()> {
    let path = only_path(call)?;
    let file = call.target.host.outputs.begin_in_place(&path, FileKind::Text)?;
    call.shell.recording = Some((path, file));
    Ok(())
}

pub fn stop(call: &mut Call) -> Result<()> {
    call.end()?;
    if call.depth > 0 {
        call.shell.playback.end_file(call.depth);
        return Ok(());
    }
    let (path, _) = call.shell.recording.take().context("nothing is being recorded")?;
    call.say(format!("Closed file {}.", shown(&path)));
    Ok(())
}

/// For `cd`, `mkdir` and `rmdir`.
pub fn with_folder(call: &mut Call, action: fn(PathBuf) -> std::io::Result<()>) -> Result<()> {
    let path = only_path(call)?;
    action(path.clone()).with_context(|| shown(&path))
}

pub fn show_folder(call: &mut Call) -> Result<()> {
    call.end()?;
    call.say(shown(&std::env::current_dir()?));
    Ok(())
}

pub fn list_folder(call: &mut Call) -> Result<()> {
    let folder = call.optional(only_path)?.map_or_else(std::env::current_dir, Ok)?;
    let mut entries: Vec<_> =
        fs::read_dir(&folder).with_context(|| shown(&folder))?.flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    call.say(format!("Displaying directory: `{}'", shown(&folder)));
    for entry in entries {
        let size = match entry.path().metadata() {
            Ok(metadata) if metadata.is_dir() => "<dir>".into(),
            metadata => metadata.map_or(0, |it| it.len()).to_string(),
        };
        call.say(format!("{size:>10} {}", shown(entry.file_name().as_ref())));
    }
    Ok(())
}
