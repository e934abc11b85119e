use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};
use sunfleck_engine::api::RenderSettings;

use crate::picture::Picture;
use crate::report::{self, figure};
use crate::scenes::{self, Subject};
use crate::setup::{Setup, Size};
use crate::timing::Speed;

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, value_delimiter = ',', default_value = "classroom,staircase")]
    pub scenes: Vec<Subject>,
    #[arg(long, value_delimiter = ',', default_value = "clay,materials")]
    pub looks: Vec<Look>,
    #[arg(long, default_value = "1920x1080")]
    pub size: Size,
    /// In each timed render.
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u32).range(1..))]
    pub samples: u32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Look {
    /// The baseline: clay, a sky and a sun, 4 bounces, no roulette.
    Clay,
    /// The baseline with the scene's own materials.
    Materials,
    /// The scene's own materials and lighting, 8 bounces, with roulette.
    Natural,
}

pub fn run(setup: &Setup, Arguments { scenes, looks, size, samples }: Arguments) -> Result<()> {
    report::header(
        &format!("Sunfleck on {}, {size}", setup.describe_adapter()?),
        &[
            "Scene",
            "Look",
            "ms a sample",
            "Spread",
            "Mrays/s",
            "Mean radiance",
            "GPU MB",
            "Passes, ms a sample",
        ],
    );
    for (subject, look) in scenes.iter().flat_map(|subject| looks.iter().map(move |look| (subject, look))) {
        let clay = scenes::baseline_settings(size);
        let (scene, settings) = match look {
            Look::Clay => (subject.baseline(&setup.assets)?, clay),
            Look::Materials => (subject.baseline(&setup.assets)?, RenderSettings { clay: None, ..clay }),
            Look::Natural => (subject.natural(&setup.assets)?, scenes::settings(size, 8)),
        };
        let mut engine = setup.engine(settings)?;
        engine.set_scene(scene);
        let (speed, statistics) = (Speed::measure(&mut engine, samples)?, engine.get_statistics()?);
        report::row(&[
            &format!("{subject:?}"),
            &format!("{look:?}"),
            &figure(speed.seconds_per_sample * 1e3),
            &format!("{:.1}%", speed.spread * 100.0),
            &figure(statistics.rays as f64 / f64::from(samples) / speed.seconds_per_sample / 1e6),
            &format!("{:.5}", Picture::of(&mut engine)?.mean_radiance()),
            &report::megabytes(statistics.gpu_bytes),
            &Vec::from_iter(
                engine
                    .get_pass_times()?
                    .iter()
                    .map(|pass| format!("{} {:.2}", pass.name, pass.milliseconds / f64::from(samples))),
            )
            .join(", "),
        ]);
    }
    Ok(())
}
