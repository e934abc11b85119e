//! Progressive photon mapping of caustic paths. A few pilot runs decide where photons go and how many. They depend on
//! the picture alone, and a photon map on the numbers of its samples, so renders still resume and split.

mod casters;
mod guide;
mod pilot;
mod planning;

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Quat, Vec2, Vec3, Vec4};

pub use casters::CasterTriangles;
use casters::Casters;
use guide::{EmissionBox, Guide, photon_count};
use pilot::{PilotPhoton, VisiblePoints};
use planning::{EmissionPlan, Pilot, Run};

use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Bindings, Define, Gpu, PassList, Shader, Submission, shader_struct, threads};
use crate::gpu_scene::GpuScene;
use crate::settings::RenderSettings;

shader_struct! { "progressive/photon_start",
    struct Emission {
        box_count: u32,
        caster_count: u32,
        photon_count: u32,
        first_sample: u32,
        samples: u32,
        from_camera: u32,
        records: u32,
        first_thread: u32,
    }
}

shader_struct! { "lights/photon_grid",
    struct PhotonGrid {
        grid_from_world: [Vec4; 3],
        eye: Vec3,
        level_shift: f32,
        white: Vec3,
        unit: f32,
        fine: Vec2,
        coarse: Vec2,
        free_paths: f32,
        capacity: u32,
        roughness_limit: f32,
        _padding: u32,
    }
}

const PILOT_PATHS: u32 = 8192;
/// In one map.
const MOST_PHOTONS: u32 = 1 << 20;
/// The samples that may share a map, so that the path tracer can take them in one batch.
const LONGEST_BLOCK: u32 = 16;
/// In one submission, so that no watchdog fires.
const THREADS_AT_ONCE: u32 = 1 << 18;
const CELL_BYTES: u64 = 32;

/// The first sample's cells: in pixels, in radians as the camera sees them, and in mean free paths.
const FINE_SIDE: f32 = 2.5;
const COARSE_SIDE: f32 = 0.02;
const VOLUME_SIDE: f32 = 0.25;

pub struct Caustics {
    casters: Casters,
    plan: EmissionPlan,
    /// `None` in a dry run.
    visible: Option<Arc<VisiblePoints>>,
    longest_block: u32,
    unit: f32,
    roughness_limit: f32,
    cells: wgpu::Buffer,
    /// The samples that the cells are of.
    traced: Option<Range<u32>>,
    submission: Option<Submission>,
}

impl Caustics {
    /// False if it is certain that there are none. Scattered rays alone find a uniform environment.
    pub fn may_exist(scene: &GpuScene, settings: &RenderSettings) -> bool {
        let lights = [Define::Suns, Define::Lamps, Define::Emitters, Define::Panorama];
        let is_lit = lights.into_iter().any(|light| scene.defines.has(light));
        settings.caustics && settings.bounces > 1 && is_lit && Casters::may_exist(scene)
    }

    pub fn shader(frame: &FrameContext) -> Shader {
        let (solids, lights) = (frame.scene.enclosures.bounds(), frame.scene.lights.bounds());
        let overlap = solids.min.cmple(lights.max).all() && lights.min.cmple(solids.max).all();
        (frame.transport_shader("progressive/photons", "trace_photons").with(Define::Caustics, true))
            .with(Define::SubmergedLights, overlap)
            .or_with([(Define::SubmergedLights, true)].into())
    }

    /// `None` if no photon lands, or if they would not pay.
    pub async fn plan(
        gpu: &Gpu,
        frame: &FrameContext<'_>,
        kept: &mut CasterTriangles,
    ) -> Result<Option<Self>> {
        let Some(casters) = Casters::new(gpu, frame.scene, &frame.view, kept)? else { return Ok(None) };
        let mut roughness_limit = f32::MAX;
        let (mut plan, mut visible) = (EmissionPlan::even(), None);
        if !gpu.is_dry_run() {
            let pilot = Pilot { gpu, frame, casters: &casters, roughness_limit };
            let paths = pilot.run(&Guide::even().boxes(PILOT_PATHS), Run::CameraPaths).await?;
            let Some(points) = VisiblePoints::new(frame.view, paths) else { return Ok(None) };
            let mut learned = pilot.learn(&points).await?;
            if let Some(limit) = learned.as_ref().and_then(|plan| plan.roughness_limit) {
                roughness_limit = limit;
                learned = Pilot { roughness_limit, ..pilot }.learn(&points).await?;
            }
            let Some(learned) = learned else { return Ok(None) };
            (plan, visible) = (learned, Some(Arc::new(points)));
        }

        let fitting = (MOST_PHOTONS / plan.photons).clamp(1, LONGEST_BLOCK);
        let longest_block = if frame.scene.has_motion() { 1 } else { 1 << fitting.ilog2() };
        let photons = longest_block * plan.photons;
        // Sums have 20 bits below a typical photon, and over 40 above it.
        let unit = (plan.power / photons as f32 / (1 << 20) as f32).max(1e-36);
        let cells = gpu.buffer("the photon map", u64::from(capacity(photons)) * CELL_BYTES)?;
        Ok(Some(Self {
            casters,
            plan,
            visible,
            longest_block,
            unit,
            roughness_limit,
            cells,
            traced: None,
            submission: None,
        }))
    }

    pub fn is_ready_for(&self, sample: u32) -> bool {
        self.plan.boxes(sample).is_some()
    }

