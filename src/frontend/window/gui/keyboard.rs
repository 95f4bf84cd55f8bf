//! A C64's keyboard to click, with the host's key under each legend.

use egui::{Align, Align2, FontId, Id, Layout, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::style::{self, ACCENT, BAR, FUNCTION_KEY_CAP, KEY_CAP, LIT, TEXT};
use super::{Glance, glyphs};
use crate::frontend::window::keyboard::keymap;
use crate::media::petscii;
use crate::session::input::keys::{Chord, Inputs, Key};
use crate::ui::keys::MODIFIERS;
use crate::ui::menus::{Choice, Panel};
use crate::ui::shortcuts::{Action, DesktopAction, trigger_for};

const SHIFT_LOCK: Action = Action::Desktop(DesktopAction::ShiftLock);
/// Of a key that types nothing with that modifier.
const NO_CODE: u8 = 0xFF;
const HEADER: f32 = 38.0;
const MARGIN: f32 = 10.0;
/// The keyboard's width and a row's height, in quarters of a letter key's width.
const WIDTH: f32 = 74.0;
const ROW: f32 = 3.6;

/// A C64's keyboard: each key's legend, which is its name too, and its width in quarters.
#[rustfmt::skip]
const ROWS: [&[(&str, usize)]; 5] = [
    &[("← 1 2 3 4 5 6 7 8 9 0 + - £", 4), ("HOME DEL", 5), ("f1", 4)],
    &[("CTRL", 6), ("Q W E R T Y U I O P @ * ↑", 4), ("RESTORE", 8), ("f3", 4)],
    &[("STOP LOCK", 5), ("A S D F G H J K L : ; =", 4), ("RETURN", 8), ("f5", 4)],
    &[("C=", 4), ("SHIFT", 7), ("Z X C V B N M , . /", 4), ("SHIFT", 7), ("DOWN", 5), ("RIGHT", 5), ("f7", 4)],
    &[("", 11), ("SPACE", 36)],
];
/// Where the function keys stand, in quarters.
const FUNCTION_KEYS: usize = 70;

#[derive(Default)]
pub struct OnScreenKeyboard {
    /// Down until the next key has been clicked.
    latched: Inputs,
    pressed: Inputs,
}

impl OnScreenKeyboard {
    pub fn held(&self) -> Inputs {
        self.latched | self.pressed
    }

    /// Takes its place from the foot of `room`.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Rect, glance: &Glance) -> Option<Choice> {
        let by_height = (room.height() * 0.55 - HEADER) / (ROW * ROWS.len() as f32);
        let quarter = ((room.width() - 2.0 * MARGIN) / WIDTH).min(by_height).clamp(4.0, 13.0);
        let keys = vec2(WIDTH, ROW * ROWS.len() as f32) * quarter;
        let dock = room.with_min_y((room.bottom() - keys.y - HEADER - 4.0).round());
        room.max.y = dock.top();
        ui.painter().rect_filled(dock, 0.0, BAR);

        let corner = pos2(dock.center().x - keys.x / 2.0, dock.top() + HEADER);
        let header = Rect::from_min_size(corner - vec2(0.0, HEADER), vec2(keys.x - 3.0, HEADER));
        let mut choice = show_header(ui, header, glance.settings.positional_keys);
        let was_pressed = std::mem::take(&mut self.pressed);
        for (number, row) in ROWS.into_iter().enumerate() {
            let mut column = 0;
            for (legend, width) in keys_of(row) {
                column = if is_function_key(legend) { FUNCTION_KEYS } else { column };
                let place = corner + vec2(column as f32, number as f32 * ROW) * quarter;
                let cap = Rect::from_min_size(
                    place,
                    vec2(width as f32, ROW) * quarter - Vec2::splat(quarter * 0.3),
                );
                if !legend.is_empty() {
                    choice = choice.or(self.show_key(
                        ui,
                        Id::new((number, column)),
                        cap,
                        legend,
                        glance,
                    ));
                }
                column += width;
            }
        }
        if was_pressed != Inputs::default() && self.pressed == Inputs::default() {
            self.latched = Inputs::default();
        }
        choice
    }

    fn show_key(
        &mut self,
        ui: &Ui,
        id: Id,
        cap: Rect,
        legend: &str,
        glance: &Glance,
    ) -> Option<Choice> {
        let response = ui.interact(cap, id, Sense::CLICK | Sense::DRAG);
        let own = Inputs::named(legend).unwrap_or_default();
        let is_modifier = own.keys & MODIFIERS != 0;
        if response.secondary_clicked() || response.clicked() && is_modifier {
            self.latched.keys ^= own.keys;
        } else if !is_modifier
            && response.is_pointer_button_down_on()
            && ui.input(|i| i.pointer.primary_down())
        {
            self.pressed = own;
        }

        let down = self.held() | glance.held;
        let is_down = down.keys & own.keys != 0 || down.restore && own.restore;
        let fill = match legend {
            _ if is_down || legend == "LOCK" && glance.shift_lock => LIT,
            _ if is_function_key(legend) => FUNCTION_KEY_CAP,
            _ => KEY_CAP,
        };
        let fill = if response.hovered() { fill.lerp_to_gamma(TEXT, 0.15) } else { fill };
        ui.painter().rect_filled(cap, cap.height() / 8.0, fill);

        let modifier =
            [Key::COMMODORE, Key::SHIFT].into_iter().find(|key| down.keys & key.bit() != 0);
        let chord = Key::named(legend).map(|key| Chord { key, modifier });
        let glyph = chord.filter(|_| modifier.is_some() && legend.chars().count() == 1);
        if let Some(code) =
            glyph.map(Chord::code).filter(|&code| code != NO_CODE).and_then(petscii::to_screen_code)
        {
            let size = glyphs::sharp_size(ui, cap.height() * 0.6);
            glyphs::paint(
                ui,
                cap.center() - Vec2::splat(size / 2.0),
                size,
                &[code],
                glance.charset,
                TEXT,
            );
        } else {
            show_legend(ui, cap, legend, host_key(legend, glance.settings.positional_keys));
        }
        (legend == "LOCK" && response.clicked()).then_some(Choice::Do(SHIFT_LOCK))
    }
}

