//! The tree of nodes: editing it, and flattening it into world space.

use std::collections::HashMap;
use std::iter::successors;

use glam::{Affine3A, Mat4};
use slotmap::SecondaryMap;

use crate::{Bounds, Edit, Error, Node, NodeId, Placement, Pose, Result, Scene, Transform};

/// Siblings form a doubly linked list, so that any one leaves it in constant time and the rest keep their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeEntry {
    pub(crate) node: Node,
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
}

impl Scene {
    pub fn add_node(&mut self, node: Node, parent: Option<NodeId>) -> Result<NodeId> {
        self.check_node(&node)?;
        parent.map(|parent| self.entry(parent)).transpose()?;
        self.references.add(node.resources());
        let id = self.nodes.insert(NodeEntry { node, ..NodeEntry::default() });
        self.link(id, parent);
        Ok(id)
    }

    pub fn node(&self, id: NodeId) -> Result<&Node> {
        Ok(&self.entry(id)?.node)
    }

    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.iter().map(|(id, entry)| (id, &entry.node))
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes that have no parent.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().filter(|(_, entry)| entry.parent.is_none()).map(|(id, _)| id)
    }

    pub fn parent(&self, id: NodeId) -> Result<Option<NodeId>> {
        Ok(self.entry(id)?.parent)
    }

    pub fn children(&self, id: NodeId) -> Result<impl Iterator<Item = NodeId>> {
        Ok(successors(self.entry(id)?.first_child, |&child| self.nodes[child].next))
    }

    /// The node and all below it, each parent before its children.
    pub fn subtree(&self, id: NodeId) -> Result<Vec<NodeId>> {
        self.entry(id)?;
        let (mut found, mut pending) = (Vec::new(), vec![id]);
        while let Some(next) = pending.pop() {
            found.push(next);
            pending.extend(successors(self.nodes[next].last_child, |&child| self.nodes[child].previous));
        }
        Ok(found)
    }

    /// Keeps the edit only if the node is valid afterwards.
    pub fn edit_node(&mut self, id: NodeId, edit: impl FnOnce(&mut Node)) -> Result<()> {
        let mut node = self.node(id)?.clone();
        edit(&mut node);
        self.check_node(&node)?;
        let old = std::mem::replace(&mut self.nodes[id].node, node);
        let new = &self.nodes[id].node;
        if (&new.surfaces, new.shape, new.material_override, new.light_profile())
            != (&old.surfaces, old.shape, old.material_override, old.light_profile())
        {
            self.references.add(new.resources());
            self.release(old.resources());
        }
        self.record(Edit::Node(id));
        Ok(())
    }

    pub fn set_transform(&mut self, id: NodeId, transform: Transform) -> Result<()> {
        transform.validate()?;
        self.nodes.get_mut(id).ok_or(Error::Missing("node"))?.node.transform = transform;
        self.record(Edit::Transform(id));
        Ok(())
    }

    /// Replaces the transform and the shear.
    pub fn set_matrix(&mut self, id: NodeId, matrix: Mat4) -> Result<()> {
        self.nodes.get_mut(id).ok_or(Error::Missing("node"))?.node.set_matrix(matrix)?;
        self.record(Edit::Transform(id));
        Ok(())
    }

    /// Gives each node the transform that `transform` makes of its index in `ids` and its present one.
    /// If any is refused, none changes.
    pub fn set_transforms(
        &mut self,
        ids: &[NodeId],
        transform: impl Fn(usize, &Transform) -> Transform,
    ) -> Result<()> {
        for (index, &id) in ids.iter().enumerate() {
            let Some(entry) = self.nodes.get(id) else { return Err(Error::Missing("node")) };
            transform(index, &entry.node.transform).validate()?;
        }
        for (index, &id) in ids.iter().enumerate() {
            let present = &mut self.nodes[id].node.transform;
            *present = transform(index, present);
        }
        ids.iter().for_each(|&id| self.record(Edit::Transform(id)));
        Ok(())
    }

    /// The node keeps its local transform.
    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<()> {
        self.entry(id)?;
        if let Some(parent) = parent {
            self.entry(parent)?;
            if self.ancestry(parent).any(|ancestor| ancestor == id) {
                return Err(Error::invalid("parent", "is the node itself or lies below it"));
            }
        }
        self.unlink(id);
        self.link(id, parent);
        Ok(())
    }

    /// Removes the node and all below it.
    pub fn remove_node(&mut self, id: NodeId) -> Result<()> {
        let removed = self.subtree(id)?;
        self.unlink(id);
        for &id in &removed {
            self.nodes.remove(id).iter().for_each(|entry| self.release(entry.node.resources()));
            self.remove_particles(id);
            self.record(Edit::Node(id));
        }
        removed.into_iter().try_for_each(|id| self.release_instance(id))
    }

    pub fn world_from_node(&self, id: NodeId) -> Result<Affine3A> {
        Ok(self.placement(id)?.world_from_node)
    }

    /// Every node in world space.
    pub fn placements(&self) -> SecondaryMap<NodeId, Placement> {
        let mut placements = SecondaryMap::with_capacity(self.nodes.capacity());
        placements.extend(self.place_subtrees(self.placed_roots()));
        placements
    }

    /// A world-space box around the visible surfaces, as posed, at and below `root` or in the whole scene.
    pub fn bounds(&self, root: Option<NodeId>) -> Result<Bounds> {
        let tops = match root {
            Some(root) => vec![(root, self.placement(root)?)],
            None => self.placed_roots().collect(),
        };
        let (mut mesh_bounds, mut joints) = (HashMap::new(), HashMap::new());
        let mut bounds = Bounds::EMPTY;
        for (id, placement) in self.place_subtrees(tops).filter(|(_, placement)| placement.visible) {
            let node = &self.nodes[id].node;
            let pose = Pose::placed(node, placement.world_from_node, |joint| {
                *joints.entry(joint).or_insert_with(|| self.world_from_node(joint).ok())
            });
            if let Some(shape) = node.shape {
                bounds = bounds.union(self.shape(shape)?.bounds().transformed(&pose.world_from_node));
            }
            for surface in &node.surfaces {
                let mesh = self.mesh(surface.mesh)?;
                bounds = bounds.union(if let Some(range) = surface.triangles {
                    pose.positions(&mesh.select(range)).collect()
                } else if pose.deforms(mesh) {
                    pose.positions(mesh).collect()
                } else {
                    let local = mesh_bounds.entry(surface.mesh).or_insert_with(|| mesh.bounds());
                    local.transformed(&pose.world_from_node)
                });
            }
        }
        Ok(bounds)
    }

    pub(crate) fn placement(&self, id: NodeId) -> Result<Placement> {
        self.entry(id)?;
        let path: Vec<_> = self.ancestry(id).map(|id| &self.nodes[id].node).collect();
        Ok(path.into_iter().rev().fold(Placement::WORLD, Placement::of_child))
    }

    pub(crate) fn placed_roots(&self) -> impl Iterator<Item = (NodeId, Placement)> {
        self.roots().map(|id| (id, Placement::WORLD.of_child(&self.nodes[id].node)))
    }

    /// The given nodes and all below them.
    pub(crate) fn place_subtrees(
        &self,
        tops: impl IntoIterator<Item = (NodeId, Placement)>,
    ) -> impl Iterator<Item = (NodeId, Placement)> {
        let (mut tops, mut pending) = (tops.into_iter(), Vec::new());
        std::iter::from_fn(move || {
            let (id, placement) = pending.pop().or_else(|| tops.next())?;
            let children = successors(self.nodes[id].first_child, |&child| self.nodes[child].next);
            pending.extend(children.map(|child| (child, placement.of_child(&self.nodes[child].node))));
            Some((id, placement))
        })
    }

    fn entry(&self, id: NodeId) -> Result<&NodeEntry> {
        self.nodes.get(id).ok_or(Error::Missing("node"))
    }

    /// The node, which must exist, and then those above it.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.nodes[id].parent)
    }

    fn check_node(&self, node: &Node) -> Result<()> {
        node.validate()?;
        node.light_profile().map(|profile| self.light_profile(profile)).transpose()?;
        node.shape.map(|shape| self.shape(shape)).transpose()?;
        node.material_override.map(|material| self.material(material)).transpose()?;
        node.surfaces.iter().try_for_each(|surface| {
            self.mesh(surface.mesh)?;
            surface.material.map(|material| self.material(material)).transpose().map(drop)
        })
    }

    fn link(&mut self, id: NodeId, parent: Option<NodeId>) {
        self.nodes[id].parent = parent;
        if let Some(parent) = parent {
            let previous = self.nodes[parent].last_child.replace(id);
            self.nodes[id].previous = previous;
            match previous {
                Some(previous) => self.nodes[previous].next = Some(id),
                None => self.nodes[parent].first_child = Some(id),
            }
        }
        self.record(Edit::Node(id));
    }

    fn unlink(&mut self, id: NodeId) {
        let entry = &mut self.nodes[id];
        let Some(parent) = entry.parent.take() else { return };
        let (previous, next) = (entry.previous.take(), entry.next.take());
        match previous {
            Some(previous) => self.nodes[previous].next = next,
            None => self.nodes[parent].first_child = next,
        }
        match next {
            Some(next) => self.nodes[next].previous = previous,
            None => self.nodes[parent].last_child = previous,
        }
    }
}
