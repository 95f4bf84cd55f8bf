//! The analogue half: DACs, mixer, volume, and the output stage on the C64's board.
//!
//! The voices are mixed at every cycle. A short low-pass then leaves one sample in eight, still far
//! above hearing, and the filter works on those.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize, Serializer};

use super::dac::Dacs;
use super::decimator::{Cycles, Decimator};
use super::envelope::Envelope;
use super::filter::{BIAS, Controls, Filter};
use super::oscillator::Oscillators;
use super::revision::SidRevision;
use super::sample_block::{CYCLES_PER_SAMPLE, LEAD_IN, SampleBlock};
use crate::base::time::Cycle;
use crate::base::vectors::{add_scaled, with_widest_vectors};

const BLOCK_CYCLES: usize = 512;

/// Leaves room for three voices at full level.
const OUTPUT_GAIN: f32 = 0.3;
const OUTPUT_LOW_PASS_HZ: f32 = 16_000.0;
const OUTPUT_HIGH_PASS_HZ: f32 = 16.0;
/// By then the output capacitor has followed any step to less than a 16-bit sample can show.
const SETTLING_CYCLES: Cycle = 150_000;
/// Far above any signal, and far below where a filter would overflow and never recover.
const IMPOSSIBLE_LEVEL: f32 = 1e6;

/// Room for a block, in which each stage runs as one loop. Nothing in it outlasts the block.
#[derive(Clone)]
struct Workspace {
    voices: [[f32; BLOCK_CYCLES]; 3],
    direct: Bus,
    filtered: Bus,
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace { voices: [[0.0; _]; 3], direct: [[0.0; _]; _], filtered: [[0.0; _]; _] }
    }
}

/// A block's cycles by sample. It can begin in mid-sample.
type Bus = [Cycles; BLOCK_CYCLES / CYCLES_PER_SAMPLE + 1];

/// The RC low-pass and the coupling capacitor between the chip and the socket.
#[derive(Clone, Default, Serialize, Deserialize)]
struct OutputStage {
    #[serde(skip)]
    smoothing: f32,
    #[serde(skip)]
    leak: f32,
    smoothed: f32,
    output: f32,
}

