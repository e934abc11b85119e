//! The crowd in the 3D scene, against meshes of the same shape and against closed forms.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use sunfleck_crowd::{Agent, Change, Crowd, Look, Projectile, Shape};
use sunfleck_engine::Wait;
use sunfleck_render::gpu::PassList;
use sunfleck_render::{DebugView, Mode, PixelFilter, RenderSettings, Renderer, Tracer};
use sunfleck_scene::{
    Camera, Environment, Light, LightKind, Material, Mesh, Node, Projection, Scene, Transform,
};

use crate::sprites::atlas;
use crate::{GPU, at, crowd_of, point_within};

const SIZE: usize = 48;

fn renderer(tracer: Tracer, bounces: u32) -> Renderer {
    let mut renderer = Renderer::new(GPU.clone()).unwrap();
    let (width, height, filter) = (SIZE as u32, SIZE as u32, PixelFilter::Box);
    renderer
        .set_settings(RenderSettings { width, height, filter, tracer, bounces, ..Default::default() })
        .unwrap();
    renderer
}

fn show(renderer: &mut Renderer, crowd: &mut Crowd) {
    let mut passes = PassList::new(&GPU);
    renderer.set_crowd(Some(crowd.geometry(&mut passes).unwrap()));
    passes.submit().unwrap();
}

fn radiance(renderer: &mut Renderer, scene: &Scene, samples: u32) -> Vec<Vec3> {
    renderer.render(scene, samples).wait().unwrap();
    assert_eq!(renderer.statistics().wait().unwrap().non_finite_samples, 0);
    renderer.read_radiance().wait().unwrap().iter().map(|pixel| Vec3::from_slice(pixel)).collect()
}

/// A floor and a sun of the given irradiance, seen through a parallel camera that many metres high.
fn stage(floor: Material, sun: (Vec3, f32), eye: Vec3, target: Vec3, height: f32) -> Scene {
    let mut scene = Scene::default();
    let (mesh, material) = (scene.add_mesh(Mesh::plane(60.0, 60.0).unwrap()), scene.add_material(floor));
    scene.add_node(Node::with_surface(mesh.unwrap(), material.unwrap(), Transform::default()), None).unwrap();
    let light = Light::new(LightKind::Sun { angular_radius: 0.0 }, Vec3::ONE, sun.1);
    scene
        .add_node(Node::with_light(light, Transform::looking_at(sun.0, Vec3::ZERO, Vec3::Y).unwrap()), None)
        .unwrap();
    let camera = Camera { projection: Projection::Orthographic { height }, ..Camera::default() };
    let up = if (eye - target).with_y(0.0) == Vec3::ZERO { Vec3::NEG_Z } else { Vec3::Y };
    let camera =
        scene.add_node(Node::with_camera(camera, Transform::looking_at(eye, target, up).unwrap()), None);
    scene.set_camera(Some(camera.unwrap())).unwrap();
    scene
}

fn block_mean(pixels: &[Vec3], [x, y]: [usize; 2], side: usize) -> Vec3 {
    let rows = pixels.chunks(SIZE).skip(y).take(side);
    rows.flat_map(|row| &row[x..x + side]).sum::<Vec3>() / (side * side) as f32
}

