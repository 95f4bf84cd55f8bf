//! Counts where the computer's CPU spends its cycles, by instruction and by routine.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::calls::{Calls, Change, FrameKind};
use super::{Executed, Look, Space};

/// How often something ran, and for how many cycles of the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub times: u64,
    pub cycles: u64,
}

#[derive(Clone, Copy, Default)]
struct Routine {
    /// Its calls, and its cycles with those of the routines that it calls.
    whole: Count,
    own_cycles: u64,
    is_handler: bool,
}

pub struct Profile {
    /// By address, and after those the same for BASIC and the KERNAL.
    instructions: Vec<Count>,
    ledger: Ledger,
    calls: Calls,
}

impl Default for Profile {
    fn default() -> Profile {
        let ledger = Ledger { routines: vec![Routine::default(); 0x10000], cycles: 0 };
        Profile { instructions: vec![Count::default(); 0x20000], ledger, calls: Calls::default() }
    }
}

fn place_of(address: u16, look: &Look) -> usize {
    usize::from(address) | usize::from(look.machine.shows_rom_at(address)) << 16
}

#[derive(Clone)]
struct Ledger {
    /// By the address at which each starts.
    routines: Vec<Routine>,
    cycles: u64,
}

impl Ledger {
    fn enter(&mut self, change: Change) {
        match change {
            Change::Spent(frame, cycles) => {
                self.cycles += cycles;
                if let Some(frame) = frame {
                    self.routines[usize::from(frame.to)].own_cycles += cycles;
                }
            }
            Change::Left { frame, cycles, is_recursive, .. } => {
                let routine = &mut self.routines[usize::from(frame.to)];
                routine.is_handler |= frame.kind == FrameKind::Interrupt;
                routine.whole.times += 1;
                // The time of an inner call is within that of the outer one.
                routine.whole.cycles += if is_recursive { 0 } else { cycles };
            }
        }
    }
}

impl Profile {
    pub fn count(&mut self, done: &Executed, look: &Look) {
        if done.opcode().is_none() {
            return;
        }
        let instruction = &mut self.instructions[place_of(done.registers.pc, look)];
        instruction.times += 1;
        instruction.cycles += u64::from(done.cycles);
        let pc = look.registers(Space::Computer).unwrap_or_default().pc;
        self.calls.follow(done, pc, |change| self.ledger.enter(change));
    }

    /// Of the instruction that the CPU now finds at this address.
    pub fn executions(&self, address: u16, look: &Look) -> Count {
        self.instructions[place_of(address, look)]
    }

    /// A table of the routines, the one with the most cycles of its own first.
    pub fn table(&self, look: &Look) -> String {
        let mut ledger = self.ledger.clone();
        self.calls.clone().leave_all(|change| ledger.enter(change));
        let Ledger { routines, cycles: all } = ledger;
        let in_routines: u64 = routines.iter().map(|routine| routine.own_cycles).sum();
        let called = (0..=u16::MAX).zip(routines).filter(|(_, routine)| routine.whole.times > 0);
        let mut rows: Vec<_> = called
            .map(|(address, routine)| {
                let kind = if routine.is_handler { ", interrupt" } else { "" };
                (routine, format!("{}{kind}", look.place(Space::Computer, address)))
            })
            .collect();
        let rest = all - in_routines;
        let outside = Routine {
            whole: Count { times: 0, cycles: rest },
            own_cycles: rest,
            is_handler: false,
        };
        rows.extend((rest > 0).then(|| (outside, "outside any call".into())));
        rows.sort_by_key(|(routine, _)| std::cmp::Reverse(routine.own_cycles));
        let share = |cycles: u64| 100.0 * cycles as f64 / all as f64;
        let mut table = format!(
            "{:>12} {:>6} {:>12} {:>6} {:>9}  routine\n",
            "own cycles", "%", "with callees", "%", "calls"
        );
        for (Routine { whole: Count { times, cycles }, own_cycles: own, .. }, name) in rows {
            let (own_share, share) = (share(own), share(cycles));
            let _ = writeln!(
                table,
                "{own:12} {own_share:6.1} {cycles:12} {share:6.1} {times:9}  {name}"
            );
        }
        table
    }

    /// How often each line of source code has run, in lcov's format. That is the count of its most
    /// frequent instruction.
    pub fn coverage(&self, look: &Look) -> String {
        let mut files = BTreeMap::<&str, BTreeMap<u32, u64>>::new();
        for (address, source) in look.symbols.code_lines() {
            let times = files.entry(source.file).or_default().entry(source.line).or_default();
            *times = self.instructions[usize::from(address)].times.max(*times);
        }
        let record = |(file, lines): (&str, BTreeMap<u32, u64>)| {
            let rows: String =
                lines.iter().map(|(line, times)| format!("DA:{line},{times}\n")).collect();
            let hit = lines.values().filter(|&&times| times > 0).count();
            format!("TN:\nSF:{file}\n{rows}LF:{}\nLH:{hit}\nend_of_record\n", lines.len())
        };
        files.into_iter().map(record).collect()
    }
}
