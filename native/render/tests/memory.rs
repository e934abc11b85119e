//! Memory stays flat while things come and go. It is alone in its process, as it counts every allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;
use sunfleck_engine::Wait;
use sunfleck_render::{Gpu, Mode, RenderSettings, Renderer};
use sunfleck_scene::{
    Environment, Light, LightKind, Material, MaterialId, Mesh, MeshId, Node, NodeId, Scene, Texture,
    TextureId, TextureSlot, TextureUse, Transform,
};

static HELD: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: both calls go straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Thing(NodeId, MeshId, MaterialId, TextureId);

impl Thing {
    /// Sizes vary, so that freed ranges do not simply fit the next.
    fn add(scene: &mut Scene, number: u32) -> Self {
        let side = 1 + number % 5;
        let pixels = vec![[number as u8, 0, 0, 255]; (side * side) as usize];
        let texture = scene.add_texture(Texture { width: side, height: side, pixels }).unwrap();
        let textures = [(TextureSlot::BaseColor, TextureUse::new(texture))].into();
        let material = scene.add_material(Material { textures, ..Material::matte(Vec3::ONE) }).unwrap();
        let mesh = scene.add_mesh(Mesh::sphere(1.0, 4 + number % 8).unwrap()).unwrap();
        let node = Node {
            light: Some(Light::new(LightKind::Point { radius: 0.0 }, Vec3::ONE, 1.0)),
            ..Node::with_surface(mesh, material, Transform::at(Vec3::X * (number % 10) as f32))
        };
        Self(scene.add_node(node, None).unwrap(), mesh, material, texture)
    }

    fn remove(self, scene: &mut Scene) {
        scene.remove_node(self.0).unwrap();
        scene.remove_mesh(self.1).unwrap();
        scene.remove_material(self.2).unwrap();
        scene.remove_texture(self.3).unwrap();
    }
}

#[test]
fn ten_thousand_frames_of_making_and_destroying_leave_memory_flat() {
    let mut renderer = Renderer::new(Gpu::new(&Default::default()).unwrap()).unwrap();
    renderer.set_settings(RenderSettings { width: 4, height: 4, bounces: 1, ..Default::default() }).unwrap();
    let mut scene = Scene::default();
    scene.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();
    let mut things: VecDeque<_> = (0..4).map(|number| Thing::add(&mut scene, number)).collect();

    let mut thousand_frames = || {
        for frame in 0..1000 {
            things.pop_front().unwrap().remove(&mut scene);
            things.push_back(Thing::add(&mut scene, frame));
            renderer.set_mode(if frame % 500 < 20 { Mode::Realtime } else { Mode::Raster });
            renderer.frame(&scene).wait().unwrap();
            if frame % 50 == 0 {
                renderer.render(&scene, 1).wait().unwrap();
            }
        }
        renderer.gpu().idle().wait().unwrap();
        let gpu_bytes = renderer.statistics().wait().unwrap().gpu_bytes;
        (HELD.load(Ordering::Relaxed) as u64, gpu_bytes)
    };
    let readings: Vec<_> = (0..10).map(|_| thousand_frames()).collect();
    println!("bytes on the host and on the GPU after each thousand frames: {readings:?}");
    // A leak of 8 bytes a frame would show.
    let ((host, gpu), (last_host, last_gpu)) = (readings[1], readings[9]);
    assert!(gpu > 0 && last_host < host + 64_000 && last_gpu < gpu + 64_000, "{readings:?}");
}
