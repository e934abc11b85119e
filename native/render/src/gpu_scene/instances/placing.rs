//! Following the scene's nodes.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Affine3A;
use sunfleck_scene::{Node, NodeId, Placement, Placements, Pose, Scene, SectionPlane};

use super::parts::Part;
use super::{InstanceChanges, Instances, MeshInstance};
use crate::Result;
use crate::gpu::{Gpu, PassList};
use crate::gpu_scene::{Edits, Geometry, Instance, Purpose, invertible, rows};

impl Instances {
    /// Starts [`Self::changes`] anew, and returns whether any mesh took a new pose.
    pub fn place(
        &mut self,
        passes: &mut PassList,
        scene: &Scene,
        placements: &Placements,
        edits: &Edits,
        geometry: &mut Geometry,
    ) -> Result<bool> {
        self.changes = InstanceChanges::default();
        let affected = self.affected_by(scene, edits);
        for &id in &edits.gone {
            self.free_slots_past(id, 0);
            self.cuts.forget(id, geometry);
            self.partly_shown.remove(&id);
        }

        // Slots are freed before any is taken.
        let mut others = Vec::new();
        let is_uncut = edits.planes.is_empty();
        let left =
            edits.moved.iter().copied().filter(|&id| !(is_uncut && self.move_rigid(id, &placements[id])));
        for &id in Vec::from_iter(left).iter().chain(&edits.nodes).chain(&affected) {
            let (Ok(node), Some(placement)) = (scene.node(id), placements.get(id)) else { continue };
            if !placement.visible {
                self.hide(scene, id, edits.purpose);
            } else if !self.move_node(scene, (id, node), placement, edits) {
                // Caps keep their slots too.
                if edits.planes.is_empty() || node.surfaces.is_empty() {
                    self.free_slots_past(id, node.surfaces.len());
                    self.cuts.forget(id, geometry);
                }
                others.extend((!node.surfaces.is_empty()).then_some((id, node)));
            }
        }
        for (id, node) in others {
            self.place_node(&passes.gpu, scene, (id, node), placements, &edits.planes, geometry)?;
        }
        if edits.is_everything {
            self.material_users.sort();
        }
        self.deformer.flush(passes, geometry)
    }

    /// The nodes whose meshes or joints were edited.
    fn affected_by(&mut self, scene: &Scene, edits: &Edits) -> BTreeSet<NodeId> {
        if edits.is_everything {
            self.skinned.clear();
            return BTreeSet::new();
        }
        let users = edits.meshes.iter().flat_map(|&mesh| self.mesh_users.of(mesh));
        let mut affected: BTreeSet<_> =
            users.filter_map(|slot| Some(self.get_even_hidden(slot)?.node)).collect();
        affected.extend(self.partly_shown.iter().take_while(|_| !edits.meshes.is_empty()));
        affected.extend(edits.gone.iter().filter_map(|&joint| self.skinned.remove(joint)).flatten());
        for &joint in edits.nodes.iter().chain(&edits.moved) {
            if let Some(skinned) = self.skinned.get_mut(joint) {
                skinned.retain(|&id| scene.node(id).is_ok());
                affected.extend(&*skinned);
            }
        }
        affected
    }

    /// Puts an instance into a slot or takes one out, and returns the one that was there.
    fn replace(&mut self, slot: u32, new: Option<MeshInstance>) -> Option<MeshInstance> {
        let last = std::mem::replace(&mut self.slots[slot as usize], new);
        let [from, to] = [&last, &self.slots[slot as usize]].map(Option::as_ref);
        let material =
            |placed: Option<&MeshInstance>| placed.filter(|it| !it.is_hidden).map(|it| it.material);
        self.material_users.transfer(slot, material(from), material(to));
        self.mesh_users.transfer(slot, from.map(|it| it.mesh_id), to.map(|it| it.mesh_id));
        self.changes.slots.push(slot);
        last
    }

    fn free(&mut self, slot: u32) {
        self.replace(slot, None);
        self.free_slots.push(slot);
    }

