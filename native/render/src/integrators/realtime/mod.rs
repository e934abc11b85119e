//! The realtime and raster modes: a few rays on a coarse grid. `shaders/realtime/frame.wesl` explains the layers.
//!
//! The raster mode has a quarter of the texels. It takes its fine shading from estimates that need no rays.

mod cuts;
mod key_light;
mod panorama_sun;
mod primary;
mod resolution;
mod settings;
mod tiles;

use glam::{UVec2, Vec2, Vec4};
use wgpu::TextureFormat::{Rg32Uint, Rgba16Float, Rgba32Uint};

use cuts::Cuts;
use key_light::{KeyLightChooser, KeyShadows};
pub use panorama_sun::PanoramaSun;
use primary::Primary;
pub use resolution::DynamicResolution;
pub use settings::*;
use tiles::TileList;

use super::counters::counter_buffer;
use super::raster::{BlurredEnvironment, RasterFrame, SunShadows};
use super::tasks::Tasks;
use super::{Outputs, RawRadiance};
use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{
    Array, Bindings, Define, Gpu, History, Image, PassList, Shader, ShaderDefines, Workgroups, shader_struct,
    shader_types, threads, tiles,
};
use crate::gpu_scene::lights::LightIds;
use crate::queries::{AovTexel, aov_array};

shader_struct! { "realtime/frame",
    struct RealtimeFrame {
        grid: UVec2,
        previous_grid: UVec2,
        jitter: Vec2,
        index: u32,
        path_rays: f32,
        flags: u32,
        still_frames: f32,
        rounds: u32,
        round: u32,
    }
}

shader_types!(
    PixelLayer,
    Guide,
    ShadingPoint,
    PackedLights,
    CacheCell,
    PackedPathState,
    Reservoir,
    FreshReservoir,
    GradientSample
);

pub const LABEL: &str = "a target of the realtime mode";
/// While nothing moves, history grows for this many frames.
const MOST_STILL_FRAMES: u16 = 1000;
/// Texels on a side of the block that has one gradient sample.
const GRADIENT_SPACING: u32 = 4;
/// Enough for what the paths of one view visit, in a room or outdoors.
const MOST_CACHE_CELLS: u32 = 1 << 17;

pub struct Realtime {
    /// The last frame's.
    pub counters: wgpu::Buffer,
    pub is_raster: bool,
    pub pixels: UVec2,
    pub grid: UVec2,
    primary: Primary,
    key_light: KeyLightChooser,
    shadows: SunShadows,
    environment: BlurredEnvironment,
    cache: Array<CacheCell>,
    guides: History<Guide>,
    reservoirs: History<Reservoir>,
    gradient_samples: History<GradientSample>,
    uniform: RealtimeFrame,
    cuts: Cuts,
    still_frames: u16,
    last_lights: Option<LightIds>,
}

/// What the denoiser starts from.
pub struct LayeredLight {
    /// The frame's uniforms, counters, G-buffer and radiance cache.
    pub shared: Bindings,
    /// What the G-buffer was filled with.
    pub defines: ShaderDefines,
    pub pixels: UVec2,
    pub grid: UVec2,
    pub light: Array<PackedLights>,
    /// Of the surfaces, from `motion_texel` in `post/motion`.
    pub motion: Image,
    pub scene_changed: bool,
    pub has_reflections: bool,
}

impl Realtime {
    pub fn new(gpu: &Gpu, size: [u32; 2], is_raster: bool) -> Result<Self> {
        Ok(Self {
            counters: counter_buffer(gpu)?,
            is_raster,
            pixels: UVec2::ZERO,
            grid: UVec2::ZERO,
            primary: Primary::new(gpu)?,
            key_light: KeyLightChooser::default(),
            shadows: SunShadows::new(gpu, size)?,
            environment: BlurredEnvironment::default(),
            cache: Array::persistent(LABEL, cache_cells(size)),
            guides: History::new(LABEL, 0u32),
            reservoirs: History::new(LABEL, 0u32),
            gradient_samples: History::new(LABEL, 0u32),
            uniform: RealtimeFrame::default(),
            cuts: Cuts::default(),
            still_frames: 0,
            last_lights: None,
        })
    }

    /// `Auto` until the two have been timed.
    pub fn primary_visibility(&self) -> PrimaryVisibility {
        self.primary.choice
    }

