//! Builds the session that the options describe.

use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;
use clap::error::ErrorKind;

use super::options::RunOptions;
use crate::host::{self, HostDisk, HostedSession, Taken};
use crate::life;
use crate::machine::Machine;
use crate::serial::{DriveKind, Unit};
use crate::session::launch::Subject;
use crate::session::state::snapshot::Snapshot;
use crate::session::{Command, Session, Start, Turbo};
use crate::ui::settings::{CIA, GEORAM, MODEL, PORT_1, PORT_2, REU, SID, Settings, TURBO, VIC};

pub fn session(options: &RunOptions, settings: &Settings) -> Result<HostedSession> {
    let first_file = options.files.first().map(PathBuf::as_path);
    let found = first_file.map(host::read_subject).transpose()?;
    let subject = found.as_ref().map(|found| &found.content);
    check_usage(options, settings, subject)?;

    let has_other_media = options.cartridge.is_some() || options.tape.is_some();
    let has_life_disk = !has_other_media && options.vice.is_none();
    let is_life = subject.map_or(has_life_disk, Subject::is_life) && !options.no_drive;
    let usual_turbo = if is_life && !options.headless { Turbo::Auto } else { Turbo::Off };
    let turbo = settings.turbo.unwrap_or(usual_turbo);
    let drives = usize::from(!options.no_drive) + usize::from(options.drive9.is_some());
    let seed = options.seed.or(options.headless.then_some(0));
    let mut session = Session::new(host::new_machine(settings, drives, seed)?, turbo);
    session.palette = settings.palette;
    session.perform(Command::SetDebugCart(options.debugcart));
    session.perform(Command::SetPortDevices(settings.ports));
    let mut host = HostedSession::new(session, options.read_only);
    host.folders_are_verbatim = options.vice.is_some();

    options.cartridge.as_deref().map(|file| host.open_cartridge(file)).transpose()?;
    options.tape.as_deref().map(|file| host.open_tape(file)).transpose()?;
    let taken = found.map(|found| host.take_in(found, first_file)).transpose()?;
    add_further_disks(&mut host, options, settings)?;

    let disk = host.session().disk(Unit::Eight);
    let start = match (taken, options.load.as_ref().zip(disk)) {
        (Some(Taken::Snapshot(snapshot)), _) => {
            resume(&mut host, *snapshot, options, settings);
            return Ok(host);
        }
        (_, Some((name, disk))) => Start::named(disk, name)?,
        (Some(Taken::Start(start)), None) => start,
        (None, None) if options.cartridge.is_some() => Start::Cartridge,
        (None, None) => Start::FirstOnDisk,
    };
    // Whoever names only a tape means to use that, and not the Life disk.
    let has_nothing_to_start = match start {
        Start::FirstOnDisk => disk.is_none() || first_file.is_none() && options.tape.is_some(),
        _ => false,
    };
    match options.vice.as_ref().is_some_and(|vice| vice.only_loads) {
        true => host.load_only(start),
        false => host.perform(Command::Autostart {
            start,
            run: !options.no_autostart && !has_nothing_to_start,
        }),
    }
    Ok(host)
}

/// What a hand can change while a C64 runs is as the command line says, and else as it was.
fn resume(host: &mut HostedSession, snapshot: Snapshot, options: &RunOptions, settings: &Settings) {
    let (gives, mut ports) =
        (|setting| options.setting_options.gives(setting), snapshot.machine.ports().devices);
    host.resume(snapshot);
    if let Some(turbo) = settings.turbo.filter(|_| gives(&TURBO)) {
        host.perform(Command::SetTurbo(turbo));
    }
    for (port, _) in
        [&PORT_1, &PORT_2].into_iter().enumerate().filter(|(_, setting)| gives(setting))
    {
        ports[port] = settings.ports[port];
        host.perform(Command::SetPortDevices(ports));
    }
}

/// The drive gets the first disk that was named, or else the Life disk if it takes that.
fn add_further_disks(
    host: &mut HostedSession,
    options: &RunOptions,
    settings: &Settings,
) -> Result<()> {
    for file in options.files.iter().skip(1) {
        match host.session().disk(Unit::Eight) {
            Some(_) => host.shelve(file)?,
            None => host.open_disk(Unit::Eight, file)?,
        }
    }
    options.drive9.as_deref().map(|file| host.open_disk(Unit::Nine, file)).transpose()?;
    let takes_life_disk =
        !options.no_drive && options.vice.is_none() && settings.drive != DriveKind::C1541;
    if host.session().disk(Unit::Eight).is_none() && takes_life_disk {
        host.insert(
            Unit::Eight,
            HostDisk::bundled(life::disk::DISK, !options.headless, options.read_only)?,
        );
    }
    Ok(())
}

/// The conflicts that show only once the files have been read.
fn check_usage(options: &RunOptions, settings: &Settings, subject: Option<&Subject>) -> Result<()> {
    let is_disk = matches!(subject, Some(Subject::Disk(_)));
    let conflict = match subject {
        _ if (is_disk || options.files.len() > 1) && options.no_drive => {
            "a disk needs the drive that --no-drive takes away"
        }
        Some(_) if !is_disk && options.load.is_some() => "--load needs a disk, and FILE is not one",
        Some(Subject::Cartridge(_)) if options.cartridge.is_some() => {
            "the port takes one cartridge, and FILE is one"
        }
        Some(Subject::Tape(_)) if options.tape.is_some() => {
            "the datasette takes one tape, and FILE is one"
        }
        _ if [&REU, &GEORAM].iter().all(|setting| options.setting_options.asks_for(setting)) => {
            "--reu and --georam answer at the same addresses; choose one"
        }
        Some(Subject::Snapshot(snapshot)) => {
            let Some(name) = other_hardware(options, settings, &snapshot.machine) else {
                return Ok(());
            };
            &format!("the snapshot is of another --{name}")
        }
        _ => match settings.chips.check_for(settings.model) {
            Ok(()) => return Ok(()),
            Err(cause) => cause,
        },
    };
    Err(super::Arguments::command().error(ErrorKind::ArgumentConflict, conflict).into())
}

/// An option of the command line that asks for other hardware than a snapshot has.
fn other_hardware(
    options: &RunOptions,
    wanted: &Settings,
    saved: &Machine,
) -> Option<&'static str> {
    let differences = [
        (MODEL, saved.model() != wanted.model),
        (VIC, saved.chips().vic != wanted.chips.vic),
        (SID, saved.chips().sid != wanted.chips.sid),
        (CIA, saved.chips().cia != wanted.chips.cia),
        (REU, saved.extra_ram() != wanted.extra_ram),
        (GEORAM, saved.extra_ram() != wanted.extra_ram),
    ];
    let given = |(setting, differs): &(_, bool)| *differs && options.setting_options.gives(setting);
    differences.into_iter().find(given).map(|(setting, _)| setting.name)
}
