//! Motion blur, from nodes and from the camera.

use glam::{Quat, Vec3, Vec4, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{Pipeline, Ray, RenderSettings, Tracer};
use sunfleck_scene::{Material, NodeId, Projection, Scene, Transform};

use crate::support::*;

/// A white square of 2 pixels a side, seen from above with a pixel to the metre. Also returns it and the camera.
fn square_from_above() -> (Scene, [NodeId; 2]) {
    let mut scene = dark_scene();
    let white = Material { unlit: true, ..Material::matte(Vec3::ONE) };
    let square = add(&mut scene, square(2.0), white, Transform::default());
    let camera = look(&mut scene, Projection::Orthographic { height: 16.0 }, Vec3::Y * 5.0, Vec3::ZERO);
    (scene, [square, camera])
}

/// The node arrives from 4 m away.
fn moving(node: usize, from: Vec3) -> Scene {
    let (mut scene, nodes) = square_from_above();
    let present = scene.node(nodes[node]).unwrap().transform;
    scene
        .set_transform(nodes[node], Transform { translation: present.translation + from, ..present })
        .unwrap();
    scene.add_motion_key().unwrap();
    scene.set_transform(nodes[node], present).unwrap();
    scene
}

/// The share of the time for which the square covers each pixel of a middle row.
const STREAK: [f32; 16] =
    [0.0, 0.0, 0.0, 0.125, 0.375, 0.5, 0.5, 0.375, 0.125, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

#[track_caller]
fn assert_streak(picture: impl IntoIterator<Item = f32>) {
    let picture = Vec::from_iter(picture);
    let row = Vec::from_iter((0..16).map(|x| (picture[7 * 16 + x] + picture[8 * 16 + x]) / 2.0));
    assert!(row.iter().zip(STREAK).all(|(found, expected)| (found - expected).abs() < 0.03), "{row:?}");
}

#[test]
fn a_moving_node_or_camera_leaves_a_streak() {
    for tracer in tracers() {
        for scene in [moving(0, Vec3::NEG_X * 4.0), moving(1, Vec3::X * 4.0)] {
            assert_streak(render(&scene, settings(16, tracer), 128).iter().map(|pixel| pixel.x));
        }
    }
}

#[test]
fn a_turn_sweeps_an_arc_and_not_its_chord() {
    let (mut scene, [square, _]) = square_from_above();
    let arm = scene.add_node(Default::default(), None).unwrap();
    scene.set_parent(square, Some(arm)).unwrap();
    scene.set_transform(square, Transform::at(Vec3::X * 6.0)).unwrap();
    scene.add_motion_key().unwrap();
    scene
        .set_transform(arm, Transform { rotation: Quat::from_rotation_y(2.5), ..Default::default() })
        .unwrap();
    let picture = render(&scene, settings(16, Tracer::Bvh), 512);
    assert_near(256.0 * mean(&picture).x, 4.0, 0.05);
    for (index, pixel) in picture.iter().enumerate().filter(|(_, pixel)| pixel.x > 0.0) {
        let radius = ((index % 16) as f32 - 7.5).hypot((index / 16) as f32 - 7.5);
        assert!((4.2..7.8).contains(&radius), "{pixel} at {radius}");
    }
}

#[test]
fn blurred_samples_survive_ray_casts_and_resume_with_the_same_bits() {
    let (scene, settings) = (moving(0, Vec3::NEG_X * 4.0), settings(16, Tracer::Bvh));
    let expected = render(&scene, settings, 12);
    assert_eq!(render(&scene, RenderSettings { pipeline: Pipeline::Wavefront, ..settings }, 12), expected);
    let mut first = renderer(settings);
    first.render(&scene, 5).wait().unwrap();
    let rays =
        [0.9, -1.1].map(|x| Ray { origin: vec3(x, 1.0, 0.0), direction: Vec3::NEG_Y, max_distance: 2.0 });
    assert!(matches!(first.cast_rays(&scene, &rays).wait().unwrap()[..], [Some(_), None]));
    assert_eq!(first.accumulate(&scene, 12).wait().unwrap(), 6);
    let mut second = renderer(settings);
    second.restore(&scene, &first.read_sums().wait().unwrap()).wait().unwrap();
    assert_eq!(picture(&mut second, &scene, 12), expected);

    let mut still = scene.clone();
    still.clear_motion_keys();
    assert!(picture(&mut second, &still, 12).iter().all(|pixel| pixel.x == 0.0 || pixel.x == 1.0));
}

#[test]
fn guides_and_masks_are_blurred_as_the_picture_is() {
    let (scene, mut renderer) = (moving(0, Vec3::NEG_X * 4.0), renderer(settings(16, Tracer::Bvh)));
    let [albedo, _] = renderer.read_guides(&scene, &(0..128)).wait().unwrap().0;
    assert_streak(albedo.into_iter().map(Vec4::from).map(|sum| sum.x / sum.w));
    let [objects, _] = renderer.read_mattes(&scene, 128).wait().unwrap();
    assert_streak(objects.pixels.iter().map(|ranks| ranks[0].1));
}