    pub async fn record(
        &mut self,
        passes: &mut PassList,
        frame: &FrameContext<'_>,
        mut settings: RealtimeSettings,
        is_debugged: bool,
    ) -> Result<Outputs> {
        if settings.primary_visibility == PrimaryVisibility::Auto
            && passes.gpu.workarounds().distrusts_timings
        {
            settings.primary_visibility =
                if self.is_raster { PrimaryVisibility::Raster } else { PrimaryVisibility::Traced };
        }
        let has_cascades = settings.sun_shadows == SunShadowSource::Cascades;
        let defines = [(Define::RasterMode, self.is_raster), (Define::SunCascades, has_cascades)].into();
        let mut frame = self.begin_frame(passes, frame, settings);
        let key_shadows = self.prepare_lights(passes, &mut frame, has_cascades)?;
        let layers = self.primary.record(passes, &frame, &self.counters, settings.primary_visibility).await?;
        frame.bindings.read("pixel_layers", &layers);
        let aovs = copy_first_hits(passes, &mut frame, is_debugged);
        let motion = self.fill_g_buffer(passes, &mut frame, defines, &layers, &key_shadows.samples);
        key_shadows.record(passes, &mut frame, self.grid);
        self.find_changes(passes, &mut frame);
        let light = Array::transient(LABEL, 2 * self.grid.element_product());
        let reservoirs = self.resample_lights(passes, &frame);
        for round in 0..self.uniform.rounds {
            if round > 0 {
                self.uniform =
                    RealtimeFrame { round, index: self.uniform.index.wrapping_add(1), ..self.uniform };
                frame.bindings.uniform("frame", &self.uniform);
            }
            self.trace_light(passes, &frame, &reservoirs, &light);
        }
        let (scene_changed, has_reflections) = (frame.scene_changed(), frame.has(Define::Specular));
        let light = LayeredLight {
            shared: frame.bindings,
            defines,
            pixels: self.pixels,
            grid: self.grid,
            light,
            motion,
            scene_changed,
            has_reflections,
        };
        Ok(Outputs { radiance: RawRadiance::Layered(light.into()), aovs })
    }