    fn free_slots_past(&mut self, id: NodeId, kept: usize) {
        let Some(slots) = self.node_slots.get_mut(id).filter(|slots| slots.len() > kept) else { return };
        slots.split_off(kept).into_iter().flatten().for_each(|slot| self.free(slot));
        if kept == 0 {
            self.node_slots.remove(id);
        }
    }

    fn hide(&mut self, scene: &Scene, id: NodeId, purpose: Purpose) {
        let slots = Vec::from_iter(self.node_slots.get(id).into_iter().flatten().flatten().copied());
        let has_its_mesh = |placed: &MeshInstance| {
            scene.mesh(placed.mesh_id).is_ok_and(|mesh| Arc::ptr_eq(mesh, placed.mesh.whole()))
        };
        if purpose == Purpose::Still
            || !slots.iter().filter_map(|&slot| self.get_even_hidden(slot)).all(has_its_mesh)
        {
            return self.free_slots_past(id, 0);
        }
        for slot in slots {
            if let Some(placed) = self.slots[slot as usize].as_mut().filter(|placed| !placed.is_hidden) {
                placed.is_hidden = true;
                self.material_users.transfer(slot, Some(placed.material), None);
                self.changes.slots.push(slot);
            }
        }
    }

    /// For a node that has only moved. Returns whether that settles it.
    #[inline]
    fn move_rigid(&mut self, id: NodeId, placement: &Placement) -> bool {
        let (Some(slots), Some(matrix)) = (self.node_slots.get(id), invertible(placement.world_from_node))
        else {
            return false;
        };
        (0..slots.len()).all(|surface| {
            let is_rigid = |&slot: &u32| self.get(slot).is_some_and(|placed| placed.deformation.is_none());
            self.node_slots[id][surface].filter(is_rigid).map(|slot| self.move_slot(slot, matrix)).is_some()
        })
    }

    #[inline]
    fn move_slot(&mut self, slot: u32, world_from_object: Affine3A) {
        let placed = self.slots[slot as usize].as_mut();
        let Some(placed) = placed.filter(|placed| placed.world_from_object != world_from_object) else {
            return;
        };
        placed.world_from_object = world_from_object;
        let flags = self.records.values()[slot as usize].flags;
        let has_flipped = placed.is_mirrored() != (flags & Instance::MIRRORED != 0);
        if !std::mem::replace(&mut placed.moved, true) || has_flipped {
            return self.changes.slots.push(slot);
        }
        self.records.get_mut(slot as usize).world_from_object = rows(&world_from_object);
        self.changes.moves += 1;
        if flags & Instance::SOLID != 0 {
            self.changes.solids.push(slot);
        }
        if placed.is_emissive {
            self.changes.emissive.push(slot);
        }
    }

    /// Returns whether at most the transform and the tint differ, which it then follows.
    fn move_node(
        &mut self,
        scene: &Scene,
        (id, node): (NodeId, &Node),
        placement: &Placement,
        edits: &Edits,
    ) -> bool {
        let is_rigid = node.skin.is_none()
            && node.morph_weights.is_empty()
            && !edits.planes.iter().any(|it| it.cuts(placement));
        if !self.node_slots.get(id).is_some_and(|slots| is_rigid && slots.len() == node.surfaces.len()) {
            return false;
        }
        let Some(world_from_object) = invertible(placement.world_from_node) else { return false };
        let may_have_new_mesh = edits.is_everything || !edits.meshes.is_empty();
        for (index, surface) in node.surfaces.iter().enumerate() {
            let Some(slot) = self.node_slots[id][index] else { return false };
            let Some(placed) = &mut self.slots[slot as usize] else { return false };
            let is_current =
                || scene.mesh(surface.mesh).is_ok_and(|mesh| Arc::ptr_eq(mesh, placed.mesh.whole()));
            let fits = (placed.mesh_id, placed.material, placed.rays)
                == (surface.mesh, placement.material.or(surface.material), placement.rays)
                && (placed.is_whole && surface.triangles.is_none()
                    || !placed.mesh.is_cut() && placed.mesh.range() == surface.triangles)
                && !placed.is_hidden
                && placed.deformation.is_none()
                && (!may_have_new_mesh || is_current());
            if !fits {
                return false;
            }
            if placed.tint != placement.tint {
                let was_faded = placed.is_faded();
                placed.tint = placement.tint;
                self.tints.set(slot, placed.shown_tint());
                // Only then do its record and its place in the tracer's trees change.
                self.changes.slots.extend((placed.is_faded() != was_faded).then_some(slot));
            }
            self.move_slot(slot, world_from_object);
        }
        true
    }

