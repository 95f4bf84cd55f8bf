mod analogue;
mod envelope;
mod mos_8580;
mod oscillator;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const PAL_HZ: u32 = 985_248;
const FREQUENCY: u8 = 14;
const PULSE_WIDTH: u8 = 16;
const CONTROL: u8 = 18;
const ATTACK_DECAY: u8 = 19;
const SUSTAIN_RELEASE: u8 = 20;

/// A chip and a clock. The register names above are voice 3's.
#[derive(Clone)]
struct Bench {
    sid: Sid,
    now: Cycle,
}

impl Bench {
    fn new() -> Bench {
        Bench::with(SidRevision::Old)
    }

    fn with(revision: SidRevision) -> Bench {
        let mut sid = Sid::new(PAL_HZ);
        sid.set_revision(revision);
        Bench { sid, now: 0 }
    }

    fn wait(&mut self, cycles: Cycle) -> &mut Bench {
        self.now += cycles;
        self
    }

    /// Takes as long as `LDA #` and `STA`.
    fn poke(&mut self, register: u8, value: u8) -> &mut Bench {
        self.now += 6;
        self.sid.write(self.now, register, value);
        self
    }

    fn poke_word(&mut self, register: u8, value: u16) -> &mut Bench {
        let [low, high] = value.to_le_bytes();
        self.poke(register, low).poke(register + 1, high)
    }

    /// Takes as long as `LDA`.
    fn peek(&mut self, register: u8) -> u8 {
        self.now += 4;
        self.sid.read(self.now, register)
    }
}

#[test]
fn a_write_only_register_reads_what_is_left_on_the_bus() {
    let mut bench = Bench::new();
    assert_eq!(bench.poke(0, 0xA5).peek(0x1F), 0xA5);
    assert_eq!(bench.wait(7000).peek(MODE_VOLUME), 0xA5);
    assert_eq!(bench.wait(500).peek(MODE_VOLUME), 0);
    assert_eq!(bench.peek(POTX), 0xFF);
    assert_eq!(bench.peek(0), 0xFF);
}

#[test]
fn reset_silences_the_voices_and_leaves_the_accumulators() {
    let mut bench = Bench::new();
    bench.poke(SUSTAIN_RELEASE, 0xFF).poke(CONTROL, 0x21);
    assert_eq!(bench.wait(50_000).peek(ENV3), 0xFF);
    bench.sid.reset(bench.now);
    assert_eq!(bench.wait(50_000).peek(ENV3), 0);
    assert_eq!(bench.poke(CONTROL, 0x20).peek(OSC3), 0x55);
}

fn writes() -> impl Strategy<Value = Vec<(Cycle, u8, u8)>> {
    let delay = prop_oneof![4 => 1..20u64, 4 => 1..2000u64, 1 => 1..40_000u64];
    let register = prop_oneof![0..=MODE_VOLUME, prop::sample::select(&[4, 11, CONTROL][..])];
    let value = prop_oneof![any::<u8>(), any::<u8>().prop_map(|value| value & 0xB7)];
    prop::collection::vec((delay, register, value), 1..80)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(6581),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_ahead_and_sampling_both_equal_running_every_cycle(
        writes in writes(),
        revision in prop::sample::select(&[SidRevision::Old, SidRevision::New][..]),
    ) {
        let [mut lazy, mut sampled, mut stepped] = [revision; 3].map(Bench::with);
        sampled.sid.set_sampling(true);
        let mut now = 0;
        for (delay, register, value) in writes {
            let (mut rendered, dac) = ([[0.0; 300]; 3], &dac::Dacs::of(revision).waveform);
            stepped.sid.oscillators.clone().render(300, [true; 3], dac, &mut rendered);
            let mut forecasts = stepped.sid.envelopes;
            for cycle in 0..delay as usize {
                now += 1;
                stepped.sid.oscillators.tick();
                for (voice, levels) in rendered.iter().enumerate() {
                    let (forecast, _) = forecasts[voice].level_held_from(now);
                    prop_assert_eq!(forecast, stepped.sid.envelopes[voice].level_at(now));
                    if let Some(&level) = levels.get(cycle) {
                        prop_assert_eq!(level, dac.level(stepped.sid.oscillators.output(voice)));
                    }
                }
            }
            for Bench { sid, .. } in [&mut lazy, &mut sampled, &mut stepped] {
                sid.read(now, OSC3);
                for envelope in &mut sid.envelopes {
                    envelope.level_at(now);
                }
                sid.write(now, register, value);
            }
            for Bench { sid, .. } in [&lazy, &sampled] {
                prop_assert_eq!(&sid.oscillators, &stepped.sid.oscillators);
                prop_assert_eq!(sid.envelopes, stepped.sid.envelopes);
            }
        }
    }
}
