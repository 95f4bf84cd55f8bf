use super::{BREAK, Bus, Cpu, Poll, Reads};

/// 64 KB of RAM that notes each access as address, value and `r` or `w`.
struct Recorder {
    ram: Vec<u8>,
    accesses: Vec<(u16, u8, u8)>,
}

impl Recorder {
    fn with_program(program: &[u8]) -> Self {
        let mut ram = vec![0; 0x10000];
        ram[0x200..][..program.len()].copy_from_slice(program);
        Self { ram, accesses: Vec::new() }
    }
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        let value = self.ram[usize::from(address)];
        self.accesses.push((address, value, b'r'));
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.ram[usize::from(address)] = value;
        self.accesses.push((address, value, b'w'));
    }
}

fn run(program: &[u8]) -> (Cpu, Recorder) {
    let mut cpu = Cpu { pc: 0x200, s: 0xFF, ..Cpu::default() };
    let mut bus = Recorder::with_program(program);
    while (0x200..0x200 + program.len()).contains(&cpu.pc.into()) {
        bus.accesses.clear();
        cpu.step(&mut bus);
    }
    (cpu, bus)
}

#[test]
fn every_opcode_takes_its_published_number_of_cycles() {
    // With N, V, C and Z clear and no page crossed; 0 marks a jam.
    const CYCLES: [&str; 16] = [
        "7608335532224466",
        "3508446624274477",
        "6608335542224466",
        "2508446624274477",
        "6608335532223466",
        "3508446624274477",
        "6608335542225466",
        "2508446624274477",
        "2626333322224444",
        "3606444425255555",
        "2626333322224444",
        "2505444424244444",
        "2628335522224466",
        "3508446624274477",
        "2628335522224466",
        "2508446624274477",
    ];
    for (opcode, digit) in (0..=255).zip(CYCLES.concat().bytes()) {
        let mut cpu = Cpu { pc: 0x200, result: 1, ..Cpu::default() };
        let mut bus = Recorder::with_program(&[opcode]);
        let jammed = cpu.step(&mut bus) == Poll::Jammed;
        let cycles = if jammed { 0 } else { bus.accesses.len() };
        assert_eq!(cycles, usize::from(digit - b'0'), "opcode {opcode:02X}");
    }
}

#[test]
fn every_opcode_can_take_as_long_as_its_table_says_and_no_longer() {
    for opcode in 0..=255 {
        let cycles = [0x00, 0xFF].map(|status| {
            let mut cpu = Cpu { pc: 0x200, x: 0xFF, y: 0xFF, ..Cpu::default() };
            let mut bus = Recorder::with_program(&[opcode, 0x80]);
            bus.ram[0x80] = 0x80;
            cpu.set_status(status);
            cpu.step(&mut bus);
            bus.accesses.len().max(2) as i32
        });
        assert_eq!(cycles[0].max(cycles[1]), super::most_cycles(opcode), "opcode {opcode:02X}");
    }
}

#[test]
fn an_opcode_that_is_said_only_to_read_does_so_where_it_is_said_to() {
    for opcode in 0..=255 {
        let pages: &[u8] = match super::reads_of(opcode) {
            Reads::Nearby => &[0, 1, 2],
            Reads::Absolute => &[2, 0x40, 0x41],
            Reads::Other => continue,
        };
        for status in [0x00, 0xFF] {
            let mut cpu = Cpu { pc: 0x200, x: 0xFF, y: 0xFF, ..Cpu::default() };
            let mut bus = Recorder::with_program(&[opcode, 0x80, 0x40]);
            bus.ram[..0x200].fill(0x80);
            cpu.set_status(status);
            let poll = cpu.step(&mut bus);
            assert!(matches!(poll, Poll::LastCycle | Poll::BeforeLastCycle), "opcode {opcode:02X}");
            for (address, _, kind) in bus.accesses {
                assert!(kind == b'r' && pages.contains(&address.to_be_bytes()[0]), "{opcode:02X}");
            }
        }
    }
}

#[test]
fn an_indexed_increment_reads_the_uncarried_address_and_writes_twice() {
    let (_, bus) = run(&[0xA2, 0x20, 0xFE, 0xF0, 0x12]);
    let expected = [(0x1210, 0, b'r'), (0x1310, 0, b'r'), (0x1310, 0, b'w'), (0x1310, 1, b'w')];
    assert_eq!(bus.accesses[3..], expected);
}

