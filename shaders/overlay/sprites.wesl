// Instanced quads over the display's pixels.

import package::core::math::on_circle;
import package::scene::atlas::{atlas_cells, atlas_layer, atlas_sampler, unpack_tint};

struct SpriteRecord {
    position: vec2f,
    // 0 for a sprite that is not there. A negative side mirrors.
    size: vec2f,
    turns: f32,
    cell: u32,
    tint: u32,
}

struct SpriteView {
    center: vec2f,
    clip_per_metre: vec2f,
    alpha_cutoff: f32,
}

var<uniform> sprite_view: SpriteView;
var<storage> listed_sprites: array<SpriteRecord>;

struct SpriteCorner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) layer: u32,
    @location(2) @interpolate(flat) tint: u32,
}

@vertex
fn place_sprite(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SpriteCorner {
    return sprite_corner(listed_sprites[index], vertex);
}

@fragment
fn draw_sprites(corner: SpriteCorner) -> @location(0) vec4f {
    return sprite_color(corner);
}

fn sprite_corner(sprite: SpriteRecord, vertex: u32) -> SpriteCorner {
    // The bits are the x, and the y, of two triangles' six corners.
    let uv = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex)) & vec2u(1u));
    let corner = (uv - 0.5) * sprite.size;
    let right = select(on_circle(fract(sprite.turns)), vec2f(1.0, 0.0), sprite.turns == 0.0);
    let offset = sprite.position - sprite_view.center + corner.x * right + corner.y * vec2f(-right.y, right.x);
    return SpriteCorner(vec4f(offset * sprite_view.clip_per_metre, 0.0, 1.0), uv, sprite.cell, sprite.tint);
}

fn sprite_color(corner: SpriteCorner) -> vec4f {
    var texel = textureSample(atlas_cells, atlas_sampler, corner.uv, atlas_layer(corner.layer));
    if sprite_view.alpha_cutoff > 0.0 {
        texel = select(vec4f(), texel / max(texel.a, 1e-6), texel.a >= sprite_view.alpha_cutoff);
    }
    let tint = unpack_tint(corner.tint);
    return texel * vec4f(tint.rgb, 1.0) * tint.a;
}
