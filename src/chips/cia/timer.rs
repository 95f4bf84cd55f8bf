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
/// The gap that a load leaves among those, as it moves up.
const JUST_LOADED: u8 = 0b101;
const RESUMING: u8 = 0b011;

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

    pub fn is_started(&self) -> bool {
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

    /// For how many cycles the timer, given no outside pulse, does no more than count, and start
    /// again as often as it runs out if that goes `unnoticed`.
    #[inline]
    pub fn quiet_cycles(&self, unnoticed: bool) -> Cycle {
        let one_shot = self.control & ONE_SHOT != 0;
        if self.loads != 0 || self.was_one_shot != one_shot {
            return 0;
        }
        match (self.is_clocked(), self.pulses) {
            (false, 0) if !self.underflowed => NEVER,
            (true, PULSE_EVERY_CYCLE | JUST_LOADED | RESUMING) if self.counter > 0 => {
                let runs_freely = unnoticed && !one_shot && self.latch > 0;
                if runs_freely { NEVER } else { self.until_underflow() - 1 }
            }
            // With a latch of 0 it underflows in every cycle.
            (true, PULSE_ENTERS) if unnoticed && !one_shot && self.counter | self.latch == 0 => {
                NEVER
            }
            _ => 0,
        }
    }

    fn until_underflow(&self) -> Cycle {
        Cycle::from(self.counter) + Cycle::from(self.pulses == JUST_LOADED)
    }

    /// Passes from one to [`Self::quiet_cycles`]. Returns whether the timer has underflowed.
    #[inline]
    pub fn skip(&mut self, cycles: Cycle) -> bool {
        if !self.is_clocked() {
            return false;
        }
        if self.pulses == PULSE_ENTERS {
            (self.toggle, self.underflowed) = (self.toggle ^ (cycles % 2 == 1), true);
            return true;
        }
        let first = self.until_underflow();
        let Some(beyond) = cycles.checked_sub(first) else {
            let is_resuming = self.pulses == JUST_LOADED && cycles == 1;
            self.pulses = if is_resuming { RESUMING } else { PULSE_EVERY_CYCLE };
            (self.counter, self.underflowed) = ((first - cycles) as u16, false);
            return false;
        };
        let period = Cycle::from(self.latch) + 1;
        let since = beyond % period;
        self.toggle ^= (beyond / period).is_multiple_of(2);
        self.pulses = [JUST_LOADED, RESUMING, PULSE_EVERY_CYCLE][since.min(2) as usize];
        (self.counter, self.underflowed) = ((period - since.max(1)) as u16, since == 0);
        true
    }

    pub fn has_just_underflowed(&self) -> bool {
        self.underflowed
    }
}
