//! Where pictures and sound go: a GIF, a WAV file, the speaker, or a program that embeds life64.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::HostedSession;
use crate::chips::sid::SampleBlock;
use crate::host::gif_recording::GifRecording;
use crate::host::shown;
use crate::host::wav_recording::WavRecording;
use crate::media::limits::Limit;
use crate::session::{FileKind, picture};
use crate::sound::resampler::Resampler;
#[cfg(feature = "window")]
use crate::sound::speaker::Speaker;

/// A demo that changes every pixel fills this in a few minutes.
const GIF_LIMIT: Limit = Limit(256 << 20);

#[derive(Default)]
pub(super) struct Recordings {
    gif: Option<(GifRecording, Limit)>,
    wav: Option<WavRecording>,
    collected: Option<(Resampler, Vec<f32>)>,
    #[cfg(feature = "window")]
    speaker: Option<Speaker>,
    /// While it is not (mute, warp) the speaker fades out; a recording misses nothing.
    pub is_audible: bool,
}

impl Recordings {
    pub fn wants_samples(&self) -> bool {
        let has_speaker = cfg_select! {
            feature = "window" => self.speaker.is_some(),
            _ => false,
        };
        self.is_audible && has_speaker || self.wav.is_some() || self.collected.is_some()
    }

    pub fn add_samples(&mut self, block: &SampleBlock) -> Result<()> {
        #[cfg(feature = "window")]
        if let Some(speaker) = self.speaker.as_mut().filter(|_| self.is_audible) {
            speaker.play(block);
        }
        if let Some((resampler, samples)) = &mut self.collected {
            samples.extend(resampler.convert(block));
        }
        self.wav.as_mut().map_or(Ok(()), |wav| wav.add(block))
    }

    /// What the user should know about the sound device.
    pub fn take_messages(&mut self) -> Vec<String> {
        cfg_select! {
            feature = "window" => self.speaker.iter_mut().flat_map(Speaker::take_messages).collect(),
            _ => Vec::new(),
        }
    }

    #[cfg(feature = "window")]
    pub fn has_wav(&self) -> bool {
        self.wav.is_some()
    }

    pub fn finish_wav(&mut self) -> Result<()> {
        self.wav.take().map_or(Ok(()), WavRecording::finish)
    }
}

impl HostedSession {
    /// Without a sound device the user is told once, and the run goes on.
    #[cfg(feature = "window")]
    pub fn open_speaker(&mut self) {
        match Speaker::open() {
            Ok(speaker) => self.recordings.speaker = Some(speaker),
            Err(error) => self.notify(format!("running without sound: {error:#}")),
        }
    }

    /// Keeps the sound from now on, with `rate` samples a second.
    pub fn collect_samples(&mut self, rate: u32) {
        self.recordings.collected = Some((Resampler::new(rate), Vec::new()));
    }

    pub fn take_samples(&mut self) -> Vec<f32> {
        let collected = self.recordings.collected.as_mut();
        collected.map(|(_, samples)| std::mem::take(samples)).unwrap_or_default()
    }

    pub fn start_wav(&mut self, path: &Path) -> Result<()> {
        let file = self.outputs.begin_in_place(path, FileKind::Wav)?;
        self.recordings.wav = Some(WavRecording::new(file, path)?);
        Ok(())
    }

    pub fn start_gif(&mut self, path: &Path) -> Result<()> {
        self.start_gif_of_at_most(path, GIF_LIMIT)
    }

    pub(in crate::host) fn start_gif_of_at_most(
        &mut self,
        path: &Path,
        limit: Limit,
    ) -> Result<()> {
        self.stop_gif()?;
        let output = self.outputs.begin(path, FileKind::Gif)?;
        let (size, palette) = (self.session.machine().picture(), self.session.palette);
        self.recordings.gif = Some((GifRecording::new(output, path, &size, palette)?, limit));
        self.session.want_frames(true);
        Ok(())
    }

    pub fn is_recording_gif(&self) -> bool {
        self.recordings.gif.is_some()
    }

    /// Completes the GIF, if one is being recorded, and returns its name.
    pub fn stop_gif(&mut self) -> Result<Option<PathBuf>> {
        self.session.want_frames(false);
        let finish = |(gif, _): (GifRecording, Limit)| {
            gif.finish(&picture::with_next_frame(self.session.machine()).picture())
        };
        self.recordings.gif.take().map(finish).transpose()
    }

    pub(super) fn stop_gif_and_tell(&mut self) {
        match self.stop_gif() {
            Ok(None) => {}
            Ok(Some(path)) => self.notify(format!("recording saved as {}", shown(&path))),
            Err(error) => self.notify(format!("{error:#}")),
        }
    }

    pub(super) fn add_frame(&mut self) -> Result<()> {
        let Some((gif, limit)) = &mut self.recordings.gif else { return Ok(()) };
        gif.add(self.session.machine())?;
        if gif.reaches(*limit) {
            self.notices.push(format!("the GIF has reached its limit of {limit}, and ends here"));
            self.stop_gif_and_tell();
        }
        Ok(())
    }
}
