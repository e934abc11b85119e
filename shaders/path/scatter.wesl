// Sends a path on from a vertex.

import package::bsdf::bsdf::{BsdfSample, LOBE_DELTA, LOBE_DIFFUSE, LOBE_SHARP, bsdf_sample};
import package::core::math::FAR;
import package::core::ray::{Hit, RAY_DIFFUSE, RAY_SEES_BACKDROP, RAY_SPECULAR, RAY_TAKES_ANY, Ray, beyond};
import package::core::sampler::{DIMENSION_DIRECTION, sample_bits, sample_pair};
import package::lights::key_light::PRELIT_BY_NOTHING;
import package::lights::lighting::{CAUSTIC_PDF, lighting};
import package::lights::photon_grid::sends_photons;
import package::lights::select::crosses_box;
@if(guiding) import package::path::guiding::{guide_bounce, guided_weight};
@if(particles) import package::path::particles::sees_particles;
@if(polarized) import package::path::polarization::polarize_sample;
import package::path::state::{
    DELTA_PDF, MAX_PANES, PATH_GATHERS, PATH_IN_PANE, PATH_SAMPLED_PORTALS, PATH_SAMPLES_LIGHTS, PATH_WALKS, Path, mark_path,
    may_scatter, path_is, sees_backdrop, transport, vertex_choices, vertex_dimension, was_delta,
};
import package::path::throughput::{divide_throughput, multiply_throughput, scale_throughput, throughput_peak};
import package::path::vertex::{PathVertex, leaves_dense_medium, light_context};
import package::scene::surface_point::{SurfacePoint, leave_surface};

// Wider cones would average colours from unrelated parts of an atlas.
const WIDEST_CONE = 0.02;
// The steps that a random walk has left to get out, once it no longer scatters.
const WALK_SLACK = 64u;

// Chooses the next direction, and gives the path its weight.
fn sample_scattering(path: ptr<function, Path>, vertex: PathVertex) -> BsdfSample {
    return sample_lobe(path, vertex, vertex_choices(*path).x);
}

fn sample_lobe(path: ptr<function, Path>, vertex: PathVertex, choice: f32) -> BsdfSample {
    var direction = sample_pair(path.sequence, vertex_dimension(*path, DIMENSION_DIRECTION));
    @if(guiding) let guided = guide_bounce(*path, vertex, choice, direction);
    @if(guiding) { direction = min(guided.random, vec2f(1.0)); }
    let sample = bsdf_sample(vertex.bsdf, vec3f(direction, choice));
    @if(!polarized) let weight = sample.weight;
    @if(polarized) let weight = polarize_sample(path, vertex.surface, vertex.bsdf, sample);
    path.throughput = scale_throughput(path.throughput, weight);
    @if(guiding) { path.throughput = multiply_throughput(path.throughput, guided_weight(guided, vertex, sample)); }
    return sample;
}

// Returns whether the new ray can still find light.
fn scatter(path: ptr<function, Path>, vertex: PathVertex, sample: BsdfSample) -> bool {
    let before = *path;
    @if(volumes)
    if sample.transmitted {
        path.media = vertex.far_media;
    }
    path.normal = light_context(vertex).normal;
    path.cone.width = vertex.beam_width;
    // The environment's light samples go through rough glass too, unless a backdrop hides it.
    @if(backdrop) let is_clear = sample.kind != LOBE_DIFFUSE;
    @if(!backdrop) let is_clear = sample.kind == LOBE_DELTA;
    let keeps_backdrop = sees_backdrop(*path) && sample.transmitted && is_clear && transport.glass_shows_backdrop != 0u;
    var may_find_light = spawn_ray(path, vertex.surface, sample);
    @if(guiding) mark_path(path, PATH_SAMPLED_PORTALS, !leaves_dense_medium(before, vertex));
    @if(volumes) mark_path(path, PATH_IN_PANE, path_is(before, PATH_IN_PANE) && vertex.is_pane);
    @if(random_walks)
    if path_is(before, PATH_WALKS) && vertex.material.solid && !vertex.material.front {
        if !sample.transmitted {
            continue_walk(path, before);
            may_find_light = true;
        } else if sample.kind != LOBE_DIFFUSE && leaves_dense_medium(before, vertex) {
            path.pdf = CAUSTIC_PDF;
            path.normal = vec3f(0.0);
        }
    }
    // The last vertex's shadow ray went through this glass, so the two still share the light behind it.
    @if(blurs_caustics)
    if sample.transmitted && sample.kind != LOBE_DIFFUSE && path_is(before, PATH_SAMPLES_LIGHTS) {
        path.pdf = before.pdf;
        path.normal = before.normal;
        @if(realtime_paths) { path.prelit_by = before.prelit_by; }
    }
    path.ray.flags |= select(0u, RAY_SEES_BACKDROP, keeps_backdrop);
    return may_find_light || keeps_backdrop;
}

