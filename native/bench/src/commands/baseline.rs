use anyhow::Result;
use clap::{Parser, value_parser};

use super::speed::{self, Look};
use super::startup;
use crate::mitsuba::{Session, Shot};
use crate::picture::{Picture, Reference};
use crate::report::{self, figure};
use crate::scenes::{self, Subject};
use crate::setup::{Setup, Size};
use crate::timing::Speed;

/// Mitsuba's fastest sampler, which sets the pace to beat, and a stratified one, which has less error.
const SAMPLERS: [&str; 2] = ["independent", "multijitter"];

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, value_delimiter = ',', default_value = "classroom,staircase")]
    scenes: Vec<Subject>,
    #[arg(long, default_value = "1920x1080")]
    size: Size,
    /// In each picture that is timed and whose error is measured. A square suits Mitsuba's samplers.
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    samples: u32,
    /// In each renderer's converged picture.
    #[arg(long, default_value_t = 1024, value_parser = value_parser!(u32).range(2..))]
    reference_samples: u32,
    #[arg(long)]
    without_mitsuba: bool,
}

pub fn run(setup: &Setup, arguments: Arguments) -> Result<()> {
    let Arguments { size, samples, .. } = arguments;
    // First, while no other run has warmed the driver's cache.
    startup::run(setup, startup::Arguments { scenes: arguments.scenes.clone(), size, here: false })?;
    report::header(
        &format!("Clay on {}, {size}, {samples} samples", setup.describe_adapter()?),
        &[
            "Scene",
            "Renderer",
            "ms a sample",
            "Time over Sunfleck's",
            "Mrays/s",
            "Relative MSE",
            "Mean radiance",
        ],
    );
    arguments.scenes.iter().try_for_each(|&subject| compare(setup, subject, &arguments))?;
    println!("\nMitsuba does not count rays. Its rate assumes as many in a sample as Sunfleck traces.");
    speed::run(
        setup,
        speed::Arguments { scenes: arguments.scenes, looks: vec![Look::Materials], size, samples },
    )
}

fn compare(setup: &Setup, subject: Subject, arguments: &Arguments) -> Result<()> {
    let &Arguments { size, samples, reference_samples, .. } = arguments;
    let (scene, settings) = (subject.baseline(&setup.assets)?, scenes::baseline_settings(size));
    let mut engine = setup.engine(settings.clone())?;
    engine.set_scene(scene);
    let ours = Speed::measure(&mut engine, samples)?.seconds_per_sample;
    let (picture, statistics) = (Picture::of(&mut engine)?, engine.get_statistics()?);
    let reference = Reference::render(&mut engine, reference_samples)?;
    reference.picture().save(setup, &format!("clay-{subject:?}-Sunfleck.png"))?;
    let print = |renderer: String, seconds_per_sample: f64, picture: &Picture, reference: &Reference| {
        report::row(&[
            &format!("{subject:?}"),
            &renderer,
            &figure(seconds_per_sample * 1e3),
            &figure(seconds_per_sample / ours),
            &figure(statistics.rays as f64 / f64::from(samples) / seconds_per_sample / 1e6),
            &figure(reference.relative_mse(picture)),
            &format!("{:.5}", reference.picture().mean_radiance()),
        ]);
    };
    print(format!("Sunfleck, {:?}", statistics.tracer), ours, &picture, &reference);
    if arguments.without_mitsuba {
        return Ok(());
    }

    let pairs = SAMPLERS.map(|sampler| Shot::error_and_time(sampler, samples));
    let shots = [pairs.as_flattened(), &Shot::reference(SAMPLERS[0], reference_samples)].concat();
    let mut outcome =
        Session::start(&setup.python(), &setup.mitsuba_variants, engine.scene(), &settings, &shots)?
            .render()?;
    let reference = outcome.pop_reference();
    reference.picture().save(setup, &format!("clay-{subject:?}-Mitsuba.png"))?;
    for (sampler, [single, repeated]) in SAMPLERS.iter().zip(outcome.shots.as_chunks().0) {
        let name = format!("{}, {sampler}", outcome.name);
        print(name, repeated.seconds / f64::from(samples), &single.picture, &reference);
    }
    Ok(())
}
