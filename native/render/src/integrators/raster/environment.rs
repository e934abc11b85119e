//! The panorama blurred for image-based lighting.

use std::sync::{Arc, Weak};

use glam::Vec3;
use sunfleck_scene::Panorama;
use wgpu::{TextureFormat, TextureUsages};

use super::panorama_sun::PanoramaSun;
use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Array, PassList, shader_types, tiles};
use crate::gpu_scene::lights::Lamp;

/// As in `raster/ambient` and `raster/prefilter`.
const SIZE: [u32; 3] = [128, 64, 6];
const COARSENING: u32 = 4;

shader_types!(SkyCell);

#[derive(Default)]
pub struct BlurredEnvironment {
    kept: Option<Blurred>,
}

struct Blurred {
    source: Weak<Panorama>,
    view: wgpu::TextureView,
    sun: PanoramaSun,
}

impl BlurredEnvironment {
    /// Blurs a panorama when it first sees it, and adds the result to the frame. Returns the sun that was taken out of it.
    pub fn record(&mut self, passes: &mut PassList, frame: &mut FrameContext) -> Result<Option<Lamp>> {
        let Some(panorama) = &frame.scene.lights.panorama else {
            self.kept = None;
            return Ok(None);
        };
        let source = Arc::downgrade(&panorama.source);
        let blurred = match self.kept.take().filter(|kept| kept.source.ptr_eq(&source)) {
            Some(kept) => kept,
            None => {
                let sun = PanoramaSun::find(&panorama.source, panorama.scale).unwrap_or_default();
                Blurred { source, view: blur(passes, frame, &sun)?, sun }
            }
        };
        let sun = blurred.sun.turned(frame.scene.lights.uniform.environment_turn);
        frame.bindings.read("blurred_panorama", &blurred.view).uniform("panorama_sun", &sun);
        self.kept = Some(blurred);
        let intensity = sun.irradiance * frame.scene.lights.uniform.environment_color;
        Ok((intensity != Vec3::ZERO).then(|| Lamp::sun(sun.direction, intensity, sun.radius)))
    }
}

fn blur(passes: &mut PassList, frame: &FrameContext, sun: &PanoramaSun) -> Result<wgpu::TextureView> {
    let [width, height, layers] = SIZE;
    let (gpu, label) = (&passes.gpu, "the blurred panorama");
    let texture = gpu.texture(label, SIZE, 1, TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING)?;
    let view = texture.create_view(&Default::default());
    let cell_count = width * height + width * height / COARSENING.pow(2);
    let cells = Array::<SkyCell>::transient(label, cell_count);
    for (entry, workgroups) in [
        ("gather_sky_cells", tiles([width, height], 1)),
        ("coarsen_sky_cells", tiles([width / COARSENING, height / COARSENING], 1)),
        ("blur_sky", tiles([width, height], layers)),
    ] {
        (passes.compute(frame.shader("raster/prefilter", entry), workgroups).import(&frame.bindings))
            .uniform("panorama_sun", sun)
            .write("sky_cells", &cells)
            .write("blurred_output", &view);
    }
    Ok(view)
}
