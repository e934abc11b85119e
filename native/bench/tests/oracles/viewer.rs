//! A Khronos sample, seen squarely from the front, a small square at a time.

use std::io::Write;
use std::path::Path;

use glam::{Vec2, Vec3, Vec4};
use sunfleck_bench::scenes;
use sunfleck_bench::setup::{Size, open_engine};
use sunfleck_bench::timing::time_render;
use sunfleck_engine::Engine;
use sunfleck_engine::api::{CameraDesc, Layer, Node, Projection, RenderSettings};
use sunfleck_scene::Pose;

/// Pixels across each square.
pub const SIDE: usize = 24;

pub struct Viewer {
    pub engine: Engine,
    camera: Node,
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
        let settings = scenes::settings(Size { width: SIDE as u32, height: SIDE as u32 }, 8);
        let mut engine =
            open_engine(None, RenderSettings { transparent_background: true, ..settings }).unwrap();
        let loaded =
            engine.load_scene(path.unwrap().to_str().unwrap(), Default::default(), Default::default());
        loaded.unwrap().wait(&mut engine, &|_| true).unwrap();
        engine.set_environment_color(Vec3::ONE).unwrap();
        let camera = engine.create_camera(Default::default(), Default::default()).unwrap();
        engine.set_active_camera(Some(camera)).unwrap();
        Some(Self { engine, camera })
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut RenderSettings)) {
        let mut settings = self.engine.get_render_settings().unwrap();
        change(&mut settings);
        self.engine.set_render_settings(settings).unwrap();
    }

    pub fn node(&self, name: &str) -> Node {
        self.engine.find_node(name, None).unwrap()
    }

    pub fn hide(&mut self, name: &str) {
        self.engine.set_visible(self.node(name), false).unwrap();
    }

    pub fn origin(&self, name: &str) -> Vec3 {
        self.engine.get_world_matrix(self.node(name)).unwrap().w_axis.truncate()
    }

    pub fn center(&self, name: &str) -> Vec3 {
        let vertices = self.vertices(name);
        vertices.iter().sum::<Vec3>() / vertices.len() as f32
    }

    pub fn vertices(&self, name: &str) -> Vec<Vec3> {
        let scene = self.engine.scene();
        let (id, node) = scene.nodes().find(|(_, node)| node.name == name).unwrap();
        Pose::new(id, node, &scene.placements())
            .positions(scene.mesh(node.surfaces[0].mesh).unwrap())
            .collect()
    }

    pub fn layer(&mut self, layer: Layer, center: impl Into<Vec2>, height: f32) -> Vec<Vec3> {
        self.aim(center.into(), height);
        bytemuck::pod_collect_to_vec(&self.engine.read_layer(layer).unwrap())
    }

    /// Radiance and coverage.
    pub fn pixels(&mut self, center: impl Into<Vec2>, height: f32) -> Vec<Vec4> {
        self.aim(center.into(), height);
        time_render(&mut self.engine, 4, 0).unwrap();
        assert_eq!(self.engine.get_statistics().unwrap().non_finite_samples, 0);
        bytemuck::pod_collect_to_vec(&self.engine.read_radiance().unwrap())
    }

    pub fn mean(&mut self, center: impl Into<Vec2>, height: f32) -> Vec4 {
        self.pixels(center, height).iter().sum::<Vec4>() / (SIDE * SIDE) as f32
    }

    fn aim(&mut self, center: Vec2, height: f32) {
        let desc = CameraDesc { projection: Projection::Orthographic, height, ..Default::default() };
        self.engine.set_camera(self.camera, desc).unwrap();
        self.engine.set_position(self.camera, center.extend(10.0)).unwrap();
    }
}
