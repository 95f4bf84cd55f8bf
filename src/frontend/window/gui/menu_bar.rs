//! Draws the menus of `ui::menus`, and lets the pointer move in them.

use egui::{
    Align, Align2, Event, Id, Layout, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2,
    vec2,
};

use super::style::{
    self, ACCENT, BAR, BODY, DISABLED, FAINT, LIT, RULE, SHADOW, SHEET, SMALL, TEXT,
};
use crate::ui::menus::{Choice, Cursor, Effect, Item, Mark};

const ROW: f32 = 24.0;
const GAP: f32 = 9.0;
const PADDING: f32 = 4.0;
/// The room for a mark on an item's left, and for an arrow or nothing on its right.
const INDENT: f32 = 26.0;
const OUTDENT: f32 = 12.0;
const WIDEST: f32 = 380.0;

#[derive(Default)]
pub struct MenuBar {
    pub cursor: Cursor,
    /// The button went down on a title, and may come up on an item.
    is_pulled: bool,
}

/// What the pointer has done in this pass.
#[derive(Clone, Copy)]
struct Pointer {
    place: Option<Pos2>,
    has_moved: bool,
    went_down: bool,
    came_up: bool,
}

impl Pointer {
    fn is_in(self, rect: Rect) -> bool {
        self.place.is_some_and(|place| rect.contains(place))
    }
}

impl MenuBar {
    pub fn show(&mut self, ui: &mut Ui, strip: Rect, bar: &[Item]) -> Option<Choice> {
        let pointer = ui.input(|input| Pointer {
            place: input.pointer.latest_pos(),
            has_moved: input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))),
            went_down: input.pointer.primary_pressed(),
            came_up: input.pointer.primary_released(),
        });
        if self.cursor.is_open() {
            // Nothing beneath gets the click that closes the menus.
            ui.interact(ui.max_rect(), Id::new("beneath the menus"), Sense::CLICK | Sense::DRAG);
        }
        let titles = self.show_titles(ui, strip, bar, pointer);
        let room = ui.max_rect().with_min_y(strip.bottom());
        let title = self.cursor.lit(0).and_then(|place| titles.get(place));
        let (mut corner, mut parent) =
            (title.map_or(room.min, |title| pos2(title.left(), room.top())), None);
        let mut lists = Vec::new();
        for (items, depth) in self.cursor.lists(bar).into_iter().zip(1..) {
            let rect = place_list(ui, items, corner, parent, room);
            let rows = self.show_list(ui, rect, items, depth);
            let lit = self.cursor.lit(depth).and_then(|place| rows.get(place));
            (corner, parent) =
                (pos2(rect.right() - 2.0, lit.unwrap_or(&rect).top() - PADDING), Some(rect));
            lists.push((depth, rect, items, rows));
        }

        let mut choice = None;
        if let Some((depth, _, items, rows)) =
            lists.iter().rfind(|(_, rect, ..)| pointer.is_in(*rect))
        {
            let row = rows.iter().position(|&row| pointer.is_in(row));
            if let Some(place) =
                row.filter(|_| pointer.has_moved || pointer.went_down || pointer.came_up)
            {
                self.cursor.point_at(*depth, place, &items[place]);
                let is_click = self.is_pulled || ui.input(|input| input.pointer.primary_clicked());
                if let Effect::Choice(chosen) = &items[place].effect
                    && pointer.came_up
                    && is_click
                {
                    choice = Some(chosen.clone());
                    self.cursor.close();
                }
            }
        } else if pointer.went_down && !titles.iter().any(|&title| pointer.is_in(title)) {
            self.cursor.close();
        }
        self.is_pulled &= !pointer.came_up;
        choice
    }

    fn show_titles(&mut self, ui: &Ui, strip: Rect, bar: &[Item], pointer: Pointer) -> Vec<Rect> {
        ui.painter().rect_filled(strip, 0.0, BAR);
        let texts: Vec<_> =
            bar.iter().map(|menu| style::one_line(ui, &menu.label, BODY, WIDEST)).collect();
        let spare =
            strip.width() - 2.0 * PADDING - texts.iter().map(|text| text.size().x).sum::<f32>();
        let space = (spare / bar.len() as f32).clamp(4.0, 20.0);
        let (mut left, mut titles) = (strip.left() + PADDING, Vec::new());
        for (place, (menu, text)) in bar.iter().zip(&texts).enumerate() {
            let title = Rect::from_x_y_ranges(
                left..=(left + text.size().x + space).round(),
                strip.y_range(),
            );
            if pointer.is_in(title) && pointer.went_down && self.cursor.lit(0) == Some(place) {
                self.cursor.close();
            } else if pointer.is_in(title)
                && (pointer.went_down || pointer.has_moved && self.cursor.is_open())
            {
                self.cursor.point_at(0, place, menu);
                self.is_pulled |= pointer.went_down;
            }
            left = title.right();
            titles.push(title);
        }
        for (place, (&title, text)) in titles.iter().zip(texts).enumerate() {
            let is_open = self.cursor.lit(0) == Some(place);
            if is_open || pointer.is_in(title) && !self.cursor.is_open() {
                let fill = if is_open { LIT } else { style::BUTTON };
                ui.painter().rect_filled(title.shrink2(vec2(0.0, 2.0)), 4.0, fill);
            }
            style::put_text(ui.painter(), title.center(), Align2::CENTER_CENTER, text, TEXT);
        }
        titles
    }

    /// Returns where the items are.
    fn show_list(&self, ui: &mut Ui, rect: Rect, items: &[Item], depth: usize) -> Vec<Rect> {
        ui.painter().add(SHADOW.as_shape(rect, 6));
        ui.painter().rect(rect, 6.0, SHEET, Stroke::new(1.0, RULE), StrokeKind::Inside);
        let name = format!(
            "menu {:?}",
            (0..depth).map(|above| self.cursor.lit(above)).collect::<Vec<_>>()
        );
        let mut list = style::part(ui, &name, rect.shrink(PADDING), Layout::top_down(Align::Min));
        list.spacing_mut().item_spacing.y = 0.0;
        let rows = |ui: &mut Ui| {
            let row = |(place, item): (usize, &Item)| {
                if item.starts_group {
                    let gap = ui.allocate_space(vec2(ui.available_width(), GAP)).1;
                    ui.painter().hline(
                        gap.x_range().shrink(6.0),
                        gap.center().y,
                        Stroke::new(1.0, RULE),
                    );
                }
                let row = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                let is_lit = self.cursor.lit(depth) == Some(place);
                if is_lit && style::is_going_by_keys(ui) {
                    ui.scroll_to_rect(row, None);
                }
                show_item(ui, row, item, is_lit);
                row
            };
            items.iter().enumerate().map(row).collect()
        };
        ScrollArea::vertical().min_scrolled_height(0.0).show(&mut list, rows).inner
    }
}

