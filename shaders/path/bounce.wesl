// Advances a path by one vertex.

import package::bsdf::bsdf::{LOBE_STRAIGHT, bsdf_is_delta};
import package::core::math::NONE;
import package::core::ray::Hit;
import package::lights::lighting::LightSampleContext;
import package::path::caustics::gather_on_surface;
@if(crystals) import package::path::crystal::{CRYSTAL_GOES_ON, CRYSTAL_PASSED, meet_crystal};
import package::path::direct::{
    ChosenLight, ShadowRay, add_direct_light, is_lit, light_surface, sample_path_light, shadow_media, surface_light_context,
};
import package::path::emission::{add_ray_emission, add_surface_emission, add_unlit};
import package::path::flight::{Flight, finish_flight, sample_flight};
import package::path::ground::meet_ground;
@if(particles) import package::path::particles::cross_particles;
@if(realtime_paths) import package::path::radiance_cache::ends_in_cache;
import package::path::scatter::{pass_glass, pass_through, russian_roulette, sample_scattering, scatter};
import package::path::shadow::transmittance;
import package::path::state::{Path, may_scatter, sees_backdrop, vertex_choices};
import package::path::throughput::throughput_peak;
import package::path::vertex::{PathVertex, leaves_dense_medium, reach_vertex};
import package::path::volume_vertex::scatter_in_medium;
import package::scene::geometry::instances;
import package::scene::surface::surface_along;
import package::trace::candidate::ends_search;
import package::trace::tracer::trace_closest;

// Returns whether the path goes on.
fn bounce(path: ptr<function, Path>) -> bool {
    return bounce_at(path, trace_closest(path.ray));
}

fn bounce_at(path: ptr<function, Path>, hit: Hit) -> bool {
    var shadow: ShadowRay;
    let goes_on = shade(path, hit, &shadow);
    if is_lit(shadow) {
        add_direct_light(path, shadow, transmittance(shadow.ray, shadow_media(shadow)));
    }
    return goes_on;
}

// All of a bounce but its rays. The shadow ray is left to the caller, so that the material's registers are free
// by the time that it is traced.
fn shade(path: ptr<function, Path>, hit: Hit, shadow: ptr<function, ShadowRay>) -> bool {
    @if(particles) cross_particles(path, hit);
    var flight = Flight(false, hit.distance);
    @if(fog || random_walks)
    if hit.instance == NONE || !ends_search(path.ray, instances[hit.instance].flags) {
        flight = sample_flight(path, hit, false);
    }
    @if(ground)
    if !flight.scatters && hit.instance == NONE && sees_backdrop(*path) {
        return meet_ground(path, hit, shadow);
    }
    // Vertices on surfaces and in media share the code of the lights, as a warp mostly has both kinds.
    add_ray_emission(path, Hit(flight.distance, select(hit.instance, 0u, flight.scatters), hit.triangle, hit.barycentrics));
    if select(hit.instance == NONE || ends_search(path.ray, instances[hit.instance].flags), !may_scatter(*path), flight.scatters) {
        return false;
    }
    @if(random_walks) finish_flight(path, flight);
    @if(fog && !random_walks) if flight.scatters { finish_flight(path, flight); }
    var vertex: PathVertex;
    var context = LightSampleContext(path.ray.origin + path.ray.direction * flight.distance, vec3f(0.0));
    var samples_light = flight.scatters;
    if !flight.scatters {
        let surface = surface_along(path.ray, hit);
        @if(crystals) {
            let outcome = meet_crystal(path, hit, surface);
            if outcome != CRYSTAL_PASSED {
                return outcome == CRYSTAL_GOES_ON;
            }
        }
        if !reach_vertex(path, hit, surface, &vertex) {
            return pass_through(path, hit);
        }
        if add_unlit(path, vertex) {
            return false;
        }
        add_surface_emission(path, hit, vertex);
        @if(realtime_paths)
        if ends_in_cache(path, hit, vertex) {
            return false;
        }
        samples_light = may_scatter(*path) && (!bsdf_is_delta(vertex.bsdf) || leaves_dense_medium(*path, vertex));
        context = surface_light_context(*path, vertex);
    }
    var chosen: ChosenLight;
    if samples_light {
        chosen = sample_path_light(*path, context);
    }
    @if(fog || random_walks)
    if flight.scatters {
        return scatter_in_medium(path, flight, chosen, shadow);
    }
    if samples_light {
        @if(caustics) gather_on_surface(path, hit, vertex);
        *shadow = light_surface(*path, vertex, chosen);
    }

    let roulette = vertex_choices(*path).y;
    let sample = sample_scattering(path, vertex);
    var goes_on = false;
    if sample.kind == LOBE_STRAIGHT {
        goes_on = pass_glass(path, hit, vertex);
    } else if may_scatter(*path) {
        goes_on = scatter(path, vertex, sample) && russian_roulette(path, roulette);
    }
    return goes_on && throughput_peak(path.throughput) > 0.0;
}