#[test]
fn decimal_mode_adds_and_subtracts_all_two_digit_numbers() {
    let bcd = |number: u8| number / 10 * 16 + number % 10;
    for (left, right) in (0..100).flat_map(|left| (0..100).map(move |right| (left, right))) {
        let mut cpu = Cpu { a: bcd(left), modes: super::DECIMAL, ..Cpu::default() };
        cpu.adc(bcd(right));
        assert_eq!((cpu.a, cpu.carry), (bcd((left + right) % 100), left + right > 99));
        (cpu.a, cpu.carry) = (bcd(left), true);
        cpu.sbc(bcd(right));
        assert_eq!((cpu.a, cpu.carry), (bcd((100 + left - right) % 100), left >= right));
    }
}

#[test]
fn an_indirect_jump_does_not_carry_into_the_next_page() {
    let (cpu, _) = run(&[0xA9, 0x40, 0x8D, 0x00, 0x30, 0x6C, 0xFF, 0x30]);
    assert_eq!(cpu.pc, 0x4000);
}

#[test]
fn an_unstable_store_across_a_page_mixes_its_value_into_the_address() {
    let (_, bus) = run(&[0xA2, 0x0F, 0xA0, 0x20, 0x9E, 0xF0, 0x12]);
    assert_eq!(bus.accesses.last(), Some(&(0x0310, 0x03, b'w')));
}

/// A reader of the binary form of Tom Harte's ProcessorTests.
struct Vectors<'a>(&'a [u8]);

impl Vectors<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.0.split_first_chunk().unwrap();
        self.0 = rest;
        *bytes
    }

    fn list<const N: usize>(&mut self) -> Vec<[u8; N]> {
        (0..self.take::<1>()[0]).map(|_| self.take()).collect()
    }

    fn state(&mut self) -> (Cpu, Vec<(usize, u8)>) {
        let [high, low, s, a, x, y, status] = self.take();
        let mut cpu = Cpu { pc: u16::from_le_bytes([low, high]), a, x, y, s, ..Cpu::default() };
        cpu.set_status(status & !BREAK);
        let cell = |[high, low, value]: [u8; 3]| (u16::from_le_bytes([low, high]).into(), value);
        (cpu, self.list().into_iter().map(cell).collect())
    }
}

#[test]
#[ignore = "needs CPU_VECTORS, the 6502 folder of jepebe/ProcessorTestsBinaries"]
fn the_published_vectors_pass_with_every_bus_cycle() {
    const UNSTABLE: [u8; 7] = [0x8B, 0x93, 0x9B, 0x9C, 0x9E, 0x9F, 0xAB];
    const JAMS: [u8; 12] = [0x02, 0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2];
    // The 2022 vectors leave out the last read of NOP abs, and of NOP abs,X across a page. A real
    // 6510 makes it, as Lorenz's cputiming shows.
    const SHORT_IN_VECTORS: [u8; 7] = [0x0C, 0x1C, 0x3C, 0x5C, 0x7C, 0xDC, 0xFC];
    let folder = std::env::var("CPU_VECTORS").unwrap();
    let mut bus = Recorder::with_program(&[]);
    let (mut passed, mut short) = (0, 0);
    for opcode in (0..=255).filter(|opcode| !UNSTABLE.contains(opcode) && !JAMS.contains(opcode)) {
        let file = std::fs::read(format!("{folder}/{opcode:02x}.bin")).unwrap();
        let mut vectors = Vectors(&file);
        while !vectors.0.is_empty() {
            let name = String::from_utf8_lossy(&vectors.take::<10>()).into_owned();
            let ((mut cpu, before), (expected, after)) = (vectors.state(), vectors.state());
            let access =
                |[high, low, value, kind]: [u8; 4]| (u16::from_le_bytes([low, high]), value, kind);
            let accesses: Vec<_> = vectors.list().into_iter().map(access).collect();
            before.iter().for_each(|&(address, value)| bus.ram[address] = value);
            bus.accesses.clear();
            cpu.step(&mut bus);
            cpu.set_status(cpu.status());
            if SHORT_IN_VECTORS.contains(&opcode) && bus.accesses.len() == accesses.len() + 1 {
                bus.accesses.pop();
                short += 1;
            }
            assert_eq!((cpu, &bus.accesses), (expected, &accesses), "{name}");
            assert!(after.iter().all(|&(address, value)| bus.ram[address] == value), "{name}");
            passed += 1;
        }
    }
    assert_eq!((passed, short), (237 * 10_000, 39_912));
}
