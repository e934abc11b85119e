//! The work that an engine does ahead of its frames without being asked.

use sunfleck_render::gpu::{Compilation, Define, Image, PassList, ShaderDefines, Variants};
use sunfleck_render::overlay::{
    Atlas, Camera2d, Canvas, HudList, HudPainter, HudQuad, Sprite, SpriteLayer, SpriteTarget, composite,
};
use sunfleck_render::{self as render, DebugView, Features, Gpu, Mode, Preloaded, Renderer, SunShadowSource};
use sunfleck_scene::Scene;

use crate::view::Access;
use crate::{Engine, Result, Wait};

/// All that decides which general variants a frame's passes have.
type FrameKind = (Mode, DebugView, SunShadowSource, bool, ShaderDefines);

pub(crate) struct Background {
    /// A software adapter has no cores to spare for it, so there it waits until `prepare` is called.
    pub(super) is_on: bool,
    /// Loads then upload what they read. A still would gain nothing by that.
    pub(super) has_frames: bool,
    /// The pipelines of a frame of the scene have been asked for.
    pub(super) has_foreseen: bool,
    /// What loads have uploaded, until a renderer takes it.
    pub(crate) preloaded: Vec<Preloaded>,
    warmed_up: Vec<FrameKind>,
}

impl Background {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let is_on = !gpu.workarounds().has_no_spare_cores;
        Self { is_on, has_frames: false, has_foreseen: false, preloaded: Vec::new(), warmed_up: Vec::new() }
    }

    pub(crate) fn preloads(&self) -> bool {
        self.is_on && self.has_frames
    }

    pub(crate) fn forget_device(&mut self) {
        (self.has_foreseen, self.preloaded, self.warmed_up) = Default::default();
    }

    pub(super) fn begin_frame(&mut self, scene: &Scene) {
        self.has_frames = true;
        self.forget_unused(scene);
    }

    pub(crate) fn forget_unused(&mut self, scene: &Scene) {
        self.preloaded.retain(|preloaded| preloaded.is_for(scene));
    }

    /// Comes before a frame or a ray cast.
    pub(crate) fn equip(&mut self, renderer: &mut Renderer) {
        renderer.works_in_background = self.is_on;
        renderer.offer(self.preloaded.drain(..));
    }

    /// After the first frame of a kind, has its general variants compile.
    pub(super) fn warm_up(&mut self, renderer: &Renderer) -> Result<()> {
        let (mode, realtime, defines) = (renderer.mode(), renderer.realtime(), renderer.general_defines());
        let kind = (mode, renderer.debug_view(), realtime.sun_shadows, realtime.realtime_preview, defines);
        if !self.is_on || self.warmed_up.contains(&kind) {
            return Ok(());
        }
        self.warmed_up.push(kind);
        let mut warm_up = renderer.warm_up(&Compilation::default())?;
        renderer.gpu().spawn(move |_| {
            let outcome = warm_up
                .run(&[mode], features_of(defines))
                .wait()
                .and_then(|()| warm_up_overlay(warm_up.gpu()));
            // A frame that needs what is missing will compile it, and report any fault.
            outcome.unwrap_or_else(|error| log::debug!("warming up failed: {error}"));
        });
        Ok(())
    }
}

pub(super) fn features_of(defines: ShaderDefines) -> Features {
    let [shapes, crowds, gems] = [Define::Shapes, Define::Crowd, Define::Crystals].map(|it| defines.has(it));
    Features { shapes, crowds, gems, ray_casts: false }
}

/// `gpu` makes dry runs.
pub(super) fn warm_up_overlay(gpu: &Gpu) -> render::Result<()> {
    let (mut passes, canvas, mut target) = (PassList::new(gpu), Canvas::new(gpu)?, sprite_target());
    let mut layer = SpriteLayer::new(gpu, Atlas::disk(gpu)?)?;
    layer.set(&[Sprite::default()])?;
    layer.draw(&mut passes, &mut target, 0.0);
    composite(&mut passes, &target.image, &target.image, &canvas.view().into());
    let mut hud = HudList::default();
    hud.push(HudQuad::default());
    HudPainter::new(gpu)?.draw(&mut passes, canvas.view(), hud)?;
    passes.submit().map(drop)
}

pub(super) fn sprite_target() -> SpriteTarget {
    SpriteTarget::new(Image::transient([1, 1], wgpu::TextureFormat::Rgba8Unorm), Camera2d::default())
}

impl Engine {
    pub fn get_background_jobs(&self) -> Result<u32> {
        Ok(self.gpu.background_jobs() as u32)
    }

    /// Before the first frame of a scene, all its pipelines are asked for at once. If its light is to be metered,
    /// they compile meanwhile.
    pub(super) fn settle_lighting_while_compiling(&mut self) -> Result<()> {
        if self.background.is_on && !self.background.has_foreseen {
            if !self.survey_if_due().is_some_and(|survey| survey.meters) {
                self.settle_lighting()?;
            }
            let (shared, settings) = (self.renderer(Access::Draw)?, self.frame_settings());
            let mut renderer = shared.prepare(&self.inputs())?;
            settings.apply(&mut renderer)?;
            self.background.equip(&mut renderer);
            renderer
                .foresee(&self.scene, &[settings.mode], Variants::Specialised, &Compilation::default())
                .wait()?;
            self.background.has_foreseen = true;
        }
        self.settle_lighting()
    }
}
