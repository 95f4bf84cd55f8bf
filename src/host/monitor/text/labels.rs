//! Labels, and files of them.

use anyhow::{Result, ensure};

use super::call::Call;
use super::{checkpoints, files, letter};
use crate::debug::{Space, Symbols};
use crate::host::shown;
use crate::media::text::excerpt;
use crate::session::FileKind;

fn change<T>(call: &mut Call, change: impl FnOnce(&mut Symbols) -> T) -> T {
    call.target.host.operate(|session| change(session.symbols_mut()))
}

/// The last argument.
fn name<'l>(call: &mut Call<'_, '_, 'l>) -> Result<&'l str> {
    let name = call.word();
    ensure!(name.len() > 1 && name.starts_with('.'), "a label starts with a dot");
    call.end().map(|()| name)
}

pub fn add(call: &mut Call) -> Result<()> {
    let ((space, address), name) = (call.address()?, name(call)?);
    change(call, |symbols| symbols.add(space, name, address));
    Ok(())
}

/// `name = $1234`, as in ACME's files.
pub fn assign(call: &mut Call, name: &str) -> Result<()> {
    let (space, address) = call.address()?;
    call.end()?;
    change(call, |symbols| symbols.add(space, name, address));
    Ok(())
}

pub fn delete(call: &mut Call) -> Result<()> {
    let (space, name) = (call.space_prefix()?, name(call)?);
    let spaces = Space::ALL.into_iter().filter(|&it| space.is_none_or(|space| space == it));
    let removed =
        change(call, |symbols| spaces.filter(|&space| symbols.remove(space, name)).count());
    ensure!(removed > 0, "Symbol {} not found.", excerpt(name));
    Ok(())
}

pub fn clear(call: &mut Call) -> Result<()> {
    let space = call.space()?;
    call.end()?;
    change(call, |symbols| symbols.clear(space));
    Ok(())
}

pub fn show(call: &mut Call) -> Result<()> {
    let space = call.space()?;
    call.end()?;
    let labels = call.look().symbols.labels(space);
    let mut rows: Vec<_> =
        labels.map(|(name, address)| format!("${address:04x} .{name}")).collect();
    rows.sort();
    rows.into_iter().for_each(|row| call.say(row));
    Ok(())
}

pub fn load(call: &mut Call) -> Result<()> {
    let (space, path) = (call.space()?, call.path()?);
    call.end()?;
    let asked_for = call.target.host.load_labels(space, &path)?;
    call.shell.look_for_sources_beside(&path);
    asked_for.into_iter().try_for_each(|checkpoint| checkpoints::add(call, checkpoint))
}

pub fn save(call: &mut Call) -> Result<()> {
    let (space, path) = (call.space_prefix()?, call.path()?);
    call.end()?;
    let mut text = String::new();
    for space in Space::ALL.into_iter().filter(|&it| space.is_none_or(|space| space == it)) {
        let row = |(name, address)| format!("al {}:{address:04x} .{name}\n", letter(space));
        text.extend(call.look().symbols.labels(space).map(row));
    }
    files::write(call, &path, FileKind::Text, text.as_bytes())?;
    call.say(format!("Saving symbol table to `{}'...", shown(&path)));
    Ok(())
}
