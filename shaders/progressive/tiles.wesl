// Adaptive sampling gives samples to some tiles of 8 by 8 pixels, and none to the others.

struct Tile {
    // Those that it has once the batch is done.
    samples: u32,
    is_sampled: u32,
}

var<storage> sampled_tiles: array<Tile>;
var<uniform> tiled_size: vec2u;

fn tile_index(pixel: vec2u) -> u32 {
    return pixel.y / 8u * ((tiled_size.x + 7u) / 8u) + pixel.x / 8u;
}

fn is_sampled(pixel: vec2u) -> bool {
    return sampled_tiles[tile_index(pixel)].is_sampled != 0u;
}
