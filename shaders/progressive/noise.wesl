// The picture of tiles whose sample counts differ, and the noise that is left in them.

import package::progressive::tiles::{is_sampled, sampled_tiles, tile_index, tiled_size};

// The denoiser keeps the alpha of edges, so it must be cleaner than colour.
const NOISE_WEIGHTS = vec4f(1.0, 1.0, 1.0, 2.0);

var<storage> tiled_sums: array<vec4f>;
var<storage, read_write> tiled_means: array<vec4f>;
var judged_pixels: texture_2d<f32>;
// Premultiplied display values, from when each tile had half of its samples.
var<storage, read_write> earlier_pixels: array<vec4f>;
var<storage, read_write> tile_noise: array<f32>;

@compute @workgroup_size(8, 8)
fn average_tiles(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < tiled_size) {
        let index = id.y * tiled_size.x + id.x;
        tiled_means[index] = tiled_sums[index] / f32(max(sampled_tiles[tile_index(id.xy)].samples, 1u));
    }
}

// A mean differs from that of its first half by as much as it does from the truth, in the root mean square.
// A thread takes a tile, so that the sum has one order.
@compute @workgroup_size(8, 8)
fn measure_noise(@builtin(global_invocation_id) id: vec3u) {
    let corner = 8u * id.xy;
    if any(corner >= tiled_size) || !is_sampled(corner) {
        return;
    }
    let size = min(tiled_size - corner, vec2u(8u));
    var squares = vec4f(0.0);
    for (var place = 0u; place < size.x * size.y; place++) {
        let pixel = corner + vec2u(place % size.x, place / size.x);
        let index = pixel.y * tiled_size.x + pixel.x;
        let straight = textureLoad(judged_pixels, pixel, 0);
        let shown = vec4f(straight.rgb * straight.a, straight.a);
        let change = (shown - earlier_pixels[index]) * NOISE_WEIGHTS;
        squares += change * change;
        earlier_pixels[index] = shown;
    }
    let worst = max(max(squares.r, squares.g), max(squares.b, squares.a));
    tile_noise[tile_index(corner)] = sqrt(worst / f32(size.x * size.y));
}
