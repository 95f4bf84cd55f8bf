//! BIG LIFE's memory, as the host reads and writes it. `disks/big-life/host.s` has the places, and
//! `field.s` the form of a field.

use super::disk;
use crate::machine::Machine;
use crate::media::pattern::{PLANE, Pattern, Rule};
use crate::media::prg::Prg;

/// In bytes, the end mark included.
const CAPACITY: usize = 0x4f00;
const END_OF_FIELD: u8 = 0xff;
const NEW_ROW: u8 = 0x80;
const NAME: &[u8] = b"BIG LIFE";

/// The first release lacks it, and all the places after it.
const SIGNATURE: (usize, &[u8]) = (0x0820, b"BIGLIFE2");
const IS_RUNNING: usize = 0x0828;
const IS_MOVING: usize = 0x0829;
const WOULD_STAMP: usize = 0x082A;
const HANDOVER: usize = 0x082B;
const HANDOVER_PAGES: u16 = 0x082C;
const HANDOVER_PAGE: usize = 0x082D;
const HANDED_RULE: u16 = 0x082E;
const POINTER: u16 = 0x0832;
const FIELD_PAGE: usize = 0x0838;
const RULE: usize = 0x083A;
const GENERATION: std::ops::Range<usize> = 0x083E..0x0848;
const WHEEL: usize = 0x0848;
const HOST_SHOWS_POINTER: u16 = 0x0849;

/// In pixels.
const SCREEN: [i32; 2] = [320, 200];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the pattern is too large: BIG LIFE's memory does not hold its {0} live cells (4000 always fit, and more if they lie close together)"
)]
pub struct TooLarge(usize);

/// Whether BIG LIFE, of any release, is the program in the C64's memory, running or halted.
pub fn is_loaded(ram: &[u8; 65536]) -> bool {
    disk::program_holds(ram, b"[F]ILE [R]UN [E]DIT")
}

/// A pattern as BIG LIFE keeps it.
#[derive(Debug)]
pub struct Field {
    bytes: Vec<u8>,
    pub rule: Rule,
}

impl Field {
    /// It goes in the middle of the plane, exactly where a fetch from the disk would put it.
    pub fn of(pattern: &Pattern) -> Result<Field, TooLarge> {
        let margin = |size: usize| ((PLANE - 1).saturating_sub(size as u64) / 2) as u16;
        let (left, top) = (margin(pattern.width()), margin(pattern.height()));
        let mut bytes = Vec::new();
        for row in pattern.cells().chunk_by(|one, next| one.0 == next.0) {
            let places: Vec<u16> = row.iter().map(|&(_, x)| left + x).collect();
            for (index, eight) in places.chunk_by(|one, next| one / 8 == next / 8).enumerate() {
                let [high, low] = (eight[0] / 8).to_be_bytes();
                if index == 0 {
                    bytes.push(NEW_ROW | high);
                    bytes.extend((top + row[0].0).to_le_bytes());
                } else {
                    bytes.push(high);
                }
                bytes.extend([low, eight.iter().fold(0, |cells, x| cells | 0x80 >> (x % 8))]);
            }
        }
        bytes.push(END_OF_FIELD);
        match bytes.len() {
            ..=CAPACITY => Ok(Field { bytes, rule: pattern.rule() }),
            _ => Err(TooLarge(pattern.cells().len())),
        }
    }

    /// The Life disk's BIG LIFE, made to start with this in place of its empty field.
    pub fn in_program(&self) -> Prg {
        let mut file = disk::bundled_file(NAME);
        file.pop();
        file.extend(&self.bytes);
        // The file starts with its load address.
        file[2 + RULE - disk::PROGRAM_START..][..4].copy_from_slice(&self.rule_bytes());
        Prg::parse(NAME, &file).expect("a field fits the C64's memory")
    }

    fn rule_bytes(&self) -> Vec<u8> {
        [self.rule.births, self.rule.survivals].map(u16::to_le_bytes).concat()
    }

    /// Only while the handover is [`Handover::Idle`].
    pub fn ask_for_room(&self, machine: &mut Machine) {
        machine.write_ram(HANDOVER_PAGES, &[self.bytes.len().div_ceil(256) as u8]);
        machine.write_ram(HANDED_RULE, &self.rule_bytes());
        machine.write_ram(HANDOVER as u16, &[Handover::Asked as u8]);
    }

    /// Only while the handover is [`Handover::HasRoom`].
    pub fn fill_room(&self, machine: &mut Machine) {
        machine.write_ram(u16::from(machine.ram()[HANDOVER_PAGE]) << 8, &self.bytes);
        machine.write_ram(HANDOVER as u16, &[Handover::Filled as u8]);
    }
}

