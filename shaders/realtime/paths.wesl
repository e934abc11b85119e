// Traces each texel's two paths. Most end in the radiance cache after one ray. For the others, roulette keeps them to the ray budget without bias.
//
// Paths differ much in length, above all outdoors, so a thread whose path ends takes the next at once.

import package::core::math::{FAR, NONE, is_finite};
import package::core::packing::{pack_color, pack_magnitudes, unpack_color, unpack_magnitudes};
import package::core::random::{hash, unit_float};
import package::core::ray::{Hit, Ray};
import package::core::sampler::{DIMENSION_CACHE, Sampler, sample_bits};
import package::path::bounce::shade;
import package::path::counters::{count_non_finite_sample, count_rays, counters};
import package::path::direct::{ShadowRay, add_direct_light, is_lit, shadow_media};
import package::path::radiance_cache::{begin_cache_use, finish_cache_use, only_trains};
import package::path::scatter::WIDEST_CONE;
import package::path::shadow::transmittance_of_traced;
import package::path::state::{PATH_SAMPLES_LIGHTS, Path, mark_path, media_of, start_path, was_delta};
import package::path::tasks::{STEP_GROUP_SIZE, has_work_in_step, take_task, task_limits};
import package::realtime::frame::{
    FRAME_SCENE_CHANGED, LAYER_SPECULAR, PackedLights, frame, frame_is, is_last_round, texel_index, texel_sampler,
};
import package::realtime::gradient::change_chance;
import package::scene::geometry::{pack_direction, unpack_direction};
import package::scene::motion::previous_position;
import package::scene::view::{Cone, view, view_project};
import package::trace::candidate::skipped_glazing;
import package::trace::tracer::{as_shadow_ray, trace_closest};

// A path after its first bounce. With no throughput there is none.
struct PackedPathState {
    origin: vec3f,
    direction: u32,
    throughput: u32,
    // 16 bits each: the density, and the roulette's number.
    pdf_and_roulette: u32,
    // A byte for each half of an octahedral normal, or 0 for none, and two for the medium plus one.
    normal_and_medium: u32,
    // From the lowest: 8 bits of the ray's flags, 4 of bounces, 2 for what it is prelit by, 5 for the chance to go on,
    // 4 for the cone's spread and 9 for its width.
    details: u32,
}

struct RoulettePlan {
    start_chance: f32,
    // The chance of each further bounce.
    continuation: f32,
    // The path goes on while this stays below 1. It is divided by each chance that is taken.
    roulette: f32,
}

var<storage> packed_paths: array<PackedPathState>;
// For each path that there is, twice its place, plus 1 if it is to doubt the cache.
var<storage> path_list: array<u32>;
var<storage, read_write> written_path_list: array<u32>;
// Beside the bounced light goes the length of the first ray, or 0. Beside the direct light go two signed bytes: the
// motion of what that ray has hit, as a mirror would show it.
var<storage, read_write> traced_light: array<PackedLights>;

// Less would make the paths that survive too bright.
const LEAST_CONTINUATION = 0.4;
// The few paths that only train the cache can afford more.
const TRAINING_CONTINUATION = 0.7;
// On average.
const RAYS_OF_A_PATH = 2.4;
// In texels.
const FASTEST_REFLECTION = 24.0;

var<workgroup> paths_in_tile: atomic<u32>;
var<workgroup> first_of_tile: u32;

// Those of a tile stay together.
@compute @workgroup_size(16, 16)
fn list_paths(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&paths_in_tile, 0u);
    }
    workgroupBarrier();
    var rank = NONE;
    if all(id.xy < frame.grid) && packed_paths[texel_index(id.xy, id.z)].throughput != 0u {
        rank = atomicAdd(&paths_in_tile, 1u);
    }
    workgroupBarrier();
    if thread == 0u {
        first_of_tile = atomicAdd(&counters[task_limits.counter + 1u], atomicLoad(&paths_in_tile));
    }
    workgroupBarrier();
    if rank != NONE {
        let sees_change = unit_float(sample_bits(texel_sampler(id.xy, id.z), DIMENSION_CACHE)) < change_chance(vec2f(id.xy));
        written_path_list[first_of_tile + rank] = 2u * texel_index(id.xy, id.z) + u32(sees_change);
    }
}

