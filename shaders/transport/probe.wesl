// Questions about the scene that need no light: what a ray hits, and the output layers.

import package::material::bsdf::{bsdf_albedo, bsdf_prepare};
import package::material::resolve::resolve_material;
import package::math::{NONE, thread_index};
import package::scene::surface::surface_at;
import package::scene::view::{view, view_ray};
import package::trace::ray::{RAY_IGNORES_VIEW, Ray};
import package::trace::tracer::trace_closest;
import package::transport::camera::camera_path;
import package::transport::megakernel::batch;

struct CastHit {
    position: vec3f,
    distance: f32,
    normal: vec3f,
    instance: u32,
    uv: vec2f,
    triangle: u32,
}

struct LayerTexel {
    albedo_sum: vec3f,
    depth: f32,
    normal_sum: vec3f,
    instance: u32,
}

var<uniform> cast_count: u32;
var<storage> cast_rays: array<Ray>;
var<storage, read_write> cast_hits: array<CastHit>;
var<storage, read_write> layer_texels: array<LayerTexel>;

@compute @workgroup_size(64)
fn cast_ray(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= cast_count {
        return;
    }
    var ray = cast_rays[index];
    ray.flags |= RAY_IGNORES_VIEW;
    let hit = trace_closest(ray);
    cast_hits[index].instance = NONE;
    if hit.instance != NONE {
        let surface = surface_at(hit);
        cast_hits[index] = CastHit(surface.position, hit.distance, surface.normal, hit.instance, surface.uvs.xy, hit.triangle);
    }
}

// Albedo and normal are filtered like the picture, as a denoiser needs. Depth and instance cannot be averaged,
// and come from the pixel's centre.
@compute @workgroup_size(8, 8)
fn trace_layers(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2u(id.x, id.y + batch.first_row);
    if any(pixel >= view.size) {
        return;
    }
    var texel = layer_texels[pixel.y * view.size.x + pixel.x];
    if batch.first_sample == 0u {
        let ray = view_ray(view, vec2f(pixel) + 0.5, vec2f(0.0));
        let hit = trace_closest(ray);
        texel.depth = hit.distance * dot(ray.direction, view.forward);
        texel.instance = hit.instance;
    }
    for (var sample = batch.first_sample; sample < batch.end_sample; sample++) {
        let path = camera_path(pixel, sample);
        let hit = trace_closest(path.ray);
        if hit.instance != NONE {
            let material = resolve_material(surface_at(hit), -path.ray.direction, path.cone.width + path.cone.spread * hit.distance);
            let albedo = bsdf_albedo(bsdf_prepare(material, -path.ray.direction));
            texel.albedo_sum += saturate(albedo.diffuse + albedo.specular);
            texel.normal_sum += material.normal;
        }
    }
    layer_texels[pixel.y * view.size.x + pixel.x] = texel;
}
