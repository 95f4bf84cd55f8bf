//! The SID, as a 6581 or an 8580: three voices, each an oscillator and an envelope, into a filter
//! and a mixer.
//!
//! | Register | |
//! |---|---|
//! | 0-6, 7-13, 14-20 | A voice: frequency (2), pulse width (2), control, attack/decay, sustain/release |
//! | 21-24 | Cutoff (2), resonance and routing, filter mode and volume |
//! | 25-28 | Read only: POTX, POTY, OSC3, ENV3 |
//!
//! The chip never interrupts the CPU, so it runs only when touched. The digital half is exact to
//! the cycle and skips ahead in closed form. The analogue half exists only while samples are taken.
//!
//! **Modelled:** every waveform and combination, sync, ring modulation and the test bit; the
//! envelopes with their delay bug; the charge on the data bus; uneven DACs, a linear filter and the
//! board's output stage. docs/sound.md has the details.
//!
//! **Left out:** the filter's distortion and the external input.
//!
//! **Sources:** MOS Technology's data sheet, "6581 Sound Interface Device (SID)"; the test programs
//! in `SID`, with the recordings of real chips in `SID/resid-test`.

mod dac;
mod decimator;
mod envelope;
mod filter;
#[cfg(test)]
pub mod measure;
mod mixer;
mod noise;
mod oscillator;
mod revision;
mod sample_block;
#[cfg(test)]
mod tests;
mod waveform;

use serde::{Deserialize, Serialize};

use crate::base::time::Cycle;
use envelope::Envelope;
use filter::Controls;
use mixer::Mixer;
use oscillator::Oscillators;
pub use revision::SidRevision;
pub use sample_block::{CYCLES_PER_SAMPLE, LEAD_IN, SampleBlock};

const VOICE_REGISTERS: u8 = 7;
const CUTOFF_LOW: u8 = 0x15;
const CUTOFF_HIGH: u8 = 0x16;
const RESONANCE_ROUTING: u8 = 0x17;
const MODE_VOLUME: u8 = 0x18;
const POTX: u8 = 0x19;
const POTY: u8 = 0x1A;
const OSC3: u8 = 0x1B;
const ENV3: u8 = 0x1C;

/// An open paddle input never charges its capacitor. The board answers for one that is in use.
const NO_PADDLE: u8 = 0xFF;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sid {
    #[serde(skip)]
    clock_hz: u32,
    #[serde(default)]
    revision: SidRevision,
    oscillators: Oscillators,
    envelopes: [Envelope; 3],
    controls: Controls,
    bus: u8,
    bus_fades_at: Cycle,
    /// The latest cycle that the machine has named. Without a mixer the voices lag behind it.
    now: Cycle,
    mixer: Option<Box<Mixer>>,
}

impl Sid {
    pub fn new(clock_hz: u32) -> Sid {
        Sid {
            clock_hz,
            revision: SidRevision::Old,
            oscillators: Oscillators::new(),
            envelopes: [Envelope::new(); 3],
            controls: Controls::default(),
            bus: 0,
            bus_fades_at: 0,
            now: 0,
            mixer: None,
        }
    }

    pub fn revision(&self) -> SidRevision {
        self.revision
    }

    pub fn set_revision(&mut self, revision: SidRevision) {
        self.revision = revision;
        self.restore(self.clock_hz);
    }

    /// Rebuilds what a snapshot leaves out.
    pub fn restore(&mut self, clock_hz: u32) {
        self.clock_hz = clock_hz;
        self.oscillators.restore(self.revision);
        if let Some(mixer) = &mut self.mixer {
            mixer.tune(clock_hz, self.revision);
        }
    }

    /// Whether this is a possible state, caught up to cycle `now`.
    pub fn is_consistent(&self, now: Cycle) -> bool {
        self.now == now
            && self.oscillators.is_consistent(now)
            && self.envelopes.iter().all(Envelope::is_consistent)
            && self.mixer.as_ref().is_none_or(|mixer| mixer.is_consistent(now))
    }

    pub fn reset(&mut self, now: Cycle) {
        for register in 0..=MODE_VOLUME {
            self.write(now, register, 0);
        }
        self.oscillators.reset_noise();
    }

    /// `register` is the low byte of the address; the chip sees five bits of it.
    pub fn read(&mut self, now: Cycle, register: u8) -> u8 {
        self.play_to(now);
        self.bus = match register & 0x1F {
            POTX | POTY => NO_PADDLE,
            OSC3 => {
                self.oscillators.run_to(now);
                (self.oscillators.output(2) >> 4) as u8
            }
            ENV3 => self.envelopes[2].level_at(now),
            _ if now < self.bus_fades_at => return self.bus,
            _ => return 0,
        };
        self.bus_fades_at = now + self.revision.traits().bus_hold_cycles;
        self.bus
    }

    pub fn write(&mut self, now: Cycle, register: u8, value: u8) {
        self.play_to(now);
        self.bus = value;
        self.bus_fades_at = now + self.revision.traits().bus_hold_cycles;
        match register & 0x1F {
            register @ ..CUTOFF_LOW => {
                let voice = usize::from(register / VOICE_REGISTERS);
                self.write_voice(now, voice, register % VOICE_REGISTERS, value);
            }
            CUTOFF_LOW => self.controls.cutoff_low = value,
            CUTOFF_HIGH => self.controls.cutoff_high = value,
            RESONANCE_ROUTING => self.controls.resonance_routing = value,
            MODE_VOLUME => self.controls.mode_volume = value,
            _ => {}
        }
    }

    /// The registers as they were last written.
    pub fn written(&self) -> [u8; 25] {
        let Controls { cutoff_low, cutoff_high, resonance_routing, mode_volume } = self.controls;
        let mut registers = [0; 25];
        let (voices, controls) = registers.split_at_mut(CUTOFF_LOW.into());
        for (voice, registers) in voices.chunks_mut(VOICE_REGISTERS.into()).enumerate() {
            registers[..5].copy_from_slice(&self.oscillators.written(voice));
            registers[5..].copy_from_slice(&self.envelopes[voice].written());
        }
        controls.copy_from_slice(&[cutoff_low, cutoff_high, resonance_routing, mode_volume]);
        registers
    }

    fn write_voice(&mut self, now: Cycle, voice: usize, register: u8, value: u8) {
        let envelope = &mut self.envelopes[voice];
        match register {
            4 => envelope.set_gate(now, value & 1 != 0),
            5 => return envelope.set_attack_decay(now, value),
            6 => return envelope.set_sustain_release(now, value),
            _ => {}
        }
        self.oscillators.write(now, voice, register, value);
    }

    pub fn run_to(&mut self, now: Cycle) {
        self.play_to(now);
        self.oscillators.run_to(now);
    }

    /// Makes the samples up to `now`, if anyone takes them.
    fn play_to(&mut self, now: Cycle) {
        self.now = now;
        if let Some(mixer) = &mut self.mixer {
            let (oscillators, envelopes) = (&mut self.oscillators, &mut self.envelopes);
            mixer.run_to(now, oscillators, envelopes, self.controls);
        }
    }

    /// Starts or stops making samples. No program can tell the difference.
    pub fn set_sampling(&mut self, on: bool) {
        if on != self.mixer.is_some() {
            self.mixer = on
                .then(|| Mixer::new(self.now, self.clock_hz, self.revision, self.controls).into());
        }
    }

    /// The sound since the last call, if sampling is on.
    pub fn take_samples(&mut self) -> Option<SampleBlock> {
        Some(self.mixer.as_mut()?.take_samples(self.clock_hz))
    }
}
