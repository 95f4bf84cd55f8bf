//! The host's pointer as a mouse, paddles or a light pen.
//!
//! A mouse goes by how far the hand moves, so a click takes the pointer away from the desktop until
//! Alt is pressed or the window loses the focus. The others go by where the pointer is, and so does
//! BIG LIFE, which needs nothing plugged in.

use std::collections::VecDeque;

use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta};
use winit::window::{CursorGrabMode, Window};

use super::layout::PictureArea;
use crate::frontend::LiveRun;
use crate::peripherals::PortDevice;
use crate::session::Gesture;
use crate::ui::shortcuts::ALT;

#[derive(Default)]
pub struct Pointer {
    pub area: PictureArea,
    is_captured: bool,
    /// How far the mouse has moved, in pixels of the picture, and the C64 has yet to be told.
    moved: [f64; 2],
    now: Hand,
    /// Each change of the buttons gets a frame of its own, since a click may be over before the next.
    changes: VecDeque<Hand>,
    /// What the C64 was last told.
    told: Hand,
    /// The part of a step that the wheel has turned.
    wheel: f64,
    /// One step a frame is passed on: X11 can report a notch twice, and a touchpad many at once.
    has_turned: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Hand {
    /// In the window.
    place: Option<PhysicalPosition<f64>>,
    buttons: u8,
}

fn has_mouse(live_run: &LiveRun) -> bool {
    live_run.machine().ports().devices.contains(&PortDevice::Mouse)
}

impl Pointer {
    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// For the status bar.
    pub fn advice(&self, live_run: &LiveRun) -> String {
        match self.is_captured {
            true => format!(", {ALT} frees the pointer"),
            false if has_mouse(live_run) => ", click to use the mouse".into(),
            false => String::new(),
        }
    }

    pub fn button(
        &mut self,
        button: MouseButton,
        is_down: bool,
        window: &Window,
        live_run: &mut LiveRun,
    ) {
        let bit = match button {
            MouseButton::Left => 1,
            MouseButton::Right => 2,
            _ => return,
        };
        if !is_down {
            self.hold(self.now.buttons & !bit);
        } else if live_run.session().big_life_has_pointer() {
            // A click on the border only gives the window the focus.
            let place =
                self.now.place.map(|at| self.area.pixel_at(at, &live_run.machine().picture()));
            if place.is_some_and(|place| live_run.session().big_life_reaches(place)) {
                self.hold(self.now.buttons | bit);
            }
        } else if self.is_captured || !has_mouse(live_run) {
            self.hold(self.now.buttons | bit);
        } else {
            // X11 can only confine it, and macOS only lock it.
            let grab = window.set_cursor_grab(CursorGrabMode::Locked);
            match grab.or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)) {
                Ok(()) => {
                    self.is_captured = true;
                    window.set_cursor_visible(false);
                    live_run.hint(format!("the mouse is the C64's; {ALT} gives it back"));
                }
                Err(error) => live_run.notify(format!("the pointer cannot be taken: {error}")),
            }
        }
    }

    fn hold(&mut self, buttons: u8) {
        if std::mem::replace(&mut self.now.buttons, buttons) != buttons {
            self.changes.push_back(self.now);
        }
    }

    pub fn wheel(&mut self, turn: MouseScrollDelta, live_run: &mut LiveRun) {
        /// A touchpad gives pixels.
        const PIXELS_A_STEP: f64 = 60.0;
        self.wheel += match turn {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(way) => way.y / PIXELS_A_STEP,
        };
        if self.wheel.abs() >= 1.0 && !std::mem::replace(&mut self.has_turned, true) {
            live_run.make(Gesture::TurnWheel(self.wheel.signum() as i8));
        }
        self.wheel = self.wheel.fract();
    }

    pub fn release(&mut self, window: &Window) {
        self.now.buttons = 0;
        self.changes.clear();
        if std::mem::take(&mut self.is_captured) {
            // It fails only where the grab has ended already.
            let _ = window.set_cursor_grab(CursorGrabMode::None);
            window.set_cursor_visible(true);
        }
    }

    pub fn moved_by(&mut self, (x, y): (f64, f64)) {
        /// A pixel of the picture is about this many of a desktop's.
        const SCALE: f64 = 2.0;
        if self.is_captured {
            self.moved = [self.moved[0] + x / SCALE, self.moved[1] + y / SCALE];
        }
    }

    pub fn moved_to(&mut self, place: PhysicalPosition<f64>) {
        self.now.place = Some(place);
    }

    /// Tells the C64 where the pointer is, and returns the buttons.
    pub fn pass_on(&mut self, window: &Window, live_run: &mut LiveRun) -> u8 {
        self.has_turned = false;
        let devices = live_run.machine().ports().devices;
        if devices == [PortDevice::Joystick; 2] && !live_run.session().big_life_has_pointer() {
            self.release(window);
            self.told = self.now;
            return 0;
        }
        let hand = self.changes.pop_front().unwrap_or(self.now);
        let has_changed = std::mem::replace(&mut self.told, hand) != hand;
        let way = self.moved.map(|distance| distance as i32);
        self.moved = self.moved.map(f64::fract);
        if way != [0; 2] {
            live_run.make(Gesture::MovePointer(way));
        } else if let Some(place) = hand.place.filter(|_| has_changed && !has_mouse(live_run)) {
            live_run.make(Gesture::Point(self.area.pixel_at(place, &live_run.machine().picture())));
        }
        hand.buttons
    }
}
