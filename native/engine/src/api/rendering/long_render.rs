//! A long render, from its checkpoint to its denoised end.

use std::sync::Arc;
use std::time::Instant;

use sunfleck_render::denoise::guide_samples;
use sunfleck_render::{DenoiseQuality, Radiance};

use crate::checkpoint::{CheckpointFile, fingerprint, keep_lighting_of};
use crate::output::absolute;
use crate::task::{Kind, report};
use crate::view::{Lease, Outcome, Picture, Still};
use crate::{Engine, Error, Progress, Result, Task, Wait, api};

impl Engine {
    pub fn render(&mut self, options: api::RenderOptions) -> Result<Task<()>> {
        if options.checkpoint.is_some() {
            self.refuse_crowd(
                "checkpoint",
                "cannot hold a scene with a crowd, whose agents it could not recognise",
            )?;
        }
        let path = options.checkpoint.as_deref().map(absolute);
        self.settle_lighting()?;
        path.iter().for_each(|path| keep_lighting_of(path, &mut self.scene, &mut self.settings));
        let (snapshot, display) = (self.snapshot()?, self.get_display_settings()?);
        let quality = self.display.denoise_quality;
        let ticket = self.queue.join(Kind::Render);
        let mut lease = self.lease(&ticket, snapshot.clone())?;
        let outcome = self.pictures.expect(&ticket, Some(snapshot));
        let work = move |progress: Progress| {
            let checkpoint = path.map(|path| CheckpointFile::new(path, &lease.snapshot, display));
            let result = accumulate(&mut lease, checkpoint.as_ref(), &options, &outcome, progress);
            // However the render ended, its samples stay.
            if outcome.lock().is_none() {
                return result;
            }
            let mut still = match Still::capture(&lease.renderer, Some(lease.snapshot.clone())) {
                Ok(still) if still.statistics.samples > 0 => still,
                failed => {
                    *outcome.lock() = None;
                    return result.and(failed.map(drop));
                }
            };
            let result = result.and_then(|()| {
                still.denoised = options
                    .denoise
                    .then(|| denoise(&mut lease, still.statistics.samples, quality, progress))
                    .transpose()?;
                Ok(())
            });
            *outcome.lock() = Some(Picture::Still(Arc::new(still)));
            result
        };
        Ok(Task::new(ticket, work, |_, ()| Ok(())))
    }

    pub fn get_fingerprint(&mut self) -> Result<String> {
        self.refuse_crowd("engine", "shows a crowd, whose agents a fingerprint could not recognise")?;
        self.settle_lighting()?;
        Ok(format!("{:016x}", fingerprint::of_picture(&self.scene, &self.settings)))
    }

    fn refuse_crowd(&mut self, argument: &str, problem: &str) -> Result<()> {
        self.update_crowd()?;
        self.scene_2d
            .crowd_geometry
            .as_ref()
            .map_or(Ok(()), |_| Err(Error::about(api::Status::Unsupported, argument, problem)))
    }
}

/// `outcome` shows the samples from the first one on.
fn accumulate(
    lease: &mut Lease,
    checkpoint: Option<&CheckpointFile>,
    options: &api::RenderOptions,
    outcome: &Outcome,
    progress: Progress,
) -> Result<()> {
    checkpoint.map_or(Ok(()), |file| file.resume(lease, options.samples))?;
    let mut saved_at = Instant::now();
    loop {
        let samples = lease.run(|renderer, scene| renderer.accumulate(scene, options.samples).wait())?;
        *outcome.lock() = Some(Picture::Sums(lease.renderer.clone(), lease.snapshot.clone()));
        let verdict = report(progress, (samples as f32 / options.samples as f32).min(1.0));
        let is_over = samples >= options.samples || verdict.is_err();
        if let Some(file) = checkpoint
            && (is_over || saved_at.elapsed().as_secs_f32() >= options.checkpoint_interval)
        {
            file.synchronize(lease)?;
            saved_at = Instant::now();
        }
        if is_over {
            return verdict
                .and_then(|()| checkpoint.map_or(Ok(()), |file| file.add_guides(lease, &|_| progress(1.0))));
        }
    }
}

fn denoise(lease: &mut Lease, samples: u32, quality: DenoiseQuality, progress: Progress) -> Result<Radiance> {
    lease.trace_guides(guide_samples(lease.snapshot.inputs.settings.first_sample, samples), &|_| {
        progress(1.0)
    })?;
    lease.run(|renderer, scene| {
        // This has work to do only on a new device.
        renderer.render(scene, samples).wait()?;
        let noisy = renderer.radiance();
        renderer.denoise(scene, &noisy, samples, quality).wait()
    })
}
