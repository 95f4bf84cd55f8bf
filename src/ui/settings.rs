//! What a person sets once. The defaults, the config file and the command line fill one
//! [`Settings`] in that order, and menus and shortcuts change it during the run.
//!
//! The config file and the command line both go by [`SETTINGS`], so they take the same values.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::joystick_keys::JoystickKeys;
use crate::base::time::Cycle;
use crate::expansion::{ExtraRam, RamSize};
use crate::machine::{Chips, CiaRevision, Model, SidRevision, VicRevision};
use crate::peripherals::PortDevice;
use crate::serial::DriveKind;
use crate::session::Turbo;
use crate::session::picture::Palette;

pub const SCALES: RangeInclusive<u32> = 1..=8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// `None` stands for the built-in ROMs.
    pub roms: Option<PathBuf>,
    pub model: Model,
    pub chips: Chips,
    pub drive: DriveKind,
    pub extra_ram: Option<ExtraRam>,
    pub ports: [PortDevice; 2],
    /// `None` while nobody has chosen: then it depends on what is started.
    pub turbo: Option<Turbo>,
    pub palette: Palette,
    /// The window's first size, in multiples of the C64's. `None` leaves it to the monitor.
    pub scale: Option<u32>,
    pub full_screen: bool,
    pub true_aspect: bool,
    pub crt: bool,
    /// Keys stand where a C64 has them, whatever is printed on them.
    pub positional_keys: bool,
    /// Some keys are joysticks instead.
    pub joystick_keys: bool,
    /// Which keys those are, for each port. `None` while nobody has chosen.
    pub joysticks: [Option<JoystickKeys>; 2],
    pub swap_joysticks: bool,
    pub mute: bool,
    /// The run ends after this many cycles. The config file has no say in it.
    pub cycles: Option<Cycle>,
}

/// A key of the config file, and the option of the same name.
pub struct Setting {
    pub name: &'static str,
    pub heading: &'static str,
    pub help: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    /// `--no-NAME` turns it off.
    Switch(fn(&mut Settings) -> &mut bool),
    /// `--no-NAME` goes without one.
    Folder(fn(&mut Settings) -> &mut Option<PathBuf>),
    /// A word in either case, or a number.
    Value {
        /// What it takes, apart by `|`. `N` stands for a number.
        form: &'static str,
        set: fn(&mut Settings, &str) -> Result<(), String>,
        /// The word that `set` takes for the present value. `None` while nobody has chosen.
        #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a window saves"))]
        get: fn(&Settings) -> Option<String>,
    },
}

const MACHINE: &str = "Machine";
const DISPLAY: &str = "Display and keys";

/// The [`Kind`] of a setting whose words each stand for a value of one field.
macro_rules! words {
    ($name:literal, $form:literal, $($field:ident).+, $values:expr) => {
        Kind::Value {
            form: $form,
            set: |settings, word| {
                value_of($name, $form, &$values, word).map(|value| settings.$($field).+ = value)
            },
            get: |settings| word_for($form, &$values, settings.$($field).+),
        }
    };
}

pub const MODEL: Setting = Setting {
    name: "model",
    heading: MACHINE,
    help: "The video standard; ntsc-old has the 6567R56A [default: pal]",
    kind: words!("model", "pal|ntsc|ntsc-old", model, [Model::Pal, Model::Ntsc, Model::NtscOld]),
};

pub const VIC: Setting = Setting {
    name: "vic",
    heading: MACHINE,
    help: "The video chip: 6569 or 6567, or the later 8565 or 8562 [default: old]",
    kind: words!("vic", "old|new", chips.vic, [VicRevision::Old, VicRevision::New]),
};

pub const SID: Setting = Setting {
    name: "sid",
    heading: MACHINE,
    help: "The sound chip: 6581, or the later 8580 [default: old]",
    kind: words!("sid", "old|new", chips.sid, [SidRevision::Old, SidRevision::New]),
};

pub const CIA: Setting = Setting {
    name: "cia",
    heading: MACHINE,
    help: "The CIAs: 6526, the later 8521, or the 6526s dated 4485 [default: old]",
    kind: words!(
        "cia",
        "old|new|4485",
        chips.cia,
        [CiaRevision::Old, CiaRevision::New, CiaRevision::Batch4485]
    ),
};

