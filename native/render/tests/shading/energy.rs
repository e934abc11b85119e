//! White furnaces: a surface that absorbs nothing returns all the light, and none returns more.

use glam::Vec3;

use crate::kernels::*;

const ROUGHNESSES: [f32; 9] = [0.0, 0.04, 0.11, 0.2, 0.33, 0.47, 0.63, 0.82, 1.0];
const VIEW_ANGLES: [f32; 7] = [0.0, 23.0, 41.0, 58.0, 73.0, 82.0, 88.0];

fn from_every_angle(surfaces: &[Surface]) -> Vec<Surface> {
    vary(surfaces, &VIEW_ANGLES, |surface, angle| surface.view = direction(angle, 35.0))
}

fn at_every_roughness_and_angle(surfaces: &[Surface]) -> Vec<Surface> {
    from_every_angle(&vary(surfaces, &ROUGHNESSES, |surface, roughness| surface.roughness = roughness))
}

#[track_caller]
fn assert_returns(defines: &[Define], surfaces: &[Surface], least: f32) {
    let totals: Vec<_> = energies(defines, surfaces).iter().map(Energy::total).collect();
    let range = totals.iter().fold((2f32, 0f32), |(low, high), total| {
        (low.min(total.min_element()), high.max(total.max_element()))
    });
    println!("{} surfaces return {range:?}", surfaces.len());
    for (surface, total) in surfaces.iter().zip(totals) {
        let is_within = total.cmpge(Vec3::splat(least)).all() && total.cmple(Vec3::splat(1.01)).all();
        assert!(is_within, "{total} from {surface:?}");
    }
}

#[test]
fn white_is_within_one_percent_at_every_roughness_metalness_and_angle() {
    let surfaces =
        vary(&[PLASTIC], &[0.0, 0.25, 0.5, 0.75, 1.0], |surface, metallic| surface.metallic = metallic);
    assert_returns(&[Specular], &at_every_roughness_and_angle(&surfaces), 0.99);
}

#[test]
fn the_gloss_takes_from_the_base_what_it_reflects() {
    let surfaces = vary(&[PLASTIC], &[0.0, 1.0, 1.33, 2.42], |surface, ior| surface.ior = ior);
    let surfaces = vary(&surfaces, &[0.0, 0.5, 1.0], |surface, specular| surface.specular = specular);
    assert_returns(&[Specular], &at_every_roughness_and_angle(&surfaces), 0.99);
}

#[test]
fn thin_glass_is_lossless() {
    let surfaces = vary(&[THIN_GLASS], &[1.0, 1.5, 2.42], |surface, ior| surface.ior = ior);
    let surfaces = vary(&surfaces, &[0.5, 1.0], |surface, amount| surface.transmission = amount);
    assert_returns(EVERY_FEATURE, &at_every_roughness_and_angle(&surfaces), 0.99);
}

#[test]
fn solid_glass_is_lossless_from_both_sides() {
    let surfaces = vary(&[GLASS], &[1.0, 1.02, 1.13, 1.33, 1.5, 2.42], |surface, ior| surface.ior = ior);
    let surfaces = vary(&surfaces, &[0, 1], |surface, front| surface.front = front);
    let surfaces = vary(&surfaces, &[0.3, 1.0], |surface, specular| surface.specular = specular);
    assert_returns(EVERY_FEATURE, &at_every_roughness_and_angle(&surfaces), 0.98);
}

#[test]
fn anisotropic_metal_is_lossless_from_every_azimuth() {
    let surfaces =
        vary(&[METAL], &[0.1, 0.3, 0.57, 0.83, 1.0], |surface, amount| surface.anisotropy = amount);
    let surfaces =
        vary(&surfaces, &[0.0, 0.17, 0.45, 0.8], |surface, roughness| surface.roughness = roughness);
    let surfaces = vary(&from_every_angle(&surfaces), &[0.0, 28.0, 61.0, 84.0, 90.0], |surface, azimuth| {
        surface.view = direction(surface.view.z.acos().to_degrees(), azimuth);
    });
    assert_returns(EVERY_FEATURE, &surfaces, 0.98);
}

#[test]
fn clearcoat_and_sheen_are_lossless_over_white() {
    let coated = [MATTE, METAL].map(|base| Surface { clearcoat: 1.0, ..base });
    let cloth = [MATTE, METAL].map(|base| Surface { sheen_color: Vec3::ONE, ..base });
    let mut surfaces = vary(&coated, &ROUGHNESSES, |surface, value| surface.clearcoat_roughness = value);
    surfaces.extend(vary(&cloth, &ROUGHNESSES, |surface, value| surface.sheen_roughness = value));
    assert_returns(EVERY_FEATURE, &from_every_angle(&surfaces), 0.98);
}

