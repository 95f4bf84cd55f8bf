//! The desktop front end: winit's events in, a picture out.

mod canvas;
mod desktop;
mod display;
mod failures;
#[cfg(feature = "gamepad")]
mod gamepads;
mod help;
mod joysticks;
mod keyboard;
mod painter;
mod pointer;

use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key as HostKey, NamedKey, PhysicalKey};
use winit::window::WindowId;

use crate::frontend::{LiveRun, report};
use crate::session::Halt;
use crate::session::kernal::Kernal;
use crate::ui::shortcuts::{Action, DesktopAction, MachineAction};
use canvas::{NOTICE_COLUMNS, NOTICE_ROWS};
use desktop::Desktop;
use display::Display;
use keyboard::{Keyboard, Press, System};
use painter::Scene;
use pointer::Pointer;

pub fn run(live_run: &mut LiveRun) -> Result<Halt> {
    let event_loop = failures::without_panic(|| new_event_loop().map_err(failures::no_window))?;
    let mut app = App {
        live_run,
        display: None,
        desktop: Desktop::default(),
        keyboard: Keyboard::new(System::THIS),
        #[cfg(feature = "gamepad")]
        gamepads: gamepads::Gamepads::open(),
        pointer: Pointer::default(),
        rewind_key: None,
        help: false,
        ending: None,
    };
    event_loop.run_app(&mut app).map_err(failures::no_window)?;
    app.ending.unwrap_or(Ok(Halt::Quit))
}

fn new_event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // That menu would keep Cmd+H, and end the process at Cmd+Q with recordings unfinished.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

struct App<'a> {
    live_run: &'a mut LiveRun,
    display: Option<Display>,
    desktop: Desktop,
    keyboard: Keyboard,
    #[cfg(feature = "gamepad")]
    gamepads: gamepads::Gamepads,
    pointer: Pointer,
    rewind_key: Option<PhysicalKey>,
    help: bool,
    ending: Option<Result<Halt>>,
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_some() {
            return;
        }
        match failures::without_panic(|| {
            Display::open(event_loop, self.live_run.machine(), &self.live_run.settings)
        }) {
            Ok(display) => {
                self.display = Some(display);
                self.live_run.host.open_speaker();
            }
            Err(error) => self.end(Err(error)),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(Ok(Halt::Quit)),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.keyboard.modifiers = modifiers.state();
                if self.keyboard.shortcut_key_is_down() {
                    self.release_pointer();
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.pointer.moved_to(position),
            WindowEvent::MouseWheel { delta, .. } => self.pointer.wheel(delta, self.live_run),
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(display) = &self.display {
                    self.pointer.button(button, state.is_pressed(), &display.window, self.live_run);
                }
            }
            // X11 makes up presses for keys that were down before the window had the focus.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => match event.state {
                ElementState::Pressed if !is_synthetic => self.key_down(&Press::from(&event)),
                ElementState::Pressed => {}
                ElementState::Released => self.key_up(event.physical_key),
            },
            // Wayland sends no releases to a window that has lost the focus.
            WindowEvent::Focused(false) => {
                self.keyboard.held.release_all();
                self.live_run.stop_rewinding();
                self.release_pointer();
            }
            WindowEvent::DroppedFile(file) => self.desktop.dropped(file),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => {
                self.display.iter_mut().for_each(Display::forget)
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.pointer.moved_by(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.ending.is_none() && Instant::now() >= self.live_run.next_tick() {
            self.tick();
        }
        if self.ending.is_some() {
            return event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.live_run.next_tick()));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.display = None;
        // Quit in macOS's Dock, and logging out, end the process as soon as this returns.
        if !event_loop.exiting() {
            self.live_run.host.finish().iter().for_each(|error| report(&format!("{error:#}")));
        }
    }
}

