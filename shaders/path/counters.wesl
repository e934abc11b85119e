// Totals for the frame's statistics.

@if(shapes) import package::trace::shapes::unfinished_rays;
import package::trace::tracer::rays_traced;

// The words of `path/tasks`. Then lanes of four words, so that threads do not all wait for one address: the low
// and high words of the rays traced, the samples dropped, and the rays that ran out of steps.
var<storage, read_write> counters: array<atomic<u32>>;

const TASK_COUNTERS = 64u;
const COUNTER_LANES = 64u;

fn count_rays(workgroup: u32) {
    let lane = TASK_COUNTERS + 4u * (workgroup % COUNTER_LANES);
    if atomicAdd(&counters[lane], rays_traced) > ~rays_traced {
        atomicAdd(&counters[lane + 1u], 1u);
    }
    @if(shapes)
    if unfinished_rays > 0u {
        atomicAdd(&counters[lane + 3u], unfinished_rays);
    }
}

fn count_non_finite_sample() {
    atomicAdd(&counters[TASK_COUNTERS + 2u], 1u);
}
