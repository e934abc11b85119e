use anyhow::Result;
use clap::{Parser, value_parser};
use sunfleck_engine::api::{Pipeline, RenderSettings, Transport};
use sunfleck_scene::Scene;
use sunfleck_scene::gem::Gem;

use crate::mitsuba::{Session, Shot};
use crate::picture::{Picture, Reference};
use crate::plot::{Curve, Point};
use crate::report::{self, figure};
use crate::scenes::{self, Subject};
use crate::setup::{Setup, Size};
use crate::timing::Speed;

const ROOM_BOUNCES: u32 = 8;
const GEM_BOUNCES: u32 = 32;

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, default_value = "1920x1080")]
    size: Size,
    /// In Mitsuba's picture, whose error is the one to reach. A power of four suits its samplers.
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u32).range(4..))]
    samples: u32,
    /// Each renderer's converged picture has twice this many times as many.
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    reference_launches: u32,
    /// Mitsuba's samplers to try. The best one counts.
    #[arg(long, value_delimiter = ',', default_value = "multijitter,ldsampler")]
    samplers: Vec<String>,
    /// Of Mitsuba. The first that works on this machine is used.
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "cuda_ad_spectral_polarized,scalar_spectral_polarized"
    )]
    polarized_variants: Vec<String>,
    /// The rooms that the pipelines are compared on.
    #[arg(long, value_delimiter = ',', default_value = "classroom,staircase")]
    scenes: Vec<Subject>,
    #[arg(long)]
    without_mitsuba: bool,
    #[arg(long)]
    without_pipelines: bool,
}

pub fn run(setup: &Setup, arguments: Arguments) -> Result<()> {
    if !arguments.without_mitsuba {
        race_mitsuba(setup, &arguments)?;
    }
    if !arguments.without_pipelines {
        compare_pipelines(setup, &arguments)?;
    }
    Ok(())
}

fn gem_settings(size: Size, transport: Transport) -> RenderSettings {
    RenderSettings { transport, ..scenes::settings(size, GEM_BOUNCES) }
}

fn race_mitsuba(setup: &Setup, arguments: &Arguments) -> Result<()> {
    let &Arguments { size, samples, reference_launches: launches, ref samplers, .. } = arguments;
    let settings = gem_settings(size, Transport::Polarized);
    let mut engine = setup.engine(settings.clone())?;
    engine.set_scene(scenes::plain_brilliant()?);
    let reference = Reference::render(&mut engine, 2 * launches * samples)?;
    let takes = [samples / 4, samples, 4 * samples].into_iter().zip(1..);
    let points = takes.map(|(samples, seed)| reference.measure(&mut engine, samples, seed));
    let ours = Curve { name: "Sunfleck".into(), points: points.collect::<Result<_>>()? };
    reference.picture().save(setup, "gems-Sunfleck.png")?;

    let pairs = samplers.iter().flat_map(|sampler| Shot::error_and_time(sampler, samples));
    let halves = Reference::SEEDS.map(|seed| Shot { launches, ..Shot::new(&samplers[0], samples, seed) });
    let shots: Vec<_> = pairs.chain(halves).collect();
    let mut outcome =
        Session::start(&setup.python(), &arguments.polarized_variants, engine.scene(), &settings, &shots)?
            .render()?;
    let theirs = outcome.pop_reference();
    theirs.picture().save(setup, "gems-Mitsuba.png")?;

    report::header(
        &format!(
            "A round brilliant on {}, {size}, {GEM_BOUNCES} bounces, {samples} samples",
            setup.describe_adapter()?
        ),
        &["Renderer", "ms a sample", "Relative MSE", "Mean radiance", "Time over Sunfleck's to that error"],
    );
    let print = |name: &str, point: Point, converged: &Reference, ratio: f64| {
        let (milliseconds, mean) =
            (1e3 * point.seconds / f64::from(samples), converged.picture().mean_radiance());
        report::row(&[
            &name,
            &figure(milliseconds),
            &figure(point.error),
            &format!("{mean:.5}"),
            &figure(ratio),
        ]);
    };
    print(&ours.name, ours.points[1], &reference, 1.0);
    for (sampler, [single, repeated]) in samplers.iter().zip(outcome.shots.as_chunks().0) {
        let point = Point { seconds: repeated.seconds, error: theirs.relative_mse(&single.picture) };
        print(
            &format!("{}, {sampler}", outcome.name),
            point,
            &theirs,
            point.seconds / ours.seconds_to_reach(point.error),
        );
    }
    Ok(())
}

fn compare_pipelines(setup: &Setup, arguments: &Arguments) -> Result<()> {
    let size = arguments.size;
    report::header(
        &format!("The pipelines on {}, {size}, in ms a sample", setup.describe_adapter()?),
        &[
            "Scene",
            "Transport",
            "Bounces",
            "Megakernel",
            "Wavefront",
            "Wavefront's MB",
            "Pixels that differ",
            "By over 0.1%",
        ],
    );
    for &subject in &arguments.scenes {
        let settings = scenes::settings(size, ROOM_BOUNCES);
        compare_on(setup, &format!("{subject:?}"), subject.natural(&setup.assets)?, settings)?;
    }
    for (name, transport) in [
        ("diamond", Transport::Spectral),
        ("diamond", Transport::Polarized),
        ("moissanite", Transport::Polarized),
    ] {
        let scene = scenes::brilliant(Gem::named(name)?.crystal())?;
        compare_on(setup, name, scene, gem_settings(size, transport))?;
    }
    Ok(())
}

fn compare_on(setup: &Setup, name: &str, scene: Scene, settings: RenderSettings) -> Result<()> {
    const SAMPLES: u32 = 16;
    let mut engine = setup.engine(settings.clone())?;
    engine.set_scene(scene);
    let mut measure = |pipeline| {
        engine.set_render_settings(RenderSettings { pipeline, ..settings })?;
        let milliseconds = figure(1e3 * Speed::measure(&mut engine, SAMPLES)?.seconds_per_sample);
        anyhow::Ok((milliseconds, Picture::of(&mut engine)?, engine.get_statistics()?.gpu_bytes))
    };
    let (megakernel, expected, bytes_without) = measure(Pipeline::Megakernel)?;
    let (wavefront, found, bytes_with) = measure(Pipeline::Wavefront)?;
    let differing = |share: f32| {
        let pairs = found.pixels.iter().zip(&expected.pixels);
        pairs
            .filter(|&(found, expected)| !found.abs_diff_eq(*expected, share * expected.abs().max_element()))
            .count()
    };
    report::row(&[
        &name,
        &format!("{:?}", settings.transport),
        &settings.bounces,
        &megakernel,
        &wavefront,
        &report::megabytes(bytes_with.saturating_sub(bytes_without)),
        &differing(0.0),
        &differing(1e-3),
    ]);
    Ok(())
}