/// A list that has no room on the right of its `parent` goes on the left, or else over it.
fn place_list(ui: &Ui, items: &[Item], corner: Pos2, parent: Option<Rect>, room: Rect) -> Rect {
    let width = |text: &str, font| style::one_line(ui, text, font, WIDEST).size().x;
    let widest = items
        .iter()
        .map(|item| width(&item.label, BODY) + width(&item.note, SMALL))
        .fold(0.0, f32::max);
    let height: f32 =
        items.iter().map(|item| ROW + if item.starts_group { GAP } else { 0.0 }).sum();
    let size =
        vec2((INDENT + widest + 28.0 + OUTDENT).min(WIDEST), height) + vec2(2.0, 2.0) * PADDING;
    let size = size.round().min(room.size());
    let on_the_left = parent.map(|parent| parent.left() + 2.0 - size.x);
    let x = on_the_left
        .filter(|&x| corner.x + size.x > room.right() && x >= room.left())
        .unwrap_or(corner.x);
    Rect::from_min_size(pos2(x, corner.y).min(room.max - size).max(room.min), size)
}

fn show_item(ui: &Ui, row: Rect, item: &Item, is_lit: bool) {
    let painter = ui.painter();
    if is_lit {
        painter.rect_filled(row, 4.0, LIT);
    }
    let (colour, faint) = match (item.is_enabled(), is_lit) {
        (false, _) => (DISABLED, DISABLED),
        (true, false) => (TEXT, FAINT),
        (true, true) => (TEXT, TEXT),
    };
    let (mark, end) =
        (row.left_center() + vec2(INDENT / 2.0, 0.0), row.right_center() - vec2(OUTDENT, 0.0));
    let polyline = |at: Pos2, points: [(f32, f32); 3], colour| {
        painter.line(points.map(|(x, y)| at + vec2(x, y)).into(), Stroke::new(1.6, colour));
    };
    match item.mark {
        Mark::Tick(true) => polyline(mark, [(-4.5, 0.0), (-1.5, 3.5), (4.5, -4.0)], ACCENT),
        Mark::Dot(true) => drop(painter.circle_filled(mark, 3.5, ACCENT)),
        _ => {}
    }
    if !item.items().is_empty() {
        polyline(end, [(-4.0, -4.0), (0.0, 0.0), (-4.0, 4.0)], faint);
    }
    let note = style::one_line(ui, &item.note, SMALL, row.width() / 3.0);
    let label = style::one_line(
        ui,
        &item.label,
        BODY,
        row.width() - INDENT - OUTDENT - note.size().x - 8.0,
    );
    style::put_text(painter, end, Align2::RIGHT_CENTER, note, faint);
    style::put_text(
        painter,
        row.left_center() + vec2(INDENT, 0.0),
        Align2::LEFT_CENTER,
        label,
        colour,
    );
}
