//! Types through the key matrix, as fast as the running program takes keys and no faster.
//!
//! No time is fixed in advance. A key stays down until it has been read: by the KERNAL, which
//! then names it in a variable, or by a program that scans for itself, which shows in the reads
//! of the keyboard's ports. While nothing reads the keyboard, nothing moves.

use crate::base::time::Cycle;
use crate::machine::Machine;
use crate::session::input::keys::{Chord, Key};
use crate::session::input::shared_queue::SharedQueue;
use crate::session::kernal::{Kernal, NO_KEY};

/// About a video frame, and more than the time between two scans of the KERNAL.
const FRAME: Cycle = 20_000;
/// How long a program that scans for itself sees a key down, and then up: enough to debounce.
const DEBOUNCE: Cycle = 3 * FRAME;
/// How long a key stays down for a program that has only asked whether any key is.
const ANY_KEY_HOLD: Cycle = 25 * FRAME;
/// Programs that take a key from the buffer may look at the held key or SHIFT just afterwards.
const PROGRAM_HOLD: Cycle = 2 * FRAME;
/// How long a key that nobody takes from the buffer stays down, for programs that PEEK it.
const UNTAKEN_HOLD: Cycle = 5 * FRAME;
/// How long to wait for the editor to come back before typing ahead. A program often empties the
/// buffer as it starts.
const TYPE_AHEAD_DELAY: Cycle = 25 * FRAME;
/// After this long without progress, typing counts as stuck.
const PATIENCE: Cycle = 100 * FRAME;
/// CPU cycles between looks while a key is down: a small part of the delay before it repeats,
/// even for a program that calls the KERNAL's scan in a tight loop.
const GLANCE: Cycle = 2048;

/// Who took a key.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Editor,
    /// A program, from the KERNAL's buffer.
    Buffer,
    /// A program that looks at the matrix, or nobody yet.
    Matrix,
}

#[derive(Clone, Copy)]
enum Phase {
    /// No key is down.
    Up { last: Option<(Chord, Reader)> },
    /// The modifier goes down first, or a scan under way could see the key without it.
    Modifier(Chord),
    /// `announced` is false when the KERNAL's variable named this key already, and so proves nothing.
    Down { chord: Chord, at_editor: bool, announced: bool },
    /// The KERNAL has put the key into its buffer.
    Scanned { chord: Chord, at_editor: bool },
}

#[derive(Clone)]
pub struct Typist {
    queue: SharedQueue<Chord>,
    phase: Phase,
    since: Cycle,
    pushed: Cycle,
    /// When the key's line was first read in this phase.
    first_read: Option<Cycle>,
    /// Whether the KERNAL is known to leave single lines alone while no key is down.
    kernal_skips_lines: bool,
}

impl Typist {
    pub fn new() -> Typist {
        Typist {
            queue: SharedQueue::default(),
            phase: Phase::Up { last: None },
            since: 0,
            pushed: 0,
            first_read: None,
            kernal_skips_lines: false,
        }
    }

    /// Learns how the KERNAL scans. Call it while the editor waits, before any key was pressed.
    pub fn study_kernal(&mut self, machine: &Machine) {
        self.kernal_skips_lines =
            !lines_read_singly(machine, machine.cycle().saturating_sub(FRAME));
    }

    pub fn push(&mut self, chords: impl IntoIterator<Item = Chord>, now: Cycle) {
        self.queue.extend(chords);
        self.pushed = now;
    }

    /// Lets go, and forgets what was still to be typed.
    pub fn clear(&mut self) {
        self.queue = SharedQueue::default();
        self.phase = Phase::Up { last: None };
    }

    pub fn is_busy(&self) -> bool {
        self.queue.front().is_some() || !matches!(self.phase, Phase::Up { .. })
    }

    pub fn is_at_last_key(&self) -> bool {
        self.queue.front().is_none()
    }

    /// Whether the key that is down has been looked at.
    pub fn is_key_read(&self) -> bool {
        match self.phase {
            Phase::Modifier(_) => false,
            Phase::Down { .. } => self.first_read.is_some(),
            Phase::Up { .. } | Phase::Scanned { .. } => true,
        }
    }

    pub fn is_stuck(&self, now: Cycle) -> bool {
        self.is_busy() && now > self.since.max(self.pushed) + PATIENCE
    }

    /// Notes that someone else has just let go of keys.
    pub fn keys_were_released(&mut self, now: Cycle) {
        self.enter(Phase::Up { last: None }, now);
    }

    pub fn held(&self) -> u64 {
        match self.phase {
            Phase::Up { .. } => 0,
            Phase::Modifier(chord) => chord.modifier_bit(),
            Phase::Down { chord, .. } | Phase::Scanned { chord, .. } => chord.bits(),
        }
    }

