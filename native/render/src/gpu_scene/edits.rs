//! What a sync has to look at.

use sunfleck_scene::{Edit, MeshId, NodeChanges, NodeId, Placements, Revision, Scene, SectionPlane};

/// What the scene is brought up to date for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// All is derived anew, so that samples do not depend on the edits that led to the scene.
    Still,
    /// Only the edits are followed. Trees are refitted, and what is hidden is kept.
    Frame,
}

pub struct Edits {
    pub purpose: Purpose,
    /// Anything may differ, and `nodes` holds them all.
    pub is_everything: bool,
    pub gone: Vec<NodeId>,
    /// Those that were edited, and all below them.
    pub nodes: Vec<NodeId>,
    /// The others whose place in the world may differ.
    pub moved: Vec<NodeId>,
    pub meshes: Vec<MeshId>,
    /// Or their textures.
    pub has_materials: bool,
    pub has_shapes: bool,
    /// All that the scene has.
    pub planes: Vec<SectionPlane>,
}

impl Edits {
    /// Also brings `placements` up to date, from the scene as it was at `since`.
    pub fn gather(
        scene: &Scene,
        since: Option<&Revision>,
        placements: &mut Placements,
        purpose: Purpose,
    ) -> Self {
        let listed = since.filter(|_| purpose == Purpose::Frame).and_then(|since| scene.edits_since(since));
        let mut is_everything = listed.is_none();
        let (mut edited, mut moved, mut meshes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut has_materials, mut has_shapes) = (false, false);
        listed.into_iter().flatten().for_each(|edit| match edit {
            Edit::Node(id) => edited.push(id),
            Edit::Transform(id) => moved.push(id),
            Edit::Mesh(id) => meshes.push(id),
            Edit::Material(_) | Edit::Texture(_) => has_materials = true,
            Edit::Shape(_) => has_shapes = true,
            Edit::Setting => {}
        });
        let NodeChanges { gone, edited: mut nodes, mut moved } =
            if is_everything { placements.replace(scene) } else { placements.update(scene, &edited, &moved) };
        // A plane that moves with its parent may come to cut any node.
        let is_listed = |id| [&gone, &nodes, &moved].iter().any(|list| list.contains(&id));
        if !is_everything && scene.sections().filter_map(|it| it.parent).any(is_listed) {
            (is_everything, nodes, moved) = (true, placements.keys().collect(), Vec::new());
        }
        let [has_materials, has_shapes] = [has_materials, has_shapes].map(|has| has || is_everything);
        Self {
            purpose,
            is_everything,
            gone,
            nodes,
            moved,
            meshes,
            has_materials,
            has_shapes,
            planes: scene.section_planes(),
        }
    }

    /// Those that are gone, and then all that were edited or moved.
    pub fn all_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.gone.iter().chain(&self.nodes).chain(&self.moved).copied()
    }

    /// The same for a list of some nodes, which one that only moved cannot join. That spares looking at each.
    pub fn nodes_for(&self, is_listed: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let moved = self.moved.iter().copied().filter(|&id| is_listed(id));
        self.gone.iter().chain(&self.nodes).copied().chain(moved).collect()
    }
}
