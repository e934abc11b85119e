// The agents in play as they stood when the step began, in cell order. All that agents learn of each other
// comes from here, so it does not matter which of them moves first.

import package::core::grid::{GRID_SLACK, GridShape, grid_cell, grid_point};
import package::crowd::state::{AgentRecord, FACTION_BITS, MOVING_BIT, direction_or_zero};

var<uniform> body_grid: GridShape;
var<storage> body_starts: array<u32>;
var<storage> sorted_bodies: array<vec4u>;
var<storage> sorted_ids: array<u32>;

struct Body {
    position: vec2f,
    radius: f32,
    faction: u32,
    is_pressing_on: bool,
    heading: vec2f,
}

// Under orders and not backing off.
fn presses_on(agent: AgentRecord) -> bool {
    return (agent.flags & MOVING_BIT) != 0u && agent.blocked >= 0.0;
}

fn pack_body(agent: AgentRecord) -> vec4u {
    let heading = pack4x8snorm(vec4f(0.0, 0.0, direction_or_zero(agent.goal - agent.position)));
    let bits = (agent.flags & FACTION_BITS) | select(0u, MOVING_BIT | heading, presses_on(agent));
    return vec4u(bitcast<vec3u>(vec3f(agent.position, agent.radius)), bits);
}

fn load_body(index: u32) -> Body {
    let packed = sorted_bodies[index];
    let disk = bitcast<vec3f>(packed.xyz);
    let is_pressing_on = (packed.w & MOVING_BIT) != 0u;
    return Body(disk.xy, disk.z, packed.w & FACTION_BITS, is_pressing_on, unpack4x8snorm(packed.w).zw);
}

fn body_count() -> u32 {
    return body_starts[body_grid.size.x * body_grid.size.y];
}

// The first body and the one past the last, in a row's cells between two points, given in cells.
fn bodies_in_row(row: u32, left: f32, right: f32) -> vec2u {
    let columns = vec2u(clamp(vec2f(left, right), vec2f(), vec2f(f32(body_grid.size.x - 1u))));
    let first = row * body_grid.size.x;
    return vec2u(body_starts[first + columns.x], body_starts[first + columns.y + 1u]);
}

// A disk to search, in cells.
struct SearchDisk {
    center: vec2f,
    radius: f32,
    first: vec2u,
    last: vec2u,
}

fn search_disk(position: vec2f, reach: f32) -> SearchDisk {
    let center = grid_point(body_grid, position);
    let radius = reach * body_grid.cells_per_metre + GRID_SLACK;
    return SearchDisk(center, radius, grid_cell(body_grid, center - radius), grid_cell(body_grid, center + radius));
}

fn half_width_in_row(disk: SearchDisk, row: u32) -> f32 {
    let gap = max(abs(f32(row) + 0.5 - disk.center.y) - 0.5, 0.0);
    return sqrt(max(disk.radius * disk.radius - gap * gap, 0.0));
}

fn bodies_in_disk_row(disk: SearchDisk, row: u32) -> vec2u {
    let half_width = half_width_in_row(disk, row);
    return bodies_in_row(row, disk.center.x - half_width, disk.center.x + half_width);
}
