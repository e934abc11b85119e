//! Settings, and adding samples to the picture.

mod backdrop;
mod denoising;
mod formats;
mod gpu_picture;
mod images;
mod long_render;
mod merge;
mod sprite_overlay;

use glam::UVec4;
use sunfleck_render as render;
use sunfleck_scene::spectrum::Illuminant;

use crate::convert::same_variants;
use crate::view::{Access, Picture};
use crate::{Engine, Error, Result, Wait, api};

same_variants!(api::Tracer, render::Tracer: Auto, RayQuery, Bvh);
same_variants!(api::Pipeline, render::Pipeline: Auto, Megakernel, Wavefront);
same_variants!(api::Transport, render::Transport: Rgb, Spectral, Polarized);
same_variants!(api::PixelFilter, render::PixelFilter: Box, Tent, Gaussian);
same_variants!(api::DenoiseQuality, render::DenoiseQuality: Auto, Fast, High);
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

impl Engine {
    pub fn set_path_tracing(&mut self, mode: api::PathTracing) -> Result<()> {
        // The progressive mode's preview is the realtime mode.
        let is_raster = |mode| mode == api::PathTracing::Off;
        self.view.is_history_stale |= is_raster(self.view.path_tracing) != is_raster(mode);
        self.view.path_tracing = mode;
        Ok(())
    }

    pub fn get_path_tracing(&self) -> Result<api::PathTracing> {
        Ok(self.view.path_tracing)
    }

    /// The `bvh` tracer needs nothing beyond what opening an engine does.
    pub fn path_tracing_supported(&self) -> bool {
        true
    }

    pub fn set_render_settings(&mut self, settings: api::RenderSettings) -> Result<()> {
        let standard =
            ILLUMINANTS.iter().find(|pair| pair.0 == settings.illuminant).unwrap_or(&ILLUMINANTS[0]);
        let ([width, height], crop) = region_of(&settings)?;
        let settings = render::RenderSettings {
            width,
            height,
            crop,
            bounces: settings.bounces,
            seed: settings.seed,
            first_sample: settings.first_sample,
            filter: settings.filter.into(),
            tracer: settings.tracer.into(),
            russian_roulette: settings.russian_roulette,
            firefly_clamp: settings.firefly_clamp,
            caustics: settings.caustics,
            guiding: settings.guiding,
            clay: settings.clay,
            transparent_background: settings.transparent_background,
            pipeline: settings.pipeline.into(),
            wavefront_bytes: u64::from(settings.wavefront_megabytes) * MEGABYTE,
            transport: settings.transport.into(),
            illuminant: settings.wavelength.map_or(standard.1, Illuminant::Line),
            ..self.view.settings
        };
        if settings != self.view.settings {
            self.change_settings(settings)?;
        }
        self.view.illuminant = standard.0;
        Ok(())
    }

    /// A renderer takes them at once, so that what the adapter cannot do is refused here.
    pub(crate) fn change_settings(&mut self, settings: render::RenderSettings) -> Result<()> {
        self.view.tracer = self.with_retry(|engine| {
            let mut inputs = engine.inputs();
            inputs.settings = settings;
            Ok(engine.renderer(Access::Draw)?.prepare(&inputs)?.tracer())
        })?;
        if std::mem::replace(&mut self.view.settings, settings).size() != settings.size() {
            self.view.pictures.discard();
        }
        self.view.display.crop = settings.crop;
        self.update_backdrop();
        Ok(())
    }

    pub fn get_render_settings(&self) -> Result<api::RenderSettings> {
        let settings = &self.view.settings;
        let wavelength = if let Illuminant::Line(line) = settings.illuminant { Some(line) } else { None };
        let [width, height] = settings.whole_size();
        Ok(api::RenderSettings {
            width,
            height,
            region: settings.crop.map(|crop| {
                UVec4::new(crop.corner[0], crop.corner[1], settings.width, settings.height).as_vec4()
            }),
            bounces: settings.bounces,
            seed: settings.seed,
            first_sample: settings.first_sample,
            filter: settings.filter.into(),
            tracer: settings.tracer.into(),
            russian_roulette: settings.russian_roulette,
            firefly_clamp: settings.firefly_clamp,
            caustics: settings.caustics,
            guiding: settings.guiding,
            clay: settings.clay,
            transparent_background: settings.transparent_background,
            pipeline: settings.pipeline.into(),
            wavefront_megabytes: (settings.wavefront_bytes / MEGABYTE) as u32,
            transport: settings.transport.into(),
            illuminant: self.view.illuminant,
            wavelength,
        })
    }

