use fastrand::Rng;
use glam::Vec2;
use sunfleck_crowd::{
    Agent, Change, Crowd, CrowdOptions, Event, EventKind, Projectile, Snapshot, Walls, Weapon,
};
use sunfleck_engine::Wait;

use crate::{GPU, point_within, small_world};

/// A hidden agent's radius sets the size of the cells, and so the order that agents meet their neighbours in.
fn battle(seed: u32, hidden_radius: f32) -> (Snapshot, Vec<Event>) {
    let random = &mut Rng::with_seed(7);
    let mut crowd = Crowd::new(&GPU, CrowdOptions { seed, ..small_world() }).unwrap();
    let hidden = crowd.spawn(&[Agent { radius: hidden_radius, ..Agent::default() }]).unwrap();
    let cells: Vec<_> = (0..256).map(|cell| u8::from(cell % 37 == 0)).collect();
    crowd.set_walls(Some(Walls { width: 16, height: 16, cells: &cells })).unwrap();
    let soldier = |index: u32| Agent {
        position: point_within(random, 6.0).round(),
        faction: index % 2,
        weapon: Weapon { range: 3.0, damage: 5.3, shot_speed: (index % 3 * 9) as f32, ..Weapon::default() },
        ..Agent::default()
    };
    let ids = crowd.spawn(&(0..300).map(soldier).collect::<Vec<_>>()).unwrap();
    crowd.change(&hidden, Change::Hidden(true)).unwrap();

    let mut events = Vec::new();
    for _ in 0..10 {
        let goals: Vec<Vec2> = ids.iter().map(|_| point_within(random, 8.0)).collect();
        crowd.change(&ids, Change::Goals { goals: &goals, arrival_radius: 1.0 }).unwrap();
        let arrow = |&position| Projectile { position, velocity: position * -9.0, ..Projectile::default() };
        crowd.fire(&goals[..50].iter().map(arrow).collect::<Vec<_>>()).unwrap();
        crowd.step(100).wait().unwrap();
        events.extend(crowd.poll_events().unwrap().events);
    }
    events.extend(crowd.read_events().wait().unwrap().events);
    (crowd.read_snapshot().wait().unwrap(), events)
}

#[test]
fn a_thousand_steps_give_the_same_bits_in_any_order() {
    let first = battle(1, 0.4);
    assert_eq!(first.0.step, 1000);
    for kind in [EventKind::Hit, EventKind::Death, EventKind::Arrival] {
        assert!(first.1.iter().any(|event| event.kind == kind), "there is no {kind:?}");
    }
    assert!(first == battle(1, 0.4));
    assert!(first == battle(1, 1.3));
    assert!(first.0 != battle(2, 0.4).0);
}
