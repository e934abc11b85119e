//! Single surfaces against textbook optics and glTF's own formulas.

use std::f32::consts::PI;

use glam::Vec3;

use crate::kernels::*;

/// Fresnel's sine and tangent laws for unpolarised light.
pub fn fresnel(degrees: f32, eta: f32) -> f32 {
    let incident = degrees.max(0.01).to_radians();
    if incident.sin() >= eta {
        return 1.0;
    }
    let refracted = (incident.sin() / eta).asin();
    let (difference, sum) = (incident - refracted, incident + refracted);
    0.5 * ((difference.sin() / sum.sin()).powi(2) + (difference.tan() / sum.tan()).powi(2))
}

fn energy(surface: Surface) -> Energy {
    energies(EVERY_FEATURE, &[surface])[0]
}

#[test]
fn smooth_glass_follows_fresnel_and_snell() {
    for (front, outside_ior, eta) in [(1, 1.0, 1.5), (0, 1.0, 1.0 / 1.5), (1, 1.33, 1.5 / 1.33)] {
        for angle in [0.0, 30.0, 41.0, 43.0, 60.0, 85.0] {
            let surface =
                Surface { roughness: 0.0, front, outside_ior, view: direction(angle, 0.0), ..GLASS };
            let (found, expected) = (energy(surface), fresnel(angle, eta));
            assert!((found.reflected.x - expected).abs() < 1e-3, "{found:?} at {angle}, not {expected}");
            assert!((found.transmitted.x - (1.0 - expected)).abs() < 1e-3, "{found:?} at {angle}");
            assert_eq!((found.is_delta, found.transmits, found.straight_through), (1.0, 0.0, Vec3::ZERO));
            for sample in samples(EVERY_FEATURE, surface, 64) {
                let sine = surface.view.x / if sample.direction.z < 0.0 { eta } else { 1.0 };
                assert!((sample.direction.x + sine).abs() < 1e-5 && sample.kind == LOBE_DELTA, "{sample:?}");
            }
        }
    }
}

#[test]
fn shadow_rays_keep_what_paths_carry_through_a_pane() {
    let tint = Vec3::new(0.9, 0.5, 0.1);
    for front in [0, 1] {
        let pane =
            Surface { roughness: 0.0, base_color: tint, view: direction(70.0, 0.0), front, ..THIN_GLASS };
        let expected = tint * (1.0 - fresnel(70.0, 1.5));
        assert!(energy(pane).straight_through.abs_diff_eq(expected, 1e-4));
        assert!(energy(pane).transmitted.abs_diff_eq(expected, 1e-3));
        for sample in samples(EVERY_FEATURE, pane, 64) {
            assert_eq!(sample.kind == LOBE_STRAIGHT, sample.direction == -pane.view);
        }
    }
    let frosted = energy(THIN_GLASS);
    assert_eq!((frosted.is_delta, frosted.transmits, frosted.straight_through), (0.0, 1.0, Vec3::ZERO));
}

#[test]
fn a_solid_of_the_same_index_as_its_surroundings_is_invisible() {
    let surface = Surface { ior: 1.33, outside_ior: 1.33, view: direction(80.0, 0.0), ..GLASS };
    for sample in samples(EVERY_FEATURE, surface, 64) {
        assert!(sample.direction.abs_diff_eq(-surface.view, 1e-5), "{sample:?}");
        assert!(sample.weight.abs_diff_eq(Vec3::ONE, 1e-4), "{sample:?}");
    }
}

#[test]
fn head_on_reflectance_follows_the_index_and_the_specular_factors() {
    let black = Surface { base_color: Vec3::ZERO, roughness: 0.0, ..PLASTIC };
    let color = Vec3::new(1.0, 0.5, 0.25);
    for (surface, expected) in [
        (black, Vec3::splat(0.04)),
        (Surface { ior: 2.0, ..black }, Vec3::splat(1.0 / 9.0)),
        (Surface { ior: 1.0, view: direction(85.0, 0.0), ..black }, Vec3::ZERO),
        (Surface { specular: 0.5, specular_color: color, ..black }, 0.02 * color),
        (Surface { ior: 0.0, specular_color: color, ..black }, color),
        (Surface { metallic: 1.0, base_color: color, ..black }, color),
        (Surface { specular: 0.0, clearcoat: 0.5, ..black }, Vec3::splat(0.02)),
    ] {
        assert!(energy(surface).reflected.abs_diff_eq(expected, 2e-4), "{:?}", energy(surface));
    }
    assert!((energy(Surface { clearcoat: 1.0, ..black }).emission_scale - 0.96).abs() < 1e-3);
}

/// At this roughness under 1% of the light scatters twice, which the specification leaves out.
#[test]
fn a_highlight_matches_the_formula_in_the_specification() {
    let (view, color) = (direction(40.0, 0.0), Vec3::new(1.0, 0.77, 0.34));
    let lights = [direction(40.0, 180.0), direction(50.0, 170.0), direction(20.0, 100.0)];
    for anisotropy in [0.0, 0.15] {
        let surface = Surface { view, base_color: color, roughness: 0.2, anisotropy, ..METAL };
        let alpha = Vec3::new(0.04 + 0.96 * anisotropy * anisotropy, 0.04, 1.0);
        for (light, found) in lights.iter().zip(values(EVERY_FEATURE, surface, &lights)) {
            let half = (view + light).normalize();
            let density = 1.0 / (PI * alpha.x * alpha.y * (half / alpha).length_squared().powi(2));
            let visibility = 0.5 / (light.z * (alpha * view).length() + view.z * (alpha * light).length());
            let reflectance = color.lerp(Vec3::ONE, (1.0 - view.dot(half)).powi(5));
            let ratio = found.color / (reflectance * density * visibility * light.z);
            assert!(ratio.abs_diff_eq(Vec3::ONE, 0.01), "{ratio} toward {light}");
        }
    }
}

/// Airy's sum for one wavelength, head-on, with a film on glass.
#[test]
fn a_film_reflects_as_airy_says() {
    for (film, nanometres) in [(1.22f32, 113.0), (1.22, 226.0), (2.0, 69.0), (2.0, 20.0)] {
        let (upper, lower) = ((1.0 - film) / (1.0 + film), (film - 1.5) / (film + 1.5));
        let cross = 2.0 * upper * lower * (4.0 * PI * film * nanometres / 552.0).cos();
        let expected = (upper * upper + lower * lower + cross) / (1.0 + (upper * lower).powi(2) + cross);
        let surface = Surface {
            iridescence: 1.0,
            iridescence_ior: film,
            iridescence_thickness: nanometres,
            roughness: 0.0,
            ..GLASS
        };
        let found = energy(surface).reflected.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        assert!((found - expected).abs() < 0.004, "{found} for {nanometres} nm, not {expected}");
    }
}
