//! The C64 keys for the host keys that are down, with SHIFT as their symbols need it.

use super::Binding;
use super::matrix_queue::MatrixQueue;
use crate::session::input::keys::{Inputs, Key};

const SHIFTS: u64 = Key::SHIFT.bit() | Key::RIGHT_SHIFT.bit();
pub const MODIFIERS: u64 = SHIFTS | Key::CONTROL.bit() | Key::COMMODORE.bit();

pub struct HeldKeys<P> {
    /// By the place of the key, since Shift+2 can go down as one symbol and come up as another.
    held: Vec<(P, Binding)>,
    pub shift_lock: bool,
    /// On the keyboard in the window.
    clicked: Inputs,
    /// SHIFT and C= are down and no other key has joined them.
    case_switch: bool,
    /// Whether the two have been used with another key since both went down.
    both_used: bool,
    pub matrix: MatrixQueue,
}

impl<P: PartialEq> HeldKeys<P> {
    pub fn new() -> HeldKeys<P> {
        HeldKeys {
            held: Vec::new(),
            shift_lock: false,
            clicked: Inputs::default(),
            case_switch: false,
            both_used: false,
            matrix: MatrixQueue::default(),
        }
    }

    /// With `typing`, the key takes the place of those still held, as it does on the host. A C64
    /// would see only the one with the highest number.
    pub fn press(&mut self, place: P, binding: Binding, typing: bool) {
        self.held.retain(|(held, _)| *held != place);
        if types(&binding) {
            let shift = binding.shift.unwrap_or(self.combined().keys & SHIFTS != 0);
            let clashes = |old: &Binding| typing || old.shift.is_some_and(|old| old != shift);
            self.held.retain(|(_, old)| !(types(old) && clashes(old)));
        }
        self.held.push((place, binding));
        self.changed();
    }

    pub fn release(&mut self, place: P) {
        self.held.retain(|(held, _)| *held != place);
        self.changed();
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.case_switch = false;
        self.changed();
    }

    pub fn toggle_shift_lock(&mut self) {
        self.shift_lock ^= true;
        self.changed();
    }

    pub fn set_clicked(&mut self, clicked: Inputs) {
        if std::mem::replace(&mut self.clicked, clicked) != clicked {
            self.changed();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Whether CTRL or C= is down.
    pub fn holds_colour_key(&self) -> bool {
        self.combined().keys & MODIFIERS & !SHIFTS != 0
    }

    /// Whether a key other than a modifier is down.
    pub fn types(&self) -> bool {
        self.held.iter().any(|(_, binding)| types(binding)) || self.clicked.keys & !MODIFIERS != 0
    }

    pub fn combined(&self) -> Inputs {
        self.held.iter().fold(Inputs::default(), |all, (_, binding)| all | binding.inputs)
    }

    fn changed(&mut self) {
        let Inputs { mut keys, restore, .. } = self.combined();
        // Shift may be on its way to a symbol such as `*`, to be typed with C=. So SHIFT+C=, which
        // switches the character set, is sent only when they come up unused.
        let both = keys & SHIFTS != 0 && keys & Key::COMMODORE.bit() != 0;
        let alone = keys & !MODIFIERS == 0;
        if self.case_switch && !both {
            self.matrix.push(Inputs::keys(Key::SHIFT.bit() | Key::COMMODORE.bit()));
        }
        self.both_used = both && (self.both_used || !alone);
        self.case_switch = both && !self.both_used;
        match self.held.iter().rev().find_map(|(_, binding)| binding.shift) {
            _ if both && alone => keys &= !SHIFTS,
            Some(true) if keys & SHIFTS == 0 => keys |= Key::SHIFT.bit(),
            Some(false) => keys &= !SHIFTS,
            _ => {}
        }
        if self.shift_lock {
            keys |= Key::SHIFT.bit();
        }
        self.matrix.push(Inputs { restore, ..Inputs::keys(keys) } | self.clicked);
    }
}

fn types(binding: &Binding) -> bool {
    binding.inputs.keys & !MODIFIERS != 0
}
