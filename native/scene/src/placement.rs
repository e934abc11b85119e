//! Nodes in world space.

use std::collections::HashMap;
use std::ops::Deref;

use glam::Affine3A;
use slotmap::SecondaryMap;

use crate::{MaterialId, Node, NodeId, RayVisibility, Scene, Tint};

/// A node in world space.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub world_from_node: Affine3A,
    /// It is drawn: neither the node nor any above it is hidden, or is a collider.
    pub visible: bool,
    /// It or a node above it is hidden.
    pub hidden: bool,
    pub layers: u32,
    pub rays: RayVisibility,
    pub tint: Tint,
    /// The nearest override at or above the node.
    pub material: Option<MaterialId>,
    /// The bits of the sections that name it or a node above it.
    pub sections: u32,
}

impl Placement {
    pub(crate) const WORLD: Self = Self {
        world_from_node: Affine3A::IDENTITY,
        visible: true,
        hidden: false,
        layers: 1,
        rays: RayVisibility::ALL,
        tint: Tint::NONE,
        material: None,
        sections: 0,
    };

    pub fn meets_ray_casts(&self) -> bool {
        !self.hidden && self.rays.ray_casts
    }

    #[inline]
    pub(crate) fn of_child(self, child: &Node) -> Self {
        Self {
            world_from_node: child.world_from_node(self.world_from_node),
            visible: self.visible && !child.hidden && !child.is_collider,
            hidden: self.hidden || child.hidden,
            layers: child.layers.unwrap_or(self.layers),
            rays: self.rays.and(child.rays),
            tint: self.tint.times(child.tint),
            material: child.material_override.or(self.material),
            sections: self.sections | child.sections,
        }
    }
}

/// [`Scene::placements`], kept up to date at the cost of what was edited.
#[derive(Default)]
pub struct Placements {
    all: SecondaryMap<NodeId, Placement>,
    marks: SecondaryMap<NodeId, Mark>,
    update: u64,
}

/// The last updates in which a node was edited and placed.
#[derive(Clone, Copy, Default)]
struct Mark {
    edited: u64,
    placed: u64,
    /// That edit was of its transform alone.
    only_moved: bool,
}

/// The nodes that an update has met, once each.
#[derive(Debug, Default, PartialEq)]
pub struct NodeChanges {
    pub gone: Vec<NodeId>,
    /// Anything about them may differ.
    pub edited: Vec<NodeId>,
    /// Only their transforms, or those of nodes above them, differ.
    pub moved: Vec<NodeId>,
}

impl Deref for Placements {
    type Target = SecondaryMap<NodeId, Placement>;

    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

impl Placements {
    /// Places every node anew.
    pub fn replace(&mut self, scene: &Scene) -> NodeChanges {
        let gone = self.all.keys().filter(|&id| !scene.nodes.contains_key(id)).collect();
        *self = Self { all: scene.placements(), ..Self::default() };
        NodeChanges { gone, edited: scene.nodes.keys().collect(), moved: Vec::new() }
    }

    /// Places those nodes and all below them. Of `moved`, only the transforms were edited.
    pub fn update(&mut self, scene: &Scene, edited: &[NodeId], moved: &[NodeId]) -> NodeChanges {
        self.update += 1;
        let mark = Mark { edited: self.update, placed: 0, only_moved: true };
        let mut changes = NodeChanges { moved: Vec::with_capacity(moved.len()), ..NodeChanges::default() };
        moved.iter().for_each(|&id| _ = self.marks.insert(id, mark));
        for &id in edited {
            if scene.nodes.contains_key(id) {
                self.marks.insert(id, Mark { only_moved: false, ..mark });
            } else if self.all.remove(id).is_some() {
                changes.gone.push(id);
            }
        }
        let (mut known, mut subtree) = (HashMap::new(), Vec::new());
        for &id in edited.iter().chain(moved) {
            let Some(entry) = scene.nodes.get(id) else { continue };
            let is_repeat = std::mem::replace(&mut self.marks[id].placed, self.update) == self.update;
            let parent = match entry.parent {
                _ if is_repeat => continue,
                None => &Placement::WORLD,
                Some(parent) if self.is_in_edited_subtree(scene, parent, &mut known) => continue,
                Some(parent) => &self.all[parent],
            };
            // The common case reads as little of the node as it can, since memory sets the pace.
            if self.marks[id].only_moved && entry.first_child.is_none() {
                self.all[id].world_from_node = entry.node.world_from_node(parent.world_from_node);
                changes.moved.push(id);
                continue;
            }
            for (id, placement) in scene.place_subtrees([(id, parent.of_child(&entry.node))]) {
                self.all.insert(id, placement);
                subtree.push(id);
            }
            let is_edited =
                |&id| self.marks.get(id).is_some_and(|it| it.edited == self.update && !it.only_moved);
            let list = if subtree.iter().any(is_edited) { &mut changes.edited } else { &mut changes.moved };
            list.append(&mut subtree);
        }
        changes
    }

    /// `known` keeps the answers, so that no ancestor is visited twice.
    fn is_in_edited_subtree(&self, scene: &Scene, id: NodeId, known: &mut HashMap<NodeId, bool>) -> bool {
        let (mut path, mut next) = (Vec::new(), Some(id));
        let answer = loop {
            let Some(id) = next else { break false };
            if self.marks.get(id).is_some_and(|mark| mark.edited == self.update) {
                break true;
            }
            if let Some(&answer) = known.get(&id) {
                break answer;
            }
            path.push(id);
            next = scene.nodes[id].parent;
        };
        known.extend(path.into_iter().map(|id| (id, answer)));
        answer
    }
}
