//! The neural denoiser's network, on pictures made here.

use glam::{Vec2, Vec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::denoise::{Arithmetic, Denoiser, DenoiserInput, DenoiserOptions, Network};
use sunfleck_render::gpu::{Array, PassList};

use crate::oidn::Oidn;
use crate::support::GPU;

#[derive(Clone)]
struct Noisy {
    size: [u32; 2],
    truth: Vec<[f32; 4]>,
    radiance: Vec<[f32; 4]>,
    albedo: Vec<[f32; 4]>,
    normal: Vec<[f32; 4]>,
}

impl Noisy {
    /// Rows of checkered domes, under light that spans ten stops from left to right.
    fn new(size @ [width, height]: [u32; 2]) -> Self {
        let mut random = fastrand::Rng::with_seed(7);
        let mut noisy = Self { size, truth: vec![], radiance: vec![], albedo: vec![], normal: vec![] };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let on_dome = Vec2::new((x % 37) as f32, (y % 37) as f32) / 16.0 - 1.1;
            let normal = match on_dome.length_squared() {
                inside @ ..1.0 => on_dome.extend((1.0 - inside).sqrt()),
                _ => Vec3::Z,
            };
            let albedo = if (x / 11 + y / 7) % 2 == 0 { vec3(0.8, 0.3, 0.1) } else { vec3(0.2, 0.5, 0.7) };
            let light = (10.0 * x as f32 / width as f32 - 8.0).exp2() * (0.6 + 0.4 * normal.x);
            let noise = (0..4).map(|_| -(1.0 - random.f32()).ln()).sum::<f32>() / 4.0;
            noisy.truth.push((albedo * light).extend(1.0).into());
            noisy.radiance.push((albedo * light * noise).extend(1.0).into());
            noisy.albedo.push(albedo.extend(1.0).into());
            noisy.normal.push(normal.extend(1.0).into());
        }
        noisy
    }

    fn denoise(&self, options: DenoiserOptions) -> Vec<[f32; 4]> {
        // As sums of four samples.
        let [radiance, albedo, normal] = &[&self.radiance, &self.albedo, &self.normal].map(|means| {
            let sums: Vec<_> = means.iter().map(|mean| mean.map(|value| 4.0 * value)).collect();
            Array::from(&GPU.buffer_from("the picture", &sums).unwrap())
        });
        let output = GPU.buffer_from("the picture", &vec![[f32::NAN; 4]; self.truth.len()]).unwrap();
        let input =
            DenoiserInput { size: self.size, radiance, scale: 0.25, albedo, normal, has_noisy_alpha: false };
        let mut passes = PassList::new(&GPU);
        Denoiser::new(&GPU, options).unwrap().record(&mut passes, input, &Array::from(&output));
        passes.submit().unwrap();
        GPU.read(&output, self.truth.len()).wait().unwrap()
    }
}

/// With no margin, as Intel's library has none.
fn options(network: Network, arithmetic: Arithmetic) -> DenoiserOptions {
    DenoiserOptions { network, arithmetic, margin: 0, ..DenoiserOptions::for_adapter(&GPU) }
}

/// In decibels, of display values that are not rounded to bytes.
fn psnr(first: &[[f32; 4]], second: &[[f32; 4]]) -> f64 {
    let display = |value: f32| f64::from(value / (1.0 + value)).powf(1.0 / 2.2);
    let errors =
        first.iter().zip(second).flat_map(|(a, b)| [0, 1, 2].map(|at| display(a[at]) - display(b[at])));
    -10.0 * (errors.map(|error| error * error).sum::<f64>() / (3 * first.len()) as f64).log10()
}

#[test]
fn both_networks_match_intels_library() {
    let Some(oidn) = Oidn::load() else { return };
    for (network, size) in [(Network::Base, [75, 41]), (Network::Small, [101, 70]), (Network::Small, [3, 1])]
    {
        let noisy = Noisy::new(size);
        let theirs = oidn.denoise(network, size, [&noisy.radiance, &noisy.albedo, &noisy.normal]);
        let found = psnr(&noisy.denoise(options(network, Arithmetic::F32)), &theirs);
        println!("{network:?} at {size:?}: {found:.1} dB");
        // On some processors the library uses half floats.
        assert!(found > 60.0, "{network:?} at {size:?}: {found} dB");
    }
}

