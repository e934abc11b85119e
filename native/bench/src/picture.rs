//! Linear radiance, and how far two pictures of it differ.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{RenderSettings, Renderer};
use sunfleck_scene::Scene;

/// Keeps near-black pixels from dominating a relative error. It is the usual value in the literature.
const DARKNESS: f64 = 0.01;

#[derive(Clone)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Vec3>,
}

impl Picture {
    pub fn render(renderer: &mut Renderer, scene: &Scene, samples: u32, seed: u32) -> Result<Self> {
        renderer.set_settings(RenderSettings { seed, ..renderer.settings() })?;
        renderer.render(scene, samples).wait()?;
        Self::read(renderer)
    }

    pub fn read(renderer: &mut Renderer) -> Result<Self> {
        let (RenderSettings { width, height, .. }, dropped) =
            (renderer.settings(), renderer.statistics().wait()?.non_finite_samples);
        ensure!(dropped == 0, "{dropped} samples were not finite");
        Ok(Self::from_rgba(width, height, &renderer.read_radiance().wait()?))
    }

    pub fn from_rgba(width: u32, height: u32, pixels: &[[f32; 4]]) -> Self {
        Self { width, height, pixels: pixels.iter().map(|pixel| Vec3::from_slice(pixel)).collect() }
    }

    pub fn mean(&self) -> DVec3 {
        self.pixels.iter().map(|pixel| pixel.as_dvec3()).sum::<DVec3>() / self.pixels.len() as f64
    }

    /// Of all three channels.
    pub fn mean_radiance(&self) -> f64 {
        self.mean().element_sum() / 3.0
    }

    /// The mean of each square of `side` pixels, row by row.
    pub fn blocks(&self, side: u32) -> Vec<DVec3> {
        let columns = self.width.div_ceil(side);
        let mut sums = vec![(DVec3::ZERO, 0.0); (columns * self.height.div_ceil(side)) as usize];
        for (index, pixel) in (0..).zip(&self.pixels) {
            let (sum, count) =
                &mut sums[(index / self.width / side * columns + index % self.width / side) as usize];
            *sum += pixel.as_dvec3();
            *count += 1.0;
        }
        sums.into_iter().map(|(sum, count)| sum / count).collect()
    }

    /// Through the renderer's own display, whichever renderer made the picture.
    pub fn display(&self, renderer: &mut Renderer) -> Result<Vec<[u8; 4]>> {
        let opaque: Vec<_> = self.pixels.iter().map(|pixel| pixel.extend(1.0).to_array()).collect();
        let radiance = sunfleck_render::Radiance::new(renderer.gpu(), [self.width, self.height], &opaque)?;
        Ok(radiance.tone_map(&renderer.display()).wait()?)
    }

    pub fn save(&self, renderer: &mut Renderer, path: &Path) -> Result<()> {
        Ok(sunfleck_assets::write_png(path, self.width, self.height, &self.display(renderer)?)?)
    }
}

/// A converged picture, as two independent halves.
pub struct Reference(pub [Picture; 2]);

impl Reference {
    pub fn render(renderer: &mut Renderer, scene: &Scene, samples: u32) -> Result<Self> {
        let [first, second] =
            Self::SEEDS.map(|seed| Picture::render(renderer, scene, samples.div_ceil(2), seed));
        Ok(Self([first?, second?]))
    }

    /// Pictures that are measured against the reference use others.
    pub const SEEDS: [u32; 2] = [1001, 1002];

    pub fn picture(&self) -> Picture {
        let [first, second] = &self.0;
        Picture {
            pixels: first.pixels.iter().zip(&second.pixels).map(|(a, b)| a.midpoint(*b)).collect(),
            ..*first
        }
    }

    /// The mean of squared error over squared radiance. The square is taken as the product of the errors
    /// against each half, which cancels the noise that is left in the reference.
    pub fn relative_mse(&self, picture: &Picture) -> f64 {
        let [first, second] = &self.0;
        let errors =
            picture.pixels.iter().zip(first.pixels.iter().zip(&second.pixels)).map(|(pixel, (a, b))| {
                let [pixel, a, b] = [pixel, a, b].map(|value| value.as_dvec3());
                ((pixel - a) * (pixel - b) / (a.midpoint(b).powf(2.0) + DARKNESS)).element_sum()
            });
        errors.sum::<f64>() / (3 * picture.pixels.len()) as f64
    }
}
