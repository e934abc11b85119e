//! A stone's Stokes images, against those of Mitsuba's `spectral_polarized`.

use glam::Vec3;
use sunfleck_bench::mitsuba::Shot;
use sunfleck_bench::picture::Picture;
use sunfleck_bench::scenes;
use sunfleck_bench::setup::{Size, open_engine};
use sunfleck_engine::api::{RenderSettings, Transport};
use sunfleck_scene::{Environment, Panorama};

const SIDE: u32 = 16;
const SAMPLES: u32 = 576;

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn a_brilliant_polarises_light_as_it_does_in_mitsuba() {
    let mut scene = scenes::plain_brilliant().unwrap();
    // Smooth, so that it converges soon, and lopsided, so that the polarisation does not cancel.
    let sky = Panorama::from_fn(256, 128, |toward| Vec3::splat((2.0 * toward.x + toward.y).exp()));
    scene.set_environment(Some(Environment::panorama(sky))).unwrap();
    let plain = scenes::settings(Size { width: SIDE, height: SIDE }, 10);
    let mut engine = open_engine(None, RenderSettings { transport: Transport::Polarized, ..plain }).unwrap();
    engine.set_scene(scene);

    let shots = [1, 2].map(|seed| Shot { stokes: true, ..Shot::new("multijitter", SAMPLES, seed) });
    let theirs = crate::in_mitsuba(&engine, "scalar_spectral_polarized", &shots);
    let ours = [1, 2].map(|seed| {
        Picture::render(&mut engine, SAMPLES, seed).unwrap();
        let layers = engine.read_stokes().unwrap().wait(&mut engine, &|_| true).unwrap();
        Picture { width: SIDE, height: 4 * SIDE, pixels: bytemuck::pod_collect_to_vec(&layers) }
    });

    for layer in 0..4 {
        let [(ours, our_noise), (theirs, their_noise)] =
            [&ours[..], &theirs].map(|pair| mean_and_noise(pair, layer));
        let (noise, error) = (our_noise.hypot(their_noise), distance(&ours, &theirs));
        let signal = distance(&theirs, &vec![0.0; theirs.len()]);
        println!("S{layer}: signal {signal}, noise {our_noise} and {their_noise}, difference {error}");
        assert!(
            error < 1.5 * noise && signal > 3.0 * noise,
            "S{layer} differs by {error}, with noise of {noise}"
        );
    }
}

/// The distance between two independent pictures is twice the noise of their mean.
fn mean_and_noise(pair: &[Picture], layer: usize) -> (Vec<f64>, f64) {
    let [first, second] = [0, 1].map(|index| {
        let pixels = pair[index].pixels.chunks((SIDE * SIDE) as usize).nth(layer).unwrap();
        pixels.iter().map(|pixel| f64::from(pixel.y)).collect::<Vec<_>>()
    });
    (first.iter().zip(&second).map(|(a, b)| a.midpoint(*b)).collect(), 0.5 * distance(&first, &second))
}
