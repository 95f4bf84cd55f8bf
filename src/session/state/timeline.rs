//! Looks at the past that leave the present as it is, so that a moment can be chosen to go back to.

use crate::base::time::Cycle;
use crate::machine::Machine;
use crate::session::{Session, picture};

impl Session {
    pub fn earliest_moment(&self) -> Option<Cycle> {
        self.history.as_ref()?.oldest_cycle()
    }

    /// A machine that shows the picture at which [`Session::step_back_to`] would arrive.
    pub fn glimpse(&self, cycle: Cycle) -> Option<Machine> {
        let state = self.history.as_ref()?.state_by(cycle)?;
        Some(picture::with_next_frame(&state.machine.unpack()?))
    }
}
