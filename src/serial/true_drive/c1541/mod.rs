//! The board of a 1541: what its two VIAs are wired to.
//!
//! | Port B | VIA 1, at $1800 | VIA 2, at $1C00 |
//! |---|---|---|
//! | 0, 1 | DATA in, out | the stepper's coil |
//! | 2, 3 | CLK in, out | motor, light |
//! | 4 | ATN's acknowledgement | the disk may be written |
//! | 5, 6 | device number less 8 | zone |
//! | 7 | ATN in, also on CA1 | no sync mark |
//!
//! VIA 2 has the head's bytes on port A. CA2 lets "byte ready" through to CA1 and to the CPU's V
//! flag, and CB2 is low for writing. Address lines 13 and 14 are not decoded.

mod head;
mod stepper;

use serde::{Deserialize, Serialize};

use super::board::{Reading, SerialPins};
use super::slot::Slot;
use crate::base::time::{Cycle, NEVER};
use crate::chips::via::{PORT_B, Pins, Via};
use crate::media::disk::surface::{GcrSurface, HALF_TRACKS, Zone};
use crate::serial::Lines;
use head::{ByteReady, Head};
use stepper::Stepper;

pub const RAM_SIZE: usize = 0x800;
/// The address lines that select anything below the ROM.
pub const DECODED: u16 = 0x1FFF;
const BUS_VIA: u16 = 0x1800;
const DISK_VIA: u16 = 0x1C00;

const COIL: u8 = 0x03;
const MOTOR: u8 = 0x04;
const LIGHT: u8 = 0x08;
const WRITABLE: u8 = 0x10;
const NO_SYNC: u8 = 0x80;
/// From the cycle in which a byte is ready to the first instruction that finds V set
/// (`drive/hls-protection`).
const OVERFLOW_DELAY: Cycle = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct C1541 {
    bus_via: Via,
    disk_via: Via,
    stepper: Stepper,
    head: Head,
    pub slot: Slot<GcrSurface>,
    /// When the CPU's V flag is set.
    overflow: Cycle,
    /// No byte is announced before this cycle.
    #[serde(skip)]
    next_byte: Cycle,
}

impl C1541 {
    pub fn new() -> C1541 {
        C1541 {
            bus_via: Via::new(),
            disk_via: Via::new(),
            stepper: Stepper::AT_POWER_ON,
            head: Head::AT_POWER_ON,
            slot: Slot::empty(),
            overflow: NEVER,
            next_byte: 0,
        }
    }

    pub fn reset(&mut self, now: Cycle) {
        self.turn_to(now);
        self.bus_via.reset(now);
        self.disk_via.reset(now);
        self.power_stepper(now);
    }

    /// Whether every part is in a possible state, at one of the `recent` cycles.
    pub fn is_consistent(&self, recent: std::ops::RangeInclusive<Cycle>) -> bool {
        let times = [self.bus_via.next_cycle(), self.disk_via.next_cycle(), self.head.cycle()];
        times.iter().all(|time| recent.contains(time))
            && self.stepper.is_consistent()
            && self.head.is_consistent()
            && self.slot.is_consistent(*recent.end(), HALF_TRACKS)
            && self.slot.surface().is_none_or(GcrSurface::is_consistent)
    }

    pub fn faces_bus(address: u16) -> bool {
        (BUS_VIA..DISK_VIA).contains(&address)
    }

    pub fn serial_port(&self) -> SerialPins {
        SerialPins(self.bus_via.port_b())
    }

    /// A gate pulls DATA whenever the acknowledgement differs from ATN.
    pub fn pulls(&self, atn: bool) -> Lines {
        let port = self.serial_port();
        Lines { atn: false, clk: port.clk(), data: port.data() || port.acknowledges() != atn }
    }

    pub fn note_atn(&mut self, now: Cycle, is_low: bool) {
        self.bus_via.pass_signals(now);
        self.bus_via.note_ca1_edge(now, is_low, 0xFF);
    }

    pub fn light(&self) -> bool {
        self.disk_via.port_b() & LIGHT != 0
    }

    pub fn motor_runs(&self) -> bool {
        self.disk_via.port_b() & MOTOR != 0
    }

    pub fn track(&self) -> u8 {
        (self.stepper.half_track() / 2 + 1) as u8
    }

    fn zone(&self) -> Zone {
        Zone(self.disk_via.port_b() >> 5 & 3)
    }

    #[inline]
    pub fn irq_was_low_in(&self, cycle: Cycle) -> bool {
        self.bus_via.irq().was_low_in(cycle) || self.disk_via.irq().was_low_in(cycle)
    }

    /// The interrupt line does not fall before this cycle.
    #[inline]
    pub fn next_interrupt(&self) -> Cycle {
        let byte = if self.disk_via.listens_to_ca1() { self.next_overflow() } else { NEVER };
        self.bus_via.next_event().min(self.disk_via.next_event()).min(byte)
    }

    /// The first cycle from which an instruction could find the V flag set.
    #[inline]
    pub fn next_overflow(&self) -> Cycle {
        self.next_byte.saturating_add(OVERFLOW_DELAY).min(self.overflow)
    }

    fn forecast_byte(&mut self) {
        let (now, place) = (self.head.cycle(), self.stepper.half_track());
        let is_settled = self.disk_via.cb2()
            && self.stepper.moves_at() == NEVER
            && self.slot.end_of_change() <= now;
        let track =
            self.slot.under_head(now).filter(|_| is_settled).map(|disk| &disk.tracks[place]);
        self.next_byte = match self.motor_runs() && self.disk_via.ca2() {
            true => self.head.next_byte(self.zone(), track),
            false => NEVER,
        };
    }