#[test]
fn every_layer_together_is_lossless() {
    let leaf = Surface { diffuse_transmission: 0.6, ..PLASTIC };
    let surfaces = [leaf, EVERY_LAYER, Surface { solid: 1, ..EVERY_LAYER }];
    assert_returns(EVERY_FEATURE, &at_every_roughness_and_angle(&surfaces), 0.98);
}

#[test]
fn coloured_reflections_add_no_energy() {
    let films = [PLASTIC, METAL, GLASS].map(|base| Surface { iridescence: 1.0, ..base });
    let films = vary(&films, &[1.0, 1.8], |surface, ior| surface.iridescence_ior = ior);
    let mut surfaces = vary(&films, &[120.0, 430.0], |surface, value| surface.iridescence_thickness = value);
    surfaces.push(Surface { specular_color: Vec3::new(40.0, 3.0, 0.0), ..PLASTIC });
    surfaces.push(Surface { sheen_color: Vec3::new(1.0, 0.2, 0.0), ..PLASTIC });
    assert_returns(EVERY_FEATURE, &at_every_roughness_and_angle(&surfaces), 0.0);
}

#[test]
fn a_shading_normal_that_faces_away_leaves_no_black_rim() {
    let surfaces = vary(&[PLASTIC, METAL, GLASS, EVERY_LAYER], &[0.0, 0.3, 1.0], |surface, roughness| {
        surface.roughness = roughness;
    });
    let surfaces = vary(&from_every_angle(&surfaces), &[35.0, 125.0, 215.0], |surface, azimuth| {
        surface.normal = direction(30.0, azimuth);
    });
    assert_returns(EVERY_FEATURE, &surfaces, 0.5);
}

#[test]
fn extremes_stay_finite() {
    let film = Surface { iridescence: 1.0, iridescence_ior: 1.0, ..EVERY_LAYER };
    let black = Surface { base_color: Vec3::ZERO, ..MATTE };
    let surfaces = [METAL, GLASS, Surface { front: 0, metallic: 0.7, ..GLASS }, THIN_GLASS, film, black];
    let surfaces = vary(&surfaces, &[0.0, 1.0, 1.0005, 1e6], |surface, ior| surface.ior = ior);
    let surfaces = vary(&surfaces, &[0.0, 1e-6, 0.032, 1.0], |surface, value| surface.roughness = value);
    let surfaces =
        vary(&surfaces, &[Vec3::Z, Vec3::X, direction(89.999, 0.0)], |surface, view| surface.view = view);
    let surfaces =
        vary(&surfaces, &[Vec3::Z, Vec3::X, Vec3::NEG_X], |surface, normal| surface.normal = normal);
    for (surface, energy) in surfaces.iter().zip(energies(EVERY_FEATURE, &surfaces)) {
        let is_sane =
            |color: Vec3| color.is_finite() && color.min_element() >= 0.0 && color.max_element() < 1.5;
        assert!(
            [energy.total(), energy.albedo, energy.straight_through].map(is_sane) == [true; 3],
            "{energy:?} from {surface:?}"
        );
    }
}

#[test]
fn the_albedo_is_what_samples_return() {
    let tinted = [PLASTIC, METAL, Surface { transmission: 0.0, ..EVERY_LAYER }]
        .map(|base| Surface { base_color: Vec3::new(0.9, 0.4, 0.05), ..base });
    let surfaces = at_every_roughness_and_angle(&tinted);
    for (surface, energy) in surfaces.iter().zip(energies(EVERY_FEATURE, &surfaces)) {
        assert!(energy.albedo.abs_diff_eq(energy.total(), 0.01), "{energy:?} from {surface:?}");
    }
}

#[test]
fn the_diffuse_and_specular_parts_add_up_to_the_whole() {
    let tinted = from_every_angle(&[Surface { base_color: Vec3::new(0.9, 0.4, 0.05), ..EVERY_LAYER }]);
    let surfaces = vary(&tinted, &[0, 1, u32::MAX], |surface, part| surface.part = part);
    for parts in energies(EVERY_FEATURE, &surfaces).chunks(3) {
        assert!((parts[0].total() + parts[1].total()).abs_diff_eq(parts[2].total(), 0.005), "{parts:?}");
    }
}

#[test]
fn a_material_looks_the_same_whatever_other_defines_are_on() {
    let tinted =
        |base| Surface { base_color: Vec3::new(0.9, 0.4, 0.05), normal: direction(20.0, 0.0), ..base };
    for (defines, base) in [(&[][..], MATTE), (&[Specular], Surface { metallic: 0.5, ..PLASTIC })] {
        let surfaces = at_every_roughness_and_angle(&[tinted(base)]);
        for (few, all) in energies(defines, &surfaces).iter().zip(energies(EVERY_FEATURE, &surfaces)) {
            assert!(few.total().abs_diff_eq(all.total(), 1e-3), "{few:?} against {all:?}");
        }
    }
}
