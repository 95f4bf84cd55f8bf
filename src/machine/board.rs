//! Everything but the CPU, and the schedule by which its parts catch up.

use super::clock::{Clock, MAX_TURBO, TurboFactors};
use super::keyboard::KeyMatrix;
use super::memory::Memory;
use super::rom_watch::RomWatch;
use super::waiting::KnownRaster;
use super::{Model, Stop};
use crate::base::time::{Cycle, NEVER};
use crate::chips::cia::Cia;
use crate::chips::sid::Sid;
use crate::chips::vic::{Forecast, Standard, Vic};
use crate::expansion::Expansion;
use crate::machine::Roms;
use crate::peripherals::{ControlPorts, Datasette};
use crate::serial::{Drive, Lines, SerialBus, Unit};
use serde::{Deserialize, Serialize};

/// While the serial bus holds turbo back, the drive is asked this often whether it has finished.
const SERIAL_CHECK_CYCLES: Cycle = 256;
/// More than two lines: each leaves the CPU a few cycles.
const LONGEST_STALLED_INSTRUCTION: Cycle = 256;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Board {
    pub clock: Clock,
    /// Before this cycle no chip stops or interrupts the CPU.
    #[serde(skip)]
    pub next_event: Cycle,
    /// The accesses that a sprint had left when the clock was last set.
    #[serde(skip)]
    pub counted: i32,
    /// Where it last branched back to, and what it had left then.
    #[serde(skip)]
    pub last_turn: (u16, i32),
    #[serde(skip)]
    pub known_raster: KnownRaster,
    /// The CPU's I flag has been set since the sprint began.
    #[serde(skip)]
    pub is_masked: bool,
    /// One bit for each 1 KB in which a write is more than a store to RAM.
    #[serde(skip)]
    pub guarded_blocks: u64,
    /// The same for the zero page and the stack: the first address where it is no more than that.
    #[serde(skip)]
    pub unguarded_from: u16,
    /// The cycle of a falling edge of NMI that the CPU has not yet answered.
    pub nmi_edge: Cycle,
    pub memory: Memory,
    pub vic: Vic,
    pub cia1: Cia,
    pub cia2: Cia,
    pub sid: Sid,
    pub serial: SerialBus,
    pub keyboard: KeyMatrix,
    pub turbo: TurboFactors,
    pub debug_cart: bool,
    #[serde(default)]
    pub rom_watch: RomWatch,
    #[serde(default)]
    pub expansion: Expansion,
    #[serde(default)]
    pub datasette: Option<Box<Datasette>>,
    #[serde(default)]
    pub ports: ControlPorts,
    #[serde(skip)]
    pub standard: Standard,
    /// When the SID was last written to. No program can tell.
    #[serde(skip)]
    pub last_sound: Option<Cycle>,
    /// Why the run ends after this instruction.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// Each part's own share of `next_event`.
    #[serde(skip)]
    vic_forecast: Forecast,
    /// A collision could interrupt, and the forecast leaves that out. It can wait while the CPU
    /// takes no interrupts.
    #[serde(skip)]
    pub owes_collisions: bool,
    #[serde(skip)]
    cia_event: Cycle,
    /// The first of the events that are neither the VIC-II's nor a CIA's.
    #[serde(skip)]
    rare_event: Cycle,
    #[serde(skip)]
    pub plug_event: Cycle,
    #[serde(skip)]
    pub pen_event: Cycle,
    /// This one is no forecast but state: the CPU stays slow until then.
    serial_event: Cycle,
}