fn show_header(ui: &mut Ui, rect: Rect, positional: bool) -> Option<Choice> {
    let ui = &mut style::part(ui, "keyboard", rect, Layout::right_to_left(Align::Center));
    let close = style::close_button(ui).clicked().then_some(Choice::Do(Action::Help));
    let shortcuts =
        style::button(ui, "All shortcuts…").clicked().then_some(Choice::Show(Panel::Shortcuts));
    let advice = match positional {
        true => "Each key is where a C64 has it; in yellow, its place on a US keyboard.",
        false => "Type what is on your keys, or click. In yellow, your key for the C64's.",
    };
    let advice = if ui.available_width() < 420.0 { "In yellow, your keys." } else { advice };
    let advice = style::one_line(ui, advice, style::SMALL, ui.available_width());
    style::put_text(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, advice, style::FAINT);
    close.or(shortcuts)
}

fn show_legend(ui: &Ui, cap: Rect, legend: &str, host: Option<String>) {
    let write = |text: &str, drop: f32, colour| {
        let share = if text.chars().count() > 2 { 0.35 } else { 0.44 };
        let font = FontId::proportional((cap.height() * share).round().max(7.0));
        ui.painter().text(
            cap.center() + vec2(0.0, drop * cap.height()),
            Align2::CENTER_CENTER,
            text,
            font,
            colour,
        );
    };
    write(legend, if host.is_some() { -0.2 } else { 0.0 }, TEXT);
    host.inspect(|host| write(host, 0.22, ACCENT));
}

fn is_function_key(legend: &str) -> bool {
    legend.starts_with('f')
}

/// The host's key for a legend, unless it has the same printed on it.
fn host_key(legend: &str, positional: bool) -> Option<String> {
    if legend == "LOCK" {
        return trigger_for(SHIFT_LOCK).map(|trigger| trigger.to_string());
    }
    keymap::label_for(legend, positional).filter(|label| !label.eq_ignore_ascii_case(legend))
}

fn keys_of(row: &[(&'static str, usize)]) -> impl Iterator<Item = (&'static str, usize)> {
    row.iter().flat_map(|&(legends, width)| legends.split(' ').map(move |legend| (legend, width)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_the_picture_can_be_reached_in_either_keymap() {
        let legends = ROWS.iter().flat_map(|row| keys_of(row)).map(|(legend, _)| legend);
        for legend in legends.filter(|legend| !["", "LOCK"].contains(legend)) {
            for positional in [false, true] {
                assert!(keymap::label_for(legend, positional).is_some(), "{legend}");
            }
        }
    }

    #[test]
    fn a_legend_has_the_key_that_is_bound_to_it() {
        for (legend, symbolic, positional) in [
            ("£", "\\", "End"),
            ("←", "_", "`"),
            ("C=", "Tab", "Ctrl"),
            ("CTRL", "", "Tab"),
            ("STOP", "Esc", "Esc"),
            (":", "", ";"),
            ("A", "", ""),
        ] {
            let shown = [false, true].map(|mode| host_key(legend, mode).unwrap_or_default());
            assert_eq!(shown, [symbolic, positional], "{legend}");
        }
    }
}
