// Lights each texel's layers directly, and starts a path from each. All light here is divided by the layer's modulation.

import package::bsdf::bsdf::{LOBE_STRAIGHT, bsdf_albedo, bsdf_restrict};
import package::core::math::{FAR, NONE, is_finite};
import package::core::ray::Ray;
import package::core::sampler::{DIMENSION_AMBIENT, DIMENSION_LIGHT, sample_bits, sample_pair};
import package::lights::key_light::{
    PRELIT_BY_ENVIRONMENT, PRELIT_BY_KEY_LIGHT, PRELIT_BY_NOTHING, key_light, key_light_is_in_panorama, sunless_share,
};
import package::lights::lighting::{LightSample, LightSampleContext, lighting};
import package::lights::panorama_sun::panorama_sun;
import package::lights::select::{
    GROUP_EMITTERS, GROUP_ENVIRONMENT, GROUP_LAMPS, GROUP_SUNS, choose_light, group_chances, sample_choice, shadow_flags,
};
import package::media::stack::{Media, MediumBoundary};
@if(volumes) import package::media::stack::find_boundary;
import package::path::counters::{count_non_finite_sample, count_rays};
import package::path::direct::{reflected_light, shadow_ray};
@if(volumes) import package::path::medium::set_indices;
import package::path::scatter::{sample_scattering, scatter};
import package::path::shadow::transmittance;
import package::path::state::{DELTA_PDF, radiance_scale, start_path, transport};
import package::path::tasks::{STEP_GROUP_SIZE, has_work_in_step, take_task, tiled_pixel, tiled_tasks};
import package::path::vertex::{PathVertex, light_context, media_toward, new_vertex};
import package::raster::ambient::{is_uniform_environment, sample_ambient};
import package::raster::unshadowed::unshadowed_light;
import package::realtime::frame::{
    KIND_PLAIN, KIND_REPLACED, LAYER_DIFFUSE, LAYER_SPECULAR, Lights, PART_WHOLE, PackedLights, frame, pack_lights,
    texel_index, texel_sampler, total_light, traits_kind, unpack_lights,
};
import package::realtime::inputs::{guides, main_layer, shading_points};
import package::realtime::paths::{PackedPathState, pack_path, plan_path};
import package::realtime::restir::{plain_choice_probability, reservoir_sample, written_reservoirs};
import package::realtime::shading_point::{
    point_beam_width, point_bounces, point_importance, point_media, point_part, point_surface, point_toward_viewer,
};
import package::scene::material::resolve::resolve_material;
import package::scene::surface::refined_along;
import package::scene::view::Cone;
import package::trace::candidate::blocked_by_chance;

// Its `pdf` is the one that scattered rays weigh themselves against.
struct GroupSample {
    light: LightSample,
    group: u32,
}

struct LightRay {
    ray: Ray,
    media: Media,
    // Of the light that gets through. 0 if there is no ray.
    scale: f32,
}

var<storage, read_write> first_light: array<PackedLights>;
var<storage, read_write> written_packed_paths: array<PackedPathState>;

var<private> light_rays: array<LightRay, SHADOW_RAYS>;
// What the far and the near light give to each layer.
var<private> unshadowed_lights: array<vec3f, 4>;
var<private> far_light_is_soft: bool;
// For each layer: that of the blurred environment, and that of the first sample.
var<private> ambient_lights: array<mat2x3f, 2>;

// Keeps every channel's light defined, even where the surface reflects none of it: neighbours may.
const DARKEST_ALBEDO = 0.004;

// The far and the near lights each get a shadow ray, or a sun behind a wall would take them all. The raster mode has
// two more for each layer's image-based light.
const FAR_LIGHT = 0u;
const NEAR_LIGHT = 1u;
const AMBIENT_LIGHT = 2u;
@if(raster_mode) const SHADOW_RAYS = 6u;
@if(!raster_mode) const SHADOW_RAYS = 2u;

@compute @workgroup_size(STEP_GROUP_SIZE)
fn light_directly(@builtin(workgroup_id) group: vec3u) {
    for (var task = take_task(tiled_tasks(frame.grid)); has_work_in_step(task != NONE); task = take_task(tiled_tasks(frame.grid))) {
        let texel = tiled_pixel(task, frame.grid);
        if all(texel < frame.grid) {
            light_texel(texel);
        }
    }
    count_rays(group.x);
}

