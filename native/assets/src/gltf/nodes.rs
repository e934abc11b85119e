//! Building the tree of nodes, with its instances, skins, cameras, lights and variants.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use sunfleck_scene::{Model, Node, NodeId, Skin, Transform, Variant};

use super::buffers::Buffers;
use super::meshes::Surfaces;
use super::scene_graph::{SceneGraph, instance_count};
use super::warnings::{Warnings, describe};
use super::{optics, schema, transform};
use crate::error::Context;
use crate::{Error, Result};

/// What one of the file's nodes became.
#[derive(Clone, Default)]
pub struct NodeCopies {
    /// One for each of its parents, which in a valid file is one.
    pub copies: Vec<NodeId>,
    /// The nodes that hold its mesh: those same copies, or its instances.
    pub mesh_nodes: Vec<NodeId>,
}

pub struct Builder<'a> {
    pub buffers: &'a Buffers<'a>,
    pub meshes: &'a HashMap<usize, Surfaces>,
    pub model: &'a mut Model,
    pub warnings: &'a mut Warnings,
}

impl Builder<'_> {
    pub fn build(mut self, graph: &SceneGraph) -> Result<Vec<NodeCopies>> {
        let document = self.buffers.document;
        let variants = document.extensions.variants.variants.iter();
        self.model.variants =
            variants.map(|source| Variant { name: source.name.clone(), ..Variant::default() }).collect();
        let (mut placed, mut cameras) = (vec![NodeCopies::default(); document.nodes.len()], Vec::new());
        let shown = graph.roots.iter().map(|&root| (root, None, false));
        let unseen = graph.skeleton_roots.iter().map(|&root| (root, None, true));
        let mut pending: Vec<_> = shown.chain(unseen).rev().collect();
        while let Some((index, parent, hidden)) = pending.pop() {
            let source = &document.nodes[index];
            let id = self.place(source, parent, hidden, &mut placed[index]);
            let id = id.within(describe("node", index, &source.name))?;
            if self.model.contents.node(id)?.camera.is_some() {
                cameras.push((source.camera, id));
            }
            pending.extend(source.children.iter().rev().map(|&child| (child, Some(id), false)));
        }
        cameras.sort_by_key(|&(camera, _)| camera);
        self.model.cameras = cameras.into_iter().map(|(_, id)| id).collect();
        self.bind_skins(&placed)?;
        Ok(placed)
    }

    fn place(
        &mut self,
        source: &schema::Node,
        mut parent: Option<NodeId>,
        hidden: bool,
        placed: &mut NodeCopies,
    ) -> Result<NodeId> {
        let document = self.buffers.document;
        let (transform, outer) = transform::of_node(source);
        if let Some(transform) = outer {
            parent = Some(self.model.contents.add_node(Node { transform, ..Node::default() }, parent)?);
        }
        let hidden = hidden || source.extensions.visibility.visible == Some(false);
        let mut node = Node { name: source.name.clone(), transform, hidden, ..Node::default() };
        if let Some(index) = source.camera {
            let camera = document.cameras.entry("camera", index)?;
            node.camera = self.attach(&mut node.name, "camera", index, &camera.name, optics::camera(camera));
        }
        if let Some(index) = source.extensions.punctual.light {
            let light = document.extensions.punctual.lights.entry("light", index)?;
            node.light = self.attach(&mut node.name, "light", index, &light.name, optics::light(light));
        }
        self.buffers.budget.consume(node.name.len(), 1)?;
        let Some(count) = instance_count(document, source) else {
            let id = self.add_mesh_node(source, node, parent, placed)?;
            placed.copies.push(id);
            return Ok(id);
        };
        let id = self.model.contents.add_node(node, parent)?;
        for transform in self.instances(source, count).within("EXT_mesh_gpu_instancing")? {
            self.add_mesh_node(source, Node { transform, ..Node::default() }, Some(id), placed)?;
        }
        placed.copies.push(id);
        Ok(id)
    }

    /// A camera or light that cannot be used is left out. One that can gives its name to a node without.
    fn attach<T>(
        &mut self,
        node_name: &mut String,
        what: &str,
        index: usize,
        name: &str,
        made: Result<T>,
    ) -> Option<T> {
        if node_name.is_empty() {
            name.clone_into(node_name);
        }
        made.map_err(|error| {
            self.warnings.add(format!("{} is left out: {error}", describe(what, index, name)))
        })
        .ok()
    }

    fn add_mesh_node(
        &mut self,
        source: &schema::Node,
        mut node: Node,
        parent: Option<NodeId>,
        placed: &mut NodeCopies,
    ) -> Result<NodeId> {
        let Some(index) = source.mesh else { return Ok(self.model.contents.add_node(node, parent)?) };
        let Surfaces { surfaces, variants } = &self.meshes[&index];
        let weights = if source.weights.is_empty() {
            &self.buffers.document.meshes[index].weights
        } else {
            &source.weights
        };
        self.buffers.budget.consume(size_of_val(&weights[..]) + size_of_val(&variants[..]), 1)?;
        (node.surfaces, node.morph_weights) = (surfaces.clone(), weights.clone());
        let id = self.model.contents.add_node(node, parent)?;
        for &(variant, surface, material) in variants {
            self.model.variants[variant].materials.push((id, surface, material));
        }
        placed.mesh_nodes.push(id);
        Ok(id)
    }

    fn instances(&self, source: &schema::Node, count: usize) -> Result<Vec<Transform>> {
        let read = |name: &str| {
            let accessor = source.extensions.instancing.attributes.get(name);
            accessor.map(|&index| self.buffers.floats(index, name == "ROTATION").within(name)).transpose()
        };
        let mut transforms = vec![Transform::default(); count];
        if let Some(floats) = read("TRANSLATION")? {
            let values: Vec<Vec3> = floats.vectors(3, 0.0).within("TRANSLATION")?;
            transforms.iter_mut().zip(values).for_each(|(transform, value)| transform.translation = value);
        }
        if let Some(floats) = read("ROTATION")? {
            let values: Vec<Vec4> = floats.vectors(4, 0.0).within("ROTATION")?;
            transforms
                .iter_mut()
                .zip(values)
                .for_each(|(to, value)| to.rotation = transform::unit_rotation(value));
        }
        if let Some(floats) = read("SCALE")? {
            let values: Vec<Vec3> = floats.vectors(3, 0.0).within("SCALE")?;
            transforms.iter_mut().zip(values).for_each(|(transform, value)| transform.scale = value);
        }
        Ok(transforms)
    }

    fn bind_skins(&mut self, placed: &[NodeCopies]) -> Result<()> {
        let mut skins = HashMap::new();
        for (source, NodeCopies { mesh_nodes, .. }) in self.buffers.document.nodes.iter().zip(placed) {
            let Some(index) = source.skin.filter(|_| !mesh_nodes.is_empty()) else { continue };
            let skin = match skins.entry(index) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(self.skin(index, placed).within(format_args!("skin {index}"))?)
                }
            };
            for &mesh_node in mesh_nodes {
                self.buffers.budget.consume(skin.joints.len(), size_of::<(NodeId, Affine3A)>())?;
                let bound = self.model.contents.edit_node(mesh_node, |node| node.skin = Some(skin.clone()));
                bound.within(format_args!("skin {index}"))?;
            }
        }
        Ok(())
    }

    fn skin(&self, index: usize, placed: &[NodeCopies]) -> Result<Skin> {
        let source = self.buffers.document.skins.entry("skin", index)?;
        let first_copy = |&joint: &usize| placed.get(joint).and_then(|placed| placed.copies.first().copied());
        let joints: Vec<_> =
            source.joints.iter().map(|joint| first_copy(joint).unwrap_or_default()).collect();
        let Some(accessor) = source.inverse_bind_matrices else {
            return Ok(Skin { joint_from_mesh: vec![Affine3A::IDENTITY; joints.len()], joints });
        };
        let matrices: Vec<[f32; 16]> =
            self.buffers.floats(accessor, false)?.vectors(16, 0.0).within("inverseBindMatrices")?;
        let matrices = matrices.get(..joints.len()).ok_or_else(|| {
            Error::invalid(format!(
                "it has {} joints, but {} inverse bind matrices",
                joints.len(),
                matrices.len()
            ))
        })?;
        let affine = |matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix));
        Ok(Skin { joints, joint_from_mesh: matrices.iter().map(affine).collect() })
    }
}