@compute @workgroup_size(STEP_GROUP_SIZE)
fn trace_paths(@builtin(workgroup_id) group: vec3u) {
    let count = atomicLoad(&counters[task_limits.counter + 1u]);
    var place = NONE;
    var path: Path;
    var plan: RoulettePlan;
    var first_distance = 0.0;
    var is_walking = false;
    var shadow: ShadowRay;
    loop {
        if place == NONE {
            let task = take_task(count);
            is_walking = task != NONE;
            if is_walking {
                place = path_list[task] / 2u;
                let row = place / frame.grid.x;
                let packed = packed_paths[place];
                path = unpack_path(packed, texel_sampler(vec2u(place % frame.grid.x, row % frame.grid.y), row / frame.grid.y));
                plan = RoulettePlan(1.0, f32(extractBits(packed.details, 14u, 5u)) / 32.0, unpack2x16unorm(packed.pdf_and_roulette).y);
                first_distance = 0.0;
                begin_cache_use(path_list[task] % 2u == 1u);
            }
        }
        // A traversal takes as long for a few threads as for all, and most paths have no shadow ray. So a thread traces
        // one ray a turn, of either kind.
        let is_shadow_due = is_lit(shadow);
        var hit: Hit;
        if place != NONE {
            var ray = path.ray;
            if is_shadow_due {
                ray = as_shadow_ray(shadow.ray);
            }
            skipped_glazing = false;
            hit = trace_closest(ray);
            if is_shadow_due {
                add_direct_light(&path, shadow, transmittance_of_traced(shadow.ray, shadow_media(shadow), hit.instance != NONE));
            }
        }
        shadow = ShadowRay();
        if !has_work_in_step(place != NONE) {
            break;
        }
        if is_walking && !is_shadow_due {
            first_distance = note_first_hit(place, path, hit, first_distance);
            is_walking = shade(&path, hit, &shadow) && planned_roulette(&path, &plan);
        }
        if place != NONE && !is_walking && !is_lit(shadow) {
            let light = finish_cache_use(path.radiance);
            if is_finite(light) {
                let added = vec4f(light / f32(frame.rounds), first_distance * f32(is_last_round()));
                traced_light[place].bounced = pack_magnitudes(unpack_magnitudes(traced_light[place].bounced) + added);
            } else {
                count_non_finite_sample();
            }
            place = NONE;
        }
    }
    count_rays(group.x);
}

// Returns the length of the path's first ray.
fn note_first_hit(place: u32, path: Path, hit: Hit, first_distance: f32) -> f32 {
    if first_distance > 0.0 {
        return first_distance;
    }
    if frame_is(FRAME_SCENE_CHANGED) && is_last_round() && place >= texel_index(vec2u(0u), LAYER_SPECULAR) && hit.instance != NONE {
        let position = path.ray.origin + path.ray.direction * hit.distance;
        let sight = select(normalize(path.ray.origin - view.position), view.forward, view.orthographic != 0u);
        let image = path.ray.origin + sight * hit.distance;
        let previous_image = image + reflect(previous_position(hit, position) - position, path.normal);
        let pixels = view_project(view, vec4f(previous_image, 1.0)).xy - view_project(view, vec4f(image, 1.0)).xy;
        traced_light[place].direct.y |= pack4x8snorm(vec4f(0.0, 0.0, pixels * vec2f(frame.grid) / vec2f(view.size) / FASTEST_REFLECTION));
    }
    return hit.distance;
}

