//! The pilot runs that decide whether a picture has photons, how many, and where they go.

use glam::FloatExt;

use super::casters::Casters;
use super::guide::{EmissionBox, Guide, photon_count};
use super::pilot::{PilotPhoton, VisiblePoints};
use super::{CELL_BYTES, Emission, FINE_SIDE, MOST_PHOTONS, PhotonGrid, record_photons, shrinkage};
use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Define, Gpu, PassList};

const PILOT_PHOTONS: u32 = 16_384;
/// The usual number, and the most for light that is hard to find.
const PILOT_ROUNDS: [u32; 2] = [3, 6];
const MOST_BOXES: usize = 768;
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

pub struct EmissionPlan {
    pub boxes: Vec<EmissionBox>,
    /// Of a typical photon, times their number.
    pub power: f32,
    /// Casters this rough would do better without photons.
    pub roughness_limit: Option<f32>,
}

impl Pilot<'_> {
    /// `None` if no photon lands, or if they would not pay.
    pub async fn learn(self, visible: &VisiblePoints) -> Result<Option<EmissionPlan>> {
        let pixels = self.frame.view.size.element_product();
        let fewest = pixels.saturating_mul(8).clamp(512, 8192);
        // A caster that dwarfs the view may have photons only where a first run does not look.
        let is_vast = self.casters.size > 30.0 * visible.spread;
        let has_small_lights = self.frame.has(Define::Suns) || self.frame.has(Define::Lamps);
        let (mut guide, mut round, mut rough) = (Guide::even(), 0, Vec::new());
        let verdict = loop {
            let photons = self.run(&guide.boxes(PILOT_PHOTONS), Some(round)).await?;
            let mut verdict = visible.judge(&photons);
            round += 1;
            if verdict.landed == 0 && (!is_vast || round >= PILOT_ROUNDS[0]) {
                return Ok(None);
            }
            // Scattered rays find such lights too, so a first run that is far from paying settles it.
            if !has_small_lights
                && verdict.seen >= PILOT_PHOTONS as usize / 128
                && verdict.light_pdf < 0.5 * LEAST_LIGHT_PDF
            {
                return Ok(None);
            }
            if round >= PILOT_ROUNDS[0] {
                rough.append(&mut verdict.rough);
            }
            guide = Guide::learn(&mut verdict.scored, MOST_BOXES.min(fewest as usize / 8));
            if round >= PILOT_ROUNDS[usize::from(verdict.seen < PILOT_PHOTONS as usize / 16)] {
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
            boxes: guide.boxes(wanted),
            power: verdict.power * PILOT_PHOTONS as f32,
            roughness_limit: visible.roughness_limit(
                &mut rough,
                wanted as f32 / PILOT_PHOTONS as f32,
                FINE_SIDE * shrinkage(TYPICAL_SAMPLE),
            ),
        }))
    }

    /// With no `round`, it follows paths from the camera.
    pub async fn run(self, boxes: &[EmissionBox], round: Option<u32>) -> Result<Vec<PilotPhoton>> {
        let Self { gpu, casters, roughness_limit, .. } = self;
        let emission = Emission {
            // Far from the picture's own samples.
            first_sample: u32::MAX - round.unwrap_or_default(),
            samples: 1,
            from_camera: round.is_none().into(),
            records_landings: 1,
            ..Emission::default()
        };
        let (count, mut passes, mut frame) =
            (photon_count(boxes) as usize, PassList::new(gpu), self.frame.clone());
        let landings = gpu.buffer("the photon map", (count * size_of::<PilotPhoton>()) as u64)?;
        frame.bindings.uniform("photon_grid", &PhotonGrid { roughness_limit, ..PhotonGrid::default() });
        let unused = gpu.buffer("the photon map", CELL_BYTES)?;
        record_photons(&mut passes, &frame, casters, boxes, emission, [&unused, &landings])?;
        passes.submit()?;
        gpu.read(&landings, count).await
    }
}
