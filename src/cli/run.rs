//! `life64 run`: hands a session to a front end, and turns its end into an exit status.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::options::RunOptions;
use super::{headless, start};
use crate::debug::Space;
use crate::frontend::{self, LiveRun, report};
use crate::host::{self, HostedSession, signals};
use crate::media::{limits, text};
use crate::session::script::{self, Command, Line};
use crate::session::{self, FileKind, Halt, Session};

pub fn run(options: &RunOptions) -> Result<u8> {
    let settings = options.settings()?;
    let script = options.script.as_deref().map(read_script).transpose()?.unwrap_or_default();
    let mut host = start::session(options, &settings)?;
    prepare_debugging(&mut host, options)?;
    let script = script::parse(&script, &host.session().look())?;
    check_outputs(&mut host, options, &script)?;
    for (line, command) in script {
        host.perform(session::Command::play(Some(line), command));
    }
    signals::catch()?;
    options.gif.as_deref().map(|file| host.start_gif(file)).transpose()?;
    options.wav.as_deref().map(|file| host.start_wav(file)).transpose()?;

    let (ending, mut host) = if options.headless {
        (headless::run(&mut host, options), host)
    } else {
        let mut live_run = LiveRun::new(host, settings, !options.terminal);
        let ending = match options.terminal {
            true => frontend::terminal::run(&mut live_run),
            false => run_window(&mut live_run, options),
        };
        (ending, live_run.host)
    };

    let mut errors = host.finish();
    errors.extend(frontend::print(host.take_printed().as_bytes()).err());
    host.take_notices().iter().for_each(|notice| report(notice));
    if let Some(file) = &options.screenshot {
        let drawn = matches!(ending, Ok(Halt::Reached))
            || options.headless && matches!(ending, Ok(Halt::DebugExit(_)));
        errors.extend(host.save_picture(file, drawn).err());
    }
    let session = host.session();
    for (file, text) in
        [(&options.profile, session.profile()), (&options.coverage, session.coverage())]
    {
        if let Some((file, text)) = file.as_ref().zip(text) {
            errors.extend(host.outputs.write(file, FileKind::Text, text.as_bytes()).err());
        }
    }
    let status = ending.and_then(|ending| status(ending, host.session(), options));
    errors.iter().for_each(|error| report(&format!("{error:#}")));
    status.map(|status| if errors.is_empty() { status } else { 1 })
}

fn prepare_debugging(host: &mut HostedSession, options: &RunOptions) -> Result<()> {
    let mut checkpoints = Vec::new();
    for file in &options.labels {
        checkpoints.extend(host.load_labels(Space::Computer, file)?);
    }
    if let Some(monitor) = options.monitor_options() {
        host.start_monitor(&monitor)?;
    }
    // Only someone at a monitor has a use for the breakpoints that an assembler has noted.
    for checkpoint in checkpoints.into_iter().filter(|_| options.monitor) {
        host.operate(|session| session.debugger_mut().add(checkpoint));
    }
    if let Some(vice) = options.vice.as_ref().filter(|vice| !vice.keys.is_empty()) {
        host.perform(session::Command::Feed(vice.keys[..].into()));
    }
    if options.coverage.is_some() && !host.session().symbols().has_source() {
        bail!(
            "--coverage needs source lines: give --labels the debug file of ld65 or Kick Assembler"
        );
    }
    if options.coverage.is_some() && options.coverage == options.profile {
        bail!("--profile and --coverage need a file each");
    }
    if options.profile.is_some() || options.coverage.is_some() {
        host.operate(|session| session.set_profiling(true));
    }
    Ok(())
}

/// Nothing is run, and no file touched, unless every output has a place to go.
fn check_outputs(
    host: &mut HostedSession,
    options: &RunOptions,
    script: &[(Line, Command)],
) -> Result<()> {
    let outputs = &mut host.outputs;
    let inputs = [options.script.clone(), options.config_file(), options.drive9.clone()];
    inputs.iter().flatten().chain(&options.files).for_each(|input| outputs.protect(input));
    let asked = [
        (&options.screenshot, FileKind::Png),
        (&options.gif, FileKind::Gif),
        (&options.wav, FileKind::Wav),
        (&options.profile, FileKind::Text),
        (&options.coverage, FileKind::Text),
    ];
    for (file, kind) in asked {
        file.as_deref().map(|file| outputs.reserve(file, kind)).transpose()?;
    }
    if options.printer.is_some() || !options.headless && !options.no_drive {
        host.connect_printer(options.printer.as_deref())?;
    }
    let mut checked = HashSet::new();
    for (line, command) in script {
        if let Command::Output(output) = command
            && let Some((file, kind)) = output.file().filter(|file| checked.insert(*file))
        {
            host.outputs.check(file, kind).with_context(|| line.clone())?;
        }
    }
    Ok(())
}

#[cfg(feature = "window")]
fn run_window(live_run: &mut LiveRun, options: &RunOptions) -> Result<Halt> {
    frontend::window::run(live_run, options.config_place(), options.files.first().map(|f| &**f))
}

#[cfg(not(feature = "window"))]
fn run_window(_: &mut LiveRun, _: &RunOptions) -> Result<Halt> {
    bail!("this life64 was built without its window; run with --terminal or --headless")
}

fn status(ending: Halt, session: &Session, options: &RunOptions) -> Result<u8> {
    let limit = "the cycle limit was reached";
    match (ending, signals::caught()) {
        (Halt::DebugExit(status), _) => Ok(status),
        (Halt::Jammed(_), _) if options.script.is_some() && session.has_steps() => {
            Err(session.failure("the CPU has jammed"))
        }
        (Halt::Jammed(_), _) if options.debugcart => {
            Err(session.failure("the CPU has jammed with no write to $D7FF"))
        }
        (Halt::Reached, _) if options.script.is_some() && session.has_steps() => {
            Err(session.timeout(limit))
        }
        (Halt::Reached, _) if options.debugcart => {
            Err(session.timeout(&format!("{limit} with no write to $D7FF")))
        }
        (Halt::Reached, _) if options.vice.as_ref().is_some_and(|vice| vice.fails_at_limit) => {
            bail!(limit)
        }
        // As a shell reports a program that a signal has ended.
        (Halt::Quit, Some(signal)) => Ok(128 + signal),
        _ if options.vice.as_ref().is_some_and(|vice| vice.may_quit_early) => Ok(0),
        _ if options.debugcart => bail!("the run was ended with no write to $D7FF"),
        _ => Ok(0),
    }
}

fn read_script(path: &Path) -> Result<String> {
    let bytes = if path == "-" {
        host::read_standard_input(limits::SCRIPT)
    } else {
        host::read_file(path, limits::SCRIPT)
    };
    Ok(text::decode(&bytes.context("cannot read the script")?))
}
