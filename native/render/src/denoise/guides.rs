//! The albedo and normal that guide the denoiser. They have a pass of their own, which only a denoised picture pays
//! for, and which works as well for samples that came from a checkpoint.

use std::ops::Range;

use glam::Vec4;

use super::{Denoiser, DenoiserInput, DenoiserOptions};
use crate::batches::{Batches, record_batch};
use crate::frame_context::{FrameContext, FrameState};
use crate::gpu::{Array, Define, Gpu, PassList, PassTime, Submission};
use crate::{DenoiseQuality, Radiance, Result};

/// Guides have as many samples as the picture, within these limits. The least smooths the edges of a first look.
const FEWEST_SAMPLES: u32 = 16;
const MOST_SAMPLES: u32 = 256;
/// As in `denoise/picture`.
const NOISY_ALPHA: f32 = 65536.0;

/// The samples of the guides for a picture of `count` samples from `first` on.
pub fn guide_samples(first: u32, count: u32) -> Range<u32> {
    first..first + count.clamp(FEWEST_SAMPLES, MOST_SAMPLES)
}

/// The same for one part of a picture that starts at sample 0. The parts' guides add up to those of the whole.
pub fn part_guide_samples(first: u32, count: u32) -> Range<u32> {
    let start = if first == 0 { 0 } else { guide_samples(0, first).end };
    start..guide_samples(0, first + count).end
}

/// Albedo and then normal on the host, each as in [`DenoiserInput`]. Those of other samples can be added to them.
pub struct GuideSums(pub [Vec<[f32; 4]>; 2]);

impl GuideSums {
    /// For a picture that has no scene at hand.
    pub fn denoise(&self, noisy: &Radiance, quality: DenoiseQuality) -> Result<Radiance> {
        let upload = |sums: &[[f32; 4]]| {
            noisy.gpu.buffer_from("the denoiser", sums).map(|buffer| Array::from(&buffer))
        };
        let denoiser = Denoiser::new(&noisy.gpu, DenoiserOptions::new(&noisy.gpu, quality))?;
        let has_noisy_alpha = self.0[1].iter().any(|sums| sums[3] >= NOISY_ALPHA);
        submit(&denoiser, noisy, &[upload(&self.0[0])?, upload(&self.0[1])?], has_noisy_alpha)
            .map(|(output, _)| output)
    }
}

/// What denoising keeps for one picture.
pub struct Guides {
    state: FrameState,
    /// Albedo and normal.
    sums: [Array<Vec4>; 2],
    traced: Range<u32>,
    batches: Batches,
    has_noisy_alpha: bool,
    /// The last result, and the picture's samples that went into it.
    pub denoised: Option<(Radiance, u32)>,
}

impl Guides {
    /// Starts over unless `kept` is on the way to those samples of that picture.
    pub fn resume<'a>(kept: &'a mut Option<Self>, state: FrameState, wanted: &Range<u32>) -> &'a mut Self {
        kept.take_if(|kept| {
            kept.state != state || kept.traced.start != wanted.start || kept.traced.end > wanted.end
        });
        kept.get_or_insert_with(|| Self {
            state,
            sums: [(); 2].map(|()| Array::persistent("the denoiser", state.view.size.element_product())),
            traced: wanted.start..wanted.start,
            batches: Batches::default(),
            has_noisy_alpha: false,
            denoised: None,
        })
    }

    pub fn next_sample(&self) -> u32 {
        self.traced.end
    }

    /// Adds one batch of the samples before `end`, if any are missing, and returns the share that is done.
    pub async fn trace(
        &mut self,
        gpu: &Gpu,
        mut frame: FrameContext<'_>,
        end: u32,
        times: &mut Vec<PassTime>,
    ) -> Result<f32> {
        if self.traced.end < end {
            let settings = frame.state.settings;
            self.has_noisy_alpha = settings.is_transparent()
                && (settings.shadow_catcher.is_some()
                    || frame.has(Define::Transmission)
                    || frame.view.aperture_radius > 0.0);
            let batch_end = if frame.scene.has_motion() { self.traced.end + 1 } else { end };
            // Dispersion would speckle the albedo with colours.
            let shader = frame.shader("denoise/guides", "trace_guides").with(Define::Dispersion, false);
            frame.bindings.write("guide_albedo", &self.sums[0]).write("guide_normal", &self.sums[1]);
            let record =
                |passes: &mut PassList, rows, samples| record_batch(passes, shader, &frame, rows, samples);
            self.traced.end = self
                .batches
                .run(gpu, frame.view.size, self.traced.end..batch_end, times, record, |_| Ok(()))
                .await?;
        }
        Ok(self.traced.len() as f32 / (end - self.traced.start) as f32)
    }

    pub async fn read(&self, gpu: &Gpu) -> Result<GuideSums> {
        let ([albedo, normal], pixels) = (&self.sums, self.state.view.size.element_product() as usize);
        Ok(GuideSums([gpu.read(albedo, pixels).await?, gpu.read(normal, pixels).await?]))
    }

    pub async fn denoise(
        &mut self,
        denoiser: &Denoiser,
        noisy: &Radiance,
        samples: u32,
        times: &mut Vec<PassTime>,
    ) -> Result<Radiance> {
        let (output, submission) = submit(denoiser, noisy, &self.sums, self.has_noisy_alpha)?;
        submission.times().await?.into_iter().for_each(|time| time.add_to(times));
        self.denoised = Some((output.clone(), samples));
        Ok(output)
    }
}

/// Denoises into a buffer of its own, which later work leaves alone.
fn submit(
    denoiser: &Denoiser,
    noisy: &Radiance,
    [albedo, normal]: &[Array<Vec4>; 2],
    has_noisy_alpha: bool,
) -> Result<(Radiance, Submission)> {
    let (output, mut passes) = (Radiance::unwritten(&noisy.gpu, noisy.size), PassList::new(&noisy.gpu));
    let input = DenoiserInput {
        size: noisy.size,
        radiance: &noisy.sums,
        scale: noisy.scale(),
        albedo,
        normal,
        has_noisy_alpha,
    };
    denoiser.record(&mut passes, input, &output.sums);
    passes.submit().map(|submission| (output, submission))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_guides_add_up_to_those_of_the_whole() {
        for edges in [[0, 2, 4, 8], [0, 4, 20, 100], [0, 100, 300, 1000]] {
            let parts = edges.windows(2).flat_map(|pair| part_guide_samples(pair[0], pair[1] - pair[0]));
            assert!(parts.eq(guide_samples(0, edges[3])), "{edges:?}");
        }
    }
}
