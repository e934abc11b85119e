//! Rendering to a noise target.

use glam::{Vec3, Vec4};
use sunfleck_engine::Wait;
use sunfleck_render::{Goal, NoiseTarget, Pipeline, RenderSettings, Renderer, ToneMapping, Tracer};
use sunfleck_scene::{Material, Projection, Scene, Transform};

use crate::support::*;

const TARGET: NoiseTarget = NoiseTarget {
    threshold: 0.002,
    max_samples: 128,
    exposure: 0.0,
    auto_exposure: false,
    tone_mapping: ToneMapping::None,
};
/// Five tiles and a part of one.
const SIZE: [u32; 2] = [44, 6];

/// A glowing square in the dark, whose edges are the only noise. It lies within the first tile.
fn square_at_the_left(radiance: f32) -> Scene {
    let mut scene = dark_scene();
    add(&mut scene, square(3.7), glowing(radiance), Transform::at(Vec3::new(-18.0, 0.0, 0.0)));
    look(&mut scene, Projection::Orthographic { height: 6.0 }, Vec3::new(0.0, 9.0, 3.0), Vec3::ZERO);
    scene
}

fn strip(tracer: Tracer) -> RenderSettings {
    RenderSettings { width: SIZE[0], height: SIZE[1], bounces: 1, ..settings(8, tracer) }
}

/// The picture, and the samples of its tiles.
fn converge(renderer: &mut Renderer, scene: &Scene, target: NoiseTarget) -> (Vec<Vec4>, Vec<u32>) {
    while renderer.advance(scene, Goal::Noise(target)).wait().unwrap() < target.max_samples {}
    let pixels = renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from).collect();
    (pixels, renderer.statistics().wait().unwrap().tile_samples)
}

#[test]
fn clean_tiles_stop_and_each_pixel_is_that_of_an_even_render() {
    let scene = square_at_the_left(0.5);
    for tracer in tracers() {
        for pipeline in [Pipeline::Megakernel, Pipeline::Wavefront] {
            let settings = RenderSettings { pipeline, ..strip(tracer) };
            let mut adaptive = renderer(settings);
            // Samples that were there before leave no trace.
            picture(&mut adaptive, &scene, 3);
            let (pixels, counts) = converge(&mut adaptive, &scene, TARGET);
            assert_eq!(counts, [128, 128, 32, 32, 32, 32]);
            let (statistics, paths) = (adaptive.statistics().wait().unwrap(), 6 * (16 * 128 + 28 * 32));
            assert_eq!(statistics.mean_samples(SIZE), paths as f64 / (44.0 * 6.0));
            assert!((paths..paths * 3 / 2).contains(&statistics.rays), "{}", statistics.rays);
            assert_eq!(pixels, render(&scene, settings, 128));
        }
    }
}

#[test]
fn a_count_is_exact_after_a_noise_target() {
    let (mut scene, settings) = (square_at_the_left(0.5), strip(Tracer::Bvh));
    // It is clean, and its sums round.
    add(&mut scene, square(200.0), glowing(0.123), Transform::at(Vec3::NEG_Y));
    let mut adaptive = renderer(settings);
    // The last is past a carry of the sums.
    for (max_samples, count) in [(128, 5), (128, 128), (1030, 1033)] {
        let (_, counts) =
            converge(&mut adaptive, &scene, NoiseTarget { max_samples, threshold: 1e-5, ..TARGET });
        assert_eq!([counts[0], counts[5]], [max_samples, 32]);
        assert_eq!(picture(&mut adaptive, &scene, count), render(&scene, settings, count));
    }
}

#[test]
fn noise_is_judged_with_the_exposure() {
    let (scene, mut renderer) = (square_at_the_left(0.5 / 4096.0), renderer(strip(Tracer::Bvh)));
    assert_eq!(converge(&mut renderer, &scene, TARGET).1[0], 32);
    for target in [
        NoiseTarget { exposure: 12.0, ..TARGET },
        NoiseTarget { auto_exposure: true, threshold: 0.001, ..TARGET },
    ] {
        assert_eq!(converge(&mut renderer, &scene, target).1[0], 128);
    }
}

#[test]
fn noise_in_alpha_alone_counts() {
    let scene = square_at_the_left(0.0);
    for (transparent_background, samples) in [(false, 32), (true, 128)] {
        let mut renderer = renderer(RenderSettings { transparent_background, ..strip(Tracer::Bvh) });
        assert_eq!(converge(&mut renderer, &scene, TARGET).1[0], samples);
    }
}

#[test]
fn a_wire_that_most_pixels_miss_at_first_keeps_its_light() {
    let mut scene = dark_scene();
    let (material, width) = (Material { double_sided: true, ..glowing(20.0) }, 0.005);
    add(
        &mut scene,
        sunfleck_scene::Mesh::plane(100.0, width).unwrap(),
        material,
        Transform::at(Vec3::Z * 0.3),
    );
    look(&mut scene, Projection::Orthographic { height: 6.0 }, Vec3::new(0.0, 9.0, 3.0), Vec3::ZERO);
    let target = NoiseTarget { threshold: 0.01, max_samples: 512, ..TARGET };
    let (pixels, _) = converge(&mut renderer(strip(Tracer::Bvh)), &scene, target);
    assert_near(mean(&pixels).x, 20.0 * width * 9.0 / 90f32.sqrt() / 6.0, 0.08);
}
