//! Showing, searching and changing memory.

use anyhow::{Context, Result, ensure};

use super::call::{Call, Radix, Span};
use super::letter;
use crate::debug::{Bank, Space, chips};
use crate::media::petscii::{self, Charset};

const ROWS: usize = 9;
const SCREEN_COLUMNS: usize = 40;

fn ascii(c: Option<char>) -> char {
    c.filter(char::is_ascii).unwrap_or('.')
}

/// A control code shows as the screen code that it may be.
fn petscii_char(code: u8) -> char {
    ascii(petscii::to_char(if code < b' ' { code + b'@' } else { code }, Charset::Lower))
}

fn screen_char(code: u8) -> char {
    ascii(Some(petscii::screen_char(code & 0x7F, Charset::Lower)))
}

/// Says a row for every `width` bytes, behind its address.
fn say_rows(
    call: &mut Call,
    mark: char,
    span: Span,
    width: usize,
    row: impl Fn(&[u8]) -> String,
) -> Result<()> {
    for (bytes, address) in call.read(span)?.chunks(width).zip(span.addresses().step_by(width)) {
        call.say(format!("{mark}{}:{address:04x} {}", letter(span.space), row(bytes)));
    }
    call.set_dot(span.space, span.after());
    Ok(())
}

/// The bytes of a row, and the digits of each.
fn layout(radix: Radix) -> (usize, usize) {
    match radix {
        Radix::Hexadecimal => (16, 2),
        Radix::Decimal | Radix::Octal => (8, 3),
        Radix::Binary => (4, 8),
    }
}

pub fn numbers(bytes: &[u8], radix: Radix) -> String {
    let (width, digits) = layout(radix);
    let number = |byte: &u8| match radix {
        Radix::Hexadecimal => format!("{byte:02x} "),
        Radix::Decimal => format!("{byte:3} "),
        Radix::Octal => format!("{byte:03o} "),
        Radix::Binary => format!("{byte:08b} "),
    };
    let group = |bytes: &[u8]| format!(" {}", bytes.iter().map(number).collect::<String>());
    let text: String = bytes.chunks(4).map(group).collect();
    format!("{text:0$}", width * (digits + 1) + width / 4)
}

fn say_dump(call: &mut Call, span: Span, radix: Radix) -> Result<()> {
    say_rows(call, '>', span, layout(radix).0, |bytes| {
        let text: String = bytes.iter().copied().map(petscii_char).collect();
        format!("{}  {text}", numbers(bytes, radix))
    })
}

/// A small `b` or `d` is an address.
fn radix_argument(call: &mut Call) -> Radix {
    let radix = Radix::named(call.peek()).filter(|_| !["b", "d"].contains(&call.peek()));
    radix.inspect(|_| _ = call.word()).unwrap_or(call.shell.radix)
}

pub fn show(call: &mut Call) -> Result<()> {
    let radix = radix_argument(call);
    let span = call.span_to_show(ROWS * layout(radix).0)?;
    say_dump(call, span, radix)
}

fn say_text(call: &mut Call, mark: char, span: Span, to_char: fn(u8) -> char) -> Result<()> {
    let row = |bytes: &[u8]| " ".chars().chain(bytes.iter().copied().map(to_char)).collect();
    say_rows(call, mark, span, SCREEN_COLUMNS, row)
}

pub fn show_petscii(call: &mut Call) -> Result<()> {
    let span = call.span_to_show(ROWS * SCREEN_COLUMNS)?;
    say_text(call, '>', span, petscii_char)
}

pub fn show_screen_codes(call: &mut Call) -> Result<()> {
    let span = call.span_to_show(ROWS * SCREEN_COLUMNS)?;
    say_text(call, '*', span, screen_char)
}

pub fn show_screen(call: &mut Call) -> Result<()> {
    call.end()?;
    let start = chips::screen_address(call.look());
    call.say(format!("Displaying 40x25 screen at ${start:04x}:"));
    let codes = call.target.session().machine().text_screen().codes;
    for (row, address) in codes.chunks(SCREEN_COLUMNS).zip((start..).step_by(SCREEN_COLUMNS)) {
        let text: String = row.iter().copied().map(screen_char).collect();
        call.say(format!("*C:{address:04x}  {text}"));
    }
    Ok(())
}

