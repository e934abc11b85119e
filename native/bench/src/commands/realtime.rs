use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, value_parser};
use glam::{Vec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_engine::api::RenderSettings;
use sunfleck_render::{Mode, Renderer};
use sunfleck_scene::{Light, LightKind, Node, Scene, Transform};

use super::frames::{Cases, ModeName};
use crate::choreography::{WALKS, Walker};
use crate::meters::{self, Shimmer};
use crate::picture::Picture;
use crate::report;
use crate::scenes::Subject;
use crate::setup::{Setup, Size};

const SETTLING_FRAMES: u32 = 32;
const SHIMMER_FRAMES: usize = 16;
const LAG_FRAMES: usize = 24;

#[derive(Parser)]
pub struct Arguments {
    #[command(flatten)]
    pub cases: Cases,
    #[arg(long, default_value_t = 4096, value_parser = value_parser!(u32).range(1..))]
    pub reference_samples: u32,
    /// Reads the references that an earlier run left in the output folder.
    #[arg(long)]
    pub reuse_references: bool,
    /// For a machine with no flip-evaluator. The `flip` command measures the pictures elsewhere.
    #[arg(long)]
    pub without_flip: bool,
}

pub fn run(setup: &Setup, arguments: Arguments) -> Result<()> {
    let Arguments { cases, reference_samples, .. } = &arguments;
    let adapter = setup.describe_adapter()?;
    report::header(
        &format!(
            "Frames on {adapter}, {}, {} bounces, against {reference_samples} samples",
            cases.size, cases.bounces
        ),
        &[
            "Scene",
            "Mode",
            "FLIP, still",
            "FLIP, turning, backward, sideways",
            "Mean radiance, still",
            "Walking",
            "Shimmer",
            "Jumping",
            "Lag, frames",
        ],
    );
    for &subject in &cases.scenes {
        let mut scene = cases.scene(setup, subject)?;
        let walker = Walker::new(&mut scene)?;
        let reference = Target::find(setup, &arguments, subject, &scene)?;
        for &mode in &cases.modes {
            measure(setup, &arguments, (subject, mode), scene.clone(), &walker, &reference)?;
        }
    }
    Ok(())
}

/// The converged picture.
struct Target {
    file: PathBuf,
    mean: f64,
}

impl Target {
    fn find(setup: &Setup, arguments: &Arguments, subject: Subject, scene: &Scene) -> Result<Self> {
        let Arguments { cases, reference_samples, .. } = arguments;
        let light = if cases.daylight { "-daylight" } else { "" };
        let name = format!("{subject:?}{light}-{}-{}-{reference_samples}.png", cases.size, cases.bounces)
            .to_lowercase();
        let file = setup.output_file(&name)?;
        let mean_file = file.with_extension("json");
        if !(arguments.reuse_references && mean_file.exists()) {
            let Cases { size: Size { width, height }, bounces, .. } = *cases;
            let mut engine = setup.engine(RenderSettings { width, height, bounces, ..Default::default() })?;
            engine.set_scene(scene.clone());
            // With the frames' own seed, the two would share some of their noise.
            let picture = Picture::render(&mut engine, *reference_samples, 1)?;
            picture.save(setup, &name)?;
            std::fs::write(&mean_file, serde_json::to_vec(&picture.mean_radiance())?)?;
        }
        Ok(Self { file, mean: serde_json::from_slice(&std::fs::read(mean_file)?)? })
    }
}

fn measure(
    setup: &Setup,
    arguments: &Arguments,
    (subject, mode): (Subject, ModeName),
    mut scene: Scene,
    walker: &Walker,
    reference: &Target,
) -> Result<()> {
    let mut renderer = arguments.cases.renderer(setup, mode)?;
    // FLIP as text, and the mean radiance.
    let judge = |renderer: &mut Renderer, name: &str| -> Result<(String, f64)> {
        let picture = Picture::read(renderer)?;
        let file = picture.save(setup, &format!("{subject:?}-{mode:?}-{name}.png").to_lowercase())?;
        let flip = (!arguments.without_flip).then(|| meters::flip(&setup.python(), &reference.file, &file));
        Ok((flip.transpose()?.map_or("-".to_owned(), |flip| format!("{flip:.3}")), picture.mean_radiance()))
    };

    (0..SETTLING_FRAMES).try_for_each(|_| renderer.frame(&scene).wait())?;
    let (still_flip, still_mean) = judge(&mut renderer, "still")?;
    let next_pixels = |_| renderer.frame(&scene).wait().and_then(|()| renderer.read_pixels().wait());
    let shimmer = Shimmer::of(&(0..=SHIMMER_FRAMES).map(next_pixels).collect::<Result<Vec<_>, _>>()?);
    let lag = lag_after_a_light(&mut renderer, scene.clone(), walker, still_mean)?;

    let (mut walk_flips, mut walk_mean) = (Vec::new(), 0.0);
    for walk in WALKS {
        forget_history(&mut renderer);
        for frames_left in (0..SETTLING_FRAMES).rev() {
            walker.place(&mut scene, walk, -(frames_left as f32))?;
            renderer.frame(&scene).wait()?;
        }
        let (flip, mean) = judge(&mut renderer, walk.name)?;
        walk_flips.push(flip);
        walk_mean += mean / WALKS.len() as f64;
    }
    report::row(&[
        &format!("{subject:?}"),
        &format!("{mode:?}"),
        &still_flip,
        &walk_flips.join(", "),
        &report::difference(still_mean, reference.mean),
        &report::difference(walk_mean, reference.mean),
        &format!("{:.3}", shimmer.mean_change),
        &format!("{:.3}%", shimmer.jumping * 100.0),
        &lag.map_or(format!("over {LAG_FRAMES}"), |frames| frames.to_string()),
    ]);
    Ok(())
}

/// Adds a lamp about as strong as the room's own light, lets the picture settle, and switches it off.
fn lag_after_a_light(
    renderer: &mut Renderer,
    mut scene: Scene,
    walker: &Walker,
    unlit: f64,
) -> Result<Option<usize>> {
    let lamp = Light::new(LightKind::Point { radius: 0.05 }, Vec3::ONE, 40.0 * unlit as f32);
    let lamp =
        scene.add_node(Node::with_light(lamp, Transform::at(walker.ahead(vec3(0.0, 0.3, -2.0)))), None)?;
    (0..SETTLING_FRAMES).try_for_each(|_| renderer.frame(&scene).wait())?;
    let lit = Picture::read(renderer)?.mean_radiance();
    scene.edit_node(lamp, |node| node.hidden = true)?;
    let next_mean = |_| -> Result<f64> {
        renderer.frame(&scene).wait()?;
        Ok(Picture::read(renderer)?.mean_radiance())
    };
    Ok(meters::lag(lit, unlit, &(0..LAG_FRAMES).map(next_mean).collect::<Result<Vec<_>>>()?))
}

fn forget_history(renderer: &mut Renderer) {
    let mode = renderer.mode();
    renderer.set_mode(Mode::Progressive);
    renderer.set_mode(mode);
}
