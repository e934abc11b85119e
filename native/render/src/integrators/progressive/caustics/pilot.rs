//! Judges the photons of a pilot run by whether the camera would see their light.

use std::collections::HashSet;
use std::f64::consts::PI;
use std::hash::{BuildHasherDefault, Hasher};

use glam::{UVec2, UVec4, Vec3};
use rayon::prelude::*;

use super::guide::Scored;
use crate::gpu::shader_struct;
use crate::view::View;

shader_struct! { "progressive/photons",
    pub struct PilotPhoton {
        position: Vec3,
        power: f32,
        surface_numbers: UVec4,
        light_numbers: UVec2,
        measure: f32,
        light_pdf: f32,
        caster_roughness: f32,
        highlight: f32,
        index: u32,
        _padding: u32,
    }
}

impl PilotPhoton {
    /// A light with no size has a PDF of 0.
    fn sharpness(&self) -> f32 {
        if self.light_pdf > 0.0 { self.light_pdf.min(1e6) } else { 1e6 }
    }
}

/// Threads record them in any order, which must not change a bit.
fn put_in_order(photons: &mut [PilotPhoton]) {
    photons.sort_by_cached_key(|photon| photon.index);
}

/// The cells that tell what is seen, across the picture's height.
const CELLS_ACROSS: f32 = 24.0;
/// Cells this much larger catch what the camera's few paths have missed.
const WIDE: f32 = 4.0;
/// The shares of the photons for light that is seen, for light nearby that may bounce into view, and for finding either.
const SHARES: [f64; 3] = [0.75, 0.24, 0.01];

/// Light samples from a smoother caster are too rarely of use for a pilot run to judge them.
const SMOOTHEST_WITHOUT_PHOTONS: f32 = 0.1;

/// How many times the variance of scattered rays photons may have. Both are known only roughly.
const MARGIN: f64 = 2.0;

/// Fewer photons are not worth waking a thread for.
const SMALLEST_JOB: usize = 2048;

/// Keys are mixed already, and the default hasher would take most of a pilot run's time.
#[derive(Default)]
struct KeyHasher(u64);