#[test]
fn half_floats_and_matrices_match_single_floats() {
    let (noisy, available) = (Noisy::new([43, 21]), Arithmetic::available(&GPU));
    if available.len() < 3 {
        assert!(std::env::var_os("CI").is_none(), "{} has only {available:?}", GPU.report().name);
        eprintln!("SKIPPED all but {available:?}: {} has no others", GPU.report().name);
    }
    for network in [Network::Base, Network::Small] {
        let exact = noisy.denoise(options(network, Arithmetic::F32));
        for &arithmetic in &available[1..] {
            let found = psnr(&noisy.denoise(options(network, arithmetic)), &exact);
            println!("{network:?} in {arithmetic:?}: {found:.1} dB");
            assert!(found > 55.0, "{network:?} in {arithmetic:?}: {found} dB");
        }
    }
}

#[test]
fn tiles_give_the_same_bits_as_the_whole_picture() {
    let whole = DenoiserOptions { margin: 3, ..DenoiserOptions::for_adapter(&GPU) };
    for size in [[197, 7], [7, 197]] {
        let noisy = Noisy::new(size);
        assert!(noisy.denoise(DenoiserOptions { tensor_bytes: 0, ..whole }) == noisy.denoise(whole));
    }
}

#[test]
fn noise_falls_at_any_brightness() {
    let noisy = Noisy::new([80, 48]);
    let scaled = |pixels: &[[f32; 4]], by: f32| {
        pixels.iter().map(|&[r, g, b, a]| [r * by, g * by, b * by, a]).collect::<Vec<_>>()
    };
    let usual = DenoiserOptions::for_adapter(&GPU);
    let clean = noisy.denoise(usual);
    let gain = psnr(&clean, &noisy.truth) - psnr(&noisy.radiance, &noisy.truth);
    assert!(gain > 6.0, "the error falls by {gain} dB, which is less than half");
    for brightness in [1e-4, 1e20] {
        let bright = Noisy { radiance: scaled(&noisy.radiance, brightness), ..noisy.clone() };
        let found = psnr(&scaled(&bright.denoise(usual), 1.0 / brightness), &clean);
        assert!(found > 55.0, "{found} dB at {brightness}");
    }
}

#[test]
fn a_plain_colour_stays_plain_up_to_the_corners() {
    for size @ [width, height] in [[40, 23], [1, 1]] {
        let plain = |value: [f32; 4]| vec![value; (width * height) as usize];
        let color = plain([0.6, 0.2, 0.05, 1.0]);
        let noisy = Noisy {
            size,
            truth: color.clone(),
            radiance: color.clone(),
            albedo: color,
            normal: plain([0.0, 0.0, 1.0, 1.0]),
        };
        for pixel in noisy.denoise(DenoiserOptions::for_adapter(&GPU)) {
            // Two steps of 255.
            assert!(psnr(&[pixel], &noisy.truth[..1]) > 42.0, "{pixel:?} at {size:?}");
        }
    }
}

#[test]
fn bad_values_do_not_spread() {
    let mut noisy = Noisy::new([80, 48]);
    for (index, bad) in [(500, f32::NAN), (1500, f32::INFINITY), (2500, -5.0)] {
        noisy.radiance[index][0] = bad;
        noisy.albedo[index + 9][1] = bad;
        noisy.normal[index + 18][2] = bad;
    }
    let usual = DenoiserOptions::for_adapter(&GPU);
    assert!(
        psnr(&noisy.denoise(usual), &noisy.truth)
            > psnr(&Noisy::new(noisy.size).denoise(usual), &noisy.truth) - 2.0
    );
    noisy.radiance[3000] = [8e37, 8e37, 8e37, 1.0];
    assert!(noisy.denoise(usual).as_flattened().iter().all(|value| value.is_finite() && *value >= 0.0));
}

#[test]
fn alpha_is_kept_and_does_not_tint_the_colour() {
    let (opaque, usual) = (Noisy::new([48, 32]), DenoiserOptions::for_adapter(&GPU));
    let cover = |pixels: &[[f32; 4]]| {
        let covered = pixels
            .iter()
            .enumerate()
            .map(|(index, pixel)| pixel.map(|value| value / (1 << (index % 3)) as f32));
        covered.collect::<Vec<_>>()
    };
    let mut partial = Noisy { radiance: cover(&opaque.radiance), ..opaque.clone() };
    assert!(partial.denoise(usual) == cover(&opaque.denoise(usual)));

    partial.radiance[100] = [0.0; 4];
    partial.normal[200][3] = 0.0;
    let clean = partial.denoise(usual);
    assert_eq!([clean[100], clean[200]], [[0.0; 4], partial.radiance[200]]);
}
