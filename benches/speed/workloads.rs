//! The programs that are timed, and how each emulator is told to run them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use life64::tools::toolchain::{Source, assemble_program};

use crate::measure::{Bench, Ending, LIFE64, Usage};

const BLOCKS: usize = 200;
const BYTES_PER_BLOCK: usize = 254;
/// Enough for a 1541 to load them.
const LOAD_CYCLE_LIMIT: u64 = 400_000_000;

/// What a run makes besides the machine's state.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Outputs {
    Nothing,
    Pixels,
    PixelsAndSamples,
}

pub struct Workload {
    pub name: String,
    file: String,
    /// Pressed once the program runs.
    keys: &'static str,
    /// The model, for VICE.
    drive: Option<&'static str>,
    /// Without a length the file is a disk, whose program ends the run when it has been loaded.
    cycles: Option<u64>,
}

fn assemble(main: &str) -> Result<Vec<u8>> {
    let sources = [
        Source::new("hardware.s", include_str!("../../kernal/symbols/hardware.s")),
        Source::new("kernal.s", include_str!("../../kernal/symbols/kernal.s")),
        Source::new("start.s", include_str!("../../disks/common/start.s")),
        Source::new("main", main),
        Source::new("common.s", include_str!("common.s")),
        Source::new("end", "drive_code:\n"),
    ];
    Ok(assemble_program(&sources, 0x0801)?.prg)
}

/// Writes the workloads' files into the scratch folder.
pub fn prepare(bench: &Bench, cycles: u64) -> Result<Vec<Workload>> {
    bench.write("busy-life.bas", include_str!("busy-life.bas"))?;
    bench.write("scroll.bas", include_str!("scroll.bas"))?;
    let collisions = |mask: u8| format!("INTERRUPTS = {mask}\n{}", include_str!("collisions.s"));
    for (file, source) in [
        ("sprites.prg", include_str!("sprites.s")),
        ("multiplexer.prg", include_str!("multiplexer.s")),
        ("fli.prg", include_str!("fli.s")),
        ("samples.prg", include_str!("samples.s")),
        ("collisions.prg", &collisions(0b001)),
        ("collision-irqs.prg", &collisions(0b111)),
    ] {
        bench.write(file, assemble(source)?)?;
    }
    let drive_code =
        assemble_program(&[Source::new("drive", include_str!("stream-drive.s"))], 0x0300)?;
    bench.write(
        "stream.prg",
        [&assemble(include_str!("stream.s"))?, &drive_code.prg[2..]].concat(),
    )?;
    let mut long = assemble("main:\n lda #0\n sta $D7FF\n rts\n")?;
    long.extend((long.len()..BLOCKS * BYTES_PER_BLOCK).map(|place| place as u8));
    bench.write("long.prg", long)?;
    for arguments in [
        &["export", "."][..],
        &["disk", "get", "life.d81", "colour life", "colour-life.prg"],
        &["disk", "new", "long.d81"],
        &["disk", "put", "long.d81", "long.prg"],
        &["disk", "new", "stream.d64"],
        &["disk", "put", "stream.d64", "stream.prg"],
        &["disk", "new", "listings.d81"],
        &["disk", "put", "listings.d81", "busy-life.bas", "busy-life"],
        &["disk", "put", "listings.d81", "scroll.bas", "scroll"],
        &["disk", "get", "listings.d81", "busy-life", "busy-life.prg"],
        &["disk", "get", "listings.d81", "scroll", "scroll.prg"],
    ] {
        bench.run(&mut bench.command(LIFE64, arguments), Ending::Success)?;
    }
    let program = |name: &str, file: &str, keys| Workload {
        name: name.into(),
        file: file.into(),
        keys,
        drive: None,
        cycles: Some(cycles),
    };
    Ok(vec![
        program("A plain BASIC Life", "busy-life.prg", ""),
        program("BASIC that scrolls text", "scroll.prg", ""),
        program("COLOUR LIFE", "colour-life.prg", "r "),
        program("Sprites, bitmap, rasters, sound", "sprites.prg", ""),
        program("A sprite multiplexer", "multiplexer.prg", ""),
        program("FLI and open borders", "fli.prg", ""),
        program("Sampled sound", "samples.prg", ""),
        program("Collisions", "collisions.prg", ""),
        program("The same as interrupts", "collision-irqs.prg", ""),
        Workload { drive: Some("1541"), ..program("A loader that streams", "stream.d64", "") },
        Workload {
            cycles: None,
            drive: Some("1581"),
            ..program("Loading 200 blocks", "long.d81", "")
        },
    ])
}

impl Workload {
    /// Copies somebody's program into the scratch folder.
    pub fn of_program(bench: &Bench, path: &Path, cycles: u64) -> Result<Workload> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let file = format!("other-{name}");
        bench
            .write(&file, std::fs::read(path).with_context(|| format!("cannot read {path:?}"))?)?;
        Ok(Workload { name, file, keys: "", drive: None, cycles: Some(cycles) })
    }

    pub fn figure(&self, cpu: Duration) -> String {
        match self.cycles {
            Some(cycles) => format!("{:.0} MHz", cycles as f64 / cpu.as_secs_f64() / 1e6),
            None => format!("{} ms", cpu.as_millis()),
        }
    }

    fn cycle_limit(&self) -> String {
        self.cycles.unwrap_or(LOAD_CYCLE_LIMIT).to_string()
    }

    pub fn on_life64(
        &self,
        bench: &Bench,
        life64: &Path,
        roms: Option<&Path>,
        outputs: Outputs,
    ) -> Result<Usage> {
        let mut command = bench.command(life64, &["--headless", "--debugcart", &self.file]);
        command.args(["--cycles", &self.cycle_limit()]);
        if self.drive.is_none() {
            command.arg("--no-drive");
        }
        if !self.keys.is_empty() {
            let keys = self.keys.replace(' ', "{space}");
            bench.write("keys", format!("wait 1s\ntype {keys}\nwait 100000s\n"))?;
            command.args(["--script", "keys"]);
        }
        if let Some(roms) = roms {
            command.arg("--roms").arg(roms);
        }
        if outputs >= Outputs::Pixels {
            // With the debug cartridge any frame may be the last, so every one is drawn.
            command.args(["--screenshot", "last.png"]);
        }
        if outputs == Outputs::PixelsAndSamples {
            command.args(["--wav", "sound.wav"]);
        }
        bench.run(&mut command, self.ending())
    }

    pub fn on_vice(&self, bench: &Bench, vice: &Path, outputs: Outputs) -> Result<Usage> {
        // A headless VICE crashes if it colours a log that goes to a file.
        let mut command = bench.command(vice, &["-default", "+logcolorize", "-console", "-warp"]);
        command.args(["-debugcart", "-autostartprgmode", "1"]);
        command.args(["-drive8type", self.drive.unwrap_or("0")]);
        if outputs == Outputs::PixelsAndSamples {
            // reSID's 6581, at life64's rate.
            command.args(["-sound", "-sidenginemodel", "256", "-soundrate", "48000"]);
            command.args(["-soundwarpmode", "1", "-sounddev", "wav", "-soundarg", "vice.wav"]);
        } else {
            command.arg("+sound");
        }
        if !self.keys.is_empty() {
            command.args(["-keybuf", self.keys]);
        }
        bench.run(command.args(["-limitcycles", &self.cycle_limit(), &self.file]), self.ending())
    }

    /// Both emulators use the same words.
    fn ending(&self) -> Ending {
        if self.cycles.is_some() { Ending::Failure("cycle limit") } else { Ending::Success }
    }
}
