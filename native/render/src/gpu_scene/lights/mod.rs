//! The scene's lights on the GPU: lamps, emissive triangles and the environment.

mod clouds;
mod dynamic_tree;
mod emission_warp;
mod emitter_list;
mod emitters;
mod lamp_list;
mod lamps;
mod night;
mod panorama;
mod profiles;
mod sky;
mod summed_area;
mod textured_emitters;
mod tree;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use sunfleck_scene::{Bounds, Environment, EnvironmentSource, Panorama, Placements, Scene, Sky};

use clouds::CloudLayer;
use dynamic_tree::NodeTable;
use emitter_list::Emitters;
pub use emitters::Emission;
pub use lamp_list::LampKey;
use lamp_list::Lamps;
pub use lamps::Lamp;
use night::NightSky;
use panorama::BASIC_LIGHTS;
pub use panorama::{GpuPanorama, white_texture};
use sky::SkyPasses;

use crate::Result;
use crate::gpu::{
    Bindings, Define, Gpu, GrowingBuffer, PassList, ShaderDefines, TableHeap, Uploader, shader_struct,
};
use crate::gpu_scene::{Edits, Purpose, Surfaces};

/// Every path vertex weighs each sun.
pub const MAX_SUNS: usize = 64;

shader_struct! { "lights/lighting",
    pub struct Lighting {
        pub environment_color: Vec3,
        environment_irradiance: f32,
        emissive_low: Vec3,
        pub sun_count: u32,
        emissive_high: Vec3,
        pub lamp_count: u32,
        pub environment_turn: Vec2,
        environment_cells: UVec2,
        lamp_root: u32,
        emitter_root: u32,
        has_sky_sun: u32,
        has_wide_suns: u32,
        chance_per_alpha: f32,
        _padding: [u32; 3],
    }
}

pub struct Lights {
    pub uniform: Lighting,
    pub lamps: Lamps,
    pub panorama: Option<GpuPanorama>,
    /// One that was preloaded, until a sync shows it.
    offered: Option<GpuPanorama>,
    /// The sky that [`Self::panorama`] is of.
    sky: Option<Sky>,
    sky_passes: Option<SkyPasses>,
    clouds: CloudLayer,
    /// Made for the first clouds.
    cloud_noise: Option<wgpu::TextureView>,
    night: NightSky,
    emitters: Emitters,
    /// Around the emissive meshes. Until all are looked at again, it only grows.
    emissive_meshes: Bounds,
    meshes_forgotten: usize,
    nodes: NodeTable,
    panorama_sums: GrowingBuffer,
    white: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

/// Equal for as long as no light comes or goes.
#[derive(PartialEq)]
pub struct LightIds([u64; 2]);

impl Lights {
    pub fn new(gpu: &Gpu, heap: &TableHeap) -> Result<Self> {
        Ok(Self {
            uniform: Lighting::default(),
            lamps: Lamps::new(heap),
            panorama: None,
            offered: None,
            sky: None,
            sky_passes: None,
            clouds: CloudLayer::default(),
            cloud_noise: None,
            night: NightSky::default(),
            emitters: Emitters::new(gpu, heap)?,
            emissive_meshes: Bounds::EMPTY,
            meshes_forgotten: 0,
            nodes: NodeTable::new(gpu, heap)?,
            panorama_sums: heap.table("the panorama's tables"),
            white: white_texture(gpu, 1)?,
            sampler: gpu.linear_sampler(wgpu::AddressMode::Repeat),
        })
    }

    pub fn offer(&mut self, panorama: GpuPanorama) {
        self.offered = Some(panorama);
    }

