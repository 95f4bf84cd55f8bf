//! The registers of the chips, in words.

use super::{Bank, Look, Space};
use crate::chips::cia::CiaLatches;
use crate::expansion::ExtraRam;
use crate::serial::DriveModel;

const COLOURS: [&str; 16] = [
    "black",
    "white",
    "red",
    "cyan",
    "purple",
    "green",
    "blue",
    "yellow",
    "orange",
    "brown",
    "light red",
    "dark grey",
    "grey",
    "light green",
    "light blue",
    "light grey",
];
const CIA_SOURCES: [&str; 5] = ["timer A", "timer B", "alarm", "shift register", "FLAG"];
const VIC_SOURCES: [&str; 4] = ["raster", "sprite and graphics", "two sprites", "light pen"];
const VIA_SOURCES: [&str; 7] = ["CA2", "CA1", "shift register", "CB2", "CB1", "timer 2", "timer 1"];

pub struct Chip {
    pub name: &'static str,
    pub base: u16,
    /// How many addresses it answers at, with its mirrors.
    extent: u16,
    /// As a read gives them, but the SID's as they were written.
    pub registers: Vec<u8>,
    pub words: String,
}

impl Chip {
    pub fn answers_at(&self, address: u16) -> bool {
        address.wrapping_sub(self.base) < self.extent
    }
}

/// Those that this CPU can reach.
pub fn of(look: Look, space: Space) -> Vec<Chip> {
    let read =
        |base: u16, count| (base..).take(count).map(|at| look.peek(space, Bank::Io, at)).collect();
    let chip = |name, base, extent, registers: Vec<u8>, words: &dyn Fn(&[u8]) -> Vec<String>| {
        Chip { name, base, extent, words: words(&registers).join("\n"), registers }
    };
    if let Space::Drive(unit) = space {
        return match look.machine.drive(unit).and_then(|drive| drive.model()) {
            Some(DriveModel::C1541) => vec![
                chip("VIA1", 0x1800, 0x400, read(0x1800, 16), &|it| via(it, serial_port(it[0]))),
                chip("VIA2", 0x1C00, 0x400, read(0x1C00, 16), &|it| via(it, disk_port(it[0]))),
            ],
            Some(DriveModel::C1581) => {
                vec![chip("CIA", 0x4000, 0x2000, read(0x4000, 16), &|it| {
                    cia(it, None, serial_port(it[1]))
                })]
            }
            None => Vec::new(),
        };
    }
    let hidden = look.machine.write_only_registers();
    let keys = |it: &[u8]| {
        format!("Joystick 1: {}; joystick 2: {}", stick(it[1], it[3]), stick(it[0], it[2]))
    };
    let bus =
        |it: &[u8]| format!("Serial bus: pulling {}", names(it[0] >> 3, &["ATN", "CLK", "DATA"]));
    let mut chips = vec![
        chip("VIC-II", 0xD000, 0x400, read(0xD000, 47), &|it| vic(look, it, hidden.raster_compare)),
        chip("SID", 0xD400, 0x400, hidden.sid.into(), &|it| {
            sid(it, look.machine.model().clock_hz())
        }),
        chip("CIA1", 0xDC00, 0x100, read(0xDC00, 16), &|it| {
            cia(it, Some(hidden.cias[0]), keys(it))
        }),
        chip("CIA2", 0xDD00, 0x100, read(0xDD00, 16), &|it| cia(it, Some(hidden.cias[1]), bus(it))),
        chip("CPU port", 0, 2, [0, 1].map(|at| look.peek(space, Bank::Cpu, at)).into(), &cpu_port),
    ];
    if let Some(ExtraRam::Reu(_)) = look.machine.extra_ram() {
        chips.push(chip("REU", 0xDF00, 0x100, read(0xDF00, 11), &reu));
    }
    chips
}

fn video_bank(look: Look) -> u16 {
    u16::from(!look.peek(Space::Computer, Bank::Io, 0xDD00) & 3) << 14
}

pub fn screen_address(look: Look) -> u16 {
    video_bank(look) | u16::from(look.peek(Space::Computer, Bank::Io, 0xD018) & 0xF0) << 6
}

/// Of the bits that are set, from bit 0 up.
fn names(bits: u8, names: &[&str]) -> String {
    let set = (0..).zip(names).filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| *name);
    Some(set.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or("none".into())
}

fn either(byte: u8, mask: u8, set: &'static str, clear: &'static str) -> &'static str {
    if byte & mask != 0 { set } else { clear }
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn interrupts(enabled: u8, raised: u8, sources: &[&str]) -> String {
    format!("Interrupts enabled: {}; raised: {}", names(enabled, sources), names(raised, sources))
}

