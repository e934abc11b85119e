// Long sums of samples, in two parts. A float that has grown large rounds each sample the same way, so samples
// go into a small sum, which is emptied into a large one at fixed sample numbers.

import package::core::math::thread_index;
import package::progressive::tiles::{is_sampled, tiled_size};

var<storage, read_write> recent_sums: array<vec4f>;
var<storage, read_write> carried_sums: array<vec4f>;
var<storage, read_write> total_sums: array<vec4f>;

const EXPONENT_BITS = 0x7f800000u;

// Moves only the whole steps that the large sum can take without rounding, and leaves the rest for next time.
// Unlike Kahan's summation, this has no cancellation that a fast-math compiler could remove.
@compute @workgroup_size(64)
fn carry_sums(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < arrayLength(&carried_sums) {
        @if(adaptive)
        if !is_sampled(vec2u(index % tiled_size.x, index / tiled_size.x)) {
            return;
        }
        let recent = recent_sums[index];
        let exponent = bitcast<vec4u>(abs(carried_sums[index]) + abs(recent)) & vec4u(EXPONENT_BITS);
        let unit = bitcast<vec4f>(max(exponent, vec4u(32u << 23u)) - (22u << 23u));
        let moved = select(trunc(recent / unit) * unit, vec4f(0.0), exponent == vec4u(EXPONENT_BITS));
        carried_sums[index] += moved;
        recent_sums[index] = recent - moved;
    }
}

@compute @workgroup_size(64)
fn add_up_sums(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index < arrayLength(&carried_sums) {
        total_sums[index] = carried_sums[index] + recent_sums[index];
    }
}