fn light_texel(texel: vec2u) {
    var layer = LAYER_DIFFUSE;
    while layer <= LAYER_SPECULAR {
        var lights: array<mat2x3f, 2>;
        var last = layer;
        if is_lit_layer(texel, layer) {
            // Two parts of one surface share their light samples.
            let hit = shading_points[texel_index(texel, layer)].hit;
            if is_lit_layer(texel, LAYER_SPECULAR) && all(shading_points[texel_index(texel, LAYER_SPECULAR)].hit == hit) {
                last = LAYER_SPECULAR;
            }
            shade_layers(texel, layer, last);
            lights = shadowed_lights(texel, layer, last);
        } else {
            written_packed_paths[texel_index(texel, layer)] = PackedPathState();
        }
        for (; layer <= last; layer++) {
            write_light(texel_index(texel, layer), lights[layer]);
        }
    }
}

fn is_lit_layer(texel: vec2u, layer: u32) -> bool {
    let index = texel_index(texel, layer);
    return guides[index].traits != 0u && point_bounces(shading_points[index]) < transport.bounces;
}

fn write_light(index: u32, found: mat2x3f) {
    var light = Lights(vec4f(found[0], 0.0), vec4f(found[1], 0.0)) * (1.0 / f32(frame.rounds));
    if !is_finite(total_light(light).rgb) {
        light = Lights();
        count_non_finite_sample();
    }
    if frame.round > 0u {
        light += unpack_lights(first_light[index]);
    }
    first_light[index] = pack_lights(light);
}

// Fills `light_rays` and starts the paths. No ray is traced here, as the material takes most of a thread's registers.
fn shade_layers(texel: vec2u, first: u32, last: u32) {
    let media = point_media(shading_points[texel_index(texel, first)]);
    var boundary = MediumBoundary(media, media, true);
    let whole = vertex_at(texel_index(texel, first), &boundary);
    let context = light_context(whole);
    var prelit_by = select(PRELIT_BY_NOTHING, PRELIT_BY_KEY_LIGHT, traits_kind(guides[texel_index(texel, first)].traits) == KIND_PLAIN);
    @if(raster_mode) { prelit_by = select(PRELIT_BY_ENVIRONMENT, PRELIT_BY_NOTHING, prelit_by == PRELIT_BY_NOTHING); }
    let far = sample_far_light(texel, first, context, prelit_by);
    let near = sample_near_light(texel, first, context);
    light_rays[FAR_LIGHT] = aim_light_ray(far, whole, boundary.near, context, sample_bits(texel_sampler(texel, first), FAR_LIGHT));
    light_rays[NEAR_LIGHT] = aim_light_ray(near, whole, boundary.near, context, sample_bits(texel_sampler(texel, first), NEAR_LIGHT));
    // Without its sun, the environment casts no sharp shadow, and is filtered as widely as bounced light.
    far_light_is_soft = far.group == GROUP_ENVIRONMENT && prelit_by != PRELIT_BY_NOTHING
        && (prelit_by == PRELIT_BY_ENVIRONMENT || key_light_is_in_panorama());

    for (var layer = first; layer <= last; layer++) {
        let part = point_part(shading_points[texel_index(texel, layer)]);
        var vertex = whole;
        if part != PART_WHOLE {
            vertex.bsdf = bsdf_restrict(vertex.bsdf, part);
        }
        let albedo = bsdf_albedo(vertex.bsdf);
        var modulations = mat2x3f(albedo.diffuse + albedo.specular, albedo.diffuse + albedo.specular);
        @if(raster_mode) var ambient = vec3f(0.0);
        @if(raster_mode) { ambient_lights[layer] = mat2x3f(); }
        @if(raster_mode)
        if prelit_by != PRELIT_BY_NOTHING {
            let open = unshadowed_light(vertex);
            modulations = mat2x3f(open.direct.diffuse + open.direct.specular, open.ambient_shape.diffuse + open.ambient_shape.specular);
            ambient = open.ambient.diffuse + open.ambient.specular;
        }
        let demodulation = reciprocal_or_zero(modulations[1]);
        for (var number = FAR_LIGHT; number <= NEAR_LIGHT; number++) {
            var sample = near.light;
            if number == FAR_LIGHT {
                sample = far.light;
            }
            var reflected = vec3f(0.0);
            if any(sample.weighted_radiance > vec3f(0.0)) {
                let is_soft = number == FAR_LIGHT && far_light_is_soft;
                reflected = reflected_light(vec3f(1.0), vertex, sample) * reciprocal_or_zero(select(modulations[0], modulations[1], is_soft));
            }
            unshadowed_lights[2u * number + layer] = reflected;
        }
        @if(raster_mode)
        for (var turn = 0u; turn < 2u; turn++) {
            let number = AMBIENT_LIGHT + 2u * layer + turn;
            light_rays[number].scale = 0.0;
            if any(ambient > vec3f(0.0)) {
                let sequence = texel_sampler(texel, layer);
                let sample = GroupSample(sample_ambient(vertex.bsdf, sequence, DIMENSION_AMBIENT + AMBIENT_LIGHT + turn), GROUP_ENVIRONMENT);
                light_rays[number] = aim_light_ray(sample, whole, boundary.near, context, sample_bits(sequence, AMBIENT_LIGHT + turn));
                if turn == 0u {
                    ambient_lights[layer] = mat2x3f(ambient * demodulation, sample.light.weighted_radiance * demodulation);
                }
            }
        }
        written_packed_paths[texel_index(texel, layer)] = start_indirect_path(texel, layer, vertex, boundary.near, context, demodulation, prelit_by);
    }
    light_rays[FAR_LIGHT].scale *= f32(any(far.light.weighted_radiance > vec3f(0.0)));
    light_rays[NEAR_LIGHT].scale *= f32(any(near.light.weighted_radiance > vec3f(0.0)));
}

