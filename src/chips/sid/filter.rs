//! The filter: two integrators in a loop, giving high-, band- and low-pass at once.

use std::f32::consts::PI;

use serde::{Deserialize, Serialize};

use super::revision::Traits;

const LOW_PASS: u8 = 0x10;
const BAND_PASS: u8 = 0x20;
const HIGH_PASS: u8 = 0x40;
const VOICE_3_OFF: u8 = 0x80;

/// Far below hearing. It keeps a decaying state out of the slow subnormal numbers.
pub const BIAS: f32 = 1e-18;

/// The four registers of the filter and the mixer.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub cutoff_low: u8,
    pub cutoff_high: u8,
    pub resonance_routing: u8,
    pub mode_volume: u8,
}

impl Controls {
    pub fn volume(self) -> f32 {
        f32::from(self.mode_volume & 15) / 15.0
    }

    pub fn filters(self, voice: usize) -> bool {
        self.resonance_routing >> voice & 1 != 0
    }

    /// Voice 3 can be cut from the mixer, though not from the filter.
    pub fn mutes(self, voice: usize) -> bool {
        voice == 2 && self.mode_volume & VOICE_3_OFF != 0 && !self.filters(voice)
    }

    /// What the filter's response depends on.
    pub fn tuning(self) -> [u8; 3] {
        [self.cutoff_low, self.cutoff_high, self.resonance_routing >> 4]
    }

    fn cutoff_hz(self, traits: &Traits) -> f32 {
        let setting = u16::from(self.cutoff_high) << 3 | u16::from(self.cutoff_low & 7);
        curve(traits.cutoff_hz, f32::from(setting) / 2047.0)
    }

    fn quality(self, traits: &Traits) -> f32 {
        curve(traits.quality, f32::from(self.resonance_routing >> 4) / 15.0)
    }
}

fn curve([least, linear, square]: [f32; 3], share: f32) -> f32 {
    least + linear * share + square * share * share
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Filter {
    /// Each integrator's gain for one sample, by the trapezoidal rule.
    #[serde(skip)]
    gain: f32,
    #[serde(skip)]
    damping: f32,
    #[serde(skip)]
    loop_gain: f32,
    /// How much of the low-, band- and high-pass output reaches the mixer.
    #[serde(skip)]
    mix: [f32; 3],
    band: f32,
    low: f32,
}

impl Filter {
    pub fn tune(&mut self, controls: Controls, traits: &Traits, sample_rate: f32) {
        self.gain = (PI * controls.cutoff_hz(traits) / sample_rate).tan();
        self.damping = 1.0 / controls.quality(traits);
        self.loop_gain = 1.0 / (1.0 + self.gain * (self.gain + self.damping));
        self.set_mix(controls);
    }

    pub fn set_mix(&mut self, controls: Controls) {
        // The filter's input amplifier inverts.
        let share = |mode| -controls.volume() * f32::from(controls.mode_volume & mode != 0);
        self.mix = [LOW_PASS, BAND_PASS, HIGH_PASS].map(share);
    }

    pub fn charges(&self) -> [f32; 2] {
        [self.band, self.low]
    }

    /// Whether it has rung out, to far less than any sample can show.
    pub fn is_at_rest(&self) -> bool {
        self.band.abs().max(self.low.abs()) < 1e-12
    }

    #[inline(always)]
    pub fn next(&mut self, input: f32) -> f32 {
        let fed_back = (self.damping + self.gain) * self.band + self.low;
        let high = (input + BIAS - fed_back) * self.loop_gain;
        let band = self.band + self.gain * high;
        let low = self.low + self.gain * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        self.mix[0] * low + self.mix[1] * band + self.mix[2] * high
    }
}
