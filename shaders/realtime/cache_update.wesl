// Takes a frame's samples into the radiance cache, and finds the cells that have a wall in them.

import package::core::math::{NONE, thread_index};
import package::core::random::hash_with;
import package::core::ray::{RAY_DIFFUSE, Ray};
import package::path::counters::count_rays;
import package::path::radiance_cache::{NEW_CELLS_DOUBT, cache_cells, point_in_cell};
import package::path::state::transport;
import package::realtime::frame::{FRAME_SCENE_CHANGED, frame, frame_is};
import package::realtime::gradient::change_chance;
import package::trace::tracer::trace_occluded;

const MOST_CACHED_SAMPLES = 128.0;
// The share of its samples that a cell keeps in a frame in which something moves.
const KEPT_WHILE_MOVING = 0.9;
const DOUBT_AFTER_A_WALL = 48u;
// Places in the picture that a cell with few visits asks whether the light has changed.
const POLLED_PLACES = 8u;

@compute @workgroup_size(64)
fn update_cache(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= arrayLength(&cache_cells) {
        return;
    }
    let request = atomicExchange(&cache_cells[slot].request, 0u);
    if cache_cells[slot].key != 0u {
        blend_cell(slot);
        test_for_wall(slot);
    }
    if request != 0u && (cache_cells[slot].key == 0u || cache_cells[slot].idle_frames > 0u) {
        cache_cells[slot].key = request;
        cache_cells[slot].samples = 0.0;
        cache_cells[slot].idle_frames = 0u;
        cache_cells[slot].anchor = 0u;
        cache_cells[slot].doubt = NEW_CELLS_DOUBT;
    }
    count_rays(slot / 64u);
}

fn blend_cell(slot: u32) {
    var samples = min(cache_cells[slot].samples, MOST_CACHED_SAMPLES);
    let visits = atomicExchange(&cache_cells[slot].visits, 0u);
    var changed = f32(visits >> 16u);
    if frame_is(FRAME_SCENE_CHANGED) {
        for (var poll = 0u; poll < POLLED_PLACES; poll++) {
            let bits = hash_with(cache_cells[slot].key + frame.index, poll);
            changed += change_chance(unpack2x16unorm(bits) * vec2f(frame.grid));
        }
        samples *= KEPT_WHILE_MOVING * saturate(1.0 - 1.5 * changed / f32((visits & 0xffffu) + POLLED_PLACES));
    } else {
        // `seed_light` comes later in a frame, so its visits tell of the last one's change.
        samples *= saturate(1.0 - 1.5 * changed / max(f32(visits & 0xffffu), 1.0));
    }
    let count = f32(atomicExchange(&cache_cells[slot].new_samples, 0u));
    if count > 0.0 {
        var sum: vec3f;
        for (var channel = 0u; channel < 3u; channel++) {
            let fraction = atomicExchange(&cache_cells[slot].sums[2u * channel], 0u);
            sum = vec3f(sum.yz, f32(atomicExchange(&cache_cells[slot].sums[2u * channel + 1u], 0u)) + f32(fraction) / 4294967040.0);
        }
        cache_cells[slot].light = (samples * cache_cells[slot].light + sum / transport.storage_scale) / (samples + count);
    }
    cache_cells[slot].samples = samples + count;
}

// Two points that cannot see each other must not share their light.
fn test_for_wall(slot: u32) {
    let probe = atomicExchange(&cache_cells[slot].probe, 0u);
    let anchor = cache_cells[slot].anchor;
    cache_cells[slot].idle_frames = select(0u, min(cache_cells[slot].idle_frames + 1u, NONE - 1u), probe == 0u);
    if probe == 0u {
        return;
    }
    cache_cells[slot].anchor = probe;
    let place = cache_cells[slot].place;
    let size = exp2(f32(place.w));
    let offset = (point_in_cell(probe) - point_in_cell(anchor)) * size;
    if anchor == 0u || all(offset == vec3f(0.0)) {
        return;
    }
    let origin = (vec3f(place.xyz) + point_in_cell(anchor)) * size;
    if trace_occluded(Ray(origin, 0.0, normalize(offset), length(offset), RAY_DIFFUSE, 0u)) {
        cache_cells[slot].doubt = DOUBT_AFTER_A_WALL;
        cache_cells[slot].samples = 0.0;
    } else {
        cache_cells[slot].doubt = max(cache_cells[slot].doubt, 1u) - 1u;
    }
}
