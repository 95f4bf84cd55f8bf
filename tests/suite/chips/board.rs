//! The CPU's port, the memory map, and a CPU that jams.

use super::rig::PAL;

/// What a read gives, once exclusive-ored with the ROM's byte at that address.
const ROM: u8 = 0x00;
const RAM: u8 = 0xFF;
const IO: u8 = 0x55;

#[test]
fn the_port_chooses_among_ram_rom_and_the_chips() {
    // $A000, $D000 and $E000 for each value of CHAREN, HIRAM and LORAM.
    let maps = [
        [RAM, RAM, RAM],
        [RAM, ROM, RAM],
        [RAM, ROM, ROM],
        [ROM, ROM, ROM],
        [RAM, RAM, RAM],
        [RAM, IO, RAM],
        [RAM, IO, ROM],
        [ROM, IO, ROM],
    ];
    // Each place with its area. The two in the I/O area are sprite 0's X and a direction register.
    let places = [(0xA000, 0), (0xBFFF, 0), (0xD000, 1), (0xDDF3, 1), (0xE000, 2), (0xFFFF, 2)];
    let mut program = String::from("poke $9fff, 1 : poke $c000, 2 : poke $cfff, 3\n");
    for (n, (address, area)) in places.into_iter().enumerate() {
        // A write to ROM goes to the RAM below; one to a chip does not.
        program += &format!(
            "poke $01, $33 : lda {address} : sta $10 + {n} : eor #{RAM} : sta {address}\n"
        );
        if area == 1 {
            program += &format!("poke $01, $37 : lda $10 + {n} : eor #{IO} : sta {address}\n");
        }
    }
    let outputs = (0..8).map(|lines| (0x2F, 0x30 + lines, maps[lines]));
    // Lines that are inputs are pulled up.
    for (direction, data, map) in outputs.chain([(0x28, 0x30, maps[7]), (0x2A, 0x30, maps[5])]) {
        let setting = format!("poke $00, ${direction:x}, ${data:x}");
        program += &format!("{setting} : step {setting}\n");
        program += "expect $9fff = 1 : expect $c000 = 2 : expect $cfff = 3\n";
        for (n, (address, area)) in places.into_iter().enumerate() {
            program += &format!(
                "step ${address:x} after {setting}
                 lda {address} : eor $10 + {n} : holds {}\n",
                map[area]
            );
        }
    }
    // A reversed space, in both character sets.
    PAL.check(&(program + "case font : poke $01, $33 : expect $d500 = $ff : expect $dd07 = $ff"));
}

#[test]
fn the_port_reads_its_outputs_its_pull_ups_and_a_fading_charge() {
    PAL.check(
        "poke $00, $ff, $a5 : expect $00 = $ff : expect $01 = $a5
         poke $00, $ff, $00 : poke $00, $00 : expect $01 = %00010111
         poke $00, $ff, $f5 : poke $00, $2f : expect $01 = $f5
         frames 5 : expect $01 = $f5
         frames 50 : expect $01 = $35",
    );
}

#[test]
fn what_nothing_drives_reads_as_the_last_byte_that_the_vic_fetched() {
    // With the display off, that is the idle byte in cycles 16 to 55. Colour RAM has four bits.
    PAL.check(
        "poke $3fff, $a7 : poke COLOURS + 1023, $3c : poke $de00, 0 : poke $dfff, 0
         at 100, 20 : expect $de00 = $a7 : expect $dfff = $a7 : expect COLOURS + 1023 = $ac
         at 100, 55 : expect $de00 = SOLID_SPRITE / 64",
    );
}

#[test]
fn a_jam_is_reported_once_and_no_interrupt_ends_it() {
    let mut c64 = life64::C64::boot().unwrap();
    // Both vectors lead to INC $02, which also follows the jam.
    c64.poke(0x0314, &[0x01, 0xC0, 0, 0, 0x01, 0xC0]);
    c64.poke(0xC000, &[0x02, 0xE6, 0x02, 0x4C, 0x01, 0xC0]);
    c64.poke(0x02, &[0]);
    let mut registers = c64.registers();
    (registers.pc, registers.flags) = (0xC000, 0);
    c64.set_registers(registers);
    c64.press("restore", std::time::Duration::from_millis(500)).unwrap();
    assert_eq!(c64.take_notices().concat().matches("jammed at $C000").count(), 1);
    assert_eq!(c64.peek(0x02), 0);
}
