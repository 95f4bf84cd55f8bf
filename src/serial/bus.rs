//! The bus: a wired AND of what the computer and each device pull low.

use serde::{Deserialize, Serialize};

use super::drive::{Drive, Unit};
use super::lines::Lines;
use super::printer::Printer;
use super::protocol::Access;
use crate::base::time::{Cycle, NEVER};
use crate::media::printout::Code;

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Device {
    #[serde(rename = "Dos")]
    Drive(Drive),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SerialBus {
    /// What the computer pulls low, which follows from its port.
    #[serde(skip)]
    computer: Lines,
    devices: Vec<Device>,
    /// It only ever answers the computer, so the drives need not hear it.
    #[serde(default)]
    printer: Option<Printer>,
    /// No device has a step to take before this cycle.
    #[serde(skip)]
    due: Cycle,
    #[serde(skip)]
    needs_host: bool,
}

impl SerialBus {
    /// `clock_hz` is the computer's.
    pub fn with(clock_hz: u32, drives: impl IntoIterator<Item = Drive>) -> SerialBus {
        let devices = drives.into_iter().map(Device::Drive).collect();
        let mut bus = SerialBus { devices, ..SerialBus::default() };
        bus.restore(clock_hz, Lines::default());
        bus
    }

    pub fn drives(&self) -> impl Iterator<Item = &Drive> {
        self.devices.iter().map(|Device::Drive(drive)| drive)
    }

    pub fn drives_mut(&mut self) -> impl Iterator<Item = &mut Drive> {
        self.due = 0;
        self.devices.iter_mut().map(|Device::Drive(drive)| drive)
    }

    pub fn printer(&self) -> Option<&Printer> {
        self.printer.as_ref()
    }

    pub fn set_printer(&mut self, is_there: bool) {
        self.printer = is_there.then(|| self.printer.take().unwrap_or_default());
    }

    pub fn take_printed(&mut self) -> Vec<Code> {
        self.printer.as_mut().map(Printer::take_printed).unwrap_or_default()
    }

    /// Takes what a snapshot leaves out.
    pub fn restore(&mut self, clock_hz: u32, computer: Lines) {
        self.computer = computer;
        self.drives_mut().for_each(|drive| drive.restore(clock_hz));
    }

    pub fn reset(&mut self, now: Cycle) {
        self.run_to(now);
        self.drives_mut().for_each(|drive| drive.reset(now));
        self.printer.iter_mut().for_each(Printer::reset);
        self.settle(now);
    }

    pub fn reset_drive(&mut self, now: Cycle, unit: Unit) {
        self.run_to(now);
        self.drives_mut().nth(unit.index()).into_iter().for_each(|drive| drive.reset(now));
        self.settle(now);
    }

    /// Lets the devices take their steps, each in its turn, so that every one sees what the others
    /// did at the time that they did it.
    #[inline]
    pub fn run_to(&mut self, now: Cycle) {
        if self.due <= now {
            self.take_steps(now);
        }
    }

    /// The same, and brings the true drives up to date, so that they can be looked at.
    pub fn catch_up(&mut self, now: Cycle) {
        self.run_to(now);
        self.devices.iter_mut().for_each(|Device::Drive(drive)| drive.catch_up(now));
    }

    /// The computer writes to its port.
    pub fn write(&mut self, now: Cycle, pulled: Lines) {
        self.run_to(now);
        let before = std::mem::replace(&mut self.computer, pulled);
        if before == pulled {
            self.drives_mut().for_each(|drive| drive.notice(now, Access::IdleWrite));
        }
        self.settle(now);
        if self.printer.as_ref().is_some_and(|printer| pulled.atn || printer.is_listening()) {
            self.tell_printer(now, before);
        }
    }

    /// What goes on between a loader's two halves is not meant for it.
    fn tell_printer(&mut self, now: Cycle, before: Lines) {
        let is_loading = self.drives().any(Drive::is_in_drive_code);
        match &mut self.printer {
            Some(printer) if is_loading => printer.reset(),
            Some(printer) => printer.follow(now, before, self.computer),
            None => {}
        }
    }

    /// The computer reads its port.
    #[inline]
    pub fn read(&mut self, now: Cycle) -> Lines {
        self.run_to(now);
        let mut lines = self.computer;
        for Device::Drive(drive) in &mut self.devices {
            drive.notice(now, Access::Read);
            (lines, self.due) = (lines | drive.pulls(), self.due.min(drive.deadline()));
        }
        if self.devices.len() > 1 {
            self.settle(now);
        }
        if let Some(printer) = &self.printer {
            lines.data |= printer.pulls_data(now, self.computer, self.devices.is_empty());
        }
        lines
    }

    /// What is low, as of the last catch-up.
    pub fn lines(&self) -> Lines {
        self.drives().fold(self.computer, |lines, drive| lines | drive.pulls())
    }

    /// Whether a transfer may be under way, which is timed by the CPU's loops.
    pub fn is_busy(&self) -> bool {
        self.computer.atn
            || self.drives().any(Drive::is_busy)
            || self.printer().is_some_and(Printer::is_listening)
    }

    /// Whether a drive has something for the host, as of the last catch-up.
    pub fn needs_host(&self) -> bool {
        self.needs_host
    }

    fn take_steps(&mut self, now: Cycle) {
        self.look_ahead();
        while self.due <= now {
            let time = self.due;
            let next = self.drives_mut().find(|drive| drive.deadline() == time);
            next.into_iter().for_each(|drive| drive.time_out(time));
            self.settle(time);
        }
    }

    #[inline]
    fn look_ahead(&mut self) {
        self.due = self.drives().map(Drive::deadline).fold(NEVER, Cycle::min);
        let needs_host = self.drives().any(Drive::needs_host);
        self.needs_host = needs_host;
    }

    /// Lets the devices answer the lines, and each other's answers, until nothing changes.
    #[inline(always)]
    fn settle(&mut self, now: Cycle) {
        match &mut self.devices[..] {
            [Device::Drive(only)] => {
                only.follow(now, self.computer);
                (self.due, self.needs_host) = (only.deadline(), only.needs_host());
            }
            _ => self.settle_several(now),
        }
    }

    #[inline(never)]
    fn settle_several(&mut self, now: Cycle) {
        self.drives_mut().for_each(|drive| drive.catch_up(now));
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for index in 0..self.devices.len() {
                let others = self.lines_without(index);
                let Device::Drive(drive) = &mut self.devices[index];
                let before = drive.pulls();
                drive.follow(now, others);
                is_settled &= drive.pulls() == before;
            }
        }
        self.look_ahead();
    }

    fn lines_without(&self, left_out: usize) -> Lines {
        let others = self.drives().enumerate().filter(|&(index, _)| index != left_out);
        others.fold(self.computer, |lines, (_, drive)| lines | drive.pulls())
    }
}
