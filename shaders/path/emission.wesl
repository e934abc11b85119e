// The light that a path finds by itself: on the surfaces that it hits, and along its rays.

import package::bsdf::bsdf::bsdf_emission_scale;
import package::core::math::NONE;
import package::core::ray::Hit;
import package::lights::lamp::sky_sun_radiance;
import package::lights::select::{found_emitter_weight, found_environment, found_lamps, found_suns};
import package::path::state::{Path, add_radiance, last_light_context, transport};
import package::path::throughput::apply_throughput;
import package::path::vertex::PathVertex;
import package::scene::material::record::{MATERIAL_UNLIT, material_is, materials};
import package::scene::material::resolve::emission_at;

// An unlit surface shows its colour and ends the path. Returns whether this is one.
fn add_unlit(path: ptr<function, Path>, vertex: PathVertex) -> bool {
    @if(unlit)
    if material_is(vertex.surface.material, MATERIAL_UNLIT) {
        add_radiance(path, path.bounces, apply_throughput(path.throughput, vertex.material.base_color));
        return true;
    }
    return false;
}

fn emitted_radiance(vertex: PathVertex) -> vec3f {
    @if(emitters || procedural) return emission_at(vertex.surface, vertex.bsdf.view) * bsdf_emission_scale(vertex.bsdf);
    @if(!emitters && !procedural) return vec3f(0.0);
}

// Weighs it against next-event estimation, which never aims at procedural surfaces.
fn add_surface_emission(path: ptr<function, Path>, hit: Hit, vertex: PathVertex) {
    @if(procedural)
    if any(vertex.surface.emission > vec3f(0.0)) {
        add_radiance(path, path.bounces, apply_throughput(path.throughput, emitted_radiance(vertex)));
    }
    @if(emitters)
    if !vertex.surface.is_procedural && any(materials[vertex.surface.material].emission > vec3f(0.0)) {
        let weight = found_emitter_weight(last_light_context(*path), path.pdf, path.ray.direction, hit, vertex.surface);
        add_radiance(path, path.bounces, apply_throughput(path.throughput, emitted_radiance(vertex) * weight));
    }
}

fn add_ray_emission(path: ptr<function, Path>, hit: Hit) {
    let ray = path.ray;
    let context = last_light_context(*path);
    var light = vec3f(0.0);
    // The camera sees no lamps.
    @if(wide_lamps)
    if path.bounces > 0u {
        light += found_lamps(context, path.pdf, ray, hit.distance);
    }
    if hit.instance == NONE {
        if path.bounces == 0u && path.panes == 0u && transport.transparent_background != 0u {
            path.alpha = 0.0;
            return;
        }
        light += found_environment(context, path.pdf, ray.direction);
        @if(sky_sun)
        if path.bounces == 0u {
            light += sky_sun_radiance(ray.direction);
        }
        @if(wide_suns)
        if path.bounces > 0u {
            light += found_suns(context, path.pdf, ray.direction);
        }
    }
    add_radiance(path, path.bounces, apply_throughput(path.throughput, light));
}
