//! The 6526 Complex Interface Adapter: two ports, two timers, a clock and a serial port.
//!
//! | Register | | Register | |
//! |---|---|---|---|
//! | 0, 1 | PRA, PRB: port data | 8 to 11 | TOD: tenths to hours |
//! | 2, 3 | DDRA, DDRB: 1 is output | 12 | SDR: serial data |
//! | 4, 5 | timer A | 13 | ICR: interrupt flags and mask |
//! | 6, 7 | timer B | 14, 15 | CRA, CRB: control |
//!
//! The chip steps cycle by cycle only while something moves through one of its delays, and
//! otherwise skips to the next underflow that matters. The board reads the ports' pins itself.
//!
//! **Modelled:** the 6526 and the 8521, with both timers in every mode, PB6 and PB7, the time of day
//! and its alarm, sending on the serial port, and the delays of all of them.
//!
//! **Left out:** the PC pin; CNT and SP as inputs, and so receiving.
//!
//! **Sources:** Wolfgang Lorenz, "A Software Model of the CIA6526" (1997), for the timers; the test
//! programs in `CIA` and `general/Lorenz-2.15`.

mod interrupts;
mod revision;
mod shift_register;
#[cfg(test)]
mod tests;
mod time_of_day;
mod timer;

use crate::base::interrupt::InterruptLine;
use crate::base::time::{Cycle, NEVER};
use interrupts::Interrupts;
pub use revision::CiaRevision;
use serde::{Deserialize, Serialize};
use shift_register::ShiftRegister;
use time_of_day::TimeOfDay;
use timer::Timer;

pub const PRA: u8 = 0;
pub const PRB: u8 = 1;
pub const DDRA: u8 = 2;
pub const DDRB: u8 = 3;
const TA_LO: u8 = 4;
const TA_HI: u8 = 5;
const TB_LO: u8 = 6;
const TB_HI: u8 = 7;
const TOD_TENTHS: u8 = 8;
const TOD_HOURS: u8 = 11;
const SDR: u8 = 12;
pub const ICR: u8 = 13;
const CRA: u8 = 14;

const CRA_COUNTS_CNT: u8 = 0x20;
const CRA_SENDS: u8 = 0x40;
const CRA_50_HZ: u8 = 0x80;
const CRB_INPUT: u8 = 0x60;
const CRB_COUNTS_CNT: u8 = 0x20;
const CRB_COUNTS_A: u8 = 0x40;
const CRB_SETS_ALARM: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cia {
    #[serde(default)]
    revision: CiaRevision,
    /// The first cycle that has not been run.
    next_cycle: Cycle,
    data: [u8; 2],
    direction: [u8; 2],
    timer_a: Timer,
    timer_b: Timer,
    /// CNT rose in the last cycle.
    cnt_rose: bool,
    time_of_day: TimeOfDay,
    shift_register: ShiftRegister,
    interrupts: Interrupts,
}

/// What has been written and cannot be read back.
#[derive(Clone, Copy)]
pub struct CiaLatches {
    pub timers: [u16; 2],
    pub interrupt_mask: u8,
}

impl Cia {
    pub fn new(clock_hz: u32, mains_hz: u32) -> Self {
        Self::starting_at(0, TimeOfDay::new(clock_hz, mains_hz))
    }

    fn starting_at(next_cycle: Cycle, time_of_day: TimeOfDay) -> Self {
        Self {
            revision: CiaRevision::Old,
            next_cycle,
            data: [0; 2],
            direction: [0; 2],
            timer_a: Timer::AT_RESET,
            timer_b: Timer::AT_RESET,
            cnt_rose: false,
            time_of_day,
            shift_register: ShiftRegister::default(),
            interrupts: Interrupts::AT_RESET,
        }
    }

    pub fn reset(&mut self) {
        self.time_of_day.reset();
        let blank = Self::starting_at(self.next_cycle, self.time_of_day.clone());
        *self = Self { revision: self.revision, ..blank };
    }

