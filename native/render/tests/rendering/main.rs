//! The renderer as a whole, against analytic answers and on both tracers.

mod backdrop;
mod caustics;
#[path = "../shading/chi_squared.rs"]
mod chi_squared;
mod crystals;
mod denoiser;
mod edits;
mod following;
mod geometry;
mod guides;
mod guiding;
mod lights;
mod media;
mod motion_blur;
mod oidn;
mod optical_bench;
mod pipelines;
mod radiance_cache;
mod realtime;
mod realtime_effects;
mod scheduling;
mod shape_fields;
mod shapes;
mod slivers;
mod solids;
mod spectra;
mod stand_ins;
mod stopping;
mod structure;
mod sums;
mod support;
mod surfaces;
mod textured_emitters;
mod ties;
