//! The widest vector instructions that this processor has.

/// Runs `work`, compiled for them as far as it is inlined. The results are the same on any processor.
#[inline(always)]
pub fn with_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
