use super::{Machine, machine};
use crate::media::tap::Tap;

const MOTOR_ON: u8 = 0x17;
const MOTOR_OFF: u8 = 0x37;
const WRITE: u8 = 0x08;

fn playing(pulses: &[u32]) -> Machine {
    let (mut machine, mut tape) = (machine(), Tap::default());
    pulses.iter().for_each(|&cycles| tape.push(cycles));
    machine.store(0, &[0x2F, MOTOR_OFF]);
    machine.insert_tape(Some(tape));
    assert_eq!(machine.peek(1) & 0x10, 0x10);
    machine.work_datasette(|datasette, now| datasette.set_key(now, true));
    assert_eq!(machine.peek(1) & 0x10, 0);
    machine
}

fn cycles_to_flag(machine: &mut Machine) -> Option<usize> {
    (1..=5000).find(|_| machine.fetch(0xDC0D) & 0x10 != 0)
}

#[test]
fn each_pulse_is_a_flag_and_the_tape_runs_on_a_little_when_the_motor_is_cut() {
    let mut machine = playing(&[400, 3001, 32_800]);
    assert_eq!(cycles_to_flag(&mut machine), None);
    machine.store(1, &[MOTOR_ON]);
    assert_eq!([(); 2].map(|()| cycles_to_flag(&mut machine)), [Some(400), Some(3001)]);
    machine.pass(299);
    machine.store(1, &[MOTOR_OFF]);
    machine.pass(100_000);
    machine.store(1, &[MOTOR_ON]);
    assert_eq!([(); 2].map(|()| cycles_to_flag(&mut machine)), [Some(500), None]);
}

#[test]
fn only_a_leader_starts_a_recording_and_that_goes_after_all_that_is_there() {
    let mut machine = playing(&[100_000, 100_000]);
    let write = |machine: &mut Machine, count, cycles: u64| {
        for level in [WRITE, 0].repeat(count) {
            machine.store(1, &[MOTOR_ON | level]);
            machine.pass(cycles / 2 - 1);
        }
    };
    write(&mut machine, 40, 400);
    write(&mut machine, 2, 5000);
    assert!(!machine.datasette().unwrap().has_changed());
    write(&mut machine, 101, 384);
    let tape = machine.datasette().unwrap().tape();
    let pulses = std::iter::successors(tape.pulse_at(0), |&(_, next)| tape.pulse_at(next));
    let pulses: Vec<u32> = pulses.map(|(cycles, _)| cycles).collect();
    assert_eq!((&pulses[..2], &pulses[3..]), (&[100_000; 2][..], &[384; 100][..]));
}

#[test]
fn a_motor_that_is_left_on_with_nobody_reading_is_no_work_and_the_counter_slows_down() {
    let mut machine = playing(&[vec![400; 3000], vec![10_000_000; 120]].concat());
    machine.store(1, &[MOTOR_ON]);
    assert!(machine.datasette().unwrap().is_working());
    let counts = [(); 2].map(|()| {
        machine.pass(600_000_000);
        machine.datasette().unwrap().counter(1_000_000)
    });
    assert_eq!(counts, [182, 324]);
    assert!(!machine.datasette().unwrap().is_working());
}
