//! The U-Net's layers, and its weights in the order that a kernel reads them.

use half::f16;

use super::kernel::Kernel;
use super::tza::{self, Tensor};
use crate::{Gpu, Result};

/// Which of Open Image Denoise's trained networks to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    Base,
    /// Half the arithmetic.
    Small,
}

static BASE: &[u8] = include_bytes!("../../../../third-party/oidn-weights/rt_hdr_alb_nrm.tza");
static SMALL: &[u8] = include_bytes!("../../../../third-party/oidn-weights/rt_hdr_alb_nrm_small.tza");

/// The buffers that hold activations. Skip connections have their own, and the other layers take turns with two.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Input,
    Pool1,
    Pool2,
    Pool3,
    Even,
    Odd,
}

pub(super) const SLOTS: usize = 6;
/// Colour, albedo and normal.
const INPUT_QUADS: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resampling {
    None,
    /// The output is pooled to half the size.
    Pools,
    /// The last layer's output is doubled in size, and goes before the input.
    Upsamples,
}

/// Each layer's name, how often the picture has been halved before it, its resampling, input and output.
const LAYERS: [(&str, u32, Resampling, Slot, Slot); 16] = {
    use Resampling::*;
    use Slot::*;
    [
        ("enc_conv0", 0, None, Input, Even),
        ("enc_conv1", 0, Pools, Even, Pool1),
        ("enc_conv2", 1, Pools, Pool1, Pool2),
        ("enc_conv3", 2, Pools, Pool2, Pool3),
        ("enc_conv4", 3, Pools, Pool3, Even),
        ("enc_conv5a", 4, None, Even, Odd),
        ("enc_conv5b", 4, None, Odd, Even),
        ("dec_conv4a", 3, Upsamples, Pool3, Odd),
        ("dec_conv4b", 3, None, Odd, Even),
        ("dec_conv3a", 2, Upsamples, Pool2, Odd),
        ("dec_conv3b", 2, None, Odd, Even),
        ("dec_conv2a", 1, Upsamples, Pool1, Odd),
        ("dec_conv2b", 1, None, Odd, Even),
        ("dec_conv1a", 0, Upsamples, Input, Odd),
        ("dec_conv1b", 0, None, Odd, Even),
        ("dec_conv0", 0, None, Even, Odd),
    ]
};

/// Channels are counted in quads of four.
pub(super) struct Layer {
    pub level: u32,
    pub pools: bool,
    /// Where the upsampled part of the input is. Without one, the same as `input`.
    pub coarse: Slot,
    pub input: Slot,
    pub output: Slot,
    pub coarse_quads: u32,
    pub input_quads: u32,
    pub output_quads: u32,
    pub first_weight: u32,
    pub first_bias: u32,
}

pub(super) struct Model {
    pub layers: Vec<Layer>,
    pub weights: wgpu::Buffer,
    pub biases: wgpu::Buffer,
}

impl Model {
    pub fn new(gpu: &Gpu, network: Network, kernel: &Kernel) -> Result<Self> {
        let tensors = tza::read(if network == Network::Base { BASE } else { SMALL });
        let (mut layers, mut weights, mut biases) = (Vec::<Layer>::new(), Vec::new(), Vec::new());
        for (name, level, resampling, input, output) in LAYERS {
            let [weight, bias] = ["weight", "bias"].map(|part| &tensors[format!("{name}.{part}").as_bytes()]);
            let last = layers.last().filter(|_| resampling == Resampling::Upsamples);
            let (coarse, coarse_quads) = last.map_or((input, 0), |last| (last.output, last.output_quads));
            layers.push(Layer {
                level,
                pools: resampling == Resampling::Pools,
                coarse,
                input,
                output,
                coarse_quads,
                input_quads: weight.shape[1].div_ceil(4) as u32 - coarse_quads,
                output_quads: weight.shape[0].div_ceil(4) as u32,
                first_weight: weights.len() as u32 / 4,
                first_bias: biases.len() as u32 / 4,
            });
            reorder(weight, kernel, &mut weights);
            biases.extend(bias.values.iter().map(|value| value.to_f32()));
            biases.resize(biases.len().next_multiple_of(4), 0.0);
        }
        const LABEL: &str = "the denoiser's weights";
        let weights = match kernel.half_floats {
            true => gpu.buffer_from(LABEL, &weights),
            false => gpu.buffer_from(LABEL, &weights.into_iter().map(f16::to_f32).collect::<Vec<_>>()),
        };
        Ok(Self { layers, weights: weights?, biases: gpu.buffer_from(LABEL, &biases)? })
    }

    /// The quads that each slot must hold for every 16 x 16 pixels.
    pub fn slot_quads(&self) -> [u64; SLOTS] {
        let mut quads = [0; SLOTS];
        quads[Slot::Input as usize] = u64::from(INPUT_QUADS) * 256;
        for layer in &self.layers {
            let pixels = 256 >> (2 * (layer.level + u32::from(layer.pools)));
            let most = &mut quads[layer.output as usize];
            *most = (u64::from(layer.output_quads) * pixels).max(*most);
        }
        quads
    }
}

/// Appends a layer's weights by group of outputs, block of inputs, tap, output and input, padded with zeros.
fn reorder(tensor: &Tensor, kernel: &Kernel, weights: &mut Vec<f16>) {
    let (outputs, inputs) = (tensor.shape[0], tensor.shape[1]);
    let (group, block) = (kernel.group_outputs as usize, kernel.block_inputs as usize);
    let (start, blocks) = (weights.len(), inputs.div_ceil(block));
    weights.resize(start + outputs.next_multiple_of(group) * blocks * block * 9, f16::ZERO);
    for (index, taps) in tensor.values.chunks(9).enumerate() {
        let (output, input) = (index / inputs, index % inputs);
        let first_tap = (output / group * blocks + input / block) * 9;
        for (tap, &value) in (first_tap..).zip(taps) {
            weights[start + (tap * group + output % group) * block + input % block] = value;
        }
    }
}
