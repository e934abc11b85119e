// Finds the proxy that a ray hits by walking the grid on the ground beneath it. It needs no tree, so it serves
// both tracers, and costs a counting sort to rebuild.
//
// A billboard turns to face each ray, so that its shadow and its reflection are as full as its picture.

import package::core::grid::{grid_cell, grid_point};
import package::core::math::{NONE, PI, TAU, max_component, min_component, square};
import package::core::ray::{Hit, RAY_TAKES_ANY, Ray};
import package::scene::crowd::proxy::{
    BILLBOARD_DIRECTIONS, CrowdProxy, PROXY_BILLBOARD, aside_of, billboard_texel, crowd_proxies, proxy_instance,
    proxy_look,
};

var<storage> proxy_starts: array<u32>;
// The centre's x and z, the radius, and the proxy's index.
var<storage> sorted_proxies: array<vec4u>;

// The nearer of the given hit and any on a proxy.
fn trace_proxies(ray: Ray, triangle_hit: Hit) -> Hit {
    let takes_any = (ray.flags & RAY_TAKES_ANY) != 0u;
    let origin = vec3f(grid_point(proxy_look.grid, ray.origin.xz), ray.origin.y);
    let travel = vec3f(ray.direction.xz * proxy_look.grid.cells_per_metre, ray.direction.y);
    let inverse = 1.0 / select(travel, vec3f(1e-20), abs(travel) < vec3f(1e-20));
    let to_low = (vec3f(0.0, 0.0, proxy_look.bottom) - origin) * inverse;
    let to_high = (vec3f(vec2f(proxy_look.grid.size), proxy_look.top) - origin) * inverse;
    let enter = max(ray.start, max_component(min(to_low, to_high)));
    let leave = min(triangle_hit.distance, min_component(max(to_low, to_high)));
    if enter > leave {
        return triangle_hit;
    }

    let forward = ground_heading(ray);
    let stride = vec2i(sign(inverse.xy));
    var cell = vec2i(grid_cell(proxy_look.grid, origin.xy + travel.xy * enter));
    var nearest = NONE;
    var nearest_distance = triangle_hit.distance;
    // One loop does both a cell's entries and the walk, so that lanes in empty cells do not wait on full ones.
    var run = proxies_in(cell);
    loop {
        if run.x == run.y {
            let exits = (vec2f(cell + max(stride, vec2i())) - origin.xy) * inverse.xy;
            cell += select(vec2i(0, stride.y), vec2i(stride.x, 0), exits.x < exits.y);
            if min(exits.x, exits.y) > min(leave, nearest_distance) || any(vec2u(cell) >= proxy_look.grid.size) {
                break;
            }
            run = proxies_in(cell);
        }
        if run.x == run.y {
            continue;
        }
        let entry = sorted_proxies[run.x];
        run.x++;
        let disk = bitcast<vec3f>(entry.xyz);
        if abs(aside_of(ray.origin.xz - disk.xy, forward)) >= disk.z {
            continue;
        }
        let distance = distance_to_proxy(ray, forward, crowd_proxies[entry.w]);
        // The order within a cell is not fixed, so a tie goes by index.
        let wins_tie = distance == nearest_distance && nearest != NONE && entry.w < nearest;
        if distance > ray.start && (distance < nearest_distance || wins_tie) {
            nearest = entry.w;
            nearest_distance = distance;
            if takes_any {
                break;
            }
        }
    }
    if nearest == NONE {
        return triangle_hit;
    }
    return proxy_hit(ray, nearest, nearest_distance);
}

fn proxy_hit(ray: Ray, index: u32, distance: f32) -> Hit {
    let offset = ray.origin - crowd_proxies[index].center + ray.direction * distance;
    return Hit(distance, proxy_instance, index, proxy_coordinates(crowd_proxies[index], offset, ground_heading(ray)));
}

