//! The TypeScript package's native functions, for any runtime that implements [`Runtime`] and [`JsValue`].

pub mod convert;
pub mod generated;
pub mod job;

use std::any::Any;
use std::ffi::{CStr, c_void};

use sunfleck_engine::{Error, Result};

use crate::convert::{Callback, Element, Kind, Primitive};

/// Makes values, for the length of one call from JavaScript.
pub trait Runtime: Copy + 'static {
    type Value: JsValue;

    /// Gives a Rust value to the script.
    fn external<T: Any>(self, value: T) -> Result<Self::Value>;
    fn primitive(self, value: Primitive) -> Result<Self::Value>;
    fn array(self, items: impl ExactSizeIterator<Item = Result<Self::Value>>) -> Result<Self::Value>;
    fn object<'a>(self, fields: impl Iterator<Item = Result<(&'a CStr, Self::Value)>>)
    -> Result<Self::Value>;
    fn typed_array<T: bytemuck::Pod>(self, kind: Element, items: &[T]) -> Result<Self::Value>;
    fn throw(self, function: &str, error: &Error) -> Result<()>;
}

pub trait JsValue: Copy {
    fn kind(self) -> Kind;
    fn as_bool(self) -> Option<bool>;
    fn as_number(self) -> Option<f64>;
    fn as_bigint(self) -> Option<u64>;
    fn as_string(self) -> Option<String>;
    /// A typed array's kind, first element and length.
    fn as_typed_array(self) -> Option<(i32, *const c_void, usize)>;
    /// The value behind one of [`Runtime::external`]'s, which the running call's arguments keep alive.
    fn as_external<'a, T: Any>(self) -> Result<&'a T>;
    /// The elements of an array, or of anything else with a length.
    fn elements(self) -> Option<impl Iterator<Item = Result<Self>>>;
    fn entries(self) -> Result<Vec<(String, Self)>>;
    /// A weak one lets the process end.
    fn as_callback<const WEAK: bool>(self) -> Option<Callback>;
}
