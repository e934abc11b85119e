//! The compiled pipelines of one device, and the queue of those that compile in the background.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;

use crate::background::is_exiting;
use crate::pipeline::{Pipeline, PipelineKey};
use crate::{Gpu, Result, ShaderDefines};

/// What a [`Gpu`] does about a pipeline that is not compiled yet.
#[derive(Clone, Default)]
pub(crate) enum Policy {
    #[default]
    Wait,
    /// Uses a variant with more features if there is one.
    StandIn,
    /// Queues it, and runs no pass at all.
    DryRun(Variants, Compilation),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Variants {
    /// Those that the passes name.
    Specialised,
    /// Those that they will name once something moves.
    Instanced,
    /// Those that can stand in for them in any scene.
    General,
}

/// The pipelines that a dry run has asked for.
#[derive(Clone, Default)]
pub struct Compilation(Arc<Mutex<Vec<Arc<Variant>>>>);

struct Variant {
    key: PipelineKey,
    has_started: AtomicBool,
    /// Whoever needs it while another thread compiles it waits here.
    pipeline: OnceLock<Result<Arc<Pipeline>>>,
}

#[derive(Default)]
pub(crate) struct Compiler(Mutex<State>);

#[derive(Default)]
struct State {
    /// By their key without its defines.
    variants: HashMap<PipelineKey, Vec<Arc<Variant>>>,
    /// One that a frame asked for comes with the general variant of its pass.
    queue: VecDeque<(Arc<Variant>, Option<PipelineKey>)>,
    workers: usize,
    waited_for: usize,
}

/// A pass's pipeline, with the defines of the most general one that could stand in for it.
pub(crate) type Wanted = (PipelineKey, ShaderDefines);

impl Variant {
    fn compile(&self, gpu: &Gpu) -> Result<Arc<Pipeline>> {
        self.has_started.store(true, Relaxed);
        self.pipeline.get_or_init(|| Pipeline::new(gpu, &self.key).map(Arc::new)).clone()
    }

    fn is_done(&self) -> bool {
        self.pipeline.get().is_some()
    }
}

impl Compilation {
    /// How many are compiled, and how many there are. It fails if any has.
    pub fn progress(&self) -> Result<(usize, usize)> {
        let variants = self.0.lock();
        let mut results = variants.iter().filter_map(|variant| variant.pipeline.get());
        Ok((results.try_fold(0, |done, result| result.clone().map(|_| done + 1))?, variants.len()))
    }

    /// Queues those that have neither started nor a place in the queue.
    pub fn resume(&self, gpu: &Gpu) {
        let variants = self.0.lock().clone();
        let mut state = gpu.compiler.0.lock();
        variants.into_iter().for_each(|variant| state.enqueue(gpu, variant, None));
    }

    /// Takes those that have not started out of the queue.
    pub fn cancel(&self, gpu: &Gpu) {
        let variants = self.0.lock().clone();
        gpu.compiler.0.lock().queue.retain(|(queued, _)| !variants.iter().any(|it| Arc::ptr_eq(it, queued)));
    }
}

impl Compiler {
    pub fn queued(&self) -> usize {
        self.0.lock().queue.len()
    }
}

impl State {
    fn family(&mut self, key: &PipelineKey) -> &mut Vec<Arc<Variant>> {
        self.variants.entry(key.with_defines(ShaderDefines::default())).or_default()
    }

    fn variant(&mut self, key: &PipelineKey) -> Arc<Variant> {
        let family = self.family(key);
        family.iter().find(|variant| variant.key.defines == key.defines).cloned().unwrap_or_else(|| {
            family.push(Arc::new(Variant {
                key: key.clone(),
                has_started: false.into(),
                pipeline: OnceLock::new(),
            }));
            Arc::clone(&family[family.len() - 1])
        })
    }

    /// The compiled variant that has all the wanted features and the fewest others.
    fn nearest(&mut self, (key, general): &Wanted) -> Option<Arc<Variant>> {
        let fitting = self.family(key).iter().filter(|variant| {
            let defines = variant.key.defines;
            matches!(variant.pipeline.get(), Some(Ok(_)))
                && defines.covers(key.defines)
                && general.covers(defines)
        });
        fitting.min_by_key(|variant| variant.key.defines.cost()).cloned()
    }

    /// For a frame. Only the general variant is slow enough to be replaced, so losing a feature compiles nothing.
    fn stand_in(&mut self, gpu: &Gpu, wanted @ (key, general): &Wanted) -> Option<Arc<Variant>> {
        let nearest = self.nearest(wanted)?;
        if nearest.key.defines == *general && key.defines != *general {
            let (variant, pass) = (self.variant(key), Some(nearest.key.clone()));
            // The scene has moved on from what this pass asked for earlier.
            self.queue.retain(|(queued, other)| *other != pass || Arc::ptr_eq(queued, &variant));
            self.enqueue(gpu, variant, pass);
        }
        Some(nearest)
    }

