//! A 1541's head, and the circuit between it and the CPU.
//!
//! A counter divides 16 MHz down to the bit rate. Each change of flux restarts it: a one is shifted
//! in half a bit later, then zeros until the counter wraps. Ten ones in a row are a sync mark, which
//! holds the count of bits at 0. Half a bit after every eighth, the byte is ready.
//!
//! Sources: the 1541's service manual; Ruud Baltissen's account of its board; Linus Åkesson, "GCR
//! decoding on the fly".

mod in_step;

use serde::{Deserialize, Serialize};

use crate::base::time::{Cycle, NEVER};
use crate::media::disk::surface::{GcrTrack, Zone};
use in_step::InStep;

/// Times are counted in 1/256 of a period of the 16 MHz clock.
const TICK: u32 = 256;
const CYCLE: u32 = 16 * TICK;
/// 300 turns a minute.
const TURN: u64 = 200_000 * CYCLE as u64;
/// A track without flux is looked at this often.
const BLANK_BITS: u32 = 50_000;
const SYNC: u16 = 0x3FF;
/// After this many bits without flux the amplifier has turned itself up so far that it passes noise.
const QUIET_BITS: u8 = 5;
/// A track keeps its length if its bits are within a 32nd of those that are being written.
const RATE_TOLERANCE: usize = 32;

/// A byte that the circuit has announced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByteReady {
    pub cycle: Cycle,
    pub byte: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    /// The start of this cycle is the present.
    cycle: Cycle,
    /// The bits on the track, and the one that comes next.
    bits: u32,
    next_bit: u32,
    until_bit: u32,
    until_shift: u32,
    until_byte_ready: Option<u32>,
    /// The upper two bits of the counter: a one is shifted in when they are 0.
    shifts_since_flux: u8,
    quiet_bits: u8,
    noise: u32,
    shifted: u16,
    bits_of_byte: u8,
    being_written: u8,
}

/// The time of one bit at a rate.
fn bit_time(zone: Zone) -> u32 {
    4 * zone.divider() * TICK
}

fn bits_on(track: Option<&GcrTrack>) -> u32 {
    track.map(|track| track.bits() as u32).filter(|&bits| bits >= 1000).unwrap_or(BLANK_BITS)
}

impl Head {
    pub const AT_POWER_ON: Head = Head {
        cycle: 0,
        bits: BLANK_BITS,
        next_bit: 0,
        until_bit: 0,
        until_shift: 0,
        until_byte_ready: None,
        shifts_since_flux: 0,
        quiet_bits: 0,
        noise: 1541,
        shifted: 0,
        bits_of_byte: 0,
        being_written: 0,
    };

    pub fn cycle(&self) -> Cycle {
        self.cycle
    }

    pub fn is_consistent(&self) -> bool {
        self.next_bit < self.bits && self.bits_of_byte < 8
    }

    pub fn is_in_sync(&self) -> bool {
        self.shifted == SYNC
    }

    /// What the shift register holds at present.
    pub fn byte(&self) -> u8 {
        self.shifted as u8
    }

    /// No byte is ready before this cycle. Knowing the `track` that it goes on reading helps.
    pub fn next_byte(&self, zone: Zone, track: Option<&GcrTrack>) -> Cycle {
        let half_bit = bit_time(zone) / 2;
        let shifts_left = self.shifts_to_byte();
        let exact = || Some(InStep::of(self, zone, track?)?.until_byte_after(shifts_left));
        let soonest = self.until_byte_ready.or_else(exact).unwrap_or(shifts_left * half_bit);
        self.cycle.checked_add((soonest / CYCLE).into()).unwrap_or(NEVER)
    }

    fn shifts_to_byte(&self) -> u32 {
        1 + u32::from(6u8.wrapping_sub(self.bits_of_byte) & 7)
    }

    /// The disk stands still.
    pub fn rest_until(&mut self, end: Cycle) {
        self.cycle = end;
    }

    /// Keeps the angle on a track of another length.
    fn land_on(&mut self, bits: u32) {
        if bits != self.bits {
            self.next_bit =
                (u64::from(self.next_bit) * u64::from(bits) / u64::from(self.bits)) as u32;
            self.bits = bits;
        }
    }

    fn pass_bit(&mut self) -> usize {
        let bit = self.next_bit;
        self.next_bit = if bit + 1 == self.bits { 0 } else { bit + 1 };
        bit as usize
    }

    /// Reads until the start of cycle `end`. Returns the last byte that became ready.
    pub fn read_until(
        &mut self,
        end: Cycle,
        zone: Zone,
        track: Option<&GcrTrack>,
    ) -> Option<ByteReady> {
        self.land_on(bits_on(track));
        let mut ready = None;
        while self.cycle < end {
            let until = end.min(self.cycle + in_step::LONGEST_RUN);
            let in_step = track.and_then(|track| InStep::of(self, zone, track));
            if !in_step.is_some_and(|in_step| in_step.read_until(self, until, &mut ready)) {
                ready = self.read_bit_by_bit(until, zone, track).or(ready);
            }
        }
        ready
    }