#[test]
fn capsules_match_meshes_with_their_shadows_and_reflections_on_both_tracers() {
    let random = &mut Rng::with_seed(8);
    // They overlap, and stand on the world's corner and edges.
    let agent = |index: usize| Agent {
        position: (point_within(random, 3.0) + 13.5).min(Vec2::splat(16.0)),
        radius: [0.2, 0.35][index % 2],
        tint: [0xff0000ff, 0x00ffffff][index % 2],
        ..Agent::default()
    };
    let agents: Vec<_> = (0..40).map(agent).collect();
    let (mut crowd, _) = crowd_of(&agents);
    crowd.set_look(Look { shape: Shape::Capsule, scale: 2.0, ground: 0.25, ..Look::default() }).unwrap();

    let floor = Material { roughness: 0.0, metallic: 0.5, ..Material::default() };
    let middle = Vec3::new(13.5, 0.0, 13.5);
    let mut scene =
        stage(floor, (Vec3::new(1.0, 1.0, 0.3), 3.0), middle + Vec3::new(5.0, 6.0, 9.0), middle, 7.0);
    scene.set_environment(Some(Environment::uniform(Vec3::splat(0.5)))).unwrap();
    let mut with_meshes = scene.clone();
    for (agent, base_color) in agents.iter().zip([Vec3::X, Vec3::new(0.0, 1.0, 1.0)].into_iter().cycle()) {
        let mesh =
            with_meshes.add_mesh(Mesh::capsule(agent.radius, 2.0 * agent.radius, 64).unwrap()).unwrap();
        let material =
            with_meshes.add_material(Material { base_color, roughness: 0.8, ..Material::default() });
        let place = Transform::at(Vec3::new(agent.position.x, 0.25 + 2.0 * agent.radius, agent.position.y));
        with_meshes.add_node(Node::with_surface(mesh, material.unwrap(), place), None).unwrap();
    }
    let expected = radiance(&mut renderer(Tracer::Bvh, 3), &with_meshes, 32);
    for tracer in [Tracer::Bvh, Tracer::RayQuery] {
        let mut renderer = renderer(tracer, 3);
        show(&mut renderer, &mut crowd);
        let found = radiance(&mut renderer, &scene, 32);
        for corner in (0..36).map(|block| [block % 6 * 8, block / 6 * 8]) {
            let (found, expected) = (block_mean(&found, corner, 8), block_mean(&expected, corner, 8));
            assert!(found.abs_diff_eq(expected, 0.015), "{tracer:?} at {corner:?}: {found}, not {expected}");
        }
    }
}

/// Two metres square, in quarters: blue and clear above, faint and white below.
fn billboard() -> Crowd {
    let (mut crowd, _) = crowd_of(&[Agent { radius: 1.0, sprite: 3, ..at(0.0, 0.0) }]);
    crowd.set_look(Look { atlas: Some(atlas(false)), ..Look::default() }).unwrap();
    crowd
}

#[test]
fn a_billboard_is_cut_out_and_faces_the_viewer_from_any_side() {
    let mut renderer = renderer(Tracer::Bvh, 1);
    show(&mut renderer, &mut billboard());
    // The agent faces +x, so from behind it is mirrored.
    for (eye, mirrored) in [(Vec3::new(0.0, 1.0, 5.0), false), (Vec3::new(3.0, 1.0, -4.0), true)] {
        let layers = renderer
            .read_aovs(&stage(Material::default(), (Vec3::ONE, 1.0), eye, Vec3::Y, 2.0))
            .wait()
            .unwrap();
        let [blue, clear, faint, white] = [(12, 12), (36, 12), (12, 36), (36, 36)]
            .map(|(x, y)| y * SIZE + if mirrored { SIZE - x } else { x })
            .map(|index| (layers.depth[index], Vec3::from(layers.albedo[index])));
        assert_eq!((clear.0, faint.0), (f32::INFINITY, f32::INFINITY));
        assert!((blue.0 - 5.0).abs() < 1e-4 && blue.1.abs_diff_eq(Vec3::Z, 0.1), "{blue:?}");
        assert!((white.0 - 5.0).abs() < 1e-4 && white.1.abs_diff_eq(Vec3::ONE, 0.02), "{white:?}");
    }
}

#[test]
fn a_billboard_casts_its_whole_outline() {
    let mut renderer = renderer(Tracer::Bvh, 1);
    show(&mut renderer, &mut billboard());
    let target = Vec3::NEG_Z;
    let scene = stage(
        Material::matte(Vec3::ONE),
        (Vec3::new(0.0, 1.0, 1.0), 2.0),
        target + Vec3::Y * 9.0,
        target,
        2.0,
    );
    let pixels = radiance(&mut renderer, &scene, 1);
    let lit = 2.0 * std::f32::consts::FRAC_1_SQRT_2 / std::f32::consts::PI;
    for (corner, expected) in [([1, 1], 0.0), ([25, 1], lit), ([1, 25], lit), ([25, 25], 0.0)] {
        let found = block_mean(&pixels, corner, 22).x;
        assert!((found - expected).abs() < 1e-3, "at {corner:?}: {found}, not {expected}");
    }
}