    /// Moves on if it can. Returns the cycle at which to call again, or `None` when all is typed.
    /// The CPU runs at most `turbo` times as fast as usual.
    pub fn poll(&mut self, machine: &Machine, turbo: u32) -> Option<Cycle> {
        let now = machine.cycle();
        if !matches!(self.phase, Phase::Up { .. })
            && let Some(next) = self.while_down(machine)
        {
            self.enter(next, now);
        }
        if let Phase::Up { last } = self.phase {
            let &chord = self.queue.front()?;
            if !self.may_press(machine, chord, last) {
                let long_wait = now > self.since + TYPE_AHEAD_DELAY;
                return Some(now + if long_wait { FRAME } else { FRAME / 4 });
            }
            self.queue.pop_front();
            let next = match chord.modifier {
                Some(_) => Phase::Modifier(chord),
                None => down(machine, chord),
            };
            self.enter(next, now);
        }
        Some(now + (GLANCE / Cycle::from(turbo)).max(8))
    }

    fn enter(&mut self, phase: Phase, now: Cycle) {
        self.phase = phase;
        self.since = now;
        self.first_read = None;
    }

    /// When the key's line was first read in this phase.
    fn first_read(&mut self, machine: &Machine, key: Key) -> Option<Cycle> {
        let read = machine.keyboard_reads().any[key.line()];
        if self.first_read.is_none() && read > self.since {
            self.first_read = Some(read);
        }
        self.first_read
    }

    fn while_down(&mut self, machine: &Machine) -> Option<Phase> {
        let (now, kernal) = (machine.cycle(), Kernal::of(machine));
        let up = |chord, reader| Phase::Up { last: Some((chord, reader)) };
        match self.phase {
            Phase::Up { .. } => None,
            Phase::Modifier(chord) => {
                self.first_read(machine, chord.key).map(|_| down(machine, chord))
            }
            Phase::Down { chord, at_editor, announced } => {
                let first_read = self.first_read(machine, chord.key)?;
                if announced && kernal.last_key() == chord.key.number() {
                    return Some(Phase::Scanned { chord, at_editor });
                }
                let singled_out = machine.keyboard_reads().alone[chord.key.line()] > self.since;
                let hold = if singled_out { DEBOUNCE } else { ANY_KEY_HOLD };
                (now >= first_read + hold).then(|| up(chord, Reader::Matrix))
            }
            Phase::Scanned { chord, at_editor } => {
                let held = now - self.since;
                let (reader, hold) = match (kernal.buffer_is_empty(), at_editor) {
                    (true, true) => (Reader::Editor, 0),
                    (true, false) => (Reader::Buffer, PROGRAM_HOLD),
                    (false, _) => (Reader::Matrix, UNTAKEN_HOLD),
                };
                (held >= hold || kernal.repeat_is_near()).then(|| up(chord, reader))
            }
        }
    }

    /// Whether the last key's release has been seen and there is room for `chord`.
    fn may_press(
        &mut self,
        machine: &Machine,
        chord: Chord,
        last: Option<(Chord, Reader)>,
    ) -> bool {
        let (now, kernal) = (machine.cycle(), Kernal::of(machine));
        let last_read = machine.keyboard_reads().any[chord.key.line()];
        // Two reads well apart have a whole scan between them, however slow the program.
        let program_saw_release =
            self.first_read(machine, chord.key).is_some_and(|first| last_read >= first + DEBOUNCE);
        let kernal_saw_release = kernal.last_key() == NO_KEY;
        let released = match last {
            Some((_, Reader::Editor))
                if !kernal.editor_wants_key() && now < self.since + TYPE_AHEAD_DELAY =>
            {
                false
            }
            // The editor takes one key straight after another, as from a quick typist.
            Some((last, Reader::Editor))
                if kernal.editor_wants_key()
                    && last.modifier.is_none()
                    && last.key != chord.key =>
            {
                true
            }
            Some((_, Reader::Matrix)) => program_saw_release,
            _ => kernal_saw_release || program_saw_release,
        };
        // A program that scans for itself may never empty the buffer, and RUN/STOP needs none.
        let scans_itself =
            self.kernal_skips_lines && lines_read_singly(machine, self.since + FRAME);
        released && (!kernal.buffer_is_full() || scans_itself || chord.key == Key::RUN_STOP)
    }
}

fn down(machine: &Machine, chord: Chord) -> Phase {
    let kernal = Kernal::of(machine);
    Phase::Down {
        chord,
        at_editor: kernal.editor_wants_key(),
        announced: kernal.last_key() != chord.key.number(),
    }
}

/// Whether lines were read one by one, apart from RUN/STOP's, which the KERNAL always reads.
fn lines_read_singly(machine: &Machine, since: Cycle) -> bool {
    machine.keyboard_reads().alone[..Key::RUN_STOP.line()].iter().any(|&read| read > since)
}
