//! All that rays can hit, with its materials. It is derived anew after each edit and compared with the last one, so
//! only differences are uploaded, and an edit that changes nothing visible restarts nothing.

use slotmap::SecondaryMap;
use sunfleck_scene::{Bounds, NodeId, Placement, Scene};

use super::shapes::Shapes;
use super::{CrowdGeometry, Geometry, Instance, Instances, Materials, NONE};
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
}

#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// Something came, went, moved or took another pose or material.
    pub instances: bool,
    pub materials: bool,
    pub shapes: bool,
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
        })
    }

    pub fn sync(
        &mut self,
        passes: &mut PassList,
        scene: &Scene,
        placements: &SecondaryMap<NodeId, Placement>,
        clay: Option<f32>,
    ) -> Result<Changes> {
        self.geometry.forget_replaced(scene);
        let posed = self.instances.place(passes, scene, placements, &mut self.geometry)?;
        let reshaped = self.shapes.place(&passes.gpu, scene, placements)?;
        let used = self.instances.iter().map(|(_, placed)| placed.material).chain(self.shapes.materials());
        let of_crowd = self.crowd.as_ref().map(|crowd| &crowd.material);
        let materials = self.materials.sync(&passes.gpu, scene, used, of_crowd, clay)?;
        let shapes = self.shapes.upload(passes, &self.materials, self.instances.slot_count())? | reshaped;
        // All of a crowd's proxies share one last instance.
        let crowd =
            self.materials.crowd_index.map(|material| Instance::of_crowd(material, self.crowd_serial));
        let procedural = self.shapes.instances.iter().copied().chain(crowd);
        let instances = self.instances.upload(&passes.gpu, &self.materials, placements, procedural)? | posed;
        Ok(Changes { instances, materials, shapes })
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
        let extras = self.instances.iter().any(|(slot, _)| self.instances.record(slot).first_extra != NONE);
        let (crowd, shapes) = (self.crowd.is_some(), !self.shapes.instances.is_empty());
        let defines = self.materials.defines().with(Define::VertexExtras, extras);
        defines
            .with(Define::RayMasks, self.instances.records.values().iter().any(|it| it.hidden_from != 0))
            .with(Define::Crowd, crowd)
            .with(Define::Shapes, shapes)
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
        bindings.read("instances", &self.instances.records);
    }
}
