//! Checkpoints and stepping, on small programs.

use crate::debug::*;
use crate::expansion::ExtraRam;
use crate::machine::{Machine, Model, Roms};
use crate::serial::{Drive, DriveKind, Setup, Unit};
use crate::session::launch::Subject;
use crate::session::{Command, Halt, Session, Start, Turbo};
use crate::tools::time_travel::run;
use crate::tools::toolchain::{Source, assemble_program};

pub const C64: Space = Space::Computer;
pub const DRIVE: Space = Space::Drive(Unit::Eight);

pub const SAMPLE: &str = "
counter = $C100
constant = $C101
main:
    ldx #0
count:
    inx
store:
    stx counter
call:
    jsr outer
after_call:
    cpx #10
    bne count
read:
    lda constant
idle:
    jmp idle
outer:
    ldy #$11
    jsr inner
    rts
inner:
    iny
    rts
";

/// At `READY.`, with a true drive.
pub fn booted() -> Session {
    let drive = Drive::with(Setup { kind: DriveKind::C1541, ..Setup::default() });
    let machine = Machine::new(Model::Pal, Roms::built_in(), Some(drive), 0);
    let reu = ExtraRam::Reu("128k".parse().unwrap());
    let mut session = Session::new(machine.with_extra_ram(Some(reu)), Turbo::Off);
    session.attach_debugger();
    assert_eq!(run(&mut session, 9_000_000).unwrap(), Halt::StepsDone);
    session
}

/// Stopped at the start of this code, with interrupts off.
pub fn planted(space: Space, source: &str) -> Session {
    let (mut session, pc) = (booted(), if space == C64 { 0xC000 } else { 0x0500 });
    let program = assemble_program(&[Source::new("test", source)], pc).unwrap();
    session.stop();
    session.perform(Command::Poke(space, Bank::Cpu, pc, program.prg[2..].into()));
    session.set_registers(space, Registers { pc, sp: 0xF0, flags: 0x24, ..Registers::default() });
    for (name, &value) in &program.symbols {
        session.symbols_mut().add(space, name, value as u16);
    }
    session
}

impl Session {
    pub(super) fn value(&self, text: &str) -> i64 {
        Expression::parse(text, C64, &self.look()).unwrap().value(&self.look())
    }

    /// Returns its number.
    pub(super) fn watch(&mut self, space: Space, label: &str, operations: Operations) -> u32 {
        let address = self.look().address_of(space, label).unwrap();
        self.debugger_mut().add(Checkpoint::new(space, address..=address, operations))
    }

    pub(super) fn set_condition(&mut self, number: u32, text: &str) {
        let condition = Expression::parse(text, C64, &self.look()).ok();
        assert!(
            condition.is_some()
                && self.debugger_mut().change(number, |it| it.condition = condition)
        );
    }

    /// Where the CPU is that has caused the stop.
    pub(super) fn here(&self) -> String {
        let space = self.stopped().unwrap().space;
        let pc = self.look().registers(space).unwrap().pc;
        self.look().name(space, pc).unwrap_or_else(|| format!("{pc:04x}"))
    }

    pub(super) fn reach(&mut self, goal: Goal) -> String {
        self.go(goal);
        while run(self, 9_000_000).unwrap() != Halt::Stopped {
            assert!(self.machine.cycle() < 40_000_000, "it never stops");
        }
        self.here()
    }
}

#[test]
fn a_breakpoint_stops_before_its_instruction_and_is_passed_on_going_on() {
    let mut session = planted(C64, SAMPLE);
    let number = session.watch(C64, "outer", Operations::EXEC);
    for turn in 1..=3 {
        assert_eq!(session.reach(Goal::Run), "outer");
        assert_eq!(
            (session.value("x"), session.debugger().last_hits()[0].checkpoint.hits),
            (turn, turn as u32)
        );
    }
    let cycle = session.machine.cycle();
    assert_eq!((run(&mut session, 1000).unwrap(), session.machine.cycle()), (Halt::Stopped, cycle));
    session.set_condition(number, "@counter > 4 && y != 0");
    session.debugger_mut().change(number, |it| (it.ignores, it.temporary) = (2, true));
    session.reach(Goal::Run);
    assert_eq!((session.value("x"), session.debugger().checkpoints().count()), (7, 0));
}

#[test]
fn a_tracepoint_reports_in_order_and_does_not_stop() {
    let mut session = planted(C64, SAMPLE);
    let number = session.watch(C64, "counter", Operations::STORE);
    session.debugger_mut().change(number, |it| it.stops = false);
    session.watch(C64, "read", Operations::EXEC);
    session.debugger_mut().take_reports();
    session.reach(Goal::Run);
    let spell = |report| match report {
        Report::Hit(hit) => format!("{}:{:x}", hit.instruction.mnemonic(), hit.registers.x),
        other => format!("{other:?}")[..7].into(),
    };
    let reports: Vec<_> = session.debugger_mut().take_reports().into_iter().map(spell).collect();
    assert_eq!(
        reports.join(" "),
        "Resumed STX:1 STX:2 STX:3 STX:4 STX:5 STX:6 STX:7 STX:8 STX:9 STX:a LDA:a Stopped"
    );
}

