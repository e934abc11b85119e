//! JavaScript values, straight on Node-API. A call from TypeScript has some 100 ns to spend here, and its
//! errors must name the argument, which `napi`'s typed wrappers do not allow for.
//!
//! A [`Js`] or [`Value`] is made only within a call from JavaScript, and is not kept past it. That is what
//! makes each Node-API call here sound.

use std::any::Any;
use std::ffi::{CStr, c_void};
use std::ptr;

use napi::bindgen_prelude::{Either3, FnArgs, FromNapiValue, Null, Unknown};
use napi::sys::{self, ValueType};
use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use sunfleck_engine::{Error, Result};
use sunfleck_js::convert::{Callback, Element, Kind, Primitive, ToJs, camel_case, js_error};
use sunfleck_js::{JsValue, Runtime};

#[derive(Clone, Copy)]
pub struct Js(pub sys::napi_env);

#[derive(Clone, Copy)]
pub struct Value {
    pub js: Js,
    pub raw: sys::napi_value,
}

/// Calls a Node-API function that returns its result through its last parameter. `None` is a failure.
macro_rules! query {
    ($function:ident($($argument:expr),*) or $empty:expr) => {{
        let mut result = $empty;
        // SAFETY: see the module's comment.
        let status = unsafe { sys::$function($($argument,)* &mut result) };
        (status == sys::Status::napi_ok).then_some(result)
    }};
}

/// Calls a Node-API function that returns a value.
macro_rules! create {
    ($js:expr, $function:ident($($argument:expr),*)) => {
        query!($function($js.0 $(, $argument)*) or ptr::null_mut()).map(|raw| Value { js: $js, raw }).ok_or_else(js_error)
    };
}
pub(crate) use {create, query};

pub fn succeeded(status: sys::napi_status) -> Result<()> {
    if status == sys::Status::napi_ok { Ok(()) } else { Err(js_error()) }
}

impl Runtime for Js {
    type Value = Value;

    fn external<T: Any>(self, value: T) -> Result<Value> {
        unsafe extern "C" fn finalize(_: sys::napi_env, data: *mut c_void, _: *mut c_void) {
            // SAFETY: it is the box made below.
            let value = unsafe { Box::from_raw(data.cast::<Box<dyn Any>>()) };
            sunfleck_engine::guard(|| {
                drop(value);
                Ok(())
            })
            .ok();
        }
        let data = Box::into_raw(Box::new(Box::new(value) as Box<dyn Any>));
        create!(self, napi_create_external(data.cast(), Some(finalize), ptr::null_mut()))
    }

    #[inline]
    fn primitive(self, value: Primitive) -> Result<Value> {
        match value {
            // Node-API reads a null result as `undefined`.
            Primitive::Undefined => Ok(Value { js: self, raw: ptr::null_mut() }),
            Primitive::Null => create!(self, napi_get_null()),
            Primitive::Boolean(value) => create!(self, napi_get_boolean(value)),
            Primitive::Number(value) => create!(self, napi_create_double(value)),
            Primitive::BigInt(bits) => create!(self, napi_create_bigint_uint64(bits)),
            Primitive::String(text) => {
                create!(self, napi_create_string_utf8(text.as_ptr().cast(), text.len() as _))
            }
        }
    }

    fn array(self, items: impl ExactSizeIterator<Item = Result<Value>>) -> Result<Value> {
        let array = create!(self, napi_create_array_with_length(items.len()))?;
        for (index, item) in (0..).zip(items) {
            // SAFETY: see the module's comment.
            succeeded(unsafe { sys::napi_set_element(self.0, array.raw, index, item?.raw) })?;
        }
        Ok(array)
    }

    fn object<'a>(self, mut fields: impl Iterator<Item = Result<(&'a CStr, Value)>>) -> Result<Value> {
        let object = create!(self, napi_create_object())?;
        fields.try_for_each(|field| field.and_then(|(key, value)| object.set(key, value))).map(|()| object)
    }

    fn typed_array<T: bytemuck::Pod>(self, kind: Element, items: &[T]) -> Result<Value> {
        let (bytes, mut data) = (bytemuck::cast_slice::<T, u8>(items), ptr::null_mut());
        let buffer = create!(self, napi_create_arraybuffer(bytes.len(), &mut data))?;
        if !bytes.is_empty() {
            // SAFETY: the new buffer is that long.
            unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), data.cast(), bytes.len()) };
        }
        create!(self, napi_create_typedarray(kind as i32, items.len(), buffer.raw, 0))
    }

    #[cold]
    fn throw(self, function: &str, error: &Error) -> Result<()> {
        let message = format!("{function}: {}", camel_case(error));
        let arguments = [error.status().to_js(self)?.raw, message.to_js(self)?.raw];
        let reference = query!(napi_get_instance_data(self.0) or ptr::null_mut()).ok_or_else(js_error)?;
        let class = create!(self, napi_get_reference_value(reference.cast()))?;
        let exception = create!(self, napi_new_instance(class.raw, arguments.len(), arguments.as_ptr()))?;
        // SAFETY: the exception belongs to the running call.
        succeeded(unsafe { sys::napi_throw(self.0, exception.raw) })
    }
}

