//! The interrupt control register. The 6526's pin follows a flag one cycle late, and so does the
//! 8521's just after a read.

use super::revision::Traits;
use crate::base::interrupt::InterruptLine;
use crate::base::time::Cycle;
use serde::{Deserialize, Serialize};

pub(super) const TIMER_A: u8 = 0x01;
pub(super) const TIMER_B: u8 = 0x02;
pub(super) const ALARM: u8 = 0x04;
pub(super) const SERIAL: u8 = 0x08;
pub(super) const FLAG: u8 = 0x10;
pub(super) const SOURCES: u8 = 0x1F;
const REQUESTED: u8 = 0x80;
const SET_MASK_BITS: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Interrupts {
    flags: u8,
    mask: u8,
    /// An enabled flag was up in the last cycle, so the pin falls in the next.
    armed: bool,
    /// The register was read in the last cycle; the clearing lasts into the next.
    clearing: bool,
    /// That read found an enabled flag. Bit 7 then shows for one more cycle, without the pin.
    lingering: bool,
    /// The flags that the last read found, while they still show.
    #[serde(default)]
    lingering_flags: u8,
    /// Bit 7.
    requested: bool,
    last_read: Cycle,
    pub line: InterruptLine,
    /// When the pin last fell, until the board has taken note.
    pub fell: Option<Cycle>,
}

impl Interrupts {
    pub const AT_RESET: Self = Self {
        flags: 0,
        mask: 0,
        armed: false,
        clearing: false,
        lingering: false,
        lingering_flags: 0,
        requested: false,
        last_read: 0,
        line: InterruptLine::RELEASED,
        fell: None,
    };

    pub fn mask(&self) -> u8 {
        self.mask
    }

    /// Runs cycle `now`, in which the sources `raised` signal.
    pub fn tick(&mut self, now: Cycle, raised: u8, traits: &Traits) {
        self.flags |= raised;
        let enabled = self.flags & self.mask != 0;
        let at_once = enabled && traits.interrupts_at_once;
        if (self.armed || at_once && !self.clearing) && !self.line.is_low() {
            self.line.pull(now);
            self.fell.get_or_insert(now);
        }
        self.requested = std::mem::take(&mut self.lingering) || self.line.is_low() || at_once;
        self.armed = enabled;
        if std::mem::take(&mut self.clearing) {
            self.flags &= !traits.lost_after_read;
        } else {
            self.lingering_flags = 0;
        }
    }

    /// Whether a cycle in which no source signals changes nothing.
    pub fn is_settled(&self) -> bool {
        !self.clearing
            && self.lingering_flags == 0
            && self.requested == self.line.is_low()
            && self.armed == (self.flags & self.mask != 0)
            && (!self.armed || self.line.is_low())
    }

    /// Whether one of `sources` could pull the pin low.
    pub fn listens_to(&self, sources: u8) -> bool {
        self.mask & sources != 0 && !self.line.is_low()
    }

    /// The sources whose signal would do more than set a flag.
    pub fn would_arm(&self) -> u8 {
        if self.armed { 0 } else { self.mask }
    }

    pub fn raise(&mut self, sources: u8) {
        self.flags |= sources;
    }

    pub fn peek(&self) -> u8 {
        self.flags | self.lingering_flags | if self.requested { REQUESTED } else { 0 }
    }

    pub fn acknowledge(&mut self, now: Cycle, traits: &Traits) {
        self.lingering = self.armed || self.line.is_low();
        self.lingering_flags = self.flags & traits.outlast_a_read;
        (self.flags, self.armed, self.clearing, self.requested) = (0, false, true, false);
        self.last_read = now;
        self.line.release(now + 1);
    }

    pub fn write_mask(&mut self, now: Cycle, value: u8) {
        if value & SET_MASK_BITS != 0 {
            self.mask |= value & SOURCES;
        } else {
            self.mask &= !value;
            // An armed interrupt goes ahead, except so soon after a read: INC's second write
            // (`CIA/dd0dtest`).
            self.armed &= self.flags & self.mask != 0 || now.wrapping_sub(self.last_read) != 2;
        }
    }
}
