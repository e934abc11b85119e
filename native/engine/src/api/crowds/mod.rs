//! Crowds: making them, stepping them, and reading what happened.

mod agents;

use slotmap::new_key_type;
use sunfleck_crowd::{self as crowd, AgentState, Event, EventBatch, EventKind, Snapshot};
use sunfleck_render::gpu::PassList;

use crate::api::{self, CrowdMode, Status};
use crate::convert::{same_fields, same_variants};
use crate::{Engine, Error, Result, Wait};

new_key_type! { pub(crate) struct CrowdId; }
same_variants!(api::Turning, crowd::Turning: None, Mirror, Rotate);

pub(crate) struct CrowdEntry {
    pub(crate) crowd: crowd::Crowd,
    pub(crate) look: api::CrowdLook,
    /// Settles which of two of the same order is on top.
    pub(crate) serial: u64,
    /// Its agents were only on a device that is gone.
    pub(crate) is_lost: bool,
}

impl CrowdEntry {
    fn is_in_scene(&self) -> bool {
        !self.is_lost && is_in_scene(self.look.mode)
    }
}

impl Engine {
    pub fn create_crowd(&mut self, desc: api::CrowdDesc) -> Result<api::Crowd> {
        let api::CrowdDesc { capacity, projectile_capacity, event_capacity, min, max, seed, .. } = desc;
        let time_step = desc.steps_per_second.recip();
        let options =
            crowd::CrowdOptions { capacity, projectile_capacity, event_capacity, min, max, time_step, seed };
        let crowd = self.with_retry(|engine| Ok(crowd::Crowd::new(&engine.gpu, options)?))?;
        let serial = self.scene_2d.next_serial();
        let id = self.scene_2d.crowds.insert(CrowdEntry {
            crowd,
            look: api::CrowdLook::default(),
            serial,
            is_lost: false,
        });
        Ok(self.handle(id))
    }

    pub fn destroy_crowd(&mut self, crowd: api::Crowd) -> Result<()> {
        let id = self.id(crowd)?;
        self.scene_2d.crowds.remove(id).map(drop).ok_or_else(|| Error::destroyed("crowd"))
    }

    pub fn get_crowd_info(&self, crowd: api::Crowd) -> Result<api::CrowdInfo> {
        let crowd = &self.crowd_entry(crowd)?.crowd;
        Ok(api::CrowdInfo {
            agents: crowd.agent_count() as u32,
            capacity: crowd.options().capacity,
            steps: crowd.steps_taken(),
        })
    }

    pub fn set_crowd_steering(&mut self, crowd: api::Crowd, steering: api::Steering) -> Result<()> {
        Ok(self.crowd(crowd)?.set_steering(steering.into())?)
    }

    pub fn get_crowd_steering(&self, crowd: api::Crowd) -> Result<api::Steering> {
        Ok(self.crowd_entry(crowd)?.crowd.steering().into())
    }

    pub fn set_crowd_look(&mut self, crowd: api::Crowd, look: api::CrowdLook) -> Result<()> {
        let id = self.id(crowd)?;
        let is_taken = self.scene_2d.crowds.iter().any(|(other, entry)| other != id && entry.is_in_scene());
        if is_taken && is_in_scene(look.mode) {
            return Err(Error::new(
                Status::InvalidState,
                "another crowd is in the scene, which holds one at a time",
            ));
        }
        let converted = crowd::Look {
            atlas: look.atlas.map(|atlas| self.atlas(atlas).cloned()).transpose()?,
            scale: look.scale,
            projectile_scale: look.projectile_scale,
            turning: look.turning.into(),
            alpha_cutoff: look.alpha_cutoff,
            shape: if look.mode == CrowdMode::Capsules {
                crowd::Shape::Capsule
            } else {
                crowd::Shape::Billboard
            },
            ground: look.ground,
            projectile_height: look.projectile_height,
            glow: look.glow,
            roughness: look.roughness,
            metallic: look.metallic,
        };
        self.crowd(crowd)?.set_look(converted)?;
        self.scene_2d.crowds[id].look = look;
        Ok(())
    }

    pub fn get_crowd_look(&self, crowd: api::Crowd) -> Result<api::CrowdLook> {
        Ok(self.crowd_entry(crowd)?.look.clone())
    }

    pub fn set_crowd_walls(
        &mut self,
        crowd: api::Crowd,
        width: u32,
        height: u32,
        cells: &[u8],
    ) -> Result<()> {
        Ok(self.crowd(crowd)?.set_walls(Some(crowd::Walls { width, height, cells }))?)
    }

    pub fn clear_crowd_walls(&mut self, crowd: api::Crowd) -> Result<()> {
        Ok(self.crowd(crowd)?.set_walls(None)?)
    }

    pub fn step_crowd(&mut self, crowd: api::Crowd, steps: u32) -> Result<()> {
        Ok(self.crowd(crowd)?.step(steps).wait()?)
    }

