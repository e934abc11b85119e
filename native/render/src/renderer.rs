//! The renderer's public face.

mod frame;
mod stokes;

use glam::Vec2;
use sunfleck_scene::{Scene, check};

pub use self::stokes::StokesLayer;
use crate::counters::Counters;
use crate::display::Display;
use crate::frames::Frames;
use crate::gpu::{Bindings, Commands, Gpu, PassTime, Variant};
use crate::progressive::Progressive;
use crate::stage::Stage;
use crate::{
    DebugView, DisplaySettings, Figures, Layers, Mode, Radiance, Ray, RayHit, RealtimeSettings,
    RenderSettings, Result, Sums, Tracer,
};

/// Renders whichever scene it is given, uploading only what differs from the last call.
pub struct Renderer {
    gpu: Gpu,
    settings: RenderSettings,
    display_settings: DisplaySettings,
    tracer: Tracer,
    figures: Option<Figures>,
    /// `None` before the first call, and after one that failed half way.
    stage: Option<Stage>,
    progressive: Progressive,
    display: Display,
    counters: Counters,
    passes: Vec<PassTime>,
    mode: Mode,
    realtime: RealtimeSettings,
    debug_view: DebugView,
    frames: Option<Frames>,
    /// `None` while the picture is that of [`Self::accumulate`].
    shown: Option<frame::Shown>,
}

