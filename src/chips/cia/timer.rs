//! One of a CIA's two 16-bit interval timers.
//!
//! A count pulse takes three cycles to reach the counter and a forced load two. The timer
//! underflows when a pulse is about to reach a counter that holds 0; the reload swallows that
//! pulse. Lorenz's article describes this pipeline, and his `cia1tb123` measures the load.

use crate::base::time::{Cycle, NEVER};
use serde::{Deserialize, Serialize};

const START: u8 = 0x01;
const PB_ON: u8 = 0x02;
const TOGGLE: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const FORCE_LOAD: u8 = 0x10;

/// The stages of `pulses`; a pulse moves up one each cycle.
const PULSE_ENTERS: u8 = 0b001;
const PULSE_NEXT: u8 = 0b010;
const PULSE_COUNTS: u8 = 0b100;
const PULSE_EVERY_CYCLE: u8 = 0b111;

/// The stages of `loads`; a load moves down one each cycle.
const LOAD_NOW: u8 = 0b01;
const LOAD_ASKED: u8 = 0b10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Timer {
    counter: u16,
    latch: u16,
    control: u8,
    /// The control register selects the system clock, and not CNT or timer A.
    #[serde(skip)]
    pub counts_cycles: bool,
    pulses: u8,
    loads: u8,
    /// The one-shot bit as it stood a cycle ago: clearing it takes that much longer (Lorenz's
    /// `flipos`).
    was_one_shot: bool,
    toggle: bool,
    underflowed: bool,
}

impl Timer {
    pub const AT_RESET: Self = Self {
        counter: 0xFFFF,
        latch: 0xFFFF,
        control: 0,
        counts_cycles: true,
        pulses: 0,
        loads: 0,
        was_one_shot: false,
        toggle: false,
        underflowed: false,
    };

    pub fn counter(&self) -> u16 {
        self.counter
    }

    pub fn latch(&self) -> u16 {
        self.latch
    }

    pub fn control(&self) -> u8 {
        self.control
    }

    /// The level that the timer puts on its pin of port B, if it is told to.
    pub fn output(&self) -> Option<bool> {
        let level = if self.control & TOGGLE != 0 { self.toggle } else { self.underflowed };
        (self.control & PB_ON != 0).then_some(level)
    }

    fn is_started(&self) -> bool {
        self.control & START != 0
    }

    fn is_clocked(&self) -> bool {
        self.is_started() && self.counts_cycles
    }

    pub fn set_latch_low(&mut self, value: u8) {
        self.set_latch(self.latch & 0xFF00 | u16::from(value));
    }

    pub fn set_latch_high(&mut self, value: u8) {
        self.set_latch(self.latch & 0x00FF | u16::from(value) << 8);
        if !self.is_started() {
            self.loads |= LOAD_ASKED;
        }
    }

    fn set_latch(&mut self, latch: u16) {
        self.latch = latch;
        if self.underflowed {
            self.counter = latch;
        }
    }

    pub fn set_control(&mut self, value: u8, counts_cycles: bool) {
        if value & START != 0 && !self.is_started() {
            self.toggle = true;
        }
        if value & FORCE_LOAD != 0 {
            self.loads |= LOAD_ASKED;
        }
        self.control = value & !FORCE_LOAD;
        self.counts_cycles = counts_cycles;
    }

    /// Runs one cycle, in which `pulse` may come from another source than the clock. Returns
    /// whether the timer underflowed.
    pub fn tick(&mut self, pulse: bool) -> bool {
        self.pulses = self.pulses << 1 & PULSE_EVERY_CYCLE;
        if self.is_started() && (self.counts_cycles || pulse) {
            self.pulses |= PULSE_ENTERS;
        }
        if self.pulses & PULSE_COUNTS != 0 {
            self.counter = self.counter.wrapping_sub(1);
        }
        let forced = self.loads & LOAD_NOW != 0;
        self.loads >>= 1;
        let one_shot = self.control & ONE_SHOT != 0;
        self.underflowed = self.counter == 0 && self.pulses & PULSE_NEXT != 0;
        if self.underflowed {
            self.toggle = !self.toggle;
            if one_shot || self.was_one_shot {
                self.control &= !START;
                self.pulses = 0;
            }
        }
        if self.underflowed || forced {
            self.counter = self.latch;
            self.pulses &= !PULSE_NEXT;
        }
        self.was_one_shot = one_shot;
        self.underflowed
    }

    /// For how many cycles the timer, given no outside pulse, does no more than count.
    pub fn quiet_cycles(&self) -> Cycle {
        let settled = self.loads == 0
            && !self.underflowed
            && self.was_one_shot == (self.control & ONE_SHOT != 0);
        match (settled, self.is_clocked(), self.pulses) {
            (true, true, PULSE_EVERY_CYCLE) => self.counter.saturating_sub(1).into(),
            (true, false, 0) => NEVER,
            _ => 0,
        }
    }

    /// Passes at most [`Self::quiet_cycles`].
    pub fn skip(&mut self, cycles: Cycle) {
        if self.is_clocked() {
            self.counter -= cycles as u16;
        }
    }
}
