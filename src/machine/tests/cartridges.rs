use super::{Machine, Roms, machine};
use crate::expansion::cartridge::CartridgeImage;
use crate::media::crt::{ChipKind, Crt, Error, Header, Packet};

/// What the C64's own RAM holds in these tests.
const RAM: u8 = 0xEE;
const HIGH: u8 = 0x80;

/// Each byte is its bank's number, with [`HIGH`] in the upper 8 KB of one.
fn crt(kind: u16, banks: u16, has_high: bool) -> Crt {
    let packet = |bank: u16, address: u16| {
        let byte = bank as u8 | if address == 0x8000 { 0 } else { HIGH };
        Packet { kind: ChipKind::Rom, bank, address, bytes: vec![byte; 0x2000] }
    };
    let addresses = &[0x8000, 0xA000][..=usize::from(has_high)];
    let packets = (0..banks).flat_map(|bank| addresses.iter().map(move |&at| packet(bank, at)));
    Crt { header: Header { kind, ..Header::default() }, packets: packets.collect() }
}

fn with(crt: &Crt) -> Machine {
    let parsed = Crt::parse(&crt.to_bytes(), &mut Vec::new()).unwrap();
    let mut machine = machine();
    machine.plug_in(Some(&CartridgeImage::of(&parsed).unwrap()));
    machine.write_ram(0x8000, &[RAM; 0x4000]);
    machine
}

/// What shows at $8000, and at $A000 unless that is BASIC.
fn shown(machine: &Machine) -> (u8, Option<u8>) {
    let basic = Roms::built_in().basic[0];
    (machine.peek(0x8000), Some(machine.peek(0xA000)).filter(|&byte| byte != basic))
}

#[test]
fn each_kind_switches_its_banks_and_itself_as_its_description_says() {
    const READ: Option<u8> = None;
    type Access = (u16, Option<u8>, (u8, Option<u8>));
    #[rustfmt::skip]
    let kinds: [(u16, u16, bool, &[Access]); 15] = [
        (1, 4, false, &[(0xDE00, Some(0x18), (3, None)), (0xDE80, Some(0x09), (1, Some(1))), (0xDE00, Some(4), (RAM, None)), (0xDE00, Some(0), (RAM, None))]),
        (3, 4, true, &[(0xDFFF, Some(0x42), (2, Some(0x82))), (0xDFFF, Some(0xF0), (RAM, None)), (0xDFFF, Some(0x40), (RAM, None))]),
        (4, 1, true, &[(0xDE00, READ, (0, None)), (0xDE00, Some(1), (0, Some(HIGH)))]),
        (5, 16, false, &[(0xDE00, Some(0x85), (5, Some(5)))]),
        (5, 64, false, &[(0xDE00, Some(0xBF), (63, None))]),
        (7, 2, false, &[(0xDE00, Some(0x01), (1, None)), (0xDE00, Some(0x86), (RAM, None))]),
        (8, 4, true, &[(0xDF00, Some(0x0A), (2, Some(0x82))), (0xDF00, Some(4), (2, Some(0x82)))]),
        (11, 1, true, &[(0xDE00, READ, (0, Some(HIGH))), (0xDF00, READ, (0, None))]),
        (12, 1, false, &[(0xDFBF, READ, (RAM, None)), (0xDFC0, READ, (0, None))]),
        (15, 64, false, &[(0xDE21, Some(0), (0x21, None)), (0xDE03, READ, (3, None))]),
        (17, 16, false, &[(0xDE05, Some(0), (0, None)), (0xDE05, READ, (5, None))]),
        (18, 2, true, &[(0x9000, READ, (0, Some(0x81))), (0x8FFF, READ, (0, Some(HIGH)))]),
        (19, 8, false, &[(0xDE00, Some(0x0F), (7, None)), (0xDE00, Some(0x80), (RAM, None))]),
        (36, 8, false, &[(0xDE00, Some(0x88), (5, None)), (0xDE01, Some(0x10), (2, None))]),
        (53, 4, true, &[(0xDE80, Some(6), (3, Some(0x83))), (0xDE80, Some(0xFF), (RAM, None))]),
    ];
    for (kind, banks, has_high, accesses) in kinds {
        let mut machine = with(&crt(kind, banks, has_high));
        for &(address, value, expected) in accesses {
            let before = shown(&machine);
            machine.peek(address);
            assert_eq!(shown(&machine), before, "a peek has switched type {kind}");
            match value {
                Some(value) => machine.store(address, &[value]),
                None => drop(machine.fetch(address)),
            }
            machine.pass(0);
            let restored: Machine =
                postcard::from_bytes(&postcard::to_allocvec(&machine).unwrap()).unwrap();
            assert_eq!(
                [&machine, &restored].map(shown),
                [expected; 2],
                "type {kind}, ${address:04X}"
            );
        }
        machine.reset();
        assert_eq!(shown(&machine).0, 0, "type {kind}");
    }
}

#[test]
fn a_write_goes_to_the_ram_beneath_but_not_in_ultimax_where_the_vic_sees_the_rom() {
    let mut both = crt(0, 1, true);
    (both.header.exrom, both.header.game) = (true, true);
    let mut machine = with(&both);
    machine.store(0x8000, &[7]);
    assert_eq!((shown(&machine), machine.ram()[0x8000]), ((0, Some(HIGH)), 7));

    both.header.exrom = false;
    both.packets[1] =
        Packet { kind: ChipKind::Rom, bank: 0, address: 0xF000, bytes: vec![0x33; 0x1000] };
    let mut machine = with(&both);
    machine.store(0x8000, &[7]);
    machine.store(0xA000, &[7]);
    machine.store(0xD018, &[0xC0]);
    assert_eq!([0x8000, 0xA000].map(|at| machine.ram()[at]), [RAM; 2]);
    assert_eq!([machine.peek(0xE000), machine.text_screen().codes[0]], [0x33; 2]);
}

