// How much light gets from one point to another.

import package::bsdf::bsdf::{bsdf_prepare, bsdf_straight_through};
import package::core::math::NONE;
import package::core::ray::{Ray, beyond};
@if(polarized) import package::path::polarization::polarize_shadow;
import package::scene::material::resolve::resolve_material;
import package::scene::surface::surface_at;
import package::trace::candidate::skipped_glazing;
import package::trace::tracer::{trace_closest, trace_occluded};

// Light is taken to be lost after this many panes.
const MAX_PANES = 32u;

fn transmittance(ray: Ray) -> vec3f {
    skipped_glazing = false;
    return transmittance_of_traced(ray, trace_occluded(ray));
}

fn transmittance_of_traced(ray: Ray, occluded: bool) -> vec3f {
    if occluded {
        return vec3f(0.0);
    }
    @if(glazing)
    if skipped_glazing {
        return through_glazing(ray);
    }
    return vec3f(1.0);
}

// A second walk keeps materials out of the traversal loop, where they would slow every ray.
fn through_glazing(ray: Ray) -> vec3f {
    var kept = vec3f(1.0);
    var rest = ray;
    for (var pane = 0u; pane <= MAX_PANES && any(kept > vec3f(0.0)); pane++) {
        let hit = trace_closest(rest);
        if hit.instance == NONE {
            return kept;
        }
        let surface = surface_at(hit);
        let bsdf = bsdf_prepare(resolve_material(surface, -ray.direction, 0.0), -ray.direction);
        kept *= bsdf_straight_through(bsdf);
        @if(polarized) { kept *= polarize_shadow(surface, bsdf); }
        rest = beyond(rest, hit);
    }
    return vec3f(0.0);
}
