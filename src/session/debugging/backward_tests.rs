//! Going back, and that no debugger changes what a machine does.

use ciborium::Value;

use super::tests::{C64, DRIVE, SAMPLE, planted};
use crate::debug::{Back, Bank, Checkpoint, Goal, Operations, Space};
use crate::session::input::keys::Inputs;
use crate::session::{Command, Session, Turbo};
use crate::tools::time_travel::{Program, run};

fn state(session: &Session) -> Value {
    Value::serialized(&session.snapshot()).unwrap()
}

/// The fields that differ. The beam may have painted a few dots ahead of itself, which it paints again.
fn differences(one: &Value, other: &Value) -> Vec<String> {
    let (Some(one), Some(other)) = (one.as_map(), other.as_map()) else {
        return Vec::from_iter((one != other).then(String::new));
    };
    let within = |((key, one), (_, other)): (&(Value, Value), &(Value, Value))| {
        let key = key.as_text().unwrap_or("?").to_owned();
        differences(one, other).into_iter().map(move |path| format!(".{key}{path}"))
    };
    one.iter().zip(other).flat_map(within).filter(|path| path != ".beam.line.pixels").collect()
}

#[track_caller]
fn assert_state(session: &Session, expected: &Value, context: impl std::fmt::Debug) {
    assert_eq!(differences(&state(session), expected), [""; 0], "{context:?}");
}

/// Little enough to be taken at every step.
fn glance(session: &Session, space: Space) -> impl PartialEq + std::fmt::Debug + use<> {
    let look = session.look();
    let stack: Vec<_> = (0..0x200).map(|address| look.peek(space, Bank::Cpu, address)).collect();
    (look.registers(space), look.cycle(space), crc32fast::hash(&stack))
}

#[test]
fn a_thousand_steps_forward_and_as_many_back_give_the_same_state() {
    let mut random = fastrand::Rng::with_seed(64);
    for program in [Program::RasterEffect, Program::FastLoad] {
        let mut session = program.start().unwrap();
        session.wanted.picture = true;
        for round in 0..4 {
            session.go(Goal::Run);
            run(&mut session, random.u64(50_000..500_000)).unwrap();
            session.stop();
            let (before, mut trail) = (state(&session), Vec::new());
            for _ in 0..1000 {
                trail.push(glance(&session, C64));
                session.reach(Goal::Step(C64, 1));
            }
            let after = state(&session);
            // The last steps are taken back one by one, and the others in a few leaps.
            while !trail.is_empty() {
                let count = if trail.len() > 990 { 1 } else { random.usize(1..=trail.len()) };
                session.go_back(Back::Steps(C64, count as u32)).unwrap();
                assert_eq!(
                    glance(&session, C64),
                    trail.drain(trail.len() - count..).next().unwrap()
                );
            }
            assert_state(&session, &before, (program, round));
            session.reach(Goal::Step(C64, 1000));
            assert_state(&session, &after, (program, round));
        }
    }
}

#[test]
fn steps_back_retrace_a_drive_in_a_fast_load_and_a_cpu_in_turbo() {
    for (program, space, turbo) in
        [(Program::FastLoad, DRIVE, Turbo::Off), (Program::RasterEffect, C64, Turbo::Times(7))]
    {
        let mut session = program.start().unwrap();
        session.perform(Command::SetTurbo(turbo));
        run(&mut session, 123_456).unwrap();
        let (mut trail, unwatched) = (Vec::new(), glance(&session, space));
        session.go_back(Back::Steps(space, 3)).unwrap();
        session.reach(Goal::Step(space, 3));
        assert_eq!(glance(&session, space), unwatched, "{program:?}");
        for step in 0..30 {
            session.reach(Goal::Step(space, 1 + step * step));
            session.perform(Command::Poke(C64, Bank::Cpu, 0x02, [step as u8].into()));
            trail.push((glance(&session, space), 1 + step * step));
        }
        for (then, steps) in trail.drain(1..).rev() {
            assert_eq!(glance(&session, space), then, "{program:?}, {steps}");
            session.go_back(Back::Steps(space, steps)).unwrap();
        }
    }
}

