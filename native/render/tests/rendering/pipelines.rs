//! The wavefront pipeline against the megakernel.

use glam::{Vec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{Pipeline, RenderSettings, Tracer, Transport};
use sunfleck_scene::gem::{Crystal, Cut, Gem};
use sunfleck_scene::{Material, Scene, Transform};

use crate::crystals::brilliant;
use crate::spectra::still_life;
use crate::support::*;

fn assert_twins(scene: &Scene, transport: Transport, tracer: Tracer) {
    // Not whole tiles, more paths than a block of the prefix sum, and fewer bounces than panes.
    let settings = RenderSettings { width: 45, height: 30, bounces: 5, transport, ..settings(1, tracer) };
    let take = |pipeline, wavefront_bytes| {
        let mut renderer = renderer(RenderSettings { pipeline, wavefront_bytes, ..settings });
        let bits: Vec<_> =
            picture(&mut renderer, scene, 5).iter().map(|pixel| pixel.to_array().map(f32::to_bits)).collect();
        (bits, renderer.statistics().wait().unwrap().rays)
    };
    let (expected, rays) = take(Pipeline::Megakernel, 0);
    for bytes in [100_000, 900_000, 1 << 30] {
        let (found, found_rays) = take(Pipeline::Wavefront, bytes);
        let differing = found.iter().zip(&expected).filter(|(found, expected)| found != expected).count();
        assert_eq!((differing, found_rays), (0, rays), "{transport:?} on {tracer:?} in {bytes} bytes");
    }
}

#[test]
fn both_pipelines_give_the_same_bits_at_any_chunk_size() {
    for tracer in tracers() {
        assert_twins(&still_life(vec3(1.0, 0.6, 0.3)), Transport::Rgb, tracer);
    }
}

#[test]
fn they_do_with_crystals_too() {
    let mut scene = still_life(Vec3::ONE);
    let crystal = Crystal { scattering: 1.0, ..Gem::named("ktp").unwrap().crystal() };
    let stone = brilliant(Cut::RoundBrilliant.proportions());
    add(&mut scene, stone, Material::crystal(crystal).unwrap(), Transform::at(vec3(0.0, 0.5, 1.0)));
    for transport in [Transport::Spectral, Transport::Polarized] {
        assert_twins(&scene, transport, Tracer::Bvh);
    }
}
