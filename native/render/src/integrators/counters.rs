//! Totals that shaders keep: `path/counters.wesl` has the layout.

use crate::Result;
use crate::gpu::{Gpu, PassTime};

/// Before the lanes.
pub const TASK_COUNTERS: usize = 64;
const LANES: usize = 64;

/// Totals since accumulation last restarted. After a frame of another mode, those of that frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    /// The most that any pixel has.
    pub samples: u32,
    /// Those of each tile of 8 by 8 pixels, along rows. Empty if all pixels were sampled alike.
    pub tile_samples: Vec<u32>,
    pub rays: u64,
    /// Dropped from the picture. Anything but 0 is a fault, or a light too bright for floats.
    pub non_finite_samples: u64,
    /// Ran out of steps among the shapes, and were taken to miss them.
    pub unfinished_rays: u64,
    /// Empty where the adapter has no timestamps.
    pub passes: Vec<PassTime>,
    pub gpu_bytes: u64,
    /// Those of the last realtime or raster frame. Otherwise 0.
    pub trace_pixels: u32,
    pub render_scale: f32,
}

pub fn counter_buffer(gpu: &Gpu) -> Result<wgpu::Buffer> {
    gpu.buffer("the ray counters", size_of::<[u32; TASK_COUNTERS + 4 * LANES]>() as u64)
}

impl Statistics {
    /// Samples a pixel, over a picture of that size.
    pub fn mean_samples(&self, [width, height]: [u32; 2]) -> f64 {
        if self.tile_samples.is_empty() {
            return self.samples.into();
        }
        let (across, side) =
            (width.div_ceil(8), |tile: u32, whole: u32| f64::from((whole - 8 * tile).min(8)));
        let paths = |(tile, &count): (u32, &u32)| {
            f64::from(count) * side(tile % across, width) * side(tile / across, height)
        };
        (0..).zip(&self.tile_samples).map(paths).sum::<f64>() / (f64::from(width) * f64::from(height))
    }

    pub(crate) async fn count(&mut self, gpu: &Gpu, counters: &wgpu::Buffer) -> Result<()> {
        for [low, high, non_finite, unfinished] in
            gpu.read::<[u32; 4]>(counters, TASK_COUNTERS / 4 + LANES).await?.split_off(TASK_COUNTERS / 4)
        {
            self.rays += u64::from(high) << 32 | u64::from(low);
            self.non_finite_samples += u64::from(non_finite);
            self.unfinished_rays += u64::from(unfinished);
        }
        Ok(())
    }
}
