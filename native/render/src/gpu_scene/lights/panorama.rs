//! A panorama on the GPU, with the tables that sample it.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec3};
use half::f16;
use rayon::prelude::*;
use sunfleck_scene::Panorama;

use super::luminance;
use crate::Result;
use crate::gpu::{Bindings, Gpu, GrowingBuffer};

/// Fine enough for the sun's disc, and small enough to stay in cache.
const MOST_CELLS: UVec2 = UVec2::new(1024, 512);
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
    pub source: Arc<Panorama>,
    /// Texels are divided by this power of two, so that a sun fits in half floats.
    pub scale: f32,
    pub cells: UVec2,
    /// What the sampled part sheds on a surface, on average.
    pub irradiance: f32,
    texture: wgpu::TextureView,
    /// For the backdrop, with its blur.
    blurred: Option<(f32, wgpu::TextureView)>,
    sampler: wgpu::Sampler,
}

impl GpuPanorama {
    pub fn new(gpu: &Gpu, source: &Arc<Panorama>, table: &mut GrowingBuffer) -> Result<Self> {
        let brightest = source.pixels.par_iter().map(|pixel| pixel.max_element()).reduce(|| 1e-20, f32::max);
        let scale = (brightest.log2().ceil() - 15.0).exp2();
        let cells = UVec2::new(source.width, source.height).min(MOST_CELLS);
        let (sums, irradiance) = running_sums(&cell_luminances(source, cells), cells);
        table.write(gpu, 0, &sums)?;
        Ok(Self {
            source: Arc::clone(source),
            scale,
            cells,
            irradiance,
            texture: upload(gpu, source, scale)?,
            blurred: None,
            sampler: gpu.linear_sampler(wgpu::AddressMode::Repeat),
        })
    }

    pub fn blur(&mut self, gpu: &Gpu, wanted: Option<f32>) -> Result<()> {
        if self.blurred.as_ref().map(|(angle, _)| *angle) != wanted {
            let blurred =
                |angle| upload(gpu, &self.source.blurred(angle), self.scale).map(|view| (angle, view));
            self.blurred = wanted.map(blurred).transpose()?;
        }
        Ok(())
    }

    pub fn is_blurred(&self) -> bool {
        self.blurred.is_some()
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings.read("panorama", &self.texture).read("panorama_sampler", &self.sampler);
        if let Some((_, blurred)) = &self.blurred {
            bindings.read("blurred_backdrop", blurred);
        }
    }
}

fn upload(gpu: &Gpu, image: &Panorama, scale: f32) -> Result<wgpu::TextureView> {
    let halve = |pixel: &Vec3| (pixel / scale).extend(0.0).to_array().map(f16::from_f32);
    let (size, format) = ([image.width, image.height, 1], wgpu::TextureFormat::Rgba16Float);
    let texture = gpu.texture("the panorama", size, 1, format, wgpu::TextureUsages::COPY_DST)?;
    gpu.write_texture(&texture, 0, 0, &image.pixels.par_iter().map(halve).collect::<Vec<_>>());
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

/// `panorama_sums`, and the irradiance of what they sample.
fn running_sums(luminances: &[f32], cells: UVec2) -> (Vec<f32>, f32) {
    let edge = |row: usize| (PI * row as f32 / cells.y as f32).cos();
    // Each row, with the share of the sphere that one of its cells covers.
    let rows = luminances.chunks(cells.x as usize).enumerate();
    let rows: Vec<_> =
        rows.map(|(index, row)| (row, 0.5 * (edge(index) - edge(index + 1)) / cells.x as f32)).collect();
    let mean: f32 = rows.iter().map(|(row, share)| row.iter().sum::<f32>() * share).sum();
    let excess = |luminance: &f32| (luminance - COMPENSATION * mean).max(0.0);

    let mut sums = Vec::new();
    let total =
        accumulate(&mut sums, rows.iter().map(|(row, share)| row.iter().map(excess).sum::<f32>() * share));
    for (row, _) in rows {
        accumulate(&mut sums, row.iter().map(excess));
    }
    (sums, PI * total)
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
