// Where a path meets a surface.

import package::bsdf::bsdf::{Bsdf, bsdf_prepare, bsdf_transmits};
import package::core::ray::Hit;
import package::lights::lighting::LightSampleContext;
@if(volumes) import package::path::medium::travel_in_medium;
import package::path::state::{Path, was_delta};
import package::scene::material::parameters::Material;
import package::scene::material::resolve::resolve_material;
import package::scene::surface_point::SurfacePoint;
import package::scene::view::cone_width;

struct PathVertex {
    surface: SurfacePoint,
    material: Material,
    bsdf: Bsdf,
    // Of the ray cone.
    beam_width: f32,
}

fn new_vertex(surface: SurfacePoint, material: Material, toward_viewer: vec3f, beam_width: f32) -> PathVertex {
    return PathVertex(surface, material, bsdf_prepare(material, toward_viewer), beam_width);
}

// Takes the path through its medium to the hit. Returns false if the surface there is no boundary.
fn reach_vertex(path: ptr<function, Path>, hit: Hit, surface: SurfacePoint, vertex: ptr<function, PathVertex>) -> bool {
    let beam_width = cone_width(path.cone, hit.distance);
    var material = resolve_material(surface, -path.ray.direction, beam_width);
    @if(volumes)
    if !travel_in_medium(path, hit, surface.material, &material) {
        return false;
    }
    // Caustics keep their energy but lose their shape, which a few rays could only show as sparks.
    @if(blurs_caustics)
    if !was_delta(*path) && path.pdf < 2.0 && material.transmission == 0.0 {
        material.roughness = max(material.roughness, 0.5);
        material.clearcoat_roughness = max(material.clearcoat_roughness, 0.5);
    }
    *vertex = new_vertex(surface, material, -path.ray.direction, beam_width);
    return true;
}

fn light_context(vertex: PathVertex) -> LightSampleContext {
    return LightSampleContext(vertex.surface.position, select(vertex.material.geometric_normal, vec3f(0.0), bsdf_transmits(vertex.bsdf)));
}
