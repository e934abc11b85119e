//! Materials, the raster mode and the display, tested through their shaders.

mod chi_squared;
mod display;
mod energy;
mod frames;
mod kernels;
mod optics;
mod raster;
mod sampling;
mod slabs;
mod studio;

use std::sync::LazyLock;

use sunfleck_render::Gpu;

/// Shared, so that each shader compiles once.
static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new(&Default::default()).unwrap());
