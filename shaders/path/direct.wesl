// Next-event estimation: the light that a vertex gets straight from a sampled light.

import package::bsdf::bsdf::bsdf_evaluate;
import package::core::math::FAR;
import package::core::ray::Ray;
import package::core::sampler::{DIMENSION_LIGHT, sample_bits, sample_pair};
import package::lights::lighting::{LightSample, mis_weight};
import package::lights::select::sample_lights;
@if(polarized) import package::path::polarization::polarize_value;
import package::path::state::{Path, vertex_dimension};
import package::path::throughput::{Throughput, apply_throughput, scale_throughput};
import package::path::vertex::{PathVertex, light_context};
import package::scene::surface_point::{SurfacePoint, leave_surface};

// A sampled light, still to be checked for shadow.
struct ShadowRay {
    ray: Ray,
    light: vec3f,
    bounces: u32,
}

fn is_lit(shadow: ShadowRay) -> bool {
    return any(shadow.light > vec3f(0.0));
}

fn sample_direct_light(path: Path, vertex: PathVertex) -> ShadowRay {
    let dimension = vertex_dimension(path, DIMENSION_LIGHT);
    let sample = sample_lights(light_context(vertex), sample_pair(path.sequence, dimension));
    if all(sample.weighted_radiance == vec3f(0.0)) {
        return ShadowRay();
    }
    let ray = shadow_ray(vertex.surface, sample.direction, sample.distance, sample_bits(path.sequence, dimension));
    return ShadowRay(ray, reflected_light(path.throughput, vertex, sample), path.bounces + 1u);
}

// What reaches the camera of a light sample, weighed against BSDF sampling.
fn reflected_light(throughput: Throughput, vertex: PathVertex, sample: LightSample) -> vec3f {
    @if(!polarized) let value = bsdf_evaluate(vertex.bsdf, sample.direction);
    @if(polarized) let value = polarize_value(throughput.polarization, vertex.surface, vertex.bsdf, sample.direction);
    return apply_throughput(scale_throughput(throughput, value.diffuse + value.specular), sample.weighted_radiance) * mis_weight(sample.pdf, value.pdf);
}

// Aims from the offset origin at the sampled point itself, or the ray could strike the light short of it.
fn shadow_ray(surface: SurfacePoint, direction: vec3f, distance: f32, seed: u32) -> Ray {
    let origin = leave_surface(surface, direction);
    if distance >= FAR {
        return Ray(origin, 0.0, direction, FAR, 0u, seed);
    }
    let offset = direction * distance + (surface.position - origin);
    return Ray(origin, 0.0, normalize(offset), length(offset), 0u, seed);
}
