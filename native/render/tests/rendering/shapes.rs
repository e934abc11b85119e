//! Shapes in pictures: against meshes, in every mode, and as they change.

use glam::{Quat, UVec3, Vec3, Vec4};
use sunfleck_engine::Wait;
use sunfleck_render::{DebugView, Mode, Pipeline, Ray, RenderSettings, Tracer};
use sunfleck_scene::{
    Combination, Environment, LightKind, Material, Mesh, Node, NodeId, Panorama, Primitive, Projection,
    Scene, Shape, ShapeNode, Transform,
};

use crate::shape_fields::Tree;
use crate::support::*;

const BALL: Primitive = Primitive::Sphere { radius: 0.8 };

fn painted(scene: &mut Scene, tree: &mut Tree, operand: usize, material: Material) -> usize {
    tree.add(ShapeNode::Paint { operand, material: scene.add_material(material).unwrap() })
}

fn place(scene: &mut Scene, tree: Tree, transform: Transform) -> NodeId {
    let shape = Some(scene.add_shape(Shape::new(tree.0).unwrap()).unwrap());
    scene.add_node(Node { shape, transform, ..Node::default() }, None).unwrap()
}

fn add_primitive(
    scene: &mut Scene,
    primitive: Primitive,
    material: Material,
    transform: Transform,
) -> NodeId {
    let mut tree = Tree(vec![ShapeNode::Primitive(primitive)]);
    painted(scene, &mut tree, 0, material);
    place(scene, tree, transform)
}

/// A floor at y = -1, under a graded sky and a sun.
fn yard() -> Scene {
    let mut scene = Scene::default();
    let sky = Panorama::from_fn(32, 16, |toward| Vec3::splat(0.6) + 0.4 * toward);
    scene.set_environment(Some(Environment::panorama(sky))).unwrap();
    add(&mut scene, square(20.0), Material::matte(Vec3::splat(0.5)), Transform::at(Vec3::NEG_Y));
    add_light(
        &mut scene,
        LightKind::Sun { angular_radius: 0.0 },
        2.0,
        aimed(Vec3::new(-1.0, 2.0, 0.4), Vec3::ZERO),
    );
    look(&mut scene, Projection::Perspective { vertical_fov: 0.6 }, Vec3::new(1.0, 2.0, 4.0), Vec3::ZERO);
    scene
}

/// Of a square picture, in blocks of 8 pixels.
fn blocks(pixels: &[Vec4]) -> Vec<f32> {
    let size = pixels.len().isqrt();
    let block = |index: usize| {
        let rows = pixels.chunks(size).skip(index / (size / 8) * 8).take(8);
        rows.flat_map(|row| &row[index % (size / 8) * 8..][..8]).map(|pixel| pixel.y).sum::<f32>() / 64.0
    };
    (0..pixels.len() / 64).map(block).collect()
}

fn sphere_and_box() -> [(Primitive, Mesh); 2] {
    let size = Vec3::new(1.3, 1.0, 1.1);
    [
        (BALL, Mesh::sphere(0.8, 192).unwrap()),
        (Primitive::Box { size, rounding: 0.0 }, Mesh::cuboid(size).unwrap()),
    ]
}

#[test]
fn a_sphere_and_a_box_match_their_meshes_as_matte_and_as_glass() {
    let glass = Material {
        transmission: 1.0,
        solid: true,
        roughness: 0.0,
        attenuation_color: Vec3::splat(0.7),
        attenuation_distance: 1.0,
        ..Material::default()
    };
    let transform = Transform {
        rotation: Quat::from_rotation_y(0.4),
        scale: Vec3::new(1.0, 0.9, -1.1),
        ..Transform::default()
    };
    for (primitive, mesh) in sphere_and_box() {
        for material in [Material::matte(Vec3::splat(0.8)), glass.clone()] {
            let mut base = yard();
            // Out of sight, so that all four cases share their shaders.
            add(&mut base, square(0.1), glass.clone(), Transform::at(Vec3::NEG_Y * 2.0));
            let (mut with_mesh, mut with_shape) = (base.clone(), base);
            add(&mut with_mesh, mesh.clone(), material.clone(), transform);
            add_primitive(&mut with_shape, primitive, material, transform);
            let expected = render(&with_mesh, settings(24, Tracer::Bvh), 256);
            for tracer in tracers() {
                let found = render(&with_shape, settings(24, tracer), 256);
                let errors: Vec<_> = blocks(&found)
                    .iter()
                    .zip(blocks(&expected))
                    .map(|(found, expected)| found / expected - 1.0)
                    .collect();
                assert!(
                    errors.iter().all(|error| error.abs() < 0.01),
                    "{primitive:?}, {tracer:?}: {errors:?}"
                );
            }
        }
    }
}

