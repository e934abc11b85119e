// The last pass of a step: each agent takes its wounds, then moves.

import package::core::math::{TAU, on_circle, square, thread_index};
import package::core::random::{hash_with, unit_float};
import package::crowd::bodies::{bodies_in_disk_row, body_count, load_body, presses_on, search_disk, sorted_ids};
import package::crowd::events::{ARRIVAL_EVENT, DEATH_EVENT, log_agent_event, take_wounds};
import package::crowd::state::{AgentRecord, FACING_SHIFT, MOVING_BIT, crowd_agents, crowd_step, direction_or_zero};
import package::crowd::walls::slide_along_walls;

// An agent that makes less than this share of the headway it meant to is blocked.
const LEAST_HEADWAY = 0.25;
// The share of its speed that an agent keeps while it slows down, so that it does arrive.
const LEAST_PACE = 0.25;

@compute @workgroup_size(64)
fn steer_agents(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= body_count() {
        return;
    }
    let slot = sorted_ids[index] & crowd_step.slot_mask;
    let contacts = separate(index);
    var agent = crowd_agents[slot];
    agent.neighbors = contacts.count;
    agent.health -= min(agent.health, take_wounds(slot));
    if agent.health == 0u {
        agent.velocity = vec2f();
        agent.enemy = 0u;
        agent.flags &= ~MOVING_BIT;
        log_agent_event(DEATH_EVENT, agent.id, agent.position);
    } else {
        move_agent(&agent, contacts.push);
    }
    crowd_agents[slot] = agent;
}

fn move_agent(agent: ptr<function, AgentRecord>, push: vec2f) {
    let start = agent.position;
    let heading = direction_or_zero(agent.goal - start);
    let stride = stride_length(*agent);
    let wanted = start + stride * walking_direction(*agent, heading) + push;
    agent.position = slide_along_walls(start, clamp(wanted, crowd_step.low, crowd_step.high), agent.radius);
    agent.velocity = (agent.position - start) / crowd_step.time_step;
    if (agent.flags & MOVING_BIT) == 0u {
        return;
    }
    if any(heading != vec2f()) {
        let facing = i32(round(atan2(heading.y, heading.x) * (256.0 / TAU)));
        agent.flags = insertBits(agent.flags, u32(facing), FACING_SHIFT, 8u);
    }
    if distance(agent.position, agent.goal) <= max(agent.arrival_radius, 1e-3 * agent.radius) {
        agent.flags &= ~MOVING_BIT;
        log_agent_event(ARRIVAL_EVENT, agent.id, agent.position);
    }
    let is_held_up = stride > 0.0 && dot(agent.position - start, heading) < LEAST_HEADWAY * stride;
    agent.blocked = next_blocked_time(agent.blocked, is_held_up);
}

fn stride_length(agent: AgentRecord) -> f32 {
    if (agent.flags & MOVING_BIT) == 0u {
        return 0.0;
    }
    let remaining = distance(agent.position, agent.goal);
    let pace = clamp(remaining / max(crowd_step.slowing_distance, 1e-20), LEAST_PACE, 1.0)
        * select(1.0, crowd_step.fighting_speed, agent.enemy != 0u);
    return min(agent.speed * pace * crowd_step.time_step, remaining);
}

fn walking_direction(agent: AgentRecord, heading: vec2f) -> vec2f {
    // The plane's y is the scene's z, and points down the screen.
    let right = vec2f(-heading.y, heading.x);
    if agent.blocked < 0.0 {
        // Agents back off at their own angles, so that a jam does not form again as it was.
        let sideways = 4.0 * unit_float(hash_with(crowd_step.seed, agent.id)) - 1.0;
        return crowd_step.back_off * normalize(sideways * right - heading);
    }
    if !presses_on(agent) || crowd_step.dodge == 0.0 {
        return heading;
    }
    return direction_or_zero(heading + crowd_step.dodge * oncoming_threat(agent, heading, right) * right);
}

