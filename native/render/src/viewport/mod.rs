//! One view of a scene: its settings, its sums of samples, its history and its display.

mod denoising;
mod frame;
mod history;

use frame::Shown;
use history::ViewHistory;

use crate::annotations::Annotator;
use crate::denoise::Denoiser;
use crate::frame_context::FrameState;
use crate::gpu::{Gpu, PassList, ShaderDefines, TransientPool};
use crate::gpu_scene::{GpuScene, PlacedCamera};
use crate::integrators::progressive::Progressive;
use crate::integrators::realtime::DynamicResolution;
use crate::renderer::SceneKey;
use crate::{
    DebugView, Display, DisplaySettings, Mode, PrimaryVisibility, Radiance, RealtimeSettings, RenderSettings,
    Result, Statistics, Sums, Tracer,
};

pub struct Viewport {
    /// Whether frames keep their depth, albedo and normal.
    pub wants_aovs: bool,
    /// Whether frames and ray casts leave compiling and building to other threads, and use stand-ins meanwhile.
    pub works_in_background: bool,
    /// Frames have added samples that a still would round otherwise.
    pub(crate) has_inexact_samples: bool,
    pub(crate) progressive: Progressive,
    /// `None` while the picture is that of the progressive sums.
    pub(crate) shown: Option<Shown>,
    pub(crate) annotator: Annotator,
    pub(crate) scene_key: Option<SceneKey>,
    /// As the scene that was last given had it.
    pub(crate) camera: Option<PlacedCamera>,
    /// How many of the scene's versions do not count as changes here.
    pub(crate) overlooked_versions: u64,
    gpu: Gpu,
    settings: RenderSettings,
    display_settings: DisplaySettings,
    tracer: Tracer,
    mode: Mode,
    realtime: RealtimeSettings,
    resolution: DynamicResolution,
    debug_view: DebugView,
    display: Display,
    /// The scene's time at the last frame, and the seconds since the one before.
    frame_time: f64,
    frame_seconds: f32,
    denoiser: Option<Denoiser>,
    history: Option<ViewHistory>,
    /// It outlasts the history, as does the choice that timings have made of `Auto`.
    pool: TransientPool,
    primary_visibility: PrimaryVisibility,
    general_defines: ShaderDefines,
}

impl Viewport {
    pub(crate) fn new(gpu: Gpu, settings: RenderSettings) -> Result<Self> {
        Ok(Self {
            wants_aovs: false,
            works_in_background: false,
            has_inexact_samples: false,
            progressive: Progressive::new(&gpu, settings.size())?,
            shown: None,
            annotator: Annotator::default(),
            scene_key: None,
            camera: None,
            overlooked_versions: 0,
            settings,
            display_settings: DisplaySettings::default(),
            tracer: settings.tracer.resolve(&gpu)?,
            mode: Mode::default(),
            realtime: RealtimeSettings::default(),
            resolution: DynamicResolution::default(),
            debug_view: DebugView::Off,
            display: Display::new(&gpu)?,
            frame_time: 0.0,
            frame_seconds: 0.0,
            denoiser: None,
            history: None,
            pool: TransientPool::default(),
            primary_visibility: RealtimeSettings::default().primary_visibility,
            general_defines: ShaderDefines::default(),
            gpu,
        })
    }

    /// A view with the same settings and no picture, on that device and of that size.
    pub(crate) fn renewed(&self, gpu: Gpu, [width, height]: [u32; 2]) -> Result<Self> {
        let Self { wants_aovs, mode, realtime, debug_view, .. } = *self;
        let display_settings = self.display_settings.clone();
        Ok(Self {
            wants_aovs,
            display_settings,
            mode,
            realtime,
            debug_view,
            primary_visibility: self.primary_visibility,
            ..Self::new(gpu, RenderSettings { width, height, crop: None, ..self.settings })?
        })
    }

    pub(crate) fn state(&self, scene: &GpuScene) -> FrameState {
        let state = FrameState::new(scene, RenderSettings { tracer: self.tracer, ..self.settings });
        FrameState { scene_version: scene.version.wrapping_sub(self.overlooked_versions), ..state }
    }

    /// So that all views share its weights.
    pub(crate) fn take_denoiser_from(&mut self, other: &mut Self) {
        self.denoiser = self.denoiser.take().or_else(|| other.denoiser.take());
    }

