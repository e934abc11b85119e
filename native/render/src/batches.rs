//! Cuts sampling into submissions short enough that no desktop driver resets the GPU.

use std::ops::Range;

use glam::UVec2;

use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Gpu, PassList, PassTime, Shader, shader_struct, tiles};

shader_struct! { "progressive/batch",
    struct Batch {
        first_sample: u32,
        end_sample: u32,
        first_row: u32,
    }
}

const SUBMISSION_SECONDS: f64 = 0.06;
/// Until the speed is known.
const FIRST_PATHS: f64 = 65_536.0;

pub struct Batches {
    paths_per_submission: f64,
}

impl Default for Batches {
    fn default() -> Self {
        Self { paths_per_submission: FIRST_PATHS }
    }
}

impl Batches {
    /// Covers the whole picture for the first of `samples`, and for as many more as fit in one submission. `record`
    /// adds the passes for some rows and samples. Returns the end of the samples that were run, which `meanwhile` gets
    /// as soon as they are submitted.
    pub async fn run(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        samples: Range<u32>,
        times: &mut Vec<PassTime>,
        record: impl Fn(&mut PassList, Range<u32>, Range<u32>),
        mut meanwhile: impl FnMut(u32) -> Result<()>,
    ) -> Result<u32> {
        let most = gpu.workarounds().samples_per_submission.min(samples.len() as u32);
        let count = ((self.paths_per_submission / size.as_dvec2().element_product()) as u32).clamp(1, most);
        let (end, mut first_row) = (samples.start + count, 0);
        while first_row < size.y {
            let fitting =
                if count > 1 { size.y } else { (self.paths_per_submission / f64::from(size.x)) as u32 };
            let rows = fitting.clamp(1, size.y).next_multiple_of(8).min(size.y - first_row);
            let mut passes = PassList::new(gpu);
            record(&mut passes, first_row..first_row + rows, samples.start..end);
            let submission = passes.submit()?;
            if first_row + rows == size.y {
                meanwhile(end)?;
            }
            submission.times().await?.into_iter().for_each(|time| time.add_to(times));
            let paths = f64::from(size.x) * f64::from(rows) * f64::from(count);
            let fitting = paths * SUBMISSION_SECONDS / submission.start.elapsed().as_secs_f64();
            // Growth is limited, as a band of sky says little about the next one.
            self.paths_per_submission = fitting.min(8.0 * self.paths_per_submission);
            first_row += rows;
        }
        Ok(end)
    }
}

/// For a shader whose threads each take a pixel's samples in turn.
pub fn record_batch(
    passes: &mut PassList,
    shader: Shader,
    frame: &FrameContext,
    rows: Range<u32>,
    samples: Range<u32>,
) {
    let step = if passes.gpu.workarounds().limits_loops { 1 } else { samples.len() as u32 };
    for first_sample in samples.step_by(step as usize) {
        passes
            .compute(shader, tiles([frame.view.size.x, rows.len() as u32], 1))
            .import(&frame.bindings)
            .uniform(
                "batch",
                &Batch { first_sample, end_sample: first_sample + step, first_row: rows.start },
            );
    }
}
