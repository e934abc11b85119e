use std::f32::consts::PI;

use glam::{Quat, Vec3, Vec4};
use sunfleck_engine::Wait;
use sunfleck_render::gpu::{PassList, Shader, threads};
use sunfleck_render::{LightSelection, RenderSettings, Tracer};
use sunfleck_scene::{Environment, LightKind, Material, Mesh, Panorama, Projection, Scene, Transform};

use crate::chi_squared;
use crate::support::*;

/// From a square of radiance 1, on a parallel point below its centre.
pub fn square_irradiance(side: f32, height: f32) -> f32 {
    let ratio = 0.5 * side / height;
    let sine = ratio / ratio.hypot(1.0);
    4.0 * sine * sine.atan()
}

#[test]
fn each_kind_of_lamp_gives_its_irradiance() {
    let (above, aside) = (Vec3::new(0.0, 2.0, 0.0), Vec3::new(3.0, 4.0, 0.0));
    let spot = |radius| LightKind::Spot { radius, inner_angle: 0.2, outer_angle: 0.4 };
    let fade = ((0.3f32.cos() - 0.4f32.cos()) / (0.2f32.cos() - 0.4f32.cos())).powi(2);
    let off_axis = aimed(above, Vec3::X * 2.0 * 0.3f32.tan());
    for (kind, transform, expected) in [
        (LightKind::Sun { angular_radius: 0.0 }, aimed(aside, Vec3::ZERO), 0.8),
        (LightKind::Sun { angular_radius: 0.5 }, aimed(aside, Vec3::ZERO), 0.8),
        (LightKind::Point { radius: 0.0 }, Transform::at(aside), 0.8 / 25.0),
        (LightKind::Point { radius: 3.0 }, Transform::at(aside), 0.8 / 25.0),
        (spot(0.0), off_axis, fade / 4.0),
        (spot(0.5), off_axis, fade / 4.0),
        (
            LightKind::Rectangle { width: 3.0, height: 3.0 },
            aimed(above, Vec3::ZERO),
            square_irradiance(3.0, 2.0),
        ),
        (LightKind::Rectangle { width: 3.0, height: 3.0 }, aimed(above, 2.0 * above), 0.0),
    ] {
        let mut scene = light_meter();
        add_light(&mut scene, kind, 1.0, transform);
        assert_near(irradiance(&scene, Tracer::Bvh), expected, 0.005);
    }
}

#[test]
fn emitters_shine_from_their_front_even_when_mirrored() {
    let mirrored = Transform { scale: Vec3::new(-1.0, 1.0, 1.0), ..ceiling(2.0) };
    let two_sided = Material { double_sided: true, ..glowing(1.0) };
    let lit = square_irradiance(3.0, 2.0);
    for tracer in tracers() {
        for (material, transform, expected) in [
            (glowing(1.0), ceiling(2.0), lit),
            (glowing(1.0), mirrored, lit),
            (glowing(1.0), Transform::at(Vec3::Y * 2.0), 0.0),
            (two_sided.clone(), Transform::at(Vec3::Y * 2.0), lit),
        ] {
            let mut scene = light_meter();
            add(&mut scene, square(3.0), material, transform);
            assert_near(irradiance(&scene, tracer), expected, 0.005);
        }
    }
}

#[test]
fn all_kinds_of_light_add_up() {
    let mut scene = light_meter();
    let gradient = Panorama::from_fn(256, 128, |direction| Vec3::splat(direction.y.max(0.0).powi(2)));
    scene.set_environment(Some(Environment { rotation: 1.0, ..Environment::panorama(gradient) })).unwrap();
    add_light(
        &mut scene,
        LightKind::Sun { angular_radius: 0.1 },
        1.0,
        aimed(Vec3::new(3.0, 4.0, 0.0), Vec3::ZERO),
    );
    add_light(
        &mut scene,
        LightKind::Sun { angular_radius: 0.0 },
        0.5,
        aimed(Vec3::new(0.0, 3.0, 4.0), Vec3::ZERO),
    );
    add_light(&mut scene, LightKind::Point { radius: 0.5 }, 25.0, Transform::at(Vec3::new(-4.0, 3.0, 0.0)));
    add(&mut scene, square(0.1), glowing(401.0), ceiling(2.0));
    let expected = PI / 2.0 + 0.8 + 0.3 + 0.6 + 400.0 * square_irradiance(0.1, 2.0);
    assert_near(irradiance(&scene, Tracer::Bvh), expected, 0.01);
}

