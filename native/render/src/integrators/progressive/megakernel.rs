//! The megakernel: each thread follows one path after another from start to end.

use glam::Vec4;

use super::Techniques;
use super::chunks::{Chunk, PIXELS_IN_TILE, useful_capacity};
use crate::frame_context::FrameContext;
use crate::gpu::{Array, Define, PassList, Shader, Workgroups};
use crate::integrators::tasks::Tasks;

/// In a chunk: 2 million paths, whose results take 34 MB.
const MOST_TILES: u32 = 1 << 15;

const MODULE: &str = "progressive/megakernel";

pub(super) fn shader(frame: &FrameContext, techniques: Techniques) -> Shader {
    techniques.path_shader(frame, MODULE, "path_trace").or_with([(Define::Guiding, true)].into())
}

/// In tiles' worth of paths.
pub(super) fn capacity(frame: &FrameContext) -> u32 {
    useful_capacity(frame).min(MOST_TILES)
}

pub(super) fn record(
    passes: &mut PassList,
    frame: &FrameContext,
    techniques: Techniques,
    counters: &wgpu::Buffer,
    chunks: &[Chunk],
) {
    let radiance = Array::<Vec4>::transient("the paths' results", capacity(frame) * PIXELS_IN_TILE);
    for chunk in chunks {
        let mut shared = frame.bindings.clone();
        shared.uniform("chunk", chunk).write("slot_radiance", &radiance);
        Tasks::start_over(passes, counters);
        let limits = Tasks::Samples.limits(&passes.gpu, chunk.tiles * chunk.samples * PIXELS_IN_TILE);
        limits.record(passes, shader(frame, techniques), &shared);
        passes
            .compute(Shader::new(MODULE, "add_slots"), Workgroups::Direct([chunk.tiles, 1, 1]))
            .import(&shared);
    }
}