/// Under a sun alone, one sample has no noise, so acne or banding would show in some pixel.
#[test]
fn sunlight_is_clean_at_any_scale_and_far_from_the_origin() {
    for (scale, centre) in
        [(1.0, Vec3::ZERO), (0.001, Vec3::ZERO), (1000.0, Vec3::ZERO), (1.0, Vec3::splat(500.0))]
    {
        let (mut scene, mut tree) = (dark_scene(), Tree::default());
        // An intersection is not known to be convex, and so is marched like any other shape.
        let [ball, around] =
            [0.8, 1.0].map(|radius| tree.at(Primitive::Sphere { radius: radius * scale }, Vec3::ZERO));
        let both = tree.join(Combination::Intersection, ball, around, 0.0);
        painted(&mut scene, &mut tree, both, Material::matte(Vec3::ONE));
        place(&mut scene, tree, Transform::at(centre));
        let sun = Vec3::new(0.8, 0.0, 0.6);
        add_light(
            &mut scene,
            LightKind::Sun { angular_radius: 0.0 },
            std::f32::consts::PI,
            aimed(sun, Vec3::ZERO),
        );
        look(&mut scene, Projection::Orthographic { height: scale }, centre + Vec3::Z * 3.0 * scale, centre);
        let pixels = render(&scene, RenderSettings { bounces: 1, ..settings(128, Tracer::Bvh) }, 1);
        for (index, pixel) in pixels.iter().enumerate() {
            let [x, y] = [index % 128, index / 128].map(|place| ((place as f32 + 0.5) / 128.0 - 0.5) / 0.8);
            let expected = Vec3::new(x, y, (1.0 - x * x - y * y).sqrt()).dot(sun).max(0.0);
            assert!((pixel.x - expected).abs() < 0.015, "at scale {scale}, {x} {y}: {pixel}, not {expected}");
        }
    }
}

#[test]
fn a_glowing_shape_lights_the_floor() {
    let mut scene = light_meter();
    add_primitive(&mut scene, BALL, glowing(3.0), Transform::at(Vec3::Y * 1.6));
    assert_near(irradiance(&scene, Tracer::Bvh), 3.0 * std::f32::consts::PI / 4.0, 0.01);
}

#[test]
fn materials_blend_across_a_smooth_join_and_copies_vary() {
    let (mut scene, mut tree) = (dark_scene(), Tree::default());
    let [red, blue] = [(-0.8, Vec3::X), (0.8, Vec3::Z)].map(|(x, color)| {
        let ball = tree.at(BALL, Vec3::X * x);
        painted(&mut scene, &mut tree, ball, Material::matte(color))
    });
    let operand = tree.join(Combination::Union, red, blue, 0.6);
    let node = place(&mut scene, tree.clone(), Transform::default());
    look(&mut scene, Projection::Orthographic { height: 2.4 }, Vec3::Z * 4.0, Vec3::ZERO);
    let mut renderer = renderer(settings(25, Tracer::Bvh));
    let row: Vec<_> = renderer.read_aovs(&scene).wait().unwrap().albedo[12 * 25..13 * 25]
        .iter()
        .map(|&albedo| Vec3::from(albedo))
        .collect();
    assert!(row[2].abs_diff_eq(Vec3::X, 1e-3) && row[22].abs_diff_eq(Vec3::Z, 1e-3), "{row:?}");
    assert!(
        row[12].abs_diff_eq(Vec3::new(0.5, 0.0, 0.5), 0.03) && row.is_sorted_by(|a, b| a.x + 1e-4 >= b.x),
        "{row:?}"
    );

    // Copies that fit their cells are walked, and those that do not are evaluated together.
    let shape = scene.node(node).unwrap().shape.unwrap();
    look(&mut scene, Projection::Orthographic { height: 10.0 }, Vec3::new(-1.0, 0.0, 4.0), Vec3::NEG_X);
    let reds = [9.0, 1.0].map(|width| {
        let repeat = ShapeNode::Repeat {
            operand,
            spacing: Vec3::new(width, 2.0, 0.0),
            count: UVec3::X,
            variation: 0.5,
        };
        let nodes = [&tree.0[..], &[repeat]].concat();
        scene.set_shape(shape, Shape::new(nodes).unwrap()).unwrap();
        let albedo = renderer.read_aovs(&scene).wait().unwrap().albedo;
        [2, 7, 12, 17, 22].map(|row| (albedo[row * 25 + 12][0] * 100.0).round() as u32)
    });
    assert_eq!(reds[0], reds[1]);
    assert!(
        reds[0].iter().all(|red| (50..=100).contains(red))
            && reds[0].windows(2).all(|pair| pair[0] != pair[1])
    );
}

