//! Flames and bulbs: glowing meshes and shapes with a lamp inside. They stand for the lamp, so they must not shut it in.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::f32::consts::PI;

use glam::{Affine3A, Vec3};
use sunfleck_scene::{
    Bounds, LightKind, Material, MaterialId, NodeId, Placements, Scene, ShapeNode, TextureSlot,
};

use crate::box_tree::BoxTree;
use crate::gpu_scene::{Changes, Edits, Instance, MeshInstance, Surfaces, decode};

/// The radiance that most of a flame has at least. A fainter glow is a stand-in for ambient light.
const LEAST_RADIANCE: f32 = 0.25;
/// In metres. What can be seen from inside, and is wider, may be a room.
const NARROWEST_ROOM: f32 = 2.0;
/// A larger mesh is scenery, and would be too slow to test.
const MOST_TRIANGLES: usize = 20_000;
/// The share of all directions in which a lamp must see the back of its flame. Behind a sheet it is under a half.
const LEAST_WINDING: f32 = 0.55;

#[derive(Default)]
pub struct Flames {
    /// The points and spots.
    lamps: HashMap<NodeId, Sphere>,
    lamp_boxes: BoxTree<NodeId>,
    glowing_materials: HashMap<Option<MaterialId>, bool>,
    /// The slots of the meshes that glow. Those that have ever moved stay out of the tree.
    resting: BoxTree<u32>,
    moving: BTreeSet<u32>,
    /// By slot: the lamps in its box.
    visitors: BTreeMap<u32, Vec<Visitor>>,
    /// Small shapes that glow all over.
    glowing_shapes: BTreeSet<NodeId>,
    /// The slots of their pieces that hold a lamp, each with one.
    lit_pieces: Vec<(u32, NodeId)>,
    /// For each lamp that is in any, how many.
    counts: HashMap<NodeId, u32>,
    /// The lamps that may have entered or left one in the last sync.
    pub changed_lamps: Vec<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
struct Sphere {
    center: Vec3,
    radius: f32,
}

struct Visitor {
    lamp: NodeId,
    /// That of the instance.
    serial: u32,
    outlook: Outlook,
    is_inside: bool,
}

/// How a mesh lies around a point, in the mesh's space.
#[derive(Clone, Copy)]
struct Outlook {
    point: Vec3,
    /// The point can move this far and cross no triangle.
    leeway: f32,
    /// Jacobson et al. 2013, "Robust Inside-Outside Segmentation using Generalized Winding Numbers"
    winding: f32,
    mean_distance: f32,
    greatest_distance: f32,
}

impl Flames {
    pub fn hold(&self, lamp: NodeId) -> bool {
        self.counts.contains_key(&lamp)
    }

    /// Follows the instances' last changes, and marks the records of the flames.
    pub fn sync(
        &mut self,
        scene: &Scene,
        placements: &Placements,
        edits: &Edits,
        surfaces: &mut Surfaces,
        changes: Changes,
    ) {
        self.changed_lamps.clear();
        let mut slots = BTreeSet::new();
        let had_no_lamps = self.lamps.is_empty();
        if edits.is_everything {
            slots.extend(self.visitors.keys());
            *self = Self::default();
        }
        let moved = self.follow_lamps(scene, placements, edits);
        if self.lamps.is_empty() && had_no_lamps {
            return;
        }

        let instances = &surfaces.instances;
        let looks_at_all = edits.is_everything || had_no_lamps;
        let mut edited = BTreeSet::from_iter(instances.changes.emissive.iter().copied());
        if looks_at_all {
            (self.resting, self.moving) = Default::default();
            edited.extend(instances.emissive().map(|(slot, _)| slot));
        }
        if looks_at_all || changes.materials.is_some() {
            let last = std::mem::take(&mut self.glowing_materials);
            for id in instances.material_users.keys() {
                let glows = glows(scene, &surfaces.materials.find(id).material);
                if glows != (last.get(&id) == Some(&true)) {
                    edited.extend(instances.material_users.of(id));
                }
                self.glowing_materials.insert(id, glows);
            }
            // A material's sides matter too.
            slots.extend(self.visitors.keys());
        }
        let boxes = Vec::from_iter(edited.iter().map(|&slot| {
            let placed = self.glowing(surfaces, slot);
            let moves = placed.is_some_and(|placed| placed.moved || placed.deformation.is_some());
            _ = if moves { self.moving.insert(slot) } else { self.moving.remove(&slot) };
            (slot, placed.filter(|_| !moves).map_or(Bounds::EMPTY, MeshInstance::bounds))
        }));
        self.resting.update(boxes);
        slots.extend(edited);
        slots.extend(self.moving.iter().take_while(|_| !moved.is_empty()));
        slots.extend(moved.iter().flat_map(|&point| self.resting.overlapping(point)));
        slots.into_iter().for_each(|slot| self.follow_mesh(surfaces, slot));

        if looks_at_all || changes.procedural {
            self.glowing_shapes = glowing_shapes(scene, placements, surfaces);
        }
        if changes.procedural || !moved.is_empty() && !self.glowing_shapes.is_empty() {
            self.follow_shapes(surfaces);
        }
    }

