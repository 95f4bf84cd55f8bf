//! The debugger, beside the picture. It has the keyboard while the machine is stopped.

use egui::{
    Align, Align2, Color32, FontId, Key, Layout, Rect, Response, RichText, ScrollArea, Sense,
    Stroke, TextEdit, Ui, vec2,
};

use super::style::{self, ACCENT, BAR, BUTTON, FAINT, LIT, SHEET, TEXT};
use crate::debug::{Back, Bank, Checkpoint, Expression, Look, Operations, Space};
use crate::frontend::LiveRun;
use crate::machine::Machine;
use crate::media::text::printable;
use crate::session::screen;
use crate::ui::debugging::{address_before, code};
use crate::ui::menus::Choice;
use crate::ui::shortcuts::{Action, DesktopAction, MachineAction, SHORTCUTS, Stride};

pub const WIDTH: f32 = 372.0;
const MARGIN: f32 = 10.0;
const TYPE: FontId = FontId::monospace(12.0);
const ROW: f32 = 16.0;
/// Left of the code, for the marks of breakpoints.
const GUTTER: f32 = 18.0;
const BREAKPOINT: Color32 = Color32::from_rgb(0xF0, 0x60, 0x60);
const BYTES_IN_ROW: u16 = 8;
/// The height of all but the code and the memory, with room for two breakpoints.
const REST: f32 = 290.0;
const ROWS_ABOVE_PC: usize = 3;

pub struct Debugger {
    pub space: Space,
    code_start: u16,
    /// The code follows the PC only when that moves, so that it can be scrolled meanwhile.
    followed: Option<u16>,
    memory_start: u16,
    address: String,
    is_typing: bool,
}

impl Debugger {
    pub fn open(run: &mut LiveRun) -> Debugger {
        run.host.operate(|session| session.attach_debugger());
        let space = run.session().stopped().map_or(Space::Computer, |stopped| stopped.space);
        Debugger {
            space,
            code_start: 0,
            followed: None,
            memory_start: 0x0400,
            address: String::new(),
            is_typing: false,
        }
    }

    pub fn has_keys(&self, run: &LiveRun) -> bool {
        self.is_typing || run.session().stopped().is_some()
    }

