// Lays sprites over display pixels. Like all blending of sprites, it works on sRGB-encoded values.

// With straight alpha.
var composite_below: texture_2d<f32>;
// Premultiplied. It shares its centre with the picture.
var composite_sprites: texture_2d<f32>;
var composite_output: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn composite(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(composite_output);
    if any(id.xy >= size) {
        return;
    }
    // A plain background is one texel.
    var color = textureLoad(composite_below, min(id.xy, textureDimensions(composite_below) - 1u), 0);
    let texel = vec2u(vec2i(id.xy) + (vec2i(textureDimensions(composite_sprites)) - vec2i(size)) / 2);
    let above = textureLoad(composite_sprites, texel, 0);
    if all(texel < textureDimensions(composite_sprites)) && above.a > 0.0 {
        let sum = above + vec4f(color.rgb, 1.0) * color.a * (1.0 - above.a);
        color = vec4f(sum.rgb / sum.a, sum.a);
    }
    textureStore(composite_output, id.xy, color);
}
