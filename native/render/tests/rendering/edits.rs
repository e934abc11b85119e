use glam::{Quat, Vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{DisplaySettings, Ray, RenderSettings, Tracer};
use sunfleck_scene::{
    Environment, LightKind, Material, Mesh, Node, Projection, Scene, Texture, Transform, showcase,
};

use crate::support::*;

#[test]
fn accumulation_restarts_when_and_only_when_the_picture_changes() {
    let mut scene = dark_scene();
    let floor = add(&mut scene, square(4.0), Material::matte(Vec3::ONE), Transform::default());
    let hidden = add(&mut scene, square(1.0), Material::matte(Vec3::ONE), Transform::at(Vec3::Y));
    scene.edit_node(hidden, |node| node.hidden = true).unwrap();
    let bulb = add_light(&mut scene, LightKind::Point { radius: 0.0 }, 1.0, Transform::at(Vec3::Y * 2.0));
    let camera = look(&mut scene, Projection::Perspective { vertical_fov: 1.0 }, Vec3::ONE, Vec3::ZERO);
    let [paint, unused] = [floor, hidden].map(|node| scene.node(node).unwrap().surfaces[0].material.unwrap());
    let turned = Transform { rotation: Quat::from_rotation_x(1.0), ..Transform::at(Vec3::Y * 2.0) };
    let texture = Texture { width: 1, height: 1, pixels: vec![[0; 4]] };

    type Edit<'a> = &'a dyn Fn(&mut Scene) -> sunfleck_scene::Result<()>;
    let edits: [(bool, Edit); 15] = [
        (false, &|scene| scene.set_transform(floor, Transform::default())),
        (false, &|scene| scene.edit_node(floor, |node| node.name = "floor".into())),
        (false, &|scene| scene.set_transform(hidden, Transform::at(Vec3::ONE))),
        (false, &|scene| scene.set_material(unused, Material::matte(Vec3::X))),
        (false, &|scene| scene.set_transform(bulb, turned)),
        (false, &|scene| scene.add_node(Node::default(), None).map(drop)),
        (false, &|scene| scene.add_texture(texture.clone()).map(drop)),
        (false, &|scene| scene.set_environment(Some(Environment::default()))),
        (true, &|scene| scene.set_transform(floor, Transform::at(Vec3::X))),
        (true, &|scene| scene.set_material(paint, Material::matte(Vec3::Y))),
        (true, &|scene| scene.set_transform(bulb, Transform::at(Vec3::Y))),
        (true, &|scene| scene.set_transform(camera, aimed(Vec3::splat(2.0), Vec3::ZERO))),
        (true, &|scene| scene.edit_node(hidden, |node| node.hidden = false)),
        (true, &|scene| scene.set_environment(Some(Environment::uniform(Vec3::ONE)))),
        (true, &|scene| scene.remove_node(floor)),
    ];
    let mut renderer = renderer(settings(4, Tracer::Bvh));
    for (index, (restarts, edit)) in edits.into_iter().enumerate() {
        renderer.render(&scene, 3).wait().unwrap();
        edit(&mut scene).unwrap();
        assert_eq!(
            renderer.accumulate(&scene, 0).wait().unwrap(),
            if restarts { 0 } else { 3 },
            "edit {index}"
        );
        let fresh = mean(&render(&scene, settings(4, Tracer::Bvh), 3));
        assert!(mean(&picture(&mut renderer, &scene, 3)).abs_diff_eq(fresh, 1e-5), "edit {index}");
    }
    renderer.set_display(DisplaySettings { exposure: 1.0, ..Default::default() }).unwrap();
    assert_eq!(renderer.accumulate(&scene, 0).wait().unwrap(), 3);
    renderer.set_settings(RenderSettings { seed: 1, ..renderer.settings() }).unwrap();
    assert_eq!(renderer.accumulate(&scene, 0).wait().unwrap(), 0);
}

#[test]
fn bits_depend_on_the_seed_but_not_on_batching() {
    let (scene, settings) = (showcase(), settings(16, Tracer::Bvh));
    let mut stepped = renderer(settings);
    (1..6).for_each(|samples| stepped.render(&scene, samples).wait().unwrap());
    assert_eq!(picture(&mut stepped, &scene, 6), render(&scene, settings, 6));
    assert_ne!(picture(&mut stepped, &scene, 6), render(&scene, RenderSettings { seed: 1, ..settings }, 6));
}

#[test]
fn odd_scenes_render() {
    for tracer in tracers() {
        let mut scene = Scene::default();
        assert!(mean(&render(&scene, settings(4, tracer), 1)).y > 0.1, "an empty scene shows the studio");
        let sliver = Mesh {
            positions: vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0],
            triangles: vec![[0, 1, 2], [0, 0, 0]],
            ..Default::default()
        };
        add(&mut scene, sliver, Material::default(), Transform::default());
        add(
            &mut scene,
            square(1.0),
            Material::default(),
            Transform { scale: Vec3::ZERO, ..Default::default() },
        );
        let unshaded = Mesh { normals: vec![Vec3::ZERO; 4], ..square(1.0) };
        add(
            &mut scene,
            unshaded,
            Material { roughness: 0.0, ior: 1.0, ..Default::default() },
            Transform::default(),
        );
        assert!(mean(&render(&scene, settings(8, tracer), 4)).y > 0.1);
    }
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let (scene, mut renderer) = (light_meter(), renderer(settings(4, Tracer::Bvh)));
    renderer.render(&scene, 2).wait().unwrap();
    let error = renderer.set_settings(RenderSettings { width: 0, ..renderer.settings() }).unwrap_err();
    assert!(error.to_string().contains("width"), "{error}");
    let ray = Ray { origin: Vec3::ZERO, direction: Vec3::ZERO, max_distance: 1.0 };
    assert!(renderer.cast_rays(&scene, &[ray]).wait().unwrap_err().to_string().contains("direction"));
    assert!(renderer.pick(&scene, f32::NAN, 0.0).wait().is_err());
    assert_eq!(renderer.accumulate(&scene, 0).wait().unwrap(), 2);
}
