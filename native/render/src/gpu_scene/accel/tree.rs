//! Building 8-wide trees with `obvhs`, and storing them.

use std::time::Duration;

use glam::{UVec2, UVec4, Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::bvh2::reinsertion::ReinsertionOptimizer;
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::cwbvh::bvh2_to_cwbvh::bvh2_to_cwbvh;
use obvhs::cwbvh::node::CwBvhNode;
use obvhs::ploc::PlocBuilder;
use obvhs::splits::split_aabbs_preset;
use obvhs::test_util::sampling::hash_noise;
use obvhs::triangle::Triangle;
use obvhs::{BvhBuildParams, cwbvh::CwBvh};
use sunfleck_scene::Bounds;

use super::node::{BvhNode, packed};
use crate::Result;
use crate::gpu::{Gpu, GrowingBuffer, shader_struct};
use crate::gpu_scene::storage::{BufferSlice, Pool};

shader_struct! { "trace/bvh_layout",
    pub struct PackedTriangle {
        corner_and_index: UVec4,
        first_edge_and_instance: UVec4,
        second_edge_and_size: UVec4,
    }
}

/// A mesh's triangles, with its vertices at `positions`.
pub fn triangles_at<'a>(
    positions: &'a [Vec3],
    triangles: &'a [[u32; 3]],
    instance: u32,
    flags: u32,
) -> impl Iterator<Item = (PackedTriangle, Triangle)> + 'a {
    (0..).zip(triangles).map(move |(index, corners)| {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        let (first_edge, second_edge) = (b - a, c - a);
        let size_and_flags = ((first_edge.length() + second_edge.length()).to_bits() & !0xff) | flags;
        let record = PackedTriangle {
            corner_and_index: packed(a, index),
            first_edge_and_instance: packed(first_edge, instance),
            second_edge_and_size: packed(second_edge, size_and_flags),
        };
        (record, Triangle { v0: a.into(), v1: b.into(), v2: c.into() })
    })
}

/// A tree on the host, numbered from 0.
pub struct Built<T> {
    pub nodes: Vec<CwBvhNode>,
    /// In the order of the leaves.
    pub items: Vec<T>,
}

impl<T: Copy> Built<T> {
    fn new(tree: CwBvh, items: &[T]) -> Self {
        // A node without children, so that even an empty tree has a root.
        let nodes = if items.is_empty() { vec![CwBvhNode::default()] } else { tree.nodes };
        Self { nodes, items: tree.primitive_indices.iter().map(|&index| items[index as usize]).collect() }
    }

    /// One item a leaf, for items that are costly to test.
    pub fn over_boxes(items: &[T], boxes: &[Aabb]) -> Self {
        let parameters = BvhBuildParams {
            // It would double a build that moving instances repeat, and spares rays no visits.
            reinsertion_batch_ratio: 0.0,
            max_prims_per_leaf: 1,
            ..BvhBuildParams::fast_build()
        };
        Self::new(build_cwbvh(&without_ties(boxes), parameters, &mut Duration::default()), items)
    }

    /// The boxes that many levels below a node, and those of any leaves above.
    fn hull(&self, index: u32, levels: u32) -> Vec<Bounds> {
        let node = &self.nodes[index as usize];
        let children = (0..8).filter(|&slot| !node.is_child_empty(slot));
        let boxes = children.flat_map(|slot| match node.child_aabb(slot) {
            _ if levels > 1 && !node.is_leaf(slot) => self.hull(node.child_node_index(slot), levels - 1),
            Aabb { min, max } => vec![Bounds { min: min.into(), max: max.into() }],
        });
        boxes.collect()
    }
}

impl Built<PackedTriangle> {
    /// With `rigid`, long triangles are split over several leaves, which a refit could not follow.
    pub fn over_triangles(
        triangles: impl IntoIterator<Item = (PackedTriangle, Triangle)>,
        rigid: bool,
    ) -> Self {
        let (items, triangles): (Vec<_>, Vec<_>) = triangles.into_iter().unzip();
        let mut boxes: Vec<_> = triangles.iter().map(Triangle::aabb).collect();
        let mut indices: Vec<_> = (0..items.len() as u32).collect();
        if rigid {
            let areas = || boxes.iter().map(Aabb::half_area);
            let (mean, largest) = (areas().sum::<f32>() / boxes.len() as f32, areas().fold(0.0, f32::max));
            split_aabbs_preset(&mut boxes, &mut indices, &triangles, mean, largest);
        }
        let (boxes, quality) = (without_ties(&boxes), BvhBuildParams::slow_build());
        let mut binary = PlocBuilder::with_capacity(boxes.len()).build(
            quality.ploc_search_distance,
            &boxes,
            indices,
            quality.sort_precision,
            quality.search_depth_threshold,
        );
        binary.uses_spatial_splits = rigid;
        ReinsertionOptimizer::default().run(&mut binary, quality.reinsertion_batch_ratio, None);
        Self::new(bvh2_to_cwbvh(&binary, 3, true, false), &items)
    }
}

