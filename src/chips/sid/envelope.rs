//! The envelope generator: an 8-bit level, stepped by a rate counter and an exponential divider.
//!
//! The rate counter only ever compares for equality, so a period lowered beneath it costs a lap of
//! 32,767 cycles: the ADSR delay bug. A match moves the level four cycles later, five if the
//! divider is in the way, and the gate takes as long to turn the direction (`SID/env_test`).

use serde::{Deserialize, Serialize};

use crate::base::time::{Cycle, NEVER};

/// Cycles between steps, for each value of an attack, decay or release nibble (`envrate` in
/// `SID/resid-test`).
const RATE_PERIODS: [u16; 16] =
    [9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251];
/// The counter is a 15-bit shift register, which has this many states.
const RATE_LAP: u16 = 0x7FFF;
/// The bit of `matches` at which a match arrives at the divider.
const AT_DIVIDER: u8 = 1 << 4;
/// Cycles after a match by which it has had all its effects.
const MATCH_SETTLES: Cycle = 5;
const SLOWEST_DIVIDER: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    now: Cycle,
    attack_decay: u8,
    sustain_release: u8,
    gate: bool,
    /// Bit n: the gate as it was n cycles ago.
    gates: u8,
    /// Bit n: the attack phase was on n cycles ago. It ends with the gate, or at the peak.
    attacks: u8,
    /// Bit n: the rate counter matched n cycles ago.
    matches: u8,
    rate_count: u16,
    divider: u8,
    divider_count: u8,
    divided_step_due: bool,
    level: u8,
    /// Set by a step to zero from either side, and cleared only by an attack.
    frozen: bool,
}

impl Envelope {
    pub fn written(&self) -> [u8; 2] {
        [self.attack_decay, self.sustain_release]
    }

    pub fn new() -> Envelope {
        Envelope {
            now: 0,
            attack_decay: 0,
            sustain_release: 0,
            gate: false,
            gates: 0,
            attacks: 0,
            matches: 0,
            rate_count: 0,
            divider: 1,
            divider_count: 0,
            divided_step_due: false,
            level: 0,
            frozen: true,
        }
    }

    /// Its time may be any: it lags, and a gate that changes twice in a cycle puts it ahead.
    pub fn is_consistent(&self) -> bool {
        self.now < Cycle::MAX / 2
            && self.rate_count < RATE_LAP
            && (1..=SLOWEST_DIVIDER).contains(&self.divider)
            && self.divider_count < SLOWEST_DIVIDER
    }

    pub fn set_gate(&mut self, now: Cycle, gate: bool) {
        self.run_to(now);
        // Under turbo two writes can share a cycle. The first must still be seen.
        if gate != self.gate && gate == (self.gates & 1 != 0) {
            self.tick();
        }
        self.gate = gate;
    }

    pub fn set_attack_decay(&mut self, now: Cycle, value: u8) {
        self.run_to(now);
        self.attack_decay = value;
    }

    pub fn set_sustain_release(&mut self, now: Cycle, value: u8) {
        self.run_to(now);
        self.sustain_release = value;
    }

    pub fn level_at(&mut self, now: Cycle) -> u8 {
        self.run_to(now);
        self.level
    }

    /// The level in cycle `now`, and the first cycle that may have another, short of a write.
    pub fn level_held_from(&mut self, now: Cycle) -> (u8, Cycle) {
        let mut until = self.next_step();
        if until <= now {
            self.run_to(now);
            until = self.next_step();
        }
        (self.level, until)
    }

    fn next_step(&self) -> Cycle {
        if !self.is_between_matches() {
            return self.now + 1;
        }
        let idle = self.idle_matches().saturating_mul(self.rate_period().into());
        idle.saturating_add(self.now + self.cycles_to_match() + MATCH_SETTLES - 1)
    }

    /// Whether the level is zero and stays so until the next write.
    pub fn is_silent(&self) -> bool {
        self.frozen && self.is_phase_steady()
    }

    fn run_to(&mut self, end: Cycle) {
        while self.now < end {
            if self.is_between_matches() {
                self.coast(end);
                if self.now == end {
                    break;
                }
            }
            self.tick();
        }
    }

    fn is_between_matches(&self) -> bool {
        self.matches == 0 && !self.divided_step_due && self.is_phase_steady()
    }