#[test]
fn a_glowing_projectile_lights_the_ground() {
    let (mut crowd, _) = crowd_of(&[]);
    crowd.set_look(Look { glow: 8.0, projectile_height: 1.0, ..Look::default() }).unwrap();
    crowd.fire(&[Projectile { radius: 0.5, tint: 0xff0000ff, ..Projectile::default() }]).unwrap();
    let mut renderer = renderer(Tracer::Bvh, 1);
    show(&mut renderer, &mut crowd);
    let eye = Vec3::new(9.0, 2.0, 0.0);
    for (target, expected) in [(Vec3::Y, 8.0), (Vec3::ZERO, 8.0 * 0.25 * 0.5)] {
        let scene = stage(Material::matte(Vec3::splat(0.5)), (Vec3::ONE, 0.0), eye, target, 0.01);
        let found = block_mean(&radiance(&mut renderer, &scene, 16), [0, 0], SIZE);
        assert!(found.abs_diff_eq(Vec3::X * expected, 0.02), "{found}, not {expected}");
    }
}

#[test]
fn accumulation_restarts_when_the_crowd_changes() {
    let (mut crowd, ids) = crowd_of(&[at(0.0, 0.0)]);
    let scene = stage(Material::default(), (Vec3::ONE, 1.0), Vec3::splat(4.0), Vec3::ZERO, 2.0);
    let mut renderer = renderer(Tracer::Bvh, 1);
    show(&mut renderer, &mut crowd);
    let with_agent = radiance(&mut renderer, &scene, 2);
    show(&mut renderer, &mut crowd);
    assert_eq!(renderer.accumulate(&scene, 1).wait().unwrap(), 2);

    crowd.change(&ids, Change::Hidden(true)).unwrap();
    show(&mut renderer, &mut crowd);
    let hidden = radiance(&mut renderer, &scene, 2);
    assert_ne!(hidden, with_agent);
    renderer.set_crowd(None);
    assert_eq!(renderer.accumulate(&scene, 1).wait().unwrap(), 1);
    let without = radiance(&mut renderer, &scene, 2);
    assert!(hidden.iter().zip(without).all(|(hidden, without)| hidden.abs_diff_eq(without, 1e-5)));
}

#[test]
fn the_raster_mode_shows_figures_with_their_shadows_and_motion() {
    let (mut crowd, _) =
        crowd_of(&[Agent { radius: 0.5, speed: 6.0, goal: Some(Vec2::X * 9.0), ..at(0.0, 0.0) }]);
    crowd.set_look(Look { shape: Shape::Capsule, ..Look::default() }).unwrap();
    let scene =
        stage(Material::matte(Vec3::ONE), (Vec3::new(0.0, 1.0, 3.0), 2.0), Vec3::Y * 9.0, Vec3::ZERO, 4.8);
    let mut renderer = renderer(Tracer::Bvh, 1);
    renderer.set_mode(Mode::Raster);
    let mut frame = |crowd: &mut Crowd, view| {
        show(&mut renderer, crowd);
        renderer.set_debug_view(view);
        renderer.frame(&scene).wait().unwrap();
        let pixels = renderer.read_radiance().wait().unwrap();
        [(24, 24), (24, 9), (24, 39)].map(|(x, y)| pixels[y * SIZE + x][0])
    };
    let [_, shadow, floor] = frame(&mut crowd, DebugView::Off);
    assert!(
        shadow == 0.0 && (floor - 2.0 / 10f32.sqrt() / std::f32::consts::PI).abs() < 2e-3,
        "{shadow} {floor}"
    );
    assert!((frame(&mut crowd, DebugView::Depth)[0] - 8.0).abs() < 0.03);
    // A step is a tenth of a metre, which is a pixel.
    crowd.step(1).wait().unwrap();
    let [moved, _, ground] = frame(&mut crowd, DebugView::Motion);
    assert!((moved.abs() - 1.0).abs() < 0.02 && ground.abs() < 1e-3, "{moved} {ground}");
    assert!(frame(&mut crowd, DebugView::Motion)[0].abs() < 1e-3);
}
