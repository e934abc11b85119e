//! Path guiding. A pilot run finds where a picture's light comes from. It depends on the picture alone, and any guide
//! gives the same mean, so renders still repeat, resume and merge.

mod lobe;
mod mixture;

use glam::{UVec2, Vec3};
use rayon::prelude::*;

use lobe::FocalLobe;
use mixture::{Distances, MOST_LOBES, RAYS_IN_A_JOB, cosine_pdf, fit, irradiance_and_pdf};

use crate::frame_context::FrameContext;
use crate::gpu::{Gpu, PassList, Readback, Shader, shader_struct, threads};
use crate::{RenderSettings, Result};

shader_struct! { "lights/focal_lobes",
    pub struct Guiding {
        lobes: [FocalLobe; 2 * MOST_LOBES],
        portals: UVec2,
        patches: UVec2,
    }
}

shader_struct! { "progressive/guiding_pilot",
    struct PilotRay {
        origin: Vec3,
        light: f32,
        direction: Vec3,
        distance: f32,
        normal: Vec3,
        radiance: f32,
    }
}

shader_struct! { "progressive/guiding_pilot",
    struct PilotPath {
        escape: PilotRay,
        bounce: PilotRay,
        light: f32,
        _padding: [u32; 3],
    }
}

/// These three are as in the shaders.
const TILE_PATHS: usize = 256;
const PILOT_PATHS: usize = 16 * 8 * TILE_PATHS;
const MOST_GUIDED: f32 = 0.2;

/// For a smaller picture, the pilot run would cost as much as many samples.
const FEWEST_PIXELS: u32 = 5000;
/// That a mixture is fitted to.
const MOST_RAYS: usize = 1024;
/// The shares of the variance that portals and patches must remove to pay for their time.
const LEAST_SAVINGS: [f32; 2] = [0.3, 0.2];

#[derive(Default)]
struct Mixture {
    lobes: Vec<FocalLobe>,
    /// Of the pilot run's variance.
    saved: f32,
}

impl Guiding {
    /// False if it is certain that the picture has none. A dry run stands for pictures of any size.
    pub fn may_exist(gpu: &Gpu, settings: &RenderSettings) -> bool {
        settings.guiding && (gpu.is_dry_run() || settings.width * settings.height >= FEWEST_PIXELS)
    }

    pub fn shader(frame: &FrameContext) -> Shader {
        frame.shader("progressive/guiding_pilot", "trace_guiding_pilot")
    }

    /// What to learn from is on its way to the host. A dry run has none.
    pub fn run_pilot(gpu: &Gpu, frame: &FrameContext) -> Result<Option<Readback>> {
        let bytes = (PILOT_PATHS * size_of::<PilotPath>()) as u64;
        let found = gpu.buffer("the pilot run of path guiding", bytes)?;
        let mut passes = PassList::new(gpu);
        (passes.compute(Self::shader(frame), threads(PILOT_PATHS as u32)).import(&frame.bindings))
            .write("pilot_paths", &found);
        passes.submit()?;
        (!gpu.is_dry_run()).then(|| Readback::of_buffer(gpu, &found, bytes, None)).transpose()
    }

    /// `None` if it would not pay. The pilot run must have arrived.
    pub fn plan(pilot: &Readback) -> Result<Option<Self>> {
        pilot.values().map(Self::learn)
    }

    fn learn(mut paths: Vec<PilotPath>) -> Option<Self> {
        let variance = make_relative(&mut paths);
        let rays = |of: fn(&PilotPath) -> PilotRay| {
            Vec::from_iter(paths.iter().map(of).filter(|ray| ray.light > 0.0 && ray.distance > 0.0))
        };
        let (escapes, bounces) = (rays(|path| path.escape), rays(|path| path.bounce));
        // Each is judged against the variance that the other leaves.
        let pay = |[portals, patches]: [f32; 2]| {
            let left = [patches, portals].map(|saved| variance - saved.clamp(0.0, 0.9 * variance));
            [portals > LEAST_SAVINGS[0] * left[0], patches > LEAST_SAVINGS[1] * left[1]]
        };
        let may_pay = pay([&escapes, &bounces].map(|rays| rays.iter().map(noise).sum()));
        let (portals, patches) = rayon::join(
            || if may_pay[0] { learn_portals(&escapes) } else { Mixture::default() },
            || if may_pay[1] { learn_patches(&bounces) } else { Mixture::default() },
        );
        let pays = pay([portals.saved, patches.saved]);
        let [portals, patches] = [(portals, pays[0]), (patches, pays[1])]
            .map(|(mixture, pays)| if pays { mixture.lobes } else { Vec::new() });
        let ends = [portals.len(), portals.len() + patches.len()].map(|end| end as u32);
        let mut guiding = Self { portals: UVec2::new(0, ends[0]), patches: ends.into(), ..Self::default() };
        guiding
            .lobes
            .iter_mut()
            .zip(portals.into_iter().chain(patches))
            .for_each(|(place, lobe)| *place = lobe);
        (ends[1] > 0).then_some(guiding)
    }
}

