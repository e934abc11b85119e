//! Ordinary materials and lights in spectral and polarised transport.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec2, Vec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{RenderSettings, Tracer, Transport};
use sunfleck_scene::spectrum::{Illuminant, XYZ_FROM_RGB};
use sunfleck_scene::{Environment, LightKind, Material, Mesh, Projection, Scene, Transform};

use crate::support::*;

fn carrying(transport: Transport) -> RenderSettings {
    RenderSettings { transport, ..settings(16, Tracer::Bvh) }
}

fn under_white_sky() -> Scene {
    let mut scene = Scene::default();
    scene.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();
    scene
}

/// Matte, glossy, metal and glass, with a pane, under a sky, a lamp and an emitter.
pub fn still_life(tint: Vec3) -> Scene {
    let mut scene = under_white_sky();
    add(&mut scene, square(8.0), Material::matte(tint * 0.7), Transform::default());
    let glass = Material { transmission: 1.0, roughness: 0.0, ..Default::default() };
    let finishes = [
        Material { base_color: tint * 0.5, roughness: 0.3, ..Default::default() },
        Material { base_color: tint * 0.8, metallic: 1.0, roughness: 0.2, ..Default::default() },
        Material { solid: true, dispersion: 0.4, ..glass.clone() },
    ];
    for (material, x) in finishes.into_iter().zip([-1.0, 0.0, 1.0]) {
        add(&mut scene, Mesh::sphere(0.45, 16).unwrap(), material, Transform::at(vec3(x, 0.46, 0.0)));
    }
    for height in [1.0, 1.1, 1.2] {
        add(
            &mut scene,
            square(1.5),
            Material { double_sided: true, ..glass.clone() },
            Transform::at(Vec3::Y * height),
        );
    }
    add(&mut scene, square(0.5), glowing(20.0), ceiling(3.0));
    add_light(&mut scene, LightKind::Point { radius: 0.0 }, 6.0, Transform::at(vec3(1.0, 2.0, 2.0)));
    look(&mut scene, Projection::Perspective { vertical_fov: 0.8 }, vec3(0.0, 2.5, 2.5), Vec3::Y * 0.4);
    scene
}

#[test]
fn every_transport_agrees_on_grey_and_nearly_on_colour() {
    for (tint, tolerance) in [(Vec3::ONE, 0.01), (vec3(1.0, 0.6, 0.3), 0.03)] {
        let scene = still_life(tint);
        let [rgb, spectral, polarized] = [Transport::Rgb, Transport::Spectral, Transport::Polarized]
            .map(|transport| mean(&render(&scene, carrying(transport), 128)));
        println!("{rgb} {spectral} {polarized}");
        for channel in 0..3 {
            assert_near(spectral[channel], rgb[channel], tolerance);
            assert_near(polarized[channel], rgb[channel], tolerance);
        }
    }
}

#[test]
fn illuminants_have_their_standard_chromaticities() {
    for (illuminant, expected) in [
        (Illuminant::D65, [0.3127, 0.3290]),
        (Illuminant::D50, [0.3457, 0.3585]),
        (Illuminant::A, [0.4476, 0.4074]),
        (Illuminant::E, [0.3333, 0.3333]),
        (Illuminant::F2, [0.3721, 0.3751]),
        (Illuminant::F11, [0.3805, 0.3769]),
    ] {
        let settings = RenderSettings { illuminant, ..carrying(Transport::Spectral) };
        let xyz = XYZ_FROM_RGB * mean(&render(&under_white_sky(), settings, 64)).truncate();
        assert_near(xyz.y, 1.0, 1e-3);
        let found = xyz.truncate() / xyz.element_sum();
        assert!(found.abs_diff_eq(Vec2::from(expected), 1e-3), "{illuminant:?} is at {found}");
    }
}

#[test]
fn polarisers_follow_malus_for_the_camera_and_for_shadows() {
    for (angles, expected) in
        [(&[0.3][..], 0.5), (&[0.0, FRAC_PI_2], 0.0), (&[0.0, FRAC_PI_4, FRAC_PI_2], 0.125)]
    {
        let (mut seen, mut lit) = (under_white_sky(), light_meter());
        look(&mut seen, Projection::Orthographic { height: 0.5 }, Vec3::Y * 9.0, Vec3::ZERO);
        add_light(&mut lit, LightKind::Point { radius: 0.0 }, 25.0, Transform::at(Vec3::Y * 5.0));
        for scene in [&mut seen, &mut lit] {
            for (&angle, height) in angles.iter().zip([1.0, 2.0, 3.0]) {
                add(scene, square(1.0), Material::polarizer(angle), Transform::at(Vec3::Y * height));
            }
        }
        let settings = RenderSettings { bounces: 1, ..carrying(Transport::Polarized) };
        let found = [
            mean(&render(&seen, settings, 64)).y,
            mean(&render(&lit, settings, 64)).y * std::f32::consts::PI,
        ];
        assert!(
            found.iter().all(|found| (found - expected).abs() <= 0.005 * expected + 1e-5),
            "{angles:?}: {found:?}"
        );
    }
}

#[test]
fn stokes_layers_show_glare_as_horizontal() {
    let mut scene = under_white_sky();
    let lacquer = Material { base_color: Vec3::ZERO, roughness: 0.0, ..Default::default() };
    add(&mut scene, square(1.0), lacquer, Transform::default());
    // At Brewster's angle.
    let camera = look(&mut scene, Projection::Orthographic { height: 0.1 }, vec3(0.0, 1.0, 1.5), Vec3::ZERO);
    let mut renderer = renderer(carrying(Transport::Polarized));
    let mut degrees = |scene: &Scene| {
        let [total, rest @ ..] = renderer.render_stokes(scene, 64).wait().unwrap().map(|layer| layer[0].y);
        Vec3::from(rest) / total
    };
    assert!(degrees(&scene).abs_diff_eq(Vec3::X, 1e-3));
    // Rolling the camera clockwise makes the horizon rise to the right.
    scene
        .edit_node(camera, |node| node.transform.rotation *= glam::Quat::from_rotation_z(-FRAC_PI_4))
        .unwrap();
    assert!(degrees(&scene).abs_diff_eq(Vec3::Y, 1e-3));
}
