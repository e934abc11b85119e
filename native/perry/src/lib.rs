//! Sunfleck's native library for Perry: the functions of `sunfleck-js` over JSON. Only `bindings-ts/perry` calls it.
//!
//! Perry passes only `f64`s, strings and bytes, so arguments and replies cross as JSON, with typed arrays beside it.

mod value;

use std::cell::RefCell;
use std::slice;

use serde_json::{Value as Json, json};
use sunfleck_engine::{Result, guard};
use sunfleck_js::Runtime;
use sunfleck_js::convert::js_error;

use crate::value::{ARRAYS, Array, EXTERNALS, Js, MESSAGES, THROWN, VALUES, Value};

thread_local! {
    static REPLY: RefCell<String> = RefCell::default();
}

/// Defines a symbol for each function.
macro_rules! exports {
    ($($name:ident: $module:ident::$function:ident,)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("sunfleck_perry_", stringify!($function)))]
            unsafe extern "C" fn entry(json: *mut u8, length: usize) -> f64 {
                // SAFETY: Perry passes a `Uint8Array`'s bytes.
                enter(stringify!($name), sunfleck_js::$module::$function, unsafe { bytes(json, length) })
            }
        };
    )*};
}
sunfleck_js::with_exports!(exports);

/// # Safety
/// `data` holds `length` bytes, which nothing else uses meanwhile.
unsafe fn bytes<'a>(data: *mut u8, length: usize) -> &'a mut [u8] {
    // SAFETY: as the caller promises.
    if length == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(data, length) } }
}

fn enter<const N: usize>(name: &str, body: fn(Js, [Value; N]) -> Result<Value>, json: &[u8]) -> f64 {
    let outcome = guard(|| {
        let mut arguments = serde_json::from_slice::<Vec<Json>>(json).map_err(|_| js_error())?.into_iter();
        body(Js, std::array::from_fn(|_| Value::new(arguments.next().unwrap_or_default())))
    });
    let result = outcome.inspect_err(|error| drop(Js.throw(name, error))).map(Value::take);
    VALUES.take();
    reply(&THROWN.take().unwrap_or_else(|| json!({ "result": result.ok() })))
}

fn reply(json: &Json) -> f64 {
    REPLY.set(json.to_string());
    REPLY.with_borrow(String::len) as f64
}

/// # Safety
/// As for [`bytes`].
#[unsafe(no_mangle)]
unsafe extern "C" fn sunfleck_perry_take_reply(data: *mut u8, length: usize) -> f64 {
    // SAFETY: as the caller promises.
    copy(REPLY.take().as_bytes(), unsafe { bytes(data, length) })
}

/// Returns the number by which JSON names the copy.
///
/// # Safety
/// As for [`bytes`].
#[unsafe(no_mangle)]
unsafe extern "C" fn sunfleck_perry_give_array(kind: f64, data: *mut u8, length: usize) -> f64 {
    // SAFETY: as the caller promises.
    Array::keep(kind as i32, unsafe { bytes(data, length) }) as f64
}

/// # Safety
/// As for [`bytes`].
#[unsafe(no_mangle)]
unsafe extern "C" fn sunfleck_perry_take_array(index: f64, data: *mut u8, length: usize) -> f64 {
    // SAFETY: as the caller promises.
    let target = unsafe { bytes(data, length) };
    ARRAYS.with_borrow(|arrays| arrays.get(index as usize).map_or(0.0, |array| copy(array.bytes(), target)))
}

/// Frees an external, which Perry's collector cannot. 0 frees the last call's arrays.
#[unsafe(no_mangle)]
extern "C" fn sunfleck_perry_release(external: f64) -> f64 {
    match external as u64 {
        0 => drop(ARRAYS.take()),
        external => drop(EXTERNALS.with_borrow_mut(|externals| externals.remove(&external))),
    }
    0.0
}

/// Replies with the callbacks that other threads have asked for.
#[unsafe(no_mangle)]
extern "C" fn sunfleck_perry_poll() -> f64 {
    reply(&json!({ "result": MESSAGES.with(|(_, receiver)| Vec::from_iter(receiver.try_iter())) }))
}

fn copy(source: &[u8], target: &mut [u8]) -> f64 {
    let length = source.len().min(target.len());
    target[..length].copy_from_slice(&source[..length]);
    length as f64
}
