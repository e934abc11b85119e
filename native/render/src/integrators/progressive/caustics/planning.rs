//! The pilot runs that decide whether a picture has photons, how many, and where they go.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::JoinHandle;

use glam::FloatExt;

use super::casters::Casters;
use super::guide::{EmissionBox, Guide, photon_count};
use super::pilot::{PilotPhoton, Verdict, VisiblePoints};
use super::{CELL_BYTES, Emission, FINE_SIDE, MOST_PHOTONS, PhotonGrid, record_photons, shrinkage};
use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Define, Gpu, PassList};

const PILOT_PHOTONS: u32 = 16_384;
/// For light that the first run finds, for light that they close in on, and for light that stays hard to find.
const PILOT_ROUNDS: [u32; 3] = [2, 3, 6];
const MOST_BOXES: usize = 4096;
/// At each of these samples but the last, a larger run is made. A better tree is learned from it while the next
/// samples are traced, and takes over at the next of them.
const REFINED_SAMPLES: [u32; 5] = [1, 4, 8, 16, 64];
/// Such a run sends enough for this many to land, up to a limit.
const REFINING_LANDINGS: f32 = 20_000.0;
const MOST_REFINING_PHOTONS: u32 = 1 << 19;
/// A tree that gets this share of its photons into view has little left to gain.
const ENOUGH_SEEN: f32 = 0.5;
/// Under lights this large, scattered rays alone are faster and less noisy.
const LEAST_LIGHT_PDF: f32 = 24.0;

/// For each sample, if caustics cover the picture. Smaller ones are looked at more closely, so their share falls with the root.
const PHOTONS_PER_PIXEL: [f32; 2] = [0.5, 1.75];
/// The lights that those two are for. Under a small one, caustics are sharp, and are much of the noise.
const SMALL_LIGHT_PDFS: [f32; 2] = [100.0, 1000.0];
/// Photons are judged by its cells. The picture's own count must not matter, or it could not be resumed.
const TYPICAL_SAMPLE: u32 = 256;

#[derive(Clone, Copy)]
pub struct Pilot<'a> {
    pub gpu: &'a Gpu,
    pub frame: &'a FrameContext<'a>,
    pub casters: &'a Casters,
    pub roughness_limit: f32,
}

/// What a pilot run traces, and tells of.
#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    CameraPaths,
    /// Each has its round.
    Photons(u32),
    LandedPhotons(u32),
}

pub struct EmissionPlan {
    /// For each sample, at most.
    pub photons: u32,
    /// Of a typical photon, times their number.
    pub power: f32,
    /// Casters this rough would do better without photons.
    pub roughness_limit: Option<f32>,
    /// One for each stretch between [`REFINED_SAMPLES`] so far. A tile that is sampled again goes back to an early one.
    stages: Vec<Vec<EmissionBox>>,
    learned: Learned,
    learning: Option<JoinHandle<Learned>>,
}

struct Learned {
    guide: Guide,
    /// The shares of its run that landed, and that were seen.
    yields: [f32; 2],
}

impl Learned {
    fn new(guide: Guide, verdict: &Verdict, photons: u32) -> Self {
        Self { guide, yields: [verdict.landed, verdict.seen].map(|part| part as f32 / photons as f32) }
    }
}

impl EmissionPlan {
    pub fn even() -> Self {
        let stages = vec![Guide::even().boxes(1); REFINED_SAMPLES.len() + 1];
        let learned = Learned { guide: Guide::even(), yields: [1.0; 2] };
        Self { photons: 1, power: 1.0, roughness_limit: None, stages, learned, learning: None }
    }

    /// `None` until it has been refined that far.
    pub fn boxes(&self, sample: u32) -> Option<&[EmissionBox]> {
        self.stages.get(REFINED_SAMPLES.partition_point(|&first| first <= sample)).map(Vec::as_slice)
    }
}

