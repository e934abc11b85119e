//! The general variant stands in for specialised ones, and draws what they would.

use std::time::Duration;

use glam::{Vec3, Vec4, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::gpu::{Compilation, Variants};
use sunfleck_render::{
    AdapterReport, Backend, DisplaySettings, Features, Gpu, Mode, RenderSettings, Renderer, Tracer,
};
use sunfleck_scene::{AlphaMode, Environment, LightKind, Material, Mesh, Projection, Scene, Sky, Transform};

use crate::support::*;

/// Each lacks most of what the general variant has.
fn plain_scenes() -> [Scene; 2] {
    let mut first = Scene::default();
    add(&mut first, square(6.0), Material::matte(Vec3::splat(0.7)), Transform::default());
    add(
        &mut first,
        Mesh::sphere(0.5, 8).unwrap(),
        Material::matte(vec3(0.8, 0.3, 0.1)),
        Transform::at(Vec3::Y),
    );
    look(&mut first, Projection::Perspective { vertical_fov: 0.9 }, vec3(0.0, 2.0, 3.0), Vec3::Y * 0.6);
    first.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();

    let mut second = first.clone();
    let veil = Material { alpha: 0.5, alpha_mode: AlphaMode::Blend, ..Material::default() };
    add(&mut second, square(1.0), veil, Transform::at(vec3(1.0, 0.5, 0.0)));
    add_light(&mut second, LightKind::Point { radius: 0.0 }, 5.0, Transform::at(vec3(1.0, 3.0, 1.0)));
    add_light(&mut second, LightKind::Sun { angular_radius: 0.0 }, 1.0, aimed(Vec3::ONE, Vec3::ZERO));
    [first, second]
}

fn in_mode(gpu: &Gpu, mode: Mode) -> Renderer {
    let mut renderer =
        renderer(RenderSettings { bounces: 3, ..settings(24, Tracer::Bvh) }).on_device(gpu.clone()).unwrap();
    renderer.set_mode(mode);
    renderer.set_display(DisplaySettings { denoise: false, ..Default::default() }).unwrap();
    renderer
}

/// From the first frame that runs the mode's own passes, before anything better can have compiled.
fn first_picture(renderer: &mut Renderer, scene: &Scene) -> Vec<Vec4> {
    renderer.frame(scene).wait().unwrap();
    if renderer.mode() != Mode::Progressive {
        return renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from).collect();
    }
    renderer.frame(scene).wait().unwrap();
    renderer.read_sums().wait().unwrap().recent.into_iter().map(Vec4::from).collect()
}

