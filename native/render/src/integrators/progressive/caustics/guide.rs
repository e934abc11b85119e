//! Learns where photons are worth sending, as a k-d tree over the six numbers that decide one.
//! Grittmann et al. 2018, "Efficient Caustic Rendering with Lightweight Photon Mapping", guide emission likewise.

use std::collections::BinaryHeap;

use glam::{UVec2, UVec4};

use crate::gpu::shader_struct;

shader_struct! { "progressive/photon_start",
    pub struct EmissionBox {
        corner: UVec4,
        light_corner: UVec2,
        halvings: u32,
        first_photon: u32,
    }
}

const DIMENSIONS: usize = 6;
/// A side is judged by this many slices, so that a peak in its middle is seen.
const SLICE_BITS: u32 = 3;
/// With fewer photons, a box's halves would differ only by chance.
const FEWEST_TO_SPLIT: usize = 24;
const MOST_HALVINGS: u32 = 26;
/// A half in which none of its box's `n` photons mattered is taken to have this many of `n`.
const PRIOR: f32 = 0.5;
/// Of all photons, these are spread evenly, for what a pilot run has missed.
const DEFENSIVE_SHARE: f64 = 0.05;

/// A photon of a pilot run that mattered.
pub struct Scored {
    pub numbers: [u32; DIMENSIONS],
    /// Its part of the integral of the squared score.
    pub moment: f32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    corner: [u32; DIMENSIONS],
    halvings: [u32; DIMENSIONS],
    /// Its share of that integral.
    moment: f64,
    /// Variance is least if photons are shared out in proportion to this.
    need: f64,
}

pub struct Guide(Vec<Cell>);

impl Cell {
    fn volume(&self) -> f64 {
        (-f64::from(self.halvings.iter().sum::<u32>())).exp2()
    }

    /// The side whose slices differ most.
    fn best_side(&self, photons: &[Scored]) -> Option<usize> {
        let mut slices = [[0f32; 1 << SLICE_BITS]; DIMENSIONS];
        for photon in photons {
            for (side, sums) in slices.iter_mut().enumerate() {
                sums[(photon.numbers[side] << self.halvings[side] >> (32 - SLICE_BITS)) as usize] +=
                    photon.moment;
            }
        }
        let need = |side: &usize| slices[*side].iter().map(|sum| sum.sqrt()).sum::<f32>();
        (0..DIMENSIONS)
            .filter(|&side| self.halvings[side] < MOST_HALVINGS)
            .min_by(|a, b| need(a).total_cmp(&need(b)))
    }
}

impl Guide {
    pub fn even() -> Self {
        Self(vec![Cell { moment: 1.0, need: 1.0, ..Cell::default() }])
    }

    /// It has at most `most_cells`, and splits the neediest first.
    pub fn learn(photons: &mut [Scored], most_cells: usize) -> Self {
        let (mut done, mut cells) = (Vec::new(), vec![(Self::even().0[0], photons)]);
        // Positive floats are in the order of their bits.
        let mut open = BinaryHeap::from([(0, 0)]);
        while done.len() + open.len() < most_cells
            && let Some((_, index)) = open.pop()
        {
            let (cell, photons) = (cells[index].0, std::mem::take(&mut cells[index].1));
            let Some(side) = (photons.len() >= FEWEST_TO_SPLIT).then(|| cell.best_side(photons)).flatten()
            else {
                done.push(cell);
                continue;
            };
            let (bit, count, mut lower) = (1 << (31 - cell.halvings[side]), photons.len() as f32, 0);
            for index in 0..photons.len() {
                if photons[index].numbers[side] & bit == 0 {
                    photons.swap(index, lower);
                    lower += 1;
                }
            }
            let halves = <[_; 2]>::from(photons.split_at_mut(lower));
            let moments = halves.each_ref().map(|half| half.iter().map(|photon| photon.moment).sum::<f32>());
            for (upper, (half, moment)) in (0..).zip(halves.into_iter().zip(moments)) {
                let share = (count * moment / (moments[0] + moments[1]) + PRIOR) / (count + 2.0 * PRIOR);
                let mut child = Cell { moment: cell.moment * f64::from(share), ..cell };
                child.corner[side] |= upper * bit;
                child.halvings[side] += 1;
                child.need = (child.volume() * child.moment).sqrt();
                open.push((child.need.to_bits(), cells.len()));
                cells.push((child, half));
            }
        }
        Self(done.into_iter().chain(open.into_iter().map(|(_, index)| cells[index].0)).collect())
    }

    /// Shares out up to that many photons, with at least one for each cell. The last box only has their number.
    pub fn boxes(&self, photons: u32) -> Vec<EmissionBox> {
        let (total, mut next) = (self.0.iter().map(|cell| cell.need).sum::<f64>(), 0);
        let mut boxes = Vec::from_iter(self.0.iter().map(|cell| {
            let share = (1.0 - DEFENSIVE_SHARE) * cell.need / total + DEFENSIVE_SHARE * cell.volume();
            let first_photon = next;
            next += 1 + (share * f64::from(photons - self.0.len() as u32)) as u32;
            EmissionBox {
                corner: UVec4::from_slice(&cell.corner),
                light_corner: UVec2::from_slice(&cell.corner[4..]),
                halvings: cell.halvings.iter().rfold(0, |bits, halvings| bits << 5 | halvings),
                first_photon,
            }
        }));
        boxes.push(EmissionBox { first_photon: next, ..EmissionBox::default() });
        boxes
    }
}

pub fn photon_count(boxes: &[EmissionBox]) -> u32 {
    boxes.last().map_or(0, |last| last.first_photon)
}