impl Board {
    pub fn new(model: Model, roms: &Roms, drives: Vec<Drive>, seed: u64) -> Self {
        let cia = Cia::new(model.clock_hz(), model.mains_hz());
        Self {
            clock: Clock::AT_POWER_ON,
            next_event: 0,
            counted: 0,
            last_turn: (0, 0),
            known_raster: KnownRaster::NONE,
            is_masked: false,
            guarded_blocks: 0,
            unguarded_from: 2,
            nmi_edge: NEVER,
            memory: Memory::new(roms, seed),
            vic: Vic::new(model.standard()),
            cia1: cia.clone(),
            cia2: cia,
            sid: Sid::new(model.clock_hz()),
            serial: SerialBus::with(model.clock_hz(), drives),
            keyboard: KeyMatrix::default(),
            turbo: TurboFactors::OFF,
            debug_cart: false,
            rom_watch: RomWatch::default(),
            expansion: Expansion::default(),
            datasette: None,
            ports: ControlPorts::default(),
            standard: model.standard(),
            last_sound: None,
            stop: None,
            vic_forecast: Forecast::default(),
            owes_collisions: false,
            cia_event: 0,
            rare_event: 0,
            plug_event: NEVER,
            pen_event: NEVER,
            serial_event: NEVER,
        }
    }

    /// Pulls the reset line, which reaches neither the VIC-II nor the RAM.
    pub fn reset(&mut self) {
        self.settle();
        let now = self.clock.last_used();
        self.memory.reset();
        self.expansion.reset(now);
        self.follow_cartridge(now);
        self.follow_cassette_port(now);
        self.rom_watch.reset(&self.memory);
        self.cia1.reset();
        self.cia2.reset();
        self.sid.reset(now);
        self.serial.reset(now);
        (self.nmi_edge, self.turbo.requested) = (NEVER, false);
        self.follow_cia2_port(now);
        self.follow_light_pen(now);
        self.reschedule_cias();
    }

    /// Catches up the parts whose events are due in cycle `now`.
    #[inline(always)]
    pub fn run_due(&mut self, now: Cycle, cpu_data: u8) {
        if self.cia_event.min(self.rare_event) <= now {
            self.run_any_due(now, cpu_data);
        } else if self.vic_forecast.event <= now {
            if !self.vic.collide_ahead(now) {
                self.vic.run_to(now, &self.memory.video(cpu_data));
            }
            self.reschedule_vic();
        }
    }

    #[inline(never)]
    fn run_any_due(&mut self, now: Cycle, cpu_data: u8) {
        if self.plug_event <= now {
            self.run_plugs(now);
        }
        if self.vic_forecast.event <= now {
            self.vic.run_to(now, &self.memory.video(cpu_data));
            self.forecast_vic();
        }
        if self.cia_event <= now {
            self.cia1.run_to(now);
            self.cia2.run_to(now);
            self.reschedule_cias();
        }
        if self.serial_event <= now {
            self.serial.run_to(now);
            self.stop_for_drives();
            self.choose_speed();
        }
        self.memory.run_to(now);
        self.find_next_event();
    }

    pub fn make_all_due(&mut self) {
        (self.vic_forecast, self.cia_event) = (Forecast::at(0), 0);
    }

    /// For how many cycles from this one the VIC-II is sure to keep the CPU waiting.
    pub fn stall(&self) -> Cycle {
        if self.vic_forecast.event <= self.clock.now { self.vic.stall() } else { 0 }
    }

    /// The end of a stall that the forecast is sure of, if one has begun.
    #[inline]
    pub fn foreseen_stall(&self) -> Option<Cycle> {
        let Forecast { event, stall } = self.vic_forecast;
        (self.clock.now.wrapping_sub(event) < stall).then(|| event + stall)
    }

    /// Brings every part up to the cycle of the CPU's last access, so that it can be looked at.
    pub fn settle(&mut self) {
        let now = self.clock.last_used();
        // These would put the chips' forecasts off again.
        if self.plug_event <= now {
            self.run_plugs(now);
        }
        self.make_all_due();
        self.run_due(now, 0xFF);
        self.vic.settle();
        // The host may write to memory now.
        self.before_video_changes(now);
        self.sid.run_to(now);
        self.serial.catch_up(now);
        self.stop_for_drives();
    }

