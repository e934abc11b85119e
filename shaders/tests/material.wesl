// Lets tests call the material model.

import package::bsdf::bsdf::{
    Bsdf, PART_SPECULAR, bsdf_albedo, bsdf_emission_scale, bsdf_evaluate, bsdf_is_delta, bsdf_prepare, bsdf_restrict,
    bsdf_sample, bsdf_straight_through, bsdf_transmits,
};
import package::core::math::thread_index;
import package::core::random::{hash_with, unit_float};
import package::scene::material::parameters::Material;

// A surface in the XY plane, seen from above.
struct TestedSurface {
    view: vec3f,
    roughness: f32,
    normal: vec3f,
    metallic: f32,
    base_color: vec3f,
    ior: f32,
    specular_color: vec3f,
    specular: f32,
    diffuse_transmission_color: vec3f,
    diffuse_transmission: f32,
    sheen_color: vec3f,
    sheen_roughness: f32,
    transmission: f32,
    solid: u32,
    front: u32,
    outside_ior: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    anisotropy: f32,
    iridescence: f32,
    iridescence_ior: f32,
    iridescence_thickness: f32,
    // Above PART_SPECULAR: the whole material.
    part: u32,
}

var<uniform> test_count: u32;
var<storage> tested_surfaces: array<TestedSurface>;
var<storage> tested_directions: array<vec4f>;
var<storage, read_write> test_results: array<vec4f>;

// Independent samples of the first surface.
@compute @workgroup_size(64)
fn test_material_samples(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < test_count {
        let seed = hash_with(7u, index);
        let random = vec3f(unit_float(hash_with(seed, 0u)), unit_float(hash_with(seed, 1u)), unit_float(hash_with(seed, 2u)));
        let sample = bsdf_sample(tested_bsdf(0u), random);
        test_results[2u * index] = vec4f(sample.direction, sample.pdf);
        test_results[2u * index + 1u] = vec4f(sample.weight, f32(sample.kind));
    }
}

// The first surface under light from each direction.
@compute @workgroup_size(64)
fn test_material_values(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < test_count {
        let value = bsdf_evaluate(tested_bsdf(0u), tested_directions[index].xyz);
        test_results[index] = vec4f(value.diffuse + value.specular, value.pdf);
    }
}

// Each surface in a white furnace, by a lattice of samples, and what it says of itself.
@compute @workgroup_size(64)
fn test_material_energies(@builtin(global_invocation_id) id: vec3u) {
    const COUNT = 4093u;
    let index = thread_index(id);
    if index >= test_count {
        return;
    }
    let bsdf = tested_bsdf(index);
    var reflected = vec3f(0.0);
    var transmitted = vec3f(0.0);
    for (var point = 0u; point < COUNT; point++) {
        let sample = bsdf_sample(bsdf, (vec3f(point * vec3u(1u, 1210u, 1542u) % COUNT) + 0.5) / f32(COUNT));
        reflected += select(sample.weight, vec3f(0.0), sample.transmitted);
        transmitted += select(vec3f(0.0), sample.weight, sample.transmitted);
    }
    let albedo = bsdf_albedo(bsdf);
    test_results[4u * index] = vec4f(reflected / f32(COUNT), f32(bsdf_is_delta(bsdf)));
    test_results[4u * index + 1u] = vec4f(transmitted / f32(COUNT), f32(bsdf_transmits(bsdf)));
    test_results[4u * index + 2u] = vec4f(albedo.diffuse + albedo.specular, 0.0);
    test_results[4u * index + 3u] = vec4f(bsdf_straight_through(bsdf), bsdf_emission_scale(bsdf).x);
}

fn tested_bsdf(index: u32) -> Bsdf {
    let given = tested_surfaces[index];
    let material = Material(
        given.base_color, given.metallic, given.roughness, given.ior, given.outside_ior,
        given.specular, given.specular_color, given.transmission, given.solid != 0u,
        given.diffuse_transmission, given.diffuse_transmission_color, given.clearcoat, given.clearcoat_roughness,
        given.sheen_color, given.sheen_roughness,
        given.iridescence, given.iridescence_ior, given.iridescence_thickness, given.anisotropy,
        vec3f(0.0, 0.0, 1.0), given.normal, given.normal, vec3f(1.0, 0.0, 0.0), given.front != 0u,
    );
    let bsdf = bsdf_prepare(material, given.view);
    if given.part <= PART_SPECULAR {
        return bsdf_restrict(bsdf, given.part);
    }
    return bsdf;
}
