//! The converters that turn a voice's waveform and envelope into levels.

use std::array;
use std::sync::OnceLock;

use super::revision::{Ladder, SidRevision};
use super::waveform;

/// Its levels lie about the one that the envelope leaves alone.
pub struct WaveformDac {
    revision: SidRevision,
    levels: [f32; 4096],
    shapes: [OnceLock<Box<[f32; 4096]>>; 8],
}

impl WaveformDac {
    #[inline(always)]
    pub fn level(&self, lines: u16) -> f32 {
        self.levels[usize::from(lines & 0xFFF)]
    }

    /// The levels of a `waveform::shape`.
    pub fn shape(&self, selected: u8) -> &[f32; 4096] {
        let levels =
            || Box::new(waveform::shape(self.revision, selected).map(|lines| self.level(lines)));
        self.shapes[usize::from(selected >> 4 & 7)].get_or_init(levels)
    }
}

pub struct Dacs {
    pub waveform: WaveformDac,
    pub envelope: [f32; 256],
}

impl Dacs {
    pub fn of(revision: SidRevision) -> &'static Dacs {
        static DACS: [OnceLock<Box<Dacs>>; 2] = [const { OnceLock::new() }; 2];
        DACS[revision as usize].get_or_init(|| {
            let traits = revision.traits();
            let waveform = levels(&traits.dac);
            let zero = waveform[traits.waveform_zero];
            let (about_zero, shapes) = (waveform.map(|level| level - zero), Default::default());
            let waveform = WaveformDac { revision, levels: about_zero, shapes };
            Box::new(Dacs { waveform, envelope: levels(&traits.dac) })
        })
    }
}

/// From 0 to 1. Only a terminated ladder whose rungs are exactly 2R has even steps.
fn levels<const LEVELS: usize>(&Ladder { rung, terminated }: &Ladder) -> [f32; LEVELS] {
    let lowest = if terminated { 0.5 } else { 1.0 };
    let level = |value: usize| {
        let (mut volts, mut ohms) = ((value & 1) as f32 * lowest, rung * lowest);
        for bit in 1..LEVELS.ilog2() {
            let below = ohms + 1.0;
            volts = (volts * rung + (value >> bit & 1) as f32 * below) / (below + rung);
            ohms = below * rung / (below + rung);
        }
        volts
    };
    array::from_fn(level)
}