    #[inline(never)]
    fn read_bit_by_bit(
        &mut self,
        end: Cycle,
        zone: Zone,
        track: Option<&GcrTrack>,
    ) -> Option<ByteReady> {
        let even_spacing = (TURN / u64::from(self.bits)) as u32;
        let (mut left, mut ready) = (self.start_run(end), None);
        while self.advance(&mut left, self.until_bit.min(self.until_shift), &mut ready) {
            if self.until_shift == 0 {
                let is_one = self.shifts_since_flux == 0;
                self.shifts_since_flux = self.shifts_since_flux.wrapping_add(1) & 3;
                self.shift(is_one, zone, true);
            }
            if self.until_bit == 0 {
                let bit = self.pass_bit();
                self.until_bit = match track {
                    Some(track) if !track.zone_map.is_empty() => bit_time(track.zone_at(bit)),
                    _ => even_spacing.max(TICK),
                };
                if self.senses_flux(track.is_some_and(|track| track.bit(bit))) {
                    (self.shifts_since_flux, self.until_shift) = (0, bit_time(zone) / 2);
                }
            }
        }
        ready
    }

    /// Writes until the start of cycle `end`, taking `byte` whenever one is wanted. The disk moves
    /// on by one of its bits for each that is written, so that none is lost between the two clocks.
    pub fn write_until(
        &mut self,
        end: Cycle,
        zone: Zone,
        byte: u8,
        track: &mut GcrTrack,
    ) -> Option<ByteReady> {
        let length = zone.track_length();
        if track.bytes.len().abs_diff(length) > length / RATE_TOLERANCE
            || !track.zone_map.is_empty()
        {
            track.resample(zone);
        }
        track.zone = zone;
        self.land_on(bits_on(Some(track)));
        self.send_until(end, zone, byte, |bit, is_one| track.set_bit(bit, is_one))
    }

    /// The same with no disk, or a protected one.
    pub fn send_until(
        &mut self,
        end: Cycle,
        zone: Zone,
        byte: u8,
        mut write: impl FnMut(usize, bool),
    ) -> Option<ByteReady> {
        let (mut left, mut ready) = (self.start_run(end), None);
        while self.advance(&mut left, self.until_shift, &mut ready) {
            let is_one = self.being_written & 0x80 != 0;
            write(self.pass_bit(), is_one);
            self.shift(is_one, zone, false);
            self.being_written =
                if self.bits_of_byte == 7 { byte } else { self.being_written << 1 };
            self.until_bit = bit_time(zone) / 2;
        }
        ready
    }

    /// Returns how long the run is.
    fn start_run(&mut self, end: Cycle) -> u64 {
        (end - std::mem::replace(&mut self.cycle, end)) * u64::from(CYCLE)
    }

    /// Lets `time` pass, and says so, or else all that is `left` of the run.
    #[inline(always)]
    fn advance(&mut self, left: &mut u64, time: u32, ready: &mut Option<ByteReady>) -> bool {
        let is_reached = u64::from(time) < *left;
        let passed = if is_reached { time } else { *left as u32 };
        if let Some(until) = self.until_byte_ready {
            self.until_byte_ready = until.checked_sub(passed);
            if self.until_byte_ready.is_none() {
                let cycle = self.cycle - (*left - u64::from(until)).div_ceil(CYCLE.into());
                *ready = Some(ByteReady { cycle, byte: self.byte() });
            }
        }
        *left -= u64::from(passed);
        self.until_bit = self.until_bit.saturating_sub(passed);
        self.until_shift -= passed;
        is_reached
    }

    #[inline(always)]
    fn shift(&mut self, is_one: bool, zone: Zone, finds_sync: bool) {
        let was_in_sync = self.is_in_sync();
        self.shifted = (self.shifted << 1 | u16::from(is_one)) & SYNC;
        let is_held = finds_sync && (was_in_sync || self.is_in_sync());
        self.bits_of_byte = if is_held { 0 } else { (self.bits_of_byte + 1) & 7 };
        self.until_shift = bit_time(zone);
        if self.bits_of_byte == 7 {
            // The next change of flux may be a moment early, but the shift that it brings is not.
            self.until_byte_ready = Some(bit_time(zone) / 2 - 1);
        }
    }

    #[inline(always)]
    fn senses_flux(&mut self, is_there: bool) -> bool {
        self.quiet_bits = if is_there { 0 } else { self.quiet_bits.saturating_add(1) };
        if self.quiet_bits < QUIET_BITS {
            return is_there;
        }
        // A xorshift generator. Noise never comes twice in a row, so it makes no sync mark.
        self.noise ^= self.noise << 13;
        self.noise ^= self.noise >> 17;
        self.noise ^= self.noise << 5;
        let is_noise = self.noise.is_multiple_of(4);
        if is_noise {
            self.quiet_bits = QUIET_BITS - 2;
        }
        is_noise
    }
}
