use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use clap::{Parser, value_parser};
use sunfleck_engine::{Engine, api};

use crate::meters;
use crate::report::{self, figure};
use crate::scenes::Subject;
use crate::setup::{Setup, Size};
use crate::timing::time_render;

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, value_delimiter = ',', default_value = "staircase,classroom")]
    scenes: Vec<Subject>,
    #[arg(long, default_value = "960x540")]
    size: Size,
    #[arg(long, value_delimiter = ',', default_value = "4,16,32,64,256", value_parser = value_parser!(u32).range(1..))]
    samples: Vec<u32>,
    #[arg(long, default_value_t = 8192, value_parser = value_parser!(u32).range(1..))]
    reference_samples: u32,
    /// Reads the references that an earlier run left in the output folder.
    #[arg(long)]
    reuse_references: bool,
    /// For a machine with no flip-evaluator. The `flip` command measures the pictures elsewhere.
    #[arg(long)]
    without_flip: bool,
}

pub fn run(setup: &Setup, arguments: Arguments) -> Result<()> {
    let Arguments { size: size @ Size { width, height }, reference_samples, .. } = arguments;
    report::header(
        &format!("Stills on {}, {size}, against {reference_samples} samples", setup.describe_adapter()?),
        &["Scene", "Samples", "ms to sample", "ms in all", "FLIP, raw", "FLIP, denoised"],
    );

    for &subject in &arguments.scenes {
        // Classroom is in daylight. Staircase has its own light.
        let scene = if subject == Subject::Classroom {
            subject.baseline(&setup.assets)?
        } else {
            subject.natural(&setup.assets)?
        };
        let file = |name: String| setup.output_file(&format!("{subject:?}-{size}-{name}.png").to_lowercase());
        let (reference, mut engine) = (
            file(format!("reference-{reference_samples}"))?,
            setup.engine(api::RenderSettings { width, height, ..Default::default() })?,
        );
        engine.set_scene(scene);
        if !(arguments.reuse_references && reference.exists()) {
            time_render(&mut engine, reference_samples, 1001)?;
            save(&mut engine, &reference, false)?;
        }
        for &samples in &arguments.samples {
            // The last seed is the default, and gives the picture. The first also compiles the shaders.
            let mut times = Vec::new();
            for seed in (0..5).rev() {
                let (sampled, start) = (time_render(&mut engine, samples, seed)?, Instant::now());
                engine.read_pixels()?;
                times.push([sampled + start.elapsed().as_secs_f64(), sampled]);
            }
            times.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let [whole, sampled] = times[times.len() / 2].map(|seconds| figure(seconds * 1e3));
            let (raw, denoised) = (file(format!("raw-{samples}"))?, file(format!("denoised-{samples}"))?);
            save(&mut engine, &raw, false)?;
            save(&mut engine, &denoised, true)?;
            let flip = |file| match arguments.without_flip {
                true => Ok("-".to_owned()),
                false => meters::flip(&setup.python(), &reference, file).map(|flip| format!("{flip:.3}")),
            };
            report::row(&[
                &format!("{subject:?}"),
                &samples,
                &sampled,
                &whole,
                &flip(&raw)?,
                &flip(&denoised)?,
            ]);
        }
    }
    Ok(())
}

fn save(engine: &mut Engine, path: &Path, denoise: bool) -> Result<()> {
    engine.set_display_settings(api::DisplaySettings { denoise, ..Default::default() })?;
    engine.save_image(&path.to_string_lossy(), Default::default())?.wait(engine, &|_| true)?;
    Ok(engine.set_display_settings(Default::default())?)
}
