// The samples that one dispatch adds, and the sums that they go into.

import package::core::math::is_finite;
import package::path::counters::count_non_finite_sample;

struct Batch {
    first_sample: u32,
    end_sample: u32,
    first_row: u32,
}

var<uniform> batch: Batch;
var<storage, read_write> radiance_sums: array<vec4f>;

// One by one, so that the sum does not depend on how samples are batched.
fn add_sample(pixel_index: u32, sample: vec4f) {
    if is_finite(sample.rgb) {
        radiance_sums[pixel_index] += sample;
    } else {
        count_non_finite_sample();
    }
}
