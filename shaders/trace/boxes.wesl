// A ray against the eight boxes of a node. This is most of a path tracer's time, and on NVIDIA's cards the unit
// that shifts, masks and compares sets the pace. So the work is put in the form of products where it can be.

import package::core::math::max_component;
import package::core::ray::RAY_TAKES_ANY;
import package::trace::bvh_layout::{BvhNode, TRIANGLE_BITS, cell_size};

// A ray in the space of one tree.
struct LocalRay {
    origin: vec3f,
    direction: vec3f,
    inverse_direction: vec3f,
    // A bit per axis that the ray runs along forwards. It orders slots front to back, or flipped, back to front.
    octant: u32,
}

// Distances along a ray are shares of its length, up to this one.
const LONGEST_RAY = 1e18;
// A byte becomes this much more than its value.
const BYTE_BIAS = 65536.0;

// Where a ray crosses the planes of a node's grid: `step` times a biased byte, plus one of the others.
struct Crossings {
    step: vec3f,
    near: vec3f,
    far: vec3f,
}

fn local_ray(origin: vec3f, direction: vec3f, flags: u32) -> LocalRay {
    let forwards = direction >= vec3f(0.0);
    let least = 1e-18 * max_component(abs(direction));
    let inverse = select(vec3f(-1.0), vec3f(1.0), forwards) / max(abs(direction), vec3f(least));
    let bits = select(vec3u(0u), vec3u(4u, 2u, 1u), forwards);
    // Every box around a ray's origin is met, but seldom blocks it. So a ray that takes any hit looks there last.
    let backwards = select(0u, 7u, (flags & RAY_TAKES_ANY) != 0u);
    return LocalRay(origin, direction, inverse, (bits.x | bits.y | bits.z) ^ backwards);
}

// Sets all the bits that `BvhNode` has for the contents of each slot that the ray meets before `end`.
fn intersect_slots(node: BvhNode, ray: LocalRay, end: f32) -> u32 {
    let inverse = ray.inverse_direction * (1.0 / min(end, LONGEST_RAY));
    let step = cell_size(node.frame) * inverse;
    let corner = (bitcast<vec3f>(node.frame.xyz) - ray.origin) * inverse;
    // Widens the boxes by their rounding error, so that no ray slips between two of them.
    let slack = 6e-7 * abs(corner) + 0.0125 * abs(step);
    let base = corner - BYTE_BIAS * step;
    let crossings = Crossings(step, base - slack, base + slack);
    let x = select(node.x.zwxy, node.x, ray.inverse_direction.x >= 0.0);
    let y = select(node.y.zwxy, node.y, ray.inverse_direction.y >= 0.0);
    let z = select(node.z.zwxy, node.z, ray.inverse_direction.z >= 0.0);
    return intersect_four(vec3u(x.x, y.x, z.x), vec3u(x.z, y.z, z.z), crossings, 0u)
        + intersect_four(vec3u(x.y, y.y, z.y), vec3u(x.w, y.w, z.w), crossings, 4u);
}

fn intersect_four(near: vec3u, far: vec3u, crossings: Crossings, first_slot: u32) -> u32 {
    // Clamping one axis, which is free, cuts the ray to its length. As integers, three floats compare in one step.
    // Negative ones then come in the wrong order, but they lose to the clamped one or make a miss anyway.
    let enter = max(
        max(bitcast<vec4i>(crossed(near.x, crossings.step.x, crossings.near.x)), bitcast<vec4i>(crossed(near.y, crossings.step.y, crossings.near.y))),
        bitcast<vec4i>(saturate(crossed(near.z, crossings.step.z, crossings.near.z))),
    );
    let leave = min(
        min(bitcast<vec4i>(crossed(far.x, crossings.step.x, crossings.far.x)), bitcast<vec4i>(crossed(far.y, crossings.step.y, crossings.far.y))),
        bitcast<vec4i>(saturate(crossed(far.z, crossings.step.z, crossings.far.z))),
    );
    let slots = first_slot + vec4u(0u, 1u, 2u, 3u);
    let bits = select(vec4u(0u), (vec4u(7u) << (3u * slots)) | (vec4u(1u) << (24u + slots)), enter < leave);
    return bits.x + bits.y + bits.z + bits.w;
}

// A dot product picks each byte, and puts it into the digits of a float. For Metal, naga declares a variable
// for each argument and names it after the expression, so each call needs an expression of its own.
fn crossed(planes: u32, step: f32, base: f32) -> vec4f {
    let digits = vec4u(
        dot4U8Packed(planes | 0u, 0x00000080u),
        dot4U8Packed(planes | 0u, 0x00008000u),
        dot4U8Packed(planes | 0u, 0x00800000u),
        dot4U8Packed(planes | 0u, 0x80000000u),
    );
    return bitcast<vec4f>(digits + bitcast<u32>(f32(BYTE_BIAS))) * step + base;
}

// The top byte alone, with each slot's bit moved to `slot ^ octant`. The highest is then the first to visit.
fn in_visiting_order(found: u32, octant: u32) -> u32 {
    let by_halves = swap_bits(found, octant & 4u, 0xf0000000u);
    return swap_bits(swap_bits(by_halves, octant & 2u, 0xcc000000u), octant & 1u, 0xaa000000u) & ~TRIANGLE_BITS;
}

fn swap_bits(bits: u32, distance: u32, upper: u32) -> u32 {
    return ((bits << distance) & upper) | ((bits >> distance) & ~upper);
}
