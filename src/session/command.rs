//! The one door into a session: all that changes its machine is a [`Command`]. Keys, scripts and
//! the library only translate to these, so a state and the commands since give any later state.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::input::keys::Inputs;
use super::input::{paste, pasted_pattern};
use super::kernal::Kernal;
use super::plugs::Saved;
use super::script::player::{Player, Step};
use super::script::{self, Line};
use super::state::snapshot::Snapshot;
use super::{DiskLabel, Gesture, Session, Start, Turbo};
use crate::base::time::Cycle;
use crate::debug::{Bank, Registers, Space};
use crate::expansion::cartridge::CartridgeImage;
use crate::media::disk::Disk;
use crate::media::tap::Tap;
use crate::peripherals::PortDevice;
use crate::serial::Unit;

/// Commodore's ROMs show `READY.` by then.
const BOOT_CYCLES: Cycle = 3_000_000;

/// None can fail: what may be wrong with one is found out while it is made.
#[derive(Clone)]
pub enum Command {
    /// What the user holds down from now on.
    Hold(Inputs),
    /// The switches of the joysticks that a debugger holds closed, beside the user.
    ForceJoysticks([u8; 2]),
    /// Adds a step. One without a line is the user's own, like a paste.
    Play(Arc<(Option<Line>, script::Command)>),
    Paste(Arc<str>),
    /// A Life pattern, as if it were typed, whatever its comments hold.
    TypePattern(Arc<str>),
    /// Stops autostart or a paste, and goes on with the script.
    CancelTyping,
    /// Gives up autostart, a paste and any script.
    AbandonSteps,
    /// Resets the machine, and gives up the steps.
    Reset,
    /// Loads once the machine shows `READY.`, and with `run` types `RUN`.
    Autostart {
        start: Start,
        run: bool,
    },
    /// Resets and starts.
    Boot(Start),
    /// Boots the program that was started last, or else the disk in the drive.
    Restart,
    /// Closes the files that are open for writing, so that the host can keep them.
    EndWrites(Unit),
    Insert(Unit, Arc<Disk>, Arc<DiskLabel>),
    /// Takes the disk out. There is no going back to before this.
    Eject(Unit),
    /// After going back, puts in the disk of the present that was left.
    KeepLaterDisk(Unit, Arc<Disk>, Arc<DiskLabel>),
    /// The host could not keep a write: the disk goes back to this one, and the C64 gets an error.
    RefuseWrite(Unit, Arc<Disk>),
    /// The labels are for the snapshot's disks.
    Resume(Arc<Snapshot>, [Arc<DiskLabel>; 2]),
    /// Changes the cartridge, resets, and gives up the steps.
    PlugIn(Option<Arc<CartridgeImage>>),
    InsertTape(Arc<Tap>),
    EjectTape,
    /// Hands on all that has been saved to the cartridge and the tape.
    HandOnMedia,
    /// After going back, gives them what they held in the present that was left.
    KeepLaterMedia(Arc<Saved>),
    Make(Gesture),
    SetPortDevices([PortDevice; 2]),
    SetPrinter(bool),
    WriteRam(u16, Arc<[u8]>),
    /// Stores as a CPU would, with no time passing.
    Poke(Space, Bank, u16, Arc<[u8]>),
    /// Has the side effects of reading these addresses.
    Read(Space, Bank, RangeInclusive<u16>),
    /// [`Session::set_registers`] makes it.
    SetRegisters(Space, Registers),
    /// Adds a step that puts these PETSCII codes into the keyboard buffer, as it has room.
    Feed(Arc<[u8]>),
    /// A reset that also clears the RAM.
    PowerCycle,
    ResetDrive(Unit),
    SetTurbo(Turbo),
    /// The factor that `max` stands for, which the wall clock chooses.
    SetTurboMax(u32),
    SetDebugCart(bool),
}

impl Command {
    pub fn play(line: Option<Line>, command: script::Command) -> Command {
        Command::Play(Arc::new((line, command)))
    }
}

