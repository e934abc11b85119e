// Persistent threads: each takes tasks from one counter until none is left, so none waits for a slow neighbour.
// Aila and Laine 2009, "Understanding the Efficiency of Ray Traversal on GPUs"

import package::core::math::NONE;
import package::path::counters::counters;

struct TaskLimits {
    // The word that counts those that are taken. The next is for a pass that lists them.
    counter: u32,
    for_a_thread: u32,
    // Of 64 threads.
    workgroups: u32,
}

// For kernels that call `has_work_in_step`. The host raises it for large ones, in `lockstep.rs`.
const STEP_GROUP_SIZE = 64u;

var<uniform> task_limits: TaskLimits;
var<private> tasks_of_thread: u32;
var<private> steps_taken: u32;
var<workgroup> last_step_with_work: atomic<u32>;

// NONE once all are taken. Threads that ask together get neighbouring ones.
fn take_task(count: u32) -> u32 {
    if tasks_of_thread < task_limits.for_a_thread {
        tasks_of_thread++;
        let task = atomicAdd(&counters[task_limits.counter], 1u);
        if task < count {
            return task;
        }
    }
    return NONE;
}

// Whether this thread has work. In a large kernel, it waits for its workgroup, and tells whether any of that has.
fn has_work_in_step(has_work: bool) -> bool {
    @if(lockstep)
    if STEP_GROUP_SIZE > 64u {
        steps_taken++;
        if has_work {
            atomicStore(&last_step_with_work, steps_taken);
        }
        return workgroupUniformLoad(&last_step_with_work) == steps_taken;
    }
    return has_work;
}

// For each pixel of the tiles of 8 by 8 that cover an image.
fn tiled_tasks(size: vec2u) -> u32 {
    return 64u * ((size.x + 7u) / 8u) * ((size.y + 7u) / 8u);
}

// It may lie beyond the image, as that of NONE does.
fn tiled_pixel(task: u32, size: vec2u) -> vec2u {
    let across = (size.x + 7u) / 8u;
    return pixel_in_tile(vec2u(task / 64u % across, task / 64u / across), task);
}

// In Morton order, by the number's last six bits.
fn pixel_in_tile(tile: vec2u, number: u32) -> vec2u {
    let bits = vec2u(number, number >> 1u);
    return 8u * tile + ((bits & vec2u(1u)) | ((bits >> vec2u(1u)) & vec2u(2u)) | ((bits >> vec2u(2u)) & vec2u(4u)));
}
