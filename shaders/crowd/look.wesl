// A crowd's agents and projectiles as sprites, straight from the simulation's buffers.

import package::core::math::{TAU, on_circle};
import package::crowd::state::{AgentRecord, FACING_SHIFT, ProjectileRecord, SPRITE_SHIFT, is_in_play};
import package::overlay::sprites::{SpriteCorner, SpriteRecord, sprite_color, sprite_corner};

struct LookRecord {
    // A sprite's size for each metre of radius.
    agent_size: vec2f,
    projectile_size: vec2f,
    // How long before the last step the picture is taken. It hides that steps and frames keep different time.
    lag: f32,
    turning: u32,
    agent_slots: u32,
    projectile_slots: u32,
    first_shot: u32,
    // Agents come first, then the host's projectiles, then shots.
    sprite_count: u32,
}

// In the order of `Turning`.
const TURNING_MIRROR = 1u;
const TURNING_ROTATE = 2u;

var<uniform> crowd_look: LookRecord;
var<storage> shown_agents: array<AgentRecord>;
var<storage> shown_projectiles: array<ProjectileRecord>;

// Turned the way that it faces.
fn crowd_sprite(index: u32) -> SpriteRecord {
    if index < crowd_look.agent_slots {
        let agent = shown_agents[index];
        return SpriteRecord(
            agent.position - agent.velocity * crowd_look.lag,
            crowd_look.agent_size * select(0.0, agent.radius, is_in_play(agent.health, agent.flags)),
            f32(extractBits(agent.flags, FACING_SHIFT, 8u)) / 256.0,
            agent.flags >> SPRITE_SHIFT,
            agent.tint,
        );
    }
    let slot = index - crowd_look.agent_slots;
    let is_shot = slot >= crowd_look.projectile_slots;
    let projectile = shown_projectiles[select(slot, slot - crowd_look.projectile_slots + crowd_look.first_shot, is_shot)];
    let velocity = projectile.velocity;
    return SpriteRecord(
        projectile.position - velocity * crowd_look.lag,
        crowd_look.projectile_size * select(0.0, projectile.radius, projectile.steps_left > 0u),
        select(0.0, atan2(velocity.y, velocity.x) / TAU, any(velocity != vec2f())),
        projectile.flags >> SPRITE_SHIFT,
        projectile.tint,
    );
}

// Sprites are drawn facing right. The margin keeps one that walks straight up or down from flickering.
fn is_mirrored(turns: f32, right: vec2f) -> bool {
    return crowd_look.turning == TURNING_MIRROR && dot(on_circle(fract(turns)), right) < -0.05;
}

@vertex
fn place_crowd_sprite(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SpriteCorner {
    var sprite = crowd_sprite(index);
    if index < crowd_look.agent_slots && crowd_look.turning != TURNING_ROTATE {
        sprite.size.x *= select(1.0, -1.0, is_mirrored(sprite.turns, vec2f(1.0, 0.0)));
        sprite.turns = 0.0;
    }
    return sprite_corner(sprite, vertex);
}

@fragment
fn draw_crowd_sprites(corner: SpriteCorner) -> @location(0) vec4f {
    return sprite_color(corner);
}
