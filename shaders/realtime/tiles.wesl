// The list of tiles that have a pixel with more rays to trace. Threads anywhere else would cost as much as the
// work itself, as each clears the tracer's stacks.

import package::math::NONE;

struct TileList {
    // The workgroups of an indirect dispatch, then the count of tiles.
    head: array<atomic<u32>, 4>,
    tiles: array<u32>,
}

const TILES_IN_A_ROW = 32768u;
const TILE_COUNT = 3u;

var<storage, read_write> written_tiles: TileList;
// The same, as words.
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
        let place = atomicAdd(&written_tiles.head[TILE_COUNT], 1u);
        written_tiles.tiles[place] = tile.x | (tile.y << 16u);
        atomicMax(&written_tiles.head[0], min(place + 1u, TILES_IN_A_ROW));
        atomicMax(&written_tiles.head[1], place / TILES_IN_A_ROW + 1u);
        atomicMax(&written_tiles.head[2], 1u);
    }
}

// Off the picture for a workgroup past the list's end.
fn listed_tile(group: vec2u) -> vec2u {
    let place = group.y * TILES_IN_A_ROW + group.x;
    let packed = select(NONE, listed_tiles[TILE_COUNT + 1u + place], place < listed_tiles[TILE_COUNT]);
    return vec2u(packed & 0xffffu, packed >> 16u);
}
