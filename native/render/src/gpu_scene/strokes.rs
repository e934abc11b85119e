//! The scene's lines and points. They are drawn over the picture, so no change of theirs restarts it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use sunfleck_scene::{AlphaMode, Bounds, Material, Mesh, NodeId, Placements, Scene};

use super::storage::{BufferSlice, Pool};
use super::{Edits, Rows, rows};
use crate::Result;
use crate::gpu::{Bindings, Calls, Gpu, GrowingBuffer, shader_struct};

shader_struct! { "annotations/strokes",
    struct Stroke {
        start: Vec3,
        start_color: u32,
        end: Vec3,
        end_color: u32,
    }
}

shader_struct! { "annotations/strokes",
    struct StrokeInstance {
        world_from_object: Rows,
        color: Vec4,
        width: f32,
        plane_bits: u32,
        _padding: [u32; 2],
    }
}

/// The lines, or the points, of one surface.
#[derive(PartialEq)]
pub struct PlacedStrokes {
    pub node: NodeId,
    pub surface: u32,
    pub world_from_object: Affine3A,
    pub meets_ray_casts: bool,
    mesh: usize,
    are_points: bool,
    record: StrokeInstance,
}

pub struct Strokes {
    pub placed: Vec<PlacedStrokes>,
    pub bounds: Bounds,
    /// Counts their changes.
    pub version: u64,
    nodes: BTreeSet<NodeId>,
    /// By address, with their lines and then their points.
    meshes: HashMap<usize, (Arc<Mesh>, Bounds, BufferSlice)>,
    planes: Vec<Vec4>,
    pool: Pool<Stroke>,
}

