// For tests: single beams through a scene by the real bounce function, and the energy at a crystal's surface.

import package::bsdf::crystal::birefringence::impermeability;
import package::bsdf::crystal::complex::{Complex, Jones};
import package::bsdf::crystal::waves::{CrystalBoundary, PlaneWave, energy_flow, split_at_boundary};
import package::bsdf::stokes::{Polarization, axis_across, in_frame};
import package::core::math::{FAR, basis_around, on_circle, thread_index};
import package::core::ray::Ray;
import package::core::sampler::{Sampler, sample_pair};
import package::path::bounce::bounce;
import package::path::state::start_path;
import package::scene::spectrum::spectrum_sum;
import package::scene::view::Cone;

// Stokes vectors are in the frame whose x is nearest to `axis`.
struct BeamSource {
    origin: vec4f,
    direction: vec4f,
    stokes: vec4f,
    axis: vec4f,
}

struct BeamEnd {
    origin: vec3f,
    bounces: u32,
    direction: vec3f,
    power: f32,
    stokes: vec3f,
    wavelength_band: u32,
}

var<uniform> beam_source: BeamSource;
var<storage, read_write> beam_ends: array<BeamEnd>;
var<uniform> tested_indices: vec4f;
var<storage, read_write> boundary_totals: array<vec4f>;

@compute @workgroup_size(64)
fn follow_beam(@builtin(global_invocation_id) id: vec3u) {
    let direction = beam_source.direction.xyz;
    var path = start_path(Ray(beam_source.origin.xyz, 0.0, direction, FAR, 0u, 0u), Cone(), Sampler(7u, thread_index(id)));
    path.throughput.polarization = Polarization(beam_source.stokes.xyz, axis_across(beam_source.axis.xyz, direction));
    while bounce(&path) {}
    let ray = path.ray;
    let stokes = in_frame(path.throughput.polarization, ray.direction, axis_across(beam_source.axis.xyz, ray.direction)).stokes;
    let power = spectrum_sum(path.throughput.values) / 8.0;
    beam_ends[thread_index(id)] = BeamEnd(ray.origin, path.bounces, ray.direction, power, stokes, path.throughput.hero);
}

// At a random angle and orientation: the power that leaves for light from outside, and then for light from
// within, also beyond the critical angles. Then the cosine of that ray, and the count of evanescent waves.
@compute @workgroup_size(64)
fn total_boundary_power(@builtin(global_invocation_id) id: vec3u) {
    let sequence = Sampler(7u, thread_index(id));
    let turn = sample_pair(sequence, 0u);
    let light = sample_pair(sequence, 1u);
    let roll = on_circle(sample_pair(sequence, 2u).x);
    let frame = basis_around(vec3f(sqrt(1.0 - turn.x * turn.x) * on_circle(turn.y), turn.x));
    let axes = frame * mat3x3f(vec3f(roll, 0.0), vec3f(-roll.y, roll.x, 0.0), vec3f(0.0, 0.0, 1.0));
    var boundary = CrystalBoundary(impermeability(axes, tested_indices.xyz), 1.0, light.x * 0.999);
    let jones = Jones(Complex(0.6, 0.0), 0.8 * on_circle(light.y));
    let entering = split_at_boundary(boundary, jones, PlaneWave());

    // A wave that travels inward, reversed, arrives at a boundary of the opposite tangential part.
    boundary.tangential = light.x * tested_indices.w;
    let waves = split_at_boundary(boundary, Jones(), PlaneWave());
    var wave = waves.first;
    if light.y < 0.5 {
        wave = waves.second;
    }
    let slant = normalize(energy_flow(boundary, wave) + vec3f(1e-20, 0.0, 0.0)).z;
    boundary.tangential = -boundary.tangential;
    let leaving = split_at_boundary(boundary, Jones(), PlaneWave(-wave.normal, wave.electric));
    let evanescent = f32(leaving.first.normal.y != 0.0) + f32(leaving.second.normal.y != 0.0);
    boundary_totals[thread_index(id)] = vec4f(dot(entering.powers, vec3f(1.0)), dot(leaving.powers, vec3f(1.0)), slant, evanescent);
}
