//! What answers at each address that is not plain memory, and what the chips' pins lead to.

use super::Stop;
use super::board::Board;
use super::memory::Place;
use super::waiting::KnownRaster;
use crate::base::time::Cycle;
use crate::chips::cia;
use crate::chips::cpu::Jump;
use crate::chips::vic::Vic;
use crate::expansion::Reu;
use crate::serial::Lines;

/// The SuperCPU's speed switches, which a plain C64 ignores.
const TURBO_OFF: u16 = 0xD07A;
const TURBO_ON: u16 = 0xD07B;
/// Test programs write their verdict here.
const DEBUG_EXIT: u16 = 0xD7FF;
/// The line of CIA 1's port B that is also the light pen input.
const LIGHT_PEN: u8 = 0x10;

const POT_X: u8 = 0x19;
const POT_Y: u8 = 0x1A;
/// The bit of a CIA's interrupt register.
const FLAG: u8 = 0x10;

/// A chip of the I/O area, with the register that the address selects in it.
enum IoTarget {
    Vic(u8),
    Sid(u8),
    Colours(usize),
    Cia1(u8),
    Cia2(u8),
    /// The expansion port, or nothing.
    Port,
}

fn target_at(address: u16) -> IoTarget {
    let low = address as u8;
    match address {
        0xD000..0xD400 => IoTarget::Vic(low & 0x3F),
        0xD400..0xD800 => IoTarget::Sid(low & 0x1F),
        0xD800..0xDC00 => IoTarget::Colours(usize::from(address & 0x3FF)),
        0xDC00..0xDD00 => IoTarget::Cia1(low & 0x0F),
        0xDD00..0xDE00 => IoTarget::Cia2(low & 0x0F),
        _ => IoTarget::Port,
    }
}

impl Board {
    /// Reads the I/O area as of the last catch-up, without side effects.
    pub fn peek_io(&self, address: u16) -> u8 {
        match target_at(address) {
            IoTarget::Vic(register) => self.vic.peek(register),
            IoTarget::Sid(pot @ (POT_X | POT_Y)) if self.ports.has_pots() => self.read_pot(pot),
            IoTarget::Sid(register) => self.sid.clone().read(self.clock.now, register),
            IoTarget::Colours(index) => self.colour_at(index, self.open_bus()),
            IoTarget::Cia1(register @ (cia::PRA | cia::PRB)) => {
                self.keyboard_pins()[usize::from(register)]
            }
            IoTarget::Cia1(register) => self.cia1.peek(register),
            IoTarget::Cia2(cia::PRA) => self.serial_pins(self.serial.lines()),
            IoTarget::Cia2(register) => self.cia2.peek(register),
            IoTarget::Port => self.peek_port(address, self.open_bus()),
        }
    }

    /// The short way for a sprint, with so many accesses `left`, to read the raster line.
    #[inline(always)]
    pub fn read_raster(&mut self, left: i32, address: u16) -> Option<u8> {
        let IoTarget::Vic(register) = target_at(address) else { return None };
        let reading = self.vic.read_raster(self.clock.now, register)?;
        if !self.clock.is_turbo() {
            self.known_raster = KnownRaster::new(&reading, left);
        }
        Some(reading.value)
    }

    /// Returns how often a read that was made in cycle `last` is sure to give the same again.
    pub fn repeat_raster_read(&mut self, address: u16, last: Cycle, period: u32, most: u32) -> u32 {
        let IoTarget::Vic(register) = target_at(address) else { return 0 };
        self.vic.repeat_raster_read(register, last, period, most)
    }

