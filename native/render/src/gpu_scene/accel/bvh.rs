//! The compute tracer's trees: the merged one, one per other mesh, one per deformed instance, and the top level.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;
use sunfleck_scene::Bounds;

use super::Accelerator;
use super::merged::{Merged, candidates};
use super::top_level::{BvhPlacement, TopLevel};
use super::tree::{Built, BvhPools, PackedTriangle, StoredTree, triangles_at};
use crate::Result;
use crate::gpu::{
    Bindings, Constant, Define, Gpu, GrowingBuffer, PassList, Shader, ShaderDefines, TableHeap, threads,
};
use crate::gpu_scene::storage::SyncedArray;
use crate::gpu_scene::{Instances, MeshInstance, PerMesh, Surfaces, rows};

const LEAST_STACK_DEPTH: u32 = 16;

pub struct Bvh {
    pools: BvhPools,
    merged: Merged,
    rigid: PerMesh<StoredTree>,
    /// By the instance's serial.
    deformed: BTreeMap<u32, StoredTree>,
    /// By serial, for instances that have not moved: working these out is too slow to do in every frame.
    tight_bounds: HashMap<u32, Bounds>,
    top: TopLevel,
    refit_order: SyncedArray<u32>,
    /// It only grows, as each new size compiles the shaders again.
    stack_depth: u32,
}

impl Bvh {
    pub fn new(gpu: &Gpu, heap: &TableHeap) -> Result<Self> {
        let mut pools = BvhPools::new(gpu)?;
        Ok(Self {
            merged: Merged::new(gpu, &mut pools)?,
            pools,
            rigid: PerMesh::default(),
            deformed: BTreeMap::new(),
            tight_bounds: HashMap::new(),
            top: TopLevel::new(heap),
            refit_order: SyncedArray::new(GrowingBuffer::new(gpu, "the tracer's refit order")?),
            stack_depth: LEAST_STACK_DEPTH,
        })
    }

    /// What the first update will most likely lead to, if that can be told without building.
    pub fn likely_defines(instances: &Instances) -> Option<ShaderDefines> {
        let all_merge = candidates(instances).len() == instances.iter().count();
        all_merge.then(|| ShaderDefines::default().with_constant(Constant::StackDepth, LEAST_STACK_DEPTH))
    }

    fn tree_of(&self, placed: &MeshInstance) -> Option<&StoredTree> {
        if placed.deformation.is_some() {
            self.deformed.get(&placed.serial)
        } else {
            self.rigid.get(&placed.mesh)
        }
    }

    fn build_missing(&mut self, gpu: &Gpu, unmerged: &[(u32, &MeshInstance)]) -> Result<()> {
        self.rigid.forget_dropped();
        let deformed = unmerged.iter().filter(|(_, placed)| placed.deformation.is_some());
        let alive: HashSet<_> = deformed.map(|(_, placed)| placed.serial).collect();
        self.deformed.retain(|serial, _| alive.contains(serial));

        let mut meshes = HashSet::new();
        let missing = unmerged.iter().filter(|(_, placed)| {
            self.tree_of(placed).is_none()
                && (placed.deformation.is_some() || meshes.insert(Arc::as_ptr(&placed.mesh)))
        });
        let missing: Vec<_> = missing.collect();
        let built: Vec<_> = missing.par_iter().map(|&&(slot, placed)| build(slot, placed)).collect();
        for (&(_, placed), built) in missing.into_iter().zip(built) {
            let tree = self.pools.store(gpu, &built)?;
            if placed.deformation.is_some() {
                self.deformed.insert(placed.serial, tree);
            } else {
                self.rigid.get_or_make(&placed.mesh, || Ok(tree))?;
            }
        }
        Ok(())
    }