    pub fn revision(&self) -> CiaRevision {
        self.revision
    }

    pub fn set_revision(&mut self, revision: CiaRevision) {
        self.revision = revision;
    }

    /// Rebuilds what a snapshot leaves out.
    pub fn restore(&mut self, clock_hz: u32, mains_hz: u32) {
        self.time_of_day.restore(clock_hz, mains_hz);
        self.timer_a.counts_cycles = self.timer_a.control() & CRA_COUNTS_CNT == 0;
        self.timer_b.counts_cycles = self.timer_b.control() & CRB_INPUT == 0;
    }

    /// Whether this is a possible state, with `next` the first cycle not yet run.
    pub fn is_consistent(&self, next: Cycle) -> bool {
        self.next_cycle == next && self.time_of_day.is_consistent(next)
    }

    pub fn irq(&self) -> &InterruptLine {
        &self.interrupts.line
    }

    /// The cycle in which the interrupt pin fell, once.
    pub fn take_falling_edge(&mut self) -> Option<Cycle> {
        self.interrupts.fell.take()
    }

    /// The FLAG pin falls.
    pub fn pulse_flag(&mut self, now: Cycle) {
        self.run_to(now);
        self.interrupts.raise(interrupts::FLAG);
    }

    /// The levels that the chip gives port A; an input is pulled up.
    pub fn port_a(&self) -> u8 {
        self.data[0] | !self.direction[0]
    }

    /// The levels that the chip gives port B, where the timers can take over PB6 and PB7.
    pub fn port_b(&self) -> u8 {
        let mut levels = self.data[1] | !self.direction[1];
        for (timer, pin) in [(&self.timer_a, 0x40), (&self.timer_b, 0x80)] {
            if let Some(high) = timer.output() {
                levels = if high { levels | pin } else { levels & !pin };
            }
        }
        levels
    }

    /// Catches up to the moment of the CPU's access in cycle `now`.
    pub fn run_to(&mut self, now: Cycle) {
        while self.next_cycle <= now {
            let until_mains = self.time_of_day.next_period() - self.next_cycle;
            match self.quiet_cycles().min(until_mains).min(now + 1 - self.next_cycle) {
                0 => self.tick(),
                cycles => self.skip(cycles),
            }
        }
    }

    #[inline(always)]
    fn skip(&mut self, cycles: Cycle) {
        let a = u8::from(self.timer_a.skip(cycles)) * interrupts::TIMER_A;
        let b = u8::from(self.timer_b.skip(cycles)) * interrupts::TIMER_B;
        self.interrupts.raise(a | b);
        self.shift_register.underflowed = self.timer_a.has_just_underflowed();
        self.next_cycle += cycles;
    }

    #[inline(always)]
    fn quiet_cycles(&self) -> Cycle {
        if self.cnt_rose || !self.interrupts.is_settled() || !self.shift_register.is_settled() {
            return 0;
        }
        let b_counts_a = self.timer_b.is_started() && self.timer_b.control() & CRB_COUNTS_A != 0;
        let a_clocks = b_counts_a || !self.shift_register.is_idle();
        let arming = self.interrupts.would_arm();
        let a = self.timer_a.quiet_cycles(arming & interrupts::TIMER_A == 0 && !a_clocks);
        a.min(self.timer_b.quiet_cycles(arming & interrupts::TIMER_B == 0))
    }

    /// The interrupt pin does not fall before this cycle unless a register is touched.
    pub fn next_event(&self) -> Cycle {
        let mut next = if self.interrupts.is_settled() { NEVER } else { self.next_cycle };
        if self.interrupts.listens_to(!interrupts::ALARM) {
            next = next.min(self.next_cycle.saturating_add(self.quiet_cycles()));
        }
        if self.interrupts.listens_to(interrupts::ALARM) {
            next = next.min(self.time_of_day.next_period());
        }
        next
    }

