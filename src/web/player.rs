//! A player's machine, as the page calls it: time, picture, sound and files.

use anyhow::{Error, Result, bail};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::hands::Hands;
use super::host::PageHost;
use super::media::Version;
use super::opening::Opening;
use super::pointer::Pointer;
use super::{PageFile, for_page};
use crate::machine::{self, Roms};
use crate::serial::{DriveRoms, Setup, Unit};
use crate::session::{Command, Session, Turbo};
use crate::sound::resampler::Resampler;
use crate::ui::joystick_keys::JoystickKeys;
use crate::ui::live_run::{Host, LiveRun};
use crate::ui::settings::{Kind, SETTINGS, Settings};
use crate::ui::status::Mode;

/// A C64 that runs in real time.
#[wasm_bindgen]
pub struct Machine {
    pub(super) run: LiveRun<PageHost>,
    pub(super) hands: Hands,
    pub(super) pointer: Pointer,
}

#[wasm_bindgen]
impl Machine {
    /// `attribute` gives the text of the setting with a name, or null.
    #[wasm_bindgen(constructor)]
    pub fn new(attribute: &Function) -> Result<Machine, JsError> {
        let given = |name: &str| attribute.call1(&JsValue::NULL, &name.into()).ok()?.as_string();
        let settings = settings_from(given).map_err(for_page)?;
        let drives = Setup::drives(&[Unit::Eight], settings.drive, &DriveRoms::default());
        let seed = js_sys::Math::random().to_bits();
        let machine = machine::Machine::new(settings.model, Roms::built_in(), drives, seed)
            .with_chips(settings.chips)
            .with_extra_ram(settings.extra_ram);
        let mut session = Session::new(machine, settings.turbo.unwrap_or(Turbo::Off));
        session.palette = settings.palette;
        session.perform(Command::SetPortDevices(settings.ports));
        session.perform(Command::SetPrinter(true));
        let run = LiveRun::new(PageHost::new(session), settings, true);
        Ok(Machine { run, hands: Hands::new(), pointer: Pointer::default() })
    }

    /// Runs the frames that are due, and says whether there were any.
    pub fn tick(&mut self) -> bool {
        let is_due = Instant::now() >= self.run.next_tick();
        if is_due {
            self.pass_pointer_on();
            self.hands.joysticks.swapped = self.run.settings.swap_joysticks;
            let outcome = self.run.tick(&mut self.hands);
            self.run.report(outcome.map(drop));
        }
        is_due
    }

    /// Of the picture.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.run.machine().picture().width
    }

    /// Of the picture.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.run.machine().picture().height
    }

    /// Red, green, blue and alpha.
    pub fn picture(&self) -> Vec<u8> {
        let colours = self.run.session().palette.colours().map(|[r, g, b]| [r, g, b, 0xFF]);
        let pixels = self.run.machine().picture().pixels.iter();
        Vec::from_iter(pixels.map(|&colour| colours[usize::from(colour & 15)])).into_flattened()
    }

    /// As a script's `screen` prints it.
    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&self) -> String {
        self.run.session().screen_text()
    }

    /// Asks for `stretch` times as many samples as this rate calls for, or for none.
    pub fn listen(&mut self, rate: Option<u32>, stretch: f64) {
        let resampler = &mut self.run.host.resampler;
        match rate {
            Some(rate) => resampler.get_or_insert_with(|| Resampler::new(rate)).stretch = stretch,
            None => *resampler = None,
        }
    }

    /// Those since the last call.
    #[wasm_bindgen(js_name = takeSamples)]
    pub fn take_samples(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.run.host.samples)
    }

    /// Adds to the notices.
    pub fn notify(&mut self, notice: String) {
        self.run.notify(notice);
    }

    /// What the user should be told.
    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&mut self) -> Vec<String> {
        self.run.take_unprinted()
    }

    /// The name of what was opened last.
    #[wasm_bindgen(getter)]
    pub fn title(&self) -> String {
        self.run.host.title.clone()
    }

    /// Empty at a real C64's.
    #[wasm_bindgen(getter)]
    pub fn pace(&self) -> String {
        let status = self.run.status();
        match (status.mode, status.tape) {
            (_, Some((true, counter))) if status.mode == Mode::Warp => format!("tape {counter:03}"),
            (Mode::Warp, _) => "warp".into(),
            (Mode::Running, _) if status.turbo_factor > 1 => status.turbo(),
            (Mode::Running, _) => String::new(),
            _ => status.pace(),
        }
    }

    /// The drive's light.
    #[wasm_bindgen(getter = isDriveLit)]
    pub fn is_drive_lit(&self) -> bool {
        self.run.status().drive.is_some_and(|(light, _)| light)
    }
}