fn vic(look: Look, it: &[u8], raster_compare: u16) -> Vec<String> {
    let (control_1, control_2, beam) = (it[0x11], it[0x16], look.beam());
    let colour = |register: usize| COLOURS[usize::from(it[register] & 15)];
    let mode = match [control_1 & 0x40, control_1 & 0x20, control_2 & 0x10].map(|bit| bit != 0) {
        [false, false, false] => "text",
        [false, false, true] => "multicolour text",
        [false, true, false] => "bitmap",
        [false, true, true] => "multicolour bitmap",
        [true, false, false] => "text with extended colours",
        [true, ..] => "invalid, all black",
    };
    let (bank, screen) = (video_bank(look), screen_address(look));
    let shapes = match (control_1 & 0x20, bank | u16::from(it[0x18] & 0x0E) << 10) {
        (0, at) if at & 0x7000 == 0x1000 => format!("characters ${at:04x} (ROM)"),
        (0, at) => format!("characters ${at:04x}"),
        (_, at) => format!("bitmap ${:04x}", at & 0xE000),
    };
    let (columns, rows) = (either(control_2, 8, "40", "38"), either(control_1, 8, "25", "24"));
    let mut lines = vec![
        format!(
            "Beam: line {}, cycle {}; raster interrupt at line {raster_compare}",
            beam.line, beam.cycle
        ),
        format!(
            "Mode: {mode}{}; {columns}x{rows}, scrolled by {} and {}",
            either(control_1, 0x10, "", ", blanked"),
            control_2 & 7,
            control_1 & 7
        ),
        format!("Memory: bank ${bank:04x}, screen ${screen:04x}, {shapes}"),
        format!(
            "Border {}; backgrounds {}",
            colour(0x20),
            [0x21, 0x22, 0x23, 0x24].map(colour).join(", ")
        ),
        interrupts(it[0x1A], it[0x19], &VIC_SOURCES),
    ];
    for sprite in (0..8).filter(|sprite| it[0x15] >> sprite & 1 != 0) {
        let bit = |register: usize| it[register] >> sprite & 1;
        let pointer = look.peek(Space::Computer, Bank::Ram, screen + 0x3F8 + sprite as u16);
        let traits = [
            (0x1C, ", multicolour"),
            (0x1D, ", wide"),
            (0x17, ", tall"),
            (0x1B, ", behind the graphics"),
            (0x1E, ", has hit a sprite"),
            (0x1F, ", has hit the graphics"),
        ];
        lines.push(format!(
            "Sprite {sprite}: at {},{}, data ${:04x}, {}{}",
            u16::from_le_bytes([it[2 * sprite], bit(0x10)]),
            it[2 * sprite + 1],
            bank | u16::from(pointer) << 6,
            colour(0x27 + sprite),
            traits.iter().filter(|it| bit(it.0) != 0).map(|it| it.1).collect::<String>()
        ));
    }
    lines.push(match it[0x15] {
        0 => "No sprite is on".into(),
        _ => format!("Sprite multicolours {}, {}", colour(0x25), colour(0x26)),
    });
    lines
}

fn sid(it: &[u8], clock_hz: u32) -> Vec<String> {
    let voice = |(number, it): (u8, &[u8])| {
        format!(
            "Voice {number}: {:.1} Hz, wave {}, pulse width {:.1}%, ADSR {:02x}{:02x}, gate {}; flags {}",
            f64::from(word(it, 0)) * f64::from(clock_hz) / f64::from(1 << 24),
            names(it[4] >> 4, &["triangle", "sawtooth", "pulse", "noise"]),
            f64::from(word(it, 2)) / 40.96,
            it[5],
            it[6],
            either(it[4], 1, "on", "off"),
            names(it[4] >> 1, &["sync", "ring", "test"])
        )
    };
    let filter = format!(
        "Filter: {}; cutoff {}, resonance {}; inputs {}",
        names(it[0x18] >> 4, &["low-pass", "band-pass", "high-pass"]),
        u16::from(it[0x16]) << 3 | u16::from(it[0x15] & 7),
        it[0x17] >> 4,
        names(it[0x17], &["voice 1", "voice 2", "voice 3", "external"])
    );
    let volume = format!("Volume {}{}", it[0x18] & 15, either(it[0x18], 0x80, ", voice 3 off", ""));
    (1..).zip(it.chunks_exact(7)).map(voice).chain([filter, volume]).collect()
}

/// A line that the chip drives low itself tells nothing of the joystick.
fn stick(levels: u8, outputs: u8) -> String {
    names(!levels & !outputs, &["up", "down", "left", "right", "fire"])
}

fn cia(it: &[u8], latches: Option<CiaLatches>, wiring: String) -> Vec<String> {
    let timer = |index: usize, input: u8| {
        let control = it[14 + index];
        format!(
            "Timer {}: ${:04x}{}, {}, {}, counts {}",
            ["A", "B"][index],
            word(it, 4 + 2 * index),
            latches.map(|it| format!(" of ${:04x}", it.timers[index])).unwrap_or_default(),
            either(control, 1, "running", "stopped"),
            either(control, 8, "one shot", "continuous"),
            ["cycles", "CNT", "timer A", "timer A while CNT is high"][usize::from(input)]
        )
    };
    vec![
        format!(
            "Port A ${:02x}, outputs ${:02x}; port B ${:02x}, outputs ${:02x}",
            it[0], it[2], it[1], it[3]
        ),
        wiring,
        timer(0, it[14] >> 5 & 1),
        timer(1, it[15] >> 5 & 3),
        format!(
            "Time of day {:x}:{:02x}:{:02x}.{:x} {}",
            it[11] & 0x1F,
            it[10],
            it[9],
            it[8],
            either(it[11], 0x80, "pm", "am")
        ),
        format!("Shift register ${:02x}, {}", it[12], either(it[14], 0x40, "sending", "receiving")),
        match latches {
            Some(latches) => interrupts(latches.interrupt_mask, it[13], &CIA_SOURCES),
            None => format!("Interrupts raised: {}", names(it[13], &CIA_SOURCES)),
        },
    ]
}

