//! Decides whose a key is: a shortcut's, an open menu's, a panel's, or the C64's.

use winit::event::WindowEvent;
use winit::keyboard::{Key as HostKey, NamedKey, PhysicalKey};

use super::App;
use super::keyboard::{self, Press, keymap};
use crate::session::kernal::Kernal;
use crate::ui::menus::{Choice, MenuKey};
use crate::ui::shortcuts::{Action, DesktopAction, MachineAction};

impl App<'_> {
    pub(super) fn key_down(&mut self, press: &Press, event: &WindowEvent) {
        // An accent is a key of its own here, and must not merge with the next one.
        if keyboard::is_dead(&press.symbol) {
            self.display.window.reset_dead_keys();
        }
        let is_escape = press.symbol == HostKey::Named(NamedKey::Escape) && !press.repeat;
        if let Some(action) = self.keyboard.shortcut(press) {
            let repeats = matches!(
                action,
                Action::Machine(MachineAction::FrameStep)
                    | Action::Desktop(DesktopAction::Stride(_))
            );
            if !press.repeat || repeats && self.strides.is_empty() {
                self.act(action, press.place);
            }
        } else if self.gui.has_open_menu() {
            self.key_for_menu(press);
        } else if self.gui.has_keys(self.live_run) {
            self.key_for_panel(press, is_escape, event);
        } else if is_escape && self.gui.shows_keyboard() {
            self.gui.toggle_keyboard();
        } else if !(is_escape && self.live_run.cancel_typing()) {
            let typing = Kernal::of(self.live_run.machine()).editor_wants_key();
            self.keyboard.press(press, &self.live_run.settings, typing);
        }
    }

    pub(super) fn key_up(&mut self, place: PhysicalKey) {
        if let Some(action) = self.keyboard.release(place) {
            self.act(action, place);
        }
        if self.rewind_key.take_if(|key| *key == place).is_some() {
            self.live_run.stop_rewinding();
        }
    }

    fn act(&mut self, action: Action, key: PhysicalKey) {
        if action == Action::Machine(MachineAction::Rewind) {
            self.rewind_key = Some(key);
        }
        self.gui.go_by_keys();
        self.choose(Choice::Do(action));
    }

    fn key_for_menu(&mut self, press: &Press) {
        let key = match &press.symbol {
            HostKey::Named(NamedKey::Tab) if self.keyboard.modifiers.shift_key() => MenuKey::Up,
            HostKey::Named(NamedKey::ArrowUp) => MenuKey::Up,
            HostKey::Named(NamedKey::ArrowDown | NamedKey::Tab) => MenuKey::Down,
            HostKey::Named(NamedKey::ArrowLeft) => MenuKey::Left,
            HostKey::Named(NamedKey::ArrowRight) => MenuKey::Right,
            HostKey::Named(NamedKey::Home | NamedKey::PageUp) => MenuKey::First,
            HostKey::Named(NamedKey::End | NamedKey::PageDown) => MenuKey::Last,
            HostKey::Named(NamedKey::Enter | NamedKey::Space) => MenuKey::Enter,
            HostKey::Named(NamedKey::Escape) => MenuKey::Escape,
            HostKey::Character(text) => MenuKey::Letter(text.chars().next().unwrap_or_default()),
            _ => return,
        };
        let bar = self.menus();
        self.gui.go_by_keys();
        if let Some(choice) = self.gui.cursor().press(&bar, key) {
            self.choose(choice);
        }
    }

    fn key_for_panel(&mut self, press: &Press, is_escape: bool, event: &WindowEvent) {
        // The key that opened the panel, or pressed a button in it, may still be down.
        if press.repeat && matches!(press.symbol, HostKey::Named(NamedKey::Enter | NamedKey::Space))
            || self.gui.offer_key(keymap::place_of(press.place), &mut self.live_run.settings)
        {
            return;
        }
        if is_escape && self.gui.is_in_front() {
            return self.gui.set_panel(None, self.live_run);
        }
        // Each key finds the panel as the one before has left it, however quickly they come.
        self.update_gui();
        self.gui.feed(&self.display.window, event);
        self.update_gui();
    }
}