// Traces `light_rays`. Returns each layer's direct light and its soft light.
fn shadowed_lights(texel: vec2u, first: u32, last: u32) -> array<mat2x3f, 2> {
    var visibilities: array<vec3f, SHADOW_RAYS>;
    for (var number = FAR_LIGHT; number < SHADOW_RAYS; number++) {
        var is_wanted = light_rays[number].scale > 0.0;
        @if(raster_mode)
        if number >= AMBIENT_LIGHT {
            let layer = (number - AMBIENT_LIGHT) / 2u;
            is_wanted &= layer >= first && layer <= last && (number % 2u == 0u || !is_uniform_environment());
        }
        blocked_by_chance = false;
        var visible = vec3f(0.0);
        if is_wanted {
            visible = transmittance(light_rays[number].ray, light_rays[number].media) * light_rays[number].scale;
        }
        visibilities[number] = visible;
        // A shadowed sample is not worth keeping. But dropping one that chance has blocked would dim its light twice.
        @if(lamps || emitters)
        if number == NEAR_LIGHT && has_reservoir(texel, first) && all(visible == vec3f(0.0)) && !blocked_by_chance {
            written_reservoirs[texel_index(texel, 0u)].unbiased_contribution_weight = 0.0;
        }
    }
    var lights: array<mat2x3f, 2>;
    for (var layer = first; layer <= last; layer++) {
        let far = unshadowed_lights[2u * FAR_LIGHT + layer] * visibilities[FAR_LIGHT];
        let near = unshadowed_lights[2u * NEAR_LIGHT + layer] * visibilities[NEAR_LIGHT];
        var soft = far * f32(far_light_is_soft);
        // The blurred environment has no noise, but is right only in the open, where both rays get through.
        @if(raster_mode) {
            let is_open = is_uniform_environment() || any(visibilities[AMBIENT_LIGHT + 2u * layer + 1u] > vec3f(0.0));
            soft += select(ambient_lights[layer][1], ambient_lights[layer][0], is_open) * visibilities[AMBIENT_LIGHT + 2u * layer];
        }
        lights[layer] = mat2x3f(near + far * f32(!far_light_is_soft), soft);
    }
    return lights;
}

fn reciprocal_or_zero(value: vec3f) -> vec3f {
    return select(vec3f(0.0), 1.0 / max(value, vec3f(1e-20)), value > vec3f(0.0));
}

fn vertex_at(index: u32, boundary: ptr<function, MediumBoundary>) -> PathVertex {
    let point = shading_points[index];
    let toward_viewer = point_toward_viewer(point);
    var surface = point_surface(point);
    if traits_kind(guides[index].traits) != KIND_REPLACED {
        surface = refined_along(surface, guides[index].position, -toward_viewer);
    }
    var material = resolve_material(surface, toward_viewer, point_beam_width(point));
    material.base_color = max(material.base_color, vec3f(DARKEST_ALBEDO));
    @if(volumes)
    if material.solid {
        *boundary = find_boundary(boundary.near, surface, material.front, NONE);
        set_indices(&material, surface.material, *boundary, 0.0);
    }
    var vertex = new_vertex(surface, material, toward_viewer, point_beam_width(point));
    @if(volumes) { vertex.far_media = boundary.far; }
    return vertex;
}