#[test]
fn the_epyx_rom_goes_off_512_cycles_after_it_was_last_read() {
    let mut machine = with(&crt(10, 1, false));
    for _ in 0..3 {
        machine.pass(500);
        assert_eq!(machine.fetch(0x8000), 0);
    }
    machine.pass(512);
    assert_eq!(machine.fetch(0x8000), RAM);
    machine.fetch(0xDE00);
    assert_eq!(machine.fetch(0x8000), 0);
}

#[test]
fn a_freezer_takes_the_nmi_through_its_own_vector_even_when_it_was_switched_off() {
    for (kind, has_high, off) in
        [(1, false, (0xDE00, 4)), (36, false, (0xDE00, 4)), (3, true, (0xDFFF, 0xF0))]
    {
        let mut crt = crt(kind, 4, has_high);
        let last = &mut crt.packets[usize::from(has_high)].bytes;
        // At $E000 LDA #$5A, STA $02 and an endless loop.
        last[..7].copy_from_slice(&[0xA9, 0x5A, 0x85, 0x02, 0x4C, 0x04, 0xE0]);
        last[0x1FFA..0x1FFC].copy_from_slice(&[0x00, 0xE0]);
        let mut machine = with(&crt);
        machine.store(off.0, &[off.1]);
        machine.run_until(300_000);
        assert!(machine.press_freeze());
        machine.run_until(300_100);
        assert_eq!(machine.ram()[2], 0x5A, "type {kind}");
    }
    assert!(!with(&crt(19, 4, false)).press_freeze());
}

#[test]
fn flash_identifies_itself_erases_a_sector_and_only_clears_bits() {
    let mut machine = with(&crt(32, 16, true));
    let command = |machine: &mut Machine, address, value| {
        machine.store(0xE555, &[0xAA]);
        machine.store(0xE2AA, &[0x55]);
        machine.store(address, &[value]);
    };
    command(&mut machine, 0xE555, 0x90);
    assert_eq!([0xE000, 0xE001, 0x8000].map(|at| machine.fetch(at)), [0x01, 0xA4, 0]);
    machine.store(0xE000, &[0xF0]);
    machine.store(0xDE00, &[9]);
    machine.store(0xE123, &[0]);
    assert_eq!((machine.fetch(0xE123), machine.cartridge().unwrap().0.changed_at()), (0x89, None));
    command(&mut machine, 0xE555, 0x80);
    command(&mut machine, 0xE000, 0x30);
    for value in [0xF5, 0x5F] {
        command(&mut machine, 0xE555, 0xA0);
        machine.store(0xE123, &[value]);
    }
    let (cartridge, chips) = machine.cartridge().unwrap();
    let mut again = with(&cartridge.to_crt(chips));
    let in_banks = [7, 9, 15].map(|bank| {
        again.store(0xDE00, &[bank]);
        [again.peek(0x8123), again.peek(0xE123)]
    });
    assert_eq!(in_banks, [[7, 0x87], [9, 0x55], [15, 0xFF]]);
}

#[test]
fn the_eeprom_takes_a_word_once_it_is_unlocked_and_the_file_keeps_it() {
    /// Returns the bits that come back.
    fn exchange(machine: &mut Machine, bits: u32, count: u32) -> u16 {
        let mut answer = 0;
        for bit in (0..count).rev() {
            let input = 0x40 | ((bits >> bit & 1) as u8) << 4;
            machine.store(0xDE00, &[input, input | 0x20]);
            answer = answer << 1 | u16::from(machine.fetch(0xDE00) >> 7);
        }
        machine.store(0xDE00, &[0]);
        answer
    }
    let (write, read) = ((0b101 << 10 | 700) << 16 | 0xC0DE, (0b110 << 10 | 700) << 16);
    let mut machine = with(&crt(60, 4, false));
    exchange(&mut machine, write, 29);
    assert_eq!(exchange(&mut machine, read, 29), 0xFFFF);
    exchange(&mut machine, 0b10011 << 8, 13);
    exchange(&mut machine, write, 29);
    let (cartridge, chips) = machine.cartridge().unwrap();
    assert_eq!(exchange(&mut with(&cartridge.to_crt(chips)), read, 29), 0xC0DE);
}

#[test]
fn a_faulty_file_is_refused_with_its_cause_and_a_sloppy_one_reads() {
    let open = |bytes: &[u8]| {
        CartridgeImage::of(&Crt::parse(bytes, &mut Vec::new())?).map(|image| image.chips)
    };
    let file = crt(19, 2, false).to_bytes();
    let refusal = |bytes: &[u8]| open(bytes).unwrap_err().to_string();
    assert!(refusal(&crt(20, 1, true).to_bytes()).contains("type 20 (Super Snapshot V5)"));
    assert!(
        refusal(&crt(4, 2, true).to_bytes()).contains("no place for 8192 bytes at $8000 in bank 1")
    );
    assert_eq!(open(&file[..file.len() - 1]), Err(Error::CutShort(1)));
    let mut sloppy = [&file[..], &[0x1A; 50]].concat();
    (sloppy[0x13], sloppy[0x47]) = (0x20, 0);
    assert_eq!(open(&sloppy), open(&file));
}
