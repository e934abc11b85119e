//! Copies of buffers and textures on their way to the host.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use crate::{Error, Gpu, Resource, Result};

/// It holds what its source held after all that was submitted before it.
pub struct Readback {
    pub(crate) gpu: Gpu,
    staging: wgpu::Buffer,
    bytes: usize,
    /// A texture's rows are padded: the bytes in use, and those from one row to the next.
    row: Option<[usize; 2]>,
    index: Option<wgpu::SubmissionIndex>,
    is_mapped: Arc<OnceLock<()>>,
}

impl Readback {
    /// Copies a buffer's first bytes. Making a large buffer that the host can map takes longer than filling it, so
    /// that of a `spare` copy, which must have arrived, is used if it fits.
    pub fn of_buffer(
        gpu: &Gpu,
        buffer: impl Into<Resource>,
        bytes: u64,
        spare: Option<Self>,
    ) -> Result<Self> {
        let (buffer, offset, _) =
            buffer.into().range().ok_or_else(|| internal("no pass has written the buffer"))?;
        let spare = spare.map(|spare| spare.staging).filter(|spare| spare.size() >= bytes);
        let staging = spare.inspect(wgpu::Buffer::unmap).unwrap_or_else(|| gpu.staging_buffer(bytes));
        let mut encoder = gpu.encoder();
        encoder.copy_buffer_to_buffer(&buffer, offset, &staging, 0, bytes);
        Self::submit(gpu, encoder, staging, bytes)
    }

    /// Copies a texture's first level, top row first.
    pub fn of_texture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self> {
        let used = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let stride = used.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(stride) * u64::from(texture.height());
        let (staging, mut encoder) = (gpu.staging_buffer(bytes), gpu.encoder());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        Ok(Self {
            row: Some([used as usize, stride as usize]),
            ..Self::submit(gpu, encoder, staging, bytes)?
        })
    }

    /// Submits commands that end by filling `staging`.
    pub(crate) fn submit(
        gpu: &Gpu,
        encoder: wgpu::CommandEncoder,
        staging: wgpu::Buffer,
        bytes: u64,
    ) -> Result<Self> {
        let index = gpu.queue.submit([encoder.finish()]);
        let is_mapped = Arc::new(OnceLock::new());
        let flag = Arc::clone(&is_mapped);
        // A failure shows when the bytes are asked for.
        staging.map_async(wgpu::MapMode::Read, .., move |_| *flag.get_or_init(|| ()));
        gpu.check().map(|()| Self {
            gpu: gpu.clone(),
            staging,
            bytes: bytes as usize,
            row: None,
            index,
            is_mapped,
        })
    }

    pub async fn arrival(&self) -> Result<()> {
        self.gpu.finished(&self.index, || self.is_mapped.get().is_some()).await
    }

    pub async fn read<T: Pod>(&self) -> Result<Vec<T>> {
        self.arrival().await.and_then(|()| self.values())
    }

    /// It must have arrived.
    pub fn with_bytes<T>(&self, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        Ok(take(&self.staging.get_mapped_range(..).map_err(internal)?[..self.bytes]))
    }

    /// It must have arrived. For a texture, `T` is a whole texel.
    pub fn values<T: Pod>(&self) -> Result<Vec<T>> {
        self.with_bytes(|bytes| {
            let Some([used, stride]) = self.row else { return bytemuck::pod_collect_to_vec(bytes) };
            let mut texels = vec![T::zeroed(); bytes.len() / stride * used / size_of::<T>()];
            let rows = bytemuck::cast_slice_mut::<T, u8>(&mut texels).chunks_mut(used);
            rows.zip(bytes.chunks(stride)).for_each(|(to, from)| to.copy_from_slice(&from[..used]));
            texels
        })
    }
}

/// Copies that neither side waits for, oldest first, each with a tag.
#[derive(Default)]
pub struct ReadbackQueue<Tag> {
    pub pending: VecDeque<(Readback, Tag)>,
    /// The last one to arrive.
    pub latest: Option<(Readback, Tag)>,
}

impl<Tag> ReadbackQueue<Tag> {
    /// Hands over those that have arrived since the last call.
    pub fn poll(&mut self, gpu: &Gpu, mut take: impl FnMut(&[u8], &Tag)) -> Result<()> {
        let polled = gpu.poll(wgpu::PollType::Poll);
        gpu.check().and(polled.map_err(internal))?;
        while let Some((copy, tag)) = self.pending.front().filter(|(copy, _)| copy.is_mapped.get().is_some())
        {
            copy.with_bytes(|bytes| take(bytes, tag))?;
            self.latest = self.pending.pop_front();
        }
        Ok(())
    }

    /// Adds a copy of a buffer's first bytes, which takes over the memory of the latest.
    pub fn push_buffer(&mut self, gpu: &Gpu, buffer: &wgpu::Buffer, bytes: u64, tag: Tag) -> Result<()> {
        let spare = self.latest.take().map(|(copy, _)| copy);
        Readback::of_buffer(gpu, buffer, bytes, spare).map(|copy| self.pending.push_back((copy, tag)))
    }

    /// Completes when all have arrived.
    pub async fn arrival(&self) -> Result<()> {
        for (copy, _) in &self.pending {
            copy.arrival().await?;
        }
        Ok(())
    }
}

impl Gpu {
    /// The first `count` values of a buffer.
    pub async fn read<T: Pod>(&self, buffer: impl Into<Resource>, count: usize) -> Result<Vec<T>> {
        Readback::of_buffer(self, buffer, (count * size_of::<T>()) as u64, None)?.read().await
    }

    pub async fn read_texture<T: Pod>(&self, texture: &wgpu::Texture) -> Result<Vec<T>> {
        Readback::of_texture(self, texture)?.read().await
    }
}

fn internal(error: impl ToString) -> Error {
    Error::Internal(error.to_string())
}
