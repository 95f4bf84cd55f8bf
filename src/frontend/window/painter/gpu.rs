//! The GPU and the window's surface. A frame is the picture, and then the menus over it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pollster::block_on;
use wgpu::SurfaceError::{Outdated, Timeout};
use winit::window::Window;

use super::Job;
use super::picture::PicturePasses;

/// A resize can cost a few frames. This many in a row mean that the surface is no use any more.
const MAX_LOST_FRAMES: u32 = 100;
const NO_ADAPTER: &str = "no GPU adapter was found";

pub struct Gpu {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    /// Set when the window changed under a frame, which therefore never appeared.
    pub lost_frame: Arc<AtomicBool>,
    lost_device: Arc<AtomicBool>,
    lost_in_a_row: u32,
}

impl Gpu {
    pub fn open(window: Arc<Window>) -> Result<Gpu> {
        let backends = wgpu::Backends::from_env().unwrap_or_default();
        let instance =
            wgpu::Instance::new(&wgpu::InstanceDescriptor { backends, ..Default::default() });
        let surface = instance.create_surface(window).ok().context(NO_ADAPTER)?;
        let adapter = wgpu::util::initialize_adapter_from_env_or_default(&instance, Some(&surface));
        let adapter = block_on(adapter).ok().context(NO_ADAPTER)?;
        let wishes =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            block_on(adapter.request_device(&wishes)).context("the GPU cannot be used")?;

        let abilities = surface.get_capabilities(&adapter);
        let mut config = surface.get_default_config(&adapter, 0, 0).context(NO_ADAPTER)?;
        config.format = egui_wgpu::preferred_framebuffer_format(&abilities.formats)?;
        config.present_mode = match abilities.present_modes.contains(&wgpu::PresentMode::Mailbox) {
            true => wgpu::PresentMode::Mailbox,
            false => wgpu::PresentMode::AutoVsync,
        };

        let (lost_frame, lost_device) =
            (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        // A surface that a resize has outdated is reported here, and the default is to panic.
        let lost = lost_frame.clone();
        device.on_uncaptured_error(Arc::new(move |_| lost.store(true, Ordering::Relaxed)));
        let lost = lost_device.clone();
        device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        Ok(Gpu { surface, config, device, queue, lost_frame, lost_device, lost_in_a_row: 0 })
    }

    /// Paints each job, until they end or the GPU does.
    pub fn paint_all(mut self, jobs: impl IntoIterator<Item = Job>) -> Result<()> {
        let mut picture = PicturePasses::new(&self.device, self.config.format);
        let options = RendererOptions { dithering: false, ..Default::default() };
        let mut gui = Renderer::new(&self.device, self.config.format, options);
        for job in jobs {
            for (id, change) in &job.textures.set {
                gui.update_texture(&self.device, &self.queue, *id, change);
            }
            if let Some(frame) = self.next_frame(job.scene.layout.size) {
                self.paint(&job, &frame.texture, &mut picture, &mut gui);
                frame.present();
            }
            job.textures.free.iter().for_each(|id| gui.free_texture(id));
            ensure!(!self.lost_device.load(Ordering::Relaxed), "the GPU was reset or removed");
            ensure!(self.lost_in_a_row < MAX_LOST_FRAMES, "the GPU has lost the window");
        }
        Ok(())
    }

    /// It tries twice and no more: during a quick resize X11 can refuse for as long as that lasts.
    fn next_frame(&mut self, [width, height]: [u32; 2]) -> Option<wgpu::SurfaceTexture> {
        if (self.config.width, self.config.height) != (width, height) {
            (self.config.width, self.config.height, self.lost_in_a_row) = (width, height, 0);
            self.surface.configure(&self.device, &self.config);
        }
        let frame = self.surface.get_current_texture().or_else(|_| {
            self.surface.configure(&self.device, &self.config);
            self.surface.get_current_texture()
        });
        match &frame {
            Ok(_) => self.lost_in_a_row = 0,
            Err(error) => {
                self.lost_frame.store(true, Ordering::Relaxed);
                // A window that is hidden may get no frames for as long as it is.
                self.lost_in_a_row += u32::from(!matches!(error, Timeout | Outdated));
                // The device tells of its loss only when asked.
                let _ = self.device.poll(wgpu::PollType::Poll);
            }
        }
        frame.ok()
    }

    fn paint(
        &self,
        job: &Job,
        window: &wgpu::Texture,
        picture: &mut PicturePasses,
        gui: &mut Renderer,
    ) {
        let (layout, view) = (&job.scene.layout, window.create_view(&Default::default()));
        let screen = ScreenDescriptor {
            size_in_pixels: layout.size,
            pixels_per_point: layout.pixels_per_point,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        gui.update_buffers(&self.device, &self.queue, &mut encoder, &layout.meshes, &screen);
        let mut pass = picture.draw((&self.device, &self.queue), &mut encoder, &view, job);
        gui.render(&mut pass, &layout.meshes, &screen);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
