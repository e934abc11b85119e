//! A scene as one view sees it: what the passes of a frame share.

use glam::{UVec2, Vec2, Vec3};

use crate::gpu::{Bindings, Define, PassList, Shader, shader_struct, tiles};
use crate::gpu_scene::GpuScene;
use crate::view::View;
use crate::{Backdrop, LightSelection, RenderSettings, ShadowCatcher};

shader_struct! { "path/state",
    struct Transport {
        backdrop_color: Vec3,
        bounces: u32,
        seed: u32,
        firefly_clamp: f32,
        russian_roulette: u32,
        transparent_background: u32,
        pixel_filter: u32,
        glass_shows_backdrop: u32,
        _padding: [u32; 2],
    }
}

shader_struct! { "scene/ground",
    struct Ground {
        center: Vec3,
        radius: f32,
        shadow: f32,
        reflection: f32,
        _padding: [u32; 2],
    }
}

/// Two frames whose states are equal show the same picture.
#[derive(Clone, Copy, PartialEq)]
pub struct FrameState {
    pub scene_version: u64,
    /// The tracer is never `Auto`.
    pub settings: RenderSettings,
    pub view: View,
}

#[derive(Clone)]
pub struct FrameContext<'a> {
    pub scene: &'a GpuScene,
    pub state: FrameState,
    /// `None` without history.
    pub previous: Option<FrameState>,
    /// At the size that is rendered.
    pub view: View,
    pub bindings: Bindings,
    /// From a pixel's centre to where it is sampled, and the number of that sample.
    pub jitter: (Vec2, u32),
    pub wants_aovs: bool,
}

impl FrameState {
    pub fn new(scene: &GpuScene, settings: RenderSettings) -> Self {
        Self { scene_version: scene.version, settings, view: scene.view(settings.size().into()) }
    }
}

impl<'a> FrameContext<'a> {
    pub fn new(scene: &'a GpuScene, state @ FrameState { settings, view, .. }: FrameState) -> Self {
        let transport = Transport {
            backdrop_color: match settings.backdrop {
                Backdrop::Picture(mean) if !settings.transparent_background => mean,
                _ => Vec3::ONE,
            },
            bounces: settings.bounces,
            seed: settings.seed,
            firefly_clamp: settings.firefly_clamp,
            russian_roulette: settings.russian_roulette.into(),
            transparent_background: settings.is_transparent().into(),
            pixel_filter: settings.filter as u32,
            glass_shows_backdrop: (settings.backdrop != Backdrop::Outline).into(),
            _padding: [0; 2],
        };
        let view = scene.posed_view(view.size).unwrap_or(view);
        let mut bindings = scene.bindings.clone();
        bindings.uniform("view", &view).uniform("transport", &transport);
        if let Some(ShadowCatcher { center, radius, shadow, reflection }) = settings.shadow_catcher {
            bindings.uniform("ground", &Ground { center, radius, shadow, reflection, _padding: [0; 2] });
        }
        Self { scene, state, previous: None, view, bindings, jitter: Default::default(), wants_aovs: false }
    }

    pub fn resized(&self, size: UVec2) -> Self {
        let mut resized = Self { view: View { size, ..self.view }, ..self.clone() };
        resized.bindings.uniform("view", &resized.view);
        resized
    }

    pub fn camera_moved(&self) -> bool {
        self.previous.is_some_and(|previous| previous.view != self.state.view)
    }

    pub fn scene_changed(&self) -> bool {
        self.previous.is_some_and(|previous| FrameState { view: self.state.view, ..previous } != self.state)
    }

    pub fn has(&self, define: Define) -> bool {
        self.scene.defines.has(define)
    }

    /// An entry point, specialised to the scene and the settings.
    pub fn shader(&self, module: &'static str, entry: &'static str) -> Shader {
        let settings = &self.state.settings;
        Shader::new(module, entry)
            .defines(self.scene.defines)
            .with(Define::Backdrop, settings.is_transparent() || self.has(Define::BlurredBackdrop))
            .with(Define::Ground, settings.shadow_catcher.is_some())
            .with(Define::GroundReflects, settings.shadow_catcher.is_some_and(|it| it.reflection > 0.0))
            .with(Define::Roulette, settings.russian_roulette)
            .with(Define::FireflyClamp, settings.firefly_clamp > 0.0)
            .with(Define::LightsByPower, settings.light_selection == LightSelection::Power)
    }

    /// For shaders that follow whole paths in the chosen transport. All others see RGB.
    pub fn transport_shader(&self, module: &'static str, entry: &'static str) -> Shader {
        self.shader(module, entry).defines(self.scene.spectra.defines)
    }

    /// Adds a pass with a thread for each pixel, which imports the scene and the view.
    pub fn pixel_pass<'b>(&self, passes: &'b mut PassList, shader: Shader) -> &'b mut Bindings {
        passes.compute(shader, tiles(self.view.size, 1)).import(&self.bindings)
    }
}
