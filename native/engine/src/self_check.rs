//! Tries an adapter on a tiny scene whose answers are known.

use glam::{Vec3, vec3};
use sunfleck_render::{Gpu, Mode, Ray, RenderSettings, Renderer, Tracer};
use sunfleck_scene::*;

use crate::api::{self, Status};
use crate::{Engine, Error, Result, Wait, guard};

/// Each thing stands on the X axis at its index, with its top at this height. Below them is a floor at 0.
const TOPS: [f32; 5] = [1.0, 2.0, 0.0, 1.0, 1.25];
const ALBEDO: f32 = 0.5;

/// What one check found.
pub struct Finding {
    pub name: String,
    pub problem: Option<String>,
}

impl Engine {
    /// Tries every tracer and mode of the adapter, each on a device of its own. No binding has this.
    pub fn check_adapter(&self) -> Vec<Finding> {
        let tracers = [(Tracer::Bvh, "bvh"), (Tracer::RayQuery, "ray-query")];
        let tracers = tracers.into_iter().take(1 + usize::from(self.gpu.report().ray_query));
        let uses = [
            (None, "ray casts"),
            (Some(Mode::Progressive), "progressive"),
            (Some(Mode::Realtime), "realtime"),
        ];
        let traced =
            tracers.flat_map(|(tracer, by)| uses.map(|(mode, name)| (tracer, mode, format!("{name}, {by}"))));
        let find = |(tracer, mode, name): (_, Option<_>, _)| {
            let outcome = guard(|| {
                let renderer = renderer(self.gpu.reopen()?, tracer)?;
                match mode {
                    Some(mode) => check_frames(renderer, mode),
                    None => check_rays(renderer),
                }
            });
            Finding { name, problem: outcome.err().map(|error| error.to_string()) }
        };
        traced.chain([(Tracer::Bvh, Some(Mode::Raster), "raster".to_owned())]).map(find).collect()
    }
}

/// Opens the adapter. `auto` gets its ray queries only if they are in hardware, and right.
pub(crate) fn open_gpu(desc: &api::EngineDesc) -> Result<Gpu> {
    let gpu = Gpu::new(&sunfleck_render::GpuOptions {
        backend: desc.backend.into(),
        adapter: desc.adapter.clone(),
    })?;
    if gpu.report().ray_query && !gpu.report().is_software { vetted(gpu, check_rays) } else { Ok(gpu) }
}

fn vetted(mut gpu: Gpu, check: fn(Renderer) -> Result<()>) -> Result<Gpu> {
    if let Err(error) = guard(|| check(renderer(gpu.clone(), Tracer::RayQuery)?)) {
        log::warn!(
            "the ray queries of {} fail a check, so the bvh tracer is used: {error}",
            gpu.report().name
        );
        // The failure may have harmed the device.
        return Ok(gpu.reopen()?);
    }
    gpu.prefers_ray_queries = true;
    Ok(gpu)
}

fn renderer(gpu: Gpu, tracer: Tracer) -> Result<Renderer> {
    let mut renderer = Renderer::new(gpu)?;
    renderer.set_settings(RenderSettings { width: 16, height: 16, tracer, ..Default::default() })?;
    Ok(renderer)
}

fn check_rays(mut renderer: Renderer) -> Result<()> {
    let down = |x: usize| Ray { origin: vec3(x as f32, 5.0, 0.0), direction: Vec3::NEG_Y, max_distance: 9.0 };
    let hits = renderer.cast_rays(&known_scene()?, &Vec::from_iter((0..TOPS.len()).map(down))).wait()?;
    let what = ["an instance", "a second instance", "a hole in a cut-out", "a solid cut-out", "a shape"];
    (hits.iter().zip(TOPS).zip(what)).try_for_each(|((hit, top), what)| {
        expect(
            &format!("the distance to {what}"),
            hit.map_or(f32::INFINITY, |hit| hit.distance),
            5.0 - top,
            0.01,
        )
    })
}

/// The camera sees the floor far from all else, where it reflects its albedo of a sun of pi.
fn check_frames(mut renderer: Renderer, mode: Mode) -> Result<()> {
    let scene = known_scene()?;
    renderer.set_mode(mode);
    match mode {
        Mode::Progressive => renderer.render(&scene, 4).wait()?,
        _ => (0..8).try_for_each(|_| renderer.frame(&scene).wait())?,
    }
    let pixels = renderer.read_radiance().wait()?;
    pixels.iter().try_for_each(|pixel| expect("a pixel of the floor", pixel[1], ALBEDO, 0.05))
}

fn expect(what: &str, found: f32, expected: f32, error: f32) -> Result<()> {
    let wrong = || Error::new(Status::Unsupported, format!("{what} is {found}, not {expected}"));
    ((found - expected).abs() <= error).then_some(()).ok_or_else(wrong)
}

fn known_scene() -> Result<Scene> {
    let mut scene = Scene::default();
    let matte = Material::matte(Vec3::splat(ALBEDO));
    let cut_out = |alpha| Material { alpha_mode: AlphaMode::Mask, alpha, ..matte.clone() };
    let (floor, tile) = (scene.add_mesh(Mesh::plane(99.0, 99.0)?)?, scene.add_mesh(Mesh::plane(0.5, 0.5)?)?);
    for (mesh, material, x, y) in [
        (floor, matte.clone(), 0.3, 0.0),
        (tile, matte.clone(), 0.1, 1.0),
        (tile, matte.clone(), 1.1, 2.0),
        (tile, cut_out(0.0), 2.1, 1.0),
        (tile, cut_out(1.0), 3.1, 1.0),
    ] {
        let material = scene.add_material(material)?;
        scene.add_node(Node::with_surface(mesh, material, Transform::at(vec3(x, y, 0.0))), None)?;
    }
    let ball = Shape::new(vec![ShapeNode::Primitive(Primitive::Sphere { radius: 0.25 })])?;
    let (shape, transform) = (Some(scene.add_shape(ball)?), Transform::at(vec3(4.0, 1.0, 0.0)));
    scene.add_node(Node { shape, transform, ..Default::default() }, None)?;

    let above = Transform::looking_at(vec3(-20.0, 2.0, 0.0), vec3(-20.0, 0.0, 0.0), Vec3::Z)?;
    let sun = Light::new(LightKind::Sun { angular_radius: 0.0 }, Vec3::ONE, std::f32::consts::PI);
    scene.add_node(Node::with_light(sun, above), None)?;
    let camera = scene.add_node(Node::with_camera(Camera::default(), above), None)?;
    scene.set_camera(Some(camera))?;
    scene.set_environment(Some(Environment::default()))?;
    Ok(scene)
}

#[test]
fn auto_takes_ray_queries_only_if_they_pass_the_check() {
    let chosen = |check| {
        let gpu = vetted(Gpu::new(&Default::default()).unwrap(), check).unwrap();
        (renderer(gpu.reopen().unwrap(), Tracer::Auto).unwrap().tracer(), gpu.report().ray_query)
    };
    let (tracer, has_ray_queries) = chosen(check_rays);
    assert_eq!(tracer, if has_ray_queries { Tracer::RayQuery } else { Tracer::Bvh });
    assert_eq!(chosen(|_| expect("it", 1.0, 2.0, 0.0)).0, Tracer::Bvh);
    assert_eq!(chosen(|_| panic!("a driver's fault")).0, Tracer::Bvh);
}
