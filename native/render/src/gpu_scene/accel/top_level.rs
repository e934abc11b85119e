//! The tree over placed trees. It is refitted as things move, and rebuilt once they have strayed far.

use glam::{Vec3, Vec4};
use obvhs::aabb::Aabb;
use sunfleck_scene::Bounds;

use super::node::BvhNode;
use super::tree::{Built, BvhPools, StoredNodes};
use crate::Result;
use crate::gpu::{Bindings, Gpu, TableHeap, shader_struct};
use crate::gpu_scene::storage::SyncedArray;
use crate::gpu_scene::{NONE, Rows};

shader_struct! { "trace/bvh_layout",
    pub struct BvhPlacement {
        pub object_from_world: Rows,
        pub root: u32,
        pub instance: u32,
        pub flags: u32,
        pub _padding: u32,
    }
}

#[derive(Clone, Copy)]
struct Leaf {
    /// Its place in the list that the tree was built from.
    index: usize,
    instance: u32,
    built_at: Vec3,
    /// Its number among the nodes, where it leaves a gap.
    place: usize,
}

pub struct TopLevel {
    /// `None` while nothing is placed.
    pub nodes: Option<StoredNodes>,
    leaves: Vec<Leaf>,
    placements: SyncedArray<BvhPlacement>,
    boxes: SyncedArray<[Vec4; 2]>,
}

impl TopLevel {
    pub fn new(heap: &TableHeap) -> Self {
        Self {
            nodes: None,
            leaves: Vec::new(),
            placements: SyncedArray::new(heap.table("the tracer's instances")),
            boxes: SyncedArray::new(heap.table("the tracer's instance boxes")),
        }
    }

    /// Returns whether the nodes need a refit.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        pools: &mut BvhPools,
        placed: &[(BvhPlacement, Bounds)],
    ) -> Result<bool> {
        let boxes: Vec<_> = placed.iter().map(|(_, bounds)| padded(bounds)).collect();
        let same = placed.len() == self.leaves.len()
            && self.leaves.iter().all(|leaf| placed[leaf.index].0.instance == leaf.instance);
        let rebuild = !same || self.has_strayed(&boxes);
        if rebuild {
            self.rebuild(gpu, pools, placed, &boxes)?;
        }
        let count = self.nodes.as_ref().map_or(0, |nodes| nodes.slice.count() as usize);
        let (mut placements, mut corners) =
            (vec![BvhPlacement::default(); count], vec![[Vec4::ZERO; 2]; count]);
        for &Leaf { index, place, .. } in &self.leaves {
            placements[place] = placed[index].0;
            corners[place] = [boxes[index].min, boxes[index].max].map(|corner| corner.extend(0.0));
        }
        self.placements.set(gpu, placements)?;
        Ok(self.boxes.set(gpu, corners)? && !rebuild)
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings
            .uniform("top_root", &self.nodes.as_ref().map_or(NONE, |nodes| nodes.slice.first()))
            .read("bvh_placements", &self.placements)
            .read("placement_boxes", &self.boxes);
    }

    fn rebuild(
        &mut self,
        gpu: &Gpu,
        pools: &mut BvhPools,
        placed: &[(BvhPlacement, Bounds)],
        boxes: &[Aabb],
    ) -> Result<()> {
        (self.nodes, self.leaves) = (None, Vec::new());
        if placed.is_empty() {
            return Ok(());
        }
        let leaves = placed.iter().enumerate().map(|(index, (placement, bounds))| Leaf {
            index,
            instance: placement.instance,
            built_at: bounds.center(),
            place: 0,
        });
        let mut built = Built::over_boxes(&leaves.collect::<Vec<_>>(), boxes);
        let count = built.nodes.len() + built.items.len();
        self.nodes =
            Some(StoredNodes::new(gpu, &mut pools.nodes, count, |first| number_together(&mut built, first))?);
        self.leaves = built.items;
        Ok(())
    }

    /// Neighbours in the leaves were neighbours in space. Once they are twice as far apart, boxes overlap badly.
    fn has_strayed(&self, boxes: &[Aabb]) -> bool {
        let gaps = self.leaves.windows(2).map(|pair| {
            let (first, second) = (&boxes[pair[0].index], &boxes[pair[1].index]);
            let built = pair[0].built_at.distance(pair[1].built_at) + first.diagonal().max_element();
            first.center().distance(second.center()) / built.max(1e-20)
        });
        gaps.sum::<f32>() > 2.0 * self.leaves.len() as f32
    }
}

/// Gives each node's inner children and leaves one run of numbers, so that rays take both kinds in order of distance.
fn number_together(built: &mut Built<Leaf>, first: u32) -> Vec<BvhNode> {
    let mut nodes = vec![BvhNode::default()];
    let mut pending = vec![(0, &built.nodes[0])];
    while let Some((place, node)) = pending.pop() {
        nodes[place] = BvhNode::over_placements(node, first + nodes.len() as u32);
        for slot in (0..8).filter(|&slot| !node.is_child_empty(slot)) {
            if node.is_leaf(slot) {
                built.items[node.child_primitives(slot).0 as usize].place = nodes.len();
            } else {
                pending.push((nodes.len(), &built.nodes[node.child_node_index(slot) as usize]));
            }
            nodes.push(BvhNode::default());
        }
    }
    nodes
}

/// With room for the rounding of a ray's transform.
fn padded(bounds: &Bounds) -> Aabb {
    let margin = bounds.min.abs().max(bounds.max.abs()) * 1e-6 + bounds.size().max_element() * 1e-6;
    Aabb::new((bounds.min - margin).into(), (bounds.max + margin).into())
}
