//! The board's side of the expansion port: a cartridge's lines, and an REU's DMA.

use super::Machine;
use super::board::Board;
use super::memory::Place;
use crate::base::time::Cycle;
use crate::chips::cpu::{Purpose, Touch};
use crate::chips::vic::VicRevision;
use crate::expansion::cartridge::{Cartridge, CartridgeImage};
use crate::expansion::{Ba, DmaBus, ExtraRam, Mode, Reu};

impl Board {
    /// A read of I/O 1 or 2, or of memory that is neither RAM nor ROM at present.
    pub fn peek_port(&self, address: u16, open_bus: u8) -> u8 {
        let floating = self.floating(address, open_bus);
        floating
            .map_or(open_bus, |byte| self.expansion.peek(address, byte, self.memory.cartridge()))
    }

    /// Returns the byte, and whether the read has changed the schedule or an interrupt line.
    pub fn read_port(&mut self, now: Cycle, address: u16, open_bus: u8) -> (u8, bool) {
        let Some(floating) = self.floating(address, open_bus) else { return (open_bus, false) };
        let had_irq = self.expansion.irq_is_low();
        let value = self.expansion.read(now, address, floating, self.memory.cartridge());
        (value, self.follow_cartridge(now) || had_irq)
    }

    /// What the bus would carry without the port. `None` if that is not selected.
    fn floating(&self, address: u16, open_bus: u8) -> Option<u8> {
        match self.memory.read_goes_to(address) {
            Place::Nowhere => None,
            Place::PortAndRam => Some(self.memory.ram()[usize::from(address)]),
            _ => Some(open_bus),
        }
    }

    /// Returns whether the write has changed the schedule or an interrupt line, or started DMA.
    pub fn write_port(&mut self, now: Cycle, address: u16, value: u8) -> bool {
        let (had_nmi, was_armed) = (self.expansion.nmi_is_low(), self.awaits_trigger());
        self.expansion.write(now, address, value, self.memory.cartridge_mut());
        let sends_nmi = !had_nmi && self.expansion.nmi_is_low() && !self.cia2.irq().is_low();
        if sends_nmi {
            self.nmi_edge = self.nmi_edge.min(now);
        }
        if was_armed != self.awaits_trigger() {
            self.guard_memory();
        }
        self.follow_cartridge(now)
            | sends_nmi
            | self.expansion.has_bus()
            | self.expansion.irq_is_low()
    }

    pub fn awaits_trigger(&self) -> bool {
        self.expansion.reu.as_deref().is_some_and(Reu::awaits_trigger)
    }

    /// Returns whether an event has come nearer.
    pub fn follow_cartridge(&mut self, now: Cycle) -> bool {
        let mapping = self.expansion.mapping();
        let mut is_spoilt = false;
        if mapping != self.memory.mapping() {
            if mapping
                .iter()
                .chain(&self.memory.mapping())
                .any(|mapping| mapping.mode == Mode::Ultimax)
            {
                is_spoilt = self.before_video_changes(now);
            }
            self.memory.set_mapping(mapping);
            self.rom_watch.follow_banks(&self.memory);
            self.guard_memory();
        }
        let is_nearer = self.expansion.next_event() < self.plug_event;
        if is_nearer {
            self.reschedule_plugs();
        }
        is_nearer || is_spoilt
    }

    /// The CPU is about to fetch the NMI's vector.
    pub fn note_nmi(&mut self) {
        if let Some(cartridge) = &mut self.expansion.cartridge {
            cartridge.note_nmi();
            self.follow_cartridge(self.clock.now);
        }
    }

