use glam::{Affine3A, Vec3, Vec4};
use sunfleck_scene::*;

use crate::animation::slide;
use crate::message;

/// A skinned box whose one joint slides along X, with a variant.
fn model() -> Model {
    let mut contents = Scene::default();
    let texture = contents.add_texture(Texture { width: 1, height: 1, pixels: vec![[255; 4]] }).unwrap();
    let [plain, fancy] = ["plain", "fancy"].map(|name| {
        let textures = [(TextureSlot::BaseColor, TextureUse::new(texture))].into();
        contents.add_material(Material { name: name.into(), textures, ..Material::default() }).unwrap()
    });
    let mesh =
        Mesh { joints: vec![[0; 4]; 24], weights: vec![Vec4::X; 24], ..Mesh::cuboid(Vec3::ONE).unwrap() };
    let mut node = Node::with_surface(contents.add_mesh(mesh).unwrap(), plain, Transform::default());
    let joint = contents.add_node(Node::default(), None).unwrap();
    node.skin = Some(Skin { joints: vec![joint], joint_from_mesh: vec![Affine3A::IDENTITY] });
    let body = contents.add_node(node, None).unwrap();
    contents.add_clip(slide(joint, 0.0, 2.0)).unwrap();
    let variants = vec![Variant { name: "fancy".into(), materials: vec![(body, 0, fancy)] }];
    Model { name: "box".into(), contents, variants, ..Model::default() }
}

fn surface(scene: &Scene, root: NodeId) -> Surface {
    scene.node(scene.children(root).unwrap().nth(1).unwrap()).unwrap().surfaces[0]
}

fn counts(scene: &Scene) -> [usize; 5] {
    [
        scene.nodes().count(),
        scene.meshes().count(),
        scene.materials().count(),
        scene.textures().count(),
        scene.clips().count(),
    ]
}

#[test]
fn instances_have_their_own_poses_and_variants() {
    let mut scene = showcase();
    let model = scene.add_model(model()).unwrap();
    let roots = [(); 2].map(|()| scene.instantiate(model, None).unwrap());
    let assigned = |scene: &Scene| {
        roots.map(|root| scene.material(surface(scene, root).material.unwrap()).unwrap().name.clone())
    };
    scene.seek(scene.instance(roots[1]).unwrap().clips[0], 1.5).unwrap();
    assert_eq!(roots.map(|root| scene.bounds(Some(root)).unwrap().center().x), [0.0, 1.5]);
    scene.set_variant(roots[0], Some(0)).unwrap();
    assert_eq!(assigned(&scene), ["fancy", "plain"]);
    scene.set_variant(roots[0], None).unwrap();
    assert_eq!(assigned(&scene), ["plain", "plain"]);
    assert_eq!(message(scene.set_variant(roots[0], Some(1))), "variant is 1, but the model has 1");
}

#[test]
fn removing_a_model_leaves_only_what_others_use() {
    let mut scene = Scene::default();
    for (borrowed, left) in [(false, [0; 5]), (true, [1, 1, 1, 1, 0])] {
        let model = scene.add_model(model()).unwrap();
        let mesh = scene.model(model).unwrap().meshes().next().unwrap();
        assert_eq!(message(scene.remove_mesh(mesh)), "the mesh is still used by the model \"box\"");
        let outer = scene.instantiate(model, None).unwrap();
        let inner = scene.instantiate(model, Some(outer)).unwrap();
        scene.play(scene.instance(inner).unwrap().clips[0], Playback::default()).unwrap();
        if borrowed {
            scene.add_node(Node { surfaces: vec![surface(&scene, inner)], ..Node::default() }, None).unwrap();
        }
        scene.remove_model(model).unwrap();
        scene.advance(1.0).unwrap();
        assert_eq!(counts(&scene), left);
    }
}

#[test]
fn a_temporary_model_goes_with_its_last_instance_and_each_resource_with_its_last_user() {
    let mut scene = Scene::default();
    let model = scene.add_model(model()).unwrap();
    let [first, second] = [(); 2].map(|()| scene.instantiate(model, None).unwrap());
    scene.make_temporary(model).unwrap();
    scene.set_variant(second, Some(0)).unwrap();
    let body = scene.children(second).unwrap().nth(1).unwrap();
    scene.set_parent(body, None).unwrap();
    for (node, left) in [(first, [3, 1, 2, 1, 1]), (second, [1, 1, 1, 1, 0]), (body, [0; 5])] {
        scene.remove_node(node).unwrap();
        assert_eq!(counts(&scene), left);
    }
    assert!(scene.models().is_empty());
}

#[test]
fn a_models_material_stays_while_a_shape_is_painted_with_it() {
    let mut scene = Scene::default();
    let model = scene.add_model(model()).unwrap();
    let material = scene.model(model).unwrap().materials().next().unwrap();
    let nodes = vec![ShapeNode::Primitive(Primitive::Plane), ShapeNode::Paint { operand: 0, material }];
    let shape = scene.add_shape(Shape::new(nodes).unwrap()).unwrap();
    scene.remove_model(model).unwrap();
    assert_eq!(message(scene.remove_material(material)), "the material is still used by a shape");
    scene.remove_shape(shape).unwrap();
    let texture = scene.textures().next().unwrap().0;
    assert_eq!(message(scene.remove_texture(texture)), "the texture is still used by the material \"plain\"");
    scene.set_material(material, Material::default()).unwrap();
    scene.remove_texture(texture).unwrap();
    scene.remove_material(material).unwrap();
}
