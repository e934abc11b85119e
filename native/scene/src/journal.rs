//! What was edited between two revisions of a scene, so that a renderer's work follows the edits and not the scene.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use crate::{MaterialId, MeshId, NodeId, Scene, ShapeId, TextureId};

/// Names one state of a scene. A clone of the scene has the same revision until either is edited.
#[derive(Clone, Debug, Default)]
pub struct Revision(Arc<()>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Each but the last names what was edited or removed. A node may also be new.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Node(NodeId),
    /// Nothing else of the node differs.
    Transform(NodeId),
    Mesh(MeshId),
    Shape(ShapeId),
    Material(MaterialId),
    Texture(TextureId),
    /// Something of which the scene has one, such as its environment or its camera.
    Setting,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    revision: Revision,
    /// Earlier revisions, oldest first, each with the place in `edits` of the first that followed it.
    earlier: Vec<(Weak<()>, usize)>,
    edits: VecDeque<Edit>,
}

impl Journal {
    /// It keeps up to `most` edits. Past that, looking at the whole scene is as quick.
    #[inline]
    pub fn record(&mut self, edit: Edit, most: usize) {
        if Arc::strong_count(&self.revision.0) > 1 || Arc::weak_count(&self.revision.0) > 0 {
            self.begin_revision();
        }
        if !self.earlier.is_empty() && self.edits.back() != Some(&edit) {
            self.edits.push_back(edit);
            if self.edits.len() > most {
                self.earlier.remove(0);
                self.trim();
            }
        }
    }

    #[cold]
    fn begin_revision(&mut self) {
        let last = std::mem::take(&mut self.revision);
        self.earlier.push((Arc::downgrade(&last.0), self.edits.len()));
        // It keeps the next edit from being taken for a repeat of the last revision's.
        self.edits.push_back(Edit::Setting);
        self.trim();
    }

    /// Forgets what no one can ask for.
    fn trim(&mut self) {
        self.earlier.retain(|(revision, _)| revision.strong_count() > 0);
        let unwanted = self.earlier.first().map_or(self.edits.len(), |&(_, first)| first);
        self.edits.drain(..unwanted);
        self.earlier.iter_mut().for_each(|(_, first)| *first -= unwanted);
    }
}

impl Scene {
    /// Differs after every edit, so an equal revision means that nothing needs a second look.
    pub fn revision(&self) -> Revision {
        self.journal.revision.clone()
    }

    /// In order, with repeats. `None` if anything may differ, as when the revision is another scene's.
    pub fn edits_since(&self, revision: &Revision) -> Option<impl Iterator<Item = Edit>> {
        let Journal { earlier, edits, .. } = &self.journal;
        let found = earlier.iter().find(|(other, _)| other.as_ptr() == Arc::as_ptr(&revision.0));
        let first =
            found.map(|&(_, first)| first).or((*revision == self.journal.revision).then_some(edits.len()))?;
        Some(edits.range(first..).copied())
    }

    #[inline]
    pub(crate) fn record(&mut self, edit: Edit) {
        self.journal.record(edit, 4096 + 4 * (self.nodes.capacity() + self.materials.capacity()));
    }

    /// For an edit that no [`Edit`] describes.
    pub(crate) fn mark_changed(&mut self) {
        self.journal = Journal::default();
    }
}