/// Widens each box by a thousandth, split between its sides at random. Among equal boxes the builder finds
/// one pair in a round, so a file with thousands of coincident triangles would take minutes.
fn without_ties(boxes: &[Aabb]) -> Vec<Aabb> {
    let typical = boxes.iter().map(|each| each.diagonal().max_element() / boxes.len() as f32).sum::<f32>();
    let widen = |(index, each): (u32, &Aabb)| {
        let share = Vec3A::from([0, 1, 2].map(|axis| hash_noise(UVec2::new(index, axis), 0)));
        let size = if each.min == each.max { Vec3A::splat(typical.max(1e-10)) } else { each.diagonal() };
        Aabb::new(each.min - 1e-3 * size * share, each.max + 1e-3 * size * (1.0 - share))
    };
    (0..).zip(boxes).map(widen).collect()
}

pub struct StoredNodes {
    /// The root comes first.
    pub slice: BufferSlice,
    /// The nodes at each distance from the root.
    pub levels: Vec<Vec<u32>>,
}

impl StoredNodes {
    /// `nodes` makes them, given where the first will be.
    pub fn new(
        gpu: &Gpu,
        pool: &mut Pool<BvhNode>,
        count: usize,
        nodes: impl FnOnce(u32) -> Vec<BvhNode>,
    ) -> Result<Self> {
        let slice = pool.allocate(gpu, count)?;
        let (first, nodes) = (slice.first(), nodes(slice.first()));
        pool.write(gpu, &slice, &nodes)?;
        let below = |level: &Vec<u32>| {
            let children = level.iter().flat_map(|&index| nodes[(index - first) as usize].inner_children());
            Some(children.collect::<Vec<_>>()).filter(|children| !children.is_empty())
        };
        Ok(Self { slice, levels: std::iter::successors(Some(vec![first]), below).collect() })
    }

    /// How far the deepest node is from the root.
    pub fn depth(&self) -> u32 {
        self.levels.len() as u32 - 1
    }
}

pub struct StoredTree {
    /// Up to 64 boxes that hold it all. Turned with an instance, they bound it far better than one does.
    pub hull: Vec<Bounds>,
    pub nodes: StoredNodes,
    pub triangles: BufferSlice,
}

/// The buffers that hold all trees.
pub struct BvhPools {
    pub nodes: Pool<BvhNode>,
    pub triangles: Pool<PackedTriangle>,
}

impl BvhPools {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            nodes: Pool::new(GrowingBuffer::new(gpu, "the tracer's nodes")?),
            triangles: Pool::new(GrowingBuffer::new(gpu, "the tracer's triangles")?),
        })
    }

    pub fn store(&mut self, gpu: &Gpu, built: &Built<PackedTriangle>) -> Result<StoredTree> {
        let triangles = self.triangles.add(gpu, &built.items)?;
        let nodes = StoredNodes::new(gpu, &mut self.nodes, built.nodes.len(), |first| {
            built.nodes.iter().map(|node| BvhNode::over_triangles(node, first, triangles.first())).collect()
        })?;
        Ok(StoredTree { hull: built.hull(0, 2), nodes, triangles })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels_from(nodes: &[CwBvhNode], index: u32) -> u32 {
        let CwBvhNode { child_base_idx, imask, .. } = nodes[index as usize];
        let below = (0..imask.count_ones()).map(|child| 1 + levels_from(nodes, child_base_idx + child));
        below.max().unwrap_or(0)
    }

    #[test]
    fn coincident_triangles_make_a_shallow_tree() {
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
        for (triangle, rigid) in [([0, 1, 2], true), ([0, 0, 0], true), ([0, 0, 0], false)] {
            let built = Built::over_triangles(triangles_at(&corners, &vec![triangle; 5000], 0, 0), rigid);
            let depth = levels_from(&built.nodes, 0);
            assert!(built.items.len() >= 5000 && depth < 10, "{depth} levels");
        }
    }
}
