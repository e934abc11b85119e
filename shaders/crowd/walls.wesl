// A map of walls, one bit to a cell, stretched over the world.

import package::core::math::FAR;
import package::crowd::state::crowd_step;

var<storage> wall_bits: array<u32>;

fn has_walls() -> bool {
    return crowd_step.wall_count.x > 0u;
}

fn wall_cell_size() -> vec2f {
    return (crowd_step.high - crowd_step.low) / vec2f(crowd_step.wall_count);
}

fn wall_cell_at(position: vec2f) -> vec2i {
    let point = (position - crowd_step.low) / wall_cell_size();
    return vec2i(clamp(point, vec2f(), vec2f(crowd_step.wall_count - 1u)));
}

fn is_wall(cell: vec2i) -> bool {
    let inside = vec2u(clamp(cell, vec2i(), vec2i(crowd_step.wall_count) - 1));
    let index = inside.y * crowd_step.wall_count.x + inside.x;
    return ((wall_bits[index >> 5u] >> (index & 31u)) & 1u) != 0u;
}

// The share of a move that a point makes before it meets a wall, or `FAR` if it meets none.
fn share_before_wall(start: vec2f, offset: vec2f) -> f32 {
    let origin = (start - crowd_step.low) / wall_cell_size();
    let travel = offset / wall_cell_size();
    let inverse = 1.0 / select(travel, vec2f(1e-20), abs(travel) < vec2f(1e-20));
    // The margin keeps a move along the world's very edge inside the map.
    let to_low = (-0.01 - origin) * inverse;
    let to_high = (vec2f(crowd_step.wall_count) + 0.01 - origin) * inverse;
    let enter = min(to_low, to_high);
    let leave = max(to_low, to_high);
    var share = max(0.0, max(enter.x, enter.y));
    let end = min(1.0, min(leave.x, leave.y));

    let stride = sign(inverse);
    var cell = clamp(floor(origin + travel * share), vec2f(-1.0), vec2f(crowd_step.wall_count));
    let most_cells = crowd_step.wall_count.x + crowd_step.wall_count.y + 4u;
    for (var visited = 0u; visited < most_cells && share <= end; visited++) {
        if is_wall(vec2i(cell)) {
            return share;
        }
        let exits = (cell + max(stride, vec2f()) - origin) * inverse;
        share = min(exits.x, exits.y);
        cell += select(vec2f(0.0, stride.y), vec2f(stride.x, 0.0), exits.x < exits.y);
    }
    return FAR;
}

// Where a disk ends up that tries to move. It slides along walls, and its centre never crosses one.
fn slide_along_walls(start: vec2f, wanted: vec2f, radius: f32) -> vec2f {
    // Whoever is put inside a wall may walk out of it.
    if !has_walls() || is_wall(wall_cell_at(start)) {
        return wanted;
    }
    var position = stop_before_wall(start, wanted, radius);
    // Twice, for the two walls of a corner.
    for (var turn = 0; turn < 2; turn++) {
        let away = offset_from_nearest_wall(position, radius);
        let gap = length(away);
        if gap >= radius || gap == 0.0 {
            break;
        }
        let clear = clamp(position + away * (radius / gap - 1.0), crowd_step.low, crowd_step.high);
        position = stop_before_wall(position, clear, radius);
    }
    return position;
}

fn stop_before_wall(start: vec2f, end: vec2f, radius: f32) -> vec2f {
    let share = share_before_wall(start, end - start);
    if share == FAR {
        return end;
    }
    return mix(start, end, max(share - 0.5 * radius / max(distance(start, end), 1e-20), 0.0));
}

fn offset_from_nearest_wall(position: vec2f, reach: f32) -> vec2f {
    let first = wall_cell_at(position - reach);
    let last = wall_cell_at(position + reach);
    var nearest = vec2f(reach);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if is_wall(vec2i(x, y)) {
                let corner = crowd_step.low + vec2f(vec2i(x, y)) * wall_cell_size();
                let away = position - clamp(position, corner, corner + wall_cell_size());
                nearest = select(nearest, away, dot(away, away) < dot(nearest, nearest));
            }
        }
    }
    return nearest;
}
