// Emissive triangles as lights.

import package::core::math::NONE;
import package::core::ray::{Hit, RAY_DIFFUSE, RAY_SPECULAR};
import package::lights::lighting::LightSample;
@if(textured_emitters) import package::lights::warp::{warp_density, warp_root, warp_to_emission};
import package::scene::geometry::instances;
import package::scene::material::resolve::{emission_at, opacity_at};
import package::scene::surface::triangle_surface;
import package::scene::surface_point::{SurfacePoint, leave_surface};

// The leaf in `light_nodes` of each emissive triangle, or NONE for one too dark to aim at.
@table var<storage> emitter_leaves: array<u32>;

fn sample_emitter(instance: u32, triangle: u32, origin: vec3f, random: vec2f) -> LightSample {
    let point = point_on_emitter(instance, triangle, random);
    let surface = triangle_surface(Hit(0.0, instance, triangle, point.xy));
    let offset = leave_surface(surface, origin - surface.position) - origin;
    let distance = length(offset);
    let direction = offset / distance;
    let pdf = point.z * emitter_pdf(surface, direction, distance);
    if !(pdf > 0.0 && distance > 0.0) {
        return LightSample();
    }
    var radiance = emission_at(surface, -direction);
    @if(cut_outs)
    radiance *= opacity_at(surface);
    return LightSample(direction, distance * 0.9999, radiance / pdf, select(pdf, 0.0, is_only_sampled(instance)));
}

// Barycentrics, and how much likelier they are than even samples would make them.
fn point_on_emitter(instance: u32, triangle: u32, random: vec2f) -> vec3f {
    @if(textured_emitters)
    if warp_root(instance, triangle) != NONE {
        let point = warp_to_emission(instance, triangle, random);
        let root = sqrt(point.x);
        return vec3f(root * point.y, root - root * point.y, point.z);
    }
    // It keeps strata compact. Heitz 2019, "A Low-Distortion Map Between Triangle and Square"
    return vec3f(random - 0.5 * min(random.x, random.y), 1.0);
}

// Some scattered rays pass through it, so light samples must bring all its light.
fn is_only_sampled(instance: u32) -> bool {
    @if(ray_masks) return (instances[instance].hidden_from & (RAY_DIFFUSE | RAY_SPECULAR)) != 0u;
    @if(!ray_masks) return false;
}

// How much likelier `sample_emitter` makes a point than even samples would.
fn emitter_density(hit: Hit) -> f32 {
    @if(textured_emitters) {
        let root = hit.barycentrics.x + hit.barycentrics.y;
        return warp_density(hit.instance, hit.triangle, vec2f(root * root, hit.barycentrics.x / max(root, 1e-20)));
    }
    @if(!textured_emitters) return 1.0;
}

// Of even samples over the triangle, per steradian.
fn emitter_pdf(surface: SurfacePoint, direction: vec3f, distance: f32) -> f32 {
    return distance * distance / max(surface.area * abs(dot(surface.geometric_normal, direction)), 1e-25);
}
