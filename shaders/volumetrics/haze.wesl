// What the camera's medium scatters into and out of a frame of the interactive modes: fog, or the water that it is in.
// Light is sampled along the rays of a coarse grid, and spread over the pixels that have a like depth.

import package::core::math::{FAR, NONE, TAU, min_component, on_circle, square};
import package::core::ray::{RAY_DIFFUSE, Ray};
import package::core::sampler::{
    DIMENSION_DIRECTION, DIMENSION_FLIGHT, DIMENSION_FLIGHT_LAMP, DIMENSION_LIGHT, Sampler, sample_bits, sample_pair,
};
import package::lights::lighting::{LightSampleContext, mis_weight};
import package::lights::select::{
    GROUP_ENVIRONMENT, choose_light, found_environment, group_chances, sample_choice, shadow_flags,
};
import package::media::fog::{Fog, diffuse_fog_transmittance, fog_depth, opacity_of};
import package::media::phase::phase_function;
import package::path::counters::count_rays;
import package::path::flight::sample_fog;
import package::path::shadow::transmittance;
import package::path::state::{to_half_floats, transport};
import package::path::tasks::{take_task, tiled_pixel, tiled_tasks};
import package::scene::view::{view, view_ray};

struct Haze {
    medium: Fog,
    // Per metre.
    absorption: vec3f,
    // For each texel.
    samples: u32,
    // A box around the medium.
    low: vec3f,
    frame_number: u32,
    high: vec3f,
}

var<uniform> haze: Haze;
var haze_motion: texture_2d<f32>;
var clear_picture: texture_2d<f32>;
var hazy_picture: texture_storage_2d<rgba16float, write>;
// The radiance of the medium as if it were opaque, and the logarithm of the depth.
var haze_light: texture_2d<f32>;
var haze_light_output: texture_storage_2d<rgba16float, write>;

const HAZE_SPACING = 2u;
// Of the ground, which is not looked at.
const ASSUMED_ALBEDO = 0.3;

@compute @workgroup_size(64)
fn light_haze(@builtin(workgroup_id) group: vec3u) {
    let size = (view.size + HAZE_SPACING - 1u) / HAZE_SPACING;
    for (var task = take_task(tiled_tasks(size)); task != NONE; task = take_task(tiled_tasks(size))) {
        let texel = tiled_pixel(task, size);
        if all(texel < size) {
            light_haze_texel(texel);
        }
    }
    count_rays(group.x);
}

fn light_haze_texel(texel: vec2u) {
    let pixel = HAZE_SPACING * texel;
    let ray = haze_ray(pixel);
    // The texels of a block take consecutive samples, so that the filter sees them stratified.
    let place = (texel.x & 1u) | ((texel.y & 1u) << 1u) | ((texel.x & 2u) << 1u) | ((texel.y & 2u) << 2u);
    var light = vec3f(0.0);
    for (var turn = 0u; turn < haze.samples; turn++) {
        let sequence = Sampler(transport.seed, (16u * haze.frame_number + place) * haze.samples + turn);
        let random = vec4f(sample_pair(sequence, DIMENSION_FLIGHT), sample_pair(sequence, DIMENSION_FLIGHT_LAMP));
        let sample = sample_fog(haze.medium, ray, ray.end, random, true);
        let kept = sample.weight * exp(-haze.absorption * (sample.distance - ray.start));
        light += kept * haze.medium.color * inscattered_light(ray.origin + ray.direction * sample.distance, ray.direction, sequence, select(0.0, f32(haze.samples), turn == 0u));
    }
    let depth = textureLoad(haze_motion, pixel, 0).z;
    textureStore(haze_light_output, texel, to_half_floats(vec4f(light / f32(haze.samples), depth)));
}

@compute @workgroup_size(8, 8)
fn apply_haze(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= view.size) {
        return;
    }
    let depth = textureLoad(haze_motion, id.xy, 0).z;
    let last = vec2i(textureDimensions(haze_light)) - 1;
    let corner = clamp(vec2i(id.xy + 1u) / i32(HAZE_SPACING) - 2, vec2i(0), max(last - 3, vec2i(0)));
    var sum = vec4f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let texel = textureLoad(haze_light, min(corner + vec2i(tap & 3, tap >> 2u), last), 0);
        sum += vec4f(texel.rgb, 1.0) / (1.0 + square(square(4.0 * min(abs(texel.a - depth), 8.0))));
    }
    let ray = haze_ray(id.xy);
    let opacity = opacity_of(fog_depth(haze.medium, ray, ray.end));
    textureStore(hazy_picture, id.xy, mix(textureLoad(clear_picture, id.xy, 0), sum / sum.w, opacity));
}

// It ends at what the pixel shows.
fn haze_ray(pixel: vec2u) -> Ray {
    var ray = view_ray(view, vec2f(pixel) + 0.5, vec2f(0.0));
    let walls = select(haze.low, haze.high, ray.direction > vec3f(0.0));
    let exit = min_component(abs(walls - ray.origin) / max(abs(ray.direction), vec3f(1e-6)));
    ray.end = max(min(exp2(textureLoad(haze_motion, pixel, 0).z) / dot(ray.direction, view.forward), exit), ray.start);
    return ray;
}

// A light sample scatters once. The sky, and light that has scattered more often, arrive evenly, so one
// point of a ray stands for all in that.
fn inscattered_light(position: vec3f, direction: vec3f, sequence: Sampler, sky_weight: f32) -> vec3f {
    let context = LightSampleContext(position, vec3f(0.0));
    let random = sample_pair(sequence, DIMENSION_LIGHT);
    let choice = choose_light(group_chances(context), context, random);
    let sample = sample_choice(choice, position);
    let overcast = diffuse_fog_transmittance(haze.medium, position);
    let around = sample_pair(sequence, DIMENSION_DIRECTION);
    let upward = vec3f(sqrt(1.0 - square(around.x)) * on_circle(around.y), around.x).xzy;
    let seed = sample_bits(sequence, DIMENSION_LIGHT);
    // The sky fills half of the sphere, and lights the ground and the fog in the other half.
    let below = mix(vec3f(ASSUMED_ALBEDO), haze.medium.color, 0.5 * (1.0 - overcast));

    var light = vec3f(0.0);
    for (var is_sky = 0u; is_sky < 2u; is_sky++) {
        var ray = Ray(position, 0.0, upward, FAR, RAY_DIFFUSE, seed);
        var arriving = vec3f(0.0);
        if is_sky == 1u && sky_weight > 0.0 {
            arriving = found_environment(context, 1.0 / TAU, upward) * overcast * 0.5 * sky_weight * (1.0 + below);
        } else if is_sky == 0u {
            ray = Ray(position, 0.0, sample.direction, sample.distance, RAY_DIFFUSE | shadow_flags(choice.group), seed);
            let unscattered = exp(-fog_depth(haze.medium, ray, ray.end));
            var share = vec3f(unscattered * phase_function(haze.medium.anisotropy, dot(direction, ray.direction)));
            if ray.end >= FAR {
                share += max(ray.direction.y, 0.0) / TAU * (max(overcast - unscattered, vec3f(0.0)) + below * overcast);
            }
            arriving = sample.weighted_radiance * share * select(1.0, mis_weight(sample.pdf, 1.0 / TAU), choice.group == GROUP_ENVIRONMENT);
        }
        if any(arriving > vec3f(0.0)) {
            light += arriving * transmittance(ray, transport.camera_media);
        }
    }
    return light;
}
