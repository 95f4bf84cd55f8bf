//! A real window that loses its GPU. winit takes its display from the environment, so the window
//! is a child's.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, thread};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::WindowId;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use super::*;
use crate::frontend::window::layout::{Layout, PictureArea};
use crate::machine::{Model, Roms};

struct Trial;

/// Shows a picture of one colour until it is on the screen, and returns the messages meanwhile.
fn show_until_seen(display: &mut Display, colour: u8) -> Vec<News> {
    let palette = Settings::default().palette;
    let [red, green, blue] = palette.colours()[usize::from(colour)];
    let picture =
        PictureArea(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(768.0, 544.0)));
    let layout = Layout {
        size: display.window.inner_size().into(),
        picture,
        pixels_per_point: 1.0,
        ..Layout::default()
    };
    let scene = Scene { palette, crt: false, is_pal: true, layout };
    let picture = Picture { width: 384, height: 272, pixels: &vec![colour; 384 * 272] };
    let (server, window) = (x11rb::connect(None).unwrap().0, u64::from(display.window.id()) as u32);
    let mut messages = Vec::new();
    // A minute at the least, as a guard against a hang.
    for _ in 0..3000 {
        messages.extend(display.show(&picture, scene.clone(), &mut TexturesDelta::default()));
        let pixel = server.get_image(ImageFormat::Z_PIXMAP, window, 300, 200, 1, 1, !0).unwrap();
        if pixel.reply().is_ok_and(|pixel| pixel.data[..3] == [blue, green, red]) {
            return messages;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("colour {colour} never appeared: {messages:?}");
}

impl ApplicationHandler for Trial {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let machine = Machine::new(Model::Pal, Roms::built_in(), None, 0);
        let mut display = Display::open(event_loop, &machine, &Settings::default()).unwrap();
        assert_eq!(show_until_seen(&mut display, 2), []);
        display.painter.as_ref().unwrap().device.destroy();
        let messages = show_until_seen(&mut display, 5);
        let is_told = matches!(&messages[..], [News::Lost(cause), News::Back] if cause.starts_with("the GPU"));
        assert!(is_told, "{messages:?}");
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "the next test runs it, on a display of its own"]
fn lose_the_gpu() {
    env::var("LIFE64_OWN_DISPLAY").expect("this would open a window on the real display");
    let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    event_loop.run_app(&mut Trial).unwrap();
}

#[test]
fn a_lost_gpu_is_reported_and_the_picture_comes_back() {
    // The server ends with its last client.
    let mut server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "800x700x24", "-nolisten", "tcp", "-terminate"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("this test needs Xvfb");
    let mut number = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
    let display = format!(":{}", number.trim());
    let first_client = x11rb::connect(Some(&display)).unwrap();
    let home = tempfile::tempdir().unwrap();
    let child = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "lose_the_gpu"])
        .env_clear()
        .envs([("HOME", home.path()), ("XDG_RUNTIME_DIR", home.path())])
        .envs([("DISPLAY", &*display), ("LIFE64_OWN_DISPLAY", "yes")])
        .output()
        .unwrap();
    drop(first_client);
    server.wait().unwrap();
    let [printed, errors] =
        [child.stdout, child.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(printed.contains("1 passed") && errors.is_empty(), "{printed}{errors}");
}
