// Stokes vectors, and the Mueller matrices of interfaces.
//
// Lights are unpolarised, so a pixel needs only one row of the product of the matrices along a path. By
// reciprocity that row changes as a Stokes vector would that travelled from the camera, and is handled as one.

import package::core::math::{basis_around, normalize_or, square};
import package::scene::view::view;

struct Polarization {
    // Q, U and V over I, which is in the path's weights.
    stokes: vec3f,
    // The frame's x. Its y is the direction of travel crossed with this.
    axis: vec3f,
}

struct Filtered {
    polarization: Polarization,
    // The share of the intensity that is kept.
    gain: f32,
}

// In the frame of its s and p waves, an interface's matrix has four values: the mean of the two powers, half
// their difference, and the real and imaginary parts of the amplitudes' product.
alias Mueller = vec4f;

const MIRROR_MUELLER = Mueller(1.0, 0.0, -1.0, 0.0);
const POLARIZER_MUELLER = Mueller(1.0, 1.0, 0.0, 0.0);

// The camera measures I plus the dot product of this with the rest. Zero for an ordinary picture.
var<uniform> analyzer: vec4f;

fn camera_polarization(direction: vec3f) -> Polarization {
    return Polarization(analyzer.xyz, normalize(cross(direction, view.up)));
}

fn unpolarized(direction: vec3f) -> Polarization {
    return Polarization(vec3f(0.0), basis_around(direction)[0]);
}

// The same light, described with another `axis` across `direction`.
fn in_frame(polarization: Polarization, direction: vec3f, axis: vec3f) -> Polarization {
    let turn = vec2f(dot(polarization.axis, axis), dot(cross(direction, polarization.axis), axis));
    let doubled = vec2f(square(turn.x) - square(turn.y), 2.0 * turn.x * turn.y) / max(dot(turn, turn), 1e-20);
    let linear = polarization.stokes.xy;
    return Polarization(vec3f(dot(linear, doubled), dot(linear, vec2f(-doubled.y, doubled.x)), polarization.stokes.z), axis);
}

// With x along the s wave. Head-on, any axis is that.
fn in_plane_of_incidence(polarization: Polarization, direction: vec3f, normal: vec3f) -> Polarization {
    let across = cross(direction, normal);
    return in_frame(polarization, direction, select(polarization.axis, normalize(across), dot(across, across) > 1e-8));
}

fn through_mueller(polarization: Polarization, matrix: Mueller) -> Filtered {
    let stokes = polarization.stokes;
    let gain = max(matrix.x + matrix.y * stokes.x, 0.0);
    let kept = vec3f(
        matrix.y + matrix.x * stokes.x,
        matrix.z * stokes.y - matrix.w * stokes.z,
        matrix.w * stokes.y + matrix.z * stokes.z,
    );
    // Rounding must not leave it more than fully polarised.
    return Filtered(Polarization(kept / max(max(gain, length(kept)), 1e-20), polarization.axis), gain);
}

// `eta` is the far index over the near one.
fn reflection_mueller(cosine: f32, eta: f32) -> Mueller {
    let normal_squared = square(eta) - 1.0 + square(cosine);
    let normal = sqrt(abs(normal_squared));
    let weighted = square(eta) * cosine;
    if normal_squared < 0.0 {
        // Total reflection. Each amplitude is the square of a unit number, so their product is that of this.
        let half_phase = normalize(vec2f(cosine * weighted - normal_squared, normal * (weighted - cosine)));
        return Mueller(1.0, 0.0, square(half_phase.x) - square(half_phase.y), 2.0 * half_phase.x * half_phase.y);
    }
    let s = (cosine - normal) / (cosine + normal);
    let p = (weighted - normal) / (weighted + normal);
    return Mueller(0.5 * (s * s + p * p), 0.5 * (s * s - p * p), s * p, 0.0);
}

fn transmission_mueller(reflection: Mueller) -> Mueller {
    let mean = 1.0 - reflection.x;
    return Mueller(mean, -reflection.y, sqrt(max(square(mean) - square(reflection.y), 0.0)), 0.0);
}

// The unit vector across `direction` that is nearest to `axis`.
fn axis_across(axis: vec3f, direction: vec3f) -> vec3f {
    return normalize_or(cross(cross(direction, axis), direction), basis_around(direction)[0]);
}
