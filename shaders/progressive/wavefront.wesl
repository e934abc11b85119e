// The megakernel's twin: the same paths, advanced by a dispatch for each bounce.
// Laine et al. 2013, "Megakernels Considered Harmful".

import package::core::math::NONE;
import package::path::bounce::bounce;
import package::path::camera::camera_path;
import package::path::counters::count_rays;
import package::path::state::Path;
import package::progressive::batch::add_sample;
import package::progressive::chunk::{chunk, chunk_pixel, chunk_slots, slot_pixel, slot_sample};
import package::progressive::queue::{next_path_queue, next_queue_size, path_queue, queue_entry, size_of_queue};
import package::scene::view::view;
import package::trace::tracer::rays_traced;

struct QueuedPath {
    path: Path,
    rays: u32,
}

@planes var<storage, read_write> queued_paths: array<QueuedPath>;
// Panes of glass are no bounces, so some paths outlive their dispatches. The last one follows those to the end.
var<uniform> finishes_paths: u32;

@compute @workgroup_size(64)
fn generate_paths(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    let pixel = slot_pixel(slot);
    let is_seen = all(pixel < view.size);
    next_path_queue[slot] = select(NONE, slot, is_seen);
    if is_seen {
        queued_paths[slot] = QueuedPath(camera_path(pixel, slot_sample(slot)), 0u);
    }
    if slot == 0u {
        next_queue_size = size_of_queue(chunk_slots());
    }
}

@compute @workgroup_size(64)
fn advance_paths(@builtin(global_invocation_id) id: vec3u) {
    let slot = queue_entry(id.x);
    if slot == NONE {
        return;
    }
    var path = queued_paths[slot].path;
    rays_traced = queued_paths[slot].rays;
    while bounce(&path) {
        if finishes_paths == 0u {
            queued_paths[slot] = QueuedPath(path, rays_traced);
            return;
        }
    }
    queued_paths[slot].path.radiance = path.radiance;
    queued_paths[slot].path.alpha = path.alpha;
    queued_paths[slot].rays = rays_traced;
    path_queue[id.x] = NONE;
}

// A thread for each pixel, which adds its samples in the megakernel's order.
@compute @workgroup_size(64)
fn reduce_paths(@builtin(global_invocation_id) id: vec3u) {
    let pixel = chunk_pixel(id.x);
    if any(pixel >= view.size) {
        return;
    }
    for (var slot = id.x * chunk.samples; slot < (id.x + 1u) * chunk.samples; slot++) {
        add_sample(pixel.y * view.size.x + pixel.x, vec4f(queued_paths[slot].path.radiance, queued_paths[slot].path.alpha));
        rays_traced += queued_paths[slot].rays;
    }
    count_rays(id.x / 64u);
}
