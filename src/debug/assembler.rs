//! Assembles one instruction, as a monitor does.

use anyhow::{Context, Result, bail, ensure};

use super::disassembler::Instruction;
use super::opcodes::{Mode, OPCODES};
use crate::media::text::excerpt;

/// What other assemblers call the undocumented opcodes.
const OTHER_NAMES: [(&str, &str); 12] = [
    ("NOP", "NOOP"),
    ("AHX", "SHA"),
    ("ALR", "ASR"),
    ("ASO", "SLO"),
    ("AXS", "SBX"),
    ("DCM", "DCP"),
    ("ISC", "ISB"),
    ("KIL", "JAM"),
    ("LAX", "LXA"),
    ("LSE", "SRE"),
    ("TAS", "SHS"),
    ("XAA", "ANE"),
];

/// `evaluate` gives the value of an operand without its punctuation.
pub fn assemble(
    address: u16,
    line: &str,
    evaluate: impl Fn(&str) -> Result<i64>,
) -> Result<Instruction> {
    let line = line.trim();
    let (name, operand) =
        line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()));
    let (name, operand) = (name.to_ascii_uppercase(), operand.replace(char::is_whitespace, ""));
    let other = OTHER_NAMES.iter().find(|(other, _)| *other == name).map(|(_, ours)| *ours);
    let opcode = |mode| {
        let of = |name: &str| OPCODES.iter().position(|&known| known == (name, mode));
        of(&name).or_else(|| of(other?)).map(|opcode| opcode as u8)
    };
    let is_known = other.is_some() || OPCODES.iter().any(|(known, _)| *known == name);
    ensure!(is_known, "{:?} is no instruction", excerpt(line));

    if operand.is_empty() || operand.eq_ignore_ascii_case("a") {
        let implied = opcode(Mode::Implied).filter(|_| operand.is_empty());
        match implied.or(opcode(Mode::Accumulator)) {
            Some(opcode) => return Ok(Instruction::decode(address, [opcode, 0, 0])),
            None => ensure!(!operand.is_empty(), "{name} needs an operand"),
        }
    }
    let (modes, expression) = modes_for(&operand);
    let mut forms = modes.iter().filter_map(|&mode| Some((opcode(mode)?, mode))).peekable();
    forms.peek().with_context(|| format!("{name} has no such addressing mode"))?;
    let value = evaluate(expression)?;
    // `$0010` asks for the long form, so that a listing assembles to its own bytes.
    let is_long = expression.len() == "$0010".len() && expression.starts_with("$00");
    while let Some((opcode, mode)) = forms.next() {
        let operand = match mode {
            Mode::Relative => {
                let way = u16::try_from(value).map(|to| to.wrapping_sub(address).wrapping_sub(2));
                let way = way.ok().and_then(|way| i8::try_from(way as i16).ok());
                Some(way.context("a branch cannot reach that far")? as u16)
            }
            Mode::Immediate => (-128..=255).contains(&value).then_some(value as u16),
            _ if mode.length() == 3 => u16::try_from(value).ok(),
            _ if is_long && forms.peek().is_some() => None,
            _ => u8::try_from(value).ok().map(u16::from),
        };
        if let Some([low, high]) = operand.map(u16::to_le_bytes) {
            return Ok(Instruction::decode(address, [opcode, low, high]));
        }
    }
    bail!("the operand of {name} is out of range")
}

/// The modes that are written like this, shortest first, and the operand without the punctuation.
fn modes_for(operand: &str) -> (&'static [Mode], &str) {
    use Mode::*;
    const FORMS: [&[Mode]; 6] = [
        &[Immediate],
        &[IndirectX],
        &[IndirectY],
        &[Indirect],
        &[ZeroPageX, AbsoluteX],
        &[ZeroPageY, AbsoluteY],
    ];
    let form = FORMS.into_iter().find_map(|modes| {
        let (before, after) = modes[0].punctuation();
        let rest = operand.strip_prefix(before)?;
        let (inner, end) = rest.split_at_checked(rest.len().checked_sub(after.len())?)?;
        (end.eq_ignore_ascii_case(after) && is_balanced(inner)).then_some((modes, inner))
    });
    match form {
        // `($10),X` must not pass for `$10,X`.
        Some(([ZeroPageX, ..], inner)) if modes_for(inner).0 == [Indirect] => (&[], inner),
        Some(form) => form,
        None => (&[Relative, ZeroPage, Absolute], operand),
    }
}

/// Tells `(1+2)` from `(1)+(2)`, once the outer brackets are off.
fn is_balanced(text: &str) -> bool {
    let deeper = |depth: usize, c| match c {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        ',' => None,
        _ => Some(depth),
    };
    text.chars().try_fold(0, deeper) == Some(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assembled(line: &str) -> Result<Vec<u8>> {
        let hex = |text: &str| Ok(i64::from_str_radix(&text.replace('$', ""), 16)?);
        Ok(assemble(0xC000, line, hex)?.bytes().to_vec())
    }

    #[test]
    fn every_listing_assembles_to_the_same_instruction() {
        for opcode in 0..=255 {
            for [low, high] in [[0x12, 0x34], [0x80, 0]] {
                let listed = Instruction::decode(0xC000, [opcode, low, high]);
                let bytes = assembled(&listed.to_string().to_lowercase()).unwrap();
                assert_eq!(OPCODES[usize::from(bytes[0])], OPCODES[usize::from(opcode)]);
                assert_eq!(bytes[1..], listed.bytes()[1..], "{listed}");
            }
        }
    }

    #[test]
    fn what_people_type_is_understood() {
        for (line, bytes) in [
            ("asl", &[0x0A][..]),
            ("lda a", &[0xA5, 0x0A]),
            ("LDA#1", &[0xA9, 1]),
            ("lda #-1", &[0xA9, 0xFF]),
            ("sta ( fb ) , y", &[0x91, 0xFB]),
            ("lda 10,y", &[0xB9, 0x10, 0]),
            ("stx $0010,y", &[0x96, 0x10]),
            ("jmp 10", &[0x4C, 0x10, 0]),
            ("nop", &[0xEA]),
            ("nop 10", &[0x04, 0x10]),
            ("isc 10", &[0xE7, 0x10]),
        ] {
            assert_eq!(assembled(line).unwrap(), bytes, "{line}");
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, cause) in [
            ("foo 1", "no instruction"),
            ("lda", "needs an operand"),
            ("lda ($10),x", "addressing mode"),
            ("sta #1", "addressing mode"),
            ("lda #100", "out of range"),
            ("lda (100),y", "out of range"),
            ("bne c082", "cannot reach"),
        ] {
            assert!(assembled(line).unwrap_err().to_string().contains(cause), "{line}");
        }
    }
}