    fn is_phase_steady(&self) -> bool {
        self.gates == if self.gate { 0xFF } else { 0 } && matches!(self.attacks, 0 | 0xFF)
    }

    fn is_sustaining(&self) -> bool {
        self.gate && self.attacks & 1 == 0 && self.level == (self.sustain_release >> 4) * 0x11
    }

    fn cycles_to_match(&self) -> Cycle {
        Cycle::from((self.rate_period() + RATE_LAP - 1 - self.rate_count) % RATE_LAP) + 1
    }

    /// How many matches come before the one that moves the level.
    fn idle_matches(&self) -> Cycle {
        match self.attacks {
            _ if self.frozen || self.is_sustaining() => NEVER,
            0 => self.divider.saturating_sub(self.divider_count + 1).into(),
            _ => 0,
        }
    }

    /// Skips towards `end`, stopping short of a match that would not have settled by then, and of
    /// the one that ends the attack.
    fn coast(&mut self, end: Cycle) {
        let period = Cycle::from(self.rate_period());
        let mut next_match = self.now + self.cycles_to_match();
        while let Some(room) = end.checked_sub(next_match + MATCH_SETTLES) {
            match self.idle_matches() {
                0 if self.attacks != 0 && self.level == 0xFE => break,
                0 => {
                    self.divider_count = 0;
                    self.step();
                }
                idle => {
                    let passed = idle.min(room / period + 1);
                    let counted = Cycle::from(self.divider_count) + passed;
                    let divider = if self.attacks == 0 { self.divider } else { 1 };
                    self.divider_count = (counted % Cycle::from(divider)) as u8;
                    next_match += (passed - 1) * period;
                }
            }
            (self.now, self.rate_count) = (next_match, 0);
            next_match += period;
        }
        let cycles = end.min(next_match - 1) - self.now;
        self.now += cycles;
        self.rate_count = (self.rate_count + cycles as u16) % RATE_LAP;
    }

    /// The attack phase lags the gate, so a note's first cycle runs at the decay rate.
    fn rate_period(&self) -> u16 {
        let rate = match (self.gate, self.attacks & 1 != 0) {
            (false, _) => self.sustain_release & 15,
            (true, false) => self.attack_decay & 15,
            (true, true) => self.attack_decay >> 4,
        };
        RATE_PERIODS[usize::from(rate)]
    }

    fn tick(&mut self) {
        self.now += 1;
        self.rate_count += 1;
        let matched = self.rate_count == self.rate_period();
        if matched || self.rate_count == RATE_LAP {
            self.rate_count = 0;
        }
        self.matches = (self.matches << 1 | u8::from(matched)) % (2 * AT_DIVIDER);

        let attack = self.gate && (self.gates & 1 == 0 || self.attacks & 1 != 0);
        self.gates = self.gates << 1 | u8::from(self.gate);
        self.attacks = self.attacks << 1 | u8::from(attack);
        if self.attacks & 0b11000 == 0b01000 {
            self.frozen = false;
        }

        let mut step = std::mem::take(&mut self.divided_step_due);
        if self.matches & AT_DIVIDER != 0 {
            step |= self.divide();
        }
        if step && !self.frozen {
            self.step();
        }
    }

    /// Passes a match through the exponential divider; true if the level steps at once.
    fn divide(&mut self) -> bool {
        let bypassed = self.attacks & AT_DIVIDER != 0;
        self.divider_count += 1;
        if !bypassed && self.divider_count < self.divider {
            return false;
        }
        self.divider_count = 0;
        if !bypassed && self.is_sustaining() {
            return false;
        }
        self.divided_step_due = !bypassed && self.divider > 1;
        !self.divided_step_due
    }

    fn step(&mut self) {
        let rising = self.attacks & 0b1000 != 0;
        self.level = self.level.wrapping_add_signed(if rising { 1 } else { -1 });
        self.frozen = self.level == 0;
        if rising && self.level == 0xFF {
            self.attacks &= !1;
        }
        // These levels set the divider from whichever side they are reached.
        self.divider = match self.level {
            0xFF | 0x00 => 1,
            0x5D => 2,
            0x36 => 4,
            0x1A => 8,
            0x0E => 16,
            0x06 => SLOWEST_DIVIDER,
            _ => self.divider,
        };
    }
}
