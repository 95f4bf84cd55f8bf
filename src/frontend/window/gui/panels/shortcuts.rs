//! Every shortcut, on one page.

use egui::{Align2, Sense, Ui, vec2};

use super::scrolling;
use crate::frontend::window::gui::style::{self, ACCENT, SMALL, TEXT};
use crate::ui::shortcuts::{HOME_LETTER, RESTORE_LETTER, SHORTCUTS, Trigger};

const COLUMN: f32 = 215.0;
const KEY_WIDTH: f32 = 50.0;

pub fn show(ui: &mut Ui) {
    let more = [(Trigger::Alt(HOME_LETTER), "CLR/HOME"), (Trigger::Alt(RESTORE_LETTER), "RESTORE")];
    let entries: Vec<_> =
        SHORTCUTS.iter().map(|&(trigger, _, label)| (trigger, label)).chain(more).collect();
    scrolling(ui, 0.0, |ui| {
        let columns = ((ui.available_width() / COLUMN) as usize).max(1);
        let (rows, width) =
            (entries.len().div_ceil(columns), ui.available_width() / columns as f32);
        ui.spacing_mut().item_spacing.y = 0.0;
        for row in 0..rows {
            // The arrow keys scroll by going from row to row.
            let (rect, response) = ui.allocate_exact_size(
                vec2(ui.available_width(), 23.0),
                Sense::focusable_noninteractive(),
            );
            style::focus_if_none(&response);
            if style::follow_focus(ui, &response) && columns == 1 {
                ui.painter().rect_filled(rect, 4.0, style::BUTTON);
            }
            for (column, (trigger, label)) in entries.iter().skip(row).step_by(rows).enumerate() {
                let place = rect.left_center() + vec2(column as f32 * width, 0.0);
                ui.painter().text(place, Align2::LEFT_CENTER, trigger, SMALL, ACCENT);
                let label = label.trim_end_matches('…');
                ui.painter().text(
                    place + vec2(KEY_WIDTH, 0.0),
                    Align2::LEFT_CENTER,
                    label,
                    SMALL,
                    TEXT,
                );
            }
        }
        ui.add_space(10.0);
        style::remark(
            ui,
            "Drop a file on the window to start it. Esc closes a menu or a panel, and stops a paste.",
        );
    });
}
