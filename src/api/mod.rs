//! The library's public face: a C64 to operate from Rust as a script would.

mod debugging;
mod error;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::expansion::{ExtraRam, RamSize};
use crate::host::{self, HostDisk, HostedSession, rom_files};
use crate::life;
use crate::machine::{Chips, CiaRevision, Machine, Model, SidRevision, VicRevision};
use crate::peripherals::PortDevice;
use crate::serial::{DriveKind, Setup, Unit};
use crate::session::input::keys::Chord;
use crate::session::input::pasted_pattern;
use crate::session::launch::Subject;
use crate::session::picture::{self, Palette};
use crate::session::screen::Needle;
use crate::session::script::{self, Command};
use crate::session::{self, Gesture, Halt, Session, Start, Turbo};
pub use error::{Error, ErrorKind};

type Result<T> = std::result::Result<T, Error>;

type MakeRam = fn(RamSize) -> ExtraRam;

const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=192_000;

/// Chooses what kind of [`C64`] to switch on.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    model: Model,
    chips: Chips,
    roms: Option<PathBuf>,
    turbo: Turbo,
    palette: Palette,
    seed: u64,
    drive: DriveKind,
    second_disk: Option<PathBuf>,
    no_drive: bool,
    cartridge: Option<PathBuf>,
    /// Its kind, and its size in bytes.
    extra_ram: Option<(MakeRam, usize)>,
    ports: [PortDevice; 2],
    printer: Option<PathBuf>,
    read_only: bool,
    sample_rate: Option<u32>,
}

impl Builder {
    /// The video standard. The default is PAL.
    pub fn model(self, model: Model) -> Builder {
        Builder { model, ..self }
    }

    /// The video chip. The default is the old one, which is all that [`Model::NtscOld`] takes.
    pub fn vic(self, vic: VicRevision) -> Builder {
        Builder { chips: Chips { vic, ..self.chips }, ..self }
    }

    /// The sound chip. The default is the old one.
    pub fn sid(self, sid: SidRevision) -> Builder {
        Builder { chips: Chips { sid, ..self.chips }, ..self }
    }

    /// Both CIAs. The default is the old one.
    pub fn cia(self, cia: CiaRevision) -> Builder {
        Builder { chips: Chips { cia, ..self.chips }, ..self }
    }

    /// Uses the files `kernal*`, `basic*` and `chargen*` in this folder, not the built-in ROMs,
    /// and for a true drive `dos1541*` or `dos1581*`. The folder may hold those alone.
    pub fn roms(self, folder: impl Into<PathBuf>) -> Builder {
        Builder { roms: Some(folder.into()), ..self }
    }

    /// Speeds up the CPU alone. The default is off.
    pub fn turbo(self, turbo: Turbo) -> Builder {
        Builder { turbo, ..self }
    }

    /// The colours of screenshots.
    pub fn palette(self, palette: Palette) -> Builder {
        Builder { palette, ..self }
    }

    /// Chooses the noise in RAM at power-on. The default is 0.
    pub fn seed(self, seed: u64) -> Builder {
        Builder { seed, ..self }
    }

    /// The kind of drive. The default has a CPU when a program needs one.
    pub fn drive(self, drive: DriveKind) -> Builder {
        Builder { drive, ..self }
    }

    /// Adds a second drive, number 9, with this disk.
    pub fn drive9(self, image: impl Into<PathBuf>) -> Builder {
        Builder { second_disk: Some(image.into()), ..self }
    }

    /// Leaves the serial bus empty.
    pub fn no_drive(self) -> Builder {
        Builder { no_drive: true, ..self }
    }

    /// Plugs in a .crt, which stays in whatever is started.
    pub fn cartridge(self, file: impl Into<PathBuf>) -> Builder {
        Builder { cartridge: Some(file.into()), ..self }
    }

    /// Adds an REU of so many bytes: a power of two from 128 KiB to 16 MiB.
    pub fn reu(self, bytes: usize) -> Builder {
        Builder { extra_ram: Some((ExtraRam::Reu, bytes)), ..self }
    }

    /// The same for a GeoRAM, in place of an REU.
    pub fn georam(self, bytes: usize) -> Builder {
        Builder { extra_ram: Some((ExtraRam::GeoRam, bytes)), ..self }
    }

    /// What is in control ports 1 and 2. The default is a joystick in each.
    pub fn ports(self, first: PortDevice, second: PortDevice) -> Builder {
        Builder { ports: [first, second], ..self }
    }