    pub fn advance_crowd(&mut self, crowd: api::Crowd, seconds: f32) -> Result<u32> {
        Ok(self.crowd(crowd)?.advance(seconds).wait()?)
    }

    pub fn poll_crowd_events(&mut self, crowd: api::Crowd) -> Result<api::CrowdEvents> {
        Ok(event_arrays(&self.crowd(crowd)?.poll_events()?))
    }

    pub fn read_crowd_events(&mut self, crowd: api::Crowd) -> Result<api::CrowdEvents> {
        Ok(event_arrays(&self.crowd(crowd)?.read_events().wait()?))
    }

    pub fn poll_agents(&mut self, crowd: api::Crowd) -> Result<api::AgentStates> {
        Ok(self.crowd(crowd)?.poll_snapshot()?.as_ref().map(state_arrays).unwrap_or_default())
    }

    pub fn read_agents(&mut self, crowd: api::Crowd) -> Result<api::AgentStates> {
        Ok(state_arrays(&self.crowd(crowd)?.read_snapshot().wait()?))
    }

    /// Builds the crowd that is in the scene, as it is now, for a renderer.
    pub(crate) fn update_crowd(&mut self) -> Result<()> {
        self.scene_2d.crowd_geometry = self.with_retry(|engine| {
            let entry = engine.scene_2d.crowds.values_mut().find(|entry| entry.is_in_scene());
            let Some(entry) = entry else { return Ok(None) };
            let mut passes = PassList::new(&engine.gpu);
            let geometry = entry.crowd.geometry(&mut passes)?;
            Ok(passes.submit().map(|_| Some(geometry))?)
        })?;
        Ok(())
    }

    pub(crate) fn crowd(&mut self, crowd: api::Crowd) -> Result<&mut crowd::Crowd> {
        let id = self.id(crowd)?;
        let entry = self.scene_2d.crowds.get_mut(id).ok_or_else(|| Error::destroyed("crowd"))?;
        if entry.is_lost {
            let problem = "the crowd was lost with the GPU device: destroy it and create another";
            return Err(Error::new(Status::DeviceLost, problem));
        }
        Ok(&mut entry.crowd)
    }

    fn crowd_entry(&self, crowd: api::Crowd) -> Result<&CrowdEntry> {
        self.scene_2d.crowds.get(self.id(crowd)?).ok_or_else(|| Error::destroyed("crowd"))
    }
}

fn is_in_scene(mode: CrowdMode) -> bool {
    matches!(mode, CrowdMode::Billboards | CrowdMode::Capsules)
}

fn event_arrays(batch: &EventBatch) -> api::CrowdEvents {
    if batch.lost > 0 {
        log::warn!(
            "{} crowd events were lost: collect them more often, or raise the event capacity",
            batch.lost
        );
    }
    let mut arrays = api::CrowdEvents { lost: batch.lost, ..Default::default() };
    for &Event { step, kind, agent, attacker, projectile, damage, position } in &batch.events {
        let (agents, positions, steps) = match kind {
            EventKind::Hit => {
                arrays.hit_attackers.push(attacker.unwrap_or(0));
                arrays.hit_projectiles.push(projectile.unwrap_or(0));
                arrays.hit_damage.push(damage);
                (&mut arrays.hits, &mut arrays.hit_positions, &mut arrays.hit_steps)
            }
            EventKind::Death => (&mut arrays.deaths, &mut arrays.death_positions, &mut arrays.death_steps),
            EventKind::Arrival => {
                (&mut arrays.arrivals, &mut arrays.arrival_positions, &mut arrays.arrival_steps)
            }
        };
        agents.push(agent);
        positions.extend(position.to_array());
        steps.push(step as f64);
    }
    arrays
}

fn state_arrays(Snapshot { step, agents }: &Snapshot) -> api::AgentStates {
    fn column<T>(agents: &[AgentState], field: impl Fn(&AgentState) -> T) -> Vec<T> {
        agents.iter().map(field).collect()
    }
    api::AgentStates {
        ready: true,
        step: *step,
        ids: column(agents, |agent| agent.id),
        positions: column(agents, |agent| agent.position.to_array()).into_flattened(),
        velocities: column(agents, |agent| agent.velocity.to_array()).into_flattened(),
        health: column(agents, |agent| agent.health),
        factions: column(agents, |agent| agent.faction),
        targets: column(agents, |agent| agent.target.unwrap_or(0)),
        neighbors: column(agents, |agent| agent.neighbors),
        moving: column(agents, |agent| agent.is_moving.into()),
        hidden: column(agents, |agent| agent.is_hidden.into()),
    }
}

same_fields!(api::Steering, crowd::Steering: separation, mover_weight, slowing_distance, dodge, dodge_distance,
    patience, back_off, back_off_time, fighting_speed);
