//! The wavefront pipeline: paths wait in buffers, and each dispatch advances those that are left by a bounce.

use super::Techniques;
use super::chunks::{Chunk, PIXELS_IN_TILE, useful_capacity};
use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Array, Gpu, PassList, Shader, Workgroups, shader_types};

/// A tile is a workgroup, and every adapter dispatches this many in a row.
const MOST_TILES: u64 = 65_535;
/// Of the two dispatches in a `QueueSize`.
const FOR_PATHS: u64 = 0;
const FOR_BLOCKS: u64 = 16;

const MODULE: &str = "progressive/wavefront";

shader_types!(QueuedPath, QueueSize);

pub struct Wavefront<'a> {
    frame: &'a FrameContext<'a>,
    /// The tiles' worth of paths that the queues hold at once.
    pub capacity: u32,
    techniques: Techniques,
}

impl<'a> Wavefront<'a> {
    pub(super) fn new(gpu: &Gpu, frame: &'a FrameContext, techniques: Techniques) -> Result<Self> {
        let shader = techniques.path_shader(frame, MODULE, "advance_paths");
        let path_bytes = gpu.stride(shader, "queued_paths")?.unwrap_or(1);
        // Nine bytes more cover a path's place in both queues, and its share of the blocks.
        let paths = (frame.state.settings.wavefront_bytes / (path_bytes + 9))
            .min(gpu.report().max_buffer_bytes / path_bytes);
        let useful = u64::from(useful_capacity(frame));
        Ok(Self {
            frame,
            techniques,
            capacity: (paths / u64::from(PIXELS_IN_TILE)).clamp(1, useful.min(MOST_TILES)) as u32,
        })
    }

    pub fn record(&self, passes: &mut PassList, chunk: &Chunk) {
        let (label, slots) = ("the wavefront's paths", self.capacity * PIXELS_IN_TILE);
        let mut shared = self.frame.bindings.clone();
        shared.uniform("chunk", chunk).write("queued_paths", &Array::<QueuedPath>::transient(label, slots));
        let survivors = Array::<u32>::transient(label, slots / 1024 + 1);
        let [mut queue, mut next] = [(); 2]
            .map(|()| (Array::<u32>::transient(label, slots), Array::<QueueSize>::transient(label, 1u32)));
        let (shader, bounces) = (
            |entry| self.techniques.path_shader(self.frame, MODULE, entry),
            self.frame.state.settings.bounces,
        );

        (passes
            .compute(shader("generate_paths"), Workgroups::Direct([chunk.tiles * chunk.samples, 1, 1]))
            .import(&shared))
        .write("next_path_queue", &queue.0)
        .write("next_queue_size", &queue.1);
        for vertex in 0..=bounces {
            let indirect = |offset| Workgroups::Indirect((&queue.1).into(), offset);
            (passes.compute(shader("advance_paths"), indirect(FOR_PATHS)).import(&shared))
                .uniform("finishes_paths", &u32::from(vertex == bounces))
                .read("queue_size", &queue.1)
                .write("path_queue", &queue.0);
            for entry in ["count_survivors", "compact_queue"].into_iter().filter(|_| vertex < bounces) {
                passes
                    .compute(Shader::new("progressive/queue", entry), indirect(FOR_BLOCKS))
                    .read("queue_size", &queue.1)
                    .write("path_queue", &queue.0)
                    .write("block_survivors", &survivors)
                    .write("next_path_queue", &next.0)
                    .write("next_queue_size", &next.1);
            }
            (queue, next) = (next, queue);
        }
        passes.compute(shader("reduce_paths"), Workgroups::Direct([chunk.tiles, 1, 1])).import(&shared);
    }
}
