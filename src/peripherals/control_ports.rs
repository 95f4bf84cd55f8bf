//! The devices of the control ports that follow the host's pointer.
//!
//! The SID measures a port's two POT lines once in 512 cycles, and bits 6 and 7 of CIA 1's port A
//! choose the port. Buttons close the joystick's lines.
//!
//! **Sources:** the 1351's manual; `SID/paddles`.

use serde::{Deserialize, Serialize};

use crate::base::time::Cycle;

const MEASUREMENT: Cycle = 512;
const NOTHING: u8 = 0xFF;
/// A driver takes a move of 32 or more between two looks for one backwards. This makes 24 a frame.
const CYCLES_PER_COUNT: Cycle = 820;
/// The part of the picture over which the paddles turn from end to end: about the text's.
const PADDLE_AREA: [(i32, i32); 2] = [(32, 320), (32, 200)];

const UP: u8 = 0x01;
const LEFT: u8 = 0x04;
const RIGHT: u8 = 0x08;
const FIRE: u8 = 0x10;

/// What is plugged into a control port. The joystick's lines work beside any of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PortDevice {
    /// A joystick alone.
    #[default]
    Joystick,
    /// Commodore's 1351.
    Mouse,
    /// A pair: the first follows the pointer from left to right, and the second from top to bottom.
    Paddles,
    /// Only port 1 has the line for it.
    LightPen,
}

impl PortDevice {
    /// The joystick lines that it closes for these buttons.
    pub(crate) fn lines(self, buttons: u8) -> u8 {
        let [first, second] = match self {
            PortDevice::Joystick => [0, 0],
            PortDevice::Mouse => [FIRE, UP],
            PortDevice::Paddles => [LEFT, RIGHT],
            PortDevice::LightPen => [UP, LEFT],
        };
        (buttons & 1) * first + (buttons >> 1 & 1) * second
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ControlPorts {
    pub devices: [PortDevice; 2],
    /// In pixels of the picture. For a mouse it has no bounds.
    pointer: [i32; 2],
    /// The left one is bit 0.
    pub buttons: u8,
    /// Where the mouse's counters were when the pointer last moved, and when that was.
    mouse: [i32; 2],
    moved_at: Cycle,
    /// A bit for each port: as at the end of the last measurement, and since.
    chosen: [u8; 2],
    chosen_at: Cycle,
}

impl Default for ControlPorts {
    fn default() -> ControlPorts {
        let middle = PADDLE_AREA.map(|(start, length)| start + length / 2);
        ControlPorts {
            devices: Default::default(),
            pointer: middle,
            buttons: 0,
            mouse: middle,
            moved_at: 0,
            chosen: [0b11; 2],
            chosen_at: 0,
        }
    }
}

impl ControlPorts {
    pub fn pointer(&self) -> [i32; 2] {
        self.pointer
    }

    pub fn point(&mut self, now: Cycle, pointer: [i32; 2]) {
        let last_count = now - now % CYCLES_PER_COUNT;
        (self.mouse, self.moved_at) = (self.counters(now), last_count);
        self.pointer = pointer;
    }

    /// Whether the mouse's counters have yet to catch up with the pointer.
    pub fn is_moving(&self, now: Cycle) -> bool {
        self.devices.contains(&PortDevice::Mouse) && self.counters(now) != self.pointer
    }

    fn counters(&self, now: Cycle) -> [i32; 2] {
        let reach = (now.saturating_sub(self.moved_at) / CYCLES_PER_COUNT).min(1 << 30) as i32;
        let way = |axis: usize| self.pointer[axis].wrapping_sub(self.mouse[axis]);
        [0, 1].map(|axis| self.mouse[axis].wrapping_add(way(axis).clamp(-reach, reach)))
    }

    /// The joystick lines that the buttons close in a port.
    pub fn lines(&self, port: usize) -> u8 {
        self.devices[port].lines(self.buttons)
    }

    #[inline]
    pub fn has_pots(&self) -> bool {
        self.devices.iter().any(|device| matches!(device, PortDevice::Mouse | PortDevice::Paddles))
    }

    /// `port_a` is CIA 1's.
    pub fn choose(&mut self, now: Cycle, port_a: u8) {
        (self.chosen, self.chosen_at) = ([self.measured(now), port_a >> 6], now);
    }

    fn measured(&self, now: Cycle) -> u8 {
        self.chosen[usize::from(self.chosen_at / MEASUREMENT < now / MEASUREMENT)]
    }

    /// What POTX or POTY reads. Of two ports at once, the lower resistance decides.
    pub fn pot(&self, now: Cycle, axis: usize) -> u8 {
        let chosen =
            self.devices.iter().zip([1, 2]).filter(|(_, bit)| self.measured(now) & bit != 0);
        let value = |(device, _): (&PortDevice, u8)| match device {
            PortDevice::Mouse => {
                let count = self.counters(now - now % MEASUREMENT)[axis];
                let count = if axis == 0 { count } else { count.wrapping_neg() };
                0x40 + 2 * (count as u8 & 0x3F)
            }
            PortDevice::Paddles => {
                let (start, length) = PADDLE_AREA[axis];
                let turned = self.pointer[axis].clamp(start, start + length - 1) - start;
                NOTHING - (turned * 255 / (length - 1)) as u8
            }
            _ => NOTHING,
        };
        chosen.map(value).min().unwrap_or(NOTHING)
    }
}
