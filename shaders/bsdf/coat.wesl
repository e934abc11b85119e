// The varnish of KHR_materials_clearcoat.

import package::bsdf::albedo::reflection_albedo;
import package::bsdf::fresnel::schlick_rise;
import package::bsdf::microfacet::{Microfacets, isotropic_microfacets, reflecting_normal, reflection_by};
import package::scene::material::parameters::Material;

// That of an index of 1.5.
const COAT_REFLECTANCE = 0.04;

struct Coat {
    facets: Microfacets,
    weight: f32,
    albedo: f32,
}

fn coat_prepare(material: Material, view: vec3f) -> Coat {
    let normal = reflecting_normal(material.clearcoat_normal, material.geometric_normal, view);
    let facets = isotropic_microfacets(normal, material.clearcoat_roughness);
    let single = reflection_albedo(facets, view);
    return Coat(facets, material.clearcoat, material.clearcoat * mix(single.y, single.x, COAT_REFLECTANCE));
}

fn coat_reflectance(coat: Coat, cosine: f32) -> f32 {
    return coat.weight * mix(COAT_REFLECTANCE, 1.0, schlick_rise(cosine));
}

// The value of a rough coat times the cosine, and its density.
fn coat_reflection(coat: Coat, view: vec3f, light: vec3f) -> vec2f {
    if coat.facets.alpha == 0.0 || dot(coat.facets.normal, light) <= 0.0 {
        return vec2f(0.0);
    }
    let scattering = reflection_by(coat.facets, view, light);
    return scattering.pdf * vec2f(scattering.unshadowed * coat_reflectance(coat, scattering.facet_cosine), 1.0);
}
