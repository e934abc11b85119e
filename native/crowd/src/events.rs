//! Hits, deaths and arrivals. They gather on the GPU until the host collects them.

use glam::Vec2;
use sunfleck_render::gpu::{ReadbackQueue, shader_struct};
use sunfleck_render::{Gpu, Result};

use crate::agent::HEALTH_UNIT;
use crate::{AgentId, ProjectileId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Hit,
    Death,
    Arrival,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Steps are numbered from 1.
    pub step: u64,
    pub kind: EventKind,
    /// Who was hit, died or arrived.
    pub agent: AgentId,
    /// A hit has either an attacker or, if the host fired it, a projectile.
    pub attacker: Option<AgentId>,
    pub projectile: Option<ProjectileId>,
    pub damage: f32,
    /// Where the projectile or shot was when it hit. Otherwise where the agent was.
    pub position: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventBatch {
    /// In order of step, kind, agent, attacker and projectile.
    pub events: Vec<Event>,
    /// How many more there were than the crowd has room for.
    pub lost: u64,
}

shader_struct! {
    "crowd/events",
    struct EventRecord {
        number: u32,
        kind: u32,
        agent: u32,
        attacker: u32,
        projectile: u32,
        damage: u32,
        position: Vec2,
    }
}

/// The count has a record's room to itself.
const HEADER: usize = size_of::<EventRecord>();

pub(crate) struct EventLog {
    pub buffer: wgpu::Buffer,
    bytes: u64,
    copies: ReadbackQueue<u64>,
    copied_step: u64,
}

impl EventLog {
    pub fn new(gpu: &Gpu, capacity: u32) -> Result<Self> {
        let bytes = (HEADER + capacity as usize * size_of::<EventRecord>()) as u64;
        let buffer = gpu.buffer("the crowd's events", bytes)?;
        Ok(Self { buffer, bytes, copies: ReadbackQueue::default(), copied_step: 0 })
    }

    /// Sends the events up to `step` on their way.
    pub fn request(&mut self, gpu: &Gpu, step: u64) -> Result<&ReadbackQueue<u64>> {
        if step > self.copied_step {
            self.copies.push_buffer(gpu, &self.buffer, self.bytes, step)?;
            gpu.queue.write_buffer(&self.buffer, 0, &[0; 4]);
            self.copied_step = step;
        }
        Ok(&self.copies)
    }

    /// Those that have come.
    pub fn collect(&mut self, gpu: &Gpu) -> Result<EventBatch> {
        let mut batch = EventBatch::default();
        self.copies.poll(gpu, |bytes, &step| batch.append(bytes, step)).map(|()| batch)
    }
}

impl EventBatch {
    fn append(&mut self, log: &[u8], last_step: u64) {
        let count = bytemuck::pod_read_unaligned::<u32>(&log[..4]) as usize;
        let stored = log[HEADER..].chunks_exact(size_of::<EventRecord>()).take(count);
        self.lost += (count - stored.len()) as u64;
        let first = self.events.len();
        self.events.extend(stored.map(bytemuck::pod_read_unaligned).map(|record: EventRecord| Event {
            // The GPU has only the low half of the step's number.
            step: last_step - u64::from((last_step as u32).wrapping_sub(record.number)),
            kind: [EventKind::Hit, EventKind::Death, EventKind::Arrival][record.kind as usize],
            agent: record.agent,
            attacker: (record.attacker != 0).then_some(record.attacker),
            projectile: (record.projectile != 0).then_some(record.projectile),
            damage: record.damage as f32 * HEALTH_UNIT,
            position: record.position,
        }));
        // They were logged in whatever order their threads ran.
        self.events[first..].sort_unstable_by_key(|event| {
            let details = [event.damage, event.position.x, event.position.y].map(f32::to_bits);
            (event.step, event.kind as u8, event.agent, event.attacker, event.projectile, details)
        });
    }
}