impl OutputStage {
    #[inline(always)]
    fn next(&mut self, input: f32) -> f32 {
        let before = self.smoothed;
        self.smoothed += (input + BIAS - before) * self.smoothing;
        self.output = self.output * self.leak + (self.smoothed - before) + BIAS;
        (self.output * OUTPUT_GAIN).clamp(-1.0, 1.0)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mixer {
    now: Cycle,
    #[serde(skip)]
    sample_rate: f32,
    #[serde(skip)]
    revision: SidRevision,
    controls: Controls,
    /// From this cycle on the output is zero, unless a voice sounds or a control changes.
    settles_at: Cycle,
    direct: Decimator,
    filtered: Decimator,
    filter: Filter,
    output: OutputStage,
    /// The lead-in, then the samples not yet taken.
    #[serde(serialize_with = "serialize_lead_in")]
    samples: Vec<f32>,
    #[serde(skip)]
    workspace: Workspace,
}

/// What the mixer puts out with no voice.
fn offset(revision: SidRevision, controls: Controls) -> f32 {
    revision.traits().mixer_offset * controls.volume()
}

fn last_lead_in(samples: &[f32]) -> &[f32] {
    &samples[samples.len().saturating_sub(LEAD_IN)..]
}

/// A restored chip starts playing at the moment it was saved.
fn serialize_lead_in<S: Serializer>(samples: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    last_lead_in(samples).serialize(serializer)
}

impl Mixer {
    pub fn new(now: Cycle, clock_hz: u32, revision: SidRevision, controls: Controls) -> Mixer {
        // Start as if the offset had always been there, so that starting makes no click.
        let offset = offset(revision, controls);
        let mut mixer = Mixer {
            now,
            sample_rate: 0.0,
            revision,
            controls,
            settles_at: now,
            direct: Decimator::holding(offset),
            filtered: Decimator::default(),
            filter: Filter::default(),
            output: OutputStage { smoothed: offset, ..OutputStage::default() },
            samples: vec![0.0; LEAD_IN],
            workspace: Workspace::default(),
        };
        mixer.tune(clock_hz, revision);
        mixer
    }

    /// Works out all that follows from the clock rate, the chip and the controls.
    pub fn tune(&mut self, clock_hz: u32, revision: SidRevision) {
        self.revision = revision;
        self.sample_rate = clock_hz as f32 / CYCLES_PER_SAMPLE as f32;
        let decay = |hz: f32| (-TAU * hz / self.sample_rate).exp();
        self.output.smoothing = 1.0 - decay(OUTPUT_LOW_PASS_HZ);
        self.output.leak = decay(OUTPUT_HIGH_PASS_HZ);
        self.filter.tune(self.controls, revision.traits(), self.sample_rate);
    }

    pub fn is_consistent(&self, now: Cycle) -> bool {
        let Mixer { direct, filtered, filter, output, samples, .. } = self;
        let charges = [filter.charges(), [output.smoothed, output.output]];
        let others = charges.as_flattened().iter().chain(samples);
        let mut levels = direct.levels().chain(filtered.levels()).chain(others);
        self.now == now
            && samples.len() >= LEAD_IN
            && levels.all(|level| level.abs() < IMPOSSIBLE_LEVEL)
    }

    pub fn take_samples(&mut self, clock_hz: u32) -> SampleBlock {
        // The next block is likely to be as long.
        let mut lead_in = Vec::with_capacity(self.samples.len() + 1);
        lead_in.extend(last_lead_in(&self.samples));
        let samples = std::mem::replace(&mut self.samples, lead_in);
        let end = self.now / CYCLES_PER_SAMPLE as Cycle;
        let start = end.saturating_sub((samples.len() - LEAD_IN) as u64);
        SampleBlock { clock_hz, start, samples }
    }

    pub fn run_to(
        &mut self,
        end: Cycle,
        oscillators: &mut Oscillators,
        envelopes: &mut [Envelope; 3],
        controls: Controls,
    ) {
        if controls != self.controls {
            // Sampled sound writes the volume thousands of times a second.
            match std::mem::replace(&mut self.controls, controls).tuning() == controls.tuning() {
                true => self.filter.set_mix(controls),
                false => self.filter.tune(controls, self.revision.traits(), self.sample_rate),
            }
            self.settles_at = self.now + SETTLING_CYCLES;
        }
        while self.now < end {
            if !envelopes.iter().all(Envelope::is_silent) {
                self.settles_at = self.now + SETTLING_CYCLES;
            } else if self.now >= self.settles_at {
                let count =
                    end / CYCLES_PER_SAMPLE as Cycle - self.now / CYCLES_PER_SAMPLE as Cycle;
                self.samples.resize(self.samples.len() + count as usize, 0.0);
                (self.now, self.direct) =
                    (end, Decimator::holding(offset(self.revision, controls)));
                return;
            }
            let cycles = (end - self.now).min(BLOCK_CYCLES as Cycle) as usize;
            with_widest_vectors(
                #[inline(always)]
                || self.play_block(cycles, oscillators, envelopes),
            );
        }
    }

    #[inline(always)]
    fn play_block(
        &mut self,
        cycles: usize,
        oscillators: &mut Oscillators,
        envelopes: &mut [Envelope; 3],
    ) {
        let (dacs, controls) = (Dacs::of(self.revision), self.controls);
        let Workspace { voices, direct, filtered } = &mut self.workspace;
        let heard = [0, 1, 2].map(|voice| !envelopes[voice].is_silent() && !controls.mutes(voice));
        oscillators.run_to(self.now);
        oscillators.render(cycles, heard, &dacs.waveform, voices);

        let first = self.now as usize % CYCLES_PER_SAMPLE;
        let (block, volume) = (first..first + cycles, controls.volume());
        let filters = (0..3).any(|voice| heard[voice] && controls.filters(voice))
            || !self.filter.is_at_rest()
            || !self.filtered.is_empty();
        let direct =
            self.direct.continue_on(direct, block.clone(), offset(self.revision, controls));
        let filtered = match filters {
            true => self.filtered.continue_on(filtered, block.clone(), 0.0),
            false => &mut [],
        };
        for (voice, envelope) in envelopes.iter_mut().enumerate() {
            let (bus, gain) = match controls.filters(voice) {
                true => (&mut *filtered, 1.0),
                false => (&mut *direct, volume),
            };
            if heard[voice] {
                let gain_at = |level: u8| dacs.envelope[usize::from(level)] * gain;
                add_voice(bus, &voices[voice], self.now, envelope, gain_at);
            } else if !envelope.is_silent() {
                // Or the chip would never be found silent.
                envelope.level_held_from(self.now + cycles as Cycle - 1);
            }
        }
        self.now += cycles as Cycle;
        self.make_samples(block.end, filters);
    }

    /// Turns the first `cycles` of the buses into samples.
    #[inline(always)]
    fn make_samples(&mut self, cycles: usize, filters: bool) {
        let (count, left_over) = (cycles / CYCLES_PER_SAMPLE, cycles % CYCLES_PER_SAMPLE);
        let Workspace { direct: direct_bus, filtered: filtered_bus, .. } = &self.workspace;
        let start = self.samples.len();
        self.samples.resize(start + count, 0.0);
        let samples = self.samples[start..].iter_mut().zip(direct_bus);
        // Copies can live in the host's registers.
        let (mut direct, mut output) = (self.direct.clone(), self.output.clone());
        if filters {
            let (mut filtered, mut filter) = (self.filtered.clone(), self.filter.clone());
            for ((sample, cycles), to_filter) in samples.zip(filtered_bus) {
                *sample =
                    output.next(direct.sample(cycles) + filter.next(filtered.sample(to_filter)));
            }
            filtered.keep(&filtered_bus[count], left_over);
            (self.filtered, self.filter) = (filtered, filter);
        } else {
            for (sample, cycles) in samples {
                *sample = output.next(direct.sample(cycles));
            }
        }
        direct.keep(&direct_bus[count], left_over);
        (self.direct, self.output) = (direct, output);
    }
}

/// Adds a voice to the cycles of a bus from `now` on. Its envelope counts once a sample.
#[inline(always)]
fn add_voice(
    bus: &mut [f32],
    levels: &[f32],
    now: Cycle,
    envelope: &mut Envelope,
    gain_at: impl Fn(u8) -> f32,
) {
    let (mut done, last) = (0, now + bus.len() as Cycle);
    while done < bus.len() {
        let (level, until) = envelope.level_held_from(now + done as Cycle);
        let end = until.min(last).next_multiple_of(CYCLES_PER_SAMPLE as Cycle).min(last) - now;
        let run = done..end as usize;
        add_scaled(&mut bus[run.clone()], &levels[run], gain_at(level));
        done = end as usize;
    }
}
