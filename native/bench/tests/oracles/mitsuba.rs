//! Clay under each kind of light, against Mitsuba 3.
//!
//! Each test then renders two faulty scenes, which must be caught: one with the light 2% too strong, and one
//! with a mistake that is typical of that kind of light.

use std::f32::consts::PI;

use glam::{DVec3, Quat, Vec3, vec3};
use sunfleck_bench::mitsuba::Shot;
use sunfleck_bench::picture::Picture;
use sunfleck_bench::scenes;
use sunfleck_bench::setup::{Size, open_engine};
use sunfleck_engine::api::{RenderSettings, Tracer};
use sunfleck_scene::{Environment, Light, LightKind, Material, Mesh, Node, Panorama, Scene, Transform};

const MEAN_TOLERANCE: f64 = 0.01;
const BLOCK_TOLERANCE: f64 = 0.04;
const SAMPLES: u32 = 64;
const WARM: Vec3 = vec3(1.0, 0.7, 0.4);

/// The corner of a room that is open to the sky, with a smooth ball and a turned block.
fn corner() -> Scene {
    let mut scene = Scene::default();
    // Clay must replace this, or the pictures cannot agree.
    let red = Material { base_color: Vec3::X, metallic: 1.0, ..Material::default() };
    let material = scene.add_material(red).unwrap();
    let turned = Transform { rotation: Quat::from_rotation_y(0.5), ..Transform::at(vec3(0.6, 0.4, -0.3)) };
    for (mesh, transform) in [
        (Mesh::plane(9.0, 9.0), Transform::default()),
        (Mesh::cuboid(vec3(4.0, 1.5, 0.1)), Transform::at(vec3(0.3, 0.74, -1.4))),
        (Mesh::cuboid(vec3(0.1, 1.5, 3.0)), Transform::at(vec3(-1.6, 0.74, 0.0))),
        (Mesh::sphere(0.45, 48), Transform::at(vec3(-0.5, 0.45, 0.3))),
        (Mesh::cuboid(vec3(0.6, 0.82, 0.6)), turned),
    ] {
        let mesh = scene.add_mesh(mesh.unwrap()).unwrap();
        scene.add_node(Node::with_surface(mesh, material, transform), None).unwrap();
    }
    scenes::look(&mut scene, vec3(1.2, 2.4, 3.4), vec3(-0.1, 0.3, 0.0), 34.0).unwrap();
    scene.set_environment(Some(Environment::default())).unwrap();
    scene
}

/// Above the walls and out of view, since Mitsuba's area lights are seen and cast shadows.
fn aimed() -> Transform {
    Transform::looking_at(vec3(1.8, 3.0, 0.8), vec3(-0.2, 0.0, 0.0), Vec3::Y).unwrap()
}

fn lit(kind: LightKind, intensity: f32, transform: Transform) -> Scene {
    let mut scene = corner();
    scene.add_node(Node::with_light(Light::new(kind, WARM, intensity), transform), None).unwrap();
    scene
}

fn under(environment: Environment) -> Scene {
    let mut scene = corner();
    scene.set_environment(Some(environment)).unwrap();
    scene
}

/// The relative error of the image's mean, and of the worst 16x16 block, each in its worst channel.
fn errors(picture: &Picture, oracle: &Picture) -> (f64, f64) {
    let error = |ours: DVec3, theirs: DVec3| ((ours - theirs) / theirs).abs().max_element();
    let blocks =
        picture.blocks(16).into_iter().zip(oracle.blocks(16)).map(|(ours, theirs)| error(ours, theirs));
    (error(picture.mean(), oracle.mean()), blocks.max_by(f64::total_cmp).unwrap())
}

