//! What the status bar and the title say.

use crate::serial::Unit;
use crate::session::Turbo;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Running,
    Warp,
    Paused,
    Rewind,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// The drive that `disk` and `drive` tell of.
    pub unit: Unit,
    pub disk: Option<String>,
    /// The light and the track.
    pub drive: Option<(bool, u8)>,
    /// Whether PLAY is down, and the counter.
    pub tape: Option<(bool, u16)>,
    pub mode: Mode,
    /// Of a real C64's speed.
    pub percent: u32,
    pub turbo: Turbo,
    /// What turbo has given over the last second.
    pub turbo_factor: u32,
    pub muted: bool,
    pub filming: bool,
}

impl Status {
    pub fn disk(&self) -> &str {
        self.disk.as_deref().unwrap_or("no drive")
    }

    pub fn speed(&self) -> String {
        format!("{}, {}", self.pace(), self.turbo())
    }

    pub fn pace(&self) -> String {
        match self.mode {
            // A frame more or less in the second that was measured is no change of speed.
            Mode::Running if self.percent.abs_diff(100) <= 2 => "100%".into(),
            Mode::Running => format!("{}%", self.percent),
            Mode::Warp => format!("warp {}%", self.percent),
            Mode::Paused => "paused".into(),
            Mode::Rewind => "rewind".into(),
        }
    }

    pub fn turbo(&self) -> String {
        match (self.turbo, self.turbo_factor) {
            (Turbo::Off, _) => "turbo off".into(),
            (Turbo::Times(factor), _) => format!("turbo x{factor}"),
            (Turbo::Auto, 0 | 1) => "turbo auto".into(),
            (Turbo::Max, 0 | 1) => "turbo max".into(),
            (_, factor) => format!("turbo x{factor}"),
        }
    }

    /// The speed, and whatever else is switched on.
    pub fn summary(&self) -> String {
        let key = |is_down| if is_down { " PLAY" } else { "" };
        let tape =
            self.tape.map(|(is_down, counter)| format!("tape {counter:03}{}, ", key(is_down)));
        let mut text = tape.unwrap_or_default() + &self.speed();
        for (on, word) in [(self.muted, ", muted"), (self.filming, ", GIF")] {
            text += if on { word } else { "" };
        }
        text
    }
}
