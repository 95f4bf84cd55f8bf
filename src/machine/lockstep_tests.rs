//! Lazy catch-up is held to the result of ticking every chip in every cycle, on random programs.

use super::board::Board;
use super::{Chips, CiaRevision, JoystickPort, Machine, Model, SidRevision, VicRevision};
use crate::expansion::ExtraRam;
use crate::expansion::cartridge::CartridgeImage;
use crate::machine::Roms;
use crate::media::crt::{ChipKind, Crt, Header, Packet};
use crate::media::tap::Tap;
use crate::peripherals::PortDevice;
use crate::serial::Drive;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const LDA_IMMEDIATE: u8 = 0xA9;
const LDA: u8 = 0xAD;
const STA: u8 = 0x8D;
const INC: u8 = 0xEE;
const HANDLER: u16 = 0xFF00;
/// CIA 2's port A, and the serial lines that it pulls low.
const SERIAL: u16 = 0xDD00;
const ATN: u8 = 0x08;
const CLK: u8 = 0x10;
const DATA: u8 = 0x20;
/// The room that the longest step takes.
const LONGEST_STEP: u16 = 0x200;

/// Writes a KERNAL that hits the chips at random cycles and logs all that it reads.
struct Programmer {
    random: TestRng,
    code: Vec<u8>,
    /// The port's unconnected bits are left to fade.
    leaves_direction: bool,
    has_plugs: bool,
}

impl Programmer {
    fn below(&mut self, limit: u16) -> u16 {
        (self.random.next_u32() % u32::from(limit)) as u16
    }

    fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u16))]
    }

    fn absolute(&mut self, opcode: u8, address: u16) {
        self.code.push(opcode);
        self.code.extend(address.to_le_bytes());
    }

    fn store(&mut self, address: u16, value: u8) {
        self.code.extend([LDA_IMMEDIATE, value]);
        self.absolute(STA, address);
    }

    /// ADC $C000,Y; STA $C000,Y; INY.
    fn log(&mut self, address: u16) {
        self.absolute(LDA, address);
        self.code.extend([0x79, 0x00, 0xC0, 0x99, 0x00, 0xC0, 0xC8]);
    }

    fn video_register(&mut self) -> u16 {
        let any = self.below(0x2F);
        0xD000 + self.one_of(&[any, any, any, 0x11, 0x11, 0x16, 0x17, 0x18, 0x1C, 0x1D])
    }

    fn cia_register(&mut self) -> u16 {
        self.one_of(&[0xDC00, 0xDD00]) + self.below(16)
    }

    /// Banks the ROMs and the chips out, and touches what is left. The program has a copy in RAM.
    fn switch_banks(&mut self) {
        let [direction, lines, value] = [(); 3].map(|()| self.byte());
        // PHP; SEI: the handler could not reach the chips.
        self.code.extend([0x08, 0x78]);
        if !self.leaves_direction {
            self.store(0, direction);
        }
        self.store(1, lines);
        for address in [0, 1, 0xA000 + u16::from(value), 0xD012] {
            self.log(address);
        }
        self.store(0xD020, value);
        self.store(1, lines | 0x07);
        self.code.push(0x28);
    }

    /// Sends bytes under ATN, and has no need to wait: the drive is always ready.
    fn command_drive(&mut self, bytes: &[u8]) {
        self.store(0xDD02, 0x3F);
        self.store(SERIAL, ATN | CLK);
        for byte in bytes {
            self.store(SERIAL, ATN);
            for bit in 0..8 {
                let data = if byte >> bit & 1 == 0 { DATA } else { 0 };
                self.store(SERIAL, ATN | CLK | data);
                self.store(SERIAL, ATN | data);
            }
            self.store(SERIAL, ATN | CLK);
        }
    }

    /// Has the drive start to send its status, or tells it to stop.
    fn use_drive(&mut self) {
        if self.below(2) == 0 {
            self.command_drive(&[0x5F]);
            return self.store(SERIAL, 0);
        }
        self.command_drive(&[0x48, 0x6F]);
        self.store(SERIAL, DATA);
        self.store(SERIAL, 0);
        for _ in 0..16 {
            self.log(SERIAL);
        }
    }

    /// Wakes the cartridge, and has the REU move bytes between its memory and a chip or the RAM.
    fn use_expansion_port(&mut self) {
        let (chip, ram) = (self.video_register(), 0x200 + self.below(0x7000));
        let computer = self.one_of(&[chip, ram, 0x3F80]);
        let [low, high] = computer.to_le_bytes();
        let [own, length, mask, command] = [(); 4].map(|()| self.byte());
        let fixed = if computer == chip { 0x80 } else { 0 };
        for (register, value) in (0xDF02..).zip([low, high, own, 0, 0, length | 1, 0, mask, fixed])
        {
            self.store(register, value);
        }
        self.store(0xDF01, command | 0x80);
        self.store(0xFF00, 0x48);
        for address in [0xDF00, 0x8000, 0xDE00, 0xD419, 0xDC0D] {
            self.log(address);
        }
    }

    /// Waits for the next raster line, or for a bit of it to be clear.
    fn wait(&mut self) {
        let (bit, address) = (self.one_of(&[1, 2, 4]), self.one_of(&[0xD012, 0xD012, 0xD052]));
        self.absolute(LDA, address);
        match self.below(3) {
            // INX; BIT $D011; CMP; BEQ back; STX $C100.
            2 => {
                self.code.extend([0xE8, 0x2C, 0x11, 0xD0]);
                self.absolute(0xCD, address);
                self.code.extend([0xF0, 0xF7, 0x8E, 0x00, 0xC1]);
            }
            // CMP; BEQ back.
            0 => {
                self.absolute(0xCD, address);
                self.code.extend([0xF0, 0xFB]);
            }
            // AND #bit; BNE back.
            _ => self.code.extend([0x29, bit, 0xD0, 0xF9]),
        }
    }

    fn random_step(&mut self, pause: u16) {
        let value = self.byte();
        let (video, cia) = (self.video_register(), self.cia_register());
        match self.below(20) {
            // Mostly with the display on, and timers short enough to run out.
            0..4 if video == 0xD011 => self.store(video, value | 0x10),
            0..5 => self.store(video, value),
            5 => self.absolute(INC, video),
            6 if matches!(cia & 15, 5 | 7) => self.store(cia, value & 7),
            6 => self.store(cia, value),
            7 => self.log(cia),
            8 => {
                let address = self.one_of(&[
                    0xD012, 0xD013, 0xD019, 0xD01E, 0xD01F, 0xD800, SERIAL, 0xDE00, video,
                ]);
                self.log(address);
            }
            9 | 10 => {
                let anywhere = 0x200 + self.below(0xDE00);
                let address = self.one_of(&[anywhere, anywhere, 0x3FFF, 0x39FF, 0x00F0]);
                self.absolute(
                    INC,
                    if address >> 12 == 0xD { address & 0x3FF | 0xD800 } else { address },
                );
            }
            11 => {
                // CLI, CLI, SEI or NOP.
                let opcode = self.one_of(&[0x58, 0x58, 0x78, 0xEA]);
                self.code.push(opcode);
            }
            12 => {
                let (sid, read) = (0xD400 + self.below(0x19), self.one_of(&[0xD41B, 0xD41C]));
                self.store(sid, value);
                self.log(read);
            }
            13 => self.switch_banks(),
            14 if value < 40 => self.use_drive(),
            15 if value < 64 => self.store(0xD07A + u16::from(value & 1), 0),
            16 if self.has_plugs && value < 128 => self.use_expansion_port(),
            17 if value < 64 => self.wait(),
            // LDX #n; DEX; BNE back.
            _ => {
                let turns = 1 + self.below(pause) as u8;
                self.code.extend([0xA2, turns, 0xCA, 0xD0, 0xFD]);
            }
        }
    }

    fn machine(seed: u8) -> Machine {
        let mut this = Self {
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
            code: Vec::new(),
            leaves_direction: outlasts_the_ports_charge(seed),
            has_plugs: seed % 4 == 1,
        };
        for (address, value) in [(1, 0xF7), (0, 0xEF), (0, 0x2F)] {
            this.store(address, value);
        }
        for register in 0xD000..0xD02F {
            let value = this.byte();
            this.store(register, value);
        }
        let (repeat, pause) = (0xE000 + this.code.len() as u16, this.one_of(&[3, 20, 250]));
        while this.code.len() < usize::from(HANDLER - 0xE000 - LONGEST_STEP) {
            this.random_step(pause);
        }
        this.absolute(0x4C, repeat);
        this.code.resize(usize::from(HANDLER - 0xE000), 0);
        this.code.push(0x48);
        for address in [0xD012, 0xDC0D] {
            this.log(address);
        }
        if seed % 4 == 2 {
            // So that collisions interrupt again and again.
            this.log(0xD01E);
            this.log(0xD01F);
        }
        // Acknowledge the VIC-II and silence CIA 1; PLA; RTI.
        this.store(0xD019, 0xFF);
        this.store(0xDC0D, 0x7F);
        if this.has_plugs {
            this.log(0xDF00);
        }
        this.code.extend([0x68, 0x40]);
        this.code.resize(0x1FFA, 0);
        this.code.extend([HANDLER, 0xE000, HANDLER].map(u16::to_le_bytes).concat());

        let mut noise = vec![0; 0x10000];
        this.random.fill_bytes(&mut noise);
        noise[0xE000..].copy_from_slice(&this.code);
        let roms = Roms {
            kernal: this.code.into(),
            basic: noise[..0x2000].into(),
            chargen: noise[0x2000..0x3000].into(),
        };
        let (model, chips) = hardware(seed);
        let drive = (!seed.is_multiple_of(5)).then(Drive::default);
        let mut machine = Machine::new(model, roms, drive, 0).with_chips(chips);
        if this.has_plugs {
            machine = with_plugs(machine, &noise);
        }
        machine.write_ram(0, &noise);
        let (always, on_request) = [(1, 1), (1, 5), (3, 16)][usize::from(seed % 3)];
        machine.set_turbo(always);
        machine.set_turbo_on_request(on_request);
        machine
    }
}

