//! All that rays can hit, with its materials. What an edit names is derived anew and compared with what was there,
//! so an edit that changes nothing visible restarts nothing.

use std::collections::{BTreeSet, HashMap};

use sunfleck_scene::{Bounds, Material, MaterialId, NodeId, Placements, Scene, TextureId, Tint};

use super::enclosures::Filling;
use super::lights::Emission;
use super::shapes::Shapes;
use super::{CrowdGeometry, Edits, Geometry, Instance, Instances, Materials};
use crate::Result;
use crate::gpu::{Bindings, Define, Gpu, PassList, ShaderDefines, TableHeap};

pub struct Surfaces {
    pub geometry: Geometry,
    pub instances: Instances,
    pub materials: Materials,
    pub shapes: Shapes,
    pub crowd: Option<CrowdGeometry>,
    /// Counts the crowd's changes.
    pub crowd_serial: u32,
    /// The greatest radiance that a material emits.
    pub brightest: f32,
    /// What the materials were last synced with.
    crowd_material: Option<Material>,
    particle_textures: BTreeSet<TextureId>,
    material_defines: ShaderDefines,
    /// Of the materials that meshes show.
    traits: HashMap<Option<MaterialId>, MaterialTraits>,
    shape_nodes: BTreeSet<NodeId>,
}

/// All that an instance's record, its light and its enclosure take from its material.
#[derive(PartialEq)]
struct MaterialTraits {
    index: u32,
    instance_flags: u32,
    is_unlit: bool,
    is_clay: bool,
    emission: Option<Emission>,
    filling: Option<Filling>,
}

#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub poses: bool,
    /// `None` if they were not looked at.
    pub materials: Option<bool>,
    pub shapes: bool,
    /// The shapes' instances were written anew.
    pub procedural: bool,
}

impl Surfaces {
    pub fn new(gpu: &Gpu, heap: &TableHeap) -> Result<Self> {
        Ok(Self {
            geometry: Geometry::new(gpu, heap)?,
            instances: Instances::new(gpu, heap)?,
            materials: Materials::new(gpu, heap)?,
            shapes: Shapes::new(gpu, heap)?,
            crowd: None,
            crowd_serial: 0,
            brightest: 0.0,
            crowd_material: None,
            particle_textures: BTreeSet::new(),
            material_defines: ShaderDefines::default(),
            traits: HashMap::new(),
            shape_nodes: BTreeSet::new(),
        })
    }

    /// The instances' records are left to be uploaded.
    pub fn sync(
        &mut self,
        passes: &mut PassList,
        scene: &Scene,
        placements: &Placements,
        edits: &Edits,
        clay: Option<f32>,
    ) -> Result<Changes> {
        let last_slot_count = self.instances.slot_count();
        let poses = self.instances.place(passes, scene, placements, edits, &mut self.geometry)?;
        // What a shape is made of decides how it is cut into pieces.
        let has_shapes =
            self.follow_shape_nodes(scene, edits) || edits.has_materials && !self.shape_nodes.is_empty();
        let mut shapes = has_shapes
            && self.shapes.place(&passes.gpu, scene, placements, &self.shape_nodes, &edits.planes)?;

        let of_crowd = self.crowd.as_ref().map(|crowd| &crowd.material);
        let particle_textures = BTreeSet::from_iter(scene.particle_textures());
        let has_materials = std::mem::take(&mut self.instances.material_users.have_keys_changed)
            || edits.has_materials
            || has_shapes
            || particle_textures != self.particle_textures
            || of_crowd != self.crowd_material.as_ref();
        self.particle_textures = particle_textures;
        let materials = has_materials.then(|| self.sync_materials(&passes.gpu, scene, clay)).transpose()?;

        let has_procedural = has_materials || self.instances.slot_count() != last_slot_count;
        if has_procedural {
            shapes |= self.shapes.upload(passes, &self.materials, self.instances.slot_count())?;
        }
        // All of a crowd's proxies share one last instance.
        let crowd = self
            .materials
            .crowd_index
            .map(|material| (Instance::of_crowd(material, self.crowd_serial), Tint::NONE));
        let procedural = (has_procedural || crowd.is_some())
            .then(|| self.shapes.instances.iter().copied().chain(crowd).collect());
        self.instances.write_records(&self.materials, edits.is_everything, procedural);
        Ok(Changes { poses, materials, shapes, procedural: has_procedural })
    }

