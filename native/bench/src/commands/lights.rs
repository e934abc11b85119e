use std::f32::consts::PI;
use std::time::Instant;

use anyhow::Result;
use clap::{Parser, value_parser};
use glam::{Quat, Vec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{LightSelection, PixelFilter, RenderSettings, Renderer};
use sunfleck_scene::{Environment, Light, LightKind, Material, Mesh, Node, Scene, Transform};

use crate::picture::{Picture, Reference};
use crate::report::{self, figure};
use crate::scenes;
use crate::setup::{Setup, Size};
use crate::timing::Speed;

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    lights: u32,
    #[arg(long, default_value = "960x540")]
    size: Size,
    /// With the tree. Picking by power takes as many as fit in the same time.
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u32).range(1..))]
    samples: u32,
    #[arg(long, default_value_t = 512, value_parser = value_parser!(u32).range(2..))]
    reference_samples: u32,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Points,
    Emitters,
}

pub fn run(setup: &Setup, Arguments { lights, size, samples, reference_samples }: Arguments) -> Result<()> {
    report::header(
        &format!("{lights} lights at equal time on {}, {size}, 4 bounces", setup.describe_adapter()?),
        &[
            "Lights",
            "Selection",
            "ms a sample",
            "Samples",
            "Relative MSE",
            "Over the tree's",
            "Mean radiance",
        ],
    );
    // The API has no setting for the light selection.
    let Size { width, height } = size;
    let settings = RenderSettings {
        width,
        height,
        bounces: 4,
        filter: PixelFilter::Box,
        firefly_clamp: 0.0,
        ..Default::default()
    };
    let mut renderer = setup.renderer(settings)?;
    for kind in [Kind::Points, Kind::Emitters] {
        let scene = town(lights, kind)?;
        let time = |renderer: &mut Renderer, light_selection, samples, seed| {
            renderer.set_settings(RenderSettings { light_selection, seed, ..renderer.settings() })?;
            let start = Instant::now();
            renderer.render(&scene, samples).wait()?;
            Ok(start.elapsed().as_secs_f64())
        };
        let mut engine = setup.engine(scenes::settings(size, 4))?;
        engine.set_scene(scene.clone());
        let reference = Reference::render(&mut engine, reference_samples)?;
        reference.picture().save(setup, &format!("lights-{kind:?}.png"))?;
        let mut tree: Option<(f64, f64)> = None;
        for light_selection in [LightSelection::Tree, LightSelection::Power] {
            let seconds = Speed::of(samples, |seed| time(&mut renderer, light_selection, samples, seed))?
                .seconds_per_sample;
            let taken = tree.map_or(samples, |(tree_seconds, _)| {
                (f64::from(samples) * tree_seconds / seconds).ceil() as u32
            });
            time(&mut renderer, light_selection, taken, 1)?;
            let picture = Picture::read(&mut renderer)?;
            let error = reference.relative_mse(&picture);
            let (_, tree_error) = *tree.get_or_insert((seconds, error));
            report::row(&[
                &format!("{kind:?}"),
                &format!("{light_selection:?}"),
                &figure(seconds * 1e3),
                &taken,
                &figure(error),
                &figure(error / tree_error),
                &format!("{:.4}", picture.mean_radiance()),
            ]);
        }
    }
    Ok(())
}

/// Blocks at night, with a light to each square metre. Their powers differ up to thirtyfold.
fn town(lights: u32, kind: Kind) -> Result<Scene> {
    let (mut scene, side) = (Scene::default(), (lights as f32).sqrt());
    let grey = scene.add_material(Material::matte(Vec3::splat(0.5)))?;
    let [floor, block, bulb] = [Mesh::plane(side, side)?, Mesh::cuboid(Vec3::ONE)?, Mesh::plane(0.1, 0.1)?];
    let (floor, block, bulb) = (scene.add_mesh(floor)?, scene.add_mesh(block)?, scene.add_mesh(bulb)?);
    scene.add_node(Node::with_surface(floor, grey, Transform::default()), None)?;
    let colors = [vec3(1.0, 0.6, 0.25), vec3(1.0, 0.9, 0.7), vec3(0.4, 0.65, 1.0)];
    for index in 0..lights {
        // Multiples of irrational numbers spread evenly.
        let spread = |step: f64| (f64::from(index) * step).fract() as f32;
        let [x, z, height, power] = [0.754_877_666, 0.569_840_291, 0.414_213_562, 0.732_050_808].map(spread);
        let place = Transform::at(vec3((x - 0.5) * side, 0.4 + 1.2 * height, (z - 0.5) * side));
        let (color, intensity) = (colors[index as usize % 3], 0.02 * 30_f32.powf(power));
        let light = match kind {
            Kind::Points => {
                Node::with_light(Light::new(LightKind::Point { radius: 0.0 }, color, intensity), place)
            }
            Kind::Emitters => {
                // It faces down, out of view. Seen directly, its noise would drown that of the selection.
                let place = Transform { rotation: Quat::from_rotation_x(PI), ..place };
                let emissive_strength = intensity / (0.1 * 0.1);
                let glow = Material {
                    emissive: color,
                    emissive_strength,
                    double_sided: false,
                    ..Material::matte(Vec3::ZERO)
                };
                Node::with_surface(bulb, scene.add_material(glow)?, place)
            }
        };
        scene.add_node(light, None)?;
        if index < lights / 12 {
            let translation = vec3((z - 0.5) * side, 0.0, (x - 0.5) * side);
            let transform =
                Transform { scale: vec3(1.0, 1.0 + 4.0 * height, 1.0), ..Transform::at(translation) };
            scene.add_node(Node::with_surface(block, grey, transform), None)?;
        }
    }
    scene.set_environment(Some(Environment::default()))?;
    scenes::look(&mut scene, vec3(0.0, 0.12, 0.3) * side, vec3(0.03, 0.0, 0.12) * side, 40.0)?;
    Ok(scene)
}