impl App<'_> {
    fn end(&mut self, ending: Result<Halt>) {
        self.ending.get_or_insert(ending);
    }

    fn release_pointer(&mut self) {
        self.display.iter().for_each(|display| self.pointer.release(&display.window));
    }

    fn tick(&mut self) {
        if let Some(display) = &self.display {
            self.keyboard.pointer_buttons = self.pointer.pass_on(&display.window, self.live_run);
        }
        #[cfg(feature = "gamepad")]
        {
            self.keyboard.joysticks.gamepads = self.gamepads.poll();
        }
        self.keyboard.joysticks.swapped = self.live_run.settings.swap_joysticks;
        self.desktop.open_chosen_files(self.live_run);
        if let Some(ending) = self.live_run.tick(&mut self.keyboard).transpose() {
            self.end(ending);
        }
        self.live_run.take_unprinted().iter().for_each(|notice| report(notice));
        let printed = crate::frontend::print(self.live_run.host.take_printed().as_bytes());
        self.live_run.report(printed);
        let advice = self.pointer.advice(self.live_run);
        let modes = [
            (self.live_run.settings.joystick_keys, ", joystick keys"),
            (self.live_run.settings.swap_joysticks, ", ports swapped"),
            (self.keyboard.held.shift_lock, ", SHIFT LOCK"),
            (true, &advice),
        ];
        let notices = self.live_run.notices.lines(NOTICE_COLUMNS, NOTICE_ROWS, Instant::now());
        let session = self.live_run.session();
        let scene = Scene {
            status: self.live_run.status(),
            modes: modes.iter().filter(|(on, _)| *on).map(|(_, name)| *name).collect(),
            notices,
            help: self.help.then_some(self.live_run.settings.positional_keys),
            palette: session.palette,
            aspect: display::aspect(&self.live_run.settings, session.machine().model()),
        };
        if let Some(display) = &mut self.display
            && let Some(message) = display.show(&session.machine().picture(), scene)
        {
            self.live_run.host.notify(message);
        }
    }

    fn key_down(&mut self, press: &Press) {
        // An accent is a key of its own here, and must not merge with the next one.
        if let Some(display) = self.display.as_ref().filter(|_| keyboard::is_dead(&press.symbol)) {
            display.window.reset_dead_keys();
        }
        if let Some(action) = self.keyboard.shortcut(press) {
            if !press.repeat || action == Action::Machine(MachineAction::FrameStep) {
                self.act(action, press.place);
            }
            return;
        }
        // Esc first closes the help or stops a paste.
        let escape = press.symbol == HostKey::Named(NamedKey::Escape) && !press.repeat;
        if escape && (std::mem::take(&mut self.help) || self.live_run.cancel_typing()) {
            return;
        }
        let typing = Kernal::of(self.live_run.machine()).editor_wants_key();
        self.keyboard.press(press, &self.live_run.settings, typing);
    }

    fn key_up(&mut self, place: PhysicalKey) {
        self.keyboard.release(place);
        if self.rewind_key.take_if(|key| *key == place).is_some() {
            self.live_run.stop_rewinding();
        }
    }

    fn act(&mut self, action: Action, key: PhysicalKey) {
        match action {
            Action::Help => self.help ^= true,
            Action::Quit => self.end(Ok(Halt::Quit)),
            Action::Machine(action) => {
                if action == MachineAction::Rewind {
                    self.rewind_key = Some(key);
                }
                self.live_run.act(action);
            }
            Action::Desktop(action) => self.act_on_desktop(action),
        }
    }

    fn act_on_desktop(&mut self, action: DesktopAction) {
        match action {
            DesktopAction::FullScreen => self.display.iter().for_each(Display::toggle_full_screen),
            DesktopAction::TrueAspect => self.live_run.settings.true_aspect ^= true,
            DesktopAction::Open => self.desktop.choose_file(true),
            DesktopAction::InsertDisk => self.desktop.choose_file(false),
            DesktopAction::Copy => self.desktop.copy(self.live_run),
            DesktopAction::Paste => self.desktop.paste(self.live_run),
            DesktopAction::JoystickKeys => self.live_run.settings.joystick_keys ^= true,
            DesktopAction::SwapJoysticks => self.live_run.settings.swap_joysticks ^= true,
            DesktopAction::ShiftLock => self.keyboard.held.toggle_shift_lock(),
            DesktopAction::PositionalKeys => {
                self.live_run.settings.positional_keys ^= true;
                self.live_run.hint(match self.live_run.settings.positional_keys {
                    true => "keys are where a C64 has them",
                    false => "keys type what is printed on them",
                });
            }
        }
    }
}
