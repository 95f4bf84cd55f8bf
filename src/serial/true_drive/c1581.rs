//! The board of a 1581: an 8520 at $4000, and a WD1772 at $6000 with the mechanism behind it.
//!
//! | Bit | Port A | Port B |
//! |---|---|---|
//! | 0, 1 | side; not ready | DATA in, out |
//! | 2, 3 | motor off; device number less 8 | CLK in, out |
//! | 4 | its upper bit | answer ATN |
//! | 5, 6 | power light, activity light | fast serial's direction; the disk may be written |
//! | 7 | the disk has not been changed | ATN in, also on FLAG |
//!
//! The 8520 is a 6526 with a binary counter in place of the clock, and nothing makes that count.

use serde::{Deserialize, Serialize};

use super::board::{Reading, SerialPins};
use super::slot::Slot;
use crate::base::time::Cycle;
use crate::chips::cia::{self, Cia};
use crate::chips::wd177x::{Mechanism, Wd177x};
use crate::media::disk::surface::mfm::{CYLINDERS, MfmSurface, MfmTrack, TRACK_LENGTH};
use crate::serial::Lines;

pub const RAM_SIZE: usize = 0x2000;
pub const CLOCK_HZ: u32 = 2_000_000;
const CIA: u16 = 0x4000;
const CONTROLLER: u16 = 0x6000;
const COUNTER: std::ops::Range<u8> = 8..12;
/// The 6526's clock is left to run unseen, and as seldom as it can.
const MAINS_HZ: u32 = 50;

const SIDE: u8 = 0x01;
const NOT_READY: u8 = 0x02;
const MOTOR_OFF: u8 = 0x04;
const JUMPERS: u8 = 0x18;
const LIGHT: u8 = 0x40;
const NOT_CHANGED: u8 = 0x80;
const WRITABLE: u8 = 0x40;
const FAST_SERIAL: u8 = 0x20;

const CYCLES_PER_BYTE: Cycle = 64;
/// The index hole passes in 2 ms.
const INDEX_BYTES: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct C1581 {
    cia: Cia,
    counter: [u8; 4],
    controller: Wd177x,
    pub mechanism: Spindle,
}

/// The disk, and the head on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spindle {
    pub slot: Slot<MfmSurface>,
    /// Set while there is no disk, and until the head takes a step on one.
    pub was_changed: bool,
    cylinder: u8,
    /// Port A of the 8520.
    controls: u8,
    /// The bytes that could have passed the head since power-on.
    bytes: u64,
}

impl Spindle {
    fn now(&self) -> Cycle {
        self.bytes * CYCLES_PER_BYTE
    }

    fn is_turning(&self) -> bool {
        self.controls & MOTOR_OFF == 0 && self.slot.under_head(self.now()).is_some()
    }

    fn track_index(&self) -> usize {
        2 * usize::from(self.cylinder) + usize::from(self.controls & SIDE)
    }

    fn track(&self) -> Option<&MfmTrack> {
        self.slot
            .surface()
            .filter(|_| self.is_turning())
            .map(|disk| &disk.tracks[self.track_index()])
    }

    fn place(&self) -> usize {
        (self.bytes % TRACK_LENGTH as u64) as usize
    }
}

impl Mechanism for Spindle {
    fn step(&mut self, inwards: bool) {
        let next = self.cylinder.saturating_add_signed(if inwards { 1 } else { -1 });
        self.cylinder = next.min(CYLINDERS as u8 - 1);
        self.was_changed = self.slot.under_head(self.now()).is_none();
    }

    fn is_at_track_0(&self) -> bool {
        self.cylinder == 0
    }

    /// With no disk nothing holds the switch down.
    fn is_protected(&self) -> bool {
        self.slot.write_protected || self.slot.under_head(self.now()).is_none()
    }

    fn is_at_index(&self) -> bool {
        self.is_turning() && self.place() < INDEX_BYTES
    }

    fn byte(&self) -> u8 {
        self.track().map_or(0, |track| track.byte(self.place()))
    }

    fn is_mark(&self) -> bool {
        self.track().is_some_and(|track| track.is_mark(self.place()))
    }

    fn write(&mut self, byte: u8, is_sync: bool) {
        let (index, place) = (self.track_index(), self.place());
        if self.is_turning()
            && let Some(disk) = self.slot.for_writing(self.now(), index)
        {
            disk.tracks[index].write(place, byte, is_sync);
        }
    }
}

impl C1581 {
    pub fn new() -> C1581 {
        let slot = Slot::empty();
        C1581 {
            cia: Cia::new(CLOCK_HZ, MAINS_HZ),
            counter: [0; 4],
            controller: Wd177x::default(),
            mechanism: Spindle { slot, was_changed: true, cylinder: 0, controls: !0, bytes: 0 },
        }
    }

    pub fn reset(&mut self, now: Cycle) {
        self.run_to(now);
        self.cia.reset();
        self.controller = Wd177x::default();
        self.mechanism.controls = self.cia.port_a();
    }

