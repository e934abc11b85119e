//! A panorama on the GPU, with the tables that sample it.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec3};
use half::f16;
use rayon::prelude::*;
use sunfleck_scene::{EnvironmentSource, Panorama, Scene};

use super::luminance;
use crate::Result;
use crate::gpu::{Bindings, Gpu, Uploader};

/// Fine enough for the sun's disc, and small enough to stay in cache.
const MOST_CELLS: UVec2 = UVec2::new(2048, 1024);
/// The share of the mean radiance that is left to scattered rays.
const COMPENSATION: f32 = 0.8;

/// Those of [`sunfleck_scene::Surroundings::Basic`]. Checkpoints depend on these numbers.
pub static BASIC_LIGHTS: LazyLock<Arc<Panorama>> = LazyLock::new(|| {
    let boxes = [
        (Vec3::new(-0.6, 0.65, 0.5), 6.0),
        (Vec3::new(0.8, 0.25, 0.4), 1.6),
        (Vec3::new(0.2, 0.7, -0.7), 3.0),
    ];
    Arc::new(Panorama::from_fn(256, 128, |direction| {
        let soft_box = |(axis, radiance): (Vec3, f32)| {
            radiance * ((direction.dot(axis.normalize()) - 0.92) * 40.0).clamp(0.0, 1.0)
        };
        Vec3::splat(0.4 + 0.15 * direction.y + boxes.into_iter().map(soft_box).sum::<f32>())
    }))
});

pub struct GpuPanorama {
    /// `None` for a sky that the GPU has drawn.
    pub source: Option<Arc<Panorama>>,
    /// No other has it.
    pub identity: Arc<()>,
    /// `panorama_sums`, until they are in their table.
    pub(super) sums: Vec<f32>,
    /// Texels are divided by this power of two, so that a sun fits in half floats.
    pub scale: f32,
    pub cells: UVec2,
    pub chance_per_alpha: f32,
    /// What the sampled part sheds on a surface, on average.
    pub irradiance: f32,
    pub(super) texture: wgpu::TextureView,
    /// For the backdrop, with its blur.
    blurred: Option<(f32, wgpu::TextureView)>,
}

impl GpuPanorama {
    pub fn new(uploader: &mut Uploader, source: &Arc<Panorama>) -> Result<Self> {
        let brightest = source.pixels.par_iter().map(|pixel| pixel.max_element()).reduce(|| 1e-20, f32::max);
        let scale = (brightest.log2().ceil() - 15.0).exp2();
        let size = UVec2::new(source.width, source.height);
        let cells = size.min(MOST_CELLS);
        let luminances = match cells == size {
            true => source.pixels.par_iter().map(|&pixel| luminance(pixel)).collect(),
            false => cell_luminances(source, cells),
        };
        // Rounded before they are summed, so that alpha can stand in for the sums.
        let weights = cell_weights(&luminances, cells, scale);
        let (sums, total) = running_sums(&weights, cells);
        let alpha = if cells == size && total > 0.0 { &weights[..] } else { &[] };
        Ok(Self {
            source: Some(Arc::clone(source)),
            identity: Arc::default(),
            sums,
            scale,
            cells,
            chance_per_alpha: if alpha.is_empty() { 0.0 } else { total.recip() },
            irradiance: PI * total * equator_share(cells) * scale,
            texture: upload(uploader, source, scale, alpha)?,
            blurred: None,
        })
    }

    /// One whose texture and sums a pass fills. The last of those sums gives its irradiance, in its texels' units.
    pub(super) fn drawn(texture: wgpu::TextureView, scale: f32) -> Self {
        let cells = UVec2::new(texture.texture().width(), texture.texture().height());
        let (identity, sums) = Default::default();
        Self {
            source: None,
            identity,
            sums,
            scale,
            cells,
            chance_per_alpha: 0.0,
            irradiance: scale,
            texture,
            blurred: None,
        }
    }

    pub fn is_shown_in(&self, scene: &Scene) -> bool {
        match (scene.environment().map(|environment| &environment.source), &self.source) {
            (Some(EnvironmentSource::Panorama(shown)), Some(own)) => Arc::ptr_eq(shown, own),
            _ => false,
        }
    }

    pub fn blur(&mut self, gpu: &Gpu, wanted: Option<f32>) -> Result<()> {
        if self.blurred.as_ref().map(|(angle, _)| *angle) != wanted {
            let blurred = |(angle, source): (f32, &Panorama)| {
                upload(&mut Uploader::at_once(gpu), &source.blurred(angle), self.scale, &[])
                    .map(|view| (angle, view))
            };
            self.blurred = wanted.zip(self.source.as_deref()).map(blurred).transpose()?;
        }
        Ok(())
    }

    pub fn is_blurred(&self) -> bool {
        self.blurred.is_some()
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings.read("panorama", &self.texture);
        if let Some((_, blurred)) = &self.blurred {
            bindings.read("blurred_backdrop", blurred);
        }
    }
}

