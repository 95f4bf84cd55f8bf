//! Draws on a thread of its own, so that neither vsync nor a software GPU holds the machine up.

mod gpu;
mod picture;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use egui::TexturesDelta;
use winit::window::Window;

use super::failures;
use super::layout::Layout;
use crate::machine::Picture;
use crate::session::picture::Palette;
use gpu::Gpu;

/// All that the window shows besides the C64's pixels.
#[derive(Clone, PartialEq)]
pub struct Scene {
    pub palette: Palette,
    pub crt: bool,
    pub is_pal: bool,
    pub layout: Layout,
}

struct Job {
    scene: Scene,
    pixels: Vec<u8>,
    width: usize,
    textures: TexturesDelta,
}

pub struct Painter {
    running: Option<(SyncSender<Job>, JoinHandle<Result<()>>)>,
    lost_frame: Arc<AtomicBool>,
    #[cfg(all(test, target_os = "linux"))]
    pub device: wgpu::Device,
}

impl Painter {
    pub fn start(window: Arc<Window>) -> Result<Painter> {
        let gpu = Gpu::open(window).map_err(failures::no_gpu)?;
        let (jobs, queue) = mpsc::sync_channel(1);
        Ok(Painter {
            lost_frame: gpu.lost_frame.clone(),
            #[cfg(all(test, target_os = "linux"))]
            device: gpu.device.clone(),
            running: Some((jobs, thread::spawn(move || gpu.paint_all(queue)))),
        })
    }

    /// Says whether the frame was taken, and with it the changes to the menus' textures. A busy
    /// painter skips it. After an error it is of no use.
    pub fn offer(
        &mut self,
        scene: &Scene,
        picture: &Picture,
        textures: &mut TexturesDelta,
    ) -> Result<bool> {
        let Some((jobs, _)) = &self.running else {
            return Ok(false);
        };
        let job = Job {
            scene: scene.clone(),
            pixels: picture.pixels.into(),
            width: picture.width,
            textures: std::mem::take(textures),
        };
        match jobs.try_send(job) {
            Ok(()) => Ok(true),
            Err(TrySendError::Full(job)) => {
                *textures = job.textures;
                Ok(false)
            }
            Err(TrySendError::Disconnected(_)) => self.stop().map(|()| false),
        }
    }

    /// Whether the last frame may not have appeared.
    pub fn take_lost_frame(&self) -> bool {
        let has_failed = self.running.as_ref().is_some_and(|(_, thread)| thread.is_finished());
        self.lost_frame.swap(false, Ordering::Relaxed) || has_failed
    }

    fn stop(&mut self) -> Result<()> {
        let Some((jobs, thread)) = self.running.take() else {
            return Ok(());
        };
        drop(jobs);
        thread.join().unwrap_or_else(|_| Err(anyhow!("the GPU's driver has failed")))
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        // The window is closing, so a frame that failed no longer matters.
        let _ = self.stop();
    }
}
