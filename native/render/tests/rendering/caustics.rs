//! Photons: that each path counts once, and that renders still repeat, resume and split.

use std::f32::consts::PI;

use glam::{Quat, Vec3, Vec4, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{Mode, Pipeline, RenderSettings, Tracer, Transport};
use sunfleck_scene::gem::Gem;
use sunfleck_scene::*;

use crate::support::*;

const POINT: LightKind = LightKind::Point { radius: 0.0 };

fn floor() -> Scene {
    let mut scene = dark_scene();
    add(&mut scene, square(2.0), Material::matte(Vec3::splat(0.5)), Transform::default());
    look(&mut scene, Projection::Perspective { vertical_fov: 0.7 }, vec3(0.0, 0.6, 0.9), Vec3::ZERO);
    scene
}

fn under_a_ball(material: Material, kind: LightKind) -> Scene {
    let mut scene = floor();
    add(&mut scene, Mesh::sphere(0.4, 48).unwrap(), material, Transform::at(Vec3::Y * 0.8));
    add_light(&mut scene, kind, 12.0, aimed(Vec3::Y * 2.0, Vec3::ZERO));
    scene
}

/// The floor reads 1 from the lamp, and a quarter more from its image in the ceiling. It is too dark to add any itself.
fn under_a_mirror(roughness: f32, radius: f32) -> Scene {
    let mut scene = dark_scene();
    add(&mut scene, square(4.0), Material::matte(Vec3::splat(0.01)), Transform::default());
    add(&mut scene, square(4.0), Material { metallic: 1.0, roughness, ..Material::default() }, ceiling(1.5));
    add_light(&mut scene, LightKind::Point { radius }, 100.0 * PI, Transform::at(Vec3::Y));
    look(&mut scene, Projection::Perspective { vertical_fov: 0.1 }, vec3(0.0, 0.5, 0.01), Vec3::ZERO);
    scene
}

#[test]
fn a_mirror_shows_a_lamp_a_second_time() {
    let scene = under_a_mirror(0.0, 0.0);
    for tracer in tracers() {
        let lit = |bounces, caustics| {
            shown(&scene, RenderSettings { bounces, caustics, ..settings(16, tracer) }, Mode::Progressive).y
        };
        assert_near(lit(2, true), 1.25, 0.01);
        assert_near(lit(1, true), 1.0, 0.005);
        assert_near(lit(2, false), 1.0, 0.005);
    }
}

#[test]
fn photons_and_scattered_rays_share_a_light_of_any_size_without_counting_it_twice() {
    let lit = |scene: &Scene, caustics, samples| {
        mean(&render(scene, RenderSettings { caustics, bounces: 2, ..settings(16, Tracer::Bvh) }, samples)).y
    };
    // Photons take all of the first, about half of the second, and none of the third.
    for radius in [0.03, 0.065, 0.15] {
        assert_near(lit(&under_a_mirror(0.0, radius), true, 1024), 1.25, 0.015);
        // Its photons pay only in a wide view.
        let mut brushed = under_a_mirror(0.3, radius);
        look(&mut brushed, Projection::Orthographic { height: 1.5 }, vec3(0.0, 0.5, 0.01), Vec3::ZERO);
        assert_near(lit(&brushed, true, 512), lit(&brushed, false, 2048), 0.015);
        assert_eq!(lit(&brushed, true, 4) != lit(&brushed, false, 4), radius < 0.1);
    }
}

#[test]
fn a_close_view_takes_no_photons_from_a_rough_mirror_that_sprays_them_past_it() {
    let scene = under_a_mirror(0.3, 0.0);
    for seed in 0..4 {
        let lit = |caustics| {
            render(&scene, RenderSettings { caustics, seed, bounces: 2, ..settings(64, Tracer::Bvh) }, 64)
        };
        assert_eq!(lit(true), lit(false));
        assert_near(mean(&lit(true)).y, 1.254, 0.015);
    }
}

#[test]
fn a_refined_tree_of_photons_keeps_the_light_and_is_the_same_after_a_resume() {
    // Most of a ball's photons miss the floor, and a picture this large has enough of them to refine.
    let mut scene = under_a_ball(Material { metallic: 1.0, roughness: 0.0, ..Material::default() }, POINT);
    let usual = RenderSettings { bounces: 2, ..settings(32, Tracer::Bvh) };
    add_light(&mut scene, POINT, 12.0, Transform::at(vec3(1.0, 0.2, 0.0)));
    let whole = render(&scene, usual, 80);
    let (mut first, mut second) = (renderer(usual), renderer(usual));
    picture(&mut first, &scene, 70);
    second.restore(&scene, &first.read_sums().wait().unwrap()).wait().unwrap();
    assert_eq!(picture(&mut second, &scene, 80), whole);

    let caustic = |first_sample| {
        let lit = |caustics| mean(&render(&scene, RenderSettings { first_sample, caustics, ..usual }, 16)).y;
        lit(true) - lit(false)
    };
    let (early, late) = (caustic(0), caustic(64));
    assert!(early > 0.02, "{early}");
    assert_near(late / early, 1.0, 0.03);
}

#[test]
fn a_glass_shape_casts_the_caustic_of_its_mesh() {
    let mut scene = floor();
    let glass = scene.add_material(solid_glass(1.5)).unwrap();
    let nodes = vec![
        ShapeNode::Primitive(Primitive::Sphere { radius: 0.4 }),
        ShapeNode::Paint { operand: 0, material: glass },
    ];
    let shape = Some(scene.add_shape(Shape::new(nodes).unwrap()).unwrap());
    scene.add_node(Node { shape, transform: Transform::at(Vec3::Y * 0.8), ..Node::default() }, None).unwrap();
    add_light(&mut scene, POINT, 12.0, Transform::at(Vec3::Y * 2.0));
    let lit = |scene: &Scene| mean(&render(scene, settings(16, Tracer::Bvh), 16)).y;
    assert_near(lit(&scene), lit(&under_a_ball(solid_glass(1.5), POINT)), 0.02);
}

#[test]
fn caustics_repeat_resume_and_split_on_both_pipelines() {
    let (scene, usual) =
        (with_every_feature(under_a_ball(solid_glass(1.5), POINT)), settings(8, Tracer::Bvh));
    let whole = render(&scene, usual, 45);
    assert_eq!(render(&scene, RenderSettings { pipeline: Pipeline::Wavefront, ..usual }, 45), whole);

    let (mut first, mut second) = (renderer(usual), renderer(usual));
    let early = picture(&mut first, &scene, 35);
    second.restore(&scene, &first.read_sums().wait().unwrap()).wait().unwrap();
    assert_eq!(picture(&mut second, &scene, 45), whole);

    let late = render(&scene, RenderSettings { first_sample: 35, ..usual }, 10);
    for ((early, late), whole) in early.into_iter().zip(late).zip(whole) {
        assert!(((35.0 * early + 10.0 * late) / 45.0).abs_diff_eq(whole, 1e-5 * (1.0 + whole.max_element())));
    }
}

#[test]
fn a_scene_with_no_smooth_surface_or_no_small_light_traces_no_photons() {
    let traces_photons = |scene: &Scene| {
        let mut renderer = renderer(settings(8, Tracer::Bvh));
        renderer.render(scene, 1).wait().unwrap();
        renderer.statistics().wait().unwrap().passes.iter().any(|pass| pass.name == "trace_photons")
    };
    assert!(traces_photons(&under_a_ball(solid_glass(1.5), POINT)));
    assert!(!traces_photons(&under_a_ball(Material::matte(Vec3::ONE), POINT)));
    assert!(!traces_photons(&under_a_ball(solid_glass(1.5), LightKind::Point { radius: 0.7 })));
    // Photons would have a small share of this light, and add more noise than they remove.
    let mut tiled = floor();
    add(
        &mut tiled,
        square(0.2),
        Material { metallic: 1.0, roughness: 0.0, ..Material::default() },
        ceiling(1.5),
    );
    add_light(&mut tiled, LightKind::Point { radius: 0.16 }, 1.0, Transform::at(Vec3::Y * 0.5));
    assert!(!traces_photons(&tiled));
}

#[test]
fn a_prism_throws_a_spectrum() {
    let flint = Material { dispersion: 1.0, ..solid_glass(1.7) };
    let diamond = Material::crystal(Gem::named("diamond").unwrap().crystal()).unwrap();
    for (material, ior, transport) in [(flint, 1.7f32, Transport::Rgb), (diamond, 2.417, Transport::Spectral)]
    {
        // A wedge with a level top, narrow enough to be a slit.
        let (slope, mut wedge) = (0.3f32, Mesh::cuboid(vec3(0.004, 0.01, 0.2)).unwrap());
        wedge
            .positions
            .iter_mut()
            .filter(|corner| corner.y < 0.0)
            .for_each(|corner| corner.y -= slope.tan() * corner.x);
        wedge.normals.clear();
        let mut scene = dark_scene();
        add(&mut scene, square(8.0), Material::matte(Vec3::ONE), Transform::default());
        add(&mut scene, wedge, material, Transform::at(Vec3::Y * 2.0));
        // A roof keeps the sun itself off the part of the floor that is looked at.
        add(&mut scene, square(2.0), Material::matte(Vec3::ZERO), Transform::at(vec3(1.1, 2.2, 0.0)));
        add_light(
            &mut scene,
            LightKind::Sun { angular_radius: 0.0 },
            PI,
            Transform { rotation: Quat::from_rotation_x(-0.5 * PI), ..Transform::default() },
        );
        let center = Vec3::X * 2.0 * ((ior * slope.sin()).asin() - slope).tan();
        look(&mut scene, Projection::Orthographic { height: 0.16 }, center + vec3(0.0, 0.5, 0.001), center);

        let pixels =
            render(&scene, RenderSettings { transport, bounces: 3, ..settings(32, Tracer::Bvh) }, 32);
        let (sum, moment) =
            (0..).zip(&pixels).fold((Vec4::ZERO, Vec4::ZERO), |(sum, moment), (at, &pixel)| {
                (sum + pixel, moment + pixel * (at % 32) as f32)
            });
        let [red, green, blue, _] = (moment / sum).to_array();
        assert!(
            red + 1.0 < green && green + 1.0 < blue,
            "{transport:?}: the colours lie at {red}, {green} and {blue}"
        );
        // The slit's light, less two reflections, is spread over the picture.
        let passed = (1.0 - ((ior - 1.0) / (ior + 1.0)).powi(2)).powi(2);
        assert_color(sum / 1024.0, Vec3::splat(passed * 0.004 / 0.16), 0.0015, transport);
    }
}
