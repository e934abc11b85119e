//! Sums of samples, kept for as long as the picture stays the same.

use std::panic::resume_unwind;

use glam::Vec3;

use crate::batches::Batches;
use crate::counters::Counters;
use crate::gpu::{Bindings, Commands, Gpu, PassTime, Shader, Variant};
use crate::stage::Stage;
use crate::view::View;
use crate::wavefront::{Room, Stages, Wavefront};
use crate::{Pipeline, Result};

/// The samples between one carry and the next. `transport/sums.wesl` gives the reason. Saved sums resume to the
/// same bits only while this stays the same.
const CARRY_INTERVAL: u32 = 1024;

/// All that accumulation needs in order to carry on. A pixel's sum is that of its two parts.
pub struct Sums {
    pub samples: u32,
    /// Premultiplied RGBA, top row first.
    pub recent: Vec<[f32; 4]>,
    /// Empty until the first carry.
    pub carried: Vec<[f32; 4]>,
}

/// The two parts of [`Progressive::sums`].
struct SplitSums {
    recent: wgpu::Buffer,
    carried: wgpu::Buffer,
}

pub struct Progressive {
    /// A `vec4f` a pixel.
    pub sums: wgpu::Buffer,
    pub samples: u32,
    /// `None` until the first carry, as until then samples go straight into `sums`.
    split: Option<SplitSums>,
    /// The stage's version and view that the sums belong to.
    subject: Option<(u64, View)>,
    /// The picture is of I plus this much of Q, U and V, in the shaders' frame.
    pub analyzer: Vec3,
    batches: Batches,
    wavefront: Option<Wavefront>,
}

impl Progressive {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Result<Self> {
        let sums = gpu.buffer("the picture", u64::from(width) * u64::from(height) * 16)?;
        Ok(Self {
            sums,
            samples: 0,
            split: None,
            subject: None,
            analyzer: Vec3::ZERO,
            batches: Batches::default(),
            wavefront: None,
        })
    }

    /// Starts over if the picture would differ, and returns whether it did.
    pub fn follow(&mut self, commands: &mut Commands, stage: &Stage) -> bool {
        let stale = self.subject.replace((stage.version, stage.view)) != self.subject;
        if stale {
            commands.encoder.clear_buffer(&self.sums, 0, None);
            (self.samples, self.split) = (0, None);
        }
        stale
    }

    pub fn forget(&mut self) {
        (self.subject, self.samples) = (None, 0);
    }

    /// Adds at least one sample, and stops at `target`.
    pub fn accumulate(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        counters: &Counters,
        target: u32,
    ) -> Result<Vec<PassTime>> {
        if self.samples > 0 && self.samples.is_multiple_of(CARRY_INTERVAL) {
            self.carry(gpu)?;
        }
        let target = target.min((self.samples + 1).next_multiple_of(CARRY_INTERVAL));
        let mut bindings = stage.bindings.clone();
        counters.bind(bindings.buffer("radiance_sums", self.recent()));
        bindings.uniform("analyzer", &self.analyzer.extend(0.0));
        let (variant, size, first) =
            (stage.transport_variant(), stage.view.size, stage.settings.first_sample);
        let wanted = first + self.samples..first.saturating_add(target);
        let (samples, times) = if stage.settings.pipeline == Pipeline::Wavefront {
            let stages = Stages::compile(gpu, &variant, stage.settings.bounces)?;
            let room = Room::new(gpu, &variant, size, stage.settings.wavefront_bytes);
            let wavefront = Wavefront::with_room(&mut self.wavefront, gpu, room)?;
            self.batches.run_with(gpu, size, wanted, |commands, rows, samples| {
                wavefront.record(commands, &stages, &mut bindings, size.x, rows, samples)
            })?
        } else {
            self.wavefront = None;
            self.batches.run(gpu, &megakernel(&variant), &mut bindings, size, wanted)?
        };
        self.samples = samples - first;
        self.run_on_split(gpu, "add_up_sums").map(|()| times)
    }

    pub fn read(&self, gpu: &Gpu, pixels: usize) -> Result<Sums> {
        let carried = self.split.as_ref().map(|split| gpu.read(&split.carried, pixels)).transpose()?;
        let recent = gpu.read(self.recent(), pixels)?;
        Ok(Sums { samples: self.samples, recent, carried: carried.unwrap_or_default() })
    }

    pub fn restore(&mut self, gpu: &Gpu, Sums { samples, recent, carried }: &Sums) -> Result<()> {
        self.split = match carried.is_empty() {
            true => None,
            false => Some(SplitSums {
                recent: gpu.buffer("the picture", self.sums.size())?,
                carried: gpu.buffer_from("the picture", carried)?,
            }),
        };
        gpu.queue.write_buffer(self.recent(), 0, bytemuck::cast_slice(recent));
        self.samples = *samples;
        self.run_on_split(gpu, "add_up_sums")
    }

    /// Where samples are added.
    fn recent(&self) -> &wgpu::Buffer {
        self.split.as_ref().map_or(&self.sums, |split| &split.recent)
    }

    fn carry(&mut self, gpu: &Gpu) -> Result<()> {
        if self.split.is_none() {
            let (bytes, mut commands) = (self.sums.size(), Commands::new(gpu));
            let (recent, carried) = (gpu.buffer("the picture", bytes)?, gpu.buffer("the picture", bytes)?);
            commands.encoder.copy_buffer_to_buffer(&self.sums, 0, &recent, 0, bytes);
            commands.submit()?;
            self.split = Some(SplitSums { recent, carried });
        }
        self.run_on_split(gpu, "carry_sums")
    }

    fn run_on_split(&self, gpu: &Gpu, entry: &'static str) -> Result<()> {
        let Some(SplitSums { recent, carried }) = &self.split else { return Ok(()) };
        let (mut bindings, mut commands) = (Bindings::default(), Commands::new(gpu));
        bindings
            .buffer("recent_sums", recent)
            .buffer("carried_sums", carried)
            .buffer("total_sums", &self.sums);
        let pixels = (self.sums.size() / 16) as u32;
        commands.dispatch_threads(&Shader::new("transport/sums", entry), &bindings, pixels)?;
        commands.submit().map(drop)
    }

    /// Builds a new stage's trees while the shader compiles, as each takes a good part of a second.
    pub fn prepare(stage: &mut Stage, commands: &mut Commands) -> Result<()> {
        let likely =
            stage.likely_transport_variant().filter(|_| stage.settings.pipeline != Pipeline::Wavefront);
        let gpu = commands.gpu.clone();
        std::thread::scope(|scope| {
            let compiling = likely.map(|variant| scope.spawn(move || gpu.compile(&megakernel(&variant))));
            stage.prepare_tracing(commands)?;
            compiling.map_or(Ok(()), |thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    }

    /// Turns the sums into averages.
    pub fn scale(&self) -> f32 {
        if self.samples == 0 { 0.0 } else { 1.0 / self.samples as f32 }
    }
}

fn megakernel(variant: &Variant) -> Shader {
    Shader::new("transport/megakernel", "path_trace").variant(variant)
}