/// Takes back a handover that the program has not answered.
pub fn withdraw(machine: &mut Machine) {
    machine.write_ram(HANDOVER as u16, &[Handover::Idle as u8]);
}

/// How far a field has got on its way into the running program. The two sides take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    Idle,
    Asked,
    HasRoom,
    Filled,
}

/// A BIG LIFE that takes keys, and has the places for the host.
#[derive(Clone, Copy)]
pub struct Running<'a>(&'a [u8; 65536]);

impl<'a> Running<'a> {
    pub fn in_ram(ram: &'a [u8; 65536]) -> Option<Running<'a>> {
        let program = disk::program(ram).get(SIGNATURE.0 - disk::PROGRAM_START..)?;
        (program.starts_with(SIGNATURE.1) && ram[IS_RUNNING] == 1).then_some(Running(ram))
    }

    pub fn handover(self) -> Handover {
        match self.0[HANDOVER] {
            0 => Handover::Idle,
            1 => Handover::Asked,
            2 => Handover::HasRoom,
            _ => Handover::Filled,
        }
    }

    /// Whether a field that is handed over floats at the cursor, or else replaces what is there.
    pub fn would_stamp(self) -> bool {
        self.0[WOULD_STAMP] != 0
    }

    pub fn rule(self) -> Rule {
        let word = |at: usize| u16::from_le_bytes([self.0[at], self.0[at + 1]]);
        Rule { births: word(RULE), survivals: word(RULE + 2) }
    }

    /// `None` for the moment in which the program moves its fields about.
    pub fn pattern(self) -> Option<Pattern> {
        let start = Some(usize::from(self.0[FIELD_PAGE]) << 8).filter(|&start| start > 0);
        let cells = cells_of(&self.0[start.filter(|_| self.0[IS_MOVING] == 0)?..])?;
        let generation: u64 = str::from_utf8(&self.0[GENERATION]).ok()?.parse().ok()?;
        let comment = format!("Copied from BIG LIFE at generation {generation}");
        Pattern::of_cells(cells, self.rule(), &comment).ok()
    }
}

/// The rows and columns of the field that `bytes` start with, unless it has no end.
fn cells_of(bytes: &[u8]) -> Option<Vec<(u16, u16)>> {
    let (mut rest, mut cells, mut y) = (&bytes[..bytes.len().min(CAPACITY)], Vec::new(), 0);
    loop {
        let (column, bits);
        (column, bits, rest) = match *rest {
            [END_OF_FIELD, ..] => return Some(cells),
            [high, y_low, y_high, low, bits, ref rest @ ..] if high >= NEW_ROW => {
                y = u16::from_le_bytes([y_low, y_high]);
                ([high, low], bits, rest)
            }
            [high, low, bits, ref rest @ ..] if high < NEW_ROW => ([high, low], bits, rest),
            _ => return None,
        };
        let left = u16::from_be_bytes(column) << 3;
        cells.extend((0..8).filter(|x| bits & 0x80 >> x != 0).map(|x| (y, left + x)));
    }
}

/// Whether a pixel, counted from the top left of the text, is one that the program's pointer reaches.
pub fn is_on_screen(place: [i32; 2]) -> bool {
    (0..SCREEN[0]).contains(&place[0]) && (0..SCREEN[1]).contains(&place[1])
}

/// Puts the running program's pointer as near to such a pixel as it goes.
pub fn point(machine: &mut Machine, place: [i32; 2]) {
    let word = |axis: usize| (place[axis].clamp(0, SCREEN[axis] - 1) as u16).to_le_bytes();
    machine.write_ram(POINTER, &[word(0), word(1)].concat());
    machine.write_ram(HOST_SHOWS_POINTER, &[1]);
}

/// Has the running program zoom in by so many steps, or out.
pub fn zoom(machine: &mut Machine, steps: i8) {
    let waiting = machine.ram()[WHEEL].cast_signed().saturating_add(steps);
    machine.write_ram(WHEEL as u16, &[waiting.cast_unsigned()]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_reads_back_as_its_pattern_and_one_without_an_end_as_nothing() {
        let pattern = Pattern::parse(b"x = 0, y = 0\n9o65526bo65534$bo3b20o$300b2o!").unwrap();
        let bytes = Field::of(&pattern).unwrap().bytes;
        assert_eq!(cells_of(&bytes).unwrap(), pattern.cells());
        assert!((0..bytes.len()).all(|end| cells_of(&bytes[..end]).is_none()));
        assert_eq!(cells_of(&[1; 65536]), None);
    }
}
