//! A frame of the interactive loop: an integrator, then one chain of passes to the display.

use super::Viewport;
use super::history::ViewHistory;
use crate::denoise::guide_samples;
use crate::frame_context::{FrameContext, FrameState, storage_scale};
use crate::gpu::{Array, Image, PassList, Submission};
use crate::gpu_scene::GpuScene;
use crate::integrators::realtime::Realtime;
use crate::integrators::{Outputs, RawRadiance};
use crate::post::debug_view::record_debug_view;
use crate::post::depth_of_field::record_depth_of_field;
use crate::post::dissolve::{DISSOLVE_SAMPLES, record_dissolve};
use crate::post::haze::record_haze;
use crate::post::motion_blur::record_motion_blur;
use crate::post::particles::record_particles;
use crate::queries::AovTexel;
use crate::{
    DebugView, DisplaySettings, Goal, Mode, Radiance, RealtimeSettings, Result, TaaInput, ToneMapping,
};

/// What the last frame showed.
pub struct Shown {
    /// In a debug view its numbers, and only the display has its colours.
    pub radiance: Radiance,
    /// What the display made its pixels from.
    pub displayed: Radiance,
    pub is_debug_view: bool,
    pub aovs: Option<Array<AovTexel>>,
    pub submission: Submission,
}

impl Viewport {
    /// Takes the scene's time at the next frame. One before which none has passed counts as a sixtieth of a second.
    pub(crate) fn note_time(&mut self, time: f64) {
        let passed = time - std::mem::replace(&mut self.frame_time, time);
        self.frame_seconds = if passed > 0.0 { passed as f32 } else { 1.0 / 60.0 };
    }

    /// `passes` bring the scene up to date. It completes after the frame before, and after a progressive sample.
    pub(crate) async fn draw(&mut self, mut passes: PassList, scene: &mut GpuScene) -> Result<()> {
        let (state, is_debug_view) = (self.state(scene), self.debug_view != DebugView::Off);
        let adaptation =
            if self.history.is_some() { self.display_settings.adaptation(self.frame_seconds) } else { 1.0 };
        let mut history =
            self.history.take().map_or_else(|| ViewHistory::new(&self.gpu, state.settings.size()), Ok)?;
        let mode = self.prepare(&mut passes, scene, state).await?;
        passes.use_pool(&self.pool);
        if is_debug_view {
            // Without jitter, its numbers are those of the pixels' centres.
            history.taa.reset();
        }
        let frame = history.context(scene, state, self.wants_aovs);

        self.general_defines = frame.transport_shader("", "").general();

        let Outputs { radiance, aovs } = self.integrate(&mut passes, &frame, &mut history, mode).await?;
        if let Some(realtime) = history
            .realtime
            .as_ref()
            .filter(|_| !self.gpu.workarounds().distrusts_timings && mode != Mode::Progressive)
        {
            self.primary_visibility = realtime.primary_visibility();
        }
        let (radiance, motion) = self.reconstruct(&mut passes, &frame, &mut history, radiance, mode);
        let [radiance, mut displayed] = match (is_debug_view, self.mode) {
            (true, _) => [radiance, history.scratch[1].clone()],
            (false, Mode::Progressive) => self.show_samples(&mut passes, &frame, &history, radiance).await?,
            (false, _) => [radiance.clone(), radiance],
        };
        let look = match is_debug_view {
            true => DisplaySettings { tone_mapping: ToneMapping::None, ..Default::default() },
            false => self.display_settings.for_frames(),
        };
        let is_streaked = look.effects.motion_blur > 0.0 && frame.previous.is_some_and(|last| last != state);
        if let Some(motion) = motion.filter(|_| is_streaked) {
            record_motion_blur(&mut passes, &displayed, &motion, look.effects.motion_blur, &history.streaked);
            displayed = history.streaked.clone();
        }
        self.display.record(&mut passes, &displayed, &look, adaptation)?;
        history.remember(&mut passes, scene, state)?;

        let last = self.shown.replace(Shown {
            radiance,
            displayed,
            is_debug_view,
            aovs,
            submission: passes.submit()?,
        });
        self.history = Some(history);
        // The host stays at most one frame ahead of the GPU.
        if let Some(last) = last {
            let times = last.submission.times().await?;
            if mode != Mode::Progressive && !times.is_empty() {
                let milliseconds = times.iter().map(|pass| pass.milliseconds as f32).sum();
                self.resolution.observe(milliseconds, self.realtime.frame_time_target);
            }
        }
        Ok(())
    }

