//! The 6522 Versatile Interface Adapter, of which a 1541 has two.
//!
//! | Register | | Register | |
//! |---|---|---|---|
//! | 0, 1 | port B, port A | 10 | shift register |
//! | 2, 3 | their directions: 1 is output | 11 | ACR: timers, shifting, latching |
//! | 4, 5 | timer 1 | 12 | PCR: the four control pins |
//! | 6, 7 | its latch | 13, 14 | interrupt flags and mask |
//! | 8, 9 | timer 2 | 15 | port A without handshake |
//!
//! **Modelled:** the ports, CA1 with port A's latch, CA2 and CB2 as fixed levels, both timers with
//! PB7, and the shift register on its own clocks.
//!
//! **Left out:** what no 1541 connects: CB1, CA2 and CB2 as inputs or handshakes, pulses on PB6.
//!
//! **Sources:** the MOS 6522 data sheet; the test programs in `drive/viavarious`.

mod shift_register;
#[cfg(test)]
mod tests;
mod timers;

use serde::{Deserialize, Serialize};

use crate::base::interrupt::InterruptLine;
use crate::base::time::{Cycle, NEVER};
use shift_register::{ShiftMode, ShiftRegister};
use timers::{Timer1, Timer2};

pub const PORT_B: u8 = 0;
const PORT_A: u8 = 1;
const DIRECTION_B: u8 = 2;
const DIRECTION_A: u8 = 3;
const T1_LOW: u8 = 4;
const T1_HIGH: u8 = 5;
const T1_LATCH_LOW: u8 = 6;
const T1_LATCH_HIGH: u8 = 7;
const T2_LOW: u8 = 8;
const T2_HIGH: u8 = 9;
const SHIFT: u8 = 10;
const ACR: u8 = 11;
const PCR: u8 = 12;
const FLAGS: u8 = 13;
const MASK: u8 = 14;

const ACR_LATCHES_A: u8 = 0x01;
const ACR_T2_COUNTS_PULSES: u8 = 0x20;
const ACR_T1_REPEATS: u8 = 0x40;
const ACR_T1_ON_PB7: u8 = 0x80;
const PCR_CA1_RISING: u8 = 0x01;
/// The three bits of the PCR that hold CA2 or CB2 low.
const HELD_LOW: u8 = 0b110;

const FLAG_CA1: u8 = 0x02;
const FLAG_SHIFT: u8 = 0x04;
const FLAG_T2: u8 = 0x20;
const FLAG_T1: u8 = 0x40;
const TOP_BIT: u8 = 0x80;

/// The levels that the board gives the pins of the two ports. An open pin is high.
#[derive(Clone, Copy)]
pub struct Pins {
    pub a: u8,
    pub b: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Via {
    /// The first cycle that has not been run.
    next_cycle: Cycle,
    /// No timer signals before this cycle, so until then the ports need no catching up.
    #[serde(skip)]
    quiet_until: Cycle,
    /// Port B, then port A, as the registers lie.
    data: [u8; 2],
    direction: [u8; 2],
    latched_a: u8,
    timer_1: Timer1,
    timer_2: Timer2,
    shift_register: ShiftRegister,
    acr: u8,
    pcr: u8,
    flags: u8,
    mask: u8,
    irq: InterruptLine,
}

impl Via {
    pub fn new() -> Via {
        Via {
            next_cycle: 0,
            quiet_until: 0,
            data: [0; 2],
            direction: [0; 2],
            latched_a: 0,
            timer_1: Timer1::AT_POWER_ON,
            timer_2: Timer2::AT_POWER_ON,
            shift_register: ShiftRegister::default(),
            acr: 0,
            pcr: 0,
            flags: 0,
            mask: 0,
            irq: InterruptLine::RELEASED,
        }
    }

    /// The timers and the shift register keep their values.
    pub fn reset(&mut self, now: Cycle) {
        self.run_to(now);
        (self.data, self.direction) = ([0; 2], [0; 2]);
        (self.acr, self.pcr, self.mask) = (0, 0, 0);
        self.timer_1.disarm();
        self.timer_2.disarm();
        self.clear(now, !0);
    }

    /// Whether writing a value to a register would change nothing.
    pub fn already_has(&self, register: u8, value: u8) -> bool {
        match register {
            PORT_B => self.data[0] == value,
            PCR => self.pcr == value,
            _ => false,
        }
    }

