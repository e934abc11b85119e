mod brute_force;
mod calls;
mod combat;
mod determinism;
mod proxies;
mod sprites;
mod steering;

use std::sync::LazyLock;

use glam::Vec2;
use sunfleck_crowd::{Agent, AgentState, Crowd, CrowdOptions};
use sunfleck_engine::Wait;
use sunfleck_render::{Gpu, GpuOptions};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new(&GpuOptions::default()).unwrap());

/// A world from -16 to 16.
fn small_world() -> CrowdOptions {
    CrowdOptions {
        capacity: 6000,
        projectile_capacity: 2000,
        min: Vec2::splat(-16.0),
        max: Vec2::splat(16.0),
        ..CrowdOptions::default()
    }
}

fn crowd_of(agents: &[Agent]) -> (Crowd, Vec<u32>) {
    let mut crowd = Crowd::new(&GPU, small_world()).unwrap();
    let ids = crowd.spawn(agents).unwrap();
    (crowd, ids)
}

fn at(x: f32, y: f32) -> Agent {
    Agent { position: Vec2::new(x, y), ..Agent::default() }
}

fn after(crowd: &mut Crowd, steps: u32) -> Vec<AgentState> {
    crowd.step(steps).wait().unwrap();
    crowd.read_snapshot().wait().unwrap().agents
}

fn between(random: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn point_within(random: &mut fastrand::Rng, reach: f32) -> Vec2 {
    Vec2::new(between(random, -reach, reach), between(random, -reach, reach))
}
