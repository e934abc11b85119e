//! A finished picture on the GPU.

use sunfleck_scene::check;

use crate::gpu::Commands;
use crate::{Display, DisplaySettings, Gpu, Result};

/// Linear radiance in a buffer of its own, which later rendering leaves alone.
pub struct Radiance {
    gpu: Gpu,
    size: [u32; 2],
    sums: wgpu::Buffer,
    /// Turns the sums into means.
    divisor: f32,
}

impl Radiance {
    pub fn new(gpu: &Gpu, size: [u32; 2], pixels: &[[f32; 4]]) -> Result<Self> {
        check::image_size("radiance", size[0], size[1], pixels.len())?;
        Ok(Self { gpu: gpu.clone(), size, sums: gpu.buffer_from("the picture", pixels)?, divisor: 1.0 })
    }

    pub(crate) fn copy(gpu: &Gpu, size: [u32; 2], source: &wgpu::Buffer, divisor: f32) -> Result<Self> {
        let (sums, mut commands) = (gpu.buffer("the picture", source.size())?, Commands::new(gpu));
        commands.encoder.copy_buffer_to_buffer(source, 0, &sums, 0, source.size());
        commands.submit()?;
        Ok(Self { gpu: gpu.clone(), size, sums, divisor })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Premultiplied by alpha, top row first.
    pub fn read(&self) -> Result<Vec<[f32; 4]>> {
        let sums = self.gpu.read::<[f32; 4]>(&self.sums, self.size[0] as usize * self.size[1] as usize)?;
        Ok(sums.into_iter().map(|sum| sum.map(|value| value / self.divisor)).collect())
    }

    /// Display pixels in sRGB with straight alpha, top row first.
    pub fn tone_map(&self, settings: &DisplaySettings) -> Result<Vec<[u8; 4]>> {
        let (mut display, mut commands) = (Display::new(&self.gpu)?, Commands::new(&self.gpu));
        display.record(&mut commands, &self.sums, 1.0 / self.divisor, self.size, settings, 1.0)?;
        commands.submit()?;
        self.gpu.read_texture(display.output().texture())
    }
}
