//! A disk's directory as the C64 lists it, and the other disks that are ready for the drive.

use egui::{Align, Color32, Frame, Layout, Sense, Ui, vec2};

use super::{Work, scrolling};
use crate::frontend::window::gui::glyphs::{self, REVERSE};
use crate::frontend::window::gui::style;
use crate::media::disk::{Disk, Entry, FileType};
use crate::media::petscii::Charset;
use crate::serial::Unit;
use crate::session::picture::Palette;
use crate::ui::menus::{Choice, Question};

/// The widest line, but for a file of more than 999 blocks.
const COLUMNS: f32 = 29.0;
const FOOTER: f32 = 34.0;
const WHITE: usize = 1;
const BLUE: usize = 6;
const YELLOW: usize = 7;
const LIGHT_BLUE: usize = 14;

pub struct Directory {
    unit: Unit,
    is_lower_case: bool,
}

impl Directory {
    pub fn of(unit: Unit) -> Directory {
        Directory { unit, is_lower_case: false }
    }

    pub fn title(&self) -> String {
        format!("Drive {}", self.unit.device())
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Work) {
        if self.unit == Unit::Eight {
            scrolling(ui, ui.available_height() * 0.75, |ui| show_disks(ui, work));
        }
        let session = work.run.session();
        let mut advice = "The drive is empty.".to_owned();
        if let Some(disk) = session.disk(self.unit) {
            let directory = disk.directory();
            advice = match directory.fault {
                Some(fault) => format!("It breaks off here: {fault}"),
                None if directory.entries.iter().any(can_start) => {
                    "Click a program to start it.".into()
                }
                None => "There is no program on this disk.".into(),
            };
            if let Some(entry) = self.show_listing(ui, disk, &directory.entries, session.palette) {
                let result = work.run.start(|host| host.start_file(self.unit, entry));
                work.run.report(result);
                work.is_done = true;
            }
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if style::button(ui, "Insert…").clicked() {
                    let question = [Question::Insert, Question::InsertIntoNine][self.unit.index()];
                    work.choice = Some(Choice::Ask(question));
                }
                let case = style::toggle(ui, "Lower case", self.is_lower_case);
                self.is_lower_case ^= case.clicked();
                style::focus_if_none(&case);
                let advice = style::one_line(ui, &advice, style::SMALL, ui.available_width());
                let place = ui.max_rect().left_center();
                style::put_text(
                    ui.painter(),
                    place,
                    egui::Align2::LEFT_CENTER,
                    advice,
                    style::FAINT,
                );
            });
        });
    }

    /// Returns the program that was chosen.
    fn show_listing<'a>(
        &self,
        ui: &mut Ui,
        disk: &Disk,
        entries: &'a [Entry],
        palette: Palette,
    ) -> Option<&'a Entry> {
        let colour = |number: usize| {
            let [red, green, blue] = palette.colours()[number];
            Color32::from_rgb(red, green, blue)
        };
        let charset = if self.is_lower_case { Charset::Lower } else { Charset::Upper };
        let mut chosen = None;
        let lines = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let size = glyphs::sharp_size(ui, (ui.available_width() / COLUMNS).min(16.0));
            for (place, line) in disk.listing(entries).into_iter().enumerate() {
                let program = entries.get(place.wrapping_sub(1)).filter(|entry| can_start(entry));
                let sense = if program.is_some() { Sense::click() } else { Sense::hover() };
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), size), sense);
                let mut is_lit = false;
                if program.is_some() {
                    style::focus_if_none(&response);
                    is_lit = style::follow_focus(ui, &response)
                        || response.hovered() && !style::is_going_by_keys(ui);
                }
                chosen = chosen.or(program.filter(|_| response.clicked()));
                if is_lit {
                    ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
                }
                if ui.is_rect_visible(rect) {
                    let ink =
                        colour(program.map_or(LIGHT_BLUE, |_| if is_lit { YELLOW } else { WHITE }));
                    glyphs::paint(
                        ui,
                        rect.min,
                        size,
                        &screen_codes(line.number, &line.text),
                        charset,
                        ink,
                    );
                }
            }
        };
        Frame::new()
            .fill(colour(BLUE))
            .inner_margin(10)
            .corner_radius(4)
            .show(ui, |ui| scrolling(ui, FOOTER, lines));
        chosen
    }
}

fn show_disks(ui: &mut Ui, work: &mut Work) {
    ui.horizontal_wrapped(|ui| {
        for (index, disk) in work.run.host.listed_disks().iter().enumerate() {
            if style::toggle(ui, &disk.title, disk.is_inserted).clicked() {
                work.choice = Some(Choice::InsertListed(index));
            }
        }
    });
}

fn can_start(entry: &Entry) -> bool {
    entry.file_type() == FileType::Prg && entry.is_closed()
}

/// What LIST puts on the screen for a line. The header's text starts with the code for reverse.
fn screen_codes(number: u16, text: &[u8]) -> Vec<u8> {
    let (text, reverse) = text.strip_prefix(&[0x12]).map_or((text, 0), |rest| (rest, REVERSE));
    format!("{number} ")
        .bytes()
        .chain(text.iter().map(|&code| glyphs::screen_code(code) | reverse))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_the_screen_codes_that_list_gives() {
        assert_eq!(screen_codes(0, b"\x12\"A"), [0x30, 0x20, 0xA2, 0x81]);
        // A graphic, and the codes for white and for CLR.
        assert_eq!(screen_codes(12, b"\"\xd3\x05\x93"), [0x31, 0x32, 0x20, 0x22, 0x53, 0x85, 0xD3]);
    }
}
