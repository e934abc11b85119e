use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use glam::vec3;
use serde_json::json;
use sunfleck_assets::{encode_jpeg, load_panorama, read_exr, write_atomically, write_png};
use sunfleck_engine::Engine;
use sunfleck_scene::{Environment, Scene};

use crate::meters;
use crate::picture::Picture;
use crate::python::Python;
use crate::scenes::{self, INTERIOR, SUNRISE};
use crate::setup::{Setup, Size};
use crate::{report, view};

const CYCLES: &str = include_str!("../../scripts/render_cycles.py");

/// Enough that it does not matter that the two renderers count the last bounce differently.
const BOUNCES: u32 = 16;

/// Khronos' models, each with the distance that fills the picture with it.
const MODELS: [(&str, f32); 10] = [
    ("AlphaBlendModeTest", 0.62),
    ("AnisotropyStrengthTest", 0.75),
    ("AttenuationTest", 0.75),
    ("ClearCoatTest", 0.8),
    ("EmissiveStrengthTest", 0.62),
    ("GlamVelvetSofa", 0.62),
    ("TransmissionRoughnessTest", 0.5),
    ("MetalRoughSpheresNoTextures", 0.75),
    ("NormalTangentTest", 0.75),
    ("SpecularTest", 0.62),
];

#[derive(Parser)]
pub struct Arguments {
    /// A Python 3.11 with the packages of requirements-cycles.txt.
    #[arg(long, env = "SUNFLECK_CYCLES_PYTHON")]
    cycles_python: PathBuf,
    /// Only the scenes whose names contain one of these.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    #[arg(long, default_value = "240x150")]
    size: Size,
    /// For a model. A room takes four times as many.
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u32).range(1..1 << 20))]
    samples: u32,
}

struct Case {
    name: &'static str,
    model: PathBuf,
    panorama: Option<PathBuf>,
    /// `None` for a room, which has its own camera.
    distance: Option<f32>,
    exposure: f32,
}

pub fn run(setup: &Setup, arguments: Arguments) -> Result<()> {
    let assets = std::path::absolute(&setup.assets)?;
    let room = |name, panorama: Option<&str>, exposure| Case {
        name,
        model: assets.join(format!("scenes/{name}/{name}.gltf")),
        panorama: panorama.map(|panorama| assets.join(panorama)),
        distance: None,
        exposure,
    };
    let models = MODELS.map(|(name, distance)| Case {
        name,
        model: assets.join(format!("khronos/{name}/glTF-Binary/{name}.glb")),
        panorama: Some(assets.join(INTERIOR)),
        distance: Some(distance),
        exposure: 0.0,
    });
    let is_wanted =
        |case: &Case| arguments.only.is_empty() || arguments.only.iter().any(|part| case.name.contains(part));
    let rooms = [room("Staircase", None, 0.0), room("Classroom", Some(SUNRISE), 1.5)];
    let cases: Vec<_> = rooms.into_iter().chain(models).filter(is_wanted).collect();
    ensure!(!cases.is_empty(), "no scene's name contains {}", arguments.only.join(" or "));

    let mut engine = setup.engine(scenes::settings(arguments.size, BOUNCES))?;
    report::header(
        &format!("Beside Cycles, {}", arguments.size),
        &[
            "Scene",
            "Cycles' mean",
            "Sunfleck's",
            "Difference",
            "Over the model alone",
            "FLIP",
            "FLIP of noise",
        ],
    );
    cases.iter().try_for_each(|case| compare(setup, &arguments, &mut engine, case))
}

fn compare(setup: &Setup, arguments: &Arguments, engine: &mut Engine, case: &Case) -> Result<()> {
    engine.set_scene(stage(case)?);
    let (folder, Size { width, height }) = (tempfile::tempdir()?, arguments.size);
    let samples = arguments.samples * if case.distance.is_none() { 4 } else { 1 };
    let ours = Picture::render(engine, samples, 0)?;
    let view = view::describe(engine.scene(), &engine.get_render_settings()?)?;
    let job = json!({"model": case.model, "panorama": case.panorama, "view": view, "samples": samples});
    Python::new(&arguments.cycles_python).run::<String>(CYCLES, &job, folder.path())?;
    let pixels = read_exr(&folder.path().join("picture.exr"))?.rgba().context("Cycles wrote no colour")?;
    let theirs = Picture::from_rgba(width, height, &pixels);

    // The background is the same panorama in both, and would flatter the means.
    let covered = engine.read_node_layer()?;
    let over_model = |picture: &Picture| {
        let pixels = picture.pixels.iter().zip(&covered).filter(|&(_, &node)| node != 0);
        pixels.map(|(pixel, _)| f64::from(pixel.element_sum())).sum()
    };
    let (gpu, display) = (setup.gpu()?, crate::picture::agx(case.exposure));
    let reseeded = Picture::render(engine, samples, 1)?.display(&gpu, &display)?;
    let shown = [ours.display(&gpu, &display)?, theirs.display(&gpu, &display)?];
    write_png(&folder.path().join("ours.png"), width, height, &shown[0])?;
    let flip_against = |pixels| {
        write_png(&folder.path().join("other.png"), width, height, pixels)?;
        meters::flip(&setup.python(), &folder.path().join("other.png"), &folder.path().join("ours.png"))
    };
    write_side_by_side(&setup.output_file(&format!("{}.jpg", case.name))?, arguments.size, &shown)?;
    report::row(&[
        &case.name,
        &format!("{:.4}", theirs.mean_radiance()),
        &format!("{:.4}", ours.mean_radiance()),
        &report::difference(ours.mean_radiance(), theirs.mean_radiance()),
        &report::difference(over_model(&ours), over_model(&theirs)),
        &format!("{:.3}", flip_against(&shown[1])?),
        &format!("{:.3}", flip_against(&reseeded)?),
    ]);
    Ok(())
}

fn stage(case: &Case) -> Result<Scene> {
    let mut scene = scenes::open(&case.model)?;
    let panorama = case.panorama.as_deref().map(load_panorama).transpose()?;
    scene.set_environment(Some(panorama.map_or_else(Environment::default, Environment::panorama)))?;
    if let Some(distance) = case.distance {
        scenes::frame(&mut scene, vec3(0.2, 0.15, 1.0), distance)?;
    }
    Ok(scene)
}

fn write_side_by_side(path: &Path, Size { width, height }: Size, pictures: &[Vec<[u8; 4]>; 2]) -> Result<()> {
    let [left, right] = pictures.each_ref().map(|pixels| pixels.chunks(width as usize));
    let both: Vec<_> = left.zip(right).flat_map(|(left, right)| [left, right].concat()).collect();
    Ok(write_atomically(path, &encode_jpeg(2 * width, height, &both, 80)?)?)
}
