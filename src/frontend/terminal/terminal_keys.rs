//! A terminal's keys on the C64. It reports characters and no releases, so each is typed.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::base::time::Cycle;
use crate::machine::Machine;
use crate::session::input::keys::{Chord, Inputs, Key};
use crate::session::input::typist::Typist;
use crate::ui::live_run::InputSource;
use crate::ui::symbols;

/// RUN/STOP is looked at, not read from the buffer, so it is held as long as a finger would.
const STOP_HOLD: Cycle = 120_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Stop,
    StopAndRestore,
    /// Holds C= for the next key.
    Commodore,
    SwitchCase,
    Petscii(u8),
}

/// The keys whose meaning is not printed on them, each with its name and its line in the help.
pub const SPECIAL_KEYS: [(KeyCode, Effect, &str, &str); 6] = [
    (KeyCode::Esc, Effect::Stop, "Esc", "RUN/STOP"),
    (KeyCode::PageUp, Effect::StopAndRestore, "PgUp", "RUN/STOP and RESTORE"),
    (KeyCode::Tab, Effect::Commodore, "Tab", "C= for the next key"),
    (KeyCode::BackTab, Effect::SwitchCase, "Sh+Tab", "SHIFT and C="),
    (KeyCode::Home, Effect::Petscii(0x13), "Home", "HOME"),
    (KeyCode::End, Effect::Petscii(CLR), "End", "CLR"),
];
const CLR: u8 = 0x93;

pub struct TerminalKeys {
    typist: Typist,
    /// Tab stands for C=, and holds it for the next key.
    commodore: bool,
    /// RUN/STOP, perhaps with RESTORE, and the cycle at which it went down.
    stop: Option<(Inputs, Option<Cycle>)>,
    last_seen: Cycle,
}

impl TerminalKeys {
    pub fn new() -> TerminalKeys {
        TerminalKeys { typist: Typist::new(), commodore: false, stop: None, last_seen: 0 }
    }

    pub fn tap(&mut self, key: KeyEvent, machine: &Machine) {
        let effect = SPECIAL_KEYS.iter().find(|special| special.0 == key.code).map(|key| key.1);
        let commodore = std::mem::replace(&mut self.commodore, effect == Some(Effect::Commodore));
        let chord = match effect {
            Some(Effect::Stop | Effect::StopAndRestore) => {
                self.typist.clear();
                let restore = effect == Some(Effect::StopAndRestore);
                self.stop = Some((Inputs { restore, ..Inputs::keys(Key::RUN_STOP.bit()) }, None));
                None
            }
            Some(Effect::SwitchCase) => {
                self.stop = Some((Inputs::keys(Key::SHIFT.bit() | Key::COMMODORE.bit()), None));
                None
            }
            Some(Effect::Commodore) => None,
            _ if key.code == KeyCode::Home && key.modifiers.contains(KeyModifiers::SHIFT) => {
                Chord::for_code(CLR)
            }
            Some(Effect::Petscii(code)) => Chord::for_code(code),
            None => chord(key, machine.text_screen().lower_case),
        };
        let Some(mut chord) = chord else { return };
        if commodore {
            chord.modifier = Some(Key::COMMODORE);
        } else if key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char(_)) {
            chord.modifier = Some(Key::CONTROL);
        }
        self.typist.push([chord], machine.cycle());
    }
}

fn chord(key: KeyEvent, lower_case: bool) -> Option<Chord> {
    const FUNCTION_KEYS: [u8; 8] = [0x85, 0x89, 0x86, 0x8A, 0x87, 0x8B, 0x88, 0x8C];
    Chord::for_code(match key.code {
        // Caps Lock cannot be told from Shift here, and `RUN` in graphics would help nobody.
        KeyCode::Char(symbol) => {
            return symbols::chord(if lower_case { symbol } else { symbol.to_ascii_lowercase() });
        }
        KeyCode::Enter => 0x0D,
        KeyCode::Down => 0x11,
        KeyCode::Up => 0x91,
        KeyCode::Right => 0x1D,
        KeyCode::Left => 0x9D,
        KeyCode::Backspace | KeyCode::Delete => 0x14,
        KeyCode::Insert => 0x94,
        KeyCode::F(number @ 1..=8) => FUNCTION_KEYS[usize::from(number - 1)],
        _ => return None,
    })
}

impl InputSource for TerminalKeys {
    fn inputs(&mut self, machine: &Machine) -> Inputs {
        let now = machine.cycle();
        // Time has gone back if a snapshot was loaded.
        if now < std::mem::replace(&mut self.last_seen, now) {
            *self = TerminalKeys::new();
        }
        if let Some((inputs, since)) = &mut self.stop {
            if now < *since.get_or_insert(now) + STOP_HOLD {
                return *inputs;
            }
            self.stop = None;
            self.typist.keys_were_released(now);
        }
        self.typist.poll(machine, 1);
        Inputs::keys(self.typist.held())
    }

    fn is_busy(&self) -> bool {
        self.typist.is_busy()
    }

    fn is_tapping(&self, _: Cycle) -> bool {
        false
    }
}