    /// Returns where those that moved, came or went were and are.
    fn follow_lamps(&mut self, scene: &Scene, placements: &Placements, edits: &Edits) -> Vec<Bounds> {
        let (mut boxes, mut places) = (Vec::new(), Vec::new());
        for id in edits.nodes_for(|id| self.lamps.contains_key(&id)) {
            let lamp = scene.node(id).ok().and_then(|node| match node.light.as_ref()?.kind {
                LightKind::Point { radius } | LightKind::Spot { radius, .. } => {
                    Some(Sphere { center: placements[id].world_from_node.translation.into(), radius })
                }
                _ => None,
            });
            let last = match lamp {
                Some(lamp) => self.lamps.insert(id, lamp),
                None if self.lamps.is_empty() => None,
                None => self.lamps.remove(&id),
            };
            if last != lamp {
                let place = |lamp: Sphere| Bounds { min: lamp.center, max: lamp.center };
                boxes.push((id, lamp.map_or(Bounds::EMPTY, place)));
                places.extend(last.into_iter().chain(lamp).map(place));
            }
        }
        self.lamp_boxes.update(boxes);
        places
    }

    fn glowing<'a>(&self, surfaces: &'a Surfaces, slot: u32) -> Option<&'a MeshInstance> {
        surfaces.instances.get(slot).filter(|placed| {
            self.glowing_materials.get(&placed.material) == Some(&true)
                && placed.triangle_count() <= MOST_TRIANGLES
        })
    }

    fn follow_mesh(&mut self, surfaces: &mut Surfaces, slot: u32) {
        let (last, mut visitors) = (self.visitors.remove(&slot).unwrap_or_default(), Vec::new());
        if let Some(placed) = self.glowing(surfaces, slot) {
            let flags = surfaces.instances.record(slot).flags;
            for lamp in self.lamp_boxes.overlapping(placed.bounds()) {
                let known = last.iter().find(|it| it.lamp == lamp && it.serial == placed.serial);
                let (outlook, is_inside) =
                    locate(self.lamps[&lamp], placed, flags, known.map(|it| it.outlook));
                visitors.push(Visitor { lamp, serial: placed.serial, outlook, is_inside });
            }
        }
        let [from, to] = [&last, &visitors]
            .map(|all| Vec::from_iter(all.iter().filter(|it| it.is_inside).map(|it| it.lamp)));
        self.recount(&from, &to);
        if surfaces.instances.get(slot).is_some() {
            surfaces.instances.set_flame(slot, !to.is_empty());
        }
        if !visitors.is_empty() {
            self.visitors.insert(slot, visitors);
        }
    }

    /// The host cannot evaluate a shape, so its boxes stand in for it.
    fn follow_shapes(&mut self, surfaces: &mut Surfaces) {
        let last = std::mem::take(&mut self.lit_pieces);
        for (slot, bounds) in Vec::from_iter(surfaces.shapes.piece_bounds()) {
            let glows = surfaces.shapes.node(slot).is_some_and(|node| self.glowing_shapes.contains(&node));
            let mut lamps = if glows { self.lamp_boxes.overlapping(bounds) } else { Vec::new() };
            lamps.retain(|lamp| {
                let Sphere { center, radius } = self.lamps[lamp];
                center.clamp(bounds.min, bounds.max) == center && 2.0 * radius < bounds.size().max_element()
            });
            surfaces.instances.set_flame(slot, !lamps.is_empty());
            self.lit_pieces.extend(lamps.into_iter().map(|lamp| (slot, lamp)));
        }
        let [from, to] = [&last, &self.lit_pieces].map(|all| Vec::from_iter(all.iter().map(|it| it.1)));
        self.recount(&from, &to);
    }

    fn recount(&mut self, from: &[NodeId], to: &[NodeId]) {
        if from == to {
            return;
        }
        to.iter().for_each(|&lamp| *self.counts.entry(lamp).or_default() += 1);
        for lamp in from {
            let left = self.counts.remove(lamp).unwrap_or(1) - 1;
            self.counts.extend((left > 0).then_some((*lamp, left)));
        }
        self.changed_lamps.extend(from.iter().chain(to));
    }
}

