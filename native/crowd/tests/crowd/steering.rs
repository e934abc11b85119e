use glam::Vec2;
use sunfleck_crowd::{Agent, Change, EventKind, Steering, Walls};
use sunfleck_engine::Wait;

use crate::{after, at, crowd_of};

fn walking(from: [f32; 2], to: [f32; 2]) -> Agent {
    Agent { position: from.into(), goal: Some(to.into()), ..Agent::default() }
}

/// A wall from x = 0 to 1, across the world.
fn fence() -> Vec<u8> {
    (0..32 * 32).map(|cell| u8::from(cell % 32 == 16)).collect()
}

#[test]
fn an_agent_walks_slows_down_and_arrives_once() {
    let (mut crowd, ids) = crowd_of(&[Agent { arrival_radius: 0.0, ..walking([0.0, 0.0], [3.0, 4.0]) }]);
    assert!(after(&mut crowd, 60)[0].position.distance(Vec2::new(1.2, 1.6)) < 1e-4);
    let slowing = after(&mut crowd, 80)[0];
    assert!((0.5..1.5).contains(&slowing.velocity.length()), "{slowing:?}");
    let settled = after(&mut crowd, 100)[0];
    assert!(!settled.is_moving && settled.position.distance(Vec2::new(3.0, 4.0)) < 1e-3);
    let events = crowd.read_events().wait().unwrap().events;
    assert_eq!(events.iter().map(|e| (e.kind, e.agent)).collect::<Vec<_>>(), [(EventKind::Arrival, ids[0])]);
}

#[test]
fn a_mover_pushes_a_settled_agent_further_than_the_reverse() {
    let (mut crowd, _) = crowd_of(&[Agent { speed: 1e-4, ..walking([0.0, 0.0], [9.0, 0.0]) }, at(0.5, 0.0)]);
    crowd.set_steering(Steering { mover_weight: 3.0, separation: 1.0, ..Steering::default() }).unwrap();
    let agents = after(&mut crowd, 1);
    assert!((agents[0].position.x + 0.075).abs() < 1e-4 && (agents[1].position.x - 0.725).abs() < 1e-4);
}

#[test]
fn agents_on_one_spot_spread_apart() {
    let (mut crowd, _) = crowd_of(&[at(2.0, 2.0); 200]);
    let agents = after(&mut crowd, 400);
    for (index, agent) in agents.iter().enumerate() {
        let gaps = agents[..index].iter().map(|other| other.position.distance(agent.position));
        let nearest = gaps.fold(f32::INFINITY, f32::min);
        assert!(nearest > 0.76, "{nearest}");
        assert!(agent.velocity.length() < 0.2 && agent.position.distance(Vec2::splat(2.0)) < 8.0);
    }
}

#[test]
fn oncoming_agents_pass_on_the_chosen_side() {
    for dodge in [1.0, -1.0] {
        let (mut crowd, _) = crowd_of(&[walking([-4.0, 0.0], [4.0, 0.0]), walking([4.0, 0.0], [-4.0, 0.0])]);
        crowd.set_steering(Steering { dodge, ..Steering::default() }).unwrap();
        let passing = after(&mut crowd, 125);
        assert!(passing[0].position.y * dodge > 0.3 && passing[1].position.y * dodge < -0.3, "{passing:?}");
        assert!(after(&mut crowd, 200).iter().all(|agent| !agent.is_moving));
    }
}

#[test]
fn a_blocked_agent_backs_off_and_tries_again() {
    let (mut crowd, _) = crowd_of(&[walking([-0.4, 0.0], [9.0, 0.0])]);
    crowd.set_walls(Some(Walls { width: 32, height: 32, cells: &fence() })).unwrap();
    assert!((after(&mut crowd, 55)[0].position.x + 0.4).abs() < 1e-4);
    assert!(after(&mut crowd, 28)[0].position.x < -0.5);
    assert!((after(&mut crowd, 30)[0].position.x + 0.4).abs() < 1e-4);
}

#[test]
fn an_agent_with_no_way_round_slides_along_the_wall() {
    let (mut crowd, _) = crowd_of(&[walking([-1.0, 0.0], [3.0, 9.0])]);
    crowd.set_walls(Some(Walls { width: 32, height: 32, cells: &fence() })).unwrap();
    let sliding = after(&mut crowd, 90)[0].position;
    assert!((sliding.x + 0.4).abs() < 1e-4 && sliding.y > 2.0, "{sliding}");
    let mut cells = fence();
    cells[10 * 32 + 16] = 0;
    crowd.set_walls(Some(Walls { width: 32, height: 32, cells: &cells })).unwrap();
    assert!(!after(&mut crowd, 800)[0].is_moving);
}

#[test]
fn neither_speed_nor_a_crush_gets_anyone_through_a_wall() {
    let mut agents = vec![walking([-0.5, 0.0], [9.0, 0.0]); 300];
    agents.extend([-16.0, 7.0, 16.0].map(|y| Agent { speed: 2000.0, ..walking([-9.0, y], [9.0, y]) }));
    let (mut crowd, _) = crowd_of(&agents);
    crowd.set_walls(Some(Walls { width: 32, height: 32, cells: &fence() })).unwrap();
    assert!(after(&mut crowd, 100).iter().all(|agent| agent.position.x < 0.0));
    crowd.set_walls(None).unwrap();
    assert!(after(&mut crowd, 30)[300].position.x > 8.0);
}

#[test]
fn the_world_confines_positions_and_goals() {
    let (mut crowd, ids) = crowd_of(&[at(100.0, -3.0), walking([15.0, 15.0], [900.0, 900.0])]);
    let agents = after(&mut crowd, 100);
    assert_eq!(agents[0].position, Vec2::new(16.0, -3.0));
    assert!(!agents[1].is_moving && agents[1].position.distance(Vec2::splat(16.0)) <= 0.5);
    crowd.change(&ids, Change::Positions(&[Vec2::splat(-99.0)])).unwrap();
    assert!(after(&mut crowd, 20).iter().all(|agent| agent.position.min_element() >= -16.0));
}
