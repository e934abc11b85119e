//! Fog, or the water that the camera is in, over a frame of the interactive modes.

use glam::Vec3;
use sunfleck_scene::Bounds;
use wgpu::TextureFormat::Rgba16Float;

use crate::frame_context::{Fog, FrameContext, camera_media};
use crate::gpu::{Define, Image, PassList, Shader, shader_struct};
use crate::gpu_scene::NONE;
use crate::integrators::tasks::Tasks;

/// Pixels on a side of the block that has one light sample.
const SPACING: u32 = 2;

shader_struct! { "volumetrics/haze",
    struct Haze {
        medium: Fog,
        absorption: Vec3,
        samples: u32,
        low: Vec3,
        frame_number: u32,
        high: Vec3,
        _padding: u32,
    }
}

/// Returns the picture as it is if the camera's medium is clear. It has that medium's absorption already.
/// Each block takes that many `samples`.
pub fn record_haze(
    passes: &mut PassList,
    frame: &FrameContext,
    [color, motion]: [&Image; 2],
    samples: u32,
) -> Image {
    let Some(haze) = haze_of(frame, samples) else { return color.clone() };
    let grid = frame.view.size.map(|side| side.div_ceil(SPACING));
    let [light, hazy] = [grid, frame.view.size].map(|size| Image::transient(size, Rgba16Float));
    let shader = (frame.shader("volumetrics/haze", "light_haze").with(Define::Fog, false))
        .with(Define::BlursCaustics, true)
        .with(Define::FastMarch, true);
    Tasks::Haze
        .tiled(&passes.gpu, grid, 1)
        .record(passes, shader, &frame.bindings)
        .uniform("haze", &haze)
        .read("haze_motion", motion)
        .write("haze_light_output", &light);
    (frame.pixel_pass(passes, Shader::new("volumetrics/haze", "apply_haze")))
        .uniform("haze", &haze)
        .read("haze_motion", motion)
        .read("haze_light", &light)
        .read("clear_picture", color)
        .write("hazy_picture", &hazy);
    hazy
}

fn haze_of(frame: &FrameContext, samples: u32) -> Option<Haze> {
    let (media, Bounds { min: low, max: high }) = camera_media(frame.scene, &frame.view);
    let usual = Haze { samples, frame_number: frame.jitter.1, ..Haze::default() };
    if media.x == NONE {
        let medium = Fog::new(Some(frame.scene.fog?), frame.state.settings.shadow_catcher);
        return Some(Haze { medium, low: Vec3::splat(-1e9), high: Vec3::splat(1e9), ..usual });
    }
    let material = frame.scene.surfaces.materials.at(media.x);
    let (absorption, scattering) = material.coefficients();
    let density = scattering.max_element();
    let medium = Fog {
        color: scattering / density.max(1e-30),
        density,
        height: high.y,
        falloff: 1e-4,
        anisotropy: material.scatter_anisotropy,
        bottom: low.y,
    };
    (density > 0.0).then_some(Haze { medium, absorption, low, high, ..usual })
}
