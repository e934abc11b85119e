//! The realtime mode: a few rays on a coarse grid, and SVGF. `shaders/realtime/frame.wesl` explains the layers.

mod primary;
mod settings;
mod shaders;
mod targets;

use glam::{UVec2, Vec2};

use primary::{Primary, Sight};
pub use settings::*;
use shaders::SceneShaders;
use targets::{TILE_LIST_HEAD, Targets};

use crate::counters::Counters;
use crate::gpu::{Bindings, Commands, Gpu, Shader, Variant, shader_struct, tiles};
use crate::lighting::Roster;
use crate::raster::SunShadows;
use crate::stage::Stage;
use crate::taa::{Taa, TaaInput};
use crate::view::View;
use crate::{Result, Tracer};

shader_struct! { "realtime/frame",
    struct RealtimeFrame {
        grid: UVec2,
        jitter: Vec2,
        index: u32,
        path_rays: f32,
        flags: u32,
        still_frames: f32,
    }
}

const FILTER_STRIDES: [i32; 5] = [1, 2, 4, 8, 16];
/// While nothing moves, history grows by up to this many frames.
const MOST_STILL_FRAMES: u16 = 500;

pub struct Realtime {
    /// The last frame's.
    pub counters: Counters,
    settings: RealtimeSettings,
    targets: Targets,
    primary: Primary,
    shaders: Option<SceneShaders>,
    shadows: Option<SunShadows>,
    debug: Option<DebugTargets>,
    index: u32,
    still_frames: u16,
    /// The stage's version, view and lights in the last frame.
    last: Option<(u64, View, Roster)>,
}

#[derive(Clone)]
pub struct DebugTargets {
    pub numbers: wgpu::Buffer,
    pub colors: wgpu::Buffer,
}

/// How a frame differs from the last.
#[derive(Clone, Copy, Default)]
struct Differences {
    has_history: bool,
    camera_moved: bool,
    scene_changed: bool,
    kept_its_lights: bool,
}

impl Realtime {
    pub fn new(gpu: &Gpu, size: [u32; 2], settings: RealtimeSettings) -> Result<Self> {
        let (pixels, grid) = settings.sizes(size.into());
        Ok(Self {
            counters: Counters::new(gpu)?,
            settings,
            targets: Targets::new(gpu, pixels, grid)?,
            primary: Primary::new(gpu, settings.primary_visibility),
            shaders: None,
            shadows: None,
            debug: None,
            index: 0,
            still_frames: 0,
            last: None,
        })
    }

    /// Draws the frame that `taa` expects next. `bindings` are the stage's, with the last frame's motion.
    pub fn record(
        &mut self,
        commands: &mut Commands,
        stage: &Stage,
        mut bindings: Bindings,
        taa: &Taa,
        debug_view: DebugView,
    ) -> Result<Option<DebugTargets>> {
        let kept = self.shaders.take().filter(|kept| kept.variant == stage.variant);
        let shaders = kept.map_or_else(|| SceneShaders::compile(&commands.gpu, stage, &self.settings), Ok)?;
        let bindings = &mut bindings;
        self.counters.clear(commands);
        self.counters.bind(bindings);
        let sight = Sight { stage, view: View { size: self.targets.pixels, ..stage.view }, taa };
        let differences = self.begin_frame(sight, bindings);
        let (pixels, grid) = (self.targets.pixels, self.targets.grid);

        self.primary.record(commands, sight, bindings)?;
        commands.encoder.clear_buffer(&self.targets.tiles, 0, Some(TILE_LIST_HEAD));
        commands.dispatch(&shaders.fill_g_buffer, bindings, tiles(pixels.x, pixels.y))?;
        commands.dispatch_indirect(&shaders.follow_mirrors, bindings, &self.targets.tiles, 0)?;
        self.trace_light(commands, stage, &shaders, bindings)?;
        self.find_changes(commands, &shaders.trace_probes, bindings, differences)?;
        self.shaders = Some(shaders);

        // The two views of unfinished light are drawn before the filters overwrite it.
        let mut shown = self.show(commands, stage, bindings, debug_view, &[DebugView::RawRadiance])?;
        let layers = [grid.x.div_ceil(8), grid.y.div_ceil(8), 2];
        commands.dispatch(&Shader::new("realtime/temporal", "blend_history"), bindings, layers)?;
        let [mut output, mut input] = self.targets.light.clone();
        bindings.buffer("filter_input", &input).buffer("filter_output", &output);
        commands.dispatch(&Shader::new("realtime/spatial", "estimate_variance"), bindings, layers)?;
        shown = shown.or(self.show(commands, stage, bindings, debug_view, &[DebugView::Variance])?);

        for stride in FILTER_STRIDES {
            (input, output) = (output, input);
            bindings
                .uniform("filter_stride", &stride)
                .buffer("filter_input", &input)
                .buffer("filter_output", &output);
            commands.dispatch(
                &Shader::new("realtime/spatial", "a_trous").with("feeds_history", stride == 1),
                bindings,
                layers,
            )?;
        }
        bindings.buffer("grid_light", &output);
        commands.dispatch(
            &Shader::new("realtime/compose", "compose"),
            bindings,
            tiles(pixels.x, pixels.y),
        )?;
        if shown.is_none() && debug_view != DebugView::Off {
            shown = self.show(commands, stage, bindings, debug_view, &[debug_view])?;
        }
        Ok(shown)
    }

