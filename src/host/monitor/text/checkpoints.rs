//! Setting, changing and listing checkpoints.

use anyhow::{Context, Result, ensure};

use super::call::Call;
use super::letter;
use crate::debug::{Checkpoint, Expression, Goal, Operations, Space};
use crate::host::monitor::controls::Attached;

const NAMES: [(&str, Operations); 3] =
    [("load", Operations::LOAD), ("store", Operations::STORE), ("exec", Operations::EXEC)];

pub fn set_break(call: &mut Call) -> Result<()> {
    set(call, Operations::EXEC, |_| ()).map(drop)
}

pub fn set_watch(call: &mut Call) -> Result<()> {
    set(call, Operations::LOAD | Operations::STORE, |_| ()).map(drop)
}

pub fn set_trace(call: &mut Call) -> Result<()> {
    set(call, Operations::LOAD | Operations::STORE | Operations::EXEC, |it| it.stops = false)
        .map(drop)
}

pub fn until(call: &mut Call) -> Result<()> {
    if set(call, Operations::EXEC, |it| it.temporary = true)? {
        call.target.go(Goal::Run);
    }
    Ok(())
}

/// Says whether it has set any. Without an address it lists them.
fn set(call: &mut Call, usual: Operations, adjust: fn(&mut Checkpoint)) -> Result<bool> {
    let named = std::iter::from_fn(|| NAMES.into_iter().find(|named| call.takes(named.0)));
    let operations = named.map(|named| named.1).reduce(|all, one| all | one).unwrap_or(usual);
    if call.is_at_end() {
        list(call);
        return Ok(false);
    }
    let (space, starts) = call.addresses()?;
    let ranges = match has_end(call).then(|| call.end_of(space, starts[0])).transpose()? {
        None => starts.iter().map(|&start| start..=start).collect(),
        Some(span) if span.start <= span.last() => vec![span.start..=span.last()],
        Some(span) => vec![span.start..=u16::MAX, 0..=span.last()],
    };
    let condition = call.optional(|call| condition(call, space))?;
    for range in ranges {
        let plain = Checkpoint::new(space, range, operations);
        let mut checkpoint = Checkpoint { condition: condition.clone(), ..plain };
        adjust(&mut checkpoint);
        add(call, checkpoint)?;
    }
    Ok(true)
}

fn has_end(call: &Call) -> bool {
    !call.is_at_end()
        && !call.peek().split('(').next().is_some_and(|it| it.eq_ignore_ascii_case("if"))
}

pub fn set_basic_break(call: &mut Call) -> Result<()> {
    let first = call.decimal("a line's number")?;
    let last = if has_end(call) { call.decimal("a line's number")? } else { first };
    ensure!(first <= last, "the last line comes before the first");
    let condition = call.optional(|call| condition(call, Space::Computer))?;
    add(
        call,
        Checkpoint {
            condition,
            ..Checkpoint::new(Space::Computer, first..=last, Operations::BASIC)
        },
    )
}

pub fn add(call: &mut Call, checkpoint: Checkpoint) -> Result<()> {
    let number = call.target.add_checkpoint(checkpoint.clone())?;
    call.say(heading(number, &checkpoint, checkpoint.stops));
    checkpoint.condition.iter().for_each(|condition| say_condition(call, number, condition));
    Ok(())
}

/// The rest of the arguments, from `if` on.
fn condition(call: &mut Call, space: Space) -> Result<Expression> {
    let parts = call.all().split_at_checked(2).filter(|(word, _)| word.eq_ignore_ascii_case("if"));
    call.expression(space, parts.context("a condition starts with `if`")?.1)
}

fn say_condition(call: &mut Call, number: u32, condition: &Expression) {
    call.say(format!("Setting checkpoint {number} condition to: {condition}"));
}