impl Value {
    pub fn set(self, key: &CStr, value: Value) -> Result<()> {
        // SAFETY: see the module's comment.
        succeeded(unsafe { sys::napi_set_named_property(self.js.0, self.raw, key.as_ptr(), value.raw) })
    }
}

impl JsValue for Value {
    fn kind(self) -> Kind {
        match query!(napi_typeof(self.js.0, self.raw) or 0).unwrap_or_default() {
            ValueType::napi_undefined => Kind::Undefined,
            ValueType::napi_null => Kind::Null,
            ValueType::napi_boolean => Kind::Boolean,
            ValueType::napi_number => Kind::Number,
            ValueType::napi_string => Kind::String,
            ValueType::napi_bigint => Kind::BigInt,
            ValueType::napi_function => Kind::Function,
            _ if query!(napi_is_array(self.js.0, self.raw) or false) == Some(true) => Kind::Array,
            _ if query!(napi_is_promise(self.js.0, self.raw) or false) == Some(true) => Kind::Promise,
            _ => Kind::Object,
        }
    }

    #[inline]
    fn as_bool(self) -> Option<bool> {
        query!(napi_get_value_bool(self.js.0, self.raw) or false)
    }

    #[inline]
    fn as_number(self) -> Option<f64> {
        query!(napi_get_value_double(self.js.0, self.raw) or 0.0)
    }

    #[inline]
    fn as_bigint(self) -> Option<u64> {
        let (mut value, mut lossless) = (0, false);
        // SAFETY: see the module's comment.
        unsafe { sys::napi_get_value_bigint_uint64(self.js.0, self.raw, &mut value, &mut lossless) };
        lossless.then_some(value)
    }

    fn as_string(self) -> Option<String> {
        let length = query!(napi_get_value_string_utf8(self.js.0, self.raw, ptr::null_mut(), 0) or 0)?;
        let mut bytes = vec![0; length + 1];
        query!(napi_get_value_string_utf8(self.js.0, self.raw, bytes.as_mut_ptr().cast(), length + 1) or 0)?;
        bytes.pop();
        String::from_utf8(bytes).ok()
    }

    fn as_typed_array(self) -> Option<(sys::napi_typedarray_type, *const c_void, usize)> {
        let (mut kind, mut length, mut data) = (0, 0, ptr::null_mut());
        query!(napi_get_typedarray_info(self.js.0, self.raw, &mut kind, &mut length, &mut data, ptr::null_mut()) or 0)?;
        Some((kind, data, length))
    }

    #[inline]
    fn as_external<'a, T: Any>(self) -> Result<&'a T> {
        let data =
            query!(napi_get_value_external(self.js.0, self.raw) or ptr::null_mut()).ok_or_else(js_error)?;
        // SAFETY: `bindings-ts` passes back only the externals that this addon made.
        unsafe { &*data.cast::<Box<dyn Any>>() }.downcast_ref().ok_or_else(js_error)
    }

    fn elements(self) -> Option<impl Iterator<Item = Result<Value>>> {
        let is_object = matches!(self.kind(), Kind::Array | Kind::Object);
        let length =
            is_object.then(|| create!(self.js, napi_get_named_property(self.raw, c"length".as_ptr())))?;
        let length = length.ok()?.as_number()? as u32;
        Some((0..length).map(move |index| create!(self.js, napi_get_element(self.raw, index))))
    }

    fn entries(self) -> Result<Vec<(String, Value)>> {
        let keys = create!(self.js, napi_get_property_names(self.raw))?.elements().ok_or_else(js_error)?;
        let entry = |key: Value| {
            Ok((
                key.as_string().ok_or_else(js_error)?,
                create!(self.js, napi_get_property(self.raw, key.raw))?,
            ))
        };
        keys.map(|key| entry(key?)).collect()
    }

    fn as_callback<const WEAK: bool>(self) -> Option<Callback> {
        type Argument = Either3<Null, f64, String>;
        type Arguments = FnArgs<(Argument, Argument)>;
        type Function<const WEAK: bool> =
            ThreadsafeFunction<Arguments, Unknown<'static>, Arguments, napi::Status, false, WEAK>;
        // SAFETY: the value belongs to the running call.
        let convert = || unsafe { Function::<WEAK>::from_napi_value(self.js.0, self.raw) };
        let function = (self.kind() == Kind::Function).then(convert)?.ok()?;
        Some(Box::new(move |arguments: [Primitive; 2]| {
            let [first, second] = arguments.map(|argument| match argument {
                Primitive::Number(number) => Either3::B(number),
                Primitive::String(text) => Either3::C(text.to_owned()),
                _ => Either3::A(Null),
            });
            function.call((first, second).into(), ThreadsafeFunctionCallMode::NonBlocking) == napi::Status::Ok
        }))
    }
}
