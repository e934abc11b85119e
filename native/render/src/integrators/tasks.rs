//! Passes of persistent threads, which take their tasks from a counter: `path/tasks.wesl`.

use glam::UVec2;

use super::counters::TASK_COUNTERS;
use crate::gpu::{Bindings, Gpu, PassList, Shader, Workgroups, shader_struct};

shader_struct! { "path/tasks",
    pub struct TaskLimits {
        counter: u32,
        for_a_thread: u32,
        workgroups: u32,
    }
}

/// About as many as the largest GPUs run at once.
const MOST_THREADS: u32 = 1 << 18;
/// Every adapter dispatches this many in a row.
const MOST_WORKGROUPS: u32 = 65_535;

/// Each has a counter of its own, so that one clear serves a whole frame.
#[derive(Clone, Copy)]
pub enum Tasks {
    Samples,
    PrimaryHits,
    Mirrors,
    KeyShadows,
    KeyEdges,
    Probes,
    Haze,
    /// These two have one for each round.
    DirectLight(u32),
    Paths(u32),
}

impl Tasks {
    /// Its counter's word, and how many a thread takes where loops are limited.
    fn counter_and_share(self) -> (u32, u32) {
        match self {
            Self::Samples => (0, 1),
            Self::PrimaryHits => (1, 4),
            Self::Mirrors => (2, 4),
            Self::KeyShadows => (3, 4),
            Self::KeyEdges => (4, 4),
            Self::Probes => (5, 4),
            Self::Haze => (6, 4),
            Self::DirectLight(round) => (7 + 3 * round, 4),
            Self::Paths(round) => (8 + 3 * round, 16),
        }
    }

    /// For up to `count` of them.
    pub fn limits(self, gpu: &Gpu, count: u32) -> TaskLimits {
        let (counter, share) = self.counter_and_share();
        if !gpu.workarounds().limits_loops {
            return TaskLimits {
                counter,
                for_a_thread: u32::MAX,
                workgroups: count.min(MOST_THREADS).div_ceil(64),
            };
        }
        let for_a_thread = share.max(count.div_ceil(64 * MOST_WORKGROUPS));
        TaskLimits { counter, for_a_thread, workgroups: count.div_ceil(64 * for_a_thread) }
    }

    /// For one in each pixel of that many images.
    pub fn tiled(self, gpu: &Gpu, size: UVec2, layers: u32) -> TaskLimits {
        self.limits(gpu, 64 * layers * ((size + 7) / 8).element_product())
    }

    /// For another pass of the same tasks.
    pub fn start_over(passes: &mut PassList, counters: &wgpu::Buffer) {
        passes.clear(counters, Some(size_of::<[u32; TASK_COUNTERS]>() as u64));
    }
}

impl TaskLimits {
    /// Adds the pass, which imports `shared`.
    pub fn record<'a>(self, passes: &'a mut PassList, shader: Shader, shared: &Bindings) -> &'a mut Bindings {
        passes
            .compute(shader, Workgroups::Threads(64 * self.workgroups))
            .import(shared)
            .uniform("task_limits", &self)
    }
}
