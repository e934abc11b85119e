use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use glam::vec3;
use image::RgbaImage;
use sunfleck_assets::{load_panorama, write_png};
use sunfleck_render::{DisplaySettings, ToneMapping};
use sunfleck_scene::Environment;

use crate::picture::Picture;
use crate::report::{self, figure};
use crate::scenes;
use crate::setup::{Setup, Size};

#[derive(Parser)]
pub struct Arguments {
    /// Models, or folders to search for them. By default, all the assets.
    paths: Vec<PathBuf>,
    /// Of each tile.
    #[arg(long, default_value = "256x192")]
    size: Size,
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u32).range(1..))]
    samples: u32,
}

pub fn run(setup: &Setup, Arguments { mut paths, size, samples }: Arguments) -> Result<()> {
    if paths.is_empty() {
        paths.push(setup.assets.clone());
    }
    let models = paths.iter().map(|path| models_at(path)).collect::<Result<Vec<_>>>()?.concat();
    ensure!(!models.is_empty(), "no .gltf or .glb file was found");
    let columns = (models.len() as f64).sqrt().ceil() as u32;
    let mut sheet =
        RgbaImage::new(columns * size.width, (models.len() as u32).div_ceil(columns) * size.height);
    let light = Environment::panorama(load_panorama(&setup.assets.join(scenes::INTERIOR))?);
    let (mut engine, gpu) = (setup.engine(scenes::settings(size, 8))?, setup.gpu()?);
    // Khronos' screenshots keep their colours as they are, and so does this curve.
    let display = DisplaySettings { tone_mapping: ToneMapping::PbrNeutral, ..DisplaySettings::default() };
    report::header("The tiles of sheet.png", &["Row", "Column", "Model", "Mean radiance"]);
    for (index, path) in (0..).zip(&models) {
        let mut scene = scenes::open(path)?;
        scene.set_environment(Some(light.clone()))?;
        if scene.camera().is_none() {
            scenes::frame(&mut scene, vec3(0.2, 0.3, 1.0), 0.8)?;
        }
        engine.set_scene(scene);
        let picture = Picture::render(&mut engine, samples, 0).with_context(|| path.display().to_string())?;
        let tile =
            RgbaImage::from_raw(size.width, size.height, picture.display(&gpu, &display)?.into_flattened());
        let (row, column) = (index / columns, index % columns);
        let (x, y) = (column * size.width, row * size.height);
        image::imageops::replace(
            &mut sheet,
            &tile.context("the tile has the wrong size")?,
            x.into(),
            y.into(),
        );
        report::row(&[&(row + 1), &(column + 1), &path.display(), &figure(picture.mean_radiance())]);
    }
    Ok(write_png(&setup.output_file("sheet.png")?, sheet.width(), sheet.height(), sheet.as_chunks().0)?)
}

fn models_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_model = |path: &Path| {
        ["gltf", "glb"].iter().any(|kind| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind)))
    };
    let mut entries = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.retain(|entry| entry.is_dir() || is_model(entry));
    entries.sort();
    Ok(entries.iter().map(|entry| models_at(entry)).collect::<Result<Vec<_>>>()?.concat())
}
