//! How fast Sunfleck takes samples.

use std::time::Instant;

use anyhow::Result;
use sunfleck_engine::Engine;
use sunfleck_engine::api::{RenderOptions, RenderSettings};

const REPEATS: u32 = 5;

pub struct Speed {
    /// For one sample in every pixel: the median of the repeats.
    pub seconds_per_sample: f64,
    /// From the fastest repeat to the slowest, as a fraction of the median.
    pub spread: f64,
}

impl Speed {
    pub fn measure(engine: &mut Engine, samples: u32) -> Result<Self> {
        Self::of(samples, |seed| time_render(engine, samples, seed))
    }

    /// `time` renders with a seed. Its first render, which builds the trees and compiles the shaders, does not count.
    pub fn of(samples: u32, time: impl FnMut(u32) -> Result<f64>) -> Result<Self> {
        let mut seconds = (2000..=2000 + REPEATS).map(time).collect::<Result<Vec<_>>>()?.split_off(1);
        seconds.sort_by(f64::total_cmp);
        let median = seconds[seconds.len() / 2];
        Ok(Self {
            seconds_per_sample: median / f64::from(samples),
            spread: (seconds[seconds.len() - 1] - seconds[0]) / median,
        })
    }
}

/// By the wall clock. With the same scene, settings and seed as the last render, it carries that one on.
pub fn time_render(engine: &mut Engine, samples: u32, seed: u32) -> Result<f64> {
    engine.set_render_settings(RenderSettings { seed, ..engine.get_render_settings()? })?;
    let start = Instant::now();
    engine
        .render(RenderOptions { samples, denoise: false, ..Default::default() })?
        .wait(engine, &|_| true)?;
    Ok(start.elapsed().as_secs_f64())
}