fn upload(uploader: &mut Uploader, image: &Panorama, scale: f32, alpha: &[f32]) -> Result<wgpu::TextureView> {
    let halve = |(index, pixel): (usize, &Vec3)| {
        (pixel / scale).extend(alpha.get(index).copied().unwrap_or(0.0)).to_array().map(f16::from_f32)
    };
    let (size, format) = ([image.width, image.height, 1], wgpu::TextureFormat::Rgba16Float);
    let texture = uploader.gpu.texture("the panorama", size, 1, format, wgpu::TextureUsages::COPY_DST)?;
    uploader.write_texture(
        &texture,
        0,
        0,
        &image.pixels.par_iter().enumerate().map(halve).collect::<Vec<_>>(),
    )?;
    Ok(texture.create_view(&Default::default()))
}

/// Averages of the image as shaders see it: blending spreads an eighth of each pixel to either side.
fn cell_luminances(image: &Panorama, cells: UVec2) -> Vec<f32> {
    let taps = |cell: u32, count: u32, pixels: u32| {
        let (start, end) = (i64::from(cell) * i64::from(pixels), i64::from(cell + 1) * i64::from(pixels));
        let (first, last) = (start / i64::from(count), (end - 1) / i64::from(count));
        let share = 1.0 / (last - first + 1) as f32;
        (first..=last).flat_map(move |pixel| {
            [(pixel - 1, 0.125 * share), (pixel, 0.75 * share), (pixel + 1, 0.125 * share)]
        })
    };
    let (width, height) = (i64::from(image.width), i64::from(image.height));
    let row = |row: u32| {
        let mut line = vec![0.0; image.width as usize];
        for (y, weight) in taps(row, cells.y, image.height) {
            let pixels = &image.pixels[(y.clamp(0, height - 1) * width) as usize..];
            line.iter_mut().zip(pixels).for_each(|(sum, &pixel)| *sum += weight * luminance(pixel));
        }
        (0..cells.x).map(move |column| {
            taps(column, cells.x, image.width)
                .map(|(x, weight)| weight * line[x.rem_euclid(width) as usize])
                .sum::<f32>()
        })
    };
    (0..cells.y).into_par_iter().flat_map_iter(row).collect()
}

/// Of the sphere, for a cell there.
fn equator_share(cells: UVec2) -> f32 {
    (0.5 * PI / cells.y as f32).sin() / cells.x as f32
}

/// What stands out from the mean, times the cell's area beside one at the equator, as a half float at that scale.
fn cell_weights(luminances: &[f32], cells: UVec2, scale: f32) -> Vec<f32> {
    let area = |row: usize| (PI * (row as f32 + 0.5) / cells.y as f32).sin();
    let rows = || luminances.chunks(cells.x as usize).enumerate();
    let mean =
        equator_share(cells) * rows().map(|(index, row)| row.iter().sum::<f32>() * area(index)).sum::<f32>();
    let weights = luminances.par_chunks(cells.x as usize).enumerate().flat_map_iter(|(index, row)| {
        let area = area(index);
        row.iter().map(move |luminance| {
            f16::from_f32((luminance - COMPENSATION * mean).max(0.0) / scale * area).to_f32()
        })
    });
    weights.collect()
}

/// `panorama_sums`, and the sum of the weights.
fn running_sums(weights: &[f32], cells: UVec2) -> (Vec<f32>, f32) {
    let (mut sums, mut along_rows) = (Vec::new(), Vec::new());
    let rows = weights.chunks(cells.x as usize);
    let totals = Vec::from_iter(rows.map(|row| accumulate(&mut along_rows, row.iter().copied())));
    let total = accumulate(&mut sums, totals.into_iter());
    sums.append(&mut along_rows);
    sums.push(1.0);
    (sums, total)
}

/// Appends 0 and then the running sum, scaled to end at 1. Returns the true sum.
fn accumulate(sums: &mut Vec<f32>, weights: impl Iterator<Item = f32> + Clone) -> f32 {
    let total: f64 = weights.clone().map(f64::from).sum();
    sums.push(0.0);
    sums.extend(weights.scan(0.0, |sum, weight| {
        *sum += f64::from(weight);
        Some(if total > 0.0 { (*sum / total) as f32 } else { 1.0 })
    }));
    total as f32
}

/// What a stand-in reads in a scene that has no panorama. With more than one layer it is an array.
pub fn white_texture(gpu: &Gpu, layers: u32) -> Result<wgpu::TextureView> {
    let (format, usage) = (wgpu::TextureFormat::Rgba16Float, wgpu::TextureUsages::COPY_DST);
    let texture = gpu.texture("a white panorama", [1, 1, layers], 1, format, usage)?;
    (0..layers).for_each(|layer| gpu.write_texture(&texture, layer, 0, &[[f16::ONE; 4]]));
    Ok(texture.create_view(&Default::default()))
}