    fn enqueue(&mut self, gpu: &Gpu, variant: Arc<Variant>, pass: Option<PipelineKey>) {
        match self.queue.iter_mut().find(|(queued, _)| Arc::ptr_eq(queued, &variant)) {
            Some((_, other)) => drop(other.take_if(|_| pass.is_none())),
            None if variant.has_started.load(Relaxed) => {}
            None => {
                self.queue.push_back((variant, pass));
                if self.workers
                    < std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
                {
                    self.workers += 1;
                    gpu.spawn(compile_queue);
                }
            }
        }
    }
}

fn compile_queue(gpu: &Gpu) {
    loop {
        let mut state = gpu.compiler.0.lock();
        let Some((variant, _)) = state.queue.pop_front().filter(|_| !is_exiting()) else {
            state.workers -= 1;
            return;
        };
        drop(state);
        // An error is kept for whoever comes to need the pipeline.
        drop(variant.compile(gpu));
    }
}

impl Gpu {
    /// The same device for frames: a pass whose pipeline is not compiled yet uses one with more features.
    pub fn interactive(&self) -> Self {
        Self { policy: Policy::StandIn, ..self.clone() }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self.policy, Policy::StandIn)
    }

    /// The same device, on which submitting runs no pass, and has its pipeline compile in the background.
    pub fn dry_run(&self, variants: Variants, compilation: &Compilation) -> Self {
        Self { policy: Policy::DryRun(variants, compilation.clone()), ..self.clone() }
    }

    pub fn is_dry_run(&self) -> bool {
        matches!(self.policy, Policy::DryRun(..))
    }

    /// How many pipelines have been asked for, and how many of them a submission has had to wait for.
    pub fn pipeline_counts(&self) -> [usize; 2] {
        let state = self.compiler.0.lock();
        [state.variants.values().map(Vec::len).sum(), state.waited_for]
    }

    /// Drops the pipelines that wait to be compiled.
    pub fn cancel_compiles(&self) {
        self.compiler.0.lock().queue.clear();
    }

    /// Whether none of them would have to be waited for. Those that would are queued.
    pub(crate) fn has_pipelines(&self, wanted: &[Option<Wanted>]) -> bool {
        let state = &mut *self.compiler.0.lock();
        wanted.iter().flatten().fold(true, |has_all, wanted @ (key, general)| {
            let (has_stand_in, variant) = (state.nearest(wanted).is_some(), state.variant(key));
            let has_it = has_stand_in || variant.is_done();
            if !has_it {
                state.enqueue(self, variant, Some(key.with_defines(*general)));
            }
            has_all && has_it
        })
    }

    /// Compiles the missing ones side by side, as each may take a second. A dry run gets none.
    pub(crate) fn pipelines(&self, wanted: &[Option<Wanted>]) -> Result<Vec<Option<Arc<Pipeline>>>> {
        let mut state = self.compiler.0.lock();
        if let Policy::DryRun(variants, Compilation(listed)) = &self.policy {
            for (key, general) in wanted.iter().flatten() {
                let defines = match variants {
                    Variants::Specialised => key.defines,
                    Variants::Instanced => key.defines.instanced(*general),
                    Variants::General => *general,
                };
                let (variant, mut listed) = (state.variant(&key.with_defines(defines)), listed.lock());
                if !listed.iter().any(|other| Arc::ptr_eq(other, &variant)) {
                    listed.push(Arc::clone(&variant));
                    state.enqueue(self, variant, None);
                }
            }
            return Ok(Vec::new());
        }
        let mut choose = |wanted: &Wanted| {
            let stand_in = self.is_interactive().then(|| state.stand_in(self, wanted)).flatten();
            stand_in.unwrap_or_else(|| state.variant(&wanted.0))
        };
        let chosen: Vec<_> = wanted.iter().map(|wanted| wanted.as_ref().map(&mut choose)).collect();

        let mut missing: Vec<_> = chosen.iter().flatten().filter(|variant| !variant.is_done()).collect();
        missing.sort_by_key(|variant| Arc::as_ptr(variant));
        missing.dedup_by_key(|variant| Arc::as_ptr(variant));
        state.waited_for += missing.len();
        drop(state);
        missing.into_par_iter().with_max_len(1).for_each(|variant| drop(variant.compile(self)));
        // A failure is reported once, and the next call tries again.
        let forget = |failed: &Arc<Variant>| {
            self.compiler.0.lock().family(&failed.key).retain(|variant| !Arc::ptr_eq(variant, failed))
        };
        let pipeline = |variant: &Arc<Variant>| variant.compile(self).inspect_err(|_| forget(variant));
        chosen.iter().map(|variant| variant.as_ref().map(pipeline).transpose()).collect()
    }
}