#[test]
fn watching_stepping_and_looking_change_nothing() {
    for (program, turbo) in [
        (Program::RasterEffect, Turbo::Off),
        (Program::RasterEffect, Turbo::Times(3)),
        (Program::FastLoad, Turbo::Off),
        (Program::FastLoad, Turbo::Times(3)),
    ] {
        let [mut plain, mut watched] = [(); 2].map(|()| program.start().unwrap());
        for session in [&mut plain, &mut watched] {
            session.perform(Command::SetTurbo(turbo));
            session.wanted.picture = true;
        }
        let end = plain.machine.cycle() + 600_000;
        plain.run_unattended(end).unwrap();
        for space in [C64, DRIVE] {
            let every_access =
                Checkpoint::new(space, 0..=0xFFFF, Operations::LOAD | Operations::STORE);
            let number = watched.debugger_mut().add(every_access);
            watched.set_condition(number, "@d019 + @dc0d + 8:@1c00 + 8:@180d == 1000");
        }
        let cpus = Vec::from_iter(
            [C64, DRIVE].into_iter().filter(|&it| watched.look().registers(it).is_some()),
        );
        for (&space, count) in cpus.iter().cycle().zip(1..20) {
            watched.reach(Goal::Step(space, count * count));
            let look = watched.look();
            let chips = (0xD000..0xE000).step_by(7).map(|at| look.peek(C64, Bank::Io, at));
            chips.chain((0x1800..0x1C10).map(|at| look.peek(DRIVE, Bank::Cpu, at))).for_each(drop);
            drop((
                watched.backtrace(space),
                watched.recent_instructions(space, 5),
                watched.picture_so_far(),
            ));
        }
        watched.go(Goal::Run);
        watched.run_unattended(end).unwrap();
        assert_state(&watched, &state(&plain), (program, turbo));
    }
}

#[test]
fn going_back_finds_a_breakpoint_or_a_write_of_seconds_ago_and_else_stays() {
    let mut session = planted(C64, SAMPLE);
    session.go(Goal::Run);
    run(&mut session, 1_500_000).unwrap();
    session.perform(Command::Hold(Inputs::keys(1)));
    run(&mut session, 1_500_000).unwrap();
    session.stop();
    let present = state(&session);
    assert!(session.go_back(Back::Checkpoint).unwrap_err().contains("no checkpoint"));
    assert!(
        session.go_back(Back::Write(C64, 0xC777)).unwrap_err().contains("nothing stored to $c777")
    );
    assert_state(&session, &present, "in vain");

    session.go_back(Back::Write(C64, 0xC100)).unwrap();
    assert_eq!(
        (session.here(), session.value("x"), session.value("@counter")),
        ("store".into(), 10, 9)
    );
    let number = session.watch(C64, "inner", Operations::EXEC);
    session.set_condition(number, "x & 3 == 0");
    for x in [8, 4] {
        session.go_back(Back::Checkpoint).unwrap();
        assert_eq!((session.here(), session.value("x")), ("inner".into(), x));
        assert_eq!(session.debugger().last_hits()[0].number, number);
    }
    assert_eq!((session.reach(Goal::Run), session.value("x")), ("inner".into(), 8));
}

#[test]
fn the_picture_so_far_is_the_same_whether_or_not_the_machine_was_drawing() {
    let [unseen, drawn] = [false, true].map(|draws| {
        let mut session = Program::RasterEffect.start().unwrap();
        session.wanted.picture = draws;
        run(&mut session, 77_777).unwrap();
        session.picture_so_far()
    });
    assert!(unseen == drawn && drawn.iter().any(|&colour| colour != drawn[0]));
}
