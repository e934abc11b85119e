//! Resampling textures, in linear light where they hold colours.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use rayon::prelude::*;
use sunfleck_scene::Texture;

static LINEAR_FROM_SRGB: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
});

/// Fine enough to tell the darkest two bytes apart.
static SRGB_FROM_LINEAR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let edges: Vec<_> = LINEAR_FROM_SRGB.windows(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect();
    (0..=u16::MAX).map(|step| edges.partition_point(|&edge| edge < f32::from(step) / 65535.0) as u8).collect()
});

pub fn decode(texel: [u8; 4], srgb: bool) -> Vec4 {
    let plain = Vec4::from(texel.map(f32::from)) / 255.0;
    let linear = |channel: usize| LINEAR_FROM_SRGB[usize::from(texel[channel])];
    if srgb { Vec4::new(linear(0), linear(1), linear(2), plain.w) } else { plain }
}

fn encode(color: Vec4, srgb: bool) -> [u8; 4] {
    let plain = (color * 255.0 + 0.5).as_u8vec4().to_array();
    let curved = |value: f32| SRGB_FROM_LINEAR[usize::from((value * 65535.0 + 0.5) as u16)];
    if srgb { [curved(color.x), curved(color.y), curved(color.z), plain[3]] } else { plain }
}

/// Every level below the texture itself, down to one texel.
pub fn smaller_levels(texture: &Texture, srgb: bool) -> Vec<Texture> {
    let halve = |level: &Texture| {
        (level.width.max(level.height) > 1)
            .then(|| resize(level, [level.width, level.height].map(|side| (side / 2).max(1)), srgb))
    };
    std::iter::successors(halve(texture), halve).collect()
}

/// Each new texel is the average of the area that it covers.
pub fn resize(source: &Texture, [width, height]: [u32; 2], srgb: bool) -> Texture {
    let scale = Vec2::new(source.width as f32 / width as f32, source.height as f32 / height as f32);
    let columns: Vec<_> = (0..width).map(|x| covered(x, scale.x, source.width)).collect();
    let mut pixels = vec![[0; 4]; width as usize * height as usize];
    pixels.par_chunks_mut(width as usize).with_min_len(32).enumerate().for_each(|(y, row)| {
        let mut line = vec![Vec4::ZERO; source.width as usize];
        for (source_y, weight) in covered(y as u32, scale.y, source.height) {
            let texels = &source.pixels[source_y * line.len()..];
            line.iter_mut().zip(texels).for_each(|(sum, &texel)| *sum += decode(texel, srgb) * weight);
        }
        for (texel, column) in row.iter_mut().zip(&columns) {
            *texel = encode(column.iter().map(|&(x, weight)| line[x] * weight).sum(), srgb);
        }
    });
    Texture { width, height, pixels }
}

/// The source texels under one new texel, with weights that sum to 1.
fn covered(index: u32, scale: f32, limit: u32) -> Vec<(usize, f32)> {
    let (start, end) = (f64::from(index) * f64::from(scale), f64::from(index + 1) * f64::from(scale));
    let overlap = |texel: usize| (end.min(texel as f64 + 1.0) - start.max(texel as f64)) as f32 / scale;
    (start as usize..(end.ceil() as usize).min(limit as usize)).map(|texel| (texel, overlap(texel))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checker_averages_to_half_the_light() {
        let pixels = (0..30).map(|index| [[0, 0, 0, 0], [255; 4]][index % 2]).collect();
        let checker = Texture { width: 5, height: 6, pixels };
        let levels = smaller_levels(&checker, true);
        let sizes: Vec<_> = levels.iter().map(|level| (level.width, level.height)).collect();
        assert_eq!(sizes, [(2, 3), (1, 1)]);
        assert!(levels[1].pixels[0][0].abs_diff(188) <= 1 && levels[1].pixels[0][3].abs_diff(128) <= 1);
    }

    #[test]
    fn every_byte_survives_a_round_trip() {
        for (byte, srgb) in (0..=255).flat_map(|byte| [(byte, false), (byte, true)]) {
            assert_eq!(encode(decode([byte; 4], srgb), srgb), [byte; 4]);
        }
    }
}