    fn place(&mut self, gpu: &Gpu, instances: &Instances, unmerged: &[(u32, &MeshInstance)]) -> Result<bool> {
        let (mut deepest, mut tight_bounds) = (0, HashMap::new());
        let placements = unmerged.iter().map(|&(slot, placed)| {
            let StoredTree { nodes, hull, .. } = self.tree_of(placed).expect("missing trees were built");
            let mut bounds = placed.bounds();
            if !placed.moved && placed.deformation.is_none() {
                let parts = hull.iter().map(|part| part.transformed(&placed.world_from_object));
                bounds = self
                    .tight_bounds
                    .get(&placed.serial)
                    .copied()
                    .or_else(|| parts.reduce(Bounds::union))
                    .unwrap_or(bounds);
                tight_bounds.insert(placed.serial, bounds);
            }
            deepest = nodes.depth().max(deepest);
            let placement = BvhPlacement {
                object_from_world: rows(&placed.world_from_object.inverse()),
                root: nodes.slice.first(),
                instance: slot,
                flags: instances.record(slot).flags,
                _padding: 0,
            };
            (placement, bounds)
        });
        let placements: Vec<_> = placements.collect();
        self.tight_bounds = tight_bounds;
        let moved = self.top.update(gpu, &mut self.pools, &placements)?;
        // A level leaves one group behind. So does a top-level leaf, and the top's root waits below the merged tree.
        let two_levels = self.top.nodes.as_ref().map_or(0, |top| top.depth() + 1 + deepest);
        self.stack_depth =
            self.stack_depth.max(two_levels.max(self.merged.tree.nodes.depth() + 1).next_multiple_of(8));
        Ok(moved)
    }

    /// One dispatch a level serves all trees. The top level's boxes come from the host, so it need not wait.
    fn refit(&mut self, passes: &mut PassList, surfaces: &Surfaces, top_moved: bool) -> Result<()> {
        let trees = self
            .deformed
            .values()
            .map(|tree| &tree.nodes)
            .chain(self.top.nodes.as_ref().filter(|_| top_moved));
        let mut levels: Vec<Vec<u32>> = Vec::new();
        for tree in trees {
            levels.resize(levels.len().max(tree.levels.len()), Vec::new());
            levels.iter_mut().zip(&tree.levels).for_each(|(all, of_tree)| all.extend(of_tree));
        }
        levels.reverse();
        self.refit_order.set(&passes.gpu, levels.concat())?;

        let mut first = 0;
        for count in levels.iter().map(|level| level.len() as u32) {
            let pass = passes.compute(Shader::new("build/refit", "refit"), threads(count));
            surfaces.bind(pass);
            self.top.bind(pass);
            pass.uniform("span", &[first, count])
                .read("refit_order", &self.refit_order)
                .write("refitted_nodes", &self.pools.nodes)
                .write("refitted_triangles", &self.pools.triangles);
            first += count;
        }
        Ok(())
    }
}

impl Accelerator for Bvh {
    fn update(&mut self, passes: &mut PassList, surfaces: &Surfaces) -> Result<()> {
        let gpu = passes.gpu.clone();
        let instances = &surfaces.instances;
        let restamp = self.merged.update(&gpu, &mut self.pools, instances)?;
        let unmerged: Vec<_> = instances.iter().filter(|&(slot, _)| !self.merged.holds(slot)).collect();
        self.build_missing(&gpu, &unmerged)?;
        let top_moved = self.place(&gpu, instances, &unmerged)?;
        if restamp {
            self.merged.restamp(passes, &self.pools);
        }
        self.refit(passes, surfaces, top_moved)
    }

    fn defines(&self) -> ShaderDefines {
        ShaderDefines::default()
            .with(Define::Instancing, self.top.nodes.is_some())
            .with_constant(Constant::StackDepth, self.stack_depth)
    }

    fn bind(&self, bindings: &mut Bindings) {
        self.top.bind(bindings);
        bindings
            .uniform("merged_root", &self.merged.tree.nodes.slice.first())
            .read("bvh_nodes", &self.pools.nodes)
            .read("bvh_triangles", &self.pools.triangles);
    }
}

fn build(slot: u32, placed: &MeshInstance) -> Built<PackedTriangle> {
    let mesh = &placed.mesh.source;
    let posed = placed.deformation.is_some().then(|| placed.world_positions());
    let positions = posed.as_ref().unwrap_or(&mesh.positions);
    Built::over_triangles(triangles_at(positions, &mesh.triangles, slot, 0), posed.is_none())
}
