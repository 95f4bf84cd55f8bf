//! Finds loops that change nothing, and counts their turns instead of running them.

use super::Surroundings;
use crate::base::time::Cycle;
use crate::chips::cpu::Cpu;

/// How long a mark is kept at first. That doubles for as long as nothing happens.
const PATIENCE: std::ops::RangeInclusive<Cycle> = 24..=1536;
/// A loop may use the zero page and the stack, if it leaves them as it found them.
const SCRATCH: usize = 0x200;

/// What has changed, or could have, since the mark.
#[derive(Clone, Copy, Debug)]
pub struct Changes {
    pub anything: bool,
    scratch: bool,
    /// A byte from the disk has set the V flag.
    pub overflow: bool,
    pub has_used_overflow: bool,
}

impl Changes {
    const NONE: Changes =
        Changes { anything: false, scratch: false, overflow: false, has_used_overflow: false };

    #[inline(always)]
    pub fn note_store(&mut self, address: u16, differs: bool) {
        *(if usize::from(address) < SCRATCH { &mut self.scratch } else { &mut self.anything }) |=
            differs;
    }
}

impl Default for Changes {
    fn default() -> Changes {
        Changes { anything: true, ..Changes::NONE }
    }
}

/// A place that the CPU has jumped back to.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    cpu: Cpu,
    cycle: Cycle,
    patience: Cycle,
    /// Copied only once a turn has been seen to use it.
    scratch: Vec<u8>,
}

impl Surroundings {
    /// A CPU that is back in the state of the mark, with nothing changed, will go round and round.
    /// Returns the cycles that were left out.
    #[inline(always)]
    pub(super) fn skip_idle_loop(&mut self, cpu: Cpu, mark: &mut Mark) -> Cycle {
        if self.since_mark.anything {
            mark.patience = *PATIENCE.start();
        } else if cpu.pc() == mark.cpu.pc() && cpu.with_overflow() == mark.cpu.with_overflow() {
            return self.skip_turns(cpu, mark);
        } else if self.now - mark.cycle > mark.patience {
            mark.patience = (2 * mark.patience).min(*PATIENCE.end());
        } else {
            return 0;
        }
        mark.scratch.clear();
        (mark.cpu, mark.cycle, self.since_mark) = (cpu, self.now, Changes::NONE);
        0
    }

    #[inline(never)]
    fn skip_turns(&mut self, cpu: Cpu, mark: &mut Mark) -> Cycle {
        let (changes, period) = (self.since_mark, self.now - mark.cycle);
        let is_same = !changes.scratch || mark.scratch == self.ram[..SCRATCH];
        if !is_same {
            mark.scratch.clear();
            mark.scratch.extend(&self.ram[..SCRATCH]);
        }
        let mut end = if cpu == mark.cpu && !changes.overflow {
            self.horizon.min(self.next_event)
        } else {
            0
        };
        if !changes.has_used_overflow {
            // The bytes that pass mean nothing to it. One more turn leaves V as it should be.
            end = end.max(self.horizon.min(self.board.next_interrupt()).saturating_sub(period));
        }
        let room = if is_same { end.saturating_sub(self.now) } else { 0 };
        let skipped = if room >= period && period > 0 { room - room % period } else { 0 };
        self.now += skipped;
        if let Some(cycle) = self.last_ram_code.as_mut().filter(|cycle| **cycle >= mark.cycle) {
            *cycle += skipped;
        }
        (mark.cpu, mark.cycle, self.since_mark) = (cpu, self.now, Changes::NONE);
        skipped
    }
}

#[cfg(test)]
mod tests {
    use super::super::Processor;
    use crate::media::disk::{Disk, Format};
    use crate::serial::{DriveModel, Lines};
    use crate::tools::toolchain::{Source, assemble_program};

    /// Starts the motor, and a timer whose interrupts it counts. It logs V and the time after each wait.
    fn rom(wait: &str) -> Vec<u8> {
        let start = [
            (0x1C02, 0x6F),
            (0x1C00, 0x64),
            (0x1C0C, 0xEE),
            (0x1802, 0x1A),
            (0x1C0B, 0x41),
            (0x1C05, 0x09),
            (0x1C0E, 0xC0),
        ];
        let start =
            start.map(|(address, value)| format!("lda #{value}\n sta {address}\n")).concat();
        let source = format!(
            "{start} cli\nwait:\n {wait}\n php\n pla\n adc $1C04\n adc $10\n sta $10\n jmp wait
            routine:\n pha\n pla\n rts\nhandler:\n inc $11\n bit $1C04\n rti
            #res $FFFC - $\n #d8 0, $C0, <handler, >handler"
        );
        assemble_program(&[Source::new("rom", &source)], 0xC000).unwrap().prg[2..].to_vec()
    }

    #[test]
    fn a_drive_that_skips_its_waiting_ends_as_one_that_runs_it() {
        for wait in [
            "bit $1800\n bpl wait",
            "clv\n lda $1800\n bpl wait",
            "lda $1800\n bpl wait",
            "bvc wait\n clv",
            "jsr routine\n jsr routine\n lda #$64\n sta $1C00\n lda $1800\n bpl wait",
            "inc $12\n lda $1800\n bpl wait",
        ] {
            let mut lazy = Processor::new(DriveModel::C1541, &rom(wait), 0);
            lazy.around.board.fill(0, &Disk::formatted(Format::D64, b"", *b"AB"));
            lazy.reset();
            let (mut watched, mut random) = (lazy.clone(), fastrand::Rng::with_seed(1541));
            watched.set_watched(true);
            for step in 0..600 {
                let (time, atn) = (random.u64(1..[20, 200, 5000][step % 3]), random.u8(..5) == 0);
                let [lazy, watched] = [&mut lazy, &mut watched].map(|drive| {
                    drive.pass(time);
                    drive.set_lines(Lines { atn, ..Lines::default() });
                    drive.records.clear();
                    (drive.cpu, drive.around.now, drive.ram().to_vec())
                });
                assert!(lazy == watched, "{wait}, step {step}");
            }
        }
    }
}
