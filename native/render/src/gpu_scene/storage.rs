//! Two ways to keep a buffer current: slices that come and go, and an array that uploads its differences.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use parking_lot::Mutex;
use range_alloc::RangeAllocator;

use crate::Result;
use crate::gpu::{Gpu, GrowingBuffer, PassList, Resource, Uploader};

/// A larger write goes in slices, as the driver would otherwise hold a second copy of it all.
const LARGEST_WRITE: usize = 32 << 20;

/// Arrays of one type, concatenated.
pub struct Pool<T> {
    buffer: GrowingBuffer,
    free: Arc<Mutex<RangeAllocator<u64>>>,
    element: std::marker::PhantomData<T>,
}

/// A part of a pool, given back when dropped.
pub struct BufferSlice {
    range: Range<u64>,
    free: Arc<Mutex<RangeAllocator<u64>>>,
}

impl<T: Pod> Pool<T> {
    pub fn new(buffer: GrowingBuffer) -> Self {
        let free = Arc::new(Mutex::new(RangeAllocator::new(0..u64::MAX)));
        Self { buffer, free, element: std::marker::PhantomData }
    }

    pub fn allocate(&mut self, gpu: &Gpu, count: usize) -> Result<BufferSlice> {
        let found = self.free.lock().allocate_range(count.max(1) as u64);
        let slice =
            BufferSlice { range: found.expect("no buffer is that large"), free: Arc::clone(&self.free) };
        self.buffer.reserve(gpu, slice.range.end * size_of::<T>() as u64)?;
        Ok(slice)
    }

    pub fn write(&mut self, gpu: &Gpu, slice: &BufferSlice, values: &[T]) -> Result<()> {
        if size_of_val(values) <= LARGEST_WRITE || gpu.is_interactive() {
            return self.buffer.write(gpu, slice.first() as usize, values);
        }
        let (buffer, offset, _) = self.buffer.range();
        let first = offset as usize + slice.first() as usize * size_of::<T>();
        Uploader::in_slices(gpu).write(&buffer, first, bytemuck::cast_slice::<T, u8>(values))
    }

    /// Writes from that many elements into the slice.
    pub fn write_within(
        &mut self,
        gpu: &Gpu,
        slice: &BufferSlice,
        skipped: usize,
        values: &[T],
    ) -> Result<()> {
        self.buffer.write(gpu, slice.first() as usize + skipped, values)
    }

    /// Copies the first elements of a buffer, on the GPU. They lie together, in slices of those counts.
    pub fn copy_from(
        &mut self,
        passes: &mut PassList,
        staged: &wgpu::Buffer,
        counts: &[usize],
    ) -> Result<Vec<BufferSlice>> {
        let total: usize = counts.iter().sum();
        if total == 0 {
            return Ok(Vec::new());
        }
        let mut whole = self.allocate(&passes.gpu, total)?;
        let [start, bytes] = [whole.range.start, total as u64].map(|count| count * size_of::<T>() as u64);
        passes.encode([staged.into(), (&self.buffer).into()], move |encoder, [from, to]| {
            let ((from, ..), (to, offset, _)) = (from.range()?, to.range()?);
            encoder.copy_buffer_to_buffer(&from, 0, &to, offset + start, bytes);
            Some(())
        });
        Ok(counts.iter().map(|&count| whole.split_off_front(count as u64)).collect())
    }

    pub fn write_at(&mut self, gpu: &Gpu, slice: &BufferSlice, offset: usize, values: &[T]) -> Result<()> {
        self.buffer.write(gpu, slice.first() as usize + offset, values)
    }

    pub fn add(&mut self, gpu: &Gpu, values: &[T]) -> Result<BufferSlice> {
        let slice = self.allocate(gpu, values.len())?;
        self.write(gpu, &slice, values).map(|()| slice)
    }
}

impl BufferSlice {
    pub fn first(&self) -> u32 {
        self.range.start as u32
    }

    pub fn count(&self) -> u32 {
        (self.range.end - self.range.start) as u32
    }

    fn split_off_front(&mut self, count: u64) -> Self {
        self.range.start += count;
        Self { range: self.range.start - count..self.range.start, free: Arc::clone(&self.free) }
    }
}

impl Drop for BufferSlice {
    fn drop(&mut self) {
        if !self.range.is_empty() {
            self.free.lock().free_range(self.range.clone());
        }
    }
}

/// An array on the GPU, with a copy here.
pub struct SyncedArray<T> {
    buffer: GrowingBuffer,
    values: Vec<T>,
    /// The runs that were edited since the last upload, and for each run whether it is among them.
    stale: Vec<usize>,
    is_stale: Vec<bool>,
    is_resized: bool,
}

impl<T: Pod> SyncedArray<T> {
    /// Elements are compared and uploaded in runs of this many.
    const RUN: usize = 64;

    pub fn new(buffer: GrowingBuffer) -> Self {
        Self { buffer, values: Vec::new(), stale: Vec::new(), is_stale: Vec::new(), is_resized: false }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Returns whether anything differs.
    pub fn set(&mut self, gpu: &Gpu, values: Vec<T>) -> Result<bool> {
        let (last, bytes) = (std::mem::replace(&mut self.values, values), bytemuck::cast_slice::<T, u8>);
        self.is_resized |= last.len() != self.values.len();
        for start in (0..self.values.len()).step_by(Self::RUN) {
            let run = start..self.values.len().min(start + Self::RUN);
            if last.get(run.clone()).map(bytes) != Some(bytes(&self.values[run])) {
                self.mark(start);
            }
        }
        self.upload(gpu)
    }

    /// It reaches the GPU with the next [`Self::upload`].
    #[inline]
    pub fn edit(&mut self, index: usize, value: T) {
        if bytemuck::bytes_of(&self.values[index]) != bytemuck::bytes_of(&value) {
            self.values[index] = value;
            self.mark(index);
        }
    }

    /// The same, for a value that is known to change.
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        self.mark(index);
        &mut self.values[index]
    }

    pub fn resize(&mut self, count: usize, filler: T) {
        self.is_resized |= count != self.values.len();
        (self.values.len()..count).for_each(|index| self.mark(index));
        self.values.resize(count, filler);
    }

    /// Returns whether anything differs from the last upload.
    pub fn upload(&mut self, gpu: &Gpu) -> Result<bool> {
        let mut stale = std::mem::take(&mut self.stale);
        stale.sort_unstable();
        stale.iter().for_each(|&run| self.is_stale[run] = false);
        // A write costs as much as copying a few runs.
        for runs in stale.chunk_by(|first, next| next - first <= 8).rev() {
            let [start, end] =
                [runs[0], runs[runs.len() - 1] + 1].map(|run| (run * Self::RUN).min(self.values.len()));
            self.buffer.write(gpu, start, &self.values[start..end])?;
        }
        Ok(std::mem::take(&mut self.is_resized) || !stale.is_empty())
    }

    #[inline]
    fn mark(&mut self, index: usize) {
        let run = index / Self::RUN;
        if run >= self.is_stale.len() {
            self.is_stale.resize(run + 1, false);
        }
        if !std::mem::replace(&mut self.is_stale[run], true) {
            self.stale.push(run);
        }
    }
}

impl<T> From<&Pool<T>> for Resource {
    fn from(pool: &Pool<T>) -> Self {
        (&pool.buffer).into()
    }
}

impl<T> From<&SyncedArray<T>> for Resource {
    fn from(array: &SyncedArray<T>) -> Self {
        (&array.buffer).into()
    }
}
