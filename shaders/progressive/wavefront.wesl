// The megakernel's twin: the same paths, advanced by a dispatch for each bounce.
// Laine et al. 2013, "Megakernels Considered Harmful".

import package::core::math::NONE;
import package::path::bounce::bounce;
import package::path::camera::camera_path;
import package::path::counters::count_rays;
import package::path::state::Path;
import package::progressive::batch::add_sample;
import package::progressive::queue::{next_path_queue, next_queue_size, path_queue, queue_entry, size_of_queue};
import package::progressive::tiles::is_sampled;
import package::scene::view::view;
import package::trace::tracer::rays_traced;

// Tiles of 8 by 8 pixels, counted along rows from `first_row`. Slots run through the pixels, then the samples.
struct Chunk {
    first_row: u32,
    first_tile: u32,
    tiles: u32,
    first_sample: u32,
    samples: u32,
}

struct QueuedPath {
    path: Path,
    rays: u32,
}

var<uniform> chunk: Chunk;
@planes var<storage, read_write> queued_paths: array<QueuedPath>;
// Panes of glass are no bounces, so some paths outlive their dispatches. The last one follows those to the end.
var<uniform> finishes_paths: u32;

@compute @workgroup_size(64)
fn generate_paths(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    let pixel = pixel_of_slot(slot);
    let is_seen = takes_samples(pixel);
    next_path_queue[slot] = select(NONE, slot, is_seen);
    if is_seen {
        queued_paths[slot] = QueuedPath(camera_path(pixel, chunk.first_sample + slot / (64u * chunk.tiles)), 0u);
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
    let pixel = pixel_of_slot(id.x);
    if !takes_samples(pixel) {
        return;
    }
    for (var slot = id.x; slot < chunk_slots(); slot += 64u * chunk.tiles) {
        add_sample(pixel.y * view.size.x + pixel.x, vec4f(queued_paths[slot].path.radiance, queued_paths[slot].path.alpha));
        rays_traced += queued_paths[slot].rays;
    }
    count_rays(pixel);
}

fn takes_samples(pixel: vec2u) -> bool {
    @if(adaptive) return all(pixel < view.size) && is_sampled(pixel);
    @if(!adaptive) return all(pixel < view.size);
}

fn pixel_of_slot(slot: u32) -> vec2u {
    let tile = chunk.first_tile + slot / 64u % chunk.tiles;
    let across = (view.size.x + 7u) / 8u;
    return 8u * vec2u(tile % across, tile / across) + vec2u(slot % 8u, slot / 8u % 8u + chunk.first_row);
}

fn chunk_slots() -> u32 {
    return 64u * chunk.tiles * chunk.samples;
}
