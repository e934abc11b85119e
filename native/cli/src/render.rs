//! `sunfleck render`.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Instant;

use clap::Args;
use serde_json::{Map, Value, json};
use sunfleck_engine::api::{self, Status};
use sunfleck_engine::{Check, Engine, Enumeration, Error, Limits, Progress, Result, Task};

use crate::options::{PictureOptions, checked};
use crate::progress::with_bar;
use crate::stage::Stage;
use crate::values::frame_range;
use crate::{info, interrupt, print};

#[derive(Args)]
pub struct Arguments {
    /// A .png file for display pixels, an .exr file for radiance, or a .checkpoint file for `merge`.
    #[arg(short, long, value_name = "OUT")]
    output: String,
    /// Samples a pixel.
    #[arg(long, value_name = "N", default_value_t = api::RenderOptions::default().samples)]
    spp: u32,
    /// For the realtime and raster modes and debug views: draw this many frames, and write the last.
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Clean the picture with the built-in neural denoiser.
    #[arg(long)]
    denoise: bool,
    /// Add albedo, normal, depth and node layers to an EXR file.
    #[arg(long)]
    layers: bool,
    /// Add the picture in CIE XYZ to an EXR file.
    #[arg(long)]
    xyz: bool,
    /// Add the Stokes layers S0 to S3 to an EXR file, which takes three more renders.
    #[arg(long)]
    stokes: bool,
    /// Keep the samples in this file, and resume from it if it exists.
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<String>,
    /// How often the checkpoint is written.
    #[arg(long, value_name = "SECONDS", default_value_t = api::RenderOptions::default().checkpoint_interval)]
    checkpoint_interval: f32,
    /// Render these frames of the animation, both ends included, but for those that exist. Each one's number
    /// replaces the last run of # in OUT.
    #[arg(long, value_name = "FIRST-LAST", value_parser = frame_range)]
    animate: Option<RangeInclusive<u32>>,
    /// Frames a second for --animate.
    #[arg(long, default_value_t = 24.0, requires = "animate")]
    fps: f32,
    /// Print the adapter, timings, rays and warnings as JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    stage: Stage,
    #[command(flatten)]
    picture: PictureOptions,
}

/// Where one picture goes.
struct Destination {
    image: Option<String>,
    checkpoint: Option<String>,
}

/// Seconds by step, summed over an animation.
struct Stopwatch(Map<String, Value>, Instant);

impl Stopwatch {
    fn lap(&mut self, step: &str) {
        let seconds = std::mem::replace(&mut self.1, Instant::now()).elapsed().as_secs_f64();
        let total = self.0.entry(step).or_insert(0.0.into());
        *total = (total.as_f64().unwrap_or_default() + seconds).into();
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut stopwatch = Stopwatch(Map::new(), Instant::now());
    arguments.fps.check("--fps", Limits::ANY.above(0.0))?;
    let first = arguments.destination(arguments.animate.as_ref().map(|frames| *frames.start()))?;
    arguments.options(&first)?;
    let mut engine = arguments.picture.open_engine(&arguments.stage)?;
    // A path that will not do is refused before the wait.
    first.image.iter().try_for_each(|path| arguments.save(&mut engine, path).map(drop))?;
    stopwatch.lap("open");
    let root = arguments.stage.build(&mut engine)?;
    stopwatch.lap("load");
    match arguments.animate.clone() {
        None => arguments.make_picture(&mut engine, &first, &mut stopwatch)?,
        Some(frames) => {
            for frame in frames {
                let destination = arguments.destination(Some(frame))?;
                if !destination.image.as_ref().is_some_and(|path| Path::new(path).exists()) {
                    arguments.stage.play(&mut engine, root, frame as f32 / arguments.fps)?;
                    arguments.make_picture(&mut engine, &destination, &mut stopwatch)?;
                }
            }
        }
    }
    if arguments.json { print_report(&engine, stopwatch) } else { Ok(()) }
}

impl Arguments {
    fn destination(&self, frame: Option<u32>) -> Result<Destination> {
        let number = |pattern: &String| frame.map_or(Ok(pattern.clone()), |frame| numbered(pattern, frame));
        let (output, checkpoint) = (number(&self.output)?, self.checkpoint.as_ref().map(number).transpose()?);
        if !output.to_lowercase().ends_with(".checkpoint") {
            return Ok(Destination { image: Some(output), checkpoint });
        }
        if checkpoint.is_some() || self.denoise || self.layers || self.xyz || self.stokes {
            return Err(Error::invalid(
                "--output",
                "is a checkpoint, which holds plain samples and is its own --checkpoint",
            ));
        }
        Ok(Destination { image: None, checkpoint: Some(output) })
    }

