// Counts how many of each pixel's camera rays meet each object and each material first.

import package::core::math::NONE;
import package::path::camera::camera_path;
import package::progressive::batch::batch;
import package::scene::surface::surface_at;
import package::scene::view::view;
import package::trace::tracer::trace_closest;

const MATTE_SLOTS = 16u;

// The rows that the tallies are for, and where the materials start among the names.
struct MatteBand {
    first_row: u32,
    first_material: u32,
}

struct MatteTally {
    name: u32,
    // 0 for a free slot.
    count: u32,
}

var<uniform> matte_band: MatteBand;
// The index of each instance's name and then of each material's, or NONE.
var<storage> matte_names: array<u32>;
// For each pixel, the slots of its objects and then those of its materials.
var<storage, read_write> matte_tallies: array<MatteTally>;

@compute @workgroup_size(8, 8)
fn trace_mattes(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2u(id.x, id.y + batch.first_row);
    if any(pixel >= view.size) {
        return;
    }
    let first_slot = 2u * MATTE_SLOTS * ((pixel.y - matte_band.first_row) * view.size.x + pixel.x);
    for (var sample = batch.first_sample; sample < batch.end_sample; sample++) {
        let hit = trace_closest(camera_path(pixel, sample).ray);
        if hit.instance != NONE && matte_names[hit.instance] != NONE {
            tally_name(first_slot, matte_names[hit.instance]);
            tally_name(first_slot + MATTE_SLOTS, matte_names[matte_band.first_material + surface_at(hit).material]);
        }
    }
}

// A name that finds no slot is dropped. Whatever covers much of the pixel is met before that happens.
fn tally_name(first_slot: u32, name: u32) {
    for (var slot = first_slot; slot < first_slot + MATTE_SLOTS; slot++) {
        let tally = matte_tallies[slot];
        if tally.count == 0u || tally.name == name {
            matte_tallies[slot] = MatteTally(name, tally.count + 1u);
            return;
        }
    }
}