fn heading(number: u32, checkpoint: &Checkpoint, stops: bool) -> String {
    let Checkpoint { space, start, end, operations, .. } = *checkpoint;
    let kind = match operations {
        _ if !stops => "TRACE",
        Operations::EXEC if checkpoint.temporary => "UNTIL",
        Operations::EXEC | Operations::BASIC => "BREAK",
        _ => "WATCH",
    };
    let place = match (operations, start == end) {
        (Operations::BASIC, true) => format!("line {start}"),
        (Operations::BASIC, false) => format!("lines {start}-{end}"),
        (_, true) => format!("{}:${start:04x}", letter(space)),
        (_, false) => format!("{}:${start:04x}-${end:04x}", letter(space)),
    };
    let names = NAMES.into_iter().chain([("BASIC", Operations::BASIC)]);
    let deeds: String =
        names.filter(|it| operations.contains(it.1)).map(|it| format!(" {}", it.0)).collect();
    let action = if stops { "Stop on" } else { "Trace" };
    let state = if checkpoint.enabled { "" } else { " disabled" };
    format!("{kind}: {number}  {place}  ({action}{deeds}){state}")
}

fn list(call: &mut Call) {
    let (controls, mut rows) = (&call.target.controls, Vec::new());
    for (number, checkpoint) in call.target.session().debugger().checkpoints() {
        rows.push(heading(number, checkpoint, controls.stops(number, checkpoint)));
        rows.extend(checkpoint.condition.as_ref().map(|it| format!("\tCondition: {it}")));
        rows.extend(controls.attached.get(&number).map(|it| format!("\tCommand: {}", it.line)));
    }
    call.say(if rows.is_empty() { "No breakpoints are set".into() } else { rows.join("\n") });
}

fn existing(call: &mut Call) -> Result<(u32, Checkpoint)> {
    let number = call.decimal("a checkpoint's number")?;
    let checkpoint = call.target.session().debugger().checkpoint(number).cloned();
    Ok((number, checkpoint.with_context(|| format!("#{number} not a valid checkpoint"))?))
}

/// The one that is named, or else all of them, which `news` then says.
fn chosen(call: &mut Call, news: &str) -> Result<Vec<u32>> {
    if let Some((number, _)) = call.optional(existing)? {
        return call.end().map(|()| vec![number]);
    }
    call.say(news);
    Ok(call.target.session().debugger().checkpoints().map(|(number, _)| number).collect())
}

pub fn delete(call: &mut Call) -> Result<()> {
    for number in chosen(call, "Deleting all checkpoints")? {
        call.target.remove_checkpoint(number);
    }
    Ok(())
}

pub fn set_enabled(call: &mut Call, enabled: bool) -> Result<()> {
    let state = if enabled { "enabled" } else { "disabled" };
    let numbers = chosen(call, &format!("Set all checkpoints to state: {state}"))?;
    numbers
        .into_iter()
        .try_for_each(|n| call.target.change_checkpoint(n, |it| it.enabled = enabled))
}

pub fn ignore(call: &mut Call) -> Result<()> {
    let (number, _) = existing(call)?;
    let count = call.optional(|call| call.number("a count"))?.unwrap_or(1);
    call.end()?;
    call.say(format!("Will ignore the next {count} hits of checkpoint #{number}"));
    call.target.change_checkpoint(number, |it| it.ignores = count)
}

pub fn set_condition(call: &mut Call) -> Result<()> {
    let (number, checkpoint) = existing(call)?;
    let condition = condition(call, checkpoint.space)?;
    say_condition(call, number, &condition);
    call.target.change_checkpoint(number, |it| it.condition = Some(condition))
}

pub fn set_command(call: &mut Call) -> Result<()> {
    let (number, checkpoint) = existing(call)?;
    let line = call.all().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let line = line.context("the command stands in quotes")?.replace("\\\"", "\"");
    call.say(format!("Setting checkpoint {number} command to: {line}"));
    let only_traces = !call.target.controls.stops(number, &checkpoint);
    call.target.controls.attached.insert(number, Attached { line, only_traces });
    call.target.change_checkpoint(number, |it| it.stops = true)
}

pub fn dummy_accesses(call: &mut Call) -> Result<()> {
    let is_on = call.target.session().debugger().watches_dummy_accesses;
    match call.switch(is_on)? {
        Some(on) => call.target.debugger(|debugger| debugger.watches_dummy_accesses = on),
        None if is_on => call.say("Checkpoints will trigger on dummy accesses."),
        None => call.say("Checkpoints will not trigger on dummy accesses."),
    }
    Ok(())
}
