// Carries out the host's bulk calls. No call names a slot twice.

import package::core::math::thread_index;
import package::crowd::state::{
    AgentRecord, FACTION_BITS, HIDDEN_BIT, MOVING_BIT, ProjectileRecord, SPRITE_SHIFT, WeaponRecord, crowd_agents,
    crowd_projectiles, crowd_weapons,
};

// The cases of `Field` in change.rs.
const GOAL_FIELD = 0u;
const STOP_FIELD = 1u;
const POSITION_FIELD = 2u;
const SPEED_FIELD = 3u;
const RADIUS_FIELD = 4u;
const FACTION_FIELD = 5u;
const HEALTH_FIELD = 6u;
const SPRITE_FIELD = 7u;
const TINT_FIELD = 8u;
const HIDDEN_FIELD = 9u;
const DESPAWN_FIELD = 10u;

struct EditBatch {
    count: u32,
    field: u32,
}

var<uniform> edit_batch: EditBatch;
var<storage> edited_slots: array<u32>;
var<storage> edited_values: array<vec4u>;
var<storage> new_agents: array<AgentRecord>;
var<storage> new_weapons: array<WeaponRecord>;
var<storage> new_projectiles: array<ProjectileRecord>;

@compute @workgroup_size(64)
fn write_agents(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < edit_batch.count {
        crowd_agents[edited_slots[index]] = new_agents[index];
    }
}

@compute @workgroup_size(64)
fn write_weapons(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < edit_batch.count {
        let slot = edited_slots[index];
        crowd_weapons[slot] = new_weapons[index];
        crowd_agents[slot].enemy = 0u;
    }
}

@compute @workgroup_size(64)
fn write_projectiles(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < edit_batch.count {
        crowd_projectiles[edited_slots[index]] = new_projectiles[index];
    }
}

@compute @workgroup_size(64)
fn change_agents(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= edit_batch.count {
        return;
    }
    let value = edited_values[index];
    let numbers = bitcast<vec4f>(value);
    var agent = crowd_agents[edited_slots[index]];
    switch edit_batch.field {
        case GOAL_FIELD: {
            agent.goal = numbers.xy;
            agent.arrival_radius = numbers.z;
            agent.blocked = 0.0;
            agent.flags |= MOVING_BIT;
        }
        case STOP_FIELD: { agent.flags &= ~MOVING_BIT; }
        case POSITION_FIELD: {
            agent.position = numbers.xy;
            agent.velocity = vec2f();
        }
        case SPEED_FIELD: { agent.speed = numbers.x; }
        case RADIUS_FIELD: { agent.radius = numbers.x; }
        case FACTION_FIELD: { agent.flags = (agent.flags & ~FACTION_BITS) | value.x; }
        case HEALTH_FIELD: { agent.health = value.x; }
        case SPRITE_FIELD: { agent.flags = insertBits(agent.flags, value.x, SPRITE_SHIFT, 16u); }
        case TINT_FIELD: { agent.tint = value.x; }
        case HIDDEN_FIELD: {
            agent.flags &= ~HIDDEN_BIT;
            if value.x != 0u {
                agent.flags |= HIDDEN_BIT;
                agent.velocity = vec2f();
                agent.enemy = 0u;
                agent.neighbors = 0u;
            }
        }
        case DESPAWN_FIELD, default: { agent = AgentRecord(); }
    }
    // The host learns of a death late, so an order to the dead is no error. It has no effect.
    if agent.health == 0u {
        agent.flags &= ~MOVING_BIT;
    }
    crowd_agents[edited_slots[index]] = agent;
}