    pub fn restore(&mut self) {
        self.cia.restore(CLOCK_HZ, MAINS_HZ);
    }

    /// Whether every part is in a possible state, at one of the `recent` cycles.
    pub fn is_consistent(&self, recent: std::ops::RangeInclusive<Cycle>) -> bool {
        let Spindle { slot, cylinder, bytes, .. } = &self.mechanism;
        recent.clone().any(|next| self.cia.is_consistent(next))
            && (recent.start() / CYCLES_PER_BYTE..=recent.end() / CYCLES_PER_BYTE).contains(bytes)
            && usize::from(*cylinder) < CYLINDERS
            && slot.is_consistent(*recent.end(), 2 * CYLINDERS)
            && slot.surface().is_none_or(MfmSurface::is_consistent)
    }

    pub fn faces_bus(address: u16) -> bool {
        (CIA..CONTROLLER).contains(&address)
    }

    pub fn serial_port(&self) -> SerialPins {
        SerialPins(self.cia.port_b())
    }

    /// A gate pulls DATA during ATN, for as long as the port asks it to.
    pub fn pulls(&self, atn: bool) -> Lines {
        let port = self.serial_port();
        Lines { atn: false, clk: port.clk(), data: port.data() || port.acknowledges() && atn }
    }

    pub fn note_atn(&mut self, now: Cycle, is_low: bool) {
        if is_low {
            self.cia.pulse_flag(now);
        }
    }

    pub fn light(&self) -> bool {
        self.mechanism.controls & LIGHT != 0
    }

    pub fn motor_runs(&self) -> bool {
        self.mechanism.controls & MOTOR_OFF == 0
    }

    pub fn track(&self) -> u8 {
        self.mechanism.cylinder + 1
    }

    #[inline]
    pub fn irq_was_low_in(&self, cycle: Cycle) -> bool {
        self.cia.irq().was_low_in(cycle)
    }

    pub fn next_event(&self) -> Cycle {
        self.cia.next_event()
    }

    pub fn run_to(&mut self, now: Cycle) {
        self.cia.run_to(now);
        self.turn_to(now);
    }

    pub fn turn_to(&mut self, now: Cycle) {
        let end = now / CYCLES_PER_BYTE;
        while self.mechanism.bytes < end && self.controller.is_busy() {
            self.mechanism.bytes += 1;
            self.controller.tick(&mut self.mechanism);
        }
        let idle = end.saturating_sub(self.mechanism.bytes);
        self.controller.rest(idle);
        self.mechanism.bytes += idle;
    }

    /// `lines` is what others pull low, and `jumpers` the device number less 8.
    pub fn read(&mut self, now: Cycle, address: u16, lines: Lines, jumpers: u8) -> Option<Reading> {
        if address < CIA {
            return None;
        }
        self.turn_to(now);
        let (register, mechanism) = (address as u8 & 0x0F, &self.mechanism);
        let value = match register {
            _ if address >= CONTROLLER => self.controller.read(register & 3, mechanism),
            _ if COUNTER.contains(&register) => self.counter[usize::from(register & 3)],
            _ => self.cia.read(now, register) & self.inputs(register, lines, jumpers),
        };
        let is_port = address < CONTROLLER && register <= cia::PRB;
        let is_steady = is_port && !self.mechanism.slot.is_changing(self.mechanism.now());
        Some(Reading { value, is_steady })
    }

    pub fn peek(&self, address: u16, lines: Lines, jumpers: u8) -> Option<u8> {
        let register = address as u8 & 0x0F;
        Some(match address {
            ..CIA => return None,
            CONTROLLER.. => self.controller.clone().read(register & 3, &self.mechanism),
            _ if COUNTER.contains(&register) => self.counter[usize::from(register & 3)],
            _ => self.cia.peek(register) & self.inputs(register, lines, jumpers),
        })
    }

    /// The bits of a register of the CIA that nothing outside it pulls low.
    #[inline(always)]
    fn inputs(&self, register: u8, lines: Lines, jumpers: u8) -> u8 {
        let unless = |is_low: bool, pin: u8| if is_low { 0 } else { pin };
        match register {
            cia::PRA => {
                unless(self.mechanism.is_turning(), NOT_READY)
                    | unless(self.mechanism.was_changed, NOT_CHANGED)
                    | jumpers << 3
                    | !(NOT_READY | NOT_CHANGED | JUMPERS)
            }
            cia::PRB => {
                let bus = SerialPins::reading(lines | self.pulls(lines.atn));
                bus | FAST_SERIAL | unless(self.mechanism.is_protected(), WRITABLE)
            }
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, now: Cycle, address: u16, value: u8) {
        self.turn_to(now);
        let register = address as u8 & 0x0F;
        match address {
            ..CIA => {}
            CONTROLLER.. => self.controller.write(register & 3, value),
            _ if COUNTER.contains(&register) => self.counter[usize::from(register & 3)] = value,
            _ => {
                self.cia.write(now, register, value);
                self.mechanism.controls = self.cia.port_a();
            }
        }
    }
}
