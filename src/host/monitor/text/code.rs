//! Disassembly and assembly.

use anyhow::Result;

use super::call::{Call, Span};
use super::letter;
use crate::debug::{Instruction, Look, Space, assembler};

const USUAL_BYTES: usize = 0x30;

/// `.C:c000  A2 00       LDX #$00`
pub fn row(look: Look, space: Space, instruction: Instruction) -> String {
    let listing = instruction.listing(|at| look.label_at(space, at).map(|name| format!(".{name}")));
    format!(".{}:{:04x}  {listing}", letter(space), instruction.address)
}

/// Those that start within the span, in the chosen bank. The next command goes on after them.
pub fn instructions(call: &mut Call, span: Span) -> Result<Vec<Instruction>> {
    call.target.registers(span.space)?;
    let (look, mut instructions, mut offset) = (call.look(), Vec::new(), 0);
    while offset < span.length {
        let address = span.start.wrapping_add(offset as u16);
        let instruction =
            Instruction::read(address, |at| look.peek(span.space, call.shell.bank, at));
        offset += instruction.bytes().len();
        instructions.push(instruction);
    }
    call.set_dot(span.space, Span { length: offset, ..span }.after());
    Ok(instructions)
}

pub fn disassemble(call: &mut Call) -> Result<()> {
    let span @ Span { space, .. } = call.span_to_show(USUAL_BYTES)?;
    let mut last_source = None;
    for instruction @ Instruction { address, .. } in instructions(call, span)? {
        if let Some(name) = call.look().label_at(space, address) {
            call.say(format!(".{}:{address:04x}   .{name}:", letter(space)));
        }
        let source = call.shell.source_row(call.look(), space, address);
        if let Some(source) = source.as_ref().filter(|_| source != last_source) {
            call.say(source);
        }
        last_source = source;
        call.say(row(call.look(), space, instruction));
    }
    Ok(())
}

/// Unless it has several instructions, the lines that follow are instructions too.
pub fn assemble(call: &mut Call) -> Result<()> {
    let (space, address) = call.address()?;
    call.target.registers(space)?;
    let text = call.all();
    let after = assemble_all(call, space, address, text)?;
    call.shell.assembling = (pieces(text).count() <= 1).then_some((space, after));
    Ok(())
}

/// A line in assembly mode. An empty one ends that.
pub fn go_on_assembling(call: &mut Call, space: Space, address: u16) -> Result<()> {
    let text = call.all();
    let after = assemble_all(call, space, address, text.split(';').next().unwrap_or_default())?;
    call.shell.assembling = (!text.is_empty()).then_some((space, after));
    Ok(())
}

/// A colon with no blank beside it may be part of a label.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let (mut is_in_label, mut ahead) = (false, text.chars().skip(1));
    let divides = move |c: char| {
        let is_before_blank = ahead.next().is_none_or(char::is_whitespace);
        is_in_label = c == '.' || is_in_label && (c.is_alphanumeric() || "_:@".contains(c));
        c == ':' && (!is_in_label || is_before_blank)
    };
    text.split(divides).map(str::trim).filter(|piece| !piece.is_empty())
}

/// Writes all or nothing, and returns the address after it.
fn assemble_all(call: &mut Call, space: Space, start: u16, text: &str) -> Result<u16> {
    let (mut bytes, mut address) = (Vec::new(), start);
    for piece in pieces(text) {
        let evaluate = |operand: &str| match operand.strip_prefix('*') {
            Some(rest) => call.evaluate(space, &format!("${address:x}{rest}")),
            None => call.evaluate(space, operand),
        };
        let instruction = assembler::assemble(address, piece, evaluate)?;
        bytes.extend(instruction.bytes());
        address = instruction.next();
    }
    call.write(space, start, &bytes)?;
    call.set_dot(space, address);
    Ok(address)
}