    /// Adds a printer as device 4, which prints to this .txt or .png.
    pub fn printer(self, file: impl Into<PathBuf>) -> Builder {
        Builder { printer: Some(file.into()), ..self }
    }

    /// Write-protects every disk. Otherwise what the C64 saves goes into the image file.
    pub fn read_only(self) -> Builder {
        Builder { read_only: true, ..self }
    }

    /// Keeps the sound for [`C64::take_samples`], at 8,000 to 192,000 samples a second.
    pub fn sample_rate(self, rate: u32) -> Builder {
        Builder { sample_rate: Some(rate), ..self }
    }

    /// Switches the machine on, and runs it until it shows `READY.`, or with a cartridge for ten
    /// seconds at most.
    pub fn boot(self) -> Result<C64> {
        if let Some(rate) = self.sample_rate.filter(|rate| !SAMPLE_RATES.contains(rate)) {
            let (least, most) = SAMPLE_RATES.into_inner();
            return Err(Error::argument(format!("a sample rate is {least} to {most}, not {rate}")));
        }
        self.chips.check_for(self.model).map_err(|cause| Error::argument(cause.to_owned()))?;
        let sized = |(kind, bytes): (MakeRam, usize)| {
            let refusal =
                || Error::argument(format!("the size is {}, not {bytes} bytes", RamSize::RULE));
            RamSize::of(bytes).map(kind).ok_or_else(refusal)
        };
        let extra_ram = self.extra_ram.map(sized).transpose()?;
        if self.ports[1] == PortDevice::LightPen {
            return Err(Error::argument("a light pen works only in port 1".to_owned()));
        }
        let roms = rom_files::choose(self.roms.as_deref()).map_err(Error::input)?;
        let drive_roms =
            rom_files::choose_for_drives(self.roms.as_deref()).map_err(Error::input)?;
        let drives = if self.no_drive { 0 } else { 1 + usize::from(self.second_disk.is_some()) };
        let drives = Setup::drives(&Unit::ALL[..drives], self.drive, &drive_roms);
        let machine = Machine::new(self.model, roms, drives, self.seed);
        let mut session =
            Session::new(machine.with_chips(self.chips).with_extra_ram(extra_ram), self.turbo);
        session.perform(session::Command::SetPortDevices(self.ports));
        session.palette = self.palette;
        let mut host = HostedSession::new(session, self.read_only);
        if !self.no_drive && self.drive != DriveKind::C1541 {
            let disk = HostDisk::bundled(life::disk::DISK, false, self.read_only);
            host.insert(Unit::Eight, disk.map_err(Error::input)?);
        }
        if let Some(image) = &self.second_disk {
            host.open_disk(Unit::Nine, image).map_err(Error::input)?;
        }
        if let Some(file) = &self.cartridge {
            host.open_cartridge(file).map_err(Error::input)?;
            host.perform(session::Command::Autostart { start: Start::FirstOnDisk, run: false });
        }
        if let Some(file) = &self.printer {
            host.connect_printer(Some(file)).map_err(Error::io)?;
        }
        self.sample_rate.inspect(|&rate| host.collect_samples(rate));
        host.operate(Session::keep_rare_states);
        let mut c64 = C64 { host, timeout: Duration::from_secs(10 * 60), is_break_untold: false };
        c64.finish_steps()?;
        Ok(c64)
    }
}

/// The screen with its border.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels; it depends on the [`Model`].
    pub height: usize,
    /// Red, green, blue and alpha for each pixel, row by row.
    pub rgba: Vec<u8>,
}

/// A Commodore 64 with a disk drive, and no window or sound device.
///
/// It runs only inside the calls that wait for something, and then as fast as the host goes. All
/// times are emulated, and the same calls always give the same result.
pub struct C64 {
    host: HostedSession,
    timeout: Duration,
    /// The last call has returned at a breakpoint, and has not said so.
    is_break_untold: bool,
}

impl C64 {
    /// A PAL machine at `READY.`, with a copy of the Life disk in drive 8.
    pub fn boot() -> Result<C64> {
        C64::builder().boot()
    }

