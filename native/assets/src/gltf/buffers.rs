//! A model's binary data, reached through its buffer views.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::schema::Document;
use super::uri::{self, Resolver};
use crate::error::Context;
use crate::limits::{Budget, GEOMETRY_ALLOWANCE};
use crate::{Error, ErrorKind, Result};

pub struct Buffers<'a> {
    pub document: &'a Document,
    /// Limits all that is decoded from the buffers, but for images.
    pub budget: Budget,
    binary: Option<&'a [u8]>,
    /// An unreadable buffer matters only if it is used: meshopt's fallback buffers are usually absent.
    external: Vec<Option<Result<Arc<Vec<u8>>>>>,
    decompressed: Vec<OnceLock<Result<Vec<u32>>>>,
}

impl<'a> Buffers<'a> {
    pub fn read(document: &'a Document, binary: Option<&'a [u8]>, resolver: &mut Resolver) -> Result<Self> {
        let (mut external, mut seen, mut stored) =
            (Vec::new(), HashSet::new(), binary.map_or(0, <[u8]>::len));
        for (index, buffer) in document.buffers.iter().enumerate() {
            let uri = buffer.uri.as_deref();
            let bytes = uri.map(|name| resolver.read(name).within(uri::describe("buffer", index, uri)));
            match &bytes {
                Some(Ok(bytes)) if seen.insert(Arc::as_ptr(bytes)) => stored += bytes.len(),
                Some(Err(error)) if matches!(error.kind(), ErrorKind::Forbidden | ErrorKind::Outside) => {
                    return Err(error.clone());
                }
                _ => {}
            }
            external.push(bytes);
        }
        let budget = Budget::new("geometry and animation", GEOMETRY_ALLOWANCE, stored as u64);
        let decompressed = document.buffer_views.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { document, budget, binary, external, decompressed })
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = self.document.buffer_views.entry("buffer view", index)?;
        let Some(packed) = &view.extensions.meshopt else {
            return self
                .range(view.buffer, view.byte_offset, view.byte_length)
                .within(format_args!("buffer view {index}"));
        };
        let words = self.decompressed[index].get_or_init(|| {
            let bytes = self.range(packed.buffer, packed.byte_offset, packed.byte_length)?;
            self.budget.consume(packed.count, packed.byte_stride)?;
            super::meshopt::decode(packed, bytes)
        });
        let words = words.as_ref().map_err(Error::clone).within(format_args!("buffer view {index}"))?;
        Ok(&bytemuck::cast_slice(words)[..packed.count * packed.byte_stride])
    }

    fn range(&self, index: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let buffer = self.document.buffers.entry("buffer", index)?;
        let bytes = match (&self.external[index], self.binary) {
            (Some(read), _) => read.as_ref().map_err(Error::clone)?.as_slice(),
            (None, Some(binary)) if index == 0 => binary,
            (None, _) => {
                return Err(Error::invalid(format!("buffer {index} has no URI and no binary chunk")));
            }
        };
        let end = offset.saturating_add(length);
        bytes.get(offset..end).ok_or_else(|| {
            let name = uri::describe("buffer", index, buffer.uri.as_deref());
            Error::invalid(format!("it ends at byte {end}, but {name} has only {}", bytes.len()))
        })
    }
}
