//! From a shape's tree to programs: `scene/shape/layout.wesl` describes them. Indices here count from the shape's own start.

use std::collections::HashMap;

use glam::{Affine3A, UVec3, Vec3, Vec4};
use sunfleck_scene::{Bounds, Combination, Primitive, Shape, ShapeNode, is_bounded};

use super::records::{ENDLESS_WORD, Join, Kind, ShapeOperand, ShapePart, word};
use crate::gpu_scene::rows;

/// A part's grid reaches past its surface by this share of its size, so that steps toward the grid are long.
const GRID_PADDING: f32 = 0.02;

/// Where a node stands within a part, and what the nodes above it ask of it.
#[derive(Clone, Copy)]
pub struct Context {
    pub part_from_node: Affine3A,
    /// The least that a length is scaled by.
    pub scale: f32,
    /// Up to this value, in the part's lengths, its field can shape the part's surface.
    band: f32,
    /// 0 for the default, or one more than a place in the shape's materials.
    pub material: u32,
}

impl Context {
    pub fn root(material: u32) -> Self {
        Self { part_from_node: Affine3A::IDENTITY, scale: 1.0, band: 0.0, material }
    }

    /// For the operand of a move, rotation, scale or paint, or the image in a mirror.
    pub fn below(self, shape: &Shape, node: &ShapeNode) -> Self {
        if let ShapeNode::Paint { material, .. } = node {
            return Self {
                material: shape.materials().partition_point(|other| other < material) as u32 + 1,
                ..self
            };
        }
        let (placement, scale) = node.placement().unwrap_or((Affine3A::IDENTITY, 1.0));
        Self { part_from_node: self.part_from_node * placement, scale: self.scale * scale, ..self }
    }

    /// A box in the part around all points where the node's field, in the part's lengths, is at most `level`.
    pub fn bounds(&self, shape: &Shape, node: usize, level: f32) -> Bounds {
        shape.extent(node).placed_bounds(&self.part_from_node, self.scale, level)
    }

    fn widened(self, by: f32) -> Self {
        Self { band: self.band + by * self.scale, ..self }
    }
}

pub struct Part {
    /// With no addresses and no grid yet.
    pub record: ShapePart,
    pub words: Vec<u32>,
    pub leaves: u32,
    /// How many parts lie below it. Those must be pruned first.
    pub height: u32,
    pub thinnest: f32,
    /// It has a difference or an intersection, or a part below it has.
    pub is_cut: bool,
    pub magnitude: f32,
    /// Around the reach of its leaves that have bounds.
    leaf_bounds: Bounds,
}

pub struct Compiler<'a> {
    pub shape: &'a Shape,
    pub operands: Vec<ShapeOperand>,
    pub parts: Vec<Part>,
    /// Warps that are used again share their part, by node, material and margin.
    warp_parts: HashMap<(usize, u32, u32), u32>,
}

