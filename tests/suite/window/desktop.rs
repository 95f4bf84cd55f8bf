//! An X server of the test's own, with life64's window on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::common::life64;
use crate::waiting::{attempt, output_of, until};

/// Of the X server's screen.
pub const WIDTH: usize = 800;
pub const HEIGHT: usize = 700;

pub struct Desktop {
    folder: TempDir,
    server: Child,
    pub display: String,
    program: Option<Child>,
    pub window: String,
}

impl Desktop {
    pub fn new() -> Desktop {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                &format!("{WIDTH}x{HEIGHT}x24"),
                "-nolisten",
                "tcp",
                "-noreset",
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("this test needs Xvfb");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Desktop {
            folder,
            server,
            display: format!(":{}", number.trim()),
            program: None,
            window: String::new(),
        }
    }

    pub fn with(args: &[&str]) -> Desktop {
        let mut desktop = Desktop::new();
        desktop.start(args);
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// life64 on this display, with no sound device and no session bus. Programs in the folder come
    /// first on its path.
    pub fn life64(&self) -> Command {
        let mut command = life64(self.folder.path());
        let path = format!("{}:{}", self.folder.path().display(), std::env::var("PATH").unwrap());
        command
            .env("DISPLAY", &self.display)
            .env("PATH", path)
            .env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("ALSA_CONFIG_PATH", "/dev/null").env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    pub fn start(&mut self, args: &[&str]) {
        let errors = File::create(self.path("errors")).unwrap();
        self.program = Some(self.life64().args(args).stderr(errors).spawn().unwrap());
        let find = || {
            (attempt(self.tool("xdotool").args(["search", "--name", "RUN/STOP"])), self.errors())
        };
        self.window =
            until("the window", find, |(found, _)| found.is_ok()).0.unwrap().trim().into();
        self.focus();
    }

    pub fn focus(&self) {
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn xdotool(&self, words: &str) -> String {
        output_of(self.tool("xdotool").args(words.split(' ')))
    }

    /// Taps keys, each far more briefly than a frame.
    pub fn keys(&self, names: &str) {
        self.xdotool(&format!("key --delay 2 {names}"));
    }

    pub fn type_text(&self, text: &str) {
        output_of(self.tool("xdotool").args(["type", "--delay", "2", &text.replace('\n', "\r")]));
    }

    pub fn set_clipboard(&self, text: &str) {
        let mut xclip = self.tool("xclip");
        xclip
            .args(["-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut xclip = xclip.spawn().expect("this test needs xclip");
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(xclip.wait().unwrap().success());
        until("the clipboard", || self.clipboard(), |held| held == text);
    }

    /// Empty while nobody owns it.
    fn clipboard(&self) -> String {
        attempt(self.tool("xclip").args(["-selection", "clipboard", "-o"])).unwrap_or_default()
    }

    /// The C64's screen, by the key that copies it.
    pub fn screen(&self) -> String {
        self.set_clipboard("?");
        // Alt+C by its key codes, since a layout may have no C.
        self.keys("64+54");
        until("a copy of the screen", || self.clipboard(), |text| text.ends_with('\n'))
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        until(text, || self.screen(), |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn wait_for_title(&self, text: &str) {
        until(
            text,
            || self.xdotool(&format!("getwindowname {}", self.window)),
            |title| title.contains(text),
        );
    }

    pub fn errors(&self) -> String {
        fs::read_to_string(self.path("errors")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_notice(&self, text: &str) {
        until(text, || self.errors(), |errors| errors.contains(text));
    }

    /// Without a desktop portal the file dialog is zenity, and this one chooses at once.
    pub fn answer_dialogs_with(&self, name: &str) {
        fs::write(self.path("choice"), name).unwrap();
        if !self.path("zenity").exists() {
            fs::write(self.path("zenity"), "#!/bin/sh\ncat choice").unwrap();
            fs::set_permissions(self.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    /// The X server's screen, as `0xRRGGBB`.
    pub fn pixels(&self) -> Vec<u32> {
        let file = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - WIDTH * HEIGHT * 4..].as_chunks().0.iter();
        pixels.map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect()
    }

    pub fn row(&self, y: usize) -> Vec<u32> {
        self.pixels()[y * WIDTH..][..WIDTH].into()
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, x: usize, y: usize, colour: u32) {
        until(
            &format!("{colour:06x} at {x},{y}"),
            || format!("{:06x}", self.row(y)[x]),
            |seen| *seen == format!("{colour:06x}"),
        );
    }

    #[track_caller]
    pub fn quit(&mut self) {
        // Alt+Q, or what stands in its place.
        self.keys("64+24");
        self.wait_for_exit();
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) {
        let program = self.program.as_mut().unwrap();
        let status = until("the exit", || program.try_wait().unwrap(), Option::is_some);
        assert!(status.unwrap().success(), "{}", self.errors());
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if let Some(program) = &mut self.program {
            let _ = program.kill();
            let _ = program.wait();
        }
        // SIGTERM, so that the server takes its socket away.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}
