// The photon map: a hash table of cells, each with the sum of its photons' power and the direction of one of them.
//
// Two points share a cell with a chance that falls with their distance, as the grid is turned, shifted and scaled at
// random for each map. So reading one cell estimates density under a tent kernel, at a cost that no focus can raise.
// Cells shrink from map to map, so the mean converges: Knaus and Zwicker 2011, "Progressive Photon Mapping: A
// Probabilistic Approach".

import package::core::math::square;
import package::core::random::hash_with;
import package::scene::geometry::{pack_direction, unpack_direction};
import package::scene::material::record::{MATERIAL_CASTS_CAUSTICS, material_is, materials};

struct PhotonGrid {
    // Rows of a rotation, and a shift in cells.
    grid_from_world: mat3x4f,
    eye: vec3f,
    // Moves the steps between sizes of cells.
    level_shift: f32,
    // The colour of white light.
    white: vec3f,
    // The power of one step of the sums.
    unit: f32,
    // A fine cell's side: a constant, and a part for each metre from the eye.
    fine: vec2f,
    // The same for a coarse cell, whose side is the larger of the two.
    coarse: vec2f,
    // The most that a cell in a medium may span, in mean free paths.
    free_paths: f32,
    capacity: u32,
    // Casters at least this rough are left to scattered rays.
    roughness_limit: f32,
}

var<uniform> photon_grid: PhotonGrid;

fn sends_photons(material: u32) -> bool {
    return material_is(material, MATERIAL_CASTS_CAUSTICS) && materials[material].caster_roughness < photon_grid.roughness_limit;
}

struct PhotonCell {
    slot: u32,
    // Tells it from others in that slot. It is never 0.
    check: u32,
    // Its area on a surface, or its volume.
    measure: f32,
}

// A cell is a check, the best ticket, and three 64-bit sums. Integers add up to the same bits in any order.
const CELL_WORDS = 8u;
// From its top, a ticket has a random key that grows with the photon's power, its bounces, and its direction.
const TICKET_KEY_SHIFT = 20u;
const TICKET_BOUNCES_SHIFT = 16u;
const TICKET_MOST_BOUNCES = 15u;
const WORD_RANGE = 4294967296.0;

// About a pixel wide, for what the camera sees.
fn fine_side(position: vec3f) -> f32 {
    return max(photon_grid.fine.x + photon_grid.fine.y * distance(position, photon_grid.eye), 1e-12);
}

// For bounced light, which would find a fine cell too seldom.
fn coarse_side(position: vec3f) -> f32 {
    return max(max(photon_grid.coarse.x, photon_grid.coarse.y * distance(position, photon_grid.eye)), 2.0 * fine_side(position));
}

// `normal` is on the side that photons come from. Cells are columns along the axis nearest to it. All points of a
// plane agree on its height in the column's middle, so no cell's top cuts it.
fn surface_cell(position: vec3f, normal: vec3f, side: f32, is_coarse: bool) -> PhotonCell {
    var point = in_grid(position, side);
    var facing = vec4f(normal, 0.0) * photon_grid.grid_from_world;
    var axis = 0u;
    if abs(facing.x) > max(abs(facing.y), abs(facing.z)) {
        axis = 1u;
        point = point.yzx;
        facing = facing.yzx;
    } else if abs(facing.y) > abs(facing.z) {
        axis = 2u;
        point = point.zxy;
        facing = facing.zxy;
    }
    let height = point.z + dot(facing.xy, fract(point.xy) - 0.5) / facing.z;
    let kind = 4u * axis + 2u * u32(facing.z > 0.0) + u32(is_coarse);
    return hashed_cell(vec3f(point.xy, 0.5 * height), side, kind, square(side) / abs(facing.z));
}

// `medium` is NONE in fog.
fn volume_cell(position: vec3f, medium: u32, scattering: f32) -> PhotonCell {
    let side = quantized_side(clamp(photon_grid.free_paths / max(scattering, 1e-20), fine_side(position), coarse_side(position)));
    return hashed_cell(in_grid(position, side), side, medium + 16u, side * side * side);
}

fn quantized_side(side: f32) -> f32 {
    return exp2(round(log2(side) + photon_grid.level_shift) - photon_grid.level_shift);
}

// The sides of the fine cells that a point's neighbours may read. They differ near a step between two sizes.
fn neighbouring_fine_sides(position: vec3f) -> vec2f {
    let change = min(1.5 * photon_grid.fine.y, 0.3);
    return vec2f(quantized_side(fine_side(position) * (1.0 - change)), quantized_side(fine_side(position) * (1.0 + change)));
}

fn in_grid(position: vec3f, side: f32) -> vec3f {
    return vec4f((position - photon_grid.eye) / side, 1.0) * photon_grid.grid_from_world;
}

fn hashed_cell(point: vec3f, side: f32, kind: u32, measure: f32) -> PhotonCell {
    let place = vec3u(vec3i(floor(clamp(point, vec3f(-1e9), vec3f(1e9)))));
    let group = hash_with(kind, u32(i32(round(log2(side) + photon_grid.level_shift))));
    let slot = hash_with(hash_with(hash_with(group, place.x), place.y), place.z);
    let check = hash_with(hash_with(hash_with(~group, place.z), place.x), place.y);
    return PhotonCell(slot % photon_grid.capacity, check | 1u, measure);
}

fn next_slot(slot: u32) -> u32 {
    return select(slot + 1u, 0u, slot + 1u == photon_grid.capacity);
}

// The best ticket of a cell is that of a photon that is drawn in proportion to its power.
fn photon_ticket(steps: f32, bounces: u32, toward_light: vec3f, random: f32) -> u32 {
    let key = u32(clamp(64.0 * log2(steps / -log(clamp(random, 1e-7, 0.9999999))), 1.0, 4095.0));
    let packed = pack_direction(toward_light);
    let direction = ((packed >> 8u) & 0xffu) | ((packed >> 16u) & 0xff00u);
    return (key << TICKET_KEY_SHIFT) | (min(bounces, TICKET_MOST_BOUNCES) << TICKET_BOUNCES_SHIFT) | direction;
}

fn ticket_direction(ticket: u32) -> vec3f {
    return unpack_direction(((ticket & 0xffu) << 8u) | ((ticket & 0xff00u) << 16u) | 0x00800080u);
}

fn ticket_bounces(ticket: u32) -> u32 {
    return (ticket >> TICKET_BOUNCES_SHIFT) & TICKET_MOST_BOUNCES;
}

// In two's complement, as spectral colours outside the gamut are negative.
fn to_words(steps: f32) -> vec2u {
    let size = min(round(abs(steps)), 1e18);
    let high = floor(size / WORD_RANGE);
    let words = vec2u(u32(size - high * WORD_RANGE), u32(high));
    return select(words, negated_words(words), steps < 0.0);
}

fn from_words(words: vec2u) -> f32 {
    let is_negative = words.y >= 0x80000000u;
    return dot(vec2f(select(words, negated_words(words), is_negative)), vec2f(1.0, WORD_RANGE)) * select(1.0, -1.0, is_negative);
}

fn negated_words(words: vec2u) -> vec2u {
    return ~words + vec2u(1u, u32(words.x == 0u));
}
