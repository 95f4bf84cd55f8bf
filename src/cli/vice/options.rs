//! What each of VICE's options means here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Translation;
use crate::host::monitor::{FirstStop, JamAction, keys_of};
use crate::media::text::printable;

/// They ask for what life64 does anyway, or concern only VICE's own log and windows.
const NEEDLESS: [&str; 29] = [
    "-silent",
    "-verbose",
    "-logcolorize",
    "+logcolorize",
    "+logtofile",
    "+logtostdout",
    "+confirmonexit",
    "+saveres",
    "-nativemonitor",
    "+nativemonitor",
    "-keepmonopen",
    "+keepmonopen",
    "-refreshonbreak",
    "+refreshonbreak",
    "+minimized",
    "-autostart-warp",
    "-autostart-handle-tde",
    "+autostart-handle-tde",
    "+autostart-delay-random",
    "+basicload",
    "+cart",
    "-fslongnames",
    "+fslongnames",
    "+fsoverwrite",
    "+drivesound",
    "-attach8rw",
    "-attach9rw",
    "-drive9truedrive",
    "+drive9truedrive",
];
/// Each way to reach a drive without a CPU. Ours is always on the bus.
const DEVICE_SWITCHES: [&str; 4] = ["iecdevice", "virtualdev", "trapdevice", "busdevice"];
/// Those that life64 lacks and that take no value, although a file may follow.
const LONE: [&str; 7] =
    ["minimized", "minimize", "basicload", "paln", "confirmonexit", "saveres", "fsoverwrite"];

/// What takes several options to say.
#[derive(Default)]
pub struct Parts {
    /// Whether each monitor listens, and where: the binary one first.
    sockets: [(bool, String); 2],
    true_drive: Option<bool>,
    drive_type: Option<u64>,
    /// Whether there is an REU and a GeoRAM, and the KiB of each.
    extra_rams: [(Option<bool>, Option<u64>); 2],
    /// Whether the sound's device and its recorder write a WAV, and where.
    wavs: [(bool, Option<OsString>); 2],
}

