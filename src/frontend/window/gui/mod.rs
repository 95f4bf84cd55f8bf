//! All in the window that is not the C64's picture. It is laid out only when something may have
//! changed, and drawn only when something has.

mod debugger;
mod glyphs;
mod keyboard;
mod menu_bar;
mod panels;
mod status_bar;
mod style;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{CentralPanel, Frame, Rect, TexturesDelta, Ui, ViewportId};
use winit::event::WindowEvent;
use winit::window::Window;

use super::layout::{Layout, MENU_BAR, PictureArea, STATUS_BAR};
use crate::debug::Space;
use crate::frontend::LiveRun;
use crate::machine::Machine;
use crate::media::petscii::Charset;
use crate::session::input::keys::Inputs;
use crate::ui::joystick_keys::Place;
use crate::ui::menus::{Choice, Cursor, Item, Panel};
use crate::ui::settings::Settings;
use crate::ui::status::Status;
use debugger::Debugger;
pub use debugger::WIDTH as DEBUGGER_WIDTH;
use keyboard::OnScreenKeyboard;
use menu_bar::MenuBar;
use panels::{OpenPanel, Work};

/// An open menu or panel follows the machine this often.
const REFRESH: Duration = Duration::from_millis(200);
/// On the full screen, the pointer and the bars go when the pointer has rested for this long.
const POINTER_REST: Duration = Duration::from_millis(2500);

/// What the bars and the keyboard show.
#[derive(Clone, PartialEq)]
pub struct Glance {
    pub status: Status,
    pub settings: Settings,
    pub notices: Vec<String>,
    /// About the pointer.
    pub advice: String,
    pub is_warp_chosen: bool,
    pub records_sound: bool,
    pub shift_lock: bool,
    /// By the host's keys, while the keyboard is shown.
    pub held: Inputs,
    pub charset: Charset,
    /// The session's revision, while a debugger has stopped it.
    pub stop: Option<u64>,
    /// Of the picture.
    pub shape: egui::Vec2,
}

pub struct Gui {
    input: egui_winit::State,
    menus: MenuBar,
    panel: Option<(Panel, OpenPanel)>,
    keyboard: Option<OnScreenKeyboard>,
    debugger: Option<Debugger>,
    /// Where the pointer is the C64's, in points.
    open_space: Rect,
    pointer_moved: Instant,
    next_pass: Option<Instant>,
    glance: Option<Glance>,
    shapes: Vec<ClippedShape>,
    pub layout: Layout,
    /// Until the painter has taken them.
    pub textures: TexturesDelta,
}

impl Gui {
    pub fn new(window: &Window) -> Gui {
        let scale = Some(window.scale_factor() as f32);
        let mut input = egui_winit::State::new(
            style::new_context(),
            ViewportId::ROOT,
            window,
            scale,
            None,
            None,
        );
        input.egui_input_mut().focused = window.has_focus();
        Gui {
            input,
            menus: MenuBar::default(),
            panel: None,
            keyboard: None,
            debugger: None,
            open_space: Rect::EVERYTHING,
            pointer_moved: Instant::now(),
            next_pass: None,
            glance: None,
            shapes: Vec::new(),
            layout: Layout::default(),
            textures: TexturesDelta::default(),
        }
    }