/// All that has events of its own: an REU, an Epyx FastLoad, a tape that plays, and a light pen.
fn with_plugs(machine: Machine, noise: &[u8]) -> Machine {
    let mut machine = machine.with_extra_ram(Some(ExtraRam::Reu("128k".parse().unwrap())));
    let rom =
        Packet { kind: ChipKind::Rom, bank: 0, address: 0x8000, bytes: noise[..0x2000].into() };
    let crt = Crt { header: Header { kind: 10, ..Header::default() }, packets: vec![rom] };
    machine.plug_in(Some(&CartridgeImage::of(&crt).unwrap()));
    let mut tape = Tap::default();
    noise[..3000].iter().for_each(|&byte| tape.push(4 * u32::from(byte)));
    machine.insert_tape(Some(tape));
    machine.work_datasette(|datasette, now| datasette.set_key(now, true));
    machine.set_port_devices([PortDevice::LightPen, PortDevice::Paddles]);
    machine.point([noise[9].into(), noise[10].into()]);
    machine
}

fn hardware(seed: u8) -> (Model, Chips) {
    let c64c = Chips { vic: VicRevision::New, sid: SidRevision::New, cia: CiaRevision::New };
    match seed % 7 {
        0 => (Model::Ntsc, Chips::default()),
        1 => (Model::NtscOld, Chips { cia: CiaRevision::Batch4485, ..Chips::default() }),
        2 => (Model::Ntsc, c64c),
        3 => (Model::Pal, c64c),
        _ => (Model::Pal, Chips::default()),
    }
}

fn outlasts_the_ports_charge(seed: u8) -> bool {
    seed % 16 == 6
}

fn saved_and_restored(machine: &Machine) -> Machine {
    postcard::from_bytes(&postcard::to_allocvec(machine).unwrap()).unwrap()
}

fn assert_same_state(one: &Machine, other: &Machine, context: &str) {
    assert_eq!((one.cycle(), one.cpu), (other.cycle(), other.cpu), "{context}");
    let drive = |machine: &Machine| postcard::to_allocvec(&machine.drives().next()).unwrap();
    assert!(drive(one) == drive(other), "{context}: the drive");
    assert!(one.ram() == other.ram(), "{context}: RAM");
    for address in (0xD000..0xD02F).chain(0xDC00..0xDC10).chain(0xDD00..0xDD10) {
        assert_eq!(one.peek(address), other.peek(address), "{context}: ${address:04X}");
    }
}

