//! Proves on any adapter that a shader would also reach DX12's and Metal's compilers.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{Error, Result};

/// The tests set `SUNFLECK_TRANSLATE_SHADERS`, and so check every variant that any of them uses.
pub(super) fn check_if_asked(label: &str, wgsl: &str) -> Result<()> {
    // Cooperative matrices are used on Vulkan only.
    if std::env::var_os("SUNFLECK_TRANSLATE_SHADERS").is_none() || wgsl.contains("wgpu_cooperative_matrix") {
        return Ok(());
    }
    let module = super::parse(wgsl)?;
    let refused = |language: &str, error: &dyn std::error::Error| {
        Error::Internal(format!("{label} is not valid {language}: {error:?}"))
    };
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| refused("WGSL", &error))?;

    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_5, ..Default::default() };
    let written =
        hlsl::Writer::new(&mut String::new(), &options, &Default::default()).write(&module, &info, None);
    let entries = written.map_err(|error| refused("HLSL", &error))?.entry_point_names;
    entries.into_iter().try_for_each(|entry| entry.map(drop).map_err(|error| refused("HLSL", &error)))?;

    let options = msl::Options { lang_version: (3, 0), ..Default::default() };
    let (_, written) = msl::write_string(&module, &info, &options, &Default::default())
        .map_err(|error| refused("MSL", &error))?;
    written
        .entry_point_names
        .into_iter()
        .try_for_each(|entry| entry.map(drop).map_err(|error| refused("MSL", &error)))
}