// Of the suns and the environment, less what the vertex is prelit by.
fn sample_far_light(texel: vec2u, layer: u32, context: LightSampleContext, prelit_by: u32) -> GroupSample {
    var sample: GroupSample;
    @if(suns || panorama) {
        let skipped_sun = select(key_light.lamp, NONE, prelit_by == PRELIT_BY_NOTHING);
        var chances = group_chances(context).xy;
        chances.x *= f32(skipped_sun == NONE || lighting.sun_count > 1u);
        // Image-based light lacks the panorama's sun.
        let has_lesser_sun = any(panorama_sun.irradiance > vec3f(0.0)) && !key_light_is_in_panorama();
        chances.y *= f32(prelit_by != PRELIT_BY_ENVIRONMENT || has_lesser_sun);
        sample = sample_groups(vec4f(chances, 0.0, 0.0), context, texel, layer, skipped_sun);
        @if(panorama)
        if sample.group == GROUP_ENVIRONMENT && sample.light.pdf > 0.0 {
            if prelit_by == PRELIT_BY_ENVIRONMENT {
                sample.light.weighted_radiance *= 1.0 - sunless_share(sample.light.direction);
                sample.light.pdf = 0.0;
            } else if prelit_by == PRELIT_BY_KEY_LIGHT && key_light_is_in_panorama() {
                sample.light.weighted_radiance *= sunless_share(sample.light.direction);
            }
        }
    }
    return sample;
}

// Without lamps or emitters, no pass has filled the reservoirs.
fn has_reservoir(texel: vec2u, layer: u32) -> bool {
    return layer == main_layer(texel) && (lighting.lamp_root & lighting.emitter_root) != NONE;
}

fn sample_near_light(texel: vec2u, layer: u32, context: LightSampleContext) -> GroupSample {
    var sample = GroupSample(LightSample(), GROUP_LAMPS);
    @if(lamps || emitters)
    if has_reservoir(texel, layer) {
        let reservoir = written_reservoirs[texel_index(texel, 0u)];
        if reservoir.unbiased_contribution_weight > 0.0 {
            sample = GroupSample(reservoir_sample(reservoir, context.position), select(GROUP_EMITTERS, GROUP_LAMPS, reservoir.triangle == NONE));
            sample.light.weighted_radiance *= reservoir.unbiased_contribution_weight;
        }
        if sample.light.pdf > 0.0 {
            sample.light.pdf *= max(plain_choice_probability(reservoir, context), 1e-20);
        }
    } else {
        sample = sample_groups(vec4f(0.0, 0.0, group_chances(context).zw), context, texel, layer, NONE);
    }
    return sample;
}

fn sample_groups(chances: vec4f, context: LightSampleContext, texel: vec2u, layer: u32, skipped_sun: u32) -> GroupSample {
    let share = chances.x + chances.y + chances.z + chances.w;
    var choice = choose_light(chances / max(share, 1e-30), context, sample_pair(texel_sampler(texel, layer), DIMENSION_LIGHT));
    choice.probability *= f32(choice.group != GROUP_SUNS || choice.index != skipped_sun);
    var sample = sample_choice(choice, context.position);
    sample.pdf *= share;
    return GroupSample(sample, choice.group);
}

fn aim_light_ray(sample: GroupSample, vertex: PathVertex, media: Media, context: LightSampleContext, seed: u32) -> LightRay {
    let light = sample.light;
    var ray = shadow_ray(vertex.surface, light.direction, light.distance, seed);
    ray.flags |= shadow_flags(sample.group);
    let start = media_toward(media, vertex, light.direction);
    let scale = select(radiance_scale(start), 1.0, sample.group == GROUP_EMITTERS);
    return LightRay(ray, start, select(scale, 0.0, dot(light.direction, context.normal) < 0.0));
}

// `context` is that of the whole material, whose lights the path's ray is weighed against.
fn start_indirect_path(
    texel: vec2u, layer: u32, vertex: PathVertex, media: Media, context: LightSampleContext, demodulation: vec3f, prelit_by: u32,
) -> PackedPathState {
    let plan = plan_path(texel, frame.path_rays * ray_share(texel, layer));
    if plan.roulette >= 1.0 {
        return PackedPathState();
    }
    var path = start_path(Ray(), Cone(), texel_sampler(texel, layer));
    @if(volumes) { path.media = media; }
    let sample = sample_scattering(&path, vertex);
    // Passing a pane is no bounce.
    path.bounces = point_bounces(shading_points[texel_index(texel, layer)]) - u32(sample.kind == LOBE_STRAIGHT);
    path.throughput = path.throughput * demodulation / plan.start_chance;
    if !scatter(&path, vertex, sample) {
        return PackedPathState();
    }
    path.normal = context.normal;
    path.pdf = select(path.pdf, DELTA_PDF, sample.kind == LOBE_STRAIGHT);
    return pack_path(path, plan, prelit_by);
}

// By how much each layer shows, and a little more for a faint one.
fn ray_share(texel: vec2u, layer: u32) -> f32 {
    var needs: array<f32, 2>;
    for (var each = LAYER_DIFFUSE; each <= LAYER_SPECULAR; each++) {
        if guides[texel_index(texel, each)].traits != 0u {
            needs[each] = pow(point_importance(shading_points[texel_index(texel, each)]) + 1e-3, 0.8);
        }
    }
    return needs[layer] / (needs[0] + needs[1]);
}