impl Pilot<'_> {
    /// `None` if no photon lands, or if they would not pay.
    pub async fn learn(self, visible: &VisiblePoints) -> Result<Option<EmissionPlan>> {
        let pixels = self.frame.view.size.element_product();
        let fewest = pixels.saturating_mul(8).clamp(512, 8192);
        // A caster that dwarfs the view may have photons only where a first run does not look.
        let is_vast = self.casters.size > 30.0 * visible.spread;
        let has_small_lights = self.frame.has(Define::Suns) || self.frame.has(Define::Lamps);
        let (mut guide, mut round, mut rough, mut is_easy) = (Guide::even(), 0, Vec::new(), false);
        let verdict = loop {
            let photons = self.run(&guide.boxes(PILOT_PHOTONS), Run::Photons(round)).await?;
            let mut verdict = visible.judge(photons);
            round += 1;
            if verdict.landed == 0 && (!is_vast || round >= PILOT_ROUNDS[1]) {
                return Ok(None);
            }
            // Scattered rays find such lights too, so a first run that is far from paying settles it.
            if !has_small_lights
                && verdict.seen >= PILOT_PHOTONS as usize / 128
                && verdict.light_pdf < 0.5 * LEAST_LIGHT_PDF
            {
                return Ok(None);
            }
            let is_seen = |one_in: usize| verdict.seen >= PILOT_PHOTONS as usize / one_in;
            is_easy |= round == 1 && is_seen(256);
            let is_last = round >= PILOT_ROUNDS[if is_easy { 0 } else { 2 - usize::from(is_seen(16)) }];
            if is_last || round >= PILOT_ROUNDS[1] {
                rough.append(&mut verdict.rough);
            }
            guide = Guide::learn(&mut verdict.scored, MOST_BOXES.min(fewest as usize / 8));
            if is_last {
                break verdict;
            }
        };
        if verdict.light_pdf < LEAST_LIGHT_PDF {
            return Ok(None);
        }

        let smallness =
            f32::inverse_lerp(SMALL_LIGHT_PDFS[0].ln(), SMALL_LIGHT_PDFS[1].ln(), verdict.light_pdf.ln());
        let per_pixel = PHOTONS_PER_PIXEL[0].lerp(PHOTONS_PER_PIXEL[1], smallness.clamp(0.0, 1.0));
        let wanted =
            ((per_pixel * verdict.coverage.sqrt() * pixels as f32) as u32).clamp(fewest, MOST_PHOTONS);
        Ok(Some(EmissionPlan {
            photons: wanted,
            stages: vec![guide.boxes(wanted)],
            learned: Learned::new(guide, &verdict, PILOT_PHOTONS),
            learning: None,
            power: verdict.power * PILOT_PHOTONS as f32,
            roughness_limit: visible.roughness_limit(
                &mut rough,
                wanted as f32 / PILOT_PHOTONS as f32,
                FINE_SIDE * shrinkage(TYPICAL_SAMPLE),
            ),
        }))
    }

    /// Adds the plan's next stage.
    pub async fn refine(self, visible: &Arc<VisiblePoints>, plan: &mut EmissionPlan) -> Result<()> {
        if let Some(learning) = plan.learning.take() {
            plan.learned = learning.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        let (stage, Learned { guide, yields: [landed, seen] }) = (plan.stages.len(), &plan.learned);
        // It takes a fraction of the photons that the picture has before its tree is used.
        let affordable = REFINED_SAMPLES.get(stage).map_or(0, |sample| plan.photons * (sample / 4));
        let count = affordable.min(MOST_REFINING_PHOTONS).min((REFINING_LANDINGS / landed) as u32);
        if *seen < ENOUGH_SEEN && count > PILOT_PHOTONS {
            let landed =
                self.run(&guide.boxes(count), Run::LandedPhotons(PILOT_ROUNDS[2] + stage as u32)).await?;
            let (visible, most_boxes) = (Arc::clone(visible), MOST_BOXES.min(plan.photons as usize / 8));
            plan.learning = (!landed.is_empty()).then(|| {
                std::thread::spawn(move || {
                    let mut verdict = visible.judge(landed);
                    Learned::new(Guide::learn(&mut verdict.scored, most_boxes), &verdict, count)
                })
            });
        }
        plan.stages.push(guide.boxes(plan.photons));
        Ok(())
    }

    pub async fn run(self, boxes: &[EmissionBox], run: Run) -> Result<Vec<PilotPhoton>> {
        let Self { gpu, casters, roughness_limit, .. } = self;
        let (round, records) = match run {
            Run::CameraPaths => (0, 1),
            Run::Photons(round) => (round, 1),
            Run::LandedPhotons(round) => (round, 2),
        };
        let emission = Emission {
            // Far from the picture's own samples.
            first_sample: u32::MAX - round,
            samples: 1,
            from_camera: (run == Run::CameraPaths).into(),
            records,
            ..Emission::default()
        };
        let (count, mut passes, mut frame) =
            (photon_count(boxes) as usize, PassList::new(gpu), self.frame.clone());
        let landings = gpu.buffer("the photon map", (count * size_of::<PilotPhoton>()) as u64)?;
        frame.bindings.uniform("photon_grid", &PhotonGrid { roughness_limit, ..PhotonGrid::default() });
        let counter = gpu.buffer("the photon map", CELL_BYTES)?;
        record_photons(&mut passes, &frame, casters, boxes, emission, [&counter, &landings])?;
        passes.submit()?;
        let count = match run {
            Run::LandedPhotons(_) => gpu.read::<u32>(&counter, 1).await?[0] as usize,
            _ => count,
        };
        if count > 0 { gpu.read(&landings, count).await } else { Ok(Vec::new()) }
    }
}
