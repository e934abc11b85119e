//! Bounced light in the realtime and raster modes.

use glam::{Vec3, Vec4, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{Mode, PixelFilter, PrimaryVisibility, RenderSettings, Renderer, Tracer};
use sunfleck_scene::{Environment, LightKind, Material, Mesh, Node, Projection, Scene, Transform};

use crate::realtime::{Room, SIZE, at, difference, frames, realtime, reference, room};
use crate::support::*;

fn in_mode(mode: Mode, bounces: u32) -> Renderer {
    let mut renderer = realtime(Tracer::Bvh, |settings| {
        settings.max_trace_pixels = 0;
        // Or the count of rays would depend on which of the two this GPU is faster at.
        settings.primary_visibility =
            if mode == Mode::Raster { PrimaryVisibility::Raster } else { PrimaryVisibility::Traced };
    });
    renderer.set_settings(RenderSettings { bounces, ..renderer.settings() }).unwrap();
    renderer.set_mode(mode);
    renderer
}

fn rays(renderer: &Renderer) -> f32 {
    renderer.statistics().wait().unwrap().rays as f32
}

fn block(scene: &mut Scene, low: Vec3, high: Vec3) {
    add(
        scene,
        Mesh::cuboid(high - low).unwrap(),
        Material::matte(Vec3::splat(0.8)),
        Transform::at(low.midpoint(high)),
    );
}

/// A lamp in the middle of a sphere gives it an even irradiance of pi.
fn integrating_sphere(radius: f32) -> Scene {
    let mut scene = dark_scene();
    add(
        &mut scene,
        Mesh::sphere(radius, 48).unwrap(),
        Material::matte(Vec3::splat(0.8)),
        Transform::default(),
    );
    add_light(
        &mut scene,
        LightKind::Point { radius: 0.0 },
        std::f32::consts::PI * radius * radius,
        Transform::default(),
    );
    look(&mut scene, Projection::Perspective { vertical_fov: 2.0 }, 0.3 * radius * Vec3::Z, Vec3::ZERO);
    scene
}

#[test]
fn cached_light_has_just_the_bounces_asked_for_at_any_scale() {
    for (bounces, radius) in [(2, 1.0), (4, 0.01), (12, 300.0)] {
        let (scene, mut renderer) = (integrating_sphere(radius), in_mode(Mode::Realtime, bounces));
        // With fewer texels, cells get too few samples to be used.
        renderer.set_settings(RenderSettings { width: 128, height: 128, ..renderer.settings() }).unwrap();
        frames(&mut renderer, &scene, 1);
        // The first frame is lit four times.
        let early = (rays(&renderer) + 3.0 * 128.0 * 128.0) / 4.0;
        let expected = (1..=bounces).map(|order| 0.8f32.powi(order as i32)).sum::<f32>();
        assert_near(mean(&frames(&mut renderer, &scene, 24)).y, expected, 0.03);
        assert!(rays(&renderer) < 0.9 * early, "{} rays after {early}", rays(&renderer));
    }
}

#[test]
fn a_lamp_that_goes_out_leaves_no_glow_in_the_cache() {
    for mode in [Mode::Realtime, Mode::Raster] {
        let (mut scene, mut renderer) = (integrating_sphere(1.0), in_mode(mode, 8));
        let lamp = scene.nodes().find(|(_, node)| node.light.is_some()).unwrap().0;
        let lit = mean(&frames(&mut renderer, &scene, 40)).y;
        scene.edit_node(lamp, |node| node.light.as_mut().unwrap().intensity *= 0.01).unwrap();
        let after = mean(&frames(&mut renderer, &scene, 4)).y;
        assert_near(after, 0.01 * lit, 0.15);
    }
}

#[test]
fn nor_does_one_that_lit_a_small_part_of_the_picture() {
    let mut scene = dark_scene();
    block(&mut scene, vec3(-1.0, -1.0, -1.1), vec3(1.0, 1.0, -1.0));
    for side in [-1.0, 1.0] {
        block(&mut scene, vec3(side - 0.05, -1.0, -1.0), vec3(side + 0.05, 1.0, 1.0));
        block(&mut scene, vec3(-1.0, side - 0.05, -1.0), vec3(1.0, side + 0.05, 1.0));
    }
    let lamp = add_light(&mut scene, LightKind::Point { radius: 0.0 }, 1.0, Transform::default());
    look(&mut scene, Projection::Orthographic { height: 6.0 }, 5.0 * Vec3::Z, Vec3::ZERO);
    let mut renderer = in_mode(Mode::Realtime, 4);
    // With fewer texels, cells get too few samples to be used.
    renderer.set_settings(RenderSettings { width: 128, height: 128, ..renderer.settings() }).unwrap();
    let lit = mean(&frames(&mut renderer, &scene, 40)).y;
    scene.edit_node(lamp, |node| node.light.as_mut().unwrap().intensity *= 0.01).unwrap();
    let after = mean(&frames(&mut renderer, &scene, 4)).y;
    assert!(after < 0.03 * lit, "{after} of {lit}");
}

#[test]
fn no_light_leaks_through_a_thin_wall() {
    let mut scene = dark_scene();
    block(&mut scene, vec3(-3.0, -0.1, -2.0), vec3(3.2, 0.0, 2.0));
    block(&mut scene, vec3(-3.0, 0.0, -2.0), vec3(3.2, 2.5, -1.9));
    for x in [-3.0, 0.099, 3.2] {
        block(&mut scene, vec3(x, 0.0, -2.0), vec3(x + 0.002, 2.5, 2.0));
    }
    add_light(&mut scene, LightKind::Point { radius: 0.0 }, 4.0, Transform::at(vec3(0.6, 1.0, -0.6)));
    look(
        &mut scene,
        Projection::Perspective { vertical_fov: 0.9 },
        vec3(0.1, 5.0, 2.2),
        vec3(0.1, 0.5, -0.5),
    );
    for mode in [Mode::Realtime, Mode::Raster] {
        let pixels = frames(&mut in_mode(mode, 4), &scene, 48);
        // The denoiser blurs the few pixels beside the wall, which is seen edge on.
        let dark: Vec<_> = pixels.chunks(SIZE as usize).flat_map(|row| &row[..16]).copied().collect();
        assert!(
            mean(&dark).y < 0.002 * mean(&pixels).y,
            "{mode:?}: {} beside {}",
            mean(&dark),
            mean(&pixels)
        );
    }
}

#[test]
fn the_first_frame_is_about_right() {
    let Room { scene, .. } = room();
    let expected = reference(&scene);
    let found = frames(&mut in_mode(Mode::Realtime, 3), &scene, 1);
    assert_near(mean(&found).y, mean(&expected).y, 0.05);
    assert!(difference(&found, &expected) < 0.1, "{}", difference(&found, &expected));
}

#[test]
fn raster_shows_a_lamplit_room_with_under_half_the_rays() {
    let Room { scene, .. } = room();
    let [mut raster, mut traced] = [Mode::Raster, Mode::Realtime].map(|mode| in_mode(mode, 3));
    let (found, expected) = (frames(&mut raster, &scene, 32), reference(&scene));
    assert_near(mean(&found).y, mean(&expected).y, 0.05);
    assert!(difference(&found, &expected) < 0.1, "{}", difference(&found, &expected));
    frames(&mut traced, &scene, 32);
    assert!(rays(&raster) < 0.5 * (rays(&traced) - (SIZE * SIZE) as f32));
}

#[test]
fn raster_lets_the_sky_into_a_room_only_by_its_window() {
    let mut scene = Scene::default();
    scene.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();
    for (low, high) in [
        ([-2.0, -0.1, -2.0], [2.0, 0.0, 2.0]),
        ([-2.0, 2.5, -2.0], [2.0, 2.6, 2.0]),
        ([-2.0, 0.0, -2.1], [2.0, 2.5, -2.0]),
        ([-2.1, 0.0, -2.0], [-2.0, 2.5, 2.0]),
        ([2.0, 0.0, -2.0], [2.1, 2.5, 2.0]),
        ([-2.0, 0.0, 2.0], [2.0, 1.6, 2.1]),
    ] {
        block(&mut scene, low.into(), high.into());
    }
    look(&mut scene, Projection::Perspective { vertical_fov: 1.0 }, vec3(0.0, 1.2, 1.8), Vec3::Y);
    let expected = mean(&reference(&scene)).y;
    assert!(expected < 0.2);
    assert_near(mean(&frames(&mut in_mode(Mode::Raster, 3), &scene, 32)).y, expected, 0.06);
}

#[test]
fn raster_reflects_the_scene_and_shows_glass_through_glass() {
    let mut scene = dark_scene();
    let glass = |color| Material {
        transmission: 1.0,
        roughness: 0.0,
        solid: true,
        attenuation_color: color,
        attenuation_distance: 0.2,
        ..Default::default()
    };
    add(
        &mut scene,
        square(6.0),
        Material { metallic: 1.0, roughness: 0.0, ..Default::default() },
        Transform::default(),
    );
    for (height, color) in [(1.0, vec3(1.0, 0.7, 1.0)), (2.0, vec3(1.0, 1.0, 0.5))] {
        add(
            &mut scene,
            Mesh::cuboid(vec3(1.5, 0.2, 1.5)).unwrap(),
            glass(color),
            Transform::at(height * Vec3::Y),
        );
    }
    let card =
        scene.add_material(Material { unlit: true, double_sided: true, ..Default::default() }).unwrap();
    let mesh = scene.add_mesh(square(6.0)).unwrap();
    scene.add_node(Node::with_surface(mesh, card, Transform::at(6.0 * Vec3::Y)), None).unwrap();
    look(&mut scene, Projection::Orthographic { height: 4.8 }, Vec3::Y * 5.0, Vec3::ZERO);
    let found = frames(&mut in_mode(Mode::Raster, 12), &scene, 2);
    let expected = render(
        &scene,
        RenderSettings { bounces: 12, filter: PixelFilter::Gaussian, ..settings(SIZE, Tracer::Bvh) },
        256,
    );
    assert!(at(&found, 4, 4).abs_diff_eq(Vec4::ONE, 0.01), "{}", at(&found, 4, 4));
    // The light passes each slab twice.
    let [found, expected] = [found, expected].map(|pixels| at(&pixels, 24, 24) / at(&pixels, 24, 24).x);
    assert!((found.y - 0.5).abs() < 0.05 && (found.z - 0.25).abs() < 0.05, "{found}");
    assert!(found.z < expected.z + 0.02, "{found} and {expected}");
}
