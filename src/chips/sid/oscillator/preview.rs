//! A voice's output over calm cycles, in runs that one fill or one tight loop can make.

use super::{ACCUMULATOR_BITS, NOISE_CLOCK, NOISE_DELAY, Oscillator, TEST};
use crate::base::vectors::fill;
use crate::chips::sid::dac::WaveformDac;
use crate::chips::sid::waveform::{self, ALL_LINES, NOISE, PULSE};

impl Oscillator {
    /// The level after each of the next `levels.len()` cycles, all of them calm.
    #[inline(always)]
    pub(super) fn preview(&self, source: &Oscillator, dac: &WaveformDac, levels: &mut [f32]) {
        match self.control & waveform::ANY {
            0 if self.floating_after(0) == self.floating_after(levels.len() as u64) => {
                fill(levels, dac.level(self.floating_after(0)));
            }
            0 => {
                for (cycles, level) in (1..).zip(levels) {
                    *level = dac.level(self.floating_after(cycles));
                }
            }
            NOISE => self.preview_noise(dac, levels),
            // Combined noise is calm only when locked up or stopped.
            _ if self.has(NOISE) => {
                for (cycles, level) in (1..).zip(levels) {
                    let source = source.phase_to_count_from().wrapping_add(cycles * source.speed());
                    *level = dac.level(self.output(source));
                }
            }
            _ if self.has(PULSE) && !self.has(TEST) => self.preview_pulses(source, dac, levels),
            _ => self.preview_shape(source, 0, dac, levels),
        }
    }

    #[inline(always)]
    fn preview_noise(&self, dac: &WaveformDac, levels: &mut [f32]) {
        if self.has(TEST) {
            let mut ahead = *self;
            ahead.coast(1);
            return fill(levels, dac.level(ahead.noise.lines()));
        }
        let to_clock = (NOISE_CLOCK - 1).wrapping_sub(self.accumulator) % (2 * NOISE_CLOCK);
        let clocked = (0..).map(|lap| {
            let cycles = (to_clock + lap * 2 * NOISE_CLOCK).checked_div(self.speed());
            cycles.map_or(usize::MAX, |cycles| cycles as usize + usize::from(NOISE_DELAY))
        });
        let under_way = usize::from(self.noise_shifts_in).checked_sub(1);
        let (mut noise, mut done) = (self.noise, 0);
        for shift in under_way.into_iter().chain(clocked) {
            let end = shift.clamp(done, levels.len());
            fill(&mut levels[done..end], dac.level(noise.lines()));
            if end == levels.len() {
                return;
            }
            noise.shift(1);
            done = end;
        }
    }

    #[inline(always)]
    fn preview_pulses(&self, source: &Oscillator, dac: &WaveformDac, levels: &mut [f32]) {
        let (speed, rise) = (self.speed(), u32::from(self.pulse_width) << 12);
        let mut done = 0;
        while done < levels.len() {
            let accumulator = (self.accumulator + done as u32 * speed) & ACCUMULATOR_BITS;
            let is_high = accumulator >= rise;
            let last = if is_high { ACCUMULATOR_BITS } else { rise - 1 };
            let edge = (last - accumulator).checked_div(speed).map(|run| done + run as usize + 1);
            let end = edge.map_or(levels.len(), |edge| edge.min(levels.len()));
            match is_high {
                true => self.preview_shape(source, done as u32, dac, &mut levels[done..end]),
                false => fill(&mut levels[done..end], dac.level(0)),
            }
            done = end;
        }
    }

    /// What is shown while the pulse is high, after `skipped` cycles.
    #[inline(always)]
    fn preview_shape(
        &self,
        source: &Oscillator,
        skipped: u32,
        dac: &WaveformDac,
        levels: &mut [f32],
    ) {
        match self.control & waveform::ANY {
            PULSE => fill(levels, dac.level(ALL_LINES)),
            selected => self.look_up(source, skipped, dac.shape(selected), levels),
        }
    }

    #[inline(never)]
    fn look_up(&self, source: &Oscillator, skipped: u32, shape: &[f32; 4096], levels: &mut [f32]) {
        // In the top bits of a word a phase wraps by itself.
        let phases = |voice: &Oscillator| {
            let speed = voice.speed() << 8;
            let mut phase =
                (voice.phase_to_count_from() << 8).wrapping_add(speed.wrapping_mul(skipped));
            move || {
                phase = phase.wrapping_add(speed);
                phase
            }
        };
        let level = |phase: u32| shape[phase as usize >> 20];
        let (mut own, mut modulating) = (phases(self), phases(source));
        match self.ring_mask() << 8 {
            0 => {
                let (eights, rest) = levels.as_chunks_mut::<8>();
                eights.iter_mut().for_each(|levels| levels.fill_with(|| level(own())));
                rest.fill_with(|| level(own()));
            }
            ring => levels.fill_with(|| level(own() ^ !modulating() & ring)),
        }
    }
}