    /// Takes its place from the right of `room`.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Rect, run: &mut LiveRun) -> Option<Choice> {
        let dock = room.with_min_x((room.right() - WIDTH).max(room.left()));
        room.max.x = dock.left();
        ui.painter().rect_filled(dock, 0.0, SHEET);
        let ui =
            &mut style::part(ui, "debugger", dock.shrink(MARGIN), Layout::top_down(Align::Min));
        let mut choice = ui.horizontal(|ui| self.show_header(ui, run)).inner;
        let rows = ((dock.height() - REST) / ROW).max(12.0) as usize;
        let memory_rows = rows * 3 / 10;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            choice = choice.or(show_buttons(ui, run));
            show_state(ui, self.space, run.session().look());
            self.show_code(ui, rows - memory_rows, run);
            self.show_address(ui, run);
            self.show_memory(ui, memory_rows, run.session().look());
            show_checkpoints(ui, run);
        });
        choice.map(Choice::Do)
    }

    fn show_header(&mut self, ui: &mut Ui, run: &LiveRun) -> Option<Action> {
        ui.label(RichText::new("Debugger").heading());
        let has_cpu = |space: &Space| run.session().look().registers(*space).is_some();
        let spaces: Vec<_> = ["C64", "Drive 8", "Drive 9"]
            .into_iter()
            .zip(Space::ALL)
            .filter(|(_, space)| has_cpu(space))
            .collect();
        self.space = Some(self.space).filter(has_cpu).unwrap_or(Space::Computer);
        if spaces.len() > 1 {
            style::one_of(ui, &mut self.space, &spaces);
        }
        let close = ui.with_layout(Layout::right_to_left(Align::Center), style::close_button).inner;
        close.clicked().then_some(Action::Desktop(DesktopAction::Debugger))
    }

    fn show_code(&mut self, ui: &mut Ui, rows: usize, run: &mut LiveRun) {
        let (space, look) = (self.space, run.session().look());
        let (pc, peek) = (look.registers(space).unwrap_or_default().pc, |address| {
            look.peek(space, Bank::Cpu, address)
        });
        let is_in_sight =
            code(self.code_start, peek).take(rows - 2).any(|instruction| instruction.address == pc);
        if self.followed.replace(pc) != Some(pc) && !is_in_sight {
            self.code_start = address_before(pc, ROWS_ABOVE_PC, peek);
        }
        let (well, scrolled) = well(ui, rows);
        self.code_start = match usize::try_from(scrolled) {
            Ok(down) => {
                code(self.code_start, peek).nth(down).map_or(pc, |instruction| instruction.address)
            }
            Err(_) => address_before(self.code_start, scrolled.unsigned_abs() as usize, peek),
        };

        let mut clicked = None;
        for (number, instruction) in code(self.code_start, peek).take(rows).enumerate() {
            let (row, address) = (row_of(well, number), instruction.address);
            let response = ui.interact(row, ui.id().with(("code", number)), Sense::CLICK);
            if address == pc || response.hovered() {
                ui.painter().rect_filled(row, 0.0, if address == pc { LIT } else { BUTTON });
            }
            let breaks = |(_, it): (u32, &Checkpoint)| {
                it.enabled
                    && it.space == space
                    && it.operations.contains(Operations::EXEC)
                    && (it.start..=it.end).contains(&address)
            };
            let mark = row.left_center() + vec2(GUTTER / 2.0, 0.0);
            if run.session().debugger().checkpoints().any(breaks) {
                ui.painter().circle_filled(mark, 4.0, BREAKPOINT);
            } else if response.hovered() {
                ui.painter().circle_stroke(mark, 3.5, Stroke::new(1.0, BREAKPOINT));
            }
            let bytes: String =
                instruction.bytes().iter().map(|byte| format!("{byte:02X} ")).collect();
            let rest = write(
                ui,
                row.with_min_x(row.left() + GUTTER),
                &format!("{address:04X} {bytes:9}"),
                FAINT,
            );
            let rest =
                write(ui, rest, &instruction.text(|target| look.label_at(space, target)), TEXT);
            look.label_at(space, address)
                .inspect(|label| _ = write(ui, rest, &format!("  {label}:"), ACCENT));
            clicked = clicked.or(response.clicked().then_some(address));
        }
        clicked
            .into_iter()
            .for_each(|address| run.toggle_checkpoint(space, address, Operations::EXEC));
    }

    fn show_address(&mut self, ui: &mut Ui, run: &mut LiveRun) {
        let field = TextEdit::singleline(&mut self.address)
            .font(TYPE)
            .desired_width(92.0)
            .margin(vec2(6.0, 6.0));
        let (field, [code, stop, watch, last]) = ui
            .horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let field = ui.add(field.hint_text("Address"));
                let buttons = [
                    ("Code", "Show the code there"),
                    ("Break", "Stop before the instruction there"),
                    ("Watch", "Stop after a write to it"),
                    ("Writer", "Go back to the last write to it"),
                ];
                (
                    field,
                    buttons
                        .map(|(label, tip)| style::button(ui, label).on_hover_text(tip).clicked()),
                )
            })
            .inner;
        let field = field.on_hover_text("In hex, or a .label. Enter shows the memory there.");
        self.is_typing = field.has_focus();
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !(entered || code || stop || watch || last) {
            return;
        }
        let look = run.session().look();
        let address = match Expression::parse(&self.address, self.space, &look) {
            _ if self.address.trim().is_empty() => {
                return run.hint("first type an address, such as d020");
            }
            Ok(expression) => expression.value(&look) as u16,
            Err(cause) => return run.hint(cause),
        };
        *(if code || stop { &mut self.code_start } else { &mut self.memory_start }) = address;
        if stop || watch {
            run.toggle_checkpoint(
                self.space,
                address,
                if stop { Operations::EXEC } else { Operations::STORE },
            );
        } else if last {
            let result = run.go_back(Back::Write(self.space, address));
            run.report(result);
        }
    }

    fn show_memory(&mut self, ui: &mut Ui, rows: usize, look: Look) {
        let (well, scrolled) = well(ui, rows);
        self.memory_start =
            self.memory_start.wrapping_add((scrolled as u16).wrapping_mul(BYTES_IN_ROW));
        for number in 0..rows {
            let start = self.memory_start.wrapping_add(number as u16 * BYTES_IN_ROW);
            let bytes = (0..BYTES_IN_ROW)
                .map(|offset| look.peek(self.space, Bank::Cpu, start.wrapping_add(offset)));
            let hex: String = bytes.clone().map(|byte| format!("{byte:02X} ")).collect();
            let glyph =
                |byte| Some(screen::glyph(byte, false)).filter(char::is_ascii).unwrap_or('.');
            let row = row_of(well, number);
            let rest =
                write(ui, row.with_min_x(row.left() + GUTTER), &format!("{start:04X}  "), FAINT);
            let rest = write(ui, rest, &hex, TEXT);
            write(ui, rest, &format!("  {}", bytes.map(glyph).collect::<String>()), FAINT);
        }
    }
}

