//! A long render, from its checkpoint to its denoised end.

use std::path::Path;
use std::time::Instant;

use sunfleck_render::Sums;
use sunfleck_scene::Scene;

use crate::api::rendering::Easel;
use crate::checkpoint::{Checkpoint, fingerprint, refuse};
use crate::denoise::denoised_radiance;
use crate::task::report;
use crate::{Engine, Error, Progress, Result, Task, api};

struct LongRender<'a> {
    easel: &'a Easel,
    scene: &'a Scene,
    /// The file, and the scene's fingerprint.
    checkpoint: Option<(&'a Path, u64)>,
}

impl Engine {
    pub fn render(&mut self, options: api::RenderOptions) -> Result<Task<()>> {
        self.stage_crowd()?;
        if options.checkpoint.is_some() && self.flat.staged.is_some() {
            let problem = "cannot hold a scene with a crowd, whose agents it could not recognise";
            return Err(Error::about(api::Status::Unsupported, "checkpoint", problem));
        }
        let (easel, scene) = (self.easel.clone(), self.scene.clone());
        let work = move |progress: Progress| {
            let checkpoint =
                options.checkpoint.as_ref().map(|path| (Path::new(path), fingerprint::of_scene(&scene)));
            let render = LongRender { easel: &easel, scene: &scene, checkpoint };
            let _turn = easel.turn.lock();
            render.resume()?;
            render.accumulate(&options, progress)?;
            if options.denoise { render.denoise() } else { Ok(()) }
        };
        Ok(Task::new(work, |_, ()| Ok(())))
    }
}

impl LongRender<'_> {
    fn resume(&self) -> Result<()> {
        let Some((path, scene)) = self.checkpoint else { return Ok(()) };
        if !path.exists() {
            // A file that cannot be written should be heard of before the render, not after it.
            return self.save();
        }
        let saved = Checkpoint::read(path)?;
        let renderer = &mut self.easel.picture.lock().renderer;
        let settings = renderer.settings();
        if saved.fingerprint != fingerprint::of_picture(scene, settings) {
            return Err(refuse(path, "is of another scene or other settings: remove it to start over"));
        }
        if saved.samples.start != settings.first_sample {
            return Err(refuse(
                path,
                &format!("begins at sample {}, not {}", saved.samples.start, settings.first_sample),
            ));
        }
        let samples = saved.samples.end - saved.samples.start;
        if renderer.accumulate(self.scene, 0)? < samples {
            renderer.restore(self.scene, &Sums { samples, recent: saved.sums, carried: Vec::new() })?;
        }
        Ok(())
    }

    fn accumulate(&self, options: &api::RenderOptions, progress: Progress) -> Result<()> {
        let mut saved_at = Instant::now();
        loop {
            let samples = self.easel.accumulate(self.scene, options.samples)?.min(options.samples);
            let verdict = report(progress, samples as f32 / options.samples as f32);
            if samples == options.samples || verdict.is_err() {
                return self.save().and(verdict);
            }
            if saved_at.elapsed().as_secs_f32() >= options.checkpoint_interval {
                self.save()?;
                saved_at = Instant::now();
            }
        }
    }

    fn save(&self) -> Result<()> {
        let Some((path, scene)) = self.checkpoint else { return Ok(()) };
        let mut picture = self.easel.picture.lock();
        // Another call may have drawn something else since the last step.
        let samples = picture.renderer.accumulate(self.scene, 0)?;
        let (settings, Sums { recent: mut sums, carried, .. }) =
            (picture.renderer.settings(), picture.renderer.read_sums()?);
        sums.as_flattened_mut().iter_mut().zip(carried.as_flattened()).for_each(|(sum, more)| *sum += more);
        drop(picture);
        let (size, first) = ([settings.width, settings.height], settings.first_sample);
        Checkpoint {
            size,
            samples: first..first + samples,
            fingerprint: fingerprint::of_picture(scene, settings),
            sums,
        }
        .write(path)
    }

    fn denoise(&self) -> Result<()> {
        let picture = &mut *self.easel.picture.lock();
        // Another call may have changed the settings since the last step.
        if picture.renderer.accumulate(self.scene, 0)? > 0 {
            picture.stand_in = Some(denoised_radiance(&mut picture.renderer, self.scene)?);
        }
        Ok(())
    }
}