fn reflection_motion(light: PackedLights) -> vec2f {
    return unpack4x8snorm(light.direct.y).zw * FASTEST_REFLECTION;
}

fn planned_roulette(path: ptr<function, Path>, plan: ptr<function, RoulettePlan>) -> bool {
    // Mirrors and glass are free, or few paths would ever get through a pane.
    if was_delta(*path) || path.panes != 0u {
        return true;
    }
    let continuation = max(plan.continuation, select(0.0, TRAINING_CONTINUATION, only_trains()));
    plan.roulette /= continuation;
    path.throughput /= continuation;
    return plan.roulette < 1.0;
}

// Each further bounce costs two rays: one to find the surface, and one for its shadow.
fn plan_path(texel: vec2u, rays: f32) -> RoulettePlan {
    let continuation = round(32.0 * max(1.0 - 2.0 / rays, LEAST_CONTINUATION)) / 32.0;
    let start_chance = min(rays / RAYS_OF_A_PATH, 1.0);
    // Bayer's order within the block, moved on by the golden ratio in each frame.
    let mixed = texel.x ^ texel.y;
    let rank = ((mixed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (mixed & 2u) | ((texel.y & 2u) >> 1u);
    // Blocks differ in the low bits, or the longest paths would all come in the same few frames.
    let block = hash((texel.x >> 2u) | ((texel.y >> 2u) << 16u)) >> 4u;
    let random = f32(((rank << 28u) + block + frame.index * 0x9e3779b9u) >> 8u) / 16777216.0;
    return RoulettePlan(start_chance, continuation, random / start_chance);
}

fn pack_path(path: Path, plan: RoulettePlan, prelit_by: u32) -> PackedPathState {
    let magnitudes = pack_magnitudes(vec4f(path.pdf, 0.0, path.cone.width, 0.0));
    var normal = 0u;
    if any(path.normal != vec3f(0.0)) {
        let folded = pack_direction(path.normal);
        normal = max(((folded >> 8u) & 0xffu) | ((folded >> 16u) & 0xff00u), 1u);
    }
    let medium = media_of(path).x;
    let details = (path.ray.flags & 0xffu) | (path.bounces << 8u) | (prelit_by << 12u) | (u32(32.0 * plan.continuation) << 14u)
        | (u32(15.0 * saturate(path.cone.spread / WIDEST_CONE) + 0.5) << 19u) | ((magnitudes.y >> 7u) << 23u);
    return PackedPathState(
        path.ray.origin,
        pack_direction(path.ray.direction),
        pack_color(path.throughput),
        magnitudes.x | pack2x16unorm(vec2f(0.0, plan.roulette)),
        normal | (select(0u, medium + 1u, medium < 0xffffu) << 16u),
        details,
    );
}

fn unpack_path(packed: PackedPathState, sequence: Sampler) -> Path {
    let magnitudes = unpack_magnitudes(vec2u(packed.pdf_and_roulette, (packed.details >> 23u) << 7u));
    let ray = Ray(packed.origin, 0.0, unpack_direction(packed.direction), FAR, packed.details & 0xffu, sample_bits(sequence, 2u));
    var path = start_path(ray, Cone(magnitudes.z, WIDEST_CONE / 15.0 * f32(extractBits(packed.details, 19u, 4u))), sequence);
    path.throughput = unpack_color(packed.throughput);
    path.pdf = magnitudes.x;
    let normal = packed.normal_and_medium & 0xffffu;
    if normal != 0u {
        path.normal = unpack_direction(((normal & 0xffu) << 8u) | ((normal & 0xff00u) << 16u) | 0x00800080u);
    }
    path.bounces = extractBits(packed.details, 8u, 4u);
    path.prelit_by = extractBits(packed.details, 12u, 2u);
    mark_path(&path, PATH_SAMPLES_LIGHTS, !was_delta(path));
    @if(volumes) { path.media.x = (packed.normal_and_medium >> 16u) - 1u; }
    return path;
}
