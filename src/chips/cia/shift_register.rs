//! The serial port. Nothing is plugged into the user port, so only sending has an effect: each
//! underflow of timer A toggles CNT, and the interrupt flag rises when the last bit is out.
//!
//! In `CIA/shiftregister`, `cia-sdr-delay` measures when it rises, and `cia-sdr-icr` the glitch of
//! CNT.

use super::revision::Traits;
use serde::{Deserialize, Serialize};

const EDGES_PER_BYTE: u8 = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ShiftRegister {
    pub data: u8,
    sending: bool,
    /// `data` was written in the last cycle; from the next it waits for the shifter.
    written: bool,
    waiting: bool,
    /// The shifter has taken a byte, which starts at the next underflow.
    loaded: bool,
    edges_left: u8,
    pub underflowed: bool,
    /// Bit n: the shift clock was low n cycles ago.
    was_low: u8,
    /// Sending was switched off with the clock low. The bit counts as a byte when it is switched on.
    cut_short: bool,
    /// Bit n: the interrupt flag rises in n + 1 cycles.
    finishing: u8,
}

impl ShiftRegister {
    pub fn write(&mut self, value: u8) {
        self.data = value;
        self.written = self.sending;
    }

    pub fn set_sending(&mut self, sending: bool, traits: &Traits) {
        if sending == self.sending {
            return;
        }
        // CNT follows the shift clock after three cycles, but for a glitch after the first.
        let glitch = self.was_low & 0b110 == 0b010 && self.edges_left > 1;
        *self = Self {
            data: self.data,
            sending,
            cut_short: self.was_low & traits.bit_under_way != 0 || glitch,
            finishing: self.finishing | u8::from(sending && self.cut_short),
            ..Self::default()
        };
    }

    /// The level of CNT, which rests high.
    pub fn cnt(&self) -> bool {
        self.was_low & 0b1000 == 0
    }

    /// Runs one cycle. Returns whether the interrupt flag rises.
    pub fn tick(&mut self, underflow: bool) -> bool {
        let finished = self.finishing & 1 != 0;
        self.finishing >>= 1;
        if underflow && self.edges_left == 0 && self.loaded {
            (self.edges_left, self.loaded) = (EDGES_PER_BYTE - 1, false);
        } else if underflow && !self.underflowed && self.edges_left > 0 {
            // A timer with a latch of 0 underflows without a break, and so makes no further edge.
            self.edges_left -= 1;
            if self.edges_left == 1 {
                self.finishing |= 0b1000;
            }
        }
        self.underflowed = underflow;
        self.waiting |= std::mem::take(&mut self.written);
        // The shifter is free once its last bit is out, so an idle port takes two bytes at once.
        if self.edges_left <= 1 && !self.loaded {
            self.loaded = std::mem::take(&mut self.waiting);
        }
        self.was_low = (self.was_low << 1 | self.edges_left & 1) & 0b11111;
        finished
    }

    /// Whether an underflow would shift nothing.
    pub fn is_idle(&self) -> bool {
        self.edges_left == 0 && !self.loaded
    }

    /// Whether a cycle without an underflow changes nothing.
    pub fn is_settled(&self) -> bool {
        self.finishing == 0 && !self.written && self.was_low == 0b11111 * (self.edges_left & 1)
    }
}
