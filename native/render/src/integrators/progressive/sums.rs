//! Each pixel's sum of samples. `progressive/sums.wesl` says why a long one is kept in two parts.

use crate::Result;
use crate::gpu::{Bindings, Define, Gpu, PassList, Shader, threads};

/// The samples between one carry and the next. Saved sums resume to the same bits only while this stays the same.
pub const CARRY_INTERVAL: u32 = 1024;

/// All that accumulation needs in order to carry on. A pixel's sum is that of its two parts.
pub struct Sums {
    pub samples: u32,
    /// Premultiplied RGBA, top row first.
    pub recent: Vec<[f32; 4]>,
    /// Empty until the first carry.
    pub carried: Vec<[f32; 4]>,
}

/// A `vec4f` a pixel.
pub struct SumBuffers {
    pub total: wgpu::Buffer,
    /// The recent and the carried part. Until the first carry, samples go straight into the total.
    parts: Option<[wgpu::Buffer; 2]>,
}

impl SumBuffers {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Result<Self> {
        Ok(Self { total: gpu.buffer("the picture", u64::from(width) * u64::from(height) * 16)?, parts: None })
    }

    pub fn clear(&mut self, passes: &mut PassList) {
        passes.clear(&self.total, None);
        self.parts = None;
    }

    /// Where samples are added.
    pub fn recent(&self) -> &wgpu::Buffer {
        self.parts.as_ref().map_or(&self.total, |[recent, _]| recent)
    }

    pub async fn read(&self, gpu: &Gpu, pixels: usize, samples: u32) -> Result<Sums> {
        let carried = match &self.parts {
            Some([_, carried]) => gpu.read(carried, pixels).await?,
            None => Vec::new(),
        };
        Ok(Sums { samples, recent: gpu.read(self.recent(), pixels).await?, carried })
    }

    pub fn restore(&mut self, gpu: &Gpu, Sums { recent, carried, .. }: &Sums) -> Result<()> {
        let parts = || {
            Result::Ok([
                gpu.buffer("the picture", self.total.size())?,
                gpu.buffer_from("the picture", carried)?,
            ])
        };
        self.parts = (!carried.is_empty()).then(parts).transpose()?;
        gpu.queue.write_buffer(self.recent(), 0, bytemuck::cast_slice(recent));
        self.add_up(gpu)
    }

    /// With `tiles`, only in those that are sampled.
    pub fn carry(&mut self, gpu: &Gpu, tiles: Option<&Bindings>) -> Result<()> {
        let (bytes, mut passes) = (self.total.size(), PassList::new(gpu));
        if self.parts.is_none() {
            self.parts = Some([gpu.buffer("the picture", bytes)?, gpu.buffer("the picture", bytes)?]);
            passes.copy_buffer(&self.total, self.recent(), bytes);
        }
        self.submit(passes, "carry_sums", tiles)
    }

    /// Brings the total up to date.
    pub fn add_up(&self, gpu: &Gpu) -> Result<()> {
        self.submit(PassList::new(gpu), "add_up_sums", None)
    }

    fn submit(&self, mut passes: PassList, entry: &'static str, tiles: Option<&Bindings>) -> Result<()> {
        let Some([recent, carried]) = &self.parts else { return Ok(()) };
        let shader = Shader::new("progressive/sums", entry).with(Define::Adaptive, tiles.is_some());
        passes
            .compute(shader, threads((self.total.size() / 16) as u32))
            .import(tiles.unwrap_or(&Bindings::default()))
            .write("recent_sums", recent)
            .write("carried_sums", carried)
            .write("total_sums", &self.total);
        passes.submit().map(drop)
    }
}
