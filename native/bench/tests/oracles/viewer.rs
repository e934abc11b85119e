//! A Khronos sample, seen squarely from the front, a small square at a time.

use std::io::Write;
use std::path::Path;

use glam::{Vec2, Vec3, Vec4};
use sunfleck_bench::scenes;
use sunfleck_bench::setup::Size;
use sunfleck_engine::Wait;
use sunfleck_render::{Aovs, RenderSettings, Renderer};
use sunfleck_scene::{Camera, Environment, Node, NodeId, Pose, Projection, Scene, Transform};

/// Pixels across each square.
pub const SIDE: usize = 24;

pub struct Viewer {
    pub scene: Scene,
    pub renderer: Renderer,
}

impl Viewer {
    /// Under uniform white light.
    pub fn open(name: &str) -> Option<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/assets/khronos");
        if !folder.is_dir() {
            assert!(std::env::var("CI").as_deref() != Ok("true"), "../shared/assets is missing");
            // Unlike `eprintln!`, this shows for a test that passes.
            std::io::stderr()
                .write_all(format!("SKIPPED: {name} needs ../shared/assets\n").as_bytes())
                .unwrap();
            return None;
        }
        let forms = [format!("glTF-Binary/{name}.glb"), format!("glTF/{name}.gltf")];
        let path = forms.iter().map(|form| folder.join(name).join(form)).find(|path| path.exists());
        let mut scene = scenes::open(&path.unwrap()).unwrap();
        scene.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();
        let camera =
            scene.add_node(Node::with_camera(Camera::default(), Transform::default()), None).unwrap();
        scene.set_camera(Some(camera)).unwrap();
        let settings = scenes::settings(Size { width: SIDE as u32, height: SIDE as u32 }, 8);
        Some(Self {
            scene,
            renderer: crate::renderer(RenderSettings { transparent_background: true, ..settings }),
        })
    }

    pub fn node(&self, name: &str) -> NodeId {
        self.scene
            .nodes()
            .find(|(_, node)| node.name == name)
            .unwrap_or_else(|| panic!("no node is {name}"))
            .0
    }

    pub fn hide(&mut self, name: &str) {
        self.scene.edit_node(self.node(name), |node| node.hidden = true).unwrap();
    }

    pub fn center(&self, name: &str) -> Vec3 {
        let vertices = self.vertices(name);
        vertices.iter().sum::<Vec3>() / vertices.len() as f32
    }

    pub fn vertices(&self, name: &str) -> Vec<Vec3> {
        let (id, placements) = (self.node(name), self.scene.placements());
        let node = self.scene.node(id).unwrap();
        Pose::new(id, node, &placements).positions(self.scene.mesh(node.surfaces[0].mesh).unwrap()).collect()
    }

    pub fn layers(&mut self, center: impl Into<Vec2>, height: f32) -> Aovs {
        self.aim(center.into(), height);
        self.renderer.read_aovs(&self.scene).wait().unwrap()
    }

    /// Radiance and coverage.
    pub fn pixels(&mut self, center: impl Into<Vec2>, height: f32) -> Vec<Vec4> {
        self.aim(center.into(), height);
        self.renderer.render(&self.scene, 4).wait().unwrap();
        assert_eq!(self.renderer.statistics().wait().unwrap().non_finite_samples, 0);
        self.renderer.read_radiance().wait().unwrap().into_iter().map(Vec4::from).collect()
    }

    pub fn mean(&mut self, center: impl Into<Vec2>, height: f32) -> Vec4 {
        self.pixels(center, height).iter().sum::<Vec4>() / (SIDE * SIDE) as f32
    }

    fn aim(&mut self, center: Vec2, height: f32) {
        let aim = |node: &mut Node| {
            node.transform = Transform::at(center.extend(10.0));
            node.camera =
                Some(Camera { projection: Projection::Orthographic { height }, ..Camera::default() });
        };
        self.scene.edit_node(self.scene.camera().unwrap(), aim).unwrap();
    }
}