impl<'a> Compiler<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self { shape, operands: Vec::new(), parts: Vec::new(), warp_parts: HashMap::new() }
    }

    /// The union of some nodes, with values that are exact up to `margin`.
    pub fn part(&mut self, nodes: &[(usize, Context)], margin: f32) -> u32 {
        let bounds_at = |level| {
            nodes.iter().fold(Bounds::EMPTY, |all, (node, context)| {
                all.union(context.bounds(self.shape, *node, level))
            })
        };
        let mut part = Part {
            record: ShapePart { margin, spacing: Vec3::ONE, ..ShapePart::default() },
            words: Vec::new(),
            leaves: 0,
            height: 0,
            thinnest: f32::MAX,
            is_cut: false,
            magnitude: 0.0,
            leaf_bounds: Bounds::EMPTY,
        };
        let span = bounds_at(margin);
        let padded = bounds_at(margin + GRID_PADDING * span.size().min_element());
        for (index, &(node, context)) in nodes.iter().enumerate() {
            self.emit_joined(
                &mut part,
                node,
                context,
                if index == 0 { Join::Push } else { Join::Union },
                0.0,
            );
        }
        // An endless part has a grid around its other leaves.
        let (grid, padding) = if is_bounded(&padded) {
            (padded, GRID_PADDING * span.size().min_element())
        } else {
            let padding = GRID_PADDING * part.leaf_bounds.size().min_element().max(0.0);
            (Bounds { min: part.leaf_bounds.min - padding, max: part.leaf_bounds.max + padding }, padding)
        };
        let has_outside = !is_bounded(&padded);
        part.words.iter_mut().filter(|_| !has_outside).for_each(|word| *word &= !ENDLESS_WORD);
        let record = &mut part.record;
        (record.low, record.high, record.outer_margin) = (grid.min, grid.max, margin + padding);
        (record.span_low, record.span_high) = (span.min, span.max);
        self.parts.push(part);
        self.parts.len() as u32 - 1
    }

    /// The part for a repeat's operand, and the offset that centres its copies.
    pub fn repeated_part(&mut self, node: usize, material: u32, margin: f32) -> (u32, Vec3) {
        let part = self.warp_part(node, material, margin);
        let ShapeNode::Repeat { spacing, count, variation, .. } = self.shape.nodes()[node] else {
            return (part, Vec3::ZERO);
        };
        let (repeats, is_endless) = (spacing.cmpgt(Vec3::ZERO), count.cmpeq(UVec3::ZERO));
        let choose = |endless: f32, finite| {
            Vec3::select(repeats, Vec3::select(is_endless, Vec3::splat(endless), finite), Vec3::ZERO)
        };
        let record = &mut self.parts[part as usize].record;
        (record.spacing, record.variation) = (Vec3::select(repeats, spacing, Vec3::ONE), variation);
        // Floats count in ones up to here.
        (record.first_copy, record.last_copy) =
            (choose(-8e6, Vec3::ZERO), choose(8e6, count.as_vec3() - 1.0));
        (part, choose(0.0, (1.0 - count.as_vec3()) / 2.0 * spacing))
    }

    fn warp_part(&mut self, node: usize, material: u32, margin: f32) -> u32 {
        let key = (node, material, margin.to_bits());
        if let Some(&part) = self.warp_parts.get(&key) {
            return part;
        }
        let operand = self.shape.nodes()[node].operand().expect("a warp has an operand");
        let part = self.part(&[(operand, Context::root(material))], margin);
        self.warp_parts.insert(key, part);
        part
    }

    /// Emits a node's value, and joins it to the one before.
    fn emit_joined(&mut self, part: &mut Part, node: usize, context: Context, join: Join, blend: f32) {
        let first_word = part.words.len();
        self.emit(part, node, context);
        if join == Join::Push {
            return;
        }
        if part.words.len() > first_word + 1 {
            self.emit_word(part, Kind::Pop, ShapeOperand::default());
        }
        *part.words.last_mut().expect("a node has words") |= join.bits();
        self.operands.last_mut().expect("each word has an operand").blend = blend;
    }

    fn emit(&mut self, part: &mut Part, node: usize, context: Context) {
        let current = self.shape.nodes()[node];
        match current {
            ShapeNode::Primitive(primitive) => self.emit_primitive(part, node, context, &primitive),
            ShapeNode::Combine { .. } => self.emit_chain(part, node, context),
            ShapeNode::Mirror { operand, .. } => {
                self.emit(part, operand, context);
                self.emit_joined(part, operand, context.below(self.shape, &current), Join::Union, 0.0);
            }
            ShapeNode::Round { operand, radius } => {
                self.emit_offset(part, operand, context, Kind::Round, radius)
            }
            ShapeNode::Shell { operand, thickness } => {
                part.thinnest = part.thinnest.min(thickness * context.scale);
                self.emit_offset(part, operand, context, Kind::Shell, thickness / 2.0);
            }
            ShapeNode::Twist { rate, .. } => self.emit_warp(part, node, context, Kind::Twist, rate),
            ShapeNode::Bend { rate, .. } => {
                self.emit_warp(part, node, context, Kind::Bend, rate.abs().max(1e-6).copysign(rate));
            }
            ShapeNode::Repeat { .. } => self.emit_warp(part, node, context, Kind::Repeat, 0.0),
            ShapeNode::Move { operand, .. }
            | ShapeNode::Rotate { operand, .. }
            | ShapeNode::Scale { operand, .. }
            | ShapeNode::Paint { operand, .. } => {
                self.emit(part, operand, context.below(self.shape, &current))
            }
        }
    }

    /// Combinations that are each the first operand of the next. There may be thousands, so this does not recurse.
    fn emit_chain(&mut self, part: &mut Part, node: usize, context: Context) {
        let (mut links, mut first_operand) = (Vec::new(), node);
        while let ShapeNode::Combine { how, first, second, blend } = self.shape.nodes()[first_operand] {
            links.push((how, second, blend));
            first_operand = first;
        }
        // One blend reaches 1.25 times its size. An operand's effect more than halves with each further
        // quarter of a blend that it must pass through, so a long chain is cut off at 2.
        let (sum, widest) =
            links.iter().fold((0.0, 0f32), |(sum, widest), link| (sum + link.2, widest.max(link.2)));
        let context = context.widened((1.25 * sum).min(2.0 * widest));
        self.emit(part, first_operand, context);
        for (how, second, blend) in links.into_iter().rev() {
            let join = match how {
                Combination::Union => Join::Union,
                Combination::Intersection => Join::Intersection,
                Combination::Difference => Join::Difference,
            };
            part.is_cut |= join != Join::Union;
            self.emit_joined(part, second, context, join, blend * context.scale);
        }
    }

    fn emit_offset(&mut self, part: &mut Part, operand: usize, context: Context, kind: Kind, offset: f32) {
        self.emit(part, operand, context.widened(offset));
        self.emit_word(
            part,
            kind,
            ShapeOperand { size: Vec4::X * offset * context.scale, ..ShapeOperand::default() },
        );
    }

    fn emit_primitive(&mut self, part: &mut Part, node: usize, mut context: Context, primitive: &Primitive) {
        let bounds = context.bounds(self.shape, node, context.band + part.record.margin);
        let half = primitive.half_size().unwrap_or(Vec3::ZERO);
        if half != Vec3::ZERO {
            part.thinnest = part.thinnest.min(2.0 * half.min_element() * context.scale);
        }
        part.magnitude = part.magnitude.max(magnitude(&context.part_from_node, half.max_element()));
        let (kind, size) = match *primitive {
            Primitive::Sphere { radius } => (Kind::Box, Vec4::W * radius),
            Primitive::Box { rounding, .. } => (Kind::Box, (half - rounding).extend(rounding)),
            Primitive::Cylinder { rounding, .. } => (Kind::Cylinder, (half - rounding).extend(rounding)),
            Primitive::Torus { radius, tube_radius } => {
                (Kind::Torus, Vec4::new(radius, 0.0, 0.0, tube_radius))
            }
            Primitive::Plane => (Kind::Plane, Vec4::ZERO),
            Primitive::Capsule { radius, length } => (Kind::Box, Vec4::new(0.0, length / 2.0, 0.0, radius)),
            Primitive::Cone { radius, top_radius, .. } => {
                (Kind::Cone, Vec4::new(radius, half.y, top_radius, 0.0))
            }
            Primitive::Ellipsoid { radii } => {
                context = context.below(self.shape, &ShapeNode::Scale { operand: node, factors: radii });
                (Kind::Box, Vec4::W)
            }
            Primitive::HexagonalPrism { .. } => (Kind::Hexagon, half.extend(0.0)),
        };
        self.emit_leaf(part, kind, context, size, context.material, bounds);
    }

    fn emit_warp(&mut self, part: &mut Part, node: usize, mut context: Context, kind: Kind, rate: f32) {
        let (extent, level) = (self.shape.extent(node), context.band + part.record.margin);
        let bounds = context.bounds(self.shape, node, level);
        let stretch = if kind == Kind::Repeat { 1.0 } else { extent.stretch };
        let (link, centring) = self.repeated_part(node, context.material, level / context.scale * stretch);
        context.part_from_node *= Affine3A::from_translation(centring);
        let below = &self.parts[link as usize];
        part.height = part.height.max(below.height + 1);
        part.is_cut |= below.is_cut;
        part.thinnest = part.thinnest.min(below.thinnest * context.scale / stretch);
        part.magnitude = part.magnitude.max(magnitude(&context.part_from_node, below.magnitude));
        let size = Vec4::new(rate, extent.reach, stretch, extent.core_radius);
        self.emit_leaf(part, kind, context, size, link, bounds);
    }

    fn emit_leaf(
        &mut self,
        part: &mut Part,
        kind: Kind,
        context: Context,
        size: Vec4,
        link: u32,
        bounds: Bounds,
    ) {
        let local_from_part = rows(&context.part_from_node.inverse());
        let Context { scale, band, .. } = context;
        self.emit_word(part, kind, ShapeOperand { local_from_part, size, scale, blend: 0.0, band, link });
        part.leaves += 1;
        if is_bounded(&bounds) {
            part.leaf_bounds = part.leaf_bounds.union(bounds);
        } else {
            *part.words.last_mut().expect("it was just added") |= ENDLESS_WORD;
        }
    }

    fn emit_word(&mut self, part: &mut Part, kind: Kind, operand: ShapeOperand) {
        part.words.push(word(kind, self.operands.len() as u32));
        self.operands.push(operand);
    }
}

fn magnitude(placement: &Affine3A, reach: f32) -> f32 {
    (placement.translation.abs() + placement.matrix3.abs() * glam::Vec3A::splat(reach)).max_element()
}
