//! What passes read and write. A resource is transient, history or imported.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use crate::{Element, GrowingBuffer};

#[derive(Clone)]
pub enum Resource {
    Uniform(Arc<[u8]>),
    Slot(Arc<Slot>),
    Growing(GrowingBuffer),
    Textures(Arc<[wgpu::TextureView]>),
    Sampler(wgpu::Sampler),
    Tlas(Arc<wgpu::Tlas>),
}

/// An array or an image. Unless it is imported, it gets its memory when a pass list that uses it is submitted.
pub struct Slot {
    pub(crate) label: &'static str,
    pub(crate) shape: Shape,
    pub(crate) is_transient: bool,
    pub(crate) memory: OnceLock<Memory>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Bytes(u64),
    /// The shaders' name for the element, which also gives its size, and their count.
    Array(&'static str, u64),
    Image([u32; 2], wgpu::TextureFormat),
}

#[derive(Clone)]
pub(crate) enum Memory {
    /// With the bytes in use.
    Buffer(wgpu::Buffer, u64),
    Texture(wgpu::TextureView),
}

/// A storage buffer, which passes may bind only to an array of `T`.
pub struct Array<T>(Arc<Slot>, PhantomData<T>);

#[derive(Clone)]
pub struct Image(Arc<Slot>);

/// This frame's array and the last one's.
pub struct History<T> {
    arrays: [Array<T>; 2],
    is_unused: bool,
}

impl Slot {
    fn new(label: &'static str, shape: Shape, is_transient: bool) -> Arc<Self> {
        Arc::new(Self { label, shape, is_transient, memory: OnceLock::new() })
    }

    fn imported(shape: Shape, memory: Memory) -> Arc<Self> {
        Arc::new(Self { label: "", shape, is_transient: false, memory: memory.into() })
    }
}

impl<T: Element> Array<T> {
    /// It holds anything at first, and lasts from the first pass of one list that uses it to the last.
    pub fn transient(label: &'static str, count: impl Into<u64>) -> Self {
        Self(Slot::new(label, Shape::Array(T::NAME, count.into()), true), PhantomData)
    }

    /// It holds zeros at first, and keeps its contents from one list to the next.
    pub fn persistent(label: &'static str, count: impl Into<u64>) -> Self {
        Self(Slot::new(label, Shape::Array(T::NAME, count.into()), false), PhantomData)
    }

    /// A persistent array that passes can copy before any shader has given its size.
    pub fn zeroed(label: &'static str, count: u32) -> Self {
        Self(Slot::new(label, Shape::Bytes(u64::from(count) * size_of::<T>() as u64), false), PhantomData)
    }

    /// Itself if it has that count, and else a new persistent array.
    pub fn resized(&self, count: impl Into<u64>) -> Self {
        let count = count.into();
        if self.0.shape == Shape::Array(T::NAME, count) {
            self.clone()
        } else {
            Self::persistent(self.0.label, count)
        }
    }
}

impl<T: Element> History<T> {
    pub fn new(label: &'static str, count: impl Into<u64> + Copy) -> Self {
        Self { arrays: [(); 2].map(|()| Array::persistent(label, count)), is_unused: true }
    }

    /// Begins a frame. Returns the array to write, and the one that was written last.
    pub fn advance(&mut self) -> [Array<T>; 2] {
        self.is_unused = false;
        self.arrays.reverse();
        self.arrays.clone()
    }

    /// The same, for a frame that may write another count than the last.
    pub fn advance_to(&mut self, count: impl Into<u64>) -> [Array<T>; 2] {
        self.arrays[1] = self.arrays[1].resized(count);
        self.advance()
    }

    pub fn is_unused(&self) -> bool {
        self.is_unused
    }
}

impl Image {
    /// As [`Array::transient`].
    pub fn transient(size: impl Into<[u32; 2]>, format: wgpu::TextureFormat) -> Self {
        Self(Slot::new("the picture", Shape::Image(size.into(), format), true))
    }

    pub fn size_and_format(&self) -> ([u32; 2], wgpu::TextureFormat) {
        let Shape::Image(size, format) = self.0.shape else { unreachable!("an image has an image's shape") };
        (size, format)
    }
}

impl Resource {
    /// A buffer's memory, with its offset and size. `None` for anything else, and before it has any.
    pub fn range(&self) -> Option<(wgpu::Buffer, u64, u64)> {
        match (self, self.memory()) {
            (Self::Growing(buffer), _) => Some(buffer.range()),
            (_, Some(Memory::Buffer(buffer, size))) => Some((buffer.clone(), 0, *size)),
            _ => None,
        }
    }

    pub fn view(&self) -> Option<&wgpu::TextureView> {
        if let Some(Memory::Texture(view)) = self.memory() { Some(view) } else { None }
    }

    fn memory(&self) -> Option<&Memory> {
        if let Self::Slot(slot) = self { slot.memory.get() } else { None }
    }
}

impl<T> Clone for Array<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0), PhantomData)
    }
}

impl<T: Element> From<&wgpu::Buffer> for Array<T> {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self(
            Slot::imported(Shape::Array(T::NAME, 0), Memory::Buffer(buffer.clone(), buffer.size())),
            PhantomData,
        )
    }
}

impl From<&wgpu::TextureView> for Image {
    /// Passes write values that are encoded already, so the view must not convert to sRGB.
    fn from(view: &wgpu::TextureView) -> Self {
        let texture = view.texture();
        let shape = Shape::Image([texture.width(), texture.height()], texture.format().remove_srgb_suffix());
        Self(Slot::imported(shape, Memory::Texture(view.clone())))
    }
}

macro_rules! resources {
    ($($(<$element:ident>)? $name:ident: $type:ty => $resource:expr,)*) => {$(
        impl$(<$element>)? From<&$type> for Resource {
            fn from($name: &$type) -> Self {
                $resource
            }
        }
    )*};
}

resources! {
    <T> array: Array<T> => Self::Slot(Arc::clone(&array.0)),
    image: Image => Self::Slot(Arc::clone(&image.0)),
    buffer: wgpu::Buffer => Self::Slot(Slot::imported(Shape::Bytes(0), Memory::Buffer(buffer.clone(), buffer.size()))),
    view: wgpu::TextureView => Self::Slot(Image::from(view).0),
    buffer: GrowingBuffer => Self::Growing(buffer.clone()),
    views: Arc<[wgpu::TextureView]> => Self::Textures(Arc::clone(views)),
    sampler: wgpu::Sampler => Self::Sampler(sampler.clone()),
    tlas: Arc<wgpu::Tlas> => Self::Tlas(Arc::clone(tlas)),
}
