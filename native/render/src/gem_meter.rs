//! How well a stone handles light, measured by rendering it from straight above under telling skies.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};
use sunfleck_scene::gem::Crystal;
use sunfleck_scene::spectrum::XYZ_FROM_RGB;
use sunfleck_scene::{
    Camera, Environment, Material, MaterialId, Mesh, Node, NodeId, Panorama, Projection, Scene, Transform,
    check,
};

use crate::{Gpu, MAX_BOUNCES, PixelFilter, RenderSettings, Renderer, Result, Transport};

/// The cosine of the angle that the observer's head covers, which is ASET's 15 degrees.
const HEAD: f32 = 0.965_925_8;

/// Means over the stone's outline, under skies of radiance 1. In a clear stone the first three add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GemReading {
    /// From the observer's side, around the head.
    pub light_return: f32,
    /// From behind the stone.
    pub leakage: f32,
    /// From where the head is.
    pub obstruction: f32,
    /// How far the stone's colour strays from grey under a chequered white sky, with its own colour taken out.
    pub fire: f32,
}

pub struct GemMeter {
    renderer: Renderer,
    scene: Scene,
    stone: NodeId,
    /// As it is, and colourless.
    materials: [MaterialId; 2],
    /// Around the head, behind, the head, and chequered.
    skies: [Environment; 4],
}

impl GemMeter {
    /// The stone's table faces +Y. Its pictures are `size` pixels square.
    pub fn new(gpu: Gpu, mesh: Arc<Mesh>, material: &Material, size: u32) -> Result<Self> {
        let (mut scene, center) = (Scene::default(), mesh.bounds().center());
        let reach = mesh.positions.iter().map(|point| point.distance(center)).fold(0.0, f32::max);
        let untextured = Material { textures: Default::default(), ..material.clone() };
        let bleached =
            |crystal: &Crystal| Arc::new(Crystal { absorption: Default::default(), ..crystal.clone() });
        let colorless = Material {
            base_color: Vec3::ONE,
            attenuation_distance: 0.0,
            crystal: material.crystal.as_deref().map(bleached),
            ..untextured.clone()
        };
        let materials = [scene.add_material(untextured)?, scene.add_material(colorless)?];
        let (mesh, pivot) = (scene.add_mesh(mesh)?, scene.add_node(Node::default(), None)?);
        let stone =
            scene.add_node(Node::with_surface(mesh, materials[0], Transform::at(-center)), Some(pivot))?;
        let camera =
            Camera { projection: Projection::Orthographic { height: 2.0 * reach }, ..Camera::default() };
        let above = Transform::looking_at(Vec3::Y * 2.0 * reach, Vec3::ZERO, Vec3::NEG_Z)?;
        let camera = scene.add_node(Node::with_camera(camera, above), None)?;
        scene.set_camera(Some(camera))?;

        let mut renderer = Renderer::new(gpu)?;
        renderer.set_settings(RenderSettings {
            width: size,
            height: size,
            // A shallow stone holds some light for very long.
            bounces: MAX_BOUNCES,
            filter: PixelFilter::Box,
            backdrop: crate::Backdrop::Outline,
            transport: Transport::Polarized,
            ..RenderSettings::default()
        })?;
        let lit: [fn(Vec3) -> bool; 4] = [
            |direction| (0.0..HEAD).contains(&direction.y),
            |direction| direction.y < 0.0,
            |direction| direction.y >= HEAD,
            |direction| {
                (0.0..HEAD).contains(&direction.y)
                    && (18.0 * direction.x).sin() * (18.0 * direction.z).sin() > 0.0
            },
        ];
        let skies = lit.map(|lit| {
            Environment::panorama(Panorama::from_fn(720, 360, |toward| Vec3::splat(lit(toward).into())))
        });
        Ok(Self { renderer, scene, stone, materials, skies })
    }

    /// With the stone turned about Z by `tilt` radians, while the observer and the sky stay.
    pub async fn read(&mut self, tilt: f32, samples: u32) -> Result<GemReading> {
        check::finite("tilt", &[tilt])?;
        let pivot = self.scene.parent(self.stone)?.unwrap_or(self.stone);
        self.scene.set_transform(
            pivot,
            Transform { rotation: Quat::from_rotation_z(tilt), ..Transform::default() },
        )?;
        let luminance = |pixel: Vec4| (XYZ_FROM_RGB * pixel.truncate()).y;
        let area = |picture: &[Vec4]| picture.iter().map(|pixel| pixel.w).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut means = [0.0; 3];
        for (sky, mean) in means.iter_mut().enumerate() {
            let picture = self.picture(self.materials[0], sky, samples, 0).await?;
            *mean = luminance(picture.iter().sum()) / area(&picture);
        }
        let [light_return, leakage, obstruction] = means;
        // The product of two independent pictures' colours is the square of the true one, without their noise.
        let first = self.picture(self.materials[1], 3, samples, 1).await?;
        let second = self.picture(self.materials[1], 3, samples, 2).await?;
        let chroma = |pixel: &Vec4| pixel.truncate() - luminance(*pixel);
        let squares: f32 = first.iter().zip(&second).map(|(a, b)| chroma(a).dot(chroma(b))).sum();
        let fire = (squares / area(&first)).max(0.0).sqrt();
        Ok(GemReading { light_return, leakage, obstruction, fire })
    }

    async fn picture(
        &mut self,
        material: MaterialId,
        sky: usize,
        samples: u32,
        seed: u32,
    ) -> Result<Vec<Vec4>> {
        self.scene.edit_node(self.stone, |node| node.surfaces[0].material = Some(material))?;
        self.scene.set_environment(Some(self.skies[sky].clone()))?;
        self.renderer.set_settings(RenderSettings { seed, ..self.renderer.settings() })?;
        self.renderer.render(&self.scene, samples).await?;
        Ok(self.renderer.read_radiance().await?.into_iter().map(Vec4::from).collect())
    }
}
