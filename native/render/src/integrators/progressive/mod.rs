//! The progressive mode: sums of samples, kept for as long as the picture stays the same.

mod sums;
mod wavefront;

use std::panic::resume_unwind;

use glam::Vec3;

pub use sums::Sums;
use sums::{CARRY_INTERVAL, SumBuffers};
use wavefront::Wavefront;

use super::counters::counter_buffer;
use super::{Outputs, RawRadiance};
use crate::batches::{Batches, record_batch};
use crate::denoise::Guides;
use crate::frame_context::{FrameContext, FrameState};
use crate::gpu::{Gpu, PassList, PassTime, Shader, TransientPool};
use crate::gpu_scene::GpuScene;
use crate::queries::{aov_array, aov_shader};
use crate::{Pipeline, Radiance, Result};

pub struct Progressive {
    pub sums: SumBuffers,
    pub samples: u32,
    pub counters: wgpu::Buffer,
    pub times: Vec<PassTime>,
    /// The picture is of I plus this much of Q, U and V, in the shaders' frame.
    pub analyzer: Vec3,
    /// What the sums belong to.
    pub state: Option<FrameState>,
    /// `None` until the picture is denoised.
    pub guides: Option<Guides>,
    size: [u32; 2],
    batches: Batches,
    pool: TransientPool,
}

impl Progressive {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        Ok(Self {
            sums: SumBuffers::new(gpu, size)?,
            samples: 0,
            counters: counter_buffer(gpu)?,
            times: Vec::new(),
            analyzer: Vec3::ZERO,
            state: None,
            guides: None,
            size,
            batches: Batches::default(),
            pool: TransientPool::default(),
        })
    }

    /// Starts over if the picture would differ, and returns whether it did.
    pub fn follow(&mut self, passes: &mut PassList, state: FrameState) -> bool {
        let is_stale = self.state.replace(state) != self.state;
        if is_stale {
            // Another scene, view or setting may be far slower.
            self.batches = Batches::default();
            self.sums.clear(passes);
            passes.clear(&self.counters, None);
            (self.samples, self.times, self.guides) = (0, Vec::new(), None);
        }
        is_stale
    }

    /// Works toward `target` samples for one batch. `passes` bring the scene up to date, and are submitted first.
    pub async fn accumulate(
        &mut self,
        passes: &mut PassList,
        scene: &mut GpuScene,
        state: FrameState,
        target: u32,
    ) -> Result<u32> {
        self.follow(passes, state);
        prepare_while_compiling(passes, scene, state)?;
        passes.flush()?;
        if self.samples >= target {
            return Ok(self.samples);
        }
        let gpu = &passes.gpu;
        if self.samples > 0 && self.samples.is_multiple_of(CARRY_INTERVAL) {
            self.sums.carry(gpu)?;
        }
        let mut frame = FrameContext::new(scene, state);
        (frame.bindings.uniform("analyzer", &self.analyzer.extend(0.0)))
            .write("radiance_sums", self.sums.recent())
            .write("counters", &self.counters);
        let (first, target) =
            (state.settings.first_sample, target.min((self.samples + 1).next_multiple_of(CARRY_INTERVAL)));
        let wavefront = (state.settings.pipeline == Pipeline::Wavefront)
            .then(|| Wavefront::new(gpu, &frame))
            .transpose()?;
        let record = |passes: &mut PassList, rows, samples| {
            passes.use_pool(&self.pool);
            match &wavefront {
                Some(wavefront) => wavefront.record(passes, rows, samples),
                None => record_batch(passes, megakernel(&frame), &frame, rows, samples),
            }
        };
        let wanted = first + self.samples..first.saturating_add(target);
        self.samples = self.batches.run(gpu, frame.view.size, wanted, &mut self.times, record).await? - first;
        self.sums.add_up(gpu).map(|()| self.samples)
    }

    pub fn record(&self, passes: &mut PassList, frame: &FrameContext) -> Outputs {
        let aovs = frame.wants_aovs.then(|| aov_array(frame)).inspect(|aovs| {
            let mut frame = frame.clone();
            frame.bindings.write("aov_texels", aovs);
            record_batch(passes, aov_shader(&frame), &frame, 0..self.size[1], 0..1);
        });
        Outputs { radiance: RawRadiance::Accumulated(self.radiance(&passes.gpu)), motion: None, aovs }
    }

    pub fn radiance(&self, gpu: &Gpu) -> Radiance {
        Radiance {
            gpu: gpu.clone(),
            size: self.size,
            sums: (&self.sums.total).into(),
            divisor: self.samples.max(1) as f32,
        }
    }
}

/// Builds a new scene's trees while the shader compiles, as each takes a good part of a second.
fn prepare_while_compiling(passes: &mut PassList, scene: &mut GpuScene, state: FrameState) -> Result<()> {
    let likely = scene
        .likely_tracer_defines(state.settings.tracer)
        .filter(|_| state.settings.pipeline != Pipeline::Wavefront);
    let (gpu, shader) = (
        passes.gpu.clone(),
        likely.map(|likely| megakernel(&FrameContext::new(scene, state)).defines(likely)),
    );
    std::thread::scope(|scope| {
        let compiling = shader.map(|shader| scope.spawn(move || gpu.compile(shader)));
        scene.prepare_tracing(passes, state.settings.tracer)?;
        compiling.map_or(Ok(()), |thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

fn megakernel(frame: &FrameContext) -> Shader {
    frame.transport_shader("progressive/megakernel", "path_trace")
}
