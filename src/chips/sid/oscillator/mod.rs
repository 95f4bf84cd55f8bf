//! The three oscillators. They run together because each can sync and ring-modulate the next.
//!
//! `Oscillators::tick` is the definition of a cycle. `calm_cycles` says how long nothing but
//! counting goes on, and `coast` does that much at once.

mod preview;

use serde::{Deserialize, Serialize};

use super::dac::WaveformDac;
use super::noise::Noise;
use super::revision::{SidRevision, Traits};
use super::waveform::{self, ALL_LINES, NOISE, PULSE, SAWTOOTH, TRIANGLE};
use crate::base::time::Cycle;

const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;

const ACCUMULATOR_BITS: u32 = (1 << 24) - 1;
const TOP_BIT: u32 = 1 << 23;
/// The noise register shifts two cycles after this accumulator bit rises (`SID/noisewriteback`).
const NOISE_CLOCK: u32 = 1 << 19;
const NOISE_DELAY: u8 = 2;
/// Every other cell is stored inverted, and all wake up high (`SID/oscinit`).
const POWER_ON_ACCUMULATOR: u32 = 0x55_5555;

const NOISE_AND_PULSE: u8 = NOISE | PULSE;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Oscillator {
    #[serde(skip)]
    revision: SidRevision,
    frequency: u16,
    pulse_width: u16,
    control: u8,
    accumulator: u32,
    /// The accumulator a cycle ago.
    #[serde(default)]
    latched: u32,
    /// The comparator's verdict, which is a cycle behind the accumulator (`oscsample1` in
    /// `SID/resid-test`).
    pulse_high: bool,
    noise: Noise,
    noise_shifts_in: u8,
    test_cycles: Cycle,
    floating_lines: u16,
    floating_cycles: Cycle,
}

