//! Fits focal lobes to rays by expectation-maximisation. The rays that no lobe explains go to the cosine lobe, whose
//! irradiance counts as 1.

use std::f32::consts::PI;

use glam::{Mat3, Vec2, Vec3};
use rayon::prelude::*;

use super::PilotRay;
use super::lobe::{FocalLobe, LobeView};

pub const MOST_LOBES: usize = 8;
const RAYS_FOR_A_LOBE: usize = 24;
/// For one thread. Their sums are added in order, so the fit does not depend on the threads.
pub const RAYS_IN_A_JOB: usize = 128;
const ITERATIONS: usize = 24;
/// For an even rectangle, the Gaussian with the least noise is this much wider than that with its moments.
const WIDENING: f32 = 1.15;

/// What a ray's `distance` is.
#[derive(Clone, Copy, PartialEq)]
pub enum Distances {
    Exact,
    /// A first guess. The fit then finds where rays from different points cross.
    Guessed,
}

/// Of points about an origin that lies among them, so that the variance keeps its digits.
#[derive(Clone, Copy)]
struct Moments {
    origin: Vec3,
    count: f32,
    sum: Vec3,
    squares: Mat3,
}

impl Moments {
    fn about(origin: Vec3) -> Self {
        Self { origin, count: 0.0, sum: Vec3::ZERO, squares: Mat3::ZERO }
    }

    fn of(points: &[Vec3]) -> Self {
        let mut moments = Self::about(points[0]);
        points.iter().for_each(|&point| moments.add(point, 1.0));
        moments
    }

    fn add(&mut self, point: Vec3, weight: f32) {
        self.count += weight;
        self.sum += weight * (point - self.origin);
        self.add_spread(point - self.origin, weight);
    }

    /// They have the same origin.
    fn merge(&mut self, other: &Self) {
        (self.count, self.sum, self.squares) =
            (self.count + other.count, self.sum + other.sum, self.squares + other.squares);
    }

    fn add_spread(&mut self, offset: Vec3, weight: f32) {
        self.squares += outer(offset) * weight;
    }

    fn mean(&self) -> Vec3 {
        self.origin + self.sum / self.count
    }

    fn covariance(&self) -> Mat3 {
        self.squares / self.count - outer(self.sum / self.count)
    }

    /// The axis with the greatest variance, and the sum of the squares along it.
    fn widest(&self) -> (usize, f32) {
        let covariance = self.covariance();
        let variances = Vec3::from_array([0, 1, 2].map(|axis| covariance.col(axis)[axis]));
        (variances.max_position(), variances.max_element() * self.count)
    }
}

