//! Adaptive sampling on the GPU. A tile's sums are those that an even render of as many samples would have.

use glam::UVec2;

use super::schedule::{NoiseTarget, Schedule};
use crate::gpu::{Bindings, Gpu, PassList, Shader, shader_struct, tiles};
use crate::{DisplaySettings, Radiance, Result};

shader_struct! { "progressive/tiles",
    struct Tile {
        samples: u32,
        is_sampled: u32,
    }
}

const LABEL: &str = "adaptive sampling";

pub struct Adaptive {
    pub schedule: Schedule,
    /// The tiles of the last batch.
    pub sampled: Vec<bool>,
    size: UVec2,
    tiles: wgpu::Buffer,
    means: wgpu::Buffer,
    earlier: wgpu::Buffer,
    noise: wgpu::Buffer,
}

impl Adaptive {
    pub fn new(gpu: &Gpu, size: [u32; 2], target: Option<NoiseTarget>) -> Result<Self> {
        let schedule = Schedule::new(size.into(), target);
        let (count, picture) = (schedule.counts.len() as u64, 16 * u64::from(size[0]) * u64::from(size[1]));
        Ok(Self {
            sampled: vec![true; schedule.counts.len()],
            schedule,
            size: size.into(),
            tiles: gpu.buffer(LABEL, count * size_of::<Tile>() as u64)?,
            means: gpu.buffer(LABEL, picture)?,
            earlier: gpu.buffer(LABEL, picture)?,
            noise: gpu.buffer(LABEL, 4 * count)?,
        })
    }

    /// Tells shaders the counts, and which tiles are sampled.
    pub fn upload(&self, gpu: &Gpu) -> Bindings {
        let tiles: Vec<_> = (self.schedule.counts.iter().zip(&self.sampled))
            .map(|(&samples, &is_sampled)| Tile { samples, is_sampled: is_sampled.into() })
            .collect();
        gpu.queue.write_buffer(&self.tiles, 0, bytemuck::cast_slice(&tiles));
        let mut bindings = Bindings::default();
        bindings.uniform("tiled_size", &self.size).read("sampled_tiles", &self.tiles);
        bindings
    }

    /// Ends a batch that took the sampled tiles to `count` samples.
    pub async fn finish_batch(&mut self, gpu: &Gpu, sums: &wgpu::Buffer, count: u32) -> Result<()> {
        let counts = self.schedule.counts.iter_mut().zip(&self.sampled);
        counts.filter(|(_, is_sampled)| **is_sampled).for_each(|(samples, _)| *samples = count);
        let (bindings, mut passes) = (self.upload(gpu), PassList::new(gpu));
        (passes
            .compute(Shader::new("progressive/noise", "average_tiles"), tiles(self.size, 1))
            .import(&bindings))
        .read("tiled_sums", sums)
        .write("tiled_means", &self.means);
        passes.submit()?;
        if let Some(NoiseTarget { exposure, auto_exposure, tone_mapping, .. }) =
            self.schedule.measures_at(count)
        {
            let display = DisplaySettings { exposure, auto_exposure, tone_mapping, ..Default::default() };
            let pixels = self.radiance(gpu).to_display_as(&display, wgpu::TextureFormat::Rgba32Float)?;
            let (shader, mut passes) =
                (Shader::new("progressive/noise", "measure_noise"), PassList::new(gpu));
            (passes.compute(shader, tiles(self.schedule.grid, 1)).import(&bindings))
                .read("judged_pixels", &pixels)
                .write("earlier_pixels", &self.earlier)
                .write("tile_noise", &self.noise);
            passes.submit()?;
            self.schedule.noise = gpu.read(&self.noise, self.sampled.len()).await?;
        }
        self.schedule.plan();
        Ok(())
    }

    pub fn radiance(&self, gpu: &Gpu) -> Radiance {
        Radiance { gpu: gpu.clone(), size: self.size.into(), sums: (&self.means).into(), divisor: 1.0 }
    }
}
