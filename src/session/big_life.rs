//! What a session does for a running BIG LIFE: the pointer, and copying.

use super::Session;
use super::input::keys::Inputs;
use super::kernal::Kernal;
use crate::base::time::Cycle;
use crate::life::big_life::{self, Running};
use crate::machine::Machine;
use crate::media::pattern::Pattern;
use crate::peripherals::PortDevice;

/// BIG LIFE has long finished moving its fields about by then.
const COPY_PATIENCE: Cycle = 2_000_000;

/// What goes onto the clipboard.
pub enum Copied {
    Screen(String),
    Pattern(Pattern),
}

impl Copied {
    pub fn text(&self) -> String {
        match self {
            Copied::Screen(text) => text.trim_end().to_owned() + "\n",
            Copied::Pattern(pattern) => pattern.to_rle(),
        }
    }
}

impl std::fmt::Display for Copied {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Copied::Screen(_) => write!(f, "the screen's text"),
            Copied::Pattern(pattern) => {
                write!(f, "the RLE of {} live cells", pattern.cells().len())
            }
        }
    }
}

/// RUN/STOP with RESTORE ends the program without its knowing.
pub(super) fn running(machine: &Machine) -> Option<Running<'_>> {
    Running::in_ram(machine.ram()).filter(|_| Kernal::of(machine).cursor_row().is_none())
}

impl Session {
    /// Whether the pointer is BIG LIFE's, with nothing plugged in for it. The session then puts the
    /// program's own pointer in place, and closes the lines that a 1351 in port 1 would.
    pub fn big_life_has_pointer(&self) -> bool {
        self.machine.ports().devices == [PortDevice::Joystick; 2]
            && running(&self.machine).is_some()
    }

    /// Whether BIG LIFE's pointer can go to this pixel of the picture.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a window has a pointer"))]
    pub fn big_life_reaches(&self, place: [i32; 2]) -> bool {
        big_life::is_on_screen(self.in_text_area(place))
    }

    fn in_text_area(&self, place: [i32; 2]) -> [i32; 2] {
        let corner = self.machine.model().text_corner();
        [0, 1].map(|axis| place[axis].saturating_sub(corner[axis]))
    }

    pub(super) fn point(&mut self, place: [i32; 2]) {
        self.machine.point(place);
        if self.big_life_has_pointer() {
            let place = self.in_text_area(place);
            big_life::point(&mut self.machine, place);
        }
    }

    /// The lines of port 1 that the pointer's buttons close for BIG LIFE.
    pub(super) fn big_life_buttons(&self, inputs: Inputs) -> u8 {
        let is_meant = inputs.buttons != 0 && self.big_life_has_pointer();
        if is_meant { PortDevice::Mouse.lines(inputs.buttons) } else { 0 }
    }

    /// BIG LIFE's pattern while it runs, and otherwise the screen.
    pub fn copy(&self) -> Copied {
        let pattern = running(&self.machine).and_then(|program| {
            program.pattern().or_else(|| {
                let mut later = self.machine.clone();
                let frames = COPY_PATIENCE / later.model().cycles_per_frame();
                (0..frames).find_map(|_| {
                    later.run_until(later.next_frame_end());
                    running(&later)?.pattern()
                })
            })
        });
        pattern.map_or_else(|| Copied::Screen(self.screen_text()), Copied::Pattern)
    }
}