#[test]
fn only_the_data_that_an_instruction_uses_is_loaded() {
    let source = "ldx #$20\n ldy #$20\n lda #1\n sta $30,x\n lda $C1F0,x\n sta ($40),y\n inc $C300\n pha\n pla\n rts";
    let mut session = planted(C64, source);
    session.perform(Command::Poke(C64, Bank::Ram, 0x40, [0x00, 0xC4].into()));
    session.reach(Goal::Step(C64, 10));
    let loads = |dummies| -> Vec<u16> {
        let done = session.recent_instructions(C64, 10);
        let deeds = done.iter().flat_map(|done| Deed::accesses(done, dummies));
        deeds.filter(|deed| deed.operation == Operations::LOAD).map(|deed| deed.address).collect()
    };
    assert_eq!(loads(false), [0xC210, 0x40, 0x41, 0xC300, 0x1F0, 0x1F1, 0x1F2]);
    assert_eq!(loads(true)[..6], [0x30, 0xC110, 0xC210, 0x40, 0x41, 0xC420]);
}

#[test]
fn a_store_by_dma_is_laid_at_the_door_of_the_instruction_that_started_it() {
    let mut session =
        planted(C64, "victim = $4800\n lda #$91\nstart:\n sta $DF01\nafter:\n jmp after");
    session.perform(Command::Poke(C64, Bank::Io, 0xDF02, [0x00, 0x40, 0, 0, 0, 0x00, 0x60].into()));
    session.watch(C64, "victim", Operations::STORE);
    assert_eq!(session.reach(Goal::Run), "after");
    session.reach(Goal::Step(C64, 5));
    session.go_back(Back::Write(C64, 0x9FFF)).unwrap();
    assert_eq!(session.here(), "start");
    session.reach(Goal::Step(C64, 1));
    session.go_back(Back::Steps(C64, 1)).unwrap();
    assert_eq!(session.here(), "start");
}

#[test]
fn next_and_return_pass_inner_calls_on_either_cpu() {
    for space in [C64, DRIVE] {
        let mut session = planted(space, &SAMPLE.replace("$C1", "$06"));
        assert_eq!(session.reach(Goal::Step(space, 3)), "call");
        assert_eq!(session.reach(Goal::Next(space, 1)), "after_call");
        assert_eq!(session.reach(Goal::Next(space, 4)), "call");
        assert_eq!(session.reach(Goal::Step(space, 3)), "inner");
        let look = session.look();
        let callers: Vec<_> =
            session.backtrace(space).iter().map(|it| look.name(space, it.from)).collect();
        assert_eq!(callers[..2], [Some("outer+2".into()), Some("call".into())]);
        session.go_back(Back::Steps(space, 2)).unwrap();
        assert_eq!(session.here(), "outer");
        assert_eq!(session.reach(Goal::Return(space)), "after_call");
        session.watch(space, "inner", Operations::EXEC);
        assert_eq!(session.reach(Goal::Next(space, 9)), "inner");
    }
}

#[test]
fn next_copes_with_routines_that_play_with_the_stack() {
    let source = "
    jsr inline
    #d8 $02
one:
    jsr by_rts
two:
    jsr aborted
three:
    jmp three
inline:
    pla
    tax
    pla
    jsr leaf
    pha
    inx
    txa
    pha
leaf:
    rts
by_rts:
    lda #>(leaf - 1)
    pha
    lda #<(leaf - 1)
    pha
    rts
aborted:
    jsr quits
    brk
quits:
    pla
    pla
    rts";
    let mut session = planted(C64, source);
    assert_eq!([1; 3].map(|count| session.reach(Goal::Next(C64, count))), ["one", "two", "three"]);
    session.go_back(Back::Steps(C64, 11)).unwrap();
    assert_eq!((session.here(), session.reach(Goal::Return(C64))), ("by_rts".into(), "two".into()));
}

#[test]
fn return_passes_a_call_that_is_made_with_less_on_the_stack() {
    let source = "jsr routine\nback:\n nop\nroutine:\n pha\n pla\n jsr leaf\n nop\nleaf:\n rts";
    let mut session = planted(C64, source);
    session.reach(Goal::Step(C64, 2));
    assert_eq!(session.reach(Goal::Return(C64)), "back");
}

