//! The task that readies frames behind a loading screen. It works on a renderer of its own, which then takes over.

use std::time::{Duration, Instant};

use sunfleck_crowd::{self as crowd, Crowd, CrowdOptions};
use sunfleck_render::gpu::{Compilation, PassList, Shader, Variants, threads};
use sunfleck_render::{Features, Gpu, Mode, Preloaded, Renderer};
use sunfleck_scene::Scene;

use super::FrameSettings;
use super::background::{sprite_target, warm_up_overlay};
use crate::api::PrepareOptions;
use crate::api::lights::automatic::{Reading, Survey};
use crate::pipeline_cache::PipelineCache;
use crate::task::report;
use crate::view::Inputs;
use crate::{Engine, Progress, Result, Task, Wait};

/// The share of the progress that compiling takes.
const COMPILING: f32 = 0.95;
const CLOCK_RAMP: Duration = Duration::from_millis(200);

struct Preparation {
    gpu: Gpu,
    scene: Scene,
    inputs: Inputs,
    settings: FrameSettings,
    /// The current one comes last.
    modes: Vec<Mode>,
    features: Features,
    /// If the scene's light is yet to be chosen.
    survey: Option<Survey>,
    preloaded: Vec<Preloaded>,
    compilation: Compilation,
}

impl Engine {
    pub fn prepare(&mut self, options: PrepareOptions) -> Result<Task<()>> {
        self.update_crowd()?;
        (self.background.is_on, self.background.has_frames) = (true, true);
        let (snapshot, settings, survey) =
            (self.snapshot_as_uploaded(), self.frame_settings(), self.survey_if_due());
        let others = [
            (Mode::Raster, options.raster),
            (Mode::Realtime, options.realtime),
            (Mode::Progressive, options.progressive),
        ];
        let others = others.into_iter().filter(|&(mode, is_wanted)| is_wanted && mode != settings.mode);
        let mut preparation = Preparation {
            gpu: self.gpu.clone(),
            scene: snapshot.scene.clone(),
            inputs: snapshot.inputs.clone(),
            modes: others.map(|(mode, _)| mode).chain([settings.mode]).collect(),
            settings,
            features: Features {
                shapes: options.shapes || self.scene.has_shapes(),
                crowds: options.crowds || snapshot.inputs.crowd.is_some(),
                gems: options.gems || self.scene.materials().any(|(_, material)| material.crystal.is_some()),
                ray_casts: options.ray_casts,
            },
            survey,
            preloaded: std::mem::take(&mut self.background.preloaded),
            compilation: Compilation::default(),
        };
        let (cache, revision) = (self.pipeline_cache.clone(), self.scene.revision());
        let trees = options.ray_casts.then(|| self.ray_caster.unbuilt_trees(&self.scene));
        let work = move |progress: Progress| {
            let built =
                trees.into_iter().flatten().try_for_each(|tree| report(progress, 0.0).map(|()| tree.build()));
            let outcome = built.and_then(|()| preparation.run(progress));
            preparation.compilation.cancel(&preparation.gpu);
            cache.iter().for_each(PipelineCache::save);
            outcome
        };
        Ok(self.task(work, move |engine, (renderer, reading)| {
            // After an edit, the light is chosen anew at the first frame.
            if let Some(reading) = reading.filter(|_| engine.scene.revision() == revision) {
                engine.settle_lighting_with(reading);
            }
            engine.retire_tasks();
            engine.renderers.replace_main(renderer);
            (engine.view.is_history_stale, engine.background.has_foreseen) = (true, true);
            Ok(())
        }))
    }
}

impl Preparation {
    fn run(&mut self, progress: Progress) -> Result<(Renderer, Option<Reading>)> {
        let mut renderer = Renderer::new(self.gpu.clone())?;
        renderer.select(&self.inputs.view, self.inputs.settings)?;
        renderer.set_settings(self.inputs.settings)?;
        self.settings.apply(&mut renderer)?;
        renderer.offer(self.preloaded.drain(..));

        let mut warm_up = renderer.warm_up(&self.compilation)?;
        warm_up.run(&self.modes, self.features).wait()?;
        warm_up_overlay(warm_up.gpu())?;
        if self.features.crowds {
            warm_up_crowd(warm_up.gpu())?;
        }
        report(progress, 0.0)?;
        let reading = self.survey.map(|survey| survey.read(&mut renderer, &self.scene)).transpose()?;
        reading.iter().for_each(|reading| self.scene.set_surroundings(reading.surroundings(&self.scene)));
        report(progress, 0.0)?;
        renderer.set_settings(self.inputs.settings)?;
        renderer.set_crowd(self.inputs.crowd.clone());
        // Or the first thing to move would leave the frames to the general variants, for seconds.
        for variants in [Variants::Specialised, Variants::Instanced] {
            renderer.foresee(&self.scene, &self.modes, variants, &self.compilation).wait()?;
        }
        loop {
            let (done, count) = self.compilation.progress()?;
            report(progress, COMPILING * (done as f32 / count as f32))?;
            if done == count {
                break;
            }
            // Another call may have been cancelled, and have taken some of the same out of the queue.
            self.compilation.resume(&self.gpu);
            std::thread::sleep(Duration::from_millis(20));
        }

        // A first frame allocates the targets, and times the ways to find what the camera sees.
        for &mode in &self.modes {
            renderer.set_mode(mode);
            renderer.clear_history();
            renderer.frame(&self.scene).wait()?;
            report(progress, COMPILING)?;
        }
        if self.modes.contains(&Mode::Progressive) {
            renderer.load_denoiser()?;
        }
        // A GPU that has idled through the compiling runs at a fraction of its clock, until it has had work for a while.
        // Progressive frames would leave as many samples as there was time for.
        let ramps_up = !self.gpu.report().is_software && self.settings.mode != Mode::Progressive;
        let start = Instant::now();
        while ramps_up && start.elapsed() < CLOCK_RAMP {
            renderer.frame(&self.scene).wait()?;
        }
        self.gpu.idle().wait()?;
        Ok((renderer, reading))
    }
}

/// `gpu` makes dry runs.
fn warm_up_crowd(gpu: &Gpu) -> crowd::Result<()> {
    let options =
        CrowdOptions { capacity: 64, projectile_capacity: 64, event_capacity: 64, ..Default::default() };
    let mut passes = PassList::new(gpu);
    Crowd::new(gpu, options)?.draw(&mut passes, &mut sprite_target());
    // Which of them a step runs depends on what its agents do.
    for shader in Shader::all_in("crowd") {
        passes.compute(shader, threads(1));
    }
    Ok(passes.submit().map(drop)?)
}
