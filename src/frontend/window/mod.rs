//! The desktop front end: winit's events in, a picture out.

mod choices;
mod desktop;
mod display;
mod failures;
#[cfg(feature = "gamepad")]
mod gamepads;
mod gui;
mod keyboard;
mod keys;
mod layout;
mod painter;
mod pointer;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use crate::frontend::{LiveRun, report};
use crate::host::recent_files;
use crate::machine::Model;
use crate::media::petscii::Charset;
use crate::session::Halt;
use crate::ui::menus::{self, Item, Surroundings};
use crate::ui::settings::Settings;
use crate::ui::shortcuts::{Action, DesktopAction, MachineAction, Stride};
use desktop::Desktop;
use display::{Display, News};
use gui::{Glance, Gui};
use keyboard::{Keyboard, Press, System};
use painter::Scene;
use pointer::Pointer;

/// Settings that the user changes go into `config_file`. `started` is the file that is running.
pub fn run(
    live_run: &mut LiveRun,
    config_file: Option<PathBuf>,
    started: Option<&Path>,
) -> Result<Halt> {
    let event_loop = failures::without_panic(|| new_event_loop().map_err(failures::no_window))?;
    let open = move |event_loop: &ActiveEventLoop| {
        let open = || Display::open(event_loop, live_run.machine(), &live_run.settings);
        let display = failures::without_panic(open)?;
        Ok(App::new(live_run, display, config_file, started))
    };
    let mut lifetime = Lifetime { open: Some(open), app: None, ending: None };
    event_loop.run_app(&mut lifetime).map_err(failures::no_window)?;
    lifetime.ending.unwrap_or(Ok(Halt::Quit))
}

fn new_event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // That menu would keep Cmd+H, and end the process at Cmd+Q with recordings unfinished.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

/// A window can be opened only once the event loop runs.
struct Lifetime<'a, Open> {
    open: Option<Open>,
    app: Option<App<'a>>,
    ending: Option<Result<Halt>>,
}

