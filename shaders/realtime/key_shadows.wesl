// The key light's shadows, at the picture's own size. One pixel of each texel gets a shadow ray first. The others get
// one only where those disagree, or lie on another surface.

import package::core::math::{FAR, NONE, max_component, square};
import package::core::packing::unpack_color;
import package::core::ray::{RAY_DIFFUSE, RAY_TO_SUN, Ray};
import package::core::sampler::{DIMENSION_KEY_LIGHT, sample_bits, sample_pair};
import package::lights::key_light::key_light;
import package::lights::lamp::{cap_height, sample_cap};
import package::path::counters::count_rays;
import package::path::shadow::transmittance_of_traced;
import package::path::state::transport;
import package::path::tasks::{take_task, tiled_pixel, tiled_tasks};
import package::realtime::frame::{frame, on_grid, pixel_index, pixel_of, texel_of, texel_sampler, texel_width};
import package::realtime::tiles::{begin_tile, list_tile, listed_pixel, listed_tasks};
import package::scene::view::{cone_width, view, view_cone};
import package::trace::candidate::skipped_glazing;
import package::trace::tracer::{as_shadow_ray, trace_closest};

// Where the shadow ray starts, and the packed light if it gets through. 0 if the key light does not face the pixel.
var key_samples: texture_2d<u32>;
// One for each pixel, and then one for each texel. Three bytes hold the root of what gets through, and the last how
// many pixels wide the penumbra is, or one of the codes below.
var<storage, read_write> written_key_shadows: array<u32>;
var<storage> key_shadows: array<u32>;
var<uniform> traces_key_edges: u32;

const SHADOW_COPIED = 0u;
const SHADOW_DUE = 254u;
const SHADOW_ABSENT = 255u;
// In texels: how far a pixel's point may be from its texel's.
const SAME_RECEIVER = 6.0;

// Runs on the grid, and then on the tiles that `find_key_edges` lists.
@compute @workgroup_size(64)
fn trace_key_shadows(@builtin(workgroup_id) group: vec3u) {
    let count = select(tiled_tasks(frame.grid), listed_tasks(), traces_key_edges != 0u);
    for (var task = take_task(count); task != NONE; task = take_task(count)) {
        let texel = tiled_pixel(task, frame.grid);
        var pixel = pixel_of(texel);
        var index = texel_shadow_index(texel);
        var is_due = all(texel < frame.grid);
        if traces_key_edges != 0u {
            pixel = listed_pixel(task);
            index = pixel_index(pixel, 0u);
            is_due = all(pixel < view.size) && written_key_shadows[index] >> 24u == SHADOW_DUE;
        }
        if is_due {
            written_key_shadows[index] = trace_key_shadow(pixel);
        }
    }
    count_rays(group.x);
}

fn trace_key_shadow(pixel: vec2u) -> u32 {
    let sample = textureLoad(key_samples, pixel, 0);
    if sample.w == 0u {
        return SHADOW_ABSENT << 24u;
    }
    let origin = bitcast<vec3f>(sample.xyz);
    let sequence = texel_sampler(pixel, 0u);
    let direction = sample_cap(key_light.direction, cap_height(square(key_light.radius)), sample_pair(sequence, DIMENSION_KEY_LIGHT));
    let ray = Ray(origin, 0.0, direction, FAR, RAY_DIFFUSE | RAY_TO_SUN, sample_bits(sequence, DIMENSION_KEY_LIGHT));
    skipped_glazing = false;
    let hit = trace_closest(as_shadow_ray(ray));
    let kept = transmittance_of_traced(ray, transport.camera_media, hit.instance != NONE);
    let penumbra = 2.0 * key_light.radius * select(hit.distance, 0.0, hit.instance == NONE);
    let pixels = penumbra / cone_width(view_cone(view, 1.0), distance(origin, view.position));
    return pack4x8unorm(vec4f(sqrt(kept), clamp(pixels, 1.0, 200.0) / 255.0));
}

@compute @workgroup_size(8, 8)
fn find_key_edges(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    begin_tile(thread);
    if all(id.xy < view.size) {
        let shadow = guess_key_shadow(id.xy);
        written_key_shadows[pixel_index(id.xy, 0u)] = shadow;
        if shadow >> 24u == SHADOW_DUE {
            list_tile(id.xy / 8u);
        }
    }
}

fn guess_key_shadow(pixel: vec2u) -> u32 {
    let sample = textureLoad(key_samples, pixel, 0);
    if sample.w == 0u {
        return SHADOW_ABSENT << 24u;
    }
    let texel = texel_of(pixel);
    let own = written_key_shadows[texel_shadow_index(texel)];
    let origin = bitcast<vec3f>(sample.xyz);
    let apart = distance(origin, bitcast<vec3f>(textureLoad(key_samples, pixel_of(texel), 0).xyz));
    var is_edge = own >> 24u == SHADOW_ABSENT || apart > SAME_RECEIVER * texel_width(origin);
    for (var tap = 0; tap < 9; tap++) {
        let other = vec2i(texel) + vec2i(tap % 3, tap / 3) - 1;
        if on_grid(other) {
            let shadow = written_key_shadows[texel_shadow_index(vec2u(other))];
            is_edge |= shadow >> 24u != SHADOW_ABSENT && max_component(abs(unpack4x8unorm(shadow) - unpack4x8unorm(own)).rgb) > 0.05;
        }
    }
    if !is_edge {
        return own & 0xffffffu;
    }
    return select(SHADOW_DUE << 24u, own, all(pixel == pixel_of(texel)));
}

fn texel_shadow_index(texel: vec2u) -> u32 {
    return view.size.x * view.size.y + texel.y * frame.grid.x + texel.x;
}

// In a wide penumbra, a pixel's neighbours lend it their rays.
fn shadowed_key_light(pixel: vec2u) -> vec3f {
    let own = key_shadows[pixel_index(pixel, 0u)];
    if own >> 24u == SHADOW_ABSENT {
        return vec3f(0.0);
    }
    var kept = shadow_kept(own);
    if own >> 24u != SHADOW_COPIED {
        var sum = vec4f(0.0);
        var widest = 0u;
        for (var tap = 0; tap < 9; tap++) {
            let other = vec2u(vec2i(pixel) + vec2i(tap % 3, tap / 3) - 1);
            let shadow = key_shadows[pixel_index(min(other, view.size - 1u), 0u)];
            if all(other < view.size) && shadow >> 24u != SHADOW_ABSENT {
                sum += vec4f(shadow_kept(shadow), 1.0);
                widest = max(widest, shadow >> 24u);
            }
        }
        kept = mix(kept, sum.rgb / sum.w, saturate(0.33 * (f32(widest) - 1.0)));
    }
    return kept * unpack_color(textureLoad(key_samples, pixel, 0).w) / transport.storage_scale;
}

fn shadow_kept(shadow: u32) -> vec3f {
    let root = unpack4x8unorm(shadow).rgb;
    return root * root;
}
