//! Reading a well-made track, where the counter shifts in each bit once and in its turn. A stretch of
//! that follows from the bits, with no need to go through them.

use super::{ByteReady, CYCLE, Head, SYNC, TURN, bit_time};
use crate::base::time::Cycle;
use crate::media::disk::surface::{GcrTrack, Zone};

/// The bits that are looked at, and the cycles in which no more than those can pass.
const WINDOW: u32 = 40;
pub const LONGEST_RUN: Cycle = 112;

/// Bits are numbered from the one that has last passed the head, and times run from the present.
pub struct InStep {
    /// Bit number n is at `WINDOW - n`, below the last change of flux.
    bits: u64,
    /// The time of a bit on the disk, and by the counter.
    spacing: i32,
    period: i32,
    first_arrives: i32,
    /// The first that has not been shifted in: 0 or 1.
    unshifted: u32,
}

impl InStep {
    #[inline(always)]
    pub fn of(head: &Head, zone: Zone, track: &GcrTrack) -> Option<InStep> {
        let coming = track.bytes.get(head.next_bit as usize / 8..)?.first_chunk()?;
        let (spacing, period) = ((TURN as u32 / head.bits) as i32, bit_time(zone) as i32);
        let is_even = track.zone_map.is_empty() && track.bits() == head.bits as usize;
        if !is_even
            || spacing.abs_diff(period) > period as u32 / 16
            || head.quiet_bits > 3
            || head.until_bit > spacing as u32
            || head.until_shift >= period as u32
        {
            return None;
        }
        let coming = u64::from_be_bytes(*coming) << (head.next_bit % 8) >> (64 - WINDOW);
        let in_step = InStep {
            bits: 1 << (WINDOW + u32::from(head.quiet_bits)) | coming,
            spacing,
            period,
            first_arrives: head.until_bit as i32,
            unshifted: u32::from(head.shifts_since_flux.wrapping_sub(head.quiet_bits) & 3),
        };
        // A fourth zero would be read as a one.
        let zeros = !in_step.bits & ((1 << (WINDOW + u32::from(head.quiet_bits))) - 1);
        let has_gap = (zeros & zeros >> 1) & (zeros & zeros >> 1) >> 2 != 0;
        let is_on_time =
            in_step.counted_shift(0) + in_step.unshifted as i32 * period == head.until_shift as i32;
        (!has_gap && in_step.unshifted < 2 && head.shifts_since_flux < 4 && is_on_time)
            .then_some(in_step)
    }

    #[inline(always)]
    fn arrival(&self, bit: u32) -> i32 {
        self.first_arrives + (bit as i32 - 1) * self.spacing
    }

    /// How many bits a bit comes after the last change of flux.
    #[inline(always)]
    fn quiet_bits(&self, bit: u32) -> u32 {
        (self.bits >> (WINDOW - bit)).trailing_zeros()
    }

    #[inline(always)]
    fn counted_shift(&self, bit: u32) -> i32 {
        self.arrival(bit)
            + self.period / 2
            + self.quiet_bits(bit) as i32 * (self.period - self.spacing)
    }

    /// The time until the byte that ends with so many more shifts is ready.
    #[inline(always)]
    pub fn until_byte_after(&self, shifts: u32) -> u32 {
        (self.counted_shift(self.unshifted + shifts - 1) + self.period / 2 - 1) as u32
    }

    /// The shift register after so many more shifts, with all that has passed through it.
    #[inline(always)]
    fn shifted(&self, head: &Head, shifts: u32) -> u64 {
        let new = self.bits >> (WINDOW + 1 - self.unshifted - shifts) & ((1 << shifts) - 1);
        u64::from(head.shifted) << shifts | new
    }

    /// Reads for up to `LONGEST_RUN` and says so, unless that would meet a sync mark.
    #[inline(always)]
    pub fn read_until(&self, head: &mut Head, end: Cycle, ready: &mut Option<ByteReady>) -> bool {
        let time = (end - head.cycle) as u32 * CYCLE;
        let last =
            (time + self.spacing as u32 - 1 - self.first_arrives as u32) / self.spacing as u32;
        let is_last_shifted = self.counted_shift(last) < time as i32;
        let shifts = last + u32::from(is_last_shifted) - self.unshifted;
        let shifted = self.shifted(head, shifts);
        if has_ten_ones(shifted) {
            return false;
        }
        let mut announce = |until: u32, byte: u8| {
            let is_due = until < time;
            if is_due {
                *ready = Some(ByteReady { cycle: head.cycle + Cycle::from(until / CYCLE), byte });
            }
            (!is_due).then(|| until - time)
        };
        let mut waiting = head.until_byte_ready.and_then(|until| announce(until, head.byte()));
        let mut to_byte = head.shifts_to_byte();
        while to_byte <= shifts {
            waiting =
                announce(self.until_byte_after(to_byte), (shifted >> (shifts - to_byte)) as u8);
            to_byte += 8;
        }
        let (quiet_bits, next_shift) =
            (self.quiet_bits(last) as u8, i32::from(is_last_shifted) * self.period);
        *head = Head {
            cycle: end,
            next_bit: head.next_bit + last,
            until_bit: self.arrival(last + 1) as u32 - time,
            until_shift: (self.counted_shift(last) + next_shift) as u32 - time,
            until_byte_ready: waiting,
            shifts_since_flux: (quiet_bits + u8::from(is_last_shifted)) & 3,
            quiet_bits,
            shifted: shifted as u16 & SYNC,
            bits_of_byte: (head.bits_of_byte + shifts as u8) & 7,
            ..*head
        };
        true
    }
}

#[inline(always)]
fn has_ten_ones(bits: u64) -> bool {
    [1, 2, 4, 2].into_iter().fold(bits, |ones, length| ones & ones >> length) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_and_foresees_what_going_through_the_bits_does() {
        let mut runs_in_step = 0;
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let zone = Zone(random.u8(..4));
            let length = zone.track_length() * random.usize(92..108) / 100;
            let byte = |_| match random.u8(..60) {
                0 => 0x00,
                1 | 2 => 0xFF,
                _ => random.u8(..) | [0x44, 0x52][seed as usize % 2],
            };
            let track =
                GcrTrack { bytes: (0..length).map(byte).collect(), ..GcrTrack::blank(zone) };
            let mut quick = Head::AT_POWER_ON;
            quick.land_on(track.bits() as u32);
            let mut slow = quick.clone();
            for step in 0..4000 {
                let end = quick.cycle + random.u64(1..[4, 30, 300][step % 3]);
                let (mut expected, foreseen) = (None, quick.next_byte(zone, Some(&track)));
                runs_in_step += usize::from(InStep::of(&quick, zone, &track).is_some());
                while slow.cycle < end {
                    expected =
                        slow.read_bit_by_bit(slow.cycle + 1, zone, Some(&track)).or(expected);
                    assert!(expected.is_none_or(|ready| ready.cycle >= foreseen), "{seed}, {step}");
                }
                let ready = quick.read_until(end, zone, Some(&track));
                assert_eq!((ready, &quick), (expected, &slow), "seed {seed}, step {step}");
            }
        }
        assert!(runs_in_step > 100_000, "{runs_in_step}");
    }
}