type Cells = HashSet<u64, BuildHasherDefault<KeyHasher>>;

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytemuck::pod_read_unaligned(bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Where the camera's paths first scatter widely.
pub struct VisiblePoints {
    view: View,
    /// Those of their cells.
    keys: Vec<u64>,
    /// Of all paths, also those that found no such point.
    paths: usize,
    cells: Cells,
    center: Vec3,
    /// The median distance from the centre.
    pub spread: f32,
    /// The median distance from the camera.
    pub distance: f32,
}

pub struct Verdict {
    pub scored: Vec<Scored>,
    pub landed: usize,
    pub seen: usize,
    /// Those that are seen, of casters that could do without photons.
    pub rough: Vec<PilotPhoton>,
    /// The share of the picture that has caustics.
    pub coverage: f32,
    /// The geometric mean of the photons that landed.
    pub power: f32,
    /// The mean of their light samples' PDFs, by power. The noise of paths that find this light by chance grows with it.
    pub light_pdf: f32,
}

impl VisiblePoints {
    pub fn new(view: View, mut paths: Vec<PilotPhoton>) -> Option<Self> {
        put_in_order(&mut paths);
        let points: Vec<_> = paths.iter().filter(|path| path.power > 0.0).map(|path| path.position).collect();
        let median = |of: &dyn Fn(&Vec3) -> f32| {
            let mut values: Vec<_> = points.iter().step_by(1 + points.len() / 1024).map(of).collect();
            values.sort_by(f32::total_cmp);
            values.get(values.len() / 2).copied()
        };
        let center =
            Vec3::new(median(&|point| point.x)?, median(&|point| point.y)?, median(&|point| point.z)?);
        let distance = median(&|point| point.distance(view.position))?;
        let spread = median(&|point| point.distance(center))?.max(1e-5 * distance).max(1e-12);
        let mut visible = Self {
            view,
            keys: Vec::new(),
            paths: paths.len(),
            cells: Cells::default(),
            center,
            spread,
            distance,
        };
        visible.keys = points.iter().map(|&point| visible.key(point, 1.0)).collect();
        visible.cells =
            points.iter().map(|&point| visible.key(point, WIDE)).chain(visible.keys.clone()).collect();
        Some(visible)
    }

    pub fn judge(&self, mut photons: Vec<PilotPhoton>) -> Verdict {
        put_in_order(&mut photons);
        let (scores, keys): (Vec<_>, Vec<_>) =
            photons.par_iter().with_min_len(SMALLEST_JOB).map(|photon| self.score(photon)).unzip();
        let rough = (photons.iter().zip(&keys))
            .filter(|(photon, key)| key.is_some() && photon.caster_roughness >= SMOOTHEST_WITHOUT_PHOTONS);
        let rough = rough.map(|(&photon, _)| photon).collect();
        let (seen, lit) = (keys.iter().flatten().count(), Cells::from_iter(keys.into_iter().flatten()));
        let scales = [0, 1, 2]
            .map(|kind| SHARES[kind] / scores.iter().map(|scores| scores[kind]).sum::<f64>().max(1e-300));
        let scored = photons.iter().zip(&scores).filter_map(|(photon, scores)| {
            // Once some land, those that do not would only blur the tree.
            let counts = photon.power > 0.0 || seen < 256;
            let share: f64 = (0..3).map(|kind| scores[kind] * scales[kind]).sum();
            let ([a, b, c, d], [e, f]) = (photon.surface_numbers.to_array(), photon.light_numbers.to_array());
            let moment = (share * share / f64::from(photon.measure)) as f32;
            (counts && moment.is_normal()).then_some(Scored { numbers: [a, b, c, d, e, f], moment })
        });
        let powers: Vec<_> = photons.iter().map(|photon| photon.power).filter(|&power| power > 0.0).collect();
        let covered = self.keys.iter().filter(|key| lit.contains(key)).count();
        Verdict {
            scored: scored.collect(),
            landed: powers.len(),
            light_pdf: photons.iter().map(|photon| photon.power * photon.sharpness()).sum::<f32>()
                / powers.iter().sum::<f32>(),
            seen,
            rough,
            coverage: covered as f32 / self.paths as f32,
            power: (powers.iter().map(|power| f64::from(power.log2())).sum::<f64>() / powers.len() as f64)
                .exp2() as f32,
        }
    }

    /// The roughness from which casters spray their photons so far past the view that scattered rays find their light
    /// with less variance, if there is one. A picture has `density` times as many photons, in cells of `cell_pixels`.
    pub fn roughness_limit(&self, rough: &mut [PilotPhoton], density: f32, cell_pixels: f32) -> Option<f32> {
        rough.sort_by(|a, b| b.caster_roughness.total_cmp(&a.caster_roughness));
        // Each estimator's variance is the light that it finds, times the radiance of one find.
        let saving = |photon: &PilotPhoton| {
            let side = f64::from(self.side(photon.position));
            let cell = side * f64::from(CELLS_ACROSS * cell_pixels / self.view.size.y as f32);
            let as_photon = 1.0 / (PI * cell * cell * f64::from(density));
            (f64::from(photon.power) / side).powi(2) * (as_photon - MARGIN * f64::from(photon.highlight))
        };
        let (mut saved, mut most, mut limit) = (0.0, 0.0, None);
        for equal in rough.chunk_by(|a, b| a.caster_roughness == b.caster_roughness) {
            saved += equal.iter().map(saving).sum::<f64>();
            if saved > most {
                (most, limit) = (saved, Some(equal[0].caster_roughness));
            }
        }
        limit
    }

    /// Its parts of the integrals that [`SHARES`] are for, and its cell if that is seen.
    fn score(&self, photon: &PilotPhoton) -> ([f64; 3], Option<u64>) {
        let nearness = 1.0 / (1.0 + f64::from(photon.position.distance(self.center) / self.spread).powi(2));
        let seen_cell = |scale| {
            (photon.power > 0.0)
                .then(|| self.key(photon.position, scale))
                .filter(|key| self.cells.contains(key))
        };
        let (power, side, key) =
            (f64::from(photon.power), f64::from(self.side(photon.position)), seen_cell(1.0));
        let visibility = if key.is_some() { 1.0 } else { seen_cell(WIDE).map_or(0.0, |_| 0.2) };
        ([power * visibility / (side * side), power * nearness, f64::from(photon.measure) * nearness], key)
    }

    fn side(&self, point: Vec3) -> f32 {
        let reach = if self.view.orthographic == 0 { point.distance(self.view.position) } else { 1.0 };
        (2.0 * self.view.half_extent.y * reach / CELLS_ACROSS).max(1e-12)
    }

    fn key(&self, point: Vec3, scale: f32) -> u64 {
        // The power of two below one and a half times the side.
        let side = f32::from_bits((1.5 * scale * self.side(point)).to_bits() & 0x7f80_0000);
        // The offset keeps cells' walls off the planes that scenes are built on.
        let cell = ((point - self.view.position) / side + 0.37).floor().as_ivec3().as_uvec3();
        let words = [side.to_bits() ^ scale as u32, cell.x, cell.y, cell.z];
        words.into_iter().fold(0, |key: u64, word| {
            (key ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        })
    }
}