/// Whole shapes of `rows` rows of `width` bytes, which lie `stride` bytes apart.
fn show_shapes(call: &mut Call, width: usize, rows: usize, stride: usize) -> Result<()> {
    radix_argument(call);
    let span = call.span_to_show(1)?;
    for start in span.addresses().step_by(stride) {
        say_rows(call, '>', Span { start, length: width * rows, ..span }, width, |bytes| {
            let dots = |byte: &u8| format!("{byte:08b}").replace('0', ".").replace('1', "#");
            let digits = bytes.iter().map(|byte| format!(" {byte:02x}"));
            bytes.iter().map(dots).chain(digits).collect()
        })?;
        call.say("");
        call.set_dot(span.space, start.wrapping_add(stride as u16));
    }
    Ok(())
}

pub fn show_characters(call: &mut Call) -> Result<()> {
    show_shapes(call, 1, 8, 8)
}

pub fn show_sprites(call: &mut Call) -> Result<()> {
    show_shapes(call, 3, 21, 64)
}

pub fn show_chips(call: &mut Call) -> Result<()> {
    let wanted = call.optional(Call::address)?;
    call.end()?;
    let space = wanted.map_or(call.shell.space, |(space, _)| space);
    call.target.registers(space)?;
    let mut chips = chips::of(call.look(), space);
    chips.retain(|chip| wanted.is_none_or(|(_, address)| chip.answers_at(address)));
    ensure!(!chips.is_empty(), "there is no chip at that address");
    for chip in chips {
        call.say(format!("{}:", chip.name));
        for (bytes, address) in chip.registers.chunks(16).zip((chip.base..).step_by(16)) {
            let numbers = numbers(bytes, Radix::Hexadecimal);
            call.say(format!(">{}:{address:04x} {}", letter(space), numbers.trim_end()));
        }
        call.say(chip.words);
    }
    Ok(())
}

pub fn store(call: &mut Call) -> Result<()> {
    let (space, address) = call.address()?;
    let bytes = call.data()?;
    call.write(space, address, &bytes)
}

pub fn fill(call: &mut Call) -> Result<()> {
    let span = call.span()?;
    let bytes: Vec<u8> = call.data()?.into_iter().cycle().take(span.length).collect();
    call.write(span.space, span.start, &bytes)
}

pub fn hunt(call: &mut Call) -> Result<()> {
    let (span, pattern) = (call.span()?, call.pattern()?);
    for (bytes, address) in call.read(span)?.windows(pattern.len()).zip(span.addresses()) {
        if pattern.iter().zip(bytes).all(|(wanted, byte)| wanted.is_none_or(|it| it == *byte)) {
            call.say(format!("{address:04x}"));
        }
    }
    Ok(())
}

fn two_spans(call: &mut Call) -> Result<[Span; 2]> {
    let (source, (space, start)) = (call.span()?, call.address()?);
    call.end()?;
    Ok([source, Span { space, start, ..source }])
}

pub fn copy(call: &mut Call) -> Result<()> {
    let [source, destination] = two_spans(call)?;
    let bytes = call.read(source)?;
    call.write(destination.space, destination.start, &bytes)
}

pub fn compare(call: &mut Call) -> Result<()> {
    let [one, other] = two_spans(call)?;
    let [ones, others] =
        [one.addresses().zip(call.read(one)?), other.addresses().zip(call.read(other)?)];
    for ((here, this), (there, that)) in ones.zip(others).filter(|(one, other)| one.1 != other.1) {
        call.say(format!("${here:04x} ${there:04x}: {this:02x} {that:02x}"));
    }
    Ok(())
}

pub fn bank(call: &mut Call) -> Result<()> {
    let name = call.word();
    call.end()?;
    if call.shell.space != Space::Computer {
        call.say("Banks not available in this memspace");
    } else if name.is_empty() {
        let mark = |name| if Bank::named(name) == Some(call.shell.bank) { "*" } else { "" };
        let names = ["default"].into_iter().chain(Bank::ALL.map(Bank::name));
        let list: String = names.map(|name| format!("{}{name} \t", mark(name))).collect();
        call.say(format!("Available banks (some may be equivalent to others):\n{list}"));
    } else {
        call.shell.bank = Bank::named(name).context("the banks are cpu, ram, rom, io and cart")?;
    }
    Ok(())
}
