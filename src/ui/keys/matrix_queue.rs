//! The host's events come at any moment, many of them shorter than a frame. Each state of the keys
//! is therefore queued, and stays in the matrix until the machine has scanned it.

use std::collections::VecDeque;

use super::held_keys::MODIFIERS;
use crate::base::time::Cycle;
use crate::session::input::keys::Inputs;

/// The KERNAL scans 60 times a second, and a scan takes less than `SCAN`.
const DWELL: Cycle = 17_100 + SCAN;
const SCAN: Cycle = 1_900;
/// Keys do not pile up for a program that has not read the keyboard for this long.
const DEAF: Cycle = 3_000_000;
/// A key held for longer than this is meant to repeat.
const TAP: Cycle = 400_000;

#[derive(Default)]
pub struct MatrixQueue {
    waiting: VecDeque<Inputs>,
    current: Inputs,
    since: Cycle,
}

impl MatrixQueue {
    pub fn push(&mut self, next: Inputs) {
        let last = self.waiting.back().copied().unwrap_or(self.current);
        let new_keys = next.keys & !last.keys & !MODIFIERS;
        // Modifiers change first, or a scan under way could pair the new key with the old ones.
        if new_keys != 0 && (next.keys ^ last.keys) & MODIFIERS != 0 {
            self.waiting.push_back(Inputs::keys(next.keys & !new_keys));
        }
        if next != last {
            self.waiting.push_back(next);
        }
    }

    /// The keys at `now`, given when the machine last read the keyboard.
    pub fn advance(&mut self, now: Cycle, last_read: Cycle) -> Inputs {
        // Time has gone back if a snapshot was loaded.
        if now < self.since {
            self.since = 0;
        }
        let scanned = last_read > self.since + SCAN || now > last_read + DEAF;
        if now >= self.since + DWELL
            && scanned
            && let Some(next) = self.waiting.pop_front()
        {
            (self.current, self.since) = (next, now);
        }
        self.current
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether the keys have been as they are for longer than a tap.
    pub fn has_settled(&self, now: Cycle) -> bool {
        !self.is_busy() && now >= self.since + TAP
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_waits_in_the_matrix_until_it_is_scanned() {
        let (mut queue, a) = (MatrixQueue::default(), Inputs::named("a").unwrap());
        queue.push(a);
        queue.push(Inputs::default());
        assert_eq!(queue.advance(100_000, 99_000), a);
        assert_eq!(queue.advance(900_000, 99_000), a);
        assert_eq!(queue.advance(920_000, 910_000), Inputs::default());
    }
}
