// Finds where the lighting changed, by tracing a few of the last frame's paths again with the same numbers.
// Schied et al. 2018, "Gradient Estimation for Real-Time Adaptive Temporal Filtering"
//
// Paths that moving things merely sent another way differ at random. A change counts only where many agree.

import package::core::math::{FAR, NONE, is_finite, luminance, square};
import package::core::random::hash_with;
import package::core::ray::Ray;
import package::core::sampler::Sampler;
import package::path::bounce::bounce_at;
import package::path::counters::count_rays;
import package::path::state::start_path;
import package::path::tasks::{STEP_GROUP_SIZE, has_work_in_step, take_task, tiled_pixel, tiled_tasks};
import package::realtime::frame::{FRAME_SCENE_CHANGED, frame, frame_is, texel_index, unpack_hit};
import package::realtime::inputs::{guides, main_layer, shading_points};
import package::realtime::shading_point::point_toward_viewer;
import package::scene::geometry::instances;
import package::scene::view::Cone;
import package::trace::tracer::trace_closest;

// One for each block of texels.
struct GradientSample {
    hit: vec4u,
    toward_viewer: vec3f,
    light: f32,
    // Of its instance. 0 if there is no sample.
    serial: u32,
    key: u32,
}

const GRADIENT_SPACING = 4u;
const GRADIENT_VERTICES = 3u;
const GRADIENT_REACH = 2;

var<storage> previous_gradient_samples: array<GradientSample>;
var<storage, read_write> written_gradient_samples: array<GradientSample>;
// Sums of the differences, of their squares, and of the larger light. The last is the share that changed.
var<storage> gradients: array<vec4f>;
var<storage, read_write> written_gradients: array<vec4f>;
var<uniform> gradient_stride: i32;

fn gradient_grid() -> vec2u {
    return (frame.grid + GRADIENT_SPACING - 1u) / GRADIENT_SPACING;
}

// The first tasks lay this frame's samples. If the scene has changed, as many more repeat the last ones.
@compute @workgroup_size(STEP_GROUP_SIZE)
fn trace_probes(@builtin(workgroup_id) group: vec3u) {
    let laid = tiled_tasks(gradient_grid());
    let count = select(laid, 2u * laid, frame_is(FRAME_SCENE_CHANGED));
    for (var task = take_task(count); has_work_in_step(task != NONE); task = take_task(count)) {
        let block = tiled_pixel(task % laid, gradient_grid());
        let is_due = task != NONE && all(block < gradient_grid());
        let index = block.y * gradient_grid().x + block.x;
        var sample: GradientSample;
        if is_due && task < laid {
            sample = new_gradient_sample(block, hash_with(frame.index, index));
        } else if is_due {
            sample = previous_gradient_samples[index];
        }
        let is_there = sample.serial != 0u && instances[sample.hit.x].serial == sample.serial;
        let light = gradient_sample_light(sample, is_there);
        if is_due && task < laid {
            sample.light = light;
            written_gradient_samples[index] = sample;
        } else if is_due {
            let difference = light - sample.light;
            written_gradients[index] = vec4f(difference, square(difference), max(light, sample.light), 0.0) * f32(is_there);
        }
    }
    count_rays(group.x);
}

// Run with a stride of 1 and then of 5, it finds both small strong changes and wide faint ones.
@compute @workgroup_size(8, 8)
fn spread_gradients(@builtin(global_invocation_id) id: vec3u) {
    let size = gradient_grid();
    if any(id.xy >= size) {
        return;
    }
    var sums = vec3f(0.0);
    for (var y = -GRADIENT_REACH; y <= GRADIENT_REACH; y++) {
        for (var x = -GRADIENT_REACH; x <= GRADIENT_REACH; x++) {
            let place = vec2u(vec2i(id.xy) + vec2i(x, y) * gradient_stride);
            if all(place < size) {
                sums += gradients[place.y * size.x + place.x].xyz;
            }
        }
    }
    let significance = smoothstep(1.5, 3.0, abs(sums.x) * inverseSqrt(max(sums.y, 1e-30)));
    let index = id.y * size.x + id.x;
    written_gradients[index] = vec4f(sums, max(gradients[index].w, significance * abs(sums.x) / max(sums.z, 1e-30)));
}

// The share of the light that changed, at a place on the last frame's grid.
fn light_change(place: vec2f) -> f32 {
    return select(0.0, gradients[gradient_index(place)].w, frame_is(FRAME_SCENE_CHANGED));
}

fn gradient_index(place: vec2f) -> u32 {
    let block = min(vec2u(max(place, vec2f(0.0))) / GRADIENT_SPACING, gradient_grid() - 1u);
    return block.y * gradient_grid().x + block.x;
}

// How far what is known of the light from earlier frames is to be doubted there.
fn change_chance(place: vec2f) -> f32 {
    return saturate(5.0 * light_change(place));
}

fn new_gradient_sample(block: vec2u, key: u32) -> GradientSample {
    let texel = min(block * GRADIENT_SPACING + vec2u(key, key >> 8u) % GRADIENT_SPACING, frame.grid - 1u);
    let index = texel_index(texel, main_layer(texel));
    if guides[index].traits == 0u {
        return GradientSample();
    }
    let point = shading_points[index];
    return GradientSample(point.hit, point_toward_viewer(point), 0.0, instances[point.hit.x].serial, key);
}

fn gradient_sample_light(sample: GradientSample, is_there: bool) -> f32 {
    var path = start_path(Ray(vec3f(0.0), 0.0, -sample.toward_viewer, FAR, 0u, 0u), Cone(), Sampler(sample.key, 0u));
    var hit = unpack_hit(sample.hit, 0.0);
    var goes_on = is_there;
    for (var vertex = 1u; has_work_in_step(goes_on); vertex++) {
        goes_on = goes_on && bounce_at(&path, hit) && vertex < GRADIENT_VERTICES;
        if goes_on {
            hit = trace_closest(path.ray);
        }
    }
    return select(0.0, luminance(path.radiance), is_finite(path.radiance));
}
