//! Machine time, and the turbo that fits several CPU accesses into one cycle of it.

use crate::base::time::{Cycle, Moment};
use serde::{Deserialize, Serialize};

/// The most accesses that turbo fits into a cycle.
pub const MAX_TURBO: u32 = 1024;
/// Thirty years, and far from where counting dots would overflow.
const MAX_CYCLE: Cycle = 1 << 50;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Clock {
    /// The cycle of the CPU's next access.
    pub now: Cycle,
    /// Accesses to a cycle, and how many of this cycle's have been made.
    factor: u32,
    made: u32,
}

impl Clock {
    pub const AT_POWER_ON: Self = Self { now: 0, factor: 1, made: 0 };

    /// The latest cycle in which the CPU may have made an access.
    pub fn last_used(&self) -> Cycle {
        if self.made > 0 { self.now } else { self.now.saturating_sub(1) }
    }

    pub fn moment(&self) -> Moment {
        Moment { cycle: self.now, accesses: self.made }
    }

    pub fn is_consistent(&self) -> bool {
        (1..MAX_CYCLE).contains(&self.now) && self.made < self.factor && self.factor <= MAX_TURBO
    }

    pub fn is_turbo(&self) -> bool {
        self.factor > 1
    }

    pub fn set_factor(&mut self, factor: u32) {
        if factor != self.factor {
            self.factor = factor.max(1);
            self.made = self.made.min(self.factor - 1);
        }
    }

    #[inline]
    pub fn count(&mut self, accesses: u32) {
        if self.is_turbo() {
            let made = self.made + accesses;
            self.now += Cycle::from(made / self.factor);
            self.made = made % self.factor;
        } else {
            self.now += Cycle::from(accesses);
        }
    }

    /// Lets the CPU go on at the start of a later cycle.
    pub fn wait_until(&mut self, cycle: Cycle) {
        if cycle > self.now {
            (self.now, self.made) = (cycle, 0);
        }
    }

    /// For DMA, whose first cycle is the CPU's last if that is a second write.
    pub fn set(&mut self, cycle: Cycle) {
        (self.now, self.made) = (cycle, 0);
    }

    /// How many accesses come before `cycle`, up to a number that is safe to count in an `i32`.
    #[inline]
    pub fn accesses_before(&self, cycle: Cycle) -> i32 {
        let cycles = cycle.saturating_sub(self.now).min((1 << 30) / Cycle::from(MAX_TURBO)) as u32;
        (cycles * self.factor).saturating_sub(self.made) as i32
    }
}

/// What decides the turbo factor.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct TurboFactors {
    pub always: u32,
    pub on_request: u32,
    /// A program has written to $D07B, and not since to $D07A.
    pub requested: bool,
}

impl TurboFactors {
    pub const OFF: Self = Self { always: 1, on_request: 1, requested: false };

    pub fn wanted(&self) -> u32 {
        self.always.max(if self.requested { self.on_request } else { 1 })
    }
}
