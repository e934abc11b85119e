// Sphere tracing that ends at a change of sign, and not near the surface. So no shape is fattened, a ray that
// leaves a surface does not find it again, and marching from the inside needs nothing more.

import package::core::math::{FAR, NONE, max_component};
import package::scene::shape::evaluate::{shape_join_distance, shape_value};
import package::scene::shape::piece::{PIECE_CONVEX, PIECE_CUT, SHAPE_ROUNDING, ShapePiece};

// How closely a ray follows shapes.
struct MarchLimits {
    // For one ray, through all shapes.
    most_steps: u32,
    // The most that a step overshoots, as a share of the thinnest primitive or shell.
    overshoot: f32,
    // What the overshoot grows by in each metre of the ray, besides the pixel's footprint.
    spread: f32,
    // How far past the surface a hit may lie, as a share of the overshoot.
    depth: f32,
}

@if(!fast_march && !primary_march)
const MARCH_LIMITS = MarchLimits(1024u, 0.25, 0.0, 0.0);
// A pass lasts as long as its longest ray.
@if(primary_march)
const MARCH_LIMITS = MarchLimits(512u, 0.25, 0.0, 0.0);
// Denoised light cannot show what more care would find.
@if(fast_march)
const MARCH_LIMITS = MarchLimits(128u, 0.75, 0.01, 0.1);
const MOST_REFINEMENTS = 12u;

// A part of a ray, in a part's space, with a direction of unit length.
struct MarchedSpan {
    origin: vec3f,
    direction: vec3f,
    length: f32,
    // Each step goes this much further than is safe: a length at the origin, and its growth in a metre.
    tolerance: vec2f,
}

// A march along one span. Samples are distances along it, each with its value.
struct March {
    // Where the next sample is taken or, after a hit, just past the crossing.
    along: f32,
    near: vec2f,
    // At FAR until the surface is crossed.
    far: vec2f,
    // Makes values positive on the side that the ray starts on. 0 before the first sample.
    side: f32,
    slope: f32,
    tolerance: f32,
    refinements: u32,
    // The sample that came closest to the surface, after the first.
    closest: vec2f,
}

const NEW_MARCH = March(0.0, vec2f(), vec2f(FAR, 0.0), 0.0, -1.0, 0.0, 0u, vec2f(0.0, FAR));

const MARCH_GOES_ON = 0u;
const MARCH_HIT = 1u;
const MARCH_LEFT = 2u;

// Takes one sample. With `takes_any`, it does not matter just where the crossing is.
fn march_step(march: ptr<function, March>, piece: ShapePiece, span: MarchedSpan, takes_any: bool) -> u32 {
    let distance = shape_value(piece.part, span.origin + span.direction * march.along, NONE).distance;
    let is_first = march.side == 0.0;
    march.side = select(march.side, select(-1.0, 1.0, distance >= 0.0), is_first);
    var sample = vec2f(march.along, march.side * distance);
    let near = march.near;
    let rounding = SHAPE_ROUNDING * (piece.magnitude + max_component(abs(span.origin)) + sample.x);
    let is_cut = (piece.flags & PIECE_CUT) != 0u;
    // A cut that is flush with a face leaves a film of rounding error, which is no wall.
    if is_cut && march.far.x == FAR && sample.y > -0.5 * rounding {
        sample.y = max(sample.y, 0.0);
    }
    let is_convex = (piece.flags & PIECE_CONVEX) != 0u && march.side > 0.0;
    let stride = sample.x - near.x;

    if takes_any && sample.y < 0.0 {
        return MARCH_HIT;
    }
    if march.far.x == FAR && !is_convex && stride > near.y + abs(sample.y) + 1.01 * march.tolerance + rounding {
        // The two spheres leave a gap that the surface could be in.
        march.along = near.x + near.y + march.tolerance;
        march.slope = -1.0;
        return MARCH_GOES_ON;
    }
    if march.far.x < FAR || sample.y < 0.0 {
        return narrow_crossing(march, sample, rounding);
    }
    if sample.x + sample.y >= span.length && (sample.x == span.length || sample.y > march.tolerance) {
        return MARCH_LEFT;
    }

    let measured = select(clamp((sample.y - near.y) / stride, -1.0, 1.0), -1.0, is_first);
    var ahead: f32;
    if is_convex {
        // A convex function lies above its last secant, which so cannot overshoot.
        if measured * stride > 2.0 * rounding {
            return MARCH_LEFT;
        }
        ahead = sample.y / clamp(2.0 * rounding / max(stride, 1e-30) - measured, 1e-6, 1.0);
    } else {
        // As far as two spheres would reach if the slope held.
        march.slope = mix(march.slope, measured, 0.3);
        ahead = 2.0 * sample.y / (1.0 - min(march.slope, 0.5));
    }
    march.near = sample;
    let widest = min(MARCH_LIMITS.overshoot * piece.thinnest, select(FAR, 0.9 * (shape_join_distance - sample.y), is_cut));
    march.tolerance = max(min(span.tolerance.x + span.tolerance.y * sample.x, widest), 4.0 * rounding);
    march.closest = select(march.closest, sample, !is_first && sample.y <= march.closest.y);
    march.along = min(sample.x + ahead + march.tolerance, span.length);
    return MARCH_GOES_ON;
}

// False position, aimed just past the surface. Every third turn bisects, in case one end is stuck.
fn narrow_crossing(march: ptr<function, March>, sample: vec2f, rounding: f32) -> u32 {
    let near = select(sample, march.near, sample.y < 0.0);
    let far = select(march.far, sample, sample.y < 0.0);
    march.near = near;
    march.far = far;
    march.refinements++;
    if far.y > -max(2.0 * rounding, MARCH_LIMITS.depth * march.tolerance) || march.refinements > MOST_REFINEMENTS {
        march.along = far.x;
        return MARCH_HIT;
    }
    march.along = mix(near.x, far.x, select((near.y + rounding) / (near.y - far.y), 0.5, march.refinements % 3u == 0u));
    return MARCH_GOES_ON;
}
