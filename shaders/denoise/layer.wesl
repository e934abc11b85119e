// What the convolution kernels share: a layer's input, with upsampling and concatenation, and its output.

import package::denoise::tensor::{Quad, tensor_index};

struct NetworkLayer {
    // Before pooling.
    size: vec2u,
    // The input is this many quads of `layer_coarse`, which has half the size, and then those of `layer_input`.
    coarse_quads: u32,
    input_quads: u32,
    output_quads: u32,
    // Whether the output is the largest value of each 2 x 2 pixels.
    pools: u32,
    // In quads.
    first_weight: u32,
    first_bias: u32,
}

var<uniform> network_layer: NetworkLayer;
// By group of outputs, block of inputs, tap, output and input. The kernel sets the sizes of groups and blocks.
var<storage> network_weights: array<Quad>;
var<storage> network_biases: array<vec4f>;
var<storage> layer_coarse: array<Quad>;
var<storage> layer_input: array<Quad>;
var<storage, read_write> layer_output: array<Quad>;

// It is 0 past the last quad and outside the picture, where a coordinate of -1 has wrapped around.
fn read_layer_input(pixel: vec2u, quad: u32) -> Quad {
    let layer = network_layer;
    if any(pixel >= layer.size) || quad >= layer.coarse_quads + layer.input_quads {
        return Quad();
    }
    if quad < layer.coarse_quads {
        return layer_coarse[tensor_index(layer.size / 2u, pixel / 2u, quad)];
    }
    return layer_input[tensor_index(layer.size, pixel, quad - layer.coarse_quads)];
}

// Takes the sums of 2 x 2 pixels, a column for each in reading order, and applies the bias, ReLU and pooling.
fn write_layer_output(corner: vec2u, quad: u32, sums: mat4x4f) {
    let size = network_layer.size;
    if any(corner >= size) || quad >= network_layer.output_quads {
        return;
    }
    let bias = network_biases[network_layer.first_bias + quad];
    if network_layer.pools != 0u {
        let largest = max(max(sums[0], sums[1]), max(sums[2], sums[3]));
        layer_output[tensor_index(size / 2u, corner / 2u, quad)] = rectify(largest + bias);
        return;
    }
    // The coarsest level may have an odd size.
    let has_next = corner + 1u < size;
    let index = tensor_index(size, corner, quad);
    layer_output[index] = rectify(sums[0] + bias);
    if has_next.x {
        layer_output[index + 1u] = rectify(sums[1] + bias);
    }
    if has_next.y {
        layer_output[index + size.x] = rectify(sums[2] + bias);
    }
    if all(has_next) {
        layer_output[index + size.x + 1u] = rectify(sums[3] + bias);
    }
}

fn rectify(sum: vec4f) -> Quad {
    return Quad(max(sum, vec4f(0.0)));
}