/// Marks where the beam has stopped, unless that is outside the picture.
pub fn show_beam(ui: &Ui, picture: Rect, machine: &Machine) {
    let (size, [x, y]) = (machine.picture(), machine.beam_in_picture());
    let share = vec2(x as f32 / size.width as f32, (y as f32 + 0.5) / size.height as f32);
    let (place, painter) = (picture.lerp_inside(share), ui.painter().with_clip_rect(picture));
    painter.hline(place.x..=picture.right(), place.y, Stroke::new(1.0, ACCENT.gamma_multiply(0.6)));
    painter.circle(place, 3.5, ACCENT, Stroke::new(1.0, Color32::BLACK));
}

fn show_buttons(ui: &mut Ui, run: &mut LiveRun) -> Option<Action> {
    let mut chosen = None;
    let mut offer = |button: Response, action| {
        let row = SHORTCUTS.iter().find(|(_, known, _)| *known == action);
        let tip =
            row.map(|(trigger, _, label)| format!("{label}  ({trigger})")).unwrap_or_default();
        chosen = chosen.or(button.on_hover_text(tip).clicked().then_some(action));
    };
    let stride = |stride| Action::Desktop(DesktopAction::Stride(stride));
    ui.horizontal(|ui| {
        if run.session().stopped().is_some() {
            offer(style::toggle(ui, "Go on", true), Action::Machine(MachineAction::Pause));
        } else if style::toggle(ui, " Stop ", true).clicked() {
            run.stop();
        }
        for (label, way) in
            [("Step", Stride::Into), ("Step over", Stride::Over), ("Step out", Stride::Out)]
        {
            offer(style::button(ui, label), stride(way));
        }
    });
    ui.horizontal(|ui| {
        for (label, way) in
            [("Step back", Stride::Back), ("Back to a breakpoint", Stride::BackToBreakpoint)]
        {
            offer(style::button(ui, label), stride(way));
        }
    });
    chosen
}

fn show_state(ui: &mut Ui, space: Space, look: Look) {
    let (registers, beam) = (look.registers(space).unwrap_or_default(), look.beam());
    let lines = [
        (format!("PC:{:04X} {}", registers.pc, registers.to_string().to_uppercase()), TEXT),
        (format!("Beam in line {:3}, cycle {:2}", beam.line, beam.cycle), TEXT),
        (look.place(space, registers.pc), FAINT),
    ];
    let rect = ui.allocate_space(vec2(ui.available_width(), lines.len() as f32 * ROW)).1;
    for (number, (text, colour)) in lines.iter().enumerate() {
        write(ui, row_of(rect, number), text, *colour);
    }
}

