//! Masks by name, as the channels and attributes of an EXR file. https://github.com/Psyop/Cryptomatte

use serde_json::{Map, Value};

use crate::{ExrLayer, ExrSamples};

/// One set of masks, such as those of the objects.
pub struct Cryptomatte {
    /// Each has two ranks, as the id and the coverage of one and then of the other.
    layers: Vec<(String, Vec<[f32; 4]>)>,
    pub attributes: [(String, String); 4],
}

impl Cryptomatte {
    /// Each pixel has an even number of ranks, most coverage first: an index into `names`, and its coverage. Ranks
    /// that are not needed have no coverage.
    pub fn new<const RANKS: usize>(name: &str, names: &[String], pixels: &[[(u32, f32); RANKS]]) -> Self {
        let ids: Vec<_> = names.iter().map(|name| id(name)).collect();
        let stored = |(index, coverage): (u32, f32)| {
            if coverage > 0.0 { [f32::from_bits(ids[index as usize]), coverage] } else { [0.0; 2] }
        };
        let layer = |number: usize| {
            let pairs = pixels.iter().map(|ranks| [ranks[2 * number], ranks[2 * number + 1]].map(stored));
            (format!("{name}{number:02}"), pairs.map(bytemuck::cast).collect())
        };
        let manifest: Map<_, _> =
            names.iter().zip(&ids).map(|(name, id)| (name.clone(), format!("{id:08x}").into())).collect();
        let attributes = [
            ("name", name.to_owned()),
            ("hash", "MurmurHash3_32".to_owned()),
            ("conversion", "uint32_to_float32".to_owned()),
            ("manifest", Value::Object(manifest).to_string()),
        ];
        Self {
            layers: (0..RANKS / 2).map(layer).collect(),
            attributes: attributes
                .map(|(key, value)| (format!("cryptomatte/{:07x}/{key}", id(name) >> 4), value)),
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = ExrLayer<'_>> {
        self.layers.iter().map(|(name, pixels)| ExrLayer {
            name,
            channels: &["R", "G", "B", "A"],
            samples: ExrSamples::F32(pixels.as_flattened()),
        })
    }
}

/// The bits of a float that is finite and not subnormal, and so passes through a compositor unchanged.
fn id(name: &str) -> u32 {
    let hash = murmur3::murmur3_32_of_slice(name.as_bytes(), 0);
    if f32::from_bits(hash).is_normal() { hash } else { hash ^ 1 << 23 }
}