    /// Returns whether the light differs. `blur` is the backdrop's.
    pub fn sync(
        &mut self,
        passes: &mut PassList,
        scene: &Scene,
        placements: &Placements,
        edits: &Edits,
        surfaces: &mut Surfaces,
        blur: Option<f32>,
    ) -> Result<bool> {
        if std::mem::replace(&mut self.meshes_forgotten, surfaces.geometry.forgotten) != self.meshes_forgotten
        {
            self.emitters.forget_dropped_meshes();
        }
        let last = self.uniform;
        let emitters_changed = self.emitters.sync(passes, surfaces, edits.purpose, &mut self.nodes)?;
        let lamps_changed = self.lamps.sync(&passes.gpu, scene, placements, edits, &mut self.nodes)?;
        self.nodes.flush(passes)?;
        // A light that is switched off still counts, or others would come on in its place.
        let is_unlit = self.emitters.is_empty() && !surfaces.shapes.emits && !self.lamps.has_sources();
        let environment = match scene.shown_environment() {
            Some(environment) => environment,
            None if is_unlit => Environment::panorama(Arc::clone(&BASIC_LIGHTS)),
            None => Environment::default(),
        };
        // The host blurs a backdrop, and so must have its pixels.
        let draws_sky = edits.purpose == Purpose::Frame && blur.is_none();
        let panorama_changed = self.sync_environment(passes, &environment, draws_sky)?;
        self.panorama.iter_mut().try_for_each(|panorama| panorama.blur(&passes.gpu, blur))?;
        let extras_changed =
            self.sync_sky_extras(&passes.gpu, &environment, scene.time(), last.environment_turn)?;

        let emissive = self.emissive_bounds(surfaces, edits.is_everything);
        self.uniform = Lighting {
            emissive_low: emissive.min.min(Vec3::splat(1e30)),
            emissive_high: emissive.max.max(Vec3::splat(-1e30)),
            sun_count: self.lamps.suns().count() as u32,
            lamp_count: self.lamps.values().len() as u32,
            lamp_root: self.lamps.root(),
            emitter_root: self.emitters.root(),
            has_sky_sun: self.lamps.has_sky_sun().into(),
            has_wide_suns: self.lamps.suns().any(Lamp::is_wide).into(),
            ..self.uniform
        };
        Ok(emitters_changed || lamps_changed || panorama_changed || extras_changed || self.uniform != last)
    }

    /// The radiance of a highlight, or of a surface a few centimetres from a lamp.
    pub fn brightest(&self) -> f32 {
        let suns = self.lamps.suns().map(|sun| sun.intensity.max_element());
        let lamps = suns.chain([self.lamps.strongest]).map(|intensity| 256.0 * intensity);
        let panorama = if self.panorama.is_some() { 65_504.0 } else { 1.0 };
        lamps.fold(panorama * self.uniform.environment_color.max_element(), f32::max)
    }

    /// Around all lamps and emitters.
    pub fn bounds(&self) -> Bounds {
        let near = self.lamps.values().iter().filter(|lamp| lamp.kind != Lamp::SUN);
        let emissive = Bounds { min: self.uniform.emissive_low, max: self.uniform.emissive_high };
        near.map(|lamp| lamp.position).collect::<Bounds>().union(emissive)
    }

    pub fn ids(&self) -> LightIds {
        LightIds([self.lamps.generation, self.emitters.generation])
    }

    pub fn defines(&self) -> ShaderDefines {
        (self.lamps.defines())
            .with(Define::Emitters, !self.emitters.is_empty())
            .with(Define::TexturedEmitters, self.emitters.has_textures())
            .with(Define::BlurredBackdrop, self.panorama.as_ref().is_some_and(GpuPanorama::is_blurred))
            .with(Define::Clouds, self.clouds.cover > 0.0)
            .with(Define::NightSky, self.night != NightSky::default())
            .with(Define::Panorama, self.panorama.is_some())
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings
            .uniform("lighting", &self.uniform)
            .uniform("clouds", &self.clouds)
            .uniform("night", &self.night)
            .read("cloud_noise", self.cloud_noise.as_ref().unwrap_or(&self.white))
            .read("cloud_sampler", &self.sampler)
            .read("light_nodes", &self.nodes.pool)
            .read("panorama_sums", &self.panorama_sums)
            .read("panorama", &self.white)
            .read("panorama_sampler", &self.sampler);
        self.lamps.bind(bindings);
        self.emitters.bind(bindings);
        self.panorama.iter().for_each(|panorama| panorama.bind(bindings));
    }