fn show_checkpoints(ui: &mut Ui, run: &mut LiveRun) {
    let all: Vec<_> =
        run.session().debugger().checkpoints().map(|(number, it)| (number, it.clone())).collect();
    if all.is_empty() {
        style::remark(ui, "Click a line of code to set a breakpoint.");
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for (number, checkpoint) in all {
        let is_hit = run.session().debugger().last_hits().iter().any(|hit| hit.number == number);
        let text = format!(" {}", describe(&checkpoint, run.session().look()));
        ui.horizontal(|ui| {
            if style::cross(ui).on_hover_text("Remove").clicked() {
                run.host.operate(|session| session.debugger_mut().remove(number));
            }
            if style::toggle(ui, if checkpoint.enabled { "On" } else { "Off" }, checkpoint.enabled)
                .clicked()
            {
                run.host.operate(|session| {
                    session.debugger_mut().change(number, |it| it.enabled ^= true)
                });
            }
            write(ui, ui.available_rect_before_wrap(), &text, if is_hit { ACCENT } else { TEXT });
        });
    }
}

fn describe(checkpoint: &Checkpoint, look: Look) -> String {
    let Checkpoint { space, start, end, operations, hits, ref condition, .. } = *checkpoint;
    let words =
        [(Operations::EXEC, "run"), (Operations::LOAD, "read"), (Operations::STORE, "write")];
    let words: Vec<_> = words
        .into_iter()
        .filter(|(one, _)| operations.contains(*one))
        .map(|(_, word)| word)
        .collect();
    let what = match () {
        _ if operations.contains(Operations::BASIC) && start == end => format!("line {start}"),
        _ if operations.contains(Operations::BASIC) => format!("lines {start}-{end}"),
        _ if start == end => format!("{} {}", words.join("/"), look.place(space, start)),
        _ => format!("{} ${start:04x}-${end:04x}", words.join("/")),
    };
    let whose =
        if let Space::Drive(unit) = space { format!("{}: ", unit.device()) } else { String::new() };
    let condition =
        condition.as_ref().map(|condition| format!(" if {condition}")).unwrap_or_default();
    format!("{whose}{what}{condition}, {hits}×")
}

/// A dark place for rows, and by how many the wheel has turned it down.
fn well(ui: &mut Ui, rows: usize) -> (Rect, i32) {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), rows as f32 * ROW + 6.0));
    ui.painter().rect_filled(rect, 4.0, BAR);
    let is_under_pointer = ui.rect_contains_pointer(rect);
    let turned = ui.input_mut(|input| {
        if is_under_pointer { std::mem::take(&mut input.smooth_scroll_delta.y) } else { 0.0 }
    });
    let way = ui.data(|data| data.get_temp(id)).unwrap_or(0.0) - turned / ROW;
    ui.data_mut(|data| data.insert_temp(id, f32::fract(way)));
    (rect.shrink2(vec2(0.0, 3.0)), (way as i32).clamp(-64, 64))
}

fn row_of(rows: Rect, number: usize) -> Rect {
    Rect::from_min_size(rows.min + vec2(0.0, number as f32 * ROW), vec2(rows.width(), ROW))
}

/// Returns the rest of the row.
fn write(ui: &Ui, row: Rect, text: &str, colour: Color32) -> Rect {
    let text = style::one_line(ui, &printable(text), TYPE, row.width());
    let end = row.left() + text.size().x;
    if row.width() > ROW {
        style::put_text(ui.painter(), row.left_center(), Align2::LEFT_CENTER, text, colour);
    }
    row.with_min_x(end)
}