    fn options(&self, destination: &Destination) -> Result<api::RenderOptions> {
        let Self { spp: samples, denoise, checkpoint_interval, .. } = *self;
        checked(api::RenderOptions {
            samples,
            denoise,
            checkpoint: destination.checkpoint.clone(),
            checkpoint_interval,
        })
    }

    fn save(&self, engine: &mut Engine, path: &str) -> Result<Task<()>> {
        engine.save_image(path, api::SaveOptions { layers: self.layers, xyz: self.xyz, stokes: self.stokes })
    }

    fn make_picture(
        &self,
        engine: &mut Engine,
        destination: &Destination,
        stopwatch: &mut Stopwatch,
    ) -> Result<()> {
        interrupt::listen();
        let drawn = with_bar("Rendering", |bar| {
            // At least one step is taken, so that there is something to write.
            self.draw(engine, self.options(destination)?, &|fraction| {
                bar(fraction) && (fraction == 0.0 || !interrupt::was_heard())
            })
        });
        stopwatch.lap("render");
        // A frame that exists counts as finished, so only a still is written early.
        let is_partial =
            self.animate.is_none() && drawn.as_ref().is_err_and(|error| error.status() == Status::Cancelled);
        if let Some(path) = destination.image.as_ref().filter(|_| drawn.is_ok() || is_partial) {
            self.save(engine, path)?.wait(engine, &|_| true)?;
        }
        stopwatch.lap("save");
        if is_partial {
            let samples = engine.get_statistics()?.samples;
            return Err(Error::new(
                Status::Cancelled,
                format!("interrupted: {} has {samples} samples a pixel", self.output),
            ));
        }
        drawn
    }

    fn draw(&self, engine: &mut Engine, options: api::RenderOptions, progress: Progress) -> Result<()> {
        if engine.get_path_tracing()? == api::PathTracing::Progressive
            && engine.get_debug_view()? == api::DebugView::Off
        {
            return engine.render(options)?.wait(engine, progress);
        }
        if options.denoise || options.checkpoint.is_some() {
            return Err(Error::new(
                Status::InvalidArgument,
                "denoising and checkpoints are for the progressive mode",
            ));
        }
        (0..self.frames).try_for_each(|frame| match progress(frame as f32 / self.frames as f32) {
            true => engine.draw_frame(),
            false => Err(Error::cancelled()),
        })
    }
}

fn numbered(pattern: &str, frame: u32) -> Result<String> {
    let no_place =
        || Error::invalid("--animate", format!("needs #### in {pattern:?}, where the frame's number goes"));
    let (head, tail) = pattern.split_at(pattern.rfind('#').ok_or_else(no_place)? + 1);
    let start = head.trim_end_matches('#');
    Ok(format!("{start}{frame:0digits$}{tail}", digits = head.len() - start.len()))
}

fn print_report(engine: &Engine, Stopwatch(seconds, _): Stopwatch) -> Result<()> {
    let (settings, statistics) = (engine.get_render_settings()?, engine.get_statistics()?);
    let passes = engine.get_pass_times()?.into_iter().map(|pass| (pass.name, pass.milliseconds.into()));
    let report = json!({
        "adapter": info::to_json(&engine.get_capabilities()?),
        "tracer": statistics.tracer.name(),
        "width": settings.width,
        "height": settings.height,
        "samples": statistics.samples,
        "rays": statistics.rays,
        "non_finite_samples": statistics.non_finite_samples,
        "gpu_bytes": statistics.gpu_bytes,
        "timings": { "seconds": seconds, "gpu_milliseconds": Map::from_iter(passes) },
        "warnings": engine.get_warnings(None)?,
    });
    print(&format!("{report:#}"))
}
