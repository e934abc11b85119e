// A path's vertex in fog, or inside a solid that scatters.

import package::bsdf::bsdf::{BsdfSample, BsdfValue, LOBE_DIFFUSE, WIDEST_SPREAD};
import package::bsdf::specular::MATCHED_INDEX;
import package::bsdf::stokes::unpolarized;
import package::core::math::{FAR, NONE, min_component};
import package::core::sampler::{DIMENSION_DIRECTION, sample_pair};
import package::media::phase::{phase_function, sample_phase};
import package::media::stack::medium_scattering;
import package::path::caustics::gather_in_medium;
import package::path::direct::{ChosenLight, ShadowRay, aim_shadow, weigh_light};
import package::path::flight::{Flight, anisotropy_of};
import package::path::polarization::shadow_polarization;
import package::path::scatter::{continue_walk, spawn_ray, survives_roulette};
import package::path::state::{PATH_WALKS, Path, mark_path, media_of, path_is, vertex_choices, vertex_dimension};
import package::scene::material::record::materials;
import package::scene::surface_point::SurfacePoint;
import package::scene::view::cone_width;

// Returns whether the path goes on.
fn scatter_in_medium(path: ptr<function, Path>, flight: Flight, chosen: ChosenLight, shadow: ptr<function, ShadowRay>) -> bool {
    let before = *path;
    let anisotropy = anisotropy_of(media_of(before).x);
    var point: SurfacePoint;
    point.position = path.ray.origin + path.ray.direction * flight.distance;
    let random = sample_pair(path.sequence, vertex_dimension(before, DIMENSION_DIRECTION));
    let direction = sample_phase(anisotropy, path.ray.direction, random);
    @if(polarized) {
        path.throughput.polarization = unpolarized(direction);
        shadow_polarization = path.throughput.polarization;
    }
    @if(caustics) gather_in_medium(path, point.position, anisotropy);
    *shadow = light_medium(*path, point, anisotropy, chosen);

    path.normal = vec3f(0.0);
    path.cone.width = cone_width(path.cone, flight.distance);
    let pdf = phase_function(anisotropy, dot(before.ray.direction, direction));
    var goes_on = spawn_ray(path, point, BsdfSample(direction, vec3f(1.0), pdf, LOBE_DIFFUSE, false, WIDEST_SPREAD));
    // The realtime mode has a budget of rays, so there every step is a bounce.
    @if(!blurs_caustics) {
        mark_path(path, PATH_WALKS, true);
        if path_is(before, PATH_WALKS) {
            continue_walk(path, before);
            goes_on = true;
        }
    }
    return goes_on && survives_roulette(path, vertex_choices(before).y);
}

fn light_medium(path: Path, point: SurfacePoint, anisotropy: f32, chosen: ChosenLight) -> ShadowRay {
    let sample = chosen.sample;
    if all(sample.weighted_radiance == vec3f(0.0)) || is_walled_off(media_of(path).x, sample.distance) {
        return ShadowRay();
    }
    var value: BsdfValue;
    value.pdf = phase_function(anisotropy, dot(path.ray.direction, sample.direction));
    value.diffuse = vec3f(value.pdf);
    var shadow = aim_shadow(path, point, media_of(path), chosen.choice, sample);
    shadow.light *= weigh_light(path.throughput, value, sample);
    return shadow;
}

// Spares a long walk the shadow rays that its boundary would stop, or its medium swallow.
fn is_walled_off(medium: u32, distance: f32) -> bool {
    if medium == NONE || (materials[medium].transmission > 0.0 && abs(materials[medium].ior - 1.0) < MATCHED_INDEX) {
        return false;
    }
    return distance >= FAR || min_component(medium_scattering(medium) + materials[medium].absorption) * distance > 12.0;
}
