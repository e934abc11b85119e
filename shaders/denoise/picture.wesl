// Between the picture and the network: automatic exposure, and a tile's way in and out.

import package::core::math::{FAR, is_finite, luminance, max_component};
import package::denoise::tensor::{Quad, tensor_index};
import package::denoise::transfer::{pu_decode, pu_encode};

// What a sample whose alpha has noise adds to the guides' count of noisy ones. No count reaches it otherwise.
const NOISY_ALPHA = 65536.0;

struct NoisyPicture {
    size: vec2u,
    // Turns sums of radiance into means.
    scale: f32,
    // The network sees this many mirrored pixels beyond each edge.
    margin: u32,
}

// In pixels of the picture with its margin. The network sees the whole tile, and the part from `kept_start` to `kept_end` is used.
struct NetworkTile {
    origin: vec2u,
    size: vec2u,
    kept_start: vec2u,
    kept_end: vec2u,
}

// The network was trained on pictures whose bins of up to 16 x 16 pixels have this geometric mean.
const EXPOSURE_KEY = 0.18;
const EXPOSURE_BIN_SIDE = 16u;
const DARKEST_EXPOSURE_BIN = 1e-8;
const EXPOSURE_THREADS = 256u;
// Transparency goes through the network as a grey picture of this brightness.
const CLEAR_LEVEL = 0.25;

var<uniform> noisy_picture: NoisyPicture;
var<uniform> network_tile: NetworkTile;
var<storage> noisy_radiance: array<vec4f>;
// Sums, and in `w` the number of samples in them.
var<storage> noisy_albedo: array<vec4f>;
// Sums, and in `w` the number of those samples whose radiance has noise. See also `NOISY_ALPHA`.
var<storage> noisy_normal: array<vec4f>;
var<storage, read_write> exposure_bins: array<f32>;
var<storage, read_write> network_exposure: f32;
var<storage, read_write> picture_tensor: array<Quad>;
var<storage, read_write> denoised_radiance: array<vec4f>;

// The sum of the bins' logarithms, and their count.
var<workgroup> exposure_totals: array<vec2f, EXPOSURE_THREADS>;

@compute @workgroup_size(8, 8)
fn bin_luminance(@builtin(global_invocation_id) id: vec3u) {
    let bins = exposure_bin_counts();
    if any(id.xy >= bins) {
        return;
    }
    let start = id.xy * noisy_picture.size / bins;
    let size = (id.xy + 1u) * noisy_picture.size / bins - start;
    var sum = 0.0;
    for (var y = 0u; y < size.y; y++) {
        for (var x = 0u; x < size.x; x++) {
            sum += luminance(noisy_color(picture_index(start + vec2u(x, y))));
        }
    }
    exposure_bins[id.y * bins.x + id.x] = sum / f32(size.x * size.y);
}

@compute @workgroup_size(EXPOSURE_THREADS)
fn expose_for_network(@builtin(local_invocation_index) thread: u32) {
    let bins = exposure_bin_counts();
    var total = vec2f(0.0);
    for (var bin = thread; bin < bins.x * bins.y; bin += EXPOSURE_THREADS) {
        if exposure_bins[bin] > DARKEST_EXPOSURE_BIN {
            total += vec2f(log2(exposure_bins[bin]), 1.0);
        }
    }
    exposure_totals[thread] = total;
    workgroupBarrier();
    if thread == 0u {
        for (var other = 1u; other < EXPOSURE_THREADS; other++) {
            total += exposure_totals[other];
        }
        network_exposure = select(1.0, EXPOSURE_KEY * exp2(-total.x / max(total.y, 1.0)), total.y > 0.0);
    }
}

@compute @workgroup_size(8, 8)
fn encode_tile(@builtin(global_invocation_id) id: vec3u) {
    let pixel = network_tile.origin + id.xy;
    // A tile's sides are multiples of 16, and past the margin it holds zeros.
    var color = vec3f(0.0);
    var albedo = vec3f(0.0);
    var normal = vec3f(0.0);
    if all(pixel < noisy_picture.size + 2u * noisy_picture.margin) {
        let index = picture_index(mirror_into_picture(vec2i(pixel) - i32(noisy_picture.margin)));
        let samples = max(noisy_albedo[index].w, 1.0);
        color = pu_encode(noisy_color(index) * network_exposure);
        albedo = saturate(finite_or_zero(noisy_albedo[index].rgb / samples));
        @if(denoises_alpha) {
            color = pu_encode(vec3f(CLEAR_LEVEL * (1.0 - noisy_alpha(index))));
            albedo = vec3f(1.0 - max_component(albedo));
        }
        normal = saturate(0.5 * finite_or_zero(noisy_normal[index].xyz / samples) + 0.5);
    }
    picture_tensor[tensor_index(network_tile.size, id.xy, 0u)] = Quad(vec4f(color, albedo.r));
    picture_tensor[tensor_index(network_tile.size, id.xy, 1u)] = Quad(vec4f(albedo.gb, normal.xy));
    picture_tensor[tensor_index(network_tile.size, id.xy, 2u)] = Quad(vec4f(normal.z, 0.0, 0.0, 0.0));
}

