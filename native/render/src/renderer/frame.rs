//! The interactive loop.

use std::sync::{Mutex, PoisonError};

use sunfleck_scene::Scene;

use super::Renderer;
use crate::frames::{DISSOLVE_SAMPLES, Frames};
use crate::gpu::{Commands, PassTime, Submission};
use crate::stage::Stage;
use crate::{DebugView, DisplaySettings, Mode, RealtimeSettings, Result, ToneMapping};

/// The share of the way that auto exposure moves in a frame.
const ADAPTATION: f32 = 0.05;

/// What the last frame showed.
pub(super) struct Shown {
    pub radiance: wgpu::Buffer,
    /// Turns it into means.
    pub scale: f32,
    /// Then `radiance` holds the view's numbers, and only the display has its colours.
    pub is_debug_view: bool,
    /// Its submission, until that is waited for, and then its times.
    work: Mutex<(Option<Submission>, Vec<PassTime>)>,
}

impl Shown {
    /// Waits for the frame.
    pub fn times(&self) -> Result<Vec<PassTime>> {
        let (submission, times) = &mut *self.work.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(submission) = submission.take() {
            *times = submission.wait()?;
        }
        Ok(times.clone())
    }
}

impl Renderer {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Chooses what [`Self::frame`] draws. Another mode starts with no history, but keeps progressive samples.
    pub fn set_mode(&mut self, mode: Mode) {
        if std::mem::replace(&mut self.mode, mode) != mode {
            self.frames = None;
        }
    }

    /// The next frame owes nothing to those before it. Progressive samples stay.
    pub fn clear_history(&mut self) {
        self.frames = None;
    }

    pub fn realtime(&self) -> RealtimeSettings {
        self.realtime
    }

    /// Other settings start with no history.
    pub fn set_realtime(&mut self, settings: RealtimeSettings) -> Result<()> {
        settings.validate()?;
        if std::mem::replace(&mut self.realtime, settings) != settings {
            self.frames = None;
        }
        Ok(())
    }

    pub fn debug_view(&self) -> DebugView {
        self.debug_view
    }

    /// In any mode, frames then show this view of the realtime mode's work.
    pub fn set_debug_view(&mut self, view: DebugView) {
        self.debug_view = view;
    }

    /// Draws one frame of an interactive loop into [`Self::output`]. It waits for the frame before, and for a
    /// progressive sample, but not for this frame.
    pub fn frame(&mut self, scene: &Scene) -> Result<()> {
        let mut commands = Commands::new(&self.gpu);
        let mut stage = self.take_stage(&mut commands, scene)?;
        let size = self.settings.size();
        let adaptation = if self.frames.is_some() { ADAPTATION } else { 1.0 };
        let mut frames = self.frames.take().map_or_else(|| Frames::new(&self.gpu, size), Ok)?;
        let mut false_colors = None;
        let (radiance, scale) = match (self.mode, self.debug_view) {
            (Mode::Raster, DebugView::Off) => (frames.rasterize(&mut commands, &mut stage)?, 1.0),
            (Mode::Progressive, DebugView::Off) => {
                self.progressive_frame(&mut commands, &mut stage, &mut frames)?
            }
            (_, view) => match frames.trace(&mut commands, &mut stage, self.realtime, view)? {
                (radiance, None) => (radiance, 1.0),
                (_, Some(debug)) => {
                    false_colors = Some(debug.colors);
                    (debug.numbers, 1.0)
                }
            },
        };
        let plain = DisplaySettings { tone_mapping: ToneMapping::None, ..Default::default() };
        let (picture, look) =
            false_colors.as_ref().map_or((&radiance, self.display_settings), |colors| (colors, plain));
        self.display.record(&mut commands, picture, scale, size, &look, adaptation)?;
        let work = Mutex::new((Some(commands.submit()?), Vec::new()));
        (self.stage, self.frames) = (Some(stage), Some(frames));
        // The host stays at most one frame ahead of the GPU.
        self.shown
            .replace(Shown { radiance, scale, is_debug_view: false_colors.is_some(), work })
            .map_or(Ok(()), |last| last.times().map(drop))
    }

    /// The display pixels of the last frame: `Rgba8Unorm`, encoded as sRGB, with straight alpha.
    pub fn output(&self) -> &wgpu::TextureView {
        self.display.output()
    }

    /// While the picture changes, only the preview is drawn.
    fn progressive_frame(
        &mut self,
        commands: &mut Commands,
        stage: &mut Stage,
        frames: &mut Frames,
    ) -> Result<(wgpu::Buffer, f32)> {
        if !self.restart_if_stale(commands, stage) {
            stage.prepare_tracing(commands)?;
            std::mem::replace(commands, Commands::new(&self.gpu)).submit()?;
            self.add_samples(stage, self.progressive.samples.saturating_add(1))?;
        }
        if self.progressive.samples >= DISSOLVE_SAMPLES[1] {
            return Ok((self.progressive.sums.clone(), self.progressive.scale()));
        }
        let preview = match self.realtime.realtime_preview {
            true => frames.trace(commands, stage, self.realtime, DebugView::Off)?.0,
            false => frames.rasterize(commands, stage)?,
        };
        Ok((frames.dissolve(commands, preview, &self.progressive)?, 1.0))
    }
}
