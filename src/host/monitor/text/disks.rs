//! Disks, the tape and the cartridge. The monitor reads and writes a disk without its drive.

use anyhow::{Context, Result, bail, ensure};

use super::call::{Call, Radix, Span};
use super::memory;
use crate::expansion::ExtraRam;
use crate::media::disk::{BLOCK_SIZE, Block, Disk, FileType, NAME_LENGTH, has_wildcard};
use crate::media::petscii::{self, Charset};
use crate::media::text::excerpt;
use crate::serial::{self, Unit};
use crate::session::{Command, Gesture, Medium};

const TAPE: u8 = 1;
const CARTRIDGE: u8 = 32;

fn unit_of(device: u8) -> Result<Unit> {
    Unit::ALL.into_iter().find(|unit| unit.device() == device).context("there is no such device")
}

pub fn unit(call: &mut Call) -> Result<Unit> {
    unit_of(call.decimal("a device")?)
}

fn disk<'a>(call: &'a Call, unit: Unit) -> Result<&'a Disk> {
    call.target.session().disk(unit).with_context(|| format!("Drive {} not ready.", unit.device()))
}

fn to_petscii(text: &str) -> Result<Vec<u8>> {
    let has_small_letters = text.contains(|c: char| c.is_ascii_lowercase());
    Ok(petscii::encode(text, if has_small_letters { Charset::Lower } else { Charset::Upper })?)
}

pub fn read_file(call: &Call, unit: Unit, name: &str) -> Result<Vec<u8>> {
    let disk = disk(call, unit)?;
    let entry = disk.find(&to_petscii(name)?)?;
    Ok(disk.read_file(&entry.with_context(|| format!("the disk has no {:?}", excerpt(name)))?)?)
}

pub fn add_file(call: &mut Call, unit: Unit, name: &str, bytes: &[u8]) -> Result<()> {
    let name = to_petscii(name)?;
    let is_name = (1..=NAME_LENGTH).contains(&name.len()) && !has_wildcard(&name);
    ensure!(is_name, "a name has 1 to {NAME_LENGTH} characters, and no wildcard");
    call.target.host.edit_disk(unit, |disk| {
        ensure!(disk.find(&name)?.is_none(), "the disk has a file of that name");
        Ok(disk.add_file(&name, FileType::Prg, bytes).map(drop)?)
    })
}

pub fn list(call: &mut Call) -> Result<()> {
    let unit = call.optional(unit)?.unwrap_or_default();
    call.end()?;
    let disk = disk(call, unit)?;
    for line in disk.listing(&disk.directory().entries) {
        let text = petscii::plain_text(&line.text, Charset::Upper);
        call.say(format!("{} {text}", line.number).trim_end());
    }
    Ok(())
}

fn block(call: &mut Call) -> Result<Block> {
    Ok(Block::new(call.number("a track")?, call.number("a sector")?))
}

pub fn read_block(call: &mut Call) -> Result<()> {
    let (block @ Block { track, sector }, place) = (block(call)?, call.optional(Call::address)?);
    call.end()?;
    let bytes = *disk(call, Unit::Eight)?.read(block)?;
    if let Some((space, address)) = place {
        call.write(space, address, &bytes)?;
        call.say(format!("Read track {track} sector {sector} into address ${address:04x}"));
        return Ok(());
    }
    for (row, offset) in bytes.chunks(16).zip((0..).step_by(16)) {
        call.say(format!(">{offset:04x} {}", memory::numbers(row, Radix::Hexadecimal).trim_end()));
    }
    Ok(())
}

pub fn write_block(call: &mut Call) -> Result<()> {
    let (block @ Block { track, sector }, (space, start)) = (block(call)?, call.address()?);
    call.end()?;
    let bytes = call.read(Span { space, start, length: BLOCK_SIZE })?;
    call.target
        .host
        .edit_disk(Unit::Eight, |disk| Ok(disk.write(block, bytes[..].try_into()?)?))?;
    call.say(format!("Write data from address ${start:04x} to track {track} sector {sector}"));
    Ok(())
}

pub fn send_command(call: &mut Call) -> Result<()> {
    let command = to_petscii(call.all())?;
    let is_protected =
        call.target.host.disk(Unit::Eight).is_some_and(|it| it.label().protection.is_some());
    let (reply, written) = serial::command_apart(disk(call, Unit::Eight)?, is_protected, &command);
    if let Some(written) = written {
        call.target.host.edit_disk(Unit::Eight, |disk| {
            *disk = written;
            Ok(())
        })?;
    }
    call.say(petscii::plain_text(&reply, Charset::Upper));
    Ok(())
}

pub fn attach(call: &mut Call) -> Result<()> {
    let (path, device) = (call.path()?, call.decimal("a device")?);
    call.end()?;
    match device {
        TAPE => call.target.host.open_tape(&path),
        CARTRIDGE => call.target.host.open_cartridge(&path),
        _ => call.target.host.open_disk(unit_of(device)?, &path),
    }
}

pub fn detach(call: &mut Call) -> Result<()> {
    let device = call.decimal("a device")?;
    call.end()?;
    match device {
        TAPE => call.target.host.take_out(Medium::Tape),
        CARTRIDGE => call.target.host.take_out(Medium::Cartridge),
        _ => call.target.host.take_disk_out(unit_of(device)?),
    }
    Ok(())
}

pub fn work_tape(call: &mut Call) -> Result<()> {
    let gestures: &[Gesture] = match call.decimal::<u8>("a key")? {
        0 => &[Gesture::StopTape],
        1 | 4 => &[Gesture::PlayTape],
        3 => &[Gesture::RewindTape],
        5 => &[Gesture::StopTape, Gesture::RewindTape],
        _ => bail!("the keys are 0 stop, 1 play, 3 rewind, 4 record and 5 reset"),
    };
    call.end()?;
    call.target.session().machine().datasette().context("No tape attached.")?;
    gestures.iter().for_each(|&gesture| call.target.host.perform(Command::Make(gesture)));
    Ok(())
}

pub fn show_tape(call: &mut Call) -> Result<()> {
    ensure!(call.is_at_end(), "the tape can only be rewound, with `tapectrl 3`");
    let machine = call.target.session().machine();
    let counter = machine.datasette().map(|it| it.counter(machine.model().clock_hz()));
    call.say(counter.map_or("No tape attached.".into(), |it| format!("Tape counter: {it:03}")));
    Ok(())
}

pub fn freeze(call: &mut Call) -> Result<()> {
    call.end()?;
    call.target.session().machine().cartridge().context("there is no cartridge")?;
    call.target.host.perform(Command::Make(Gesture::Freeze));
    Ok(())
}

pub fn show_expansions(call: &mut Call) -> Result<()> {
    call.end()?;
    let machine = call.target.session().machine();
    let cartridge = machine.cartridge().map(|(cartridge, _)| {
        let mode = cartridge.mapping().mode;
        let shown = ["nothing", "$8000", "$8000 and $a000", "$8000 and $e000, as Ultimax"];
        format!("Cartridge: showing {}", shown[mode as usize])
    });
    let ram = machine.extra_ram().map(|ram| {
        let kind = if matches!(ram, ExtraRam::Reu(_)) { "REU" } else { "GeoRAM" };
        format!("{kind}: {} KiB", ram.size().bytes() >> 10)
    });
    let rows: Vec<_> = cartridge.into_iter().chain(ram).collect();
    call.say(if rows.is_empty() { "No expansion port devices.".into() } else { rows.join("\n") });
    Ok(())
}