#[test]
fn a_shape_is_picked_and_follows_its_parameters_with_the_same_shaders() {
    let mut scene = yard();
    let node = add_primitive(&mut scene, BALL, Material::default(), Transform::default());
    let mut renderer = renderer(settings(16, Tracer::Bvh));
    let variant = renderer.shader_inputs(&scene).wait().unwrap().0;
    let hit = renderer.pick(&scene, 8.0, 8.0).wait().unwrap().unwrap();
    assert!(hit.node == node && hit.position.abs_diff_eq(hit.normal * 0.8, 1e-3), "{hit:?}");
    assert_eq!(renderer.read_aovs(&scene).wait().unwrap().node[8 * 16 + 8], Some(node));

    let shape = scene.node(node).unwrap().shape.unwrap();
    let mut nodes = scene.shape(shape).unwrap().nodes().to_vec();
    renderer.render(&scene, 2).wait().unwrap();
    scene.set_shape(shape, Shape::new(nodes.clone()).unwrap()).unwrap();
    assert_eq!(renderer.accumulate(&scene, 1).wait().unwrap(), 2);
    nodes[0] = ShapeNode::Primitive(Primitive::Sphere { radius: 0.3 });
    scene.set_shape(shape, Shape::new(nodes).unwrap()).unwrap();
    assert_eq!(renderer.accumulate(&scene, 1).wait().unwrap(), 1);
    assert_near(renderer.pick(&scene, 8.0, 8.0).wait().unwrap().unwrap().distance, hit.distance + 0.5, 1e-5);
    assert_eq!(renderer.shader_inputs(&scene).wait().unwrap().0, variant);
}

#[test]
fn an_endless_plane_and_an_endless_repeat_reach_far() {
    let (mut scene, mut tree) = (yard(), Tree::default());
    let (ground, operand) =
        (tree.at(Primitive::Plane, Vec3::NEG_Y * 2.0), tree.at(BALL, Vec3::new(1.0, 5.0, 0.0)));
    let row = tree.add(ShapeNode::Repeat {
        operand,
        spacing: Vec3::new(3.0, 0.0, 3.0),
        count: UVec3::ZERO,
        variation: 0.0,
    });
    tree.join(Combination::Union, ground, row, 0.0);
    place(&mut scene, tree, Transform::default());
    let ray = |origin, direction| Ray { origin, direction, max_distance: f32::INFINITY };
    let rays = [
        ray(Vec3::ZERO, Vec3::new(5000.0, -2.0, 0.0)),
        ray(Vec3::new(9001.0, 0.0, -600.0), Vec3::Y),
        ray(Vec3::new(0.0, 5.0, 1.5), Vec3::X),
    ];
    let hits = renderer(settings(16, Tracer::Bvh)).cast_rays(&scene, &rays).wait().unwrap();
    assert_near(hits[0].unwrap().distance, 5000.0, 2e-3);
    assert_near(hits[1].unwrap().distance, 4.2, 1e-3);
    assert_eq!(hits[2], None);
}

#[test]
fn rays_that_run_out_of_steps_are_counted() {
    let (mut scene, mut tree) = (yard(), Tree::default());
    // A plane without itself: nothing, but its field is 0 all along the plane.
    let plane = tree.at(Primitive::Plane, Vec3::ZERO);
    tree.join(Combination::Difference, plane, plane, 0.0);
    place(&mut scene, tree, Transform::default());
    look(
        &mut scene,
        Projection::Orthographic { height: 1e-3 },
        Vec3::new(0.0, -1e-3, 0.0),
        Vec3::new(1.0, -1e-3, 0.0),
    );
    let mut renderer = renderer(settings(4, Tracer::Bvh));
    renderer.render(&scene, 1).wait().unwrap();
    assert_eq!(renderer.statistics().wait().unwrap().unfinished_rays, 16);
}

