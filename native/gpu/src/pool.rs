//! Memory for transient resources. Those whose passes do not overlap share it.

use std::sync::Arc;

use parking_lot::Mutex;
use wgpu::TextureUsages;

use crate::resource::{Memory, Shape, Slot};
use crate::{Gpu, Result};

/// Keeps what the last pass list used, for the next. Clones share it.
#[derive(Clone, Default)]
pub struct TransientPool(Arc<Mutex<Vec<(Shape, Memory)>>>);

/// A resource that has no memory yet.
pub(crate) struct Request {
    pub slot: Arc<Slot>,
    /// Bytes, or an image.
    pub shape: Shape,
    pub first_pass: usize,
    pub last_pass: usize,
}

impl TransientPool {
    /// `requests` are in the order of their first passes.
    pub(crate) fn allocate(&self, gpu: &Gpu, requests: &[Request]) -> Result<()> {
        let mut kept = self.0.lock();
        let mut unused = std::mem::take(&mut *kept);
        let blocks = share_blocks(requests);
        let found = blocks.iter().map(|(shape, members)| {
            let index = unused.iter().position(|(other, _)| other == shape && members[0].slot.is_transient);
            index.map(|index| unused.swap_remove(index).1)
        });
        let found: Vec<_> = found.collect();
        drop(unused);
        for ((shape, members), memory) in blocks.into_iter().zip(found) {
            let memory = memory.map_or_else(|| create(gpu, members[0].slot.label, shape), Ok)?;
            for request in &members {
                request.slot.memory.get_or_init(|| match (&memory, request.shape) {
                    (Memory::Buffer(buffer, _), Shape::Bytes(bytes)) => Memory::Buffer(buffer.clone(), bytes),
                    _ => memory.clone(),
                });
            }
            kept.extend(members[0].slot.is_transient.then_some((shape, memory)));
        }
        Ok(())
    }
}

/// A linear scan. It depends on the requests alone, so that equal frames find all their blocks in the pool.
fn share_blocks(requests: &[Request]) -> Vec<(Shape, Vec<&Request>)> {
    let mut blocks: Vec<(Shape, Vec<&Request>)> = Vec::new();
    for request in requests {
        let is_free = |other: &&Request| other.slot.is_transient && other.last_pass < request.first_pass;
        let free =
            blocks.iter_mut().filter(|(_, members)| request.slot.is_transient && members.iter().all(is_free));
        // The block that grows least, and of those the smallest.
        let fitting = free.filter_map(|block| match (block.0, request.shape) {
            (Shape::Bytes(has), Shape::Bytes(needs)) => {
                Some(((needs.saturating_sub(has), has), Shape::Bytes(has.max(needs)), block))
            }
            (has, needs) => (has == needs).then_some(((0, 0), has, block)),
        });
        match fitting.min_by_key(|(waste, ..)| *waste) {
            Some((_, grown, (shape, members))) => {
                *shape = grown;
                members.push(request);
            }
            None => blocks.push((request.shape, vec![request])),
        }
    }
    blocks
}

fn create(gpu: &Gpu, label: &'static str, shape: Shape) -> Result<Memory> {
    match shape {
        Shape::Image([width, height], format) => {
            let mut usage = TextureUsages::RENDER_ATTACHMENT;
            usage.set(TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC, format.has_color_aspect());
            let texture = gpu.texture(label, [width, height, 1], 1, format, usage)?;
            Ok(Memory::Texture(texture.create_view(&Default::default())))
        }
        Shape::Bytes(bytes) | Shape::Array(_, bytes) => Ok(Memory::Buffer(gpu.buffer(label, bytes)?, bytes)),
    }
}
