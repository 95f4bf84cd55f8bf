//! Takes a signal from the clock rate to the sample rate.

use std::array;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::sample_block::CYCLES_PER_SAMPLE;
use crate::base::vectors::fill;

/// The signal in each cycle of one sample.
pub type Cycles = [f32; CYCLES_PER_SAMPLE];

/// Three 8-cycle averages in a row, whose zeros lie on all that would fold down to the audible.
const TAPS: [Cycles; 3] = [
    [0.0, 1.0, 3.0, 6.0, 10.0, 15.0, 21.0, 28.0],
    [36.0, 42.0, 46.0, 48.0, 48.0, 46.0, 42.0, 36.0],
    [28.0, 21.0, 15.0, 10.0, 6.0, 3.0, 1.0, 0.0],
];
const SUM_OF_TAPS: f32 = 512.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Decimator {
    /// What there is of the next sample.
    cycles: Cycles,
    /// What past cycles add to the next two samples.
    carried: [f32; 2],
}

impl Decimator {
    /// As if the signal had always had this level.
    pub fn holding(level: f32) -> Decimator {
        let cycles = [level; CYCLES_PER_SAMPLE];
        let mut decimator = Decimator { cycles, carried: [0.0; 2] };
        for _ in TAPS {
            decimator.sample(&cycles);
        }
        decimator
    }

    pub fn levels(&self) -> impl Iterator<Item = &f32> {
        self.cycles.iter().chain(&self.carried)
    }

    pub fn is_empty(&self) -> bool {
        self.levels().fold(true, |is_empty, &level| is_empty & (level == 0.0))
    }

    /// Starts `bus` with the cycles that were kept, and returns the `new` ones, set to `level`.
    #[inline(always)]
    pub fn continue_on<'a>(
        &self,
        bus: &'a mut [Cycles],
        new: Range<usize>,
        level: f32,
    ) -> &'a mut [f32] {
        bus[0] = self.cycles;
        let new = &mut bus.as_flattened_mut()[new];
        fill(new, level);
        new
    }

    /// Keeps the first `count` cycles of a sample that is not yet whole.
    #[inline(always)]
    pub fn keep(&mut self, cycles: &Cycles, count: usize) {
        self.cycles = array::from_fn(|cycle| if cycle < count { cycles[cycle] } else { 0.0 });
    }

    #[inline(always)]
    pub fn sample(&mut self, cycles: &Cycles) -> f32 {
        let halves = |cycles: &Cycles| {
            [f32x4::from_array(cycles.as_chunks().0[0]), f32x4::from_array(cycles.as_chunks().0[1])]
        };
        let weighed = |taps: &Cycles| {
            halves(taps)[0] * halves(cycles)[0] + halves(taps)[1] * halves(cycles)[1]
        };
        let folded =
            |left: f32x4, right: f32x4| left.interleave_low(right) + left.interleave_high(right);
        let (early, middle, late) = (weighed(&TAPS[0]), weighed(&TAPS[1]), weighed(&TAPS[2]));
        let [early, middle, late, _] =
            folded(folded(early, late), folded(middle, middle)).to_array();
        let sample = self.carried[0] + late;
        self.carried = [self.carried[1] + middle, early];
        sample / SUM_OF_TAPS
    }
}