/// Totals since accumulation last restarted. After a frame of another mode, those of that frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    pub samples: u32,
    pub rays: u64,
    /// Dropped from the picture. Anything but 0 is a fault, or a light too bright for floats.
    pub non_finite_samples: u64,
    /// Ran out of steps among the shapes, and were taken to miss them.
    pub unfinished_rays: u64,
    /// Empty where the adapter has no timestamps.
    pub passes: Vec<PassTime>,
    pub gpu_bytes: u64,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Result<Self> {
        let settings = RenderSettings::default();
        Ok(Self {
            settings,
            display_settings: DisplaySettings::default(),
            tracer: settings.tracer.resolve(&gpu)?,
            figures: None,
            stage: None,
            progressive: Progressive::new(&gpu, settings.size())?,
            display: Display::new(&gpu)?,
            counters: Counters::new(&gpu)?,
            passes: Vec::new(),
            mode: Mode::default(),
            realtime: RealtimeSettings::default(),
            debug_view: DebugView::Off,
            frames: None,
            shown: None,
            gpu,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Moves to a new device after [`crate::Error::DeviceLost`]. Settings stay. Samples, history and figures are
    /// gone, and the scene is uploaded again when it is next used.
    pub fn recover(&mut self) -> Result<()> {
        log::warn!("the GPU device was lost, and a new one is being opened");
        let Self { display_settings, mode, realtime, debug_view, .. } = *self;
        let mut renewed =
            Self { display_settings, mode, realtime, debug_view, ..Self::new(self.gpu.reopen()?)? };
        renewed.set_settings(self.settings)?;
        *self = renewed;
        Ok(())
    }

    pub fn settings(&self) -> RenderSettings {
        self.settings
    }

    pub fn set_settings(&mut self, settings: RenderSettings) -> Result<()> {
        settings.validate()?;
        let tracer = settings.tracer.resolve(&self.gpu)?;
        if settings.size() != self.settings.size() {
            self.progressive = Progressive::new(&self.gpu, settings.size())?;
            (self.frames, self.shown) = (None, None);
        }
        (self.settings, self.tracer) = (settings, tracer);
        Ok(())
    }

    pub fn display(&self) -> DisplaySettings {
        self.display_settings
    }

    pub fn set_display(&mut self, settings: DisplaySettings) -> Result<()> {
        settings.validate()?;
        self.display_settings = settings;
        Ok(())
    }

    /// A crowd to show along with the scene. Ray casts and picks pass through it.
    pub fn set_figures(&mut self, figures: Option<Figures>) {
        self.figures = figures;
    }

    /// The one in use, which is never `Auto`.
    pub fn tracer(&self) -> Tracer {
        self.tracer
    }

    /// Works toward `target` samples for about a tenth of a second, or one sample if that takes longer, and
    /// returns how many there are. It starts over if the picture would differ from the one so far.
    pub fn accumulate(&mut self, scene: &Scene, target: u32) -> Result<u32> {
        self.with_prepared(scene, Progressive::prepare, |renderer, stage| {
            renderer.shown = None;
            let mut commands = Commands::new(&renderer.gpu);
            if renderer.restart_if_stale(&mut commands, stage) {
                commands.submit()?;
            }
            renderer.add_samples(stage, target)?;
            Ok(renderer.progressive.samples)
        })
    }

    /// What [`Self::accumulate`] has added up.
    pub fn read_sums(&self) -> Result<Sums> {
        self.progressive.read(&self.gpu, self.pixel_count())
    }

    /// Carries on from the sums that [`Self::read_sums`] gave for this scene and these settings.
    pub fn restore(&mut self, scene: &Scene, sums: &Sums) -> Result<()> {
        check::image_size("sums", self.settings.width, self.settings.height, sums.recent.len())?;
        self.accumulate(scene, 0)?;
        self.progressive.restore(&self.gpu, sums)?;
        self.gpu.check()
    }

    /// Accumulates until there are at least that many samples.
    pub fn render(&mut self, scene: &Scene, samples: u32) -> Result<()> {
        while self.accumulate(scene, samples)? < samples {}
        Ok(())
    }

    /// Linear radiance, premultiplied by alpha, top row first.
    pub fn read_radiance(&self) -> Result<Vec<[f32; 4]>> {
        self.copy_radiance()?.read()
    }

    /// The picture as it is now.
    pub fn copy_radiance(&self) -> Result<Radiance> {
        let (source, divisor) = match &self.shown {
            Some(shown) if shown.radiance != self.progressive.sums => (&shown.radiance, 1.0),
            _ => (&self.progressive.sums, self.progressive.samples.max(1) as f32),
        };
        Radiance::copy(&self.gpu, self.settings.size(), source, divisor)
    }

    /// Display pixels in sRGB with straight alpha, top row first.
    pub fn read_pixels(&mut self) -> Result<Vec<[u8; 4]>> {
        match &self.shown {
            Some(shown) if shown.is_debug_view => self.gpu.read_texture(self.output().texture()),
            // A frame keeps the exposure that it had adapted to.
            Some(shown) => self.develop(&shown.radiance.clone(), shown.scale, 0.0),
            None => self.develop(&self.progressive.sums.clone(), self.progressive.scale(), 1.0),
        }
    }

    /// Display pixels for other radiance of the picture's size, such as a denoised copy.
    pub fn tone_map(&mut self, radiance: &[[f32; 4]]) -> Result<Vec<[u8; 4]>> {
        Radiance::new(&self.gpu, self.settings.size(), radiance)?.tone_map(&self.display_settings)
    }

    pub fn read_layers(&mut self, scene: &Scene) -> Result<Layers> {
        self.with_stage(scene, |renderer, stage| stage.layers(&renderer.gpu))
    }

    /// The layers of the scene that was last given, whatever has become of it since. `None` if there is none.
    pub fn read_last_layers(&mut self) -> Result<Option<Layers>> {
        let Some(mut stage) = self.stage.take() else { return Ok(None) };
        let mut commands = Commands::new(&self.gpu);
        stage.prepare_tracing(&mut commands)?;
        commands.submit()?;
        let layers = stage.layers(&self.gpu)?;
        self.stage = Some(stage);
        Ok(Some(layers))
    }

    pub fn cast_rays(&mut self, scene: &Scene, rays: &[Ray]) -> Result<Vec<Option<RayHit>>> {
        let rays = rays.iter().map(Ray::checked).collect::<Result<Vec<_>>>()?;
        self.with_stage(scene, |renderer, stage| stage.cast(&renderer.gpu, &rays))
    }

    /// What the camera sees at a point of the picture, counted in pixels from the top left corner.
    pub fn pick(&mut self, scene: &Scene, x: f32, y: f32) -> Result<Option<RayHit>> {
        check::finite("x", &[x])?;
        check::finite("y", &[y])?;
        self.with_stage(scene, |renderer, stage| stage.pick(&renderer.gpu, Vec2::new(x, y)))
    }

    pub fn statistics(&self) -> Result<Statistics> {
        let mut statistics = Statistics { gpu_bytes: self.gpu.allocated_bytes(), ..Default::default() };
        if self.shown.is_none() || self.mode == Mode::Progressive {
            self.counters.read(&self.gpu, &mut statistics)?;
            (statistics.samples, statistics.passes) = (self.progressive.samples, self.passes.clone());
        } else if let Some(realtime) = self.frames.as_ref().and_then(|frames| frames.realtime.as_ref()) {
            realtime.counters.read(&self.gpu, &mut statistics)?;
        }
        if let Some(shown) = &self.shown {
            statistics.passes.extend(shown.times()?);
        }
        Ok(statistics)
    }

    /// What a shader of the caller's own needs in order to trace the scene and sample its lights.
    pub fn shader_inputs(&mut self, scene: &Scene) -> Result<(Variant, Bindings)> {
        self.with_stage(scene, |_, stage| Ok((stage.transport_variant(), stage.bindings.clone())))
    }

    fn pixel_count(&self) -> usize {
        self.settings.width as usize * self.settings.height as usize
    }

    fn develop(&mut self, radiance: &wgpu::Buffer, scale: f32, adaptation: f32) -> Result<Vec<[u8; 4]>> {
        let mut commands = Commands::new(&self.gpu);
        self.display.record(
            &mut commands,
            radiance,
            scale,
            self.settings.size(),
            &self.display_settings,
            adaptation,
        )?;
        commands.submit()?;
        self.gpu.read_texture(self.display.output().texture())
    }

    /// Returns whether accumulation starts over.
    fn restart_if_stale(&mut self, commands: &mut Commands, stage: &Stage) -> bool {
        let stale = self.progressive.follow(commands, stage);
        if stale {
            self.counters.clear(commands);
            self.passes.clear();
        }
        stale
    }

    fn add_samples(&mut self, stage: &Stage, target: u32) -> Result<()> {
        if self.progressive.samples < target {
            let times = self.progressive.accumulate(&self.gpu, stage, &self.counters, target)?;
            times.into_iter().for_each(|time| time.add_to(&mut self.passes));
        }
        Ok(())
    }

    /// The stage, following the scene. It is put back only if all that uses it succeeds.
    fn take_stage(&mut self, commands: &mut Commands, scene: &Scene) -> Result<Stage> {
        if self.stage.is_none() {
            self.progressive.forget();
            self.frames = None;
        }
        let mut stage = self.stage.take().map_or_else(|| Stage::new(&self.gpu), Ok)?;
        stage.set_figures(&self.figures);
        stage.sync(commands, scene, &RenderSettings { tracer: self.tracer, ..self.settings })?;
        Ok(stage)
    }

    /// Runs `work` with the scene ready to trace.
    fn with_stage<T>(
        &mut self,
        scene: &Scene,
        work: impl FnOnce(&mut Self, &Stage) -> Result<T>,
    ) -> Result<T> {
        self.with_prepared(scene, Stage::prepare_tracing, work)
    }

    fn with_prepared<T>(
        &mut self,
        scene: &Scene,
        prepare: fn(&mut Stage, &mut Commands) -> Result<()>,
        work: impl FnOnce(&mut Self, &Stage) -> Result<T>,
    ) -> Result<T> {
        let mut commands = Commands::new(&self.gpu);
        let mut stage = self.take_stage(&mut commands, scene)?;
        prepare(&mut stage, &mut commands)?;
        commands.submit()?;
        let result = work(self, &stage)?;
        self.stage = Some(stage);
        Ok(result)
    }
}
