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

const LABEL: &str = "the picture";

/// A `vec4f` a pixel.
pub struct SumBuffers {
    bytes: u64,
    /// `None` before the first sample, as the other modes take none.
    pub total: Option<wgpu::Buffer>,
    /// The recent and the carried part. Until the first carry, samples go straight into the total.
    parts: Option<[wgpu::Buffer; 2]>,
}

impl SumBuffers {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Result<Self> {
        let bytes = u64::from(width) * u64::from(height) * 16;
        gpu.check_buffer_size(LABEL, bytes).map(|()| Self { bytes, total: None, parts: None })
    }

    pub fn clear(&mut self, passes: &mut PassList) {
        self.total.iter().for_each(|total| passes.clear(total, None));
        self.parts = None;
    }

    pub fn total(&mut self, gpu: &Gpu) -> Result<wgpu::Buffer> {
        let total = self.total.take().map_or_else(|| gpu.buffer(LABEL, self.bytes), Ok)?;
        Ok(self.total.insert(total).clone())
    }

    /// Where samples are added.
    pub fn recent(&mut self, gpu: &Gpu) -> Result<wgpu::Buffer> {
        self.parts.clone().map_or_else(|| self.total(gpu), |[recent, _]| Ok(recent))
    }

    pub async fn read(&self, gpu: &Gpu, pixels: usize, samples: u32) -> Result<Sums> {
        let (recent, carried) = match (&self.parts, &self.total) {
            (Some([recent, carried]), _) => {
                (gpu.read(recent, pixels).await?, gpu.read(carried, pixels).await?)
            }
            (None, Some(total)) => (gpu.read(total, pixels).await?, Vec::new()),
            (None, None) => (vec![[0.0; 4]; pixels], Vec::new()),
        };
        Ok(Sums { samples, recent, carried })
    }

    pub fn restore(&mut self, gpu: &Gpu, Sums { recent, carried, .. }: &Sums) -> Result<()> {
        let parts = || Result::Ok([gpu.buffer(LABEL, self.bytes)?, gpu.buffer_from(LABEL, carried)?]);
        self.parts = (!carried.is_empty()).then(parts).transpose()?;
        gpu.queue.write_buffer(&self.recent(gpu)?, 0, bytemuck::cast_slice(recent));
        self.add_up(gpu)
    }

    /// With `tiles`, only in those that are sampled.
    pub fn carry(&mut self, gpu: &Gpu, tiles: Option<&Bindings>) -> Result<()> {
        let mut passes = PassList::new(gpu);
        if self.parts.is_none() {
            self.parts = Some([gpu.buffer(LABEL, self.bytes)?, gpu.buffer(LABEL, self.bytes)?]);
            passes.copy_buffer(&self.total(gpu)?, &self.recent(gpu)?, self.bytes);
        }
        self.submit(passes, "carry_sums", tiles)
    }

    /// Brings the total up to date.
    pub fn add_up(&mut self, gpu: &Gpu) -> Result<()> {
        self.submit(PassList::new(gpu), "add_up_sums", None)
    }

    fn submit(&mut self, mut passes: PassList, entry: &'static str, tiles: Option<&Bindings>) -> Result<()> {
        let total = self.total(&passes.gpu)?;
        let Some([recent, carried]) = &self.parts else { return Ok(()) };
        let shader = Shader::new("progressive/sums", entry).with(Define::Adaptive, tiles.is_some());
        passes
            .compute(shader, threads((self.bytes / 16) as u32))
            .import(tiles.unwrap_or(&Bindings::default()))
            .write("recent_sums", recent)
            .write("carried_sums", carried)
            .write("total_sums", &total);
        passes.submit().map(drop)
    }
}