impl Session {
    /// Takes effect at the present cycle. There may be events to take afterwards.
    pub fn perform(&mut self, command: Command) {
        if self.changes_nothing(&command) {
            return;
        }
        if let Some(history) = &mut self.history {
            history.log_command(command.clone());
        }
        self.revision += 1;
        match command {
            Command::Hold(inputs) => {
                self.controls.hands = inputs;
                self.apply_inputs();
            }
            Command::ForceJoysticks(held) => {
                self.controls.forced.joysticks = held;
                self.apply_inputs();
            }
            Command::Play(step) => {
                let (line, command) = Arc::unwrap_or_clone(step);
                self.push(line, Step::Do(command));
            }
            Command::Paste(text) => {
                self.step_for_paste(&text).into_iter().for_each(|step| self.push(None, step))
            }
            Command::TypePattern(text) => self.push(None, Step::Pattern(text.to_string())),
            Command::CancelTyping => {
                self.controls.player.drop_unscripted_steps();
                self.controls.wake = Some(0);
            }
            Command::AbandonSteps => self.abandon_steps(),
            Command::Reset => self.reset(),
            Command::Autostart { start, run } => self.autostart(start, run),
            Command::Boot(start) => self.boot(start),
            Command::Restart => self.restart(),
            Command::EndWrites(unit) => self.end_writes_of(unit),
            Command::Insert(unit, disk, label) => {
                self.insert(unit, Arc::unwrap_or_clone(disk), label)
            }
            Command::Eject(unit) => self.eject(unit),
            Command::KeepLaterDisk(unit, disk, label) => {
                self.tell_of_writes_cut_off(unit);
                self.put_in(unit, Arc::unwrap_or_clone(disk), label);
            }
            Command::RefuseWrite(unit, kept) => self.refuse_write(unit, Arc::unwrap_or_clone(kept)),
            Command::Resume(snapshot, labels) => self.resume(&snapshot, labels),
            Command::PlugIn(image) => self.plug_in(image),
            Command::InsertTape(tape) => self.change_tape(Some(Arc::unwrap_or_clone(tape))),
            Command::EjectTape => self.change_tape(None),
            Command::HandOnMedia => self.hand_on_media(true),
            Command::KeepLaterMedia(saved) => self.keep_later_media(&saved),
            Command::Make(gesture) => self.make(gesture).unwrap_or_else(|cause| self.notify(cause)),
            Command::SetPortDevices(devices) => self.machine.set_port_devices(devices),
            Command::SetPrinter(on) => {
                self.controls.has_printer = on;
                self.machine.set_printer(on);
            }
            Command::WriteRam(address, bytes) => self.machine.write_ram(address, &bytes),
            Command::Poke(space, bank, start, bytes) => {
                self.machine.poke(space, bank, start, &bytes)
            }
            Command::Read(space, bank, addresses) => {
                addresses.for_each(|address| self.machine.touch(space, bank, address))
            }
            Command::SetRegisters(space, registers) => self.machine.set_registers(space, registers),
            Command::Feed(codes) => self.feed(codes),
            Command::PowerCycle => {
                self.reset();
                self.machine.switch_off_and_on();
            }
            Command::ResetDrive(unit) => {
                self.end_writes_of(unit);
                self.machine.reset_drive(unit);
            }
            Command::SetTurbo(turbo) => self.controls.turbo.setting = turbo,
            Command::SetTurboMax(factor) => self.controls.turbo.max = factor,
            Command::SetDebugCart(on) => {
                self.controls.debug_cart = on;
                self.machine.set_debug_cart(on);
            }
        }
    }

    /// A live run sends most of these in every frame, which must not fill the log.
    fn changes_nothing(&self, command: &Command) -> bool {
        match *command {
            Command::Hold(inputs) => inputs == self.controls.hands,
            Command::SetTurboMax(factor) => factor == self.controls.turbo.max,
            Command::CancelTyping => !self.is_typing(),
            _ => false,
        }
    }

    pub(super) fn reset(&mut self) {
        self.end_writes();
        self.abandon_steps();
        // A KERNAL that finds the key down would start the motor.
        self.machine.work_datasette(|datasette, now| datasette.set_key(now, false));
        self.machine.reset();
        self.controls.unawaited_reset = Some(self.machine.cycle());
    }

    pub(super) fn abandon_steps(&mut self) {
        (self.controls.player, self.controls.wake) = (Player::new(), None);
        self.apply_inputs();
    }

    pub(super) fn push(&mut self, line: Option<Line>, step: Step) {
        self.controls.unawaited_reset.take_if(|_| matches!(step, Step::AwaitBoot));
        self.controls.player.push(line, step);
        self.controls.wake.get_or_insert(0);
    }

    /// A KERNAL that is starting up empties its buffer.
    fn feed(&mut self, codes: Arc<[u8]>) {
        if self
            .controls
            .unawaited_reset
            .is_some_and(|then| self.machine.cycle() < then + BOOT_CYCLES)
        {
            self.push(None, Step::AwaitBoot);
        }
        self.push(None, Step::Feed(codes, 0));
    }

    /// `None` if the text is refused.
    pub(super) fn step_for_paste(&mut self, text: &str) -> Option<Step> {
        if pasted_pattern::is_in_clipboard(text, &self.machine) {
            return self.step_for_pattern(text);
        }
        let into_editor = Kernal::of(&self.machine).editor_wants_key() || self.is_typing();
        let paste = paste::prepare(text, self.machine.text_screen().lower_case, into_editor);
        paste.warnings.into_iter().for_each(|warning| self.notify(warning));
        Some(Step::Do(script::Command::Type(paste.chords)))
    }
}
