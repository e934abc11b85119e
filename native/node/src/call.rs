//! How a call from Node arrives, and how its error leaves.

use std::ffi::{CString, c_void};
use std::ptr;

use napi::sys;
use sunfleck_engine::{Result, guard};
use sunfleck_js::Runtime;
use sunfleck_js::convert::{ToJs, js_error};

use crate::value::{Js, Value, create, query, succeeded};

/// A function of `N` arguments, with its name in JavaScript.
pub struct Export<const N: usize>(pub &'static str, pub fn(Js, [Value; N]) -> Result<Value>);

impl Value {
    pub fn export<const N: usize>(self, export: &'static Export<N>) -> Result<()> {
        let name = &CString::new(export.0).map_err(|_| js_error())?;
        let data = ptr::from_ref(export).cast_mut().cast();
        let length = name.count_bytes() as isize;
        self.set(name, create!(self.js, napi_create_function(name.as_ptr(), length, Some(enter::<N>), data))?)
    }
}

unsafe extern "C" fn enter<const N: usize>(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    let (mut count, mut arguments, mut data) = (N, [ptr::null_mut(); N], ptr::null_mut::<c_void>());
    // SAFETY: Node fills `count` arguments, and `data` is what `Value::export` gave it.
    let Export(name, body) = unsafe {
        sys::napi_get_cb_info(env, info, &mut count, arguments.as_mut_ptr(), ptr::null_mut(), &mut data);
        &*data.cast::<Export<N>>()
    };
    let js = Js(env);
    guard(|| body(js, arguments.map(|raw| Value { js, raw }))).map_or_else(
        |error| {
            // If throwing fails, another exception is already on its way.
            js.throw(name, &error).ok();
            ptr::null_mut()
        },
        |value| value.raw,
    )
}

/// Takes the class that errors are thrown as. Each worker has its own.
pub fn set_error_class(js: Js, [class]: [Value; 1]) -> Result<Value> {
    let reference =
        query!(napi_create_reference(js.0, class.raw, 1) or ptr::null_mut()).ok_or_else(js_error)?;
    // SAFETY: nothing else in this addon uses the instance data.
    succeeded(unsafe { sys::napi_set_instance_data(js.0, reference.cast(), None, ptr::null_mut()) })?
        .to_js(js)
}
