// The GGX distribution with Smith's height-correlated masking, in world space.
// Heitz 2014, https://jcgt.org/published/0003/02/03/
// Dupuy and Benyoub 2023, https://arxiv.org/abs/2306.05044

import package::core::math::{PI, basis_around, normalize_or, on_circle, square};

// Below this alpha a surface is a mirror: single precision could not resolve its lobe.
const SMOOTHEST_ALPHA = 1e-3;
const GRAZING_COSINE = 1e-4;

struct Microfacets {
    normal: vec3f,
    // 0 for a mirror.
    alpha: f32,
    @if(anisotropy) tangent: vec3f,
    @if(anisotropy) tangent_alpha: f32,
}

// What a lobe gives for one direction.
struct Scattering {
    pdf: f32,
    // The share of the light that gets out past other facets. Times `pdf`, it is the lobe before Fresnel.
    unshadowed: f32,
    // Between the viewer and the facet that scatters.
    facet_cosine: f32,
}

fn isotropic_microfacets(normal: vec3f, roughness: f32) -> Microfacets {
    var facets: Microfacets;
    facets.normal = normal;
    facets.alpha = select(square(roughness), 0.0, square(roughness) < SMOOTHEST_ALPHA);
    @if(anisotropy) {
        facets.tangent = basis_around(normal)[0];
        facets.tangent_alpha = facets.alpha;
    }
    return facets;
}

@if(anisotropy)
fn anisotropic_microfacets(normal: vec3f, roughness: f32, direction: vec3f, strength: f32) -> Microfacets {
    var facets = isotropic_microfacets(normal, roughness);
    let tangent_alpha = mix(square(roughness), 1.0, square(strength));
    if tangent_alpha >= SMOOTHEST_ALPHA {
        facets.alpha = max(facets.alpha, SMOOTHEST_ALPHA);
        facets.tangent_alpha = tangent_alpha;
        // Two cross products stay square to the normal even when the direction nearly follows it.
        let across = cross(normal, direction);
        facets.tangent = normalize_or(cross(across, normal), facets.tangent);
    }
    return facets;
}

fn view_cosine(normal: vec3f, view: vec3f) -> f32 {
    return clamp(dot(normal, view), GRAZING_COSINE, 1.0);
}

// A normal of the facets that the viewer sees, in proportion to their projected area.
fn sample_facet(facets: Microfacets, view: vec3f, random: vec2f) -> vec3f {
    @if(anisotropy) let frame = mat3x3f(facets.tangent, cross(facets.normal, facets.tangent), facets.normal);
    @if(anisotropy) let stretch = vec3f(facets.tangent_alpha, facets.alpha, 1.0);
    @if(!anisotropy) let frame = basis_around(facets.normal);
    @if(!anisotropy) let stretch = vec3f(facets.alpha, facets.alpha, 1.0);
    let stretched = normalize(vec3f((view * frame).xy, view_cosine(facets.normal, view)) * stretch);
    let height = (1.0 - random.x) * (1.0 + stretched.z);
    let radius = sqrt(saturate(1.0 - square(height - stretched.z)));
    return frame * normalize(vec3f(radius * on_circle(random.y) + stretched.xy, height) * stretch);
}

fn reflection_by(facets: Microfacets, view: vec3f, light: vec3f) -> Scattering {
    let facet = normalize_or(view + light, facets.normal);
    return scattering_by(facets, view, light, facet, 0.25);
}

// `eta` is the index on the light's side over that on the viewer's.
fn refraction_by(facets: Microfacets, view: vec3f, light: vec3f, eta: f32) -> Scattering {
    let sum = view + eta * light;
    let facet = normalize(sum) * sign(dot(sum, facets.normal));
    let cosines = vec2f(dot(view, facet), -dot(light, facet));
    if any(cosines <= vec2f(0.0)) {
        return Scattering();
    }
    return scattering_by(facets, view, light, facet, square(eta) * cosines.x * cosines.y / dot(sum, sum));
}

// `jacobian` turns a density of facets into one of directions, and includes the facet's cosine.
fn scattering_by(facets: Microfacets, view: vec3f, light: vec3f, facet: vec3f, jacobian: f32) -> Scattering {
    let cosine = view_cosine(facets.normal, view);
    let visible = 2.0 * facet_density(facets, facet) / (cosine + stretched_length(facets, view));
    return Scattering(visible * jacobian, unshadowed_share(facets, view, light), saturate(dot(view, facet)));
}

// G2 over G1.
fn unshadowed_share(facets: Microfacets, view: vec3f, light: vec3f) -> f32 {
    let view_z = view_cosine(facets.normal, view);
    let light_z = abs(dot(facets.normal, light));
    let view_length = stretched_length(facets, view);
    return light_z * (view_z + view_length) / (light_z * view_length + view_z * stretched_length(facets, light));
}

@if(!anisotropy)
fn facet_density(facets: Microfacets, facet: vec3f) -> f32 {
    // One minus the squared cosine would cancel to nothing in a narrow lobe.
    let sine = cross(facets.normal, facet);
    return square(facets.alpha / (dot(sine, sine) + square(facets.alpha * dot(facets.normal, facet)))) / PI;
}

@if(anisotropy)
fn facet_density(facets: Microfacets, facet: vec3f) -> f32 {
    let slope = in_facet_frame(facets, facet) / vec3f(facets.tangent_alpha, facets.alpha, 1.0);
    return 1.0 / (PI * facets.tangent_alpha * facets.alpha * square(dot(slope, slope)));
}

// The cosine times 1 + 2 Lambda.
@if(!anisotropy)
fn stretched_length(facets: Microfacets, direction: vec3f) -> f32 {
    return sqrt(mix(square(dot(facets.normal, direction)), 1.0, square(facets.alpha)));
}

@if(anisotropy)
fn stretched_length(facets: Microfacets, direction: vec3f) -> f32 {
    return length(in_facet_frame(facets, direction) * vec3f(facets.tangent_alpha, facets.alpha, 1.0));
}

@if(anisotropy)
fn in_facet_frame(facets: Microfacets, direction: vec3f) -> vec3f {
    return direction * mat3x3f(facets.tangent, cross(facets.normal, facets.tangent), facets.normal);
}

// Turns a shading normal just far enough that the viewer's mirror image clears the real surface.
// Keller et al. 2017, appendix A.3, https://arxiv.org/abs/1705.01263
fn reflecting_normal(normal: vec3f, geometric_normal: vec3f, view: vec3f) -> vec3f {
    let mirrored = reflect(-view, normal);
    let lack = min(0.5 * dot(view, geometric_normal), 0.05) - dot(mirrored, geometric_normal);
    if lack <= 0.0 {
        return normal;
    }
    let lifted = normalize_or(mirrored + lack * geometric_normal, geometric_normal);
    return normalize_or(view + lifted, geometric_normal);
}
