//! Denoised copies of the progressive mode's picture.

use std::ops::Range;

use super::Viewport;
use crate::denoise::{Denoiser, DenoiserOptions, GuideSums, Guides, guide_samples};
use crate::frame_context::FrameContext;
use crate::{DenoiseQuality, Radiance, Result};

impl Viewport {
    /// Takes one step toward those samples of the guides, and returns the share that is done.
    pub(crate) async fn trace_guides(
        &mut self,
        frame: FrameContext<'_>,
        samples: &Range<u32>,
    ) -> Result<f32> {
        let guides = Guides::resume(&mut self.progressive.guides, frame.state, samples);
        guides.trace(&self.gpu, frame, samples.end, &mut self.progressive.times).await
    }

    pub(crate) async fn read_guides(
        &mut self,
        frame: FrameContext<'_>,
        samples: &Range<u32>,
    ) -> Result<GuideSums> {
        while self.trace_guides(frame.clone(), samples).await? < 1.0 {}
        Guides::resume(&mut self.progressive.guides, frame.state, samples).read(&self.gpu).await
    }

    /// `noisy` has that many samples of the frame. An earlier result is reused if it had at least `fewest`.
    pub(crate) async fn denoise(
        &mut self,
        frame: FrameContext<'_>,
        noisy: &Radiance,
        samples: u32,
        fewest: u32,
        quality: DenoiseQuality,
    ) -> Result<Radiance> {
        let wanted = guide_samples(frame.state.settings.first_sample, samples);
        while self.trace_guides(frame.clone(), &wanted).await? < 1.0 {}
        let guides = Guides::resume(&mut self.progressive.guides, frame.state, &wanted);
        let options = DenoiserOptions::new(&self.gpu, quality);
        if self.denoiser.take_if(|denoiser| denoiser.options != options).is_some() {
            guides.denoised = None;
        }
        if let Some((earlier, _)) =
            guides.denoised.as_ref().filter(|(_, had)| (fewest..=samples).contains(had))
        {
            return Ok(earlier.clone());
        }
        let denoiser = match &mut self.denoiser {
            Some(denoiser) => denoiser,
            none => none.insert(Denoiser::new(&self.gpu, options)?),
        };
        guides.denoise(denoiser, noisy, samples, &mut self.progressive.times).await
    }

    /// For an interactive frame. It is denoised again each time that the samples have grown by half, so that the
    /// network's share of the time falls as the picture settles.
    pub(super) async fn denoise_frame(&mut self, frame: FrameContext<'_>) -> Result<Radiance> {
        let (noisy, samples) = (self.progressive.radiance(&self.gpu), self.progressive.samples);
        self.denoise(
            frame,
            &noisy,
            samples,
            samples - (samples - 1) / 3,
            self.display_settings.denoise_quality,
        )
        .await
    }
}
