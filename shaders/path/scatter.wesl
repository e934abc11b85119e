// Sends a path on from a vertex.

import package::bsdf::bsdf::{BsdfSample, LOBE_DELTA, LOBE_DIFFUSE, bsdf_sample};
import package::core::math::FAR;
import package::core::ray::{Hit, RAY_DIFFUSE, RAY_SEES_BACKDROP, RAY_SPECULAR, RAY_TAKES_ANY, Ray, beyond};
import package::core::sampler::{DIMENSION_DIRECTION, sample_bits, sample_pair};
import package::lights::lighting::lighting;
import package::lights::select::crosses_box;
@if(volumes) import package::path::medium::cross_boundary;
@if(polarized) import package::path::polarization::polarize_sample;
import package::path::shadow::MAX_PANES;
import package::path::state::{
    DELTA_PDF, Path, may_scatter, sees_backdrop, transport, vertex_choices, vertex_dimension, was_delta,
};
import package::path::throughput::{divide_throughput, scale_throughput, throughput_peak};
import package::path::vertex::{PathVertex, light_context};
import package::scene::surface_point::{SurfacePoint, leave_surface};

// Wider cones would average colours from unrelated parts of an atlas.
const WIDEST_CONE = 0.02;

// Chooses the next direction, and gives the path its weight.
fn sample_scattering(path: ptr<function, Path>, vertex: PathVertex) -> BsdfSample {
    let direction = sample_pair(path.sequence, vertex_dimension(*path, DIMENSION_DIRECTION));
    let sample = bsdf_sample(vertex.bsdf, vec3f(direction, vertex_choices(*path).x));
    @if(!polarized) let weight = sample.weight;
    @if(polarized) let weight = polarize_sample(path, vertex.surface, vertex.bsdf, sample);
    path.throughput = scale_throughput(path.throughput, weight);
    return sample;
}

// Returns whether the new ray can still find light.
fn scatter(path: ptr<function, Path>, vertex: PathVertex, sample: BsdfSample) -> bool {
    @if(volumes)
    if sample.transmitted && vertex.material.solid {
        cross_boundary(path, vertex.surface.material, vertex.material.front);
    }
    path.normal = light_context(vertex).normal;
    path.cone.width = vertex.beam_width;
    // The environment's light samples go through rough glass too, unless a backdrop hides it.
    @if(backdrop) let is_clear = sample.kind != LOBE_DIFFUSE;
    @if(!backdrop) let is_clear = sample.kind == LOBE_DELTA;
    let keeps_backdrop = sees_backdrop(*path) && sample.transmitted && is_clear && transport.glass_shows_backdrop != 0u;
    let may_find_light = spawn_ray(path, vertex.surface, sample);
    path.ray.flags |= select(0u, RAY_SEES_BACKDROP, keeps_backdrop);
    return may_find_light || keeps_backdrop;
}

fn spawn_ray(path: ptr<function, Path>, surface: SurfacePoint, sample: BsdfSample) -> bool {
    let seed = sample_bits(path.sequence, vertex_dimension(*path, DIMENSION_DIRECTION));
    path.ray = Ray(leave_surface(surface, sample.direction), 0.0, sample.direction, FAR, 0u, seed);
    @if(ray_masks) { path.ray.flags = select(RAY_SPECULAR, RAY_DIFFUSE, sample.kind == LOBE_DIFFUSE); }
    path.pdf = select(sample.pdf, DELTA_PDF, sample.kind == LOBE_DELTA);
    path.cone.spread = max(path.cone.spread, min(path.cone.spread + sample.spread, WIDEST_CONE));
    path.bounces++;
    path.panes = 0u;
    if may_scatter(*path) || crosses_box(path.ray, vec2f(0.0, FAR), lighting.emissive_low, lighting.emissive_high) {
        return true;
    }
    // Only the sky is left to find, so it does not matter what is in the way.
    path.ray.flags |= RAY_TAKES_ANY;
    @if(wide_suns) return true;
    @if(!wide_suns) return any(lighting.environment_color > vec3f(0.0));
}

// Passing a pane is no bounce: shadow rays do the same, so the last vertex's weights still hold.
fn pass_through(path: ptr<function, Path>, hit: Hit) -> bool {
    path.ray = beyond(path.ray, hit);
    path.panes++;
    return path.panes <= MAX_PANES;
}

// Returns whether the path survives.
fn russian_roulette(path: ptr<function, Path>, random: f32) -> bool {
    // Spared for longer after a mirror or glass, where a survivor's boost would brighten a caustic's sparks.
    if transport.russian_roulette == 0u || path.bounces < select(3u, 8u, was_delta(*path)) {
        return true;
    }
    let chance = min(3.0 * throughput_peak(path.throughput), 1.0);
    path.throughput = divide_throughput(path.throughput, max(chance, 1e-20));
    return random < chance;
}
