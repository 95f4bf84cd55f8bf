//! Emulated time.

/// Machine cycles since power-on.
pub type Cycle = u64;

/// Later than any cycle.
pub const NEVER: Cycle = Cycle::MAX;

/// A time between two accesses of the CPU, of which turbo fits several into a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub cycle: Cycle,
    /// How many the CPU has made in that cycle.
    pub accesses: u32,
}

impl From<Cycle> for Moment {
    fn from(cycle: Cycle) -> Moment {
        Moment { cycle, accesses: 0 }
    }
}
