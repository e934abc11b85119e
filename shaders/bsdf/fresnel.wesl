// How reflectance rises from its value head-on to its value at grazing angles.

import package::core::math::square;

struct Reflectance {
    head_on: vec3f,
    grazing: vec3f,
}

// `eta` is the ratio of the two indices, either way up.
fn head_on_reflectance(eta: f32) -> f32 {
    return square((eta - 1.0) / (eta + 1.0));
}

fn schlick_rise(cosine: f32) -> f32 {
    return square(square(1.0 - cosine)) * (1.0 - cosine);
}

// By Snell's law, or 0 when all light is reflected. `eta` is the far index over the near one.
fn refracted_cosine(cosine: f32, eta: f32) -> f32 {
    return sqrt(max(square(eta) - 1.0 + square(cosine), 0.0)) / eta;
}

// Fresnel's equations for unpolarised light, scaled to run from 0 to 1 like `schlick_rise`.
fn exact_rise(cosine: f32, refracted: f32, eta: f32) -> f32 {
    let across = (cosine - eta * refracted) / (cosine + eta * refracted);
    let along = (eta * cosine - refracted) / (eta * cosine + refracted);
    let head_on = head_on_reflectance(eta);
    return saturate((0.5 * (square(across) + square(along)) - head_on) / (1.0 - head_on));
}

fn refracted_direction(view: vec3f, facet: vec3f, eta: f32) -> vec3f {
    let cosine = dot(view, facet);
    return normalize((cosine / eta - refracted_cosine(cosine, eta)) * facet - view / eta);
}
