//! Chooses the light that is shaded at every pixel, and traces its shadows.

use std::sync::{Arc, Weak};

use glam::{UVec2, Vec3};
use wgpu::TextureFormat::Rgba32Uint;

use super::tiles::TileList;
use super::{LABEL, PanoramaSun, denoised_shader};
use crate::frame_context::FrameContext;
use crate::gpu::{Array, Image, PassList, Shader, shader_struct, tiles};
use crate::gpu_scene::NONE;
use crate::gpu_scene::lights::Lamp;
use crate::integrators::tasks::Tasks;

/// The sine of the angular radius. A wider sun's penumbras need the denoiser.
const WIDEST_TRACED: f32 = 0.06;

shader_struct! { "lights/key_light",
    struct KeyLight {
        direction: Vec3,
        radius: f32,
        irradiance: Vec3,
        lamp: u32,
    }
}

#[derive(Default)]
pub struct KeyLightChooser {
    source: Weak<()>,
    /// In the panorama's own space.
    pub panorama_sun: PanoramaSun,
}

impl KeyLightChooser {
    /// Adds the brightest sun to the frame, and returns it.
    pub fn choose(&mut self, frame: &mut FrameContext, is_traced: bool) -> Option<Lamp> {
        let lights = &frame.scene.lights;
        let source = lights.panorama.as_ref().map_or_else(Weak::new, |it| Arc::downgrade(&it.identity));
        if !source.ptr_eq(&self.source) {
            let found =
                lights.panorama.as_ref().and_then(|it| PanoramaSun::find(it.source.as_ref()?, it.scale));
            *self = Self { source, panorama_sun: found.unwrap_or_default() };
        }
        let turned = self.panorama_sun.turned(lights.uniform.environment_turn);
        let of_panorama =
            Lamp::sun(turned.direction, turned.irradiance * lights.uniform.environment_color, turned.radius);
        let brightest = ((0..lights.uniform.sun_count).zip(lights.lamps.values()))
            .chain([(NONE, &of_panorama)])
            .filter(|(_, sun)| sun.intensity != Vec3::ZERO && (!is_traced || sun.radius <= WIDEST_TRACED))
            .max_by(|(_, a), (_, b)| a.intensity.element_sum().total_cmp(&b.intensity.element_sum()));
        let (lamp, sun) = brightest.map_or((NONE, Lamp::default()), |(index, sun)| (index, *sun));
        let key = KeyLight { direction: -sun.direction, radius: sun.radius, irradiance: sun.intensity, lamp };
        frame.bindings.uniform("key_light", &key).uniform("panorama_sun", &turned);
        brightest.map(|_| sun)
    }
}

/// The G-buffer's samples of a key light whose shadows are traced.
pub struct KeyShadows {
    pub samples: Image,
    shadows: Array<u32>,
    is_traced: bool,
}

impl KeyShadows {
    /// Unless it `is_traced`, its resources are placeholders.
    pub fn new(pixels: UVec2, grid: UVec2, is_traced: bool) -> Self {
        let [pixels, grid] = [pixels, grid].map(|size| if is_traced { size } else { UVec2::ONE });
        let shadows = Array::transient(LABEL, pixels.element_product() + grid.element_product());
        Self { samples: Image::transient(pixels, Rgba32Uint), shadows, is_traced }
    }

    /// Adds what `shadowed_key_light` reads to the frame.
    pub fn record(self, passes: &mut PassList, frame: &mut FrameContext, grid: UVec2) {
        frame.bindings.read("key_samples", &self.samples).read("key_shadows", &self.shadows);
        if !self.is_traced {
            return;
        }
        let edges = TileList::new(passes, Tasks::KeyEdges, frame.view.size);
        let trace = denoised_shader(frame, "realtime/key_shadows", "trace_key_shadows");
        let mut shared = frame.bindings.clone();
        edges.bind(shared.write("written_key_shadows", &self.shadows));
        Tasks::KeyShadows
            .tiled(&passes.gpu, grid, 1)
            .record(passes, trace, &shared)
            .uniform("traces_key_edges", &0u32);
        passes
            .compute(Shader::new("realtime/key_shadows", "find_key_edges"), tiles(frame.view.size, 1))
            .import(&shared);
        edges.record(passes, trace, shared.uniform("traces_key_edges", &1u32));
    }
}
