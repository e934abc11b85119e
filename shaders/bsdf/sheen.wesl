// The fibres of KHR_materials_sheen.
// Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF"

import package::bsdf::microfacet::view_cosine;
import package::core::math::{TAU, normalize_or, square};

// Below this the lobe is a line along the horizon, too thin to sample or tabulate.
const SMOOTHEST_SHEEN = 0.07;

// A white lobe, times the light's cosine.
fn sheen_lobe(normal: vec3f, roughness: f32, view: vec3f, light: vec3f) -> f32 {
    let alpha = square(roughness);
    let sine_squared = max(1.0 - square(dot(normal, normalize_or(view + light, normal))), 1e-12);
    let density = (2.0 + 1.0 / alpha) * pow(sine_squared, 0.5 / alpha) / TAU;
    let cosine = view_cosine(normal, view);
    let masking = 1.0 + sheen_lambda(cosine, alpha) + sheen_lambda(view_cosine(normal, light), alpha);
    return density / (4.0 * cosine * masking);
}

fn sheen_lambda(cosine: f32, alpha: f32) -> f32 {
    let near = sheen_fit(max(min(cosine, 1.0 - cosine), 1e-12), alpha);
    return exp(select(2.0 * sheen_fit(0.5, alpha) - near, near, cosine < 0.5));
}

fn sheen_fit(x: f32, alpha: f32) -> f32 {
    let smoothness = square(1.0 - alpha);
    let curve = mix(vec3f(21.5473, 3.82987, 0.19823), vec3f(25.3245, 3.32435, 0.16801), smoothness);
    let line = mix(vec2f(-1.97760, -4.32054), vec2f(-1.27393, -4.85967), smoothness);
    return curve.x / (1.0 + curve.y * pow(x, curve.z)) + line.x * x + line.y;
}
