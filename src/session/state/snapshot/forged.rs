//! Snapshots with a right checksum and wrong contents. `PROPTEST_CASES` makes these run for longer.

use ciborium::Value;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{Snapshot, VERSION, check_header, pack, read_tree, tree, unpack, with_header};
use crate::machine::Roms;
use crate::machine::{Machine, Model};
use crate::media::disk::{Disk, FileType, Format};
use crate::serial::{Drive, DriveKind, Setup, Unit};
use crate::session::input::keys::Chord;
use crate::session::{Command, DiskLabel, Session, Turbo, script};

/// Shows sprites, holds a note, and keeps a file of each kind busy.
const BUSY: &str = "1 poke53269,255:poke53249,99:poke54296,31:poke54273,9:poke54278,240\n\
                    2 poke54276,65:open15,8,15:open2,8,2,\"in\":open3,8,3,\"out,s,w\"\n\
                    3 open4,8,4,\"rel,l,\"+chr$(9):open5,8,5,\"#\":print\"busy\"\n\
                    4 get#2,a$:print#3,a$:print#4,a$:get#5,a$:get#15,a$:goto4\nrun\n";

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn label() -> DiskLabel {
    DiskLabel { title: "test".into(), protection: None }
}

fn session(model: Model, kind: DriveKind) -> Session {
    let drive = Drive::with(Setup { kind, ..Setup::default() });
    Session::new(Machine::new(model, Roms::built_in(), Some(drive), 0), Turbo::Auto)
}

fn busy_states((model, kind): (Model, DriveKind)) -> Vec<Value> {
    let format = if kind == DriveKind::C1581 { Format::D81 } else { Format::D64 };
    let mut disk = Disk::formatted(format, b"TEST", *b"01");
    disk.add_file(b"IN", FileType::Seq, &[7; 600]).unwrap();
    let mut session = session(model, kind);
    session.perform(Command::Insert(Unit::Eight, disk.into(), label().into()));
    session.perform(Command::play(None, script::Command::Type(Chord::for_text(BUSY).unwrap())));
    session.run_unattended(30_000_000).unwrap();
    session.run_unattended(session.machine.cycle() + 8_000_000).unwrap();
    assert!(session.screen_text().trim_end().ends_with("BUSY"), "{}", session.screen_text());
    let mut machine = session.machine;
    for _ in 0..150 {
        machine.run_until(machine.cycle() + 1_997);
        let saved = postcard::to_allocvec(&machine).unwrap();
        let restored = postcard::from_bytes::<Machine>(&saved);
        assert!(restored.is_ok(), "a true state is refused at cycle {}", machine.cycle());
    }
    machine.set_drawing(true);
    machine.sid_mut().set_sampling(true);
    let state_after = |cycles| {
        machine.run_until(machine.cycle() + cycles);
        machine.sid_mut().take_samples();
        let snapshot = Snapshot {
            machine: machine.clone(),
            turbo: session.controls.turbo.clone(),
            disk_title: None,
            second_disk_title: None,
        };
        Value::serialized(&snapshot).unwrap()
    };
    [21_001, 5_003, 7_919, 3_001].map(state_after).into()
}

