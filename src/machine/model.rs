//! The kinds of C64: a television standard, and a revision of each chip.

use super::Machine;
use crate::base::time::Cycle;
use crate::chips::cia::CiaRevision;
use crate::chips::sid::SidRevision;
use crate::chips::vic::{Standard, VicRevision};
use serde::{Deserialize, Serialize};

/// The television standard that a C64 was built for, which sets its clock and its frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Model {
    /// A 6569 or 8565 at 985,248 Hz and 50.125 frames a second.
    #[default]
    Pal,
    /// A 6567R8 or 8562 at 1,022,727 Hz and 59.826 frames a second.
    Ntsc,
    /// The 6567R56A of the first NTSC machines, at 1,022,727 Hz and 60.993 frames a second.
    NtscOld,
}

impl Model {
    /// Machine cycles in a second.
    pub(crate) fn clock_hz(self) -> u32 {
        match self {
            Self::Pal => 985_248,
            Self::Ntsc | Self::NtscOld => 1_022_727,
        }
    }

    /// Machine cycles in a frame.
    pub(crate) fn cycles_per_frame(self) -> Cycle {
        (self.standard().cycles_per_line() * self.standard().lines()).into()
    }

    pub(crate) fn seconds_per_frame(self) -> f64 {
        self.cycles_per_frame() as f64 / f64::from(self.clock_hz())
    }

    pub(crate) fn text_corner(self) -> [i32; 2] {
        self.standard().text_corner()
    }

    pub(super) fn mains_hz(self) -> u32 {
        match self {
            Self::Pal => 50,
            Self::Ntsc | Self::NtscOld => 60,
        }
    }

    pub(crate) fn standard(self) -> Standard {
        match self {
            Self::Pal => Standard::PAL,
            Self::Ntsc => Standard::NTSC,
            Self::NtscOld => Standard::NTSC_OLD,
        }
    }
}

/// The revision in each socket. The default is the original board's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chips {
    pub vic: VicRevision,
    pub sid: SidRevision,
    pub cia: CiaRevision,
}

impl Chips {
    /// Says why there is no such machine, if there is none.
    pub fn check_for(self, model: Model) -> Result<(), &'static str> {
        match (model, self.vic) {
            (Model::NtscOld, VicRevision::New) => {
                Err("the model ntsc-old has the 6567R56A, of which there is no new revision")
            }
            _ => Ok(()),
        }
    }
}

impl Machine {
    /// A machine that has just been switched on, with these chips in its sockets.
    pub fn with_chips(mut self, chips: Chips) -> Machine {
        self.board.vic.set_revision(chips.vic);
        self.board.sid.set_revision(chips.sid);
        self.board.cia1.set_revision(chips.cia);
        self.board.cia2.set_revision(chips.cia);
        self
    }

    pub fn chips(&self) -> Chips {
        let board = &self.board;
        Chips { vic: board.vic.revision(), sid: board.sid.revision(), cia: board.cia1.revision() }
    }
}
