//! Two ways to keep a buffer current: slices that come and go, and an array that uploads its differences.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use parking_lot::Mutex;
use range_alloc::RangeAllocator;

use crate::Result;
use crate::gpu::{Gpu, GrowingBuffer, Resource};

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
        self.buffer.write(gpu, slice.first() as usize, values)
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
}

impl Drop for BufferSlice {
    fn drop(&mut self) {
        self.free.lock().free_range(self.range.clone());
    }
}

/// An array on the GPU, with a copy here.
pub struct SyncedArray<T> {
    buffer: GrowingBuffer,
    values: Vec<T>,
}

impl<T: Pod> SyncedArray<T> {
    /// Elements are compared and uploaded in runs of this many.
    const RUN: usize = 64;

    pub fn new(buffer: GrowingBuffer) -> Self {
        Self { buffer, values: Vec::new() }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Returns whether anything differs.
    pub fn set(&mut self, gpu: &Gpu, values: Vec<T>) -> Result<bool> {
        let bytes = bytemuck::cast_slice::<T, u8>;
        let mut stale: Vec<Range<usize>> = Vec::new();
        for start in (0..values.len()).step_by(Self::RUN) {
            let run = start..values.len().min(start + Self::RUN);
            if self.values.get(run.clone()).map(bytes) != Some(bytes(&values[run.clone()])) {
                match stale.last_mut() {
                    Some(last) if last.end == run.start => last.end = run.end,
                    _ => stale.push(run),
                }
            }
        }
        for range in &stale {
            self.buffer.write(gpu, range.start, &values[range.clone()])?;
        }
        let changed = !stale.is_empty() || values.len() != self.values.len();
        self.values = values;
        Ok(changed)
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
