//! The C64's picture on the GPU. One pass turns colour numbers into colours, and another enlarges those.

use wgpu::TextureUsages as Usage;

use super::Job;

const COLOURS: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Of `Look` in common.wgsl.
const LOOK_SIZE: u64 = 18 * 16;

const SHARP: &str = concat!(include_str!("common.wgsl"), include_str!("sharp.wgsl"));
const CRT: &str = concat!(include_str!("common.wgsl"), include_str!("crt.wgsl"));

pub struct PicturePasses {
    window_format: wgpu::TextureFormat,
    look: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    /// Without the CRT look and with it, each compiled when it is first wanted.
    pipelines: [Option<Pipelines>; 2],
    textures: Option<Textures>,
}

struct Pipelines {
    colour: wgpu::RenderPipeline,
    enlarge: wgpu::RenderPipeline,
}

struct Textures {
    numbers: wgpu::Texture,
    colours: wgpu::TextureView,
    reading_numbers: wgpu::BindGroup,
    reading_colours: wgpu::BindGroup,
}

impl PicturePasses {
    pub fn new(device: &wgpu::Device, window_format: wgpu::TextureFormat) -> PicturePasses {
        let kinds = [
            wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry =
            |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: &Vec<_> = &(0..).zip(kinds).map(entry).collect();
        PicturePasses {
            window_format,
            look: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: LOOK_SIZE,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries,
            }),
            pipelines: [None, None],
            textures: None,
        }
    }

    /// Returns the pass onto `window`, which has the picture so far.
    pub fn draw(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
        job: &Job,
    ) -> wgpu::RenderPass<'static> {
        let (width, height) = (job.width as u32, (job.pixels.len() / job.width) as u32);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let textures = self.textures.take().filter(|textures| textures.numbers.size() == size);
        let textures = textures.unwrap_or_else(|| self.new_textures(device, size));
        let style = usize::from(job.scene.crt);
        let pipelines = self.pipelines[style].take();
        let pipelines = pipelines.unwrap_or_else(|| self.compile(device, [SHARP, CRT][style]));

        let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width), ..Default::default() };
        queue.write_texture(textures.numbers.as_image_copy(), &job.pixels, rows, size);
        queue.write_buffer(&self.look, 0, &self.look_for(job, size));
        drop(draw_on(encoder, &textures.colours, &pipelines.colour, &textures.reading_numbers));
        let pass = draw_on(encoder, window, &pipelines.enlarge, &textures.reading_colours);
        (self.textures, self.pipelines[style]) = (Some(textures), Some(pipelines));
        pass
    }

    fn look_for(&self, Job { scene, .. }: &Job, picture: wgpu::Extent3d) -> Vec<u8> {
        let palette = scene.palette.colours().map(|[red, green, blue]| {
            [red, green, blue, 0xFF].map(|level| f32::from(level) / 255.0)
        });
        let (area, [width, height]) = (scene.layout.picture.0, scene.layout.size.map(|n| n as f32));
        let (x, y) = (|x: f32| x / width * 2.0 - 1.0, |y: f32| 1.0 - y / height * 2.0);
        let rest = [
            [x(area.left()), y(area.top()), x(area.right()), y(area.bottom())],
            [
                area.width() / picture.width as f32,
                area.height() / picture.height as f32,
                f32::from(scene.is_pal),
                f32::from(self.window_format.is_srgb()),
            ],
        ];
        palette.iter().chain(&rest).flatten().flat_map(|number| number.to_ne_bytes()).collect()
    }

    fn compile(&self, device: &wgpu::Device, source: &str) -> Pipelines {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[&self.layout],
            ..Default::default()
        });
        let pipeline = |vertex, fragment, format: wgpu::TextureFormat| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                multiview: None,
                cache: None,
            })
        };
        Pipelines {
            colour: pipeline("whole_texture", "colour", COLOURS),
            enlarge: pipeline("area_of_window", "enlarge", self.window_format),
        }
    }

    fn new_textures(&self, device: &wgpu::Device, size: wgpu::Extent3d) -> Textures {
        let texture = |format, usage| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: Usage::TEXTURE_BINDING | usage,
                view_formats: &[],
            })
        };
        let bilinear = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let reading = |view: &wgpu::TextureView| {
            let resources = [
                self.look.as_entire_binding(),
                wgpu::BindingResource::TextureView(view),
                wgpu::BindingResource::Sampler(&bilinear),
            ];
            let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
            let entries: &Vec<_> = &(0..).zip(resources).map(entry).collect();
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layout,
                entries,
            })
        };
        let numbers = texture(wgpu::TextureFormat::R8Unorm, Usage::COPY_DST);
        let colours = texture(COLOURS, Usage::RENDER_ATTACHMENT).create_view(&Default::default());
        Textures {
            reading_numbers: reading(&numbers.create_view(&Default::default())),
            reading_colours: reading(&colours),
            numbers,
            colours,
        }
    }
}

fn draw_on(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    source: &wgpu::BindGroup,
) -> wgpu::RenderPass<'static> {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
        store: wgpu::StoreOp::Store,
    };
    let target =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let description =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
    let mut pass = encoder.begin_render_pass(&description).forget_lifetime();
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, source, &[]);
    pass.draw(0..4, 0..1);
    pass
}
