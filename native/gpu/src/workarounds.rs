//! What is done otherwise for particular drivers.
//!
//! Shaders have three more, which apply everywhere as they cost nothing: `unit_float` and `is_finite` in `core/`,
//! and `crossed` in `trace/boxes`.

use crate::{AdapterReport, Backend};

#[derive(Clone, Copy)]
pub struct Workarounds {
    /// Mesa 22's lavapipe compiles the values of uniforms into its shaders, and crashes on some of them.
    pub uniforms_as_storage: bool,
    /// Old versions of Mesa end a thread's loops after 65,535 turns in all.
    pub limits_loops: bool,
    /// The threads of a large kernel run in step. Only NVIDIA's Vulkan driver has been measured.
    pub lockstep: bool,
    /// Keeps the dispatches of one submission few.
    pub samples_per_submission: u32,
    /// Timings on a busy processor are noise, so a choice made by them would make two runs differ.
    pub distrusts_timings: bool,
    /// A software adapter draws with the cores that background work would take.
    pub has_no_spare_cores: bool,
    /// FXC takes many minutes over the general variants, and nothing keeps its results between runs.
    pub skips_general_variants: bool,
}

impl Workarounds {
    pub(crate) fn of(report: &AdapterReport) -> Self {
        let &AdapterReport { backend, is_software, binding_arrays, subgroups, .. } = report;
        Self {
            uniforms_as_storage: is_software && !binding_arrays,
            limits_loops: is_software,
            lockstep: backend == Backend::Vulkan && report.driver.starts_with("NVIDIA"),
            samples_per_submission: if is_software { 64 } else { u32::MAX },
            distrusts_timings: is_software,
            has_no_spare_cores: is_software,
            // wgpu does not name its compiler, but offers subgroups only with DXC.
            skips_general_variants: backend == Backend::Dx12 && !subgroups,
        }
    }
}
