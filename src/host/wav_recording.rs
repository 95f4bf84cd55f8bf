//! Recording to a WAV file, in emulated time.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::output::cannot_write;
use crate::chips::sid::SampleBlock;
use crate::sound::resampler::Resampler;

const RATE: u32 = 48_000;
const FORMAT: WavSpec = WavSpec {
    channels: 1,
    sample_rate: RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// The header counts bytes in 32 bits.
const MAX_HOURS: usize = 12;

pub struct WavRecording {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
    resampler: Resampler,
}

impl WavRecording {
    pub fn new(file: File, path: &Path) -> Result<WavRecording> {
        let writer = WavWriter::new(BufWriter::new(file), FORMAT);
        Ok(WavRecording {
            path: path.to_owned(),
            writer: writer.with_context(|| cannot_write(path))?,
            resampler: Resampler::new(RATE),
        })
    }

    pub fn add(&mut self, block: &SampleBlock) -> Result<()> {
        self.write(block).with_context(|| cannot_write(&self.path))
    }

    fn write(&mut self, block: &SampleBlock) -> Result<()> {
        let samples = self.resampler.convert(block);
        let before = self.writer.len();
        ensure!(
            before as usize + samples.len() <= MAX_HOURS * 3600 * RATE as usize,
            "a WAV file holds at most {MAX_HOURS} hours"
        );
        let mut writer = self.writer.get_i16_writer(samples.len() as u32);
        for sample in samples {
            // `round` is a call into the C library on most processors.
            let scaled = f64::from(sample * f32::from(i16::MAX));
            writer.write_sample((scaled + 0.5_f64.copysign(scaled)) as i16);
        }
        writer.flush()?;
        // Keeping the header up to date leaves a playable file if the process is killed.
        if self.writer.len() / RATE != before / RATE {
            self.writer.flush()?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().with_context(|| cannot_write(&self.path))
    }
}
