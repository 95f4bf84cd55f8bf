//! The snapshots of the program that is running, each with its picture and its time.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Local, NaiveDateTime};
use egui::{
    Align, Align2, ColorImage, Layout, Rect, Sense, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, vec2,
};

use super::{Work, scrolling};
use crate::frontend::window::gui::style::{self, BAR, FAINT, SMALL, TEXT};
use crate::host::read_file;
use crate::host::snapshot_folder::StoredSnapshot;
use crate::media::limits;
use crate::ui::menus::Choice;
use crate::ui::shortcuts::{Action, MachineAction};

/// Half of a PAL picture.
const PICTURE: Vec2 = vec2(192.0, 136.0);
const CAPTION: f32 = 30.0;
/// No picture of life64's is this wide or high.
const TOO_LARGE: u32 = 1024;

#[derive(Default)]
pub struct Snapshots {
    pictures: HashMap<(PathBuf, SystemTime), Option<TextureHandle>>,
    /// The one that a second click deletes.
    doomed: Option<PathBuf>,
}

impl Snapshots {
    pub fn show(&mut self, ui: &mut Ui, work: &mut Work) {
        let stored = work.run.host.snapshot_folder().list();
        ui.horizontal(|ui| {
            let save = style::button(ui, "Save a snapshot");
            if save.clicked() {
                work.choice = Some(Choice::Do(Action::Machine(MachineAction::SaveState)));
            }
            if stored.is_empty() {
                style::focus_if_none(&save);
                style::remark(ui, "There is none yet. It holds the whole C64 at one moment.");
            } else {
                style::remark(ui, "Click a picture to go on from there.");
            }
        });
        scrolling(ui, 0.0, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            let columns =
                ((ui.available_width() + 8.0) / (PICTURE.x * 0.85 + 8.0)).floor().max(1.0);
            let width = ((ui.available_width() + 8.0) / columns - 8.0).min(PICTURE.x).floor();
            for row in stored.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    row.iter().for_each(|snapshot| self.show_one(ui, width, snapshot, work))
                });
            }
        });
    }

    fn show_one(&mut self, ui: &mut Ui, width: f32, snapshot: &StoredSnapshot, work: &mut Work) {
        let size = PICTURE * (width / PICTURE.x);
        let (id, whole) = ui.allocate_space(size + vec2(0.0, CAPTION));
        let (rect, caption) = whole.split_top_bottom_at_y(whole.top() + size.y);
        let response = ui.interact(rect, id, Sense::click());
        style::focus_if_none(&response);
        if ui.is_rect_visible(rect) {
            ui.painter().rect_filled(rect, 0.0, BAR);
            let load = || {
                Some(ui.ctx().load_texture(
                    "snapshot",
                    read_picture(&snapshot.picture())?,
                    TextureOptions::LINEAR,
                ))
            };
            if let Some(texture) =
                self.pictures.entry((snapshot.file.clone(), snapshot.time)).or_insert_with(load)
            {
                let size = texture.size_vec2() * (size / texture.size_vec2()).min_elem();
                egui::Image::new(&*texture)
                    .paint_at(ui, Rect::from_center_size(rect.center(), size));
            }
        }
        if response.hovered() {
            ui.painter().rect_stroke(rect, 0.0, Stroke::new(2.0, TEXT), StrokeKind::Inside);
        }
        style::ring_if_focused(ui, &response);
        if response.clicked() {
            let result = work.run.open(&snapshot.file);
            work.run.report(result);
            work.is_done = true;
        }

        let is_doomed = self.doomed.as_ref() == Some(&snapshot.file);
        let layout = Layout::right_to_left(Align::Center);
        let ui = &mut ui.new_child(
            egui::UiBuilder::new().id(id.with("caption")).max_rect(caption).layout(layout),
        );
        let delete = match is_doomed {
            true => style::toggle(ui, "Delete for good", true),
            false => style::cross(ui).on_hover_text("Delete"),
        };
        if delete.clicked() {
            self.doomed = (!is_doomed).then(|| snapshot.file.clone());
            work.run.report(if is_doomed { snapshot.delete() } else { Ok(()) });
        }
        let time =
            when(DateTime::<Local>::from(snapshot.time).naive_local(), Local::now().naive_local());
        let time = style::one_line(ui, &time, SMALL, ui.available_width());
        style::put_text(ui.painter(), caption.left_center(), Align2::LEFT_CENTER, time, FAINT);
    }
}

fn when(then: NaiveDateTime, now: NaiveDateTime) -> String {
    let form = match (now.date() - then.date()).num_days() {
        0 => "Today, %H:%M:%S",
        1 => "Yesterday, %H:%M",
        _ => "%-d %b %Y, %H:%M",
    };
    then.format(form).to_string()
}

/// `None` for anything but a PNG such as life64 writes.
fn read_picture(file: &Path) -> Option<ColorImage> {
    let mut reader =
        png::Decoder::new(Cursor::new(read_file(file, limits::FILE).ok()?)).read_info().ok()?;
    let (width, height) = reader.info().size();
    let is_ours = reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight);
    let mut rgb =
        vec![0; reader.output_buffer_size().filter(|_| is_ours && width.max(height) < TOO_LARGE)?];
    reader.next_frame(&mut rgb).ok()?;
    Some(ColorImage::from_rgb([width as usize, height as usize], &rgb))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_told_by_the_calendar() {
        let at = |text: &str| text.parse::<NaiveDateTime>().unwrap();
        let told = ["2026-03-02T00:01:02", "2026-03-01T23:59:00", "2026-02-08T09:05:00"]
            .map(|then| when(at(then), at("2026-03-02T00:05:00")));
        assert_eq!(told, ["Today, 00:01:02", "Yesterday, 23:59", "8 Feb 2026, 09:05"]);
    }
}
