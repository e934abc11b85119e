//! Ray casts against meshes, on the host, so that they wait for no frame. Edits move only boxes. Trees, skinning and
//! cuts are left until a ray reaches a node's box.

mod body;
mod mesh_tree;
mod segment;
mod surface;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use slotmap::SecondaryMap;
use sunfleck_scene::{
    Bounds, Mesh, MeshId, NodeFilter, NodeId, Placements, Revision, Scene, SectionPlane, placed_box,
};

use body::{Body, Dependency};
pub use mesh_tree::PrebuiltTrees;
use mesh_tree::{MeshTree, MeshTrees};
use segment::Segment;

use super::rays::records;
use crate::box_tree::BoxTree;
use crate::gpu_scene::{Edits, Purpose};
use crate::{Ray, RayHit, Result};

/// Fewer are not worth a thread.
const RAYS_PER_THREAD: usize = 2048;

#[derive(Default)]
pub struct RayCaster {
    synced: Option<Revision>,
    placements: Placements,
    planes: Vec<SectionPlane>,
    meshes: MeshTrees,
    bodies: SecondaryMap<NodeId, Body>,
    dependents: HashMap<Dependency, HashSet<NodeId>>,
    body_boxes: BoxTree<NodeId>,
    shape_nodes: BTreeSet<NodeId>,
    shape_boxes: BoxTree<NodeId>,
}

/// The rays that may meet a shape before any mesh. Only the GPU can tell.
#[derive(Default)]
pub struct ShapeRays {
    /// Each one's place among all that were cast.
    pub(super) indices: Vec<usize>,
    pub(super) rays: Vec<records::Ray>,
    /// Those whose shapes they may meet.
    pub(super) nodes: BTreeSet<NodeId>,
}

/// A mesh's tree, for another thread to build.
pub struct UnbuiltTree(Arc<MeshTree>, Arc<Mesh>);

