// The share of the light that each lobe returns after one scattering, from the tables of `build/albedo_tables`.
// The first two axes are the root of the view's cosine and the perceptual roughness.

import package::bsdf::microfacet::{Microfacets, view_cosine};
@if(anisotropy) import package::bsdf::microfacet::in_facet_frame;
import package::bsdf::sheen::SMOOTHEST_SHEEN;
import package::core::math::{PI, square};

// `albedo.rs` makes textures of these sizes.
const ALBEDO_SIDE = 64u;
const ALBEDO_VOLUME_SIDE = 32u;
const ALBEDO_ETAS = 64u;
const ALBEDO_STRENGTHS = 16u;
const ALBEDO_AZIMUTHS = 12u;

var albedo_sampler: sampler;
var surface_albedos: texture_2d<f32>;
var glass_albedos: texture_3d<f32>;
var anisotropic_albedos: texture_3d<f32>;

// For facets that reflect everything (x), and for those that reflect `schlick_rise` (y).
fn reflection_albedo(facets: Microfacets, view: vec3f) -> vec2f {
    @if(anisotropy) if facets.tangent_alpha > facets.alpha {
        return anisotropic_albedo(facets, view);
    }
    return surface_albedo(view_cosine(facets.normal, view), sqrt(facets.alpha)).xy;
}

fn sheen_albedo(cosine: f32, roughness: f32) -> f32 {
    return surface_albedo(cosine, (roughness - SMOOTHEST_SHEEN) / (1.0 - SMOOTHEST_SHEEN)).z / cosine;
}

// Reflection and refraction together, for facets whose reflectance rises from `head_on` to `grazing`.
fn glass_albedo(facets: Microfacets, view: vec3f, eta: f32, head_on: f32, grazing: f32) -> f32 {
    let contrast = (eta - 1.0) / (eta + 1.0);
    let slice = (0.5 + 0.5 * sign(contrast) * sqrt(abs(contrast))) * f32(ALBEDO_ETAS - 1u);
    let cosine = view_cosine(facets.normal, view);
    let critical = critical_cosine(eta);
    // The albedo has a crease at the critical angle, so the first axis keeps that at its middle in every slice.
    let below = asin(sqrt(saturate(cosine / critical))) / PI;
    let above = 0.5 * sqrt(saturate((cosine - critical) / (1.0 - critical)));
    let flat = between_texel_centres(vec2f(below + above, sqrt(facets.alpha)), ALBEDO_VOLUME_SIDE);
    let place = vec3f(flat, (slice + 0.5) / f32(ALBEDO_ETAS));
    return dot(textureSampleLevel(glass_albedos, albedo_sampler, place, 0.0).xyz, vec3f(1.0, head_on, grazing));
}

fn critical_cosine(eta: f32) -> f32 {
    return sqrt(1.0 - square(min(eta, 1.0 / eta)));
}

fn surface_albedo(cosine: f32, roughness: f32) -> vec4f {
    let place = between_texel_centres(vec2f(sqrt(cosine), roughness), ALBEDO_SIDE);
    return textureSampleLevel(surface_albedos, albedo_sampler, place, 0.0);
}

// The third axis holds a run of strengths for each azimuth.
@if(anisotropy)
fn anisotropic_albedo(facets: Microfacets, view: vec3f) -> vec2f {
    let strength = sqrt(saturate((facets.tangent_alpha - facets.alpha) / (1.0 - facets.alpha)));
    let flat = in_facet_frame(facets, view).xy;
    let azimuth = sqrt(abs(flat.x) / max(length(flat), 1e-12)) * f32(ALBEDO_AZIMUTHS - 1u);
    let slice = floor(azimuth) * f32(ALBEDO_STRENGTHS) + strength * f32(ALBEDO_STRENGTHS - 1u) + 0.5;
    let slices = vec2f(slice, slice + f32(ALBEDO_STRENGTHS)) / f32(ALBEDO_STRENGTHS * ALBEDO_AZIMUTHS);
    let place = between_texel_centres(sqrt(vec2f(view_cosine(facets.normal, view), facets.alpha)), ALBEDO_VOLUME_SIDE);
    return mix(
        textureSampleLevel(anisotropic_albedos, albedo_sampler, vec3f(place, slices.x), 0.0).xy,
        textureSampleLevel(anisotropic_albedos, albedo_sampler, vec3f(place, slices.y), 0.0).xy,
        fract(azimuth),
    );
}

fn between_texel_centres(place: vec2f, side: u32) -> vec2f {
    return (place * f32(side - 1u) + 0.5) / f32(side);
}