    /// Brings the VIC-II's interrupt line up to the CPU's last access.
    pub fn catch_up_collisions(&mut self) {
        if !self.vic.collide_ahead(self.clock.last_used()) {
            self.run_vic_to(self.clock.last_used());
        }
    }

    pub fn run_vic_to(&mut self, now: Cycle) {
        self.vic.run_to(now, &self.memory.video(0xFF));
    }

    /// What the VIC-II sees is about to change. Returns whether that has spoilt a forecast of
    /// collisions.
    pub fn before_video_changes(&mut self, now: Cycle) -> bool {
        self.vic.finish_fetches(now, &self.memory.video(0xFF));
        self.owes_collisions = self.vic.awaits_collision();
        self.owes_collisions
    }

    #[inline]
    fn forecast_vic(&mut self) {
        self.vic_forecast = self.vic.forecast();
        self.owes_collisions = self.vic.awaits_collision();
    }

    /// A collision register has been read. Returns whether the CPU has to know now.
    pub fn follow_collision_read(&mut self) -> bool {
        self.owes_collisions = self.vic.awaits_collision();
        !self.is_masked && self.may_interrupt()
    }

    #[cold]
    pub fn forecast_collisions(&mut self) {
        self.catch_up_collisions();
        self.owes_collisions = false;
        if self.vic.awaits_collision() {
            let collision = self.vic.next_collision(
                self.clock.last_used(),
                self.vic_forecast.event,
                &self.memory.video(0xFF),
            );
            if collision < self.vic_forecast.event {
                self.vic_forecast = Forecast::at(collision);
                self.find_next_event();
            }
        }
    }

    /// Whether the VIC-II, or its forecast, could have used what an address holds until `now`.
    #[inline(always)]
    pub fn video_depends_on(&self, now: Cycle, address: u16) -> bool {
        let is_foreseen = self.vic.awaits_collision() && !self.owes_collisions;
        let until = if is_foreseen { self.vic_forecast.event.max(now) } else { now };
        self.vic.may_fetch(until, address)
    }

    pub fn stop_for_drives(&mut self) {
        if self.serial.needs_host() {
            self.stop.get_or_insert(Stop::Drive);
        }
    }

    pub fn reschedule_vic(&mut self) {
        self.forecast_vic();
        self.follow_forecasts();
    }

    pub fn reschedule_cias(&mut self) {
        if let Some(cycle) = self.cia2.take_falling_edge()
            && !self.expansion.nmi_is_low()
        {
            self.nmi_edge = self.nmi_edge.min(cycle);
        }
        self.cia_event = self.cia1.next_event().min(self.cia2.next_event());
        self.find_next_event();
    }

    pub fn find_next_event(&mut self) {
        self.rare_event = self.serial_event.min(self.plug_event).min(self.memory.next_event());
        self.follow_forecasts();
    }

    #[inline(always)]
    fn follow_forecasts(&mut self) {
        self.next_event = self.vic_forecast.event.min(self.cia_event).min(self.rare_event);
    }

    /// Whether an instruction that only reads memory may be run first, and the next event after it.
    /// No event may change the memory, nor be a bad line so late that it takes what the CPU reads.
    #[inline(always)]
    pub fn may_overrun(&self) -> bool {
        !self.clock.is_turbo()
            && self.next_event > self.clock.now
            && self.rare_event - self.next_event > LONGEST_STALLED_INSTRUCTION
    }

    /// Whether it matters to the CPU that its I flag is cleared.
    #[inline(always)]
    pub fn may_interrupt(&self) -> bool {
        self.irq_is_low() || self.owes_collisions
    }

    pub fn guard_memory(&mut self) {
        let watched = u64::from(self.vic.watched_blocks()) << (16 * (self.memory.video_bank & 3));
        let trigger = u64::from(self.awaits_trigger() || self.expansion.has_bus()) << 63;
        self.guarded_blocks =
            watched | trigger | self.memory.diverted_blocks() | self.rom_watch.copy_blocks;
        self.unguarded_from = if watched & 1 != 0 { 0x400 } else { 2 };
    }

