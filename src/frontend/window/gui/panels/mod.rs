//! The panels. One is open at a time, and has the keyboard.

mod directory;
mod hardware;
mod joysticks;
mod rewind;
mod shortcuts;
mod snapshots;

use egui::{
    Align, Color32, Frame, Id, Layout, Rect, RichText, ScrollArea, Sense, Stroke, Ui, UiBuilder,
    vec2,
};

use super::style::{self, RULE, SHADOW, SHEET};
use crate::frontend::LiveRun;
use crate::ui::menus::{Choice, Panel};

/// What a panel works on, and what it asks for.
pub struct Work<'a> {
    pub run: &'a mut LiveRun,
    pub choice: Option<Choice>,
    pub is_done: bool,
}

pub enum OpenPanel {
    Directory(directory::Directory),
    Snapshots(snapshots::Snapshots),
    Rewind(rewind::Rewind),
    Hardware(hardware::Hardware),
    Joysticks(joysticks::Joysticks),
    Shortcuts,
}

impl OpenPanel {
    pub fn new(panel: Panel, run: &mut LiveRun) -> OpenPanel {
        match panel {
            Panel::Directory(unit) => OpenPanel::Directory(directory::Directory::of(unit)),
            Panel::Snapshots => OpenPanel::Snapshots(Default::default()),
            Panel::Rewind => OpenPanel::Rewind(rewind::Rewind::begin(run)),
            Panel::Hardware => OpenPanel::Hardware(hardware::Hardware::of(run)),
            Panel::Joysticks => OpenPanel::Joysticks(Default::default()),
            Panel::Shortcuts => OpenPanel::Shortcuts,
        }
    }

    /// Rewind takes its place from `room`, to leave the picture in sight. The others lie over it.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Rect, work: &mut Work) {
        match self {
            OpenPanel::Directory(panel) => {
                sheet(ui, *room, work, &panel.title(), 530.0, |ui, work| panel.show(ui, work))
            }
            OpenPanel::Snapshots(panel) => {
                let title = format!("Snapshots of {}", work.run.host.snapshot_folder().title());
                sheet(ui, *room, work, &title, 636.0, |ui, work| panel.show(ui, work))
            }
            OpenPanel::Rewind(panel) => panel.show(ui, room, work),
            OpenPanel::Hardware(panel) => {
                sheet(ui, *room, work, "Hardware", 600.0, |ui, work| panel.show(ui, work))
            }
            OpenPanel::Joysticks(panel) => {
                sheet(ui, *room, work, "Joystick keys", 600.0, |ui, work| panel.show(ui, work))
            }
            OpenPanel::Shortcuts => {
                sheet(ui, *room, work, "Shortcuts", 720.0, |ui, _| shortcuts::show(ui))
            }
        }
    }
}

/// A click beside it closes it.
fn sheet(
    ui: &mut Ui,
    room: Rect,
    work: &mut Work,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui, &mut Work),
) {
    ui.painter().rect_filled(room, 0.0, Color32::from_black_alpha(150));
    work.is_done |= ui.interact(room, Id::new("beside the panel"), Sense::CLICK).clicked();
    let margin = (room.height() * 0.04).clamp(4.0, 40.0).round();
    let size =
        vec2(width.min(room.width() - 8.0), room.height() - 2.0 * margin).max(vec2(120.0, 80.0));
    let rect = Rect::from_min_size((room.center_top() + vec2(-size.x / 2.0, margin)).round(), size);
    let mut ui = style::part(ui, title, rect, Layout::top_down(Align::Min));
    ui.set_clip_rect(room);
    let frame =
        Frame::new().fill(SHEET).stroke(Stroke::new(1.0, RULE)).corner_radius(8).shadow(SHADOW);
    ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
        frame.inner_margin(if room.width() < 500.0 { 8 } else { 16 }).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    work.is_done |= style::close_button(ui).clicked();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(RichText::new(title).heading()).truncate());
                    });
                });
            });
            contents(ui, work);
        });
    });
}

/// It leaves `footer` of the height for what follows.
fn scrolling(ui: &mut Ui, footer: f32, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(ui.next_auto_id()).auto_shrink([false, true]);
    area.min_scrolled_height(20.0).max_height(ui.available_height() - footer).show(ui, contents);
}

/// Controls with a label on their left.
fn labelled(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let rect = ui.allocate_space(vec2(96.0, 26.0)).1;
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            label,
            style::BODY,
            style::FAINT,
        );
        ui.horizontal_wrapped(controls);
    });
}