#[test]
fn raster_and_realtime_show_a_shape_and_its_motion_as_they_do_a_mesh() {
    let [(primitive, mesh), _] = sphere_and_box();
    let material = Material::matte(Vec3::splat(0.8));
    let (mut with_mesh, mut with_shape) = (yard(), yard());
    let nodes = [
        add(&mut with_mesh, mesh, material.clone(), Transform::default()),
        add_primitive(&mut with_shape, primitive, material, Transform::default()),
    ];
    for mode in [Mode::Raster, Mode::Realtime] {
        let [expected, found] = [(&with_mesh, nodes[0]), (&with_shape, nodes[1])].map(|(scene, node)| {
            let (mut renderer, mut scene) = (renderer(settings(32, Tracer::Bvh)), scene.clone());
            renderer.set_mode(mode);
            (0..8).for_each(|_| renderer.frame(&scene).wait().unwrap());
            let pixels: Vec<_> =
                renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from).collect();
            renderer.set_debug_view(DebugView::Motion);
            renderer.frame(&scene).wait().unwrap();
            let turned = Transform { rotation: Quat::from_rotation_x(0.1), ..Transform::at(Vec3::X * 0.1) };
            scene.set_transform(node, turned).unwrap();
            renderer.frame(&scene).wait().unwrap();
            (blocks(&pixels), Vec4::from(renderer.read_radiance().wait().unwrap()[16 * 32 + 16]).truncate())
        });
        found.0.into_iter().zip(expected.0).for_each(|(found, expected)| assert_near(found, expected, 0.04));
        assert!(
            expected.1.length() > 0.0 && found.1.abs_diff_eq(expected.1, 0.01 * expected.1.length()),
            "{mode:?}"
        );
    }
}

#[test]
fn no_light_leaks_through_a_thin_shell_in_the_realtime_mode() {
    let mut scene = yard();
    let mut tree =
        Tree(vec![ShapeNode::Primitive(Primitive::Box { size: Vec3::splat(16.0), rounding: 2.0 })]);
    let shell = tree.add(ShapeNode::Shell { operand: 0, thickness: 0.01 });
    painted(&mut scene, &mut tree, shell, Material::matte(Vec3::splat(0.8)));
    let room = place(&mut scene, tree, Transform::default());
    let mut renderer = renderer(settings(32, Tracer::Bvh));
    renderer.set_mode(Mode::Realtime);
    let mut brightness = |scene: &Scene| {
        (0..4).for_each(|_| renderer.frame(scene).wait().unwrap());
        mean(&renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from).collect::<Vec<_>>()).y
    };
    let inside = brightness(&scene);
    scene.set_transform(room, Transform::at(Vec3::NEG_Y * 100.0)).unwrap();
    let outside = brightness(&scene);
    assert!(outside > 0.1 && inside < 1e-3 * outside, "{inside} inside, {outside} outside");
}

#[test]
fn both_pipelines_give_the_same_picture() {
    let mut scene = yard();
    add_primitive(
        &mut scene,
        Primitive::Torus { radius: 0.7, tube_radius: 0.3 },
        Material::default(),
        Transform::default(),
    );
    let [megakernel, wavefront] = [Pipeline::Megakernel, Pipeline::Wavefront]
        .map(|pipeline| blocks(&render(&scene, RenderSettings { pipeline, ..settings(16, Tracer::Bvh) }, 8)));
    wavefront.into_iter().zip(megakernel).for_each(|(found, expected)| assert_near(found, expected, 1e-3));
}

/// A path that slipped inside at a crease, or lost its way out, would darken the picture.
#[test]
fn a_creased_white_shape_vanishes_in_a_furnace() {
    let (mut scene, mut tree) = (Scene::default(), Tree::default());
    scene.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();
    let slab = tree.at(Primitive::Box { size: Vec3::new(1.5, 1.5, 0.2), rounding: 0.0 }, Vec3::ZERO);
    let mut all = tree.add(ShapeNode::Twist { operand: slab, rate: 3.0 });
    for index in 0..40 {
        let ball = tree.at(
            Primitive::Sphere { radius: 0.2 },
            0.7 * (Vec3::new(1.3, 2.9, 4.7) * index as f32).map(f32::sin),
        );
        all = tree.join(Combination::Union, all, ball, 0.1 * (index % 2) as f32);
    }
    painted(&mut scene, &mut tree, all, Material::matte(Vec3::ONE));
    place(&mut scene, tree, Transform::default());
    look(&mut scene, Projection::Orthographic { height: 1.6 }, Vec3::Z * 4.0, Vec3::ZERO);
    assert_near(
        mean(&render(&scene, RenderSettings { bounces: 200, ..settings(32, Tracer::Bvh) }, 8)).y,
        1.0,
        1e-3,
    );
}