fn next_blocked_time(blocked: f32, is_held_up: bool) -> f32 {
    if blocked < 0.0 {
        return min(blocked + crowd_step.time_step, 0.0);
    }
    if !is_held_up {
        return max(blocked - crowd_step.time_step, 0.0);
    }
    return select(blocked + crowd_step.time_step, -crowd_step.back_off_time, blocked >= crowd_step.patience);
}

// From 0 to 1: how near and how head-on the worst of the agents in this one's lane is.
fn oncoming_threat(agent: AgentRecord, heading: vec2f, right: vec2f) -> f32 {
    let sight = crowd_step.dodge_distance;
    let side = sign(crowd_step.dodge) * right;
    let disk = search_disk(
        agent.position + 0.5 * sight * heading,
        0.5 * sight + agent.radius + crowd_step.largest_radius,
    );
    var threat = 0.0;
    for (var row = disk.first.y; row <= disk.last.y; row++) {
        let run = bodies_in_disk_row(disk, row);
        for (var index = run.x; index < run.y; index++) {
            let other = load_body(index);
            let offset = other.position - agent.position;
            let contact = agent.radius + other.radius;
            let aside = dot(offset, side);
            let ahead = dot(offset, heading);
            // One that is well over on the side to dodge to is better passed on the other.
            if ahead > 0.0 && aside > -contact && aside < 0.5 * contact {
                let room = ahead - sqrt(max(square(contact) - square(aside), 0.0));
                threat = max(threat, saturate(1.0 - room / sight) * -dot(heading, other.heading));
            }
        }
    }
    return threat;
}

struct Contacts {
    push: vec2f,
    count: u32,
}

// Pushes add up as integers, where order does not matter. This many units make the agent's radius.
const PUSH_UNITS = 8192.0;
// Adding 1.5 * 2^23 leaves a number, rounded, in the low bits of a float. That is faster than a conversion.
const ROUNDER = 12582912.0;

fn separate(own_index: u32) -> Contacts {
    let own = load_body(own_index);
    let mover_weight = crowd_step.mover_weight;
    let weight = select(1.0, mover_weight, own.is_pressing_on);
    let units_per_metre = PUSH_UNITS / own.radius;
    let yield_to_settled = units_per_metre / (weight + 1.0);
    let yield_to_mover = units_per_metre * mover_weight / (weight + mover_weight);

    var sum = vec2u();
    var count = 0u;
    let disk = search_disk(own.position, own.radius + crowd_step.largest_radius);
    for (var row = disk.first.y; row <= disk.last.y; row++) {
        let run = bodies_in_disk_row(disk, row);
        for (var index = run.x; index < run.y; index++) {
            let other = load_body(index);
            var away = own.position - other.position;
            let distance_squared = dot(away, away);
            let contact = own.radius + other.radius;
            if distance_squared < contact * contact && index != own_index {
                var inverse_distance = inverseSqrt(distance_squared);
                if distance_squared < 1e-20 {
                    away = parting_direction(sorted_ids[own_index], sorted_ids[index]);
                    inverse_distance = 1.0;
                }
                let overlap = min(contact - distance_squared * inverse_distance, 2.0 * own.radius);
                let share = select(yield_to_settled, yield_to_mover, other.is_pressing_on);
                sum += bitcast<vec2u>(away * (inverse_distance * overlap * share) + ROUNDER);
                count++;
            }
        }
    }
    let total = vec2f(bitcast<vec2i>(sum - count * bitcast<u32>(ROUNDER))) / units_per_metre;
    // All contacts are resolved at once, so in a crush the full push would overshoot.
    let push = total * crowd_step.separation * inverseSqrt(max(0.25 * f32(count), 1.0));
    return Contacts(push * min(1.0, own.radius / max(length(push), 1e-20)), count);
}

// For two agents on one spot. Each gets the opposite of the other's.
fn parting_direction(own: u32, other: u32) -> vec2f {
    let pair = hash_with(hash_with(crowd_step.seed, min(own, other)), max(own, other));
    return on_circle(unit_float(pair)) * select(-1.0, 1.0, own < other);
}