/// Files.
#[wasm_bindgen]
impl Machine {
    /// Resets and starts it, or resumes it.
    pub fn start(&mut self, opening: Opening) -> Result<(), JsError> {
        self.run.start(|host| host.start(opening)).map_err(for_page)
    }

    /// Changes the disk or the tape while the C64 runs on.
    pub fn insert(&mut self, opening: Opening) -> Result<(), JsError> {
        self.run.host.insert(opening).map_err(for_page)
    }

    /// Whether another disk is at hand.
    #[wasm_bindgen(getter = hasNextDisk)]
    pub fn has_next_disk(&self) -> bool {
        !self.run.host.shelf.is_empty()
    }

    /// What the C64 has saved since the last call.
    #[wasm_bindgen(js_name = takeSaved)]
    pub fn take_saved(&mut self) -> Vec<PageFile> {
        std::mem::take(&mut self.run.host.saved)
    }

    /// Whether the file with this key is plugged in, in the drive or at hand.
    pub fn holds(&self, key: &str) -> bool {
        self.run.host.holds(key)
    }

    /// Whether a file that it holds could give way to a newer version now.
    #[wasm_bindgen(js_name = canExchange)]
    pub fn can_exchange(&self, key: &str) -> bool {
        self.run.host.can_exchange(key)
    }

    /// From now on the file with this key has these bytes.
    pub fn remember(&mut self, key: String, bytes: Vec<u8>, programs: String) {
        let outcome = self.run.host.remember(key, Version { bytes, programs });
        self.run.report(outcome);
    }

    /// The file with this key is as it came, when it is next opened.
    pub fn forget(&mut self, key: &str) {
        self.run.host.versions.remove(key);
    }

    /// Whether there is a `printout` or a `disk`. There is always a `snapshot` and a `picture`.
    #[wasm_bindgen(js_name = canOffer)]
    pub fn can_offer(&self, what: &str) -> bool {
        match what {
            "printout" => self.run.host.printout.line_count() > 0,
            "disk" => self.run.host.disks[0].is_some(),
            _ => true,
        }
    }

    /// Adds one of those to the downloads.
    pub fn offer(&mut self, what: &str) -> Result<(), JsError> {
        offer(&mut self.run.host, what).map_err(for_page)
    }

    /// What the user has asked for since the last call.
    #[wasm_bindgen(js_name = takeDownloads)]
    pub fn take_downloads(&mut self) -> Vec<PageFile> {
        std::mem::take(&mut self.run.host.downloads)
    }
}

fn offer(host: &mut PageHost, what: &str) -> Result<()> {
    match what {
        "snapshot" => host.save_snapshot()?,
        "picture" => host.save_screenshot(true)?,
        "printout" => host.offer_printout()?,
        "disk" => host.downloads.extend(host.disk_in_drive()),
        _ => bail!("there is no {what} to download"),
    }
    Ok(())
}

/// An attribute takes what the option of its name takes.
fn settings_from(attribute: impl Fn(&str) -> Option<String>) -> Result<Settings> {
    // Letters stay letters, unless the author gives them to a joystick.
    let joysticks = [Some(JoystickKeys::NONE), None];
    let mut settings = Settings { joysticks, ..Settings::default() };
    for (setting, text) in SETTINGS.iter().filter_map(|s| Some((s, attribute(s.name)?))) {
        match setting.kind {
            Kind::Switch(field) => *field(&mut settings) = true,
            Kind::Value { set, .. } => set(&mut settings, &text).map_err(Error::msg)?,
            Kind::Folder(_) => bail!("a page has no {}", setting.name),
        }
    }
    settings.chips.check_for(settings.model).map_err(Error::msg)?;
    Ok(settings)
}