    /// Lets the REU have the bus until it is done, or until `end`. A debugger is told its `touches`.
    pub fn run_dma(&mut self, end: Cycle, mut touches: Option<&mut Vec<Touch>>) {
        let Some(mut reu) = self.expansion.reu.take() else { return };
        while let Some(now) = reu.next_cycle() {
            self.clock.set(now);
            if now >= end {
                break;
            }
            let mut ba = Ba::default();
            if now >= self.next_event {
                self.run_due(now - 1, 0xFF);
                self.run_vic_to(now - 1);
                let (had_sprite, was_low) = (self.vic.fetches_sprite_zero(), self.vic.stall() > 0);
                self.run_due(now, 0xFF);
                let is_late = !had_sprite && self.vic.fetches_sprite_zero();
                ba = Ba { low_for: self.stall(), was_low, is_late };
            }
            let touches = touches.as_deref_mut();
            reu.run_cycle(ba, &mut Dma { board: self, is_ba_low: ba.low_for > 0, touches });
            self.clock.set(now + 1);
        }
        self.expansion.reu = Some(reu);
        self.guard_memory();
    }
}

struct Dma<'a> {
    board: &'a mut Board,
    is_ba_low: bool,
    touches: Option<&'a mut Vec<Touch>>,
}

impl DmaBus for Dma<'_> {
    fn read(&mut self, address: u16) -> u8 {
        if let Some(touches) = &mut self.touches {
            touches.push(Touch { address, purpose: Purpose::Load });
        }
        let Board { memory, vic, .. } = &*self.board;
        // While BA is low the later boards select no chip for a read (`REU/reutiming2`).
        let hides_chips = self.is_ba_low && vic.revision() == VicRevision::New;
        match memory.load(address) {
            _ if address < 2 => memory.under_port[usize::from(address)],
            Some(value) => value,
            None if hides_chips && memory.read_goes_to(address) == Place::Io => {
                memory.ram()[usize::from(address)]
            }
            None => self.board.read_io(address).0,
        }
    }

    fn write(&mut self, address: u16, value: u8) {
        if let Some(touches) = &mut self.touches {
            let old = self.board.memory.ram()[usize::from(address)];
            touches.push(Touch { address, purpose: Purpose::Store { old } });
        }
        if address < 2 {
            self.board.before_video_changes(self.board.clock.now);
            self.board.memory.under_port[usize::from(address)] = value;
        } else if self.board.guards(address) {
            self.board.write_guarded(address, value);
        } else {
            self.board.memory.store(address, value);
        }
    }
}

impl Machine {
    /// A machine that has just been switched on, with this memory expansion.
    pub fn with_extra_ram(mut self, ram: Option<ExtraRam>) -> Machine {
        self.board.expansion.set_extra_ram(ram);
        self
    }

    pub fn extra_ram(&self) -> Option<ExtraRam> {
        self.board.expansion.extra_ram()
    }

    /// Changes the cartridge or takes it out, and resets.
    pub fn plug_in(&mut self, image: Option<&CartridgeImage>) {
        self.board.settle();
        self.board.memory.set_mapping(None);
        self.board.memory.set_cartridge(image.map_or(&[], |image| &image.chips));
        self.board.expansion.cartridge = image.map(|image| image.cartridge.clone().into());
        self.reset();
    }

    /// With its chips.
    pub fn cartridge(&self) -> Option<(&Cartridge, &[u8])> {
        Some((self.board.expansion.cartridge.as_ref()?, self.board.memory.cartridge()))
    }

    /// The host has been told of what was written to the cartridge.
    pub fn mark_cartridge_kept(&mut self) {
        self.board.expansion.cartridge.iter_mut().for_each(|cartridge| cartridge.mark_kept());
    }

    /// Replaces the start of the cartridge's chips.
    pub fn burn_cartridge(&mut self, bytes: &[u8]) {
        let chips = self.board.memory.cartridge_mut().get_mut(..bytes.len());
        chips.into_iter().for_each(|chips| chips.copy_from_slice(bytes));
    }

    /// Says whether there is such a button, and it works at present.
    pub fn press_freeze(&mut self) -> bool {
        let cartridge = self.board.expansion.cartridge.as_mut();
        let works = cartridge.is_some_and(|cartridge| cartridge.press_freeze());
        if works {
            self.board.nmi_edge = self.board.nmi_edge.min(self.cycle());
        }
        works
    }
}