    /// For any other machine.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// How long one call may wait before it fails. The default is ten minutes.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    /// Resets and starts a disk, folder, tape, cartridge, program, BASIC listing or Life pattern, or
    /// resumes a snapshot. Returns once `RUN` has been typed.
    pub fn open(&mut self, file: impl AsRef<Path>) -> Result<()> {
        let found = host::read_subject(file.as_ref()).map_err(Error::input)?;
        self.host.start(found, Some(file.as_ref())).map_err(Error::input)?;
        self.finish_steps()
    }

    /// The same for the bytes of a file called `name`. What the C64 saves to such a disk stays in
    /// memory, for [`C64::disk_image`].
    pub fn open_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let found = Subject::from_bytes(name, bytes).map_err(Error::input)?;
        self.host.start(found, None).map_err(Error::input)?;
        self.finish_steps()
    }

    /// Changes the disk in drive 8, and starts nothing. Where a loader may be watching for it,
    /// that takes as long as by hand.
    pub fn insert_disk(&mut self, image: impl AsRef<Path>) -> Result<()> {
        self.host.open_disk(Unit::Eight, image.as_ref()).map_err(Error::input)?;
        self.perform(Command::WaitForDisk)
    }

    /// The same with the next disk of the .zip, or else the one that has been out the longest.
    pub fn next_disk(&mut self) -> Result<()> {
        self.host.next_disk().map_err(Error::input)?;
        self.perform(Command::WaitForDisk)
    }

    /// Puts a .tap into the datasette, wound back. A new name gives a blank tape.
    pub fn insert_tape(&mut self, file: impl AsRef<Path>) -> Result<()> {
        self.host.open_tape(file.as_ref()).map_err(Error::input)
    }

    /// Presses the cartridge's freeze button.
    pub fn freeze(&mut self) -> Result<()> {
        self.perform(Command::Make(Gesture::Freeze))
    }

    /// Puts paddles or a light pen at a pixel of the [`Picture`].
    pub fn point(&mut self, x: i16, y: i16) -> Result<()> {
        self.perform(Command::Make(Gesture::Point([x.into(), y.into()])))
    }

    /// Moves the mouse to the right and down, and returns once it has gone all the way.
    pub fn move_pointer(&mut self, x: i16, y: i16) -> Result<()> {
        self.perform(Command::Make(Gesture::MovePointer([x.into(), y.into()])))
    }

    /// Types through the key matrix and loses no key. `{return}`, `{clr}` and petcat's other names
    /// are keys, and so is a line break. Capitals are shifted if the text has small letters too.
    /// A Life pattern that is typed into BIG LIFE arrives as a pattern.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        let machine = self.host.session().machine();
        // A pattern's comments may hold what the keyboard lacks.
        if pasted_pattern::is_in_text(text, machine) && Chord::for_text(text).is_err() {
            self.host.perform(session::Command::TypePattern(text.into()));
            return self.finish_steps();
        }
        self.perform(Command::Type(Chord::for_text(text).map_err(Error::argument)?))
    }

    /// Holds keys or joystick lines, such as `runstop+restore` or `joy2-fire`, and lets go.
    pub fn press(&mut self, names: &str, time: Duration) -> Result<()> {
        let inputs = script::parse_inputs(names).map_err(Error::argument)?;
        self.perform(Command::Press(inputs, script::Duration::Seconds(time.as_secs_f64())))
    }

    /// Lets time pass.
    pub fn wait(&mut self, time: Duration) -> Result<()> {
        let end = self.cycles().saturating_add(self.cycles_in(time));
        loop {
            match self.run_until(end, false)? {
                Halt::Stopped => return Err(self.stopped("a breakpoint stopped the machine")),
                Halt::StepsDone => {}
                _ => return Ok(()),
            }
        }
    }

    /// Runs until a row of the screen holds `text`, in either case, reversed or not.
    pub fn wait_for(&mut self, text: &str) -> Result<()> {
        self.await_step(Command::WaitFor(Needle::new(text).map_err(Error::argument)?))
    }

    /// Runs until the screen editor waits for a key.
    pub fn wait_idle(&mut self) -> Result<()> {
        self.await_step(Command::WaitIdle)
    }

    /// The 25 rows of the text screen as Unicode, each without trailing blanks.
    pub fn screen(&self) -> String {
        self.host.session().screen_text()
    }

    /// A byte as the CPU would read it, without side effects.
    pub fn peek(&self, address: u16) -> u8 {
        self.host.session().machine().peek(address)
    }

    /// Stores to RAM, also where a ROM or a chip covers it.
    pub fn write_ram(&mut self, address: u16, bytes: &[u8]) {
        self.host.perform(session::Command::WriteRam(address, bytes.into()));
    }

    /// Machine cycles since power-on.
    pub fn cycles(&self) -> u64 {
        self.host.session().machine().cycle()
    }

    /// The next whole frame, which shows all that memory holds now. No time passes.
    pub fn picture(&self) -> Picture {
        let session = self.host.session();
        let (machine, colours) =
            (picture::with_next_frame(session.machine()), session.palette.colours());
        let picture = machine.picture();
        let pixel = |&number: &u8| {
            let [red, green, blue] = colours[usize::from(number & 15)];
            [red, green, blue, u8::MAX]
        };
        let rgba = picture.pixels.iter().flat_map(pixel).collect();
        Picture { width: picture.width, height: picture.height, rgba }
    }

    /// The sound since the last call: one channel, from -1 to 1. It is empty without
    /// [`Builder::sample_rate`], and with it piles up until it is taken.
    pub fn take_samples(&mut self) -> Vec<f32> {
        self.host.take_samples()
    }

    /// The disk in drive 8 as the bytes of its image, with every write that the drive has finished.
    pub fn disk_image(&self) -> Option<&[u8]> {
        self.host.disk(Unit::Eight).map(|disk| disk.disk().bytes())
    }

    /// Writes a PNG of the screen.
    pub fn screenshot(&self, file: impl AsRef<Path>) -> Result<()> {
        self.host.save_picture(file.as_ref(), false).map_err(Error::io)
    }

    /// Writes a snapshot, which [`C64::open`] resumes.
    pub fn save_state(&self, file: impl AsRef<Path>) -> Result<()> {
        self.host.save_state(file.as_ref()).map_err(Error::io)
    }

    /// What the `life64` program would have told its user since the last call: a jammed CPU, a
    /// damaged disk, a program that needs Commodore's ROMs.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.host.take_notices()
    }

    fn cycles_in(&self, time: Duration) -> u64 {
        script::Duration::Seconds(time.as_secs_f64()).cycles(self.host.session().machine().model())
    }

    fn perform(&mut self, command: Command) -> Result<()> {
        self.host.perform(session::Command::play(None, command));
        self.finish_steps()
    }

    fn await_step(&mut self, command: Command) -> Result<()> {
        let needs_cpu = matches!(command, Command::Probe(_));
        self.host.perform(session::Command::play(None, command));
        match self.run_steps(needs_cpu)? {
            // A routine may return to an instruction that has one.
            Halt::Stopped if self.host.session().has_steps() => {
                Err(self.stopped("a breakpoint stopped the machine"))
            }
            _ => Ok(()),
        }
    }

    fn finish_steps(&mut self) -> Result<()> {
        self.is_break_untold = self.run_steps(false)? == Halt::Stopped;
        Ok(())
    }

    fn run_steps(&mut self, needs_cpu: bool) -> Result<Halt> {
        let end = self.cycles().saturating_add(self.cycles_in(self.timeout));
        if !self.host.session().has_steps() {
            return Ok(Halt::StepsDone);
        }
        match self.run_until(end, needs_cpu)? {
            halt @ (Halt::StepsDone | Halt::Stopped) => Ok(halt),
            _ => Err(self.timed_out()),
        }
    }

    fn timed_out(&mut self) -> Error {
        let cause = self.host.session().timeout(&format!("timed out after {:?}", self.timeout));
        self.host.perform(session::Command::AbandonSteps);
        Error::new(ErrorKind::Timeout, cause)
    }

    /// The caller may read the image file as soon as this returns. With `needs_cpu` a jam is an error.
    fn run_until(&mut self, end: u64, needs_cpu: bool) -> Result<Halt> {
        self.go_on();
        let halt = loop {
            match self.host.run_until(end) {
                Ok(Halt::Jammed(_)) if needs_cpu => break Err(self.stopped("the CPU jammed")),
                Ok(Halt::Jammed(_)) => {}
                Ok(Halt::StepsDone) if self.host.session().stopped().is_some() => {
                    break Ok(Halt::Stopped);
                }
                Err(cause) if needs_cpu && !cause.is::<std::io::Error>() => {
                    break Err(Error::new(ErrorKind::Stopped, cause));
                }
                halt => break halt.map_err(Error::io),
            }
        };
        self.host.write_back().and_then(|()| self.host.write_paper()).map_err(Error::io)?;
        halt
    }
}
