//! Small scenes, and pictures of them.

use glam::{Quat, Vec3, Vec4};
use sunfleck_engine::Wait;
use sunfleck_render::{Mode, RenderSettings, Renderer};
use sunfleck_scene::{Camera, Environment, Light, LightKind, Material, Mesh, Node, NodeId, Scene, Transform};

use crate::GPU;

pub const SIDE: usize = 48;

/// Black but for what is added, with a camera that looks at the origin.
pub fn seen_from(eye: Vec3) -> Scene {
    let mut scene = Scene::default();
    let camera = scene.add_node(Node::with_camera(Camera::default(), aimed_from(eye)), None).unwrap();
    scene.set_camera(Some(camera)).unwrap();
    set_sky(&mut scene, 0.0);
    scene
}

pub fn aimed_from(eye: Vec3) -> Transform {
    Transform::looking_at(eye, Vec3::ZERO, Vec3::Y).unwrap()
}

pub fn set_sky(scene: &mut Scene, radiance: f32) {
    scene.set_environment(Some(Environment::uniform(Vec3::splat(radiance)))).unwrap();
}

pub fn add(
    scene: &mut Scene,
    mesh: sunfleck_scene::Result<Mesh>,
    material: Material,
    place: Transform,
) -> NodeId {
    let (mesh, material) = (scene.add_mesh(mesh.unwrap()).unwrap(), scene.add_material(material).unwrap());
    scene.add_node(Node::with_surface(mesh, material, place), None).unwrap()
}

pub fn add_floor(scene: &mut Scene, material: Material) -> NodeId {
    add(scene, Mesh::plane(40.0, 40.0), material, Transform::default())
}

/// A square that faces +Z.
pub fn add_card(scene: &mut Scene, side: f32, material: Material, centre: Vec3) -> NodeId {
    let upright = Transform { rotation: Quat::from_rotation_x(90f32.to_radians()), ..Transform::at(centre) };
    add(scene, Mesh::plane(side, side), material, upright)
}

pub fn add_light(scene: &mut Scene, kind: LightKind, intensity: f32, from: Vec3) -> NodeId {
    scene.add_node(Node::with_light(Light::new(kind, Vec3::ONE, intensity), aimed_from(from)), None).unwrap()
}

pub fn grey_matte() -> Material {
    Material::matte(Vec3::splat(0.5))
}

pub fn unlit(base_color: Vec3) -> Material {
    Material { base_color, unlit: true, ..Material::default() }
}

pub fn renderer(mode: Mode, bounces: u32) -> Renderer {
    let mut renderer = Renderer::new(GPU.clone()).unwrap();
    let size = SIDE as u32;
    renderer
        .set_settings(RenderSettings { width: size, height: size, bounces, ..Default::default() })
        .unwrap();
    renderer.set_mode(mode);
    renderer
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub Vec<Vec4>);

impl Picture {
    pub fn of(renderer: &Renderer) -> Self {
        Self(renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from).collect())
    }

    pub fn after_frames(renderer: &mut Renderer, scene: &Scene, frames: u32) -> Self {
        (0..frames).for_each(|_| renderer.frame(scene).wait().unwrap());
        Self::of(renderer)
    }

    pub fn rasterized(scene: &Scene) -> Self {
        Self::after_frames(&mut renderer(Mode::Raster, 1), scene, 24)
    }

    pub fn traced(scene: &Scene, bounces: u32) -> Self {
        let mut renderer = renderer(Mode::Progressive, bounces);
        renderer.render(scene, 64).wait().unwrap();
        Self::of(&renderer)
    }

    pub fn at(&self, x: usize, y: usize) -> Vec3 {
        self.0[y * SIDE + x].truncate()
    }

    /// The mean of the middle 8 by 8 pixels.
    pub fn middle(&self) -> Vec3 {
        (0..64).map(|index| self.at(SIDE / 2 - 4 + index % 8, SIDE / 2 - 4 + index / 8)).sum::<Vec3>() / 64.0
    }

    pub fn mean(&self) -> Vec4 {
        self.0.iter().sum::<Vec4>() / self.0.len() as f32
    }

    /// The mean absolute difference of the colours, as a share of the reference's mean.
    pub fn error_against(&self, reference: &Self) -> f32 {
        let difference: Vec4 = self.0.iter().zip(&reference.0).map(|(a, b)| (a - b).abs()).sum();
        difference.truncate().element_sum()
            / (reference.mean().truncate().element_sum() * self.0.len() as f32)
    }
}
