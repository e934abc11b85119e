//! Settings, and adding samples to the picture.

mod images;
mod long_render;
mod sprite_overlay;

use parking_lot::{FairMutex, Mutex};
use sunfleck_render::present::Canvas;
use sunfleck_render::{self as render, Renderer};
use sunfleck_scene::Scene;
use sunfleck_scene::spectrum::Illuminant;

use crate::convert::same_variants;
use crate::{Engine, Result, api};

/// The picture, shared with the tasks that work on it. Editing the scene never needs it.
pub(crate) struct Easel {
    /// Held for one step at a time, so that other calls get their turn during a long render.
    pub(crate) picture: FairMutex<Picture>,
    /// Held for a whole task. Two renders at once would each keep restarting the other.
    pub(crate) turn: Mutex<()>,
}

pub(crate) struct Picture {
    pub(crate) renderer: Renderer,
    /// Denoised or merged radiance, which stands in for the renderer's until that changes.
    pub(crate) stand_in: Option<Vec<[f32; 4]>>,
    /// Made for the first frame.
    pub(crate) canvas: Option<Canvas>,
    /// A frame was drawn last, not a still.
    pub(crate) shows_frame: bool,
    /// Of the device, since a render last finished.
    pub(crate) losses: u32,
}

same_variants!(api::Tracer, render::Tracer: Auto, RayQuery, Bvh);
same_variants!(api::Pipeline, render::Pipeline: Auto, Megakernel, Wavefront);
same_variants!(api::Transport, render::Transport: Rgb, Spectral, Polarized);
same_variants!(api::PixelFilter, render::PixelFilter: Box, Tent, Gaussian);
same_variants!(api::ToneMapping, render::ToneMapping: Agx, PbrNeutral, Aces, None);

const MEGABYTE: u64 = 1_000_000;
const ILLUMINANTS: [(api::Illuminant, Illuminant); 6] = [
    (api::Illuminant::D65, Illuminant::D65),
    (api::Illuminant::D50, Illuminant::D50),
    (api::Illuminant::A, Illuminant::A),
    (api::Illuminant::E, Illuminant::E),
    (api::Illuminant::F2, Illuminant::F2),
    (api::Illuminant::F11, Illuminant::F11),
];

impl Easel {
    pub(crate) fn new(renderer: Renderer) -> Self {
        Self {
            picture: FairMutex::new(Picture {
                renderer,
                stand_in: None,
                canvas: None,
                shows_frame: false,
                losses: 0,
            }),
            turn: Mutex::new(()),
        }
    }

    pub(crate) fn accumulate(&self, scene: &Scene, samples: u32) -> Result<u32> {
        let mut picture = self.picture.lock();
        (picture.stand_in, picture.shows_frame) = (None, false);
        let reached = picture.persist(|renderer| renderer.accumulate(scene, samples))?;
        if reached >= samples {
            picture.losses = 0;
        }
        Ok(reached)
    }
}

impl Engine {
    pub fn set_path_tracing(&mut self, mode: api::PathTracing) -> Result<()> {
        self.easel.picture.lock().renderer.set_mode(match mode {
            api::PathTracing::Off => render::Mode::Raster,
            api::PathTracing::Progressive => render::Mode::Progressive,
            api::PathTracing::Realtime => render::Mode::Realtime,
        });
        self.path_tracing = mode;
        Ok(())
    }

    pub fn get_path_tracing(&self) -> Result<api::PathTracing> {
        Ok(self.path_tracing)
    }

    /// The `bvh` tracer needs nothing beyond what opening an engine does.
    pub fn path_tracing_supported(&self) -> bool {
        true
    }

    pub fn set_render_settings(&mut self, settings: api::RenderSettings) -> Result<()> {
        let standard =
            ILLUMINANTS.iter().find(|pair| pair.0 == settings.illuminant).unwrap_or(&ILLUMINANTS[0]);
        let settings = render::RenderSettings {
            width: settings.width,
            height: settings.height,
            bounces: settings.bounces,
            seed: settings.seed,
            first_sample: settings.first_sample,
            filter: settings.filter.into(),
            tracer: settings.tracer.into(),
            russian_roulette: settings.russian_roulette,
            firefly_clamp: settings.firefly_clamp,
            clay: settings.clay,
            transparent_background: settings.transparent_background,
            pipeline: settings.pipeline.into(),
            wavefront_bytes: u64::from(settings.wavefront_megabytes) * MEGABYTE,
            transport: settings.transport.into(),
            illuminant: settings.wavelength.map_or(standard.1, Illuminant::Line),
            ..self.settings
        };
        if settings != self.settings {
            let mut picture = self.easel.picture.lock();
            picture.persist(|renderer| renderer.set_settings(settings))?;
            (picture.stand_in, picture.shows_frame) = (None, false);
            self.settings = settings;
        }
        self.descriptors.illuminant = standard.0;
        Ok(())
    }

    pub fn get_render_settings(&self) -> Result<api::RenderSettings> {
        let settings = &self.settings;
        Ok(api::RenderSettings {
            width: settings.width,
            height: settings.height,
            bounces: settings.bounces,
            seed: settings.seed,
            first_sample: settings.first_sample,
            filter: settings.filter.into(),
            tracer: settings.tracer.into(),
            russian_roulette: settings.russian_roulette,
            firefly_clamp: settings.firefly_clamp,
            clay: settings.clay,
            transparent_background: settings.transparent_background,
            pipeline: settings.pipeline.into(),
            wavefront_megabytes: (settings.wavefront_bytes / MEGABYTE) as u32,
            transport: settings.transport.into(),
            illuminant: self.descriptors.illuminant,
            wavelength: if let Illuminant::Line(wavelength) = settings.illuminant {
                Some(wavelength)
            } else {
                None
            },
        })
    }

    pub fn set_display_settings(&mut self, settings: api::DisplaySettings) -> Result<()> {
        let api::DisplaySettings { exposure, auto_exposure, tone_mapping } = settings;
        let display = render::DisplaySettings { exposure, auto_exposure, tone_mapping: tone_mapping.into() };
        self.easel.picture.lock().renderer.set_display(display)?;
        self.display = display;
        Ok(())
    }

    pub fn get_display_settings(&self) -> Result<api::DisplaySettings> {
        let render::DisplaySettings { exposure, auto_exposure, tone_mapping } = self.display;
        Ok(api::DisplaySettings { exposure, auto_exposure, tone_mapping: tone_mapping.into() })
    }

    pub fn accumulate(&mut self, samples: u32) -> Result<u32> {
        self.stage_crowd()?;
        self.easel.accumulate(&self.scene, samples)
    }

    pub fn get_statistics(&self) -> Result<api::Statistics> {
        let renderer = &self.easel.picture.lock().renderer;
        let render::Statistics { samples, rays, non_finite_samples, unfinished_rays, gpu_bytes, .. } =
            renderer.statistics()?;
        let tracer = renderer.tracer().into();
        Ok(api::Statistics { samples, rays, non_finite_samples, gpu_bytes, tracer, unfinished_rays })
    }

    pub fn get_pass_times(&self) -> Result<Vec<api::PassTime>> {
        let passes = self.easel.picture.lock().renderer.statistics()?.passes.into_iter();
        Ok(passes
            .map(|pass| api::PassTime { name: pass.name.to_owned(), milliseconds: pass.milliseconds })
            .collect())
    }
}
