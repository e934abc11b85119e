// Integrates the lobes into the tables that `bsdf/albedo` reads.

import package::bsdf::albedo::{
    ALBEDO_AZIMUTHS, ALBEDO_ETAS, ALBEDO_SIDE, ALBEDO_STRENGTHS, ALBEDO_VOLUME_SIDE, critical_cosine,
};
import package::bsdf::fresnel::{exact_rise, refracted_cosine, refracted_direction, schlick_rise};
import package::bsdf::microfacet::{GRAZING_COSINE, Microfacets, isotropic_microfacets, sample_facet, unshadowed_share};
@if(anisotropy) import package::bsdf::microfacet::anisotropic_microfacets;
import package::bsdf::sheen::{SMOOTHEST_SHEEN, sheen_lobe};
import package::core::math::{PI, TAU, on_circle, square};

const TABLE_NORMAL = vec3f(0.0, 0.0, 1.0);

var surface_table: texture_storage_2d<rgba16float, write>;
var volume_table: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn tabulate_surfaces(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2f(id.xy) / f32(ALBEDO_SIDE - 1u);
    let view = table_view(place.x, 1.0);
    let reflection = integrate_reflection(isotropic_microfacets(TABLE_NORMAL, place.y), view, 233u);
    // Sheen's albedo grows without bound toward the horizon, and this product does not.
    let sheen = view.z * integrate_sheen(mix(SMOOTHEST_SHEEN, 1.0, place.y), view);
    textureStore(surface_table, id.xy, vec4f(reflection, sheen, 0.0));
}

@compute @workgroup_size(8, 8)
fn tabulate_glass(@builtin(global_invocation_id) id: vec3u) {
    const COUNT = 610u;
    let place = vec3f(id) / vec3f(vec3u(ALBEDO_VOLUME_SIDE, ALBEDO_VOLUME_SIDE, ALBEDO_ETAS) - 1u);
    let facets = isotropic_microfacets(TABLE_NORMAL, place.y);
    let root = clamp(2.0 * place.z - 1.0, -0.99, 0.99);
    let eta = (1.0 + root * abs(root)) / (1.0 - root * abs(root));
    let critical = critical_cosine(eta);
    let below = critical * square(sin(PI * min(place.x, 0.5)));
    let above = (1.0 - critical) * square(max(2.0 * place.x - 1.0, 0.0));
    let view = table_view(sqrt(below + above), 1.0);

    var sum = vec3f(0.0);
    for (var index = 0u; index < COUNT; index++) {
        let point = lattice_point(index, COUNT);
        // The lobe is symmetric about the plane of the view, so half a turn covers it.
        let facet = sample_facet(facets, view, point.xy * vec2f(1.0, 0.5));
        let reflected = escaping_share(facets, view, reflect(-view, facet), 1.0);
        let cosine = dot(view, facet);
        let inner_cosine = refracted_cosine(cosine, eta);
        if inner_cosine == 0.0 {
            sum.x += point.z * reflected;
        } else {
            let refracted = escaping_share(facets, view, refracted_direction(view, facet, eta), -1.0);
            let rise = exact_rise(cosine, inner_cosine, eta);
            sum += point.z * vec3f(refracted, (reflected - refracted) * vec2f(1.0 - rise, rise));
        }
    }
    textureStore(volume_table, id, vec4f(sum, 0.0));
}

@if(anisotropy)
@compute @workgroup_size(8, 8)
fn tabulate_anisotropy(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2f(id.xy) / f32(ALBEDO_VOLUME_SIDE - 1u);
    let strength = f32(id.z % ALBEDO_STRENGTHS) / f32(ALBEDO_STRENGTHS - 1u);
    let view = table_view(place.x, square(f32(id.z / ALBEDO_STRENGTHS) / f32(ALBEDO_AZIMUTHS - 1u)));
    let facets = anisotropic_microfacets(TABLE_NORMAL, place.y, vec3f(1.0, 0.0, 0.0), strength);
    textureStore(volume_table, id, vec4f(integrate_reflection(facets, view, 144u), 0.0, 0.0));
}

fn integrate_reflection(facets: Microfacets, view: vec3f, count: u32) -> vec2f {
    var sum = vec2f(0.0);
    for (var index = 0u; index < count; index++) {
        let point = lattice_point(index, count);
        let facet = sample_facet(facets, view, point.xy);
        let share = escaping_share(facets, view, reflect(-view, facet), 1.0);
        sum += point.z * share * vec2f(1.0, schlick_rise(saturate(dot(view, facet))));
    }
    return sum;
}

fn integrate_sheen(roughness: f32, view: vec3f) -> f32 {
    const COUNT = 610u;
    var sum = 0.0;
    for (var index = 0u; index < COUNT; index++) {
        let point = lattice_point(index, COUNT);
        let height = 1.0 - point.x;
        let light = vec3f(sqrt(1.0 - square(height)) * on_circle(0.5 * point.y), height);
        sum += point.z * TAU * sheen_lobe(TABLE_NORMAL, roughness, view, light);
    }
    return sum;
}

fn escaping_share(facets: Microfacets, view: vec3f, light: vec3f, side: f32) -> f32 {
    return select(0.0, unshadowed_share(facets, view, light), light.z * side > 0.0);
}

fn table_view(root_cosine: f32, azimuth_cosine: f32) -> vec3f {
    let cosine = max(square(root_cosine), GRAZING_COSINE);
    let azimuth = vec2f(azimuth_cosine, sqrt(saturate(1.0 - square(azimuth_cosine))));
    return vec3f(sqrt(saturate(1.0 - square(cosine))) * azimuth, cosine);
}

// A point of a Fibonacci lattice, and its weight. Points crowd toward x = 1, the steep facets that lose light.
fn lattice_point(index: u32, count: u32) -> vec3f {
    let rest = (f32(index) + 0.5) / f32(count);
    let turn = (f32(index * u32(round(0.618034 * f32(count))) % count) + 0.5) / f32(count);
    return vec3f(1.0 - square(rest), turn, 2.0 * rest / f32(count));
}
