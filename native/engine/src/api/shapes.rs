//! Signed-distance shapes.

use glam::Vec3;
use sunfleck_scene::{self as scene, Combination, Primitive, ShapeNode};

use crate::api::{self, Shape, ShapeOp};
use crate::convert::rows;
use crate::{Engine, Error, Result};

impl Engine {
    pub fn create_shape(&mut self, nodes: Vec<api::ShapeNode>) -> Result<Shape> {
        let id = self.scene.add_shape(self.shape_from(&nodes)?)?;
        Ok(self.handle(id))
    }

    pub fn set_shape(&mut self, shape: Shape, nodes: Vec<api::ShapeNode>) -> Result<()> {
        Ok(self.scene.set_shape(self.id(shape)?, self.shape_from(&nodes)?)?)
    }

    pub fn set_shape_offsets(&mut self, shape: Shape, places: &[u32], offsets: &[f32]) -> Result<()> {
        let id = self.id(shape)?;
        let mut nodes = self.scene.shape(id)?.nodes().to_vec();
        for (&place, &moved) in places.iter().zip(rows::<3>("offsets", offsets, places.len())?) {
            let Some(ShapeNode::Move { offset, .. }) = nodes.get_mut(place as usize) else {
                return Err(Error::invalid("places", format!("names node {place}, which is not a move")));
            };
            *offset = moved.into();
        }
        Ok(self.scene.set_shape(id, scene::Shape::new(nodes)?)?)
    }

    pub fn destroy_shape(&mut self, shape: Shape) -> Result<()> {
        Ok(self.scene.remove_shape(self.id(shape)?)?)
    }

    pub fn set_node_shape(&mut self, node: api::Node, shape: Option<Shape>) -> Result<()> {
        let shape = self.optional_id(shape)?;
        Ok(self.scene.edit_node(self.id(node)?, |node| node.shape = shape)?)
    }

    fn shape_from(&self, nodes: &[api::ShapeNode]) -> Result<scene::Shape> {
        let convert = |(index, node)| self.shape_node(node).map_err(|error| error.in_item("nodes", index));
        Ok(scene::Shape::new(nodes.iter().enumerate().map(convert).collect::<Result<_>>()?)?)
    }

    fn shape_node(&self, node: &api::ShapeNode) -> Result<ShapeNode> {
        let api::ShapeNode { radius, height, size, rounding, vector, rate, blend, .. } = *node;
        let (operand, second) = (node.operand as usize, node.second as usize);
        let combine = |how| ShapeNode::Combine { how, first: operand, second, blend };
        let primitive = ShapeNode::Primitive;
        Ok(match node.op {
            ShapeOp::Sphere => primitive(Primitive::Sphere { radius }),
            ShapeOp::Box => primitive(Primitive::Box { size, rounding }),
            ShapeOp::Cylinder => primitive(Primitive::Cylinder { radius, height, rounding }),
            ShapeOp::Torus => primitive(Primitive::Torus { radius, tube_radius: node.tube_radius }),
            ShapeOp::Plane => primitive(Primitive::Plane),
            ShapeOp::Capsule => primitive(Primitive::Capsule { radius, length: height }),
            ShapeOp::Cone => primitive(Primitive::Cone { radius, top_radius: node.top_radius, height }),
            ShapeOp::Ellipsoid => primitive(Primitive::Ellipsoid { radii: size / 2.0 }),
            ShapeOp::HexagonalPrism => primitive(Primitive::HexagonalPrism { radius, height }),
            ShapeOp::Union => combine(Combination::Union),
            ShapeOp::Intersection => combine(Combination::Intersection),
            ShapeOp::Difference => combine(Combination::Difference),
            ShapeOp::Move => ShapeNode::Move { operand, offset: vector },
            ShapeOp::Rotate => ShapeNode::Rotate { operand, rotation: node.rotation },
            ShapeOp::Scale => ShapeNode::Scale { operand, factors: size },
            ShapeOp::Round => ShapeNode::Round { operand, radius: rounding },
            ShapeOp::Shell => ShapeNode::Shell { operand, thickness: node.thickness },
            ShapeOp::Mirror => ShapeNode::Mirror { operand, normal: vector },
            ShapeOp::Twist => ShapeNode::Twist { operand, rate },
            ShapeOp::Bend => ShapeNode::Bend { operand, rate },
            ShapeOp::Repeat if node.count != node.count.floor().max(Vec3::ZERO) => {
                return Err(Error::invalid(
                    "count",
                    format!("must be whole numbers from 0, not {}", node.count),
                ));
            }
            ShapeOp::Repeat => ShapeNode::Repeat {
                operand,
                spacing: vector,
                count: node.count.as_uvec3(),
                variation: node.variation,
            },
            ShapeOp::Paint => {
                let material =
                    node.material.ok_or_else(|| Error::invalid("material", "must be given to a paint"))?;
                let material = self.id(material)?;
                self.scene.material(material)?;
                ShapeNode::Paint { operand, material }
            }
        })
    }
}
