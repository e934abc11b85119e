use glam::Vec2;
use sunfleck_crowd::EventKind::{Death, Hit};
use sunfleck_crowd::{Agent, Change, Crowd, EventKind, Projectile, Steering, Walls, Weapon};
use sunfleck_engine::Wait;

use crate::{after, at, crowd_of};

fn enemy(x: f32, health: f32) -> Agent {
    Agent { faction: 1, health, ..at(x, 0.0) }
}

fn arrow(x: f32, speed: f32) -> Projectile {
    Projectile { position: Vec2::X * x, velocity: Vec2::X * speed, ..Projectile::default() }
}

fn story(crowd: &mut Crowd, steps: u32) -> Vec<(u64, EventKind, u32)> {
    crowd.step(steps).wait().unwrap();
    crowd
        .read_events()
        .wait()
        .unwrap()
        .events
        .iter()
        .map(|event| (event.step, event.kind, event.agent))
        .collect()
}

#[test]
fn a_fast_projectile_hits_the_first_in_its_way_once() {
    let (mut crowd, ids) = crowd_of(&[at(9.0, 0.0), at(3.0, 0.0)]);
    let fired = crowd.fire(&[arrow(-500.0, 1e5)]).unwrap();
    let agents = after(&mut crowd, 5);
    assert_eq!((agents[0].health, agents[1].health), (100.0, 90.0));
    let [hit] = crowd.read_events().wait().unwrap().events[..] else { panic!("there must be one event") };
    assert_eq!((hit.agent, hit.projectile, hit.attacker, hit.damage), (ids[1], Some(fired[0]), None, 10.0));
    assert!(hit.position.distance(Vec2::new(2.5, 0.0)) < 1e-3);
}

#[test]
fn a_projectile_ends_with_its_lifetime_or_at_a_wall() {
    let (mut crowd, ids) = crowd_of(&[at(6.45, 0.0)]);
    let lasting = |lifetime| Projectile { lifetime, ..arrow(0.0, 6.0) };
    crowd.fire(&[lasting(1.0), lasting(59.0 / 60.0)]).unwrap();
    assert_eq!(story(&mut crowd, 70), [(60, Hit, ids[0])]);

    crowd.set_walls(Some(Walls { width: 4, height: 1, cells: &[0, 1, 0, 0] })).unwrap();
    crowd.fire(&[arrow(-50.0, 1e4), arrow(-9.0, 60.0), arrow(50.0, -1e4)]).unwrap();
    assert_eq!(story(&mut crowd, 30), [(71, Hit, ids[0])]);
}

#[test]
fn a_fighter_strikes_at_its_pace_and_turns_to_the_next_enemy() {
    let weapon = Weapon { range: 3.0, damage: 0.1, reload: 0.5, ..Weapon::default() };
    let (mut crowd, ids) = crowd_of(&[Agent { weapon, ..at(0.0, 0.0) }, enemy(2.0, 0.2), enemy(-2.5, 0.1)]);
    let expected =
        [(1, Hit, ids[1]), (31, Hit, ids[1]), (31, Death, ids[1]), (61, Hit, ids[2]), (61, Death, ids[2])];
    assert_eq!(story(&mut crowd, 100), expected);
    assert_eq!(after(&mut crowd, 0)[0].target, None);
}

#[test]
fn a_shot_flies_past_friends_and_names_its_shooter() {
    let (mut crowd, ids) = crowd_of(&[at(0.0, 0.0), at(2.0, 0.0), enemy(6.45, 100.0)]);
    let weapon = Weapon { range: 8.0, damage: 30.0, reload: 0.0, shot_speed: 12.0, ..Weapon::default() };
    crowd.arm(&ids[..1], &[weapon]).unwrap();
    crowd.step(70).wait().unwrap();
    let hits: Vec<_> =
        crowd.read_events().wait().unwrap().events.iter().map(|e| (e.step, e.agent, e.attacker)).collect();
    assert_eq!(hits, [(31, ids[2], Some(ids[0])), (61, ids[2], Some(ids[0]))]);
}

#[test]
fn wounds_past_all_bounds_kill_once() {
    let (mut crowd, ids) = crowd_of(&[enemy(0.0, 1e6)]);
    // Together exactly 2^32 units.
    crowd.fire(&[Projectile { damage: 16384.0, ..arrow(0.0, 0.0) }; 1024]).unwrap();
    let events = story(&mut crowd, 3);
    assert_eq!((events.len(), events[1024]), (1025, (1, Death, ids[0])));
}

#[test]
fn agents_can_halt_to_fight() {
    let weapon = Weapon { range: 3.0, ..Weapon::default() };
    let (mut crowd, ids) =
        crowd_of(&[Agent { weapon, goal: Some(Vec2::X * 12.0), ..at(0.0, 0.0) }, enemy(5.0, 1.0)]);
    crowd.set_steering(Steering { fighting_speed: 0.0, ..Steering::default() }).unwrap();
    assert!((after(&mut crowd, 200)[0].position.x - 2.0).abs() < 0.04);
    crowd.change(&ids[1..], Change::Hidden(true)).unwrap();
    assert!((after(&mut crowd, 60)[0].position.x - 4.0).abs() < 0.04);
}
