//! What an interactive loop keeps from one frame to the next.

use crate::Result;
use crate::gpu::{Bindings, Commands, Gpu, Shader, shader_struct, tiles};
use crate::motion::Motion;
use crate::progressive::Progressive;
use crate::raster::RasterMode;
use crate::realtime::{DebugTargets, DebugView, Realtime, RealtimeSettings};
use crate::stage::Stage;
use crate::taa::{Taa, TaaInput};

/// The traced picture starts to show after the first count of samples, and is alone from the second.
pub const DISSOLVE_SAMPLES: [u32; 2] = [4, 12];

shader_struct! { "post/dissolve",
    struct Dissolve {
        size: [u32; 2],
        preview_weight: f32,
        traced_weight: f32,
    }
}

/// Dropping it forgets all history.
pub struct Frames {
    size: [u32; 2],
    motion: Motion,
    taa: Taa,
    raster: Option<RasterMode>,
    pub realtime: Option<Realtime>,
    dissolved: Option<wgpu::Buffer>,
}

impl Frames {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        Ok(Self {
            size,
            motion: Motion::new(gpu)?,
            taa: Taa::new(gpu, size)?,
            raster: None,
            realtime: None,
            dissolved: None,
        })
    }

    /// Returns the frame's radiance.
    pub fn rasterize(&mut self, commands: &mut Commands, stage: &mut Stage) -> Result<wgpu::Buffer> {
        stage.prepare_shading()?;
        let raster = self.raster.take().map_or_else(|| RasterMode::new(&commands.gpu, self.size), Ok)?;
        let raster = self.raster.insert(raster);
        let mut bindings = stage.bindings.clone();
        self.motion.bind(&mut bindings, stage);
        raster.record(commands, stage, bindings, &self.taa)?;
        let changed = self.motion.has_changed(stage);
        self.taa.record(
            commands,
            TaaInput { color: &raster.color, motion: &raster.motion, changed, is_denoised: false },
        )?;
        self.motion.remember(commands, stage)?;
        Ok(self.taa.output().clone())
    }

    /// Returns the frame's radiance, and the debug view if one is asked for.
    pub fn trace(
        &mut self,
        commands: &mut Commands,
        stage: &mut Stage,
        settings: RealtimeSettings,
        debug_view: DebugView,
    ) -> Result<(wgpu::Buffer, Option<DebugTargets>)> {
        stage.prepare_tracing(commands)?;
        let realtime =
            self.realtime.take().map_or_else(|| Realtime::new(&commands.gpu, self.size, settings), Ok)?;
        let realtime = self.realtime.insert(realtime);
        let mut bindings = stage.bindings.clone();
        self.motion.bind(&mut bindings, stage);
        if debug_view != DebugView::Off {
            // Without jitter, its numbers are those of the pixels' centres.
            self.taa.reset();
        }
        let debug = realtime.record(commands, stage, bindings, &self.taa, debug_view)?;
        if debug.is_none() {
            self.taa.record(commands, realtime.output(self.motion.has_changed(stage)))?;
        }
        self.motion.remember(commands, stage)?;
        Ok((self.taa.output().clone(), debug))
    }

    /// Mixes in as much of the traced picture as its samples warrant.
    pub fn dissolve(
        &mut self,
        commands: &mut Commands,
        preview: wgpu::Buffer,
        traced: &Progressive,
    ) -> Result<wgpu::Buffer> {
        let [first, last] = DISSOLVE_SAMPLES;
        if traced.samples <= first {
            return Ok(preview);
        }
        let share = (traced.samples - first) as f32 / (last - first) as f32;
        let output =
            self.dissolved.take().map_or_else(|| commands.gpu.buffer("the picture", preview.size()), Ok)?;
        let mut bindings = Bindings::default();
        bindings
            .uniform(
                "dissolve",
                &Dissolve {
                    size: self.size,
                    preview_weight: 1.0 - share,
                    traced_weight: share * traced.scale(),
                },
            )
            .buffer("dissolve_preview", &preview)
            .buffer("dissolve_traced", &traced.sums)
            .buffer("dissolve_output", &output);
        let shader = Shader::new("post/dissolve", "dissolve_pictures");
        commands.dispatch(&shader, &bindings, tiles(self.size[0], self.size[1]))?;
        Ok(self.dissolved.insert(output).clone())
    }
}