    /// Readies the scene, and returns the integrator of this frame. The progressive mode shows a preview at first.
    async fn prepare(
        &mut self,
        passes: &mut PassList,
        scene: &mut GpuScene,
        state: FrameState,
    ) -> Result<Mode> {
        let mut mode = if self.debug_view == DebugView::Off { self.mode } else { Mode::Realtime };
        if mode == Mode::Progressive {
            // While the picture changes, only the preview is drawn.
            if !self.progressive.follow(passes, state) {
                self.progressive
                    .accumulate(
                        passes,
                        scene,
                        state,
                        Goal::Samples(self.progressive.samples.saturating_add(1)),
                    )
                    .await?;
                self.has_inexact_samples |= passes.gpu.is_interactive() || scene.is_placed_on_gpu();
            }
            if self.denoises_frame() {
                self.finish_guides(
                    passes,
                    scene,
                    &guide_samples(state.settings.first_sample, self.progressive.samples),
                )
                .await?;
            }
            if self.progressive.samples < DISSOLVE_SAMPLES[1] {
                mode = if self.realtime.realtime_preview { Mode::Realtime } else { Mode::Raster };
            }
        }
        scene.pose(passes, None)?;
        scene.prepare_tracing(passes, state.settings.tracer).map(|()| mode)
    }

    async fn integrate(
        &self,
        passes: &mut PassList,
        frame: &FrameContext<'_>,
        history: &mut ViewHistory,
        mode: Mode,
    ) -> Result<Outputs> {
        if mode == Mode::Progressive {
            return Ok(self.progressive.record(passes, frame));
        }
        let (size, is_raster) = (frame.state.settings.size(), mode == Mode::Raster);
        let kept = history.realtime.take().filter(|kept| kept.is_raster == is_raster);
        let realtime = kept.map_or_else(|| Realtime::new(&self.gpu, size, is_raster), Ok)?;
        let settings = RealtimeSettings { primary_visibility: self.primary_visibility, ..self.realtime };
        let settings = self.resolution.apply(settings, size[0] * size[1]);
        history
            .realtime
            .insert(realtime)
            .record(passes, frame, settings, self.debug_view != DebugView::Off)
            .await
    }

    /// The progressive mode's raw radiance, and that for the display. Each fades in over the preview.
    async fn show_samples(
        &mut self,
        passes: &mut PassList,
        frame: &FrameContext<'_>,
        history: &ViewHistory,
        preview: Radiance,
    ) -> Result<[Radiance; 2]> {
        let samples = self.progressive.samples;
        let mut fade_in =
            |traced: Radiance, output| record_dissolve(passes, preview.clone(), traced, samples, output);
        let raw = fade_in(self.progressive.radiance(&self.gpu), &history.scratch[0]);
        if !self.denoises_frame() {
            return Ok([raw.clone(), raw]);
        }
        let denoised = self.denoise_frame(frame.state).await?;
        Ok([raw, fade_in(denoised, &history.scratch[1])])
    }

    fn denoises_frame(&self) -> bool {
        self.display_settings.denoise && self.progressive.samples > DISSOLVE_SAMPLES[0]
    }

    /// Denoising, then anti-aliasing, as far as the radiance needs them. Also returns its motion, if it has any.
    fn reconstruct(
        &self,
        passes: &mut PassList,
        frame: &FrameContext,
        history: &mut ViewHistory,
        radiance: RawRadiance,
        mode: Mode,
    ) -> (Radiance, Option<Image>) {
        let light = match radiance {
            RawRadiance::Accumulated(sums) => return (sums, None),
            RawRadiance::Layered(light) => light,
        };
        let filtered = history.svgf.record(passes, &light);
        if self.debug_view != DebugView::Off {
            record_debug_view(passes, frame, self.debug_view, (&light, &filtered), &history.scratch);
            return (history.scratch[0].clone(), None);
        }
        let (mut rendered, motion) = (frame.resized(light.pixels), filtered.motion);
        rendered.bindings.import(&light.shared);
        let color = record_haze(
            passes,
            &rendered,
            [&filtered.color, &motion],
            if mode == Mode::Raster { 1 } else { 2 },
        );
        let color = record_depth_of_field(passes, &rendered, [&color, &motion]);
        let input = TaaInput {
            color: &color,
            color_scale: 1.0 / storage_scale(frame.scene),
            motion: &motion,
            changed: frame.previous != Some(frame.state),
        };
        let smooth = Radiance { sums: history.taa.record(passes, input), ..history.scratch[0].clone() };
        (record_particles(passes, frame, &light, smooth, &history.with_particles), Some(motion))
    }
}
