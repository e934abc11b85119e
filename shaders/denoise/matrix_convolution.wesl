// A 3 x 3 convolution on cooperative matrices, with half floats for input and single floats for sums.
//
// A matrix has a row for each of `MATRIX_SIDE` pixels side by side, and a column for each of as many channels.
// Each of a workgroup's four subgroups makes four rows of pixels, for two such blocks of channels.

import constants::{MATRIX_SIDE, SUBGROUP_SIZE};
import package::denoise::layer::{network_layer, network_weights, read_layer_input, write_layer_output};

enable wgpu_cooperative_matrix;

@if(wide_matrices) alias InputMatrix = coop_mat16x16<f16, A>;
@if(wide_matrices) alias WeightMatrix = coop_mat16x16<f16, B>;
@if(wide_matrices) alias SumMatrix = coop_mat16x16<f32, C>;
@if(!wide_matrices) alias InputMatrix = coop_mat8x8<f16, A>;
@if(!wide_matrices) alias WeightMatrix = coop_mat8x8<f16, B>;
@if(!wide_matrices) alias SumMatrix = coop_mat8x8<f32, C>;

const MATRIX_THREADS = 4u * SUBGROUP_SIZE;
const BLOCK_QUADS = MATRIX_SIDE / 4u;
const STAGED_WIDTH = MATRIX_SIDE + 2u;
const STAGED_PIXELS = STAGED_WIDTH * 18u;
// An odd multiple of 16 bytes spreads a matrix's rows over the banks of workgroup memory.
const STAGED_STRIDE = BLOCK_QUADS | 2u;

// One block of channels of the workgroup's pixels and their border.
var<workgroup> staged_inputs: array<vec4h, STAGED_PIXELS * STAGED_STRIDE>;
var<workgroup> staged_sums: array<vec4f, 16u * MATRIX_SIDE * BLOCK_QUADS>;

@compute @workgroup_size(MATRIX_THREADS)
fn convolve_matrices(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let origin = vec2u(MATRIX_SIDE, 16u) * group.yz;
    // If the driver picks smaller subgroups, several do the same work.
    let first_row = 4u * (thread / SUBGROUP_SIZE);
    let blocks = (network_layer.coarse_quads + network_layer.input_quads + BLOCK_QUADS - 1u) / BLOCK_QUADS;
    var low_0 = SumMatrix();
    var low_1 = SumMatrix();
    var low_2 = SumMatrix();
    var low_3 = SumMatrix();
    var high_0 = SumMatrix();
    var high_1 = SumMatrix();
    var high_2 = SumMatrix();
    var high_3 = SumMatrix();
    for (var block = 0u; block < blocks; block++) {
        workgroupBarrier();
        stage_inputs(origin, block, thread);
        workgroupBarrier();
        for (var x = 0u; x < 3u; x++) {
            var row_0 = staged_row(x, first_row);
            var row_1 = staged_row(x, first_row + 1u);
            var row_2 = staged_row(x, first_row + 2u);
            for (var y = 0u; y < 3u; y++) {
                let row_3 = staged_row(x, first_row + 3u + y);
                let matrix = 2u * ((group.x * blocks + block) * 9u + 3u * y + x);
                let low = weight_matrix(matrix);
                let high = weight_matrix(matrix + 1u);
                low_0 = coopMultiplyAdd(row_0, low, low_0);
                low_1 = coopMultiplyAdd(row_1, low, low_1);
                low_2 = coopMultiplyAdd(row_2, low, low_2);
                low_3 = coopMultiplyAdd(row_3, low, low_3);
                high_0 = coopMultiplyAdd(row_0, high, high_0);
                high_1 = coopMultiplyAdd(row_1, high, high_1);
                high_2 = coopMultiplyAdd(row_2, high, high_2);
                high_3 = coopMultiplyAdd(row_3, high, high_3);
                row_0 = row_1;
                row_1 = row_2;
                row_2 = row_3;
            }
        }
    }
    stage_sums(first_row, low_0, low_1, low_2, low_3);
    write_staged_sums(origin, 2u * group.x, thread);
    stage_sums(first_row, high_0, high_1, high_2, high_3);
    write_staged_sums(origin, 2u * group.x + 1u, thread);
}

fn stage_inputs(origin: vec2u, block: u32, thread: u32) {
    for (var index = thread; index < STAGED_PIXELS; index += MATRIX_THREADS) {
        let pixel = origin + vec2u(index % STAGED_WIDTH, index / STAGED_WIDTH) - 1u;
        for (var quad = 0u; quad < BLOCK_QUADS; quad++) {
            staged_inputs[index * STAGED_STRIDE + quad] = read_layer_input(pixel, block * BLOCK_QUADS + quad);
        }
    }
}

fn staged_row(x: u32, y: u32) -> InputMatrix {
    return coopLoadT<InputMatrix>(&staged_inputs[(y * STAGED_WIDTH + x) * STAGED_STRIDE], STAGED_STRIDE);
}

fn weight_matrix(index: u32) -> WeightMatrix {
    return coopLoad<WeightMatrix>(&network_weights[network_layer.first_weight + index * MATRIX_SIDE * BLOCK_QUADS], BLOCK_QUADS);
}

// A matrix's elements can be reached only through memory.
fn stage_sums(first_row: u32, row_0: SumMatrix, row_1: SumMatrix, row_2: SumMatrix, row_3: SumMatrix) {
    const ROW = MATRIX_SIDE * BLOCK_QUADS;
    workgroupBarrier();
    coopStoreT(row_0, &staged_sums[first_row * ROW], BLOCK_QUADS);
    coopStoreT(row_1, &staged_sums[(first_row + 1u) * ROW], BLOCK_QUADS);
    coopStoreT(row_2, &staged_sums[(first_row + 2u) * ROW], BLOCK_QUADS);
    coopStoreT(row_3, &staged_sums[(first_row + 3u) * ROW], BLOCK_QUADS);
    workgroupBarrier();
}

fn write_staged_sums(origin: vec2u, block: u32, thread: u32) {
    const PAIRS = MATRIX_SIDE / 2u;
    for (var index = thread; index < 8u * PAIRS * BLOCK_QUADS; index += MATRIX_THREADS) {
        let quad = index % BLOCK_QUADS;
        let corner = 2u * vec2u(index / BLOCK_QUADS % PAIRS, index / BLOCK_QUADS / PAIRS);
        let at = (corner.y * MATRIX_SIDE + corner.x) * BLOCK_QUADS + quad;
        let below = at + MATRIX_SIDE * BLOCK_QUADS;
        let sums = mat4x4f(staged_sums[at], staged_sums[at + BLOCK_QUADS], staged_sums[below], staged_sums[below + BLOCK_QUADS]);
        write_layer_output(origin + corner, block * BLOCK_QUADS + quad, sums);
    }
}
