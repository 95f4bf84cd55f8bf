//! Colours, type, and the few controls that every panel is made of.

use egui::{
    Align2, Color32, Context, FontDefinitions, FontFamily, FontId, Id, Painter, Pos2, Rect,
    Response, RichText, Sense, Stroke, StrokeKind, TextStyle, Ui, vec2,
};

const fn colour(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const BAR: Color32 = colour(0x1A1A21);
pub const SHEET: Color32 = colour(0x25252E);
pub const RULE: Color32 = colour(0x3C3C49);
pub const BUTTON: Color32 = colour(0x363642);
pub const HOVERED: Color32 = colour(0x484858);
pub const LIT: Color32 = colour(0x4F4CC4);
pub const TEXT: Color32 = colour(0xF0F0F6);
pub const FAINT: Color32 = colour(0xB0B0C0);
pub const DISABLED: Color32 = colour(0x74747F);
pub const ACCENT: Color32 = colour(0xEDF171);
pub const LIGHT_ON: Color32 = colour(0x50F050);
pub const LIGHT_OFF: Color32 = colour(0x2C482C);
pub const KEY_CAP: Color32 = colour(0x4A3A31);
pub const FUNCTION_KEY_CAP: Color32 = colour(0x6E6558);

pub const BODY: FontId = FontId::proportional(14.0);
pub const SMALL: FontId = FontId::proportional(13.0);
pub const SHADOW: egui::Shadow =
    egui::Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };

pub fn new_context() -> Context {
    let context = Context::default();
    let mut fonts = FontDefinitions::default();
    // The typewriter's face has the arrows that the other lacks.
    let typewriter = fonts.families[&FontFamily::Monospace][0].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().insert(1, typewriter);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Small, SMALL),
            (TextStyle::Heading, FontId::proportional(18.0)),
        ]);
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.interaction.interact_radius = 0.0;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (SHEET, BAR);
        visuals.selection.bg_fill = LIT;
        visuals.text_cursor.blink = false;
        visuals.clip_rect_margin = 2.0;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = RULE;
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.bg_fill = HOVERED;
    });
    context
}

/// The focus is shown, and followed, only while the user goes by the keys.
pub fn set_going_by_keys(context: &Context, is_so: bool) {
    context.data_mut(|data| data.insert_temp(Id::new("going by keys"), is_so));
}

pub fn is_going_by_keys(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::new("going by keys"))) == Some(true)
}

/// Says whether the control has the focus, for all to see.
pub fn follow_focus(ui: &Ui, control: &Response) -> bool {
    let is_shown = control.has_focus() && is_going_by_keys(ui);
    if is_shown {
        control.scroll_to_me(None);
    }
    is_shown
}

pub fn ring_if_focused(ui: &Ui, control: &Response) {
    if follow_focus(ui, control) {
        ui.painter().rect_stroke(control.rect, 4.0, Stroke::new(1.5, ACCENT), StrokeKind::Inside);
    }
}

/// The control at which the keys start.
pub fn focus_if_none(control: &Response) {
    if control.ctx.memory(|memory| memory.focused().is_none()) {
        control.request_focus();
    }
}

pub fn button(ui: &mut Ui, label: &str) -> Response {
    toggle(ui, label, false)
}

/// A button that stays lit while it `is_on`.
pub fn toggle(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let text = one_line(ui, label, BODY, ui.max_rect().width() - 20.0);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 20.0, 26.0), Sense::click());
    let fill = match (is_on, response.hovered()) {
        (true, _) => LIT,
        (false, true) => HOVERED,
        (false, false) => BUTTON,
    };
    ui.painter().rect_filled(rect, 4.0, fill);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, TEXT);
    ring_if_focused(ui, &response);
    response
}

/// A row of buttons of which one is lit. Returns the first.
pub fn one_of<T: PartialEq + Clone>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[(&str, T)],
) -> Option<Response> {
    let mut first = None;
    for (label, choice) in choices {
        let button = toggle(ui, label, value == choice);
        if button.clicked() {
            *value = choice.clone();
        }
        first.get_or_insert(button);
    }
    first
}

pub fn close_button(ui: &mut Ui) -> Response {
    cross(ui).on_hover_text("Close")
}

pub fn cross(ui: &mut Ui) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, HOVERED);
    }
    for arm in [vec2(4.5, 4.5), vec2(4.5, -4.5)] {
        ui.painter()
            .line_segment([rect.center() - arm, rect.center() + arm], Stroke::new(1.5, FAINT));
    }
    ring_if_focused(ui, &response);
    response
}

/// A faint sentence.
pub fn remark(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(SMALL).color(FAINT)).wrap());
}

/// Text that ends in dots if it is wider than `width`. It takes its colour when it is painted.
pub fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

pub fn put_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: std::sync::Arc<egui::Galley>,
    colour: Color32,
) {
    painter.galley(anchor.anchor_size(at, text.size()).min, text, colour);
}

/// A part of the window, to which all that is drawn in it is cut.
pub fn part(ui: &mut Ui, name: &str, rect: Rect, layout: egui::Layout) -> Ui {
    let mut part =
        ui.new_child(egui::UiBuilder::new().id(Id::new(name)).max_rect(rect).layout(layout));
    part.set_clip_rect(rect.expand(2.0));
    part
}
