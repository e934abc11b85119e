use glam::Vec3;
use sunfleck_scene::{Edit, Material, Node, NodeChanges, NodeId, Placements, Revision, Scene, Transform};

fn edits(scene: &Scene, since: &Revision) -> Option<Vec<Edit>> {
    Some(scene.edits_since(since)?.filter(|&edit| edit != Edit::Setting).collect())
}

#[test]
fn each_reader_hears_of_the_edits_since_its_own_revision() {
    let mut scene = Scene::default();
    let (node, material) =
        (scene.add_node(Node::default(), None).unwrap(), scene.add_material(Material::default()).unwrap());
    let first = scene.revision();
    scene.set_transform(node, Transform::at(Vec3::X)).unwrap();
    let second = scene.revision();
    scene.set_transform(node, Transform::at(Vec3::Y)).unwrap();
    scene.remove_material(material).unwrap();
    assert_eq!(
        edits(&scene, &first).unwrap(),
        [Edit::Transform(node), Edit::Transform(node), Edit::Material(material)]
    );
    assert_eq!(edits(&scene, &second).unwrap(), [Edit::Transform(node), Edit::Material(material)]);
    assert_eq!(edits(&scene, &scene.revision()).unwrap(), []);
}

#[test]
fn a_clone_that_went_its_own_way_is_another_scene() {
    let mut scene = Scene::default();
    let node = scene.add_node(Node::default(), None).unwrap();
    let mut clone = scene.clone();
    scene.set_transform(node, Transform::at(Vec3::X)).unwrap();
    clone.set_transform(node, Transform::at(Vec3::Y)).unwrap();
    assert_eq!([edits(&scene, &clone.revision()), edits(&clone, &scene.revision())], [None, None]);
}

#[test]
fn a_reader_that_falls_far_behind_does_not_cost_the_others_their_edits() {
    let mut scene = Scene::default();
    let node = scene.add_node(Node::default(), None).unwrap();
    let old = scene.revision();
    for step in 0..10_000 {
        let last = scene.revision();
        scene.set_transform(node, Transform::at(Vec3::X * step as f32)).unwrap();
        assert_eq!(edits(&scene, &last).unwrap(), [Edit::Transform(node)]);
    }
    assert_eq!(edits(&scene, &old), None);
}

#[test]
fn placing_an_edited_chain_visits_each_node_once() {
    let (mut scene, mut placements) = (Scene::default(), Placements::default());
    let mut chain: Vec<NodeId> = Vec::new();
    (0..1000).for_each(|_| chain.push(scene.add_node(Node::default(), chain.last().copied()).unwrap()));
    placements.replace(&scene);
    let edited = Vec::from_iter(chain[500..].iter().rev().step_by(2).copied());
    edited.iter().for_each(|&id| scene.set_transform(id, Transform::at(Vec3::X)).unwrap());
    scene.remove_node(chain[999]).unwrap();
    assert_eq!(
        placements.update(&scene, &chain[999..], &[edited.clone(), edited].concat()),
        NodeChanges { gone: chain[999..].into(), edited: Vec::new(), moved: chain[501..999].into() }
    );
    assert_eq!(placements[chain[998]].world_from_node, scene.world_from_node(chain[998]).unwrap());
}

#[test]
fn a_node_has_only_moved_if_nothing_else_of_it_or_above_it_was_edited() {
    let (mut scene, mut placements) = (Scene::default(), Placements::default());
    let mut pair = || {
        let parent = scene.add_node(Node::default(), None).unwrap();
        [parent, scene.add_node(Node::default(), Some(parent)).unwrap()]
    };
    let ([still, leaf], [hidden, below_hidden], [carrier, hidden_child]) = (pair(), pair(), pair());
    scene.set_transform(still, Transform::at(Vec3::Y)).unwrap();
    placements.replace(&scene);
    let (edited, moved) = ([hidden, hidden_child], [leaf, below_hidden, carrier]);
    edited.iter().for_each(|&id| scene.edit_node(id, |node| node.hidden = true).unwrap());
    scene.set_transforms(&moved, |_, _| Transform::at(Vec3::X)).unwrap();

    let changes = placements.update(&scene, &edited, &moved);
    assert_eq!(changes.moved, [leaf]);
    assert_eq!(changes.edited, [hidden, below_hidden, carrier, hidden_child]);
    for (id, expected) in scene.placements() {
        assert_eq!(
            (placements[id].world_from_node, placements[id].visible),
            (expected.world_from_node, expected.visible)
        );
    }
}
