//! The lines of the two joystick ports, from keys and gamepads.

use std::ops::Range;

use crate::base::time::Cycle;

/// The shortest push, for games that look every other frame.
const TAP: Cycle = 40_000;

#[derive(Default)]
pub struct Joysticks {
    pub gamepads: [u8; 2],
    pub swapped: bool,
    /// Lines pushed since the machine last looked.
    fresh: [u8; 2],
    /// Those pushed lately, and the time for which they hold.
    tapped: ([u8; 2], Range<Cycle>),
}

impl Joysticks {
    pub fn push(&mut self, lines: [u8; 2]) {
        self.fresh = [0, 1].map(|port| self.fresh[port] | lines[port]);
    }

    /// The lines at `now`, while keys hold those in `held`.
    pub fn lines(&mut self, held: [u8; 2], now: Cycle) -> [u8; 2] {
        if self.fresh != [0; 2] {
            self.tapped = (std::mem::take(&mut self.fresh), now..now + TAP);
        }
        self.tapped.0 = if self.tapped.1.contains(&now) { self.tapped.0 } else { [0; 2] };
        let ports = if self.swapped { [1, 0] } else { [0, 1] };
        ports.map(|port| without_opposites(held[port] | self.tapped.0[port] | self.gamepads[port]))
    }
}

/// A stick cannot point both ways, and some games crash if it does.
fn without_opposites(lines: u8) -> u8 {
    [0b0011, 0b1100]
        .into_iter()
        .fold(lines, |lines, pair| if lines & pair == pair { lines & !pair } else { lines })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_lasts_two_frames_in_the_chosen_port() {
        let mut joysticks = Joysticks { swapped: true, ..Joysticks::default() };
        joysticks.push([0, 1]);
        let lines = [0, 20_000, 40_000].map(|now| joysticks.lines([0; 2], now));
        assert_eq!(lines, [[1, 0], [1, 0], [0, 0]]);
    }

    #[test]
    fn opposite_directions_cancel() {
        let mut joysticks = Joysticks { gamepads: [0b00100, 0], ..Joysticks::default() };
        assert_eq!(joysticks.lines([0b11001, 0], 0), [0b10001, 0]);
    }
}
