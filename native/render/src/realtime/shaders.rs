//! The passes that are specialised to the scene.

use rayon::prelude::*;

use super::{RealtimeSettings, SunShadowSource};
use crate::Result;
use crate::gpu::{Gpu, Shader, Variant};
use crate::stage::Stage;

pub struct SceneShaders {
    /// The stage's, when they were made.
    pub variant: Variant,
    pub fill_g_buffer: Shader,
    pub follow_mirrors: Shader,
    /// `None` with no lamp or emitter.
    pub sample_fresh_lights: Option<Shader>,
    pub light_directly: Shader,
    pub trace_paths: Shader,
    pub trace_probes: Shader,
}

impl SceneShaders {
    /// Compiles them side by side, as each takes about a second.
    pub fn compile(gpu: &Gpu, stage: &Stage, settings: &RealtimeSettings) -> Result<Self> {
        // Rays whose light is denoised may cut corners.
        let denoised =
            |module, entry| stage.shader(module, entry).with("blurs_caustics", true).with("hurries", true);
        let has = |feature| stage.variant.has(feature);
        let cascades = settings.sun_shadows == SunShadowSource::Cascades && has("suns");
        let shaders = Self {
            variant: stage.variant.clone(),
            fill_g_buffer: stage.shader("realtime/g_buffer", "fill_g_buffer"),
            follow_mirrors: stage.shader("realtime/g_buffer", "follow_mirrors").with("walks", true),
            sample_fresh_lights: (has("lamps") || has("emitters"))
                .then(|| stage.shader("realtime/restir", "sample_fresh_lights")),
            light_directly: denoised("realtime/direct", "light_directly").with("sun_cascades", cascades),
            trace_paths: denoised("realtime/paths", "trace_paths"),
            trace_probes: denoised("realtime/gradient", "trace_probes"),
        };
        [
            &shaders.fill_g_buffer,
            &shaders.follow_mirrors,
            &shaders.light_directly,
            &shaders.trace_paths,
            &shaders.trace_probes,
        ]
        .into_par_iter()
        .chain(&shaders.sample_fresh_lights)
        .try_for_each(|shader| gpu.compile(shader))?;
        Ok(shaders)
    }
}
