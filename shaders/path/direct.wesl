// Next-event estimation: the light that a vertex gets straight from a sampled light.

import package::bsdf::bsdf::{BsdfValue, bsdf_evaluate};
import package::core::math::{FAR, luminance};
import package::core::random::{hash, unit_float};
import package::core::ray::{RAY_DIFFUSE, RAY_SPECULAR, Ray};
import package::core::sampler::{DIMENSION_LIGHT, sample_bits, sample_pair};
import package::lights::lighting::{LightSample, mis_weight};
import package::lights::select::sample_lights;
@if(polarized) import package::path::polarization::polarize_value;
import package::path::state::{Path, add_radiance, sees_backdrop, transport, vertex_dimension};
import package::path::throughput::{Throughput, apply_throughput, scale_throughput};
import package::path::vertex::{PathVertex, light_context};
import package::scene::surface_point::{SurfacePoint, leave_surface};

// A sampled light, still to be checked for shadow.
struct ShadowRay {
    ray: Ray,
    light: vec3f,
    bounces: u32,
    // What it takes from the path's alpha.
    @if(ground) transparency: f32,
}

fn is_lit(shadow: ShadowRay) -> bool {
    @if(ground) if shadow.transparency > 0.0 { return true; }
    return any(shadow.light > vec3f(0.0));
}

fn add_direct_light(path: ptr<function, Path>, shadow: ShadowRay, transmittance: vec3f) {
    add_radiance(path, shadow.bounces, shadow.light * transmittance);
    @if(ground) { path.alpha -= shadow.transparency * luminance(transmittance); }
}

fn sample_direct_light(path: Path, vertex: PathVertex) -> ShadowRay {
    let dimension = vertex_dimension(path, DIMENSION_LIGHT);
    let sample = sample_lights(light_context(vertex), sample_pair(path.sequence, dimension));
    var shadow: ShadowRay;
    if all(sample.weighted_radiance == vec3f(0.0)) {
        return shadow;
    }
    shadow.ray = shadow_ray(vertex.surface, sample.direction, sample.distance, sample_bits(path.sequence, dimension));
    shadow.bounces = path.bounces + 1u;
    var value = value_toward(path.throughput, vertex, sample.direction);
    // Through rough glass, the backdrop is in front of the environment and the suns.
    @if(backdrop)
    if sees_backdrop(path) && transport.glass_shows_backdrop != 0u && sample.distance >= FAR && dot(sample.direction, vertex.material.geometric_normal) < 0.0 {
        value.specular = vec3f(0.0);
    }
    // A highlight is a reflection, so what hides it is what reflections see.
    @if(ray_masks)
    if unit_float(hash(shadow.ray.seed)) * luminance(value.diffuse + value.specular) < luminance(value.specular) {
        shadow.ray.flags = RAY_SPECULAR;
    }
    shadow.light = weigh_light(path.throughput, value, sample);
    return shadow;
}

fn reflected_light(throughput: Throughput, vertex: PathVertex, sample: LightSample) -> vec3f {
    return weigh_light(throughput, value_toward(throughput, vertex, sample.direction), sample);
}

fn value_toward(throughput: Throughput, vertex: PathVertex, direction: vec3f) -> BsdfValue {
    @if(!polarized) return bsdf_evaluate(vertex.bsdf, direction);
    @if(polarized) return polarize_value(throughput.polarization, vertex.surface, vertex.bsdf, direction);
}

// What reaches the camera of a light sample, weighed against BSDF sampling.
fn weigh_light(throughput: Throughput, value: BsdfValue, sample: LightSample) -> vec3f {
    return apply_throughput(scale_throughput(throughput, value.diffuse + value.specular), sample.weighted_radiance) * mis_weight(sample.pdf, value.pdf);
}

// Aims from the offset origin at the sampled point itself, or the ray could strike the light short of it.
fn shadow_ray(surface: SurfacePoint, direction: vec3f, distance: f32, seed: u32) -> Ray {
    let origin = leave_surface(surface, direction);
    if distance >= FAR {
        return Ray(origin, 0.0, direction, FAR, RAY_DIFFUSE, seed);
    }
    let offset = direction * distance + (surface.position - origin);
    return Ray(origin, 0.0, normalize(offset), length(offset), RAY_DIFFUSE, seed);
}