// A whole random walk counts as one bounce.
fn continue_walk(path: ptr<function, Path>, before: Path) {
    path.bounces = before.bounces;
    path.panes = before.panes + 1u;
    path.ray.flags &= ~RAY_TAKES_ANY;
    mark_path(path, PATH_WALKS, path.panes < MAX_PANES + WALK_SLACK);
}

// Whether photons bring the light that the path would find next by way of this material's sharp lobes.
fn ends_caustic(path: Path, material: u32) -> bool {
    return path_is(path, PATH_GATHERS) && sends_photons(material);
}

fn spawn_ray(path: ptr<function, Path>, surface: SurfacePoint, sample: BsdfSample) -> bool {
    let seed = sample_bits(path.sequence, vertex_dimension(*path, DIMENSION_DIRECTION));
    path.ray = Ray(leave_surface(surface, sample.direction), 0.0, sample.direction, FAR, 0u, seed);
    @if(ray_masks || ray_query) { path.ray.flags = select(RAY_SPECULAR, RAY_DIFFUSE, sample.kind == LOBE_DIFFUSE); }
    path.pdf = select(sample.pdf, DELTA_PDF, sample.kind == LOBE_DELTA);
    @if(caustics) {
        if sample.kind < LOBE_SHARP {
            mark_path(path, PATH_GATHERS, true);
        } else if ends_caustic(*path, surface.material) {
            path.pdf = CAUSTIC_PDF;
            path.normal = vec3f(0.0);
        }
    }
    mark_path(path, PATH_SAMPLES_LIGHTS, path_is(*path, PATH_SAMPLES_LIGHTS) || sample.kind < LOBE_DELTA);
    mark_path(path, PATH_WALKS, false);
    @if(guiding) mark_path(path, PATH_SAMPLED_PORTALS, false);
    @if(realtime_paths) { path.prelit_by = PRELIT_BY_NOTHING; }
    path.cone.spread = max(path.cone.spread, min(path.cone.spread + sample.spread, WIDEST_CONE));
    path.bounces++;
    path.panes = 0u;
    if may_scatter(*path) || crosses_box(path.ray, vec2f(0.0, FAR), lighting.emissive_low, lighting.emissive_high) {
        return true;
    }
    @if(particles) if sees_particles(*path) { return true; }
    // Only the sky is left to find, so it does not matter what is in the way.
    path.ray.flags |= RAY_TAKES_ANY;
    @if(wide_suns) if lighting.has_wide_suns != 0u { return true; }
    return any(lighting.environment_color > vec3f(0.0));
}

// Passing a pane is no bounce: shadow rays do the same, so the last vertex's weights still hold.
fn pass_through(path: ptr<function, Path>, hit: Hit) -> bool {
    path.ray = beyond(path.ray, hit);
    path.panes++;
    return path.panes <= MAX_PANES + WALK_SLACK;
}

// For a sample of `LOBE_STRAIGHT`.
fn pass_glass(path: ptr<function, Path>, hit: Hit, vertex: PathVertex) -> bool {
    @if(volumes) {
        if any(path.media != vertex.far_media) {
            mark_path(path, PATH_WALKS, false);
            mark_path(path, PATH_IN_PANE, vertex.is_pane && vertex.material.front);
        }
        path.media = vertex.far_media;
    }
    return pass_through(path, hit);
}

// Returns whether the path survives.
fn russian_roulette(path: ptr<function, Path>, random: f32) -> bool {
    // Spared for longer after a mirror or glass, where a survivor's boost would brighten a caustic's sparks.
    if transport.russian_roulette == 0u || path.bounces < select(3u, 8u, was_delta(*path)) {
        return true;
    }
    return survives_roulette(path, random);
}

fn survives_roulette(path: ptr<function, Path>, random: f32) -> bool {
    let chance = min(3.0 * throughput_peak(path.throughput), 1.0);
    path.throughput = divide_throughput(path.throughput, max(chance, 1e-20));
    return random < chance;
}
