//! The pass marks that Khronos' sample models describe in their READMEs.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use sunfleck_engine::api::Layer::{Albedo, Normal};
use sunfleck_engine::api::{LightDesc, LightKind, MaterialDesc, NodeDesc};

use crate::viewer::{SIDE, Viewer};

#[track_caller]
fn assert_near(found: Vec4, expected: Vec3, tolerance: f32) {
    assert!(
        found.truncate().abs_diff_eq(expected, tolerance),
        "{found} is not within {tolerance} of {expected}"
    );
}

/// A cell that passes shows green and no red. Returns its share of green.
#[track_caller]
fn assert_ticked(viewer: &mut Viewer, center: [f32; 2], height: f32) -> f32 {
    let colors = viewer.layer(Albedo, center, height);
    let share = |channel: usize| {
        let stands_out = |color: &&Vec3| color[channel] > 2.0 * color[1 - channel].max(color[2]).max(0.05);
        colors.iter().filter(stands_out).count() as f32 / colors.len() as f32
    };
    assert!(share(0) == 0.0 && share(1) > 0.05, "{center:?} is {} red and {} green", share(0), share(1));
    share(1)
}

/// Replaces the white surroundings with a sun, and leaves only its direct light.
fn light_by_sun(viewer: &mut Viewer) {
    let sun = LightDesc { kind: LightKind::Sun, angular_radius: 0.0, intensity: 3.0, ..Default::default() };
    let placement =
        NodeDesc { position: vec3(0.1, 0.2, 1.0), target: Some(Vec3::ZERO), ..Default::default() };
    viewer.engine.create_light(sun, placement).unwrap();
    viewer.engine.set_environment_color(Vec3::ZERO).unwrap();
    viewer.change_settings(|settings| settings.bounces = 1);
}

#[test]
fn alpha_modes_cut_at_the_green_arrows_and_show_ticks() {
    let Some(mut viewer) = Viewer::open("AlphaBlendModeTest") else { return };
    let blend_mark = viewer.center("DecalBlend").truncate();
    for center in [blend_mark, blend_mark - vec2(1.5, 0.0)] {
        let pixels = viewer.pixels(center, 0.14);
        let excess = |channel: usize| {
            pixels.iter().filter(|pixel| pixel[channel] > 3.0 * pixel[1 - channel] + 0.1).count()
        };
        assert!(excess(0) == 0 && excess(1) > 10, "{center} has {} red and {} green", excess(0), excess(1));
    }
    viewer.hide("Bed");
    let arrows = viewer.vertices("GreenArrows");
    for (x, cutoff) in [(0.0, 0.25), (1.5, 0.5), (3.0, 0.75)] {
        let heights = arrows.iter().filter(|vertex| (vertex.x - x - 0.55).abs() < 0.3).map(|vertex| vertex.y);
        let y = (heights.clone().fold(f32::MAX, f32::min) + heights.fold(f32::MIN, f32::max)) / 2.0;
        let mut coverage = |x, y| viewer.mean([x, y], 0.02).w;
        assert_eq!([coverage(x, y - 0.04), coverage(x, y + 0.04), coverage(-3.0, y)], [1.0, 0.0, 1.0]);
        assert!(
            (coverage(-1.5, y) - cutoff).abs() < 0.04,
            "blending gives {} for {cutoff}",
            coverage(-1.5, y)
        );
    }
}

#[test]
fn attenuation_gives_each_column_one_shade() {
    let Some(mut viewer) = Viewer::open("AttenuationTest") else { return };
    viewer.hide("MeterGrid");
    viewer.change_settings(|settings| settings.transparent_background = false);
    for x in [-3.5, -2.0, 0.0, 2.5, 6.0] {
        let [key, factor, others @ ..] = [6.0, 3.0, 0.0, -3.0, -6.0].map(|y| viewer.mean([x, y], 0.1));
        // The key is one thin wall, while a cube has two faces that reflect.
        assert_near(factor, key.truncate(), 0.04);
        others.into_iter().for_each(|other| assert_near(other, factor.truncate(), 0.01));
    }
}

#[test]
fn emissive_strength_doubles_from_cube_to_cube() {
    let Some(mut viewer) = Viewer::open("EmissiveStrengthTest") else { return };
    viewer.change_settings(|settings| settings.bounces = 0);
    for (x, strength) in [(-6.0, 1.0), (-3.0, 2.0), (0.0, 4.0), (3.0, 8.0), (6.0, 16.0)] {
        assert_near(viewer.mean([x, 0.0], 0.5), vec3(0.1, 0.5, 0.9) * strength, 1e-3);
    }
}

