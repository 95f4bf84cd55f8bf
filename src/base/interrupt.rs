//! An interrupt output with a short memory.
//!
//! The CPU acts on the level that a line had a cycle or two ago. Chips are not ticked every cycle,
//! so each notes when its line moved and the board asks afterwards.

use crate::base::time::{Cycle, NEVER};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InterruptLine {
    low_since: Cycle,
    previous_pulse: Range<Cycle>,
}

impl InterruptLine {
    pub const RELEASED: Self = Self { low_since: NEVER, previous_pulse: 0..0 };

    /// Holds the line low from cycle `first` on, unless it is low already.
    pub fn pull(&mut self, first: Cycle) {
        self.low_since = self.low_since.min(first);
    }

    /// Lets go of the line: `first` is the first cycle in which it is high.
    pub fn release(&mut self, first: Cycle) {
        if self.is_low() {
            self.previous_pulse = self.low_since..first;
            self.low_since = NEVER;
        }
    }

    /// `NEVER` while it is high.
    pub fn low_since(&self) -> Cycle {
        self.low_since
    }

    pub fn is_low(&self) -> bool {
        self.low_since != NEVER
    }

    pub fn was_low_in(&self, cycle: Cycle) -> bool {
        cycle >= self.low_since || self.previous_pulse.contains(&cycle)
    }
}
