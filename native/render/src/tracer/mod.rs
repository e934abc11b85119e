//! The structures that rays are traced against: `trace/tracer.wesl` is the other side of this seam.

mod bvh;
mod merged;
mod node;
mod ray_query;
mod top_level;
mod tree;

use crate::gpu::{Bindings, Commands, Gpu, Variant};
use crate::mirror::Mirror;
use crate::{Error, Result, Tracer};

pub trait Accelerator: Send {
    /// Follows the mirror's instances.
    fn update(&mut self, commands: &mut Commands, mirror: &Mirror) -> Result<()>;
    fn variant(&self) -> Variant;
    fn bind(&self, bindings: &mut Bindings);
}

impl Tracer {
    /// The one that runs on this adapter, which is never `Auto`.
    pub(crate) fn resolve(self, gpu: &Gpu) -> Result<Self> {
        let report = gpu.report();
        match self {
            Self::Auto if report.ray_query && !report.is_software => Ok(Self::RayQuery),
            Self::Auto => Ok(Self::Bvh),
            Self::RayQuery if !report.ray_query => {
                Err(Error::Unsupported(format!("{} has no ray queries: use the bvh tracer", report.name)))
            }
            chosen => Ok(chosen),
        }
    }

    /// The variant of a new accelerator, where building takes long and the variant can be foreseen.
    pub(crate) fn likely_variant(self, mirror: &Mirror) -> Option<Variant> {
        (self == Self::Bvh).then(|| bvh::Bvh::likely_variant(&mirror.instances))?
    }

    pub(crate) fn accelerator(self, gpu: &Gpu) -> Result<Box<dyn Accelerator>> {
        Ok(match self.resolve(gpu)? {
            Self::RayQuery => Box::new(ray_query::RayQuery::new(gpu)),
            _ => Box::new(bvh::Bvh::new(gpu)?),
        })
    }
}
