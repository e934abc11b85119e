//! Each sampling routine draws from the density that the material reports.

use glam::Vec3;

use crate::chi_squared;
use crate::kernels::*;

const COUNT: usize = 100_000;

fn directions(defines: &[Define], surface: Surface) -> Vec<Option<Vec3>> {
    let is_drawn = |sample: &Sample| sample.kind < LOBE_DELTA && sample.weight != Vec3::ZERO;
    samples(defines, surface, COUNT)
        .iter()
        .map(|sample| is_drawn(sample).then_some(sample.direction))
        .collect()
}

fn densities(defines: &[Define], surface: Surface, lights: &[Vec3]) -> Vec<f32> {
    values(defines, surface, lights).iter().map(|value| value.pdf).collect()
}

#[track_caller]
fn assert_fits(defines: &[Define], surfaces: &[Surface]) {
    for surface in vary(surfaces, &[12.0, 55.0, 80.0], |surface, angle| surface.view = direction(angle, 35.0))
    {
        let outcome =
            chi_squared::test(&directions(defines, surface), |lights| densities(defines, surface, lights));
        assert_eq!(outcome, Ok(()), "{surface:?}");
    }
}

#[test]
fn the_test_notices_a_small_fault() {
    let drawn = directions(&[Specular], METAL);
    let rougher = Surface { roughness: 0.52, ..METAL };
    assert!(chi_squared::test(&drawn, |lights| densities(&[Specular], rougher, lights)).is_err());
    let scaled =
        |lights: &[Vec3]| densities(&[Specular], METAL, lights).iter().map(|pdf| pdf * 1.03).collect();
    assert!(chi_squared::test(&drawn, scaled).is_err());
}

#[test]
fn lambert() {
    assert_fits(&[], &[MATTE, Surface { normal: direction(25.0, 100.0), ..MATTE }]);
}

#[test]
fn metal_and_plastic() {
    let surfaces = vary(&[METAL, PLASTIC], &[0.25, 1.0], |surface, roughness| surface.roughness = roughness);
    assert_fits(&[Specular], &surfaces);
}

#[test]
fn anisotropy() {
    assert_fits(EVERY_FEATURE, &[Surface { anisotropy: 0.7, roughness: 0.3, ..METAL }]);
}

#[test]
fn glass() {
    let dense = Surface { roughness: 0.9, ior: 2.42, ..GLASS };
    assert_fits(EVERY_FEATURE, &[THIN_GLASS, GLASS, Surface { front: 0, ..GLASS }, dense]);
}

#[test]
fn sheen_clearcoat_and_translucency() {
    let black = Surface { base_color: Vec3::ZERO, ..MATTE };
    let surfaces = [
        Surface { sheen_color: Vec3::ONE, ..black },
        Surface { clearcoat: 1.0, clearcoat_roughness: 0.4, ..black },
        Surface { diffuse_transmission: 0.6, ..MATTE },
    ];
    assert_fits(EVERY_FEATURE, &surfaces);
}

#[test]
fn mixtures_under_a_shading_normal() {
    let tilted = Surface { normal: direction(25.0, 190.0), iridescence: 0.7, ..EVERY_LAYER };
    let mirror_under_rough_coat = Surface { roughness: 0.0, anisotropy: 0.0, ..tilted };
    let smooth_coat = Surface { clearcoat_roughness: 0.0, solid: 1, ..tilted };
    assert_fits(EVERY_FEATURE, &[tilted, mirror_under_rough_coat, smooth_coat]);
}

#[test]
fn a_sample_agrees_with_the_evaluation_of_its_direction() {
    let tinted = Surface { base_color: Vec3::new(0.9, 0.4, 0.05), view: direction(50.0, 0.0), ..EVERY_LAYER };
    for (defines, surface) in [(&[][..], tinted), (EVERY_FEATURE, tinted)] {
        let mut drawn = samples(defines, surface, 1000);
        drawn.retain(|sample| sample.weight != Vec3::ZERO);
        let lights: Vec<_> = drawn.iter().map(|sample| sample.direction).collect();
        assert!(lights.len() > 900);
        for (sample, value) in drawn.iter().zip(values(defines, surface, &lights)) {
            assert!((sample.direction.length() - 1.0).abs() < 1e-4, "{sample:?}");
            assert!((sample.pdf / value.pdf - 1.0).abs() < 1e-3, "{sample:?} against {value:?}");
            assert!(sample.weight.abs_diff_eq(value.color / value.pdf, 1e-3), "{sample:?} against {value:?}");
        }
    }
}
