//! The monitor's own switches, sums, the keyboard and the ports, and resources.

use anyhow::{Context, Result, ensure};

use super::call::{Call, Radix};
use super::files;
use crate::host::monitor::keys_of;
use crate::host::monitor::resources::{self, Value};
use crate::host::read_file;
use crate::media::limits;
use crate::media::text::{self, excerpt};
use crate::session::{Command, FileKind};

fn sum(call: &mut Call) -> Result<i64> {
    let text = call.all();
    call.evaluate(call.shell.space, text)
}

pub fn print(call: &mut Call) -> Result<()> {
    let value = sum(call)?;
    call.say(format!("\t{value}"));
    Ok(())
}

pub fn convert(call: &mut Call) -> Result<()> {
    let value = u16::try_from(sum(call)?).ok().context("the number is 0 to $ffff")?;
    call.say(match value.to_be_bytes() {
        [0, low] => format!("+{low}\n${low:02x}\n{low:04o}\n%{low:08b}"),
        [high, low] => format!("+{value}\n${value:04x}\n{value:07o}\n%{high:08b} {low:08b}"),
    });
    Ok(())
}

pub fn radix(call: &mut Call) -> Result<()> {
    match call.all() {
        "" => call.say(format!("Default radix is {:?}", call.shell.radix)),
        name => call.shell.radix = Radix::named(name).context("it is H, D, O or B")?,
    }
    Ok(())
}

pub fn side_effects(call: &mut Call) -> Result<()> {
    match call.switch(call.shell.reads_have_effects)? {
        Some(on) => call.shell.reads_have_effects = on,
        None if call.shell.reads_have_effects => call.say("I/O side effects are enabled"),
        None => call.say("I/O side effects are disabled"),
    }
    Ok(())
}

pub fn warp(call: &mut Call) -> Result<()> {
    match call.switch(call.target.controls.warp)? {
        Some(on) => call.target.controls.warp = on,
        None if call.target.controls.warp => call.say("Warp mode is on."),
        None => call.say("Warp mode is off."),
    }
    Ok(())
}

pub fn cpu(call: &mut Call) -> Result<()> {
    match call.all() {
        "" => call.say("This device supports the following CPU types: 6502"),
        name => ensure!(name == "6502", "every CPU here is a 6502"),
    }
    Ok(())
}

pub fn feed_keys(call: &mut Call) -> Result<()> {
    let text = call.all();
    let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    call.target.host.perform(Command::Feed(keys_of(text)?.into()));
    Ok(())
}

pub fn joyport(call: &mut Call) -> Result<()> {
    let (port, levels) = (call.decimal("a port")?, call.optional(|call| call.number("a byte"))?);
    call.end()?;
    let present =
        !*call.target.controls.joyports.get::<usize>(port).context("the ports are 0 and 1")?;
    match levels {
        Some(levels) => call.target.set_joyport(port, levels)?,
        None => call.say(format!("${present:02x}")),
    }
    Ok(())
}

pub fn user_port(call: &mut Call) -> Result<()> {
    let levels = call.optional(|call| call.number("a byte"))?;
    call.end()?;
    match levels {
        Some(levels) => call.target.set_user_port(levels),
        None => call.say(format!("PB: ${:02x}", !call.target.controls.user_port)),
    }
    Ok(())
}

fn assignment(call: &Call, name: &str) -> Result<String> {
    match resources::get(call.target, name) {
        Some(Value::Number(number)) => Ok(format!("{name}={number}\n")),
        Some(Value::Text(text)) => Ok(format!("{name}=\"{text}\"\n")),
        None => anyhow::bail!("Unknown resource {:?}", excerpt(name)),
    }
}

pub fn get_resource(call: &mut Call) -> Result<()> {
    let name = call.text("a resource's name")?;
    call.end()?;
    call.say(assignment(call, name)?);
    Ok(())
}

pub fn set_resource(call: &mut Call) -> Result<()> {
    let (name, value) = (call.text("a resource's name")?, call.text("a value")?);
    call.end()?;
    resources::set(call.target, name, value)
}

pub fn load_resources(call: &mut Call) -> Result<()> {
    let text = text::decode(&read_file(&files::only_path(call)?, limits::CONFIG)?);
    for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
        if let Err(error) = resources::set(call.target, name.trim(), value.trim().trim_matches('"'))
        {
            call.say(format!("Passed over: {error:#}"));
        }
    }
    Ok(())
}

pub fn save_resources(call: &mut Call) -> Result<()> {
    let path = files::only_path(call)?;
    let rows: Result<String> =
        resources::changeable_names().map(|it| assignment(call, it)).collect();
    files::write(call, &path, FileKind::Text, format!("[C64SC]\n{}", rows?).as_bytes())
}
