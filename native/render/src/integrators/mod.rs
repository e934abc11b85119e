//! The ways to light a view. Each records its passes, and returns the same [`Outputs`].

pub mod counters;
pub mod progressive;
pub mod raster;
pub mod realtime;
pub mod tasks;

use crate::Radiance;
use crate::gpu::Array;
use crate::queries::AovTexel;

pub struct Outputs {
    pub radiance: RawRadiance,
    /// Depth, albedo and normal, if the frame wants them.
    pub aovs: Option<Array<AovTexel>>,
}

/// What it still needs decides where it joins the chain.
pub enum RawRadiance {
    /// Noisy light on a grid, for SVGF and TAA.
    Layered(Box<realtime::LayeredLight>),
    /// Sums of filtered samples.
    Accumulated(Radiance),
}