pub const TURBO: Setting = Setting {
    name: "turbo",
    heading: MACHINE,
    help: "Speed up the CPU alone; auto is max while a program asks for it [default: auto for the \
           Life disk unless headless, else off]",
    kind: Kind::Value {
        form: "off|N|max|auto",
        set: |settings, text| text.parse().map(|turbo| settings.turbo = Some(turbo)),
        get: |settings| {
            settings.turbo.map(|turbo| match turbo {
                Turbo::Off => "off".into(),
                Turbo::Times(factor) => factor.to_string(),
                Turbo::Max => "max".into(),
                Turbo::Auto => "auto".into(),
            })
        },
    },
};

pub const DRIVE: Setting = Setting {
    name: "drive",
    heading: "Disk",
    help: "A drive with a CPU, or the quick DOS without one; auto is dos until a program sends \
           drive code [default: auto]",
    kind: words!(
        "drive",
        "auto|dos|1541|1581",
        drive,
        [DriveKind::Auto, DriveKind::Dos, DriveKind::C1541, DriveKind::C1581]
    ),
};

const PLUGS: &str = "Plugged in";
const RAM_SIZES: &str = "off|128k|256k|512k|1m|2m|4m|8m|16m";

pub const REU: Setting = Setting {
    name: "reu",
    heading: PLUGS,
    help: "A RAM Expansion Unit of this size [default: off]",
    kind: Kind::Value {
        form: RAM_SIZES,
        set: |settings, size| set_ram(settings, size, ExtraRam::Reu),
        get: |settings| Some(ram_word(settings, ExtraRam::Reu)),
    },
};

pub const GEORAM: Setting = Setting {
    name: "georam",
    heading: PLUGS,
    help: "A GeoRAM of this size, in place of an REU [default: off]",
    kind: Kind::Value {
        form: RAM_SIZES,
        set: |settings, size| set_ram(settings, size, ExtraRam::GeoRam),
        get: |settings| Some(ram_word(settings, ExtraRam::GeoRam)),
    },
};

/// `off` leaves the other kind alone.
fn set_ram(
    settings: &mut Settings,
    size: &str,
    kind: fn(RamSize) -> ExtraRam,
) -> Result<(), String> {
    match size.eq_ignore_ascii_case("off") {
        true => drop(settings.extra_ram.take_if(|ram| *ram == kind(ram.size()))),
        false => settings.extra_ram = Some(kind(size.parse()?)),
    }
    Ok(())
}

fn ram_word(settings: &Settings, kind: fn(RamSize) -> ExtraRam) -> String {
    let ram = settings.extra_ram.filter(|ram| *ram == kind(ram.size()));
    match ram.map(|ram| ram.size().bytes() >> 10) {
        None => "off".into(),
        Some(kib @ ..1024) => format!("{kib}k"),
        Some(kib) => format!("{}m", kib >> 10),
    }
}

const PORT_1_WORDS: &str = "joystick|mouse|paddles|light-pen";
const PORT_2_WORDS: &str = "joystick|mouse|paddles";
const PORT_DEVICES: [PortDevice; 4] =
    [PortDevice::Joystick, PortDevice::Mouse, PortDevice::Paddles, PortDevice::LightPen];

pub const PORT_1: Setting = Setting {
    name: "port1",
    heading: PLUGS,
    help: "What the pointer works in control port 1; most programs want a mouse there [default: joystick]",
    kind: Kind::Value {
        form: PORT_1_WORDS,
        set: |settings, word| {
            let device = value_of("port1", PORT_1_WORDS, &PORT_DEVICES, word);
            device.map(|device| settings.ports[0] = device)
        },
        get: |settings| word_for(PORT_1_WORDS, &PORT_DEVICES, settings.ports[0]),
    },
};

pub const PORT_2: Setting = Setting {
    name: "port2",
    heading: PLUGS,
    help: "The same for port 2, which has no line for a light pen [default: joystick]",
    kind: Kind::Value {
        form: PORT_2_WORDS,
        set: |settings, word| {
            let device = value_of("port2", PORT_2_WORDS, &PORT_DEVICES, word);
            let device = device.map_err(|rule| rule + "; a light pen works only in port 1");
            device.map(|device| settings.ports[1] = device)
        },
        get: |settings| word_for(PORT_2_WORDS, &PORT_DEVICES, settings.ports[1]),
    },
};

