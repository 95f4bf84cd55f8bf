//! The cartridge, the datasette, the pointer and the printer: working them, and handing on what the
//! C64 has written to them.

use std::sync::Arc;

use super::kernal::Kernal;
use super::{Event, Session, big_life, screen};
use crate::base::time::Cycle;
use crate::expansion::cartridge::CartridgeImage;
use crate::life;
use crate::machine::Machine;
use crate::media::tap::Tap;
use crate::peripherals::Datasette;

/// A tape or a cartridge is looked after whenever the clock reaches a multiple of this.
const LOOK_CYCLES: Cycle = 100_000;
/// A game that has not written to its cartridge for this long has finished saving.
const SAVING_PAUSE: Cycle = 500_000;
/// A KERNAL that has started the motor for a SAVE is writing by then.
const END_OF_TAPE_DELAY: Cycle = 3_000_000;

/// What a hand does to something that is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Freeze,
    PlayTape,
    StopTape,
    RewindTape,
    /// To a pixel of the picture.
    Point([i32; 2]),
    MovePointer([i32; 2]),
    /// Steps of the mouse's wheel, upwards, which zoom BIG LIFE.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a window has a wheel"))]
    TurnWheel(i8),
}

/// What a C64 can save to, besides a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Cartridge,
    Tape,
}

impl Medium {
    pub const ALL: [Medium; 2] = [Medium::Cartridge, Medium::Tape];

    /// The file for the one that a machine has, as it is now.
    pub fn file_of(self, machine: &Machine) -> Option<Vec<u8>> {
        match self {
            Medium::Cartridge => machine.cartridge().map(|(c, chips)| c.to_crt(chips).to_bytes()),
            Medium::Tape => machine.datasette().map(|datasette| datasette.tape().to_bytes()),
        }
    }
}

/// What the cartridge and the tape hold, which rewind leaves as it is.
#[derive(PartialEq, Eq)]
pub struct Saved {
    cartridge: Option<Vec<u8>>,
    tape: Option<Tap>,
}

impl Saved {
    pub(super) fn of(machine: &Machine) -> Saved {
        Saved {
            cartridge: machine.cartridge().map(|(c, chips)| chips[c.lasting()].to_vec()),
            tape: machine.datasette().map(|datasette| datasette.tape().clone()),
        }
    }
}

impl Session {
    /// There is no going back to another cartridge or tape, whose file the host has let go of.
    pub(super) fn plug_in(&mut self, image: Option<Arc<CartridgeImage>>) {
        self.end_writes();
        self.abandon_steps();
        self.machine.plug_in(image.as_deref());
        self.history = None;
    }

    pub(super) fn change_tape(&mut self, tape: Option<Tap>) {
        self.hand_on_media(true);
        self.machine.insert_tape(tape);
        self.history = None;
    }

    pub(super) fn keep_later_media(&mut self, Saved { cartridge, tape }: &Saved) {
        self.disk_changes += 1;
        cartridge.iter().for_each(|bytes| self.machine.burn_cartridge(bytes));
        if let Some(tape) = tape {
            self.machine.work_datasette(|datasette, now| datasette.extend_to(now, tape.clone()));
        }
    }

    /// Says why nothing has happened, if nothing has.
    pub(super) fn make(&mut self, gesture: Gesture) -> Result<(), &'static str> {
        let machine = &mut self.machine;
        let pointer = machine.ports().pointer();
        match gesture {
            Gesture::Freeze if machine.press_freeze() => {}
            Gesture::Freeze => return Err("there is no cartridge with a freeze button that works"),
            Gesture::Point(place) => self.point(place),
            Gesture::TurnWheel(steps) if big_life::running(machine).is_some() => {
                life::big_life::zoom(machine, steps)
            }
            Gesture::TurnWheel(_) => {}
            Gesture::MovePointer(way) => {
                self.point([0, 1].map(|n| pointer[n].wrapping_add(way[n])))
            }
            _ if machine.datasette().is_none() => return Err("there is no tape"),
            Gesture::RewindTape => machine.work_datasette(Datasette::rewind),
            Gesture::PlayTape | Gesture::StopTape => machine.work_datasette(|datasette, now| {
                datasette.set_key(now, gesture == Gesture::PlayTape)
            }),
        }
        Ok(())
    }

    /// Presses PLAY when the KERNAL asks, and hands on what has been saved. Returns when to come again.
    pub(super) fn tend_media(&mut self) -> Option<Cycle> {
        let now = self.machine.cycle();
        if now >= self.controls.next_tending {
            self.controls.next_tending = (now + 1).next_multiple_of(LOOK_CYCLES);
            self.tend_tape();
            self.hand_on_media(false);
        }
        let has_media = self.machine.datasette().is_some() || self.machine.cartridge().is_some();
        has_media.then_some(self.controls.next_tending)
    }

    fn tend_tape(&mut self) {
        let Some(datasette) = self.machine.datasette() else { return };
        let idling = datasette.idling_since().map(|since| self.machine.cycle() - since);
        let is_waited_for =
            |time| (END_OF_TAPE_DELAY..END_OF_TAPE_DELAY + LOOK_CYCLES).contains(&time);
        let asks = |row: String| row.starts_with("PRESS ") && row.ends_with(" ON TAPE");
        if !datasette.is_key_down() && asks(cursor_row(&self.machine)) {
            self.machine.work_datasette(|datasette, now| datasette.set_key(now, true));
        } else if idling.is_some_and(is_waited_for)
            && cursor_row(&self.machine).starts_with("SEARCHING")
        {
            self.notify("the tape has run out; rewind it with Alt+W, or `tape rewind` in a script");
        }
    }

    /// With `at_once`, also what is still being written.
    pub(super) fn hand_on_media(&mut self, at_once: bool) {
        let now = self.machine.cycle();
        let flashed = self.machine.cartridge().and_then(|(cartridge, _)| cartridge.changed_at());
        if flashed.is_some_and(|then| at_once || now >= then + SAVING_PAUSE) {
            self.machine.mark_cartridge_kept();
            self.hand_on(Medium::Cartridge);
        }
        let recorded = self.machine.datasette().filter(|datasette| datasette.has_changed());
        if recorded.is_some_and(|datasette| at_once || !datasette.is_moving()) {
            self.machine.work_datasette(|datasette, _| datasette.mark_kept());
            self.hand_on(Medium::Tape);
        }
    }

    /// The host has had them, and more.
    pub(super) fn forget_replayed_saves(&mut self) {
        self.machine.mark_cartridge_kept();
        self.machine.work_datasette(|datasette, _| datasette.mark_kept());
    }

    fn hand_on(&mut self, medium: Medium) {
        self.disk_changes += 1;
        self.events.extend(medium.file_of(&self.machine).map(|file| Event::Saved(medium, file)));
    }

    pub(super) fn pass_paper(&mut self) {
        let codes = self.machine.take_printed();
        self.events.extend((!codes.is_empty()).then_some(Event::Paper(codes)));
    }
}

/// Whether the C64 is taken up with the tape, or with the pause after it has found the first file.
pub fn waits_for_tape(machine: &Machine) -> bool {
    machine.datasette().is_some_and(|datasette| {
        let has_stopped_once = datasette.starts() == 1 && !datasette.is_moving();
        datasette.is_working() || has_stopped_once && cursor_row(machine).starts_with("FOUND")
    })
}

/// The KERNAL's messages have no RETURN at their end, so the cursor stays on the last one.
fn cursor_row(machine: &Machine) -> String {
    let text = screen::text(&machine.text_screen());
    text.lines().nth(Kernal::of(machine).row()).unwrap_or_default().to_uppercase()
}