impl<'a, Open: FnOnce(&ActiveEventLoop) -> Result<App<'a>>> ApplicationHandler
    for Lifetime<'a, Open>
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.open.take().map(|open| open(event_loop)) {
            Some(Ok(app)) => self.app = Some(app),
            Some(Err(error)) => self.ending = Some(Err(error)),
            None => {}
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.app.iter_mut().for_each(|app| app.take_event(&event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(app), DeviceEvent::MouseMotion { delta }) = (&mut self.app, event) {
            app.pointer.moved_by(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = self.app.as_mut().filter(|_| self.ending.is_none()) {
            if app.ending.is_none() && Instant::now() >= app.live_run.next_tick() {
                app.tick();
            }
            self.ending = app.ending.take();
            event_loop.set_control_flow(ControlFlow::WaitUntil(app.live_run.next_tick()));
        }
        if self.ending.is_some() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        let Some(mut app) = self.app.take() else { return };
        app.save_settings();
        app.live_run.take_unprinted().iter().for_each(|notice| report(notice));
        // Quit in macOS's Dock, and logging out, end the process as soon as this returns.
        if !event_loop.exiting() {
            app.live_run.host.finish().iter().for_each(|error| report(&format!("{error:#}")));
        }
    }
}

struct App<'a> {
    live_run: &'a mut LiveRun,
    gui: Gui,
    display: Display,
    desktop: Desktop,
    keyboard: Keyboard,
    #[cfg(feature = "gamepad")]
    gamepads: gamepads::Gamepads,
    pointer: Pointer,
    is_pointer_hidden: bool,
    /// The Alt that is down has given the pointer back, and is not to open the menus as well.
    alt_freed_pointer: bool,
    rewind_key: Option<PhysicalKey>,
    has_debugged: bool,
    /// Each needs a tick of its own, or it would cut the one before it short.
    strides: VecDeque<Stride>,
    /// While a debugger has stopped the machine: the session's revision, and the picture.
    stop: Option<(u64, Vec<u8>)>,
    dropped: Vec<PathBuf>,
    recent_files: Vec<PathBuf>,
    config_file: Option<PathBuf>,
    /// The settings as of the start, or of the last change that was saved.
    saved: Settings,
    ending: Option<Result<Halt>>,
}

impl<'a> App<'a> {
    fn new(
        live_run: &'a mut LiveRun,
        display: Display,
        config_file: Option<PathBuf>,
        started: Option<&Path>,
    ) -> App<'a> {
        live_run.host.open_speaker();
        App {
            gui: Gui::new(&display.window),
            display,
            desktop: Desktop::default(),
            keyboard: Keyboard::new(System::THIS),
            #[cfg(feature = "gamepad")]
            gamepads: gamepads::Gamepads::open(),
            pointer: Pointer::default(),
            is_pointer_hidden: false,
            alt_freed_pointer: false,
            rewind_key: None,
            has_debugged: false,
            strides: VecDeque::new(),
            stop: None,
            dropped: Vec::new(),
            recent_files: started.map_or_else(recent_files::read, recent_files::add),
            config_file,
            saved: live_run.settings.clone(),
            ending: None,
            live_run,
        }
    }

    fn end(&mut self, ending: Result<Halt>) {
        self.ending.get_or_insert(ending);
    }

    fn take_event(&mut self, event: &WindowEvent) {
        let is_for_gui = match event {
            WindowEvent::KeyboardInput { event, .. } => !event.state.is_pressed(),
            WindowEvent::CursorMoved { .. } | WindowEvent::MouseWheel { .. } => {
                !self.pointer.is_captured()
            }
            WindowEvent::MouseInput { state, .. } => {
                !self.pointer.is_captured() || !state.is_pressed()
            }
            _ => true,
        };
        if is_for_gui {
            self.gui.feed(&self.display.window, event);
        }
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(Ok(Halt::Quit)),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.keyboard.modifiers = modifiers.state();
                if self.keyboard.shortcut_key_is_down() {
                    self.alt_freed_pointer |= self.pointer.is_captured();
                    self.pointer.release(&self.display.window);
                }
            }
            WindowEvent::CursorMoved { position, .. } if !self.gui.is_in_front() => {
                self.pointer.moved_to(position)
            }
            WindowEvent::MouseWheel { delta, .. } if !self.gui.has_pointer() => {
                self.pointer.wheel(delta, self.live_run)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.keyboard.alt_has_been_used();
                // A click is over before the next frame, and the one after it may be for what it opens.
                let was_in_front = self.gui.is_in_front();
                self.update_gui();
                let is_taken =
                    !self.pointer.is_captured() && (was_in_front || self.gui.has_pointer());
                if !(state.is_pressed() && is_taken) {
                    self.pointer.button(
                        button,
                        state.is_pressed(),
                        &self.display.window,
                        self.live_run,
                    );
                }
            }
            // X11 makes up presses for keys that were down before the window had the focus, and
            // releases for those that are down when it loses it.
            WindowEvent::KeyboardInput { event: ref key, is_synthetic, .. } => match key.state {
                ElementState::Pressed if !is_synthetic => self.key_down(&Press::from(key), event),
                ElementState::Pressed => {}
                ElementState::Released => {
                    if std::mem::take(&mut self.alt_freed_pointer) || is_synthetic {
                        self.keyboard.alt_has_been_used();
                    }
                    self.key_up(key.physical_key);
                }
            },
            // Wayland sends no releases to a window that has lost the focus.
            WindowEvent::Focused(false) => {
                self.keyboard.held.release_all();
                self.keyboard.alt_has_been_used();
                self.live_run.stop_rewinding();
                self.pointer.release(&self.display.window);
                self.gui.cursor().close();
            }
            WindowEvent::DroppedFile(ref file) => self.dropped.push(file.clone()),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => self.display.forget(),
            _ => {}
        }
    }

    fn tick(&mut self) {
        self.pointer.area = self.gui.layout.picture;
        self.keyboard.pointer_buttons = self.pointer.pass_on(&self.display.window, self.live_run);
        #[cfg(feature = "gamepad")]
        {
            self.keyboard.joysticks.gamepads = self.gamepads.poll();
        }
        self.keyboard.joysticks.swapped = self.live_run.settings.swap_joysticks;
        self.open_chosen_files();
        self.take_stride();
        if let Some(ending) = self.live_run.tick(&mut self.keyboard).transpose() {
            self.end(ending);
        }
        self.follow_debugger();
        self.update_gui();
        self.save_settings();
        self.live_run.take_unprinted().iter().for_each(|notice| report(notice));
        let printed = crate::frontend::print(self.live_run.host.take_printed().as_bytes());
        self.live_run.report(printed);
        self.show();
    }

    fn show(&mut self) {
        let hides_pointer = self.live_run.settings.full_screen && self.gui.is_pointer_resting();
        if std::mem::replace(&mut self.is_pointer_hidden, hides_pointer) != hides_pointer {
            self.display.window.set_cursor_visible(!hides_pointer && !self.pointer.is_captured());
        }
        self.display.set_title(&self.live_run.status());
        let session = self.live_run.session();
        let scene = Scene {
            palette: session.palette,
            crt: self.live_run.settings.crt,
            is_pal: session.machine().model() == Model::Pal,
            layout: self.gui.layout.clone(),
        };
        let mut textures = std::mem::take(&mut self.gui.textures);
        let mut picture = self.gui.glimpse().unwrap_or(session.machine()).picture();
        if let Some((_, so_far)) = self.stop.as_ref().filter(|_| self.gui.glimpse().is_none()) {
            picture.pixels = so_far;
        }
        let news = self.display.show(&picture, scene, &mut textures);
        self.gui.textures = textures;
        match news {
            Some(News::Lost(cause)) => self.live_run.notify(format!(
                "cannot draw the window: {cause}; the C64 runs on while a GPU is sought"
            )),
            Some(News::Back) => {
                self.gui.set_panel(None, self.live_run);
                self.gui = Gui::new(&self.display.window);
                self.live_run.notify("the picture is back");
            }
            None => {}
        }
    }

    fn update_gui(&mut self) {
        let glance = self.glance();
        if !self.gui.is_up_to_date(&glance) {
            let bar = self.menus();
            let choice = self.gui.pass(&self.display.window, self.live_run, glance, &bar);
            choice.into_iter().for_each(|choice| self.choose(choice));
        }
        self.keyboard.held.set_clicked(self.gui.clicked_keys());
        if self.gui.has_keys(self.live_run) && !self.keyboard.held.is_empty() {
            self.keyboard.held.release_all();
        }
    }

    fn glance(&mut self) -> Glance {
        let (columns, rows) = self.gui.notice_room();
        let notices = self.live_run.notices.lines(columns, rows, Instant::now());
        let (run, shows_keyboard) = (&*self.live_run, self.gui.shows_keyboard());
        let is_lower_case = shows_keyboard && run.machine().text_screen().lower_case;
        Glance {
            status: run.status(),
            settings: run.settings.clone(),
            notices,
            advice: self.pointer.advice(run).trim_start_matches(", ").into(),
            is_warp_chosen: run.is_on(MachineAction::Warp) == Some(true),
            records_sound: run.host.is_recording_wav(),
            shift_lock: self.keyboard.held.shift_lock,
            held: if shows_keyboard { self.keyboard.held.combined() } else { Default::default() },
            charset: if is_lower_case { Charset::Lower } else { Charset::Upper },
            stop: run.session().stopped().map(|_| run.session().revision()),
            shape: layout::shape(run.machine(), &run.settings),
        }
    }

    fn menus(&self) -> Vec<Item> {
        let switches = [
            (self.gui.shows_keyboard(), Action::Help),
            (self.gui.debugged().is_some(), Action::Desktop(DesktopAction::Debugger)),
            (self.keyboard.held.shift_lock, Action::Desktop(DesktopAction::ShiftLock)),
        ];
        let surroundings = Surroundings {
            disks: self.live_run.host.listed_disks(),
            recent_files: self.recent_files.clone(),
            records_sound: self.live_run.host.is_recording_wav(),
            switched_on: switches
                .into_iter()
                .filter_map(|(on, action)| on.then_some(action))
                .collect(),
        };
        menus::bar(self.live_run, &surroundings)
    }
}
