// Follows photons through smooth and nearly smooth surfaces, to the first point that scatters them widely.

import package::bsdf::bsdf::{LOBE_SHARP, LOBE_STRAIGHT, broad_chance};
import package::bsdf::stokes::unpolarized;
import package::core::math::{NONE, is_finite, max_component, thread_index};
import package::core::random::unit_float;
import package::core::ray::RAY_DIFFUSE;
import package::core::sampler::{DIMENSION_PIXEL, Sampler, sample_bits, sample_pair};
import package::lights::photon_grid::{
    CELL_WORDS, PhotonCell, coarse_side, neighbouring_fine_sides, next_slot, photon_grid, photon_ticket, quantized_side,
    sends_photons, surface_cell, to_words, volume_cell,
};
import package::media::stack::medium_scattering;
import package::path::camera::camera_path;
import package::path::crystal::{CRYSTAL_ENDED, CRYSTAL_GOES_ON, meet_crystal};
import package::path::flight::{finish_flight, sample_flight, scattering_at};
import package::path::medium::is_dense;
import package::path::scatter::{pass_glass, pass_through, sample_lobe, scatter};
import package::path::state::{
    PATH_IN_PANE, PATH_SAMPLES_LIGHTS, Path, mark_path, media_of, path_is, start_path, transport, vertex_choices,
};
import package::path::throughput::{apply_throughput, divide_throughput, throughput_peak};
import package::path::vertex::{PathVertex, reach_vertex};
import package::progressive::photon_start::{
    DIMENSION_PHOTON_POINT, PhotonNumbers, PhotonStart, emission, photon_numbers, start_photon,
};
import package::scene::geometry::instances;
import package::scene::material::record::{MATERIAL_UNLIT, material_is, materials};
import package::scene::surface::surface_along;
import package::scene::view::{Cone, view};
import package::trace::tracer::trace_closest;

struct Landing {
    position: vec3f,
    // Zero if the photon was lost.
    power: vec3f,
    // On the side that it came from. Zero in a medium.
    normal: vec3f,
}

// What a pilot run tells the host.
struct PilotPhoton {
    // Where it landed, or else where it began.
    position: vec3f,
    power: f32,
    surface_numbers: vec4u,
    light_numbers: vec2u,
    measure: f32,
    light_pdf: f32,
    caster_roughness: f32,
    // The radiance of the highlight that it came from, over its power.
    highlight: f32,
    index: u32,
}

var<storage, read_write> written_photon_cells: array<atomic<u32>>;
var<storage, read_write> pilot_photons: array<PilotPhoton>;
// The caster's roughness, and the density of the direction that left it.
var<private> first_bounce: vec2f;

// Those that a pilot run tells of.
const RECORDS_ALL = 1u;
const RECORDS_LANDED = 2u;
// A shading normal at a grazing angle would make a firefly.
const MOST_ADJOINT_GAIN = 8.0;

@compute @workgroup_size(64)
fn trace_photons(@builtin(global_invocation_id) id: vec3u) {
    let index = emission.first_thread + thread_index(id);
    if index >= emission.photon_count * emission.samples {
        return;
    }
    var path: Path;
    var numbers: PhotonNumbers;
    var start: PhotonStart;
    if emission.from_camera != 0u {
        let place = sample_pair(Sampler(transport.seed, index), DIMENSION_PIXEL);
        path = camera_path(vec2u(place * vec2f(view.size)), index);
        start.power = vec3f(1.0);
        start.instance = NONE;
    } else {
        numbers = photon_numbers(index / emission.samples, emission.first_sample + index % emission.samples);
        start = start_photon(numbers);
        path = start_path(start.ray, Cone(), numbers.sequence);
        mark_path(&path, PATH_SAMPLES_LIGHTS, true);
        @if(volumes) { path.media = start.media; }
        @if(polarized) { path.throughput.polarization = unpolarized(start.ray.direction); }
    }
    var landing: Landing;
    if any(start.power > vec3f(0.0)) {
        landing = follow_photon(&path, start, unit_float(numbers.surface.w));
    }
    landing.power = select(vec3f(0.0), landing.power, is_finite(landing.power + landing.position));
    let power = max_component(abs(landing.power));
    if emission.records == RECORDS_ALL || (emission.records == RECORDS_LANDED && power > 0.0) {
        // A pilot run has no map, and counts its records there.
        pilot_photons[atomicAdd(&written_photon_cells[0], 1u)] = PilotPhoton(
            select(start.ray.origin, landing.position, power > 0.0), power, numbers.surface, numbers.light, numbers.measure,
            start.light_pdf, first_bounce.x, first_bounce.y / max(start.area, 1e-30), index,
        );
    } else if power > 0.0 {
        store_photon(path, landing);
    }
}