#[test]
fn the_tree_finds_many_lights_with_less_noise_than_power_alone() {
    let (mut scene, mut expected) = (light_meter(), 0.0);
    for index in 0..900 {
        let position =
            Vec3::new((index % 30) as f32 - 14.7, 0.5 + (index % 7) as f32 * 0.1, (index / 30) as f32 - 14.2);
        let intensity = 1.0 + (index % 5) as f32;
        add_light(&mut scene, LightKind::Point { radius: 0.0 }, intensity, Transform::at(position));
        expected += intensity * position.y / position.length().powi(3) / PI;
    }
    let [tree, power] = [LightSelection::Tree, LightSelection::Power].map(|light_selection| {
        let pixels =
            render(&scene, RenderSettings { light_selection, bounces: 1, ..settings(32, Tracer::Bvh) }, 64);
        assert_near(
            mean(&pixels).y,
            expected,
            if light_selection == LightSelection::Tree { 0.005 } else { 0.1 },
        );
        pixels.iter().map(|pixel| (pixel.y - expected).powi(2)).sum::<f32>()
    });
    assert!(tree < 0.05 * power, "{tree} against {power}");
}

#[test]
fn a_glowing_room_sums_its_bounces() {
    let mut scene = dark_scene();
    let walls = Material { emissive: Vec3::ONE, ..Material::matte(Vec3::splat(0.5)) };
    add(&mut scene, Mesh::cuboid(Vec3::new(2.0, 3.0, 4.0)).unwrap(), walls, Transform::default());
    look(&mut scene, Projection::Perspective { vertical_fov: 1.5 }, Vec3::ZERO, Vec3::ONE);
    for (bounces, expected) in [(0, 1.0), (1, 1.5), (2, 1.75), (32, 2.0)] {
        let pixels = render(&scene, RenderSettings { bounces, ..settings(16, Tracer::Bvh) }, 64);
        assert_near(mean(&pixels).y, expected, 0.005);
    }
    let clamped = |samples| {
        let settings = RenderSettings { bounces: 32, firefly_clamp: 0.02, ..settings(8, Tracer::Bvh) };
        mean(&render(&scene, settings, samples)).y
    };
    assert!(
        1.5 < clamped(2) && clamped(2) < 1.8 && clamped(512) > 1.93,
        "the clamp must bite, and then relax"
    );
}

#[test]
fn a_panorama_lies_as_the_conventions_say() {
    let mut scene = Scene::default();
    let directions = Panorama::from_fn(128, 64, |direction| direction + 1.0);
    let rotation = 0.7;
    scene
        .set_environment(Some(Environment { rotation, intensity: 2.0, ..Environment::panorama(directions) }))
        .unwrap();
    let toward = Vec3::new(0.5, 0.4, -0.6).normalize();
    look(&mut scene, Projection::Perspective { vertical_fov: 0.01 }, Vec3::ZERO, toward);
    let seen = mean(&render(&scene, settings(2, Tracer::Bvh), 4)).truncate();
    assert!(seen.abs_diff_eq(2.0 * (Quat::from_rotation_y(-rotation) * toward + 1.0), 0.01), "{seen}");
}

