// The light from far away. Only what stands out from a panorama's average is sampled, as materials find the
// rest by themselves: Karlík et al. 2019, "MIS Compensation".

import package::core::math::{FAR, PI, TAU, on_circle};
import package::core::random::reuse_random;
import package::lights::clouds::{cloud_transmittance, clouds, under_clouds};
import package::lights::lighting::{LightSample, lighting};
import package::lights::night::night_radiance;

var panorama: texture_2d<f32>;
var blurred_backdrop: texture_2d<f32>;
var panorama_sampler: sampler;
// Running sums that start at 0 and end at 1: one over the rows of cells, then one along each row. One more number
// follows, which is 1 unless the GPU has drawn the panorama.
@table var<storage> panorama_sums: array<f32>;

fn environment_radiance(direction: vec3f) -> vec3f {
    @if(panorama)
    return read_panorama(panorama, panorama_uv(direction), direction, 1.0) + moon_and_stars(direction);
    @if(!panorama)
    return lighting.environment_color;
}

// What the camera sees of the environment.
fn backdrop_radiance(direction: vec3f) -> vec3f {
    @if(blurred_backdrop) return read_panorama(blurred_backdrop, panorama_uv(direction), direction, 0.0);
    @if(!blurred_backdrop) return environment_radiance(direction);
}

fn sample_environment(random: vec2f) -> LightSample {
    let cells = lighting.environment_cells;
    let row = invert_sums(0u, cells.y, random.y);
    let column = invert_sums(row_sums(u32(row.x)), cells.x, random.x);
    var within = vec2f(column.y, row.y);
    let is_blended = lighting.chance_per_alpha > 0.0;
    if is_blended {
        // Each texel's tent, so that together they follow the filtered image. A sun is only a few texels wide.
        let centred = 2.0 * within - 1.0;
        within = 0.5 + sign(centred) * (1.0 - sqrt(1.0 - abs(centred)));
    }
    var uv = (vec2f(column.x, row.x) + within) / vec2f(cells);
    uv.y = min(abs(uv.y), 2.0 - uv.y);
    let polar = on_circle(0.5 * uv.y);
    let around = -on_circle(uv.x) * polar.y;
    let direction = after_turn(vec3f(around.x, polar.x, around.y));
    let texel = panorama_texel(panorama, uv);
    let pdf = per_steradian(select(row.z * column.z, texel.a * lighting.chance_per_alpha, is_blended), polar.y);
    if !(pdf > 0.0) {
        return LightSample();
    }
    return LightSample(direction, FAR, lighting.environment_color * clouded_texel(texel.rgb, direction, 1.0) / pdf, pdf);
}

fn environment_irradiance() -> f32 {
    return lighting.environment_irradiance * panorama_sums[row_sums(lighting.environment_cells.y)];
}

fn environment_pdf(direction: vec3f) -> f32 {
    let uv = panorama_uv(direction);
    if lighting.chance_per_alpha > 0.0 {
        return per_steradian(panorama_texel(panorama, uv).a * lighting.chance_per_alpha, length(direction.xz));
    }
    let cell = min(vec2u(uv * vec2f(lighting.environment_cells)), lighting.environment_cells - 1u);
    let in_row = row_sums(cell.y) + cell.x;
    let probability = (panorama_sums[cell.y + 1u] - panorama_sums[cell.y]) * (panorama_sums[in_row + 1u] - panorama_sums[in_row]);
    return per_steradian(probability, length(direction.xz));
}

fn panorama_uv(direction: vec3f) -> vec2f {
    let around = before_turn(direction).xz;
    // atan2 is undefined at a pole.
    let azimuth = atan2(around.y, select(around.x, 1e-20, around.x == 0.0));
    return saturate(vec2f(0.5 + azimuth / TAU, acos(clamp(direction.y, -1.0, 1.0)) / PI));
}

fn before_turn(direction: vec3f) -> vec3f {
    let turn = lighting.environment_turn;
    return vec3f(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
}

fn after_turn(direction: vec3f) -> vec3f {
    let turn = lighting.environment_turn;
    return vec3f(turn.x * direction.x + turn.y * direction.z, direction.y, turn.x * direction.z - turn.y * direction.x);
}

// Light samples leave them out, as they shed next to no light.
fn moon_and_stars(direction: vec3f) -> vec3f {
    var radiance = vec3f(0.0);
    @if(night_sky) { radiance = night_radiance(direction, before_turn(direction)); }
    @if(night_sky && clouds)
    if any(radiance > vec3f(0.0)) {
        radiance *= cloud_transmittance(vec3f(0.0), direction);
    }
    return radiance;
}

// With a `sharpness` of 0, the clouds are averaged.
fn clouded_texel(texel: vec3f, direction: vec3f, sharpness: f32) -> vec3f {
    @if(clouds)
    if clouds.cover > 0.0 {
        return under_clouds(texel, textureLoad(panorama, vec2u(0u), 0).rgb, direction, sharpness);
    }
    return texel;
}

fn read_panorama(image: texture_2d<f32>, uv: vec2f, direction: vec3f, cloud_sharpness: f32) -> vec3f {
    return lighting.environment_color * clouded_texel(panorama_texel(image, uv).rgb, direction, cloud_sharpness);
}

fn panorama_texel(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    let border = 0.5 / f32(textureDimensions(image).y);
    return textureSampleLevel(image, panorama_sampler, vec2f(uv.x, clamp(uv.y, border, 1.0 - border)), 0.0);
}

fn per_steradian(cell_probability: f32, sin_polar: f32) -> f32 {
    let cells = vec2f(lighting.environment_cells);
    return cell_probability * cells.x * cells.y / (PI * TAU * max(sin_polar, 1e-6));
}

fn row_sums(row: u32) -> u32 {
    return lighting.environment_cells.y + 1u + row * (lighting.environment_cells.x + 1u);
}

// The cell that `random` falls in, how far into it, and the cell's probability.
fn invert_sums(first: u32, count: u32, random: f32) -> vec3f {
    var cell = 0u;
    for (var step = 1u << firstLeadingBit(count); step != 0u; step >>= 1u) {
        let next = min(cell + step, count);
        cell = select(cell, next, panorama_sums[first + next] <= random);
    }
    let start = panorama_sums[first + cell];
    let width = panorama_sums[first + cell + 1u] - start;
    return vec3f(f32(cell), reuse_random(random, start, width), width);
}
