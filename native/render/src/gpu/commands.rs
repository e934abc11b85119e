use super::timing::Timer;
use super::{Bindings, Gpu, Shader, Submission};
use crate::Result;

/// Passes recorded for one submission. Each is timed under its entry point's name.
pub struct Commands {
    pub gpu: Gpu,
    pub encoder: wgpu::CommandEncoder,
    pub(super) uniforms: Uniforms,
    pub(super) timer: Timer,
}

/// The workgroups of 8 by 8 threads that cover an image.
pub fn tiles(width: u32, height: u32) -> [u32; 3] {
    [width.div_ceil(8), height.div_ceil(8), 1]
}

impl Commands {
    pub fn new(gpu: &Gpu) -> Self {
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Self { gpu: gpu.clone(), encoder, uniforms: Uniforms::default(), timer: Timer::new(gpu) }
    }

    pub fn dispatch(&mut self, shader: &Shader, bindings: &Bindings, [x, y, z]: [u32; 3]) -> Result<()> {
        self.begin(shader, bindings).map(|mut pass| pass.dispatch_workgroups(x, y, z))
    }

    /// Takes the counts of workgroups from a buffer, `offset` bytes in.
    pub fn dispatch_indirect(
        &mut self,
        shader: &Shader,
        bindings: &Bindings,
        counts: &wgpu::Buffer,
        offset: u64,
    ) -> Result<()> {
        self.begin(shader, bindings).map(|mut pass| pass.dispatch_workgroups_indirect(counts, offset))
    }

    fn begin(&mut self, shader: &Shader, bindings: &Bindings) -> Result<wgpu::ComputePass<'_>> {
        let kernel = self.gpu.kernel(shader)?;
        let groups = kernel.interface.bind(&self.gpu, bindings, &mut self.uniforms)?;
        let timestamp_writes =
            self.timer.next(shader.entry).map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
        let mut pass = self
            .encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(shader.entry), timestamp_writes });
        pass.set_pipeline(&kernel.pipeline);
        for (index, group) in (0..).zip(&groups) {
            pass.set_bind_group(index, group, &[]);
        }
        Ok(pass)
    }

    /// Runs at least `count` threads in workgroups of 64. The shader numbers them with `thread_index`.
    pub fn dispatch_threads(&mut self, shader: &Shader, bindings: &Bindings, count: u32) -> Result<()> {
        const ROW: u32 = 1 << 15;
        let groups = count.div_ceil(64);
        self.dispatch(shader, bindings, [groups.min(ROW), groups.div_ceil(ROW), 1])
    }

    /// Hands the passes so far to the GPU, so that long work is no single submission. [`Self::submit`] times them all.
    pub fn flush(&mut self) -> Result<()> {
        std::mem::take(&mut self.uniforms).flush(&self.gpu);
        let next = self.gpu.device.create_command_encoder(&Default::default());
        self.gpu.queue.submit([std::mem::replace(&mut self.encoder, next).finish()]);
        self.gpu.check()
    }

    pub fn submit(mut self) -> Result<Submission> {
        self.uniforms.flush(&self.gpu);
        let times = self.timer.resolve(&self.gpu, &mut self.encoder);
        let index = self.gpu.queue.submit([self.encoder.finish()]);
        self.gpu.check()?;
        Ok(Submission::new(self.gpu, index, times))
    }
}

/// Packs a submission's uniforms into few buffers.
#[derive(Default)]
pub(super) struct Uniforms {
    pages: Vec<(wgpu::Buffer, Vec<u8>)>,
}

impl Uniforms {
    const PAGE: usize = 1 << 15;
    /// The largest offset alignment that an adapter may ask for.
    const ALIGNMENT: usize = 256;

    pub fn push(&mut self, gpu: &Gpu, bytes: &[u8]) -> (wgpu::Buffer, u64) {
        let size = bytes.len().next_multiple_of(Self::ALIGNMENT);
        if self.pages.last().is_none_or(|(_, used)| used.len() + size > Self::PAGE) {
            let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("uniforms"),
                size: Self::PAGE.max(size) as u64,
                usage: wgpu::BufferUsages::UNIFORM
                    | wgpu::BufferUsages::STORAGE
                    | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            self.pages.push((buffer, Vec::new()));
        }
        let (buffer, used) = self.pages.last_mut().expect("a page was just added");
        let offset = used.len();
        used.extend_from_slice(bytes);
        used.resize(offset + size, 0);
        (buffer.clone(), offset as u64)
    }

    fn flush(&self, gpu: &Gpu) {
        for (buffer, bytes) in &self.pages {
            gpu.queue.write_buffer(buffer, 0, bytes);
        }
    }
}
