//! How each type of the manifest looks in C.

use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::ptr;

use sunfleck_engine::api::{Mat4, Quat, Vec2, Vec3, Vec4};
use sunfleck_engine::{Error, Result};

use crate::memory::read_list;

/// Owns what a result points to.
pub type Arena = Vec<Box<dyn Any>>;

pub trait Marshal: Default {
    type C: Copy + 'static;

    /// For a struct, where its fields end in each version of the library.
    const ENDS: &[usize] = &[];

    /// # Safety
    /// Each pointer in `c` is null or valid.
    unsafe fn from_c(c: Self::C, name: &str) -> Result<Self>;

    fn to_c(&self, arena: &mut Arena) -> Self::C;
}

/// A type with a spare value, which stands for none.
pub trait Nullable: Marshal<C: PartialEq> {
    const NULL: Self::C;
}

/// A pointer and a count, as two fields of a struct.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct List<C> {
    first: *const C,
    count: usize,
}

/// Implements [`Marshal`] for a type that holds no pointer.
macro_rules! marshal_plain {
    ($rust:ty, $c_type:ty, |$c:ident, $name:pat_param| $from_c:expr, |$value:ident| $to_c:expr) => {
        impl Marshal for $rust {
            type C = $c_type;

            #[inline]
            unsafe fn from_c($c: $c_type, $name: &str) -> Result<Self> {
                $from_c
            }

            #[inline]
            fn to_c(&self, _: &mut Arena) -> $c_type {
                let $value = *self;
                $to_c
            }
        }
    };
}

macro_rules! marshal_bits {
    ($($rust:ty as $c_type:ty),*) => {
        $(marshal_plain!($rust, $c_type, |c, _| Ok(bytemuck::cast(c)), |value| bytemuck::cast(value));)*
    };
}

macro_rules! marshal_handle {
    ($handle:ty) => {
        marshal_bits!($handle as u64);

        impl Nullable for $handle {
            const NULL: u64 = 0;
        }
    };
}

macro_rules! marshal_enum {
    ($enum:ty) => {
        marshal_plain!($enum, u32, |c, name| sunfleck_engine::Enumeration::from_number(c, name), |value| {
            value as u32
        });
    };
}

pub(crate) use {marshal_bits, marshal_enum, marshal_handle, marshal_plain};

marshal_bits!(u8 as u8, i32 as i32, u32 as u32, u64 as u64, f32 as f32, f64 as f64);
marshal_bits!(Vec2 as [f32; 2], Vec3 as [f32; 3], Vec4 as [f32; 4], Quat as [f32; 4], Mat4 as [f32; 16]);
// Rust's `bool` must be 0 or 1, which a host's byte need not be.
marshal_plain!(bool, u8, |c, _| Ok(c != 0), |value| value.into());

impl Marshal for String {
    type C = *const c_char;

    unsafe fn from_c(c: *const c_char, name: &str) -> Result<Self> {
        if c.is_null() {
            return Err(Error::invalid(name, "must not be NULL"));
        }
        // SAFETY: as the caller promises.
        let text = unsafe { CStr::from_ptr(c) }.to_str();
        Ok(text.map_err(|_| Error::invalid(name, "must be UTF-8"))?.to_owned())
    }

    fn to_c(&self, arena: &mut Arena) -> *const c_char {
        let text = Box::new(c_string(self));
        let pointer = text.as_ptr();
        arena.push(text);
        pointer
    }
}

impl Nullable for String {
    const NULL: *const c_char = ptr::null();
}

impl<T: Nullable> Marshal for Option<T> {
    type C = T::C;

    unsafe fn from_c(c: T::C, name: &str) -> Result<Self> {
        // SAFETY: as the caller promises.
        (c != T::NULL).then(|| unsafe { T::from_c(c, name) }).transpose()
    }

    fn to_c(&self, arena: &mut Arena) -> T::C {
        self.as_ref().map_or(T::NULL, |value| value.to_c(arena))
    }
}

impl<T: Marshal> Marshal for Vec<T> {
    type C = List<T::C>;

    unsafe fn from_c(c: Self::C, name: &str) -> Result<Self> {
        // SAFETY: as the caller promises.
        unsafe { read_list(c.first, c.count, name) }
    }

    fn to_c(&self, arena: &mut Arena) -> Self::C {
        let items: Box<Vec<_>> = Box::new(self.iter().map(|item| item.to_c(arena)).collect());
        let list = List { first: items.as_ptr(), count: items.len() };
        arena.push(items);
        list
    }
}

/// A name from a file may hold a zero byte, which C cannot.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}