#[test]
fn negative_scale_keeps_fronts_and_normals() {
    let Some(mut viewer) = Viewer::open("NegativeScaleTest") else { return };
    for y in [2.68, 1.52] {
        for x in [0.0, 1.9, 3.83] {
            assert_ticked(&mut viewer, [x, y], 0.8);
        }
    }
    for ball in ["NotShiny1", "NotShinyMinus1", "Shiny1", "ShinyMinus1", "Dark1", "DarkMinus1"] {
        let center = viewer.origin(ball).truncate();
        let normal = viewer.layer(Normal, center + vec2(0.2, 0.3), 0.01)[0];
        assert!(normal.abs_diff_eq(vec3(0.4, 0.6, 0.693), 0.05), "{ball}: {normal}");
    }
}

#[test]
fn normal_maps_match_real_geometry_however_their_uvs_turn() {
    let Some(mut viewer) = Viewer::open("NormalTangentTest") else { return };
    for (x, y) in [-0.8, 0.0, 0.8].into_iter().flat_map(|x| [-0.8, -0.4, 0.0, 0.4, 0.8].map(|y| (x, y))) {
        let [real, mapped] = [x - 0.16, x + 0.16].map(|x| viewer.layer(Normal, [x, y], 0.12));
        let angles = real.iter().zip(&mapped).map(|(&real, &mapped)| real.angle_between(mapped));
        let mean = angles.sum::<f32>().to_degrees() / real.len() as f32;
        assert!(real[0][1] > 0.3 && mean < 5.0, "at {x}, {y} they differ by {mean} degrees; {:?}", real[0]);
    }
}

#[test]
fn every_arrow_points_at_its_target() {
    let Some(mut viewer) = Viewer::open("OrientationTest") else { return };
    for name in ["X1", "X2", "Y1", "Y2", "Z1", "Z2"] {
        let arrow = format!("Arrow{name}");
        let pivot = viewer.origin(&arrow);
        let near_tip = pivot + (viewer.center(&format!("Target{name}")) - pivot).normalize() * 2.8;
        let hit = viewer.engine.cast_ray(near_tip + pivot, -pivot.normalize(), 10.0).unwrap();
        assert_eq!(hit.node, Some(viewer.node(&arrow)), "{name}");
    }
}

#[test]
fn specular_textures_match_their_factors() {
    let Some(mut viewer) = Viewer::open("SpecularTest") else { return };
    let mut ball = |row: u8, column: u8| {
        viewer.mean([-0.12 + 0.11 * f32::from(column), 0.33 - 0.11 * f32::from(row)], 0.01)
    };
    for (row, column) in [0, 2, 4].into_iter().flat_map(|row| (0..5).map(move |column| (row, column))) {
        assert_near(ball(row + 1, column), ball(row, column).truncate(), 1e-3);
    }
    assert_near(ball(0, 0), Vec3::ZERO, 1e-6);
    assert_near(ball(0, 4), Vec3::splat(0.04), 1e-3);
    assert_near(ball(4, 4), vec3(0.04, 0.04, 0.0), 1e-3);
    assert_near(ball(6, 4), Vec3::ONE, 0.01);
}

#[test]
fn texture_coordinates_put_the_chequers_in_the_outer_corners() {
    let Some(mut viewer) = Viewer::open("TextureCoordinateTest") else { return };
    for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let mut dark = |center: Vec2| {
            viewer
                .layer(Albedo, center * corner, 0.2)
                .iter()
                .filter(|color| color.max_element() < 0.2)
                .count()
        };
        let [outer, others @ ..] =
            [vec2(1.09, 1.09), vec2(0.31, 1.09), vec2(1.09, 0.31), vec2(0.31, 0.31)].map(&mut dark);
        assert!(others.iter().all(|&other| outer > 2 * other), "{corner}: {outer} against {others:?}");
    }
}

#[test]
fn texture_encodings_match_their_factors() {
    let Some(mut viewer) = Viewer::open("TextureEncodingTest") else { return };
    light_by_sun(&mut viewer);
    for y in [2.0, -1.0, -4.0] {
        let [factor, textured @ ..] = [-2.75, 0.25, 3.25, 6.25].map(|x| viewer.mean([x, y], 0.5));
        assert!(factor.y > 0.05);
        textured.into_iter().for_each(|ball| assert_near(ball, factor.truncate(), 0.01 * factor.y));
    }
}

