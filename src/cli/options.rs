//! The options of `life64 run`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::setting_options::SettingOptions;
use super::vice::Vice;
use crate::frontend::report;
use crate::host::config::{self, Config};
use crate::host::monitor::{self, JamAction, TerminalUse};
use crate::host::shown;
use crate::ui::settings::Settings;

#[derive(Args)]
pub struct RunOptions {
    /// A disk image, folder, tape, cartridge, program, BASIC listing, Life pattern or snapshot, then
    /// any further disks [default: the Life disk]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Start this program of the disk instead of its first
    #[arg(long, value_name = "NAME", conflicts_with_all = ["no_autostart", "no_drive"], help_heading = "Disk")]
    pub load: Option<String>,
    /// Insert the disk, or load the program, and stay at the READY prompt
    #[arg(long, help_heading = "Disk")]
    pub no_autostart: bool,
    /// Start with nothing on the serial bus
    #[arg(long, help_heading = "Disk")]
    pub no_drive: bool,
    /// Add a second drive, number 9, with this disk
    #[arg(long, value_name = "FILE", conflicts_with = "no_drive", help_heading = "Disk")]
    pub drive9: Option<PathBuf>,
    /// Write-protect every disk, and change no tape or cartridge
    #[arg(long, help_heading = "Disk")]
    pub read_only: bool,

    /// Plug in this .crt, beside whatever else is started
    #[arg(long, value_name = "FILE", help_heading = "Plugged in")]
    pub cartridge: Option<PathBuf>,
    /// Put this .tap into the datasette; a new name gives a blank tape
    #[arg(long, value_name = "FILE", help_heading = "Plugged in")]
    pub tape: Option<PathBuf>,
    /// Have device 4 print to this .txt or .png [default: a new file, but no printer when headless]
    #[arg(long, value_name = "FILE", help_heading = "Plugged in")]
    pub printer: Option<PathBuf>,

    /// Fix whatever differs between launches [default: random, but 0 when headless]
    #[arg(long, value_name = "N", help_heading = "Machine")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub setting_options: SettingOptions,
    /// Show the text screen in this terminal, not in a window
    #[arg(long, conflicts_with = "headless", help_heading = "Display and keys")]
    pub terminal: bool,

    /// No window and no sound device; as fast as the host goes
    #[arg(long, help_heading = "Automation")]
    pub headless: bool,
    /// Run a script (- is standard input) once the program has started
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub script: Option<PathBuf>,
    /// Stop after N machine cycles [default when headless: 10 emulated minutes]
    #[arg(long, value_name = "N", help_heading = "Automation")]
    pub cycles: Option<u64>,
    /// End the run at a write to $D7FF, with that byte as the exit status
    #[arg(long, help_heading = "Automation")]
    pub debugcart: bool,
    /// Write a PNG when the run ends, however it ends
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub screenshot: Option<PathBuf>,
    /// Record the picture as an animated GIF
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub gif: Option<PathBuf>,
    /// Record the sound
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub wav: Option<PathBuf>,

    /// Stop at once, and take monitor commands on this terminal; `help` lists them
    #[arg(long, conflicts_with = "terminal", help_heading = "Debugging")]
    pub monitor: bool,
    /// Read labels and source lines from an assembler's or linker's file
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    pub labels: Vec<PathBuf>,
    /// Write the cycles of each routine when the run ends
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    pub profile: Option<PathBuf>,
    /// Write how often each source line has run, in lcov's format
    #[arg(long, value_name = "FILE", requires = "labels", help_heading = "Debugging")]
    pub coverage: Option<PathBuf>,

    /// Take settings from FILE; a flag such as --no-mute or --no-roms undoes one [default:
    /// ~/.config/life64/config.toml, but none when headless]
    #[arg(long, value_name = "FILE", help_heading = "Config file")]
    pub config: Option<PathBuf>,
    /// Read no config file, and save no settings
    #[arg(long, conflicts_with = "config", help_heading = "Config file")]
    pub no_config: bool,

    #[arg(skip)]
    pub vice: Option<Vice>,
}

impl RunOptions {
    /// A headless run reads one only when told to, so that it gives the same result on every host.
    pub fn config_file(&self) -> Option<PathBuf> {
        self.config_place().filter(|file| self.config.is_some() || file.exists())
    }

    /// The same, whether or not the file is there yet.
    pub fn config_place(&self) -> Option<PathBuf> {
        let usual = || if self.headless || self.no_config { None } else { config::usual_file() };
        self.config.clone().or_else(usual)
    }

    /// `None` if the run has no use for a monitor.
    pub fn monitor_options(&self) -> Option<monitor::Options> {
        let ours = || monitor::Options {
            warp: self.headless,
            jam_action: JamAction::Stop,
            ..Default::default()
        };
        let options =
            self.vice.as_ref().map(|vice| vice.monitor.clone()).or(self.monitor.then(ours))?;
        let terminal = match (self.monitor, self.terminal) {
            (true, _) => TerminalUse::Always,
            (_, true) => TerminalUse::Never,
            _ => TerminalUse::AtNeed,
        };
        let starts_file = !self.no_autostart && !self.files.is_empty() || self.cartridge.is_some();
        let (is_headless, label_files) = (self.headless, self.labels.clone());
        Some(monitor::Options { terminal, is_headless, starts_file, label_files, ..options })
    }

    /// The defaults, then the config file, then the command line.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if let Some(file) = self.config_file() {
            let Config { settings: read, notices, bad_scale } = config::read(&file)?;
            match bad_scale.map(|cause| format!("{}: {cause}", shown(&file))) {
                Some(fault) if self.config.is_some() => bail!(fault),
                // A file that is read unasked must not keep life64 from starting after an upgrade.
                Some(fault) => report(&format!("{fault}; the nearest is used")),
                None => {}
            }
            notices.iter().for_each(|notice| report(notice));
            settings = read;
        }
        self.setting_options.apply(&mut settings);
        Ok(Settings { cycles: self.cycles, ..settings })
    }
}
