//! Generated from manifest/sunfleck.json by `cargo xtask generate`. Do not edit.
//!
//! Each function is sound if its caller keeps the rules at the top of `sunfleck.h`.

#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks, clippy::let_unit_value)]
#![allow(clippy::needless_borrow, clippy::approx_constant, unused_unsafe)]

use std::ffi::{c_char, c_void};
use std::mem::offset_of;

use sunfleck_engine::{Check, Engine, Limits, Result, api};

use crate::call::*;
use crate::crossing::*;
use crate::logging::*;
use crate::memory::*;

crossing_handle!(api::Node);
crossing_handle!(api::Mesh);
crossing_handle!(api::Material);
crossing_handle!(api::Texture);
crossing_handle!(api::Model);
crossing_handle!(api::Clip);
crossing_handle!(api::Shape);
crossing_handle!(api::Atlas);
crossing_handle!(api::SpriteLayer);
crossing_handle!(api::Crowd);
crossing_enum!(api::Status);
crossing_enum!(api::Backend);
crossing_enum!(api::LogLevel);
crossing_enum!(api::PathTracing);
crossing_enum!(api::Tracer);
crossing_enum!(api::Pipeline);
crossing_enum!(api::Transport);
crossing_enum!(api::Illuminant);
crossing_enum!(api::PixelFilter);
crossing_enum!(api::ToneMapping);
crossing_enum!(api::Layer);
crossing_enum!(api::AlphaMode);
crossing_enum!(api::TextureSlot);
crossing_enum!(api::Wrap);
crossing_enum!(api::LightKind);
crossing_enum!(api::Projection);
crossing_enum!(api::Property);
crossing_enum!(api::Interpolation);
crossing_enum!(api::Cut);
crossing_enum!(api::Align);
crossing_enum!(api::Quality);
crossing_enum!(api::PrimaryVisibility);
crossing_enum!(api::SunShadows);
crossing_enum!(api::DebugView);
crossing_enum!(api::WindowSystem);
crossing_enum!(api::Key);
crossing_enum!(api::GamepadButton);
crossing_enum!(api::GamepadAxis);
crossing_enum!(api::ShapeOp);
crossing_enum!(api::CrowdMode);
crossing_enum!(api::Turning);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct EngineDesc {
    struct_size: usize,
    width: u32,
    height: u32,
    backend: u32,
    adapter: *const c_char,
}

const _: () = assert!(offset_of!(EngineDesc, struct_size) == 0 && are_distinct(api::EngineDesc::ENDS));

impl Crossing for api::EngineDesc {
    type C = EngineDesc;
    const ENDS: &[usize] = &[size_of::<EngineDesc>()];