@compute @workgroup_size(8, 8)
fn decode_tile(@builtin(global_invocation_id) id: vec3u) {
    let pixel = network_tile.kept_start + id.xy;
    // Before the picture's first pixel this wraps around.
    let in_picture = pixel - noisy_picture.margin;
    if any(pixel >= network_tile.kept_end) || any(in_picture >= noisy_picture.size) {
        return;
    }
    let index = picture_index(in_picture);
    var mean = noisy_radiance[index] * noisy_picture.scale;
    // A pixel with no noise, such as one of the background, keeps its exact colour. A clear one stays clear.
    if noisy_normal[index].w > 0.0 && color_divisor(index) > 0.0 {
        let color = min(network_output(pixel), vec3f(FAR * min(network_exposure, 1.0))) / network_exposure;
        mean = vec4f(color * color_divisor(index), mean.a);
    }
    denoised_radiance[index] = vec4f(finite_or_zero(mean.rgb), mean.a);
}

@compute @workgroup_size(8, 8)
fn decode_alpha(@builtin(global_invocation_id) id: vec3u) {
    let pixel = network_tile.kept_start + id.xy;
    let in_picture = pixel - noisy_picture.margin;
    let index = picture_index(in_picture);
    if any(pixel >= network_tile.kept_end) || any(in_picture >= noisy_picture.size) || !has_noisy_alpha(index) {
        return;
    }
    // Within what the samples around it found, so that a backdrop with no shadow stays exact.
    var range = vec2f(1.0, 0.0);
    for (var tap = 0; tap < 25; tap++) {
        let alpha = noisy_alpha(picture_index(mirror_into_picture(vec2i(in_picture) + vec2i(tap % 5, tap / 5) - 2)));
        range = vec2f(min(range.x, alpha), max(range.y, alpha));
    }
    let alpha = clamp(1.0 - luminance(network_output(pixel)) / CLEAR_LEVEL, range.x, range.y);
    denoised_radiance[index] = vec4f(select(vec3f(0.0), denoised_radiance[index].rgb, alpha > 0.0), alpha);
}

fn network_output(pixel: vec2u) -> vec3f {
    return pu_decode(vec4f(picture_tensor[tensor_index(network_tile.size, pixel - network_tile.origin, 0u)]).rgb);
}

fn exposure_bin_counts() -> vec2u {
    return (noisy_picture.size + EXPOSURE_BIN_SIDE - 1u) / EXPOSURE_BIN_SIDE;
}

fn mirror_into_picture(pixel: vec2i) -> vec2u {
    let period = max(2u * noisy_picture.size - 2u, vec2u(1u));
    let along = vec2u(abs(pixel)) % period;
    return min(along, period - along);
}

fn picture_index(pixel: vec2u) -> u32 {
    return pixel.y * noisy_picture.size.x + pixel.x;
}

fn has_noisy_alpha(index: u32) -> bool {
    return noisy_normal[index].w >= NOISY_ALPHA;
}

fn noisy_alpha(index: u32) -> f32 {
    return saturate(noisy_radiance[index].a * noisy_picture.scale);
}

// Colour is straight where alpha is kept: a smooth premultiplied colour over a rough alpha would show as a fringe.
fn color_divisor(index: u32) -> f32 {
    return select(noisy_radiance[index].a * noisy_picture.scale, 1.0, has_noisy_alpha(index));
}

fn noisy_color(index: u32) -> vec3f {
    let divisor = color_divisor(index);
    let mean = noisy_radiance[index].rgb * noisy_picture.scale;
    return clamp(finite_or_zero(mean / select(1.0, divisor, divisor > 0.0)), vec3f(0.0), vec3f(FAR));
}

fn finite_or_zero(value: vec3f) -> vec3f {
    return select(vec3f(0.0), value, is_finite(value));
}
