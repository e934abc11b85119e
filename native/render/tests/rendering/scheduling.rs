//! However threads share out their tasks, the picture is the same.

use glam::{Vec4, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::{AdapterReport, Gpu, Mode, RenderSettings, Tracer};

use crate::spectra::still_life;
use crate::support::*;

#[test]
fn threads_in_lockstep_draw_what_free_ones_do() {
    let on_driver = |gpu: &Gpu, name: &str| {
        gpu.with_report(AdapterReport { driver: name.into(), ..gpu.report().clone() })
    };
    // Pipelines belong to a device, so each kind has its own.
    let gpus = [on_driver(&GPU, &GPU.report().driver), {
        let other = if GPU.workarounds().lockstep { "another" } else { "NVIDIA" };
        on_driver(&Gpu::new(&Default::default()).unwrap(), other)
    }];
    assert_ne!(gpus[0].workarounds().lockstep, gpus[1].workarounds().lockstep);
    let scene = with_every_feature(still_life(vec3(1.0, 0.6, 0.3)));
    // Not whole tiles, and more than a workgroup.
    let settings = RenderSettings {
        width: 45,
        height: 30,
        bounces: 4,
        caustics: false,
        russian_roulette: true,
        ..settings(1, Tracer::Bvh)
    };
    for mode in [Mode::Progressive, Mode::Realtime] {
        let [first, second] = gpus.clone().map(|gpu| {
            let mut renderer = renderer(settings).on_device(gpu).unwrap();
            if mode == Mode::Progressive {
                return picture(&mut renderer, &scene, 3);
            }
            renderer.set_mode(mode);
            renderer.frame(&scene).wait().unwrap();
            Vec::from_iter(renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from))
        });
        let differing =
            first.iter().zip(&second).filter(|(first, second)| !first.abs_diff_eq(**second, 2e-3));
        // Rounding may send a path another way.
        assert!(
            differing.count() <= 2 && mean(&first).x > 0.05,
            "{mode:?}: {} and {}",
            mean(&first),
            mean(&second)
        );
    }
}