    pub fn set_display_settings(&mut self, settings: api::DisplaySettings) -> Result<()> {
        let display = render::DisplaySettings {
            exposure: settings.exposure,
            auto_exposure: settings.auto_exposure,
            tone_mapping: settings.tone_mapping.into(),
            denoise: settings.denoise,
            denoise_quality: settings.denoise_quality.into(),
            auto_exposure_limits: [settings.min_auto_exposure, settings.max_auto_exposure],
            adaptation_time: settings.adaptation_time,
            ..self.view.display.clone()
        };
        display.validate()?;
        self.view.display = display;
        Ok(())
    }

    pub fn get_display_settings(&self) -> Result<api::DisplaySettings> {
        let display = &self.view.display;
        Ok(api::DisplaySettings {
            exposure: display.exposure,
            auto_exposure: display.auto_exposure,
            tone_mapping: display.tone_mapping.into(),
            denoise: display.denoise,
            denoise_quality: display.denoise_quality.into(),
            min_auto_exposure: display.auto_exposure_limits[0],
            max_auto_exposure: display.auto_exposure_limits[1],
            adaptation_time: display.adaptation_time,
        })
    }

    pub fn accumulate(&mut self, samples: u32) -> Result<u32> {
        let reached = self.with_retry(|engine| {
            let (snapshot, renderer) = (engine.snapshot()?, engine.renderer(Access::Draw)?);
            engine.note_upload(&snapshot.inputs);
            let reached = renderer.prepare(&snapshot.inputs)?.accumulate(&snapshot.scene, samples).wait()?;
            engine.view.pictures.set(Picture::Sums(renderer, snapshot));
            Ok(reached)
        })?;
        self.feed_texture().map(|()| reached)
    }

    pub fn get_statistics(&mut self) -> Result<api::Statistics> {
        let picture = self.picture();
        let [width, height] = picture.as_ref().map_or(self.view.settings.size(), Picture::size);
        let statistics = picture.as_ref().map(Picture::statistics).transpose()?.unwrap_or_default();
        let render::Statistics { samples, rays, non_finite_samples, unfinished_rays, .. } = statistics;
        let (gpu_bytes, tracer) = (self.gpu.allocated_bytes(), self.view.tracer.into());
        Ok(api::Statistics {
            samples,
            rays,
            non_finite_samples,
            gpu_bytes,
            tracer,
            unfinished_rays,
            width,
            height,
            mean_samples: statistics.mean_samples([width, height]),
            trace_pixels: statistics.trace_pixels,
            render_scale: statistics.render_scale,
        })
    }

    pub fn get_pass_times(&mut self) -> Result<Vec<api::PassTime>> {
        let statistics = self.picture().as_ref().map(Picture::statistics).transpose()?;
        let passes = statistics.unwrap_or_default().passes.into_iter();
        Ok(passes
            .map(|pass| api::PassTime { name: pass.name.to_owned(), milliseconds: pass.milliseconds })
            .collect())
    }
}

/// The size that is rendered, and where that lies.
fn region_of(settings: &api::RenderSettings) -> Result<([u32; 2], Option<render::Crop>)> {
    let whole = [settings.width, settings.height];
    let Some(region) = settings.region else { return Ok((whole, None)) };
    let [x, y, width, height] = region.round().as_uvec4().into();
    let size = [width.min(whole[0].saturating_sub(x)), height.min(whole[1].saturating_sub(y))];
    if size.contains(&0) {
        return Err(Error::invalid(
            "region",
            format!("holds no pixel of the image, which is {}x{}", whole[0], whole[1]),
        ));
    }
    Ok((size, (size != whole).then_some(render::Crop { corner: [x, y], whole })))
}