    /// Returns the byte, and whether the read may have changed the schedule or an interrupt line.
    #[inline(never)]
    pub fn read_io(&mut self, address: u16) -> (u8, bool) {
        let now = self.clock.now;
        match target_at(address) {
            IoTarget::Vic(register) => {
                let value = self.vic.read(now, register, &self.memory);
                (value, Vic::read_has_effect(register) && self.follow_collision_read())
            }
            IoTarget::Sid(pot @ (POT_X | POT_Y)) if self.ports.has_pots() => {
                (self.read_pot(pot), false)
            }
            IoTarget::Sid(register) => (self.sid.read(now, register), false),
            IoTarget::Cia1(register @ (cia::PRA | cia::PRB)) => {
                self.cia1.run_to(now);
                if register == cia::PRB {
                    self.keyboard.note_read(now, !self.cia1.port_a());
                } else if self.cia1.port_b() != 0xFF {
                    self.keyboard.reads.any = [now; 8];
                }
                (self.peek_io(address), false)
            }
            IoTarget::Cia2(cia::PRA) => {
                let low = self.serial.read(now);
                self.stop_for_drives();
                (self.serial_pins(low), self.stop.is_some())
            }
            IoTarget::Cia1(register) => {
                let value = self.cia1.read(now, register);
                if register == cia::ICR && value & FLAG != 0 {
                    self.datasette.iter_mut().for_each(|datasette| datasette.note_seen());
                }
                (value, self.after_cia_read(register))
            }
            IoTarget::Cia2(register) => {
                let value = self.cia2.read(now, register);
                (value, self.after_cia_read(register))
            }
            IoTarget::Colours(index) => {
                let open_bus = self.vic.fetch_in(now, &self.memory.video(0xFF));
                (self.colour_at(index, open_bus), false)
            }
            IoTarget::Port => {
                let open_bus = self.vic.fetch_in(now, &self.memory.video(0xFF));
                self.read_port(now, address, open_bus)
            }
        }
    }

    fn read_pot(&self, register: u8) -> u8 {
        self.ports.pot(self.clock.now, usize::from(register - POT_X))
    }

    /// Colour RAM is four bits wide.
    fn colour_at(&self, index: usize, open_bus: u8) -> u8 {
        self.memory.colours[index] | open_bus & 0xF0
    }

    fn after_cia_read(&mut self, register: u8) -> bool {
        if register == cia::ICR {
            self.reschedule_cias();
        }
        register == cia::ICR
    }

    #[inline(always)]
    pub fn note_jump(&mut self, jump: Jump, from: u16, to: u16) {
        if self.rom_watch.suspects(jump, from, to) {
            self.examine_jump(jump, from, to);
        }
    }

    #[cold]
    #[inline(never)]
    fn examine_jump(&mut self, jump: Jump, from: u16, to: u16) {
        self.rom_watch.examine(jump, from, to, &self.memory);
        self.guarded_blocks |= self.rom_watch.copy_blocks;
    }

    #[inline(always)]
    pub fn guards(&self, address: u16) -> bool {
        self.guarded_blocks >> (address >> 10) & 1 != 0 || address < 2
    }

    /// A write that may be more than a store to RAM. Returns whether it may have changed the
    /// schedule, an interrupt line or the speed.
    #[inline(never)]
    pub fn write_guarded(&mut self, address: u16, value: u8) -> bool {
        let now = self.clock.now;
        // DMA cuts the CPU off at once, so the second write of an INC is lost (`REU/rmw-trigger`).
        if self.expansion.has_bus() {
            return true;
        }
        let triggers = address == Reu::TRIGGER && self.awaits_trigger();
        let is_disturbed = match self.memory.write_goes_to(address) {
            Place::Io => return self.write_io(now, address, value),
            Place::Array if address < 2 => return self.write_cpu_port(now, address, value),
            Place::Array => self.write_ram(now, address, value),
            Place::Port => self.write_port(now, address, value),
            Place::PortAndRam => {
                self.write_ram(now, address, value) | self.write_port(now, address, value)
            }
            Place::Nowhere => false,
        };
        if triggers {
            self.expansion.reu.iter_mut().for_each(|reu| reu.start(now));
        }
        is_disturbed || triggers
    }

    #[inline(always)]
    fn write_ram(&mut self, now: Cycle, address: u16, value: u8) -> bool {
        let is_disturbed = self.video_depends_on(now, address) && self.before_video_changes(now);
        self.memory.store(address, value);
        self.rom_watch.note_write(address);
        is_disturbed
    }

