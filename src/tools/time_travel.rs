//! The programs in which going back is tested and timed.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::toolchain::{Source, assemble_program};
use crate::base::time::Cycle;
use crate::debug::{Back, Goal, Space};
use crate::machine::{Machine, Model, Roms};
use crate::media::disk::{Disk, FileType, Format};
use crate::media::prg::Prg;
use crate::serial::{Drive, Unit};
use crate::session::{Command, DiskLabel, Halt, Session, Start, Turbo};

#[derive(Clone, Copy, Debug)]
pub enum Program {
    /// The benchmark's sprites, with a raster interrupt every four lines.
    RasterEffect,
    /// The tests' fast loader, on a true 1541.
    FastLoad,
}

fn assemble(texts: &[&str], address: u16) -> Result<Vec<u8>> {
    let sources: Vec<_> = texts.iter().map(|&text| Source::new("program", text)).collect();
    Ok(assemble_program(&sources, address)?.prg)
}

/// Runs with no host, until a stop or the end of the steps, or for so many cycles.
pub(crate) fn run(session: &mut Session, cycles: Cycle) -> Result<Halt> {
    let end = session.machine().cycle() + cycles;
    loop {
        let halt = session.run_until(end)?;
        while session.next_event().is_some() {}
        if let Some(halt) = halt {
            return Ok(halt);
        }
    }
}

impl Program {
    /// With the program under way, and some seconds of it to come.
    pub(crate) fn start(self) -> Result<Session> {
        let machine = Machine::new(Model::Pal, Roms::built_in(), Some(Drive::default()), 0);
        let mut session = Session::new(machine, Turbo::Off);
        let file = match self {
            Program::RasterEffect => {
                let sources = [
                    include_str!("../../kernal/symbols/hardware.s"),
                    include_str!("../../kernal/symbols/kernal.s"),
                    include_str!("../../disks/common/start.s"),
                    include_str!("../../benches/speed/sprites.s"),
                    include_str!("../../benches/speed/common.s"),
                ];
                assemble(&sources, 0x0801)?
            }
            Program::FastLoad => {
                let mut disk = Disk::formatted(Format::D64, b"DATA", *b"01");
                let data: Vec<u8> = (0..30_000_u32).map(|n| (n * n / 7) as u8).collect();
                disk.add_file(b"DATA", FileType::Seq, &data)?;
                let label = DiskLabel { title: "data".into(), protection: None };
                session.perform(Command::Insert(Unit::Eight, disk.into(), label.into()));
                let loader =
                    assemble(&[include_str!("../../tests/suite/true_drive/loader.s")], 0x0801)?;
                let drive_code =
                    assemble(&[include_str!("../../tests/suite/true_drive/drive_code.s")], 0x0300)?;
                [&loader, &drive_code[2..]].concat()
            }
        };
        let start = Start::Program(Prg::parse(b"PROGRAM", &file)?.into());
        session.perform(Command::Autostart { start, run: true });
        run(&mut session, 10_000_000)?;
        run(&mut session, 2_000_000)?;
        session.attach_debugger();
        Ok(session)
    }

    /// The longest of twenty first steps back after a free run, and the mean of the hundred that
    /// follow each.
    pub fn time_steps_back(self) -> Result<[Duration; 2]> {
        let (mut session, mut first, mut later) = (self.start()?, Duration::ZERO, Duration::ZERO);
        for _ in 0..20 {
            session.go(Goal::Run);
            run(&mut session, 370_001)?;
            session.stop();
            for step in 0..=100 {
                let began = Instant::now();
                session.go_back(Back::Steps(Space::Computer, 1)).map_err(|cause| anyhow!(cause))?;
                match step {
                    0 => first = first.max(began.elapsed()),
                    _ => later += began.elapsed(),
                }
            }
        }
        Ok([first, later / 2000])
    }
}
