//! Where the user is in the menus, and how keys and the pointer move that.

use super::{Choice, Effect, Item};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuKey {
    Up,
    Down,
    Left,
    Right,
    First,
    Last,
    Enter,
    Escape,
    /// Goes to the next item that starts with it.
    Letter(char),
}

/// The menus are made anew for each use, so a place may be gone by the next.
#[derive(Default)]
pub struct Cursor {
    /// The place of each open menu in the one before it, starting with the bar.
    open: Vec<usize>,
    /// In the last of those.
    selected: Option<usize>,
}

impl Cursor {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn close(&mut self) {
        *self = Cursor::default();
    }

    /// The place that is lit in the list at `depth`, of which the bar has 0.
    pub fn lit(&self, depth: usize) -> Option<usize> {
        self.open.get(depth).copied().or(self.selected.filter(|_| depth == self.open.len()))
    }

    /// The items of each open menu.
    pub fn lists<'a>(&self, bar: &'a [Item]) -> Vec<&'a [Item]> {
        let mut items = bar;
        let open = self.open.iter().map_while(|&place| {
            items = items.get(place)?.items();
            Some(items).filter(|items| !items.is_empty())
        });
        open.collect()
    }

    /// The pointer has come to `item`, which has that place in the list at `depth`.
    pub fn point_at(&mut self, depth: usize, place: usize, item: &Item) {
        self.open.truncate(depth);
        self.selected = None;
        match item.effect {
            Effect::Menu(_) => self.open.push(place),
            Effect::Choice(_) => self.selected = Some(place),
            Effect::None => {}
        }
    }

    /// Opens a menu of the bar, at its first item.
    pub fn open(&mut self, bar: &[Item], place: usize) {
        (self.open, self.selected) = (vec![place], None);
        self.press(bar, MenuKey::First);
    }

    /// Returns what the key has chosen. The menus are closed then.
    pub fn press(&mut self, bar: &[Item], key: MenuKey) -> Option<Choice> {
        let lists = self.lists(bar);
        self.open.truncate(lists.len());
        let (&items, &title) = lists.last().zip(self.open.first())?;
        let (count, depth) = (items.len(), self.open.len());
        // All places, from the one after the selected round to that.
        let after = self.selected.map_or(0, |place| place + 1);
        let onwards = (0..count).map(|n| (after + n) % count);
        let is_enabled = |place: &usize| items[*place].is_enabled();
        let effect = self.selected.and_then(|place| items.get(place)).map(|item| &item.effect);
        match (key, effect) {
            (MenuKey::Down, _) => self.selected = onwards.into_iter().find(is_enabled),
            (MenuKey::Up, _) => {
                self.selected = onwards.rev().skip(after.min(1)).find(is_enabled).or(self.selected)
            }
            (MenuKey::First, _) => self.selected = (0..count).find(is_enabled),
            (MenuKey::Last, _) => self.selected = (0..count).rfind(is_enabled),
            (MenuKey::Letter(letter), _) => {
                let letter = letter.to_ascii_lowercase();
                let starts = |place: &usize| items[*place].label.to_lowercase().starts_with(letter);
                self.selected = onwards.filter(is_enabled).find(starts).or(self.selected);
            }
            (MenuKey::Enter, Some(Effect::Choice(choice))) => {
                self.close();
                return Some(choice.clone());
            }
            (MenuKey::Enter | MenuKey::Right, Some(Effect::Menu(_))) => {
                self.open.extend(self.selected.take());
                self.press(bar, MenuKey::First);
            }
            (MenuKey::Enter, _) => {}
            (MenuKey::Left | MenuKey::Escape, _) if depth > 1 => self.selected = self.open.pop(),
            (MenuKey::Escape, _) => self.close(),
            (MenuKey::Left, _) => self.open(bar, (title + bar.len() - 1) % bar.len()),
            (MenuKey::Right, _) => self.open(bar, (title + 1) % bar.len()),
        }
        None
    }
}