    /// Returns the frame at the G-buffer's size.
    fn begin_frame<'a>(
        &mut self,
        passes: &mut PassList,
        frame: &FrameContext<'a>,
        settings: RealtimeSettings,
    ) -> FrameContext<'a> {
        let previous_grid = self.grid;
        (self.pixels, self.grid) = settings.sizes(frame.view.size, self.is_raster);
        if self.grid != previous_grid {
            self.gradient_samples = History::new(LABEL, gradient_grid(self.grid).element_product());
        }
        let kept_its_lights = self.last_lights.replace(frame.scene.lights.ids()) == self.last_lights;
        let has_history = previous_grid != UVec2::ZERO;
        let flags = [has_history, frame.camera_moved(), frame.scene_changed(), kept_its_lights];
        self.still_frames =
            if flags[1] || flags[2] { 0 } else { (self.still_frames + 1).min(MOST_STILL_FRAMES) };
        let shadow_rays = [[Define::Suns, Define::Panorama], [Define::Lamps, Define::Emitters]]
            .map(|[first, second]| f32::from(frame.has(first) || frame.has(second)));
        self.uniform = RealtimeFrame {
            grid: self.grid,
            previous_grid,
            jitter: frame.jitter.0,
            index: self.uniform.index.wrapping_add(1),
            path_rays: (settings.rays_per_texel - shadow_rays[0] - shadow_rays[1]).max(1.0),
            flags: flags.into_iter().rfold(0, |bits, on| 2 * bits + u32::from(on)),
            still_frames: self.still_frames.into(),
            rounds: self.cuts.rounds(frame),
            round: 0,
        };
        passes.clear(&self.counters, None);
        let mut resized = frame.resized(self.pixels);
        (resized.bindings.uniform("frame", &self.uniform).uniform("raster_frame", &RasterFrame::new(frame)))
            .write("counters", &self.counters)
            .write("cache_cells", &self.cache);
        resized
    }

    fn prepare_lights(
        &mut self,
        passes: &mut PassList,
        frame: &mut FrameContext,
        has_cascades: bool,
    ) -> Result<KeyShadows> {
        let sun = self.key_light.choose(frame, !has_cascades);
        if has_cascades {
            let drawables = self.primary.drawables.follow(frame.scene);
            let maps = self.shadows.record(passes, frame, drawables, sun.as_ref())?;
            frame.bindings.import(&maps);
        }
        if self.is_raster {
            self.environment.record(passes, frame, &self.key_light.panorama_sun)?;
        }
        Ok(KeyShadows::new(self.pixels, self.grid, sun.is_some() && !has_cascades))
    }

    /// Adds the G-buffer to what later passes import, and returns the motion.
    fn fill_g_buffer(
        &mut self,
        passes: &mut PassList,
        frame: &mut FrameContext,
        defines: ShaderDefines,
        layers: &Array<PixelLayer>,
        key_samples: &Image,
    ) -> Image {
        let points = Array::<ShadingPoint>::transient(LABEL, 2 * self.grid.element_product());
        let [guides, previous_guides] = self.guides.advance_to(2 * self.grid.element_product());
        let [emitted, motion, direct_modulations] =
            [Rgba16Float, Rgba16Float, Rg32Uint].map(|format| Image::transient(self.pixels, format));
        let particle_sight = Image::transient(
            if frame.scene.particles.count() > 0 { self.pixels } else { UVec2::ONE },
            Rgba16Float,
        );
        let mirrors = TileList::new(passes, Tasks::Mirrors, self.pixels);

        let shader = |entry| frame.shader("realtime/g_buffer", entry).defines(defines);
        let may_go_on = [Define::Specular, Define::CutOuts, Define::Volumes].iter().any(|&it| frame.has(it))
            || frame.state.settings.shadow_catcher.is_some();
        let mut shared = frame.bindings.clone();
        mirrors.bind(&mut shared);
        (shared.write("written_layers", layers))
            .write("written_guides", &guides)
            .write("written_shading_points", &points)
            .write("emitted_output", &emitted)
            .write("realtime_motion_output", &motion)
            .write("key_samples_output", key_samples)
            .write("particle_sight_output", &particle_sight)
            .write("direct_modulations_output", &direct_modulations);
        passes.compute(shader("fill_g_buffer"), tiles(self.pixels, 1)).import(&shared);
        if may_go_on {
            mirrors.record(passes, shader("follow_mirrors").with(Define::FollowsMirrors, true), &shared);
        }
        (frame.bindings.read("guides", &guides))
            .read("previous_guides", &previous_guides)
            .read("shading_points", &points)
            .read("emitted", &emitted)
            .read("particle_sight", &particle_sight)
            .read("realtime_motion", &motion)
            .read("direct_modulations_input", &direct_modulations);
        motion
    }

    /// Adds where the light has changed to the frame. Gradient samples are laid whenever anything has moved, so that they
    /// are in place when the light next changes.
    fn find_changes(&mut self, passes: &mut PassList, frame: &mut FrameContext) {
        let size = gradient_grid(self.grid);
        let mut gradients = Array::<Vec4>::transient(LABEL, size.element_product());
        if frame.previous != Some(frame.state) || self.gradient_samples.is_unused() {
            let [samples, previous] = self.gradient_samples.advance();
            let shader = denoised_shader(frame, "realtime/gradient", "trace_probes");
            Tasks::Probes
                .tiled(&passes.gpu, size, 1 + u32::from(frame.scene_changed()))
                .record(passes, shader, &frame.bindings)
                .read("previous_gradient_samples", &previous)
                .write("written_gradient_samples", &samples)
                .write("written_gradients", &gradients);
        }
        if frame.scene_changed() {
            let spread = Array::transient(LABEL, size.element_product());
            spread_gradients(passes, &frame.bindings, size, [&gradients, &spread]);
            gradients = spread;
        }
        frame.bindings.read("gradients", &gradients);
    }

    fn resample_lights(&mut self, passes: &mut PassList, frame: &FrameContext) -> Array<Reservoir> {
        let is_needed = frame.has(Define::Lamps) || frame.has(Define::Emitters);
        let [reservoirs, previous] =
            self.reservoirs.advance_to(if is_needed { self.grid.element_product() } else { 0 });
        if is_needed {
            let fresh = Array::<FreshReservoir>::transient(LABEL, self.grid.element_product());
            let shader = |entry| frame.shader("realtime/restir", entry);
            (passes.compute(shader("sample_fresh_lights"), tiles(self.grid, 1)).import(&frame.bindings))
                .write("written_fresh_reservoirs", &fresh);
            (passes.compute(shader("reuse_lights"), tiles(self.grid, 1)).import(&frame.bindings))
                .read("fresh_reservoirs", &fresh)
                .read("previous_reservoirs", &previous)
                .write("written_reservoirs", &reservoirs);
        }
        reservoirs
    }

    fn trace_light(
        &self,
        passes: &mut PassList,
        frame: &FrameContext,
        reservoirs: &Array<Reservoir>,
        light: &Array<PackedLights>,
    ) {
        let paths = Array::<PackedPathState>::transient(LABEL, 2 * self.grid.element_product());
        let direct = denoised_shader(frame, "realtime/direct", "light_directly")
            .with(Define::RasterMode, self.is_raster);
        Tasks::DirectLight(self.uniform.round)
            .tiled(&passes.gpu, self.grid, 1)
            .record(passes, direct, &frame.bindings)
            .write("written_reservoirs", reservoirs)
            .write("first_light", light)
            .write("written_packed_paths", &paths);
        let list = Array::<u32>::transient(LABEL, 2 * self.grid.element_product());
        let limits = Tasks::Paths(self.uniform.round).limits(&passes.gpu, 2 * self.grid.element_product());
        let patches = Workgroups::Direct([self.grid.x.div_ceil(16), self.grid.y.div_ceil(16), 2]);
        (passes.compute(Shader::new("realtime/paths", "list_paths"), patches).import(&frame.bindings))
            .read("packed_paths", &paths)
            .uniform("task_limits", &limits)
            .write("written_path_list", &list);
        let trace = denoised_shader(frame, "realtime/paths", "trace_paths").with(Define::RealtimePaths, true);
        (limits.record(passes, trace, &frame.bindings))
            .read("packed_paths", &paths)
            .read("path_list", &list)
            .write("traced_light", light);
        let cells = threads(cache_cells(frame.state.settings.size()));
        passes
            .compute(denoised_shader(frame, "realtime/cache_update", "update_cache"), cells)
            .import(&frame.bindings);
    }
}

