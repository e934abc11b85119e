//! Which nodes a scene shows, worked out and held to the limits before any is built.

use super::schema::{Document, Node};
use super::warnings::describe;
use crate::error::Context;
use crate::{Error, Result, limits};

pub struct SceneGraph {
    pub roots: Vec<usize>,
    /// Trees outside the scene that hold joints of its skins.
    pub skeleton_roots: Vec<usize>,
    /// By node: whether it is in one of those trees or in the scene.
    pub reached: Vec<bool>,
}

impl SceneGraph {
    pub fn new(document: &Document, scene: Option<usize>) -> Result<Self> {
        let nodes = &document.nodes;
        let order = parents_first(document)?;
        let (mut top, mut depth): (Vec<_>, _) = ((0..nodes.len()).collect(), vec![1; nodes.len()]);
        for &index in &order {
            for &child in nodes[index].children.iter() {
                (top[child], depth[child]) = (top[index], depth[child].max(depth[index] + 1));
            }
        }
        limits::check("levels of nodes", depth.into_iter().max().unwrap_or(0), limits::NODE_DEPTH)?;

        let mut roots = match scene.or(document.scene.filter(|_| !document.scenes.is_empty())) {
            None if document.scenes.is_empty() => {
                (0..nodes.len()).filter(|&index| top[index] == index).collect()
            }
            chosen => document.scenes.entry("scene", chosen.unwrap_or(0))?.nodes.to_vec(),
        };
        roots.iter().try_for_each(|&root| nodes.entry("node", root).map(drop)).within("the scene")?;
        // Some exporters list a node twice, or list children beside their parents. Each shows once.
        let mut reached = descendants(document, &order, &roots);
        roots.retain(|&root| !std::mem::replace(&mut reached[root], true));

        let mut skins: Vec<_> =
            (0..nodes.len()).filter(|&i| reached[i]).filter_map(|i| nodes[i].skin).collect();
        skins.sort_unstable();
        skins.dedup();
        let mut skeleton_roots = Vec::new();
        for skin in skins {
            for &joint in document.skins.entry("skin", skin)?.joints.iter() {
                nodes.entry("node", joint).within(format_args!("skin {skin}"))?;
                if !reached[joint] && !std::mem::replace(&mut reached[top[joint]], true) {
                    skeleton_roots.push(top[joint]);
                }
            }
        }
        let below_skeletons = descendants(document, &order, &skeleton_roots);
        reached.iter_mut().zip(below_skeletons).for_each(|(reached, below)| *reached |= below);

        // A node with several parents is copied for each, so a small file can describe a vast tree.
        let mut sizes = vec![0; nodes.len()];
        let sum =
            |sizes: &[u64], indices: &[usize]| indices.iter().fold(0, |sum, &i| sizes[i].saturating_add(sum));
        for &index in order.iter().rev() {
            sizes[index] = own_instance_count(document, &nodes[index])
                .saturating_add(sum(&sizes, &nodes[index].children));
        }
        let total = sum(&sizes, &roots).saturating_add(sum(&sizes, &skeleton_roots));
        limits::check("instances", total, limits::INSTANCES)?;
        Ok(Self { roots, skeleton_roots, reached })
    }
}

/// How many copies EXT_mesh_gpu_instancing makes of the node's mesh, if it applies.
pub fn instance_count(document: &Document, node: &Node) -> Option<usize> {
    let accessors = node.extensions.instancing.attributes.values().filter(|_| node.mesh.is_some());
    accessors.map(|&index| document.accessors.get(index).map_or(0, |accessor| accessor.count)).min()
}

fn own_instance_count(document: &Document, node: &Node) -> u64 {
    let primitives =
        node.mesh.and_then(|mesh| document.meshes.get(mesh)).map_or(0, |mesh| mesh.primitives.len());
    (instance_count(document, node).unwrap_or(1).max(1) as u64).saturating_mul(primitives.max(1) as u64)
}

fn descendants(document: &Document, order: &[usize], roots: &[usize]) -> Vec<bool> {
    let (mut is_root, mut below) = (vec![false; order.len()], vec![false; order.len()]);
    roots.iter().for_each(|&root| is_root[root] = true);
    for &index in order {
        if is_root[index] || below[index] {
            document.nodes[index].children.iter().for_each(|&child| below[child] = true);
        }
    }
    below
}

fn parents_first(document: &Document) -> Result<Vec<usize>> {
    let nodes = &document.nodes;
    let mut unvisited_parents = vec![0_usize; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in node.children.iter() {
            nodes.entry("node", child).within(format_args!("the children of node {index}"))?;
            unvisited_parents[child] += 1;
        }
    }
    let mut order: Vec<_> = (0..nodes.len()).filter(|&index| unvisited_parents[index] == 0).collect();
    let mut visited = 0;
    while let Some(&index) = order.get(visited) {
        for &child in nodes[index].children.iter() {
            unvisited_parents[child] -= 1;
            if unvisited_parents[child] == 0 {
                order.push(child);
            }
        }
        visited += 1;
    }
    match unvisited_parents.iter().position(|&count| count > 0) {
        Some(index) => {
            let node = describe("node", index, &nodes[index].name);
            Err(Error::invalid(format!("the nodes form a cycle, at or above {node}")))
        }
        None => Ok(order),
    }
}
