// Each armed agent finds the nearest enemy in range and, if its weapon is ready, attacks.

import package::core::math::{NONE, square, thread_index};
import package::crowd::bodies::{
    Body, bodies_in_row, body_count, body_grid, half_width_in_row, load_body, search_disk, sorted_ids,
};
import package::crowd::events::wound_agent;
import package::crowd::state::{
    ProjectileRecord, SPRITE_SHIFT, crowd_agents, crowd_projectiles, crowd_step, crowd_weapons, direction_or_zero,
};

// For each tile, a bit for each faction that stands in it.
var<storage> tile_factions: array<u32>;

@compute @workgroup_size(64)
fn aim_agents(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= body_count() {
        return;
    }
    let own_id = sorted_ids[index];
    let slot = own_id & crowd_step.slot_mask;
    let weapon = crowd_weapons[slot];
    if weapon.range == 0.0 {
        return;
    }
    let own = load_body(index);
    let found = nearest_enemy(own, weapon.range);
    var enemy_id = 0u;
    if found != NONE {
        enemy_id = sorted_ids[found];
    }
    crowd_agents[slot].enemy = enemy_id;

    if weapon.steps_until_ready > 0u {
        crowd_weapons[slot].steps_until_ready = weapon.steps_until_ready - 1u;
        return;
    }
    if found == NONE || weapon.damage == 0u {
        return;
    }
    let enemy = load_body(found);
    if weapon.shot_speed == 0.0 {
        wound_agent(enemy_id, own_id, 0u, weapon.damage, enemy.position);
    } else {
        let shot = crowd_step.first_shot + slot;
        if crowd_projectiles[shot].steps_left > 0u {
            return;
        }
        crowd_projectiles[shot] = ProjectileRecord(
            own.position,
            direction_or_zero(enemy.position - own.position) * weapon.shot_speed,
            weapon.shot_radius,
            weapon.damage,
            u32(ceil(weapon.range / (weapon.shot_speed * crowd_step.time_step))),
            own_id,
            own.faction | (weapon.shot_sprite << SPRITE_SHIFT),
            weapon.shot_tint,
        );
    }
    crowd_weapons[slot].steps_until_ready = weapon.reload_steps - 1u;
}

// Looks nearby first, which is enough in a melee.
fn nearest_enemy(own: Body, range: f32) -> u32 {
    var reach = min(2.0 / body_grid.cells_per_metre, range);
    loop {
        let found = nearest_enemy_within(own, reach);
        if found != NONE || reach == range {
            return found;
        }
        reach = min(2.0 * reach, range);
    }
    return NONE;
}

// Of two as near, the one with the lower id. Tiles that hold only friends are passed over.
fn nearest_enemy_within(own: Body, reach: f32) -> u32 {
    let disk = search_disk(own.position, reach);
    let shift = crowd_step.tile_shift;
    var nearest = NONE;
    var nearest_squared = square(reach);
    for (var tile_row = disk.first.y >> shift; tile_row <= disk.last.y >> shift; tile_row++) {
        let tiles = hostile_tiles(own.faction, tile_row, disk.first.x >> shift, disk.last.x >> shift);
        if tiles.x == NONE {
            continue;
        }
        let edges = vec2f(f32(tiles.x << shift), f32(((tiles.y + 1u) << shift) - 1u));
        let last_row = min(disk.last.y, ((tile_row + 1u) << shift) - 1u);
        for (var row = max(disk.first.y, tile_row << shift); row <= last_row; row++) {
            let half_width = half_width_in_row(disk, row);
            let left = max(disk.center.x - half_width, edges.x);
            let run = bodies_in_row(row, left, min(disk.center.x + half_width, edges.y));
            for (var index = run.x; index < run.y; index++) {
                let other = load_body(index);
                let offset = other.position - own.position;
                let distance_squared = dot(offset, offset);
                if other.faction != own.faction && distance_squared <= nearest_squared {
                    if distance_squared < nearest_squared || nearest == NONE || sorted_ids[index] < sorted_ids[nearest] {
                        nearest = index;
                        nearest_squared = distance_squared;
                    }
                }
            }
        }
    }
    return nearest;
}

// The first and the last tile with an enemy in a stretch of a row, or `NONE`.
fn hostile_tiles(faction: u32, row: u32, first: u32, last: u32) -> vec2u {
    var tiles = vec2u(NONE);
    for (var column = first; column <= last; column++) {
        if (tile_factions[row * crowd_step.tiles_in_row + column] & ~(1u << faction)) != 0u {
            tiles = vec2u(min(tiles.x, column), column);
        }
    }
    return tiles;
}