/// `scene` takes a factor on its light, and whether to make the typical mistake.
fn check(tracer: Tracer, scene: impl Fn(f32, bool) -> Scene) {
    let settings =
        RenderSettings { clay: Some(0.7), tracer, ..scenes::settings(Size { width: 64, height: 48 }, 4) };
    let mut engine = open_engine(None, settings).unwrap();
    engine.set_scene(scene(1.0, false));
    let oracle = crate::in_mitsuba(&engine, "scalar_rgb", &[Shot::new("multijitter", 4 * SAMPLES, 0)]);
    let mut measure = |scene| {
        engine.set_scene(scene);
        errors(&Picture::render(&mut engine, SAMPLES, 0).unwrap(), &oracle[0])
    };

    let (mean, block) = measure(scene(1.0, false));
    println!("mean {:.2}%, worst block {:.2}%", 100.0 * mean, 100.0 * block);
    assert!(
        mean < MEAN_TOLERANCE && block < BLOCK_TOLERANCE,
        "the mean is off by {mean}, a block by {block}"
    );
    let (mean, _) = measure(scene(1.02, false));
    assert!(mean > MEAN_TOLERANCE, "too strong a light went unnoticed: {mean}");
    let (_, block) = measure(scene(1.0, true));
    assert!(block > BLOCK_TOLERANCE, "the mistake went unnoticed: {block}");
}

#[test]
fn sun() {
    check(Tracer::Bvh, |gain, swapped_axes| {
        let toward = if swapped_axes { vec3(0.4, 0.8, 0.7) } else { vec3(0.7, 0.8, 0.4) };
        let transform = Transform::looking_at(toward, Vec3::ZERO, Vec3::Y).unwrap();
        lit(LightKind::Sun { angular_radius: 0.0 }, 3.0 * gain, transform)
    });
}

#[test]
fn point() {
    check(Tracer::Bvh, |gain, mirrored| {
        let position = vec3(1.0, 2.0, if mirrored { -0.6 } else { 0.6 });
        lit(LightKind::Point { radius: 0.0 }, 9.0 * gain, Transform::at(position))
    });
}

#[test]
fn spot() {
    check(Tracer::Bvh, |gain, hard_edged| {
        let inner_angle = if hard_edged { 0.7 } else { 0.3 };
        lit(LightKind::Spot { radius: 0.0, inner_angle, outer_angle: 0.7 }, 20.0 * gain, aimed())
    });
}

#[test]
fn sphere() {
    check(Tracer::Bvh, |gain, without_radius| {
        let radius = if without_radius { 0.0 } else { 1.2 };
        lit(LightKind::Point { radius }, 20.0 * gain, Transform::at(vec3(1.8, 2.8, -0.6)))
    });
}

#[test]
fn rectangle() {
    check(Tracer::Bvh, |gain, swapped_sides| {
        let (width, height) = if swapped_sides { (0.4, 4.0) } else { (4.0, 0.4) };
        lit(LightKind::Rectangle { width, height }, 12.0 * gain, aimed())
    });
}

#[test]
fn emissive_mesh() {
    check(Tracer::RayQuery, |gain, unscaled| {
        let mut scene = corner();
        let glow = Material {
            emissive: WARM,
            emissive_strength: 6.0 * gain,
            double_sided: false,
            ..Material::matte(Vec3::ZERO)
        };
        let (mesh, glow) =
            (scene.add_mesh(Mesh::torus(0.3, 0.08, 16).unwrap()).unwrap(), scene.add_material(glow).unwrap());
        let scale = if unscaled { Vec3::NEG_ONE } else { vec3(-1.5, 1.0, 0.8) };
        let transform = Transform { scale, ..Transform::at(vec3(0.1, 1.3, 0.6)) };
        scene.add_node(Node::with_surface(mesh, glow, transform), None).unwrap();
        scene
    });
}

#[test]
fn uniform_sky() {
    check(Tracer::RayQuery, |gain, swapped_channels| {
        let color = if swapped_channels { vec3(1.0, 0.9, 0.8) } else { vec3(0.8, 0.9, 1.0) };
        under(Environment::uniform(gain * color))
    });
}

#[test]
fn panorama() {
    let toward_sun = vec3(0.3, 0.45, 0.85).normalize();
    let panorama = Panorama::from_fn(512, 256, |direction| {
        0.3 + 0.2 * direction + WARM * 400.0 * direction.dot(toward_sun).max(0.0).powi(1000)
    });
    check(Tracer::Bvh, |intensity, turned_backward| {
        let rotation = if turned_backward { -0.15 * PI } else { 0.15 * PI };
        under(Environment { intensity, rotation, ..Environment::panorama(panorama.clone()) })
    });
}
