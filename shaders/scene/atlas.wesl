// Each cell of an atlas is a layer of its own, so no filter or mip level can reach a neighbour.

// sRGB-encoded and premultiplied.
var atlas_cells: texture_2d_array<f32>;
var atlas_sampler: sampler;

// A cell past the last shows the last.
fn atlas_layer(cell: u32) -> u32 {
    return min(cell, textureNumLayers(atlas_cells) - 1u);
}

// From 0xRRGGBBAA.
fn unpack_tint(tint: u32) -> vec4f {
    return unpack4x8unorm(tint).wzyx;
}