    pub fn output(&self, changed: bool) -> TaaInput<'_> {
        TaaInput { color: &self.targets.color, motion: &self.targets.motion, changed, is_denoised: true }
    }

    fn begin_frame(&mut self, Sight { stage, view, taa }: Sight, bindings: &mut Bindings) -> Differences {
        let roster = stage.lights.roster();
        let differences =
            self.last.as_ref().map_or_else(Differences::default, |(version, view, lights)| Differences {
                has_history: true,
                camera_moved: *view != stage.view,
                scene_changed: *version != stage.version,
                kept_its_lights: *lights == roster,
            });
        self.last = Some((stage.version, stage.view, roster));

        let Differences { has_history, camera_moved, scene_changed, kept_its_lights } = differences;
        self.still_frames =
            if camera_moved || scene_changed { 0 } else { (self.still_frames + 1).min(MOST_STILL_FRAMES) };
        let has = |features: [&str; 2]| f32::from(features.iter().any(|feature| stage.variant.has(feature)));
        let frame = RealtimeFrame {
            grid: self.targets.grid,
            jitter: taa.jitter(),
            index: self.index,
            path_rays: (self.settings.rays_per_texel
                - has(["suns", "panorama"])
                - has(["lamps", "emitters"]))
            .max(1.0),
            flags: [has_history, camera_moved, scene_changed, kept_its_lights]
                .into_iter()
                .rfold(0, |bits, on| 2 * bits + u32::from(on)),
            still_frames: self.still_frames.into(),
        };
        self.index = self.index.wrapping_add(1);
        self.targets.begin_frame(bindings);
        bindings.uniform("view", &view).uniform("frame", &frame);
        differences
    }

    fn trace_light(
        &mut self,
        commands: &mut Commands,
        stage: &Stage,
        shaders: &SceneShaders,
        bindings: &mut Bindings,
    ) -> Result<()> {
        let grid = self.targets.grid;
        if shaders.light_directly.variant.has("sun_cascades") {
            self.primary.drawables.follow(stage);
            let shadows = self
                .shadows
                .take()
                .map_or_else(|| SunShadows::new(&commands.gpu, self.targets.pixels.into()), Ok)?;
            self.shadows.insert(shadows).record(commands, stage, bindings, &self.primary.drawables, None)?;
        }
        for shader in shaders.sample_fresh_lights.iter().chain([&shaders.light_directly]) {
            commands.dispatch(shader, bindings, tiles(grid.x, grid.y))?;
        }
        // A workgroup has 16 by 16 texels.
        commands.dispatch(&shaders.trace_paths, bindings, [grid.x.div_ceil(16), grid.y.div_ceil(16), 1])
    }

    /// Probes are laid whenever anything has moved, so that they are in place when the light next changes.
    fn find_changes(
        &mut self,
        commands: &mut Commands,
        trace_probes: &Shader,
        bindings: &mut Bindings,
        differences: Differences,
    ) -> Result<()> {
        let Differences { has_history, camera_moved, scene_changed, .. } = differences;
        if has_history && !camera_moved && !scene_changed {
            return Ok(());
        }
        self.targets.probes.reverse();
        let Targets { probes, gradients, probe_grid, .. } = &self.targets;
        let [x, y, _] = tiles(probe_grid.x, probe_grid.y);
        bindings
            .buffer("written_probes", &probes[0])
            .buffer("previous_probes", &probes[1])
            .buffer("written_gradients", &gradients[0]);
        commands.dispatch(trace_probes, bindings, [x, y, 1 + u32::from(scene_changed)])?;
        for (stride, from) in [(1, 0), (5, 1)].into_iter().filter(|_| scene_changed) {
            bindings
                .uniform("gradient_stride", &stride)
                .buffer("gradients", &gradients[from])
                .buffer("written_gradients", &gradients[1 - from]);
            commands.dispatch(&Shader::new("realtime/gradient", "spread_gradients"), bindings, [x, y, 1])?;
        }
        bindings.buffer("gradients", &gradients[0]);
        Ok(())
    }

    /// Draws the view if it is one of those that are `due` at this point of the frame.
    fn show(
        &mut self,
        commands: &mut Commands,
        stage: &Stage,
        bindings: &mut Bindings,
        view: DebugView,
        due: &[DebugView],
    ) -> Result<Option<DebugTargets>> {
        if !due.contains(&view) {
            return Ok(None);
        }
        let size = stage.view.size;
        let buffer = || commands.gpu.buffer("the debug view", 16 * size.as_u64vec2().element_product());
        let targets = match self.debug.take() {
            Some(kept) => kept,
            None => DebugTargets { numbers: buffer()?, colors: buffer()? },
        };
        bindings
            .uniform("debug_size", &size)
            .buffer("debug_numbers", &targets.numbers)
            .buffer("debug_colors", &targets.colors);
        let variant = Variant::default()
            .with("count_nodes", view == DebugView::TraversalCost && stage.settings.tracer == Tracer::Bvh)
            .with_constant("DEBUG_VIEW", view as u32);
        commands.dispatch(
            &stage.shader("realtime/debug", "show_debug_view").variant(&variant),
            bindings,
            tiles(size.x, size.y),
        )?;
        Ok(Some(self.debug.insert(targets).clone()))
    }
}
