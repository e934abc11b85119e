// One rough or smooth interface: metal, the gloss of a dielectric, and glass share its facets.

import package::bsdf::albedo::{glass_albedo, reflection_albedo};
import package::bsdf::fresnel::{Reflectance, exact_rise, head_on_reflectance, refracted_cosine, schlick_rise};
import package::bsdf::microfacet::{
    Microfacets, isotropic_microfacets, reflecting_normal, reflection_by, refraction_by, view_cosine,
};
@if(anisotropy) import package::bsdf::microfacet::anisotropic_microfacets;
import package::bsdf::thin_film::film_reflectance;
import package::core::math::max_component;
import package::scene::material::parameters::Material;

// Indices closer than this bend no light that single precision could follow.
const MATCHED_INDEX = 1e-3;

struct Specular {
    facets: Microfacets,
    // Of the opaque share, with the light that scatters more than once folded in.
    opaque: Reflectance,
    @if(transmission) glass: Glass,
    // All the light that the lobe returns, and the part of it that is transmitted.
    albedo: vec3f,
    @if(transmission) transmitted_albedo: vec3f,
    // The share of the light that reaches the diffuse base.
    passed: f32,
}

struct Glass {
    // Its share of the surface, over the share of the light that one scattering returns.
    weight: f32,
    tint: vec3f,
    reflectance: Reflectance,
    // The far index over the near one.
    eta: f32,
    solid: bool,
}

// What one facet does with light.
struct Split {
    reflected: vec3f,
    transmitted: vec3f,
    reflection_chance: f32,
}

// `light` is the share that the layers above let through.
fn specular_prepare(material: Material, view: vec3f, light: f32) -> Specular {
    var lobe: Specular;
    lobe.facets = specular_facets(material, view);
    let single = reflection_albedo(lobe.facets, view);

    let eta = material.ior / material.outside_ior;
    let plain = head_on_reflectance(eta);
    // Schlick's curve reaches 1 even between equal indices, where nothing reflects.
    var dielectric = Reflectance(
        material.specular * min(plain * material.specular_color, vec3f(1.0)),
        vec3f(material.specular * saturate(50.0 * plain)),
    );
    var metal = Reflectance(material.base_color, vec3f(1.0));
    @if(transmission) var glass = Reflectance(dielectric.head_on, vec3f(material.specular));

    @if(iridescence) if material.iridescence > 0.0 && material.iridescence_thickness > 0.0 {
        // The film is evaluated once, for a typical facet: rough ones face the viewer more than the surface.
        let typical = 1.0 - pow(max(single.y / single.x, 1e-12), 0.2);
        let film = film_reflectance(
            max(view_cosine(lobe.facets.normal, view), typical),
            material.iridescence_ior / material.outside_ior,
            material.iridescence_thickness,
            mix(dielectric.head_on, metal.head_on, material.metallic),
        );
        dielectric = under_film(dielectric, film, material.iridescence);
        metal = under_film(metal, film, material.iridescence);
        @if(transmission) { glass = under_film(glass, film, material.iridescence); }
    }

    dielectric = with_multiple_scattering(dielectric, single.x);
    metal = with_multiple_scattering(metal, single.x);
    let metal_share = light * material.metallic;
    var dielectric_share = light - metal_share;
    @if(transmission) let glass_share = dielectric_share * material.transmission;
    @if(transmission) { dielectric_share -= glass_share; }
    lobe.opaque.head_on = dielectric_share * dielectric.head_on + metal_share * metal.head_on;
    lobe.opaque.grazing = dielectric_share * dielectric.grazing + metal_share * metal.grazing;
    lobe.albedo = reflected_share(lobe.opaque, single);
    lobe.passed = dielectric_share * saturate(1.0 - max_component(reflected_share(dielectric, single)));

    @if(transmission) if glass_share > 0.0 {
        lobe.glass = Glass(glass_share / single.x, material.base_color, glass, glass_eta(material), material.solid);
        if material.solid && lobe.facets.alpha > 0.0 {
            let ends = vec2f(max_component(glass.head_on), max_component(glass.grazing));
            lobe.glass.weight = glass_share / glass_albedo(lobe.facets, view, lobe.glass.eta, ends.x, ends.y);
        }
        // An estimate, which only steers sampling and denoising. Rough facets always do some of each.
        let mirror = glass_reflectance(lobe.glass, view_cosine(lobe.facets.normal, view));
        let reflected = mix(mirror, vec3f(0.1), 0.5 * lobe.facets.alpha);
        lobe.transmitted_albedo = glass_share * (1.0 - max_component(reflected)) * material.base_color;
        lobe.albedo += glass_share * reflected + lobe.transmitted_albedo;
    }
    return lobe;
}