/// The numbers, flags and names of a tree. Any byte is right in its large arrays.
fn leaves(tree: &mut Value) -> Vec<&mut Value> {
    match tree {
        Value::Map(fields) => fields.iter_mut().flat_map(|(_, value)| leaves(value)).collect(),
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// Small, on an edge, or anything.
fn wild_number() -> impl Strategy<Value = u64> {
    let edge = (0..64u32, 0..3u64)
        .prop_map(|(bits, off)| (u64::MAX >> bits).wrapping_add(off).wrapping_sub(1));
    prop_oneof![0..8u64, 0..256u64, 0..70_000u64, edge]
}

fn assert_runs(snapshot: Snapshot) {
    let mut session = session(Model::Pal, DriveKind::Auto);
    session.perform(Command::Resume(snapshot.into(), [label().into(), label().into()]));
    session.perform(Command::SetTurboMax(2));
    let machine = &mut session.machine;
    machine.set_turbo(1);
    machine.set_turbo_on_request(2);
    machine.set_drawing(true);
    machine.sid_mut().set_sampling(true);
    machine.run_until(machine.cycle() + 60_000);
    session.run_unattended(session.machine.cycle() + 60_000).unwrap();
    assert_eq!(session.screen_text().lines().count(), 25);
}

#[test]
fn a_state_with_wild_fields_is_refused_or_runs() {
    let machines = [(Model::Pal, DriveKind::Auto), (Model::Ntsc, DriveKind::Auto)];
    assert_wild_fields_do_no_harm(machines, |state| state);
}

#[test]
fn a_true_drive_with_wild_fields_is_refused_or_runs() {
    let machines = [(Model::Pal, DriveKind::C1541), (Model::Ntsc, DriveKind::C1581)];
    assert_wild_fields_do_no_harm(machines, |state| {
        ["machine", "board", "serial"].iter().fold(state, |tree, name| {
            let mut fields = tree.as_map_mut().unwrap().iter_mut();
            &mut fields.find(|(key, _)| key.as_text() == Some(name)).unwrap().1
        })
    });
}

fn assert_wild_fields_do_no_harm(
    machines: [(Model, DriveKind); 2],
    part: fn(&mut Value) -> &mut Value,
) {
    let states: Vec<Value> = machines.into_iter().flat_map(busy_states).collect();
    let changes = prop::collection::vec((any::<Index>(), wild_number()), 1..4);
    proptest!(seeded(), |(which in 0..states.len(), changes in changes)| {
        let mut state = states[which].clone();
        let mut leaves = leaves(part(&mut state));
        for (place, number) in changes {
            let leaf = &mut **place.get_mut(&mut leaves);
            *leaf = match leaf {
                Value::Bool(flag) => (!*flag).into(),
                Value::Float(_) => f32::from_bits(number as u32).into(),
                Value::Bytes(bytes) => bytes[..bytes.len().min(number as usize)].into(),
                _ => number.into(),
            };
        }
        if let Ok(snapshot) = super::building::build(&state) {
            assert_runs(snapshot);
        }
    });
}

const SAMPLE: &[u8] = include_bytes!("../../../../tests/snapshots/1/chaos-turbo.snap");

#[test]
fn a_format_1_state_with_wild_bytes_is_refused_or_runs() {
    let state = unpack(check_header(SAMPLE).unwrap().1).unwrap();
    // The fields lie around the two arrays of 64 KB, the picture and the disk.
    let place = prop_oneof![0..60_usize, 132_000..134_000_usize, 237_500..240_500_usize];
    let place = prop_oneof![3 => place, 1 => state.len() - 2600..state.len()];
    proptest!(seeded(), |(place in place, byte in any::<u8>())| {
        let mut state = state.clone();
        state[place] = byte;
        if let Ok(snapshot) = Snapshot::from_bytes(&pack(1, &state).unwrap()) {
            assert_runs(snapshot);
        }
    });
}

/// Why the sample is refused once a field has been set.
fn refusal_with(path: &str, value: impl Into<Value>) -> String {
    let mut state = read_tree(SAMPLE).unwrap();
    tree::put(&mut state, path, value.into()).unwrap();
    let mut bytes = Vec::new();
    ciborium::into_writer(&state, &mut bytes).unwrap();
    Snapshot::from_bytes(&pack(VERSION, &bytes).unwrap()).err().unwrap().to_string()
}

#[test]
fn a_refusal_names_the_field_or_the_part() {
    for (refusal, cause) in [
        (refusal_with("machine.cpu.a", 256), "damaged: machine.cpu.a: "),
        (refusal_with("machine.cpu.\x1bb", 0), "machine.cpu.\\u{1b}b, which this life64"),
        (refusal_with("machine.board.vic.line", 312), "the VIC-II is in no possible state"),
        (refusal_with("machine.board.sid.envelopes.*.rate_count", 0x8005), "the SID is in no"),
        (refusal_with("machine.board.sid.mixer.filter.low", f32::NAN), "the SID is in no"),
        (
            refusal_with("machine.board.serial.devices.*.Dos.port.bits_done", 9),
            "the drive is in no",
        ),
    ] {
        assert!(refusal.contains(cause), "no {cause:?} in {refusal:?}");
    }
}

#[test]
fn a_body_that_unpacks_without_end_is_refused() {
    let refusal = Snapshot::from_bytes(&pack(VERSION, &vec![0; 49 << 20]).unwrap()).err().unwrap();
    assert!(refusal.to_string().contains("more than 48 MiB"), "{refusal}");
}

#[test]
fn a_body_of_millions_of_values_is_given_up_early() {
    let mut state = Vec::new();
    ciborium::into_writer(&vec![0_u8; 2_000_000], &mut state).unwrap();
    let refusal = read_tree(&pack(VERSION, &state).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("no whole machine"), "{refusal}");
}

#[test]
fn any_other_body_is_refused() {
    proptest!(seeded(), |(version in 0..=VERSION, body in prop::collection::vec(any::<u8>(), 0..300))| {
        prop_assert!(Snapshot::from_bytes(&with_header(version, &body)).is_err());
        prop_assert!(Snapshot::from_bytes(&pack(version, &body).unwrap()).is_err());
    });
}