impl Oscillator {
    fn traits(&self) -> &'static Traits {
        self.revision.traits()
    }

    fn has(&self, bits: u8) -> bool {
        self.control & bits != 0
    }

    /// Whether `waveform` is selected together with another.
    fn combines(&self, waveform: u8) -> bool {
        self.has(waveform) && self.has(waveform::ANY & !waveform)
    }

    /// The 6581's top bit reaches the sawtooth's switch unbuffered, so other waveforms can clear it.
    fn exposes_top_bit(&self) -> bool {
        self.combines(SAWTOOTH) && !self.traits().phase_is_latched
    }

    fn speed(&self) -> u32 {
        if self.has(TEST) { 0 } else { self.frequency.into() }
    }

    /// The accumulator as the triangle and the sawtooth see it.
    fn phase(&self) -> u32 {
        if self.traits().phase_is_latched { self.latched } else { self.accumulator }
    }

    /// What the phase would be now, had the accumulator always counted as it will.
    fn phase_to_count_from(&self) -> u32 {
        self.accumulator.wrapping_sub(u32::from(self.traits().phase_is_latched) * self.speed())
    }

    /// The accumulator bit that ring modulation inverts while the source's is low.
    fn ring_mask(&self) -> u32 {
        if self.control & (RING | SAWTOOTH) == RING { TOP_BIT } else { 0 }
    }

    /// The lines as every selected waveform but noise leaves them.
    fn tone_lines(&self, source: u32) -> u16 {
        let selected = self.control & waveform::ANY;
        if self.has(PULSE) && !self.pulse_high {
            return 0;
        }
        if selected == NOISE_AND_PULSE {
            return self.traits().noise_with_pulse.written_back[usize::from(self.speed() != 0)];
        }
        let phase = self.phase() ^ !source & self.ring_mask();
        waveform::shape(self.revision, selected)[phase as usize >> 12 & 0xFFF]
    }

    /// `source` is the phase of the oscillator that modulates this one.
    fn output(&self, source: u32) -> u16 {
        match self.control & waveform::ANY {
            0 => self.floating_after(0),
            NOISE => self.noise.lines(),
            NOISE_AND_PULSE => {
                self.tone_lines(source) & self.noise.lines() & self.traits().noise_with_pulse.shown
            }
            _ if self.has(NOISE) => self.tone_lines(source) & self.noise.lines(),
            _ => self.tone_lines(source),
        }
    }

    fn floating_after(&self, cycles: Cycle) -> u16 {
        let Traits { float_cycles, float_halving_cycles, .. } = *self.traits();
        match (self.floating_cycles + cycles).checked_sub(float_cycles) {
            Some(fading) if self.floating_lines != 0 => {
                self.floating_lines >> (fading / float_halving_cycles).min(12)
            }
            _ => self.floating_lines,
        }
    }

    fn set_control(&mut self, control: u8, source: u32) {
        if self.has(waveform::ANY) {
            self.floating_lines = self.output(source);
            self.floating_cycles = 0;
        }
        if self.has(TEST) && control & TEST == 0 {
            self.end_test(control, source);
        }
        let starts_test = !self.has(TEST) && control & TEST != 0;
        self.control = control;
        if starts_test {
            // The register is still refreshing itself as the new waveforms, and the accumulator's
            // last value, reach the lines.
            self.latched = self.accumulator;
            self.write_back(source);
            self.test_cycles = 0;
            self.noise_shifts_in = 0;
        }
    }

    /// A test holds the noise register in mid-shift, each cell copying its neighbour as the lines
    /// show it. Switches open faster than they close, so the copy that stays is made through the
    /// waveforms that both the old and the new control select.
    fn end_test(&mut self, control: u8, source: u32) {
        const TONES: u8 = TRIANGLE | SAWTOOTH;
        let Traits { noise_with_pulse, tones_overlap, .. } = self.traits();
        if self.control & waveform::ANY == NOISE_AND_PULSE && control & NOISE != 0 {
            self.noise.pull_down(noise_with_pulse.leaving_for[usize::from(control >> 4 & 7)]);
        }
        let lines_were_low = self.has(TONES);
        let overlapping = if *tones_overlap && control & TONES != 0 { TONES } else { 0 };
        self.control &= control | overlapping | !waveform::ANY;
        self.write_back(source);
        if lines_were_low && self.control & waveform::ANY == NOISE_AND_PULSE {
            self.noise.pull_down(noise_with_pulse.after_tone);
        }
        self.noise.shift_after_test();
    }

    fn write_back(&mut self, source: u32) {
        if self.combines(NOISE) {
            self.noise.pull_down(self.tone_lines(source));
        }
    }

    /// Counts for `cycles` (at least one), without regard to sync or to combined waveforms.
    fn coast(&mut self, cycles: Cycle) {
        self.floating_cycles += cycles;
        if self.has(TEST) {
            self.latched = if cycles == 1 { self.accumulator } else { 0 };
            self.accumulator = 0;
            self.pulse_high = true;
            self.test_cycles += cycles;
            if self.test_cycles >= self.traits().noise_fade_cycles {
                self.noise = Noise::FADED;
            }
            return;
        }
        let after = |cycles| u64::from(self.accumulator) + cycles * u64::from(self.frequency);
        let clocks = |cycles| (after(cycles) + u64::from(NOISE_CLOCK)) / u64::from(2 * NOISE_CLOCK);
        let wrapped = |cycles| after(cycles) as u32 & ACCUMULATOR_BITS;

        let clocks_shifted = clocks(cycles.saturating_sub(NOISE_DELAY.into()));
        let was_due = (1..=cycles).contains(&self.noise_shifts_in.into());
        self.noise.shift(clocks_shifted - clocks(0) + u64::from(was_due));
        self.noise_shifts_in = if clocks(cycles) > clocks(cycles - 1) {
            NOISE_DELAY
        } else {
            u8::from(clocks(cycles) > clocks_shifted || self.noise_shifts_in > 0 && !was_due)
        };
        (self.latched, self.accumulator) = (wrapped(cycles - 1), wrapped(cycles));
        self.pulse_high = self.latched >> 12 >= self.pulse_width.into();
    }

    /// What combined waveforms do to the circuits that drive the lines.
    fn feed_back(&mut self, source: u32) {
        if self.has(TEST) {
            return;
        }
        self.write_back(source);
        if self.exposes_top_bit() && self.output(source) <= ALL_LINES / 2 {
            self.accumulator &= !TOP_BIT;
        }
    }

    fn cycles_before_top_bit_rises(&self) -> Cycle {
        let distance = (TOP_BIT - 1).wrapping_sub(self.accumulator) & ACCUMULATOR_BITS;
        distance.checked_div(self.speed()).map_or(Cycle::MAX, Cycle::from)
    }

    /// Whether combined waveforms have nothing left to clear in the noise register.
    fn is_noise_settled(&self, source: &Oscillator) -> bool {
        if self.noise.is_locked() {
            return true;
        }
        let mut later = *self;
        later.coast(1);
        later.write_back(source.accumulator);
        if source.speed() != 0 {
            later.write_back(!source.accumulator);
        }
        self.speed() == 0
            && self.noise_shifts_in == 0
            && (later.noise, later.pulse_high) == (self.noise, self.pulse_high)
            && later.phase() == self.phase()
    }

    fn calm_cycles(&self, source: &Oscillator) -> Cycle {
        let mut calm = Cycle::MAX;
        if self.has(TEST) {
            // One cycle clears the accumulator and another the latch, which the next oscillator may
            // be watching.
            return if self.accumulator | self.phase() == 0 && self.pulse_high { calm } else { 0 };
        }
        if self.combines(NOISE) && !self.is_noise_settled(source) {
            return 0;
        }
        if self.exposes_top_bit() {
            if self.accumulator & TOP_BIT != 0 {
                return 0;
            }
            calm = self.cycles_before_top_bit_rises();
        }
        if self.has(SYNC) {
            calm = calm.min(source.cycles_before_top_bit_rises());
        }
        calm
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Oscillators {
    now: Cycle,
    voices: [Oscillator; 3],
}

/// The voice that syncs and ring-modulates each voice.
const SOURCE: [usize; 3] = [2, 0, 1];

impl Oscillators {
    pub fn new() -> Oscillators {
        let voice = Oscillator {
            revision: SidRevision::Old,
            frequency: 0,
            pulse_width: 0,
            control: 0,
            accumulator: POWER_ON_ACCUMULATOR,
            latched: POWER_ON_ACCUMULATOR,
            pulse_high: true,
            noise: Noise::AFTER_RESET,
            noise_shifts_in: 0,
            test_cycles: 0,
            floating_lines: 0,
            floating_cycles: 0,
        };
        Oscillators { now: 0, voices: [voice; 3] }
    }

    pub fn restore(&mut self, revision: SidRevision) {
        self.voices.iter_mut().for_each(|voice| voice.revision = revision);
    }

    pub fn is_consistent(&self, now: Cycle) -> bool {
        self.now == now
            && self.voices.iter().all(|voice| {
                voice.accumulator.max(voice.latched) <= ACCUMULATOR_BITS
                    && voice.pulse_width.max(voice.floating_lines) <= ALL_LINES
                    && voice.noise_shifts_in <= NOISE_DELAY
                    && voice.test_cycles.max(voice.floating_cycles) <= now
            })
    }

    /// The reset line leaves the accumulators alone.
    pub fn reset_noise(&mut self) {
        for voice in &mut self.voices {
            voice.noise = Noise::AFTER_RESET;
            voice.noise_shifts_in = 0;
        }
    }

    /// `register` counts from the voice's first.
    pub fn write(&mut self, now: Cycle, voice: usize, register: u8, value: u8) {
        self.run_to(now);
        let source = self.voices[SOURCE[voice]].phase();
        let voice = &mut self.voices[voice];
        let (low, high) = (u16::from(value), u16::from(value) << 8);
        match register {
            0 => voice.frequency = voice.frequency & 0xFF00 | low,
            1 => voice.frequency = voice.frequency & 0x00FF | high,
            2 => voice.pulse_width = voice.pulse_width & 0xF00 | low,
            3 => voice.pulse_width = voice.pulse_width & 0x0FF | high & 0xF00,
            _ => voice.set_control(value, source),
        }
    }

    pub fn written(&self, voice: usize) -> [u8; 5] {
        let Oscillator { frequency, pulse_width, control, .. } = self.voices[voice];
        let [frequency, width] = [frequency, pulse_width].map(u16::to_le_bytes);
        [frequency[0], frequency[1], width[0], width[1], control]
    }

    pub fn output(&self, voice: usize) -> u16 {
        self.voices[voice].output(self.voices[SOURCE[voice]].phase())
    }

    pub fn run_to(&mut self, end: Cycle) {
        while self.now < end {
            match self.calm_cycles().min(end - self.now) {
                0 => self.tick(),
                cycles => self.coast(cycles),
            }
        }
    }

    /// Runs for `cycles`, noting after every one the level of each voice that is `heard`.
    #[inline(always)]
    pub fn render<const N: usize>(
        &mut self,
        cycles: usize,
        heard: [bool; 3],
        dac: &WaveformDac,
        levels: &mut [[f32; N]; 3],
    ) {
        let voices = || (0..3).filter(|&voice| heard[voice]);
        let mut done = 0;
        while done < cycles {
            let calm = self.calm_cycles().min((cycles - done) as Cycle) as usize;
            if calm == 0 {
                self.tick();
                voices().for_each(|voice| levels[voice][done] = dac.level(self.output(voice)));
                done += 1;
                continue;
            }
            for voice in voices() {
                let source = &self.voices[SOURCE[voice]];
                self.voices[voice].preview(source, dac, &mut levels[voice][done..done + calm]);
            }
            self.coast(calm as Cycle);
            done += calm;
        }
    }

    fn calm_cycles(&self) -> Cycle {
        let calm = |voice: usize| self.voices[voice].calm_cycles(&self.voices[SOURCE[voice]]);
        calm(0).min(calm(1)).min(calm(2))
    }

    fn coast(&mut self, cycles: Cycle) {
        self.now += cycles;
        for voice in &mut self.voices {
            voice.coast(cycles);
        }
    }

    pub(super) fn tick(&mut self) {
        let before = self.voices.each_ref().map(|voice| voice.accumulator);
        self.coast(1);
        let rose = [0, 1, 2].map(|n| !before[n] & self.voices[n].accumulator & TOP_BIT != 0);
        let synced = [0, 1, 2].map(|n| self.voices[n].has(SYNC) && rose[SOURCE[n]]);
        for (n, voice) in self.voices.iter_mut().enumerate() {
            // A source that is itself synced in this cycle never shows its top bit.
            if synced[n] && !synced[SOURCE[n]] {
                voice.accumulator = 0;
            }
        }
        for (n, source) in SOURCE.into_iter().enumerate() {
            let source = self.voices[source].phase();
            self.voices[n].feed_back(source);
        }
    }
}
