//! Typed arrays in buffer views, read as floats or as indices.

use bytemuck::{Zeroable, pod_read_unaligned};

use super::buffers::Buffers;
use super::schema::{Accessor, SparsePart};
use crate::error::Context;
use crate::{Error, Result, limits};

#[derive(Clone, Copy, PartialEq)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self> {
        use Component::*;
        let known =
            code.checked_sub(5120).and_then(|index| [I8, U8, I16, U16, I32, U32, F32].get(index as usize));
        known.copied().ok_or_else(|| Error::invalid(format!("{code} is not a component type")))
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
        }
    }

    /// A double holds every component exactly.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => (bytes[0] as i8).into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes(pod_read_unaligned(&bytes[..2])).into(),
            Self::U16 => u16::from_le_bytes(pod_read_unaligned(&bytes[..2])).into(),
            Self::I32 => i32::from_le_bytes(pod_read_unaligned(&bytes[..4])).into(),
            Self::U32 => u32::from_le_bytes(pod_read_unaligned(&bytes[..4])).into(),
            Self::F32 => f32::from_le_bytes(pod_read_unaligned(&bytes[..4])).into(),
        }
    }

    /// From a component to the number that it stands for.
    pub fn to_float(self, normalized: bool) -> impl Fn(f64) -> f32 {
        let (one, lowest) = match self {
            Self::I8 if normalized => (127.0, -127.0),
            Self::U8 if normalized => (255.0, 0.0),
            Self::I16 if normalized => (32_767.0, -32_767.0),
            Self::U16 if normalized => (65_535.0, 0.0),
            _ => (1.0, f64::NEG_INFINITY),
        };
        move |value| if value < lowest { -1.0 } else { value as f32 / one }
    }
}

/// Elements of `width` numbers each.
pub struct Floats {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Floats {
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    /// Elements of at least `needed` numbers. `fill` completes shorter ones, as alpha does a colour.
    pub fn vectors<const N: usize, T: From<[f32; N]>>(&self, needed: usize, fill: f32) -> Result<Vec<T>> {
        if self.width < needed {
            return Err(Error::invalid(format!(
                "it has {} components where {needed} are needed",
                self.width
            )));
        }
        let vector =
            |element: &[f32]| std::array::from_fn(|i| element.get(i).copied().unwrap_or(fill)).into();
        Ok(self.values.chunks_exact(self.width).map(vector).collect())
    }
}

impl Buffers<'_> {
    /// `fractions` says that integers can only mean fractions here, even if the file forgot to mark them.
    pub fn floats(&self, index: usize, fractions: bool) -> Result<Floats> {
        let accessor = self.document.accessors.entry("accessor", index)?;
        let values = Component::from_code(accessor.component_type).and_then(|component| {
            self.numbers(accessor, component.to_float(accessor.normalized || fractions))
        });
        Ok(Floats { width: accessor.shape.width(), values: values.within(format_args!("accessor {index}"))? })
    }

    pub fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let accessor = self.document.accessors.entry("accessor", index)?;
        self.numbers(accessor, to_index).within(format_args!("accessor {index}"))
    }

    fn numbers<T: Zeroable + Copy>(&self, accessor: &Accessor, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let (component, width) = (Component::from_code(accessor.component_type)?, accessor.shape.width());
        let layout = Layout { component, width, count: accessor.count };
        let stored = accessor.buffer_view.map(|view| self.elements(view, accessor.byte_offset, layout));
        let stored = stored.transpose()?;
        self.budget.consume(accessor.count, width * size_of::<T>())?;
        let mut numbers = limits::zeroed(accessor.count * width)?;
        let copy = |element: &[u8], to: &mut [T]| {
            let from = element.chunks_exact(component.size());
            to.iter_mut().zip(from).for_each(|(to, from)| *to = convert(component.read(from)));
        };
        stored
            .into_iter()
            .flatten()
            .zip(numbers.chunks_exact_mut(width))
            .for_each(|(from, to)| copy(from, to));

        let Some(sparse) = &accessor.sparse else { return Ok(numbers) };
        self.budget.consume(sparse.count, width * size_of::<T>())?;
        let part = |part: &SparsePart, component, width| {
            self.elements(
                part.buffer_view,
                part.byte_offset,
                Layout { component, width, count: sparse.count },
            )
        };
        let index_component = Component::from_code(sparse.indices.component_type).within("sparse indices")?;
        let indices = part(&sparse.indices, index_component, 1).within("sparse indices")?;
        for (index, element) in indices.zip(part(&sparse.values, component, width).within("sparse values")?) {
            let index = to_index(index_component.read(index)) as usize;
            let to = numbers.chunks_exact_mut(width).nth(index).ok_or_else(|| {
                Error::invalid(format!("sparse index {index} is past its {} elements", accessor.count))
            })?;
            copy(element, to);
        }
        Ok(numbers)
    }

    fn elements(
        &self,
        view: usize,
        offset: usize,
        layout: Layout,
    ) -> Result<impl Iterator<Item = &[u8]> + use<'_>> {
        let Layout { component, width, count } = layout;
        let (bytes, size) = (self.view(view)?, component.size() * width);
        let stride = match self.document.buffer_views[view].byte_stride {
            0 => size,
            stride if stride >= size => stride,
            stride => {
                return Err(Error::invalid(format!(
                    "its {size}-byte elements overlap at a stride of {stride}"
                )));
            }
        };
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let end = offset.saturating_add(length);
        let used = bytes.get(offset..end).ok_or_else(|| {
            let available = bytes.len();
            Error::invalid(format!(
                "its {count} elements end at byte {end}, but buffer view {view} has {available}"
            ))
        })?;
        Ok(used.chunks(stride))
    }
}

#[derive(Clone, Copy)]
struct Layout {
    component: Component,
    width: usize,
    count: usize,
}

/// A negative index becomes one that is out of every range.
fn to_index(value: f64) -> u32 {
    if value >= 0.0 { value as u32 } else { u32::MAX }
}
