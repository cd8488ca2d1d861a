//! Runs a WGSL function over many inputs.

use std::sync::mpsc;

use anyhow::Context;
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt, DownloadBuffer};

/// One input, or one result.
pub type Words = [u32; 4];

const GROUP: usize = 64;
const HARNESS: &str = "
    @group(0) @binding(1) var<storage, read_write> items: array<vec4u>;

    @compute @workgroup_size(64)
    fn main(@builtin(global_invocation_id) id: vec3u) {
        if id.x < arrayLength(&items) {
            items[id.x] = probe(items[id.x]);
        }
    }";

pub struct Gpu {
    pub name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gpu {
    pub fn open() -> anyhow::Result<Self> {
        let instance = wgpu::Instance::default();
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .context("there is no GPU; Debian's mesa-vulkan-drivers has one in software")?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        Ok(Self { name: adapter.get_info().name, device, queue })
    }

    /// The `sources` define `fn probe(item: vec4u) -> vec4u`, which uses a uniform at binding 0.
    pub fn compile(&self, sources: &[&str]) -> wgpu::ComputePipeline {
        let source = sources.concat() + HARNESS;
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }

    pub fn run(
        &self,
        pipeline: &wgpu::ComputePipeline,
        uniform: &[u8],
        items: &[Words],
    ) -> anyhow::Result<Vec<Words>> {
        let buffer = |contents, usage| {
            self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let uniform = buffer(uniform, BufferUsages::UNIFORM);
        let storage =
            buffer(bytemuck::cast_slice(items), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: storage.as_entire_binding() },
            ],
        });

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(items.len().div_ceil(GROUP) as u32, 1, 1);
        drop(pass);
        self.queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        DownloadBuffer::read_buffer(&self.device, &self.queue, &storage.slice(..), move |bytes| {
            let words = bytes.map(|bytes| bytemuck::cast_slice::<u8, Words>(&bytes).to_vec());
            sender.send(words).expect("the receiver waits");
        });
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(receiver.recv()??)
    }
}
