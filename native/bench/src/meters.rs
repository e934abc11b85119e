//! How interactive frames look and what they cost. docs/internals/benchmarks.md defines each meter.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use sunfleck_engine::Wait;
use sunfleck_render::{PassTime, Renderer};
use sunfleck_scene::Scene;

use crate::python::Python;

/// In steps of 255. A smaller change between two frames is hard to see.
const JUMP: u8 = 4;

/// The mean LDR-FLIP error between two PNG files.
pub fn flip(python: &Python, reference: &Path, test: &Path) -> Result<f64> {
    let job = json!({"reference": std::path::absolute(reference)?, "test": std::path::absolute(test)?});
    python.run(include_str!("../scripts/measure_flip.py"), &job, tempfile::tempdir()?.path())
}

/// How much a picture that should stand still changes from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shimmer {
    /// Over all pixels and colour channels, in steps of 255.
    pub mean_change: f64,
    /// The share of the pixels where a channel changes by more than [`JUMP`].
    pub jumping: f64,
}

impl Shimmer {
    /// Of at least two successive frames.
    pub fn of(frames: &[Vec<[u8; 4]>]) -> Self {
        let (mut change, mut jumps, mut count) = (0.0, 0.0, 0.0);
        for (before, after) in frames.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
            let steps = [0, 1, 2].map(|channel| before[channel].abs_diff(after[channel]));
            change += steps.map(f64::from).iter().sum::<f64>() / 3.0;
            jumps += f64::from(steps.iter().any(|&step| step > JUMP));
            count += 1.0;
        }
        Self { mean_change: change / count, jumping: jumps / count }
    }
}

/// How many frames it takes for 90% of a change to show for good, given each frame's mean radiance after it.
pub fn lag(before: f64, settled: f64, means: &[f64]) -> Option<usize> {
    let late = means.iter().rposition(|mean| (mean - settled).abs() > 0.1 * (before - settled).abs());
    Some(late.map_or(1, |index| index + 2)).filter(|&frames| frames <= means.len())
}

/// Means over a run of frames, in milliseconds.
pub struct FrameCost {
    pub passes: Vec<PassTime>,
    /// By the wall clock, with the scene's edits.
    pub whole: f64,
    /// Milliseconds to edit the scene and submit a frame, with no wait for the GPU.
    pub on_host: f64,
}

impl FrameCost {
    /// `edit` moves the scene on to a frame. The run is made to compile and allocate, then to read each
    /// frame's timestamps, and then against the clock, with host and GPU overlapping as in a real loop.
    pub fn measure(
        renderer: &mut Renderer,
        scene: &mut Scene,
        frames: u32,
        mut edit: impl FnMut(&mut Scene, u32) -> Result<()>,
    ) -> Result<Self> {
        // As an engine does, so that trees are rebuilt on other threads.
        renderer.works_in_background = !renderer.gpu().workarounds().has_no_spare_cores;
        let mut draw = |renderer: &mut Renderer, frame| -> Result<()> {
            edit(scene, frame)?;
            Ok(renderer.frame(scene).wait()?)
        };
        // Until their own variants have compiled, frames run the general ones and share the host with the compiler.
        for _ in 0..2 {
            (0..frames).try_for_each(|frame| draw(renderer, frame))?;
            while renderer.gpu().background_jobs() > 0 {
                std::thread::sleep(Duration::from_millis(10));
            }
        }

        let (mut passes, mut on_host) = (Vec::new(), 0.0);
        renderer.gpu().idle().wait()?;
        for frame in frames..2 * frames {
            let start = Instant::now();
            draw(renderer, frame)?;
            on_host += start.elapsed().as_secs_f64() * 1e3 / f64::from(frames);
            for PassTime { name, milliseconds } in renderer.statistics().wait()?.passes {
                PassTime { name, milliseconds: milliseconds / f64::from(frames) }.add_to(&mut passes);
            }
        }

        let start = Instant::now();
        (2 * frames..3 * frames).try_for_each(|frame| draw(renderer, frame))?;
        renderer.gpu().idle().wait()?;
        Ok(Self { passes, on_host, whole: start.elapsed().as_secs_f64() * 1e3 / f64::from(frames) })
    }

    pub fn on_gpu(&self) -> f64 {
        self.passes.iter().map(|pass| pass.milliseconds).sum()
    }
}