fn follow_photon(path: ptr<function, Path>, start: PhotonStart, first_lobe: f32) -> Landing {
    let is_photon = start.instance != NONE;
    var is_first = is_photon;
    // Its first step was into a dense medium, whose boundary gets that light from shadow rays.
    var is_accounted_for = false;
    while path.bounces < transport.bounces {
        let hit = trace_closest(path.ray);
        let was_first = is_first;
        is_first = false;
        if was_first && (hit.instance != start.instance || (start.triangle != NONE && hit.triangle != start.triangle)) {
            break;
        }
        // Shadow rays pass a solid pane, unless they start inside it.
        let counts = !is_photon || path.bounces > 0u || path_is(*path, PATH_IN_PANE);
        @if(fog || random_walks)
        if !was_first {
            let flight = sample_flight(path, hit, is_photon);
            finish_flight(path, flight);
            if flight.scatters {
                let power = apply_throughput(path.throughput, start.power) * f32(counts && !is_accounted_for);
                return Landing(path.ray.origin + path.ray.direction * flight.distance, power, vec3f(0.0));
            }
        }
        if hit.instance == NONE {
            break;
        }
        let surface = surface_along(path.ray, hit);
        if was_first && !sends_photons(surface.material) {
            break;
        }
        @if(crystals) {
            let outcome = meet_crystal(path, hit, surface);
            if outcome == CRYSTAL_ENDED || (outcome == CRYSTAL_GOES_ON && is_photon && path.bounces == 0u) {
                break;
            }
            if outcome == CRYSTAL_GOES_ON {
                continue;
            }
        }
        var vertex: PathVertex;
        if !reach_vertex(path, hit, surface, &vertex) {
            if was_first || !pass_through(path, hit) {
                break;
            }
            continue;
        }
        if material_is(surface.material, MATERIAL_UNLIT) {
            break;
        }
        // What casts no shadow still shows caustics. Half of the photons pass it, and half may land on it.
        var is_ghost = false;
        @if(ray_masks)
        if is_photon && (instances[hit.instance].hidden_from & RAY_DIFFUSE) != 0u {
            is_ghost = true;
            path.throughput = divide_throughput(path.throughput, 0.5);
            if vertex_choices(*path).y < 0.5 && pass_through(path, hit) {
                continue;
            }
        }

        let arriving = path.throughput;
        let sample = sample_lobe(path, vertex, select(vertex_choices(*path).x, first_lobe, was_first));
        if was_first {
            first_bounce = vec2f(materials[surface.material].caster_roughness, sample.pdf);
        }
        if sample.kind < LOBE_SHARP {
            let power = apply_throughput(arriving, start.power) * f32(counts) / max(broad_chance(vertex.bsdf), 1e-6);
            return Landing(surface.position, power, vertex.material.geometric_normal);
        }
        if is_ghost || throughput_peak(path.throughput) <= 0.0 {
            break;
        }
        if sample.kind == LOBE_STRAIGHT {
            if !pass_glass(path, hit, vertex) || (is_photon && path.bounces == 0u && !path_is(*path, PATH_IN_PANE)) {
                break;
            }
            continue;
        }
        path.throughput = divide_throughput(path.throughput, 1.0 / adjoint_gain(vertex, sample.direction));
        scatter(path, vertex, sample);
        @if(random_walks)
        if sample.transmitted {
            is_accounted_for = was_first && vertex.material.front && is_dense(path.media.x, surface.position);
        }
    }
    return Landing();
}

// Shading normals break the BSDF's symmetry. Veach 1997, section 5.3
fn adjoint_gain(vertex: PathVertex, direction: vec3f) -> f32 {
    let normals = mat2x3f(vertex.material.normal, vertex.material.geometric_normal);
    let arriving = abs(vertex.bsdf.view * normals);
    let leaving = abs(direction * normals);
    return clamp(arriving.x * leaving.y / max(arriving.y * leaving.x, 1e-12), 1e-6, MOST_ADJOINT_GAIN);
}

fn store_photon(path: Path, landing: Landing) {
    var steps = landing.power / (photon_grid.unit * f32(emission.samples));
    let random = unit_float(sample_bits(path.sequence, DIMENSION_PHOTON_POINT));
    let ticket = photon_ticket(max_component(abs(steps)), path.bounces, -path.ray.direction, random);
    if any(landing.normal != vec3f(0.0)) {
        let sides = vec3f(quantized_side(coarse_side(landing.position)), neighbouring_fine_sides(landing.position));
        for (var size = 0u; size < select(2u, 3u, sides.z > 1.5 * sides.y); size++) {
            add_to_cell(surface_cell(landing.position, landing.normal, sides[size], size == 0u), steps, ticket);
        }
    } else {
        // The gathering path has the scattering coefficient in its own weight.
        let medium = media_of(path).x;
        let scattering = scattering_at(medium, landing.position);
        steps = select(vec3f(0.0), steps / scattering, scattering > vec3f(1e-20));
        add_to_cell(volume_cell(landing.position, medium, max_component(medium_scattering(medium))), steps, ticket);
    }
}

// The table has room for every photon's cells, so the search ends.
fn add_to_cell(cell: PhotonCell, steps: vec3f, ticket: u32) {
    var slot = cell.slot;
    loop {
        let claim = atomicCompareExchangeWeak(&written_photon_cells[CELL_WORDS * slot], 0u, cell.check);
        if claim.exchanged || claim.old_value == cell.check {
            break;
        }
        slot = select(next_slot(slot), slot, claim.old_value == 0u);
    }
    atomicMax(&written_photon_cells[CELL_WORDS * slot + 1u], ticket);
    for (var channel = 0u; channel < 3u; channel++) {
        let words = to_words(steps[channel]);
        let low = CELL_WORDS * slot + 2u + 2u * channel;
        let high = words.y + u32(atomicAdd(&written_photon_cells[low], words.x) > ~words.x);
        if high != 0u {
            atomicAdd(&written_photon_cells[low + 1u], high);
        }
    }
}
