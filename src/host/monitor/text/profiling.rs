//! The profile, and line coverage.

use anyhow::{Context, Result, bail};

use super::call::Call;
use super::running::USUAL_ROWS;
use super::{code, files};
use crate::debug::Profile;
use crate::session::FileKind;

/// The one under way, or else the last.
fn counted<'a>(call: &'a Call) -> Result<&'a Profile> {
    let profile = call.target.session().debugger().profile.as_deref();
    profile.or(call.shell.last_profile.as_deref()).context("`profile on` has to come first")
}

pub fn profile(call: &mut Call) -> Result<()> {
    match call.word().to_ascii_lowercase().as_str() {
        "on" | "clear" => {
            call.end()?;
            call.target.host.operate(|session| session.set_profiling(true));
            call.say("Profiling restarted.");
        }
        "off" => {
            call.end()?;
            let profile = call.target.debugger(|debugger| debugger.profile.take());
            call.shell.last_profile = profile.or(call.shell.last_profile.take());
            call.say("Profiling stopped.");
        }
        "" | "flat" | "graph" => {
            let rows = call.optional(|call| call.decimal("a count"))?.unwrap_or(USUAL_ROWS);
            call.end()?;
            let table = counted(call)?.table(&call.look());
            table.lines().take(rows.saturating_add(1)).for_each(|row| call.say(row));
        }
        "func" | "disass" => say_executions(call)?,
        _ => bail!("it is on, off, clear, flat or disass"),
    }
    Ok(())
}

/// Without an end, as far as the first return.
fn say_executions(call: &mut Call) -> Result<()> {
    const LONGEST_ROUTINE: usize = 0x201;
    let span = call.span_to_show(LONGEST_ROUTINE)?;
    counted(call)?;
    call.say(format!("{:>12} {:>10}", "cycles", "times"));
    for instruction in code::instructions(call, span)? {
        let count = counted(call)?.executions(instruction.address, &call.look());
        let row = code::row(call.look(), span.space, instruction);
        call.say(format!("{:12} {:10}  {row}", count.cycles, count.times));
        if span.length == LONGEST_ROUTINE && ["RTS", "RTI"].contains(&instruction.mnemonic()) {
            call.set_dot(span.space, instruction.next());
            break;
        }
    }
    Ok(())
}

pub fn coverage(call: &mut Call) -> Result<()> {
    let path = files::only_path(call)?;
    let lcov = counted(call)?.coverage(&call.look());
    files::write(call, &path, FileKind::Text, lcov.as_bytes())
}
