//! The snapshot format, as bytes in and bytes out. docs/snapshots.md describes it.
//!
//! Every version is read into a tree of named values, which is upgraded to the current version and
//! only then made into a machine.

mod building;
#[cfg(test)]
mod forged;
mod format_1;
mod input;
#[cfg(test)]
mod schema;
mod tree;

use std::io::{Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ciborium::Value;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use self::input::Input;
use crate::machine::Machine;
use crate::media::container::SNAPSHOT_MAGIC as MAGIC;
use crate::serial::Unit;
use crate::session::turbo::TurboControl;

/// Each turns the tree of one version, from 1 on, into that of the next.
const UPGRADES: &[fn(&mut Value) -> Result<()>] = &[format_1::upgrade];
const VERSION: u32 = UPGRADES.len() as u32 + 1;
const HEADER_LENGTH: usize = MAGIC.len() + 12;
const MAX_STATE: usize = crate::media::limits::SNAPSHOT.0;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub machine: Machine,
    pub turbo: TurboControl,
    pub disk_title: Option<String>,
    #[serde(default)]
    pub second_disk_title: Option<String>,
}

impl Snapshot {
    pub fn disk_title(&self, unit: Unit) -> Option<&str> {
        [&self.disk_title, &self.second_disk_title][unit.index()].as_deref()
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut state = Vec::new();
        ciborium::into_writer(self, &mut state)?;
        pack(VERSION, &state)
    }

    pub fn from_bytes(file: &[u8]) -> Result<Snapshot> {
        building::build(&read_tree(file)?)
    }
}

/// The contents of a snapshot of any version, as the current one has them.
fn read_tree(file: &[u8]) -> Result<Value> {
    let (version, body) = check_header(file)?;
    let read = || -> Result<Value> {
        let state = unpack(body)?;
        let mut rest = Input::new(&state);
        let tree = match version {
            1 => format_1::read(&mut rest),
            _ => ciborium::from_reader(&mut rest).ok(),
        };
        let mut tree = tree.filter(|_| rest.is_empty()).context("it holds no whole machine")?;
        UPGRADES[version as usize - 1..].iter().try_for_each(|upgrade| upgrade(&mut tree))?;
        Ok(tree)
    };
    read().map_err(|cause| anyhow!("the snapshot is damaged: {cause}"))
}

/// Returns the version and the body.
fn check_header(file: &[u8]) -> Result<(u32, &[u8])> {
    ensure!(file.starts_with(MAGIC), "it is not a snapshot");
    let Some((header, body)) = file.split_first_chunk::<HEADER_LENGTH>() else {
        bail!("the snapshot is cut short");
    };
    let field = |n: usize| u32::from_le_bytes(header.as_chunks().0[MAGIC.len() / 4 + n]);
    let (version, length, sum) = (field(0), field(1) as usize, field(2));
    ensure!(
        version <= VERSION,
        "the snapshot has version {version}, newer than this life64's {VERSION}; upgrade life64"
    );
    ensure!(version > 0, "the snapshot is damaged: there is no version 0");
    ensure!(body.len() >= length, "the snapshot is cut short");
    ensure!(
        body.len() == length && crc32fast::hash(body) == sum,
        "the snapshot is damaged: its checksum is wrong"
    );
    Ok((version, body))
}

fn unpack(body: &[u8]) -> Result<Vec<u8>> {
    let mut state = Vec::new();
    let unpacked = DeflateDecoder::new(body).take(MAX_STATE as u64 + 1).read_to_end(&mut state);
    ensure!(unpacked.is_ok(), "its body cannot be unpacked");
    ensure!(state.len() <= MAX_STATE, "it unpacks to more than {} MiB", MAX_STATE >> 20);
    Ok(state)
}

fn pack(version: u32, state: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(state)?;
    Ok(with_header(version, &encoder.finish()?))
}

fn with_header(version: u32, body: &[u8]) -> Vec<u8> {
    let fields = [version, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [MAGIC, fields.as_flattened(), body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Model;
    use crate::machine::Roms;
    use crate::media::basic_text;
    use crate::media::prg::Prg;
    use crate::session::{Command, Session, Start, Turbo};

    /// Plays three waveforms through the filter, for ever.
    const TUNE: &str = "10 s=54272:poke s+24,31:poke s+23,241:poke s+5,26:poke s+6,74\n\
                        20 for n=1 to 3:poke s+1,20*n:poke s+22,50*n:poke s+4,2^(4+n)+1:poke s+3,n\n\
                        30 for i=1 to 60:next:poke s+4,2^(4+n):next:goto 20";

    fn playing() -> Snapshot {
        let mut session =
            Session::new(Machine::new(Model::Pal, Roms::built_in(), None, 0), Turbo::Off);
        let tune = Prg::parse(b"TUNE", &basic_text::tokenise(TUNE.as_bytes()).unwrap()).unwrap();
        session.perform(Command::Autostart { start: Start::Program(tune.into()), run: true });
        session.run_unattended(10_000_000).unwrap();
        session.machine.sid_mut().set_sampling(true);
        session.snapshot()
    }

    fn samples_of_next(cycles: u64, machine: &mut Machine) -> Vec<f32> {
        machine.run_until(machine.cycle() + cycles);
        machine.sid_mut().take_samples().unwrap().samples
    }

    #[test]
    fn a_tune_resumes_to_the_sample() {
        let mut unbroken = playing();
        for gap in [141_337, 73_101, 2_977, 1] {
            samples_of_next(gap, &mut unbroken.machine);
            let mut resumed = Snapshot::from_bytes(&unbroken.to_bytes().unwrap()).unwrap();
            let samples = samples_of_next(400_000, &mut unbroken.machine);
            assert!(samples.iter().any(|&sample| (sample - samples[0]).abs() > 0.01));
            assert!(samples_of_next(400_000, &mut resumed.machine) == samples);
            assert!(resumed.machine.ram() == unbroken.machine.ram());
        }
    }
}
