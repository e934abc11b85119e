//! A picture on the GPU.

use glam::Vec4;
use sunfleck_scene::check;

use crate::Result;
use crate::gpu::{Array, Gpu, PassList, Resource};

/// Linear radiance, premultiplied by alpha, top row first. Clones share it.
#[derive(Clone)]
pub struct Radiance {
    pub(crate) gpu: Gpu,
    pub(crate) size: [u32; 2],
    pub(crate) sums: Array<Vec4>,
    /// Turns the sums into means.
    pub(crate) divisor: f32,
}

impl Radiance {
    pub fn new(gpu: &Gpu, size: [u32; 2], pixels: &[[f32; 4]]) -> Result<Self> {
        check::image_size("radiance", size[0], size[1], pixels.len())?;
        Ok(Self { sums: (&gpu.buffer_from("the picture", pixels)?).into(), ..Self::unwritten(gpu, size) })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// It is black, and takes memory once a pass uses it.
    pub(crate) fn unwritten(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self { gpu: gpu.clone(), size, sums: Array::zeroed("the picture", size[0] * size[1]), divisor: 1.0 }
    }

    /// Into a buffer of its own, which later rendering leaves alone.
    pub fn copy(&self) -> Result<Self> {
        let (bytes, mut passes) = (16 * self.pixel_count() as u64, PassList::new(&self.gpu));
        let sums = self.gpu.buffer("the picture", bytes)?;
        passes.copy_buffer(&self.sums, &sums, bytes);
        passes.submit().map(|_| Self { sums: (&sums).into(), ..self.clone() })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub async fn read(&self) -> Result<Vec<[f32; 4]>> {
        if Resource::from(&self.sums).range().is_none() {
            return Ok(vec![[0.0; 4]; self.pixel_count()]);
        }
        let sums = self.gpu.read::<[f32; 4]>(&self.sums, self.pixel_count()).await?;
        Ok(sums.into_iter().map(|sum| sum.map(|value| value / self.divisor)).collect())
    }

    pub(crate) fn scale(&self) -> f32 {
        1.0 / self.divisor
    }

    fn pixel_count(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }
}
