//! The machine's state as the bodies of responses.

use super::frame::{array, counted};
use crate::debug::{Bank, Beam, Checkpoint, Look, Operations, Registers, Space};
use crate::session::Session;

pub const A: u8 = 0;
pub const X: u8 = 1;
pub const Y: u8 = 2;
pub const PC: u8 = 3;
pub const SP: u8 = 4;
pub const FLAGS: u8 = 5;
const LINE: u8 = 0x35;
const CYCLE: u8 = 0x36;
const DIRECTION: u8 = 0x37;
const PORT: u8 = 0x38;

/// Ids, bits and names. Some clients never ask, and count on these ids and this order.
const REGISTERS: [(u8, u8, &str); 10] = [
    (PC, 16, "PC"),
    (A, 8, "A"),
    (X, 8, "X"),
    (Y, 8, "Y"),
    (SP, 8, "SP"),
    (DIRECTION, 8, "00"),
    (PORT, 8, "01"),
    (FLAGS, 8, "FL"),
    (LINE, 16, "LIN"),
    (CYCLE, 16, "CYC"),
];

/// The protocol's widest picture starts 136 dots before the first column, in raster line 0.
const LEFT_EDGE: usize = 136;
const FIRST_TEXT_LINE: usize = 51;
/// The border that the machine's picture has on its left.
const LEFT_BORDER: usize = 32;

fn registers_of(has_port: bool) -> impl Iterator<Item = (u8, u8, &'static str)> {
    REGISTERS.into_iter().filter(move |&(id, ..)| has_port || id != DIRECTION && id != PORT)
}

pub fn has_register(space: Space, id: u8) -> bool {
    registers_of(space == Space::Computer).any(|(known, ..)| known == id)
}

pub fn register_names(space: Space) -> Vec<u8> {
    let item = |(id, bits, name): (_, _, &str)| [vec![id, bits], counted(name.as_bytes())].concat();
    array(registers_of(space == Space::Computer).map(item))
}

fn register_values(registers: Registers, beam: Beam, port: Option<[u8; 2]>) -> Vec<u8> {
    array(registers_of(port.is_some()).map(|(id, ..)| {
        let value = match id {
            PC => registers.pc,
            LINE => beam.line,
            CYCLE => beam.cycle,
            A => registers.a.into(),
            X => registers.x.into(),
            Y => registers.y.into(),
            SP => registers.sp.into(),
            FLAGS => registers.flags.into(),
            _ => port.unwrap_or_default()[usize::from(id - DIRECTION)].into(),
        };
        [&[id], &value.to_le_bytes()[..]].concat()
    }))
}

/// `None` if there is no such CPU.
pub fn registers(look: Look, space: Space) -> Option<Vec<u8>> {
    let port = (space == Space::Computer).then(|| [0, 1].map(|at| look.peek(space, Bank::Cpu, at)));
    Some(register_values(look.registers(space)?, look.beam(), port))
}

pub fn history(session: &Session, space: Space, count: usize) -> Vec<u8> {
    let instructions = session.recent_instructions(space, count);
    let mut body = (instructions.len() as u32).to_le_bytes().to_vec();
    for executed in instructions {
        let beam = match space {
            Space::Computer => session.look().beam_at(executed.start.cycle),
            Space::Drive(_) => Beam { line: u16::MAX, cycle: u16::MAX },
        };
        // The field has room for the four bytes of a 65816.
        let bytes = counted(&[&executed.bytes[..], &[0xFF]].concat());
        let clock = executed.start.cycle.to_le_bytes().to_vec();
        let registers = register_values(executed.registers, beam, None);
        body.extend(counted(&[registers, clock, bytes].concat()));
    }
    body
}

pub fn checkpoint(number: u32, checkpoint: &Checkpoint, is_hit: bool) -> Vec<u8> {
    let Checkpoint { space, start, end, stops, enabled, temporary, hits, ignores, .. } =
        *checkpoint;
    let operations = checkpoint.operations.0 & !Operations::BASIC.0;
    [
        &number.to_le_bytes()[..],
        &[is_hit.into()],
        &start.to_le_bytes(),
        &end.to_le_bytes(),
        &[stops.into(), enabled.into(), operations, temporary.into()],
        &hits.to_le_bytes(),
        &ignores.to_le_bytes(),
        &[checkpoint.condition.is_some().into(), space.index() as u8],
    ]
    .concat()
}

pub fn bank_names() -> Vec<u8> {
    let named = Bank::ALL.into_iter().zip(0u16..).map(|(bank, id)| (bank.name(), id));
    let item =
        |(name, id): (&str, u16)| [&id.to_le_bytes()[..], &counted(name.as_bytes())].concat();
    array([("default", 0)].into_iter().chain(named).map(item))
}

/// The whole raster in colour numbers. What no television shows is black.
pub fn display(session: &Session) -> Vec<u8> {
    let (machine, standard) = (session.machine(), session.machine().model().standard());
    let (width, height) = (8 * standard.cycles_per_line() as usize, standard.lines() as usize);
    let mut pixels = vec![0; width * height];
    let picture = session.picture_so_far();
    let lines = standard.first_visible_line() as usize..;
    for (row, line) in picture.chunks(machine.picture().width).zip(lines) {
        let start = line % height * width + LEFT_EDGE - LEFT_BORDER;
        pixels[start..][..row.len()].copy_from_slice(row);
    }
    let sizes =
        [width, height, LEFT_EDGE, FIRST_TEXT_LINE, 320, 200].map(|n| (n as u16).to_le_bytes());
    let fields = [sizes.as_flattened(), &[8]].concat();
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    [&length(&fields)[..], &fields, &length(&pixels), &pixels].concat()
}
