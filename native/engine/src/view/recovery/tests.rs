use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec2, Vec3};

use crate::api::{self, PathTracing, Status};
use crate::task::Kind;
use crate::{Engine, Task, Wait};

fn engine_with_a_box() -> Engine {
    let mut engine =
        Engine::create_engine(api::EngineDesc { width: 32, height: 24, ..Default::default() }).unwrap();
    let mesh = engine.create_box(Vec3::ONE).unwrap();
    let node = engine.create_node(Default::default()).unwrap();
    engine.set_surfaces(node, vec![api::Surface { mesh, material: None, ..Default::default() }]).unwrap();
    engine
}

fn destroy_device(engine: &Engine) {
    engine.gpu.device.destroy();
}

fn render(engine: &mut Engine, samples: u32) -> Task<()> {
    engine.render(api::RenderOptions { samples, ..Default::default() }).unwrap()
}

#[test]
fn a_render_that_loses_its_device_half_way_gives_the_same_bits() {
    let mut engine = engine_with_a_box();
    render(&mut engine, 100).wait(&mut engine, &|_| true).unwrap();
    let unbroken = engine.read_radiance().unwrap();

    let mut engine = engine_with_a_box();
    let (gpu, steps) = (engine.gpu.clone(), AtomicU32::new(0));
    let sabotage = |done: f32| {
        if done > 0.0 && done < 1.0 && steps.fetch_add(1, Ordering::Relaxed) == 0 {
            gpu.device.destroy();
        }
        true
    };
    render(&mut engine, 100).wait(&mut engine, &sabotage).unwrap();
    assert!(gpu.is_lost());
    assert_eq!(engine.read_radiance().unwrap(), unbroken);
    assert_eq!(engine.read_pixels().unwrap().len(), 32 * 24 * 4);
}

#[test]
fn frames_with_sprites_particles_and_text_come_back_in_every_mode() {
    let mut engine = engine_with_a_box();
    let sheet = engine.create_texture(1, 1, &[255, 0, 0, 255]).unwrap();
    let atlas = engine.create_atlas(sheet, Default::default()).unwrap();
    let layer = engine.create_sprite_layer(atlas, Default::default()).unwrap();
    engine.destroy_texture(sheet).unwrap();
    engine.set_sprites(layer, api::SpriteList { positions: vec![0.9, 0.7], ..Default::default() }).unwrap();
    let spark = api::EmitterDesc { light: Some(0.0), ..Default::default() };
    engine
        .create_emitter(
            api::EmitterPreset::Sparks,
            spark,
            api::NodeDesc { position: Vec3::Z, ..Default::default() },
        )
        .unwrap();
    let icon = engine.create_texture(1, 1, &[0, 255, 0, 255]).unwrap();
    let two_frames = |engine: &mut Engine| {
        for _ in 0..2 {
            engine.draw_image(icon, Vec2::ZERO, Vec2::splat(4.0), Default::default()).unwrap();
            engine.draw_text("A", Vec2::ZERO, Default::default()).unwrap();
            engine.draw_frame().unwrap();
        }
        engine.read_pixels().unwrap()
    };
    for mode in [PathTracing::Off, PathTracing::Realtime, PathTracing::Progressive] {
        engine.set_path_tracing(mode).unwrap();
        // A lost device takes the history with it.
        engine.clear_history().unwrap();
        let before = two_frames(&mut engine);
        assert!(before.ends_with(&[255, 0, 0, 255]), "the sprite shows");
        destroy_device(&engine);
        assert!(two_frames(&mut engine) == before, "in {mode:?}");
    }
}

#[test]
fn a_lost_picture_is_an_error_and_rays_and_settings_carry_on() {
    let mut engine = engine_with_a_box();
    engine.accumulate(1).unwrap();
    destroy_device(&engine);
    assert_eq!(engine.read_radiance().unwrap_err().status(), Status::DeviceLost);
    assert_eq!(engine.cast_ray(2.0 * Vec3::Z, Vec3::NEG_Z, 10.0).unwrap().distance, 1.5);
    let middle = engine.world_to_screen(Vec3::ZERO).unwrap().pixel;
    assert!(engine.pick(middle.x, middle.y).unwrap().node.is_some());

    destroy_device(&engine);
    let settings = api::RenderSettings { width: 8, ..engine.get_render_settings().unwrap() };
    engine.set_render_settings(settings).unwrap();
    assert_eq!(engine.accumulate(1), Ok(1));
    assert_eq!(engine.read_radiance().unwrap().len(), 8 * 24 * 4);
}

#[test]
fn a_lost_crowd_says_so_and_makes_way_for_a_new_one() {
    let mut engine = engine_with_a_box();
    engine.set_path_tracing(PathTracing::Off).unwrap();
    let desc = api::CrowdDesc { capacity: 16, ..Default::default() };
    let old = engine.create_crowd(desc.clone()).unwrap();
    destroy_device(&engine);
    engine.draw_frame().unwrap();
    assert_eq!(engine.step_crowd(old, 1).unwrap_err().status(), Status::DeviceLost);
    engine.destroy_crowd(old).unwrap();
    let new = engine.create_crowd(desc).unwrap();
    assert_eq!(engine.get_crowd_info(new).unwrap().capacity, 16);
    engine.draw_frame().unwrap();
}

#[test]
fn a_lost_crowd_comes_back_from_its_bytes() {
    let mut engine = engine_with_a_box();
    let crowd = engine.create_crowd(api::CrowdDesc { capacity: 16, ..Default::default() }).unwrap();
    let walker = api::AgentDesc { goals: vec![9.0, 0.0], ..Default::default() };
    engine.spawn_agents(crowd, &[0.0, 0.0], walker, Default::default()).unwrap();
    engine.step_crowd(crowd, 15).unwrap();
    let bytes = engine.save_crowd(crowd).unwrap();
    destroy_device(&engine);
    engine.restore_crowd(crowd, &bytes).unwrap();
    engine.step_crowd(crowd, 15).unwrap();
    assert!((engine.read_agents(crowd).unwrap().positions[0] - 1.0).abs() < 1e-4);
}

#[test]
fn work_that_always_loses_the_device_ends_in_an_error() {
    let mut engine = engine_with_a_box();
    let (ticket, snapshot) = (engine.queue.join(Kind::Render), engine.snapshot().unwrap());
    let outcome = engine.lease(&ticket, snapshot).unwrap().run(|renderer, _| {
        renderer.gpu().device.destroy();
        renderer.gpu().idle().wait()
    });
    assert_eq!(outcome.unwrap_err().status(), Status::DeviceLost);
    assert_eq!(engine.accumulate(1), Ok(1));
}
