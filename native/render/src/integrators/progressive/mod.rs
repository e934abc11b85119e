//! The progressive mode: sums of samples, kept for as long as the picture stays the same.

mod adaptive;
mod caustics;
mod chunks;
mod guiding;
mod megakernel;
mod schedule;
mod sums;
mod wavefront;

use std::ops::Range;
use std::panic::resume_unwind;

use glam::Vec3;

use adaptive::Adaptive;
use caustics::{CasterTriangles, Caustics};
use chunks::SampledTiles;
use guiding::Guiding;
pub use schedule::NoiseTarget;
pub use sums::Sums;
use sums::{CARRY_INTERVAL, SumBuffers};
use wavefront::Wavefront;

use super::counters::counter_buffer;
use super::{Outputs, RawRadiance};
use crate::batches::{Batches, record_batch};
use crate::denoise::Guides;
use crate::frame_context::{FrameContext, FrameState};
use crate::gpu::{Define, Gpu, PassList, PassTime, Shader, TransientPool};
use crate::gpu_scene::GpuScene;
use crate::queries::{aov_array, aov_shader};
use crate::{Pipeline, Radiance, Result};

/// How far accumulation goes.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// At least this many in every pixel.
    Samples(u32),
    Noise(NoiseTarget),
    /// The [`crate::Statistics::tile_samples`] of another picture of this size, for sums that start from nothing.
    Tiles(&'a [u32]),
}

impl Goal<'_> {
    /// The most samples that it asks of a pixel.
    pub fn samples(&self) -> u32 {
        match self {
            Self::Samples(samples) => *samples,
            Self::Noise(target) => target.max_samples,
            Self::Tiles(counts) => counts.iter().copied().max().unwrap_or_default(),
        }
    }
}

/// What a picture's kernels are specialised to, beside its scene.
#[derive(Clone, Copy)]
struct Techniques {
    has_caustics: bool,
    is_guided: bool,
    is_sketch: bool,
}

impl Techniques {
    /// A kernel that follows paths, in either pipeline.
    fn path_shader(self, frame: &FrameContext, module: &'static str, entry: &'static str) -> Shader {
        (frame.transport_shader(module, entry))
            .with(Define::Caustics, self.has_caustics)
            .with(Define::Guiding, self.is_guided)
            .with(Define::BlursCaustics, self.is_sketch)
    }
}

