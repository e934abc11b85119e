//! A tree's nodes as the shaders read them.

use glam::{UVec3, UVec4, Vec3};
use obvhs::cwbvh::node::CwBvhNode;

use crate::gpu::shader_struct;

shader_struct! { "trace/bvh_layout",
    pub struct BvhNode {
        frame: UVec4,
        links: UVec4,
        x: UVec4,
        y: UVec4,
        z: UVec4,
    }
}

impl BvhNode {
    /// Its leaves are triangles. Both of its indices are moved by where the tree is stored.
    pub fn over_triangles(built: &CwBvhNode, first_node: u32, first_triangle: u32) -> Self {
        let triangles = leaves(built).map(|slot| u32::from(built.child_meta[slot] >> 5) << (3 * slot));
        let children = u32::from(built.imask);
        let contents = (children << 24) | triangles.sum::<u32>();
        let first_child = first_node + built.child_base_idx;
        Self::new(
            built,
            UVec4::new(first_child, first_triangle + built.primitive_base_idx, contents, children),
        )
    }

    /// Its leaves are placements, which count among its children.
    pub fn over_placements(built: &CwBvhNode, first_child: u32) -> Self {
        let placements: u32 = leaves(built).map(|slot| 1 << slot).sum();
        let children = u32::from(built.imask) | placements;
        Self::new(built, UVec4::new(first_child, 0, children << 24, (placements << 8) | children))
    }

    /// Those that are nodes.
    pub fn inner_children(&self) -> impl Iterator<Item = u32> + use<> {
        let [children, placements, ..] = self.links.w.to_le_bytes();
        let slots = (0..8).filter(move |slot| children >> slot & 1 == 1);
        (self.links.x..)
            .zip(slots)
            .filter(move |(_, slot)| placements >> slot & 1 == 0)
            .map(|(index, _)| index)
    }

    fn new(built: &CwBvhNode, links: UVec4) -> Self {
        let exponents = u32::from_le_bytes([built.e[0], built.e[1], built.e[2], 0]);
        Self {
            frame: packed(built.p, exponents),
            links,
            x: bytemuck::cast([built.child_min_x, built.child_max_x]),
            y: bytemuck::cast([built.child_min_y, built.child_max_y]),
            z: bytemuck::cast([built.child_min_z, built.child_max_z]),
        }
    }
}

pub fn packed(floats: Vec3, last: u32) -> UVec4 {
    UVec3::from(floats.to_array().map(f32::to_bits)).extend(last)
}

fn leaves(built: &CwBvhNode) -> impl Iterator<Item = usize> {
    (0..8).filter(|&slot| !built.is_child_empty(slot) && built.is_leaf(slot))
}