/// Takes what the AOVs and the debug views need of the first hits, before the G-buffer overwrites them.
fn copy_first_hits(
    passes: &mut PassList,
    frame: &mut FrameContext,
    is_debugged: bool,
) -> Option<Array<AovTexel>> {
    if is_debugged {
        let kept = Image::transient(frame.view.size, Rgba32Uint);
        frame
            .pixel_pass(passes, Shader::new("realtime/primary", "keep_first_hits"))
            .write("kept_hits_output", &kept);
        frame.bindings.read("kept_hits", &kept);
    }
    frame.wants_aovs.then(|| aov_array(frame)).inspect(|aovs| {
        frame.pixel_pass(passes, frame.shader("realtime/primary", "primary_aovs")).write("aov_texels", aovs);
    })
}

fn cache_cells([width, height]: [u32; 2]) -> u32 {
    (width * height).clamp(256, MOST_CACHE_CELLS)
}

/// Pools the sums of neighbouring blocks, to find where they differ from 0 by more than chance.
pub fn spread_gradients(
    passes: &mut PassList,
    shared: &Bindings,
    size: UVec2,
    [sums, spread]: [&Array<Vec4>; 2],
) {
    let pooled = Array::transient(LABEL, size.element_product());
    for (stride, input, output) in [(1, sums, &pooled), (5, &pooled, spread)] {
        (passes.compute(Shader::new("realtime/gradient", "spread_gradients"), tiles(size, 1)).import(shared))
            .uniform("gradient_stride", &stride)
            .read("gradients", input)
            .write("written_gradients", output);
    }
}

pub fn gradient_grid(grid: UVec2) -> UVec2 {
    grid.map(|side| side.div_ceil(GRADIENT_SPACING))
}

/// Rays whose light is denoised may cut corners.
fn denoised_shader(frame: &FrameContext, module: &'static str, entry: &'static str) -> Shader {
    frame.shader(module, entry).with(Define::BlursCaustics, true).with(Define::FastMarch, true)
}