pub struct Progressive {
    pub sums: SumBuffers,
    /// The most that any pixel has.
    pub samples: u32,
    pub counters: wgpu::Buffer,
    pub times: Vec<PassTime>,
    /// The picture is of I plus this much of Q, U and V, in the shaders' frame.
    pub analyzer: Vec3,
    /// What the sums belong to.
    pub state: Option<FrameState>,
    /// `None` until the picture is denoised.
    pub guides: Option<Guides>,
    /// Shadow rays pass all glass in place of photons, so that one kernel is all that must compile.
    pub is_sketch: bool,
    size: [u32; 2],
    /// `None` while all pixels are sampled alike.
    adaptive: Option<Adaptive>,
    /// `None` until the picture's pilot runs are done, and then what they found.
    caustics: Option<Option<Caustics>>,
    caster_triangles: CasterTriangles,
    /// What its pilot run found.
    guiding: Option<Guiding>,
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
            is_sketch: false,
            size,
            adaptive: None,
            caustics: None,
            caster_triangles: CasterTriangles::default(),
            guiding: None,
            batches: Batches::default(),
            pool: TransientPool::default(),
        })
    }

    /// Starts over if the picture would differ, and returns whether it did.
    pub fn follow(&mut self, passes: &mut PassList, state: FrameState) -> bool {
        let is_stale = self.state.replace(state) != self.state;
        if is_stale {
            // Another scene, view or setting may be far slower.
            (self.batches, self.caustics) = (Batches::default(), None);
            self.clear(passes);
        }
        is_stale
    }

    fn clear(&mut self, passes: &mut PassList) {
        self.sums.clear(passes);
        passes.clear(&self.counters, None);
        (self.samples, self.times, self.guides) = (0, Vec::new(), None);
        self.sample_evenly();
    }

    fn sample_evenly(&mut self) {
        // The speed of a few tiles says nothing about that of all.
        if self.adaptive.take().is_some() {
            self.batches = Batches::default();
        }
    }

    /// Works toward the goal for one batch. `passes` bring the scene up to date, and are submitted first. Returns the
    /// samples of the unfinished pixels that have the fewest, or else at least [`Goal::samples`].
    pub async fn accumulate(
        &mut self,
        passes: &mut PassList,
        scene: &mut GpuScene,
        state: FrameState,
        goal: Goal<'_>,
    ) -> Result<u32> {
        self.follow(passes, state);
        self.aim(passes, goal)?;
        let mut batch = self.next_batch(goal);
        if batch.is_some() && self.caustics.is_none() {
            if Caustics::may_exist(scene, &state.settings)
                && !self.caster_triangles.are_ready(&passes.gpu, scene)
            {
                return Ok(self.samples);
            }
            let start = std::time::Instant::now();
            self.run_pilots(passes, scene, state).await?;
            log::debug!("the pilot runs took {:.1?}", start.elapsed());
        } else if passes.gpu.is_dry_run() {
            // The pilot runs may find either, so a dry run has its first batch with photons and the others without.
            self.caustics = Some(None);
        }
        if let Some((samples, _)) = &batch {
            self.refine_caustics(passes, scene, state, state.settings.first_sample + samples.start).await?;
        }
        if let Some((samples, _)) = batch.as_mut().filter(|_| scene.has_motion()) {
            samples.end = samples.start + 1;
            scene.pose(passes, Some(state.settings.first_sample + samples.start))?;
        }
        self.prepare_while_compiling(passes, scene, state)?;
        passes.flush()?;
        if let Some((samples, sampled)) = batch {
            if let Some(adaptive) = &mut self.adaptive {
                if sampled.iter().zip(&adaptive.sampled).any(|(is, was)| *is && !was) {
                    self.batches = Batches::default();
                }
                adaptive.sampled = sampled;
            }
            self.run_batch(&passes.gpu, FrameContext::new(scene, state), samples).await?;
        }
        if matches!(goal, Goal::Samples(_)) && self.is_even() {
            self.sample_evenly();
        }
        Ok(self.next_batch(goal).map_or(self.samples.max(goal.samples()), |(samples, _)| samples.start))
    }

    async fn run_pilots(
        &mut self,
        passes: &mut PassList,
        scene: &mut GpuScene,
        state: FrameState,
    ) -> Result<()> {
        let may_have_caustics = Caustics::may_exist(scene, &state.settings);
        let may_guide = Guiding::may_exist(&passes.gpu, &state.settings);
        if may_have_caustics || may_guide {
            self.pose_for_pilots(passes, scene, state)?;
        }
        let (gpu, frame) = (&passes.gpu, FrameContext::new(scene, state));
        let pilot = if may_guide { Guiding::run_pilot(gpu, &frame)? } else { None };
        if let Some(pilot) = &pilot {
            pilot.arrival().await?;
        }
        // It is learned while the photons' pilot runs go on.
        let learning = pilot.map(|pilot| std::thread::spawn(move || Guiding::plan(&pilot)));
        let caustics = match may_have_caustics {
            true => Caustics::plan(gpu, &frame, &mut self.caster_triangles).await,
            false => Ok(None),
        };
        let guiding = learning.map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        (self.guiding, self.caustics) = (guiding.transpose()?.flatten(), Some(caustics?));
        Ok(())
    }

    async fn refine_caustics(
        &mut self,
        passes: &mut PassList,
        scene: &mut GpuScene,
        state: FrameState,
        sample: u32,
    ) -> Result<()> {
        if self.caustics.iter().flatten().any(|caustics| !caustics.is_ready_for(sample)) {
            self.pose_for_pilots(passes, scene, state)?;
            for caustics in self.caustics.iter_mut().flatten() {
                caustics.refine_for(&passes.gpu, &FrameContext::new(scene, state), sample).await?;
            }
        }
        Ok(())
    }

    /// The plans must not depend on the sample that a resumed render begins with.
    fn pose_for_pilots(&self, passes: &mut PassList, scene: &mut GpuScene, state: FrameState) -> Result<()> {
        scene.pose(passes, scene.has_motion().then_some(0))?;
        self.prepare_while_compiling(passes, scene, state)?;
        passes.flush().map(drop)
    }

    /// Builds a new scene's trees while the shaders compile, as each takes a good part of a second.
    fn prepare_while_compiling(
        &self,
        passes: &mut PassList,
        scene: &mut GpuScene,
        state: FrameState,
    ) -> Result<()> {
        let mut shaders = Vec::new();
        if let Some(likely) = scene.likely_tracer_defines(state.settings.tracer) {
            let (frame, may_have_caustics) =
                (FrameContext::new(scene, state), Caustics::may_exist(scene, &state.settings));
            // Panoramas and emitters are often too wide for photons.
            let has_caustics = may_have_caustics && (frame.has(Define::Suns) || frame.has(Define::Lamps));
            if state.settings.pipeline != Pipeline::Wavefront {
                let techniques = Techniques { has_caustics, is_guided: false, is_sketch: self.is_sketch };
                shaders.push(megakernel::shader(&frame, techniques).defines(likely));
            }
            let may_guide = Guiding::may_exist(&passes.gpu, &state.settings);
            shaders.extend(may_guide.then(|| Guiding::shader(&frame).defines(likely)));
            shaders.extend(may_have_caustics.then(|| Caustics::shader(&frame).defines(likely)));
        }
        let gpu = &passes.gpu.clone();
        std::thread::scope(|scope| {
            let compiling =
                Vec::from_iter(shaders.into_iter().map(|shader| scope.spawn(move || gpu.compile(shader))));
            scene.prepare_tracing(passes, state.settings.tracer)?;
            compiling
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    }

    fn is_even(&self) -> bool {
        self.tile_samples().iter().all(|&count| count == self.samples)
    }

    /// Keeps the samples that are on the way to the goal, so that the picture does not depend on earlier goals.
    fn aim(&mut self, passes: &mut PassList, goal: Goal) -> Result<()> {
        let is_even = self.is_even();
        match (goal, &mut self.adaptive) {
            (Goal::Samples(_), None) | (Goal::Tiles(_), Some(_)) => {}
            (Goal::Samples(samples), Some(_)) if samples < self.samples => self.clear(passes),
            (Goal::Samples(_), Some(_)) if is_even => self.sample_evenly(),
            (Goal::Samples(_), Some(Adaptive { schedule, .. })) => {
                schedule.target = None;
                schedule.goals.fill(self.samples);
            }
            (Goal::Noise(target), None) if self.samples >= target.max_samples => {}
            (Goal::Noise(target), Some(adaptive)) if adaptive.schedule.target == Some(target) => {}
            (Goal::Noise(target), _) => {
                self.clear(passes);
                self.adaptive = Some(Adaptive::new(&passes.gpu, self.size, Some(target))?);
            }
            (Goal::Tiles(counts), None) => {
                self.adaptive.insert(Adaptive::new(&passes.gpu, self.size, None)?).schedule.goals =
                    counts.to_vec();
            }
        }
        Ok(())
    }

    fn next_batch(&self, goal: Goal) -> Option<(Range<u32>, Vec<bool>)> {
        match &self.adaptive {
            Some(adaptive) => adaptive.schedule.next(),
            None => (self.samples < goal.samples()).then(|| (self.samples..goal.samples(), Vec::new())),
        }
    }

    /// Adds the first of those samples, and as many more as fit in a submission.
    async fn run_batch(&mut self, gpu: &Gpu, mut frame: FrameContext<'_>, samples: Range<u32>) -> Result<()> {
        if samples.start > 0 && samples.start.is_multiple_of(CARRY_INTERVAL) {
            let tiles = self.adaptive.as_ref().map(|adaptive| adaptive.upload(gpu));
            self.sums.carry(gpu, tiles.as_ref())?;
        }
        let settings = frame.state.settings;
        (frame.bindings.uniform("analyzer", &self.analyzer.extend(0.0)))
            .uniform("guiding", &self.guiding.unwrap_or_default())
            .write("radiance_sums", &self.sums.recent(gpu)?)
            .write("counters", &self.counters);
        let (first, end) =
            (settings.first_sample, samples.end.min((samples.start + 1).next_multiple_of(CARRY_INTERVAL)));
        let mut wanted = first + samples.start..first.saturating_add(end);
        let (mut photons, mut has_caustics) = (None, false);
        if let Some(Some(caustics)) = &mut self.caustics {
            let block = caustics.block(wanted.start);
            wanted.end = wanted.end.min(block.end);
            (photons, has_caustics) = (caustics.bind(gpu, &mut frame, block)?, true);
        }
        let techniques =
            Techniques { has_caustics, is_guided: self.guiding.is_some(), is_sketch: self.is_sketch };
        let sampled = SampledTiles::new(gpu, &mut frame, self.adaptive.as_ref().map(|it| &it.sampled[..]))?;
        let wavefront = (settings.pipeline == Pipeline::Wavefront)
            .then(|| Wavefront::new(gpu, &frame, techniques))
            .transpose()?;
        let record = |passes: &mut PassList, rows, samples| {
            passes.use_pool(&self.pool);
            match &wavefront {
                Some(wavefront) => (sampled.chunks(rows, samples, wavefront.capacity).iter())
                    .for_each(|chunk| wavefront.record(passes, chunk)),
                None => {
                    let chunks = sampled.chunks(rows, samples, megakernel::capacity(&frame));
                    megakernel::record(passes, &frame, techniques, &self.counters, &chunks);
                }
            }
        };
        // The GPU traces the next photons while the host readies their samples.
        let trace_ahead = |next: u32| match &mut self.caustics {
            Some(Some(caustics)) if next - first < samples.end && !frame.scene.has_motion() => {
                caustics.trace(gpu, &frame, caustics.block(next))
            }
            _ => Ok(()),
        };
        let reached =
            self.batches.run(gpu, frame.view.size, wanted, &mut self.times, record, trace_ahead).await?
                - first;
        if let Some(photons) = photons {
            photons.times().await?.into_iter().for_each(|time| time.add_to(&mut self.times));
        }
        self.samples = self.samples.max(reached);
        self.sums.add_up(gpu)?;
        let Some(adaptive) = &mut self.adaptive else { return Ok(()) };
        // Tiles that catch up change the picture, though not its count.
        self.guides.iter_mut().for_each(|guides| guides.denoised = None);
        adaptive.finish_batch(gpu, &self.sums.total(gpu)?, reached).await
    }

    pub fn record(&self, passes: &mut PassList, frame: &FrameContext) -> Outputs {
        let aovs = frame.wants_aovs.then(|| aov_array(frame)).inspect(|aovs| {
            let mut frame = frame.clone();
            frame.bindings.write("aov_texels", aovs);
            record_batch(passes, aov_shader(&frame), &frame, 0..self.size[1], 0..1);
        });
        Outputs { radiance: RawRadiance::Accumulated(self.radiance(&passes.gpu)), aovs }
    }

    pub fn tile_samples(&self) -> &[u32] {
        self.adaptive.as_ref().map_or(&[], |adaptive| &adaptive.schedule.counts)
    }

    pub fn radiance(&self, gpu: &Gpu) -> Radiance {
        if let Some(adaptive) = &self.adaptive {
            return adaptive.radiance(gpu);
        }
        let black = Radiance::unwritten(gpu, self.size);
        let Some(total) = &self.sums.total else { return black };
        Radiance { sums: total.into(), divisor: self.samples.max(1) as f32, ..black }
    }
}
