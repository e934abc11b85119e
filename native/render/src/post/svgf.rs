//! The realtime mode's denoiser: spatiotemporal variance-guided filtering.

use crate::gpu::{Array, Define, History, Image, PassList, Shader, shader_types, tiles};
use crate::integrators::realtime::{LABEL, LayeredLight, Lights};

const FILTER_STRIDES: [i32; 5] = [1, 2, 4, 8, 16];

shader_types!(Moments);

#[derive(Default)]
pub struct Svgf {
    history: Option<(Array<Lights>, History<Moments>)>,
}

/// The picture, and what the debug views show of the way to it.
pub struct Filtered {
    pub color: Image,
    pub moments: Array<Moments>,
    /// With its variance, before the spatial filters.
    pub blended: Array<Lights>,
    pub light: Array<Lights>,
}

impl Svgf {
    pub fn record(&mut self, passes: &mut PassList, input: &LayeredLight) -> Filtered {
        let count = 2 * input.grid.element_product();
        let (history, moments) =
            self.history.get_or_insert_with(|| (Array::persistent(LABEL, count), History::new(LABEL, count)));
        let [moments, previous_moments] = moments.advance();
        let (new_light, layers) = (|| Array::<Lights>::transient(LABEL, count), || tiles(input.grid, 2));

        let mut light = new_light();
        (passes.compute(Shader::new("realtime/temporal", "blend_history"), layers()).import(&input.shared))
            .read("raw_light", &input.light)
            .read("gradients", &input.gradients)
            .read("light_history", &*history)
            .read("previous_moments", &previous_moments)
            .write("written_moments", &moments)
            .write("blended_light", &light);
        let mut filter = |entry, stride: i32| {
            let unfiltered = std::mem::replace(&mut light, new_light());
            let shader = Shader::new("realtime/spatial", entry).with(Define::FeedsHistory, stride == 1);
            (passes.compute(shader, layers()).import(&input.shared))
                .uniform("filter_stride", &stride)
                .read("moments", &moments)
                .read("filter_input", &unfiltered)
                .write("filter_output", &light)
                .write("written_history", &*history);
            light.clone()
        };
        let blended = filter("estimate_variance", 0);
        let [.., light] = FILTER_STRIDES.map(|stride| filter("a_trous", stride));
        let color = Image::transient(input.pixels, wgpu::TextureFormat::Rgba16Float);
        (passes
            .compute(Shader::new("realtime/compose", "compose"), tiles(input.pixels, 1))
            .import(&input.shared))
        .read("grid_light", &light)
        .write("composed_output", &color);
        Filtered { color, moments, blended, light }
    }
}
