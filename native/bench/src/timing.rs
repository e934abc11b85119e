//! How fast Sunfleck takes samples.

use std::time::Instant;

use anyhow::Result;
use sunfleck_engine::Wait;
use sunfleck_render::{RenderSettings, Renderer};
use sunfleck_scene::Scene;

const REPEATS: u32 = 5;

pub struct Speed {
    /// For one sample in every pixel: the median of the repeats.
    pub seconds_per_sample: f64,
    /// From the fastest repeat to the slowest, as a fraction of the median.
    pub spread: f64,
    pub rays_per_sample: f64,
}

impl Speed {
    /// By the wall clock, after a first render that builds the trees and compiles the shaders.
    pub fn measure(renderer: &mut Renderer, scene: &Scene, samples: u32) -> Result<Self> {
        renderer.render(scene, samples).wait()?;
        let seconds = (1..=REPEATS).map(|repeat| time_render(renderer, scene, samples, 2000 + repeat));
        let mut seconds = seconds.collect::<Result<Vec<_>>>()?;
        seconds.sort_by(f64::total_cmp);
        let median = seconds[seconds.len() / 2];
        Ok(Self {
            seconds_per_sample: median / f64::from(samples),
            spread: (seconds[seconds.len() - 1] - seconds[0]) / median,
            rays_per_sample: renderer.statistics().wait()?.rays as f64 / f64::from(samples),
        })
    }

    pub fn megarays_per_second(&self) -> f64 {
        self.rays_per_sample / self.seconds_per_sample / 1e6
    }
}

/// `seed` must differ from the last one, so that the picture starts again.
pub fn time_render(renderer: &mut Renderer, scene: &Scene, samples: u32, seed: u32) -> Result<f64> {
    assert_ne!(seed, renderer.settings().seed);
    renderer.set_settings(RenderSettings { seed, ..renderer.settings() })?;
    let start = Instant::now();
    renderer.render(scene, samples).wait()?;
    Ok(start.elapsed().as_secs_f64())
}