#[test]
fn lazy_catch_up_gives_the_state_and_pixels_of_ticking_every_cycle() {
    let (mut modes_seen, mut collisions_seen) = (0_u8, 0);
    let (mut transfers, mut in_turbo, mut held_back) = (0, 0, 0);
    for seed in 0..48 {
        let mut lazy = Programmer::machine(seed);
        let (mut ticked, mut blind, mut chopped) = (lazy.clone(), lazy.clone(), lazy.clone());
        ticked.lockstep = true;
        blind.set_drawing(false);
        for frame in 0..if outlasts_the_ports_charge(seed) { 24 } else { 5 } {
            let (end, context) = (lazy.next_frame_end(), format!("seed {seed}, frame {frame}"));
            for stop in (chopped.cycle()..end).step_by(37 + usize::from(seed)) {
                chopped.run_until(stop);
                collisions_seen |= chopped.peek(0xD01E) & chopped.peek(0xD01F);
                let Board { clock, turbo, .. } = &*chopped.board;
                transfers += u32::from(chopped.drives().any(|drive| drive.pulls().clk));
                in_turbo += u32::from(clock.is_turbo());
                held_back += u32::from(turbo.wanted() > 1 && !clock.is_turbo());
                if stop % 64 == 0 {
                    chopped = saved_and_restored(&chopped);
                }
            }
            for machine in [&mut lazy, &mut ticked, &mut blind, &mut chopped] {
                machine.run_until(end);
            }
            for (other, name) in [
                (&lazy, "lazy"),
                (&blind, "not drawing"),
                (&chopped, "in short runs and snapshots"),
            ] {
                assert_eq!(other.board.check(), Ok(()), "{context}, {name}");
                assert_same_state(other, &ticked, &format!("{context}, {name}"));
            }
            for other in [&lazy, &chopped] {
                let difference = other
                    .picture()
                    .pixels
                    .iter()
                    .zip(ticked.picture().pixels)
                    .position(|(one, other)| one != other);
                assert_eq!(difference.map(|pixel| (pixel % 384, pixel / 384)), None, "{context}");
            }
            modes_seen |= 1 << (lazy.peek(0xD011) >> 4 & 6 | lazy.peek(0xD016) >> 4 & 1);
        }
        assert!(!outlasts_the_ports_charge(seed) || lazy.peek(1) & 0xC0 == 0, "seed {seed}");
    }
    assert_eq!(
        (modes_seen, collisions_seen),
        (0xFF, 0xFF),
        "the programs reach every mode and sprite"
    );
    assert!(transfers.min(in_turbo).min(held_back) > 500, "{transfers}, {in_turbo}, {held_back}");
}

#[test]
fn collisions_that_are_foreseen_interrupt_in_their_cycle() {
    let mut interrupts = 0;
    for seed in 0..40 {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut this =
            Programmer { random, code: Vec::new(), leaves_direction: true, has_plugs: false };
        for register in 0xD000..0xD02F {
            let value = this.byte();
            this.store(register, value);
        }
        let flags = this.one_of(&[2, 4, 6, 7]);
        for (address, value) in [(0xD011, 0x1B), (0xD015, 0xFF), (0xD018, 0x18), (0xD01A, flags)] {
            this.store(address, value);
        }
        let repeat = 0xE000 + this.code.len() as u16;
        while this.code.len() < 0x1000 {
            let (value, turns) = (this.byte(), 1 + this.below(12) as u8);
            let (register, glyph_row) = (this.below(0x11), 0x2000 + this.below(8));
            match this.below(12) {
                0 => this.store(0xD000 + register, value),
                1 => this.store(0xD016 + 7 * u16::from(value & 1), value),
                2..5 => this.store(glyph_row, if value < 160 { 0 } else { value }),
                5 => this.log(0xD01E + u16::from(value & 1)),
                // CLI; LDY #n; DEY; BNE back.
                _ => this.code.extend([0x58, 0xA0, turns, 0x88, 0xD0, 0xFD]),
            }
        }
        this.absolute(0x4C, repeat);
        let handler = 0xE000 + this.code.len() as u16;
        this.code.push(0x48);
        [0xD012, 0xD019, 0xD01E, 0xD01F].into_iter().for_each(|address| this.log(address));
        this.store(0xD019, 0xFF);
        // INC $C100; PLA; RTI.
        this.code.extend([INC, 0x00, 0xC1, 0x68, 0x40]);
        this.code.resize(0x1FFA, 0);
        this.code.extend([handler, 0xE000, handler].map(u16::to_le_bytes).concat());
        // Sparse, so that sprites often pass each other and the graphics without meeting.
        let noise: Vec<u8> = (0..0x4000).map(|_| this.byte() & this.byte() & this.byte()).collect();
        let (model, chips) = hardware(seed);
        let roms = Roms { kernal: this.code.into(), ..Roms::built_in() };
        let mut lazy = Machine::new(model, roms, None, 0).with_chips(chips);
        lazy.write_ram(0, &noise);
        lazy.write_ram(0x400, &[0; 1000]);
        lazy.write_ram(0xC100, &[0]);
        let mut ticked = Machine { lockstep: true, ..lazy.clone() };
        for frame in 0..4 {
            let end = lazy.next_frame_end();
            lazy.run_until(end);
            ticked.run_until(end);
            assert_same_state(&lazy, &ticked, &format!("seed {seed}, frame {frame}"));
            assert!(lazy.picture().pixels == ticked.picture().pixels, "seed {seed}, frame {frame}");
        }
        interrupts += u32::from(lazy.ram()[0xC100]);
    }
    assert!(interrupts > 2000, "{interrupts}");
}