impl Strokes {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let pool = Pool::new(GrowingBuffer::new(gpu, "the scene's lines and points")?);
        let (nodes, meshes) = Default::default();
        Ok(Self {
            placed: Vec::new(),
            bounds: Bounds::EMPTY,
            version: 0,
            nodes,
            meshes,
            planes: Vec::new(),
            pool,
        })
    }

    pub fn sync(&mut self, gpu: &Gpu, scene: &Scene, placements: &Placements, edits: &Edits) -> Result<()> {
        if !scene.may_have_strokes() && self.nodes.is_empty() || !self.follow_nodes(scene, placements, edits)
        {
            return Ok(());
        }
        let (mut last_meshes, mut placed, usual) =
            (std::mem::take(&mut self.meshes), Vec::new(), Material::default());
        self.bounds = Bounds::EMPTY;
        for &node in self.nodes.iter().filter(|&&id| placements[id].visible && placements[id].rays.camera) {
            let placement = &placements[node];
            let plane_bits =
                (0..).zip(&edits.planes).map(|(bit, plane)| u32::from(plane.cuts(placement)) << bit).sum();
            for (number, surface) in
                (0..).zip(&scene.node(node)?.surfaces).filter(|(_, it)| it.triangles.is_none())
            {
                let Some(mesh) = Some(scene.mesh(surface.mesh)?).filter(|mesh| mesh.has_strokes()) else {
                    continue;
                };
                let address = Arc::as_ptr(mesh).addr();
                if !self.meshes.contains_key(&address) {
                    let upload = || {
                        self.pool
                            .add(gpu, &strokes_of(mesh))
                            .map(|slice| (Arc::clone(mesh), mesh.bounds(), slice))
                    };
                    self.meshes.insert(address, last_meshes.remove(&address).map_or_else(upload, Ok)?);
                }
                self.bounds =
                    self.bounds.union(self.meshes[&address].1.transformed(&placement.world_from_node));
                let material =
                    placement.material.or(surface.material).map_or(Ok(&usual), |id| scene.material(id))?;
                let alpha = if material.alpha_mode == AlphaMode::Opaque { 1.0 } else { material.alpha };
                let color = (material.base_color + material.emission()) * placement.tint.color;
                let color = color.min(Vec3::ONE).extend(alpha * placement.tint.opacity);
                let kinds = [
                    (false, mesh.lines.len(), material.line_width),
                    (true, mesh.points.len(), material.point_size),
                ];
                placed.extend(kinds.into_iter().filter(|&(_, count, width)| count > 0 && width > 0.0).map(
                    |(are_points, _, width)| PlacedStrokes {
                        node,
                        surface: number,
                        world_from_object: placement.world_from_node,
                        meets_ray_casts: placement.rays.ray_casts,
                        mesh: address,
                        are_points,
                        record: StrokeInstance {
                            world_from_object: rows(&placement.world_from_node),
                            color,
                            width,
                            plane_bits,
                            _padding: [0; 2],
                        },
                    },
                ));
            }
        }
        let planes = Vec::from_iter(edits.planes.iter().map(|plane| plane.equation));
        self.version += u64::from(placed != self.placed || planes != self.planes);
        (self.placed, self.planes) = (placed, planes);
        Ok(())
    }

    /// `recolor` may give a node another colour. Each stroke is two triangles.
    pub fn draw(
        &self,
        gpu: &Gpu,
        bindings: &mut Bindings,
        recolor: impl Fn(NodeId) -> Option<Vec4>,
    ) -> Result<Calls> {
        let records = self
            .placed
            .iter()
            .map(|it| StrokeInstance { color: recolor(it.node).unwrap_or(it.record.color), ..it.record });
        (bindings.read("strokes", &self.pool))
            .read(
                "stroke_instances",
                &gpu.buffer_from("the scene's lines and points", &Vec::from_iter(records))?,
            )
            .read("stroke_planes", &gpu.buffer_from("the section planes", &self.planes)?);
        let call = |(index, placed): (u32, &PlacedStrokes)| {
            let (mesh, _, slice) = &self.meshes[&placed.mesh];
            let [first, middle, end] =
                [0, mesh.lines.len() as u32, slice.count()].map(|count| 6 * (slice.first() + count));
            (if placed.are_points { middle..end } else { first..middle }, index..index + 1)
        };
        Ok((0..).zip(&self.placed).map(call).collect())
    }

    /// In world space, each with its number in the mesh and its width, as far as no plane cuts it away.
    pub fn segments<'a>(
        &'a self,
        placed: &'a PlacedStrokes,
    ) -> impl Iterator<Item = (u32, [Vec3; 2], f32)> + 'a {
        let mesh = &self.meshes[&placed.mesh].0;
        let (lines, points): (&[_], &[_]) =
            if placed.are_points { (&[], &mesh.points) } else { (&mesh.lines, &[]) };
        let all = lines.iter().copied().chain(points.iter().map(|&point| [point; 2]));
        (0..).zip(all).filter_map(move |(number, ends)| {
            let ends =
                ends.map(|vertex| placed.world_from_object.transform_point3(mesh.positions[vertex as usize]));
            let mut planes =
                (0..).zip(&self.planes).filter(|(bit, _)| placed.record.plane_bits >> bit & 1 == 1);
            Some((
                number,
                planes.try_fold(ends, |ends, (_, plane)| clip_segment(ends, *plane))?,
                placed.record.width,
            ))
        })
    }

    /// Returns whether any may differ.
    fn follow_nodes(&mut self, scene: &Scene, placements: &Placements, edits: &Edits) -> bool {
        let mut has_edits = edits.has_materials && !self.nodes.is_empty();
        let all = placements.keys().take_while(|_| !edits.meshes.is_empty());
        for id in edits.nodes_for(|id| self.nodes.contains(&id)).into_iter().chain(all) {
            let mut surfaces = scene.node(id).into_iter().flat_map(|node| &node.surfaces);
            let has_strokes =
                surfaces.any(|surface| scene.mesh(surface.mesh).is_ok_and(|mesh| mesh.has_strokes()));
            has_edits |= has_strokes || self.nodes.remove(&id);
            self.nodes.extend(has_strokes.then_some(id));
        }
        has_edits
    }
}

/// The part on which the plane's equation is not positive.
pub fn clip_segment([start, end]: [Vec3; 2], plane: Vec4) -> Option<[Vec3; 2]> {
    let [first, second] = [start, end].map(|point| plane.dot(point.extend(1.0)));
    let crossing = start.lerp(end, first / (first - second));
    (first.min(second) <= 0.0)
        .then_some([if first > 0.0 { crossing } else { start }, if second > 0.0 { crossing } else { end }])
}

fn strokes_of(mesh: &Mesh) -> Vec<Stroke> {
    // Bytes hold the root, which keeps dark colours apart.
    let color = |vertex: u32| {
        u32::from_le_bytes(
            mesh.color(vertex as usize, &[]).to_array().map(|it| (255.0 * it.sqrt()).round() as u8),
        )
    };
    let stroke = |[start, end]: [u32; 2]| Stroke {
        start: mesh.positions[start as usize],
        start_color: color(start),
        end: mesh.positions[end as usize],
        end_color: color(end),
    };
    mesh.lines.iter().copied().chain(mesh.points.iter().map(|&point| [point; 2])).map(stroke).collect()
}