// For a ray that is known to hit that proxy.
fn proxy_hit_again(ray: Ray, index: u32) -> Hit {
    let proxy = crowd_proxies[index];
    let distance = distance_to_proxy(ray, ground_heading(ray), proxy);
    // On the outline, another shader's rounding may miss.
    return proxy_hit(ray, index, select(dot(proxy.center - ray.origin, ray.direction), distance, distance > 0.0));
}

fn ground_heading(ray: Ray) -> vec2f {
    let speed = length(ray.direction.xz);
    return select(vec2f(1.0, 0.0), ray.direction.xz / speed, speed > 1e-9);
}

fn proxies_in(cell: vec2i) -> vec2u {
    let index = u32(cell.y) * proxy_look.grid.size.x + u32(cell.x);
    return vec2u(proxy_starts[index], proxy_starts[index + 1u]);
}

// For a ray that passes within the proxy's radius, seen from above. Negative for a miss.
fn distance_to_proxy(ray: Ray, forward: vec2f, proxy: CrowdProxy) -> f32 {
    let ground_speed = max(dot(ray.direction.xz, forward), 1e-9);
    let origin = ray.origin - proxy.center;
    let aside = aside_of(origin.xz, forward);
    let ahead = -dot(origin.xz, forward);
    if proxy.kind == PROXY_BILLBOARD {
        let distance = ahead / ground_speed;
        let height = (origin.y + ray.direction.y * distance) / proxy.half_height;
        // A ray that leaves a billboard would meet it again, turned. One from the ground beneath must meet it.
        let starts_within = length(origin.xz) < 1.01 * proxy.radius
            && origin.y > -0.99 * proxy.half_height && origin.y < 1.01 * proxy.half_height;
        if abs(height) >= 1.0 || distance <= ray.start || starts_within {
            return -1.0;
        }
        let alpha = billboard_texel(proxy, vec2f(aside / proxy.radius, height), forward).a;
        return select(-1.0, distance, alpha >= proxy_look.alpha_cutoff);
    }
    let to_side = (ahead - sqrt(max(square(proxy.radius) - square(aside), 0.0))) / ground_speed;
    let height = origin.y + ray.direction.y * to_side;
    let half_shaft = proxy.half_height - proxy.radius;
    if abs(height) <= half_shaft {
        return to_side;
    }
    let from_cap = origin - vec3f(0.0, sign(height) * half_shaft, 0.0);
    let speed_squared = dot(ray.direction, ray.direction);
    let to_nearest = -dot(from_cap, ray.direction) / speed_squared;
    let nearest = from_cap + ray.direction * to_nearest;
    let depth_squared = square(proxy.radius) - dot(nearest, nearest);
    return select(-1.0, to_nearest - sqrt(max(depth_squared, 0.0) / speed_squared), depth_squared > 0.0);
}

// Two numbers from 0 to 1 that `proxy_surface` finds the point again from. A capsule's are the way around it,
// and the way along its outline from the bottom.
fn proxy_coordinates(proxy: CrowdProxy, offset: vec3f, forward: vec2f) -> vec2f {
    if proxy.kind == PROXY_BILLBOARD {
        let direction = round(turns_of(forward) * BILLBOARD_DIRECTIONS) % BILLBOARD_DIRECTIONS;
        let u = clamp(0.5 + 0.5 * aside_of(offset.xz, forward) / proxy.radius, 0.0, 0.999);
        return vec2f((direction + u) / BILLBOARD_DIRECTIONS, 0.5 + 0.5 * offset.y / proxy.half_height);
    }
    let half_shaft = proxy.half_height - proxy.radius;
    let on_shaft = clamp(offset.y, -half_shaft, half_shaft);
    let along = on_shaft + proxy.radius * atan2(offset.y - on_shaft, max(length(offset.xz), 1e-20));
    return vec2f(turns_of(offset.xz), 0.5 + along / (2.0 * half_shaft + PI * proxy.radius));
}

fn turns_of(direction: vec2f) -> f32 {
    return select(0.0, fract(atan2(direction.y, direction.x) / TAU), any(direction != vec2f()));
}
