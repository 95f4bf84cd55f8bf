//! The widest vector instructions that this processor has, and the loops of the sound that need them.

use wide::f32x8;

pub const LANES: usize = 8;

/// A web page is compiled for size, and there the compiler makes no vectors of a loop.
const IS_SPELT_OUT: bool = cfg!(target_arch = "wasm32");

/// Runs `work`, compiled for them as far as it is inlined. The results are the same on any processor.
#[inline(always)]
pub fn with_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

#[inline(always)]
pub fn fill(levels: &mut [f32], level: f32) {
    match levels.last_chunk_mut() {
        Some(last) if IS_SPELT_OUT => {
            *last = f32x8::splat(level).to_array();
            for lanes in levels.as_chunks_mut().0 {
                *lanes = f32x8::splat(level).to_array();
            }
        }
        _ => levels.fill(level),
    }
}

/// The two must be of one length.
#[inline(always)]
pub fn add_scaled(mut sums: &mut [f32], mut levels: &[f32], gain: f32) {
    if IS_SPELT_OUT {
        let (whole_sums, whole_levels);
        ((whole_sums, sums), (whole_levels, levels)) = (sums.as_chunks_mut(), levels.as_chunks());
        for (sums, &levels) in whole_sums.iter_mut().zip(whole_levels) {
            *sums = (f32x8::from_array(*sums) + f32x8::splat(gain) * f32x8::from_array(levels))
                .to_array();
        }
    }
    for (sum, level) in sums.iter_mut().zip(levels) {
        *sum += gain * level;
    }
}

#[inline(always)]
pub fn add_products(sums: &mut [f32; LANES], one: &[f32; LANES], other: &[f32; LANES]) {
    if IS_SPELT_OUT {
        *sums = (f32x8::from_array(*sums) + f32x8::from_array(*one) * f32x8::from_array(*other))
            .to_array();
    } else {
        (0..LANES).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
}