impl RayCaster {
    /// The nearest mesh along each ray.
    pub fn cast(
        &mut self,
        scene: &Scene,
        rays: &[Ray],
        filter: &NodeFilter,
    ) -> Result<(Vec<Option<RayHit>>, ShapeRays)> {
        let checked = rays.iter().map(Ray::checked).collect::<Result<Vec<_>>>()?;
        self.sync(scene);
        let this = &*self;
        let cast_all = |rays: &[Ray]| Vec::from_iter(rays.iter().map(|ray| this.nearest(scene, ray, filter)));
        let hits = if rays.len() < 2 * RAYS_PER_THREAD {
            cast_all(rays)
        } else {
            // Not rayon's threads: one that builds a tree could steal a ray which waits for that same tree.
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            let shares = rays.chunks(rays.len().div_ceil(threads).max(RAYS_PER_THREAD));
            std::thread::scope(|scope| {
                let workers = Vec::from_iter(shares.map(|share| scope.spawn(|| cast_all(share))));
                let joined = workers.into_iter().map(|worker| worker.join());
                joined
                    .flat_map(|hits| hits.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .collect()
            })
        };

        let mut at_shapes = ShapeRays::default();
        for (index, ray) in checked.into_iter().enumerate().take_while(|_| !self.shape_boxes.is_empty()) {
            let end = hits[index].map_or(ray.end, |hit| hit.distance);
            let (segment, mut reaches_any) = (Segment::of(&rays[index]), false);
            self.shape_boxes.search(end.into(), segment.box_test(0.0), |id, limit| {
                if filter.accepts(scene, id, &self.placements[id]) {
                    at_shapes.nodes.insert(id);
                    reaches_any = true;
                }
                limit
            });
            at_shapes.indices.extend(reaches_any.then_some(index));
            at_shapes.rays.extend(reaches_any.then_some(records::Ray { end, ..ray }));
        }
        Ok((hits, at_shapes))
    }

    /// Those that rays into the scene would otherwise wait for.
    pub fn unbuilt_trees(&mut self, scene: &Scene) -> Vec<UnbuiltTree> {
        self.sync(scene);
        let unbuilt = |(id, tree): (MeshId, &Arc<MeshTree>)| {
            Some(UnbuiltTree(Arc::clone(tree), Arc::clone(scene.mesh(id).ok()?)))
        };
        self.meshes.iter().filter(|(_, tree)| !tree.is_built()).filter_map(unbuilt).collect()
    }

    pub fn is_in_use(&self) -> bool {
        self.synced.is_some()
    }

    pub fn adopt(&mut self, trees: PrebuiltTrees) {
        self.meshes.adopt(trees);
    }

    fn nearest(&self, scene: &Scene, ray: &Ray, filter: &NodeFilter) -> Option<RayHit> {
        let (segment, mut nearest) = (Segment::of(ray), None);
        self.body_boxes.search(segment.end, segment.box_test(0.0), |id, limit| {
            if filter.accepts(scene, id, &self.placements[id]) {
                for part in self.bodies[id].parts(scene, id, &self.placements, &self.planes) {
                    part.intersect(scene, &segment, &mut nearest);
                }
            }
            nearest.as_ref().map_or(limit, |crossing| crossing.limit())
        });
        nearest.map(|crossing| crossing.describe(&segment))
    }

    fn sync(&mut self, scene: &Scene) {
        let (last, revision) = (self.synced.take(), scene.revision());
        if last.as_ref() != Some(&revision) {
            let edits = Edits::gather(scene, last.as_ref(), &mut self.placements, Purpose::Frame);
            if edits.is_everything {
                let (placements, meshes) =
                    (std::mem::take(&mut self.placements), std::mem::take(&mut self.meshes));
                *self = Self { placements, meshes, ..Self::default() };
            }
            self.meshes.forget_replaced(scene, &edits);
            self.follow_bodies(scene, &edits);
            self.follow_shapes(scene, &edits);
            self.planes = edits.planes;
        }
        self.synced = Some(revision);
    }

    fn follow_bodies(&mut self, scene: &Scene, edits: &Edits) {
        let causes = edits
            .all_nodes()
            .map(Dependency::Joint)
            .chain(edits.meshes.iter().copied().map(Dependency::Mesh));
        let affected: BTreeSet<_> =
            causes.filter_map(|cause| self.dependents.get(&cause)).flatten().copied().collect();
        let mut boxes = Vec::new();
        // Those that are gone come first, as a new node may have the slot of one.
        let others =
            edits.nodes.iter().chain(&edits.moved).filter(|id| !affected.contains(id)).chain(&affected);
        for &id in edits.gone.iter().chain(others) {
            let (last, new) =
                (self.bodies.remove(id), Body::new(scene, id, &self.placements, &mut self.meshes));
            let [from, to] = [&last, &new].map(|body| body.as_ref().map_or(&[][..], |it| &it.dependencies));
            if from != to {
                for dependency in from {
                    if self
                        .dependents
                        .get_mut(dependency)
                        .is_some_and(|ids| ids.remove(&id) && ids.is_empty())
                    {
                        self.dependents.remove(dependency);
                    }
                }
                to.iter()
                    .for_each(|&dependency| _ = self.dependents.entry(dependency).or_default().insert(id));
            }
            if last.is_some() || new.is_some() {
                boxes.push((id, new.as_ref().map_or(Bounds::EMPTY, |body| body.bounds)));
            }
            self.bodies.extend(new.map(|body| (id, body)));
        }
        self.body_boxes.update(boxes);
    }

    fn follow_shapes(&mut self, scene: &Scene, edits: &Edits) {
        if !scene.has_shapes() && self.shape_nodes.is_empty() {
            return;
        }
        let reshaped = Vec::from_iter(self.shape_nodes.iter().copied().take_while(|_| edits.has_shapes));
        let boxes = edits.all_nodes().chain(reshaped).filter_map(|id| {
            let shape = scene.node(id).ok().and_then(|node| scene.shape(node.shape?).ok());
            let Some((shape, placement)) =
                shape.zip(self.placements.get(id).filter(|it| it.meets_ray_casts()))
            else {
                return self.shape_nodes.remove(&id).then_some((id, Bounds::EMPTY));
            };
            self.shape_nodes.insert(id);
            Some((id, placed_box(&shape.extent(shape.root()).bounds(0.0), &placement.world_from_node)))
        });
        self.shape_boxes.update(boxes);
    }
}

impl ShapeRays {
    /// For a dry run.
    pub(crate) fn any() -> Self {
        Self { indices: vec![0], rays: vec![records::Ray::default()], nodes: BTreeSet::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }
}

impl UnbuiltTree {
    pub fn build(&self) {
        self.0.tree(&self.1);
    }
}
