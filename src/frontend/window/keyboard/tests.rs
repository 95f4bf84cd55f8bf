//! Events as each system sends them, and the keys that the C64 sees.

use winit::keyboard::KeyCode::*;
use winit::keyboard::NativeKey;

use super::*;
use crate::session::script::parse_inputs;
use crate::ui::shortcuts::{DesktopAction, MachineAction};

struct Desk {
    keyboard: Keyboard,
    settings: Settings,
    now: Cycle,
}

fn text(symbol: &str) -> HostKey {
    HostKey::Character(symbol.into())
}

fn event(place: KeyCode, symbol: impl Into<HostKey>) -> Press {
    let symbol = symbol.into();
    Press { place: place.into(), bare_symbol: symbol.clone(), symbol, repeat: false }
}

impl Desk {
    fn new(system: System) -> Desk {
        Desk { keyboard: Keyboard::new(system), settings: Settings::default(), now: 0 }
    }

    fn send(&mut self, press: Press) -> Option<Action> {
        let action = self.keyboard.shortcut(&press);
        if action.is_none() {
            self.keyboard.press(&press, &self.settings, true);
        }
        action
    }

    fn down(&mut self, place: KeyCode, symbol: impl Into<HostKey>) {
        assert_eq!(self.send(event(place, symbol)), None);
    }

    fn up(&mut self, places: &[KeyCode]) {
        for &place in places {
            self.keyboard.release(place.into());
        }
    }

    fn tap(&mut self, place: KeyCode, symbol: impl Into<HostKey>) {
        self.down(place, symbol);
        self.up(&[place]);
    }

    /// Checks the states that a machine scanning every frame sees; `-` is no key.
    #[track_caller]
    fn assert_sees(&mut self, states: &str) {
        let mut seen = Vec::new();
        while self.keyboard.is_busy() {
            self.now += 20_000;
            seen.push(self.keyboard.advance(self.now, self.now - 1));
        }
        let state = |names| {
            if names == "-" { Inputs::default() } else { parse_inputs(names).unwrap() }
        };
        assert_eq!(seen, states.split(' ').map(state).collect::<Vec<_>>());
    }
}

#[test]
fn a_symbol_takes_shift_away_before_its_key_goes_down() {
    let mut desk = Desk::new(System::Other);
    desk.down(ShiftLeft, NamedKey::Shift);
    desk.down(Digit8, text("*"));
    desk.up(&[ShiftLeft, Digit8]);
    desk.assert_sees("shift - * -");
}

#[test]
fn overlapping_keys_are_each_typed_once() {
    let mut desk = Desk::new(System::Other);
    desk.down(KeyS, text("s"));
    desk.down(KeyA, text("a"));
    desk.up(&[KeyA, KeyS]);
    desk.assert_sees("s a -");
}

#[test]
fn shift_and_commodore_switch_the_case_only_when_used_alone() {
    let mut desk = Desk::new(System::Other);
    desk.down(Tab, NamedKey::Tab);
    desk.down(ShiftLeft, NamedKey::Shift);
    desk.down(BracketRight, text("*"));
    desk.up(&[BracketRight, ShiftLeft]);
    desk.assert_sees("cbm cbm+* cbm");
    desk.down(ShiftLeft, NamedKey::Shift);
    desk.up(&[ShiftLeft, Tab]);
    desk.assert_sees("shift+cbm cbm -");
}

#[test]
fn a_dead_key_types_its_symbol_and_takes_one_space_with_it() {
    let keysym = |keysym| HostKey::Unidentified(NativeKey::Xkb(keysym));
    for (key, states) in [
        (HostKey::Dead(Some('¨')), "shift shift+2"),
        (HostKey::Dead(Some('"')), "shift shift+2"),
        (keysym(0xFE57), "shift shift+2"),
        (HostKey::Dead(Some('´')), "shift shift+7"),
        (HostKey::Dead(Some('ˆ')), "↑"),
        (keysym(0xFE52), "↑"),
    ] {
        let mut desk = Desk::new(System::Other);
        desk.tap(Quote, key);
        desk.tap(Space, NamedKey::Space);
        desk.tap(Space, NamedKey::Space);
        desk.assert_sees(&format!("{states} - space -"));
    }
}

#[test]
fn on_macos_a_dead_key_comes_without_its_shift_and_joins_the_next_letter() {
    let mut desk = Desk::new(System::MacOs);
    desk.keyboard.modifiers = ModifiersState::SHIFT;
    desk.send(Press { bare_symbol: text("'"), ..event(Quote, HostKey::Dead(Some('\''))) });
    desk.up(&[Quote]);
    desk.keyboard.modifiers = ModifiersState::empty();
    desk.send(Press { bare_symbol: text("a"), ..event(KeyA, text("ä")) });
    desk.assert_sees("shift shift+2 - a");
}

#[test]
fn positional_keys_know_no_dead_keys() {
    let mut desk = Desk::new(System::Other);
    desk.settings.positional_keys = true;
    desk.tap(Quote, HostKey::Dead(Some('´')));
    desk.tap(Space, NamedKey::Space);
    desk.assert_sees("; - space -");
}

#[test]
fn shortcuts_go_by_letter_on_latin_layouts_and_by_place_on_others() {
    let pause = Some(Action::Machine(MachineAction::Pause));
    for (place, symbol, action) in [
        (KeyP, "з", pause),
        (KeyP, "Π", pause),
        (KeyP, "ح", pause),
        (KeyQ, "ๆ", Some(Action::Quit)),
        (KeyQ, ";", Some(Action::Quit)),
        (KeyQ, "/", Some(Action::Quit)),
        // Dvorak.
        (KeyR, "p", pause),
        (KeyQ, "'", None),
    ] {
        let mut desk = Desk::new(System::Other);
        desk.keyboard.modifiers = ModifiersState::ALT;
        assert_eq!(desk.send(event(place, text(symbol))), action, "{symbol}");
    }
}

#[test]
fn on_windows_one_release_stands_for_both_shifts() {
    for (system, last) in [(System::Windows, "rshift -"), (System::Other, "shift")] {
        let mut desk = Desk::new(system);
        desk.down(ShiftLeft, NamedKey::Shift);
        desk.down(ShiftRight, NamedKey::Shift);
        desk.up(&[ShiftRight]);
        desk.assert_sees(&format!("shift shift+rshift {last}"));
    }
}

#[test]
fn on_macos_command_takes_the_place_of_alt() {
    let mut desk = Desk::new(System::MacOs);
    desk.keyboard.modifiers = ModifiersState::SUPER;
    assert_eq!(desk.send(event(KeyQ, text("q"))), Some(Action::Quit));
    desk.tap(KeyH, text("h"));
    desk.keyboard.modifiers = ModifiersState::ALT;
    desk.tap(KeyL, text("@"));
    desk.assert_sees("home - @ -");
}

#[test]
fn alt_opens_the_menus_only_if_no_other_key_was_down_with_it() {
    let menus = Some(Action::Desktop(DesktopAction::Menus));
    let mut desk = Desk::new(System::Other);
    desk.down(AltLeft, NamedKey::Alt);
    assert_eq!(desk.keyboard.release(AltLeft.into()), menus);
    desk.down(AltLeft, NamedKey::Alt);
    desk.tap(Tab, NamedKey::Tab);
    assert_eq!(desk.keyboard.release(AltLeft.into()), None);
    desk.down(Space, NamedKey::Space);
    desk.down(AltLeft, NamedKey::Alt);
    assert_eq!(desk.keyboard.release(AltLeft.into()), None);
    assert_eq!(desk.send(event(ContextMenu, NamedKey::ContextMenu)), menus);
}