fn finish_background_work(gpu: &Gpu) {
    while gpu.background_jobs() > 0 {
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn the_general_variant_draws_the_same_picture_and_no_frame_waits() {
    // With no other variant on it.
    let gpu = Gpu::new(&Default::default()).unwrap();
    let (modes, compilation) = ([Mode::Realtime, Mode::Raster, Mode::Progressive], Compilation::default());
    in_mode(&gpu, Mode::Realtime)
        .warm_up(&compilation)
        .unwrap()
        .run(&modes, Features::default())
        .wait()
        .unwrap();
    finish_background_work(&gpu);
    let (done, count) = compilation.progress().unwrap();
    assert!(done == count && count > 20, "{done} of {count}");

    for (number, scene) in plain_scenes().iter().enumerate() {
        for mode in modes {
            let mut renderer = in_mode(&gpu, mode);
            renderer.works_in_background = true;
            let (found, expected) =
                (first_picture(&mut renderer, scene), first_picture(&mut in_mode(&GPU, mode), scene));
            let differing =
                found.iter().zip(&expected).filter(|(found, expected)| !found.abs_diff_eq(**expected, 2e-3));
            // Rounding may send a path another way.
            assert!(
                differing.clone().count() <= 2,
                "scene {number}, {mode:?}: {:?}",
                Vec::from_iter(differing)
            );
            assert!(mean(&expected).y > 0.3);
        }
    }

    let (mut renderer, [mut scene, _]) = (in_mode(&gpu, Mode::Realtime), plain_scenes());
    renderer.works_in_background = true;
    let coat = Material { clearcoat: 1.0, sheen_color: Vec3::ONE, anisotropy: 0.5, ..Material::default() };
    let added = [coat, glowing(2.0)]
        .map(|it| add(&mut scene, Mesh::sphere(0.3, 12).unwrap(), it, Transform::at(Vec3::X)));
    scene.set_environment(Some(Environment::sky(Sky::default()))).unwrap();
    renderer.frame(&scene).wait().unwrap();
    finish_background_work(&gpu);
    let counts = gpu.pipeline_counts();
    assert_eq!(counts[1], 0, "a frame waited for a pipeline");

    added.into_iter().for_each(|id| scene.remove_node(id).unwrap());
    scene
        .set_environment(Some(Environment::sky(Sky { sun_direction: Vec3::NEG_Y, ..Sky::default() })))
        .unwrap();
    renderer.frame(&scene).wait().unwrap();
    assert_eq!(gpu.pipeline_counts(), counts, "losing features compiled something");
}

#[test]
fn with_fxc_only_the_pipelines_of_the_scene_are_prepared() {
    let report = AdapterReport { backend: Backend::Dx12, subgroups: false, ..GPU.report().clone() };
    let gpu = Gpu::new(&Default::default()).unwrap().with_report(report);
    let (mut renderer, compilation) = (in_mode(&gpu, Mode::Raster), Compilation::default());
    renderer.warm_up(&compilation).unwrap().run(&MODES, Features::default()).wait().unwrap();
    assert_eq!(compilation.progress().unwrap(), (0, 0));

    let [scene, _] = plain_scenes();
    renderer.foresee(&scene, &[Mode::Raster], Variants::Specialised, &compilation).wait().unwrap();
    finish_background_work(&gpu);
    let [_, waited_for] = gpu.pipeline_counts();
    assert!(mean(&first_picture(&mut renderer, &scene)).y > 0.3);
    assert_eq!(gpu.pipeline_counts()[1], waited_for);
}

#[test]
fn the_preview_carries_on_from_the_realtime_modes_history() {
    let [scene, _] = plain_scenes();
    let picture_after = |mode| {
        let mut renderer = in_mode(&GPU, Mode::Realtime);
        (0..4).for_each(|_| renderer.frame(&scene).wait().unwrap());
        renderer.set_mode(mode);
        renderer.frame(&scene).wait().unwrap();
        renderer.set_mode(Mode::Realtime);
        renderer.frame(&scene).wait().unwrap();
        renderer.read_radiance().wait().unwrap()
    };
    assert!(picture_after(Mode::Progressive) == picture_after(Mode::Realtime));
}

#[test]
fn the_first_thing_to_move_needs_no_pipeline_beyond_those_foreseen() {
    let (gpu, compilation) = (Gpu::new(&Default::default()).unwrap(), Compilation::default());
    let (mut renderer, [mut scene, _]) = (in_mode(&gpu, Mode::Realtime), plain_scenes());
    renderer.works_in_background = true;
    let mover = add(&mut scene, square(0.5), Material::matte(Vec3::ONE), Transform::at(Vec3::ONE));
    renderer.foresee(&scene, &[Mode::Realtime], Variants::Instanced, &compilation).wait().unwrap();
    finish_background_work(&gpu);
    renderer.frame(&scene).wait().unwrap();
    let [_, before] = gpu.pipeline_counts();
    scene.set_transform(mover, Transform::at(Vec3::Y)).unwrap();
    renderer.frame(&scene).wait().unwrap();
    // Only the small ones that place instances and look for changes, which are the same in every scene.
    let waited_for = gpu.pipeline_counts()[1] - before;
    assert!(waited_for <= 5, "{waited_for}");
}

#[test]
fn a_sketch_has_the_light_of_a_lamp_in_a_glass_ball() {
    let [mut scene, _] = plain_scenes();
    scene.set_environment(Some(Environment::uniform(Vec3::ZERO))).unwrap();
    let place = Transform::at(vec3(0.0, 4.0, 2.0));
    add_light(&mut scene, LightKind::Point { radius: 0.0 }, 20.0, place);
    let sketch = |scene: &Scene| {
        let mut renderer = renderer(RenderSettings { caustics: false, ..settings(8, Tracer::Bvh) });
        renderer.sketch(scene, 16).wait().unwrap();
        mean(&Vec::from_iter(renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from))).x
    };
    let bare = sketch(&scene);
    add(&mut scene, Mesh::sphere(0.2, 16).unwrap(), solid_glass(1.5), place);
    assert!(bare > 0.05 && sketch(&scene) > 0.3 * bare, "{} of {bare}", sketch(&scene));
}