fn outer(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

/// All rays count alike.
pub fn fit(rays: &[PilotRay], distances: Distances) -> Vec<FocalLobe> {
    if rays.len() < RAYS_FOR_A_LOBE {
        return Vec::new();
    }
    let mut lobes = first_guess(rays);
    for _ in 0..ITERATIONS {
        lobes = improve(&lobes, rays, distances);
    }
    lobes.into_iter().map(|lobe| lobe.widened(WIDENING)).collect()
}

/// The irradiance that the lobes predict at the ray's origin, and the density with which they draw its direction.
pub fn irradiance_and_pdf(lobes: &[FocalLobe], ray: &PilotRay) -> (f32, f32) {
    let views = lobes.iter().map(|lobe| lobe.view(ray.origin, ray.normal, ray.direction));
    let (irradiance, sum) =
        views.fold((0.0, 0.0), |sums, view| (sums.0 + view.irradiance, sums.1 + view.irradiance * view.pdf));
    (irradiance, sum / irradiance.max(1e-30))
}

pub fn cosine_pdf(ray: &PilotRay) -> f32 {
    ray.normal.dot(ray.direction).max(1e-3) / PI
}

/// Halves the widest cluster of the rays' ends, again and again.
fn first_guess(rays: &[PilotRay]) -> Vec<FocalLobe> {
    let mut distances = Vec::from_iter(rays.iter().map(|ray| ray.distance));
    // A few rays to the horizon must not take the lobes.
    let farthest = 1.5 * *distances.select_nth_unstable_by(rays.len() * 3 / 4, f32::total_cmp).1;
    let ends = Vec::from_iter(rays.iter().map(|ray| ray.origin + ray.direction * ray.distance.min(farthest)));
    let mut clusters = vec![(Moments::of(&ends), ends)];
    while clusters.len() < MOST_LOBES.min(rays.len() / RAYS_FOR_A_LOBE) {
        clusters.sort_by(|a, b| a.0.widest().1.total_cmp(&b.0.widest().1));
        let (moments, points) = &clusters[clusters.len() - 1];
        let (axis, mean) = (moments.widest().0, moments.mean());
        let halves: (Vec<_>, Vec<_>) = points.iter().partition(|point| point[axis] < mean[axis]);
        if halves.0.is_empty() || halves.1.is_empty() {
            break;
        }
        clusters.pop();
        clusters.extend([halves.0, halves.1].map(|half| (Moments::of(&half), half)));
    }
    (clusters.iter().filter_map(|(moments, _)| FocalLobe::new(moments.mean(), moments.covariance(), 1.0)))
        .collect()
}

/// How rays are shared out among the lobes.
struct Expectation {
    found: Vec<Moments>,
    expected: [f32; MOST_LOBES],
    /// The rays that the cosine lobe is found and expected to explain.
    rest: Vec2,
}

fn expect(lobes: &[FocalLobe], rays: &[PilotRay], distances: Distances) -> Expectation {
    let mut found = Vec::from_iter(lobes.iter().map(|lobe| Moments::about(lobe.center)));
    let mut expected = [0.0; MOST_LOBES];
    let mut rest = Vec2::ZERO;
    let mut views = [LobeView::default(); MOST_LOBES];
    for ray in rays {
        let (mut irradiance, mut density) = (1.0, cosine_pdf(ray));
        for (view, lobe) in views.iter_mut().zip(lobes) {
            *view = lobe.view(ray.origin, ray.normal, ray.direction);
            irradiance += view.irradiance;
            density += view.irradiance * view.pdf;
        }
        rest += Vec2::new(cosine_pdf(ray) / density, 1.0 / irradiance);
        for ((view, moments), expected) in views.iter().zip(&mut found).zip(&mut expected) {
            *expected += view.irradiance / irradiance;
            let share = view.irradiance * view.pdf / density;
            if share > 1e-3 {
                let [distance, variance] =
                    if distances == Distances::Exact { [ray.distance, 0.0] } else { view.crossing };
                moments.add(ray.origin + ray.direction * distance, share);
                moments.add_spread(ray.direction, share * variance);
            }
        }
    }
    Expectation { found, expected, rest }
}

fn improve(lobes: &[FocalLobe], rays: &[PilotRay], distances: Distances) -> Vec<FocalLobe> {
    let parts: Vec<_> = rays.par_chunks(RAYS_IN_A_JOB).map(|rays| expect(lobes, rays, distances)).collect();
    // The cosine lobe starts with one ray, and so never vanishes.
    let Expectation { mut found, mut expected, mut rest } =
        Expectation { rest: Vec2::ONE, ..expect(lobes, &[], distances) };
    for part in parts {
        found.iter_mut().zip(&part.found).for_each(|(sum, moments)| sum.merge(moments));
        expected.iter_mut().zip(part.expected).for_each(|(sum, count)| *sum += count);
        rest += part.rest;
    }
    let kept = lobes.iter().zip(found).zip(expected).filter(|((_, moments), _)| moments.count > 4.0);
    kept.filter_map(|((lobe, moments), expected)| {
        // Few rays tell little of its size, so it errs on the large side.
        let covariance = moments.covariance() * (1.0 + 1.0 / moments.count);
        FocalLobe::new(moments.mean(), covariance, lobe.scale * moments.count / expected * rest[1] / rest[0])
    })
    .collect()
}