    /// The scene must be posed as it was for the plan.
    pub async fn refine_for(&mut self, gpu: &Gpu, frame: &FrameContext<'_>, sample: u32) -> Result<()> {
        let pilot = Pilot { gpu, frame, casters: &self.casters, roughness_limit: self.roughness_limit };
        while let Some(visible) = self.visible.as_ref().filter(|_| self.plan.boxes(sample).is_none()) {
            pilot.refine(visible, &mut self.plan).await?;
        }
        Ok(())
    }

    /// The samples that share a map with this one. The first few have one each, so that no grid shows.
    pub fn block(&self, sample: u32) -> Range<u32> {
        let length = (1 << (sample / 8).max(1).ilog2()).min(self.longest_block);
        sample / length * length..(sample / length + 1) * length
    }

    /// Submits the map of a block unless it is there already. It replaces the last one.
    pub fn trace(&mut self, gpu: &Gpu, frame: &FrameContext, block: Range<u32>) -> Result<()> {
        let Some(boxes) = self.plan.boxes(block.start).filter(|_| self.traced.as_ref() != Some(&block))
        else {
            return Ok(());
        };
        let (mut passes, mut frame, grid) = (PassList::new(gpu), frame.clone(), self.grid(frame, &block));
        frame.bindings.uniform("photon_grid", &grid);
        passes.clear(&self.cells, Some(u64::from(grid.capacity) * CELL_BYTES));
        let emission =
            Emission { first_sample: block.start, samples: block.len() as u32, ..Emission::default() };
        let unused = gpu.buffer("the photon map", size_of::<PilotPhoton>() as u64)?;
        self.traced = None;
        record_photons(&mut passes, &frame, &self.casters, boxes, emission, [&self.cells, &unused])?;
        (self.submission, self.traced) = (Some(passes.submit()?), Some(block));
        Ok(())
    }

    /// Binds a block's map for gathering, and returns its submission the first time. The plan must be ready for it.
    pub fn bind(
        &mut self,
        gpu: &Gpu,
        frame: &mut FrameContext,
        block: Range<u32>,
    ) -> Result<Option<Submission>> {
        self.trace(gpu, frame, block.clone())?;
        let grid = self.grid(frame, &block);
        frame.bindings.uniform("photon_grid", &grid).read("photon_cells", &self.cells);
        Ok(self.submission.take())
    }

    fn grid(&self, frame: &FrameContext, block: &Range<u32>) -> PhotonGrid {
        let (view, shrinkage) = (frame.view, shrinkage(block.start));
        let number = f64::from(block.start) + 0.618 * f64::from(frame.state.settings.seed) + 1.0;
        let [a, b, c, x, y, z, level_shift] =
            [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0].map(|prime: f64| (number * prime.sqrt()).fract() as f32);
        // Shoemake's uniform rotation.
        let halves = [(1.0 - a, b), (a, c)].map(|(share, turn)| share.sqrt() * Vec2::from_angle(TAU * turn));
        let turn = Mat3::from_quat(Quat::from_xyzw(halves[0].x, halves[0].y, halves[1].x, halves[1].y));

        let distance = self.visible.as_ref().map_or(1.0, |visible| visible.distance);
        let height = 2.0 * view.half_extent.y * shrinkage;
        let pixel = FINE_SIDE * height / view.size.y as f32;
        let angle = (COARSE_SIDE * shrinkage).min(height / 20.0);
        let (fine, coarse) = match view.orthographic {
            0 => (Vec2::new(0.0, pixel), angle * Vec2::new(distance, 1.0)),
            _ => (Vec2::new(pixel, 0.0), Vec2::new(2.0 * COARSE_SIDE * height, 0.0)),
        };
        PhotonGrid {
            grid_from_world: [turn.x_axis.extend(x), turn.y_axis.extend(y), turn.z_axis.extend(2.0 * z)],
            eye: view.position,
            level_shift,
            white: frame.scene.spectra.white(),
            unit: self.unit,
            fine,
            coarse,
            free_paths: VOLUME_SIDE * shrinkage,
            capacity: capacity(block.len() as u32 * self.plan.photons),
            roughness_limit: self.roughness_limit,
            _padding: 0,
        }
    }
}

/// Sides shrink with the sixth root of the sample's number, at which blur and noise fall alike.
fn shrinkage(sample: u32) -> f32 {
    (sample as f32 + 1.0).powf(-1.0 / 6.0)
}

/// A photon takes at most three cells.
fn capacity(photons: u32) -> u32 {
    3 * photons + 1
}

fn record_photons(
    passes: &mut PassList,
    frame: &FrameContext,
    casters: &Casters,
    boxes: &[EmissionBox],
    emission: Emission,
    [cells, landings]: [&wgpu::Buffer; 2],
) -> Result<()> {
    let mut shared = Bindings::default();
    casters.bind(&passes.gpu, frame.scene, &frame.view, &mut shared)?;
    (shared.read("emission_boxes", &passes.gpu.buffer_from("the photon map", boxes)?))
        .uniform("analyzer", &Vec4::ZERO)
        .write("written_photon_cells", cells)
        .write("pilot_photons", landings);
    let (box_count, caster_count, photon_count) =
        (boxes.len() as u32 - 1, casters.count(), photon_count(boxes));
    let (all, shader) = (photon_count * emission.samples, Caustics::shader(frame));
    for first_thread in (0..all).step_by(THREADS_AT_ONCE as usize) {
        if first_thread > 0 {
            passes.split();
        }
        (passes
            .compute(shader, threads(THREADS_AT_ONCE.min(all - first_thread)))
            .import(&frame.bindings)
            .import(&shared))
        .uniform("emission", &Emission { box_count, caster_count, photon_count, first_thread, ..emission });
    }
    Ok(())
}
