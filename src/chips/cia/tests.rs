use super::*;

#[test]
fn skipping_underflows_equals_ticking_through_them() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut lazy = Cia::new(985_248, 50);
        lazy.set_revision([CiaRevision::Old, CiaRevision::New][seed as usize % 2]);
        let (mut ticked, mut now) = (lazy.clone(), 0);
        for step in 0..100 {
            let (event, was_low) = (lazy.next_event(), ticked.irq().is_low());
            now += random.u64(1..[3, 40, 600][step % 3]);
            while ticked.next_cycle <= now {
                ticked.tick();
            }
            assert!(was_low || ticked.irq().low_since() >= event, "seed {seed}, step {step}");
            let (register, value) = match random.u8(..7) {
                timer @ ..2 => (TA_LO + 2 * timer, random.u8(..[3, 70][step % 2])),
                timer @ 2..4 => (TA_HI + 2 * (timer - 2), 0),
                _ => (random.u8(SDR..16), random.u8(..) | random.u8(..2)),
            };
            for cia in [&mut lazy, &mut ticked] {
                match value % 4 {
                    0 if register == ICR => drop(cia.read(now, ICR)),
                    _ => cia.write(now, register, value),
                }
            }
            assert_eq!(lazy, ticked, "seed {seed}, step {step}");
        }
    }
}
