//! The status bar, where a click works what a word tells of, and the messages above it.

use egui::{Align, Align2, Color32, Layout, Rect, Response, Sense, Ui, vec2};

use super::Glance;
use super::style::{self, ACCENT, BAR, BUTTON, FAINT, LIGHT_OFF, LIGHT_ON, SMALL, TEXT};
use crate::session::Turbo;
use crate::ui::menus::{Choice, Panel};
use crate::ui::shortcuts::{
    Action, DesktopAction as Desktop, MachineAction as Machine, trigger_for,
};
use crate::ui::status::Mode;

const MARGIN: f32 = 8.0;
/// About as wide as a letter of a message is.
const COLUMN: f32 = 6.6;
pub const NOTICE_ROWS: usize = 6;

pub fn notice_columns(width: f32) -> usize {
    ((width / COLUMN) as usize).saturating_sub(6).clamp(20, 110)
}

pub fn show(ui: &mut Ui, strip: Rect, glance: &Glance) -> Option<Choice> {
    ui.painter().rect_filled(strip, 0.0, BAR);
    let ui = &mut style::part(
        ui,
        "status",
        strip.shrink2(vec2(2.0, 0.0)),
        Layout::right_to_left(Align::Center),
    );
    ui.spacing_mut().item_spacing.x = 0.0;
    let Glance { status, settings, .. } = glance;
    let mut choice = None;
    let mut switch = |ui: &mut Ui, text: &str, colour, action: Action, effect: &str| {
        let key = trigger_for(action).map(|key| format!("  ({key})")).unwrap_or_default();
        if word(ui, text, colour, 0.0).on_hover_text(format!("{effect}{key}")).clicked() {
            choice = Some(Choice::Do(action));
        }
    };

    if strip.width() > 480.0 {
        switch(ui, "F12 keyboard", FAINT, Action::Help, "Show the C64's keyboard");
    }
    let turbo = if status.turbo == Turbo::Off { FAINT } else { TEXT };
    switch(ui, &status.turbo(), turbo, Action::Machine(Machine::Turbo), "Turbo on or off");
    let (colour, action, effect) = match status.mode {
        Mode::Paused => (ACCENT, Machine::Pause, "Go on"),
        Mode::Warp if glance.is_warp_chosen => (ACCENT, Machine::Warp, "End warp"),
        _ => (TEXT, Machine::Pause, "Pause"),
    };
    switch(ui, &status.pace(), colour, Action::Machine(action), effect);
    let modes = [
        (status.muted, "muted", Action::Machine(Machine::Mute)),
        (status.filming, "GIF", Action::Machine(Machine::Gif)),
        (settings.joystick_keys, "joystick keys", Action::Desktop(Desktop::JoystickKeys)),
        (settings.swap_joysticks, "ports swapped", Action::Desktop(Desktop::SwapJoysticks)),
        (settings.positional_keys, "positional keys", Action::Desktop(Desktop::PositionalKeys)),
        (glance.shift_lock, "SHIFT LOCK", Action::Desktop(Desktop::ShiftLock)),
    ];
    for (_, name, action) in modes.into_iter().filter(|(is_on, ..)| *is_on) {
        switch(ui, name, ACCENT, action, "Switch this off");
    }
    if let Some((is_down, counter)) = status.tape {
        let (text, effect) = if is_down { (" PLAY", "Press STOP") } else { ("", "Press PLAY") };
        switch(
            ui,
            &format!("tape {counter:03}{text}"),
            TEXT,
            Action::Machine(Machine::TapeKey),
            effect,
        );
    }
    if glance.records_sound
        && word(ui, "WAV", ACCENT, 0.0).on_hover_text("End the recording").clicked()
    {
        choice = Some(Choice::RecordSound);
    }
    if !glance.advice.is_empty() {
        ui.add(
            egui::Label::new(egui::RichText::new(&glance.advice).font(SMALL).color(FAINT))
                .truncate(),
        );
        ui.add_space(MARGIN);
    }
    let drive = ui.with_layout(Layout::left_to_right(Align::Center), |ui| show_drive(ui, glance));
    choice.or(drive.inner)
}

fn show_drive(ui: &mut Ui, Glance { status, .. }: &Glance) -> Option<Choice> {
    let (is_lit, track) = status.drive?;
    let disk = word(ui, status.disk.as_deref().unwrap_or("no disk"), TEXT, 22.0);
    let light =
        Rect::from_center_size(disk.rect.left_center() + vec2(MARGIN + 7.0, 0.0), vec2(14.0, 6.0));
    ui.painter().rect_filled(light, 2.0, if is_lit { LIGHT_ON } else { LIGHT_OFF });
    let track = style::one_line(ui, &format!("track {track}"), SMALL, f32::INFINITY);
    if track.size().x + MARGIN < ui.available_width() {
        style::put_text(ui.painter(), disk.rect.right_center(), Align2::LEFT_CENTER, track, FAINT);
    }
    let disk = disk.on_hover_text(format!("The directory of drive {}", status.unit.device()));
    disk.clicked().then_some(Choice::Show(Panel::Directory(status.unit)))
}

/// With `indent` of room before it.
fn word(ui: &mut Ui, text: &str, colour: Color32, indent: f32) -> Response {
    let text = style::one_line(ui, text, SMALL, ui.available_width() - indent - 2.0 * MARGIN);
    let size = vec2(text.size().x + indent + 2.0 * MARGIN, ui.max_rect().height());
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    if response.hovered() {
        ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), 4.0, BUTTON);
    }
    style::put_text(
        ui.painter(),
        rect.right_center() - vec2(MARGIN, 0.0),
        Align2::RIGHT_CENTER,
        text,
        colour,
    );
    response
}

/// At the foot of `room`. Clicks go through them.
pub fn show_notices(ui: &Ui, room: Rect, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    let text = ui.painter().layout(
        lines.join("\n"),
        SMALL,
        ACCENT,
        (room.width() - 4.0 * MARGIN).max(0.0),
    );
    let corner = room.left_bottom() + vec2(2.0, -1.6) * MARGIN;
    let rect = Align2::LEFT_BOTTOM.anchor_size(corner, text.size());
    ui.painter().rect_filled(rect.expand2(vec2(MARGIN, 5.0)), 5.0, BAR.gamma_multiply(0.95));
    ui.painter().galley(rect.min, text, ACCENT);
}
