//! Cuts a batch of samples into the chunks whose paths are in flight at once.

use std::ops::Range;

use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Gpu, shader_struct};

shader_struct! { "progressive/chunk",
    pub struct Chunk {
        pub first_tile: u32,
        pub tiles: u32,
        pub first_sample: u32,
        pub samples: u32,
    }
}

pub const PIXELS_IN_TILE: u32 = 64;
/// More at once would only make a small picture take more memory.
const MOST_SAMPLES: u32 = 64;

/// The tiles that a batch samples, along rows.
pub struct SampledTiles(Vec<u32>);

impl SampledTiles {
    /// Adds them to the frame. `is_sampled` has a value for each tile of the picture, unless all are sampled.
    pub fn new(gpu: &Gpu, frame: &mut FrameContext, is_sampled: Option<&[bool]>) -> Result<Self> {
        let grid = (frame.view.size + 7) / 8;
        let tiles: Vec<u32> = (0..grid.element_product())
            .filter(|&tile| is_sampled.is_none_or(|tiles| tiles[tile as usize]))
            .map(|tile| (tile % grid.x) | (tile / grid.x) << 16)
            .collect();
        frame.bindings.read("chunk_tiles", &gpu.buffer_from("the sampled tiles", &tiles)?);
        Ok(Self(tiles))
    }

    /// None has over `capacity` tiles' worth of paths. A pixel's samples come in their order.
    pub fn chunks(&self, rows: Range<u32>, samples: Range<u32>, capacity: u32) -> Vec<Chunk> {
        let [start, end] =
            [rows.start, rows.end].map(|row| self.0.partition_point(|tile| 8 * (tile >> 16) < row) as u32);
        let step = (samples.len() as u32).min(MOST_SAMPLES).min(capacity);
        // Equal ones, as the last paths of each leave most of the GPU idle.
        let length = (end - start).div_ceil((end - start).div_ceil(capacity / step).max(1)).max(1);
        let of_samples = |first_sample| {
            let samples = step.min(samples.end - first_sample);
            let chunk = move |first_tile| Chunk {
                first_tile,
                tiles: length.min(end - first_tile),
                first_sample,
                samples,
            };
            (start..end).step_by(length as usize).map(chunk)
        };
        samples.clone().step_by(step as usize).flat_map(of_samples).collect()
    }
}

/// The most tiles' worth of paths that a chunk of this picture can have.
pub fn useful_capacity(frame: &FrameContext) -> u32 {
    ((frame.view.size + 7) / 8).element_product().saturating_mul(MOST_SAMPLES)
}
