//! From the SID's sample rate to a file's or a device's, without aliasing.
//!
//! Positions are whole numbers counted from power-on, so a run resumed from a snapshot gives the
//! very samples of an unbroken one. Resampling crates keep a phase of their own, and cannot.

use std::array;
use std::f64::consts::{PI, TAU};

use crate::base::vectors::{LANES, add_products, with_widest_vectors};
use crate::chips::sid::{CYCLES_PER_SAMPLE, LEAD_IN, SampleBlock};

const TAPS: usize = LEAD_IN;
/// The low-pass is tabulated at this many offsets between two input samples.
const PHASES: usize = 64;
/// Half the width of the low-pass's slope, as a share of the input rate, for a Blackman window.
const HALF_SLOPE: f64 = 2.75 / TAPS as f64;
const HIGHEST_CUTOFF_HZ: f64 = 20_000.0;

const BATCH: usize = 32;

/// Aligned, so that a multiplication can take its weights straight from memory.
#[repr(align(32))]
struct Kernel([[f32; LANES]; TAPS / LANES]);

pub struct Resampler {
    output_rate: u32,
    /// Makes this many times as many samples as the rates call for.
    pub stretch: f64,
    clock_hz: u32,
    kernels: Vec<Kernel>,
    /// The `start` of the block that would continue the last one.
    expected: Option<u64>,
    /// Where the next output lies past `expected`, in cycles times the output rate.
    position: u64,
    output: Vec<f32>,
}

impl Resampler {
    pub fn new(output_rate: u32) -> Resampler {
        Resampler {
            output_rate,
            stretch: 1.0,
            clock_hz: 0,
            kernels: Vec::new(),
            expected: None,
            position: 0,
            output: Vec::new(),
        }
    }

    pub fn is_continued_by(&self, block: &SampleBlock) -> bool {
        self.clock_hz == block.clock_hz && self.expected == Some(block.start)
    }

    pub fn convert(&mut self, block: &SampleBlock) -> &[f32] {
        let input_step = CYCLES_PER_SAMPLE as u64 * u64::from(self.output_rate);
        if !self.is_continued_by(block) {
            self.tune(block.clock_hz);
            let start = u128::from(block.start) * u128::from(input_step);
            self.position = (start.next_multiple_of(self.clock_hz.into()) - start) as u64;
        }
        let output_step = (f64::from(self.clock_hz) / self.stretch).round() as u64;
        let length = block.new_samples().len() as u64 * input_step;
        let bits = |samples: &[f32]| samples.iter().fold(0, |bits, sample| bits | sample.to_bits());
        let silent = block.samples.chunks(TAPS).all(|samples| bits(samples) == 0);
        let count = length.saturating_sub(self.position).div_ceil(output_step);
        self.output.clear();
        self.output.resize(count as usize, 0.0);
        if !silent {
            with_widest_vectors(
                #[inline(always)]
                || self.interpolate(&block.samples, input_step as u32, output_step),
            );
        }
        self.position = self.position + count * output_step - length;
        self.expected = Some(block.end());
        &self.output
    }

    #[inline(always)]
    fn interpolate(&mut self, input: &[f32], input_step: u32, output_step: u64) {
        let in_phases = |position: u64| {
            let (fine, step) = (position * PHASES as u64, u64::from(input_step));
            ((fine / step) as usize, (fine % step) as u32)
        };
        let ((mut phases, mut rest), step) = (in_phases(self.position), in_phases(output_step));
        // The lanes of several outputs are added up side by side.
        let mut sums = [[[0.0; LANES]; 2]; BATCH];
        let mut shares = [0.0; BATCH];
        for samples in self.output.chunks_mut(BATCH) {
            for (sums, share) in sums.iter_mut().zip(&mut shares).take(samples.len()) {
                let window = &input[phases / PHASES + 1..][..TAPS];
                *sums = lane_sums(window, &self.kernels[phases % PHASES..][..2]);
                *share = rest as f32;
                let carries = rest + step.1 >= input_step;
                phases += step.0 + usize::from(carries);
                rest = rest + step.1 - u32::from(carries) * input_step;
            }
            for ((sample, [earlier, later]), share) in samples.iter_mut().zip(&sums).zip(&shares) {
                let (earlier, later) = (total(earlier), total(later));
                *sample = earlier + (later - earlier) * (share / input_step as f32);
            }
        }
    }

