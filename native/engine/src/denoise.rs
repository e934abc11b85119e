//! A denoised copy of the picture.

use crate::Wait;
use sunfleck_render::Renderer;
use sunfleck_render::denoise::{Denoiser, DenoiserInput, DenoiserOptions};
use sunfleck_render::gpu::PassList;
use sunfleck_scene::Scene;

use crate::Result;

pub(crate) fn denoised_radiance(renderer: &mut Renderer, scene: &Scene) -> Result<Vec<[f32; 4]>> {
    let (gpu, means, mut layers) =
        (renderer.gpu().clone(), renderer.read_radiance().wait()?, renderer.read_aovs(scene).wait()?);
    // The network takes a black albedo for a black surface, so the background counts as white.
    for (albedo, normal) in layers.albedo.iter_mut().zip(&layers.normal) {
        *albedo = albedo.map(|value| value + 1.0 - glam::Vec3::from(*normal).length());
    }
    let guide = |layer: Vec<[f32; 3]>| {
        gpu.buffer_from(
            "the denoiser",
            &layer.into_iter().map(|[x, y, z]| [x, y, z, 1.0]).collect::<Vec<_>>(),
        )
    };
    let input = DenoiserInput {
        size: renderer.settings().size(),
        radiance: &gpu.buffer_from("the denoiser", &means)?,
        scale: 1.0,
        albedo: &guide(layers.albedo)?,
        normal: &guide(layers.normal)?,
    };
    let (output, mut passes) = (gpu.buffer("the denoiser", input.radiance.size())?, PassList::new(&gpu));
    Denoiser::new(&gpu, DenoiserOptions::for_adapter(&gpu))?.record(&mut passes, input, &output)?;
    passes.submit()?;
    Ok(gpu.read(&output, means.len()).wait()?)
}
