//! One tree in world space over all that has never moved. Rays cross it much faster than two levels.

use std::collections::HashMap;
use std::sync::Arc;

use super::tree::{Built, BvhPools, StoredTree, triangles_at};
use crate::Result;
use crate::gpu::{Gpu, GrowingBuffer, PassList, Shader, threads};
use crate::gpu_scene::storage::SyncedArray;
use crate::gpu_scene::{Instance, Instances, MeshInstance, NONE};

/// Up to this many triangles, meshes that are used several times are copied into the tree too.
const COPY_BUDGET: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Member {
    serial: u32,
    triangles: usize,
}

pub struct Merged {
    pub tree: StoredTree,
    /// By slot.
    members: Vec<Option<Member>>,
    /// As built: those of members that have left since are still in the tree, collapsed.
    triangle_count: usize,
    flags: SyncedArray<u32>,
}

impl Merged {
    pub fn new(gpu: &Gpu, pools: &mut BvhPools) -> Result<Self> {
        Ok(Self {
            tree: pools.store(gpu, &Built::over_triangles([], true))?,
            members: Vec::new(),
            triangle_count: 0,
            flags: SyncedArray::new(GrowingBuffer::new(gpu, "the merged tree's flags")?),
        })
    }

    pub fn holds(&self, slot: u32) -> bool {
        self.members.get(slot as usize).is_some_and(Option::is_some)
    }

    /// Drops members that moved or went. It is rebuilt only once a good part of it is out of date, so that
    /// editing a large scene stays cheap. Returns whether it needs [`Self::restamp`].
    pub fn update(&mut self, gpu: &Gpu, pools: &mut BvhPools, instances: &Instances) -> Result<bool> {
        for (slot, member) in (0..).zip(&mut self.members) {
            member.take_if(|member| {
                instances.get(slot).is_none_or(|placed| placed.serial != member.serial || placed.moved)
            });
        }
        let kept: usize = self.members.iter().flatten().map(|member| member.triangles).sum();
        let candidates = candidates(instances);
        let waiting: usize = candidates
            .iter()
            .filter(|(slot, _)| !self.holds(*slot))
            .map(|(_, placed)| placed.triangle_count())
            .sum();
        let rebuild = 2 * (self.triangle_count - kept + waiting) > self.triangle_count;
        if rebuild {
            self.rebuild(gpu, pools, instances, &candidates)?;
        }

        let flags = (0..self.members.len() as u32)
            .map(|slot| if self.holds(slot) { flags(instances, slot) } else { NONE });
        Ok(self.flags.set(gpu, flags.collect())? && !rebuild)
    }

    pub fn restamp(&self, passes: &mut PassList, pools: &BvhPools) {
        let triangles = &self.tree.triangles;
        passes
            .compute(Shader::new("build/refit", "restamp"), threads(triangles.count()))
            .uniform("span", &[triangles.first(), triangles.count()])
            .read("merged_flags", &self.flags)
            .write("refitted_triangles", &pools.triangles);
    }

    fn rebuild(
        &mut self,
        gpu: &Gpu,
        pools: &mut BvhPools,
        instances: &Instances,
        members: &[(u32, &MeshInstance)],
    ) -> Result<()> {
        self.members = vec![None; members.last().map_or(0, |&(slot, _)| slot as usize + 1)];
        let mut triangles = Vec::new();
        for &(slot, placed) in members {
            self.members[slot as usize] =
                Some(Member { serial: placed.serial, triangles: placed.triangle_count() });
            let positions = placed.world_positions();
            triangles.extend(triangles_at(
                &positions,
                &placed.mesh.source.triangles,
                slot,
                flags(instances, slot),
            ));
        }
        self.triangle_count = triangles.len();
        self.tree = pools.store(gpu, &Built::over_triangles(triangles, true))?;
        Ok(())
    }
}

pub fn candidates(instances: &Instances) -> Vec<(u32, &MeshInstance)> {
    let mut still: Vec<_> =
        instances.iter().filter(|(_, placed)| !placed.moved && placed.deformation.is_none()).collect();
    if still.iter().map(|(_, placed)| placed.triangle_count()).sum::<usize>() > COPY_BUDGET {
        let mut uses = HashMap::new();
        still.iter().for_each(|(_, placed)| *uses.entry(Arc::as_ptr(&placed.mesh)).or_insert(0) += 1);
        still.retain(|(_, placed)| uses[&Arc::as_ptr(&placed.mesh)] == 1);
    }
    still
}

fn flags(instances: &Instances, slot: u32) -> u32 {
    let flags = instances.record(slot).flags;
    if flags & Instance::MIRRORED == 0 { flags } else { flags | Instance::INSIDE_OUT }
}