#[test]
fn a_step_by_source_line_enters_a_call_or_passes_it() {
    let rows = "$c000,$c005,0,1\n$c006,$c008,0,2\n$c009,$c00c,0,3\n$c013,$c018,0,7";
    let file = format!(
        "<C64debugger><Sources values=\"INDEX,FILE\">0,a.c</Sources>\n\
         <Segment values=\"START,END,FILE_IDX,LINE1\">\n{rows}\n</Segment></C64debugger>"
    );
    let mut session = planted(C64, SAMPLE);
    session.symbols_mut().load(C64, file.as_bytes()).unwrap();
    let stops =
        [true, true, true, false, false].map(|over| session.reach(Goal::SourceLine { over }));
    assert_eq!(stops, ["call", "after_call", "call", "outer", "after_call"]);
}

#[test]
fn a_step_enters_an_interrupt_which_the_backtrace_shows_and_next_does_not() {
    let source =
        "ldx #$40\nwait:\n dey\n bne wait\n dex\n bne wait\nallow:\n cli\n nop\nlater:\n nop";
    let mut session = planted(C64, source);
    session.watch(C64, "allow", Operations::EXEC);
    session.reach(Goal::Run);
    assert_eq!(session.reach(Goal::Next(C64, 2)), "later");
    session.go_back(Back::Checkpoint).unwrap();
    session.reach(Goal::Step(C64, 2));
    assert_eq!(session.value("pc"), session.value("@ffff * 100 + @fffe"));
    let Frame { kind, from, .. } = session.backtrace(C64)[0];
    assert_eq!((kind, i64::from(from)), (FrameKind::Interrupt, session.value("later")));
}

#[test]
fn a_drive_is_shown_at_its_breakpoint_and_goes_on_from_there() {
    let mut session = planted(DRIVE, &SAMPLE.replace("$C1", "$06"));
    let number = session.watch(DRIVE, "store", Operations::EXEC);
    session.set_condition(number, "8:x > 2");
    for turn in 3..6 {
        assert_eq!(session.reach(Goal::Run), "store");
        assert_eq!([session.value("8:x"), session.value("8:@counter")], [turn, turn - 1]);
    }
    session.go_back(Back::Checkpoint).unwrap();
    assert_eq!([session.value("8:x"), session.value("8:@counter")], [4, 3]);
    session.set_registers(DRIVE, Registers { x: 9, ..session.look().registers(DRIVE).unwrap() });
    assert_eq!(session.value("8:@counter"), 3);
    session.reach(Goal::Run);
    assert_eq!([session.value("8:x"), session.value("8:@counter")], [10, 9]);
}

#[test]
fn a_jam_ends_a_step_and_can_be_left_backwards_or_by_a_new_pc() {
    let mut session = planted(C64, "nop\ntrap:\n #d8 $02\nsafe:\n nop\nend:");
    assert_eq!(
        (session.reach(Goal::Step(C64, 9)), session.stopped().unwrap().cause),
        ("trap".into(), Cause::Jam)
    );
    assert_eq!(session.reach(Goal::Step(C64, 1)), "trap");
    session.go(Goal::Run);
    run(&mut session, 300_000).unwrap();
    assert!(session.last_instructions().ends_with("trap"), "{}", session.last_instructions());
    session.go_back(Back::Steps(C64, 1)).unwrap();
    assert!(!session.machine.is_jammed());
    session.debugger_mut().stops_at_jam = true;
    assert_eq!(session.reach(Goal::Run), "trap");
    session.set_registers(C64, Registers { pc: 0xC002, ..Registers::default() });
    assert_eq!(session.reach(Goal::Step(C64, 1)), "end");
}

#[test]
fn each_bank_shows_its_own_and_only_a_read_that_asks_has_effects() {
    let mut session = planted(C64, "idle:\n jmp idle");
    for (bank, address, value) in
        [(Bank::Cpu, 0xA000, 7), (Bank::Ram, 0xD020, 0x55), (Bank::Cpu, 0xD020, 2)]
    {
        session.perform(Command::Poke(C64, bank, address, [value].into()));
    }
    let rom = session.value("@a000");
    session.perform(Command::Poke(C64, Bank::Cpu, 1, [0x34].into()));
    let seen =
        ["@a000", "@rom:a000", "@d020", "@io:d020", "@rom:d008"].map(|text| session.value(text));
    assert_eq!(seen, [7, rom, 0x55, 0xF2, Roms::built_in().chargen[8].into()]);
    session.reach(Goal::Step(C64, 9000));
    assert_eq!([session.value("@io:dc0d"), session.value("@io:dc0d")], [0x81; 2]);
    session.perform(Command::Read(C64, Bank::Io, 0xDC0D..=0xDC0D));
    session.reach(Goal::Step(C64, 1));
    assert_eq!(session.value("@io:dc0d"), 0);
}