    pub fn video_bank(&self) -> u8 {
        !self.cia2.port_a() & 3
    }

    /// The serial lines that the C64 pulls low: CIA 2 drives them through inverters.
    pub fn host_lines(&self) -> Lines {
        let port = self.cia2.port_a();
        Lines { atn: port & 0x08 != 0, clk: port & 0x10 != 0, data: port & 0x20 != 0 }
    }

    /// The serial protocol is timed by the CPU's loops, so a transfer runs at 1 MHz.
    pub fn choose_speed(&mut self) {
        let wanted = self.turbo.wanted();
        let held_back = wanted > 1 && self.serial.is_busy();
        self.clock.set_factor(if held_back { 1 } else { wanted });
        self.serial_event = if held_back {
            (self.clock.now + 1).next_multiple_of(SERIAL_CHECK_CYCLES)
        } else {
            NEVER
        };
        self.find_next_event();
    }

    pub fn irq_is_low(&self) -> bool {
        self.vic.irq().is_low() || self.cia1.irq().is_low() || self.expansion.irq_is_low()
    }

    /// Whether a CPU that polls in `cycle` finds an IRQ: it sees the level of the cycle before.
    pub fn irq_seen_in(&self, cycle: Cycle) -> bool {
        if self.clock.is_turbo() {
            return self.irq_is_low();
        }
        let sampled = cycle.saturating_sub(1);
        self.vic.irq().was_low_in(sampled)
            || self.cia1.irq().was_low_in(sampled)
            || self.expansion.irq_was_low_in(sampled)
    }

    pub fn nmi_seen_in(&self, cycle: Cycle) -> bool {
        self.nmi_edge < cycle
    }

    /// Rebuilds what a snapshot leaves out, or names the part that is in no possible state.
    pub fn restore(&mut self, model: Model) -> Result<(), &'static str> {
        self.vic.restore(model.standard());
        self.cia1.restore(model.clock_hz(), model.mains_hz());
        self.cia2.restore(model.clock_hz(), model.mains_hz());
        self.sid.restore(model.clock_hz());
        self.memory.restore(self.video_bank());
        self.expansion.cartridge.iter_mut().for_each(|cartridge| cartridge.restore());
        self.serial.restore(model.clock_hz(), self.host_lines());
        self.check()?;
        self.memory.set_mapping(self.expansion.mapping());
        self.memory.set_tape_key(self.datasette.as_deref().is_some_and(Datasette::is_key_down));
        self.rom_watch.restore(&self.memory);
        self.standard = model.standard();
        self.aim_pen();
        self.cia_event = self.cia1.next_event().min(self.cia2.next_event());
        self.forecast_vic();
        self.find_next_event();
        self.guard_memory();
        Ok(())
    }

    /// Each part checks what it uses as an index, a length or a time.
    pub fn check(&self) -> Result<(), &'static str> {
        let part = |name, is_consistent: bool| if is_consistent { Ok(()) } else { Err(name) };
        part("the clock", self.clock.is_consistent())?;
        let next = self.clock.last_used() + 1;
        part("the VIC-II", self.vic.is_consistent(next))?;
        part("CIA 1", self.cia1.is_consistent(next))?;
        part("CIA 2", self.cia2.is_consistent(next))?;
        part("the SID", self.sid.is_consistent(next - 1))?;
        let units: Vec<_> = self.serial.drives().map(Drive::unit).collect();
        part("the serial bus", Unit::ALL.starts_with(&units))?;
        part("the drive", self.serial.drives().all(|drive| drive.is_consistent(next)))?;
        part("the expansion port", self.expansion.is_consistent(next, self.memory.cartridge()))?;
        part("the datasette", self.datasette.as_ref().is_none_or(|tape| tape.is_consistent(next)))?;
        part("the colour RAM", self.memory.colours.iter().all(|&colour| colour < 16))?;
        part("the turbo", self.turbo.always.max(self.turbo.on_request) <= MAX_TURBO)
    }
}