#[test]
fn one_bright_texel_of_a_panorama_sheds_its_light_at_the_seam_at_the_pole_and_at_any_size() {
    for (height, column, row) in
        [(32, 20, 8), (32, 0, 8), (32, 63, 8), (32, 20, 0), (1024, 7, 200), (1500, 7, 300)]
    {
        let mut image = Panorama::from_fn(2 * height, height, |_| Vec3::ZERO);
        image.pixels[(row * 2 * height + column) as usize] = Vec3::ONE;
        // Filtering spreads it as a tent, which the pole cuts off and holds level.
        let step = PI / height as f32;
        let slices =
            (0..2000).map(|slice| row as f32 - 0.5 + (slice as f32 + 0.5) / 1000.0).filter(|&y| y > 0.0);
        let tent = |y: f32| 1.0 - (y.max(0.5) - 0.5 - row as f32).abs();
        let irradiance =
            step * step / 1000.0 * slices.map(|y| tent(y) * (y * step).sin() * (y * step).cos()).sum::<f32>();

        let mut scene = Scene::default();
        scene
            .set_environment(Some(Environment { intensity: PI / irradiance, ..Environment::panorama(image) }))
            .unwrap();
        add(&mut scene, square(4.0), Material::matte(Vec3::ONE), Transform::default());
        look(&mut scene, Projection::Perspective { vertical_fov: 0.2 }, Vec3::new(0.0, 1.0, 0.1), Vec3::ZERO);
        let lit =
            |samples| render(&scene, RenderSettings { bounces: 1, ..settings(16, Tracer::Bvh) }, samples);
        assert_near(mean(&lit(256)).y, 1.0, 0.01);
        // Even samples over the cells that it reaches would be off by about as much as the light itself.
        if row > 0 && height <= 1024 {
            let mut errors = Vec::from_iter(lit(1).iter().map(|pixel| (pixel.y - 1.0).abs()));
            errors.sort_by(f32::total_cmp);
            assert!(errors[errors.len() * 9 / 10] < 0.1, "{height}: {errors:?}");
        }
    }
}

pub fn check_sampling(scene: &Scene) -> Result<(), String> {
    let (defines, bindings) = renderer(settings(1, Tracer::Bvh)).shader_inputs(scene).wait().unwrap();
    let run = |entry, inputs: Vec<Vec4>| {
        let buffer = GPU.buffer_from("samples", &inputs).unwrap();
        let mut passes = PassList::new(&GPU);
        let shader = Shader::new("tests/lights", entry).defines(defines);
        passes
            .compute(shader, threads(inputs.len() as u32))
            .import(&bindings)
            .write("tested_lights", &buffer);
        passes.submit().unwrap();
        GPU.read::<Vec4>(&buffer, inputs.len()).wait().unwrap()
    };
    let samples = run("sample_light_directions", vec![Vec4::ZERO; 1 << 16]);
    let samples: Vec<_> = samples.iter().map(|sample| (sample.w > 0.0).then(|| sample.truncate())).collect();
    assert!(samples.iter().flatten().count() > 60_000);
    chi_squared::test(&samples, |directions| {
        let inputs = directions.iter().map(|direction| direction.extend(0.0)).collect();
        run("light_densities", inputs).iter().map(|sample| sample.w).collect()
    })
}

#[test]
fn light_sampling_follows_its_density() {
    let mut sky = Scene::default();
    let blobs = Panorama::from_fn(64, 32, |direction| {
        Vec3::splat(0.1 + (3.0 * direction.x + direction.y).sin().max(0.0))
    });
    sky.set_environment(Some(Environment { rotation: 0.4, ..Environment::panorama(blobs) })).unwrap();

    let mut lamps = dark_scene();
    add_light(&mut lamps, LightKind::Sun { angular_radius: 0.5 }, 1.0, aimed(Vec3::Y, Vec3::ZERO));
    add_light(&mut lamps, LightKind::Sun { angular_radius: 0.4 }, 2.0, aimed(Vec3::NEG_Y, Vec3::ZERO));
    add_light(&mut lamps, LightKind::Point { radius: 1.0 }, 9.0, Transform::at(Vec3::X * 2.0));
    add_light(&mut lamps, LightKind::Point { radius: 1.5 }, 5.0, Transform::at(Vec3::Z * 3.0));
    add_light(
        &mut lamps,
        LightKind::Rectangle { width: 2.0, height: 1.5 },
        2.0,
        aimed(Vec3::X * -1.5, Vec3::Z * 0.3),
    );

    let mut emitters = dark_scene();
    let shell = Material { double_sided: true, ..glowing(1.0) };
    add(&mut emitters, Mesh::sphere(2.0, 6).unwrap(), shell, Transform::at(Vec3::new(0.5, 0.3, -0.2)));

    assert_eq!([&sky, &lamps, &emitters].map(check_sampling), [Ok(()), Ok(()), Ok(())]);
}
