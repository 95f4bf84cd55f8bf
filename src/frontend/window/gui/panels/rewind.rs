//! A slider over the recent past. Nothing is given up until the user goes on from a moment.

use egui::{Align, Align2, Key, Layout, Rect, Slider, Ui, vec2};

use super::Work;
use crate::base::time::Cycle;
use crate::frontend::LiveRun;
use crate::frontend::window::gui::style::{self, BAR, BODY, TEXT};
use crate::machine::Machine;

const HEIGHT: f32 = 70.0;
/// About the time between two states that are kept, in seconds.
const STEP: f64 = 0.1;

pub struct Rewind {
    present: Cycle,
    was_paused: bool,
    /// From the present, so zero or less.
    seconds: f64,
    /// It has the picture of that moment.
    pub glimpse: Option<Box<Machine>>,
}

impl Rewind {
    pub fn begin(run: &mut LiveRun) -> Rewind {
        Rewind {
            present: run.machine().cycle(),
            was_paused: run.set_paused(true),
            seconds: 0.0,
            glimpse: None,
        }
    }

    pub fn end(&self, run: &mut LiveRun) {
        run.set_paused(self.was_paused);
    }

    pub fn show(&mut self, ui: &mut Ui, room: &mut Rect, work: &mut Work) {
        // Something else has moved the machine, such as a file that was dropped.
        work.is_done |= work.run.machine().cycle() != self.present;
        let clock = f64::from(work.run.machine().model().clock_hz());
        let earliest =
            work.run.session().earliest_moment().unwrap_or(self.present).min(self.present);
        let length = (self.present - earliest) as f64 / clock;

        let dock = room.with_min_y(room.bottom() - HEIGHT);
        room.max.y = dock.top();
        ui.painter().rect_filled(dock, 0.0, BAR);
        let inside = dock.shrink2(vec2(14.0, 4.0));
        let (upper, lower) = inside.split_top_bottom_at_fraction(0.5);
        let mut track = style::part(ui, "rewind", upper, Layout::left_to_right(Align::Center));
        track.spacing_mut().slider_width = upper.width().max(10.0);
        let slider =
            Slider::new(&mut self.seconds, -length..=0.0).show_value(false).smart_aim(false);
        let slider = track.add(slider.step_by(STEP).trailing_fill(true));
        style::focus_if_none(&slider);
        let is_past = self.seconds < -STEP / 2.0;
        let moment = self.present.saturating_sub((-self.seconds * clock) as Cycle).max(earliest);
        if slider.changed() {
            self.glimpse =
                is_past.then(|| work.run.session().glimpse(moment)).flatten().map(Box::new);
        }

        let ui =
            &mut style::part(ui, "rewind's buttons", lower, Layout::right_to_left(Align::Center));
        let enter = slider.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if style::toggle(ui, "Go on from here", true).clicked() || enter {
            if is_past && !work.is_done {
                work.run.rewind_to(moment);
            }
            (self.was_paused, work.is_done) = (false, true);
        }
        work.is_done |= style::button(ui, "Cancel").clicked();
        let text = match is_past {
            true => format!("{:.1} seconds ago", -self.seconds),
            false => format!("Drag left to go back, up to {length:.0} s"),
        };
        let text = style::one_line(ui, &text, BODY, ui.available_width());
        style::put_text(ui.painter(), lower.left_center(), Align2::LEFT_CENTER, text, TEXT);
    }
}
