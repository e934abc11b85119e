// A path at the surface of a uniaxial or biaxial crystal. Inside, it follows one of two waves, which have
// drifted too far apart to interfere. Each outcome is chosen by its power, so no weight changes.

import package::bsdf::crystal::complex::{Complex, Jones, complex_product, jones_power};
import package::bsdf::crystal::interface::{Crossing, CrystalInterface};
import package::bsdf::crystal::waves::{CrystalBoundary, PlaneWave, energy_flow, split_at_boundary};
import package::bsdf::spectral_weights::{CrystalWave, SpectralWeights, after_choice};
import package::bsdf::stokes::{Polarization, axis_across, in_frame};
import package::core::math::{basis_around, normalize_or, square};
import package::scene::geometry::{instances, linear_part};
import package::scene::material::optics::{crystal_band, optics};

fn cross_birefringent(weights: ptr<function, SpectralWeights>, at: CrystalInterface, random: f32) -> Crossing {
    let axes = crystal_axes(at);
    let indices = crystal_band(at.material, weights.hero).indices;
    var polarization = weights.polarization;
    var vector = select(weights.wave.vector, at.direction * at.outside_index, at.entering);
    if !at.entering && weights.wave.bounces != at.bounces {
        vector = join_wave(&polarization, impermeability(axes, indices), at.direction, random);
    }

    let inward = select(at.facet, -at.facet, at.entering);
    let along = axis_across(vector, inward);
    let frame = mat3x3f(along, cross(inward, along), inward);
    let boundary = CrystalBoundary(impermeability(transpose(frame) * axes, indices), at.outside_index, dot(vector, along));
    var jones: Jones;
    var inside: PlaneWave;
    if at.entering {
        jones = pure_state(in_frame(polarization, at.direction, frame[1]).stokes, random);
    } else {
        inside = PlaneWave(Complex(dot(vector, inward), 0.0), mat2x3f(polarization.axis * frame, vec3f(0.0)));
    }
    let split = split_at_boundary(boundary, jones, inside);

    let inward_power = split.powers.x + split.powers.y;
    let ends = vec2f(split.powers.x, inward_power) / max(inward_power + split.powers.z, 1e-20);
    if weights.facet_sample.random < ends.y {
        var wave = split.second;
        var span = ends;
        if weights.facet_sample.random < ends.x {
            wave = split.first;
            span = vec2f(0.0, ends.x);
        }
        weights.facet_sample = after_choice(weights.facet_sample, span.x, span.y);
        let electric = frame * normalize(wave.electric[0]);
        let shares = electric * axes;
        weights.polarization = Polarization(vec3f(1.0, 0.0, 0.0), electric);
        weights.wave = CrystalWave(frame * vec3f(boundary.tangential, 0.0, wave.normal.x), at.bounces + 1u, shares * shares);
        return Crossing(frame * normalize(energy_flow(boundary, wave)), at.entering);
    }
    weights.facet_sample = after_choice(weights.facet_sample, ends.y, 1.0);
    weights.polarization = Polarization(stokes_of(split.outside), frame[1]);
    let sine = min(boundary.tangential / at.outside_index, 1.0);
    return Crossing(frame * vec3f(sine, 0.0, -sqrt(1.0 - square(sine))), !at.entering);
}

// In the world. They turn with the instance, but its scale leaves them square.
fn crystal_axes(at: CrystalInterface) -> mat3x3f {
    let linear = linear_part(instances[at.instance].world_from_object);
    let z = normalize(linear * optics[at.material].crystal_z);
    let x = axis_across(linear * optics[at.material].crystal_x, z);
    return mat3x3f(x, cross(z, x), z);
}

// Only the differences are rotated, so that rounding adds no birefringence.
fn impermeability(axes: mat3x3f, indices: vec3f) -> mat3x3f {
    let principal = 1.0 / (indices * indices);
    let excess = principal - principal.y;
    let isotropic = mat3x3f(principal.y, 0.0, 0.0, 0.0, principal.y, 0.0, 0.0, 0.0, principal.y);
    return isotropic + mat3x3f(axes[0] * excess.x, vec3f(0.0), axes[2] * excess.z) * transpose(axes);
}

// Puts light that has no wave into one of the two with this normal, and returns its wave vector.
fn join_wave(polarization: ptr<function, Polarization>, tensor: mat3x3f, normal: vec3f, random: f32) -> vec3f {
    let frame = basis_around(normal);
    let local = transpose(frame) * tensor * frame;
    let doubled = normalize_or(vec3f(local[0].x - local[1].y, 2.0 * local[0].y, 0.0), vec3f(1.0, 0.0, 0.0));
    var displacement = frame * normalize_or(doubled + vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0));
    if 2.0 * random - 1.0 >= in_frame(*polarization, normal, displacement).stokes.x {
        displacement = cross(normal, displacement);
    }
    let electric = tensor * displacement;
    *polarization = Polarization(vec3f(1.0, 0.0, 0.0), normalize(electric));
    return normal * inverseSqrt(dot(displacement, electric));
}

// Partly polarised light is a mixture of two opposite states.
fn pure_state(stokes: vec3f, random: f32) -> Jones {
    let pure = normalize_or(stokes, vec3f(1.0, 0.0, 0.0)) * select(-1.0, 1.0, 2.0 * random - 1.0 < length(stokes));
    let phase = normalize_or(vec3f(pure.yz, 0.0), vec3f(1.0, 0.0, 0.0)).xy;
    return Jones(Complex(sqrt(saturate(0.5 + 0.5 * pure.x)), 0.0), phase * sqrt(saturate(0.5 - 0.5 * pure.x)));
}

fn stokes_of(jones: Jones) -> vec3f {
    let mixed = complex_product(jones[0] * vec2f(1.0, -1.0), jones[1]);
    return vec3f(dot(jones[0], jones[0]) - dot(jones[1], jones[1]), 2.0 * mixed) / max(jones_power(jones), 1e-30);
}