/// Decimal, or hexadecimal behind `0x` or `$`.
fn number(text: &str) -> Option<u64> {
    match ["0x", "0X", "$"].iter().find_map(|mark| text.strip_prefix(mark)) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

impl Translation {
    /// Takes an option, and its value from the arguments that follow.
    pub(super) fn take(&mut self, word: &str) -> Result<(), String> {
        let (option, before) = (word.to_ascii_lowercase(), self.rest.clone());
        let is_honoured = self.take_switch(&option)
            || option.starts_with('-')
                && self.take_value(&option[1..]).map_err(|rule| format!("{word} needs {rule}"))?;
        if !is_honoured {
            let value = before.front().filter(|_| self.rest.len() < before.len());
            let value = value.map(|value| format!(" {}", value.display())).unwrap_or_default();
            let advice = match &option[1..] {
                "kernal" | "basic" | "chargen" | "directory" | "dos1541" | "dos1541ii"
                | "dos1581" => "; life64 has ROMs of its own, and --roms DIR takes others",
                _ => "",
            };
            let named = printable(&format!("{word}{value}"));
            self.vice.warnings.push(format!("VICE's option `{named}` has no effect here{advice}"));
        }
        Ok(())
    }

    fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.ours.insert(name, Some(value.into()));
    }

    fn switch(&mut self, name: &'static str, on: bool) {
        match on {
            true => self.ours.insert(name, None),
            false => self.ours.remove(name),
        };
    }

    fn take_switch(&mut self, option: &str) -> bool {
        let on = option.starts_with('-');
        match &option[1..] {
            "help" | "?" => self.switch("help", true),
            "version" => self.switch("version", true),
            "default" => self.switch("no-config", true),
            "console" => self.switch("headless", true),
            "sound" => self.switch("mute", !on),
            "viciifull" | "fullscreen" => self.switch("full-screen", on),
            "swapjoysticks" => self.switch("swap-joysticks", on),
            "attach8ro" => self.switch("read-only", true),
            "debugcart" => {
                self.switch("debugcart", on);
                self.vice.may_quit_early = on;
            }
            "pal" => self.set("model", "pal"),
            "ntsc" => self.set("model", "ntsc"),
            "ntscold" => self.set("model", "ntsc-old"),
            "warp" => self.vice.monitor.warp = on,
            "monlog" => self.vice.monitor.logs = on,
            "binarymonitor" => self.parts.sockets[0].0 = on,
            "remotemonitor" => self.parts.sockets[1].0 = on,
            "truedrive" | "drive8truedrive" => self.parts.true_drive = Some(on),
            "reu" => self.parts.extra_rams[0].0 = Some(on),
            "georam" => self.parts.extra_rams[1].0 = Some(on),
            name => {
                return NEEDLESS.contains(&option)
                    || DEVICE_SWITCHES.contains(&name.trim_end_matches(['8', '9']));
            }
        }
        true
    }

    fn word(&mut self) -> Result<OsString, String> {
        self.rest.pop_front().ok_or("a value".into())
    }

    fn text(&mut self) -> Result<String, String> {
        Ok(self.word()?.to_string_lossy().into())
    }

    fn number(&mut self) -> Result<u64, String> {
        number(&self.text()?).ok_or("a number".into())
    }

    /// Sets our options to the row that has the value among its names, if one has.
    fn choose<const N: usize>(
        &mut self,
        ours: [&'static str; N],
        rows: &[(&str, [&str; N])],
    ) -> Result<bool, String> {
        let value = self.text()?;
        let row =
            rows.iter().find(|row| row.0.split(' ').any(|it| it.eq_ignore_ascii_case(&value)));
        row.into_iter()
            .flat_map(|row| ours.into_iter().zip(row.1))
            .for_each(|(name, it)| self.set(name, it));
        Ok(row.is_some())
    }

    /// Says whether it can be honoured. An error says what the value should be.
    fn take_value(&mut self, name: &str) -> Result<bool, String> {
        let ours = [("1", "tape"), ("9", "drive9"), ("fs9", "drive9"), ("cartcrt", "cartridge")];
        if let Some((_, ours)) = ours.into_iter().find(|it| it.0 == name) {
            let file = self.word()?;
            self.set(ours, file);
            return Ok(true);
        }
        match name {
            "autostart" | "autoload" => {
                (self.vice.start, self.vice.only_loads) =
                    (Some(self.word()?.into()), name == "autoload");
            }
            "autostartprgmode" => self.vice.serves_program_folder = self.number()? == 0,
            "8" | "fs8" => self.vice.drive_8 = Some(self.word()?.into()),
            "chdir" => self.vice.current_folder = Some(self.word()?.into()),
            "keybuf" => {
                let keys =
                    keys_of(&self.text()?).map_err(|error| format!("text for a C64: {error}"))?;
                self.vice.keys.extend(keys);
            }
            "seed" => {
                let seed = self.number()?;
                self.set("seed", seed.to_string());
            }
            "limitcycles" => {
                let cycles = self.number()?;
                self.vice.fails_at_limit = cycles > 0;
                self.ours.extend((cycles > 0).then(|| ("cycles", Some(cycles.to_string().into()))));
            }
            "exitscreenshot" => {
                let file = PathBuf::from(self.word()?);
                let is_png = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
                self.set(
                    "screenshot",
                    if is_png { file } else { file.with_added_extension("png") },
                );
            }
            "config" | "addconfig" => {
                self.ours.extend((name == "config").then_some(("no-config", None)));
                return Ok(!Path::new(&self.word()?).metadata().is_ok_and(|file| file.len() > 0));
            }
            "moncommands" => {
                let file = self.word()?;
                self.vice.monitor.commands.push(file.into());
            }
            "monlogname" => self.vice.monitor.log_name = Some(self.word()?.into()),
            "binarymonitoraddress" => self.parts.sockets[0].1 = self.text()?,
            "remotemonitoraddress" => self.parts.sockets[1].1 = self.text()?,
            "initbreak" => self.vice.monitor.first_stop = Some(first_stop(&self.text()?)?),
            "jamaction" => {
                let action = JamAction::numbered(self.number()? as usize);
                self.vice.monitor.jam_action = action.ok_or("a number from 0 to 5")?;
            }
            "speed" => self.vice.monitor.speed = Some(self.text()?.parse().or(Err("a number"))?),
            "monchislines" | "monscrollbacklines" | "devicebackend8" | "devicebackend9"
            | "device8" => {
                self.word()?;
            }
            _ => return self.take_hardware(name),
        }
        Ok(true)
    }

    fn take_hardware(&mut self, name: &str) -> Result<bool, String> {
        const DEVICES: [(&str, [&str; 1]); 4] = [
            ("0 1 37", ["joystick"]),
            ("2", ["paddles"]),
            ("3", ["mouse"]),
            ("11 12", ["light-pen"]),
        ];
        match name {
            "model" => {
                let models = [
                    ("c64 c64old pal breadbox", ["pal", "old", "old", "old"]),
                    ("c64c c64new newpal", ["pal", "new", "new", "new"]),
                    ("ntsc c64ntsc", ["ntsc", "old", "old", "old"]),
                    ("newntsc c64cntsc", ["ntsc", "new", "new", "new"]),
                    ("oldntsc c64oldntsc", ["ntsc-old", "old", "old", "old"]),
                ];
                return self.choose(["model", "vic", "sid", "cia"], &models);
            }
            "viciimodel" => {
                let chips = [
                    ("6569", ["pal", "old"]),
                    ("8565", ["pal", "new"]),
                    ("6567", ["ntsc", "old"]),
                    ("8562", ["ntsc", "new"]),
                    ("6567r56a", ["ntsc-old", "old"]),
                ];
                return self.choose(["model", "vic"], &chips);
            }
            "sidmodel" | "sidenginemodel" => {
                return self.choose(["sid"], &[("0 256 2048", ["old"]), ("1 257 2049", ["new"])]);
            }
            "ciamodel" => return self.choose(["cia"], &[("0", ["old"]), ("1", ["new"])]),
            "controlport1device" => return self.choose(["port1"], &DEVICES),
            "controlport2device" => return self.choose(["port2"], &DEVICES[..3]),
            "drive8type" => {
                let kind = self.number()?;
                self.parts.drive_type = Some(kind);
                return Ok([0, 1541, 1542, 1571, 1581].contains(&kind));
            }
            "drive9type" => return Ok([0, 1541, 1542, 1571, 1581].contains(&self.number()?)),
            "soundrate" => return Ok(self.number()? == 48_000),
            "soundoutput" => return Ok(self.number()? < 2),
            "reusize" => self.parts.extra_rams[0].1 = Some(self.number()?),
            "georamsize" => self.parts.extra_rams[1].1 = Some(self.number()?),
            "sounddev" | "soundrecdev" => {
                let (device, is_recorder) = (self.text()?, name == "soundrecdev");
                self.parts.wavs[usize::from(is_recorder)].0 = device == "wav";
                let is_known = ["wav", "dummy"].contains(&device.as_str());
                self.ours.extend((is_known && !is_recorder).then_some(("mute", None)));
                return Ok(is_known);
            }
            "soundarg" => self.parts.wavs[0].1 = Some(self.word()?),
            "soundrecarg" => self.parts.wavs[1].1 = Some(self.word()?),
            _ => {
                self.pass_over_value(name);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// VICE has hundreds more. The next word is taken for a value, unless it is an option or looks
    /// like the file to start; the warning shows which it was.
    fn pass_over_value(&mut self, name: &str) {
        let names_file =
            ["image", "cart", "dos", "name", "file", "bios", "kernal", "basic", "chargen"];
        let may_precede_file = !names_file.iter().any(|part| name.contains(part));
        self.rest.pop_front_if(|next| {
            let text = next.to_string_lossy();
            let is_option = text.starts_with(['-', '+']) && text.parse::<i64>().is_err();
            !(LONE.contains(&name) || is_option || may_precede_file && Path::new(next).is_file())
        });
    }

    pub(super) fn join_parts(&mut self) {
        let Parts { sockets, true_drive, drive_type, extra_rams, wavs } =
            std::mem::take(&mut self.parts);
        let monitor = &mut self.vice.monitor;
        [monitor.binary_address, monitor.text_address] = sockets.map(|(on, at)| on.then_some(at));
        // A folder is served as a 1581's disk, and there is no true 1571.
        let has_folder = self.vice.drive_8.as_ref().is_some_and(|it| it.is_dir());
        match (true_drive, drive_type) {
            (_, Some(0)) => self.switch("no-drive", true),
            (Some(false), _) => self.set("drive", "dos"),
            (Some(true), Some(1581)) => self.set("drive", "1581"),
            (Some(true), kind) if kind != Some(1571) && !has_folder => self.set("drive", "1541"),
            _ => {}
        }
        for (name, (is_there, size)) in ["reu", "georam"].into_iter().zip(extra_rams) {
            let size = |on| if on { format!("{}k", size.unwrap_or(512)) } else { "off".into() };
            self.ours.extend(is_there.map(|on| (name, Some(size(on).into()))));
        }
        for (_, file) in wavs.into_iter().filter(|(is_wav, _)| *is_wav) {
            self.set("wav", file.unwrap_or("vicesnd.wav".into()));
        }
    }
}

fn first_stop(text: &str) -> Result<FirstStop, &'static str> {
    match text {
        "reset" => Ok(FirstStop::Reset),
        "ready" => Ok(FirstStop::Ready),
        _ => (number(text).and_then(|address| address.try_into().ok()).map(FirstStop::Address))
            .ok_or("an address, `ready` or `reset`"),
    }
}