    fn tick(&mut self) {
        let cnt = self.shift_register.cnt();
        let a = self.timer_a.tick(self.cnt_rose);
        let pulse_for_b = match self.timer_b.control() & CRB_INPUT {
            CRB_COUNTS_CNT => self.cnt_rose,
            CRB_COUNTS_A => a,
            _ => a && cnt,
        };
        let b = self.timer_b.tick(pulse_for_b);
        let sent = self.shift_register.tick(a);
        self.cnt_rose = !cnt && self.shift_register.cnt();
        let alarm = self.next_cycle == self.time_of_day.next_period()
            && self.time_of_day.mains_period(self.timer_a.control() & CRA_50_HZ != 0);
        let raised = (u8::from(a) * interrupts::TIMER_A)
            | (u8::from(b) * interrupts::TIMER_B)
            | (u8::from(alarm) * interrupts::ALARM)
            | (u8::from(sent) * interrupts::SERIAL);
        self.interrupts.tick(self.next_cycle, raised, self.revision.traits());
        self.next_cycle += 1;
    }

    /// A register as of the last catch-up, without the side effects of a read.
    pub fn peek(&self, register: u8) -> u8 {
        match register {
            PRA => self.port_a(),
            PRB => self.port_b(),
            DDRA | DDRB => self.direction[usize::from(register - DDRA)],
            TA_LO | TA_HI => self.timer_a.counter().to_le_bytes()[usize::from(register - TA_LO)],
            TB_LO | TB_HI => self.timer_b.counter().to_le_bytes()[usize::from(register - TB_LO)],
            TOD_TENTHS..=TOD_HOURS => self.time_of_day.peek((register - TOD_TENTHS).into()),
            SDR => self.shift_register.data,
            ICR => self.interrupts.peek(),
            CRA => self.timer_a.control(),
            _ => self.timer_b.control(),
        }
    }

    pub fn latches(&self) -> CiaLatches {
        let timers = [self.timer_a.latch(), self.timer_b.latch()];
        CiaLatches { timers, interrupt_mask: self.interrupts.mask() }
    }

    pub fn read(&mut self, now: Cycle, register: u8) -> u8 {
        self.run_to(now);
        let value = self.peek(register);
        match register {
            TOD_TENTHS..=TOD_HOURS => self.time_of_day.note_read((register - TOD_TENTHS).into()),
            ICR => self.interrupts.acknowledge(now, self.revision.traits()),
            _ => {}
        }
        value
    }

    /// The first four registers have nothing to do with time.
    pub fn write_port(&mut self, register: u8, value: u8) {
        let registers = if register < DDRA { &mut self.data } else { &mut self.direction };
        registers[usize::from(register & 1)] = value;
    }

    pub fn write(&mut self, now: Cycle, register: u8, value: u8) {
        self.run_to(now);
        match register {
            PRA..=DDRB => self.write_port(register, value),
            TA_LO => self.timer_a.set_latch_low(value),
            TA_HI => self.timer_a.set_latch_high(value),
            TB_LO => self.timer_b.set_latch_low(value),
            TB_HI => self.timer_b.set_latch_high(value),
            TOD_TENTHS..=TOD_HOURS => {
                let to_alarm = self.timer_b.control() & CRB_SETS_ALARM != 0;
                if self.time_of_day.write((register - TOD_TENTHS).into(), value, to_alarm) {
                    self.interrupts.raise(interrupts::ALARM);
                }
            }
            SDR => self.shift_register.write(value),
            ICR => self.interrupts.write_mask(now, value),
            CRA => {
                self.timer_a.set_control(value, value & CRA_COUNTS_CNT == 0);
                self.shift_register.set_sending(value & CRA_SENDS != 0, self.revision.traits());
            }
            _ => self.timer_b.set_control(value, value & CRB_INPUT == 0),
        }
    }
}
