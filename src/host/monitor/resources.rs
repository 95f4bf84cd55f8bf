//! The settings that a client can read or change by VICE's names for them.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail, ensure};

use super::controls::{JamAction, Target};
use crate::expansion::ExtraRam;
use crate::machine::{CiaRevision, Machine, Model, SidRevision};
use crate::media::disk::Format;
use crate::media::text::excerpt;
use crate::serial::{Drive, DriveKind, Unit};

#[derive(PartialEq, Eq)]
pub enum Value {
    Number(i32),
    Text(String),
}

enum Resource {
    Changeable(fn(&Target) -> i32, fn(&mut Target, i32) -> Result<()>),
    /// It is chosen when life64 starts.
    Fixed(fn(&Target) -> Value),
    Hardware(fn(&Machine) -> i32),
    /// It concerns VICE's own window, sound or autostart. This is its default.
    Idle(i32),
}

use Resource::{Changeable, Fixed, Hardware, Idle};

static RESOURCES: [(&str, Resource); 28] = [
    ("Speed", Changeable(|it| it.controls.percent as i32, set_speed)),
    (
        "WarpMode",
        Changeable(
            |it| it.controls.warp.into(),
            |it, on| {
                it.controls.warp = on != 0;
                Ok(())
            },
        ),
    ),
    (
        "JAMAction",
        Changeable(
            |it| it.controls.jam_action as i32,
            |it, number| {
                it.set_jam_action(JamAction::numbered(number as usize).context("it is 0 to 5")?);
                Ok(())
            },
        ),
    ),
    ("MonitorServer", Fixed(|it| Value::Number(it.controls.text_address.is_some().into()))),
    ("MonitorServerAddress", Fixed(|it| address(it.controls.text_address, 6510))),
    ("BinaryMonitorServer", Fixed(|it| Value::Number(it.controls.binary_address.is_some().into()))),
    ("BinaryMonitorServerAddress", Fixed(|it| address(it.controls.binary_address, 6502))),
    ("MachineVideoStandard", Hardware(video_standard)),
    ("SidModel", Hardware(|it| (it.chips().sid == SidRevision::New).into())),
    ("CIA1Model", Hardware(|it| (it.chips().cia == CiaRevision::New).into())),
    ("CIA2Model", Hardware(|it| (it.chips().cia == CiaRevision::New).into())),
    ("Drive8Type", Hardware(|it| drive_type(it.drive(Unit::Eight)))),
    ("Drive9Type", Hardware(|it| drive_type(it.drive(Unit::Nine)))),
    (
        "Drive8TrueEmulation",
        Hardware(|it| it.drive(Unit::Eight).is_some_and(Drive::has_cpu).into()),
    ),
    ("Drive9TrueEmulation", Hardware(|it| it.drive(Unit::Nine).is_some_and(Drive::has_cpu).into())),
    ("REU", Hardware(|it| matches!(it.extra_ram(), Some(ExtraRam::Reu(_))).into())),
    ("REUsize", Hardware(extra_kibibytes)),
    ("GEORAM", Hardware(|it| matches!(it.extra_ram(), Some(ExtraRam::GeoRam(_))).into())),
    ("GEORAMsize", Hardware(extra_kibibytes)),
    ("AutostartPrgMode", Idle(1)),
    ("AutostartWarp", Idle(1)),
    ("KeepMonitorOpen", Idle(1)),
    ("RefreshOnBreak", Idle(1)),
    ("SaveResourcesOnExit", Idle(0)),
    ("Sound", Idle(1)),
    ("SoundVolume", Idle(100)),
    ("VICIIBorderMode", Idle(0)),
    ("VICIIFilter", Idle(0)),
];

/// A negative speed is in frames a second, and 0 is warp.
pub fn set_speed(target: &mut Target, speed: i32) -> Result<()> {
    let frame = target.session().machine().model().seconds_per_frame();
    if (speed == 0) != (target.controls.percent == 0) {
        target.controls.warp = speed == 0;
    }
    target.controls.percent =
        u32::try_from(speed).unwrap_or((-100.0 * f64::from(speed) * frame).round() as u32);
    Ok(())
}

fn address(listening: Option<SocketAddr>, usual_port: u16) -> Value {
    Value::Text(listening.map_or(format!("ip4://127.0.0.1:{usual_port}"), |at| at.to_string()))
}

fn video_standard(machine: &Machine) -> i32 {
    match machine.model() {
        Model::Pal => 1,
        Model::Ntsc => 2,
        Model::NtscOld => 3,
    }
}

fn drive_type(drive: Option<&Drive>) -> i32 {
    match drive.map(|drive| (drive.kind(), drive.disk().map(|disk| disk.format()))) {
        None => 0,
        Some((DriveKind::C1581, _) | (DriveKind::Auto | DriveKind::Dos, Some(Format::D81))) => 1581,
        Some((DriveKind::Auto | DriveKind::Dos, Some(Format::D71))) => 1571,
        Some(_) => 1541,
    }
}

fn extra_kibibytes(machine: &Machine) -> i32 {
    machine.extra_ram().map_or(512, |ram| (ram.size().bytes() >> 10) as i32)
}

fn find(name: &str) -> Option<&'static (&'static str, Resource)> {
    RESOURCES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// Of those that can be changed.
pub fn changeable_names() -> impl Iterator<Item = &'static str> {
    RESOURCES.iter().filter(|(_, it)| matches!(it, Changeable(..))).map(|(name, _)| *name)
}

pub fn get(target: &Target, name: &str) -> Option<Value> {
    let (name, resource) = find(name)?;
    Some(match *resource {
        Changeable(get, _) => Value::Number(get(target)),
        Fixed(get) => get(target),
        Hardware(get) => Value::Number(get(target.session().machine())),
        Idle(usual) => Value::Number(*target.controls.idle_resources.get(name).unwrap_or(&usual)),
    })
}

pub fn set(target: &mut Target, name: &str, text: &str) -> Result<()> {
    let Some((name, resource)) = find(name) else { bail!("Unknown resource {:?}", excerpt(name)) };
    let number = text.trim().parse().with_context(|| format!("{name} is a whole number"));
    let wanted = number.as_ref().map_or(Value::Text(text.into()), |&number| Value::Number(number));
    let is_unchanged = get(target, name) == Some(wanted);
    match *resource {
        Changeable(_, set) => set(target, number?).context(*name)?,
        Idle(_) if !is_unchanged => {
            target.controls.idle_resources.insert(name, number?);
            target.host.notify(format!("the resource {name} has no effect in life64"));
        }
        _ => ensure!(is_unchanged, "{name} can be chosen only when life64 starts"),
    }
    Ok(())
}
