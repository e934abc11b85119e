//! Bind group layouts, read from a shader. wgpu derives them too, but not for binding arrays.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{
    AddressSpace, ArraySize, ImageClass, ImageDimension, ScalarKind, StorageAccess, StorageFormat, TypeInner,
};
use wgpu::{
    BindingType, ShaderStages, StorageTextureAccess, TextureFormat, TextureSampleType, TextureViewDimension,
};

use crate::{Error, Result};

pub(crate) fn layout_entries(
    module: &naga::Module,
    wgsl: &str,
) -> Result<Vec<Vec<wgpu::BindGroupLayoutEntry>>> {
    let usage = Validator::new(ValidationFlags::empty(), Capabilities::all())
        .validate(module)
        .map_err(|error| Error::Internal(error.emit_to_string(wgsl)))?;
    let mut groups = vec![Vec::new()];
    for (handle, variable) in module.global_variables.iter() {
        let Some(slot) = &variable.binding else { continue };
        let (mut visibility, mut filtered) = (ShaderStages::NONE, false);
        for (index, entry) in module.entry_points.iter().enumerate() {
            let function = usage.get_entry_point(index);
            filtered |= function.sampling_set.iter().any(|pair| pair.image == handle);
            visibility |= match entry.stage {
                naga::ShaderStage::Compute => ShaderStages::COMPUTE,
                _ if function[handle].is_empty() => ShaderStages::NONE,
                naga::ShaderStage::Vertex => ShaderStages::VERTEX,
                _ => ShaderStages::FRAGMENT,
            };
        }
        let (element, count) = match module.types[variable.ty].inner {
            TypeInner::BindingArray { base, size: ArraySize::Constant(count) } => (base, Some(count)),
            _ => (variable.ty, None),
        };
        let ty = binding_type(variable.space, &module.types[element].inner, filtered)
            .ok_or_else(|| Error::Internal(format!("{:?} has a type that cannot be bound", variable.name)))?;
        groups.resize(groups.len().max(slot.group as usize + 1), Vec::new());
        groups[slot.group as usize].push(wgpu::BindGroupLayoutEntry {
            binding: slot.binding,
            visibility,
            ty,
            count,
        });
    }
    Ok(groups)
}

fn binding_type(space: AddressSpace, ty: &TypeInner, filterable: bool) -> Option<BindingType> {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    Some(match (space, ty) {
        (AddressSpace::Uniform, _) => buffer(wgpu::BufferBindingType::Uniform),
        (AddressSpace::Storage { access }, _) => {
            buffer(wgpu::BufferBindingType::Storage { read_only: !access.contains(StorageAccess::STORE) })
        }
        (_, TypeInner::Sampler { comparison: true }) => {
            BindingType::Sampler(wgpu::SamplerBindingType::Comparison)
        }
        (_, TypeInner::Sampler { comparison: false }) => {
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering)
        }
        (_, &TypeInner::AccelerationStructure { vertex_return }) => {
            BindingType::AccelerationStructure { vertex_return }
        }
        (_, &TypeInner::Image { dim, arrayed, class }) => {
            let view_dimension = match (dim, arrayed) {
                (ImageDimension::D2, false) => TextureViewDimension::D2,
                (ImageDimension::D2, true) => TextureViewDimension::D2Array,
                (ImageDimension::D3, _) => TextureViewDimension::D3,
                _ => return None,
            };
            let sampled =
                |sample_type| BindingType::Texture { sample_type, view_dimension, multisampled: false };
            match class {
                ImageClass::Sampled { kind: ScalarKind::Float, .. } => {
                    sampled(TextureSampleType::Float { filterable })
                }
                ImageClass::Sampled { kind: ScalarKind::Uint, .. } => sampled(TextureSampleType::Uint),
                ImageClass::Depth { .. } => sampled(TextureSampleType::Depth),
                ImageClass::Storage { format, access: StorageAccess::STORE } => BindingType::StorageTexture {
                    access: StorageTextureAccess::WriteOnly,
                    format: storage_format(format)?,
                    view_dimension,
                },
                _ => return None,
            }
        }
        _ => return None,
    })
}

/// The formats that every adapter can write.
fn storage_format(format: StorageFormat) -> Option<TextureFormat> {
    Some(match format {
        StorageFormat::Rgba8Unorm => TextureFormat::Rgba8Unorm,
        StorageFormat::Rgba16Float => TextureFormat::Rgba16Float,
        StorageFormat::R32Uint => TextureFormat::R32Uint,
        StorageFormat::R32Float => TextureFormat::R32Float,
        StorageFormat::Rg32Uint => TextureFormat::Rg32Uint,
        StorageFormat::Rg32Float => TextureFormat::Rg32Float,
        StorageFormat::Rgba32Uint => TextureFormat::Rgba32Uint,
        StorageFormat::Rgba32Float => TextureFormat::Rgba32Float,
        _ => return None,
    })
}
