//! Blurs a panorama, for a backdrop.

use std::f32::consts::PI;

use glam::Vec3;

use crate::Panorama;

/// Pixels to a standard deviation: enough that bilinear filtering does not show.
const RESOLUTION: f32 = 3.0;

impl Panorama {
    /// By a Gaussian whose standard deviation is `angle` radians. The result is no larger than that needs.
    pub fn blurred(&self, angle: f32) -> Self {
        let small = self.reduced(((RESOLUTION * PI / angle) as u32).clamp(1, self.height));
        let (width, height) = (small.width as i32, small.height as i32);
        let sine = |y: i32| (PI * (y as f32 + 0.5) / height as f32).sin().abs();
        let gaussian = |deviation: f32, most: i32, tap: &dyn Fn(i32) -> (Vec3, f32)| {
            let reach = ((3.5 * deviation) as i32).min(most);
            let sum = (-reach..=reach).map(|offset| {
                let (pixel, area) = tap(offset);
                pixel.extend(1.0) * area * (-0.5 * (offset as f32 / deviation).powi(2)).exp()
            });
            let sum: glam::Vec4 = sum.sum();
            sum.truncate() / sum.w
        };
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let at = |pixels: &[Vec3], x: i32, y: i32| pixels[(y * width + x.rem_euclid(width)) as usize];
        let across = Vec::from_iter(places().map(|(x, y)| {
            let deviation = angle * width as f32 / (2.0 * PI * sine(y));
            gaussian(deviation, width / 2, &|offset| (at(&small.pixels, x + offset, y), 1.0))
        }));
        let pixels = places().map(|(x, y)| {
            gaussian(angle * height as f32 / PI, height, &|offset| match y + offset {
                // Past a pole, the meridian goes on down the other side.
                y if y < 0 => (at(&across, x + width / 2, -1 - y), sine(y)),
                y if y >= height => (at(&across, x + width / 2, 2 * height - 1 - y), sine(y)),
                y => (at(&across, x, y), sine(y)),
            })
        });
        Self { width: small.width, height: small.height, pixels: pixels.collect() }
    }

    fn reduced(&self, height: u32) -> Self {
        let width = (2 * height).min(self.width);
        let mut sums = vec![glam::Vec4::ZERO; (width * height) as usize];
        for (index, pixel) in (0..).zip(&self.pixels) {
            let (x, y) = (index % self.width * width / self.width, index / self.width * height / self.height);
            sums[(y * width + x) as usize] += pixel.extend(1.0);
        }
        Self { width, height, pixels: sums.into_iter().map(|sum| sum.truncate() / sum.w).collect() }
    }
}