#[test]
fn the_beam_is_where_the_chip_says_and_the_picture_ends_there() {
    let mut session = planted(C64, "idle:\n jmp idle");
    let number = session.watch(C64, "idle", Operations::EXEC);
    session.set_condition(number, "rl == +20 && cy > +40");
    session.reach(Goal::Run);
    session.perform(Command::Poke(C64, Bank::Io, 0xD020, [2].into()));
    session.set_condition(number, "rl == +30 && cy > +30");
    session.reach(Goal::Run);
    assert_eq!(session.value("@d012"), 30);
    let picture = session.picture_so_far();
    let pixels =
        [(0, 3), (0, 5), (100, 14), (200, 14), (0, 15)].map(|(x, row)| picture[row * 384 + x]);
    assert_eq!(pixels, [14, 2, 2, 14, 14]);
}

#[test]
fn basic_stops_at_a_line_steps_by_statement_both_ways_and_shows_its_variables() {
    let listing = "10 dim m%(2,3):count=-1.5:a$=\"hi\"+\"!\":def fnq(z)=z\n\
                   20 for i=1 to 3:m%(1,i)=-i:next\n30 b=1/3:big=2^40:goto 30";
    let Subject::Program(program) =
        Subject::from_bytes("a.bas", listing.as_bytes()).unwrap().content
    else {
        panic!("no listing")
    };
    let mut session = booted();
    session.perform(Command::Autostart { start: Start::Program(program.into()), run: true });
    session.debugger_mut().add(Checkpoint::new(C64, 20..=30, Operations::BASIC));
    let place = |session: &Session| {
        (session.look().basic().line().unwrap(), session.look().basic().statement().unwrap())
    };
    session.reach(Goal::Run);
    assert_eq!(place(&session), (20, "for i=1 to 3:m%(1,i)=-i:next".into()));
    session.reach(Goal::Run);
    session.reach(Goal::Statement(2));
    assert_eq!(place(&session), (30, "goto 30".into()));
    let basic = session.look().basic();
    let all: Vec<_> =
        basic.variables().iter().map(|(name, value)| format!("{name}={value}")).collect();
    let simple = "co=-1.5 a$=\"hi!\" z=0 i=4 b=0.333333333 bi=1.09951163e12";
    assert_eq!(all.join(" "), format!("{simple} m%(2,3)=0, 0, 0, 0, -1, 0, 0, -2, 0, 0, -3, 0"));
    assert_eq!(["COUNT", "m%(1, 2)"].map(|name| basic.variable(name).unwrap()), ["-1.5", "-2"]);
    assert!(["m%(3,0)", "m%(1)", "m%", "q"].iter().all(|name| basic.variable(name).is_err()));
    session.go_back(Back::Statements(3)).unwrap();
    assert_eq!(
        (place(&session), session.look().basic().variable("i")),
        ((20, "next".into()), Ok("3".into()))
    );
    session.go_back(Back::Checkpoint).unwrap();
    assert_eq!(place(&session).1[..3], *"for");
}

#[test]
fn basic_passes_the_addresses_that_editors_break_at_and_no_others() {
    let mut session = booted();
    let feed =
        |session: &mut Session, text: &str| session.perform(Command::Feed(text.as_bytes().into()));
    session.perform(Command::PowerCycle);
    feed(&mut session, "10 STOP\r20 END\r30 A=1/0\r40 IF 1 THEN A=1:B=2\r");
    for address in [0xA871, 0xA84B, 0xA437, 0xA69C] {
        session.debugger_mut().add(Checkpoint::new(C64, address..=address, Operations::EXEC));
    }
    for (command, stops) in [
        ("RUN\r", &[(0xA871, 0xFF), (0xA84B, 10)][..]),
        ("CONT\r", &[(0xA84B, 20)]),
        ("GOTO 30\r", &[(0xA437, 30)]),
        ("LIST\r", &[(0xA69C, 0xFF)]),
        ("GOTO 40\r", &[(0xA84B, 40)]),
    ] {
        feed(&mut session, command);
        for &stop in stops {
            session.reach(Goal::Run);
            assert_eq!(
                (session.value("pc"), session.look().basic().line().unwrap_or(0xFF)),
                stop,
                "{command}"
            );
        }
    }
}

#[test]
fn the_profile_counts_a_routines_own_cycles_and_those_of_its_callees() {
    let mut session = planted(C64, SAMPLE);
    session.set_profiling(true);
    session.watch(C64, "read", Operations::EXEC);
    session.reach(Goal::Run);
    let table = session.profile().unwrap();
    let rows: Vec<_> = table
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    // JSR, LDY and RTS; JSR, INY and RTS; and the loop.
    assert_eq!(
        rows,
        [
            "140 35.8 280 71.6 10 $c013 (outer)",
            "140 35.8 140 35.8 10 $c019 (inner)",
            "111 28.4 111 28.4 0 outside any call"
        ]
    );
}