    /// What a material that a mesh shows emits.
    pub fn emission(&self, material: Option<MaterialId>) -> Option<&Emission> {
        self.traits.get(&material)?.emission.as_ref()
    }

    /// Returns whether any shape may differ.
    fn follow_shape_nodes(&mut self, scene: &Scene, edits: &Edits) -> bool {
        let mut has_edits = edits.has_shapes;
        for id in edits.nodes_for(|id| self.shape_nodes.contains(&id)) {
            let has_shape = scene.node(id).is_ok_and(|node| node.shape.is_some());
            has_edits |= has_shape || self.shape_nodes.remove(&id);
            self.shape_nodes.extend(has_shape.then_some(id));
        }
        has_edits
    }

    /// Also lists as changed the instances that a material's change matters to.
    fn sync_materials(&mut self, gpu: &Gpu, scene: &Scene, clay: Option<f32>) -> Result<bool> {
        self.crowd_material = self.crowd.as_ref().map(|crowd| crowd.material.clone());
        let users = &self.instances.material_users;
        let used = users.keys().chain(self.shapes.materials());
        let changed = self.materials.sync(
            gpu,
            scene,
            used,
            self.crowd_material.as_ref(),
            &self.particle_textures,
            clay,
        )?;
        self.material_defines = self.materials.defines();
        self.brightest = self.materials.iter().map(|it| it.emission().max_element()).fold(0.0, f32::max);

        let last = std::mem::take(&mut self.traits);
        for id in users.keys() {
            let used = self.materials.find(id);
            let traits = MaterialTraits {
                index: used.index,
                instance_flags: used.instance_flags,
                is_unlit: used.material.unlit,
                is_clay: used.is_clay,
                emission: Emission::of(scene, &used.material)?,
                filling: (used.instance_flags & Instance::SOLID != 0).then(|| Filling::of(&used.material)),
            };
            if last.get(&id) != Some(&traits) {
                self.instances.changes.slots.extend(users.of(id));
            }
            self.traits.insert(id, traits);
        }
        Ok(changed)
    }

    pub fn bounds(&self) -> Bounds {
        self.crowd.iter().fold(self.instances.bounds().union(self.shapes.bounds), |bounds, crowd| {
            bounds.union(crowd.bounds)
        })
    }

    /// The node that an instance belongs to. A crowd's has none.
    pub fn node(&self, instance: u32) -> Option<NodeId> {
        self.instances.get(instance).map(|placed| placed.node).or_else(|| self.shapes.node(instance))
    }

    pub fn defines(&self) -> ShaderDefines {
        let (crowd, shapes) = (self.crowd.is_some(), !self.shapes.instances.is_empty());
        (self.material_defines.union(self.instances.defines))
            .with(Define::Crowd, crowd)
            .with(Define::Shapes, shapes)
            .with(Define::WarpedShapes, shapes && self.shapes.have_warps())
            .with(Define::Procedural, crowd || shapes)
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        if let Some(crowd) = &self.crowd {
            let last_instance = self.instances.records.values().len() as u32 - 1;
            bindings.import(&crowd.bindings).uniform("proxy_instance", &last_instance);
        }
        self.geometry.bind(bindings);
        self.shapes.bind(bindings);
        self.materials.bind(bindings);
        self.instances.tints.bind(bindings);
        bindings.read("instances", &self.instances.records);
    }
}
