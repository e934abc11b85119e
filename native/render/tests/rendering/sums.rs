//! Long sums of samples.

use glam::{Vec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{RenderSettings, Sums, Tracer};
use sunfleck_scene::{Environment, Scene};

use crate::spectra::still_life;
use crate::support::*;

#[test]
fn a_constant_stays_constant_up_to_the_most_samples_allowed() {
    let (color, mut scene) = (vec3(0.1, 0.7, 1.3), Scene::default());
    scene.set_environment(Some(Environment::uniform(color))).unwrap();
    let mut renderer = renderer(settings(1, Tracer::Bvh));
    let first = picture(&mut renderer, &scene, 1)[0];
    let drift = |pixel: glam::Vec4| (pixel / first - 1.0).abs().max_element();
    let found = drift(picture(&mut renderer, &scene, 1 << 14)[0]);
    assert!(found < 2e-5, "{found}");

    // Here a float's step is larger than a sample.
    let samples = (1 << 24) - 4096;
    let carried = vec![(first * samples as f32).into()];
    renderer.restore(&scene, &Sums { samples, recent: vec![[0.0; 4]], carried }).wait().unwrap();
    let found = drift(picture(&mut renderer, &scene, 1 << 24)[0]);
    assert!(found < 3e-7, "{found}");
}

#[test]
fn stopping_and_resuming_around_a_carry_keeps_the_bits() {
    let (scene, settings) =
        (still_life(Vec3::ONE), RenderSettings { bounces: 1, ..settings(3, Tracer::Bvh) });
    let unbroken = render(&scene, settings, 2100);
    let mut resumed = renderer(settings);
    for stop in [1000, 1024, 1025, 2048, 2077] {
        resumed.render(&scene, stop).wait().unwrap();
        let (before, sums) = (resumed.read_radiance().wait().unwrap(), resumed.read_sums().wait().unwrap());
        resumed = renderer(settings);
        resumed.restore(&scene, &sums).wait().unwrap();
        assert_eq!(resumed.read_radiance().wait().unwrap(), before);
    }
    assert_eq!(picture(&mut resumed, &scene, 2100), unbroken);
}

#[test]
fn a_picture_with_no_samples_is_black() {
    let renderer = renderer(settings(8, Tracer::Bvh));
    assert_eq!(renderer.read_radiance().wait().unwrap(), [[0.0; 4]; 64]);
    assert_eq!(renderer.read_sums().wait().unwrap().recent, [[0.0; 4]; 64]);
}
