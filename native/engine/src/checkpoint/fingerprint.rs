//! Tells whether two renders are of one picture.

use std::fmt::Debug;

use bytemuck::cast_slice;
use sunfleck_render::RenderSettings;
use sunfleck_scene::{EnvironmentSource, Mesh, Node, Scene};
use xxhash_rust::xxh3::Xxh3;

struct Hasher(Xxh3);

impl Hasher {
    /// Small things go in as `Debug` prints them, so that a field that is added later cannot be missed.
    fn value(&mut self, value: impl Debug) {
        self.bulk(format!("{value:?}").as_bytes());
    }

    /// Only the fields that differ from their defaults, so that adding a field leaves old fingerprints valid.
    fn changes<T: Debug + Default>(&mut self, value: &T) {
        let fields = |value: &T| {
            let mut fields = vec![String::new()];
            for line in format!("{value:#?}").lines().filter_map(|line| line.strip_prefix("    ")) {
                if line.starts_with(char::is_alphabetic) {
                    fields.push(String::new());
                }
                fields.last_mut().into_iter().for_each(|field| *field += line.trim_start());
            }
            fields
        };
        let changed =
            fields(value).into_iter().zip(fields(&T::default())).filter(|(field, usual)| field != usual);
        self.value(Vec::from_iter(changed.map(|(field, _)| field)));
    }

    fn bulk<T: bytemuck::Pod>(&mut self, values: &[T]) {
        self.0.update(&(values.len() as u64).to_le_bytes());
        self.0.update(cast_slice(values));
    }

    fn mesh(
        &mut self,
        Mesh { positions, triangles, normals, tangents, uvs, colors, joints, weights, morph_targets }: &Mesh,
    ) {
        let displacements =
            morph_targets.iter().flat_map(|target| [&target.positions, &target.normals, &target.tangents]);
        [positions, normals].into_iter().chain(displacements).for_each(|vectors| self.bulk(vectors));
        [tangents, colors, weights].into_iter().for_each(|vectors| self.bulk(vectors));
        uvs.iter().for_each(|set| self.bulk(set));
        self.bulk(triangles);
        self.bulk(joints);
    }
}

pub(crate) fn of_scene(scene: &Scene) -> u64 {
    let mut hasher = Hasher(Xxh3::new());
    // An instance is named after its file, which another machine may call something else.
    scene.nodes().for_each(|(id, node)| {
        hasher.value((id, scene.parent(id).ok()));
        hasher.changes(&Node { name: String::new(), ..node.clone() });
    });
    for (id, material) in scene.materials() {
        hasher.value(id);
        hasher.changes(material);
    }
    scene.nodes().filter_map(|(_, node)| node.shape).for_each(|id| hasher.value(scene.shape(id)));
    scene.meshes().for_each(|(_, mesh)| hasher.mesh(mesh));
    for (_, texture) in scene.textures() {
        hasher.value(texture.width);
        hasher.bulk(&texture.pixels);
    }
    hasher.value(scene.camera());
    match scene.environment().map(|environment| (environment, &environment.source)) {
        Some((environment, EnvironmentSource::Panorama(panorama))) => {
            hasher.value((environment.intensity, environment.rotation, panorama.width));
            hasher.bulk(&panorama.pixels);
        }
        other => hasher.value(other),
    }
    hasher.0.digest()
}

/// Leaves out the settings that only say which samples are taken, and by what means.
pub(crate) fn of_picture(scene: u64, settings: RenderSettings) -> u64 {
    let RenderSettings { first_sample, tracer, pipeline, wavefront_bytes, .. } = RenderSettings::default();
    let settings = RenderSettings { first_sample, tracer, pipeline, wavefront_bytes, ..settings };
    let mut hasher = Hasher(Xxh3::with_seed(scene));
    hasher.changes(&settings);
    hasher.0.digest()
}