    #[inline(never)]
    fn write_cpu_port(&mut self, now: Cycle, address: u16, value: u8) -> bool {
        let is_disturbed = self.before_video_changes(now);
        if self.memory.write_port(now, address, value, self.open_bus()) {
            self.rom_watch.follow_banks(&self.memory);
            self.guard_memory();
        }
        self.find_next_event();
        self.datasette.is_some() && self.follow_cassette_port(now) || address == 0 || is_disturbed
    }

    #[inline(never)]
    pub fn write_io(&mut self, now: Cycle, address: u16, value: u8) -> bool {
        match target_at(address) {
            IoTarget::Vic(register) => {
                self.vic.write(now, register, value, &self.memory);
                if Vic::write_moves_fetches(register) {
                    self.guard_memory();
                }
                if !matches!(address, TURBO_OFF | TURBO_ON) {
                    return self.vic.write_moves_events(register) && self.follow_vic();
                }
                self.turbo.requested = address == TURBO_ON;
                self.choose_speed();
            }
            IoTarget::Sid(register) => {
                self.sid.write(now, register, value);
                self.last_sound = Some(now);
                if address == DEBUG_EXIT && self.debug_cart {
                    self.stop = Some(Stop::DebugExit(value));
                }
                return self.stop.is_some();
            }
            IoTarget::Colours(index) => {
                self.memory.colours[index] = value & 0x0F;
                return false;
            }
            IoTarget::Cia1(register) => {
                self.cia1.write(now, register, value);
                if self.ports.has_pots() {
                    self.ports.choose(now, self.cia1.port_a());
                }
                self.follow_light_pen(now);
                self.reschedule_cias();
            }
            IoTarget::Cia2(register @ (cia::PRA | cia::DDRA)) => {
                self.cia2.write_port(register, value);
                return self.follow_cia2_port(now);
            }
            IoTarget::Cia2(register) => {
                self.cia2.write(now, register, value);
                self.reschedule_cias();
            }
            IoTarget::Port => return self.write_port(now, address, value),
        }
        true
    }

    /// Returns whether an event has come nearer, or the VIC-II may ask for an interrupt.
    fn follow_vic(&mut self) -> bool {
        let before = self.next_event;
        self.reschedule_vic();
        self.next_event < before || !self.is_masked && self.may_interrupt()
    }

    /// Port A of CIA 2 selects the VIC-II's bank and drives the serial bus. Returns whether that may
    /// have changed the schedule or the speed.
    pub fn follow_cia2_port(&mut self, now: Cycle) -> bool {
        let (bank, mut is_disturbed) = (self.video_bank(), self.turbo.wanted() > 1);
        if bank != self.memory.video_bank {
            is_disturbed |= self.before_video_changes(now);
            self.memory.video_bank = bank;
            self.guard_memory();
        }
        self.serial.write(now, self.host_lines());
        self.stop_for_drives();
        self.choose_speed();
        is_disturbed || self.stop.is_some()
    }

    pub fn follow_light_pen(&mut self, now: Cycle) {
        let low = self.keyboard_pins()[1] & LIGHT_PEN == 0;
        if low != self.vic.light_pen_is_low() {
            self.vic.set_light_pen(now, low, &self.memory.video(0xFF));
            self.reschedule_vic();
        }
    }

    fn keyboard_pins(&self) -> [u8; 2] {
        self.keyboard.pins(self.cia1.port_a(), self.cia1.port_b())
    }

    /// Bits 6 and 7 of CIA 2's port A read CLK and DATA.
    fn serial_pins(&self, low: Lines) -> u8 {
        let high = u8::from(!low.clk) << 6 | u8::from(!low.data) << 7;
        self.cia2.port_a() & (high | 0x3F)
    }

    fn open_bus(&self) -> u8 {
        self.vic.last_fetch(&self.memory.video(0xFF))
    }
}
