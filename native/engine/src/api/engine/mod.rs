mod logging;

use sunfleck_render::{self as render, AdapterReport, Gpu, GpuOptions};

use crate::convert::same_variants;
use crate::{Engine, Result, api};

same_variants!(api::Backend, render::Backend: Auto, Vulkan, Dx12, Metal);

impl Engine {
    pub fn get_capabilities(&self) -> Result<api::Capabilities> {
        Ok(self.gpu.report().clone().into())
    }

    pub fn list_adapters(backend: api::Backend) -> Result<Vec<api::Capabilities>> {
        let options = GpuOptions { backend: backend.into(), adapter: None };
        Ok(Gpu::adapters(&options).into_iter().map(Into::into).collect())
    }

    pub fn get_version() -> String {
        env!("CARGO_PKG_VERSION").to_owned()
    }

    pub fn get_abi_version() -> u32 {
        api::ABI_VERSION
    }

    pub fn get_manifest() -> String {
        include_str!("../../../../../manifest/sunfleck.json").to_owned()
    }
}

impl From<AdapterReport> for api::Capabilities {
    fn from(report: AdapterReport) -> Self {
        Self {
            name: report.name,
            backend: report.backend.into(),
            driver: report.driver,
            software: report.is_software,
            ray_query: report.ray_query,
            binding_arrays: report.binding_arrays,
            timestamps: report.timestamps,
            max_buffer_bytes: report.max_buffer_bytes,
            max_texture_size: report.max_texture_size,
        }
    }
}
