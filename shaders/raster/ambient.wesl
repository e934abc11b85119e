// Image-based lighting: each lobe's albedo, times the environment blurred by that lobe.

import package::bsdf::bsdf::Bsdf;
import package::bsdf::microfacet::Microfacets;
import package::core::math::normalize_or;
import package::lights::environment::{environment_radiance, panorama_sampler, panorama_uv};
import package::lights::lighting::lighting;
import package::raster::panorama_sun::sunless_ceiling;

// `environment.rs` makes a texture of this size. Layer `i` is for a roughness of `(i + 1) / BLURRED_LAYERS`.
const BLURRED_SIZE = vec2u(128u, 64u);
const BLURRED_LAYERS = 6u;

var blurred_panorama: texture_2d_array<f32>;

// `visible` is the share of the environment that other surfaces leave open.
fn ambient_light(bsdf: Bsdf, visible: f32) -> vec3f {
    var matte = bsdf.diffuse;
    @if(sheen) { matte += bsdf.sheen.color * bsdf.sheen.albedo; }
    // What hides the sky is taken to be of the same colour and as dimly lit, and so gives some light back.
    var light = matte * blurred_environment(bsdf.normal, 1.0) * visible / max(1.0 - matte * (1.0 - visible), vec3f(1e-3));
    @if(diffuse_transmission) { light += bsdf.translucent * blurred_environment(-bsdf.normal, 1.0) * visible; }
    @if(specular) {
        var albedo = bsdf.specular.albedo;
        @if(transmission) { albedo -= bsdf.specular.transmitted_albedo; }
        light += albedo * reflected_environment(bsdf.specular.facets, bsdf.view, visible);
    }
    @if(clearcoat) if bsdf.coat.weight > 0.0 {
        light += bsdf.coat.albedo * reflected_environment(bsdf.coat.facets, bsdf.view, visible);
    }
    return light;
}

// Lagarde and de Rousiers 2014, "Moving Frostbite to Physically Based Rendering", sections 4.9 and 4.10.
fn reflected_environment(facets: Microfacets, toward_viewer: vec3f, visible: f32) -> vec3f {
    var normal = facets.normal;
    var alpha = facets.alpha;
    @if(anisotropy) {
        // Grooves act like tiny cylinders, whose visible normal turns toward the viewer about their axis.
        let groove = cross(facets.normal, facets.tangent);
        let turned = normalize_or(toward_viewer - groove * dot(toward_viewer, groove), normal);
        normal = normalize(mix(normal, turned, facets.tangent_alpha - facets.alpha));
        alpha = mix(sqrt(alpha * facets.tangent_alpha), facets.tangent_alpha, 0.1);
    }
    let direction = normalize(mix(normal, reflect(-toward_viewer, normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
    let cosine = max(dot(facets.normal, toward_viewer), 1e-4);
    let open = saturate(pow(cosine + visible, exp2(-16.0 * alpha - 1.0)) - 1.0 + visible);
    return open * blurred_environment(direction, sqrt(alpha));
}

fn blurred_environment(direction: vec3f, roughness: f32) -> vec3f {
    @if(!panorama) return lighting.environment_color;
    @if(panorama) {
        let level = saturate(roughness) * f32(BLURRED_LAYERS);
        let upper = min(u32(level), BLURRED_LAYERS - 1u);
        var lower: vec3f;
        let blend = level - f32(upper);
        if upper == 0u {
            lower = min(environment_radiance(direction), lighting.environment_color * sunless_ceiling(direction));
        } else {
            lower = blurred_layer(direction, upper - 1u);
        }
        return mix(lower, blurred_layer(direction, upper), blend);
    }
}

fn blurred_layer(direction: vec3f, layer: u32) -> vec3f {
    let uv = panorama_uv(direction);
    let border = 0.5 / f32(BLURRED_SIZE.y);
    let place = vec2f(uv.x, clamp(uv.y, border, 1.0 - border));
    return lighting.environment_color * textureSampleLevel(blurred_panorama, panorama_sampler, place, layer, 0.0).rgb;
}
