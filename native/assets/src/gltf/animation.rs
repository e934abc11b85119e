//! Animations, as clips.

use std::collections::HashMap;
use std::sync::Arc;

use sunfleck_scene::{
    Channel, Clip, Interpolation, MaterialId, MaterialProperty, NodeId, Property, Scene, Target,
};

use super::buffers::Buffers;
use super::nodes::NodeCopies;
use super::pointer::{self, Animated};
use super::schema;
use super::warnings::{Warnings, describe};
use crate::Result;
use crate::error::Context;

/// Every animation becomes a clip, even an empty one, so that the file's indices hold.
pub fn add_clips(
    scene: &mut Scene,
    buffers: &Buffers,
    placed: &[NodeCopies],
    materials: &[MaterialId],
    warnings: &mut Warnings,
) -> Result<()> {
    let nodes_by = |index_of: fn(&schema::Node) -> Option<usize>| {
        let mut found = HashMap::<_, Vec<_>>::new();
        for (index, placed) in buffers
            .document
            .nodes
            .iter()
            .zip(placed)
            .filter_map(|(node, placed)| Some((index_of(node)?, placed)))
        {
            found.entry(index).or_default().extend(&placed.copies);
        }
        found
    };
    let (lights, cameras) = (nodes_by(|node| node.extensions.punctual.light), nodes_by(|node| node.camera));
    let mut reader = Reader { buffers, placed, materials, lights, cameras, keyframes: HashMap::new() };
    for (index, animation) in buffers.document.animations.iter().enumerate() {
        let (name, mut found) = (describe("animation", index, &animation.name), Warnings::default());
        let mut clip = Clip { name: animation.name.clone(), channels: Vec::new() };
        for channel in animation.channels.iter() {
            clip.channels.extend(reader.channels(animation, channel, &mut found).within(&name)?);
        }
        scene.add_clip(clip).within(&name)?;
        warnings.add_all(name, found);
    }
    Ok(())
}

struct Reader<'a> {
    buffers: &'a Buffers<'a>,
    placed: &'a [NodeCopies],
    materials: &'a [MaterialId],
    /// The nodes that hold each of the file's lights and cameras.
    lights: HashMap<usize, Vec<NodeId>>,
    cameras: HashMap<usize, Vec<NodeId>>,
    /// Most channels share their times.
    keyframes: HashMap<(usize, bool), Arc<[f32]>>,
}

impl Reader<'_> {
    fn channels(
        &mut self,
        animation: &schema::Animation,
        source: &schema::Channel,
        warnings: &mut Warnings,
    ) -> Result<Vec<Channel>> {
        let Some(animated) = find_animated(&source.target, warnings) else { return Ok(Vec::new()) };
        let sampler = animation.samplers.entry("sampler", source.sampler)?;
        let interpolation = match sampler.interpolation.as_str() {
            "STEP" => Interpolation::Step,
            "CUBICSPLINE" => Interpolation::CubicSpline,
            _ => Interpolation::Linear,
        };
        let fractions = matches!(animated, Animated::Node(_, Property::Rotation | Property::MorphWeights));
        let (times, values) =
            (self.keyframes(sampler.input, false)?, self.keyframes(sampler.output, fractions)?);
        let mut channels = Vec::new();
        for (target, values) in self.targets(animated, values)? {
            // Shared keyframes take no more memory, but each use of them is checked again.
            self.buffers.budget.consume(size_of::<Channel>() + times.len() + values.len(), 1)?;
            let channel = Channel { target, interpolation, times: times.clone(), values };
            match channel.validate() {
                Ok(()) => channels.push(channel),
                Err(error) => warnings.add(format!("a channel is left out, because its {error}")),
            }
        }
        Ok(channels)
    }

    /// One of the file's channels can drive several things, each with its own part of the values.
    fn targets(&self, animated: Animated, mut values: Arc<[f32]>) -> Result<Vec<(Target, Arc<[f32]>)>> {
        let document = self.buffers.document;
        let (nodes, property) = match animated {
            Animated::Node(index, property) => {
                let NodeCopies { copies, mesh_nodes } =
                    document.nodes.entry("node", index).map(|_| &self.placed[index])?;
                (Some(if property == Property::MorphWeights { mesh_nodes } else { copies }), property)
            }
            Animated::Light(index, property) => (self.lights.get(&index), property),
            Animated::Camera(index, factor) => {
                self.buffers.budget.consume(values.len(), size_of::<f32>())?;
                values = values.iter().map(|value| value * factor).collect();
                (self.cameras.get(&index), Property::CameraView)
            }
            Animated::Material(index, property) => {
                let material = document.materials.entry("material", index).map(|_| self.materials[index])?;
                if property != MaterialProperty::BaseColor {
                    return Ok(vec![(Target::Material(material, property), values)]);
                }
                self.buffers.budget.consume(values.len(), size_of::<f32>())?;
                let colors = values.as_chunks().0.iter();
                return Ok(vec![
                    (
                        Target::Material(material, property),
                        colors.clone().flat_map(|&[r, g, b, _]| [r, g, b]).collect(),
                    ),
                    (
                        Target::Material(material, MaterialProperty::Alpha),
                        colors.map(|color| color[3]).collect(),
                    ),
                ]);
            }
        };
        Ok(nodes.into_iter().flatten().map(|&node| (Target::Node(node, property), values.clone())).collect())
    }

    fn keyframes(&mut self, accessor: usize, fractions: bool) -> Result<Arc<[f32]>> {
        let key = (accessor, fractions);
        if !self.keyframes.contains_key(&key) {
            self.keyframes.insert(key, self.buffers.floats(accessor, fractions)?.values.into());
        }
        Ok(self.keyframes[&key].clone())
    }
}

fn find_animated(target: &schema::Target, warnings: &mut Warnings) -> Option<Animated> {
    let (path, found) = match &target.extensions.pointer {
        Some(schema::Pointer { pointer }) => (pointer, pointer::parse(pointer)),
        None => {
            let node = target.node?;
            (&target.path, pointer::node_property(&target.path).map(|found| Animated::Node(node, found)))
        }
    };
    if found.is_none() {
        warnings.add(format!("{path:?} cannot be animated, and stays still"));
    }
    found
}