fn specular_facets(material: Material, view: vec3f) -> Microfacets {
    let normal = reflecting_normal(material.normal, material.geometric_normal, view);
    @if(transmission) if material.solid && material.transmission > 0.0 && material.metallic < 1.0 {
        return isotropic_microfacets(normal, select(material.roughness, 0.0, is_invisible(material)));
    }
    @if(anisotropy) if material.anisotropy > 0.0 {
        return anisotropic_microfacets(normal, material.roughness, material.anisotropy_direction, material.anisotropy);
    }
    return isotropic_microfacets(normal, material.roughness);
}

// A boundary between equal indices, however rough, neither reflects nor bends.
fn is_invisible(material: Material) -> bool {
    return abs(material.ior / material.outside_ior - 1.0) < MATCHED_INDEX && material.metallic < 0.5;
}

fn glass_eta(material: Material) -> f32 {
    var eta = select(min(material.ior / material.outside_ior, 100.0), 100.0, material.ior == 0.0);
    if abs(eta - 1.0) < MATCHED_INDEX {
        eta = select(1.0 + MATCHED_INDEX, 1.0, is_invisible(material));
    }
    // A thin wall looks the same from both sides, and light that enters it always gets out.
    return select(max(eta, 1.0 / eta), select(1.0 / eta, eta, material.front), material.solid);
}

fn under_film(reflectance: Reflectance, film: vec3f, amount: f32) -> Reflectance {
    return Reflectance(mix(reflectance.head_on, film, amount), mix(reflectance.grazing, film, amount));
}

// Light that facets block scatters again, each time by the mean reflectance: a geometric series.
// Turquin 2019, https://blog.selfshadow.com/publications/turquin/ms_comp_final.pdf
fn with_multiple_scattering(reflectance: Reflectance, escaping: f32) -> Reflectance {
    let gain = 1.0 / (1.0 - mix(reflectance.head_on, reflectance.grazing, 1.0 / 21.0) * (1.0 - escaping));
    return Reflectance(gain * reflectance.head_on, gain * reflectance.grazing);
}

fn reflected_share(reflectance: Reflectance, single: vec2f) -> vec3f {
    return reflectance.head_on * max(single.x - single.y, 0.0) + reflectance.grazing * single.y;
}

fn glass_reflectance(glass: Glass, cosine: f32) -> vec3f {
    let refracted = refracted_cosine(cosine, glass.eta);
    if refracted == 0.0 {
        return vec3f(f32(glass.eta != 1.0));
    }
    return mix(glass.reflectance.head_on, glass.reflectance.grazing, exact_rise(cosine, refracted, glass.eta));
}

fn specular_split(lobe: Specular, cosine: f32) -> Split {
    var split = Split(mix(lobe.opaque.head_on, lobe.opaque.grazing, schlick_rise(cosine)), vec3f(0.0), 1.0);
    @if(transmission) if lobe.glass.weight > 0.0 {
        let reflectance = glass_reflectance(lobe.glass, cosine);
        split.reflected += lobe.glass.weight * reflectance;
        split.transmitted = lobe.glass.weight * saturate(1.0 - max_component(reflectance)) * lobe.glass.tint;
        let transmitted = max_component(split.transmitted);
        split.reflection_chance -= transmitted / max(max_component(split.reflected) + transmitted, 1e-20);
    }
    return split;
}

// The value of a rough lobe times the cosine, and its density in w.
fn specular_reflection(lobe: Specular, view: vec3f, light: vec3f) -> vec4f {
    if lobe.facets.alpha == 0.0 || dot(lobe.facets.normal, light) <= 0.0 {
        return vec4f(0.0);
    }
    let scattering = reflection_by(lobe.facets, view, light);
    let split = specular_split(lobe, scattering.facet_cosine);
    return scattering.pdf * vec4f(scattering.unshadowed * split.reflected, split.reflection_chance);
}

@if(transmission)
fn specular_transmission(lobe: Specular, view: vec3f, light: vec3f) -> vec4f {
    if lobe.facets.alpha == 0.0 || lobe.glass.weight == 0.0 || dot(lobe.facets.normal, light) >= 0.0 {
        return vec4f(0.0);
    }
    // A thin wall transmits the mirror image of its reflection.
    var scattering = reflection_by(lobe.facets, view, reflect(light, lobe.facets.normal));
    if lobe.glass.solid {
        scattering = refraction_by(lobe.facets, view, light, lobe.glass.eta);
    }
    let split = specular_split(lobe, scattering.facet_cosine);
    return scattering.pdf * vec4f(scattering.unshadowed * split.transmitted, 1.0 - split.reflection_chance);
}

// What Fresnel's equations need of a material.
struct Boundary {
    eta: f32,
    metallic: f32,
    solid: bool,
}

fn boundary_of(material: Material) -> Boundary {
    return Boundary(glass_eta(material), material.metallic, material.solid);
}