    /// Returns whether another panorama is in use.
    fn sync_environment(
        &mut self,
        passes: &mut PassList,
        environment: &Environment,
        draws_sky: bool,
    ) -> Result<bool> {
        let (last, last_sky, offered) = (self.panorama.take(), self.sky.take(), self.offered.take());
        let identity = last.as_ref().map(|last| Arc::clone(&last.identity));
        let from_image = |gpu: &Gpu, last: Option<GpuPanorama>, image: &Arc<Panorama>| {
            let has_it = |it: &GpuPanorama| {
                it.source.as_ref().is_some_and(|own| Arc::ptr_eq(own, image) || own == image)
            };
            let mut kept = last.filter(has_it).or(offered.filter(has_it));
            kept.iter_mut().for_each(|kept| kept.source = Some(Arc::clone(image)));
            kept.map_or_else(|| GpuPanorama::new(&mut Uploader::at_once(gpu), image), Ok)
        };
        let mut panorama = match &environment.source {
            EnvironmentSource::Uniform(color) => {
                self.uniform.environment_color = color * environment.intensity;
                (self.uniform.environment_irradiance, self.uniform.environment_cells) = (0.0, UVec2::ZERO);
                return Ok(identity.is_some());
            }
            EnvironmentSource::Panorama(image) => from_image(&passes.gpu, last, image)?,
            EnvironmentSource::Studio => from_image(&passes.gpu, last, Panorama::studio())?,
            EnvironmentSource::Sky(sky) => {
                self.sky = Some(sky.air_only());
                // The raster mode blurs a cloudy sky in every frame, which is quick only for one that the GPU drew.
                let suits = |last: &GpuPanorama| match last.source {
                    Some(_) => !(draws_sky && sky.clouds.drift()),
                    None => draws_sky,
                };
                match last.filter(|last| last_sky == self.sky && suits(last)) {
                    Some(last) => last,
                    None if draws_sky => {
                        let kept = self.sky_passes.take().map_or_else(|| SkyPasses::new(&passes.gpu), Ok)?;
                        self.sky_passes.insert(kept).record(passes, sky, &mut self.panorama_sums)?
                    }
                    None => from_image(&passes.gpu, None, &sky.panorama().into())?,
                }
            }
        };
        self.panorama_sums.write(&passes.gpu, 0, &std::mem::take(&mut panorama.sums))?;
        self.uniform.environment_color = Vec3::splat(panorama.scale * environment.intensity);
        self.uniform.environment_irradiance = panorama.irradiance * environment.intensity;
        self.uniform.environment_turn = Vec2::from_angle(environment.rotation);
        (self.uniform.environment_cells, self.uniform.chance_per_alpha) =
            (panorama.cells, panorama.chance_per_alpha);
        let panorama = self.panorama.insert(panorama);
        Ok(identity.is_none_or(|last| !Arc::ptr_eq(&last, &panorama.identity)))
    }

    /// Returns whether the clouds, the moon or the stars differ.
    fn sync_sky_extras(
        &mut self,
        gpu: &Gpu,
        environment: &Environment,
        time: f64,
        last_turn: Vec2,
    ) -> Result<bool> {
        let scale = self.panorama.as_ref().map_or(1.0, |panorama| panorama.scale);
        let (clouds, night) = (CloudLayer::new(environment, time, scale), NightSky::new(environment));
        if clouds.cover > 0.0 && self.cloud_noise.is_none() {
            self.cloud_noise = Some(clouds::noise_texture(gpu)?);
        }
        let clouds_changed = std::mem::replace(&mut self.clouds, clouds) != clouds
            || clouds.cover > 0.0 && last_turn != self.uniform.environment_turn;
        // What was derived from the panorama has the clouds in it.
        self.panorama.iter_mut().filter(|_| clouds_changed).for_each(|it| it.identity = Arc::default());
        Ok(std::mem::replace(&mut self.night, night) != night || clouds_changed)
    }

    fn emissive_bounds(&mut self, surfaces: &Surfaces, is_everything: bool) -> Bounds {
        let instances = &surfaces.instances;
        if is_everything {
            self.emissive_meshes =
                instances.emissive().map(|(_, it)| it.bounds()).fold(Bounds::EMPTY, Bounds::union);
        }
        let changed = instances.changes.emissive.iter().filter(|&&slot| instances.is_emissive(slot));
        let changed = changed.filter_map(|&slot| Some(instances.get(slot)?.bounds()));
        self.emissive_meshes = changed.fold(self.emissive_meshes, Bounds::union);
        let crowd = surfaces.crowd.iter().filter(|crowd| crowd.emits).map(|crowd| crowd.bounds);
        crowd
            .chain([surfaces.shapes.emissive_bounds, self.lamps.wide_bounds])
            .fold(self.emissive_meshes, Bounds::union)
    }
}

fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