    unsafe fn from_c(c: EngineDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                width: Crossing::from_c(c.width, "width")?,
                height: Crossing::from_c(c.height, "height")?,
                backend: Crossing::from_c(c.backend, "backend")?,
                adapter: Crossing::from_c(c.adapter, "adapter")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> EngineDesc {
        EngineDesc {
            struct_size: size_of::<EngineDesc>(),
            width: self.width.to_c(kept),
            height: self.height.to_c(kept),
            backend: self.backend.to_c(kept),
            adapter: self.adapter.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Capabilities {
    struct_size: usize,
    name: *const c_char,
    backend: u32,
    driver: *const c_char,
    software: u8,
    ray_query: u8,
    binding_arrays: u8,
    timestamps: u8,
    max_buffer_bytes: u64,
    max_texture_size: u32,
}

const _: () = assert!(offset_of!(Capabilities, struct_size) == 0 && are_distinct(api::Capabilities::ENDS));

impl Crossing for api::Capabilities {
    type C = Capabilities;
    const ENDS: &[usize] = &[size_of::<Capabilities>()];

    unsafe fn from_c(c: Capabilities, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                backend: Crossing::from_c(c.backend, "backend")?,
                driver: Crossing::from_c(c.driver, "driver")?,
                software: Crossing::from_c(c.software, "software")?,
                ray_query: Crossing::from_c(c.ray_query, "ray_query")?,
                binding_arrays: Crossing::from_c(c.binding_arrays, "binding_arrays")?,
                timestamps: Crossing::from_c(c.timestamps, "timestamps")?,
                max_buffer_bytes: Crossing::from_c(c.max_buffer_bytes, "max_buffer_bytes")?,
                max_texture_size: Crossing::from_c(c.max_texture_size, "max_texture_size")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Capabilities {
        Capabilities {
            struct_size: size_of::<Capabilities>(),
            name: self.name.to_c(kept),
            backend: self.backend.to_c(kept),
            driver: self.driver.to_c(kept),
            software: self.software.to_c(kept),
            ray_query: self.ray_query.to_c(kept),
            binding_arrays: self.binding_arrays.to_c(kept),
            timestamps: self.timestamps.to_c(kept),
            max_buffer_bytes: self.max_buffer_bytes.to_c(kept),
            max_texture_size: self.max_texture_size.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RenderSettings {
    struct_size: usize,
    width: u32,
    height: u32,
    bounces: u32,
    seed: u32,
    filter: u32,
    tracer: u32,
    russian_roulette: u8,
    firefly_clamp: f32,
    has_clay: u8,
    clay: f32,
    transparent_background: u8,
    pipeline: u32,
    wavefront_megabytes: u32,
    transport: u32,
    illuminant: u32,
    has_wavelength: u8,
    wavelength: f32,
    first_sample: u32,
}

const _: () =
    assert!(offset_of!(RenderSettings, struct_size) == 0 && are_distinct(api::RenderSettings::ENDS));

impl Crossing for api::RenderSettings {
    type C = RenderSettings;
    const ENDS: &[usize] = &[size_of::<RenderSettings>()];

    unsafe fn from_c(c: RenderSettings, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                width: Crossing::from_c(c.width, "width")?,
                height: Crossing::from_c(c.height, "height")?,
                bounces: Crossing::from_c(c.bounces, "bounces")?,
                seed: Crossing::from_c(c.seed, "seed")?,
                filter: Crossing::from_c(c.filter, "filter")?,
                tracer: Crossing::from_c(c.tracer, "tracer")?,
                russian_roulette: Crossing::from_c(c.russian_roulette, "russian_roulette")?,
                firefly_clamp: Crossing::from_c(c.firefly_clamp, "firefly_clamp")?,
                clay: (c.has_clay != 0).then(|| Crossing::from_c(c.clay, "clay")).transpose()?,
                transparent_background: Crossing::from_c(c.transparent_background, "transparent_background")?,
                pipeline: Crossing::from_c(c.pipeline, "pipeline")?,
                wavefront_megabytes: Crossing::from_c(c.wavefront_megabytes, "wavefront_megabytes")?,
                transport: Crossing::from_c(c.transport, "transport")?,
                illuminant: Crossing::from_c(c.illuminant, "illuminant")?,
                wavelength: (c.has_wavelength != 0)
                    .then(|| Crossing::from_c(c.wavelength, "wavelength"))
                    .transpose()?,
                first_sample: Crossing::from_c(c.first_sample, "first_sample")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> RenderSettings {
        RenderSettings {
            struct_size: size_of::<RenderSettings>(),
            width: self.width.to_c(kept),
            height: self.height.to_c(kept),
            bounces: self.bounces.to_c(kept),
            seed: self.seed.to_c(kept),
            filter: self.filter.to_c(kept),
            tracer: self.tracer.to_c(kept),
            russian_roulette: self.russian_roulette.to_c(kept),
            firefly_clamp: self.firefly_clamp.to_c(kept),
            has_clay: self.clay.is_some().into(),
            clay: self.clay.unwrap_or_default().to_c(kept),
            transparent_background: self.transparent_background.to_c(kept),
            pipeline: self.pipeline.to_c(kept),
            wavefront_megabytes: self.wavefront_megabytes.to_c(kept),
            transport: self.transport.to_c(kept),
            illuminant: self.illuminant.to_c(kept),
            has_wavelength: self.wavelength.is_some().into(),
            wavelength: self.wavelength.unwrap_or_default().to_c(kept),
            first_sample: self.first_sample.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DisplaySettings {
    struct_size: usize,
    exposure: f32,
    auto_exposure: u8,
    tone_mapping: u32,
}

const _: () =
    assert!(offset_of!(DisplaySettings, struct_size) == 0 && are_distinct(api::DisplaySettings::ENDS));

impl Crossing for api::DisplaySettings {
    type C = DisplaySettings;
    const ENDS: &[usize] = &[size_of::<DisplaySettings>()];

    unsafe fn from_c(c: DisplaySettings, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                exposure: Crossing::from_c(c.exposure, "exposure")?,
                auto_exposure: Crossing::from_c(c.auto_exposure, "auto_exposure")?,
                tone_mapping: Crossing::from_c(c.tone_mapping, "tone_mapping")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> DisplaySettings {
        DisplaySettings {
            struct_size: size_of::<DisplaySettings>(),
            exposure: self.exposure.to_c(kept),
            auto_exposure: self.auto_exposure.to_c(kept),
            tone_mapping: self.tone_mapping.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RenderOptions {
    struct_size: usize,
    samples: u32,
    denoise: u8,
    checkpoint: *const c_char,
    checkpoint_interval: f32,
}

const _: () = assert!(offset_of!(RenderOptions, struct_size) == 0 && are_distinct(api::RenderOptions::ENDS));

impl Crossing for api::RenderOptions {
    type C = RenderOptions;
    const ENDS: &[usize] = &[size_of::<RenderOptions>()];

    unsafe fn from_c(c: RenderOptions, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                samples: Crossing::from_c(c.samples, "samples")?,
                denoise: Crossing::from_c(c.denoise, "denoise")?,
                checkpoint: Crossing::from_c(c.checkpoint, "checkpoint")?,
                checkpoint_interval: Crossing::from_c(c.checkpoint_interval, "checkpoint_interval")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> RenderOptions {
        RenderOptions {
            struct_size: size_of::<RenderOptions>(),
            samples: self.samples.to_c(kept),
            denoise: self.denoise.to_c(kept),
            checkpoint: self.checkpoint.to_c(kept),
            checkpoint_interval: self.checkpoint_interval.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SaveOptions {
    struct_size: usize,
    layers: u8,
    xyz: u8,
    stokes: u8,
}

const _: () = assert!(offset_of!(SaveOptions, struct_size) == 0 && are_distinct(api::SaveOptions::ENDS));

impl Crossing for api::SaveOptions {
    type C = SaveOptions;
    const ENDS: &[usize] = &[size_of::<SaveOptions>()];

    unsafe fn from_c(c: SaveOptions, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                layers: Crossing::from_c(c.layers, "layers")?,
                xyz: Crossing::from_c(c.xyz, "xyz")?,
                stokes: Crossing::from_c(c.stokes, "stokes")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> SaveOptions {
        SaveOptions {
            struct_size: size_of::<SaveOptions>(),
            layers: self.layers.to_c(kept),
            xyz: self.xyz.to_c(kept),
            stokes: self.stokes.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Statistics {
    struct_size: usize,
    samples: u32,
    rays: u64,
    non_finite_samples: u64,
    gpu_bytes: u64,
    tracer: u32,
    unfinished_rays: u64,
    width: u32,
    height: u32,
}

const _: () = assert!(offset_of!(Statistics, struct_size) == 0 && are_distinct(api::Statistics::ENDS));

impl Crossing for api::Statistics {
    type C = Statistics;
    const ENDS: &[usize] = &[offset_of!(Statistics, width), size_of::<Statistics>()];

    unsafe fn from_c(c: Statistics, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                samples: Crossing::from_c(c.samples, "samples")?,
                rays: Crossing::from_c(c.rays, "rays")?,
                non_finite_samples: Crossing::from_c(c.non_finite_samples, "non_finite_samples")?,
                gpu_bytes: Crossing::from_c(c.gpu_bytes, "gpu_bytes")?,
                tracer: Crossing::from_c(c.tracer, "tracer")?,
                unfinished_rays: Crossing::from_c(c.unfinished_rays, "unfinished_rays")?,
                width: Crossing::from_c(c.width, "width")?,
                height: Crossing::from_c(c.height, "height")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Statistics {
        Statistics {
            struct_size: size_of::<Statistics>(),
            samples: self.samples.to_c(kept),
            rays: self.rays.to_c(kept),
            non_finite_samples: self.non_finite_samples.to_c(kept),
            gpu_bytes: self.gpu_bytes.to_c(kept),
            tracer: self.tracer.to_c(kept),
            unfinished_rays: self.unfinished_rays.to_c(kept),
            width: self.width.to_c(kept),
            height: self.height.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CheckpointInfo {
    struct_size: usize,
    format: u32,
    width: u32,
    height: u32,
    first_sample: u32,
    samples: u32,
    exposure: f32,
    auto_exposure: u8,
    tone_mapping: u32,
}

const _: () =
    assert!(offset_of!(CheckpointInfo, struct_size) == 0 && are_distinct(api::CheckpointInfo::ENDS));

impl Crossing for api::CheckpointInfo {
    type C = CheckpointInfo;
    const ENDS: &[usize] = &[size_of::<CheckpointInfo>()];

    unsafe fn from_c(c: CheckpointInfo, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                format: Crossing::from_c(c.format, "format")?,
                width: Crossing::from_c(c.width, "width")?,
                height: Crossing::from_c(c.height, "height")?,
                first_sample: Crossing::from_c(c.first_sample, "first_sample")?,
                samples: Crossing::from_c(c.samples, "samples")?,
                exposure: Crossing::from_c(c.exposure, "exposure")?,
                auto_exposure: Crossing::from_c(c.auto_exposure, "auto_exposure")?,
                tone_mapping: Crossing::from_c(c.tone_mapping, "tone_mapping")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CheckpointInfo {
        CheckpointInfo {
            struct_size: size_of::<CheckpointInfo>(),
            format: self.format.to_c(kept),
            width: self.width.to_c(kept),
            height: self.height.to_c(kept),
            first_sample: self.first_sample.to_c(kept),
            samples: self.samples.to_c(kept),
            exposure: self.exposure.to_c(kept),
            auto_exposure: self.auto_exposure.to_c(kept),
            tone_mapping: self.tone_mapping.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct PassTime {
    struct_size: usize,
    name: *const c_char,
    milliseconds: f64,
}

const _: () = assert!(offset_of!(PassTime, struct_size) == 0 && are_distinct(api::PassTime::ENDS));

impl Crossing for api::PassTime {
    type C = PassTime;
    const ENDS: &[usize] = &[size_of::<PassTime>()];

    unsafe fn from_c(c: PassTime, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                milliseconds: Crossing::from_c(c.milliseconds, "milliseconds")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> PassTime {
        PassTime {
            struct_size: size_of::<PassTime>(),
            name: self.name.to_c(kept),
            milliseconds: self.milliseconds.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct NodeDesc {
    struct_size: usize,
    name: *const c_char,
    parent: u64,
    position: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
    has_target: u8,
    target: [f32; 3],
    mesh: u64,
    material: u64,
    visible: u8,
    shape: u64,
}

const _: () = assert!(offset_of!(NodeDesc, struct_size) == 0 && are_distinct(api::NodeDesc::ENDS));

impl Crossing for api::NodeDesc {
    type C = NodeDesc;
    const ENDS: &[usize] = &[size_of::<NodeDesc>()];

    unsafe fn from_c(c: NodeDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                parent: Crossing::from_c(c.parent, "parent")?,
                position: Crossing::from_c(c.position, "position")?,
                rotation: Crossing::from_c(c.rotation, "rotation")?,
                scale: Crossing::from_c(c.scale, "scale")?,
                target: (c.has_target != 0).then(|| Crossing::from_c(c.target, "target")).transpose()?,
                mesh: Crossing::from_c(c.mesh, "mesh")?,
                material: Crossing::from_c(c.material, "material")?,
                visible: Crossing::from_c(c.visible, "visible")?,
                shape: Crossing::from_c(c.shape, "shape")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> NodeDesc {
        NodeDesc {
            struct_size: size_of::<NodeDesc>(),
            name: self.name.to_c(kept),
            parent: self.parent.to_c(kept),
            position: self.position.to_c(kept),
            rotation: self.rotation.to_c(kept),
            scale: self.scale.to_c(kept),
            has_target: self.target.is_some().into(),
            target: self.target.unwrap_or_default().to_c(kept),
            mesh: self.mesh.to_c(kept),
            material: self.material.to_c(kept),
            visible: self.visible.to_c(kept),
            shape: self.shape.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Transform {
    struct_size: usize,
    position: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
}

const _: () = assert!(offset_of!(Transform, struct_size) == 0 && are_distinct(api::Transform::ENDS));

impl Crossing for api::Transform {
    type C = Transform;
    const ENDS: &[usize] = &[size_of::<Transform>()];

    unsafe fn from_c(c: Transform, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                position: Crossing::from_c(c.position, "position")?,
                rotation: Crossing::from_c(c.rotation, "rotation")?,
                scale: Crossing::from_c(c.scale, "scale")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Transform {
        Transform {
            struct_size: size_of::<Transform>(),
            position: self.position.to_c(kept),
            rotation: self.rotation.to_c(kept),
            scale: self.scale.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct NodeInfo {
    struct_size: usize,
    name: *const c_char,
    parent: u64,
    visible: u8,
    has_light: u8,
    has_camera: u8,
    model: u64,
    shape: u64,
}

const _: () = assert!(offset_of!(NodeInfo, struct_size) == 0 && are_distinct(api::NodeInfo::ENDS));

impl Crossing for api::NodeInfo {
    type C = NodeInfo;
    const ENDS: &[usize] = &[size_of::<NodeInfo>()];

    unsafe fn from_c(c: NodeInfo, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                parent: Crossing::from_c(c.parent, "parent")?,
                visible: Crossing::from_c(c.visible, "visible")?,
                has_light: Crossing::from_c(c.has_light, "has_light")?,
                has_camera: Crossing::from_c(c.has_camera, "has_camera")?,
                model: Crossing::from_c(c.model, "model")?,
                shape: Crossing::from_c(c.shape, "shape")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> NodeInfo {
        NodeInfo {
            struct_size: size_of::<NodeInfo>(),
            name: self.name.to_c(kept),
            parent: self.parent.to_c(kept),
            visible: self.visible.to_c(kept),
            has_light: self.has_light.to_c(kept),
            has_camera: self.has_camera.to_c(kept),
            model: self.model.to_c(kept),
            shape: self.shape.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Surface {
    struct_size: usize,
    mesh: u64,
    material: u64,
}

const _: () = assert!(offset_of!(Surface, struct_size) == 0 && are_distinct(api::Surface::ENDS));

impl Crossing for api::Surface {
    type C = Surface;
    const ENDS: &[usize] = &[size_of::<Surface>()];

    unsafe fn from_c(c: Surface, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                mesh: Crossing::from_c(c.mesh, "mesh")?,
                material: Crossing::from_c(c.material, "material")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Surface {
        Surface {
            struct_size: size_of::<Surface>(),
            mesh: self.mesh.to_c(kept),
            material: self.material.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Bounds {
    struct_size: usize,
    empty: u8,
    min: [f32; 3],
    max: [f32; 3],
}

const _: () = assert!(offset_of!(Bounds, struct_size) == 0 && are_distinct(api::Bounds::ENDS));

impl Crossing for api::Bounds {
    type C = Bounds;
    const ENDS: &[usize] = &[size_of::<Bounds>()];

    unsafe fn from_c(c: Bounds, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                empty: Crossing::from_c(c.empty, "empty")?,
                min: Crossing::from_c(c.min, "min")?,
                max: Crossing::from_c(c.max, "max")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Bounds {
        Bounds {
            struct_size: size_of::<Bounds>(),
            empty: self.empty.to_c(kept),
            min: self.min.to_c(kept),
            max: self.max.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MeshDesc {
    struct_size: usize,
    positions: List<f32>,
    indices: List<u32>,
    normals: List<f32>,
    tangents: List<f32>,
    uvs: List<f32>,
    second_uvs: List<f32>,
    colors: List<f32>,
    joints: List<u32>,
    weights: List<f32>,
}

const _: () = assert!(offset_of!(MeshDesc, struct_size) == 0 && are_distinct(api::MeshDesc::ENDS));

impl Crossing for api::MeshDesc {
    type C = MeshDesc;
    const ENDS: &[usize] = &[size_of::<MeshDesc>()];

    unsafe fn from_c(c: MeshDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                positions: Crossing::from_c(c.positions, "positions")?,
                indices: Crossing::from_c(c.indices, "indices")?,
                normals: Crossing::from_c(c.normals, "normals")?,
                tangents: Crossing::from_c(c.tangents, "tangents")?,
                uvs: Crossing::from_c(c.uvs, "uvs")?,
                second_uvs: Crossing::from_c(c.second_uvs, "second_uvs")?,
                colors: Crossing::from_c(c.colors, "colors")?,
                joints: Crossing::from_c(c.joints, "joints")?,
                weights: Crossing::from_c(c.weights, "weights")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> MeshDesc {
        MeshDesc {
            struct_size: size_of::<MeshDesc>(),
            positions: self.positions.to_c(kept),
            indices: self.indices.to_c(kept),
            normals: self.normals.to_c(kept),
            tangents: self.tangents.to_c(kept),
            uvs: self.uvs.to_c(kept),
            second_uvs: self.second_uvs.to_c(kept),
            colors: self.colors.to_c(kept),
            joints: self.joints.to_c(kept),
            weights: self.weights.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MorphTarget {
    struct_size: usize,
    positions: List<f32>,
    normals: List<f32>,
    tangents: List<f32>,
}

const _: () = assert!(offset_of!(MorphTarget, struct_size) == 0 && are_distinct(api::MorphTarget::ENDS));

impl Crossing for api::MorphTarget {
    type C = MorphTarget;
    const ENDS: &[usize] = &[size_of::<MorphTarget>()];

    unsafe fn from_c(c: MorphTarget, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                positions: Crossing::from_c(c.positions, "positions")?,
                normals: Crossing::from_c(c.normals, "normals")?,
                tangents: Crossing::from_c(c.tangents, "tangents")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> MorphTarget {
        MorphTarget {
            struct_size: size_of::<MorphTarget>(),
            positions: self.positions.to_c(kept),
            normals: self.normals.to_c(kept),
            tangents: self.tangents.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaterialDesc {
    struct_size: usize,
    name: *const c_char,
    base_color: [f32; 3],
    metallic: f32,
    roughness: f32,
    emissive: [f32; 3],
    emissive_strength: f32,
    alpha: f32,
    alpha_mode: u32,
    alpha_cutoff: f32,
    double_sided: u8,
    unlit: u8,
    normal_scale: f32,
    occlusion_strength: f32,
    ior: f32,
    specular: f32,
    specular_color: [f32; 3],
    transmission: f32,
    solid: u8,
    attenuation_color: [f32; 3],
    attenuation_distance: f32,
    dispersion: f32,
    diffuse_transmission: f32,
    diffuse_transmission_color: [f32; 3],
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal_scale: f32,
    sheen_color: [f32; 3],
    sheen_roughness: f32,
    iridescence: f32,
    iridescence_ior: f32,
    iridescence_thickness: [f32; 2],
    anisotropy: f32,
    anisotropy_rotation: f32,
    base_color_texture: u64,
    metallic_roughness_texture: u64,
    normal_texture: u64,
    occlusion_texture: u64,
    emissive_texture: u64,
}

const _: () = assert!(offset_of!(MaterialDesc, struct_size) == 0 && are_distinct(api::MaterialDesc::ENDS));

impl Crossing for api::MaterialDesc {
    type C = MaterialDesc;
    const ENDS: &[usize] = &[size_of::<MaterialDesc>()];

    unsafe fn from_c(c: MaterialDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                base_color: Crossing::from_c(c.base_color, "base_color")?,
                metallic: Crossing::from_c(c.metallic, "metallic")?,
                roughness: Crossing::from_c(c.roughness, "roughness")?,
                emissive: Crossing::from_c(c.emissive, "emissive")?,
                emissive_strength: Crossing::from_c(c.emissive_strength, "emissive_strength")?,
                alpha: Crossing::from_c(c.alpha, "alpha")?,
                alpha_mode: Crossing::from_c(c.alpha_mode, "alpha_mode")?,
                alpha_cutoff: Crossing::from_c(c.alpha_cutoff, "alpha_cutoff")?,
                double_sided: Crossing::from_c(c.double_sided, "double_sided")?,
                unlit: Crossing::from_c(c.unlit, "unlit")?,
                normal_scale: Crossing::from_c(c.normal_scale, "normal_scale")?,
                occlusion_strength: Crossing::from_c(c.occlusion_strength, "occlusion_strength")?,
                ior: Crossing::from_c(c.ior, "ior")?,
                specular: Crossing::from_c(c.specular, "specular")?,
                specular_color: Crossing::from_c(c.specular_color, "specular_color")?,
                transmission: Crossing::from_c(c.transmission, "transmission")?,
                solid: Crossing::from_c(c.solid, "solid")?,
                attenuation_color: Crossing::from_c(c.attenuation_color, "attenuation_color")?,
                attenuation_distance: Crossing::from_c(c.attenuation_distance, "attenuation_distance")?,
                dispersion: Crossing::from_c(c.dispersion, "dispersion")?,
                diffuse_transmission: Crossing::from_c(c.diffuse_transmission, "diffuse_transmission")?,
                diffuse_transmission_color: Crossing::from_c(
                    c.diffuse_transmission_color,
                    "diffuse_transmission_color",
                )?,
                clearcoat: Crossing::from_c(c.clearcoat, "clearcoat")?,
                clearcoat_roughness: Crossing::from_c(c.clearcoat_roughness, "clearcoat_roughness")?,
                clearcoat_normal_scale: Crossing::from_c(c.clearcoat_normal_scale, "clearcoat_normal_scale")?,
                sheen_color: Crossing::from_c(c.sheen_color, "sheen_color")?,
                sheen_roughness: Crossing::from_c(c.sheen_roughness, "sheen_roughness")?,
                iridescence: Crossing::from_c(c.iridescence, "iridescence")?,
                iridescence_ior: Crossing::from_c(c.iridescence_ior, "iridescence_ior")?,
                iridescence_thickness: Crossing::from_c(c.iridescence_thickness, "iridescence_thickness")?,
                anisotropy: Crossing::from_c(c.anisotropy, "anisotropy")?,
                anisotropy_rotation: Crossing::from_c(c.anisotropy_rotation, "anisotropy_rotation")?,
                base_color_texture: Crossing::from_c(c.base_color_texture, "base_color_texture")?,
                metallic_roughness_texture: Crossing::from_c(
                    c.metallic_roughness_texture,
                    "metallic_roughness_texture",
                )?,
                normal_texture: Crossing::from_c(c.normal_texture, "normal_texture")?,
                occlusion_texture: Crossing::from_c(c.occlusion_texture, "occlusion_texture")?,
                emissive_texture: Crossing::from_c(c.emissive_texture, "emissive_texture")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> MaterialDesc {
        MaterialDesc {
            struct_size: size_of::<MaterialDesc>(),
            name: self.name.to_c(kept),
            base_color: self.base_color.to_c(kept),
            metallic: self.metallic.to_c(kept),
            roughness: self.roughness.to_c(kept),
            emissive: self.emissive.to_c(kept),
            emissive_strength: self.emissive_strength.to_c(kept),
            alpha: self.alpha.to_c(kept),
            alpha_mode: self.alpha_mode.to_c(kept),
            alpha_cutoff: self.alpha_cutoff.to_c(kept),
            double_sided: self.double_sided.to_c(kept),
            unlit: self.unlit.to_c(kept),
            normal_scale: self.normal_scale.to_c(kept),
            occlusion_strength: self.occlusion_strength.to_c(kept),
            ior: self.ior.to_c(kept),
            specular: self.specular.to_c(kept),
            specular_color: self.specular_color.to_c(kept),
            transmission: self.transmission.to_c(kept),
            solid: self.solid.to_c(kept),
            attenuation_color: self.attenuation_color.to_c(kept),
            attenuation_distance: self.attenuation_distance.to_c(kept),
            dispersion: self.dispersion.to_c(kept),
            diffuse_transmission: self.diffuse_transmission.to_c(kept),
            diffuse_transmission_color: self.diffuse_transmission_color.to_c(kept),
            clearcoat: self.clearcoat.to_c(kept),
            clearcoat_roughness: self.clearcoat_roughness.to_c(kept),
            clearcoat_normal_scale: self.clearcoat_normal_scale.to_c(kept),
            sheen_color: self.sheen_color.to_c(kept),
            sheen_roughness: self.sheen_roughness.to_c(kept),
            iridescence: self.iridescence.to_c(kept),
            iridescence_ior: self.iridescence_ior.to_c(kept),
            iridescence_thickness: self.iridescence_thickness.to_c(kept),
            anisotropy: self.anisotropy.to_c(kept),
            anisotropy_rotation: self.anisotropy_rotation.to_c(kept),
            base_color_texture: self.base_color_texture.to_c(kept),
            metallic_roughness_texture: self.metallic_roughness_texture.to_c(kept),
            normal_texture: self.normal_texture.to_c(kept),
            occlusion_texture: self.occlusion_texture.to_c(kept),
            emissive_texture: self.emissive_texture.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct TextureUse {
    struct_size: usize,
    texture: u64,
    uv_set: u32,
    offset: [f32; 2],
    rotation: f32,
    scale: [f32; 2],
    wrap_u: u32,
    wrap_v: u32,
    nearest: u8,
}

const _: () = assert!(offset_of!(TextureUse, struct_size) == 0 && are_distinct(api::TextureUse::ENDS));

impl Crossing for api::TextureUse {
    type C = TextureUse;
    const ENDS: &[usize] = &[size_of::<TextureUse>()];

    unsafe fn from_c(c: TextureUse, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                texture: Crossing::from_c(c.texture, "texture")?,
                uv_set: Crossing::from_c(c.uv_set, "uv_set")?,
                offset: Crossing::from_c(c.offset, "offset")?,
                rotation: Crossing::from_c(c.rotation, "rotation")?,
                scale: Crossing::from_c(c.scale, "scale")?,
                wrap_u: Crossing::from_c(c.wrap_u, "wrap_u")?,
                wrap_v: Crossing::from_c(c.wrap_v, "wrap_v")?,
                nearest: Crossing::from_c(c.nearest, "nearest")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> TextureUse {
        TextureUse {
            struct_size: size_of::<TextureUse>(),
            texture: self.texture.to_c(kept),
            uv_set: self.uv_set.to_c(kept),
            offset: self.offset.to_c(kept),
            rotation: self.rotation.to_c(kept),
            scale: self.scale.to_c(kept),
            wrap_u: self.wrap_u.to_c(kept),
            wrap_v: self.wrap_v.to_c(kept),
            nearest: self.nearest.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct LightDesc {
    struct_size: usize,
    kind: u32,
    color: [f32; 3],
    intensity: f32,
    range: f32,
    radius: f32,
    angular_radius: f32,
    inner_angle: f32,
    outer_angle: f32,
    width: f32,
    height: f32,
}

const _: () = assert!(offset_of!(LightDesc, struct_size) == 0 && are_distinct(api::LightDesc::ENDS));

impl Crossing for api::LightDesc {
    type C = LightDesc;
    const ENDS: &[usize] = &[size_of::<LightDesc>()];

    unsafe fn from_c(c: LightDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                kind: Crossing::from_c(c.kind, "kind")?,
                color: Crossing::from_c(c.color, "color")?,
                intensity: Crossing::from_c(c.intensity, "intensity")?,
                range: Crossing::from_c(c.range, "range")?,
                radius: Crossing::from_c(c.radius, "radius")?,
                angular_radius: Crossing::from_c(c.angular_radius, "angular_radius")?,
                inner_angle: Crossing::from_c(c.inner_angle, "inner_angle")?,
                outer_angle: Crossing::from_c(c.outer_angle, "outer_angle")?,
                width: Crossing::from_c(c.width, "width")?,
                height: Crossing::from_c(c.height, "height")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> LightDesc {
        LightDesc {
            struct_size: size_of::<LightDesc>(),
            kind: self.kind.to_c(kept),
            color: self.color.to_c(kept),
            intensity: self.intensity.to_c(kept),
            range: self.range.to_c(kept),
            radius: self.radius.to_c(kept),
            angular_radius: self.angular_radius.to_c(kept),
            inner_angle: self.inner_angle.to_c(kept),
            outer_angle: self.outer_angle.to_c(kept),
            width: self.width.to_c(kept),
            height: self.height.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct EnvironmentSettings {
    struct_size: usize,
    intensity: f32,
    rotation: f32,
}

const _: () = assert!(
    offset_of!(EnvironmentSettings, struct_size) == 0 && are_distinct(api::EnvironmentSettings::ENDS)
);

impl Crossing for api::EnvironmentSettings {
    type C = EnvironmentSettings;
    const ENDS: &[usize] = &[size_of::<EnvironmentSettings>()];

    unsafe fn from_c(c: EnvironmentSettings, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                intensity: Crossing::from_c(c.intensity, "intensity")?,
                rotation: Crossing::from_c(c.rotation, "rotation")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> EnvironmentSettings {
        EnvironmentSettings {
            struct_size: size_of::<EnvironmentSettings>(),
            intensity: self.intensity.to_c(kept),
            rotation: self.rotation.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SkyDesc {
    struct_size: usize,
    sun_direction: [f32; 3],
    sun_angular_radius: f32,
    haze: f32,
    ground_albedo: [f32; 3],
}

const _: () = assert!(offset_of!(SkyDesc, struct_size) == 0 && are_distinct(api::SkyDesc::ENDS));

impl Crossing for api::SkyDesc {
    type C = SkyDesc;
    const ENDS: &[usize] = &[size_of::<SkyDesc>()];

    unsafe fn from_c(c: SkyDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                sun_direction: Crossing::from_c(c.sun_direction, "sun_direction")?,
                sun_angular_radius: Crossing::from_c(c.sun_angular_radius, "sun_angular_radius")?,
                haze: Crossing::from_c(c.haze, "haze")?,
                ground_albedo: Crossing::from_c(c.ground_albedo, "ground_albedo")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> SkyDesc {
        SkyDesc {
            struct_size: size_of::<SkyDesc>(),
            sun_direction: self.sun_direction.to_c(kept),
            sun_angular_radius: self.sun_angular_radius.to_c(kept),
            haze: self.haze.to_c(kept),
            ground_albedo: self.ground_albedo.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CameraDesc {
    struct_size: usize,
    projection: u32,
    fov: f32,
    height: f32,
    near: f32,
    aperture_radius: f32,
    focus_distance: f32,
}

const _: () = assert!(offset_of!(CameraDesc, struct_size) == 0 && are_distinct(api::CameraDesc::ENDS));

impl Crossing for api::CameraDesc {
    type C = CameraDesc;
    const ENDS: &[usize] = &[size_of::<CameraDesc>()];

    unsafe fn from_c(c: CameraDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                projection: Crossing::from_c(c.projection, "projection")?,
                fov: Crossing::from_c(c.fov, "fov")?,
                height: Crossing::from_c(c.height, "height")?,
                near: Crossing::from_c(c.near, "near")?,
                aperture_radius: Crossing::from_c(c.aperture_radius, "aperture_radius")?,
                focus_distance: Crossing::from_c(c.focus_distance, "focus_distance")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CameraDesc {
        CameraDesc {
            struct_size: size_of::<CameraDesc>(),
            projection: self.projection.to_c(kept),
            fov: self.fov.to_c(kept),
            height: self.height.to_c(kept),
            near: self.near.to_c(kept),
            aperture_radius: self.aperture_radius.to_c(kept),
            focus_distance: self.focus_distance.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct LoadOptions {
    struct_size: usize,
    has_scene: u8,
    scene: u32,
    confine_to: *const c_char,
}

const _: () = assert!(offset_of!(LoadOptions, struct_size) == 0 && are_distinct(api::LoadOptions::ENDS));

impl Crossing for api::LoadOptions {
    type C = LoadOptions;
    const ENDS: &[usize] = &[size_of::<LoadOptions>()];

    unsafe fn from_c(c: LoadOptions, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                scene: (c.has_scene != 0).then(|| Crossing::from_c(c.scene, "scene")).transpose()?,
                confine_to: Crossing::from_c(c.confine_to, "confine_to")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> LoadOptions {
        LoadOptions {
            struct_size: size_of::<LoadOptions>(),
            has_scene: self.scene.is_some().into(),
            scene: self.scene.unwrap_or_default().to_c(kept),
            confine_to: self.confine_to.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Channel {
    struct_size: usize,
    node: u64,
    property: u32,
    interpolation: u32,
    times: List<f32>,
    values: List<f32>,
}

const _: () = assert!(offset_of!(Channel, struct_size) == 0 && are_distinct(api::Channel::ENDS));

impl Crossing for api::Channel {
    type C = Channel;
    const ENDS: &[usize] = &[size_of::<Channel>()];

    unsafe fn from_c(c: Channel, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                node: Crossing::from_c(c.node, "node")?,
                property: Crossing::from_c(c.property, "property")?,
                interpolation: Crossing::from_c(c.interpolation, "interpolation")?,
                times: Crossing::from_c(c.times, "times")?,
                values: Crossing::from_c(c.values, "values")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Channel {
        Channel {
            struct_size: size_of::<Channel>(),
            node: self.node.to_c(kept),
            property: self.property.to_c(kept),
            interpolation: self.interpolation.to_c(kept),
            times: self.times.to_c(kept),
            values: self.values.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Playback {
    struct_size: usize,
    time: f32,
    speed: f32,
    looping: u8,
    weight: f32,
    fade: f32,
    blend: u8,
}

const _: () = assert!(offset_of!(Playback, struct_size) == 0 && are_distinct(api::Playback::ENDS));

impl Crossing for api::Playback {
    type C = Playback;
    const ENDS: &[usize] = &[size_of::<Playback>()];

    unsafe fn from_c(c: Playback, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                time: Crossing::from_c(c.time, "time")?,
                speed: Crossing::from_c(c.speed, "speed")?,
                looping: Crossing::from_c(c.looping, "looping")?,
                weight: Crossing::from_c(c.weight, "weight")?,
                fade: Crossing::from_c(c.fade, "fade")?,
                blend: Crossing::from_c(c.blend, "blend")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Playback {
        Playback {
            struct_size: size_of::<Playback>(),
            time: self.time.to_c(kept),
            speed: self.speed.to_c(kept),
            looping: self.looping.to_c(kept),
            weight: self.weight.to_c(kept),
            fade: self.fade.to_c(kept),
            blend: self.blend.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ClipInfo {
    struct_size: usize,
    name: *const c_char,
    duration: f32,
    playing: u8,
    time: f32,
}

const _: () = assert!(offset_of!(ClipInfo, struct_size) == 0 && are_distinct(api::ClipInfo::ENDS));

impl Crossing for api::ClipInfo {
    type C = ClipInfo;
    const ENDS: &[usize] = &[size_of::<ClipInfo>()];

    unsafe fn from_c(c: ClipInfo, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                duration: Crossing::from_c(c.duration, "duration")?,
                playing: Crossing::from_c(c.playing, "playing")?,
                time: Crossing::from_c(c.time, "time")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> ClipInfo {
        ClipInfo {
            struct_size: size_of::<ClipInfo>(),
            name: self.name.to_c(kept),
            duration: self.duration.to_c(kept),
            playing: self.playing.to_c(kept),
            time: self.time.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GemInfo {
    struct_size: usize,
    name: *const c_char,
    indices: [f32; 3],
    dispersion: f32,
    measured_by: *const c_char,
    colored: u8,
}

const _: () = assert!(offset_of!(GemInfo, struct_size) == 0 && are_distinct(api::GemInfo::ENDS));

impl Crossing for api::GemInfo {
    type C = GemInfo;
    const ENDS: &[usize] = &[size_of::<GemInfo>()];

    unsafe fn from_c(c: GemInfo, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                name: Crossing::from_c(c.name, "name")?,
                indices: Crossing::from_c(c.indices, "indices")?,
                dispersion: Crossing::from_c(c.dispersion, "dispersion")?,
                measured_by: Crossing::from_c(c.measured_by, "measured_by")?,
                colored: Crossing::from_c(c.colored, "colored")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> GemInfo {
        GemInfo {
            struct_size: size_of::<GemInfo>(),
            name: self.name.to_c(kept),
            indices: self.indices.to_c(kept),
            dispersion: self.dispersion.to_c(kept),
            measured_by: self.measured_by.to_c(kept),
            colored: self.colored.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrystalAxis {
    struct_size: usize,
    cauchy: List<f64>,
    sellmeier: List<f64>,
    absorption: List<f32>,
}

const _: () = assert!(offset_of!(CrystalAxis, struct_size) == 0 && are_distinct(api::CrystalAxis::ENDS));

impl Crossing for api::CrystalAxis {
    type C = CrystalAxis;
    const ENDS: &[usize] = &[size_of::<CrystalAxis>()];

    unsafe fn from_c(c: CrystalAxis, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                cauchy: Crossing::from_c(c.cauchy, "cauchy")?,
                sellmeier: Crossing::from_c(c.sellmeier, "sellmeier")?,
                absorption: Crossing::from_c(c.absorption, "absorption")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CrystalAxis {
        CrystalAxis {
            struct_size: size_of::<CrystalAxis>(),
            cauchy: self.cauchy.to_c(kept),
            sellmeier: self.sellmeier.to_c(kept),
            absorption: self.absorption.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrystalOptions {
    struct_size: usize,
    optic_axis: [f32; 3],
    roll: f32,
    saturation: f32,
    scattering: f32,
    scattering_exponent: f32,
    scattering_anisotropy: f32,
}

const _: () =
    assert!(offset_of!(CrystalOptions, struct_size) == 0 && are_distinct(api::CrystalOptions::ENDS));

impl Crossing for api::CrystalOptions {
    type C = CrystalOptions;
    const ENDS: &[usize] = &[size_of::<CrystalOptions>()];

    unsafe fn from_c(c: CrystalOptions, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                optic_axis: Crossing::from_c(c.optic_axis, "optic_axis")?,
                roll: Crossing::from_c(c.roll, "roll")?,
                saturation: Crossing::from_c(c.saturation, "saturation")?,
                scattering: Crossing::from_c(c.scattering, "scattering")?,
                scattering_exponent: Crossing::from_c(c.scattering_exponent, "scattering_exponent")?,
                scattering_anisotropy: Crossing::from_c(c.scattering_anisotropy, "scattering_anisotropy")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CrystalOptions {
        CrystalOptions {
            struct_size: size_of::<CrystalOptions>(),
            optic_axis: self.optic_axis.to_c(kept),
            roll: self.roll.to_c(kept),
            saturation: self.saturation.to_c(kept),
            scattering: self.scattering.to_c(kept),
            scattering_exponent: self.scattering_exponent.to_c(kept),
            scattering_anisotropy: self.scattering_anisotropy.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CutDesc {
    struct_size: usize,
    width: f32,
    has_length: u8,
    length: f32,
    has_table: u8,
    table: f32,
    has_crown_angle: u8,
    crown_angle: f32,
    has_pavilion_angle: u8,
    pavilion_angle: f32,
    has_girdle: u8,
    girdle: f32,
    has_star_length: u8,
    star_length: f32,
    has_lower_length: u8,
    lower_length: f32,
    has_corner: u8,
    corner: f32,
    girdle_frost: f32,
}

const _: () = assert!(offset_of!(CutDesc, struct_size) == 0 && are_distinct(api::CutDesc::ENDS));

impl Crossing for api::CutDesc {
    type C = CutDesc;
    const ENDS: &[usize] = &[size_of::<CutDesc>()];

    unsafe fn from_c(c: CutDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                width: Crossing::from_c(c.width, "width")?,
                length: (c.has_length != 0).then(|| Crossing::from_c(c.length, "length")).transpose()?,
                table: (c.has_table != 0).then(|| Crossing::from_c(c.table, "table")).transpose()?,
                crown_angle: (c.has_crown_angle != 0)
                    .then(|| Crossing::from_c(c.crown_angle, "crown_angle"))
                    .transpose()?,
                pavilion_angle: (c.has_pavilion_angle != 0)
                    .then(|| Crossing::from_c(c.pavilion_angle, "pavilion_angle"))
                    .transpose()?,
                girdle: (c.has_girdle != 0).then(|| Crossing::from_c(c.girdle, "girdle")).transpose()?,
                star_length: (c.has_star_length != 0)
                    .then(|| Crossing::from_c(c.star_length, "star_length"))
                    .transpose()?,
                lower_length: (c.has_lower_length != 0)
                    .then(|| Crossing::from_c(c.lower_length, "lower_length"))
                    .transpose()?,
                corner: (c.has_corner != 0).then(|| Crossing::from_c(c.corner, "corner")).transpose()?,
                girdle_frost: Crossing::from_c(c.girdle_frost, "girdle_frost")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CutDesc {
        CutDesc {
            struct_size: size_of::<CutDesc>(),
            width: self.width.to_c(kept),
            has_length: self.length.is_some().into(),
            length: self.length.unwrap_or_default().to_c(kept),
            has_table: self.table.is_some().into(),
            table: self.table.unwrap_or_default().to_c(kept),
            has_crown_angle: self.crown_angle.is_some().into(),
            crown_angle: self.crown_angle.unwrap_or_default().to_c(kept),
            has_pavilion_angle: self.pavilion_angle.is_some().into(),
            pavilion_angle: self.pavilion_angle.unwrap_or_default().to_c(kept),
            has_girdle: self.girdle.is_some().into(),
            girdle: self.girdle.unwrap_or_default().to_c(kept),
            has_star_length: self.star_length.is_some().into(),
            star_length: self.star_length.unwrap_or_default().to_c(kept),
            has_lower_length: self.lower_length.is_some().into(),
            lower_length: self.lower_length.unwrap_or_default().to_c(kept),
            has_corner: self.corner.is_some().into(),
            corner: self.corner.unwrap_or_default().to_c(kept),
            girdle_frost: self.girdle_frost.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct StoneDesc {
    struct_size: usize,
    planes: List<f64>,
    frost: List<f32>,
}

const _: () = assert!(offset_of!(StoneDesc, struct_size) == 0 && are_distinct(api::StoneDesc::ENDS));

impl Crossing for api::StoneDesc {
    type C = StoneDesc;
    const ENDS: &[usize] = &[size_of::<StoneDesc>()];

    unsafe fn from_c(c: StoneDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                planes: Crossing::from_c(c.planes, "planes")?,
                frost: Crossing::from_c(c.frost, "frost")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> StoneDesc {
        StoneDesc {
            struct_size: size_of::<StoneDesc>(),
            planes: self.planes.to_c(kept),
            frost: self.frost.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DesignOptions {
    struct_size: usize,
    width: f32,
}

const _: () = assert!(offset_of!(DesignOptions, struct_size) == 0 && are_distinct(api::DesignOptions::ENDS));

impl Crossing for api::DesignOptions {
    type C = DesignOptions;
    const ENDS: &[usize] = &[size_of::<DesignOptions>()];

    unsafe fn from_c(c: DesignOptions, _: &str) -> Result<Self> {
        unsafe { Ok(Self { width: Crossing::from_c(c.width, "width")? }) }
    }

    fn to_c(&self, kept: &mut Kept) -> DesignOptions {
        DesignOptions { struct_size: size_of::<DesignOptions>(), width: self.width.to_c(kept) }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Design {
    struct_size: usize,
    mesh: u64,
    facets: u32,
    has_refractive_index: u8,
    refractive_index: f32,
}

const _: () = assert!(offset_of!(Design, struct_size) == 0 && are_distinct(api::Design::ENDS));

impl Crossing for api::Design {
    type C = Design;
    const ENDS: &[usize] = &[size_of::<Design>()];

    unsafe fn from_c(c: Design, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                mesh: Crossing::from_c(c.mesh, "mesh")?,
                facets: Crossing::from_c(c.facets, "facets")?,
                refractive_index: (c.has_refractive_index != 0)
                    .then(|| Crossing::from_c(c.refractive_index, "refractive_index"))
                    .transpose()?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Design {
        Design {
            struct_size: size_of::<Design>(),
            mesh: self.mesh.to_c(kept),
            facets: self.facets.to_c(kept),
            has_refractive_index: self.refractive_index.is_some().into(),
            refractive_index: self.refractive_index.unwrap_or_default().to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GemStudio {
    struct_size: usize,
    toward_observer: [f32; 3],
    key: f32,
    fill: f32,
    ring: f32,
    ambient: f32,
    backdrop: f32,
    head_shadow: f32,
}

const _: () = assert!(offset_of!(GemStudio, struct_size) == 0 && are_distinct(api::GemStudio::ENDS));

impl Crossing for api::GemStudio {
    type C = GemStudio;
    const ENDS: &[usize] = &[size_of::<GemStudio>()];

    unsafe fn from_c(c: GemStudio, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                toward_observer: Crossing::from_c(c.toward_observer, "toward_observer")?,
                key: Crossing::from_c(c.key, "key")?,
                fill: Crossing::from_c(c.fill, "fill")?,
                ring: Crossing::from_c(c.ring, "ring")?,
                ambient: Crossing::from_c(c.ambient, "ambient")?,
                backdrop: Crossing::from_c(c.backdrop, "backdrop")?,
                head_shadow: Crossing::from_c(c.head_shadow, "head_shadow")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> GemStudio {
        GemStudio {
            struct_size: size_of::<GemStudio>(),
            toward_observer: self.toward_observer.to_c(kept),
            key: self.key.to_c(kept),
            fill: self.fill.to_c(kept),
            ring: self.ring.to_c(kept),
            ambient: self.ambient.to_c(kept),
            backdrop: self.backdrop.to_c(kept),
            head_shadow: self.head_shadow.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GemMeterOptions {
    struct_size: usize,
    tilts: List<f32>,
    samples: u32,
    size: u32,
}

const _: () =
    assert!(offset_of!(GemMeterOptions, struct_size) == 0 && are_distinct(api::GemMeterOptions::ENDS));

impl Crossing for api::GemMeterOptions {
    type C = GemMeterOptions;
    const ENDS: &[usize] = &[size_of::<GemMeterOptions>()];

    unsafe fn from_c(c: GemMeterOptions, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                tilts: Crossing::from_c(c.tilts, "tilts")?,
                samples: Crossing::from_c(c.samples, "samples")?,
                size: Crossing::from_c(c.size, "size")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> GemMeterOptions {
        GemMeterOptions {
            struct_size: size_of::<GemMeterOptions>(),
            tilts: self.tilts.to_c(kept),
            samples: self.samples.to_c(kept),
            size: self.size.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GemReading {
    struct_size: usize,
    tilt: f32,
    light_return: f32,
    leakage: f32,
    obstruction: f32,
    fire: f32,
}

const _: () = assert!(offset_of!(GemReading, struct_size) == 0 && are_distinct(api::GemReading::ENDS));

impl Crossing for api::GemReading {
    type C = GemReading;
    const ENDS: &[usize] = &[size_of::<GemReading>()];

    unsafe fn from_c(c: GemReading, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                tilt: Crossing::from_c(c.tilt, "tilt")?,
                light_return: Crossing::from_c(c.light_return, "light_return")?,
                leakage: Crossing::from_c(c.leakage, "leakage")?,
                obstruction: Crossing::from_c(c.obstruction, "obstruction")?,
                fire: Crossing::from_c(c.fire, "fire")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> GemReading {
        GemReading {
            struct_size: size_of::<GemReading>(),
            tilt: self.tilt.to_c(kept),
            light_return: self.light_return.to_c(kept),
            leakage: self.leakage.to_c(kept),
            obstruction: self.obstruction.to_c(kept),
            fire: self.fire.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RayHit {
    struct_size: usize,
    node: u64,
    surface: u32,
    triangle: u32,
    distance: f32,
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
}

const _: () = assert!(offset_of!(RayHit, struct_size) == 0 && are_distinct(api::RayHit::ENDS));

impl Crossing for api::RayHit {
    type C = RayHit;
    const ENDS: &[usize] = &[size_of::<RayHit>()];

    unsafe fn from_c(c: RayHit, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                node: Crossing::from_c(c.node, "node")?,
                surface: Crossing::from_c(c.surface, "surface")?,
                triangle: Crossing::from_c(c.triangle, "triangle")?,
                distance: Crossing::from_c(c.distance, "distance")?,
                position: Crossing::from_c(c.position, "position")?,
                normal: Crossing::from_c(c.normal, "normal")?,
                uv: Crossing::from_c(c.uv, "uv")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> RayHit {
        RayHit {
            struct_size: size_of::<RayHit>(),
            node: self.node.to_c(kept),
            surface: self.surface.to_c(kept),
            triangle: self.triangle.to_c(kept),
            distance: self.distance.to_c(kept),
            position: self.position.to_c(kept),
            normal: self.normal.to_c(kept),
            uv: self.uv.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct TextStyle {
    struct_size: usize,
    size: f32,
    color: [f32; 4],
    align: u32,
}

const _: () = assert!(offset_of!(TextStyle, struct_size) == 0 && are_distinct(api::TextStyle::ENDS));

impl Crossing for api::TextStyle {
    type C = TextStyle;
    const ENDS: &[usize] = &[size_of::<TextStyle>()];

    unsafe fn from_c(c: TextStyle, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                size: Crossing::from_c(c.size, "size")?,
                color: Crossing::from_c(c.color, "color")?,
                align: Crossing::from_c(c.align, "align")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> TextStyle {
        TextStyle {
            struct_size: size_of::<TextStyle>(),
            size: self.size.to_c(kept),
            color: self.color.to_c(kept),
            align: self.align.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RealtimeSettings {
    struct_size: usize,
    rays_per_texel: f32,
    max_trace_pixels: u32,
    render_scale: f32,
    primary_visibility: u32,
    sun_shadows: u32,
    realtime_preview: u8,
}

const _: () =
    assert!(offset_of!(RealtimeSettings, struct_size) == 0 && are_distinct(api::RealtimeSettings::ENDS));

impl Crossing for api::RealtimeSettings {
    type C = RealtimeSettings;
    const ENDS: &[usize] = &[size_of::<RealtimeSettings>()];

    unsafe fn from_c(c: RealtimeSettings, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                rays_per_texel: Crossing::from_c(c.rays_per_texel, "rays_per_texel")?,
                max_trace_pixels: Crossing::from_c(c.max_trace_pixels, "max_trace_pixels")?,
                render_scale: Crossing::from_c(c.render_scale, "render_scale")?,
                primary_visibility: Crossing::from_c(c.primary_visibility, "primary_visibility")?,
                sun_shadows: Crossing::from_c(c.sun_shadows, "sun_shadows")?,
                realtime_preview: Crossing::from_c(c.realtime_preview, "realtime_preview")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> RealtimeSettings {
        RealtimeSettings {
            struct_size: size_of::<RealtimeSettings>(),
            rays_per_texel: self.rays_per_texel.to_c(kept),
            max_trace_pixels: self.max_trace_pixels.to_c(kept),
            render_scale: self.render_scale.to_c(kept),
            primary_visibility: self.primary_visibility.to_c(kept),
            sun_shadows: self.sun_shadows.to_c(kept),
            realtime_preview: self.realtime_preview.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct WindowDesc {
    struct_size: usize,
    title: *const c_char,
    resizable: u8,
    fullscreen: u8,
    vsync: u8,
}

const _: () = assert!(offset_of!(WindowDesc, struct_size) == 0 && are_distinct(api::WindowDesc::ENDS));

impl Crossing for api::WindowDesc {
    type C = WindowDesc;
    const ENDS: &[usize] = &[size_of::<WindowDesc>()];

    unsafe fn from_c(c: WindowDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                title: Crossing::from_c(c.title, "title")?,
                resizable: Crossing::from_c(c.resizable, "resizable")?,
                fullscreen: Crossing::from_c(c.fullscreen, "fullscreen")?,
                vsync: Crossing::from_c(c.vsync, "vsync")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> WindowDesc {
        WindowDesc {
            struct_size: size_of::<WindowDesc>(),
            title: self.title.to_c(kept),
            resizable: self.resizable.to_c(kept),
            fullscreen: self.fullscreen.to_c(kept),
            vsync: self.vsync.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HostWindow {
    struct_size: usize,
    system: u32,
    window: u64,
    display: u64,
    vsync: u8,
}

const _: () = assert!(offset_of!(HostWindow, struct_size) == 0 && are_distinct(api::HostWindow::ENDS));

impl Crossing for api::HostWindow {
    type C = HostWindow;
    const ENDS: &[usize] = &[size_of::<HostWindow>()];

    unsafe fn from_c(c: HostWindow, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                system: Crossing::from_c(c.system, "system")?,
                window: Crossing::from_c(c.window, "window")?,
                display: Crossing::from_c(c.display, "display")?,
                vsync: Crossing::from_c(c.vsync, "vsync")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> HostWindow {
        HostWindow {
            struct_size: size_of::<HostWindow>(),
            system: self.system.to_c(kept),
            window: self.window.to_c(kept),
            display: self.display.to_c(kept),
            vsync: self.vsync.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct WindowInfo {
    struct_size: usize,
    open: u8,
    width: u32,
    height: u32,
    scale_factor: f32,
    focused: u8,
    minimized: u8,
}

const _: () = assert!(offset_of!(WindowInfo, struct_size) == 0 && are_distinct(api::WindowInfo::ENDS));

impl Crossing for api::WindowInfo {
    type C = WindowInfo;
    const ENDS: &[usize] = &[size_of::<WindowInfo>()];

    unsafe fn from_c(c: WindowInfo, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                open: Crossing::from_c(c.open, "open")?,
                width: Crossing::from_c(c.width, "width")?,
                height: Crossing::from_c(c.height, "height")?,
                scale_factor: Crossing::from_c(c.scale_factor, "scale_factor")?,
                focused: Crossing::from_c(c.focused, "focused")?,
                minimized: Crossing::from_c(c.minimized, "minimized")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> WindowInfo {
        WindowInfo {
            struct_size: size_of::<WindowInfo>(),
            open: self.open.to_c(kept),
            width: self.width.to_c(kept),
            height: self.height.to_c(kept),
            scale_factor: self.scale_factor.to_c(kept),
            focused: self.focused.to_c(kept),
            minimized: self.minimized.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Mouse {
    struct_size: usize,
    position: [f32; 2],
    delta: [f32; 2],
    wheel: f32,
    captured: u8,
}

const _: () = assert!(offset_of!(Mouse, struct_size) == 0 && are_distinct(api::Mouse::ENDS));

impl Crossing for api::Mouse {
    type C = Mouse;
    const ENDS: &[usize] = &[size_of::<Mouse>()];

    unsafe fn from_c(c: Mouse, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                position: Crossing::from_c(c.position, "position")?,
                delta: Crossing::from_c(c.delta, "delta")?,
                wheel: Crossing::from_c(c.wheel, "wheel")?,
                captured: Crossing::from_c(c.captured, "captured")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Mouse {
        Mouse {
            struct_size: size_of::<Mouse>(),
            position: self.position.to_c(kept),
            delta: self.delta.to_c(kept),
            wheel: self.wheel.to_c(kept),
            captured: self.captured.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ShapeNode {
    struct_size: usize,
    op: u32,
    operand: u32,
    second: u32,
    radius: f32,
    height: f32,
    size: [f32; 3],
    rounding: f32,
    tube_radius: f32,
    top_radius: f32,
    blend: f32,
    vector: [f32; 3],
    rotation: [f32; 4],
    thickness: f32,
    rate: f32,
    count: [f32; 3],
    variation: f32,
    material: u64,
}

const _: () = assert!(offset_of!(ShapeNode, struct_size) == 0 && are_distinct(api::ShapeNode::ENDS));

impl Crossing for api::ShapeNode {
    type C = ShapeNode;
    const ENDS: &[usize] = &[size_of::<ShapeNode>()];

    unsafe fn from_c(c: ShapeNode, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                op: Crossing::from_c(c.op, "op")?,
                operand: Crossing::from_c(c.operand, "operand")?,
                second: Crossing::from_c(c.second, "second")?,
                radius: Crossing::from_c(c.radius, "radius")?,
                height: Crossing::from_c(c.height, "height")?,
                size: Crossing::from_c(c.size, "size")?,
                rounding: Crossing::from_c(c.rounding, "rounding")?,
                tube_radius: Crossing::from_c(c.tube_radius, "tube_radius")?,
                top_radius: Crossing::from_c(c.top_radius, "top_radius")?,
                blend: Crossing::from_c(c.blend, "blend")?,
                vector: Crossing::from_c(c.vector, "vector")?,
                rotation: Crossing::from_c(c.rotation, "rotation")?,
                thickness: Crossing::from_c(c.thickness, "thickness")?,
                rate: Crossing::from_c(c.rate, "rate")?,
                count: Crossing::from_c(c.count, "count")?,
                variation: Crossing::from_c(c.variation, "variation")?,
                material: Crossing::from_c(c.material, "material")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> ShapeNode {
        ShapeNode {
            struct_size: size_of::<ShapeNode>(),
            op: self.op.to_c(kept),
            operand: self.operand.to_c(kept),
            second: self.second.to_c(kept),
            radius: self.radius.to_c(kept),
            height: self.height.to_c(kept),
            size: self.size.to_c(kept),
            rounding: self.rounding.to_c(kept),
            tube_radius: self.tube_radius.to_c(kept),
            top_radius: self.top_radius.to_c(kept),
            blend: self.blend.to_c(kept),
            vector: self.vector.to_c(kept),
            rotation: self.rotation.to_c(kept),
            thickness: self.thickness.to_c(kept),
            rate: self.rate.to_c(kept),
            count: self.count.to_c(kept),
            variation: self.variation.to_c(kept),
            material: self.material.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct AtlasDesc {
    struct_size: usize,
    has_cell_width: u8,
    cell_width: u32,
    has_cell_height: u8,
    cell_height: u32,
    margin: u32,
    border: u32,
    nearest: u8,
}

const _: () = assert!(offset_of!(AtlasDesc, struct_size) == 0 && are_distinct(api::AtlasDesc::ENDS));

impl Crossing for api::AtlasDesc {
    type C = AtlasDesc;
    const ENDS: &[usize] = &[size_of::<AtlasDesc>()];

    unsafe fn from_c(c: AtlasDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                cell_width: (c.has_cell_width != 0)
                    .then(|| Crossing::from_c(c.cell_width, "cell_width"))
                    .transpose()?,
                cell_height: (c.has_cell_height != 0)
                    .then(|| Crossing::from_c(c.cell_height, "cell_height"))
                    .transpose()?,
                margin: Crossing::from_c(c.margin, "margin")?,
                border: Crossing::from_c(c.border, "border")?,
                nearest: Crossing::from_c(c.nearest, "nearest")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> AtlasDesc {
        AtlasDesc {
            struct_size: size_of::<AtlasDesc>(),
            has_cell_width: self.cell_width.is_some().into(),
            cell_width: self.cell_width.unwrap_or_default().to_c(kept),
            has_cell_height: self.cell_height.is_some().into(),
            cell_height: self.cell_height.unwrap_or_default().to_c(kept),
            margin: self.margin.to_c(kept),
            border: self.border.to_c(kept),
            nearest: self.nearest.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SpriteLayerSettings {
    struct_size: usize,
    alpha_cutoff: f32,
    order: i32,
    visible: u8,
}

const _: () = assert!(
    offset_of!(SpriteLayerSettings, struct_size) == 0 && are_distinct(api::SpriteLayerSettings::ENDS)
);

impl Crossing for api::SpriteLayerSettings {
    type C = SpriteLayerSettings;
    const ENDS: &[usize] = &[size_of::<SpriteLayerSettings>()];

    unsafe fn from_c(c: SpriteLayerSettings, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                alpha_cutoff: Crossing::from_c(c.alpha_cutoff, "alpha_cutoff")?,
                order: Crossing::from_c(c.order, "order")?,
                visible: Crossing::from_c(c.visible, "visible")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> SpriteLayerSettings {
        SpriteLayerSettings {
            struct_size: size_of::<SpriteLayerSettings>(),
            alpha_cutoff: self.alpha_cutoff.to_c(kept),
            order: self.order.to_c(kept),
            visible: self.visible.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SpriteList {
    struct_size: usize,
    positions: List<f32>,
    sizes: List<f32>,
    rotations: List<f32>,
    cells: List<u32>,
    tints: List<u32>,
}

const _: () = assert!(offset_of!(SpriteList, struct_size) == 0 && are_distinct(api::SpriteList::ENDS));

impl Crossing for api::SpriteList {
    type C = SpriteList;
    const ENDS: &[usize] = &[size_of::<SpriteList>()];

    unsafe fn from_c(c: SpriteList, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                positions: Crossing::from_c(c.positions, "positions")?,
                sizes: Crossing::from_c(c.sizes, "sizes")?,
                rotations: Crossing::from_c(c.rotations, "rotations")?,
                cells: Crossing::from_c(c.cells, "cells")?,
                tints: Crossing::from_c(c.tints, "tints")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> SpriteList {
        SpriteList {
            struct_size: size_of::<SpriteList>(),
            positions: self.positions.to_c(kept),
            sizes: self.sizes.to_c(kept),
            rotations: self.rotations.to_c(kept),
            cells: self.cells.to_c(kept),
            tints: self.tints.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct FlatView {
    struct_size: usize,
    center: [f32; 2],
    zoom: f32,
    show_scene: u8,
    background: u32,
}

const _: () = assert!(offset_of!(FlatView, struct_size) == 0 && are_distinct(api::FlatView::ENDS));

impl Crossing for api::FlatView {
    type C = FlatView;
    const ENDS: &[usize] = &[size_of::<FlatView>()];

    unsafe fn from_c(c: FlatView, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                center: Crossing::from_c(c.center, "center")?,
                zoom: Crossing::from_c(c.zoom, "zoom")?,
                show_scene: Crossing::from_c(c.show_scene, "show_scene")?,
                background: Crossing::from_c(c.background, "background")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> FlatView {
        FlatView {
            struct_size: size_of::<FlatView>(),
            center: self.center.to_c(kept),
            zoom: self.zoom.to_c(kept),
            show_scene: self.show_scene.to_c(kept),
            background: self.background.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrowdDesc {
    struct_size: usize,
    capacity: u32,
    projectile_capacity: u32,
    event_capacity: u32,
    min: [f32; 2],
    max: [f32; 2],
    steps_per_second: f32,
    seed: u32,
}

const _: () = assert!(offset_of!(CrowdDesc, struct_size) == 0 && are_distinct(api::CrowdDesc::ENDS));

impl Crossing for api::CrowdDesc {
    type C = CrowdDesc;
    const ENDS: &[usize] = &[size_of::<CrowdDesc>()];

    unsafe fn from_c(c: CrowdDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                capacity: Crossing::from_c(c.capacity, "capacity")?,
                projectile_capacity: Crossing::from_c(c.projectile_capacity, "projectile_capacity")?,
                event_capacity: Crossing::from_c(c.event_capacity, "event_capacity")?,
                min: Crossing::from_c(c.min, "min")?,
                max: Crossing::from_c(c.max, "max")?,
                steps_per_second: Crossing::from_c(c.steps_per_second, "steps_per_second")?,
                seed: Crossing::from_c(c.seed, "seed")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CrowdDesc {
        CrowdDesc {
            struct_size: size_of::<CrowdDesc>(),
            capacity: self.capacity.to_c(kept),
            projectile_capacity: self.projectile_capacity.to_c(kept),
            event_capacity: self.event_capacity.to_c(kept),
            min: self.min.to_c(kept),
            max: self.max.to_c(kept),
            steps_per_second: self.steps_per_second.to_c(kept),
            seed: self.seed.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrowdInfo {
    struct_size: usize,
    agents: u32,
    capacity: u32,
    steps: u64,
}

const _: () = assert!(offset_of!(CrowdInfo, struct_size) == 0 && are_distinct(api::CrowdInfo::ENDS));

impl Crossing for api::CrowdInfo {
    type C = CrowdInfo;
    const ENDS: &[usize] = &[size_of::<CrowdInfo>()];

    unsafe fn from_c(c: CrowdInfo, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                agents: Crossing::from_c(c.agents, "agents")?,
                capacity: Crossing::from_c(c.capacity, "capacity")?,
                steps: Crossing::from_c(c.steps, "steps")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CrowdInfo {
        CrowdInfo {
            struct_size: size_of::<CrowdInfo>(),
            agents: self.agents.to_c(kept),
            capacity: self.capacity.to_c(kept),
            steps: self.steps.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Steering {
    struct_size: usize,
    separation: f32,
    mover_weight: f32,
    slowing_distance: f32,
    dodge: f32,
    dodge_distance: f32,
    patience: f32,
    back_off: f32,
    back_off_time: f32,
    fighting_speed: f32,
}

const _: () = assert!(offset_of!(Steering, struct_size) == 0 && are_distinct(api::Steering::ENDS));

impl Crossing for api::Steering {
    type C = Steering;
    const ENDS: &[usize] = &[size_of::<Steering>()];

    unsafe fn from_c(c: Steering, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                separation: Crossing::from_c(c.separation, "separation")?,
                mover_weight: Crossing::from_c(c.mover_weight, "mover_weight")?,
                slowing_distance: Crossing::from_c(c.slowing_distance, "slowing_distance")?,
                dodge: Crossing::from_c(c.dodge, "dodge")?,
                dodge_distance: Crossing::from_c(c.dodge_distance, "dodge_distance")?,
                patience: Crossing::from_c(c.patience, "patience")?,
                back_off: Crossing::from_c(c.back_off, "back_off")?,
                back_off_time: Crossing::from_c(c.back_off_time, "back_off_time")?,
                fighting_speed: Crossing::from_c(c.fighting_speed, "fighting_speed")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> Steering {
        Steering {
            struct_size: size_of::<Steering>(),
            separation: self.separation.to_c(kept),
            mover_weight: self.mover_weight.to_c(kept),
            slowing_distance: self.slowing_distance.to_c(kept),
            dodge: self.dodge.to_c(kept),
            dodge_distance: self.dodge_distance.to_c(kept),
            patience: self.patience.to_c(kept),
            back_off: self.back_off.to_c(kept),
            back_off_time: self.back_off_time.to_c(kept),
            fighting_speed: self.fighting_speed.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrowdLook {
    struct_size: usize,
    mode: u32,
    atlas: u64,
    scale: f32,
    projectile_scale: f32,
    turning: u32,
    alpha_cutoff: f32,
    order: i32,
    ground: f32,
    projectile_height: f32,
    glow: f32,
    roughness: f32,
    metallic: f32,
}

const _: () = assert!(offset_of!(CrowdLook, struct_size) == 0 && are_distinct(api::CrowdLook::ENDS));

impl Crossing for api::CrowdLook {
    type C = CrowdLook;
    const ENDS: &[usize] = &[size_of::<CrowdLook>()];

    unsafe fn from_c(c: CrowdLook, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                mode: Crossing::from_c(c.mode, "mode")?,
                atlas: Crossing::from_c(c.atlas, "atlas")?,
                scale: Crossing::from_c(c.scale, "scale")?,
                projectile_scale: Crossing::from_c(c.projectile_scale, "projectile_scale")?,
                turning: Crossing::from_c(c.turning, "turning")?,
                alpha_cutoff: Crossing::from_c(c.alpha_cutoff, "alpha_cutoff")?,
                order: Crossing::from_c(c.order, "order")?,
                ground: Crossing::from_c(c.ground, "ground")?,
                projectile_height: Crossing::from_c(c.projectile_height, "projectile_height")?,
                glow: Crossing::from_c(c.glow, "glow")?,
                roughness: Crossing::from_c(c.roughness, "roughness")?,
                metallic: Crossing::from_c(c.metallic, "metallic")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CrowdLook {
        CrowdLook {
            struct_size: size_of::<CrowdLook>(),
            mode: self.mode.to_c(kept),
            atlas: self.atlas.to_c(kept),
            scale: self.scale.to_c(kept),
            projectile_scale: self.projectile_scale.to_c(kept),
            turning: self.turning.to_c(kept),
            alpha_cutoff: self.alpha_cutoff.to_c(kept),
            order: self.order.to_c(kept),
            ground: self.ground.to_c(kept),
            projectile_height: self.projectile_height.to_c(kept),
            glow: self.glow.to_c(kept),
            roughness: self.roughness.to_c(kept),
            metallic: self.metallic.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct AgentDesc {
    struct_size: usize,
    goals: List<f32>,
    arrival_radius: f32,
    speed: f32,
    radius: f32,
    faction: u32,
    health: f32,
    sprite: u32,
    tint: u32,
}

const _: () = assert!(offset_of!(AgentDesc, struct_size) == 0 && are_distinct(api::AgentDesc::ENDS));

impl Crossing for api::AgentDesc {
    type C = AgentDesc;
    const ENDS: &[usize] = &[size_of::<AgentDesc>()];

    unsafe fn from_c(c: AgentDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                goals: Crossing::from_c(c.goals, "goals")?,
                arrival_radius: Crossing::from_c(c.arrival_radius, "arrival_radius")?,
                speed: Crossing::from_c(c.speed, "speed")?,
                radius: Crossing::from_c(c.radius, "radius")?,
                faction: Crossing::from_c(c.faction, "faction")?,
                health: Crossing::from_c(c.health, "health")?,
                sprite: Crossing::from_c(c.sprite, "sprite")?,
                tint: Crossing::from_c(c.tint, "tint")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> AgentDesc {
        AgentDesc {
            struct_size: size_of::<AgentDesc>(),
            goals: self.goals.to_c(kept),
            arrival_radius: self.arrival_radius.to_c(kept),
            speed: self.speed.to_c(kept),
            radius: self.radius.to_c(kept),
            faction: self.faction.to_c(kept),
            health: self.health.to_c(kept),
            sprite: self.sprite.to_c(kept),
            tint: self.tint.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct WeaponDesc {
    struct_size: usize,
    range: f32,
    damage: f32,
    reload: f32,
    shot_speed: f32,
    shot_radius: f32,
    shot_sprite: u32,
    shot_tint: u32,
}

const _: () = assert!(offset_of!(WeaponDesc, struct_size) == 0 && are_distinct(api::WeaponDesc::ENDS));

impl Crossing for api::WeaponDesc {
    type C = WeaponDesc;
    const ENDS: &[usize] = &[size_of::<WeaponDesc>()];

    unsafe fn from_c(c: WeaponDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                range: Crossing::from_c(c.range, "range")?,
                damage: Crossing::from_c(c.damage, "damage")?,
                reload: Crossing::from_c(c.reload, "reload")?,
                shot_speed: Crossing::from_c(c.shot_speed, "shot_speed")?,
                shot_radius: Crossing::from_c(c.shot_radius, "shot_radius")?,
                shot_sprite: Crossing::from_c(c.shot_sprite, "shot_sprite")?,
                shot_tint: Crossing::from_c(c.shot_tint, "shot_tint")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> WeaponDesc {
        WeaponDesc {
            struct_size: size_of::<WeaponDesc>(),
            range: self.range.to_c(kept),
            damage: self.damage.to_c(kept),
            reload: self.reload.to_c(kept),
            shot_speed: self.shot_speed.to_c(kept),
            shot_radius: self.shot_radius.to_c(kept),
            shot_sprite: self.shot_sprite.to_c(kept),
            shot_tint: self.shot_tint.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct AgentChanges {
    struct_size: usize,
    positions: List<f32>,
    speeds: List<f32>,
    radii: List<f32>,
    factions: List<u32>,
    health: List<f32>,
    sprites: List<u32>,
    tints: List<u32>,
}

const _: () = assert!(offset_of!(AgentChanges, struct_size) == 0 && are_distinct(api::AgentChanges::ENDS));

impl Crossing for api::AgentChanges {
    type C = AgentChanges;
    const ENDS: &[usize] = &[size_of::<AgentChanges>()];

    unsafe fn from_c(c: AgentChanges, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                positions: Crossing::from_c(c.positions, "positions")?,
                speeds: Crossing::from_c(c.speeds, "speeds")?,
                radii: Crossing::from_c(c.radii, "radii")?,
                factions: Crossing::from_c(c.factions, "factions")?,
                health: Crossing::from_c(c.health, "health")?,
                sprites: Crossing::from_c(c.sprites, "sprites")?,
                tints: Crossing::from_c(c.tints, "tints")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> AgentChanges {
        AgentChanges {
            struct_size: size_of::<AgentChanges>(),
            positions: self.positions.to_c(kept),
            speeds: self.speeds.to_c(kept),
            radii: self.radii.to_c(kept),
            factions: self.factions.to_c(kept),
            health: self.health.to_c(kept),
            sprites: self.sprites.to_c(kept),
            tints: self.tints.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ProjectileDesc {
    struct_size: usize,
    radius: f32,
    damage: f32,
    lifetime: f32,
    has_faction: u8,
    faction: u32,
    sprite: u32,
    tint: u32,
}

const _: () =
    assert!(offset_of!(ProjectileDesc, struct_size) == 0 && are_distinct(api::ProjectileDesc::ENDS));

impl Crossing for api::ProjectileDesc {
    type C = ProjectileDesc;
    const ENDS: &[usize] = &[size_of::<ProjectileDesc>()];

    unsafe fn from_c(c: ProjectileDesc, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                radius: Crossing::from_c(c.radius, "radius")?,
                damage: Crossing::from_c(c.damage, "damage")?,
                lifetime: Crossing::from_c(c.lifetime, "lifetime")?,
                faction: (c.has_faction != 0).then(|| Crossing::from_c(c.faction, "faction")).transpose()?,
                sprite: Crossing::from_c(c.sprite, "sprite")?,
                tint: Crossing::from_c(c.tint, "tint")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> ProjectileDesc {
        ProjectileDesc {
            struct_size: size_of::<ProjectileDesc>(),
            radius: self.radius.to_c(kept),
            damage: self.damage.to_c(kept),
            lifetime: self.lifetime.to_c(kept),
            has_faction: self.faction.is_some().into(),
            faction: self.faction.unwrap_or_default().to_c(kept),
            sprite: self.sprite.to_c(kept),
            tint: self.tint.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Spawned {
    struct_size: usize,
    ids: List<u32>,
}

const _: () = assert!(offset_of!(Spawned, struct_size) == 0 && are_distinct(api::Spawned::ENDS));

impl Crossing for api::Spawned {
    type C = Spawned;
    const ENDS: &[usize] = &[size_of::<Spawned>()];

    unsafe fn from_c(c: Spawned, _: &str) -> Result<Self> {
        unsafe { Ok(Self { ids: Crossing::from_c(c.ids, "ids")? }) }
    }

    fn to_c(&self, kept: &mut Kept) -> Spawned {
        Spawned { struct_size: size_of::<Spawned>(), ids: self.ids.to_c(kept) }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrowdEvents {
    struct_size: usize,
    hits: List<u32>,
    hit_attackers: List<u32>,
    hit_projectiles: List<u32>,
    hit_damage: List<f32>,
    hit_positions: List<f32>,
    hit_steps: List<f64>,
    deaths: List<u32>,
    death_positions: List<f32>,
    death_steps: List<f64>,
    arrivals: List<u32>,
    arrival_positions: List<f32>,
    arrival_steps: List<f64>,
    lost: u64,
}

const _: () = assert!(offset_of!(CrowdEvents, struct_size) == 0 && are_distinct(api::CrowdEvents::ENDS));

impl Crossing for api::CrowdEvents {
    type C = CrowdEvents;
    const ENDS: &[usize] = &[size_of::<CrowdEvents>()];

    unsafe fn from_c(c: CrowdEvents, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                hits: Crossing::from_c(c.hits, "hits")?,
                hit_attackers: Crossing::from_c(c.hit_attackers, "hit_attackers")?,
                hit_projectiles: Crossing::from_c(c.hit_projectiles, "hit_projectiles")?,
                hit_damage: Crossing::from_c(c.hit_damage, "hit_damage")?,
                hit_positions: Crossing::from_c(c.hit_positions, "hit_positions")?,
                hit_steps: Crossing::from_c(c.hit_steps, "hit_steps")?,
                deaths: Crossing::from_c(c.deaths, "deaths")?,
                death_positions: Crossing::from_c(c.death_positions, "death_positions")?,
                death_steps: Crossing::from_c(c.death_steps, "death_steps")?,
                arrivals: Crossing::from_c(c.arrivals, "arrivals")?,
                arrival_positions: Crossing::from_c(c.arrival_positions, "arrival_positions")?,
                arrival_steps: Crossing::from_c(c.arrival_steps, "arrival_steps")?,
                lost: Crossing::from_c(c.lost, "lost")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> CrowdEvents {
        CrowdEvents {
            struct_size: size_of::<CrowdEvents>(),
            hits: self.hits.to_c(kept),
            hit_attackers: self.hit_attackers.to_c(kept),
            hit_projectiles: self.hit_projectiles.to_c(kept),
            hit_damage: self.hit_damage.to_c(kept),
            hit_positions: self.hit_positions.to_c(kept),
            hit_steps: self.hit_steps.to_c(kept),
            deaths: self.deaths.to_c(kept),
            death_positions: self.death_positions.to_c(kept),
            death_steps: self.death_steps.to_c(kept),
            arrivals: self.arrivals.to_c(kept),
            arrival_positions: self.arrival_positions.to_c(kept),
            arrival_steps: self.arrival_steps.to_c(kept),
            lost: self.lost.to_c(kept),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct AgentStates {
    struct_size: usize,
    ready: u8,
    step: u64,
    ids: List<u32>,
    positions: List<f32>,
    velocities: List<f32>,
    health: List<f32>,
    factions: List<u32>,
    targets: List<u32>,
    neighbors: List<u32>,
    moving: List<u8>,
    hidden: List<u8>,
}

const _: () = assert!(offset_of!(AgentStates, struct_size) == 0 && are_distinct(api::AgentStates::ENDS));

impl Crossing for api::AgentStates {
    type C = AgentStates;
    const ENDS: &[usize] = &[size_of::<AgentStates>()];

    unsafe fn from_c(c: AgentStates, _: &str) -> Result<Self> {
        unsafe {
            Ok(Self {
                ready: Crossing::from_c(c.ready, "ready")?,
                step: Crossing::from_c(c.step, "step")?,
                ids: Crossing::from_c(c.ids, "ids")?,
                positions: Crossing::from_c(c.positions, "positions")?,
                velocities: Crossing::from_c(c.velocities, "velocities")?,
                health: Crossing::from_c(c.health, "health")?,
                factions: Crossing::from_c(c.factions, "factions")?,
                targets: Crossing::from_c(c.targets, "targets")?,
                neighbors: Crossing::from_c(c.neighbors, "neighbors")?,
                moving: Crossing::from_c(c.moving, "moving")?,
                hidden: Crossing::from_c(c.hidden, "hidden")?,
            })
        }
    }

    fn to_c(&self, kept: &mut Kept) -> AgentStates {
        AgentStates {
            struct_size: size_of::<AgentStates>(),
            ready: self.ready.to_c(kept),
            step: self.step.to_c(kept),
            ids: self.ids.to_c(kept),
            positions: self.positions.to_c(kept),
            velocities: self.velocities.to_c(kept),
            health: self.health.to_c(kept),
            factions: self.factions.to_c(kept),
            targets: self.targets.to_c(kept),
            neighbors: self.neighbors.to_c(kept),
            moving: self.moving.to_c(kept),
            hidden: self.hidden.to_c(kept),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_engine(
    desc: *const EngineDesc,
    result: *mut *mut SharedEngine,
) -> u32 {
    status("sunfleck_create_engine", |kept| unsafe {
        let desc =
            if desc.is_null() { api::EngineDesc::default() } else { read::<api::EngineDesc>(desc, "desc")? };
        let result = NewEngine::new(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = Engine::create_engine(desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_capabilities(
    engine: *const SharedEngine,
    result: *mut Capabilities,
) -> u32 {
    status("sunfleck_get_capabilities", |kept| unsafe {
        let result = Out::<api::Capabilities>::new(result)?;
        let value = lock(engine)?.get_capabilities()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_list_adapters(
    backend: u32,
    result: *mut Capabilities,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_list_adapters", |kept| unsafe {
        let backend = <api::Backend>::from_c(backend, "backend")?;
        let result = OutList::<api::Capabilities>::new(result, capacity, count)?;
        let value = Engine::list_adapters(backend)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_version() -> *const c_char {
    answer("sunfleck_get_version", |_| unsafe {
        let value = Engine::get_version();
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_abi_version() -> u32 {
    answer("sunfleck_get_abi_version", |_| unsafe {
        let value = Engine::get_abi_version();
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_manifest() -> *const c_char {
    answer("sunfleck_get_manifest", |_| unsafe {
        let value = Engine::get_manifest();
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_log_callback(
    callback: Option<LogCallback>,
    user_data: *mut c_void,
    level: u32,
) -> u32 {
    status("sunfleck_set_log_callback", |_| unsafe {
        let callback = log_callback(callback, user_data);
        let level = <api::LogLevel>::from_c(level, "level")?;
        let value = Engine::set_log_callback(callback, level)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_path_tracing(engine: *const SharedEngine, mode: u32) -> u32 {
    status("sunfleck_set_path_tracing", |_| unsafe {
        let mode = <api::PathTracing>::from_c(mode, "mode")?;
        let value = lock(engine)?.set_path_tracing(mode)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_path_tracing(engine: *const SharedEngine, result: *mut u32) -> u32 {
    status("sunfleck_get_path_tracing", |kept| unsafe {
        let result = Out::<api::PathTracing>::new(result)?;
        let value = lock(engine)?.get_path_tracing()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_path_tracing_supported(engine: *const SharedEngine) -> u8 {
    answer("sunfleck_path_tracing_supported", |_| unsafe {
        let value = lock(engine)?.path_tracing_supported();
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_render_settings(
    engine: *const SharedEngine,
    settings: *const RenderSettings,
) -> u32 {
    status("sunfleck_set_render_settings", |_| unsafe {
        let settings = read::<api::RenderSettings>(settings, "settings")?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.set_render_settings(settings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_render_settings(
    engine: *const SharedEngine,
    result: *mut RenderSettings,
) -> u32 {
    status("sunfleck_get_render_settings", |kept| unsafe {
        let result = Out::<api::RenderSettings>::new(result)?;
        let value = lock(engine)?.get_render_settings()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_display_settings(
    engine: *const SharedEngine,
    settings: *const DisplaySettings,
) -> u32 {
    status("sunfleck_set_display_settings", |_| unsafe {
        let settings = read::<api::DisplaySettings>(settings, "settings")?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.set_display_settings(settings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_display_settings(
    engine: *const SharedEngine,
    result: *mut DisplaySettings,
) -> u32 {
    status("sunfleck_get_display_settings", |kept| unsafe {
        let result = Out::<api::DisplaySettings>::new(result)?;
        let value = lock(engine)?.get_display_settings()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_render(
    engine: *const SharedEngine,
    options: *const RenderOptions,
    progress: *const Progress,
) -> u32 {
    status("sunfleck_render", |_| unsafe {
        let options = if options.is_null() {
            api::RenderOptions::default()
        } else {
            read::<api::RenderOptions>(options, "options")?
        };
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.render(options)?;
        let value = complete(value, engine, progress)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_merge_checkpoints(
    engine: *const SharedEngine,
    paths: *const *const c_char,
    paths_count: usize,
    progress: *const Progress,
    result: *mut u32,
) -> u32 {
    status("sunfleck_merge_checkpoints", |kept| unsafe {
        let paths = read_list::<String>(paths, paths_count, "paths")?;
        let result = Out::<u32>::new(result)?;
        let value = lock(engine)?.merge_checkpoints(paths)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_checkpoint_info(
    path: *const c_char,
    result: *mut CheckpointInfo,
) -> u32 {
    status("sunfleck_get_checkpoint_info", |kept| unsafe {
        let path = <String>::from_c(path, "path")?;
        let result = Out::<api::CheckpointInfo>::new(result)?;
        let value = Engine::get_checkpoint_info(&path)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_fingerprint(
    engine: *const SharedEngine,
    result: *mut *const c_char,
) -> u32 {
    status("sunfleck_get_fingerprint", |kept| unsafe {
        let result = Out::<String>::new(result)?;
        let value = lock(engine)?.get_fingerprint()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_accumulate(
    engine: *const SharedEngine,
    samples: u32,
    result: *mut u32,
) -> u32 {
    status("sunfleck_accumulate", |kept| unsafe {
        let samples = <u32>::from_c(samples, "samples")?;
        let result = Out::<u32>::new(result)?;
        samples.check("samples", Limits::ANY.min(1.0).max(16777216.0))?;
        let value = lock(engine)?.accumulate(samples)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_pixels(
    engine: *const SharedEngine,
    result: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_read_pixels", |kept| unsafe {
        let result = OutList::<u8>::new(result, capacity, count)?;
        let value = lock(engine)?.read_pixels()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_radiance(
    engine: *const SharedEngine,
    result: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_read_radiance", |kept| unsafe {
        let result = OutList::<f32>::new(result, capacity, count)?;
        let value = lock(engine)?.read_radiance()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_layer(
    engine: *const SharedEngine,
    layer: u32,
    result: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_read_layer", |kept| unsafe {
        let layer = <api::Layer>::from_c(layer, "layer")?;
        let result = OutList::<f32>::new(result, capacity, count)?;
        let value = lock(engine)?.read_layer(layer)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_node_layer(
    engine: *const SharedEngine,
    result: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_read_node_layer", |kept| unsafe {
        let result = OutList::<u64>::new(result, capacity, count)?;
        let value = lock(engine)?.read_node_layer()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_save_image(
    engine: *const SharedEngine,
    path: *const c_char,
    options: *const SaveOptions,
    progress: *const Progress,
) -> u32 {
    status("sunfleck_save_image", |_| unsafe {
        let path = <String>::from_c(path, "path")?;
        let options = if options.is_null() {
            api::SaveOptions::default()
        } else {
            read::<api::SaveOptions>(options, "options")?
        };
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.save_image(&path, options)?;
        let value = complete(value, engine, progress)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_check_output(engine: *const SharedEngine, path: *const c_char) -> u32 {
    status("sunfleck_check_output", |_| unsafe {
        let path = <String>::from_c(path, "path")?;
        let value = lock(engine)?.check_output(&path)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_statistics(
    engine: *const SharedEngine,
    result: *mut Statistics,
) -> u32 {
    status("sunfleck_get_statistics", |kept| unsafe {
        let result = Out::<api::Statistics>::new(result)?;
        let value = lock(engine)?.get_statistics()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_pass_times(
    engine: *const SharedEngine,
    result: *mut PassTime,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_pass_times", |kept| unsafe {
        let result = OutList::<api::PassTime>::new(result, capacity, count)?;
        let value = lock(engine)?.get_pass_times()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_node(
    engine: *const SharedEngine,
    desc: *const NodeDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_node", |kept| unsafe {
        let desc =
            if desc.is_null() { api::NodeDesc::default() } else { read::<api::NodeDesc>(desc, "desc")? };
        let result = Out::or_discard(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_node(desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_node(engine: *const SharedEngine, node: u64) -> u32 {
    status("sunfleck_destroy_node", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.destroy_node(node)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_position(
    engine: *const SharedEngine,
    node: u64,
    position: *const [f32; 3],
) -> u32 {
    status("sunfleck_set_position", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let position = read::<api::Vec3>(position, "position")?;
        node.check("node", Limits::ANY)?;
        position.check("position", Limits::ANY)?;
        let value = lock(engine)?.set_position(node, position)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_position(
    engine: *const SharedEngine,
    node: u64,
    result: *mut [f32; 3],
) -> u32 {
    status("sunfleck_get_position", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = Out::<api::Vec3>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_position(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_rotation(
    engine: *const SharedEngine,
    node: u64,
    rotation: *const [f32; 4],
) -> u32 {
    status("sunfleck_set_rotation", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let rotation = read::<api::Quat>(rotation, "rotation")?;
        node.check("node", Limits::ANY)?;
        rotation.check("rotation", Limits::ANY)?;
        let value = lock(engine)?.set_rotation(node, rotation)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_scale(
    engine: *const SharedEngine,
    node: u64,
    scale: *const [f32; 3],
) -> u32 {
    status("sunfleck_set_scale", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let scale = read::<api::Vec3>(scale, "scale")?;
        node.check("node", Limits::ANY)?;
        scale.check("scale", Limits::ANY)?;
        let value = lock(engine)?.set_scale(node, scale)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_look_at(
    engine: *const SharedEngine,
    node: u64,
    target: *const [f32; 3],
    up: *const [f32; 3],
) -> u32 {
    status("sunfleck_look_at", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let target = read::<api::Vec3>(target, "target")?;
        let up =
            if up.is_null() { api::Vec3::from_array([0.0, 1.0, 0.0]) } else { read::<api::Vec3>(up, "up")? };
        node.check("node", Limits::ANY)?;
        target.check("target", Limits::ANY)?;
        up.check("up", Limits::ANY)?;
        let value = lock(engine)?.look_at(node, target, up)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_transform(
    engine: *const SharedEngine,
    node: u64,
    transform: *const Transform,
) -> u32 {
    status("sunfleck_set_transform", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let transform = read::<api::Transform>(transform, "transform")?;
        node.check("node", Limits::ANY)?;
        transform.check("transform", Limits::ANY)?;
        let value = lock(engine)?.set_transform(node, transform)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_transform(
    engine: *const SharedEngine,
    node: u64,
    result: *mut Transform,
) -> u32 {
    status("sunfleck_get_transform", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = Out::<api::Transform>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_transform(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_positions(
    engine: *const SharedEngine,
    nodes: *const u64,
    nodes_count: usize,
    positions: *const f32,
    positions_count: usize,
) -> u32 {
    status("sunfleck_set_positions", |_| unsafe {
        let nodes = borrow::<api::Node>(nodes, nodes_count, "nodes")?;
        let positions = borrow::<f32>(positions, positions_count, "positions")?;
        let value = lock(engine)?.set_positions(&nodes, &positions)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_transforms(
    engine: *const SharedEngine,
    nodes: *const u64,
    nodes_count: usize,
    transforms: *const f32,
    transforms_count: usize,
) -> u32 {
    status("sunfleck_set_transforms", |_| unsafe {
        let nodes = borrow::<api::Node>(nodes, nodes_count, "nodes")?;
        let transforms = borrow::<f32>(transforms, transforms_count, "transforms")?;
        let value = lock(engine)?.set_transforms(&nodes, &transforms)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_world_matrix(
    engine: *const SharedEngine,
    node: u64,
    result: *mut [f32; 16],
) -> u32 {
    status("sunfleck_get_world_matrix", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = Out::<api::Mat4>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_world_matrix(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_parent(engine: *const SharedEngine, node: u64, parent: u64) -> u32 {
    status("sunfleck_set_parent", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let parent = <Option<api::Node>>::from_c(parent, "parent")?;
        node.check("node", Limits::ANY)?;
        parent.check("parent", Limits::ANY)?;
        let value = lock(engine)?.set_parent(node, parent)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_children(
    engine: *const SharedEngine,
    node: u64,
    result: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_children", |kept| unsafe {
        let node = <Option<api::Node>>::from_c(node, "node")?;
        let result = OutList::<api::Node>::new(result, capacity, count)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_children(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_visible(engine: *const SharedEngine, node: u64, visible: u8) -> u32 {
    status("sunfleck_set_visible", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let visible = <bool>::from_c(visible, "visible")?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.set_visible(node, visible)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_name(
    engine: *const SharedEngine,
    node: u64,
    name: *const c_char,
) -> u32 {
    status("sunfleck_set_name", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let name = <String>::from_c(name, "name")?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.set_name(node, &name)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_find_node(
    engine: *const SharedEngine,
    name: *const c_char,
    root: u64,
    result: *mut u64,
) -> u32 {
    status("sunfleck_find_node", |kept| unsafe {
        let name = <String>::from_c(name, "name")?;
        let root = <Option<api::Node>>::from_c(root, "root")?;
        let result = Out::or_discard(result)?;
        root.check("root", Limits::ANY)?;
        let value = lock(engine)?.find_node(&name, root)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_node_info(
    engine: *const SharedEngine,
    node: u64,
    result: *mut NodeInfo,
) -> u32 {
    status("sunfleck_get_node_info", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = Out::<api::NodeInfo>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_node_info(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_bounds(
    engine: *const SharedEngine,
    node: u64,
    result: *mut Bounds,
) -> u32 {
    status("sunfleck_get_bounds", |kept| unsafe {
        let node = <Option<api::Node>>::from_c(node, "node")?;
        let result = Out::<api::Bounds>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_bounds(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_surfaces(
    engine: *const SharedEngine,
    node: u64,
    surfaces: *const Surface,
    surfaces_count: usize,
) -> u32 {
    status("sunfleck_set_surfaces", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let surfaces = read_list::<api::Surface>(surfaces, surfaces_count, "surfaces")?;
        node.check("node", Limits::ANY)?;
        surfaces.check("surfaces", Limits::ANY)?;
        let value = lock(engine)?.set_surfaces(node, surfaces)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_surfaces(
    engine: *const SharedEngine,
    node: u64,
    result: *mut Surface,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_surfaces", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = OutList::<api::Surface>::new(result, capacity, count)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_surfaces(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_node_material(
    engine: *const SharedEngine,
    node: u64,
    material: u64,
) -> u32 {
    status("sunfleck_set_node_material", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let material = <Option<api::Material>>::from_c(material, "material")?;
        node.check("node", Limits::ANY)?;
        material.check("material", Limits::ANY)?;
        let value = lock(engine)?.set_node_material(node, material)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_mesh(
    engine: *const SharedEngine,
    desc: *const MeshDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_mesh", |kept| unsafe {
        let desc =
            if desc.is_null() { api::MeshDesc::default() } else { read::<api::MeshDesc>(desc, "desc")? };
        let result = Out::or_discard(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_mesh(desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_mesh(
    engine: *const SharedEngine,
    mesh: u64,
    desc: *const MeshDesc,
) -> u32 {
    status("sunfleck_set_mesh", |_| unsafe {
        let mesh = <api::Mesh>::from_c(mesh, "mesh")?;
        let desc =
            if desc.is_null() { api::MeshDesc::default() } else { read::<api::MeshDesc>(desc, "desc")? };
        mesh.check("mesh", Limits::ANY)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.set_mesh(mesh, desc)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_morph_targets(
    engine: *const SharedEngine,
    mesh: u64,
    targets: *const MorphTarget,
    targets_count: usize,
) -> u32 {
    status("sunfleck_set_morph_targets", |_| unsafe {
        let mesh = <api::Mesh>::from_c(mesh, "mesh")?;
        let targets = read_list::<api::MorphTarget>(targets, targets_count, "targets")?;
        mesh.check("mesh", Limits::ANY)?;
        targets.check("targets", Limits::ANY)?;
        let value = lock(engine)?.set_morph_targets(mesh, targets)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_mesh(engine: *const SharedEngine, mesh: u64) -> u32 {
    status("sunfleck_destroy_mesh", |_| unsafe {
        let mesh = <api::Mesh>::from_c(mesh, "mesh")?;
        mesh.check("mesh", Limits::ANY)?;
        let value = lock(engine)?.destroy_mesh(mesh)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_box(
    engine: *const SharedEngine,
    size: *const [f32; 3],
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_box", |kept| unsafe {
        let size = if size.is_null() {
            api::Vec3::from_array([1.0, 1.0, 1.0])
        } else {
            read::<api::Vec3>(size, "size")?
        };
        let result = Out::or_discard(result)?;
        size.check("size", Limits::ANY.above(0.0))?;
        let value = lock(engine)?.create_box(size)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_plane(
    engine: *const SharedEngine,
    width: f32,
    depth: f32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_plane", |kept| unsafe {
        let width = <f32>::from_c(width, "width")?;
        let depth = <f32>::from_c(depth, "depth")?;
        let result = Out::or_discard(result)?;
        width.check("width", Limits::ANY.above(0.0))?;
        depth.check("depth", Limits::ANY.above(0.0))?;
        let value = lock(engine)?.create_plane(width, depth)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_sphere(
    engine: *const SharedEngine,
    radius: f32,
    segments: u32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_sphere", |kept| unsafe {
        let radius = <f32>::from_c(radius, "radius")?;
        let segments = <u32>::from_c(segments, "segments")?;
        let result = Out::or_discard(result)?;
        radius.check("radius", Limits::ANY.above(0.0))?;
        segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
        let value = lock(engine)?.create_sphere(radius, segments)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_capsule(
    engine: *const SharedEngine,
    radius: f32,
    length: f32,
    segments: u32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_capsule", |kept| unsafe {
        let radius = <f32>::from_c(radius, "radius")?;
        let length = <f32>::from_c(length, "length")?;
        let segments = <u32>::from_c(segments, "segments")?;
        let result = Out::or_discard(result)?;
        radius.check("radius", Limits::ANY.above(0.0))?;
        length.check("length", Limits::ANY.min(0.0))?;
        segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
        let value = lock(engine)?.create_capsule(radius, length, segments)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_cylinder(
    engine: *const SharedEngine,
    radius: f32,
    height: f32,
    segments: u32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_cylinder", |kept| unsafe {
        let radius = <f32>::from_c(radius, "radius")?;
        let height = <f32>::from_c(height, "height")?;
        let segments = <u32>::from_c(segments, "segments")?;
        let result = Out::or_discard(result)?;
        radius.check("radius", Limits::ANY.above(0.0))?;
        height.check("height", Limits::ANY.above(0.0))?;
        segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
        let value = lock(engine)?.create_cylinder(radius, height, segments)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_cone(
    engine: *const SharedEngine,
    radius: f32,
    height: f32,
    segments: u32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_cone", |kept| unsafe {
        let radius = <f32>::from_c(radius, "radius")?;
        let height = <f32>::from_c(height, "height")?;
        let segments = <u32>::from_c(segments, "segments")?;
        let result = Out::or_discard(result)?;
        radius.check("radius", Limits::ANY.above(0.0))?;
        height.check("height", Limits::ANY.above(0.0))?;
        segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
        let value = lock(engine)?.create_cone(radius, height, segments)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_torus(
    engine: *const SharedEngine,
    radius: f32,
    tube_radius: f32,
    segments: u32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_torus", |kept| unsafe {
        let radius = <f32>::from_c(radius, "radius")?;
        let tube_radius = <f32>::from_c(tube_radius, "tube_radius")?;
        let segments = <u32>::from_c(segments, "segments")?;
        let result = Out::or_discard(result)?;
        radius.check("radius", Limits::ANY.above(0.0))?;
        tube_radius.check("tube_radius", Limits::ANY.above(0.0))?;
        segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
        let value = lock(engine)?.create_torus(radius, tube_radius, segments)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_material(
    engine: *const SharedEngine,
    desc: *const MaterialDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_material", |kept| unsafe {
        let desc = if desc.is_null() {
            api::MaterialDesc::default()
        } else {
            read::<api::MaterialDesc>(desc, "desc")?
        };
        let result = Out::or_discard(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_material(desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_material(
    engine: *const SharedEngine,
    material: u64,
    desc: *const MaterialDesc,
) -> u32 {
    status("sunfleck_set_material", |_| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        let desc = read::<api::MaterialDesc>(desc, "desc")?;
        material.check("material", Limits::ANY)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.set_material(material, desc)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_material(
    engine: *const SharedEngine,
    material: u64,
    result: *mut MaterialDesc,
) -> u32 {
    status("sunfleck_get_material", |kept| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        let result = Out::<api::MaterialDesc>::new(result)?;
        material.check("material", Limits::ANY)?;
        let value = lock(engine)?.get_material(material)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_find_material(
    engine: *const SharedEngine,
    name: *const c_char,
    model: u64,
    result: *mut u64,
) -> u32 {
    status("sunfleck_find_material", |kept| unsafe {
        let name = <String>::from_c(name, "name")?;
        let model = <Option<api::Model>>::from_c(model, "model")?;
        let result = Out::or_discard(result)?;
        model.check("model", Limits::ANY)?;
        let value = lock(engine)?.find_material(&name, model)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_material(engine: *const SharedEngine, material: u64) -> u32 {
    status("sunfleck_destroy_material", |_| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        material.check("material", Limits::ANY)?;
        let value = lock(engine)?.destroy_material(material)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_material_texture(
    engine: *const SharedEngine,
    material: u64,
    slot: u32,
    usage: *const TextureUse,
) -> u32 {
    status("sunfleck_set_material_texture", |_| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        let slot = <api::TextureSlot>::from_c(slot, "slot")?;
        let usage = read::<api::TextureUse>(usage, "usage")?;
        material.check("material", Limits::ANY)?;
        usage.check("usage", Limits::ANY)?;
        let value = lock(engine)?.set_material_texture(material, slot, usage)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_material_texture(
    engine: *const SharedEngine,
    material: u64,
    slot: u32,
    result: *mut TextureUse,
) -> u32 {
    status("sunfleck_get_material_texture", |kept| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        let slot = <api::TextureSlot>::from_c(slot, "slot")?;
        let result = Out::<api::TextureUse>::new(result)?;
        material.check("material", Limits::ANY)?;
        let value = lock(engine)?.get_material_texture(material, slot)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_texture(
    engine: *const SharedEngine,
    width: u32,
    height: u32,
    pixels: *const u8,
    pixels_count: usize,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_texture", |kept| unsafe {
        let width = <u32>::from_c(width, "width")?;
        let height = <u32>::from_c(height, "height")?;
        let pixels = borrow::<u8>(pixels, pixels_count, "pixels")?;
        let result = Out::or_discard(result)?;
        width.check("width", Limits::ANY.min(1.0))?;
        height.check("height", Limits::ANY.min(1.0))?;
        let value = lock(engine)?.create_texture(width, height, &pixels)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_texture(
    engine: *const SharedEngine,
    texture: u64,
    width: u32,
    height: u32,
    pixels: *const u8,
    pixels_count: usize,
) -> u32 {
    status("sunfleck_set_texture", |_| unsafe {
        let texture = <api::Texture>::from_c(texture, "texture")?;
        let width = <u32>::from_c(width, "width")?;
        let height = <u32>::from_c(height, "height")?;
        let pixels = borrow::<u8>(pixels, pixels_count, "pixels")?;
        texture.check("texture", Limits::ANY)?;
        width.check("width", Limits::ANY.min(1.0))?;
        height.check("height", Limits::ANY.min(1.0))?;
        let value = lock(engine)?.set_texture(texture, width, height, &pixels)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_load_texture(
    engine: *const SharedEngine,
    path: *const c_char,
    progress: *const Progress,
    result: *mut u64,
) -> u32 {
    status("sunfleck_load_texture", |kept| unsafe {
        let path = <String>::from_c(path, "path")?;
        let result = Out::or_discard(result)?;
        let value = lock(engine)?.load_texture(&path)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_decode_texture(
    engine: *const SharedEngine,
    bytes: *const u8,
    bytes_count: usize,
    progress: *const Progress,
    result: *mut u64,
) -> u32 {
    status("sunfleck_decode_texture", |kept| unsafe {
        let bytes = borrow::<u8>(bytes, bytes_count, "bytes")?;
        let result = Out::or_discard(result)?;
        let value = lock(engine)?.decode_texture(&bytes)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_texture(engine: *const SharedEngine, texture: u64) -> u32 {
    status("sunfleck_destroy_texture", |_| unsafe {
        let texture = <api::Texture>::from_c(texture, "texture")?;
        texture.check("texture", Limits::ANY)?;
        let value = lock(engine)?.destroy_texture(texture)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_light(
    engine: *const SharedEngine,
    light: *const LightDesc,
    placement: *const NodeDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_light", |kept| unsafe {
        let light =
            if light.is_null() { api::LightDesc::default() } else { read::<api::LightDesc>(light, "light")? };
        let placement = if placement.is_null() {
            api::NodeDesc::default()
        } else {
            read::<api::NodeDesc>(placement, "placement")?
        };
        let result = Out::or_discard(result)?;
        light.check("light", Limits::ANY)?;
        placement.check("placement", Limits::ANY)?;
        let value = lock(engine)?.create_light(light, placement)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_light(
    engine: *const SharedEngine,
    node: u64,
    light: *const LightDesc,
) -> u32 {
    status("sunfleck_set_light", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let light = read::<api::LightDesc>(light, "light")?;
        node.check("node", Limits::ANY)?;
        light.check("light", Limits::ANY)?;
        let value = lock(engine)?.set_light(node, light)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_light(
    engine: *const SharedEngine,
    node: u64,
    result: *mut LightDesc,
) -> u32 {
    status("sunfleck_get_light", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = Out::<api::LightDesc>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_light(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_environment_color(
    engine: *const SharedEngine,
    color: *const [f32; 3],
) -> u32 {
    status("sunfleck_set_environment_color", |_| unsafe {
        let color = read::<api::Vec3>(color, "color")?;
        color.check("color", Limits::ANY.min(0.0))?;
        let value = lock(engine)?.set_environment_color(color)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_sky(
    engine: *const SharedEngine,
    sky: *const SkyDesc,
    settings: *const EnvironmentSettings,
) -> u32 {
    status("sunfleck_set_sky", |_| unsafe {
        let sky = if sky.is_null() {
            lock(engine)?.get_sky().unwrap_or_default()
        } else {
            read::<api::SkyDesc>(sky, "sky")?
        };
        let settings = if settings.is_null() {
            lock(engine)?.get_environment_settings().unwrap_or_default()
        } else {
            read::<api::EnvironmentSettings>(settings, "settings")?
        };
        sky.check("sky", Limits::ANY)?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.set_sky(sky, settings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_sky(engine: *const SharedEngine, result: *mut SkyDesc) -> u32 {
    status("sunfleck_get_sky", |kept| unsafe {
        let result = Out::<api::SkyDesc>::new(result)?;
        let value = lock(engine)?.get_sky()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_load_environment(
    engine: *const SharedEngine,
    path: *const c_char,
    settings: *const EnvironmentSettings,
    progress: *const Progress,
) -> u32 {
    status("sunfleck_load_environment", |_| unsafe {
        let path = <String>::from_c(path, "path")?;
        let settings = if settings.is_null() {
            lock(engine)?.get_environment_settings().unwrap_or_default()
        } else {
            read::<api::EnvironmentSettings>(settings, "settings")?
        };
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.load_environment(&path, settings)?;
        let value = complete(value, engine, progress)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_environment_pixels(
    engine: *const SharedEngine,
    width: u32,
    height: u32,
    pixels: *const f32,
    pixels_count: usize,
) -> u32 {
    status("sunfleck_set_environment_pixels", |_| unsafe {
        let width = <u32>::from_c(width, "width")?;
        let height = <u32>::from_c(height, "height")?;
        let pixels = borrow::<f32>(pixels, pixels_count, "pixels")?;
        width.check("width", Limits::ANY.min(1.0))?;
        height.check("height", Limits::ANY.min(1.0))?;
        let value = lock(engine)?.set_environment_pixels(width, height, &pixels)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_environment_settings(
    engine: *const SharedEngine,
    settings: *const EnvironmentSettings,
) -> u32 {
    status("sunfleck_set_environment_settings", |_| unsafe {
        let settings = read::<api::EnvironmentSettings>(settings, "settings")?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.set_environment_settings(settings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_environment_settings(
    engine: *const SharedEngine,
    result: *mut EnvironmentSettings,
) -> u32 {
    status("sunfleck_get_environment_settings", |kept| unsafe {
        let result = Out::<api::EnvironmentSettings>::new(result)?;
        let value = lock(engine)?.get_environment_settings()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_clear_environment(engine: *const SharedEngine) -> u32 {
    status("sunfleck_clear_environment", |_| unsafe {
        let value = lock(engine)?.clear_environment()?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_camera(
    engine: *const SharedEngine,
    camera: *const CameraDesc,
    placement: *const NodeDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_camera", |kept| unsafe {
        let camera = if camera.is_null() {
            api::CameraDesc::default()
        } else {
            read::<api::CameraDesc>(camera, "camera")?
        };
        let placement = if placement.is_null() {
            api::NodeDesc::default()
        } else {
            read::<api::NodeDesc>(placement, "placement")?
        };
        let result = Out::or_discard(result)?;
        camera.check("camera", Limits::ANY)?;
        placement.check("placement", Limits::ANY)?;
        let value = lock(engine)?.create_camera(camera, placement)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_camera(
    engine: *const SharedEngine,
    node: u64,
    camera: *const CameraDesc,
) -> u32 {
    status("sunfleck_set_camera", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let camera = read::<api::CameraDesc>(camera, "camera")?;
        node.check("node", Limits::ANY)?;
        camera.check("camera", Limits::ANY)?;
        let value = lock(engine)?.set_camera(node, camera)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_camera(
    engine: *const SharedEngine,
    node: u64,
    result: *mut CameraDesc,
) -> u32 {
    status("sunfleck_get_camera", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = Out::<api::CameraDesc>::new(result)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_camera(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_active_camera(engine: *const SharedEngine, camera: u64) -> u32 {
    status("sunfleck_set_active_camera", |_| unsafe {
        let camera = <Option<api::Node>>::from_c(camera, "camera")?;
        camera.check("camera", Limits::ANY)?;
        let value = lock(engine)?.set_active_camera(camera)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_active_camera(engine: *const SharedEngine, result: *mut u64) -> u32 {
    status("sunfleck_get_active_camera", |kept| unsafe {
        let result = Out::or_discard(result)?;
        let value = lock(engine)?.get_active_camera()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_fit_camera(
    engine: *const SharedEngine,
    camera: u64,
    node: u64,
    result: *mut [f32; 3],
) -> u32 {
    status("sunfleck_fit_camera", |kept| unsafe {
        let camera = <api::Node>::from_c(camera, "camera")?;
        let node = <Option<api::Node>>::from_c(node, "node")?;
        let result = Out::<api::Vec3>::new(result)?;
        camera.check("camera", Limits::ANY)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.fit_camera(camera, node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_orbit_camera(
    engine: *const SharedEngine,
    camera: u64,
    pivot: *const [f32; 3],
    seconds: f32,
    result: *mut [f32; 3],
) -> u32 {
    status("sunfleck_orbit_camera", |kept| unsafe {
        let camera = <api::Node>::from_c(camera, "camera")?;
        let pivot = read::<api::Vec3>(pivot, "pivot")?;
        let seconds = <f32>::from_c(seconds, "seconds")?;
        let result = Out::<api::Vec3>::new(result)?;
        camera.check("camera", Limits::ANY)?;
        pivot.check("pivot", Limits::ANY)?;
        seconds.check("seconds", Limits::ANY.min(0.0))?;
        let value = lock(engine)?.orbit_camera(camera, pivot, seconds)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_fly_camera(
    engine: *const SharedEngine,
    camera: u64,
    seconds: f32,
    speed: f32,
) -> u32 {
    status("sunfleck_fly_camera", |_| unsafe {
        let camera = <api::Node>::from_c(camera, "camera")?;
        let seconds = <f32>::from_c(seconds, "seconds")?;
        let speed = <f32>::from_c(speed, "speed")?;
        camera.check("camera", Limits::ANY)?;
        seconds.check("seconds", Limits::ANY.min(0.0))?;
        speed.check("speed", Limits::ANY.min(0.0))?;
        let value = lock(engine)?.fly_camera(camera, seconds, speed)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_load_scene(
    engine: *const SharedEngine,
    path: *const c_char,
    options: *const LoadOptions,
    placement: *const NodeDesc,
    progress: *const Progress,
    result: *mut u64,
) -> u32 {
    status("sunfleck_load_scene", |kept| unsafe {
        let path = <String>::from_c(path, "path")?;
        let options = if options.is_null() {
            api::LoadOptions::default()
        } else {
            read::<api::LoadOptions>(options, "options")?
        };
        let placement = if placement.is_null() {
            api::NodeDesc::default()
        } else {
            read::<api::NodeDesc>(placement, "placement")?
        };
        let result = Out::or_discard(result)?;
        options.check("options", Limits::ANY)?;
        placement.check("placement", Limits::ANY)?;
        let value = lock(engine)?.load_scene(&path, options, placement)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_load_model(
    engine: *const SharedEngine,
    path: *const c_char,
    options: *const LoadOptions,
    progress: *const Progress,
    result: *mut u64,
) -> u32 {
    status("sunfleck_load_model", |kept| unsafe {
        let path = <String>::from_c(path, "path")?;
        let options = if options.is_null() {
            api::LoadOptions::default()
        } else {
            read::<api::LoadOptions>(options, "options")?
        };
        let result = Out::or_discard(result)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.load_model(&path, options)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_decode_model(
    engine: *const SharedEngine,
    bytes: *const u8,
    bytes_count: usize,
    folder: *const c_char,
    options: *const LoadOptions,
    progress: *const Progress,
    result: *mut u64,
) -> u32 {
    status("sunfleck_decode_model", |kept| unsafe {
        let bytes = borrow::<u8>(bytes, bytes_count, "bytes")?;
        let folder = <Option<String>>::from_c(folder, "folder")?;
        let options = if options.is_null() {
            api::LoadOptions::default()
        } else {
            read::<api::LoadOptions>(options, "options")?
        };
        let result = Out::or_discard(result)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.decode_model(&bytes, folder.as_deref(), options)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_instance(
    engine: *const SharedEngine,
    model: u64,
    placement: *const NodeDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_instance", |kept| unsafe {
        let model = <api::Model>::from_c(model, "model")?;
        let placement = if placement.is_null() {
            api::NodeDesc::default()
        } else {
            read::<api::NodeDesc>(placement, "placement")?
        };
        let result = Out::or_discard(result)?;
        model.check("model", Limits::ANY)?;
        placement.check("placement", Limits::ANY)?;
        let value = lock(engine)?.create_instance(model, placement)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_showcase(engine: *const SharedEngine, result: *mut u64) -> u32 {
    status("sunfleck_create_showcase", |kept| unsafe {
        let result = Out::or_discard(result)?;
        let value = lock(engine)?.create_showcase()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_model(engine: *const SharedEngine, model: u64) -> u32 {
    status("sunfleck_destroy_model", |_| unsafe {
        let model = <api::Model>::from_c(model, "model")?;
        model.check("model", Limits::ANY)?;
        let value = lock(engine)?.destroy_model(model)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_warnings(
    engine: *const SharedEngine,
    model: u64,
    result: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_warnings", |kept| unsafe {
        let model = <Option<api::Model>>::from_c(model, "model")?;
        let result = OutList::<String>::new(result, capacity, count)?;
        model.check("model", Limits::ANY)?;
        let value = lock(engine)?.get_warnings(model)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_materials(
    engine: *const SharedEngine,
    model: u64,
    result: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_materials", |kept| unsafe {
        let model = <api::Model>::from_c(model, "model")?;
        let result = OutList::<api::Material>::new(result, capacity, count)?;
        model.check("model", Limits::ANY)?;
        let value = lock(engine)?.get_materials(model)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_cameras(
    engine: *const SharedEngine,
    instance: u64,
    result: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_cameras", |kept| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let result = OutList::<api::Node>::new(result, capacity, count)?;
        instance.check("instance", Limits::ANY)?;
        let value = lock(engine)?.get_cameras(instance)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_variants(
    engine: *const SharedEngine,
    instance: u64,
    result: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_variants", |kept| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let result = OutList::<String>::new(result, capacity, count)?;
        instance.check("instance", Limits::ANY)?;
        let value = lock(engine)?.get_variants(instance)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_variant(
    engine: *const SharedEngine,
    instance: u64,
    name: *const c_char,
) -> u32 {
    status("sunfleck_set_variant", |_| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let name = <Option<String>>::from_c(name, "name")?;
        instance.check("instance", Limits::ANY)?;
        let value = lock(engine)?.set_variant(instance, name.as_deref())?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_clips(
    engine: *const SharedEngine,
    instance: u64,
    result: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_clips", |kept| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let result = OutList::<api::Clip>::new(result, capacity, count)?;
        instance.check("instance", Limits::ANY)?;
        let value = lock(engine)?.get_clips(instance)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_find_clip(
    engine: *const SharedEngine,
    instance: u64,
    name: *const c_char,
    result: *mut u64,
) -> u32 {
    status("sunfleck_find_clip", |kept| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let name = <String>::from_c(name, "name")?;
        let result = Out::or_discard(result)?;
        instance.check("instance", Limits::ANY)?;
        let value = lock(engine)?.find_clip(instance, &name)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_clip(
    engine: *const SharedEngine,
    name: *const c_char,
    channels: *const Channel,
    channels_count: usize,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_clip", |kept| unsafe {
        let name = <String>::from_c(name, "name")?;
        let channels = read_list::<api::Channel>(channels, channels_count, "channels")?;
        let result = Out::or_discard(result)?;
        channels.check("channels", Limits::ANY)?;
        let value = lock(engine)?.create_clip(&name, channels)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_clip(engine: *const SharedEngine, clip: u64) -> u32 {
    status("sunfleck_destroy_clip", |_| unsafe {
        let clip = <api::Clip>::from_c(clip, "clip")?;
        clip.check("clip", Limits::ANY)?;
        let value = lock(engine)?.destroy_clip(clip)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_clip_info(
    engine: *const SharedEngine,
    clip: u64,
    result: *mut ClipInfo,
) -> u32 {
    status("sunfleck_get_clip_info", |kept| unsafe {
        let clip = <api::Clip>::from_c(clip, "clip")?;
        let result = Out::<api::ClipInfo>::new(result)?;
        clip.check("clip", Limits::ANY)?;
        let value = lock(engine)?.get_clip_info(clip)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_play_clip(
    engine: *const SharedEngine,
    clip: u64,
    playback: *const Playback,
) -> u32 {
    status("sunfleck_play_clip", |_| unsafe {
        let clip = <api::Clip>::from_c(clip, "clip")?;
        let playback = if playback.is_null() {
            api::Playback::default()
        } else {
            read::<api::Playback>(playback, "playback")?
        };
        clip.check("clip", Limits::ANY)?;
        playback.check("playback", Limits::ANY)?;
        let value = lock(engine)?.play_clip(clip, playback)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_play_instance(
    engine: *const SharedEngine,
    instance: u64,
    playback: *const Playback,
) -> u32 {
    status("sunfleck_play_instance", |_| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let playback = if playback.is_null() {
            api::Playback::default()
        } else {
            read::<api::Playback>(playback, "playback")?
        };
        instance.check("instance", Limits::ANY)?;
        playback.check("playback", Limits::ANY)?;
        let value = lock(engine)?.play_instance(instance, playback)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_playback(
    engine: *const SharedEngine,
    clip: u64,
    result: *mut Playback,
) -> u32 {
    status("sunfleck_get_playback", |kept| unsafe {
        let clip = <api::Clip>::from_c(clip, "clip")?;
        let result = Out::<api::Playback>::new(result)?;
        clip.check("clip", Limits::ANY)?;
        let value = lock(engine)?.get_playback(clip)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_instance_playback(
    engine: *const SharedEngine,
    instance: u64,
    result: *mut Playback,
) -> u32 {
    status("sunfleck_get_instance_playback", |kept| unsafe {
        let instance = <api::Node>::from_c(instance, "instance")?;
        let result = Out::<api::Playback>::new(result)?;
        instance.check("instance", Limits::ANY)?;
        let value = lock(engine)?.get_instance_playback(instance)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_stop_clip(engine: *const SharedEngine, clip: u64, fade: f32) -> u32 {
    status("sunfleck_stop_clip", |_| unsafe {
        let clip = <api::Clip>::from_c(clip, "clip")?;
        let fade = <f32>::from_c(fade, "fade")?;
        clip.check("clip", Limits::ANY)?;
        fade.check("fade", Limits::ANY.min(0.0))?;
        let value = lock(engine)?.stop_clip(clip, fade)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_seek_clip(engine: *const SharedEngine, clip: u64, time: f32) -> u32 {
    status("sunfleck_seek_clip", |_| unsafe {
        let clip = <api::Clip>::from_c(clip, "clip")?;
        let time = <f32>::from_c(time, "time")?;
        clip.check("clip", Limits::ANY)?;
        time.check("time", Limits::ANY)?;
        let value = lock(engine)?.seek_clip(clip, time)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_advance_time(engine: *const SharedEngine, seconds: f32) -> u32 {
    status("sunfleck_advance_time", |_| unsafe {
        let seconds = <f32>::from_c(seconds, "seconds")?;
        seconds.check("seconds", Limits::ANY.min(0.0))?;
        let value = lock(engine)?.advance_time(seconds)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_morph_weights(
    engine: *const SharedEngine,
    node: u64,
    weights: *const f32,
    weights_count: usize,
) -> u32 {
    status("sunfleck_set_morph_weights", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let weights = borrow::<f32>(weights, weights_count, "weights")?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.set_morph_weights(node, &weights)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_morph_weights(
    engine: *const SharedEngine,
    node: u64,
    result: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_morph_weights", |kept| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let result = OutList::<f32>::new(result, capacity, count)?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.get_morph_weights(node)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_skin(
    engine: *const SharedEngine,
    node: u64,
    joints: *const u64,
    joints_count: usize,
    inverse_bind_matrices: *const f32,
    inverse_bind_matrices_count: usize,
) -> u32 {
    status("sunfleck_set_skin", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let joints = borrow::<api::Node>(joints, joints_count, "joints")?;
        let inverse_bind_matrices =
            borrow::<f32>(inverse_bind_matrices, inverse_bind_matrices_count, "inverse_bind_matrices")?;
        node.check("node", Limits::ANY)?;
        let value = lock(engine)?.set_skin(node, &joints, &inverse_bind_matrices)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_list_gems(result: *mut GemInfo, capacity: usize, count: *mut usize) -> u32 {
    status("sunfleck_list_gems", |kept| unsafe {
        let result = OutList::<api::GemInfo>::new(result, capacity, count)?;
        let value = Engine::list_gems()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_gem_material(
    engine: *const SharedEngine,
    gem: *const c_char,
    options: *const CrystalOptions,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_gem_material", |kept| unsafe {
        let gem = <String>::from_c(gem, "gem")?;
        let options = if options.is_null() {
            api::CrystalOptions::default()
        } else {
            read::<api::CrystalOptions>(options, "options")?
        };
        let result = Out::or_discard(result)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.create_gem_material(&gem, options)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_crystal(
    engine: *const SharedEngine,
    axes: *const CrystalAxis,
    axes_count: usize,
    options: *const CrystalOptions,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_crystal", |kept| unsafe {
        let axes = read_list::<api::CrystalAxis>(axes, axes_count, "axes")?;
        let options = if options.is_null() {
            api::CrystalOptions::default()
        } else {
            read::<api::CrystalOptions>(options, "options")?
        };
        let result = Out::or_discard(result)?;
        axes.check("axes", Limits::ANY)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.create_crystal(axes, options)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_crystal(
    engine: *const SharedEngine,
    material: u64,
    options: *const CrystalOptions,
) -> u32 {
    status("sunfleck_set_crystal", |_| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        let options = read::<api::CrystalOptions>(options, "options")?;
        material.check("material", Limits::ANY)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.set_crystal(material, options)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_crystal(
    engine: *const SharedEngine,
    material: u64,
    result: *mut CrystalOptions,
) -> u32 {
    status("sunfleck_get_crystal", |kept| unsafe {
        let material = <api::Material>::from_c(material, "material")?;
        let result = Out::<api::CrystalOptions>::new(result)?;
        material.check("material", Limits::ANY)?;
        let value = lock(engine)?.get_crystal(material)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_polarizer(
    engine: *const SharedEngine,
    angle: f32,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_polarizer", |kept| unsafe {
        let angle = <f32>::from_c(angle, "angle")?;
        let result = Out::or_discard(result)?;
        angle.check("angle", Limits::ANY)?;
        let value = lock(engine)?.create_polarizer(angle)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_cut(
    engine: *const SharedEngine,
    cut: u32,
    desc: *const CutDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_cut", |kept| unsafe {
        let cut = <api::Cut>::from_c(cut, "cut")?;
        let desc = if desc.is_null() { api::CutDesc::default() } else { read::<api::CutDesc>(desc, "desc")? };
        let result = Out::or_discard(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_cut(cut, desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_stone(
    engine: *const SharedEngine,
    desc: *const StoneDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_stone", |kept| unsafe {
        let desc =
            if desc.is_null() { api::StoneDesc::default() } else { read::<api::StoneDesc>(desc, "desc")? };
        let result = Out::or_discard(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_stone(desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_load_design(
    engine: *const SharedEngine,
    path: *const c_char,
    options: *const DesignOptions,
    progress: *const Progress,
    result: *mut Design,
) -> u32 {
    status("sunfleck_load_design", |kept| unsafe {
        let path = <String>::from_c(path, "path")?;
        let options = if options.is_null() {
            api::DesignOptions::default()
        } else {
            read::<api::DesignOptions>(options, "options")?
        };
        let result = Out::<api::Design>::new(result)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.load_design(&path, options)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_gem_studio(
    engine: *const SharedEngine,
    studio: *const GemStudio,
) -> u32 {
    status("sunfleck_set_gem_studio", |_| unsafe {
        let studio = if studio.is_null() {
            lock(engine)?.get_gem_studio().unwrap_or_default()
        } else {
            read::<api::GemStudio>(studio, "studio")?
        };
        studio.check("studio", Limits::ANY)?;
        let value = lock(engine)?.set_gem_studio(studio)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_gem_studio(engine: *const SharedEngine, result: *mut GemStudio) -> u32 {
    status("sunfleck_get_gem_studio", |kept| unsafe {
        let result = Out::<api::GemStudio>::new(result)?;
        let value = lock(engine)?.get_gem_studio()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_aset(
    engine: *const SharedEngine,
    toward_observer: *const [f32; 3],
) -> u32 {
    status("sunfleck_set_aset", |_| unsafe {
        let toward_observer = read::<api::Vec3>(toward_observer, "toward_observer")?;
        toward_observer.check("toward_observer", Limits::ANY)?;
        let value = lock(engine)?.set_aset(toward_observer)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_measure_gem(
    engine: *const SharedEngine,
    mesh: u64,
    material: u64,
    options: *const GemMeterOptions,
    progress: *const Progress,
    result: *mut GemReading,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_measure_gem", |kept| unsafe {
        let mesh = <api::Mesh>::from_c(mesh, "mesh")?;
        let material = <api::Material>::from_c(material, "material")?;
        let options = if options.is_null() {
            api::GemMeterOptions::default()
        } else {
            read::<api::GemMeterOptions>(options, "options")?
        };
        let result = OutList::<api::GemReading>::new(result, capacity, count)?;
        mesh.check("mesh", Limits::ANY)?;
        material.check("material", Limits::ANY)?;
        options.check("options", Limits::ANY)?;
        let value = lock(engine)?.measure_gem(mesh, material, options)?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_save_gem_plot(
    path: *const c_char,
    readings: *const GemReading,
    readings_count: usize,
) -> u32 {
    status("sunfleck_save_gem_plot", |_| unsafe {
        let path = <String>::from_c(path, "path")?;
        let readings = read_list::<api::GemReading>(readings, readings_count, "readings")?;
        readings.check("readings", Limits::ANY)?;
        let value = Engine::save_gem_plot(&path, readings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_xyz(
    engine: *const SharedEngine,
    result: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_read_xyz", |kept| unsafe {
        let result = OutList::<f32>::new(result, capacity, count)?;
        let value = lock(engine)?.read_xyz()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_stokes(
    engine: *const SharedEngine,
    progress: *const Progress,
    result: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_read_stokes", |kept| unsafe {
        let result = OutList::<f32>::new(result, capacity, count)?;
        let value = lock(engine)?.read_stokes()?;
        let value = complete(value, engine, progress)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_pick(
    engine: *const SharedEngine,
    x: f32,
    y: f32,
    result: *mut RayHit,
) -> u32 {
    status("sunfleck_pick", |kept| unsafe {
        let x = <f32>::from_c(x, "x")?;
        let y = <f32>::from_c(y, "y")?;
        let result = Out::<api::RayHit>::new(result)?;
        x.check("x", Limits::ANY)?;
        y.check("y", Limits::ANY)?;
        let value = lock(engine)?.pick(x, y)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_cast_ray(
    engine: *const SharedEngine,
    origin: *const [f32; 3],
    direction: *const [f32; 3],
    max_distance: f32,
    result: *mut RayHit,
) -> u32 {
    status("sunfleck_cast_ray", |kept| unsafe {
        let origin = read::<api::Vec3>(origin, "origin")?;
        let direction = read::<api::Vec3>(direction, "direction")?;
        let max_distance = <f32>::from_c(max_distance, "max_distance")?;
        let result = Out::<api::RayHit>::new(result)?;
        origin.check("origin", Limits::ANY)?;
        direction.check("direction", Limits::ANY)?;
        max_distance.check("max_distance", Limits::ANY.min(0.0))?;
        let value = lock(engine)?.cast_ray(origin, direction, max_distance)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_cast_rays(
    engine: *const SharedEngine,
    rays: *const f32,
    rays_count: usize,
    result: *mut RayHit,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_cast_rays", |kept| unsafe {
        let rays = borrow::<f32>(rays, rays_count, "rays")?;
        let result = OutList::<api::RayHit>::new(result, capacity, count)?;
        let value = lock(engine)?.cast_rays(&rays)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_draw_frame(engine: *const SharedEngine) -> u32 {
    status("sunfleck_draw_frame", |_| unsafe {
        let value = lock(engine)?.draw_frame()?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_draw_rectangle(
    engine: *const SharedEngine,
    position: *const [f32; 2],
    size: *const [f32; 2],
    color: *const [f32; 4],
) -> u32 {
    status("sunfleck_draw_rectangle", |_| unsafe {
        let position = read::<api::Vec2>(position, "position")?;
        let size = read::<api::Vec2>(size, "size")?;
        let color = if color.is_null() {
            api::Vec4::from_array([1.0, 1.0, 1.0, 1.0])
        } else {
            read::<api::Vec4>(color, "color")?
        };
        position.check("position", Limits::ANY)?;
        size.check("size", Limits::ANY.min(0.0))?;
        color.check("color", Limits::ANY.min(0.0).max(1.0))?;
        let value = lock(engine)?.draw_rectangle(position, size, color)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_draw_text(
    engine: *const SharedEngine,
    text: *const c_char,
    position: *const [f32; 2],
    style: *const TextStyle,
) -> u32 {
    status("sunfleck_draw_text", |_| unsafe {
        let text = <String>::from_c(text, "text")?;
        let position = read::<api::Vec2>(position, "position")?;
        let style =
            if style.is_null() { api::TextStyle::default() } else { read::<api::TextStyle>(style, "style")? };
        position.check("position", Limits::ANY)?;
        style.check("style", Limits::ANY)?;
        let value = lock(engine)?.draw_text(&text, position, style)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_measure_text(
    engine: *const SharedEngine,
    text: *const c_char,
    style: *const TextStyle,
    result: *mut [f32; 2],
) -> u32 {
    status("sunfleck_measure_text", |kept| unsafe {
        let text = <String>::from_c(text, "text")?;
        let style =
            if style.is_null() { api::TextStyle::default() } else { read::<api::TextStyle>(style, "style")? };
        let result = Out::<api::Vec2>::new(result)?;
        style.check("style", Limits::ANY)?;
        let value = lock(engine)?.measure_text(&text, style)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_clear_history(engine: *const SharedEngine) -> u32 {
    status("sunfleck_clear_history", |_| unsafe {
        let value = lock(engine)?.clear_history()?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_request_pixels(engine: *const SharedEngine) -> u32 {
    status("sunfleck_request_pixels", |_| unsafe {
        let value = lock(engine)?.request_pixels()?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_poll_pixels(
    engine: *const SharedEngine,
    result: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_poll_pixels", |kept| unsafe {
        let result = OutList::<u8>::new(result, capacity, count)?;
        let value = lock(engine)?.poll_pixels()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_realtime_settings(
    engine: *const SharedEngine,
    settings: *const RealtimeSettings,
) -> u32 {
    status("sunfleck_set_realtime_settings", |_| unsafe {
        let settings = read::<api::RealtimeSettings>(settings, "settings")?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.set_realtime_settings(settings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_realtime_settings(
    engine: *const SharedEngine,
    result: *mut RealtimeSettings,
) -> u32 {
    status("sunfleck_get_realtime_settings", |kept| unsafe {
        let result = Out::<api::RealtimeSettings>::new(result)?;
        let value = lock(engine)?.get_realtime_settings()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_realtime_quality(engine: *const SharedEngine, quality: u32) -> u32 {
    status("sunfleck_set_realtime_quality", |_| unsafe {
        let quality = <api::Quality>::from_c(quality, "quality")?;
        let value = lock(engine)?.set_realtime_quality(quality)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_debug_view(engine: *const SharedEngine, view: u32) -> u32 {
    status("sunfleck_set_debug_view", |_| unsafe {
        let view = <api::DebugView>::from_c(view, "view")?;
        let value = lock(engine)?.set_debug_view(view)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_debug_view(engine: *const SharedEngine, result: *mut u32) -> u32 {
    status("sunfleck_get_debug_view", |kept| unsafe {
        let result = Out::<api::DebugView>::new(result)?;
        let value = lock(engine)?.get_debug_view()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_open_window(engine: *const SharedEngine, desc: *const WindowDesc) -> u32 {
    status("sunfleck_open_window", |_| unsafe {
        let desc =
            if desc.is_null() { api::WindowDesc::default() } else { read::<api::WindowDesc>(desc, "desc")? };
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.open_window(desc)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_window(engine: *const SharedEngine, desc: *const WindowDesc) -> u32 {
    status("sunfleck_set_window", |_| unsafe {
        let desc = read::<api::WindowDesc>(desc, "desc")?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.set_window(desc)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_window(engine: *const SharedEngine, result: *mut WindowDesc) -> u32 {
    status("sunfleck_get_window", |kept| unsafe {
        let result = Out::<api::WindowDesc>::new(result)?;
        let value = lock(engine)?.get_window()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_window_size(
    engine: *const SharedEngine,
    width: u32,
    height: u32,
) -> u32 {
    status("sunfleck_set_window_size", |_| unsafe {
        let width = <u32>::from_c(width, "width")?;
        let height = <u32>::from_c(height, "height")?;
        width.check("width", Limits::ANY.min(1.0).max(16384.0))?;
        height.check("height", Limits::ANY.min(1.0).max(16384.0))?;
        let value = lock(engine)?.set_window_size(width, height)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_window_info(
    engine: *const SharedEngine,
    result: *mut WindowInfo,
) -> u32 {
    status("sunfleck_get_window_info", |kept| unsafe {
        let result = Out::<api::WindowInfo>::new(result)?;
        let value = lock(engine)?.get_window_info()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_attach_window(
    engine: *const SharedEngine,
    window: *const HostWindow,
) -> u32 {
    status("sunfleck_attach_window", |_| unsafe {
        let window = if window.is_null() {
            api::HostWindow::default()
        } else {
            read::<api::HostWindow>(window, "window")?
        };
        window.check("window", Limits::ANY)?;
        let value = lock(engine)?.attach_window(window)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_close_window(engine: *const SharedEngine) -> u32 {
    status("sunfleck_close_window", |_| unsafe {
        let value = lock(engine)?.close_window()?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_poll_events(engine: *const SharedEngine, result: *mut u8) -> u32 {
    status("sunfleck_poll_events", |kept| unsafe {
        let result = Out::<bool>::new(result)?;
        let value = lock(engine)?.poll_events()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_is_key_down(engine: *const SharedEngine, key: u32, result: *mut u8) -> u32 {
    status("sunfleck_is_key_down", |kept| unsafe {
        let key = <api::Key>::from_c(key, "key")?;
        let result = Out::<bool>::new(result)?;
        let value = lock(engine)?.is_key_down(key)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_was_key_pressed(
    engine: *const SharedEngine,
    key: u32,
    result: *mut u8,
) -> u32 {
    status("sunfleck_was_key_pressed", |kept| unsafe {
        let key = <api::Key>::from_c(key, "key")?;
        let result = Out::<bool>::new(result)?;
        let value = lock(engine)?.was_key_pressed(key)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_was_key_released(
    engine: *const SharedEngine,
    key: u32,
    result: *mut u8,
) -> u32 {
    status("sunfleck_was_key_released", |kept| unsafe {
        let key = <api::Key>::from_c(key, "key")?;
        let result = Out::<bool>::new(result)?;
        let value = lock(engine)?.was_key_released(key)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_mouse(engine: *const SharedEngine, result: *mut Mouse) -> u32 {
    status("sunfleck_get_mouse", |kept| unsafe {
        let result = Out::<api::Mouse>::new(result)?;
        let value = lock(engine)?.get_mouse()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_mouse_captured(engine: *const SharedEngine, captured: u8) -> u32 {
    status("sunfleck_set_mouse_captured", |_| unsafe {
        let captured = <bool>::from_c(captured, "captured")?;
        let value = lock(engine)?.set_mouse_captured(captured)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_is_gamepad_connected(
    engine: *const SharedEngine,
    gamepad: u32,
    result: *mut u8,
) -> u32 {
    status("sunfleck_is_gamepad_connected", |kept| unsafe {
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        let result = Out::<bool>::new(result)?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.is_gamepad_connected(gamepad)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_is_gamepad_down(
    engine: *const SharedEngine,
    button: u32,
    gamepad: u32,
    result: *mut u8,
) -> u32 {
    status("sunfleck_is_gamepad_down", |kept| unsafe {
        let button = <api::GamepadButton>::from_c(button, "button")?;
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        let result = Out::<bool>::new(result)?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.is_gamepad_down(button, gamepad)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_was_gamepad_pressed(
    engine: *const SharedEngine,
    button: u32,
    gamepad: u32,
    result: *mut u8,
) -> u32 {
    status("sunfleck_was_gamepad_pressed", |kept| unsafe {
        let button = <api::GamepadButton>::from_c(button, "button")?;
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        let result = Out::<bool>::new(result)?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.was_gamepad_pressed(button, gamepad)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_was_gamepad_released(
    engine: *const SharedEngine,
    button: u32,
    gamepad: u32,
    result: *mut u8,
) -> u32 {
    status("sunfleck_was_gamepad_released", |kept| unsafe {
        let button = <api::GamepadButton>::from_c(button, "button")?;
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        let result = Out::<bool>::new(result)?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.was_gamepad_released(button, gamepad)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_gamepad_axis(
    engine: *const SharedEngine,
    axis: u32,
    gamepad: u32,
    result: *mut f32,
) -> u32 {
    status("sunfleck_get_gamepad_axis", |kept| unsafe {
        let axis = <api::GamepadAxis>::from_c(axis, "axis")?;
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        let result = Out::<f32>::new(result)?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.get_gamepad_axis(axis, gamepad)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_dropped_files(
    engine: *const SharedEngine,
    result: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> u32 {
    status("sunfleck_get_dropped_files", |kept| unsafe {
        let result = OutList::<String>::new(result, capacity, count)?;
        let value = lock(engine)?.get_dropped_files()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_inject_key(engine: *const SharedEngine, key: u32, down: u8) -> u32 {
    status("sunfleck_inject_key", |_| unsafe {
        let key = <api::Key>::from_c(key, "key")?;
        let down = <bool>::from_c(down, "down")?;
        let value = lock(engine)?.inject_key(key, down)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_inject_mouse_position(
    engine: *const SharedEngine,
    position: *const [f32; 2],
) -> u32 {
    status("sunfleck_inject_mouse_position", |_| unsafe {
        let position = read::<api::Vec2>(position, "position")?;
        position.check("position", Limits::ANY)?;
        let value = lock(engine)?.inject_mouse_position(position)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_inject_mouse_wheel(engine: *const SharedEngine, notches: f32) -> u32 {
    status("sunfleck_inject_mouse_wheel", |_| unsafe {
        let notches = <f32>::from_c(notches, "notches")?;
        notches.check("notches", Limits::ANY)?;
        let value = lock(engine)?.inject_mouse_wheel(notches)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_inject_gamepad_button(
    engine: *const SharedEngine,
    button: u32,
    down: u8,
    gamepad: u32,
) -> u32 {
    status("sunfleck_inject_gamepad_button", |_| unsafe {
        let button = <api::GamepadButton>::from_c(button, "button")?;
        let down = <bool>::from_c(down, "down")?;
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.inject_gamepad_button(button, down, gamepad)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_inject_gamepad_axis(
    engine: *const SharedEngine,
    axis: u32,
    value: f32,
    gamepad: u32,
) -> u32 {
    status("sunfleck_inject_gamepad_axis", |_| unsafe {
        let axis = <api::GamepadAxis>::from_c(axis, "axis")?;
        let value = <f32>::from_c(value, "value")?;
        let gamepad = <u32>::from_c(gamepad, "gamepad")?;
        value.check("value", Limits::ANY.min(-1.0).max(1.0))?;
        gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
        let value = lock(engine)?.inject_gamepad_axis(axis, value, gamepad)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_inject_dropped_file(
    engine: *const SharedEngine,
    path: *const c_char,
) -> u32 {
    status("sunfleck_inject_dropped_file", |_| unsafe {
        let path = <String>::from_c(path, "path")?;
        let value = lock(engine)?.inject_dropped_file(&path)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_shape(
    engine: *const SharedEngine,
    nodes: *const ShapeNode,
    nodes_count: usize,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_shape", |kept| unsafe {
        let nodes = read_list::<api::ShapeNode>(nodes, nodes_count, "nodes")?;
        let result = Out::or_discard(result)?;
        nodes.check("nodes", Limits::ANY)?;
        let value = lock(engine)?.create_shape(nodes)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_shape(
    engine: *const SharedEngine,
    shape: u64,
    nodes: *const ShapeNode,
    nodes_count: usize,
) -> u32 {
    status("sunfleck_set_shape", |_| unsafe {
        let shape = <api::Shape>::from_c(shape, "shape")?;
        let nodes = read_list::<api::ShapeNode>(nodes, nodes_count, "nodes")?;
        shape.check("shape", Limits::ANY)?;
        nodes.check("nodes", Limits::ANY)?;
        let value = lock(engine)?.set_shape(shape, nodes)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_shape_offsets(
    engine: *const SharedEngine,
    shape: u64,
    places: *const u32,
    places_count: usize,
    offsets: *const f32,
    offsets_count: usize,
) -> u32 {
    status("sunfleck_set_shape_offsets", |_| unsafe {
        let shape = <api::Shape>::from_c(shape, "shape")?;
        let places = borrow::<u32>(places, places_count, "places")?;
        let offsets = borrow::<f32>(offsets, offsets_count, "offsets")?;
        shape.check("shape", Limits::ANY)?;
        let value = lock(engine)?.set_shape_offsets(shape, &places, &offsets)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_shape(engine: *const SharedEngine, shape: u64) -> u32 {
    status("sunfleck_destroy_shape", |_| unsafe {
        let shape = <api::Shape>::from_c(shape, "shape")?;
        shape.check("shape", Limits::ANY)?;
        let value = lock(engine)?.destroy_shape(shape)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_node_shape(engine: *const SharedEngine, node: u64, shape: u64) -> u32 {
    status("sunfleck_set_node_shape", |_| unsafe {
        let node = <api::Node>::from_c(node, "node")?;
        let shape = <Option<api::Shape>>::from_c(shape, "shape")?;
        node.check("node", Limits::ANY)?;
        shape.check("shape", Limits::ANY)?;
        let value = lock(engine)?.set_node_shape(node, shape)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_atlas(
    engine: *const SharedEngine,
    texture: u64,
    desc: *const AtlasDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_atlas", |kept| unsafe {
        let texture = <api::Texture>::from_c(texture, "texture")?;
        let desc =
            if desc.is_null() { api::AtlasDesc::default() } else { read::<api::AtlasDesc>(desc, "desc")? };
        let result = Out::or_discard(result)?;
        texture.check("texture", Limits::ANY)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_atlas(texture, desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_atlas(engine: *const SharedEngine, atlas: u64) -> u32 {
    status("sunfleck_destroy_atlas", |_| unsafe {
        let atlas = <api::Atlas>::from_c(atlas, "atlas")?;
        atlas.check("atlas", Limits::ANY)?;
        let value = lock(engine)?.destroy_atlas(atlas)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_sprite_layer(
    engine: *const SharedEngine,
    atlas: u64,
    settings: *const SpriteLayerSettings,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_sprite_layer", |kept| unsafe {
        let atlas = <api::Atlas>::from_c(atlas, "atlas")?;
        let settings = if settings.is_null() {
            api::SpriteLayerSettings::default()
        } else {
            read::<api::SpriteLayerSettings>(settings, "settings")?
        };
        let result = Out::or_discard(result)?;
        atlas.check("atlas", Limits::ANY)?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.create_sprite_layer(atlas, settings)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_sprite_layer(
    engine: *const SharedEngine,
    layer: u64,
    settings: *const SpriteLayerSettings,
) -> u32 {
    status("sunfleck_set_sprite_layer", |_| unsafe {
        let layer = <api::SpriteLayer>::from_c(layer, "layer")?;
        let settings = read::<api::SpriteLayerSettings>(settings, "settings")?;
        layer.check("layer", Limits::ANY)?;
        settings.check("settings", Limits::ANY)?;
        let value = lock(engine)?.set_sprite_layer(layer, settings)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_sprite_layer(
    engine: *const SharedEngine,
    layer: u64,
    result: *mut SpriteLayerSettings,
) -> u32 {
    status("sunfleck_get_sprite_layer", |kept| unsafe {
        let layer = <api::SpriteLayer>::from_c(layer, "layer")?;
        let result = Out::<api::SpriteLayerSettings>::new(result)?;
        layer.check("layer", Limits::ANY)?;
        let value = lock(engine)?.get_sprite_layer(layer)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_sprites(
    engine: *const SharedEngine,
    layer: u64,
    sprites: *const SpriteList,
) -> u32 {
    status("sunfleck_set_sprites", |_| unsafe {
        let layer = <api::SpriteLayer>::from_c(layer, "layer")?;
        let sprites = if sprites.is_null() {
            api::SpriteList::default()
        } else {
            read::<api::SpriteList>(sprites, "sprites")?
        };
        layer.check("layer", Limits::ANY)?;
        sprites.check("sprites", Limits::ANY)?;
        let value = lock(engine)?.set_sprites(layer, sprites)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_sprite_layer(engine: *const SharedEngine, layer: u64) -> u32 {
    status("sunfleck_destroy_sprite_layer", |_| unsafe {
        let layer = <api::SpriteLayer>::from_c(layer, "layer")?;
        layer.check("layer", Limits::ANY)?;
        let value = lock(engine)?.destroy_sprite_layer(layer)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_flat_view(engine: *const SharedEngine, view: *const FlatView) -> u32 {
    status("sunfleck_set_flat_view", |_| unsafe {
        let view = read::<api::FlatView>(view, "view")?;
        view.check("view", Limits::ANY)?;
        let value = lock(engine)?.set_flat_view(view)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_flat_view(engine: *const SharedEngine, result: *mut FlatView) -> u32 {
    status("sunfleck_get_flat_view", |kept| unsafe {
        let result = Out::<api::FlatView>::new(result)?;
        let value = lock(engine)?.get_flat_view()?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_flat_point(
    engine: *const SharedEngine,
    pixel: *const [f32; 2],
    result: *mut [f32; 2],
) -> u32 {
    status("sunfleck_get_flat_point", |kept| unsafe {
        let pixel = read::<api::Vec2>(pixel, "pixel")?;
        let result = Out::<api::Vec2>::new(result)?;
        pixel.check("pixel", Limits::ANY)?;
        let value = lock(engine)?.get_flat_point(pixel)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_flat_pixel(
    engine: *const SharedEngine,
    point: *const [f32; 2],
    result: *mut [f32; 2],
) -> u32 {
    status("sunfleck_get_flat_pixel", |kept| unsafe {
        let point = read::<api::Vec2>(point, "point")?;
        let result = Out::<api::Vec2>::new(result)?;
        point.check("point", Limits::ANY)?;
        let value = lock(engine)?.get_flat_pixel(point)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_create_crowd(
    engine: *const SharedEngine,
    desc: *const CrowdDesc,
    result: *mut u64,
) -> u32 {
    status("sunfleck_create_crowd", |kept| unsafe {
        let desc =
            if desc.is_null() { api::CrowdDesc::default() } else { read::<api::CrowdDesc>(desc, "desc")? };
        let result = Out::or_discard(result)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.create_crowd(desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_destroy_crowd(engine: *const SharedEngine, crowd: u64) -> u32 {
    status("sunfleck_destroy_crowd", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.destroy_crowd(crowd)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_crowd_info(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut CrowdInfo,
) -> u32 {
    status("sunfleck_get_crowd_info", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::CrowdInfo>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.get_crowd_info(crowd)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_crowd_steering(
    engine: *const SharedEngine,
    crowd: u64,
    steering: *const Steering,
) -> u32 {
    status("sunfleck_set_crowd_steering", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let steering = read::<api::Steering>(steering, "steering")?;
        crowd.check("crowd", Limits::ANY)?;
        steering.check("steering", Limits::ANY)?;
        let value = lock(engine)?.set_crowd_steering(crowd, steering)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_crowd_steering(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut Steering,
) -> u32 {
    status("sunfleck_get_crowd_steering", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::Steering>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.get_crowd_steering(crowd)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_crowd_look(
    engine: *const SharedEngine,
    crowd: u64,
    look: *const CrowdLook,
) -> u32 {
    status("sunfleck_set_crowd_look", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let look = read::<api::CrowdLook>(look, "look")?;
        crowd.check("crowd", Limits::ANY)?;
        look.check("look", Limits::ANY)?;
        let value = lock(engine)?.set_crowd_look(crowd, look)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_get_crowd_look(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut CrowdLook,
) -> u32 {
    status("sunfleck_get_crowd_look", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::CrowdLook>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.get_crowd_look(crowd)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_crowd_walls(
    engine: *const SharedEngine,
    crowd: u64,
    width: u32,
    height: u32,
    cells: *const u8,
    cells_count: usize,
) -> u32 {
    status("sunfleck_set_crowd_walls", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let width = <u32>::from_c(width, "width")?;
        let height = <u32>::from_c(height, "height")?;
        let cells = borrow::<u8>(cells, cells_count, "cells")?;
        crowd.check("crowd", Limits::ANY)?;
        width.check("width", Limits::ANY.min(1.0).max(4096.0))?;
        height.check("height", Limits::ANY.min(1.0).max(4096.0))?;
        let value = lock(engine)?.set_crowd_walls(crowd, width, height, &cells)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_clear_crowd_walls(engine: *const SharedEngine, crowd: u64) -> u32 {
    status("sunfleck_clear_crowd_walls", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.clear_crowd_walls(crowd)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_spawn_agents(
    engine: *const SharedEngine,
    crowd: u64,
    positions: *const f32,
    positions_count: usize,
    desc: *const AgentDesc,
    weapon: *const WeaponDesc,
    result: *mut Spawned,
) -> u32 {
    status("sunfleck_spawn_agents", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let positions = borrow::<f32>(positions, positions_count, "positions")?;
        let desc =
            if desc.is_null() { api::AgentDesc::default() } else { read::<api::AgentDesc>(desc, "desc")? };
        let weapon = if weapon.is_null() {
            api::WeaponDesc::default()
        } else {
            read::<api::WeaponDesc>(weapon, "weapon")?
        };
        let result = Out::<api::Spawned>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        desc.check("desc", Limits::ANY)?;
        weapon.check("weapon", Limits::ANY)?;
        let value = lock(engine)?.spawn_agents(crowd, &positions, desc, weapon)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_despawn_agents(
    engine: *const SharedEngine,
    crowd: u64,
    ids: *const u32,
    ids_count: usize,
) -> u32 {
    status("sunfleck_despawn_agents", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let ids = borrow::<u32>(ids, ids_count, "ids")?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.despawn_agents(crowd, &ids)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_order_agents(
    engine: *const SharedEngine,
    crowd: u64,
    ids: *const u32,
    ids_count: usize,
    goals: *const f32,
    goals_count: usize,
    arrival_radius: f32,
) -> u32 {
    status("sunfleck_order_agents", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let ids = borrow::<u32>(ids, ids_count, "ids")?;
        let goals = borrow::<f32>(goals, goals_count, "goals")?;
        let arrival_radius = <f32>::from_c(arrival_radius, "arrival_radius")?;
        crowd.check("crowd", Limits::ANY)?;
        arrival_radius.check("arrival_radius", Limits::ANY.min(0.0).max(1000000.0))?;
        let value = lock(engine)?.order_agents(crowd, &ids, &goals, arrival_radius)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_stop_agents(
    engine: *const SharedEngine,
    crowd: u64,
    ids: *const u32,
    ids_count: usize,
) -> u32 {
    status("sunfleck_stop_agents", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let ids = borrow::<u32>(ids, ids_count, "ids")?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.stop_agents(crowd, &ids)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_hide_agents(
    engine: *const SharedEngine,
    crowd: u64,
    ids: *const u32,
    ids_count: usize,
    hidden: u8,
) -> u32 {
    status("sunfleck_hide_agents", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let ids = borrow::<u32>(ids, ids_count, "ids")?;
        let hidden = <bool>::from_c(hidden, "hidden")?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.hide_agents(crowd, &ids, hidden)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_set_agents(
    engine: *const SharedEngine,
    crowd: u64,
    ids: *const u32,
    ids_count: usize,
    changes: *const AgentChanges,
) -> u32 {
    status("sunfleck_set_agents", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let ids = borrow::<u32>(ids, ids_count, "ids")?;
        let changes = if changes.is_null() {
            api::AgentChanges::default()
        } else {
            read::<api::AgentChanges>(changes, "changes")?
        };
        crowd.check("crowd", Limits::ANY)?;
        changes.check("changes", Limits::ANY)?;
        let value = lock(engine)?.set_agents(crowd, &ids, changes)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_arm_agents(
    engine: *const SharedEngine,
    crowd: u64,
    ids: *const u32,
    ids_count: usize,
    weapon: *const WeaponDesc,
) -> u32 {
    status("sunfleck_arm_agents", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let ids = borrow::<u32>(ids, ids_count, "ids")?;
        let weapon = if weapon.is_null() {
            api::WeaponDesc::default()
        } else {
            read::<api::WeaponDesc>(weapon, "weapon")?
        };
        crowd.check("crowd", Limits::ANY)?;
        weapon.check("weapon", Limits::ANY)?;
        let value = lock(engine)?.arm_agents(crowd, &ids, weapon)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_fire_projectiles(
    engine: *const SharedEngine,
    crowd: u64,
    positions: *const f32,
    positions_count: usize,
    velocities: *const f32,
    velocities_count: usize,
    desc: *const ProjectileDesc,
    result: *mut Spawned,
) -> u32 {
    status("sunfleck_fire_projectiles", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let positions = borrow::<f32>(positions, positions_count, "positions")?;
        let velocities = borrow::<f32>(velocities, velocities_count, "velocities")?;
        let desc = if desc.is_null() {
            api::ProjectileDesc::default()
        } else {
            read::<api::ProjectileDesc>(desc, "desc")?
        };
        let result = Out::<api::Spawned>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        desc.check("desc", Limits::ANY)?;
        let value = lock(engine)?.fire_projectiles(crowd, &positions, &velocities, desc)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_step_crowd(engine: *const SharedEngine, crowd: u64, steps: u32) -> u32 {
    status("sunfleck_step_crowd", |_| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let steps = <u32>::from_c(steps, "steps")?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.step_crowd(crowd, steps)?;
        Ok(value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_advance_crowd(
    engine: *const SharedEngine,
    crowd: u64,
    seconds: f32,
    result: *mut u32,
) -> u32 {
    status("sunfleck_advance_crowd", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let seconds = <f32>::from_c(seconds, "seconds")?;
        let result = Out::<u32>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        seconds.check("seconds", Limits::ANY.min(0.0).max(1000000.0))?;
        let value = lock(engine)?.advance_crowd(crowd, seconds)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_poll_crowd_events(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut CrowdEvents,
) -> u32 {
    status("sunfleck_poll_crowd_events", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::CrowdEvents>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.poll_crowd_events(crowd)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_crowd_events(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut CrowdEvents,
) -> u32 {
    status("sunfleck_read_crowd_events", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::CrowdEvents>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.read_crowd_events(crowd)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_poll_agents(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut AgentStates,
) -> u32 {
    status("sunfleck_poll_agents", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::AgentStates>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.poll_agents(crowd)?;
        result.write(value, kept)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sunfleck_read_agents(
    engine: *const SharedEngine,
    crowd: u64,
    result: *mut AgentStates,
) -> u32 {
    status("sunfleck_read_agents", |kept| unsafe {
        let crowd = <api::Crowd>::from_c(crowd, "crowd")?;
        let result = Out::<api::AgentStates>::new(result)?;
        crowd.check("crowd", Limits::ANY)?;
        let value = lock(engine)?.read_agents(crowd)?;
        result.write(value, kept)
    })
}
