// The paths that are in flight at once. Each has a slot, and a pixel's samples have consecutive ones, so that
// neighbouring threads see the same surface.

import package::path::tasks::pixel_in_tile;

// Some of the listed tiles, which have 8 by 8 pixels.
struct Chunk {
    first_tile: u32,
    tiles: u32,
    first_sample: u32,
    samples: u32,
}

var<uniform> chunk: Chunk;
// 16 bits for each one's column, and then for its row.
var<storage> chunk_tiles: array<u32>;

fn chunk_slots() -> u32 {
    return 64u * chunk.tiles * chunk.samples;
}

// Those of a tile at the picture's edge may lie beyond it.
fn chunk_pixel(number: u32) -> vec2u {
    let tile = chunk_tiles[chunk.first_tile + number / 64u];
    return pixel_in_tile(vec2u(tile & 0xffffu, tile >> 16u), number);
}

fn slot_pixel(slot: u32) -> vec2u {
    return chunk_pixel(slot / chunk.samples);
}

fn slot_sample(slot: u32) -> u32 {
    return chunk.first_sample + slot % chunk.samples;
}