const fn keys_of_joystick<const INDEX: usize>(name: &'static str, help: &'static str) -> Setting {
    let kind = Kind::Value {
        form: "arrows|wasd|none",
        set: |settings, text| text.parse().map(|keys| settings.joysticks[INDEX] = Some(keys)),
        get: |settings| settings.joysticks[INDEX].map(|keys| keys.to_string()),
    };
    Setting { name, heading: DISPLAY, help, kind }
}

pub const SCALE: Setting = Setting {
    name: "scale",
    heading: DISPLAY,
    help: "Open the window at N times the C64's size [default: 2 or 3, by the monitor]",
    kind: Kind::Value {
        form: "N",
        set: |settings, text| {
            let scale = text.parse().ok().filter(|scale| SCALES.contains(scale));
            scale.map(|scale| settings.scale = Some(scale)).ok_or_else(|| {
                format!("scale is a whole number from {} to {}", SCALES.start(), SCALES.end())
            })
        },
        get: |settings| settings.scale.map(|scale| scale.to_string()),
    },
};

pub static SETTINGS: [Setting; 22] = [
    Setting {
        name: "roms",
        heading: MACHINE,
        help: "Use the files kernal*, basic*, chargen*, dos1541* and dos1581* in DIR, not the built-in ROMs",
        kind: Kind::Folder(|settings| &mut settings.roms),
    },
    MODEL,
    VIC,
    SID,
    CIA,
    TURBO,
    DRIVE,
    REU,
    GEORAM,
    PORT_1,
    PORT_2,
    Setting {
        name: "palette",
        heading: DISPLAY,
        help: "The colours of the screen and of pictures [default: colodore]",
        kind: words!("palette", "colodore|pepto", palette, [Palette::Colodore, Palette::Pepto]),
    },
    SCALE,
    switch("full-screen", "Fill the monitor", |settings| &mut settings.full_screen),
    switch("true-aspect", "Give pixels the shape that they have on a television", |settings| {
        &mut settings.true_aspect
    }),
    switch("crt", "Look like a monitor of the time, in the window only", |settings| {
        &mut settings.crt
    }),
    switch(
        "positional-keys",
        "Put keys where a C64 has them, whatever is printed on them",
        |settings| &mut settings.positional_keys,
    ),
    switch("joystick-keys", "Use keys as joysticks", |settings| &mut settings.joystick_keys),
    keys_of_joystick::<0>(
        "joystick1-keys",
        "Its keys, or five such as I,K,J,L,Space [default: wasd, except while the cursor flashes]",
    ),
    keys_of_joystick::<1>("joystick2-keys", "The same for joystick 2 [default: arrows]"),
    switch("swap-joysticks", "Swap the joystick ports", |settings| &mut settings.swap_joysticks),
    switch("mute", "Start with the sound off", |settings| &mut settings.mute),
];

const fn switch(
    name: &'static str,
    help: &'static str,
    field: fn(&mut Settings) -> &mut bool,
) -> Setting {
    Setting { name, heading: DISPLAY, help, kind: Kind::Switch(field) }
}

/// `values` are in the order of the words of `form`.
fn value_of<T: Copy>(name: &str, form: &str, values: &[T], word: &str) -> Result<T, String> {
    let chosen = form.split('|').zip(values).find(|(known, _)| known.eq_ignore_ascii_case(word));
    chosen
        .map(|(_, &value)| value)
        .ok_or_else(|| format!("{name} is {}", form.replace('|', " or ")))
}

fn word_for<T: PartialEq>(form: &str, values: &[T], value: T) -> Option<String> {
    form.split('|').zip(values).find(|(_, known)| **known == value).map(|(word, _)| word.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_that_the_help_offers_is_taken_and_given_back() {
        for setting in &SETTINGS {
            let Kind::Value { form, set, get } = setting.kind else { continue };
            for word in form.replace('N', "2").split('|') {
                let mut settings = Settings::default();
                assert_eq!(set(&mut settings, word), Ok(()), "{}", setting.name);
                assert_eq!(get(&settings).as_deref(), Some(word), "{}", setting.name);
            }
        }
    }

    #[test]
    fn the_manual_shows_every_setting() {
        let manual = include_str!("../../docs/running.md");
        for Setting { name, .. } in &SETTINGS {
            assert!(manual.contains(&format!("\n{name} = ")), "{name}");
            assert!(manual.contains(&format!("`--{name}")), "{name}");
        }
    }
}
