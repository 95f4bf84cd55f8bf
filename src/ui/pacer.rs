//! Keeps the machine to the wall clock. Nothing here reads a clock itself.

use std::time::Duration;

use web_time::Instant;

use crate::base::time::Cycle;
use crate::machine::Model;
use crate::session::turbo::MAX_FACTOR;

/// A host that falls further behind than this lets the time go, and does not race to make it up.
const MAX_FRAMES_BEHIND: u32 = 5;
/// Beyond this a tick would take too long; there is warp for that.
const MAX_PERCENT: u32 = 2000;

/// Says when frames are due: at the machine's rate, whatever the monitor's is.
pub struct Pacer {
    period: Duration,
    next: Instant,
    /// Of the machine's own rate, and the hundredths of a frame that are due already.
    percent: u32,
    carry: u32,
}

impl Pacer {
    pub fn new(model: Model, now: Instant) -> Pacer {
        let period = Duration::from_secs_f64(model.seconds_per_frame());
        Pacer { period, next: now, percent: 100, carry: 0 }
    }

    /// The ticks stay as they are, with more or fewer frames in each.
    pub fn set_percent(&mut self, percent: u32) {
        self.percent = percent.min(MAX_PERCENT);
    }

    pub fn percent(&self) -> u32 {
        self.percent
    }

    pub fn period(&self) -> Duration {
        self.period
    }

    pub fn next_frame(&self) -> Instant {
        self.next
    }

    /// How many frames to run now.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        let hundredths = self.take_ticks(now) * self.percent + self.carry;
        self.carry = hundredths % 100;
        hundredths / 100
    }

    fn take_ticks(&mut self, now: Instant) -> u32 {
        let Some(late) = now.checked_duration_since(self.next) else {
            return 0;
        };
        let due = late.div_duration_f64(self.period) as u32 + 1;
        if due > MAX_FRAMES_BEHIND {
            self.next = now + self.period;
            return 1;
        }
        self.next += self.period * due;
        due
    }

    /// Forgets the time that has passed, as in a pause or in warp.
    pub fn restart(&mut self, now: Instant) {
        self.next = now;
    }
}

/// Finds the turbo factor that just fills the time that a frame has left.
pub struct TurboBudget {
    /// Host seconds for one CPU cycle, as last measured.
    cost: f64,
    factor: u32,
}

impl TurboBudget {
    pub fn new() -> TurboBudget {
        TurboBudget { cost: 20e-9, factor: 8 }
    }

    pub fn factor(&self, cycles_left: Cycle, time_left: Duration) -> u32 {
        let fitting = time_left.as_secs_f64() / (self.cost * cycles_left.max(1) as f64);
        // A measurement flatters when the program gave turbo back for part of it, so grow gently.
        (fitting as u32).clamp(1, (self.factor * 2 + 8).min(MAX_FACTOR))
    }

    /// Takes in that `cycles` machine cycles at `factor` took `time`.
    pub fn record(&mut self, cycles: Cycle, factor: u32, time: Duration) {
        let cost = time.as_secs_f64() / (cycles.max(1) as f64 * f64::from(factor));
        // One slice in which the host ran something else must not cost the whole frame.
        self.cost = 0.75 * self.cost + 0.25 * cost.min(4.0 * self.cost);
        self.factor = factor;
    }
}

/// Measures speed as a multiple of a real C64's.
pub struct SpeedMeter {
    since: Instant,
    machine_seconds: f64,
    cpu_seconds: f64,
    /// Of the whole machine.
    pub speed: f64,
    /// Of the CPU, relative to the rest.
    pub turbo: f64,
}

impl SpeedMeter {
    const WINDOW: Duration = Duration::from_secs(1);

    pub fn new(now: Instant) -> SpeedMeter {
        SpeedMeter { since: now, machine_seconds: 0.0, cpu_seconds: 0.0, speed: 1.0, turbo: 1.0 }
    }

    pub fn count(&mut self, seconds: f64, turbo: u32) {
        self.machine_seconds += seconds;
        self.cpu_seconds += seconds * f64::from(turbo);
    }

    pub fn update(&mut self, now: Instant) {
        let elapsed = now - self.since;
        if elapsed >= Self::WINDOW && self.machine_seconds > 0.0 {
            *self = SpeedMeter {
                speed: self.machine_seconds / elapsed.as_secs_f64(),
                turbo: self.cpu_seconds / self.machine_seconds,
                ..SpeedMeter::new(now)
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_come_at_the_machines_rate_whatever_the_monitors_is() {
        for monitor_hz in [24, 60, 144] {
            let start = Instant::now();
            let mut pacer = Pacer::new(Model::Pal, start);
            let wake = |n: u32| start + Duration::from_secs(n.into()) / monitor_hz;
            let frames: u32 = (1..=1000 * monitor_hz).map(|n| pacer.take_due(wake(n))).sum();
            assert_eq!(frames, 50_125);
        }
    }

    #[test]
    fn a_percentage_changes_the_frames_and_not_the_ticks() {
        for (percent, wanted) in [(1, 5), (50, 250), (250, 1252)] {
            let mut pacer = Pacer::new(Model::Pal, Instant::now());
            pacer.set_percent(percent);
            let frames: u32 = (0..501).map(|_| pacer.take_due(pacer.next_frame())).sum();
            assert_eq!(frames, wanted);
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let start = Instant::now();
        let mut pacer = Pacer::new(Model::Pal, start);
        let later = start + Duration::from_secs(60);
        assert_eq!([pacer.take_due(later), pacer.take_due(later)], [1, 0]);
    }

    #[test]
    fn turbo_settles_on_what_fits_into_the_time_left() {
        for (nanoseconds, fitting) in [(2, 400), (8, 100), (200, 4)] {
            let mut budget = TurboBudget::new();
            let mut factor = 0;
            for _ in 0..60 {
                factor = budget.factor(20_000, Duration::from_micros(16_001));
                budget.record(2500, factor, Duration::from_nanos(2500 * nanoseconds) * factor);
            }
            assert_eq!(factor, fitting);
            assert_eq!(budget.factor(20_000, Duration::ZERO), 1);
        }
    }
}