    /// Makes a windowed sinc that stops all above half the output rate.
    fn tune(&mut self, clock_hz: u32) {
        if clock_hz == self.clock_hz {
            return;
        }
        self.clock_hz = clock_hz;
        let input_rate = f64::from(clock_hz) / CYCLES_PER_SAMPLE as f64;
        let nyquist = f64::from(self.output_rate) / 2.0 / input_rate;
        let cutoff = (nyquist - HALF_SLOPE).max(nyquist / 2.0).min(HIGHEST_CUTOFF_HZ / input_rate);
        let weight = |x: f64| {
            let angle = TAU * x / TAPS as f64;
            let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
            window * if x == 0.0 { 2.0 * cutoff } else { (TAU * cutoff * x).sin() / (PI * x) }
        };
        let kernel = |phase: usize| {
            let centre = (TAPS / 2 - 1) as f64 + phase as f64 / PHASES as f64;
            let weights = |group: usize| {
                array::from_fn(|lane| weight((LANES * group + lane) as f64 - centre) as f32)
            };
            Kernel(array::from_fn(weights))
        };
        self.kernels = (0..=PHASES).map(kernel).collect();
    }
}

#[inline(always)]
fn total(lanes: &[f32; LANES]) -> f32 {
    lanes[0] + lanes[1] + lanes[2] + lanes[3] + lanes[4] + lanes[5] + lanes[6] + lanes[7]
}

/// The products with two kernels, summed in lanes that fit a vector register.
#[inline(always)]
fn lane_sums(samples: &[f32], kernels: &[Kernel]) -> [[f32; LANES]; 2] {
    let (mut earlier, mut later) = ([0.0; LANES], [0.0; LANES]);
    let samples = &samples.as_chunks::<LANES>().0[..TAPS / LANES];
    for group in 0..TAPS / LANES / 2 {
        let (one, other) = (2 * group, 2 * group + 1);
        add_products(&mut earlier, &samples[one], &kernels[0].0[one]);
        add_products(&mut later, &samples[one], &kernels[1].0[one]);
        add_products(&mut earlier, &samples[other], &kernels[0].0[other]);
        add_products(&mut later, &samples[other], &kernels[1].0[other]);
    }
    [earlier, later]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chips::sid::Sid;
    use crate::chips::sid::measure::{amplitude_at, hold_note};

    #[test]
    fn a_high_sawtooth_keeps_its_harmonics_and_gains_no_aliases() {
        let mut sid = Sid::new(985_248);
        sid.set_sampling(true);
        // A period of exactly 273 cycles leaves out the jitter that the chip itself has.
        let hz = hold_note(&mut sid, 0xF00F, 0x20);
        sid.run_to(400_000);
        let block = sid.take_samples().unwrap();
        for rate in [44_100, 48_000] {
            let mut resampler = Resampler::new(rate);
            let heard = &resampler.convert(&block)[8000..];
            let rate = f64::from(rate);
            let fundamental = amplitude_at(heard, rate, hz);
            let decibels = |hz| 20.0 * (amplitude_at(heard, rate, hz) / fundamental).log10();
            assert!(decibels(4.0 * hz) > -16.0);
            for harmonic in 7..70 {
                for folded_by in [rate, 985_248.0 / 8.0] {
                    let true_hz = f64::from(harmonic) * hz;
                    let alias = (true_hz - (true_hz / folded_by).round() * folded_by).abs();
                    let beside_a_harmonic = (alias / hz - (alias / hz).round()).abs() < 0.02;
                    if alias < 20_000.0 && !beside_a_harmonic {
                        assert!(decibels(alias) < -70.0, "{} dB at {alias} Hz", decibels(alias));
                    }
                }
            }
        }
    }
}
