//! The fade from a preview into the traced picture.

use crate::Radiance;
use crate::gpu::{PassList, Shader, shader_struct, tiles};

/// The traced picture starts to show after the first count of samples, and is alone from the second.
pub const DISSOLVE_SAMPLES: [u32; 2] = [4, 12];

shader_struct! { "post/dissolve",
    struct Dissolve {
        size: [u32; 2],
        preview_weight: f32,
        traced_weight: f32,
    }
}

/// Mixes in as much of the traced picture as its samples warrant.
pub fn record_dissolve(
    passes: &mut PassList,
    preview: Radiance,
    traced: Radiance,
    samples: u32,
    output: &Radiance,
) -> Radiance {
    let [first, last] = DISSOLVE_SAMPLES;
    if samples <= first {
        return preview;
    }
    if samples >= last {
        return traced;
    }
    let share = (samples - first) as f32 / (last - first) as f32;
    let weights =
        Dissolve { size: output.size, preview_weight: 1.0 - share, traced_weight: share * traced.scale() };
    passes
        .compute(Shader::new("post/dissolve", "dissolve_pictures"), tiles(output.size, 1))
        .uniform("dissolve", &weights)
        .read("dissolve_preview", &preview.sums)
        .read("dissolve_traced", &traced.sums)
        .write("dissolve_output", &output.sums);
    output.clone()
}
