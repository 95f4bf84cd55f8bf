//! The window. A frame that looks like the last one costs a comparison.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::TexturesDelta;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::failures;
use super::layout::{self, MENU_BAR, STATUS_BAR};
use super::painter::{Painter, Scene};
use crate::machine::{Machine, Picture};
use crate::ui::settings::Settings;
use crate::ui::status::Status;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// The menus' titles need this width.
const SMALLEST: LogicalSize<u32> = LogicalSize::new(384, 200);

/// What the user should know about the GPU. The machine runs on without one.
#[derive(Debug, PartialEq)]
pub enum News {
    Lost(String),
    /// It has none of the old one's textures.
    Back,
}

fn window_size(
    machine: &Machine,
    settings: &Settings,
    monitor: Option<MonitorHandle>,
) -> LogicalSize<f32> {
    let shape = layout::shape(machine, settings);
    let height = |scale: u32| (shape.y * scale as f32).round() + MENU_BAR + STATUS_BAR;
    let room = monitor
        .map_or(0.0, |monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()).height);
    // Three times the C64's size if that leaves room for the desktop's bars, else twice.
    let scale = settings.scale.unwrap_or(if room >= height(3) + 130.0 { 3 } else { 2 });
    LogicalSize::new(shape.x * scale as f32, height(scale))
}

pub struct Display {
    /// `None` while there is no GPU.
    painter: Option<Painter>,
    next_try: Instant,
    pub window: Arc<Window>,
    shown_picture: Vec<u8>,
    shown_scene: Option<Scene>,
    title: String,
    /// By how many points the window has been widened for a panel.
    added_width: f32,
}

impl Display {
    pub fn open(
        event_loop: &ActiveEventLoop,
        machine: &Machine,
        settings: &Settings,
    ) -> Result<Display> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title("life64")
            .with_inner_size(window_size(machine, settings, monitor))
            .with_min_inner_size(SMALLEST)
            .with_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).map_err(failures::no_window)?);
        Ok(Display {
            painter: Some(Painter::start(window.clone())?),
            next_try: Instant::now(),
            window,
            shown_picture: Vec::new(),
            shown_scene: None,
            title: String::new(),
            added_width: 0.0,
        })
    }

    /// The window has been resized or uncovered.
    pub fn forget(&mut self) {
        self.shown_scene = None;
    }

    pub fn set_title(&mut self, status: &Status) {
        let (disk, speed) = (status.disk(), status.speed());
        let title = format!("life64 - {disk} - {speed} - Esc is RUN/STOP - F12 for help");
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn show(
        &mut self,
        picture: &Picture,
        scene: Scene,
        textures: &mut TexturesDelta,
    ) -> Option<News> {
        let Some(painter) = &mut self.painter else {
            textures.clear();
            return self.try_a_new_painter().then_some(News::Back);
        };
        let same =
            self.shown_scene.as_ref() == Some(&scene) && self.shown_picture == picture.pixels;
        if !painter.take_lost_frame() && same {
            return None;
        }
        let has_area = !scene.layout.size.contains(&0);
        let taken = if has_area { painter.offer(&scene, picture, textures) } else { Ok(false) };
        picture.pixels.clone_into(&mut self.shown_picture);
        self.shown_scene = matches!(taken, Ok(true)).then_some(scene);
        let error = taken.err()?;
        self.painter = None;
        Some(News::Lost(format!("{error:#}")))
    }

    fn try_a_new_painter(&mut self) -> bool {
        if Instant::now() >= self.next_try {
            self.painter = failures::without_panic(|| Painter::start(self.window.clone())).ok();
            self.next_try = Instant::now() + RETRY_INTERVAL;
        }
        self.painter.is_some()
    }

    /// Says whether it has asked for the full screen.
    pub fn toggle_full_screen(&self) -> bool {
        let full = self.window.fullscreen().is_none();
        self.window.set_fullscreen(full.then_some(Fullscreen::Borderless(None)));
        full
    }

    /// Has this much width beside the user's own, if the monitor has it to spare.
    pub fn make_room(&mut self, width: f32) {
        let (window, scale) = (&self.window, self.window.scale_factor());
        let mut size = window.inner_size().to_logical::<f32>(scale);
        size.width += width - std::mem::take(&mut self.added_width);
        let fits = window
            .current_monitor()
            .is_some_and(|monitor| size.width <= monitor.size().to_logical::<f32>(scale).width);
        if fits && window.fullscreen().is_none() && !window.is_maximized() {
            self.added_width = width;
            let _ = window.request_inner_size(size);
        }
    }

    pub fn resize(&mut self, machine: &Machine, settings: &Settings) {
        self.added_width = 0.0;
        self.window.set_fullscreen(None);
        self.window.set_maximized(false);
        let _ = self.window.request_inner_size(window_size(
            machine,
            settings,
            self.window.current_monitor(),
        ));
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