/// Whether the lamp is inside. A flame that flickers keeps its `known` outlook.
fn locate(lamp: Sphere, placed: &MeshInstance, flags: u32, known: Option<Outlook>) -> (Outlook, bool) {
    let (mesh, Affine3A { matrix3, .. }) = (&placed.mesh.source, placed.world_from_object);
    let point = placed.world_from_object.inverse().transform_point3(lamp.center);
    let outlook = match known.filter(|it| it.point.distance(point) <= 0.25 * it.leeway) {
        _ if placed.deformation.is_some() => Outlook::new(point, &placed.world_positions(), &mesh.triangles),
        Some(known) => known,
        None => Outlook::new(point, &mesh.positions, &mesh.triangles),
    };
    let winding = if flags & Instance::INSIDE_OUT == 0 { outlook.winding } else { -outlook.winding };
    let stretch = [0, 1, 2].map(|axis| matrix3.col(axis).length()).into_iter().fold(0.0, f32::max);
    let may_be_room =
        flags & Instance::SINGLE_SIDED == 0 && 2.0 * stretch * outlook.mean_distance > NARROWEST_ROOM;
    // A lamp that is larger than its flame already shines from outside.
    (outlook, winding > LEAST_WINDING && !may_be_room && lamp.radius < stretch * outlook.greatest_distance)
}

impl Outlook {
    fn new(point: Vec3, positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let mut all =
            Self { point, leeway: f32::MAX, winding: 0.0, mean_distance: 0.0, greatest_distance: 0.0 };
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| positions[corner as usize] - point);
            let (lengths, volume) = (Vec3::new(a.length(), b.length(), c.length()), a.dot(b.cross(c)));
            // Van Oosterom and Strackee 1983, "The Solid Angle of a Plane Triangle"
            let spread = lengths.element_product() + lengths.dot(Vec3::new(b.dot(c), c.dot(a), a.dot(b)));
            let share = volume.atan2(spread) / (2.0 * PI);
            all.winding += share;
            all.mean_distance += share * (a + b + c).length() / 3.0;
            all.greatest_distance = all.greatest_distance.max(lengths.max_element());
            all.leeway = all.leeway.min(volume.abs() / (b - a).cross(c - a).length());
        }
        Self { mean_distance: all.mean_distance.abs(), ..all }
    }
}

/// Light passes a translucent material without help. A texture that lights only some windows makes no flame.
fn glows(scene: &Scene, material: &Material) -> bool {
    const PROBES: usize = 61;
    let (color, slot) = match material.unlit {
        true => (material.base_color, TextureSlot::BaseColor),
        false => (material.emission(), TextureSlot::Emissive),
    };
    let is_bright = |tint: Vec3| (color * tint).max_element() >= LEAST_RADIANCE;
    let texture = material.textures.get(&slot).and_then(|used| scene.texture(used.texture).ok());
    material.transmission + material.diffuse_transmission == 0.0
        && is_bright(Vec3::ONE)
        && texture.is_none_or(|texture| {
            let texels = (0..PROBES).map(|probe| texture.pixels[probe * texture.pixels.len() / PROBES]);
            texels.filter(|&texel| is_bright(decode(texel, true).truncate())).count() > PROBES / 2
        })
}

fn glowing_shapes(scene: &Scene, placements: &Placements, surfaces: &Surfaces) -> BTreeSet<NodeId> {
    let is_glowing = |&id: &MaterialId| scene.material(id).is_ok_and(|material| glows(scene, material));
    let mut nodes =
        BTreeSet::from_iter(surfaces.shapes.piece_bounds().filter_map(|it| surfaces.shapes.node(it.0)));
    nodes.retain(|&id| {
        let Some(shape) = scene.node(id).ok().and_then(|node| scene.shape(node.shape?).ok()) else {
            return false;
        };
        let mut above_all = std::iter::successors(Some(shape.root()), |&at| shape.nodes()[at].operand());
        let is_painted = above_all.any(|at| matches!(shape.nodes()[at], ShapeNode::Paint { .. }));
        let bounds = shape.extent(shape.root()).bounds(0.0).transformed(&placements[id].world_from_node);
        bounds.size().max_element() <= NARROWEST_ROOM
            && match &placements[id].material {
                Some(material) => is_glowing(material),
                None => is_painted && shape.materials().iter().all(is_glowing),
            }
    });
    nodes
}
