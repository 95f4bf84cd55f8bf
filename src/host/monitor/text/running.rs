//! Registers, going forwards and backwards, and what has run.

use anyhow::{Context, Result, bail};

use super::call::Call;
use super::{code, letter};
use crate::debug::{Back, Bank, Frame, FrameKind, Goal, Instruction, Register, Registers, Space};
use crate::host::monitor::LONGEST_HISTORY;
use crate::host::monitor::controls::Reset;
use crate::media::text::excerpt;

pub const USUAL_ROWS: usize = 20;

pub fn registers(call: &mut Call) -> Result<()> {
    let space = call.space()?;
    let mut registers = call.target.registers(space)?;
    if call.is_at_end() {
        say_registers(call, space, registers);
        return Ok(());
    }
    for assignment in call.all().split(',') {
        let (name, value) = assignment.split_once('=').context("it is NAME = VALUE")?;
        let name = name.trim().trim_start_matches('.');
        let register = Register::named(name)
            .with_context(|| format!("`{}` is none of PC, A, X, Y, SP and FL", excerpt(name)))?;
        let most = if register == Register::Pc { 0xFFFF } else { 0xFF };
        match call.evaluate(space, value.trim())? {
            value if (0..=most).contains(&value) => register.set(&mut registers, value as u16),
            _ => bail!("the value is out of range for {name}"),
        }
    }
    call.target.set_registers(space, registers);
    call.set_dot(space, registers.pc);
    Ok(())
}

fn say_registers(call: &mut Call, space: Space, Registers { pc, a, x, y, sp, flags }: Registers) {
    let look = call.look();
    let [direction, port] = [0, 1].map(|at| look.peek(space, Bank::Cpu, at));
    let (names, beam) = match space {
        Space::Computer => {
            (" LIN CYC", format!(" {:03} {:03}", look.beam().line, look.beam().cycle))
        }
        Space::Drive(_) => ("", String::new()),
    };
    let stopwatch = call.shell.stopwatch(space, look.cycle(space));
    call.say(format!("  ADDR A  X  Y  SP 00 01 NV-BDIZC{names}  STOPWATCH"));
    call.say(format!(
        ".;{pc:04x} {a:02x} {x:02x} {y:02x} {sp:02x} {direction:02x} {port:02x} {flags:08b}{beam} {stopwatch:10}"
    ));
}

pub fn stopwatch(call: &mut Call) -> Result<()> {
    let (resets, space) = (call.takes("reset"), call.shell.space);
    call.end()?;
    let cycle = call.look().cycle(space);
    if resets {
        call.shell.stopwatches[space.index()] = cycle;
        call.say("Stopwatch reset to 0.");
    } else {
        call.say(format!("Stopwatch: {:10}", call.shell.stopwatch(space, cycle)));
    }
    Ok(())
}

pub fn goto(call: &mut Call) -> Result<()> {
    let place = call.optional(Call::address)?;
    call.end()?;
    if let Some((space, pc)) = place {
        let registers = call.target.registers(space)?;
        call.target.set_registers(space, Registers { pc, ..registers });
    }
    exit(call)
}

pub fn exit(call: &mut Call) -> Result<()> {
    call.end()?;
    call.target.go(Goal::Run);
    Ok(())
}

pub fn quit(call: &mut Call) -> Result<()> {
    call.end()?;
    call.target.controls.has_quit = true;
    Ok(())
}

/// The whole of a command's arguments.
pub fn count(call: &mut Call) -> Result<u32> {
    let count = call.optional(|call| call.number("a count"))?.unwrap_or(1u32);
    call.end().map(|()| count.max(1))
}

pub fn step(call: &mut Call, goal: fn(Space, u32) -> Goal, verb: &str) -> Result<()> {
    let (count, space) = (count(call)?, call.shell.space);
    call.target.registers(space)?;
    if count > 1 {
        call.say(format!("{verb} through the next {count} instruction(s)."));
    }
    call.target.go(goal(space, count));
    Ok(())
}

pub fn step_out(call: &mut Call) -> Result<()> {
    call.end()?;
    call.target.registers(call.shell.space)?;
    call.target.go(Goal::Return(call.shell.space));
    Ok(())
}

pub fn reset(call: &mut Call) -> Result<()> {
    let number = call.optional(|call| call.decimal("a kind of reset"))?.unwrap_or(0);
    call.end()?;
    call.target.reset(Reset::numbered(number).context("it is 0, 1, 8 or 9")?)
}

pub fn go_back(call: &mut Call, back: Back) -> Result<()> {
    call.end()?;
    call.target.host.operate(|session| session.go_back(back)).map_err(anyhow::Error::msg)
}

pub fn step_back(call: &mut Call) -> Result<()> {
    let count = count(call)?;
    call.target.registers(call.shell.space)?;
    go_back(call, Back::Steps(call.shell.space, count))
}

pub fn last_write(call: &mut Call) -> Result<()> {
    let (space, address) = call.address()?;
    call.target.registers(space)?;
    go_back(call, Back::Write(space, address))
}

pub fn backtrace(call: &mut Call) -> Result<()> {
    call.end()?;
    let space = call.shell.space;
    let Registers { pc, sp, .. } = call.target.registers(space)?;
    let row = |call: &Call, start: String, address| {
        let look = call.look();
        let row = code::row(look, space, look.instruction(space, address));
        let place = look.place(space, address);
        let known = place.split_once(' ').map_or("", |(_, known)| known);
        format!("{start:22} {row:38} {known}").trim_end().to_owned()
    };
    call.say(row(call, format!("{:13}PC", ""), pc));
    for Frame { kind, from, to, sp: place } in call.target.session().backtrace(space) {
        let origin = if kind == FrameKind::Call { format!("{from:04x}") } else { "INT ".into() };
        call.say(row(
            call,
            format!("{origin} -> {to:04x} [SP +{:3}]", place.wrapping_sub(sp)),
            from,
        ));
    }
    Ok(())
}

pub fn history(call: &mut Call) -> Result<()> {
    let has_count = !call.is_at_end() && !call.peek().ends_with(':');
    let count = if has_count { call.decimal("a count")? } else { USUAL_ROWS };
    let mut spaces = Vec::new();
    while let Some(space) = call.space_prefix()? {
        spaces.extend((!spaces.contains(&space)).then_some(space));
    }
    call.end()?;
    spaces.extend(spaces.is_empty().then_some(call.shell.space));
    for space in spaces {
        call.target.registers(space)?;
        for done in call.target.session().recent_instructions(space, count.min(LONGEST_HISTORY)) {
            let instruction = Instruction::decode(done.registers.pc, done.bytes);
            let row = code::row(call.look(), space, instruction);
            call.say(format!("{row:35} {} {:12}", done.registers, done.start.cycle));
        }
    }
    Ok(())
}

pub fn device(call: &mut Call) -> Result<()> {
    let space = call.space_prefix()?.unwrap_or(Space::Computer);
    call.end()?;
    let pc = call.target.registers(space)?.pc;
    call.set_dot(space, pc);
    call.shell.space = space;
    let name =
        if space == Space::Computer { "Computer".into() } else { format!("Disk{}", letter(space)) };
    call.say(format!("Setting default device to `{name}'"));
    Ok(())
}