    pub fn feed(&mut self, window: &Window, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved { .. }
            | WindowEvent::MouseInput { .. }
            | WindowEvent::MouseWheel { .. } => {
                self.pointer_moved = Instant::now();
                style::set_going_by_keys(self.input.egui_ctx(), false);
            }
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                self.go_by_keys()
            }
            _ => {}
        }
        if self.input.on_window_event(window, event).repaint {
            self.glance = None;
        }
    }

    pub fn go_by_keys(&mut self) {
        style::set_going_by_keys(self.input.egui_ctx(), true);
    }

    pub fn cursor(&mut self) -> &mut Cursor {
        self.glance = None;
        &mut self.menus.cursor
    }

    pub fn has_open_menu(&self) -> bool {
        self.menus.cursor.is_open()
    }

    /// Whether a menu or a panel is in front of the C64.
    pub fn is_in_front(&self) -> bool {
        self.has_open_menu() || self.panel.is_some()
    }

    /// Whether keys are kept from the C64.
    pub fn has_keys(&self, run: &LiveRun) -> bool {
        self.is_in_front() || self.debugger.as_ref().is_some_and(|debugger| debugger.has_keys(run))
    }

    pub fn has_pointer(&self) -> bool {
        let place = self.input.egui_ctx().input(|input| input.pointer.latest_pos());
        self.is_in_front() || place.is_some_and(|place| !self.open_space.contains(place))
    }

    pub fn is_pointer_resting(&self) -> bool {
        self.pointer_moved.elapsed() >= POINTER_REST && !self.is_in_front() && !self.has_dock()
    }

    pub fn panel(&self) -> Option<Panel> {
        self.panel.as_ref().map(|(panel, _)| *panel)
    }

    pub fn set_panel(&mut self, panel: Option<Panel>, run: &mut LiveRun) {
        if let Some((_, OpenPanel::Rewind(rewind))) = self.panel.take() {
            rewind.end(run);
        }
        self.input.egui_ctx().memory_mut(|memory| memory.stop_text_input());
        self.panel = panel.map(|panel| (panel, OpenPanel::new(panel, run)));
        self.glance = None;
    }

    /// Says whether a joystick was waiting to be given a key.
    pub fn offer_key(&mut self, place: Option<Place>, settings: &mut Settings) -> bool {
        self.glance = None;
        match &mut self.panel {
            Some((_, OpenPanel::Joysticks(joysticks))) => joysticks.take_key(place, settings),
            _ => false,
        }
    }

    pub fn shows_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }

    pub fn toggle_keyboard(&mut self) {
        self.keyboard = self.keyboard.is_none().then(OnScreenKeyboard::default);
        self.glance = None;
    }

    fn has_dock(&self) -> bool {
        self.keyboard.is_some() || self.debugger.is_some() || self.panel() == Some(Panel::Rewind)
    }

    /// The CPU that the debugger shows, if it is open.
    pub fn debugged(&self) -> Option<Space> {
        self.debugger.as_ref().map(|debugger| debugger.space)
    }

    pub fn toggle_debugger(&mut self, run: &mut LiveRun) {
        self.debugger = self.debugger.is_none().then(|| Debugger::open(run));
        self.glance = None;
    }

    pub fn clicked_keys(&self) -> Inputs {
        self.keyboard.as_ref().map(OnScreenKeyboard::held).unwrap_or_default()
    }

    /// The machine whose picture is shown in place of the present one.
    pub fn glimpse(&self) -> Option<&Machine> {
        match &self.panel {
            Some((_, OpenPanel::Rewind(rewind))) => rewind.glimpse.as_deref(),
            _ => None,
        }
    }

    pub fn notice_room(&self) -> (usize, usize) {
        (status_bar::notice_columns(self.open_space.width()), status_bar::NOTICE_ROWS)
    }

    pub fn is_up_to_date(&self, glance: &Glance) -> bool {
        self.glance.as_ref() == Some(glance)
            && self.next_pass.is_none_or(|next| Instant::now() < next)
    }

    /// Takes in the events so far, lays all out anew, and returns what the user has chosen.
    pub fn pass(
        &mut self,
        window: &Window,
        run: &mut LiveRun,
        glance: Glance,
        bar: &[Item],
    ) -> Option<Choice> {
        let (context, input) = (self.input.egui_ctx().clone(), self.input.take_egui_input(window));
        let screen = input.screen_rect?;
        let had_events = !input.events.is_empty();
        let is_full_screen = window.fullscreen().is_some();
        let (mut work, mut room) = (Work { run, choice: None, is_done: false }, screen);
        let output = context.run(input, |context| {
            CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
                room = self.show(ui, is_full_screen, &glance, bar, &mut work);
            });
        });

        let scale = output.pixels_per_point;
        let size = [screen.width(), screen.height()].map(|points| (points * scale).round() as u32);
        if output.shapes != self.shapes
            || scale != self.layout.pixels_per_point
            || !output.textures_delta.is_empty()
        {
            self.layout.meshes = Arc::from(context.tessellate(output.shapes.clone(), scale));
            self.shapes = output.shapes;
        }
        self.textures.append(output.textures_delta);
        self.layout.picture = PictureArea::within(room * scale, glance.shape);
        (self.layout.size, self.layout.pixels_per_point) = (size, scale);

        let rest =
            POINTER_REST.checked_sub(self.pointer_moved.elapsed()).filter(|_| is_full_screen);
        let asked =
            output.viewport_output.get(&ViewportId::ROOT).map(|output| output.repaint_delay);
        // What an event has changed shows in the pass after it.
        let delays = [
            asked,
            rest,
            (self.is_in_front() || self.debugger.is_some()).then_some(REFRESH),
            had_events.then_some(Duration::ZERO),
        ];
        self.next_pass =
            delays.into_iter().flatten().min().and_then(|delay| Instant::now().checked_add(delay));
        self.glance = Some(glance);
        if work.is_done {
            self.set_panel(None, work.run);
        }
        work.choice
    }

    /// From the back to the front. Returns the room for the picture.
    fn show(
        &mut self,
        ui: &mut Ui,
        is_full_screen: bool,
        glance: &Glance,
        bar: &[Item],
        work: &mut Work,
    ) -> Rect {
        let screen = ui.max_rect();
        let (top, bottom) = (screen.top() + MENU_BAR, screen.bottom() - STATUS_BAR);
        let middle = screen.shrink2(egui::vec2(0.0, screen.height() / 5.0));
        let is_sought = ui
            .input(|input| input.pointer.latest_pos())
            .is_none_or(|place| !middle.contains(place));
        let is_docked = self.has_dock();
        let has_bars = !is_full_screen
            || is_docked
            || self.is_in_front()
            || is_sought && !self.is_pointer_resting();

        let mut room =
            if has_bars { screen.with_min_y(top).with_max_y(bottom.max(top)) } else { screen };
        let mut choice = self.show_docks(ui, &mut room, glance, work.run);
        if let Some((_, panel)) = &mut self.panel {
            panel.show(ui, &mut room, work);
        }
        status_bar::show_notices(ui, room, &glance.notices);
        if has_bars {
            choice = choice.or(status_bar::show(ui, screen.with_min_y(bottom), glance));
            choice = choice.or(self.menus.show(ui, screen.with_max_y(top), bar));
        }
        work.choice = work.choice.take().or(choice);
        self.open_space = room;
        // There the bars come and go over the picture's border.
        if is_full_screen && !is_docked { screen } else { room }
    }

    fn show_docks(
        &mut self,
        ui: &mut Ui,
        room: &mut Rect,
        glance: &Glance,
        run: &mut LiveRun,
    ) -> Option<Choice> {
        let debugger = self.debugger.as_mut().and_then(|debugger| debugger.show(ui, room, run));
        let keyboard = self.keyboard.as_mut().and_then(|keyboard| keyboard.show(ui, room, glance));
        if self.debugger.is_some() && glance.stop.is_some() && self.panel.is_none() {
            let picture = PictureArea::within(*room * ui.pixels_per_point(), glance.shape);
            debugger::show_beam(ui, picture.0 / ui.pixels_per_point(), run.machine());
        }
        debugger.or(keyboard)
    }
}
