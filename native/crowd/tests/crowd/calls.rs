//! Ids, capacities, bad input and read-back.

use glam::Vec2;
use sunfleck_crowd::{Agent, Change, Crowd, CrowdOptions, Projectile, Steering, Walls, Weapon};
use sunfleck_engine::Wait;

use crate::{GPU, after, at, crowd_of, small_world};

#[track_caller]
fn refused<T>(result: sunfleck_crowd::Result<T>, words: &str) {
    let message = result.err().expect("the call must fail").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn refused_calls_change_nothing() {
    let options = CrowdOptions { capacity: 4, projectile_capacity: 1, ..small_world() };
    let mut crowd = Crowd::new(&GPU, options).unwrap();
    let ids = crowd.spawn(&[at(0.0, 0.0), at(3.0, 0.0), at(6.0, 0.0)]).unwrap();
    crowd.despawn(&ids[2..]).unwrap();
    let before = after(&mut crowd, 1);

    refused(crowd.spawn(&[at(0.0, 0.0); 3]), "room for 2 more agents, not 3");
    refused(crowd.spawn(&[at(0.0, 0.0), at(f32::NAN, 0.0)]), "position of agent 1 must be finite");
    refused(crowd.spawn(&[Agent { faction: 32, ..Agent::default() }]), "faction of agent 0");
    refused(crowd.spawn(&[Agent { radius: 0.0, ..Agent::default() }]), "radius of agent 0");
    refused(crowd.despawn(&ids), "ids[2]");
    refused(crowd.despawn(&[0]), "names no agent");
    refused(crowd.despawn(&[ids[0], ids[0]]), "a second time");
    refused(crowd.change(&ids, Change::Hidden(true)), "names no agent");
    refused(crowd.change(&ids[..2], Change::Positions(&[Vec2::ONE, Vec2::INFINITY])), "of agent 1");
    refused(crowd.change(&ids[..2], Change::Speeds(&[1.0; 3])), "1 value or 2");
    refused(crowd.arm(&ids[..2], &[Weapon { range: -1.0, ..Weapon::default() }]), "range");
    refused(crowd.fire(&[Projectile::default(); 2]), "room for 1 more projectiles");
    refused(crowd.fire(&[Projectile { velocity: Vec2::NAN, ..Projectile::default() }]), "velocity");
    refused(crowd.set_walls(Some(Walls { width: 2, height: 2, cells: &[1; 3] })), "cells");
    refused(crowd.set_steering(Steering { separation: 2.0, ..Steering::default() }), "separation");
    refused(crowd.advance(f32::NAN).wait(), "seconds");
    refused(Crowd::new(&GPU, CrowdOptions { max: options.min, ..options }), "max");
    refused(Crowd::new(&GPU, CrowdOptions { capacity: 0, ..options }), "capacity");

    assert_eq!(after(&mut crowd, 1), before);
    assert_eq!(crowd.spawn(&[at(0.0, 0.0); 2]).unwrap().len(), 2);
}

#[test]
fn room_comes_back_and_old_ids_stay_stale() {
    let options = CrowdOptions { capacity: 1, projectile_capacity: 1, ..small_world() };
    let mut crowd = Crowd::new(&GPU, options).unwrap();
    let old = crowd.spawn(&[at(1.0, 1.0)]).unwrap();
    crowd.despawn(&old).unwrap();
    let new = crowd.spawn(&[at(2.0, 2.0)]).unwrap();
    refused(crowd.change(&old, Change::Stop), "names no agent");
    assert_eq!(after(&mut crowd, 1).iter().map(|agent| agent.id).collect::<Vec<_>>(), new);

    let brief = [Projectile { lifetime: 2.0 / 60.0, ..Projectile::default() }];
    assert_eq!(crowd.fire(&brief).unwrap(), [1]);
    crowd.step(1).wait().unwrap();
    refused(crowd.fire(&brief), "room for 0");
    crowd.step(1).wait().unwrap();
    assert_eq!(crowd.fire(&brief).unwrap(), [2]);
}

#[test]
fn each_change_reaches_its_agents() {
    let (mut crowd, ids) = crowd_of(&[at(0.0, 0.0), at(0.0, 3.0)]);
    let goals = [Vec2::new(9.0, 0.0), Vec2::new(9.0, 3.0)];
    crowd.change(&ids, Change::Goals { goals: &goals, arrival_radius: 0.1 }).unwrap();
    crowd.change(&ids, Change::Speeds(&[6.0, 12.0])).unwrap();
    crowd.change(&ids, Change::Factions(&[7, 31])).unwrap();
    crowd.change(&ids, Change::Health(&[2.5])).unwrap();
    let seen = after(&mut crowd, 10).into_iter().map(|a| (a.position.x.round(), a.faction, a.health));
    assert_eq!(seen.collect::<Vec<_>>(), [(1.0, 7, 2.5), (2.0, 31, 2.5)]);

    crowd.change(&ids[..1], Change::Hidden(true)).unwrap();
    crowd.change(&ids[1..], Change::Stop).unwrap();
    assert!(after(&mut crowd, 10).iter().map(|agent| agent.position.x.round()).eq([1.0, 2.0]));
    crowd.change(&ids, Change::Hidden(false)).unwrap();
    assert!(after(&mut crowd, 10).iter().map(|agent| agent.position.x.round()).eq([2.0, 2.0]));
    crowd.change(&ids, Change::Radii(&[0.1, 4.0])).unwrap();
    assert!(after(&mut crowd, 1).iter().all(|agent| agent.neighbors == 1));
}

#[test]
fn events_that_do_not_fit_are_counted() {
    let mut crowd = Crowd::new(&GPU, CrowdOptions { event_capacity: 3, ..small_world() }).unwrap();
    crowd.spawn(&[at(0.0, 0.0)]).unwrap();
    for (fired, kept, lost) in [(8, 3, 5), (1, 1, 0)] {
        crowd.fire(&vec![Projectile::default(); fired]).unwrap();
        crowd.step(1).wait().unwrap();
        let batch = crowd.read_events().wait().unwrap();
        assert_eq!((batch.events.len(), batch.lost), (kept, lost));
    }
}

#[test]
fn polling_delivers_each_event_once_and_snapshots_in_order() {
    let (mut crowd, _) = crowd_of(&[at(0.0, 0.0)]);
    let (mut events, mut last_step) = (Vec::new(), 0);
    for _ in 0..40 {
        crowd.fire(&[Projectile { damage: 1.0, ..Projectile::default() }]).unwrap();
        crowd.step(1).wait().unwrap();
        events.extend(crowd.poll_events().unwrap().events);
        if let Some(snapshot) = crowd.poll_snapshot().unwrap() {
            assert!(snapshot.step > last_step);
            assert_eq!(snapshot.agents[0].health, 100.0 - snapshot.step as f32);
            last_step = snapshot.step;
        }
    }
    GPU.idle().wait().unwrap();
    while events.len() < 40 {
        events.extend(crowd.poll_events().unwrap().events);
    }
    assert!(events.iter().map(|event| event.step).eq(1..=40));
    assert!(crowd.read_events().wait().unwrap().events.is_empty());
    assert!(last_step > 0 || crowd.poll_snapshot().unwrap().is_some());
}

#[test]
fn advancing_carries_time_over_and_never_races_to_catch_up() {
    let (mut crowd, _) = crowd_of(&[]);
    let steps = [0.01, 0.01, 1.0 / 60.0, 0.03, 60.0].map(|seconds| crowd.advance(seconds).wait().unwrap());
    assert_eq!(steps, [0, 1, 1, 2, 15]);
}
