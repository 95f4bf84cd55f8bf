use proptest::prelude::*;

use super::*;

const OPEN: Pins = Pins { a: 0xFF, b: 0xFF };

fn reads(via: &mut Via, cycles: std::ops::Range<Cycle>, register: u8) -> Vec<u8> {
    cycles.map(|now| via.clone().read(now, register, OPEN)).collect()
}

#[test]
fn timer_1_has_a_period_of_its_latch_and_two() {
    let mut via = Via::new();
    via.write(0, ACR, ACR_T1_REPEATS);
    via.write(1, T1_LOW, 2);
    via.write(2, T1_HIGH, 0);
    assert_eq!(reads(&mut via, 3..12, T1_LOW), [2, 1, 0, 0xFF, 2, 1, 0, 0xFF, 2]);
    assert_eq!(reads(&mut via, 5..7, FLAGS), [0, FLAG_T1]);
}

#[test]
fn timer_2_signals_once_and_counts_on() {
    let mut via = Via::new();
    via.write(0, MASK, TOP_BIT | FLAG_T2);
    via.write(1, T2_LOW, 1);
    via.write(2, T2_HIGH, 0);
    assert_eq!(via.next_event(), 5);
    assert_eq!(via.read(6, T2_LOW, OPEN), 0xFE);
    assert!(via.irq().was_low_in(5) && !via.irq().was_low_in(4));
    assert_eq!(via.read(200_000, FLAGS, OPEN), 0);
}

#[test]
fn port_a_keeps_what_it_held_at_the_edge_of_ca1() {
    let mut via = Via::new();
    via.write(0, ACR, ACR_LATCHES_A);
    via.note_ca1_edge(1, false, 0x52);
    via.note_ca1_edge(2, true, 0x55);
    assert_eq!(via.read(3, FLAGS, OPEN), FLAG_CA1);
    assert_eq!([via.read(4, PORT_A, OPEN), via.read(5, FLAGS, OPEN)], [0x52, 0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(6522),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_gives_what_ticking_gives(
        writes in prop::collection::vec((1..300u64, 0..16u8, prop_oneof![0..4u8, any::<u8>()]), 40)
    ) {
        let (mut skipped, mut ticked, mut now) = (Via::new(), Via::new(), 0);
        for (pause, register, value) in writes {
            let (forecast, was_low) = (skipped.next_event(), skipped.irq().is_low());
            for cycle in now + 1..=now + pause {
                ticked.run_to(cycle);
                prop_assert!(was_low || cycle >= forecast || !ticked.irq().is_low());
            }
            now += pause;
            skipped.write(now, register, value);
            ticked.write(now, register, value);
            // A write to a port leaves the timers behind.
            prop_assert_eq!(skipped.irq(), ticked.irq());
            let mut skipped = skipped.clone();
            skipped.run_to(now);
            prop_assert_eq!(&skipped, &ticked);
        }
    }
}
