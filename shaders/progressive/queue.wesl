// The slots of the paths that are still going, and the prefix sum that closes its gaps without changing its
// order, so that neighbours on the screen stay neighbours in a workgroup.

import package::core::math::NONE;

// It begins with the workgroups of two indirect dispatches.
struct QueueSize {
    for_paths: vec3u,
    length: u32,
    for_blocks: vec3u,
}

// NONE where a path has ended.
var<storage, read_write> path_queue: array<u32>;
var<storage> queue_size: QueueSize;
var<storage, read_write> next_path_queue: array<u32>;
var<storage, read_write> next_queue_size: QueueSize;
var<storage, read_write> block_survivors: array<u32>;

const QUEUE_THREADS = 256u;
const QUEUE_BLOCK = 4u * QUEUE_THREADS;

var<workgroup> running_sums: array<vec2u, QUEUE_THREADS>;

@compute @workgroup_size(QUEUE_THREADS)
fn count_survivors(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let sums = sum_up_to_lane(lane, vec2u(survivors_among(four_entries(block.x, lane)), 0u));
    if lane == QUEUE_THREADS - 1u {
        block_survivors[block.x] = sums.x;
    }
}

@compute @workgroup_size(QUEUE_THREADS)
fn compact_queue(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    // Each block adds up those before it, so that none waits for another.
    var earlier = 0u;
    for (var other = lane; other < block.x; other += QUEUE_THREADS) {
        earlier += block_survivors[other];
    }
    let entries = four_entries(block.x, lane);
    let own = survivors_among(entries);
    var place = sum_up_to_lane(lane, vec2u(own, earlier)).x - own;
    place += running_sums[QUEUE_THREADS - 1u].y;
    for (var part = 0u; part < 4u; part++) {
        if entries[part] != NONE {
            next_path_queue[place] = entries[part];
            place++;
        }
    }
    if lane == QUEUE_THREADS - 1u && block.x == queue_size.for_blocks.x - 1u {
        next_queue_size = size_of_queue(place);
    }
}

// An empty queue still has a block, which passes its size on.
fn size_of_queue(entries: u32) -> QueueSize {
    return QueueSize(vec3u((entries + 63u) / 64u, 1u, 1u), entries, vec3u(entries / QUEUE_BLOCK + 1u, 1u, 1u));
}

fn four_entries(block: u32, lane: u32) -> vec4u {
    let first = block * QUEUE_BLOCK + 4u * lane;
    return vec4u(queue_entry(first), queue_entry(first + 1u), queue_entry(first + 2u), queue_entry(first + 3u));
}

fn queue_entry(index: u32) -> u32 {
    if index >= queue_size.length {
        return NONE;
    }
    return path_queue[index];
}

fn survivors_among(entries: vec4u) -> u32 {
    return dot(vec4u(entries != vec4u(NONE)), vec4u(1u));
}

// Hillis and Steele's inclusive scan. It leaves every lane's sum in `running_sums`.
fn sum_up_to_lane(lane: u32, value: vec2u) -> vec2u {
    var sum = value;
    running_sums[lane] = sum;
    for (var reach = 1u; reach < QUEUE_THREADS; reach *= 2u) {
        workgroupBarrier();
        if lane >= reach {
            sum += running_sums[lane - reach];
        }
        workgroupBarrier();
        running_sums[lane] = sum;
    }
    workgroupBarrier();
    return sum;
}