#[test]
fn a_loop_that_waits_for_an_interrupt_ends_in_its_cycle() {
    // JMP to itself; LDA $02, BEQ back; LDA $0002, CMP #0, BEQ back. The handler leaves 1 there.
    for wait in
        [&[0x4C, 0x00, 0xE0][..], &[0xA5, 2, 0xF0, 0xFC], &[0xAD, 2, 0, 0xC9, 0, 0xF0, 0xF9]]
    {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[0; 32]);
        let mut this =
            Programmer { random, code: wait.into(), leaves_direction: true, has_plugs: false };
        this.log(0xDC04);
        this.store(2, 0);
        this.absolute(0x4C, 0xE000);
        let start = 0xE000 + this.code.len() as u16;
        for (address, value) in [(0xD011, 0x1B), (0xDC05, 1), (0xDC0D, 0x81), (0xDC0E, 1), (2, 0)] {
            this.store(address, value);
        }
        this.code.extend([0x58, 0x4C, 0x00, 0xE0]);
        let handler = 0xE000 + this.code.len() as u16;
        this.log(0xDC04);
        this.log(0xDC0D);
        this.store(2, 1);
        this.code.push(0x40);
        this.code.resize(0x1FFA, 0);
        this.code.extend([handler, start, handler].map(u16::to_le_bytes).concat());
        let mut lazy = Machine::new(
            Model::Pal,
            Roms { kernal: this.code.into(), ..Roms::built_in() },
            None,
            0,
        );
        let mut ticked = Machine { lockstep: true, ..lazy.clone() };
        for end in (0..60_000).step_by(4999) {
            lazy.run_until(end);
            ticked.run_until(end);
            assert_same_state(&lazy, &ticked, &format!("{wait:02X?} at {end}"));
        }
    }
}

#[test]
fn whatever_the_host_does_between_runs_leaves_a_machine_fit_for_a_snapshot() {
    for seed in 0..24 {
        let mut machine = Programmer::machine(seed);
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        for step in 0..2000 {
            let (action, value) = (random.next_u32() % 12, random.next_u32());
            let factor = [1, 1, 2, 16, 40][value as usize % 5];
            match action {
                0 => machine.set_turbo(factor),
                1 => machine.set_turbo_on_request(factor),
                2 => machine.set_keys(1 << (value % 64)),
                3 => machine.set_joystick(JoystickPort::One, value as u8),
                4 => machine.set_drawing(value % 2 == 0),
                5 => machine.sid_mut().set_sampling(value % 2 == 0),
                6 if value % 16 == 0 => machine.reset(),
                7 => machine.pulse_restore(),
                8 => machine.work_datasette(|datasette, now| datasette.set_key(now, value % 4 > 0)),
                _ => drop(machine.run_until(machine.cycle() + u64::from(value % 300))),
            }
            assert_eq!(machine.board.check(), Ok(()), "seed {seed}, step {step}, action {action}");
        }
    }
}