    fn place_node(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        (id, node): (NodeId, &Node),
        placements: &Placements,
        planes: &[SectionPlane],
        geometry: &mut Geometry,
    ) -> Result<()> {
        for &joint in
            node.skin.iter().flat_map(|skin| &skin.joints).filter(|&&joint| placements.contains_key(joint))
        {
            if let Some(skinned) = self.skinned.entry(joint).map(|entry| entry.or_default()) {
                skinned.extend((!skinned.contains(&id)).then_some(id));
            }
        }
        let pose = Pose::new(id, node, placements);
        let parts = self.cuts.parts_of(gpu, scene, (id, node, &placements[id], &pose), planes, geometry)?;
        self.free_slots_past(id, parts.len());
        let is_all_shown = !parts.is_empty() && parts.iter().all(Option::is_some);
        _ = if is_all_shown { self.partly_shown.remove(&id) } else { self.partly_shown.insert(id) };
        let mut slots = self.node_slots.remove(id).unwrap_or_default();
        slots.resize(parts.len(), None);
        let rigid = invertible(pose.world_from_node);
        for (part, slot) in parts.into_iter().zip(&mut slots) {
            let Some(Part { mesh, surface, material, is_baked }) = part else {
                slot.take().into_iter().for_each(|slot| self.free(slot));
                continue;
            };
            let last = slot.and_then(|slot| self.slots[slot as usize].as_mut());
            let last = last.filter(|last| Arc::ptr_eq(&last.mesh, &mesh));
            // Once deformed it stays so, or a morph through zero would rebuild its tree and lose its motion.
            let was_deformed = last.as_ref().is_some_and(|last| last.deformation.is_some());
            let deforms = was_deformed || pose.deforms(&mesh.source);
            let Some(world_from_object) =
                (if deforms || is_baked { Some(Affine3A::IDENTITY) } else { rigid })
            else {
                slot.take().into_iter().for_each(|slot| self.free(slot));
                continue;
            };
            let (serial, moved, deformation) = match last.filter(|_| was_deformed == deforms) {
                Some(last) => (
                    last.serial,
                    last.moved || last.world_from_object != world_from_object,
                    last.deformation.take(),
                ),
                None => {
                    self.last_serial += 1;
                    (self.last_serial, false, None)
                }
            };
            let deformation = deforms
                .then(|| {
                    self.deformer
                        .pose(gpu, geometry, &mesh, &pose, deformation.map(|last| *last))
                        .map(Box::new)
                })
                .transpose()?;
            let index = *slot.get_or_insert_with(|| {
                self.free_slots.pop().unwrap_or_else(|| {
                    self.slots.push(None);
                    self.slots.len() as u32 - 1
                })
            });
            self.posed.extend(deforms.then_some(index));
            let placed = MeshInstance {
                node: id,
                surface: surface as u32,
                mesh_id: node.surfaces[surface].mesh,
                is_whole: mesh.origin.is_none(),
                mesh,
                material,
                world_from_object,
                deformation,
                serial,
                moved,
                is_hidden: false,
                rays: placements[id].rays,
                tint: placements[id].tint,
                is_emissive: false,
                is_clay: false,
            };
            self.replace(index, Some(placed));
        }
        self.node_slots.insert(id, slots);
        Ok(())
    }
}