/// Without regard to a cartridge.
fn cpu_port(it: &[u8]) -> Vec<String> {
    let lines = it[1] | !it[0];
    let basic = if lines & 3 == 3 { "BASIC" } else { "RAM" };
    let middle = if lines & 3 == 0 { "RAM" } else { either(lines, 4, "I/O", "the character ROM") };
    let kernal = either(lines, 2, "the KERNAL", "RAM");
    vec![format!(
        "$a000 {basic}, $d000 {middle}, $e000 {kernal}; tape motor {}",
        either(it[1], 0x20, "off", "on")
    )]
}

fn reu(it: &[u8]) -> Vec<String> {
    let kind = ["C64 to REU", "REU to C64", "swap", "verify"][usize::from(it[1] & 3)];
    let addresses = format!("C64 ${:04x}, REU ${:02x}{:04x}", word(it, 2), it[6], word(it, 4));
    vec![
        format!("Transfer: {kind}; {addresses}, length ${:04x}", word(it, 7)),
        format!("Fixed addresses: {}", names(it[10] >> 6, &["REU", "C64"])),
        interrupts(it[9] >> 5, it[0] >> 5, &["fault", "end of block"]),
    ]
}

/// Both drives have the bus on these lines, behind inverters.
fn serial_port(port: u8) -> String {
    let (seen, pulled) = (port & 1 | port >> 1 & 2 | port >> 5 & 4, port >> 1 & 1 | port >> 2 & 2);
    let lines = ["DATA", "CLK", "ATN"];
    format!("Serial bus: low {}; pulling {}", names(seen, &lines), names(pulled, &lines))
}

fn disk_port(port: u8) -> String {
    format!(
        "Motor {}, light {}, stepper phase {}, density {}, {}{}",
        either(port, 4, "on", "off"),
        either(port, 8, "on", "off"),
        port & 3,
        port >> 5 & 3,
        either(port, 0x10, "writable", "write-protected"),
        either(port, 0x80, "", ", at a sync mark")
    )
}

fn via(it: &[u8], wiring: String) -> Vec<String> {
    let (counter, latch, mode) =
        (word(it, 4), word(it, 6), either(it[11], 0x40, "continuous", "one shot"));
    vec![
        format!(
            "Port A ${:02x}, outputs ${:02x}; port B ${:02x}, outputs ${:02x}",
            it[15], it[3], it[0], it[2]
        ),
        wiring,
        format!("Timer 1: ${counter:04x} of ${latch:04x}, {mode}; timer 2: ${:04x}", word(it, 8)),
        interrupts(it[14], it[13], &VIA_SOURCES),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::debug::Symbols;
    use crate::machine::{Machine, Model, Roms};

    #[test]
    fn what_has_been_written_is_put_into_words_even_if_it_cannot_be_read() {
        let mut machine = Machine::new(Model::Pal, Roms::built_in(), None, 0);
        machine.write_ram(0x4FF9, &[2]);
        for (address, bytes) in [
            (0xDD00, &[2, 0, 0x3F][..]),
            (0xD002, &[4, 50]),
            (0xD010, &[2, 0xBB, 4, 0, 0, 2, 0x18, 2, 0x38, 0x0F, 1]),
            (0xD028, &[7]),
            (0xD407, &[0x45, 0x1D, 0, 8, 0x41, 0x09, 0xF0]),
            (0xDC04, &[0x25, 0x40]),
            (0xDC0D, &[0x82]),
        ] {
            machine.poke(Space::Computer, Bank::Io, address, bytes);
        }
        let chips = of(Look { machine: &machine, symbols: &Symbols::default() }, Space::Computer);
        for (address, words) in [
            (0xD000, "raster interrupt at line 260"),
            (0xD020, "Mode: multicolour bitmap; 40x25, scrolled by 0 and 3"),
            (0xD3FF, "bank $4000, screen $4c00, bitmap $6000"),
            (0xD000, "Sprite 1: at 260,50, data $4080, yellow, tall\n"),
            (0xD400, "Voice 2: 440.0 Hz, wave pulse, pulse width 50.0%, ADSR 09f0, gate on"),
            (0xDC00, " of $4025, stopped, continuous, counts cycles"),
            (0xDC00, "Interrupts enabled: timer B;"),
        ] {
            let chip = chips.iter().find(|chip| chip.answers_at(address)).unwrap();
            assert!(chip.words.contains(words), "no {words:?} in {}", chip.words);
        }
    }
}
