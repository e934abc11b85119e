//! Finds what each pixel sees first.

use std::ops::Add;
use std::time::Duration;

use super::{LABEL, PixelLayer, PrimaryVisibility};
use crate::Result;
use crate::frame_context::FrameContext;
use crate::gpu::{Array, Define, Gpu, PassList};
use crate::integrators::raster::{DrawList, Drawables, record_visibility};
use crate::integrators::tasks::Tasks;

pub struct Primary {
    pub choice: PrimaryVisibility,
    list: DrawList,
    pub drawables: Drawables,
}

impl Primary {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            choice: PrimaryVisibility::Auto,
            list: DrawList::new(gpu)?,
            drawables: Drawables::default(),
        })
    }

    /// Returns each pixel's hit, in the place of its two layers.
    pub async fn record(
        &mut self,
        passes: &mut PassList,
        frame: &FrameContext<'_>,
        counters: &wgpu::Buffer,
        choice: PrimaryVisibility,
    ) -> Result<Array<PixelLayer>> {
        self.choice = choice;
        // An empty scene says nothing about which is faster.
        if self.choice == PrimaryVisibility::Auto && frame.scene.surfaces.instances.iter().next().is_some() {
            let mut trial = PassList::new(&passes.gpu);
            [true, false]
                .into_iter()
                .try_for_each(|rasterize| self.find_hits(&mut trial, frame, rasterize).map(drop))?;
            if passes.gpu.is_dry_run() {
                trial.submit()?;
            } else if !passes.gpu.is_interactive() || trial.is_compiled() {
                self.choose(passes, frame, counters).await?;
            }
        }
        self.find_hits(passes, frame, self.choice == PrimaryVisibility::Raster)
    }

    async fn choose(
        &mut self,
        passes: &mut PassList,
        frame: &FrameContext<'_>,
        counters: &wgpu::Buffer,
    ) -> Result<()> {
        passes.flush()?.times().await?;
        let mut best = [Duration::MAX; 2];
        for rasterize in [false, true].repeat(3) {
            self.find_hits(passes, frame, rasterize)?;
            Tasks::start_over(passes, counters);
            let submission = passes.flush()?;
            // The clock would also count the work of other programs on the GPU.
            let timed = submission.times().await?.iter().map(|pass| pass.milliseconds).reduce(f64::add);
            let time = timed.map_or(submission.start.elapsed(), |timed| Duration::from_secs_f64(timed / 1e3));
            best[usize::from(rasterize)] = best[usize::from(rasterize)].min(time);
            // More trials of one that is so far behind would only hold up the frame.
            if rasterize && best[1] > 4 * best[0] + Duration::from_millis(5) {
                break;
            }
        }
        self.choice = if best[1] < best[0] { PrimaryVisibility::Raster } else { PrimaryVisibility::Traced };
        log::info!("primary visibility: {:?}", self.choice);
        Ok(())
    }

    fn find_hits(
        &mut self,
        passes: &mut PassList,
        frame: &FrameContext,
        rasterize: bool,
    ) -> Result<Array<PixelLayer>> {
        let mut frame = frame.clone();
        if rasterize {
            let shown = self.drawables.follow(frame.scene).aim(&mut frame);
            let visibility = record_visibility(passes, &frame, &mut self.list, &shown)?;
            frame.bindings.read("visibility", &visibility);
        }
        let hits = Array::transient(LABEL, 2 * frame.view.size.element_product());
        let shader =
            frame.shader("realtime/primary", "primary_hits").with(Define::RasterPrimaries, rasterize);
        Tasks::PrimaryHits
            .tiled(&passes.gpu, frame.view.size, 1)
            .record(passes, shader.with(Define::PrimaryMarch, true), &frame.bindings)
            .write("written_layers", &hits);
        Ok(hits)
    }
}
