//! Which tiles get the next samples. Counts double from one round to the next, whatever the batches, so the
//! picture does not depend on the adapter's speed.

use std::ops::Range;

use glam::UVec2;

use crate::{AdapterReport, ToneMapping};

/// The samples in all that a software adapter takes by default, as far as `SOFTWARE_SAMPLES` allows.
const SOFTWARE_PATHS: u64 = 1 << 25;
const SOFTWARE_SAMPLES: [u64; 2] = [16, 64];
const GPU_SAMPLES: u32 = 1024;

/// When a render with no sample count ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoiseTarget {
    /// A tile's root mean square error, in display values from 0 to 1.
    pub threshold: f32,
    pub max_samples: u32,
    /// These three are those of the display.
    pub exposure: f32,
    pub auto_exposure: bool,
    pub tone_mapping: ToneMapping,
}

impl NoiseTarget {
    pub fn default_max_samples(adapter: &AdapterReport, size: [u32; 2]) -> u32 {
        if adapter.is_software { software_samples(size) } else { GPU_SAMPLES }
    }

    /// No tile stops with fewer. It is a power of two.
    fn min_samples(&self) -> u32 {
        1 << (self.max_samples / 4).clamp(8, 32).ilog2()
    }
}

fn software_samples([width, height]: [u32; 2]) -> u32 {
    let fitting = SOFTWARE_PATHS / (u64::from(width) * u64::from(height));
    1 << fitting.clamp(SOFTWARE_SAMPLES[0], SOFTWARE_SAMPLES[1]).ilog2()
}

/// Each list has a value for each tile, along rows.
pub struct Schedule {
    pub target: Option<NoiseTarget>,
    pub grid: UVec2,
    pub counts: Vec<u32>,
    pub goals: Vec<u32>,
    pub noise: Vec<f32>,
}

impl Schedule {
    pub fn new(size: UVec2, target: Option<NoiseTarget>) -> Self {
        let grid = (size + 7) / 8;
        let tiles = grid.element_product() as usize;
        let first_goal = target.map_or(0, |target| target.min_samples().min(target.max_samples));
        Self { target, grid, counts: vec![0; tiles], goals: vec![first_goal; tiles], noise: vec![0.0; tiles] }
    }

    /// The next samples, and whether each tile takes them. Those that are furthest behind go first.
    pub fn next(&self) -> Option<(Range<u32>, Vec<bool>)> {
        let tiles = || self.counts.iter().copied().zip(self.goals.iter().copied());
        let unfinished = || tiles().filter(|(count, goal)| count < goal);
        let start = unfinished().map(|(count, _)| count).min()?;
        let end = unfinished().map(|(count, goal)| if count == start { goal } else { count }).min()?;
        let pause = self.target.map_or(end, |it| (start + 1).next_power_of_two().max(it.min_samples() / 2));
        Some((start..end.min(pause), tiles().map(|(count, goal)| count == start && count < goal).collect()))
    }

    /// The target, if tiles that reach this count are to be measured.
    pub fn measures_at(&self, count: u32) -> Option<NoiseTarget> {
        self.target
            .filter(|it| count.is_power_of_two() && (it.min_samples() / 2..it.max_samples).contains(&count))
    }

    /// Once a round is over, starts the next for the noisy tiles and their neighbours. A neighbour that had stopped
    /// catches up, so that sampling spreads along whatever its own first samples missed.
    pub fn plan(&mut self) {
        let Some(target) = self.target.filter(|_| self.counts == self.goals) else { return };
        let level = self.counts.iter().copied().max().unwrap_or_default();
        if level >= target.max_samples {
            return;
        }
        let [across, down] = self.grid.to_array().map(|side| side as usize);
        let around = |place: usize, side: usize| place.saturating_sub(1)..(place + 2).min(side);
        for (tile, _) in self.noise.iter().enumerate().filter(|(_, noise)| **noise >= target.threshold) {
            for row in around(tile / across, down) {
                self.goals[row * across..][around(tile % across, across)]
                    .fill(target.max_samples.min(2 * level));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The counts of a row of six tiles, whose noise follows from their number and their samples.
    fn counts(max_samples: u32, batch: u32, is_noisy: impl Fn(usize, u32) -> bool) -> Vec<u32> {
        let (exposure, auto_exposure, tone_mapping) = (0.0, false, ToneMapping::None);
        let target = NoiseTarget { threshold: 0.5, max_samples, exposure, auto_exposure, tone_mapping };
        let mut schedule = Schedule::new(UVec2::new(43, 5), Some(target));
        while let Some((samples, sampled)) = schedule.next() {
            let end = samples.end.min(samples.start + batch);
            for tile in (0..6).filter(|&tile| sampled[tile]) {
                schedule.counts[tile] = end;
                if schedule.measures_at(end).is_some() {
                    schedule.noise[tile] = f32::from(is_noisy(tile, end));
                }
            }
            schedule.plan();
        }
        schedule.counts
    }

    #[test]
    fn tiles_stop_when_they_and_their_neighbours_are_clean_whatever_the_batches() {
        for batch in [1, 7, 1000] {
            assert_eq!(counts(1024, batch, |_, _| false), [32; 6]);
            assert_eq!(counts(300, batch, |tile, _| tile == 0), [300, 300, 32, 32, 32, 32]);
            assert_eq!(
                counts(1024, batch, |tile, count| tile == 4 && count < 128),
                [32, 32, 32, 128, 128, 128]
            );
            assert_eq!(counts(3, batch, |_, _| true), [3; 6]);
        }
    }

    #[test]
    fn a_tile_that_had_stopped_catches_up_with_a_neighbour_that_turns_noisy() {
        let found_late = |tile, count| tile == 0 || tile == 1 && count >= 128;
        assert_eq!(counts(512, 50, found_late), [512, 512, 512, 32, 32, 32]);
    }

    #[test]
    fn a_software_adapter_takes_fewer_samples_of_a_larger_picture() {
        assert_eq!(
            [[8, 8], [960, 540], [1280, 720], [1920, 1080], [8000, 8000]].map(software_samples),
            [64, 64, 32, 16, 16]
        );
    }
}
