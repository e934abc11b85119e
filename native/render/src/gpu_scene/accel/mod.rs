//! The structures that rays are traced against: `trace/tracer.wesl` is the other side of this seam.

mod bvh;
mod merged;
mod node;
mod ray_query;
mod top_level;
mod tree;

use crate::gpu::{Bindings, Gpu, PassList, ShaderDefines, TableHeap};
use crate::gpu_scene::Surfaces;
use crate::{Error, Result, Tracer};

pub trait Accelerator: Send {
    /// Follows the instances.
    fn update(&mut self, passes: &mut PassList, surfaces: &Surfaces) -> Result<()>;
    fn defines(&self) -> ShaderDefines;
    fn bind(&self, bindings: &mut Bindings);
}

impl Tracer {
    /// The one that runs on this adapter, which is never `Auto`.
    pub(crate) fn resolve(self, gpu: &Gpu) -> Result<Self> {
        let report = gpu.report();
        match self {
            Self::Auto if gpu.prefers_ray_queries => Ok(Self::RayQuery),
            Self::Auto => Ok(Self::Bvh),
            Self::RayQuery if !report.ray_query => {
                Err(Error::Unsupported(format!("{} has no ray queries: use the bvh tracer", report.name)))
            }
            chosen => Ok(chosen),
        }
    }

    /// The defines of a new accelerator, where building takes long and they can be foreseen.
    pub(crate) fn likely_defines(self, surfaces: &Surfaces) -> Option<ShaderDefines> {
        (self == Self::Bvh).then(|| bvh::Bvh::likely_defines(&surfaces.instances))?
    }

    pub(crate) fn accelerator(self, gpu: &Gpu, heap: &TableHeap) -> Result<Box<dyn Accelerator>> {
        Ok(match self.resolve(gpu)? {
            Self::RayQuery => Box::new(ray_query::RayQuery::new(gpu)),
            _ => Box::new(bvh::Bvh::new(gpu, heap)?),
        })
    }
}
