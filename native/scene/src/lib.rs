//! Sunfleck's scene as plain data: no GPU and no files.
//!
//! Space is glTF's: right-handed, +Y up, in metres, with cameras and lights facing -Z. Colours are linear
//! Rec. 709. Everything is checked as it enters a [`Scene`], so the renderer can trust what it finds there.

mod animation;
mod blur;
mod camera;
pub mod check;
mod clip;
mod clouds;
pub mod cut;
mod environment;
mod error;
mod filter;
mod fog;
pub mod gem;
mod hierarchy;
mod journal;
mod layering;
mod light;
mod light_profile;
mod lut;
mod material;
mod merge;
mod mesh;
mod model;
mod moon;
mod motion;
pub mod names;
mod node;
mod particles;
mod placement;
mod pose;
mod primitives;
mod scene;
mod section;
mod shading_frame;
mod shape;
mod showcase;
mod sky;
pub mod spectrum;
mod studio;
mod submesh;
mod target;
mod texture;
mod time;
mod usage;
mod visibility;

pub use animation::{ClipEvent, Playback};
pub use camera::{Camera, ClipDepth, Projection};
pub use clip::{Channel, Clip, Interpolation};
pub use clouds::Clouds;
pub use environment::{Environment, EnvironmentSource, Panorama};
pub use error::{Error, Result};
pub use filter::NodeFilter;
pub use fog::{Fog, MAX_ANISOTROPY};
pub use journal::{Edit, Revision};
pub use layering::Blending;
pub use light::{Light, LightKind};
pub use light_profile::LightProfile;
pub use lut::{Lut, LutTable};
pub use material::{AlphaMode, Material, TextureSlot};
pub use mesh::{Bounds, Mesh, MorphTarget};
pub use model::{AddedModel, Instance, Model, Variant};
pub use moon::Moon;
pub use motion::{MAX_MOTION_KEYS, MotionKeys, NodePose};
pub use node::{Node, Skin, Surface, Tint, Transform};
pub use particles::{
    Billboard, Emitter, LAMPS_PER_EMITTER, MAX_PARTICLES, Nozzle, ParticleBatch, ParticleLamp,
    ParticleShading,
};
pub use placement::{NodeChanges, Placement, Placements};
pub use pose::{MeshExtent, Pose};
pub use scene::{
    ClipId, LightProfileId, MaterialId, MeshId, ModelId, NodeId, Scene, SectionId, ShapeId, TextureId,
};
pub use section::{MAX_SECTIONS, Section, SectionPlane};
pub use shape::{Combination, Extent, Primitive, Shape, ShapeNode, is_bounded, placed_box, shape_limits};
pub use showcase::showcase;
pub use sky::Sky;
pub use studio::Surroundings;
pub use target::{MaterialProperty, Property, Target};
pub use texture::{Texture, TextureUse, Wrap};
pub use visibility::RayVisibility;
