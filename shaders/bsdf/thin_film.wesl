// Interference in a film, as KHR_materials_iridescence defines it.
// Belcour and Barla 2017, https://belcour.github.io/blog/research/publication/2017/05/01/brdf-thin-film.html

import package::bsdf::fresnel::{head_on_reflectance, refracted_cosine, schlick_rise};
import package::core::math::{PI, TAU, square};

// Indices are relative to the medium outside. `base` is the head-on reflectance without the film.
fn film_reflectance(cosine: f32, film_ior: f32, nanometres: f32, base: vec3f) -> vec3f {
    let inner_cosine = refracted_cosine(cosine, film_ior);
    if inner_cosine == 0.0 {
        return vec3f(1.0);
    }
    let base_amplitude = sqrt(min(base, vec3f(0.9999)));
    let base_ior = (1.0 + base_amplitude) / (1.0 - base_amplitude);
    let lower_amplitude = (base_ior - film_ior) / (base_ior + film_ior);

    let upper = min(mix(head_on_reflectance(film_ior), 1.0, schlick_rise(cosine)), 0.9999);
    let lower = mix(lower_amplitude * lower_amplitude, vec3f(1.0), schlick_rise(inner_cosine));
    let returned = square(1.0 - upper) * lower / (1.0 - upper * lower);
    // A reflection off a denser medium shifts the phase by half a wave, which flips the sign.
    let round_trip = -sign(film_ior - 1.0) * sign(lower_amplitude) * sqrt(upper * lower);
    let path = 2.0 * film_ior * nanometres * inner_cosine;
    let fringes = round_trip * (fringe_color(path) + round_trip * fringe_color(2.0 * path));
    return saturate(upper + returned + 2.0 * (returned - (1.0 - upper)) * fringes);
}

// The colour of the spectrum cos(2 pi path / wavelength). The CIE curves are fitted by four Gaussians in
// waves per nanometre, two for X and one each for Y and Z, whose Fourier transforms are closed forms.
fn fringe_color(path: f32) -> vec3f {
    let area = vec4f(0.84659, 1.00022, 1.00112, 0.15387);
    let centre = vec4f(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
    let variance = vec4f(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
    let lobes = -area * cos(TAU * fract(centre * path) - PI) * exp(-variance * square(TAU * path));
    let rgb_from_xyz = mat3x3f(
        vec3f(3.2404542, -0.9692660, 0.0556434),
        vec3f(-1.5371385, 1.8760108, -0.2040259),
        vec3f(-0.4985314, 0.0415560, 1.0572252),
    );
    return rgb_from_xyz * vec3f(lobes.x + lobes.w, lobes.yz);
}