#[test]
fn texture_settings_match_their_samples() {
    let Some(mut viewer) = Viewer::open("TextureSettingsTest") else { return };
    for y in [2.54, 1.52, 0.47, -0.57, -1.6, -2.64, -3.68, -4.71] {
        let [test, sample] = [0.45, 2.6].map(|x| assert_ticked(&mut viewer, [x, y], 0.8));
        assert!((test - sample).abs() < 0.03, "at {y}: {test} and {sample}");
    }
}

#[test]
fn texture_transforms_find_their_colours_and_green_marks() {
    let Some(mut viewer) = Viewer::open("TextureTransformTest") else { return };
    for (x, color) in [(-1.1, [false, true, false]), (0.0, [false, false, true]), (1.1, [false, true, true])]
    {
        assert_eq!(
            viewer.layer(Albedo, [x - 0.3, 0.85], 0.02)[0].to_array().map(|channel| channel > 0.2),
            color
        );
    }
    for quad in ["Rotation", "Scale", "All"] {
        let (center, mark) =
            (viewer.center(quad).truncate(), viewer.center(&format!("{quad} - Correct")).truncate());
        let colors = viewer.layer(Albedo, center, 1.0);
        let black = (0..colors.len()).filter(|&index| colors[index].max_element() < 0.1);
        let place = |index| {
            center
                + (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5 - SIDE as f32 / 2.0) / SIDE as f32
                    * vec2(1.0, -1.0)
        };
        let arrow: Vec<_> = black.map(place).collect();
        let tail = *arrow.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        let tip = *arrow.iter().max_by(|a, b| a.distance(tail).total_cmp(&b.distance(tail))).unwrap();
        let (miss, gap) = ((tip - tail).angle_to(mark - tail).to_degrees(), tip.distance(mark));
        assert!(miss.abs() < 10.0 && gap < 0.25, "{quad} misses by {miss} degrees and ends {gap} away");
    }
}

#[test]
fn unlit_objects_are_one_flat_colour() {
    let Some(mut viewer) = Viewer::open("UnlitTest") else { return };
    light_by_sun(&mut viewer);
    for (x, color) in [(-1.2, vec3(1.0, 0.2176, 0.0)), (1.2, vec3(0.0, 0.2176, 1.0))] {
        viewer.pixels([x, 0.0], 1.2).into_iter().for_each(|pixel| assert_near(pixel, color, 1e-3));
    }
}

#[test]
fn vertex_colours_equal_positions() {
    let Some(mut viewer) = Viewer::open("BoxVertexColors") else { return };
    // The default rough metal reflects light more than once, which deepens its colour.
    let material = viewer.engine.find_material("Default", None).unwrap();
    let matte =
        MaterialDesc { metallic: 0.0, specular: 0.0, ..viewer.engine.get_material(material).unwrap() };
    viewer.engine.set_material(material, matte).unwrap();
    for point in [vec2(0.1, 0.8), vec2(0.7, 0.3)] {
        assert_near(viewer.layer(Albedo, point, 1e-3)[0].extend(1.0), point.extend(1.0), 0.01);
    }
}

#[test]
fn both_morphed_primitives_rise_by_half_their_targets() {
    let Some(mut viewer) = Viewer::open("MorphPrimitivesTest") else { return };
    let targets = viewer.engine.scene().meshes().flat_map(|(_, mesh)| &mesh.morph_targets[0].positions);
    let full = targets.map(|shift| shift.y).fold(0.0, f32::max);
    for (surface, x) in [(0, -1e-3), (1, 1e-3)] {
        let hit = viewer.engine.cast_ray(vec3(x, 1.0, -x), Vec3::NEG_Y, 2.0).unwrap();
        assert!(
            hit.surface == surface && full > 0.1 && (hit.position.y - full / 2.0).abs() < 2e-3,
            "{hit:?}"
        );
    }
}

#[test]
fn lists_strips_and_fans_make_the_same_hexagon() {
    let Some(mut viewer) = Viewer::open("MeshPrimitiveModes") else { return };
    let area = 1.5 * 3_f32.sqrt();
    for x in [-2.0, 0.0, 2.0] {
        let covered = viewer.mean([x, -3.0], 2.1).w * 2.1 * 2.1;
        assert!((covered - area).abs() < 0.05, "{covered} at {x}");
    }
}
