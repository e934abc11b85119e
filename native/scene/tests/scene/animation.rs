use glam::{Quat, Vec3};
use sunfleck_scene::*;

use crate::{assert_near, message};

pub fn clip(node: NodeId, property: Property, interpolation: Interpolation, values: &[f32]) -> Clip {
    let channel = Channel {
        target: Target::Node(node, property),
        interpolation,
        times: [0.0, 2.0].into(),
        values: values.into(),
    };
    Clip { name: String::new(), channels: vec![channel] }
}

pub fn slide(node: NodeId, from: f32, to: f32) -> Clip {
    clip(node, Property::Translation, Interpolation::Linear, &[from, 0.0, 0.0, to, 0.0, 0.0])
}

fn scene_with_node() -> (Scene, NodeId) {
    let mut scene = Scene::default();
    let node =
        scene.add_node(Node { transform: Transform::at(Vec3::NEG_X), ..Node::default() }, None).unwrap();
    (scene, node)
}

fn x(scene: &Scene, node: NodeId) -> f32 {
    scene.node(node).unwrap().transform.translation.x
}

#[test]
fn each_interpolation_gives_its_value() {
    // The spline is t^3, with slopes 0 and 12 at its ends.
    for (interpolation, values, expected) in [
        (Interpolation::Step, &[1.0, 9.0][..], 1.0),
        (Interpolation::Linear, &[1.0, 9.0], 3.0),
        (Interpolation::CubicSpline, &[7.0, 0.0, 0.0, 12.0, 8.0, 7.0], 0.125),
    ] {
        let (mut scene, node) = scene_with_node();
        let id = scene.add_clip(clip(node, Property::MorphWeights, interpolation, values)).unwrap();
        scene.seek(id, 0.5).unwrap();
        assert_eq!(scene.node(node).unwrap().morph_weights, [expected]);
    }
}

#[test]
fn rotation_turns_evenly_the_short_way() {
    let (mut scene, node) = scene_with_node();
    let keys = [Quat::IDENTITY.to_array(), (-Quat::from_rotation_y(2.0)).to_array()];
    let id =
        scene.add_clip(clip(node, Property::Rotation, Interpolation::Linear, keys.as_flattened())).unwrap();
    scene.seek(id, 0.5).unwrap();
    assert_near(scene.node(node).unwrap().transform.rotation * Vec3::X, Quat::from_rotation_y(0.5) * Vec3::X);
}

#[test]
fn clips_loop_hold_reverse_and_stop() {
    let (mut scene, node) = scene_with_node();
    let id = scene.add_clip(slide(node, 0.0, 2.0)).unwrap();
    for (speed, looping, expected) in [(2.0, true, 0.5), (-1.0, true, 0.75), (2.0, false, 2.0)] {
        scene.play(id, Playback { speed, looping, ..Playback::default() }).unwrap();
        scene.advance(1.25).unwrap();
        assert_eq!(x(&scene, node), expected);
    }
    let held = scene.revision();
    scene.advance(1.0).unwrap();
    assert_eq!(scene.revision(), held);
    scene.stop(id, 0.0).unwrap();
    assert_eq!((x(&scene, node), scene.playback(id)), (-1.0, Ok(None)));
}

#[test]
fn a_cross_fade_hands_over_and_a_blend_shares() {
    let (mut scene, node) = scene_with_node();
    let [walk, run] = [4.0, 8.0].map(|place| scene.add_clip(slide(node, place, place)).unwrap());
    assert_eq!(scene.compatible_clips(&[walk, run]), Ok(vec![walk]));
    scene.play(walk, Playback::default()).unwrap();
    scene.play(run, Playback { fade: 1.0, ..Playback::default() }).unwrap();
    for (seconds, expected) in [(0.0, 4.0), (0.25, 5.0), (1.0, 8.0)] {
        scene.advance(seconds).unwrap();
        assert_eq!(x(&scene, node), expected);
    }
    assert_eq!(scene.playback(walk), Ok(None));
    scene.play(walk, Playback { blend: true, ..Playback::default() }).unwrap();
    assert_eq!(x(&scene, node), 6.0);
}

#[test]
fn malformed_keys_are_refused() {
    let (mut scene, node) = scene_with_node();
    let short = clip(node, Property::Scale, Interpolation::Linear, &[1.0; 5]);
    assert_eq!(message(scene.add_clip(short)), "values holds 5 numbers, but 2 keys need 6");
    let mut backward = slide(node, 0.0, 1.0);
    backward.channels[0].times = [1.0, 0.0].into();
    assert!(message(scene.add_clip(backward)).contains("rising order"));
}

#[test]
fn starting_or_stopping_a_clip_poses_only_its_own_targets() {
    let (mut scene, node) = scene_with_node();
    let other = scene.add_node(Node::default(), None).unwrap();
    let [first, second] = [node, other].map(|node| scene.add_clip(slide(node, 4.0, 4.0)).unwrap());
    scene.play(first, Playback::default()).unwrap();
    scene.set_transform(node, Transform::default()).unwrap();
    scene.play(second, Playback::default()).unwrap();
    scene.stop(second, 0.0).unwrap();
    assert_eq!(x(&scene, node), 0.0);
    scene.advance(0.0).unwrap();
    assert_eq!(x(&scene, node), 4.0);
}