    /// For when the scene is replaced by another, whose versions mean nothing here.
    pub(crate) fn forget(&mut self) {
        (self.progressive.state, self.progressive.samples, self.history) = (None, 0, None);
        (self.progressive.guides, self.annotator) = (None, Annotator::default());
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn settings(&self) -> RenderSettings {
        self.settings
    }

    pub fn set_settings(&mut self, settings: RenderSettings) -> Result<()> {
        settings.validate()?;
        let tracer = settings.tracer.resolve(&self.gpu)?;
        if settings.size() != self.settings.size() {
            self.progressive = Progressive::new(&self.gpu, settings.size())?;
            (self.history, self.shown, self.pool) = (None, None, TransientPool::default());
        }
        (self.settings, self.tracer) = (settings, tracer);
        Ok(())
    }

    /// Those of the last frame's general variant. While they stay, no new material or light needs another.
    pub fn general_defines(&self) -> ShaderDefines {
        self.general_defines
    }

    /// The one in use, which is never `Auto`.
    pub fn tracer(&self) -> Tracer {
        self.tracer
    }

    pub fn display(&self) -> DisplaySettings {
        self.display_settings.clone()
    }

    pub fn set_display(&mut self, settings: DisplaySettings) -> Result<()> {
        settings.validate()?;
        self.display_settings = settings;
        Ok(())
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Chooses what frames draw. Progressive samples stay, and so does history unless either mode is raster.
    pub fn set_mode(&mut self, mode: Mode) {
        let last = std::mem::replace(&mut self.mode, mode);
        self.history.take_if(|_| (last == Mode::Raster) != (mode == Mode::Raster));
    }

    /// The next frame owes nothing to those before it. Progressive samples stay.
    pub fn clear_history(&mut self) {
        self.history = None;
    }

    pub fn realtime(&self) -> RealtimeSettings {
        self.realtime
    }

    pub fn set_realtime(&mut self, settings: RealtimeSettings) -> Result<()> {
        settings.validate()?;
        if settings.primary_visibility != self.realtime.primary_visibility {
            self.primary_visibility = settings.primary_visibility;
        }
        self.realtime = settings;
        Ok(())
    }

    pub fn debug_view(&self) -> DebugView {
        self.debug_view
    }

    /// In any mode, frames then show this view of the realtime mode's work.
    pub fn set_debug_view(&mut self, view: DebugView) {
        self.debug_view = view;
    }

    /// The display pixels of the last frame: `Rgba8Unorm`, encoded as sRGB, with straight alpha.
    pub fn output(&self) -> &wgpu::TextureView {
        self.display.output()
    }

    /// The picture. Later rendering changes it.
    pub fn radiance(&self) -> Radiance {
        self.shown
            .as_ref()
            .map_or_else(|| self.progressive.radiance(&self.gpu), |shown| shown.radiance.clone())
    }

    /// The same, but as the last frame denoised it.
    pub fn displayed_radiance(&self) -> Radiance {
        self.shown.as_ref().map_or_else(|| self.radiance(), |shown| shown.displayed.clone())
    }

    pub async fn read_radiance(&self) -> Result<Vec<[f32; 4]>> {
        self.radiance().read().await
    }

    /// Whether sampling is adaptive, so that the sums have no one count.
    pub fn is_adaptive(&self) -> bool {
        !self.progressive.tile_samples().is_empty()
    }

    /// What accumulation has added up.
    pub async fn read_sums(&self) -> Result<Sums> {
        let pixels = self.settings.width as usize * self.settings.height as usize;
        self.progressive.sums.read(&self.gpu, pixels, self.progressive.samples).await
    }

    /// Display pixels in sRGB with straight alpha, top row first. Only a frame's are denoised.
    pub async fn read_pixels(&mut self) -> Result<Vec<[u8; 4]>> {
        if !self.shown.as_ref().is_some_and(|shown| shown.is_debug_view) {
            // A frame keeps the exposure that it had adapted to.
            let (mut passes, adaptation) = (PassList::new(&self.gpu), f32::from(self.shown.is_none()));
            let look = if self.shown.is_some() { self.display_settings.for_frames() } else { self.display() };
            self.display.record(&mut passes, &self.displayed_radiance(), &look, adaptation)?;
            passes.submit()?;
        }
        self.gpu.read_texture(self.output().texture()).await
    }

    pub async fn statistics(&self) -> Result<Statistics> {
        let mut statistics = Statistics { gpu_bytes: self.gpu.allocated_bytes(), ..Default::default() };
        if self.shown.is_none() || self.mode == Mode::Progressive {
            statistics.count(&self.gpu, &self.progressive.counters).await?;
            (statistics.samples, statistics.passes) =
                (self.progressive.samples, self.progressive.times.clone());
            statistics.tile_samples = self.progressive.tile_samples().to_vec();
        } else if let Some(realtime) = self.history.as_ref().and_then(|history| history.realtime.as_ref()) {
            statistics.count(&self.gpu, &realtime.counters).await?;
            statistics.trace_pixels = realtime.grid.element_product();
            statistics.render_scale = realtime.pixels.y as f32 / self.settings.size()[1] as f32;
        }
        if let Some(shown) = &self.shown {
            statistics.passes.extend(shown.submission.times().await?);
        }
        Ok(statistics)
    }
}
