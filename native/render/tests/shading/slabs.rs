//! Path-traced glass against the closed forms for a slab.

use glam::{Vec3, vec3};
use sunfleck_scene::{Camera, Material, Mesh, Projection, Scene, Transform};

use crate::kernels::direction;
use crate::optics::fresnel;
use crate::studio::*;

const THICKNESS: f32 = 0.25;

fn glass() -> Material {
    Material { transmission: 1.0, roughness: 0.0, solid: true, ..Material::default() }
}

/// Parallel rays at that angle to a slab, with a glowing wall behind it or behind the camera.
fn slab(degrees: f32, material: Material, wall_z: f32) -> Scene {
    let mut scene = seen_from(3.0 * direction(degrees, 0.0));
    let parallel = Camera { projection: Projection::Orthographic { height: 0.1 }, ..Camera::default() };
    scene.edit_node(scene.camera().unwrap(), |node| node.camera = Some(parallel)).unwrap();
    add(&mut scene, Mesh::cuboid(vec3(40.0, 40.0, THICKNESS)), material, Transform::default());
    add_card(&mut scene, 200.0, Material { double_sided: true, ..unlit(Vec3::ONE) }, wall_z * Vec3::Z);
    scene
}

#[test]
fn a_slab_reflects_and_transmits_as_fresnel_and_beer_lambert_say() {
    let color = vec3(1.0, 0.6, 0.1);
    let tinted = Material { attenuation_color: color, attenuation_distance: 0.5, ..glass() };
    for degrees in [0.0f32, 50.0, 75.0] {
        let reflectance = fresnel(degrees, 1.5);
        let crossing = THICKNESS / (1.0 - (degrees.to_radians().sin() / 1.5).powi(2)).sqrt();
        let kept = color.powf(crossing / 0.5);
        // Light bounces between the faces any number of times.
        let transmitted = (1.0 - reflectance).powi(2) * kept / (1.0 - (reflectance * kept).powf(2.0));
        let reflected = reflectance * (1.0 + transmitted * kept);
        for (wall_z, expected) in [(-5.0, transmitted), (5.0, reflected)] {
            let found = Picture::traced(&slab(degrees, tinted.clone(), wall_z), 32).mean().truncate();
            assert!(found.abs_diff_eq(expected, 0.003), "{found} at {degrees} degrees, not {expected}");
        }
    }
}

#[test]
fn glass_vanishes_in_a_white_furnace_however_rough() {
    for (solid, roughness) in [(true, 0.0), (true, 0.3), (true, 1.0), (false, 0.0), (false, 0.6)] {
        let mut scene = seen_from(3.0 * Vec3::Z);
        set_sky(&mut scene, 1.0);
        let material = Material { solid, roughness, double_sided: true, ..glass() };
        add(&mut scene, Mesh::sphere(1.0, 96), material, Transform::default());
        let mean = Picture::traced(&scene, 128).mean().truncate();
        assert!(mean.abs_diff_eq(Vec3::ONE, 0.01), "{mean} at roughness {roughness}");
    }
}
