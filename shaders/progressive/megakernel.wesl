// The progressive path tracer: a thread follows a path from start to end.

import package::core::math::NONE;
import package::core::ray::Hit;
import package::path::bounce::shade;
import package::path::camera::camera_path;
import package::path::counters::count_rays;
import package::path::direct::{ShadowRay, add_direct_light, is_lit, shadow_media};
import package::path::shadow::transmittance_of_traced;
import package::path::state::Path;
import package::path::tasks::{STEP_GROUP_SIZE, has_work_in_step, take_task};
import package::progressive::batch::add_sample;
import package::progressive::chunk::{chunk, chunk_pixel, chunk_slots, slot_pixel, slot_sample};
import package::scene::view::view;
import package::trace::candidate::skipped_glazing;
import package::trace::tracer::trace_pair;

var<storage, read_write> slot_radiance: array<vec4f>;

@compute @workgroup_size(STEP_GROUP_SIZE)
fn path_trace(@builtin(workgroup_id) group: vec3u) {
    var slot = NONE;
    var path: Path;
    var shadow: ShadowRay;
    var goes_on: bool;
    loop {
        if slot == NONE {
            slot = take_slot();
            goes_on = slot != NONE;
            if goes_on {
                path = camera_path(slot_pixel(slot), slot_sample(slot));
            }
        }
        @if(roulette) {
            let hit = trace_step(&path, &shadow, goes_on);
            if !has_work_in_step(slot != NONE) {
                break;
            }
            goes_on = goes_on && shade(&path, hit, &shadow);
        }
        // Without roulette, it is faster to wait for the others, and keep the coherent rays from the camera together.
        @if(!roulette) {
            if slot == NONE {
                break;
            }
            while goes_on || is_lit(shadow) {
                let hit = trace_step(&path, &shadow, goes_on);
                goes_on = goes_on && shade(&path, hit, &shadow);
            }
        }
        if slot != NONE && !goes_on && !is_lit(shadow) {
            slot_radiance[slot] = vec4f(path.radiance, path.alpha);
            slot = NONE;
        }
    }
    count_rays(group.x);
}

// A thread for each pixel.
@compute @workgroup_size(64)
fn add_slots(@builtin(global_invocation_id) id: vec3u) {
    let pixel = chunk_pixel(id.x);
    for (var sample = 0u; sample < chunk.samples && all(pixel < view.size); sample++) {
        add_sample(pixel.y * view.size.x + pixel.x, slot_radiance[id.x * chunk.samples + sample]);
    }
}

fn take_slot() -> u32 {
    var slot = take_task(chunk_slots());
    while slot != NONE && any(slot_pixel(slot) >= view.size) {
        slot = take_task(chunk_slots());
    }
    return slot;
}

// Traces the last vertex's shadow ray and the next ray together, as far as there are any.
fn trace_step(path: ptr<function, Path>, shadow: ptr<function, ShadowRay>, goes_on: bool) -> Hit {
    var hit: Hit;
    if goes_on || is_lit(*shadow) {
        var occluded: bool;
        skipped_glazing = false;
        hit = trace_pair(shadow.ray, is_lit(*shadow), path.ray, goes_on, &occluded);
        if is_lit(*shadow) {
            add_direct_light(path, *shadow, transmittance_of_traced(shadow.ray, shadow_media(*shadow), occluded));
        }
    }
    *shadow = ShadowRay();
    return hit;
}