/// Divides all light by that of its tile, as noise shows most in the dark. Returns the sum of the paths' variances.
fn make_relative(paths: &mut [PilotPath]) -> f32 {
    paths.iter_mut().filter(|path| !path.light.is_finite()).for_each(|path| *path = PilotPath::default());
    let mean = |paths: &[PilotPath]| paths.iter().map(|path| path.light).sum::<f32>() / paths.len() as f32;
    let mut means = Vec::from_iter(paths.chunks(TILE_PATHS).map(mean));
    let middle = means.len() / 2;
    let darkest = 0.2 * *means.select_nth_unstable_by(middle, f32::total_cmp).1;
    let mut variance = 0.0;
    for tile in paths.chunks_mut(TILE_PATHS) {
        let mean = mean(tile);
        let scale = 1.0 / (mean + darkest).max(1e-30);
        for path in tile {
            path.escape.light *= scale;
            path.bounce.light *= scale;
            variance += ((path.light - mean) * scale).powi(2);
        }
    }
    variance
}

fn learn_portals(rays: &[PilotRay]) -> Mixture {
    // About half of the shadow rays go through them.
    let mut mixture = Mixture::learn(rays, Distances::Guessed, |ray, _, pdf| cosine_pdf(ray) + 0.5 * pdf);
    // Their irradiance is weighed against that of lights, so it must be in the same units.
    let sum = |of: fn(&PilotRay) -> f32| rays.iter().map(of).sum::<f32>();
    let radiance = sum(|ray| ray.light * ray.radiance) / sum(|ray| ray.light);
    let mut own = Vec::from_iter(mixture.lobes.iter().map(FocalLobe::radiance));
    own.sort_by(f32::total_cmp);
    mixture.lobes.iter_mut().for_each(|lobe| lobe.scale *= radiance / own[own.len() / 2]);
    mixture
}

fn learn_patches(rays: &[PilotRay]) -> Mixture {
    Mixture::learn(rays, Distances::Exact, |ray, irradiance, pdf| {
        cosine_pdf(ray) + MOST_GUIDED * irradiance / (irradiance + 1.0) * (pdf - cosine_pdf(ray))
    })
}

impl Mixture {
    /// `guided_pdf` takes a ray, with the irradiance and the density that the lobes give it.
    fn learn(rays: &[PilotRay], distances: Distances, guided_pdf: fn(&PilotRay, f32, f32) -> f32) -> Self {
        let lobes = fit(&resample(rays), distances);
        let saved = rays.par_iter().with_min_len(RAYS_IN_A_JOB).filter(|ray| noise(ray) > 0.0).map(|ray| {
            let (irradiance, pdf) = irradiance_and_pdf(&lobes, ray);
            noise(ray) * (1.0 - cosine_pdf(ray) / guided_pdf(ray, irradiance, pdf))
        });
        Self { saved: saved.collect::<Vec<_>>().into_iter().sum(), lobes }
    }
}

/// What it adds to the variance. A ray that brings no more than a usual path adds none.
fn noise(ray: &PilotRay) -> f32 {
    (ray.light - 1.0).max(0.0).powi(2)
}

/// Draws rays by their light, at even steps.
fn resample(rays: &[PilotRay]) -> Vec<PilotRay> {
    let total: f64 = rays.iter().map(|ray| f64::from(ray.light)).sum();
    let (step, mut reached, mut drawn) = (total / rays.len().min(MOST_RAYS) as f64, 0.0, Vec::new());
    for ray in rays {
        reached += f64::from(ray.light) / step;
        drawn.resize((reached + 0.5) as usize, *ray);
    }
    drawn
}
