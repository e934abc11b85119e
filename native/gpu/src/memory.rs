//! Buffers and textures: making and filling them.

use bytemuck::Pod;
use wgpu::{BufferUsages, TextureUsages};

use crate::{Error, Gpu, Result, Uploader};

/// A binding must hold at least one element of a shader's array, even when the array is empty.
const SMALLEST_BUFFER: u64 = 1024;

impl Gpu {
    /// A zeroed storage buffer. The label names it in the error when it is too large.
    pub fn buffer(&self, label: &'static str, bytes: u64) -> Result<wgpu::Buffer> {
        self.check_buffer_size(label, bytes)?;
        let mut usage =
            BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST | BufferUsages::INDIRECT;
        usage.set(BufferUsages::BLAS_INPUT, self.report().ray_query);
        let size = bytes.max(SMALLEST_BUFFER).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        let buffer = self.raw_buffer(label, size, usage);
        self.check_allocation(Some((label, size))).map(|()| buffer)
    }

    pub fn buffer_from<T: Pod>(&self, label: &'static str, values: &[T]) -> Result<wgpu::Buffer> {
        let buffer = self.buffer(label, size_of_val(values) as u64)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(values));
        Ok(buffer)
    }

    /// A 2D texture that shaders write and read.
    pub fn target(
        &self,
        label: &'static str,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<wgpu::TextureView> {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        Ok(self.texture(label, [width, height, 1], 1, format, usage)?.create_view(&Default::default()))
    }

    /// A 2D texture, or an array of them, that shaders can sample.
    pub fn texture(
        &self,
        label: &'static str,
        [width, height, layers]: [u32; 3],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> Result<wgpu::Texture> {
        Error::check_limit(
            label,
            "pixels on a side",
            width.max(height).into(),
            self.report().max_texture_size.into(),
        )?;
        Error::check_limit(
            label,
            "layers",
            layers.into(),
            self.device.limits().max_texture_array_layers.into(),
        )?;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let bytes = format.theoretical_memory_footprint(texture.size());
        self.check_allocation(Some((label, bytes))).map(|()| texture)
    }

    /// Fills one mip level of one layer. `T` is a whole texel.
    pub fn write_texture<T: Pod>(&self, texture: &wgpu::Texture, layer: u32, mip_level: u32, texels: &[T]) {
        Uploader::at_once(self)
            .write_texture(texture, layer, mip_level, texels)
            .expect("only waiting can fail");
    }

    /// Blends between texels and between mip levels.
    pub fn linear_sampler(&self, address_mode: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            address_mode_w: address_mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    }

    pub fn check_buffer_size(&self, label: &'static str, bytes: u64) -> Result<()> {
        Error::check_limit(label, "bytes in one buffer", bytes, self.report().max_buffer_bytes)
    }

    pub(crate) fn staging_buffer(&self, size: u64) -> wgpu::Buffer {
        self.raw_buffer(
            "read-back",
            size.max(wgpu::MAP_ALIGNMENT),
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        )
    }

    pub(crate) fn uniform_buffer(&self, bytes: &[u8]) -> wgpu::Buffer {
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_DST;
        let buffer = self.raw_buffer("uniforms", bytes.len() as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub(crate) fn raw_buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}