    /// The first cycle that has not been run.
    pub fn next_cycle(&self) -> Cycle {
        self.next_cycle
    }

    pub fn irq(&self) -> &InterruptLine {
        &self.irq
    }

    /// The levels that the chip gives port A; an input is pulled up.
    pub fn port_a(&self) -> u8 {
        self.data[1] | !self.direction[1]
    }

    pub fn port_b(&self) -> u8 {
        self.with_timer_output(self.data[0] | !self.direction[0])
    }

    /// Whether port B can change without a write.
    pub fn timer_drives_port_b(&self) -> bool {
        self.acr & ACR_T1_ON_PB7 != 0
    }

    fn with_timer_output(&self, levels: u8) -> u8 {
        match self.timer_drives_port_b() {
            true => levels & !TOP_BIT | u8::from(self.timer_1.output) << 7,
            false => levels,
        }
    }

    pub fn ca2(&self) -> bool {
        self.pcr >> 1 & 7 != HELD_LOW
    }

    pub fn cb2(&self) -> bool {
        self.pcr >> 5 != HELD_LOW
    }

    /// CA1 has risen or fallen in `cycle`, with `pins` on port A.
    pub fn note_ca1_edge(&mut self, cycle: Cycle, rising: bool, pins: u8) {
        if rising == (self.pcr & PCR_CA1_RISING != 0) {
            self.latched_a = pins & self.port_a();
            self.raise(cycle, FLAG_CA1);
        }
    }

    /// Catches up to the moment of the CPU's access in cycle `now`.
    #[inline(never)]
    pub fn run_to(&mut self, now: Cycle) {
        while self.next_cycle <= now {
            let cycles = if self.must_tick() { 1 } else { now + 1 - self.next_cycle };
            self.run(cycles);
        }
        self.look_ahead();
    }

    /// Catches up only as far as the ports and the interrupt pin need.
    #[inline(always)]
    pub fn pass_signals(&mut self, now: Cycle) {
        if now >= self.quiet_until {
            self.run_to(now);
        }
    }

    fn look_ahead(&mut self) {
        let [(_, first), (_, second)] = self.signals();
        let until = if self.must_tick() { 1 } else { first.min(second) };
        self.quiet_until = self.next_cycle.saturating_add(until - 1);
    }

    #[inline(always)]
    fn catch_up_for(&mut self, now: Cycle, register: u8) {
        match register {
            ..=DIRECTION_A | PCR => self.pass_signals(now),
            _ => self.run_to(now),
        }
    }

    fn must_tick(&self) -> bool {
        let mode = ShiftMode::of(self.acr);
        mode.is_clocked_by_timer()
            || mode.is_clocked_by_cycles() && self.shift_register.is_running()
            || self.timer_2.counts_cycles != (self.acr & ACR_T2_COUNTS_PULSES == 0)
    }

    fn run(&mut self, cycles: Cycle) {
        for (flag, until) in self.signals() {
            if until <= cycles {
                self.raise(self.next_cycle + until - 1, flag);
            }
        }
        self.timer_1.run(cycles, self.acr & ACR_T1_REPEATS != 0);
        let mode = ShiftMode::of(self.acr);
        let has_edge = if mode.is_clocked_by_timer() {
            self.timer_2.tick_as_clock()
        } else {
            self.timer_2.run(cycles);
            mode.is_clocked_by_cycles()
        };
        if has_edge && self.shift_register.clock(mode) {
            self.raise(self.next_cycle, FLAG_SHIFT);
        }
        self.timer_2.counts_cycles = self.acr & ACR_T2_COUNTS_PULSES == 0;
        self.next_cycle += cycles;
    }

    /// Each timer's flag, and the cycles that must run to raise it.
    fn signals(&self) -> [(u8, Cycle); 2] {
        [(FLAG_T1, self.timer_1.until_signal()), (FLAG_T2, self.timer_2.until_signal())]
    }

    /// The interrupt pin does not fall before this cycle unless a register or CA1 is touched.
    #[inline]
    pub fn next_event(&self) -> Cycle {
        let listens = !self.irq.is_low() && self.mask & (FLAG_T1 | FLAG_T2 | FLAG_SHIFT) != 0;
        if listens { self.quiet_until } else { NEVER }
    }

