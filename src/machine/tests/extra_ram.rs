use super::{Machine, machine};
use crate::expansion::ExtraRam;

const STASH: u8 = 0x90;
const FETCH: u8 = 0x91;
const SWAP: u8 = 0x92;
const COMPARE: u8 = 0x93;
const AUTOLOAD: u8 = 0x20;

fn with_reu(size: &str) -> Machine {
    machine().with_extra_ram(Some(ExtraRam::Reu(size.parse().unwrap())))
}

impl Machine {
    /// Returns the cycles that the CPU was kept waiting.
    fn transfer(&mut self, command: u8, computer: u16, own: u32, length: u16) -> u64 {
        let addresses =
            [&computer.to_le_bytes()[..], &own.to_le_bytes()[..3], &length.to_le_bytes()];
        self.store(0xDF02, &addresses.concat());
        let start = self.cycle();
        self.store(0xDF01, &[command]);
        self.cycle() - start - 1
    }

    fn reu_registers(&mut self) -> [u8; 9] {
        std::array::from_fn(|register| self.fetch(0xDF00 + register as u16))
    }
}

#[test]
fn the_four_commands_move_their_bytes_in_their_cycles() {
    let mut machine = with_reu("512k");
    machine.write_ram(0x1000, b"ABCDwxyz");
    assert_eq!(machine.transfer(STASH, 0x1000, 0x1_FFFE, 4), 4);
    assert_eq!(machine.reu_registers(), [0x50, 0x10, 0x04, 0x10, 0x02, 0x00, 0xFA, 1, 0]);
    assert_eq!(machine.transfer(SWAP | AUTOLOAD, 0x1004, 0x1_FFFE, 2), 4);
    assert_eq!(machine.reu_registers()[2..], [0x04, 0x10, 0xFE, 0xFF, 0xF9, 2, 0]);
    machine.transfer(FETCH, 0x1000, 0x1_FFFE, 4);
    assert_eq!(&machine.ram()[0x1000..0x1008], b"wxCDAByz");
    machine.fetch(0xDF00);
    machine.write_ram(0x1001, b"!");
    assert_eq!(machine.transfer(COMPARE, 0x1000, 0x1_FFFE, 4), 3);
    assert_eq!(machine.reu_registers(), [0x30, 0x13, 0x02, 0x10, 0x00, 0x00, 0xFA, 2, 0]);
}

#[test]
fn each_size_repeats_its_banks_and_an_address_wraps_within_512_kb() {
    for (size, bank, mirror) in [("128k", 1, 3), ("256k", 3, 11), ("2m", 31, 63), ("16m", 255, 255)]
    {
        let mut machine = with_reu(size);
        machine.write_ram(0x1000, b"AB");
        machine.transfer(STASH, 0x1000, bank << 16 | 0xFFFF, 2);
        machine.transfer(FETCH, 0x2000, mirror << 16 | 0xFFFF, 1);
        machine.transfer(FETCH, 0x2001, (bank & !7) << 16, 1);
        assert_eq!(machine.ram()[0x2000], b'A', "{size}");
        assert_eq!(machine.ram()[0x2001] == b'B', size != "256k", "{size}");
    }
}

#[test]
fn dma_gives_way_to_bad_lines_and_a_write_goes_on_for_a_cycle_more() {
    for (command, lost) in [(STASH, 43), (FETCH, 42)] {
        let mut machine = with_reu("512k");
        machine.store(0xD011, &[0x1B]);
        machine.pass(machine.next_frame_end() - machine.cycle());
        assert_eq!(machine.transfer(command, 0x1000, 0, 17_000), 17_000 + 25 * lost);
    }
}

#[test]
fn an_inc_of_ff00_starts_a_waiting_command_loses_its_second_write_and_gets_an_interrupt() {
    let mut machine = with_reu("512k");
    machine.run_until(3_000_000);
    machine.write_ram(0xFF00, &[5]);
    // LDA #$35, STA 1, INC $FF00, and an endless loop; the handler is INC $02 and another.
    machine.write_ram(0xC000, &[0xA9, 0x35, 0x85, 1, 0xEE, 0, 0xFF, 0x58, 0x4C, 8, 0xC0]);
    machine.write_ram(0xC100, &[0xAD, 0, 0xDF, 0x85, 2, 0x4C, 5, 0xC1]);
    machine.write_ram(0xFFFE, &[0x00, 0xC1]);
    machine.write_ram(0x0318, &[0x00, 0xC0]);
    machine.store(0xDC0D, &[0x7F]);
    machine.fetch(0xDC0D);
    machine.store(0xDF09, &[0xC0]);
    assert_eq!(machine.transfer(FETCH & !0x10, 0x1000, 0, 100), 0);
    machine.pulse_restore();
    machine.run_until(machine.cycle() + 1000);
    assert_eq!([0xFF00, 2].map(|at| machine.ram()[at]), [5, 0xD0]);
}

#[test]
fn a_georam_has_a_page_for_each_value_of_its_registers_up_to_its_size() {
    for (size, pages) in [("512k", 4), ("4m", 6), ("16m", 9)] {
        let mut machine = machine().with_extra_ram(Some(ExtraRam::GeoRam(size.parse().unwrap())));
        let choices: Vec<_> =
            [0, 63, 64].into_iter().flat_map(|p| [0, 31, 32].map(|b| [p, b])).collect();
        for (number, registers) in (0..).zip(&choices) {
            machine.store(0xDFFE, registers);
            machine.store(0xDE80, &[number]);
        }
        let mut found = std::collections::BTreeSet::new();
        for registers in &choices {
            machine.store(0xDFFE, registers);
            found.insert(machine.fetch(0xDE80));
        }
        assert_eq!(found.len(), pages, "{size}");
    }
}
