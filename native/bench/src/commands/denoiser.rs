use std::time::Instant;

use anyhow::Result;
use clap::{Parser, value_parser};
use sunfleck_engine::Wait;
use sunfleck_render::denoise::{Arithmetic, Denoiser, DenoiserInput, DenoiserOptions, Network};
use sunfleck_render::gpu::{Array, PassList};

use crate::report::{self, figure};
use crate::setup::{Setup, Size};

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, default_value = "1920x1080")]
    size: Size,
    /// The median of these runs counts.
    #[arg(long, default_value_t = 21, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
    /// The most memory for activations, if not the default.
    #[arg(long)]
    megabytes: Option<u64>,
    /// Measure only what the renderer uses on this adapter.
    #[arg(long)]
    default_only: bool,
}

pub fn run(setup: &Setup, Arguments { size, repeats, megabytes, default_only }: Arguments) -> Result<()> {
    report::header(
        &format!("The denoiser on {}, {size}", setup.describe_adapter()?),
        &["Network", "Arithmetic", "ms on the GPU", "ms by the clock", "ms the first time"],
    );
    let (gpu, mut random) = (setup.gpu()?, fastrand::Rng::with_seed(1));
    let mut noise = || {
        let pixels = (0..size.width * size.height).map(|_| [random.f32(), random.f32(), random.f32(), 1.0]);
        gpu.buffer_from("the picture", &pixels.collect::<Vec<_>>()).map(|buffer| Array::from(&buffer))
    };
    let [radiance, albedo, normal, output] = &[noise()?, noise()?, noise()?, noise()?];
    let input = DenoiserInput {
        size: [size.width, size.height],
        radiance,
        scale: 1.0,
        albedo,
        normal,
        has_noisy_alpha: false,
    };
    let usual = DenoiserOptions::for_adapter(&gpu);
    let tensor_bytes = megabytes.map_or(usual.tensor_bytes, |megabytes| megabytes * 1_000_000);
    for network in [Network::Base, Network::Small] {
        for arithmetic in Arithmetic::available(&gpu) {
            if default_only && (network, arithmetic) != (usual.network, usual.arithmetic) {
                continue;
            }
            let denoiser =
                Denoiser::new(&gpu, DenoiserOptions { network, arithmetic, tensor_bytes, ..usual })?;
            let time = |_| -> Result<[f64; 2]> {
                let (start, mut passes) = (Instant::now(), PassList::new(&gpu));
                denoiser.record(&mut passes, input, output);
                let on_gpu = passes.submit()?.times().wait()?.iter().map(|pass| pass.milliseconds).sum();
                Ok([on_gpu, start.elapsed().as_secs_f64() * 1e3])
            };
            let runs = (0..=repeats).map(time).collect::<Result<Vec<_>>>()?;
            let median = |column: usize| {
                let mut times: Vec<_> = runs[1..].iter().map(|run| run[column]).collect();
                times.sort_by(f64::total_cmp);
                figure(times[times.len() / 2])
            };
            report::row(&[
                &format!("{network:?}"),
                &format!("{arithmetic:?}"),
                &median(0),
                &median(1),
                &figure(runs[0][1]),
            ]);
        }
    }
    Ok(())
}