    /// The disk or the wiring of the head has changed.
    pub fn forget_forecast(&mut self) {
        self.next_byte = 0;
    }

    /// Catches up to the start of cycle `now` as far as the CPU can tell, and says whether V is to
    /// be set.
    #[inline]
    pub fn run_due(&mut self, now: Cycle) -> bool {
        if self.next_byte < now {
            self.turn_to(now);
            self.forecast_byte();
        }
        self.bus_via.pass_signals(now);
        self.disk_via.pass_signals(now);
        let is_due = self.overflow <= now;
        if is_due {
            self.overflow = NEVER;
        }
        is_due
    }

    /// The same for all its parts.
    pub fn run_to(&mut self, now: Cycle) -> bool {
        self.turn_to(now);
        self.bus_via.run_to(now);
        self.disk_via.run_to(now);
        self.run_due(now)
    }

    /// Whether writing a value to an address would change nothing.
    pub fn already_has(&self, address: u16, value: u8) -> bool {
        let via = if Self::faces_bus(address) { &self.bus_via } else { &self.disk_via };
        via.already_has(address as u8 & 0x0F, value)
    }

    /// Turns the disk and moves the head until the start of cycle `now`.
    pub fn turn_to(&mut self, now: Cycle) {
        while self.head.cycle() < now {
            let start = self.head.cycle();
            if self.stepper.moves_at() <= start {
                self.stepper.follow();
            }
            let arrival = Some(self.slot.end_of_change()).filter(|&end| end > start);
            let end = now.min(self.stepper.moves_at()).min(arrival.unwrap_or(NEVER));
            if let Some(ByteReady { cycle, byte }) = self.run_head(start, end)
                && self.disk_via.ca2()
            {
                self.overflow = self.overflow.min(cycle + OVERFLOW_DELAY);
                self.disk_via.note_ca1_edge(cycle, false, byte);
                self.disk_via.note_ca1_edge(cycle, true, byte);
            }
        }
    }

    fn run_head(&mut self, start: Cycle, end: Cycle) -> Option<ByteReady> {
        let (zone, place, byte) = (self.zone(), self.stepper.half_track(), self.disk_via.port_a());
        if !self.motor_runs() {
            self.head.rest_until(end);
            return None;
        }
        let disk = self.slot.under_head(start);
        if self.disk_via.cb2() {
            return self.head.read_until(end, zone, disk.map(|disk| &disk.tracks[place]));
        }
        match disk.is_some().then(|| self.slot.for_writing(end, place)).flatten() {
            Some(disk) => self.head.write_until(end, zone, byte, &mut disk.tracks[place]),
            None => self.head.send_until(end, zone, byte, |_, _| ()),
        }
    }

    /// The coils have power only while the motor has.
    fn power_stepper(&mut self, now: Cycle) {
        let coil = self.motor_runs().then_some(self.disk_via.port_b() & COIL);
        self.stepper.switch_to(now, coil);
    }

    /// `lines` is what others pull low, and `jumpers` the device number less 8.
    pub fn read(&mut self, now: Cycle, address: u16, lines: Lines, jumpers: u8) -> Option<Reading> {
        let register = address as u8 & 0x0F;
        match address {
            ..BUS_VIA => None,
            BUS_VIA..DISK_VIA => {
                let value = self.bus_via.read(now, register, self.bus_pins(lines, jumpers));
                let is_steady = register == PORT_B && !self.bus_via.timer_drives_port_b();
                Some(Reading { value, is_steady })
            }
            DISK_VIA.. => {
                if self.next_byte < now || !self.disk_via.shows_latch(register) {
                    self.turn_to(now);
                }
                let value = self.disk_via.read(now, register, self.disk_pins(now));
                let is_still = !self.motor_runs() && !self.slot.is_changing(now);
                let is_steady =
                    register == PORT_B && is_still && !self.disk_via.timer_drives_port_b();
                Some(Reading { value, is_steady })
            }
        }
    }

    pub fn peek(&self, now: Cycle, address: u16, lines: Lines, jumpers: u8) -> Option<u8> {
        let register = address as u8 & 0x0F;
        match address {
            ..BUS_VIA => None,
            BUS_VIA..DISK_VIA => Some(self.bus_via.peek(register, self.bus_pins(lines, jumpers))),
            DISK_VIA.. => Some(self.disk_via.peek(register, self.disk_pins(now))),
        }
    }

    #[inline(always)]
    fn bus_pins(&self, lines: Lines, jumpers: u8) -> Pins {
        Pins { a: 0xFF, b: SerialPins::reading(lines | self.pulls(lines.atn)) | jumpers << 5 }
    }

    #[inline(always)]
    fn disk_pins(&self, now: Cycle) -> Pins {
        let in_sync = self.motor_runs() && self.disk_via.cb2() && self.head.is_in_sync();
        let low = (u8::from(in_sync) * NO_SYNC) | (u8::from(self.slot.is_covered(now)) * WRITABLE);
        Pins { a: self.head.byte(), b: !low }
    }

    pub fn write(&mut self, now: Cycle, address: u16, value: u8) {
        let register = address as u8 & 0x0F;
        match address {
            ..BUS_VIA => {}
            BUS_VIA..DISK_VIA => self.bus_via.write(now, register, value),
            DISK_VIA.. => {
                self.turn_to(now + 1);
                self.disk_via.write(now, register, value);
                self.power_stepper(now);
                self.forecast_byte();
            }
        }
    }
}
