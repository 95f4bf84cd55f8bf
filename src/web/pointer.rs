//! The mouse or a finger on the page's screen.

use std::collections::VecDeque;

use wasm_bindgen::prelude::*;

use super::player::Machine;
use crate::peripherals::PortDevice;
use crate::session::Gesture;

/// A pixel of the picture is about this many of a page's.
const SCALE: f64 = 2.0;
/// The left one and the right one, as the web numbers them too.
const BUTTONS: u8 = 0b11;

#[derive(Default)]
pub struct Pointer {
    /// Each change of the buttons gets a frame of its own, since a click may be over before the next.
    waiting: VecDeque<(Option<[i32; 2]>, u8)>,
    buttons: u8,
    /// How far a 1351 has moved, and the C64 has yet to be told.
    moved: [f64; 2],
}

impl Pointer {
    fn note(&mut self, place: Option<[i32; 2]>, buttons: u8) {
        let count = self.waiting.len();
        let before = |back| count.checked_sub(back).map_or(self.buttons, |at| self.waiting[at].1);
        if before(1) == buttons && before(2) == buttons {
            self.waiting.pop_back();
        }
        self.waiting.push_back((place, buttons));
    }
}

#[wasm_bindgen]
impl Machine {
    /// The pointer is over this pixel of the picture, with these buttons down.
    pub fn point(&mut self, x: i32, y: i32, buttons: u8) {
        let session = self.run.session();
        let is_beside_big_life = session.big_life_has_pointer()
            && !session.big_life_reaches([x, y])
            && self.pointer.buttons == 0;
        if self.uses_pointer() && !is_beside_big_life {
            self.pointer.note(Some([x, y]), buttons & BUTTONS);
        } else if self.pointer.buttons != 0 || !self.pointer.waiting.is_empty() {
            self.pointer.note(None, 0);
        }
    }

    /// The same for a 1351, which goes by how far the hand moves.
    #[wasm_bindgen(js_name = moveMouse)]
    pub fn move_mouse(&mut self, x: f64, y: f64, buttons: u8) {
        let [old_x, old_y] = self.pointer.moved;
        self.pointer.moved = [old_x + x / SCALE, old_y + y / SCALE];
        self.pointer.note(None, buttons & BUTTONS);
    }

    /// Upwards is positive.
    #[wasm_bindgen(js_name = turnWheel)]
    pub fn turn_wheel(&mut self, steps: i8) {
        self.run.make(Gesture::TurnWheel(steps));
    }

    /// Whether a 1351 is plugged in.
    #[wasm_bindgen(getter = hasMouse)]
    pub fn has_mouse(&self) -> bool {
        self.run.machine().ports().devices.contains(&PortDevice::Mouse)
    }

    /// Whether the wheel does anything.
    #[wasm_bindgen(getter = hasWheel)]
    pub fn has_wheel(&self) -> bool {
        self.run.session().big_life_has_pointer()
    }

    /// Whether the pointer does anything.
    #[wasm_bindgen(getter = usesPointer)]
    pub fn uses_pointer(&self) -> bool {
        self.has_wheel() || self.run.machine().ports().devices != [PortDevice::Joystick; 2]
    }
}

impl Machine {
    /// Before each frame.
    pub(super) fn pass_pointer_on(&mut self) {
        let way = self.pointer.moved.map(|distance| distance as i32);
        self.pointer.moved = self.pointer.moved.map(f64::fract);
        if way != [0; 2] {
            self.run.make(Gesture::MovePointer(way));
        }
        if let Some((place, buttons)) = self.pointer.waiting.pop_front() {
            place.into_iter().for_each(|place| self.run.make(Gesture::Point(place)));
            (self.pointer.buttons, self.hands.buttons) = (buttons, buttons);
        }
    }
}
