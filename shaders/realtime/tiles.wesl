// The list of tiles that have a pixel with more rays to trace. Threads anywhere else would cost as much as the
// work itself, as each clears the tracer's stacks.

import package::path::tasks::{pixel_in_tile, task_limits};

const TILE_COUNT = 3u;

// The workgroups of an indirect dispatch, the count of tiles, and then the tiles.
var<storage, read_write> written_tiles: array<atomic<u32>>;
var<storage> listed_tiles: array<u32>;
var<workgroup> tile_is_listed: atomic<u32>;

// For all threads of the workgroup, before any calls `list_tile`.
fn begin_tile(thread: u32) {
    if thread == 0u {
        atomicStore(&tile_is_listed, 0u);
    }
    workgroupBarrier();
}

fn list_tile(tile: vec2u) {
    if atomicExchange(&tile_is_listed, 1u) == 0u {
        let place = atomicAdd(&written_tiles[TILE_COUNT], 1u);
        atomicStore(&written_tiles[TILE_COUNT + 1u + place], tile.x | (tile.y << 16u));
        atomicMax(&written_tiles[0], min(place + 1u, task_limits.workgroups));
        atomicMax(&written_tiles[1], 1u);
        atomicMax(&written_tiles[2], 1u);
    }
}

// There is one for each pixel of the listed tiles.
fn listed_tasks() -> u32 {
    return 64u * listed_tiles[TILE_COUNT];
}

// It may lie beyond the picture.
fn listed_pixel(task: u32) -> vec2u {
    let packed = listed_tiles[TILE_COUNT + 1u + task / 64u];
    return pixel_in_tile(vec2u(packed & 0xffffu, packed >> 16u), task);
}