    /// Whether a register is port A, and reads as it was at the last edge of CA1.
    pub fn shows_latch(&self, register: u8) -> bool {
        register == PORT_A && self.acr & ACR_LATCHES_A != 0
    }

    pub fn listens_to_ca1(&self) -> bool {
        self.mask & FLAG_CA1 != 0
    }

    fn raise(&mut self, cycle: Cycle, flags: u8) {
        self.flags |= flags;
        if self.mask & flags != 0 {
            self.irq.pull(cycle);
        }
    }

    /// An access in cycle `now` has cleared these flags, or changed the mask.
    fn clear(&mut self, now: Cycle, flags: u8) {
        self.flags &= !flags;
        match self.flags & self.mask {
            0 => self.irq.release(now + 1),
            _ => self.irq.pull(now + 1),
        }
    }

    #[inline(always)]
    pub fn read(&mut self, now: Cycle, register: u8, pins: Pins) -> u8 {
        self.catch_up_for(now, register);
        let value = self.peek(register, pins);
        match register {
            PORT_A => self.clear(now, FLAG_CA1),
            T1_LOW => self.clear(now, FLAG_T1),
            T2_LOW => self.clear(now, FLAG_T2),
            SHIFT => self.start_shifting(now),
            _ => {}
        }
        value
    }

    #[inline(always)]
    pub fn peek(&self, register: u8, pins: Pins) -> u8 {
        let byte = |word: u16| word.to_le_bytes()[usize::from(register & 1)];
        match register {
            // An output of port B reads as it was written, one of port A as its pin stands.
            PORT_B => {
                let outputs = self.direction[0];
                self.with_timer_output(self.data[0] & outputs | pins.b & !outputs)
            }
            DIRECTION_B | DIRECTION_A => self.direction[usize::from(register & 1)],
            T1_LOW | T1_HIGH => byte(self.timer_1.counter),
            T1_LATCH_LOW | T1_LATCH_HIGH => byte(self.timer_1.latch),
            T2_LOW | T2_HIGH => byte(self.timer_2.counter),
            SHIFT => self.shift_register.data,
            ACR => self.acr,
            PCR => self.pcr,
            FLAGS => self.flags | u8::from(self.flags & self.mask != 0) << 7,
            MASK => self.mask | TOP_BIT,
            _ if self.acr & ACR_LATCHES_A != 0 => self.latched_a,
            _ => pins.a & self.port_a(),
        }
    }

    pub fn write(&mut self, now: Cycle, register: u8, value: u8) {
        self.catch_up_for(now, register);
        let [latch_low, latch_high] = self.timer_1.latch.to_le_bytes();
        match register {
            PORT_B => self.data[0] = value,
            PORT_A => {
                self.data[1] = value;
                self.clear(now, FLAG_CA1);
            }
            DIRECTION_B | DIRECTION_A => self.direction[usize::from(register & 1)] = value,
            T1_LOW | T1_LATCH_LOW => self.timer_1.latch = u16::from_le_bytes([value, latch_high]),
            T1_HIGH | T1_LATCH_HIGH => {
                self.timer_1.latch = u16::from_le_bytes([latch_low, value]);
                if register == T1_HIGH {
                    self.timer_1.start();
                }
                self.clear(now, FLAG_T1);
            }
            T2_LOW => self.timer_2.low_latch = value,
            T2_HIGH => {
                self.timer_2.start(value);
                self.clear(now, FLAG_T2);
            }
            SHIFT => {
                self.shift_register.data = value;
                self.start_shifting(now);
            }
            ACR => {
                // The output is held high for as long as it is not on the pin
                // (`drive/viavarious/via10`).
                self.timer_1.output |= !self.timer_drives_port_b();
                self.acr = value;
            }
            PCR => self.pcr = value,
            FLAGS => self.clear(now, value),
            MASK => {
                let bits = value & !TOP_BIT;
                self.mask = if value & TOP_BIT != 0 { self.mask | bits } else { self.mask & !bits };
                self.clear(now, 0);
            }
            _ => self.data[1] = value,
        }
        if (T1_LOW..=ACR).contains(&register) {
            self.look_ahead();
        }
    }

    fn start_shifting(&mut self, now: Cycle) {
        self.shift_register.start();
        self.clear(now, FLAG_SHIFT);
        self.look_ahead();
    }
}
